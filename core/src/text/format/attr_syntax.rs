//! How a format writes the attribute of a field, which depends on the field's Rust type.

use std::any::TypeId;

use smallvec::SmallVec;

use crate::attrs::{
    AffineMap, AffineSet, Attr, DenseArray, DenseElements, DictionaryAttr, FloatAttr, IntegerAttr, Name,
    SymbolRef, UnitAttr,
};
use crate::schema::{ArrayOf, AttrCodec, AttrValue, FlatSymbolRef, IndexAttr, Signed, SymbolName, SyntaxRef};
use crate::text::{ParseResult, Parser, Printer};
use crate::types::{FunctionType, MemRefType, Signedness, Type};

/// The text of an [`AttrValue`] where a format names its field. By default that is the attribute's full text.
///
/// An `AttrValue` that implements it says so with `const SYNTAX: SyntaxRef = SyntaxRef::of::<Self>();`.
pub trait AttrSyntax: AttrValue {
    /// Whether its text comes next, where a format makes it optional.
    fn is_next(p: &Parser<'_>) -> bool {
        const WORDS: &[&str] = &[
            "true",
            "false",
            "unit",
            "dense",
            "dense_resource",
            "sparse",
            "array",
            "affine_map",
            "affine_set",
            "strided",
            "distinct",
        ];
        p.at_digit() || ["\"", "#", "@", "[", "-"].iter().chain(WORDS).any(|token| p.peek(token))
    }

    /// Reads it where a format names its field.
    fn parse(p: &mut Parser<'_>) -> ParseResult<Attr> {
        p.attr()
    }

    /// Prints it where a format names its field.
    fn print(p: &mut Printer<'_>, attr: Attr) {
        p.attr(attr);
    }
}

/// An [`AttrSyntax`] without its Rust type.
pub(crate) struct FieldSyntax {
    pub(crate) is_next: fn(&Parser<'_>) -> bool,
    pub(crate) parse: fn(&mut Parser<'_>) -> ParseResult<Attr>,
    pub(crate) print: fn(&mut Printer<'_>, Attr),
}

impl SyntaxRef {
    /// The syntax that `T` implements, for its [`AttrValue::SYNTAX`].
    pub const fn of<T: AttrSyntax>() -> Self {
        Self::new(const { &FieldSyntax::new::<T>() })
    }
}

impl FieldSyntax {
    pub(crate) const FULL: &Self = &Self::new::<Attr>();

    pub(super) const fn new<T: AttrSyntax>() -> Self {
        Self { is_next: T::is_next, parse: T::parse, print: T::print }
    }

    pub(crate) fn of(codec: &AttrCodec) -> &'static Self {
        macro_rules! table {
            ($($ty:ty),*) => { &[$((TypeId::of::<$ty>(), Self::new::<$ty>())),*] };
        }
        // The layer below implements `AttrValue` for these, so they cannot name their syntax themselves.
        let builtin: &[(TypeId, Self)] = const {
            table![
                i32,
                i64,
                bool,
                i8,
                i16,
                u8,
                u16,
                u32,
                u64,
                Signed<i8>,
                Signed<i16>,
                Signed<i32>,
                Signed<i64>,
                IndexAttr,
                f32,
                f64,
                Vec<i64>,
                Vec<i32>,
                Vec<i16>,
                Vec<i8>,
                Vec<bool>,
                String,
                SymbolName,
                Type,
                FunctionType,
                MemRefType,
                DictionaryAttr
            ]
        };
        let of_builtin = || builtin.iter().find(|(ty, _)| *ty == codec.rust_type).map(|(_, syntax)| syntax);
        codec.syntax.get().or_else(of_builtin).unwrap_or(Self::FULL)
    }
}

impl AttrSyntax for Attr {}
impl AttrSyntax for AffineMap {}
impl AttrSyntax for AffineSet {}
impl AttrSyntax for DenseElements {}
impl AttrSyntax for IntegerAttr {}
impl AttrSyntax for UnitAttr {}
impl AttrSyntax for SymbolRef {}
impl AttrSyntax for FlatSymbolRef {}
impl<T: AttrValue> AttrSyntax for ArrayOf<T> {}

impl AttrSyntax for bool {
    fn parse(p: &mut Parser<'_>) -> ParseResult<Attr> {
        p.attr_of_type(Some(Type::I1))
    }
}

macro_rules! numbers {
    ($($ty:ty as $ir_type:expr, $print:ident;)*) => {$(
        impl AttrSyntax for $ty {
            fn parse(p: &mut Parser<'_>) -> ParseResult<Attr> {
                p.attr_of_type(Some($ir_type))
            }

            fn print(p: &mut Printer<'_>, attr: Attr) {
                $print(p, attr);
            }
        }
    )*};
}

numbers! {
    i8 as Type::I8, print_integer;
    i16 as Type::I16, print_integer;
    i32 as Type::I32, print_integer;
    i64 as Type::I64, print_integer;
    u8 as Type::integer(8, Signedness::Unsigned), print_integer;
    u16 as Type::integer(16, Signedness::Unsigned), print_integer;
    u32 as Type::integer(32, Signedness::Unsigned), print_integer;
    u64 as Type::integer(64, Signedness::Unsigned), print_integer;
    Signed<i8> as Type::integer(8, Signedness::Signed), print_integer;
    Signed<i16> as Type::integer(16, Signedness::Signed), print_integer;
    Signed<i32> as Type::integer(32, Signedness::Signed), print_integer;
    Signed<i64> as Type::integer(64, Signedness::Signed), print_integer;
    IndexAttr as Type::INDEX, print_integer;
    f32 as Type::F32, print_float;
    f64 as Type::F64, print_float;
}

fn print_integer(p: &mut Printer<'_>, attr: Attr) {
    attr.get::<IntegerAttr>(p.ctx()).inspect(|int| _ = p.ap_int(&int.value, int.ty));
}

fn print_float(p: &mut Printer<'_>, attr: Attr) {
    attr.get::<FloatAttr>(p.ctx()).inspect(|float| _ = p.float(float.0));
}

macro_rules! dense_arrays {
    ($($item:ty as $element:ident, $print:expr;)*) => {$(
        impl AttrSyntax for Vec<$item> {
            fn parse(p: &mut Parser<'_>) -> ParseResult<Attr> {
                parse_dense_array(p, Type::$element)
            }

            fn print(p: &mut Printer<'_>, attr: Attr) {
                let items = Self::view(p.ctx(), attr).unwrap_or_default();
                p.text("[").list(items, $print).text("]");
            }
        }
    )*};
}

dense_arrays! {
    i64 as I64, |p, &item| p.integer(item);
    i32 as I32, |p, &item| p.integer(item);
    i16 as I16, |p, &item| p.integer(item);
    i8 as I8, |p, &item| p.integer(item);
    bool as I1, |p, &item| p.boolean(item != 0);
}

fn parse_dense_array(p: &mut Parser<'_>, element: Type) -> ParseResult<Attr> {
    if !p.peek("[") {
        return p.attr();
    }
    let mut items = SmallVec::<[i64; 16]>::new();
    p.list("[", "]", |p| p.literal()?.to_int(p, element).map(|item| items.extend(item.to_i64())))?;
    Ok(p.ctx().attr(DenseArray::new(element, items.iter().copied())))
}

macro_rules! types {
    ($($ty:ty),*) => {$(
        impl AttrSyntax for $ty {
            fn is_next(p: &Parser<'_>) -> bool {
                p.at_type()
            }
        }
    )*};
}

types!(Type, FunctionType, MemRefType);

impl AttrSyntax for DictionaryAttr {
    fn is_next(p: &Parser<'_>) -> bool {
        p.peek("{") || p.peek("#")
    }
}

impl AttrSyntax for String {
    fn is_next(p: &Parser<'_>) -> bool {
        p.peek("\"")
    }

    fn parse(p: &mut Parser<'_>) -> ParseResult<Attr> {
        p.attr_of_type(Some(Type::NONE))
    }

    fn print(p: &mut Printer<'_>, attr: Attr) {
        p.string(Self::view(p.ctx(), attr).unwrap_or_default());
    }
}

impl AttrSyntax for SymbolName {
    fn is_next(p: &Parser<'_>) -> bool {
        p.peek("@")
    }

    fn parse(p: &mut Parser<'_>) -> ParseResult<Attr> {
        p.symbol().map(Name::attr)
    }

    fn print(p: &mut Printer<'_>, attr: Attr) {
        Name::from_attr(p.ctx(), attr).inspect(|&name| _ = p.symbol(name));
    }
}
