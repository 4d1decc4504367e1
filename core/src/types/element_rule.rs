//! Which types may be the elements of a builtin type.

use super::{ComplexType, FunctionType, TensorType, TupleType, Type, VectorType};
use crate::Context;
use crate::entity::Replacements;

pub(crate) struct ElementRule {
    /// The rule, for messages.
    pub(crate) text: &'static str,
    pub(crate) accepts: fn(&Context, Type) -> bool,
}

impl ElementRule {
    pub(crate) const COMPLEX: Self = Self {
        text: "the parts of a complex number are integers or floats",
        accepts: |_, ty| ty.bit_width().is_some(),
    };

    pub(crate) const VECTOR: Self = Self {
        text: "the lanes of a vector are integers, indices or floats",
        accepts: |ctx, ty| ty.is_number() || ty.is_from_dialect(ctx),
    };

    pub(crate) const TENSOR: Self = Self {
        text: "a tensor holds numbers, vectors or a dialect's types",
        accepts: |ctx, ty| {
            ty.is_number() || ty.is::<ComplexType>(ctx) || ty.is::<VectorType>(ctx) || ty.is_from_dialect(ctx)
        },
    };

    pub(crate) const MEMREF: Self = Self {
        text: "a memref holds numbers, vectors, memrefs or a dialect's types",
        accepts: |ctx, ty| {
            ty != Type::NONE
                && !ty.is::<TensorType>(ctx)
                && !ty.is::<TupleType>(ctx)
                && !ty.is::<FunctionType>(ctx)
        },
    };

    /// What takes the place of `element`, if the rule allows that.
    pub(super) fn replace(&self, new: &mut Replacements<'_>, element: Type) -> Result<Type, String> {
        let (ctx, element) = (new.ctx(), new.ty(element));
        if (self.accepts)(ctx, element) {
            Ok(element)
        } else {
            Err(format!("{}, not `{}`", self.text, ctx.show(element)))
        }
    }
}
