//! Writes tokens, types and attributes.

use foldhash::{HashMap, HashSet};

use super::aliases::{Aliases, Rank};
use super::buffer::{Snippet, push_number, push_short, push_spaces};
use super::cache::PrintCache;
use super::entity::{Deferred, Form};
use super::op::OpScope;
use crate::Context;
use crate::attrs::{Attr, FloatAttr, IntegerAttr, Name};
use crate::entity::Child;
use crate::limits::SHALLOW;
use crate::number::{ApFloat, ApInt};
use crate::text::read::parser::is_keyword;
use crate::types::{FunctionType, Signedness, Type};

/// Writes tokens, types, attributes, values and regions. Its methods chain, and put no spaces in by themselves.
pub struct Printer<'a> {
    pub(super) ctx: &'a Context,
    pub(crate) cache: &'a PrintCache,
    pub(crate) out: Vec<u8>,
    /// Present while a file's aliases are not yet known.
    pub(crate) deferred: Option<Deferred>,
    pub(crate) aliases: Option<&'a Aliases>,
    /// What is being printed: the module or the definition of an alias.
    pub(super) rank: Rank,
    pub(crate) distinct: HashMap<u64, usize>,
    /// The resources that were mentioned, in order and with repeats.
    pub(crate) resources: Vec<Name>,
    /// How many more levels of types and attributes fit on the stack.
    pub(super) stack_left: u32,
    /// The types whose bodies are being printed. Inside those they are only named.
    pub(super) open_types: HashSet<Child>,
    /// The long parts of unregistered text that have been written out for lack of aliases.
    pub(super) long_parts: HashSet<Child>,
    pub(crate) ops: OpScope<'a>,
}

impl<'a> Printer<'a> {
    pub(crate) fn new(ctx: &'a Context) -> Self {
        let (distinct, resources) = Default::default();
        Self {
            ctx,
            cache: ctx.extension(),
            out: Vec::new(),
            deferred: None,
            aliases: None,
            rank: Rank::MODULE,
            long_parts: HashSet::default(),
            distinct,
            resources,
            stack_left: SHALLOW,
            open_types: HashSet::default(),
            ops: OpScope::default(),
        }
    }

    /// The context of the types and attributes.
    #[inline]
    pub fn ctx(&self) -> &'a Context {
        self.ctx
    }

    /// Writes `text` as it is.
    #[inline]
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.bytes(text.as_bytes())
    }

    #[inline]
    pub(crate) fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.out.extend_from_slice(bytes);
        self
    }

    #[inline]
    pub(crate) fn repeat(&mut self, byte: u8, count: usize) -> &mut Self {
        self.out.resize(self.out.len() + count, byte);
        self
    }

    /// Writes an integer in decimal.
    #[inline]
    pub fn integer(&mut self, value: impl itoa::Integer) -> &mut Self {
        self.text(itoa::Buffer::new().format(value))
    }

    #[inline]
    pub(crate) fn snippet(&mut self, text: &Snippet) -> &mut Self {
        text.push_to(&mut self.out);
        self
    }

    #[inline]
    pub(crate) fn spaces(&mut self, count: usize) -> &mut Self {
        push_spaces(&mut self.out, count);
        self
    }

    /// Like `integer`, but quicker.
    #[inline(always)]
    pub(crate) fn small_number(&mut self, value: u32) -> &mut Self {
        push_number(&mut self.out, value);
        self
    }

    /// Writes `true` or `false`.
    pub fn boolean(&mut self, value: bool) -> &mut Self {
        self.text(if value { "true" } else { "false" })
    }

    /// Writes an integer of type `ty`: signed, unless the type is unsigned.
    pub fn ap_int(&mut self, value: &ApInt, ty: Type) -> &mut Self {
        match (ty.signedness() == Some(Signedness::Unsigned), value.to_i64(), value.is_negative()) {
            (false, Some(small), _) | (true, Some(small), false) => self.integer(small),
            (false, None, _) => self.text(&value.to_signed().to_string()),
            (true, ..) => self.text(&value.to_unsigned().to_string()),
        }
    }

    /// Writes a float so that it reads back the same: in decimal if possible, and otherwise as its bits.
    pub fn float(&mut self, value: ApFloat) -> &mut Self {
        self.text(&value.to_decimal().unwrap_or_else(|| format!("0x{:X}", value.bits())))
    }

    /// Writes a string in quotes, with escapes for all but printable ASCII.
    pub fn string(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        self.out.push(b'"');
        for &byte in text.as_ref() {
            match byte {
                b'\\' => self.out.extend(b"\\\\"),
                b' '..=b'~' if byte != b'"' => self.out.push(byte),
                _ => _ = self.text("\\").bytes(&hex_digits(byte)),
            }
        }
        self.text("\"")
    }

    pub(crate) fn hex_string(&mut self, bytes: &[u8]) -> &mut Self {
        let start = self.text("\"0x").out.len();
        self.out.resize(start + 2 * bytes.len(), 0);
        const_hex::encode_to_slice_upper(bytes, &mut self.out[start..])
            .expect("there are two digits for each byte");
        self.text("\"")
    }

    /// Writes a name, in quotes only if it needs them.
    pub fn keyword_or_string(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        if is_keyword(text.as_ref()) { self.bytes(text.as_ref()) } else { self.string(text) }
    }

    /// Writes `@name`.
    pub fn symbol(&mut self, name: Name) -> &mut Self {
        let text = name.text(self.ctx);
        self.text("@").keyword_or_string(text)
    }

    /// Writes items with commas between.
    #[inline]
    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut item: impl for<'p> FnMut(&'p mut Self, T) -> &'p mut Self,
    ) -> &mut Self {
        for (index, value) in items.into_iter().enumerate() {
            item(if index > 0 { self.text(", ") } else { self }, value);
        }
        self
    }

    /// Writes a type.
    #[inline]
    pub fn ty(&mut self, ty: Type) -> &mut Self {
        match ty.index() {
            Some(_) => self.entity(ty.into(), Form::Plain),
            None => {
                write_scalar_type(&mut self.out, ty);
                self
            }
        }
    }

    /// Writes a dialect's type without its `!dialect.`, for [`Parser::unprefixed_type`](crate::text::Parser::unprefixed_type).
    pub fn unprefixed_type(&mut self, ty: Type) -> &mut Self {
        if ty.index().is_some() { self.entity(ty.into(), Form::Unprefixed) } else { self.ty(ty) }
    }

    /// Writes types with commas between.
    #[inline]
    pub fn types(&mut self, types: impl IntoIterator<Item = Type>) -> &mut Self {
        self.list(types, Self::ty)
    }

    /// Writes what follows an arrow: one type, or any number in parentheses.
    pub fn result_types(&mut self, types: impl IntoIterator<Item = Type, IntoIter: Clone>) -> &mut Self {
        let types = types.into_iter();
        let mut ahead = types.clone();
        match (ahead.next(), ahead.next()) {
            (Some(only), None) if !only.is::<FunctionType>(self.ctx) => self.ty(only),
            _ => self.text("(").types(types).text(")"),
        }
    }

    /// Writes `(inputs) -> results`.
    pub fn function_type(
        &mut self,
        inputs: impl IntoIterator<Item = Type>,
        results: impl IntoIterator<Item = Type, IntoIter: Clone>,
    ) -> &mut Self {
        self.text("(").types(inputs).text(") -> ").result_types(results)
    }

    /// Writes an attribute.
    pub fn attr(&mut self, attr: Attr) -> &mut Self {
        self.entity(attr.into(), Form::Plain)
    }

    /// Writes a dialect's attribute without `#dialect.name`, for a place where only that kind can stand.
    pub fn stripped_attr(&mut self, attr: Attr) -> &mut Self {
        self.entity(attr.into(), Form::Stripped)
    }

    /// Writes an attribute, but not the `: i64` or `: f64` that a bare number implies.
    pub fn attr_without_default_type(&mut self, attr: Attr) -> &mut Self {
        if let Some(int) = attr.get::<IntegerAttr>(self.ctx).filter(|int| int.ty == Type::I64) {
            return self.ap_int(&int.value, int.ty);
        }
        match attr
            .get::<FloatAttr>(self.ctx)
            .filter(|float| float.ty() == Type::F64)
            .and_then(|float| float.0.to_decimal())
        {
            Some(text) => self.text(&text),
            None => self.attr(attr),
        }
    }

    /// Writes the elements of a shaped type without that type, for [`attr_of_type`](crate::text::Parser::attr_of_type).
    pub fn untyped_elements(&mut self, attr: Attr) -> &mut Self {
        let ty = attr.ty(self.ctx).filter(|ty| ty.is_shaped(self.ctx));
        self.entity(attr.into(), ty.map_or(Form::Plain, Form::Untyped))
    }

    /// Writes an entry of a dictionary.
    pub fn named_attr(&mut self, name: impl AsRef<[u8]>, value: Attr) -> &mut Self {
        self.keyword_or_string(name);
        if value == Attr::UNIT { self } else { self.text(" = ").attr(value) }
    }

    pub(crate) fn child(&mut self, child: Child) -> &mut Self {
        match child {
            Child::Type(ty) => self.ty(ty),
            Child::Attr(attr) => self.attr(attr),
        }
    }
}

#[inline]
fn hex_digits(byte: u8) -> [u8; 2] {
    [byte >> 4, byte & 15].map(|digit| digit + if digit < 10 { b'0' } else { b'A' - 10 })
}

#[inline]
fn write_scalar_type(out: &mut Vec<u8>, ty: Type) {
    match ty.signedness().zip(ty.int_width()) {
        Some((signedness, width)) => {
            push_short(out, signedness.prefix().as_bytes());
            push_number(out, width);
        }
        None => push_short(out, ty.keyword().as_bytes()),
    }
}
