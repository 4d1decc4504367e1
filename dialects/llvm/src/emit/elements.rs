//! The numbers of a dense, sparse or stored constant, read where they lie.

use std::borrow::Cow;

use opweave::attrs::{DenseResource, SparseElements};
use opweave::ir::Resource;
use opweave::prelude::*;
use opweave::semantics::Datum;
use opweave::types::ComplexType;

/// No sparse constant of more bytes is written out.
const LARGEST_SPARSE: usize = 1 << 31;

/// Numbers of one type in row-major order. A complex element is two of them.
pub(super) struct Numbers<'ir> {
    /// If they are few, they repeat.
    bytes: Cow<'ir, [u8]>,
    pub(super) ty: Type,
    pub(super) len: u64,
}

impl<'ir> Numbers<'ir> {
    pub(super) fn of(ir: &'ir Ir<'ir>, attr: Attr) -> Option<Self> {
        let ctx = ir.ctx();
        if let Some(text) = String::view(ctx, attr) {
            return Some(Self { bytes: Cow::Borrowed(text), ty: Type::I8, len: text.len() as u64 });
        }
        let shaped = attr.ty(ctx)?;
        let (element, dims) = (shaped.element(ctx), shaped.dims(ctx)?);
        let (ty, parts) = element.get::<ComplexType>(ctx).map_or((element, 1), |complex| (complex.0, 2));
        let len =
            dims.iter().try_fold(parts, |len: u64, dim| len.checked_mul(dim.size().try_into().ok()?))?;
        let size = usize::try_from(len).ok().and_then(|len| len.checked_mul(bytes_of(ty)?));
        let bytes = match (attr.get::<DenseElements>(ctx), attr.get::<DenseResource>(ctx)) {
            (Some(dense), _) => Cow::Borrowed(dense.bytes()),
            (_, Some(resource)) => {
                Cow::Borrowed(blob(ir, resource.key).filter(|data| Some(data.len()) == size)?)
            }
            _ => {
                Cow::Owned(scatter(ctx, attr.get(ctx)?, dims, size.filter(|&size| size <= LARGEST_SPARSE)?)?)
            }
        };
        bytes_of(ty).map(|_| Self { bytes, ty, len })
    }

    pub(super) fn get(&self, index: u64) -> Option<Datum> {
        let size = bytes_of(self.ty)?;
        let start = index.checked_rem((self.bytes.len() / size) as u64)? as usize * size;
        let bits = ApInt::from_le_bytes(self.ty.storage_width()?, &self.bytes[start..start + size]);
        Some(
            self.ty.float_format().map_or_else(
                || bits.clone().into(),
                |format| ApFloat::from_bit_pattern(format, &bits).into(),
            ),
        )
    }

    /// Whether one number stands for all.
    pub(super) fn is_splat(&self) -> bool {
        Some(self.bytes.len()) == bytes_of(self.ty)
    }

    /// The bytes of `len` numbers from `start` on, if they are stored one by one.
    pub(super) fn slice(&self, start: u64, len: u64) -> Option<&[u8]> {
        let [start, len] =
            [start, len].map(|count| usize::try_from(count).ok()?.checked_mul(bytes_of(self.ty)?));
        self.bytes.get(start?..)?.get(..len?)
    }

    pub(super) fn are_zero(&self, start: u64, len: u64) -> bool {
        self.slice(start, len).unwrap_or(&self.bytes).iter().all(|&byte| byte == 0)
    }
}

fn bytes_of(ty: Type) -> Option<usize> {
    Some(ty.storage_width()?.div_ceil(8).max(1) as usize)
}

fn blob<'ir>(ir: &'ir Ir<'ir>, key: Name) -> Option<&'ir [u8]> {
    let (_, entries) = ir.resources.dialect.iter().find(|(group, _)| group == "builtin")?;
    match entries.iter().find(|(name, _)| name == key.text(ir.ctx()))? {
        (_, Resource::Blob { data, .. }) => Some(data),
        _ => None,
    }
}

fn scatter(ctx: &Context, sparse: &SparseElements, dims: &[Dim], size: usize) -> Option<Vec<u8>> {
    let values = sparse.values.get::<DenseElements>(ctx)?;
    let (mut bytes, mut indices) = (vec![0; size], sparse.indices.ints()?);
    for value in values.bytes().chunks(values.element_size()).cycle().take(values.len().try_into().ok()?) {
        let position = dims
            .iter()
            .try_fold(0, |position, dim| Some(position * dim.size() + indices.next()?.to_i64()?))?;
        bytes.chunks_mut(value.len()).nth(position.try_into().ok()?)?.copy_from_slice(value);
    }
    Some(bytes)
}
