//! The host's memory. It holds elements as a kernel's buffers do, so that a transfer is a copy of bytes.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use opweave::prelude::*;
use opweave_kernel::{Arithmetic, Window, stored_type};

use crate::presence::DeviceCopy;

/// The most bytes of one allocation, which is the most that Vulkan can bind.
const MAX_BYTES: usize = u32::MAX as usize;

/// A value, or why the current op fails.
pub(crate) type Done<T = ()> = Result<T, String>;

/// Positions as numbers. One that overflows sticks at the end of the range, and so fails the check of its memref.
pub(crate) struct Numbers<F>(pub(crate) F);

impl<F: FnMut(Value) -> Result<i64, Diagnostic>> Arithmetic for Numbers<F> {
    type Number = i64;

    fn number(&mut self, number: Mixed) -> Result<i64, Diagnostic> {
        number.as_value().map_or(Ok(number.as_static().unwrap_or_default()), &mut self.0)
    }

    fn constant(&mut self, number: i64) -> i64 {
        number
    }

    fn add(&mut self, a: i64, b: i64) -> i64 {
        a.saturating_add(b)
    }

    fn multiply(&mut self, a: i64, b: i64) -> i64 {
        a.saturating_mul(b)
    }
}

pub(crate) fn constants() -> impl Arithmetic<Number = i64> {
    Numbers(|_| unreachable!("there is no value to look up"))
}

/// The positions from the lowest element of a window to past its highest.
fn span(window: &Window<i64>) -> Range<i64> {
    if window.sizes.contains(&0) {
        return 0..0;
    }
    let reaches =
        window.sizes.iter().zip(&window.strides).map(|(size, &stride)| (size - 1).saturating_mul(stride));
    reaches.fold(window.offset..window.offset.saturating_add(1), |span, reach| {
        span.start.saturating_add(reach.min(0))..span.end.saturating_add(reach.max(0))
    })
}

pub(crate) struct Allocation<'d> {
    pub(crate) bytes: Vec<u8>,
    pub(crate) device: Option<DeviceCopy<'d>>,
}

/// A window that lies within its allocation.
#[derive(Clone)]
pub(crate) struct Memref<'d> {
    pub(crate) allocation: Rc<RefCell<Allocation<'d>>>,
    pub(crate) element: Type,
    window: Window<i64>,
    /// Whether a data op gave it, so that only kernels may touch its elements.
    pub(crate) is_on_device: bool,
}

impl<'d> Memref<'d> {
    /// New zeros, laid out as `ty` says.
    pub(crate) fn new(ctx: &Context, ty: &MemRefType, sizes: Vec<i64>) -> Done<Self> {
        let stored =
            stored_type(ty.element).ok_or_else(|| format!("no buffer holds `{}`", ctx.show(ty.element)))?;
        let layout = ty.strides(ctx).ok_or("a memref needs a rank and strides")?;
        if sizes.iter().any(|&size| size < 0) {
            return Err("a size is negative".into());
        }
        let mut window = Window::contiguous(&mut constants(), layout.offset.known().unwrap_or(0), sizes);
        let mut next = 1_i64;
        for dim in (0..window.sizes.len()).rev().filter(|_| ty.layout.is_some()) {
            window.strides[dim] = layout.strides[dim].known().unwrap_or(next);
            next = next.max(window.strides[dim].saturating_mul(window.sizes[dim]));
        }
        let bytes =
            usize::try_from(span(&window).end).ok().and_then(|length| length.checked_mul(bytes_of(stored)));
        let bytes =
            vec![0; bytes.filter(|&bytes| bytes <= MAX_BYTES).ok_or("a memref must be smaller than 4 GiB")?];
        let allocation = Rc::new(RefCell::new(Allocation { bytes, device: None }));
        Self { allocation, element: ty.element, window: window.clone(), is_on_device: false }
            .with_window(window)
    }

    pub(crate) fn from_dense(ctx: &Context, ty: &MemRefType, attr: Attr) -> Done<Self> {
        let dense = attr.get::<DenseElements>(ctx).ok_or("it needs a `dense` tensor")?;
        let dims = dense.ty().dims(ctx).unwrap_or_default();
        let fits =
            dims.len() == ty.shape().len() && dims.iter().zip(ty.shape()).all(|(a, &b)| a.is_compatible(b));
        if !fits || dense.ty().element(ctx) != ty.element {
            return Err("their shapes and elements must agree".into());
        }
        let memref = Self::new(ctx, ty, dims.iter().map(|dim| dim.size()).collect())?;
        let (mut allocation, given) = (memref.allocation.borrow_mut(), dense.element_size());
        let positions = memref.runs().flatten().map(|position| position * memref.element_size());
        for (start, element) in positions.zip(dense.bytes().chunks(given).cycle()) {
            allocation.bytes[start..start + given].copy_from_slice(element);
        }
        drop(allocation);
        Ok(memref)
    }

    pub(crate) fn to_dense(&self, ctx: &Context) -> Attr {
        let (allocation, size, mut bytes) = (self.allocation.borrow(), bytes_of(self.element), Vec::new());
        for start in self.runs().flatten().map(|position| position * self.element_size()) {
            bytes.extend_from_slice(&allocation.bytes[start..start + size]);
        }
        let ty = Type::tensor(ctx, &self.window.sizes, self.element);
        ctx.attr(DenseElements::from_bytes(ctx, ty, bytes).expect("there are bytes for each element"))
    }

    pub(crate) fn window(&self) -> &Window<i64> {
        &self.window
    }

    /// Another view of the same allocation.
    pub(crate) fn with_window(&self, window: Window<i64>) -> Done<Self> {
        let length = (self.allocation.borrow().bytes.len() / self.element_size()) as i64;
        let is_sane = window.sizes.iter().all(|&size| size >= 0)
            && constants().product(&window.sizes) <= MAX_BYTES as i64;
        if !is_sane || span(&window).start < 0 || span(&window).end > length {
            return Err("it reaches outside its allocation".into());
        }
        Ok(Self { window, ..self.clone() })
    }

    /// The bytes that an element takes in the allocation.
    pub(crate) fn element_size(&self) -> usize {
        bytes_of(stored_type(self.element).unwrap_or(self.element))
    }

    /// The bytes from the start of the allocation to the end of the last element.
    pub(crate) fn reach(&self) -> usize {
        span(&self.window).end as usize * self.element_size()
    }

    /// The positions of all elements in order, with neighbours in one range.
    pub(crate) fn runs(&self) -> impl Iterator<Item = Range<usize>> + Clone {
        let Window { offset, sizes, strides } = &self.window;
        let (mut outer, mut length) = (sizes.len(), 1);
        while outer > 0 && (strides[outer - 1] == length || sizes[outer - 1] == 1) && !sizes.contains(&0) {
            (outer, length) = (outer - 1, length * sizes[outer - 1]);
        }
        (0..constants().product(&sizes[..outer])).map(move |mut run| {
            let mut start = *offset;
            for dim in (0..outer).rev() {
                (start, run) = (start + run % sizes[dim] * strides[dim], run / sizes[dim]);
            }
            start as usize..(start + length) as usize
        })
    }

    /// Where the bytes of an element are.
    fn bytes_at(&self, indices: &[i64]) -> Done<Range<usize>> {
        self.expect_host()?;
        if indices.iter().zip(&self.window.sizes).any(|(index, &size)| !(0..size).contains(index)) {
            return Err(format!("the index {indices:?} is outside the sizes {:?}", self.window.sizes));
        }
        let start = self.window.position(&mut constants(), indices) as usize * self.element_size();
        Ok(start..start + bytes_of(self.element))
    }

    fn expect_host(&self) -> Done {
        if self.is_on_device { Err("the host cannot reach the device's memory".into()) } else { Ok(()) }
    }

    pub(crate) fn load(&self, ctx: &Context, indices: &[i64]) -> Done<Attr> {
        let width = self.element.storage_width().unwrap_or(64);
        let value = ApInt::from_le_bytes(width, &self.allocation.borrow().bytes[self.bytes_at(indices)?]);
        Ok(match self.element.float_format() {
            Some(format) => ctx.attr(FloatAttr(ApFloat::from_bit_pattern(format, &value))),
            None => ctx.attr(IntegerAttr { ty: self.element, value }),
        })
    }

    pub(crate) fn store(&self, ctx: &Context, indices: &[i64], number: Attr) -> Done {
        let (range, bits) = (self.bytes_at(indices)?, bits_of(ctx, number)?);
        self.allocation.borrow_mut().bytes[range.clone()].copy_from_slice(&bits.to_le_bytes()[..range.len()]);
        Ok(())
    }

    pub(crate) fn copy_from(&self, source: &Self) -> Done {
        self.expect_host().and(source.expect_host())?;
        if self.window.sizes != source.window.sizes {
            return Err(format!("the sizes {:?} and {:?} differ", source.window.sizes, self.window.sizes));
        }
        let (size, bytes) = (self.element_size(), source.allocation.borrow().bytes.clone());
        let target = &mut self.allocation.borrow_mut().bytes;
        for (to, from) in self.runs().flatten().zip(source.runs().flatten()) {
            target[to * size..][..size].copy_from_slice(&bytes[from * size..][..size]);
        }
        Ok(())
    }

    /// The same view of a copy of the host's bytes.
    pub(crate) fn snapshot(&self) -> Self {
        let allocation = Allocation { bytes: self.allocation.borrow().bytes.clone(), device: None };
        Self { allocation: Rc::new(RefCell::new(allocation)), ..self.clone() }
    }
}

fn bytes_of(number: Type) -> usize {
    number.storage_width().unwrap_or(64).div_ceil(8) as usize
}

/// The bits of a number, filled with zeros.
pub(crate) fn bits_of(ctx: &Context, number: Attr) -> Done<u64> {
    let bits =
        ApInt::from_scalar(ctx, number).or_else(|| Some(ApFloat::from_scalar(ctx, number)?.to_bit_pattern()));
    bits.and_then(|bits| bits.to_u64())
        .ok_or_else(|| format!("`{}` is no number of at most 64 bits", ctx.show(number)))
}
