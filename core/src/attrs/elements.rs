//! The constants of a shaped type, other than dense numbers.

use bstr::BString;

use super::{Attr, DenseElements, Name, retype};
use crate::entity::{AttrDef, Child, Entity, Replacements};
use crate::types::Type;

/// `dense<["a", "b"]> : tensor<2x!x.string>`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DenseStrings {
    /// The shaped type.
    pub ty: Type,
    /// One string if all are equal, and otherwise each in row-major order.
    pub strings: Vec<BString>,
}

impl AttrDef for DenseStrings {
    fn normalized(mut self, _: &crate::Context) -> Self {
        if self.strings.windows(2).all(|pair| pair[0] == pair[1]) {
            self.strings.truncate(1);
        }
        self
    }
}

impl Entity for DenseStrings {
    fn children(&self, visit: &mut dyn FnMut(Child)) {
        visit(self.ty.into());
    }

    fn rebuild(&self, new: &mut Replacements<'_>) -> Result<Child, String> {
        let ty = new.ty(self.ty);
        let copy = retype::strings(new.ctx(), self, ty)?;
        new.finish_attr(copy)
    }
}

/// `dense_resource<key> : tensor<2xi32>`. The data is in the IR's [`Resources`](crate::ir::Resources).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DenseResource {
    /// The shaped type.
    pub ty: Type,
    /// The name of the data.
    pub key: Name,
}

impl AttrDef for DenseResource {}

impl Entity for DenseResource {
    fn children(&self, visit: &mut dyn FnMut(Child)) {
        visit(self.ty.into());
    }

    fn rebuild(&self, new: &mut Replacements<'_>) -> Result<Child, String> {
        let ty = new.ty(self.ty);
        let copy = retype::resource(new.ctx(), self, ty)?;
        new.finish_attr(copy)
    }
}

/// `sparse<[[0, 1]], [2.5]> : tensor<3x2xf32>`: zero except at the given indices.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SparseElements {
    /// The shaped type.
    pub ty: Type,
    /// A row of `i64` for each value.
    pub indices: DenseElements,
    /// [`DenseElements`] or [`DenseStrings`], of one dimension.
    pub values: Attr,
}

impl AttrDef for SparseElements {}

impl Entity for SparseElements {
    fn children(&self, visit: &mut dyn FnMut(Child)) {
        visit(self.ty.into());
    }

    fn rebuild(&self, new: &mut Replacements<'_>) -> Result<Child, String> {
        let ty = new.ty(self.ty);
        let copy = retype::sparse(new.ctx(), self, ty)?;
        new.finish_attr(copy)
    }
}
