//! How a keyed field is stored: its operands in one flat group, and side arrays that divide them into entries.
//!
//! This is the only code that indexes or counts those arrays. They stay as they were read, absent distinct from
//! empty, until the field is written.

use std::ops::Range;

use super::{Arity, AttrCodec, Field, FieldKind, FieldSchema, Position};
use crate::Context;
use crate::attrs::{ArrayAttr, Attr, DenseArray};
use crate::diagnostic::count;
use crate::ir::{OpRef, OpState, Segments, Value, Values};
use crate::types::Type;

/// The side arrays, in the order of their properties.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Side {
    /// The key of each entry that holds something.
    Keys,
    /// The number of values of each of those.
    Segments,
    /// The key of each entry that is stored apart: a keyword-only one, or the left kind of an `Either`.
    Keywords,
    /// An attribute for each of `Keys`.
    Tags,
    /// An attribute for each value, or for each left entry.
    ValueTags,
}

impl Side {
    pub(crate) const COUNT: usize = 5;
    pub(crate) const ALL: [Self; Self::COUNT] =
        [Self::Keys, Self::Segments, Self::Keywords, Self::Tags, Self::ValueTags];
}

/// What the entries of a keyed field hold. Codecs come in pairs: that of an item, and that of an array of them.
#[derive(Clone, Copy)]
pub struct KeyedShape {
    /// The name of the key's type in Rust.
    pub key_name: &'static str,
    pub(crate) key: [&'static AttrCodec; 2],
    pub(crate) default_key: fn(&Context) -> Attr,
    /// How many operands an entry holds, if it holds any.
    pub values: Option<Arity>,
    /// Whether an entry may hold nothing but its key.
    pub has_keywords: bool,
    pub(crate) tag: Option<[&'static AttrCodec; 2]>,
    pub(crate) value_tag: Option<[&'static AttrCodec; 2]>,
    pub(crate) left_tag: Option<[&'static AttrCodec; 2]>,
}

/// How many entries a clause has, for the option `keep_empty`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EntryCounts {
    /// Those that hold nothing but their key.
    pub keyword_only: usize,
    /// The others.
    pub with_contents: usize,
}

impl EntryCounts {
    /// Counts entries by whether each is keyword-only.
    pub(crate) fn of(entries: impl Iterator<Item = bool>) -> Self {
        let mut counts = Self::default();
        for is_keyword in entries {
            *if is_keyword { &mut counts.keyword_only } else { &mut counts.with_contents } += 1;
        }
        counts
    }
}

/// An entry of a keyed field of any op, to edit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry<V = Value> {
    /// The key.
    pub key: Attr,
    /// The entry's attribute.
    pub tag: Option<Attr>,
    /// The operands.
    pub values: Vec<V>,
    /// An attribute for each operand, if the field has those.
    pub value_tags: Vec<Attr>,
}

impl<V> Entry<V> {
    /// An entry that holds nothing but its key.
    pub fn keyword(key: Attr) -> Self {
        Self { key, tag: None, values: Vec::new(), value_tags: Vec::new() }
    }

    /// Whether it holds nothing but its key.
    pub fn is_keyword(&self) -> bool {
        self.tag.is_none() && self.values.is_empty()
    }
}

/// An entry of a keyed field of any op, to read.
#[derive(Clone, Copy)]
pub struct EntryRef<'ir> {
    /// The key.
    pub key: Attr,
    /// The entry's attribute.
    pub tag: Option<Attr>,
    /// The operands.
    pub values: Values<'ir>,
    /// An attribute for each operand, if the field has those.
    pub value_tags: &'ir [Attr],
}

impl EntryRef<'_> {
    /// Whether it holds nothing but its key.
    #[inline]
    pub fn is_keyword(&self) -> bool {
        self.tag.is_none() && self.values.is_empty()
    }
}

impl KeyedShape {
    pub(super) const EMPTY: Self = Self {
        key_name: "",
        key: [&AttrCodec::of::<Attr>(); 2],
        default_key: |_| Attr::UNIT,
        values: None,
        has_keywords: false,
        tag: None,
        value_tag: None,
        left_tag: None,
    };

    /// Whether an entry can hold more than its key.
    #[inline]
    pub(crate) fn has_contents(&self) -> bool {
        self.values.is_some() || self.tag.is_some()
    }

    /// Whether a side array belongs to the left kind of an `Either`.
    pub(super) fn is_left(&self, side: Side) -> bool {
        self.left_tag.is_some() && matches!(side, Side::Keywords | Side::ValueTags)
    }

    /// What a side array is if it has no item. `None` if there is no such array.
    pub(crate) fn empty_array(&self, ctx: &Context, side: Side) -> Option<Attr> {
        self.array(side)?;
        Some(if side == Side::Segments {
            ctx.attr(DenseArray::new(Type::I32, []))
        } else {
            Attr::EMPTY_ARRAY
        })
    }

    /// The usual name of a side array, after the field's stem, and its codec. `None` if there is no such array.
    pub(super) fn array(&self, side: Side) -> Option<(&'static str, &'static AttrCodec)> {
        const SIZES: &AttrCodec = &AttrCodec::of::<Vec<i32>>();
        match side {
            Side::Keys => self.has_contents().then_some((self.key_name, self.key[1])),
            Side::Segments => (self.values == Some(Arity::Many)).then_some(("Segments", SIZES)),
            Side::Keywords if self.is_left(side) => Some((self.key_name, self.key[1])),
            Side::ValueTags if self.is_left(side) => self.left_tag.map(|codecs| ("", codecs[1])),
            Side::Keywords => {
                self.has_keywords.then_some((if self.has_contents() { "Only" } else { "" }, self.key[1]))
            }
            Side::Tags => self.tag.map(|codecs| (if self.values.is_some() { "Tags" } else { "" }, codecs[1])),
            Side::ValueTags => self.value_tag.map(|codecs| ("ValueTags", codecs[1])),
        }
    }

    /// The side arrays for `entries`. An empty array is left out.
    pub(crate) fn arrays<V>(&self, ctx: &Context, entries: &[Entry<V>]) -> [Option<Attr>; Side::COUNT] {
        // Where there can be no keyword, an entry with no values is an empty segment, which the verifier refuses.
        let is_apart = |entry: &&Entry<V>| match self.left_tag.zip(entry.tag) {
            Some(([left, _], tag)) => (left.accepts)(ctx, tag),
            None => self.has_keywords && entry.is_keyword(),
        };
        let (apart, full) =
            (|| entries.iter().filter(is_apart), || entries.iter().filter(|entry| !is_apart(entry)));
        let value_tags = full().flat_map(|entry| entry.value_tags.iter().copied());
        let array = |items: Vec<Attr>| (!items.is_empty()).then(|| ctx.attr(ArrayAttr(items)));
        let has_segments = self.values == Some(Arity::Many) && full().next().is_some();
        [
            array(full().map(|entry| entry.key).collect()),
            has_segments
                .then(|| ctx.attr(DenseArray::new(Type::I32, full().map(|entry| entry.values.len() as i64)))),
            array(apart().map(|entry| entry.key).collect()),
            array(full().filter_map(|entry| entry.tag).collect()),
            array(value_tags.chain(apart().filter_map(|entry| entry.tag)).collect()),
        ]
    }

    pub(crate) fn build(&self, ctx: &Context, entries: &[Entry], state: &mut OpState) {
        state.properties.extend(self.arrays(ctx, entries));
        if self.values.is_some() {
            state.operands.extend(entries.iter().flat_map(|entry| &entry.values));
            state.end_operand_group();
        }
    }

    /// Replaces `range(index)` by `values` in the entry that holds the field's operand at `index`. New values
    /// take the key and tags of that operand.
    pub(crate) fn splice(
        &self,
        entries: &mut Vec<Entry>,
        mut index: usize,
        range: fn(usize) -> Range<usize>,
        values: &[Value],
    ) {
        for position in 0..entries.len() {
            let entry = &mut entries[position];
            if index >= entry.values.len() {
                index -= entry.values.len();
                continue;
            }
            if let Some(&tag) = entry.value_tags.get(index) {
                entry.value_tags.splice(range(index), values.iter().map(|_| tag));
            }
            entry.values.splice(range(index), values.iter().copied());
            let entry = entry.clone();
            let size = if self.values == Some(Arity::One) { 1 } else { usize::MAX };
            let parts =
                entry.values.chunks(size).map(|values| Entry { values: values.to_vec(), ..entry.clone() });
            entries.splice(position..=position, parts);
            return;
        }
    }
}

/// A keyed field of one op.
#[derive(Clone, Copy)]
pub(crate) struct SideArrays<'ir> {
    shape: &'static KeyedShape,
    keys: &'ir [Attr],
    keywords: &'ir [Attr],
    tags: &'ir [Attr],
    value_tags: &'ir [Attr],
    segments: Segments<'ir>,
}

impl<'ir> SideArrays<'ir> {
    #[inline(always)]
    pub(crate) fn of(op: OpRef<'ir>, at: Position, shape: &'static KeyedShape) -> Self {
        let items = |side| Self::items(op, at, side);
        let (has_left, items) =
            (shape.left_tag.is_some(), |exists, side| if exists { items(side) } else { &[] });
        let segments = match shape.values {
            Some(_) => op.segments_with(at.operand, usize::from(at.property) + Side::Segments as usize),
            None => Segments { values: op.operands().slice(..0), ends: &[] },
        };
        Self {
            shape,
            keys: items(shape.has_contents(), Side::Keys),
            keywords: items(shape.has_keywords || has_left, Side::Keywords),
            tags: items(shape.tag.is_some(), Side::Tags),
            value_tags: items(shape.value_tag.is_some() || has_left, Side::ValueTags),
            segments,
        }
    }

    #[inline(always)]
    fn items(op: OpRef<'ir>, at: Position, side: Side) -> &'ir [Attr] {
        let array = op.property(usize::from(at.property) + side as usize);
        array.and_then(|attr| attr.get(op.ctx())).map_or(&[], |array: &ArrayAttr| &array.0)
    }

    /// The key of each entry, which is quicker to get than the entries.
    #[inline]
    pub(crate) fn keys(op: OpRef<'ir>, at: Position) -> impl Iterator<Item = Attr> {
        Self::items(op, at, Side::Keywords).iter().chain(Self::items(op, at, Side::Keys)).copied()
    }

    /// Whether the field has no side array and no operand, which is by far the most common case.
    #[inline]
    pub(crate) fn is_absent(op: OpRef<'_>, at: Position, shape: &KeyedShape) -> bool {
        *op.side_array_words(at) == [0; Side::COUNT]
            && (shape.values.is_none() || op.operand_range(at.operand).is_empty())
    }

    #[inline]
    pub(crate) fn entries(self) -> impl Iterator<Item = EntryRef<'ir>> + Clone {
        (0..self.keywords.len() + self.keys.len()).filter_map(move |index| self.entry(index))
    }

    #[inline(always)]
    fn entry(&self, index: usize) -> Option<EntryRef<'ir>> {
        let (flat, has_left_tags) = (self.segments.flat(), self.shape.left_tag.is_some());
        if let Some(&key) = self.keywords.get(index) {
            let tag = self.value_tags.get(index).copied().filter(|_| has_left_tags);
            return Some(EntryRef { key, tag, values: flat.slice(..0), value_tags: &[] });
        }
        let index = index - self.keywords.len();
        let range = self.segments.range(index).unwrap_or(index..index + 1);
        let value_tags = self.value_tags.get(range.clone()).filter(|_| !has_left_tags).unwrap_or_default();
        Some(EntryRef {
            key: *self.keys.get(index)?,
            tag: self.tags.get(index).copied(),
            values: flat.slice(range),
            value_tags,
        })
    }

    /// Checks that the arrays agree with each other and with the operands.
    pub(crate) fn check_shape(self) -> Result<(), String> {
        let (keys, values) = (self.keys.len(), self.segments.flat().len());
        let agree = |a: usize, a_noun: &str, b: usize, b_noun: &str| match a == b {
            true => Ok(()),
            false => Err(format!("has {} but {}", count(a, a_noun), count(b, b_noun))),
        };
        match self.shape.values {
            Some(Arity::Many) => {
                self.segments.check(1)?;
                agree(self.segments.len(), "segment", keys, "key")?;
            }
            Some(_) => agree(values, "operand", keys, "key")?,
            None => {}
        }
        let tag = if self.shape.values.is_some() { "tag" } else { "value" };
        self.shape.tag.map_or(Ok(()), |_| agree(keys, "key", self.tags.len(), tag))?;
        self.shape
            .left_tag
            .map_or(Ok(()), |_| agree(self.keywords.len(), "key", self.value_tags.len(), tag))?;
        self.shape.value_tag.map_or(Ok(()), |_| agree(values, "operand", self.value_tags.len(), "tag"))
    }

    /// Checks the rules on entries.
    pub(crate) fn check_entries(self, ctx: &Context, field: &FieldSchema) -> Result<(), String> {
        let may_exceed = self.segments.flat().len() > field.max as usize;
        if may_exceed
            && let Some(entry) = self.entries().find(|entry| entry.values.len() > field.max as usize)
        {
            let most = count(field.max as usize, "value");
            return Err(format!(
                "takes at most {most} for `{}`, but has {}",
                ctx.show(entry.key),
                entry.values.len()
            ));
        }
        // A keyword says that its operands are left out. Attributes only add to it, as in `gang` and `gang(dim: 1)`.
        let is_exclusive = field.unique || self.shape.has_keywords && self.shape.values.is_some();
        if is_exclusive && !self.keywords.is_empty() && !self.keys.is_empty() {
            let keywords: foldhash::HashSet<_> = self.keywords.iter().collect();
            if let Some(&key) = self.keys.iter().find(|key| keywords.contains(key)) {
                let how = if self.shape.has_keywords { "both with and without values" } else { "twice" };
                return Err(format!("is given {how} for `{}`", ctx.show(key)));
            }
        }
        let repeated = |keys: &[Attr]| {
            (1..keys.len()).find(|&index| keys[..index].contains(&keys[index])).map(|index| keys[index])
        };
        match field.unique.then(|| repeated(self.keys).or_else(|| repeated(self.keywords))).flatten() {
            Some(key) => Err(format!("is given twice for `{}`", ctx.show(key))),
            None => Ok(()),
        }
    }
}

impl Segments<'_> {
    /// Checks that each list has at least `least` values, and that together they have all.
    pub(crate) fn check(self, least: i32) -> Result<(), String> {
        let (mut start, mut total) = (0, 0);
        for &end in self.ends {
            let size = end.wrapping_sub(std::mem::replace(&mut start, end)) as i32;
            if size < least {
                return Err(format!("has a segment of size {size}"));
            }
            total += size as usize;
        }
        match total == self.values.len() {
            true => Ok(()),
            false => Err(format!(
                "has {}, but its segment sizes add up to {total}",
                count(self.values.len(), "operand")
            )),
        }
    }
}

impl<'ir> OpRef<'ir> {
    /// The entries of a keyed field of any op; none for a field of another kind.
    pub fn keyed(self, field: impl Into<Field>) -> impl Iterator<Item = EntryRef<'ir>> + Clone {
        let info = self.schema().layout().field(field.into());
        let arrays = if let FieldKind::Keyed(shape) = info.schema.kind {
            Some(SideArrays::of(self, info.at, shape))
        } else {
            None
        };
        arrays.into_iter().flat_map(SideArrays::entries)
    }

    /// A copy of the entries of a keyed field, to change and give to [`Ir::set_keyed_entries`](crate::Ir::set_keyed_entries).
    pub fn keyed_entries(self, field: impl Into<Field>) -> Vec<Entry> {
        let owned = |entry: EntryRef<'_>| Entry {
            key: entry.key,
            tag: entry.tag,
            values: entry.values.to_vec(),
            value_tags: entry.value_tags.to_vec(),
        };
        self.keyed(field).map(owned).collect()
    }
}
