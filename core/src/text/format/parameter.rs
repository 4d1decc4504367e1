//! The Rust types that the fields of a derived type or attribute may have.

use super::entity::print_contents;
use crate::attrs::{AffineMap, Attr, BString, IntegerAttr, Name, SymbolRef};
use crate::entity::{Body, Child, Replacements};
use crate::limits::with_stack;
use crate::schema::CaseAttr;
use crate::text::{AttrSyntax, ParseResult, Parser, Printer};
use crate::types::Type;

/// A field of a `#[derive(Type)]` or `#[derive(Attr)]`.
///
/// Integers, `bool`, `String`, [`Name`] (a string of any bytes), [`SymbolRef`], [`Type`], [`Attr`], [`AffineMap`]
/// and derived enums are parameters. So are an `Option` of one, and a `Vec`, which is written with commas between, and
/// in a `struct` within square brackets.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a parameter of a type or attribute",
    note = "use an integer, `bool`, `String`, `Type`, `Attr`, `SymbolRef`, a derived enum, or an `Option` or `Vec` of one",
    note = "a type or attribute that says `syntax` needs an `impl Parameter` for itself"
)]
pub trait Parameter: Sized {
    /// Whether its text is a list, which only a closing bracket can end.
    const IS_LIST: bool = false;

    /// Whether its text always ends with a `>`, after which `parse` looks no further. A type or attribute that says so
    /// is read only once for each short text.
    const ENDS_AT_BRACKET: bool = false;

    /// Whether it is an `Option`.
    #[doc(hidden)]
    const IS_OPTIONAL: bool = false;

    /// Whether it is or holds a [`Body`].
    #[doc(hidden)]
    const HOLDS_BODY: bool = false;

    /// Reads it.
    fn parse(p: &mut Parser<'_>) -> ParseResult<Self>;

    /// Prints it.
    fn print(&self, p: &mut Printer<'_>);

    /// Visits the types and attributes that it holds.
    fn children(&self, _visit: &mut dyn FnMut(Child)) {}

    /// Visits the references to symbols that it holds itself, and not through a child.
    fn symbols(&self, _visit: &mut dyn FnMut(&SymbolRef)) {}

    /// Replaces each type, attribute and symbol that `children` and `symbols` visit.
    fn replace_parts(&mut self, _new: &mut Replacements<'_>) {}

    /// Whether its text cannot be read unless the name of its type or attribute comes first.
    #[doc(hidden)]
    fn needs_name(&self) -> bool {
        false
    }

    #[doc(hidden)]
    fn absent() -> Self {
        unreachable!("the parameter is required, so it has been read")
    }

    #[doc(hidden)]
    fn is_absent(&self) -> bool {
        false
    }

    /// Reads it where a comma may follow.
    #[doc(hidden)]
    fn parse_delimited(p: &mut Parser<'_>) -> ParseResult<Self> {
        if Self::IS_LIST { p.enclosed("[", "]", Self::parse) } else { Self::parse(p) }
    }

    #[doc(hidden)]
    fn print_delimited(&self, p: &mut Printer<'_>) {
        self.print(p.text(if Self::IS_LIST { "[" } else { "" }));
        p.text(if Self::IS_LIST { "]" } else { "" });
    }
}

macro_rules! parameters {
    ($($ty:ty: $parse:expr, $print:expr $(, $child:ident)?;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl Parameter for $ty {
            fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
                let parse: fn(&mut Parser<'_>) -> ParseResult<Self> = $parse;
                parse(p)
            }

            fn print(&self, p: &mut Printer<'_>) {
                let print: for<'p, 'a> fn(&'p mut Printer<'a>, &Self) -> &'p mut Printer<'a> = $print;
                print(p, self);
            }

            $(fn children(&self, visit: &mut dyn FnMut(Child)) {
                visit((*self).into());
            }

            fn replace_parts(&mut self, new: &mut Replacements<'_>) {
                *self = new.$child(*self);
            })?
        }
    )*};
}

macro_rules! integers {
    ($($ty:ty)*) => {
        parameters! { $($ty: |p| p.integer(), |p, value| p.integer(*value);)* }
    };
}

integers!(i8 i16 i32 i64 u8 u16 u32 u64 usize);

parameters! {
    bool: |p| p.literal()?.to_int(p, Type::I1).map(|value| !value.is_zero()), |p, value| p.boolean(*value);
    String: parse_text, |p, text| p.string(text);
    BString: |p| p.string().map(|text| text.into_owned().into()), |p, text| p.string(text);
    Name: |p| p.name(), |p, name| p.string(name.text(p.ctx()));
    Type: |p| p.ty(), |p, ty| p.ty(*ty), ty;
    Attr: |p| p.attr(), |p, attr| p.attr(*attr), attr;
}

#[diagnostic::do_not_recommend]
impl Parameter for SymbolRef {
    fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        SymbolRef::parse(p)
    }

    fn print(&self, p: &mut Printer<'_>) {
        crate::text::Print::print(self, p);
    }

    fn symbols(&self, visit: &mut dyn FnMut(&SymbolRef)) {
        visit(self);
    }

    fn replace_parts(&mut self, new: &mut Replacements<'_>) {
        *self = new.symbol(self);
    }
}

/// As in MLIR, it is written without `affine_map<>`.
#[diagnostic::do_not_recommend]
impl Parameter for AffineMap {
    fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        Self::parse_contents(p)
    }

    fn print(&self, p: &mut Printer<'_>) {
        with_stack(self.depth(), || self.print_contents(p));
    }
}

/// It is written in full, as `4 : i32`.
#[diagnostic::do_not_recommend]
impl Parameter for IntegerAttr {
    fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        let start = p.mark();
        p.attr()?.get::<Self>(p.ctx()).cloned().ok_or_else(|| p.error_at(start, "expected an integer"))
    }

    fn print(&self, p: &mut Printer<'_>) {
        crate::text::Print::print(self, p);
    }
}

/// A parameter that is written as its attribute is without the name: `<fast>` for an enum, `[1, 2]` for a `Vec<i32>`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct AsAttr<T>(pub T);

#[diagnostic::do_not_recommend]
impl<T: AttrSyntax + Clone> Parameter for AsAttr<T> {
    fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        let (start, attr) = (p.mark(), <T as AttrSyntax>::parse(p)?);
        let value = T::view(p.ctx(), attr).map(T::from_view);
        value.map(Self).ok_or_else(|| p.error_at(start, format_args!("expected {}", T::describe())))
    }

    fn print(&self, p: &mut Printer<'_>) {
        let attr = self.0.clone().to_attr(p.ctx());
        match attr.get::<CaseAttr>(p.ctx()) {
            // As in MLIR, a bare case keeps the space that would follow the name.
            Some(case) => print_contents(case, p),
            None => <T as AttrSyntax>::print(p, attr),
        }
    }
}

fn parse_text(p: &mut Parser<'_>) -> ParseResult<String> {
    let start = p.mark();
    String::from_utf8(p.string()?.into_owned()).map_err(|_| p.error_at(start, "this string must be UTF-8"))
}

#[diagnostic::do_not_recommend]
impl<T: Parameter> Parameter for Option<T> {
    const IS_LIST: bool = T::IS_LIST;
    const IS_OPTIONAL: bool = true;
    const HOLDS_BODY: bool = T::HOLDS_BODY;

    fn absent() -> Self {
        None
    }

    fn is_absent(&self) -> bool {
        self.is_none()
    }

    fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        T::parse(p).map(Some)
    }

    fn print(&self, p: &mut Printer<'_>) {
        self.iter().for_each(|value| value.print(p));
    }

    fn children(&self, visit: &mut dyn FnMut(Child)) {
        self.iter().for_each(|value| value.children(visit));
    }

    fn symbols(&self, visit: &mut dyn FnMut(&SymbolRef)) {
        self.iter().for_each(|value| value.symbols(visit));
    }

    fn replace_parts(&mut self, new: &mut Replacements<'_>) {
        self.iter_mut().for_each(|value| value.replace_parts(new));
    }
}

#[diagnostic::do_not_recommend]
impl<T: Parameter> Parameter for Vec<T> {
    const IS_LIST: bool = true;
    const HOLDS_BODY: bool = T::HOLDS_BODY;

    fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        if matches!(p.byte(), b')' | b']' | b'}' | b'>') {
            Ok(Vec::new())
        } else {
            p.comma_separated(T::parse_delimited)
        }
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.list(self, |p, item| {
            item.print_delimited(p);
            p
        });
    }

    fn children(&self, visit: &mut dyn FnMut(Child)) {
        self.iter().for_each(|item| item.children(visit));
    }

    fn symbols(&self, visit: &mut dyn FnMut(&SymbolRef)) {
        self.iter().for_each(|item| item.symbols(visit));
    }

    fn replace_parts(&mut self, new: &mut Replacements<'_>) {
        self.iter_mut().for_each(|item| item.replace_parts(new));
    }
}

/// It is written like an `Option`, which is absent where the type refers to itself.
#[diagnostic::do_not_recommend]
impl<T: Parameter> Parameter for Body<T> {
    const IS_LIST: bool = T::IS_LIST;
    const IS_OPTIONAL: bool = true;
    const HOLDS_BODY: bool = true;

    fn absent() -> Self {
        Self::default()
    }

    fn is_absent(&self) -> bool {
        self.get().is_none()
    }

    fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        T::parse(p).map(Self::new)
    }

    fn print(&self, p: &mut Printer<'_>) {
        self.get().inspect(|body| body.print(p));
    }

    fn children(&self, visit: &mut dyn FnMut(Child)) {
        self.get().inspect(|body| body.children(visit));
    }

    fn symbols(&self, visit: &mut dyn FnMut(&SymbolRef)) {
        self.get().inspect(|body| body.symbols(visit));
    }

    fn replace_parts(&mut self, new: &mut Replacements<'_>) {
        self.get_mut().into_iter().for_each(|body| body.replace_parts(new));
    }
}
