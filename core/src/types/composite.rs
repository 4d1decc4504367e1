//! Builtin types that have no shape.

use super::Type;
use crate::attrs::Opaque;
use crate::entity::{Child, Entity, TypeDef};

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
}

/// `complex<f32>`, of integers or floats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ComplexType(pub Type);

impl TypeDef for ComplexType {}

impl Entity for ComplexType {}

/// `tuple<i32, f32>`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TupleType(pub Vec<Type>);

impl TypeDef for TupleType {}

impl Entity for TupleType {
    fn children(&self, visit: &mut dyn FnMut(Child)) {
        self.0.iter().for_each(|&ty| visit(ty.into()));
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
