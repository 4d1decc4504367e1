//! The text of the builtin types.

use crate::Context;
use crate::attrs::{Attr, OpaqueAttr};
use crate::text::{ParseResult, Parser, Print, Printer};
use crate::types::{
    ComplexType, Dim, Dims, ElementRule, FunctionType, MemRefType, ScalarType, TensorType, TupleType, Type,
    VectorType, layout_rank,
};

impl FunctionType {
    pub(crate) fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        let inputs = p.list("(", ")", Parser::ty)?;
        p.expect("->")?;
        Ok(Self { inputs, results: p.result_types()? })
    }
}

impl Print for FunctionType {
    fn print(&self, p: &mut Printer<'_>) {
        p.function_type(self.inputs.iter().copied(), self.results.iter().copied());
    }
}

impl ComplexType {
    pub(crate) fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        p.expect("<")?;
        let part = parse_element(p, &ElementRule::COMPLEX)?;
        p.expect(">")?;
        Ok(Self(part))
    }
}

impl Print for ComplexType {
    fn print(&self, p: &mut Printer<'_>) {
        p.text("complex<").ty(self.0).text(">");
    }
}

impl Print for TupleType {
    fn print(&self, p: &mut Printer<'_>) {
        p.text("tuple<").types(self.0.iter().copied()).text(">");
    }
}

impl Print for ScalarType {
    fn print(&self, p: &mut Printer<'_>) {
        p.ty(self.ty());
    }
}

fn parse_element(p: &mut Parser<'_>, rule: &ElementRule) -> ParseResult<Type> {
    let ctx = p.ctx();
    p.checked_type(rule.text, |ty| (rule.accepts)(ctx, ty))
}

fn print_shape(p: &mut Printer<'_>, keyword: &str, dims: Option<&[Dim]>, element: Type) {
    p.text(keyword).text(if dims.is_some() { "<" } else { "<*x" });
    for dim in dims.unwrap_or_default() {
        match *dim {
            Dim::Fixed(size) => p.integer(size).text("x"),
            Dim::Scalable(size) => p.text("[").integer(size).text("]x"),
            Dim::Dynamic => p.text("?x"),
        };
    }
    p.ty(element);
}

/// Reads `<` and the dimensions of a tensor or memref, up to the element type.
fn parse_dims(p: &mut Parser<'_>) -> ParseResult<Option<Dims>> {
    p.expect("<")?;
    if p.eat("*") {
        p.dimension_separator()?;
        return Ok(None);
    }
    let mut dims = Dims::new();
    while p.peek("?") || p.at_digit() {
        dims.push(if p.eat("?") { Dim::Dynamic } else { Dim::Fixed(p.dimension()?) });
        p.dimension_separator()?;
    }
    Ok(Some(dims))
}

impl VectorType {
    pub(crate) fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        let start = p.mark();
        p.expect("<")?;
        let mut dims = Dims::new();
        while p.peek("[") || p.at_digit() {
            if p.eat("[") {
                dims.push(Dim::Scalable(p.dimension()?));
                p.expect("]")?;
            } else {
                dims.push(Dim::Fixed(p.dimension()?));
            }
            p.dimension_separator()?;
        }
        if p.peek("?") || dims.iter().any(|dim| dim.size() == 0) {
            return Err(p.error_at(start, "the dimensions of a vector are positive constants"));
        }
        let element = parse_element(p, &ElementRule::VECTOR)?;
        p.expect(">")?;
        Ok(Self { dims, element })
    }
}

impl Print for VectorType {
    fn print(&self, p: &mut Printer<'_>) {
        print_shape(p, "vector", Some(&self.dims), self.element);
        p.text(">");
    }
}

impl TensorType {
    pub(crate) fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        let dims = parse_dims(p)?;
        let element = parse_element(p, &ElementRule::TENSOR)?;
        let encoding = if p.eat(",") && !p.peek(">") { Some(p.attr()?) } else { None };
        if dims.is_none() && encoding.is_some() {
            return Err(p.error("a tensor of unknown rank takes no encoding"));
        }
        p.expect(">")?;
        Ok(Self { dims, element, encoding })
    }
}

impl Print for TensorType {
    fn print(&self, p: &mut Printer<'_>) {
        print_shape(p, "tensor", self.dims.as_deref(), self.element);
        if let Some(encoding) = self.encoding {
            p.text(", ").attr(encoding);
        }
        p.text(">");
    }
}

impl MemRefType {
    pub(crate) fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        let (ctx, start) = (p.ctx(), p.mark());
        let dims = parse_dims(p)?;
        let element = parse_element(p, &ElementRule::MEMREF)?;
        let mut memref = Self { dims, element, layout: None, memory_space: None };
        while p.eat(",") {
            let attr = p.attr()?;
            memref.add(ctx, attr).map_err(|why| p.error(why))?;
        }
        p.expect(">")?;
        memref.normalized(ctx).map_err(|why| p.error_at(start, why))
    }

    fn add(&mut self, ctx: &Context, attr: Attr) -> Result<(), &'static str> {
        let is_layout = layout_rank(ctx, attr).is_some();
        match self.memory_space {
            // An unregistered attribute may be a layout, and must be one if a memory space follows it.
            Some(first) if !is_layout && self.layout.is_none() && first.is::<OpaqueAttr>(ctx) => {
                (self.layout, self.memory_space) = (Some(first), Some(attr));
            }
            Some(_) => return Err("the memory space is the last part of a memref type"),
            None if is_layout => self.layout = Some(attr),
            None => self.memory_space = Some(attr),
        }
        Ok(())
    }
}

impl Print for MemRefType {
    fn print(&self, p: &mut Printer<'_>) {
        print_shape(p, "memref", self.dims.as_deref(), self.element);
        for attr in [self.layout, self.memory_space].into_iter().flatten() {
            p.text(", ").attr_without_default_type(attr);
        }
        p.text(">");
    }
}
