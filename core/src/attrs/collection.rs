//! Attributes that hold other attributes, or a flat list of numbers.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use smallvec::SmallVec;

use super::{Attr, Name};
use crate::Context;
use crate::entity::{AttrDef, Child, Entity, Replacements};
use crate::number::ApInt;
use crate::types::Type;

/// `[1, "two"]`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ArrayAttr(pub Vec<Attr>);

impl AttrDef for ArrayAttr {}

impl Entity for ArrayAttr {
    fn children(&self, visit: &mut dyn FnMut(Child)) {
        self.0.iter().for_each(|&item| visit(item.into()));
    }

    fn rebuild(&self, new: &mut Replacements<'_>) -> Result<Child, String> {
        let copy = Self(self.0.iter().map(|&item| new.attr(item)).collect());
        new.finish_attr(copy)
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
    fn children(&self, visit: &mut dyn FnMut(Child)) {
        self.0.iter().for_each(|&(_, value)| visit(value.into()));
    }

    fn rebuild(&self, new: &mut Replacements<'_>) -> Result<Child, String> {
        let copy = Self(self.0.iter().map(|&(key, value)| (key, new.attr(value))).collect());
        new.finish_attr(copy)
    }
}

/// `array<i32: 1, 2>`
#[derive(Clone, Debug)]
pub struct DenseArray {
    element: Type,
    /// Each element as a signed number, or for those of over 64 bits each of its bytes.
    pub(crate) words: Vec<i64>,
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

    pub(crate) fn empty(element: Type) -> Self {
        Self { element, words: Vec::new(), ends: OnceLock::new() }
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

    pub(crate) fn width(&self) -> u32 {
        self.element.bit_width().unwrap_or(0)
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

impl Entity for DenseArray {}

/// `distinct[0]<"x">`: equal only to itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DistinctAttr {
    pub(crate) identity: u64,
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
    fn children(&self, visit: &mut dyn FnMut(Child)) {
        visit(self.value.into());
    }

    fn rebuild(&self, new: &mut Replacements<'_>) -> Result<Child, String> {
        let copy = Self::new(new.attr(self.value));
        new.finish_attr(copy)
    }
}
