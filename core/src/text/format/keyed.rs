//! The text of a keyed field. [`Keyed`](crate::schema::Keyed) lists its forms.

use smallvec::SmallVec;

use super::attr_syntax::FieldSyntax;
use crate::attrs::{Attr, DenseArray};
use crate::ir::OpRef;
use crate::schema::{
    Arity, AttrCodec, Entry, EntryCounts, EntryRef, Field, FieldInfo, FieldKind, KeyedShape, Side,
};
use crate::text::{OpParser, ParseResult, Parser, Printer};

pub(crate) fn parse(p: &mut OpParser<'_, '_>, info: &FieldInfo, shape: &KeyedShape) -> ParseResult {
    let (ctx, mut entries) = (p.ctx(), SmallVec::<[_; 4]>::new());
    let default = (shape.default_key)(ctx);
    let is_bare = shape.has_keywords && !p.eat("(");
    if is_bare {
        entries.push(Entry::keyword(default));
    } else {
        if shape.has_keywords && (p.peek("[") || !shape.has_contents()) {
            p.expect("[")?;
            p.each_comma(|p| parse_key(p, shape).map(|key| entries.push(Entry::keyword(key))))?;
            p.expect("]")?;
        }
        if shape.has_contents() && (entries.is_empty() || p.eat(",")) {
            p.each_comma(|p| {
                parse_entry(p, info.at.into(), shape, default).map(|entry| entries.push(entry))
            })?;
        }
        if shape.has_keywords {
            p.expect(")")?;
        }
    }
    let counts = || EntryCounts::of(entries.iter().map(Entry::is_keyword));
    let keeps_empty = !is_bare && info.schema.keep_empty.is_some_and(|keeps| keeps(counts()));
    let slots = &mut p.draft.state.properties[usize::from(info.at.property)..];
    for ((slot, array), side) in slots.iter_mut().zip(shape.arrays(ctx, &entries)).zip(Side::ALL) {
        *slot = array.or_else(|| keeps_empty.then(|| shape.empty_array(ctx, side))?);
    }
    Ok(())
}

impl OpParser<'_, '_> {
    /// Undoes `keep_empty` for a keyed field that has been read.
    pub fn drop_empty_arrays(&mut self, field: impl Into<Field>) {
        let (ctx, info) = (self.ctx(), self.info(field.into()));
        let FieldKind::Keyed(shape) = info.schema.kind else { return };
        for (slot, side) in
            self.draft.state.properties[usize::from(info.at.property)..].iter_mut().zip(Side::ALL)
        {
            slot.take_if(|array| Some(*array) == shape.empty_array(ctx, side));
        }
    }
}

pub(crate) fn print(p: &mut Printer<'_>, op: OpRef<'_>, field: Field, shape: &KeyedShape) {
    let (default, entries) = ((shape.default_key)(op.ctx()), op.keyed(field));
    if is_bare(entries.clone(), default) {
        return;
    }
    let mut entries = entries.peekable();
    p.text(if shape.has_keywords { "(" } else { "" });
    if entries.peek().is_some_and(EntryRef::is_keyword) {
        let keywords = std::iter::from_fn(|| entries.next_if(EntryRef::is_keyword));
        p.text("[").list(keywords, |p, entry| p.attr(entry.key));
        p.text(if entries.peek().is_some() { "], " } else { "]" });
    }
    p.list(entries, |p, entry| {
        print_entry(p, op, entry, shape);
        if entry.key == default { p } else { p.text(" [").attr(entry.key).text("]") }
    });
    p.text(if shape.has_keywords { ")" } else { "" });
}

/// Whether the clause is written as its keyword alone.
fn is_bare<'ir>(mut entries: impl Iterator<Item = EntryRef<'ir>>, default: Attr) -> bool {
    entries.next().is_some_and(|first| first.is_keyword() && first.key == default) && entries.next().is_none()
}

/// Whether the property in `slot` is an empty side array that the attribute dictionary must show. It does so
/// wherever MLIR has no readable text for the clause, so that there nothing at all is lost.
pub(crate) fn needs_dictionary_entry(op: OpRef<'_>, info: &FieldInfo, slot: usize) -> bool {
    let FieldKind::Keyed(shape) = info.schema.kind else { return false };
    let is_empty = |attr: Attr| match Side::ALL[slot - usize::from(info.at.property)] {
        Side::Segments => attr.get::<DenseArray>(op.ctx()).is_some_and(|sizes| sizes.ends().is_empty()),
        _ => attr == Attr::EMPTY_ARRAY,
    };
    if !op.property(slot).is_some_and(is_empty) {
        return false;
    }
    let entries = op.keyed(info.at);
    let counts = EntryCounts::of(entries.clone().map(|entry| entry.is_keyword()));
    counts == EntryCounts::default()
        || info.schema.keep_empty.is_some_and(|keeps| !keeps(counts))
            && !is_bare(entries, (shape.default_key)(op.ctx()))
}

fn parse_key(p: &mut Parser<'_>, shape: &KeyedShape) -> ParseResult<Attr> {
    parse_checked(p, &shape.key[..1], Parser::attr)
}

fn parse_checked<'a>(
    p: &mut Parser<'a>,
    codecs: &[&AttrCodec],
    read: fn(&mut Parser<'a>) -> ParseResult<Attr>,
) -> ParseResult<Attr> {
    let start = p.mark();
    let attr = read(p)?;
    if codecs.iter().any(|codec| (codec.accepts)(p.ctx(), attr)) {
        return Ok(attr);
    }
    let kinds: Vec<_> = codecs.iter().map(|codec| (codec.describe)()).collect();
    Err(p.error_at(start, format_args!("expected {}", kinds.join(" or "))))
}

/// The operands go straight into the op, so the entry only counts them.
fn parse_entry(
    p: &mut OpParser<'_, '_>,
    field: Field,
    shape: &KeyedShape,
    default: Attr,
) -> ParseResult<Entry<()>> {
    let is_list = shape.values == Some(Arity::Many);
    let parse_tag = |p: &mut Parser<'_>, codecs: Option<[&AttrCodec; 2]>| {
        codecs.map(|[codec, _]| parse_checked(p, &[codec], FieldSyntax::of(codec).parse)).transpose()
    };
    if is_list {
        p.expect("{")?;
    }
    let tag = match shape.left_tag.zip(shape.tag) {
        Some(([left, _], [right, _])) => Some(parse_checked(p, &[left, right], Parser::attr)?),
        None => parse_tag(p, shape.tag)?,
    };
    let mut entry = Entry { tag, ..Entry::keyword(default) };
    while shape.values.is_some() && (entry.values.is_empty() || is_list && p.eat(",")) {
        entry.value_tags.extend(parse_tag(p, shape.value_tag)?);
        p.operand(field)?;
        p.expect(":")?;
        p.field_type(field)?;
        entry.values.push(());
    }
    if is_list {
        p.expect("}")?;
    }
    if p.peek("[") {
        entry.key = p.enclosed("[", "]", |p| parse_key(p, shape))?;
    }
    Ok(entry)
}

fn print_entry(p: &mut Printer<'_>, op: OpRef<'_>, entry: EntryRef<'_>, shape: &KeyedShape) {
    let is_list = shape.values == Some(Arity::Many);
    let print_tag = |p: &mut Printer<'_>, codecs: Option<[&AttrCodec; 2]>, tag: Option<Attr>| {
        codecs.zip(tag).into_iter().for_each(|([codec, _], tag)| (FieldSyntax::of(codec).print)(p, tag));
    };
    match entry.tag.filter(|_| shape.left_tag.is_some()) {
        Some(either) => _ = p.attr(either),
        None => print_tag(p.text(if is_list { "{" } else { "" }), shape.tag, entry.tag),
    }
    p.list(entry.values.iter().enumerate(), |p, (index, value)| {
        print_tag(p, shape.value_tag, entry.value_tags.get(index).copied());
        p.value(value).text(" : ").ty(op.type_of(value))
    });
    p.text(if is_list { "}" } else { "" });
}
