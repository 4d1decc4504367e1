//! The text of unregistered types and attributes.

use crate::attrs::{Opaque, OpaqueAttr};
use crate::entity::Sigil;
use crate::text::read::parser::suffix_length;
use crate::text::{Print, Printer};
use crate::types::{OpaqueType, Type};

impl Opaque {
    fn print(&self, p: &mut Printer<'_>, sigil: Sigil) {
        p.qualified(sigil, &self.dialect, |p| {
            let mut done = 0;
            for &(offset, part) in &self.parts {
                p.bytes(&self.body[done..offset]).child(part);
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
