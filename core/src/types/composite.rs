//! Builtin types that have no shape.

use super::{ElementRule, Type};
use crate::attrs::Opaque;
use crate::entity::{Child, Entity, Replacements, TypeDef};

/// `(i32, f32) -> i1`
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct FunctionType {
    /// The parameters.
    pub inputs: Vec<Type>,
    /// The results.
    pub results: Vec<Type>,
}

impl TypeDef for FunctionType {}

impl Entity for FunctionType {
    fn children(&self, visit: &mut dyn FnMut(Child)) {
        self.inputs.iter().chain(&self.results).for_each(|&ty| visit(ty.into()));
    }

    fn rebuild(&self, new: &mut Replacements<'_>) -> Result<Child, String> {
        let mut replace = |types: &[Type]| types.iter().map(|&ty| new.ty(ty)).collect();
        let copy = Self { inputs: replace(&self.inputs), results: replace(&self.results) };
        new.finish_ty(copy)
    }
}

/// `complex<f32>`, of integers or floats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ComplexType(pub Type);

impl TypeDef for ComplexType {}

impl Entity for ComplexType {
    fn children(&self, visit: &mut dyn FnMut(Child)) {
        visit(self.0.into());
    }

    fn rebuild(&self, new: &mut Replacements<'_>) -> Result<Child, String> {
        let copy = Self(ElementRule::COMPLEX.replace(new, self.0)?);
        new.finish_ty(copy)
    }
}

/// `tuple<i32, f32>`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TupleType(pub Vec<Type>);

impl TypeDef for TupleType {}

impl Entity for TupleType {
    fn children(&self, visit: &mut dyn FnMut(Child)) {
        self.0.iter().for_each(|&ty| visit(ty.into()));
    }

    fn rebuild(&self, new: &mut Replacements<'_>) -> Result<Child, String> {
        let copy = Self(self.0.iter().map(|&ty| new.ty(ty)).collect());
        new.finish_ty(copy)
    }
}

/// A type of a dialect that is not loaded.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OpaqueType(pub Opaque);

impl TypeDef for OpaqueType {}

impl Entity for OpaqueType {
    fn children(&self, visit: &mut dyn FnMut(Child)) {
        self.0.children(visit);
    }

    fn rebuild(&self, new: &mut Replacements<'_>) -> Result<Child, String> {
        let copy = Self(self.0.with_parts(new));
        new.finish_ty(copy)
    }
}

/// An integer, float, `index` or `none` type. Implement a type interface for this to give it to them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ScalarType(pub(super) Type);

impl ScalarType {
    /// The type itself.
    pub fn ty(self) -> Type {
        self.0
    }
}

impl Entity for ScalarType {}
