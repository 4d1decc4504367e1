//! The section `{-# ... #-}` of a file.

use foldhash::HashMap;

use crate::attrs::{BStr, BString};
use crate::ir::{Resource, Resources};
use crate::text::{ParseResult, Parser, Printer};

type Groups = Vec<(String, Vec<(BString, Resource)>)>;

/// Reads what follows `{-#`.
pub(crate) fn parse(p: &mut Parser<'_>, resources: &mut Resources) -> ParseResult {
    if !p.peek("#-}") {
        p.comma_separated(|p| {
            let is_dialect = p.eat("dialect_resources");
            if !is_dialect && !p.eat("external_resources") {
                return Err(p.expected_here("`dialect_resources` or `external_resources`"));
            }
            p.expect(":")?;
            let groups = if is_dialect { &mut resources.dialect } else { &mut resources.external };
            p.list("{", "}", |p| parse_group(p, groups, is_dialect))
        })?;
    }
    p.expect("#-}")
}

fn parse_group(p: &mut Parser<'_>, groups: &mut Groups, is_dialect: bool) -> ParseResult {
    let (ctx, start, name) = (p.ctx(), p.mark(), p.keyword()?);
    if is_dialect && name != "builtin" && !ctx.is_open_namespace(name) {
        return Err(p.error_at(start, format_args!("`{name}` is no dialect that has resources")));
    }
    p.expect(":")?;
    let entries = p.list("{", "}", |p| {
        let key = p.keyword_or_string()?.into_owned().into();
        p.expect(":")?;
        Ok((key, parse_value(p, is_dialect && name == "builtin")?))
    })?;
    groups.push((name.into(), entries));
    Ok(())
}

/// Joins the groups that have one name, once all are read.
pub(crate) fn join_groups(resources: &mut Resources) {
    for groups in [&mut resources.dialect, &mut resources.external] {
        let mut positions = HashMap::default();
        for (name, entries) in std::mem::take(groups) {
            let position = *positions.entry(name.clone()).or_insert(groups.len());
            match groups.get_mut(position) {
                Some((_, earlier)) => earlier.extend(entries),
                None => groups.push((name, entries)),
            }
        }
    }
}

fn parse_value(p: &mut Parser<'_>, must_be_blob: bool) -> ParseResult<Resource> {
    let start = p.mark();
    if must_be_blob || p.rest().starts_with(b"\"0x") {
        let mut data = p.hex_string()?;
        let alignment = data
            .first_chunk()
            .map(|&bytes| u32::from_le_bytes(bytes))
            .filter(|alignment| alignment.count_ones() <= 1);
        let alignment = alignment.ok_or_else(|| {
            p.error_at(start, "a blob begins with its alignment: a power of two, in four bytes")
        })?;
        data.drain(..4);
        Ok(Resource::Blob { alignment, data })
    } else if p.peek("true") || p.peek("false") {
        p.keyword().map(|word| Resource::Bool(word == "true"))
    } else {
        p.string().map(|text| Resource::String(text.into_owned().into()))
    }
}

/// Prints the resources. Of the builtin ones it prints those that the printer has met, in that order.
pub(crate) fn print(p: &mut Printer<'_>, resources: &Resources) {
    let ctx = p.ctx();
    let mentioned = std::mem::take(&mut p.resources);
    let mut sections = Vec::new();
    for (section, groups) in
        [("dialect_resources", &resources.dialect), ("external_resources", &resources.external)]
    {
        let mut shown = Vec::new();
        for (name, entries) in groups {
            let mut entries: Vec<(&BStr, &Resource)> =
                entries.iter().map(|(key, value)| (key.as_ref(), value)).collect();
            if section == "dialect_resources" && name == "builtin" {
                let mut blobs: HashMap<_, _> = entries.into_iter().collect();
                entries = mentioned.iter().filter_map(|key| blobs.remove_entry(key.text(ctx))).collect();
            }
            shown.extend((!entries.is_empty()).then_some((name, entries)));
        }
        sections.extend((!shown.is_empty()).then_some((section, shown)));
    }
    if sections.is_empty() {
        return;
    }
    lines(p.text("\n{-#"), 2, sections, |p, (section, groups)| {
        lines(p.text(section).text(": {"), 4, groups, |p, (name, entries)| {
            lines(p.text(name).text(": {"), 6, entries, |p, (key, value)| {
                print_value(p.keyword_or_string(key).text(": "), value)
            });
            p.text("}");
        });
        p.text("}");
    });
    p.text("#-}\n");
}

/// Prints each item on a line, and then the indentation of the bracket that closes them.
fn lines<T>(p: &mut Printer<'_>, indent: usize, items: Vec<T>, mut item: impl FnMut(&mut Printer<'_>, T)) {
    for (index, value) in items.into_iter().enumerate() {
        item(p.text(if index == 0 { "\n" } else { ",\n" }).repeat(b' ', indent), value);
    }
    p.text("\n").repeat(b' ', indent - 2);
}

fn print_value(p: &mut Printer<'_>, value: &Resource) {
    match value {
        Resource::Bool(value) => p.boolean(*value),
        Resource::String(text) => p.string(text),
        Resource::Blob { alignment, data } => p.hex_string(&[&alignment.to_le_bytes(), &data[..]].concat()),
    };
}
