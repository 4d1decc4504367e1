//! The text of a type or an attribute whose syntax has not been written yet.

use super::read::entities::EntityForm;
use super::read::parser::suffix_length;
use super::{Parameter, ParseResult, Parser, Printer};
use crate::attrs::{BStr, BString};
use crate::entity::{Child, Replacements};

/// All that follows the name of a type or an attribute, kept as text.
///
/// The dialects' types and attributes inside it are read as such, so aliases are resolved, and a
/// [`Replacer`](crate::entity::Replacer) finds them. A line break becomes a space. Apart from that, two texts that differ
/// are different types.
///
/// ```
/// use opweave::prelude::*;
/// use opweave::text::Verbatim;
///
/// #[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
/// #[ty(name = "toy.tile", format = "`` $text")]
/// struct Tile {
///     text: Verbatim,
/// }
///
/// static TOY: Dialect = Dialect::new("toy");
/// let ctx = Context::new(&[&TOY]);
/// let ty = Type::parse(&ctx, "!toy.tile<4x?xf32 by rows>").unwrap();
/// assert_eq!(ty.get::<Tile>(&ctx).unwrap().text.text(), "<4x?xf32 by rows>");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Verbatim {
    text: BString,
    /// Each with its place in the text, in order.
    parts: Vec<(usize, Child)>,
}

impl Verbatim {
    /// The text, without the types and attributes that were read as such.
    pub fn text(&self) -> &BStr {
        self.text.as_ref()
    }

    /// Keeps the space that the parser has just skipped.
    fn copy_gap(&mut self, p: &Parser<'_>) {
        let gap = &p.text[p.previous.offset as usize..p.mark().offset as usize];
        self.text.extend(if gap.iter().all(|&byte| byte == b' ') { gap } else { b" " });
    }

    /// Takes one token or part, and keeps `closers` up to date.
    fn copy_next(&mut self, p: &mut Parser<'_>, closers: &mut Vec<u8>) -> ParseResult {
        let is_attr =
            ["affine_map", "affine_set", "dense_resource", "distinct"].iter().any(|word| p.peek(word));
        let length = match *p.rest() {
            [b'!', b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
                return p.ty().map(|ty| self.push_part(ty.into()));
            }
            [b'#', b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
                return p.attr().map(|attr| self.push_part(attr.into()));
            }
            _ if is_attr && matches!(p.rest().get(p.keyword_bytes().len()), Some(b'<' | b'[')) => {
                return p.attr().map(|attr| self.push_part(attr.into()));
            }
            [b'-', b'>', ..] => 2,
            [b'"', ..] => p.string_length(0)?,
            [byte @ (b'<' | b'(' | b'[' | b'{'), ..] => {
                closers.push(if byte == b'(' { b')' } else { byte + 2 });
                1
            }
            [byte, ..] if closers.pop_if(|closer| *closer == byte).is_some() => 1,
            [] | [b'>' | b')' | b']' | b'}', ..] => {
                return Err(
                    p.expected_here(format_args!("`{}`", closers.last().map_or('>', |&byte| byte as char)))
                );
            }
            _ => p.keyword_bytes().len().max(1),
        };
        self.text.extend(&p.rest()[..length]);
        p.advance(length);
        Ok(())
    }

    fn push_part(&mut self, part: Child) {
        self.parts.push((self.text.len(), part));
    }
}

#[diagnostic::do_not_recommend]
impl Parameter for Verbatim {
    fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        let (form, mut verbatim, mut closers) = (p.entity_form, Self::default(), Vec::new());
        if form != EntityForm::Enclosed && p.peek("<") && (p.is_adjacent() || form == EntityForm::Stripped) {
            verbatim.copy_next(p, &mut closers)?;
        }
        while !closers.is_empty() || form == EntityForm::Enclosed && !p.peek(">") {
            verbatim.copy_gap(p);
            verbatim.copy_next(p, &mut closers)?;
        }
        Ok(verbatim)
    }

    fn print(&self, p: &mut Printer<'_>) {
        let mut done = 0;
        for &(offset, part) in &self.parts {
            p.bytes(&self.text[done..offset]);
            match part {
                Child::Type(ty) => p.ty(ty),
                Child::Attr(attr) => p.attr(attr),
            };
            done = offset;
            // The part may be printed as an alias, whose name must end here.
            let rest = &self.text[offset..];
            if rest.starts_with(b"<") || suffix_length(rest) > 0 && !rest.starts_with(b"->") {
                p.text(" ");
            }
        }
        p.bytes(&self.text[done..]);
    }

    fn children(&self, visit: &mut dyn FnMut(Child)) {
        self.parts.iter().for_each(|&(_, part)| visit(part));
    }

    fn replace_parts(&mut self, new: &mut Replacements<'_>) {
        self.parts.iter_mut().for_each(|(_, part)| *part = new.child(*part));
    }

    fn needs_name(&self) -> bool {
        !(self.text.starts_with(b"<") && self.text.ends_with(b">"))
    }
}
