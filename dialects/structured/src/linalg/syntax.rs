//! The text that the ops share: `ins(%a : type) outs(%b : type)`.

use opweave::prelude::*;

/// The fields of the inputs, the destinations and the results.
#[derive(Clone, Copy)]
pub(super) struct Fields {
    pub(super) inputs: Field,
    pub(super) outputs: Field,
    pub(super) results: Field,
}

/// The [`Fields`] of an op.
macro_rules! fields {
    ($inputs:path, $outputs:path, $results:path) => {
        $crate::linalg::syntax::Fields {
            inputs: $inputs.into(),
            outputs: $outputs.into(),
            results: $results.into(),
        }
    };
}
pub(super) use fields;

/// The attributes of an op, which its text may have in several places.
#[derive(Default)]
pub(super) struct Attributes(pub(super) Vec<(Name, Attr)>);

impl Attributes {
    /// Reads a dictionary, if one comes next.
    pub(super) fn parse(&mut self, p: &mut Parser<'_>) -> ParseResult {
        if p.peek("{") { self.parse_required(p) } else { Ok(()) }
    }

    /// Reads a dictionary, or an alias of one.
    pub(super) fn parse_required(&mut self, p: &mut Parser<'_>) -> ParseResult {
        let (ctx, start, attr) = (p.ctx(), p.mark(), p.attr()?);
        let entries =
            attr.get::<DictionaryAttr>(ctx).ok_or_else(|| p.error_at(start, "expected a dictionary"))?;
        let earlier = self.0.len();
        for &(name, value) in &entries.0 {
            if self.0[..earlier].iter().any(|&(other, _)| other == name) {
                return Err(p.error_at(start, format_args!("`{}` is given twice", name.text(ctx))));
            }
            self.0.push((name, value));
        }
        Ok(())
    }
}

impl Fields {
    /// Reads `<{properties}> {attributes} ins(...) outs(...)`, each if it is there.
    pub(super) fn parse(self, p: &mut OpParser<'_, '_>, attributes: &mut Attributes) -> ParseResult {
        p.prop_dict()?;
        attributes.parse(p)?;
        for (keyword, field) in [("ins", self.inputs), ("outs", self.outputs)] {
            if p.eat(keyword) {
                p.expect("(")?;
                p.operands(field)?;
                p.expect(":")?;
                p.each_comma(|p| p.field_type(field).map(drop))?;
                p.expect(")")?;
            }
        }
        Ok(())
    }

    pub(super) fn print<'p, 'a>(self, p: &'p mut Printer<'a>, op: OpRef<'_>) -> &'p mut Printer<'a> {
        for (keyword, field) in [(" ins(", self.inputs), (" outs(", self.outputs)] {
            let values = op.field_values(field);
            if !values.is_empty() {
                p.text(keyword).values(values).text(" : ").types(values.types()).text(")");
            }
        }
        p
    }

    /// Gives the op a result for each tensor among its destinations.
    pub(super) fn imply_results(self, p: &mut OpParser<'_, '_>) {
        let tensors: Vec<_> =
            p.types_of(self.outputs).iter().copied().filter(|ty| ty.is::<TensorType>(p.ctx())).collect();
        p.push_types(self.results, tensors);
    }

    /// The type of what the body gets of each operand.
    pub(super) fn element_types(self, p: &OpParser<'_, '_>) -> smallvec::SmallVec<[Type; 8]> {
        let types = p.types_of(self.inputs).iter().chain(p.types_of(self.outputs));
        types.map(|&ty| super::structured::element_type(p.ctx(), ty)).collect()
    }
}

/// Reads `keyword = [0, 2]` into a field.
pub(super) fn parse_dims(p: &mut OpParser<'_, '_>, keyword: &str, field: impl Into<Field>) -> ParseResult {
    p.expect(keyword)?;
    p.expect("=")?;
    p.field(field)
}

/// Prints what [`parse_dims`] reads, and then the attributes.
pub(super) fn print_dims(p: &mut Printer<'_>, op: OpRef<'_>, keyword: &str, field: impl Into<Field>) {
    let field = field.into();
    p.text(" ").text(keyword).text(" = ").field(op, field).text(" ").attr_dict(op, &[field]);
}
