//! The text of a keyed field. [`Keyed`](crate::schema::Keyed) lists its forms.

use super::{OpParser, ParseResult, Parser, Printer};
use crate::attrs::Attr;
use crate::ir::OpRef;
use crate::schema::{Arity, AttrCodec, Entry, EntryRef, Field, FieldInfo, KeyedShape, Side};

pub(super) fn parse(p: &mut OpParser<'_, '_>, info: &FieldInfo, shape: &KeyedShape) -> ParseResult {
    let mut entries = Vec::new();
    let is_enclosed = shape.has_keywords && p.eat("(");
    if is_enclosed && p.peek("[") {
        entries = p.list("[", "]", |p| parse_key(p, shape).map(Entry::keyword))?;
    }
    if shape.has_keywords && !is_enclosed {
        entries.push(Entry::keyword((shape.default_key)(p.ctx())));
    } else if shape.has_contents() && (entries.is_empty() || p.eat(",")) {
        p.each_comma(|p| parse_entry(p, info.at.into(), shape).map(|entry| entries.push(entry)))?;
    }
    if is_enclosed {
        p.expect(")")?;
    }
    let mut arrays = shape.arrays(p.ctx(), &entries);
    if info.schema.keeps_empty_keywords {
        arrays[Side::Keywords as usize].get_or_insert(Attr::EMPTY_ARRAY);
    }
    p.draft.state.properties[usize::from(info.at.property)..][..Side::COUNT].copy_from_slice(&arrays);
    Ok(())
}

pub(super) fn print(p: &mut Printer<'_>, op: OpRef<'_>, field: Field, shape: &KeyedShape) {
    let default = (shape.default_key)(op.ctx());
    let keywords = op.keyed(field).filter(EntryRef::is_keyword).map(|entry| entry.key);
    let full = op.keyed(field).filter(|entry| !entry.is_keyword());
    let (has_keywords, has_full) = (keywords.clone().next().is_some(), full.clone().next().is_some());
    if !has_full && keywords.clone().eq([default]) {
        return;
    }
    p.text(if shape.has_keywords { "(" } else { "" });
    if has_keywords {
        p.text("[").list(keywords, Printer::attr).text(if has_full { "], " } else { "]" });
    }
    p.list(full, |p, entry| {
        print_entry(p, op, entry, shape);
        if entry.key == default { p } else { p.text(" [").attr(entry.key).text("]") }
    });
    p.text(if shape.has_keywords { ")" } else { "" });
}

fn parse_key(p: &mut Parser<'_>, shape: &KeyedShape) -> ParseResult<Attr> {
    parse_checked(p, shape.key[0], Parser::attr)
}

fn parse_checked<'a>(
    p: &mut Parser<'a>,
    codec: &AttrCodec,
    read: fn(&mut Parser<'a>) -> ParseResult<Attr>,
) -> ParseResult<Attr> {
    let start = p.mark();
    let attr = read(p)?;
    if (codec.accepts)(p.ctx(), attr) {
        Ok(attr)
    } else {
        Err(p.error_at(start, format_args!("expected {}", (codec.describe)())))
    }
}

/// The operands go straight into the op, so the entry only counts them.
fn parse_entry(p: &mut OpParser<'_, '_>, field: Field, shape: &KeyedShape) -> ParseResult<Entry<()>> {
    let is_list = shape.values == Some(Arity::Many);
    let parse_tag = |p: &mut Parser<'_>, codecs: Option<[&AttrCodec; 2]>| {
        codecs.map(|[codec, _]| parse_checked(p, codec, codec.parse)).transpose()
    };
    if is_list {
        p.expect("{")?;
    }
    let mut entry = Entry { tag: parse_tag(p, shape.tag)?, ..Entry::keyword((shape.default_key)(p.ctx())) };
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
        codecs.zip(tag).into_iter().for_each(|([codec, _], tag)| (codec.print)(p, tag));
    };
    print_tag(p.text(if is_list { "{" } else { "" }), shape.tag, entry.tag);
    p.list(entry.values.iter().enumerate(), |p, (index, value)| {
        print_tag(p, shape.value_tag, entry.value_tags.get(index).copied());
        p.value(value).text(" : ").ty(op.type_of(value))
    });
    p.text(if is_list { "}" } else { "" });
}
