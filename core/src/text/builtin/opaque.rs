//! The text of unregistered types and attributes.

use crate::attrs::{Opaque, OpaqueAttr, OpaquePart};
use crate::entity::Sigil;
use crate::text::read::parser::suffix_length;
use crate::text::{Print, Printer};
use crate::types::{OpaqueType, Type};

impl Opaque {
    /// What looks like an alias in the body, and was none when it was read. No alias may take such a name.
    pub(crate) fn free_names(&self) -> impl Iterator<Item = &[u8]> {
        memchr::memchr2_iter(b'#', b'!', &self.body).filter_map(|start| {
            let (name, rest) = self.body[start..].split_at(1 + suffix_length(&self.body[start + 1..]));
            (name.len() > 1 && !name.contains(&b'.') && !rest.starts_with(b"<")).then_some(name)
        })
    }

    fn print(&self, p: &mut Printer<'_>, sigil: Sigil) {
        p.qualified(sigil, &self.dialect, |p| {
            let mut done = 0;
            for &OpaquePart { offset, value, .. } in &self.parts {
                p.bytes(&self.body[done..offset]).opaque_part(value);
                done = offset;
                // The part may be printed as an alias, whose name must end here.
                let rest = &self.body[offset..];
                if rest.starts_with(b"<") || suffix_length(rest) > 0 && !rest.starts_with(b"->") {
                    p.text(" ");
                }
            }
            p.bytes(&self.body[done..]);
        });
    }
}

impl Print for OpaqueType {
    fn print(&self, p: &mut Printer<'_>) {
        self.0.print(p, Sigil::Type);
    }
}

impl Print for OpaqueAttr {
    fn print(&self, p: &mut Printer<'_>) {
        self.opaque.print(p, Sigil::Attr);
        if self.ty != Type::NONE {
            p.text(" : ").ty(self.ty);
        }
    }
}
