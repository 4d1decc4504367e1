//! Reads the text of an unregistered type or attribute, and resolves the aliases in it.

use super::alias_table::AliasValue;
use super::parser::suffix_length;
use crate::attrs::{Opaque, OpaquePart};
use crate::entity::Child;
use crate::text::{ParseResult, Parser};

impl Parser<'_> {
    /// Copies balanced brackets, beginning at a `<`. The outermost pair is dropped unless `is_pretty`.
    pub(super) fn opaque_body(&mut self, opaque: &mut Opaque, is_pretty: bool) -> ParseResult {
        let (start, mut closers) = (self.mark(), vec![b'>']);
        let mut copied = start.offset as usize + usize::from(!is_pretty);
        let mut offset = start.offset as usize + 1;
        while let Some(&closer) = closers.last() {
            let rest = &self.text[offset..];
            let ahead = offset - self.mark().offset as usize;
            let length = match *rest {
                [] => {
                    return Err(
                        self.error_at(start, format_args!("expected `{}` to close this", closer as char))
                    );
                }
                [b'-', b'>', ..] => 2,
                [b'"', ..] => self.string_length(ahead)?,
                [byte @ (b'<' | b'(' | b'[' | b'{'), ..] => {
                    closers.push(if byte == b'(' { b')' } else { byte + 2 });
                    1
                }
                [byte @ (b'>' | b')' | b']' | b'}'), ..] if byte != closer => {
                    return Err(self.error_at(
                        start,
                        format_args!("expected `{}` before `{}`", closer as char, byte as char),
                    ));
                }
                [byte, ..] if byte == closer => usize::from(closers.pop().is_some()),
                [b'#' | b'!' | b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
                    let length = 1 + suffix_length(&rest[1..]);
                    let length = length - usize::from(rest[length - 1..].starts_with(b"->"));
                    let alias = self.aliases.get(&rest[..length]).filter(|_| rest.get(length) != Some(&b'<'));
                    if alias.is_some() || rest.starts_with(b"distinct[") {
                        opaque.body.extend(&self.text[copied..offset]);
                        let (value, end) = match alias {
                            Some(value) => (self.aliased_part(value)?, offset + length),
                            None => self.distinct_part(ahead)?,
                        };
                        let alias = alias.and_then(|_| self.aliases.name_of(value));
                        opaque.parts.push(OpaquePart { offset: opaque.body.len(), value, alias });
                        copied = end;
                        end - offset
                    } else {
                        length
                    }
                }
                _ => 1,
            };
            offset += length;
        }
        opaque.body.extend(&self.text[copied..offset - usize::from(!is_pretty)]);
        self.advance_lines(offset - start.offset as usize);
        Ok(())
    }

    /// Reads a `distinct` attribute that lies `ahead` of the cursor, and gives the offset of its end.
    fn distinct_part(&mut self, ahead: usize) -> ParseResult<(Child, usize)> {
        let resume = self.mark();
        self.advance_lines(ahead);
        let start = self.mark();
        let attr = self.nested(Self::distinct_attr)?;
        let end = start.offset as usize + self.since(start).len();
        self.rewind(resume);
        Ok((attr.into(), end))
    }

    /// Such a part stays an alias. So it adds its definition to the file, once, and nothing to what holds it.
    fn aliased_part(&mut self, value: AliasValue) -> ParseResult<Child> {
        let child = value.subject.to_child(self.ctx());
        if self.kept_aliases.insert(child) {
            self.grow(value.growth)?;
            self.growth -= value.growth;
            self.max_growth -= value.growth;
        }
        Ok(child)
    }
}
