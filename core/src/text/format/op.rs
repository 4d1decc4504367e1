//! Runs the declarative format of an op. Each element's reading stands beside its printing.
//!
//! The macro has checked the format and has worked out the spaces, so nothing here can fail but the input.

use crate::ir::OpRef;
use crate::schema::{Arity, Field, FieldKind, OpDef, OpSchema, SideArrays};
use crate::text::print::buffer::push_short;
use crate::text::{OpParser, ParseResult, Parser, Printer};

/// How an op is written.
#[derive(Clone, Copy)]
pub enum Syntax {
    /// Only in generic form.
    Generic,
    /// By `format = "..."`.
    Format(&'static [Element]),
    /// By its [`OpSyntax`].
    Custom(fn(&mut OpParser<'_, '_>) -> ParseResult, fn(OpRef<'_>, &mut Printer<'_>)),
}

/// One piece of a format.
#[derive(Clone, Copy)]
pub enum Element {
    /// Text that is printed and not read.
    Space,
    /// A line break, printed and not read.
    Newline,
    /// A keyword or punctuation.
    Literal(&'static str),
    /// `$field`, and whether a space comes before it.
    Field(Field, bool),
    /// `qualified($field)`, and whether a space comes before it.
    Qualified(Field, bool),
    /// `operands`, `regions` or `successors`: one list for several fields.
    Fields(&'static [Field]),
    /// `type(...)`
    Types(&'static [Field]),
    /// `functional-type(..., ...)`
    FunctionalType(&'static [Field], &'static [Field]),
    /// `attr-dict`, and whether the keyword `attributes` comes first.
    AttrDict(bool),
    /// `(then)?` or `(then):(otherwise)?`
    Optional {
        /// The group is printed if one of these holds something.
        anchors: &'static [Field],
        /// What is printed then.
        then: &'static [Element],
        /// What is printed if not.
        otherwise: &'static [Element],
    },
    /// `oilist(a | b)`: groups that may come in any order. Each is an `Optional`.
    Oilist(&'static [Element]),
    /// `custom<Name>(...)`
    Custom(&'static Custom, &'static [Field]),
}

/// A [`Directive`] without its Rust type.
pub struct Custom {
    is_next: fn(&Parser<'_>) -> bool,
    parse: fn(&mut OpParser<'_, '_>, &[Field]) -> ParseResult,
    print: fn(&mut Printer<'_>, OpRef<'_>, &[Field]),
}

/// What `custom<Name>($a, type($b))` in a format stands for. It gets a field for each of its `N` arguments.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a directive with {N} arguments",
    note = "write `impl Directive<{N}> for {Self}`, or change the arguments of `custom<{Self}>` in the format"
)]
pub trait Directive<const N: usize> {
    /// Reads the text into `fields`.
    fn parse(p: &mut OpParser<'_, '_>, fields: [Field; N]) -> ParseResult;

    /// Prints `fields`.
    fn print(p: &mut Printer<'_>, op: OpRef<'_>, fields: [Field; N]);

    /// Whether its text comes next, where it begins an optional group.
    fn is_next(_p: &Parser<'_>) -> bool {
        true
    }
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
}

impl Syntax {
    /// For generated code.
    #[doc(hidden)]
    pub const fn custom<O: OpSyntax>() -> Self {
        Self::Custom(O::parse, |op, p| O::print(O::view(op), p))
    }

    /// How the ops of one kind are written.
    pub fn of(schema: &OpSchema) -> Self {
        schema.declaration.syntax.get().copied().unwrap_or(Self::Generic)
    }

    /// The fields that a format shows, which its attribute dictionary leaves out.
    pub(crate) fn shown_fields(self) -> Vec<Field> {
        let Self::Format(elements) = self else { return Vec::new() };
        let fields = Element::walk(elements).flat_map(|element| match element {
            Element::Field(field, _) | Element::Qualified(field, _) => std::slice::from_ref(field),
            Element::Fields(fields) | Element::Custom(_, fields) => fields,
            _ => &[],
        });
        fields.copied().collect()
    }
}

impl Element {
    /// These elements and all inside them, in no fixed order.
    pub(crate) fn walk(elements: &'static [Self]) -> impl Iterator<Item = &'static Self> {
        let mut pending = Vec::from_iter(elements);
        std::iter::from_fn(move || {
            pending.pop().inspect(|element| match **element {
                Self::Optional { then, otherwise, .. } => pending.extend(then.iter().chain(otherwise)),
                Self::Oilist(clauses) => pending.extend(clauses),
                _ => {}
            })
        })
    }
}

impl Custom {
    /// For generated code.
    #[doc(hidden)]
    pub const fn of<D: Directive<N>, const N: usize>() -> Self {
        Self {
            is_next: D::is_next,
            parse: |p, fields| D::parse(p, std::array::from_fn(|index| fields[index])),
            print: |p, op, fields| D::print(p, op, std::array::from_fn(|index| fields[index])),
        }
    }
}

pub(crate) fn parse(p: &mut OpParser<'_, '_>, elements: &[Element]) -> ParseResult {
    for element in elements {
        match *element {
            Element::Space | Element::Newline => {}
            Element::Literal(token) => p.expect(token)?,
            Element::Field(field, _) => p.field(field)?,
            Element::Qualified(field, _) => p.qualified_field(field)?,
            Element::Fields(fields) => p.shared_list(fields)?,
            Element::Types(&[field]) => p.field_types(field)?,
            Element::Types(fields) => {
                let types = if p.at_type() { p.comma_separated(Parser::ty)? } else { Vec::new() };
                p.share_types(fields, &types)?;
            }
            Element::FunctionalType(inputs, results) => p.functional_type(inputs, results)?,
            Element::AttrDict(false) => p.attr_dict()?,
            Element::AttrDict(true) => p.attr_dict_with_keyword()?,
            Element::Optional { then, otherwise, .. } => {
                let group = if is_next(p, then) { then } else { otherwise };
                if !group.is_empty() {
                    parse(p, group)?;
                }
            }
            Element::Oilist(clauses) => parse_oilist(p, clauses)?,
            Element::Custom(custom, fields) => (custom.parse)(p, fields)?,
        }
    }
    Ok(())
}

pub(crate) fn print(p: &mut Printer<'_>, op: OpRef<'_>, elements: &[Element]) {
    let layout = op.schema().layout();
    let types =
        |fields: &'static [Field]| fields.iter().flat_map(move |&field| op.field_values(field).types());
    for element in elements {
        match *element {
            Element::Space => p.out.push(b' '),
            Element::Newline => _ = p.newline(),
            Element::Literal(token) => push_short(&mut p.out, token.as_bytes()),
            Element::Field(field, spaced) => p.spaced_field(op, layout.field(field), spaced),
            Element::Qualified(field, spaced) => {
                op.field_attr(field).inspect(|&attr| _ = p.text(if spaced { " " } else { "" }).attr(attr));
            }
            Element::Fields(fields) => {
                let has_text =
                    |&&field: &&Field| is_present(op, field) || !op.field_regions(field).is_empty();
                p.list(fields.iter().filter(has_text), |p, &field| p.field(op, field));
            }
            Element::Types(&[field]) => _ = p.types_of_field(op, layout.field(field)),
            Element::Types(fields) => _ = p.types(types(fields)),
            Element::FunctionalType(inputs, results) => _ = p.function_type(types(inputs), types(results)),
            Element::AttrDict(false) => _ = p.attr_dict(op, &[]),
            Element::AttrDict(true) => _ = p.attr_dict_with_keyword(op, &[]),
            Element::Optional { anchors, then, otherwise } => {
                let group = if anchors.iter().any(|&field| is_present(op, field)) { then } else { otherwise };
                if !group.is_empty() {
                    print(p, op, group);
                }
            }
            Element::Oilist(clauses) => print(p, op, clauses),
            Element::Custom(custom, fields) => (custom.print)(p, op, fields),
        }
    }
}

/// Whether the text of an optional group comes next.
#[inline(always)]
fn is_next(p: &OpParser<'_, '_>, group: &[Element]) -> bool {
    match group.iter().find(|element| !matches!(element, Element::Space | Element::Newline)) {
        Some(Element::Literal(token)) => p.peek(token),
        Some(&(Element::Field(field, _) | Element::Fields(&[field, ..]))) => p.at_field(field),
        Some(Element::Qualified(..)) => p.peek("#"),
        Some(Element::Types(_)) => p.at_type(),
        Some(Element::Custom(custom, _)) => (custom.is_next)(p),
        _ => false,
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

fn parse_oilist(p: &mut OpParser<'_, '_>, clauses: &[Element]) -> ParseResult {
    let bodies =
        clauses.iter().map(|clause| if let Element::Optional { then, .. } = *clause { then } else { &[] });
    let mut seen = 0_u128;
    while let Some((index, body)) = bodies.clone().enumerate().find(|(_, body)| is_next(p, body)) {
        if seen >> index & 1 == 1 {
            let text = format!("the clause `{}` is given twice", p.peek_keyword().unwrap_or_default());
            return Err(p.op_error(text));
        }
        seen |= 1 << index;
        parse(p, body)?;
    }
    Ok(())
}
