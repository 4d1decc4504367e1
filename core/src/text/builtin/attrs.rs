//! The text of the builtin attributes that hold one value, or a list of them.

use crate::attrs::{
    ArrayAttr, Attr, DenseArray, DenseElements, DictionaryAttr, DistinctAttr, FloatAttr, IntegerAttr,
    StringAttr, SymbolRef, TypeAttr, UnitAttr,
};
use crate::number::ApInt;
use crate::text::{ParseResult, Parser, Print, Printer};
use crate::types::{Signedness, Type};

impl Print for UnitAttr {
    fn print(&self, p: &mut Printer<'_>) {
        p.text("unit");
    }
}

impl Print for IntegerAttr {
    fn print(&self, p: &mut Printer<'_>) {
        if self.ty == Type::I1 {
            p.boolean(!self.value.is_zero());
        } else {
            p.ap_int(&self.value, self.ty).text(" : ").ty(self.ty);
        }
    }
}

impl Print for FloatAttr {
    fn print(&self, p: &mut Printer<'_>) {
        p.float(self.0).text(" : ").ty(self.ty());
    }
}

impl Print for StringAttr {
    fn print(&self, p: &mut Printer<'_>) {
        p.string(&self.text);
        if self.ty != Type::NONE {
            p.text(" : ").ty(self.ty);
        }
    }
}

impl Print for TypeAttr {
    fn print(&self, p: &mut Printer<'_>) {
        p.ty(self.0);
    }
}

impl SymbolRef {
    pub(crate) fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        let mut path = Self::from(p.symbol()?);
        while p.eat("::") {
            path.nested.push(p.symbol()?);
        }
        Ok(path)
    }
}

impl Print for SymbolRef {
    fn print(&self, p: &mut Printer<'_>) {
        p.symbol(self.root);
        for &name in &self.nested {
            p.text("::").symbol(name);
        }
    }
}

impl Print for ArrayAttr {
    fn print(&self, p: &mut Printer<'_>) {
        p.text("[").list(&self.0, |p, &item| p.attr_without_default_type(item)).text("]");
    }
}

impl DictionaryAttr {
    pub(crate) fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        p.dictionary().map(|entries| Self(entries.into_vec()))
    }
}

impl Print for DictionaryAttr {
    fn print(&self, p: &mut Printer<'_>) {
        let ctx = p.ctx();
        p.text("{").list(&self.0, |p, &(key, value)| p.named_attr(key.text(ctx), value)).text("}");
    }
}

impl DenseArray {
    /// Reads `<i32: 1, 2>`.
    pub(crate) fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        p.expect("<")?;
        let element = p
            .checked_type("an `array` holds `i1`, or integers or floats of whole bytes", |ty| {
                ty.int_width() == Some(1) || ty.bit_width().is_some_and(|width| width % 8 == 0)
            })?;
        let mut array = Self::empty(element);
        if !p.eat(">") {
            p.expect(":")?;
            p.comma_separated(|p| array.parse_element(p))?;
            p.expect(">")?;
        }
        Ok(array)
    }

    fn parse_element(&mut self, p: &mut Parser<'_>) -> ParseResult<()> {
        let literal = p.literal()?;
        if self.width() == 1 && !literal.is_boolean() {
            return Err(p.error_at(literal.start, "expected `true` or `false`"));
        }
        let wraps = literal.is_negative() && self.element().signedness() == Some(Signedness::Unsigned);
        let mut bytes = Vec::new();
        literal.write_bytes(p, if wraps { Type::int(self.width()) } else { self.element() }, &mut bytes)?;
        match self.width() {
            width @ ..=64 => self.words.extend(ApInt::from_le_bytes(width, &bytes).to_i64()),
            _ => self.words.extend(bytes.into_iter().map(i64::from)),
        }
        Ok(())
    }
}

impl Print for DenseArray {
    fn print(&self, p: &mut Printer<'_>) {
        p.text("array<").ty(self.element()).text(if self.words.is_empty() { "" } else { ": " });
        match self.width() as usize {
            ..=64 => p.list(&self.words, |p, word| {
                DenseElements::print_scalar(p, self.element(), &word.to_le_bytes())
            }),
            width => p.list(self.words.chunks(width / 8), |p, words| {
                let bytes: Vec<u8> = words.iter().map(|&byte| byte as u8).collect();
                DenseElements::print_scalar(p, self.element(), &bytes)
            }),
        }
        .text(">");
    }
}

impl Print for DistinctAttr {
    fn print(&self, p: &mut Printer<'_>) {
        let number = p.distinct_number(self.identity);
        p.text("distinct[").integer(number).text("]<");
        if self.value != Attr::UNIT {
            p.attr(self.value);
        }
        p.text(">");
    }
}
