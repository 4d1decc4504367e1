//! Prints the constants of a shaped type.

use crate::attrs::{DenseElements, DenseResource, DenseStrings, SparseElements, bits_of};
use crate::number::{ApFloat, ApInt};
use crate::text::{Print, Printer};
use crate::types::{Dim, Signedness, Type};

/// With more elements than this, a constant is printed in hexadecimal.
const MOST_IN_DECIMAL: u64 = 100;

impl DenseElements {
    pub(super) fn print_scalar<'p, 'a>(
        p: &'p mut Printer<'a>,
        ty: Type,
        bytes: &[u8],
    ) -> &'p mut Printer<'a> {
        match (ty.float_format(), ty.storage_width().unwrap_or(0)) {
            (Some(format), _) => p.float(ApFloat::from_bits(format, bits_of(bytes))),
            (None, 1) => p.boolean(bytes[0] & 1 == 1),
            (None, width) => p.ap_int(&ApInt::from_le_bytes(width, bytes), ty),
        }
    }

    fn print_element(&self, p: &mut Printer<'_>, index: u64) {
        let (real, imaginary) = self.element_bytes(index).split_at(self.scalar_size());
        if self.is_complex {
            Self::print_scalar(p.text("("), self.scalar, real);
            Self::print_scalar(p.text(","), self.scalar, imaginary).text(")");
        } else {
            Self::print_scalar(p, self.scalar, real);
        }
    }

    /// Prints every element, in brackets by dimension.
    pub fn print_nested(&self, p: &mut Printer<'_>) {
        print_nested(p, self.ty(), |p, index| self.print_element(p, index));
    }

    /// Prints what stands between `dense<` and `>`.
    pub fn print_contents(&self, p: &mut Printer<'_>) {
        // MLIR stores no bytes for `i0`, so it never sees those as a splat.
        let lists_zero_width =
            self.scalar == Type::integer(0, Signedness::Signless) && self.len() <= MOST_IN_DECIMAL;
        if self.is_splat() && !lists_zero_width {
            self.print_element(p, 0);
        } else if self.len() <= MOST_IN_DECIMAL {
            self.print_nested(p);
        } else if self.packs_bits() {
            let pack = |bits: &[u8]| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit);
            p.hex_string(&self.bytes().chunks(8).map(pack).collect::<Vec<u8>>());
        } else {
            p.hex_string(self.bytes());
        }
    }
}

/// Calls `element` for each row-major index of a type with a static shape, with brackets and commas between.
fn print_nested(p: &mut Printer<'_>, ty: Type, mut element: impl FnMut(&mut Printer<'_>, u64)) {
    let dims = ty.dims(p.ctx()).unwrap_or_default();
    let len = Dim::product(dims).unwrap_or(0) as u64;
    // How many dimensions begin at an index.
    let boundaries = |index: u64| {
        let blocks = dims.iter().rev().scan(1, |block, dim| {
            *block *= dim.size() as u64;
            Some(*block)
        });
        blocks.take_while(|&block| index.is_multiple_of(block)).count()
    };
    for index in 0..len {
        p.text(if index > 0 { ", " } else { "" }).repeat(b'[', boundaries(index));
        element(p, index);
        p.repeat(b']', boundaries(index + 1));
    }
}

impl Print for DenseElements {
    fn print(&self, p: &mut Printer<'_>) {
        self.print_contents(p.text("dense<"));
        p.text("> : ").ty(self.ty());
    }
}

impl DenseStrings {
    fn print_contents(&self, p: &mut Printer<'_>) {
        match &self.strings[..] {
            [only] => _ = p.string(only),
            all => print_nested(p, self.ty, |p, index| _ = p.string(&all[index as usize])),
        }
    }
}

impl Print for DenseStrings {
    fn print(&self, p: &mut Printer<'_>) {
        self.print_contents(p.text("dense<"));
        p.text("> : ").ty(self.ty);
    }
}

impl Print for DenseResource {
    fn print(&self, p: &mut Printer<'_>) {
        p.text("dense_resource<").resource_key(self.key).text("> : ").ty(self.ty);
    }
}

impl Print for SparseElements {
    fn print(&self, p: &mut Printer<'_>) {
        let ctx = p.ctx();
        let rows = self.indices.ty().dims(ctx).and_then(<[Dim]>::first).map_or(0, |dim| dim.size());
        p.text("sparse<");
        if rows > 0 {
            // A lone number is read as one row, so it cannot stand for several.
            match (self.indices.is_empty(), self.indices.is_splat() && rows == 1) {
                (true, _) => _ = p.text("[").list(0..rows, |p, _| p.text("[]")).text("]"),
                (_, true) => self.indices.print_contents(p),
                (_, false) => self.indices.print_nested(p),
            }
            p.text(", ");
            self.values.get::<DenseElements>(ctx).inspect(|values| values.print_contents(p));
            self.values.get::<DenseStrings>(ctx).inspect(|values| values.print_contents(p));
        }
        p.text("> : ").ty(self.ty);
    }
}
