//! Attributes that hold other attributes, or a flat list of numbers.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use smallvec::SmallVec;

use super::{Attr, DenseElements, Name};
use crate::Context;
use crate::entity::{AttrDef, Child, Entity};
use crate::number::ApInt;
use crate::text::{ParseResult, Parser, Printer};
use crate::types::{Signedness, Type};

/// `[1, "two"]`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ArrayAttr(pub Vec<Attr>);

impl AttrDef for ArrayAttr {}

impl Entity for ArrayAttr {
    fn print(&self, p: &mut Printer<'_>) {
        p.text("[").list(&self.0, |p, &item| p.attr_without_default_type(item)).text("]");
    }

    fn children(&self, visit: &mut dyn FnMut(Child)) {
        self.0.iter().for_each(|&item| visit(item.into()));
    }
}

/// `{a = 1, b}`. Interning sorts the entries by key, and keeps the last of equal keys.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct DictionaryAttr(pub Vec<(Name, Attr)>);

impl DictionaryAttr {
    /// The value of a key.
    pub fn get(&self, ctx: &Context, key: &str) -> Option<Attr> {
        self.0.iter().find(|(name, _)| name.text(ctx) == key).map(|&(_, value)| value)
    }

    pub(crate) fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        p.dictionary().map(|entries| Self(entries.into_vec()))
    }
}

impl AttrDef for DictionaryAttr {
    fn normalized(mut self, ctx: &Context) -> Self {
        if self.0.iter().map(|(key, _)| key.text(ctx)).is_sorted_by(|a, b| a < b) {
            return self;
        }
        let mut keyed: SmallVec<[_; 8]> =
            self.0.drain(..).rev().map(|entry| (entry.0.text(ctx), entry)).collect();
        keyed.sort_by_key(|&(text, _)| text);
        self.0.extend(keyed.iter().map(|&(_, entry)| entry));
        self.0.dedup_by_key(|(key, _)| *key);
        self
    }
}

impl Entity for DictionaryAttr {
    fn print(&self, p: &mut Printer<'_>) {
        let ctx = p.ctx();
        p.text("{").list(&self.0, |p, &(key, value)| p.named_attr(key.text(ctx), value)).text("}");
    }

    fn children(&self, visit: &mut dyn FnMut(Child)) {
        self.0.iter().for_each(|&(_, value)| visit(value.into()));
    }
}

/// `array<i32: 1, 2>`
#[derive(Clone, Debug)]
pub struct DenseArray {
    element: Type,
    /// Each element as a signed number, or for those of over 64 bits each of its bytes.
    words: Vec<i64>,
    /// Running totals, for an array of segment sizes.
    ends: OnceLock<Box<[u32]>>,
}

impl DenseArray {
    /// An array of integers, each wrapped to the width of `element`.
    ///
    /// # Panics
    /// If `element` is not an integer type of at most 64 bits.
    pub fn new(element: Type, values: impl IntoIterator<Item = i64>) -> Self {
        let width =
            element.int_width().filter(|&width| width <= 64).expect("an integer type of at most 64 bits");
        let words =
            values.into_iter().map(|value| ApInt::new(width, value).to_i64().unwrap_or_default()).collect();
        Self { element, words, ends: OnceLock::new() }
    }

    /// The type of the elements.
    pub fn element(&self) -> Type {
        self.element
    }

    /// The signed values, if the elements are of the integer type `element`, of at most 64 bits.
    #[inline]
    pub fn ints(&self, element: Type) -> Option<&[i64]> {
        (self.element == element && element.int_width()? <= 64).then_some(&self.words)
    }

    /// Where each segment ends, if these are the sizes of segments.
    #[inline]
    pub(crate) fn ends(&self) -> &[u32] {
        self.ends.get_or_init(|| {
            let add = |end: &mut u32, &size: &i64| {
                *end = end.wrapping_add(size as u32);
                Some(*end)
            };
            self.words.iter().scan(0, add).collect()
        })
    }

    /// Reads `<i32: 1, 2>`.
    pub(crate) fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        p.expect("<")?;
        let element = p
            .checked_type("an `array` holds `i1`, or integers or floats of whole bytes", |ty| {
                ty.int_width() == Some(1) || ty.bit_width().is_some_and(|width| width % 8 == 0)
            })?;
        let mut array = Self { element, words: Vec::new(), ends: OnceLock::new() };
        if !p.eat(">") {
            p.expect(":")?;
            p.comma_separated(|p| array.parse_element(p))?;
            p.expect(">")?;
        }
        Ok(array)
    }

    fn width(&self) -> u32 {
        self.element.bit_width().unwrap_or(0)
    }

    fn parse_element(&mut self, p: &mut Parser<'_>) -> ParseResult<()> {
        let literal = p.literal()?;
        if self.width() == 1 && !literal.is_boolean() {
            return Err(p.error_at(literal.start, "expected `true` or `false`"));
        }
        let wraps = literal.is_negative() && self.element.signedness() == Some(Signedness::Unsigned);
        let mut bytes = Vec::new();
        literal.write_bytes(p, if wraps { Type::int(self.width()) } else { self.element }, &mut bytes)?;
        match self.width() {
            width @ ..=64 => self.words.extend(ApInt::from_le_bytes(width, &bytes).to_i64()),
            _ => self.words.extend(bytes.into_iter().map(i64::from)),
        }
        Ok(())
    }
}

impl PartialEq for DenseArray {
    fn eq(&self, other: &Self) -> bool {
        self.element == other.element && self.words == other.words
    }
}

impl Eq for DenseArray {}

impl Hash for DenseArray {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.element, &self.words).hash(state);
    }
}

impl AttrDef for DenseArray {}

impl Entity for DenseArray {
    fn print(&self, p: &mut Printer<'_>) {
        p.text("array<").ty(self.element).text(if self.words.is_empty() { "" } else { ": " });
        match self.width() as usize {
            ..=64 => p.list(&self.words, |p, word| {
                DenseElements::print_scalar(p, self.element, &word.to_le_bytes())
            }),
            width => p.list(self.words.chunks(width / 8), |p, words| {
                let bytes: Vec<u8> = words.iter().map(|&byte| byte as u8).collect();
                DenseElements::print_scalar(p, self.element, &bytes)
            }),
        }
        .text(">");
    }
}

/// `distinct[0]<"x">`: equal only to itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DistinctAttr {
    identity: u64,
    /// What it wraps.
    pub value: Attr,
}

impl DistinctAttr {
    /// An attribute that differs from every other.
    pub fn new(value: Attr) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self { identity: NEXT.fetch_add(1, Ordering::Relaxed), value }
    }
}

impl AttrDef for DistinctAttr {}

impl Entity for DistinctAttr {
    fn print(&self, p: &mut Printer<'_>) {
        let number = p.distinct_number(self.identity);
        p.text("distinct[").integer(number).text("]<");
        if self.value != Attr::UNIT {
            p.attr(self.value);
        }
        p.text(">");
    }

    fn children(&self, visit: &mut dyn FnMut(Child)) {
        visit(self.value.into());
    }

    fn alias(&self) -> Option<&'static str> {
        (self.value != Attr::UNIT).then_some("distinct")
    }
}
