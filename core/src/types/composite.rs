//! Builtin types that have no shape, each with its text.

use super::Type;
use crate::attrs::Opaque;
use crate::entity::{Child, Entity, Sigil, TypeDef};
use crate::text::{ParseResult, Parser, Printer};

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
    fn print(&self, p: &mut Printer<'_>) {
        p.function_type(self.inputs.iter().copied(), self.results.iter().copied());
    }

    fn children(&self, visit: &mut dyn FnMut(Child)) {
        self.inputs.iter().chain(&self.results).for_each(|&ty| visit(ty.into()));
    }
}

impl FunctionType {
    pub(crate) fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        let inputs = p.list("(", ")", Parser::ty)?;
        p.expect("->")?;
        Ok(Self { inputs, results: p.result_types()? })
    }
}

/// `complex<f32>`, of integers or floats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ComplexType(pub Type);

impl TypeDef for ComplexType {}

impl Entity for ComplexType {
    fn print(&self, p: &mut Printer<'_>) {
        p.text("complex<").ty(self.0).text(">");
    }
}

impl ComplexType {
    pub(crate) fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        p.expect("<")?;
        let part = p.checked_type("the parts of a complex number are integers or floats", |ty| {
            ty.bit_width().is_some()
        })?;
        p.expect(">")?;
        Ok(Self(part))
    }
}

/// `tuple<i32, f32>`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TupleType(pub Vec<Type>);

impl TypeDef for TupleType {}

impl Entity for TupleType {
    fn print(&self, p: &mut Printer<'_>) {
        p.text("tuple<").types(self.0.iter().copied()).text(">");
    }

    fn children(&self, visit: &mut dyn FnMut(Child)) {
        self.0.iter().for_each(|&ty| visit(ty.into()));
    }

    fn alias(&self) -> Option<&'static str> {
        (self.0.len() > 16).then_some("tuple")
    }
}

/// A type of a dialect that is not loaded.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OpaqueType(pub Opaque);

impl TypeDef for OpaqueType {}

impl Entity for OpaqueType {
    fn print(&self, p: &mut Printer<'_>) {
        self.0.print(p, Sigil::Type);
    }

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

impl Entity for ScalarType {
    fn print(&self, p: &mut Printer<'_>) {
        p.ty(self.0);
    }
}
