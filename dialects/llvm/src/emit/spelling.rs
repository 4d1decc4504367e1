//! The text of names, strings, numbers and types.

use std::cell::{Cell, RefCell};
use std::fmt::{self, Display, Write};
use std::rc::Rc;

use foldhash::HashMap;
use opweave::prelude::*;

use super::{Emitted, put};
use crate::llvm::*;

/// Bytes in quotes, with escapes for all but printable ASCII.
pub(super) fn quoted(bytes: &[u8]) -> impl Display {
    fmt::from_fn(move |f| {
        f.write_char('"')?;
        for &byte in bytes {
            match byte {
                b' '..=b'~' if byte != b'"' && byte != b'\\' => f.write_char(byte.into())?,
                _ => write!(f, "\\{byte:02X}")?,
            }
        }
        f.write_char('"')
    })
}

/// A name after its sigil, in quotes if it needs them. LLVM has a number for what has no name.
pub(super) fn identifier(ctx: &Context, sigil: char, name: Name) -> impl Display {
    let text = name.text(ctx);
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"$._-".contains(byte);
    fmt::from_fn(move |f| match text.first() {
        None => write!(f, "{sigil}0"),
        Some(first) if !first.is_ascii_digit() && text.iter().all(is_plain) => write!(f, "{sigil}{text}"),
        Some(_) => write!(f, "{sigil}{}", quoted(text)),
    })
}

/// Items with commas between.
pub(super) fn commas<T: Display>(items: impl IntoIterator<Item = T> + Clone) -> impl Display {
    fmt::from_fn(move |f| {
        let mut numbered = items.clone().into_iter().enumerate();
        numbered.try_for_each(|(index, item)| write!(f, "{}{item}", if index == 0 { "" } else { ", " }))
    })
}

/// `text` if a flag is set, and otherwise nothing.
pub(super) fn when(flag: bool, text: &str) -> &str {
    if flag { text } else { "" }
}

/// `, align N`, unless nothing is said.
pub(super) fn align(alignment: Option<i64>) -> impl Display {
    fmt::from_fn(move |f| {
        alignment.filter(|&bytes| bytes != 0).map_or(Ok(()), |bytes| write!(f, ", align {bytes}"))
    })
}

/// ` addrspace(N)`, unless that is the default one.
pub(super) fn address_space(space: u32) -> impl Display {
    fmt::from_fn(move |f| if space == 0 { Ok(()) } else { write!(f, " addrspace({space})") })
}

pub(super) fn put_int(out: &mut String, value: &ApInt) {
    match (value.width(), value.to_i64()) {
        (1, _) => put!(out, "{}", !value.is_zero()),
        (_, Some(small)) => put!(out, "{small}"),
        _ => put!(out, "{}", value.to_signed()),
    }
}

/// Writes the bits of a float. Those of an `f32` are written as an `f64`, with the payload of a NaN kept.
pub(super) fn put_float(out: &mut String, value: ApFloat) {
    let bits = value.bits();
    match value.format() {
        FloatFormat::F16 => put!(out, "0xH{bits:04X}"),
        FloatFormat::BF16 => put!(out, "0xR{bits:04X}"),
        FloatFormat::F80 => put!(out, "0xK{bits:020X}"),
        FloatFormat::F128 => put!(out, "0xL{:032X}", bits.rotate_left(64)),
        FloatFormat::F32 if value.is_nan() => {
            put!(out, "0x{:016X}", bits >> 31 << 63 | 0x7ff << 52 | (bits & 0x7f_ffff) << 29)
        }
        _ => put!(out, "0x{:016X}", value.to_f64().to_bits()),
    }
}

/// The text of the types that a module has used so far.
pub(super) struct Types<'c> {
    ctx: &'c Context,
    known: RefCell<HashMap<Type, Option<Rc<str>>>>,
    /// The structs with names, in the order of their first uses.
    named: RefCell<Vec<Type>>,
    /// A type that LLVM lacks, if one has been asked for since the last check.
    foreign: Cell<Option<Type>>,
}

impl<'c> Types<'c> {
    pub(super) fn new(ctx: &'c Context) -> Self {
        Self { ctx, known: RefCell::default(), named: RefCell::default(), foreign: Cell::new(None) }
    }

    pub(super) fn of(&self, ty: Type) -> Rc<str> {
        self.text(ty).unwrap_or_else(|| {
            self.foreign.set(Some(ty));
            "".into()
        })
    }

    /// The type of a result, or `void`.
    pub(super) fn of_result(&self, ty: Option<Type>) -> Rc<str> {
        ty.map_or_else(|| "void".into(), |ty| self.of(ty))
    }

    /// Blames `op` for a type that LLVM lacks.
    pub(super) fn check(&self, op: OpRef<'_>) -> Emitted {
        self.foreign
            .take()
            .map_or(Ok(()), |ty| Err(op.error(format_args!("uses `{}`, which LLVM lacks", op.show(ty)))))
    }

    pub(super) fn define_structs(&self, out: &mut String) {
        for ty in (0..).map_while(|index| self.named.borrow().get(index).copied()) {
            let members = ty.get::<StructType>(self.ctx).and_then(StructType::members);
            let body = members.map_or(Some("opaque".into()), |members| self.members(members));
            self.foreign.set(self.foreign.get().or(body.is_none().then_some(ty)));
            put!(out, "{} = type {}\n", self.of(ty), body.unwrap_or_default());
        }
    }

    fn text(&self, ty: Type) -> Option<Rc<str>> {
        if let Some(text) = self.known.borrow().get(&ty) {
            return text.clone();
        }
        let text = self.spell(ty).map(Rc::from);
        self.known.borrow_mut().insert(ty, text.clone());
        text
    }

    fn all(&self, types: &[Type]) -> Option<Vec<Rc<str>>> {
        types.iter().map(|&ty| self.text(ty)).collect()
    }

    fn members(&self, members: &Members) -> Option<String> {
        let (open, close) = if members.is_packed { ("<{", "}>") } else { ("{", "}") };
        Some(format!("{open} {} {close}", commas(&self.all(&members.types)?)))
    }

    fn spell(&self, ty: Type) -> Option<String> {
        let ctx = self.ctx;
        if let Some(width) = ty.int_width() {
            return (ty.is_signless_integer() && width > 0).then(|| format!("i{width}"));
        }
        if let Some(pointer) = ty.get::<PointerType>(ctx) {
            return Some(format!("ptr{}", address_space(pointer.address_space)));
        }
        if let Some((lanes, lane)) = lanes_of(ctx, ty) {
            return Some(format!(
                "<{}{} x {}>",
                when(lanes.is_scalable(), "vscale x "),
                lanes.size(),
                self.text(lane)?
            ));
        }
        if let Some(array) = ty.get::<ArrayType>(ctx) {
            return Some(format!("[{} x {}]", array.len, self.text(array.element.0)?));
        }
        if let Some(record) = ty.get::<StructType>(ctx) {
            let Some(name) = record.name() else { return self.members(record.members()?) };
            self.named.borrow_mut().push(ty);
            return Some(identifier(ctx, '%', name).to_string());
        }
        if let Some(function) = ty.get::<FuncType>(ctx) {
            let mut inputs = self.all(&function.fixed.inputs)?;
            inputs.extend(function.is_variadic.then(|| "...".into()));
            let result = function.result().map_or(Some("void".into()), |result| self.text(result))?;
            return Some(format!("{result} ({})", commas(&inputs)));
        }
        if let Some(target) = ty.get::<TargetType>(ctx) {
            let mut parts = vec![quoted(&target.name).to_string().into()];
            parts.extend(
                self.all(&target.types)?
                    .into_iter()
                    .chain(target.numbers.iter().map(|number| number.to_string().into())),
            );
            return Some(format!("target({})", commas(&parts)));
        }
        self.keyword(ty).map(String::from)
    }

    fn keyword(&self, ty: Type) -> Option<&'static str> {
        Some(match ty.float_format() {
            Some(FloatFormat::BF16) => "bfloat",
            Some(FloatFormat::F16) => "half",
            Some(FloatFormat::F32) => "float",
            Some(FloatFormat::F64) => "double",
            Some(FloatFormat::F80) => "x86_fp80",
            Some(FloatFormat::F128) => "fp128",
            _ if ty.is::<VoidType>(self.ctx) => "void",
            _ if ty.is::<TokenType>(self.ctx) => "token",
            _ if ty.is::<LabelType>(self.ctx) => "label",
            _ if ty.is::<MetadataType>(self.ctx) => "metadata",
            _ if ty.is::<X86AmxType>(self.ctx) => "x86_amx",
            _ if ty.is::<PpcFp128Type>(self.ctx) => "ppc_fp128",
            _ => return None,
        })
    }
}
