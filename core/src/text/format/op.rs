//! The syntax of an op, and what the elements of a format mean for one.

use super::element::Element;
use super::interpreter::{FieldPrinter, FieldReader};
use crate::constraints::Constraint;
use crate::diagnostic::Diagnostic;
use crate::ir::OpRef;
use crate::schema::{Arity, Field, FieldKind, OpDef, OpSchema, SideArrays};
use crate::text::{OpParser, ParseResult, Parser, Printer};

/// How an op is written.
#[derive(Clone, Copy)]
pub enum Syntax {
    /// Only in generic form.
    Generic,
    /// By `format = "..."`.
    Format(&'static [Element]),
    /// By its [`OpSyntax`].
    Custom(fn(&mut OpParser<'_, '_>) -> ParseResult, fn(OpRef<'_>, &mut Printer<'_>), fn(OpRef<'_>) -> bool),
}

/// The whole text of an op after its name, written by hand. Say `#[op(syntax)]`.
#[diagnostic::on_unimplemented(
    message = "the op says `syntax`, but `{Self}` does not implement `OpSyntax`",
    note = "implement it, or give a `format` instead"
)]
pub trait OpSyntax: OpDef {
    /// Reads the text into the op's fields.
    fn parse(p: &mut OpParser<'_, '_>) -> ParseResult;

    /// Prints the text, with a space first.
    fn print(op: Self::View<'_>, p: &mut Printer<'_>);

    /// Whether the text can say all that `op` holds. If not, the op is printed in generic form.
    fn can_print(_op: Self::View<'_>) -> bool {
        true
    }
}

impl Syntax {
    /// For generated code.
    #[doc(hidden)]
    pub const fn custom<O: OpSyntax>() -> Self {
        Self::Custom(O::parse, |op, p| O::print(O::view(op), p), |op| O::can_print(O::view(op)))
    }

    /// How the ops of one kind are written.
    pub fn of(schema: &OpSchema) -> Self {
        schema.declaration.syntax.get().copied().unwrap_or(Self::Generic)
    }

    /// Whether it is a format with `prop-dict`, which leaves only discardable attributes to `attr-dict`.
    pub(crate) fn has_prop_dict(self) -> bool {
        matches!(self, Self::Format(elements) if elements.iter().any(|element| matches!(element, Element::PropDict)))
    }

    /// The fields that a format shows, which its attribute dictionary leaves out.
    pub(crate) fn shown_fields(self) -> Vec<Field> {
        let Self::Format(elements) = self else { return Vec::new() };
        let fields = Element::walk(elements).flat_map(|element| match element {
            Element::Field(field, _)
            | Element::Qualified(field, _)
            | Element::Unqualified(field, _)
            | Element::UnitKeyword(field) => std::slice::from_ref(field),
            Element::Fields(fields) | Element::Custom(_, fields) => fields,
            _ => &[],
        });
        fields.copied().collect()
    }
}

impl<'a> FieldReader<'a> for OpParser<'a, '_> {
    #[inline]
    fn parser(&mut self) -> &mut Parser<'a> {
        self
    }

    #[inline(always)]
    fn read_element(&mut self, element: &Element) -> ParseResult {
        match *element {
            Element::Field(field, _) => self.field(field),
            Element::Qualified(field, _) => self.qualified_field(field),
            Element::Unqualified(field, _) => self.unqualified_field(field),
            Element::UnqualifiedType(field) => self.unqualified_field_type(field),
            Element::Fields(fields) => self.shared_list(fields),
            Element::Types(&[field]) => self.field_types(field),
            Element::Types(fields) => {
                let types = if self.at_type() { self.comma_separated(Parser::ty)? } else { Vec::new() };
                self.share_types(fields, &types)
            }
            Element::FunctionalType(inputs, results) => self.functional_type(inputs, results),
            Element::AttrDict(false) => self.attr_dict(),
            Element::AttrDict(true) => self.attr_dict_with_keyword(),
            Element::Custom(custom, fields) => custom.with(fields, |directive| directive.parse(self)),
            Element::PropDict => self.prop_dict(),
            Element::UnitKeyword(field) => self.unit_keyword(field),
            _ => unreachable!("the format of an op has no such element"),
        }
    }

    #[inline(always)]
    fn at_element(&self, element: &Element) -> bool {
        match *element {
            Element::Field(field, _) | Element::Fields(&[field, ..]) => self.at_field(field),
            Element::Qualified(..) => self.peek("#"),
            Element::Unqualified(..) => self.peek("#") || self.peek("<"),
            Element::UnqualifiedType(_) => self.at_type() || self.peek("<"),
            Element::Types(_) => self.at_type(),
            Element::Custom(custom, fields) => custom.with(fields, |directive| directive.is_next(self)),
            _ => false,
        }
    }

    fn clause_error(&self, text: String) -> Diagnostic {
        self.op_error(text)
    }
}

impl FieldPrinter for OpRef<'_> {
    #[inline(always)]
    fn print_element(self, p: &mut Printer<'_>, element: &Element) {
        let op = self;
        let info = |field| op.schema().layout().field(field);
        let types =
            |fields: &'static [Field]| fields.iter().flat_map(move |&field| op.field_values(field).types());
        match *element {
            Element::Newline => _ = p.newline(),
            Element::Field(field, spaced) => p.spaced_field(op, info(field), spaced),
            Element::Qualified(field, spaced) => {
                op.field_attr(field).inspect(|&attr| _ = p.text(if spaced { " " } else { "" }).attr(attr));
            }
            Element::Unqualified(field, spaced) => {
                let name = info(field).schema.attr_constraint.and_then(Constraint::name);
                op.field_attr(field)
                    .inspect(|&attr| p.text(if spaced { " " } else { "" }).unqualified(attr.into(), name));
            }
            Element::UnqualifiedType(field) => {
                let name = info(field).schema.constraint.and_then(Constraint::name);
                op.field_values(field).types().for_each(|ty| p.unqualified(ty.into(), name));
            }
            Element::Fields(fields) => {
                let has_text =
                    |&&field: &&Field| is_present(op, field) || !op.field_regions(field).is_empty();
                p.list(fields.iter().filter(has_text), |p, &field| p.field(op, field));
            }
            Element::Types(&[field]) => _ = p.types_of_field(op, info(field)),
            Element::Types(fields) => _ = p.types(types(fields)),
            Element::FunctionalType(inputs, results) => _ = p.function_type(types(inputs), types(results)),
            Element::AttrDict(false) => _ = p.attr_dict(op, &[]),
            Element::AttrDict(true) => _ = p.attr_dict_with_keyword(op, &[]),
            Element::Custom(custom, fields) => custom.with(fields, |directive| directive.print(p, op)),
            Element::PropDict => _ = p.prop_dict(op, &[]),
            Element::UnitKeyword(field) => p.unit_keyword(op, field),
            _ => unreachable!("the format of an op has no such element"),
        }
    }

    #[inline]
    fn holds_something(self, field: Field) -> bool {
        is_present(self, field)
    }
}

/// Whether a field holds something, other than its default.
#[inline]
pub(crate) fn is_present(op: OpRef<'_>, field: Field) -> bool {
    let info = op.schema().layout().field(field);
    match info.schema.kind {
        FieldKind::Attr(..) | FieldKind::Unit => op.is_property_set(info.at.property.into()),
        FieldKind::Keyed(shape) => {
            !SideArrays::is_absent(op, info.at, shape) && SideArrays::keys(op, info.at).next().is_some()
        }
        FieldKind::Region(_) => op.field_regions(field).iter().any(|region| !region.is_empty()),
        FieldKind::Successor(_) => !op.field_successors(field).is_empty(),
        FieldKind::Operand(Arity::Nested) => !op.segments(info.at).is_empty(),
        FieldKind::Operand(Arity::Mixed) => !op.mixed(info.at).is_empty(),
        _ => !op.field_values(field).is_empty(),
    }
}
