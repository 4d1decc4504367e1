//! The text of enums, and of sets of their cases.

use std::any::Any;
use std::marker::PhantomData;

use super::attr_syntax::FieldSyntax;
use super::entity::{EntitySyntax, parse_stripped};
use crate::attrs::Attr;
use crate::entity::Child;
use crate::schema::{
    CaseAttr, EnumStorage, Enumeration, Flags, SyntaxRef, enum_from_attr, enum_to_attr, list_cases,
};
use crate::text::{AttrSyntax, Parameter, ParseResult, Parser, Printer};

/// The [`Enumeration::ATTR_SYNTAX`] of an enum.
pub const fn enum_attr_syntax<E: Enumeration>() -> SyntaxRef {
    SyntaxRef::new(
        const {
            &EntitySyntax {
                parse: parse_enum_body::<E>,
                print: print_enum_body::<E>,
                alias: |_, _| None,
                ends_at_bracket: matches!(E::STORAGE, EnumStorage::Bracketed(_)),
            }
        },
    )
}

/// The [`Enumeration::FIELD_SYNTAX`] of an enum. One case is written as the set that holds only that.
pub const fn enum_field_syntax<E: Enumeration>() -> SyntaxRef {
    SyntaxRef::new(const { &FieldSyntax::new::<Flags<E>>() })
}

fn print_enum_body<E: Enumeration>(value: &dyn Any, p: &mut Printer<'_>) {
    let Some(case) = value.downcast_ref::<CaseAttr>() else { return };
    let is_bracketed = matches!(E::STORAGE, EnumStorage::Bracketed(_));
    print_cases::<E>(p.text(if is_bracketed { "<" } else { " " }), case.number);
    p.text(if is_bracketed { ">" } else { "" });
}

/// Reads the name of one case.
pub fn parse_case<E: Enumeration>(p: &mut Parser<'_>) -> ParseResult<E> {
    let start = p.mark();
    let name =
        p.keyword_or_string().map_err(|_| p.expected_here(format_args!("one of {}", list_cases::<E>())))?;
    let name = String::from_utf8_lossy(&name);
    E::from_name(&name)
        .ok_or_else(|| p.error_at(start, format_args!("`{name}` is none of {}", list_cases::<E>())))
}

/// Prints the name of one case.
pub fn print_case<E: Enumeration>(p: &mut Printer<'_>, case: E) {
    p.keyword_or_string(case.name());
}

fn parse_cases<E: Enumeration>(p: &mut Parser<'_>) -> ParseResult<u64> {
    let mut number = parse_case::<E>(p)?.number();
    while E::SEPARATOR.is_some_and(|separator| p.eat(separator.trim())) {
        number |= parse_case::<E>(p)?.number();
    }
    Ok(number)
}

fn print_cases<E: Enumeration>(p: &mut Printer<'_>, number: u64) {
    match (E::SEPARATOR, E::from_number(number)) {
        (_, Some(case)) => p.keyword_or_string(case.name()),
        (separator, None) => {
            p.text(&Flags::<E>(number, PhantomData).names().join(separator.unwrap_or_default()))
        }
    };
}

/// Reads what follows the name of the attribute.
fn parse_enum_body<E: Enumeration>(p: &mut Parser<'_>) -> ParseResult<Child> {
    let number = match E::STORAGE {
        EnumStorage::Bracketed(_) => p.enclosed("<", ">", parse_cases::<E>)?,
        _ => parse_cases::<E>(p)?,
    };
    Ok(enum_to_attr::<E>(p.ctx(), number).into())
}

/// Whether the enum comes next, where a format names its field.
pub fn enum_is_next<E: Enumeration>(p: &Parser<'_>) -> bool {
    match E::STORAGE {
        EnumStorage::Bracketed(_) => p.peek("<") || p.peek("#"),
        _ => match p.peek_keyword() {
            Some(word) => E::from_name(word).is_some(),
            None => p.peek("\"") && E::CASES.iter().any(|(_, name)| p.peek(&format!("\"{name}\""))),
        },
    }
}

/// Reads the enum where a format names its field.
pub fn parse_enum_field<E: Enumeration>(p: &mut Parser<'_>) -> ParseResult<Attr> {
    parse_stripped(p, parse_enum_body::<E>)
}

/// Prints the enum where a format names its field.
pub fn print_enum_field<E: Enumeration>(p: &mut Printer<'_>, attr: Attr) {
    match E::STORAGE {
        EnumStorage::Integer(_) => print_cases::<E>(p, enum_from_attr::<E>(p.ctx(), attr).unwrap_or(0)),
        _ => _ = p.stripped_attr(attr),
    }
}

#[diagnostic::do_not_recommend]
impl<E: Enumeration> Parameter for Flags<E> {
    const IS_LIST: bool = matches!(E::SEPARATOR, Some(text) if matches!(text.trim_ascii().as_bytes(), b","));

    fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        parse_cases::<E>(p).map(|bits| Self(bits, PhantomData))
    }

    fn print(&self, p: &mut Printer<'_>) {
        print_cases::<E>(p, self.0);
    }
}

impl<E: Enumeration> AttrSyntax for Flags<E> {
    fn is_next(p: &Parser<'_>) -> bool {
        enum_is_next::<E>(p)
    }

    fn parse(p: &mut Parser<'_>) -> ParseResult<Attr> {
        parse_enum_field::<E>(p)
    }

    fn print(p: &mut Printer<'_>, attr: Attr) {
        print_enum_field::<E>(p, attr);
    }
}
