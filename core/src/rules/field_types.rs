//! What the types of some fields of an op say about those of the others, before the op exists.

use smallvec::SmallVec;

use crate::Context;
use crate::schema::{Field, Layout, TypeRule};
use crate::types::Type;

pub(super) struct FieldTypes {
    layout: &'static Layout,
    /// By the [`representative`](Self::representative) of each field.
    known: SmallVec<[(Field, Type); 4]>,
}

impl FieldTypes {
    pub(super) fn new(layout: &'static Layout) -> Self {
        Self { layout, known: SmallVec::new() }
    }

    /// The field at the end of the chain of `same_as`.
    pub(super) fn representative(&self, field: Field) -> Field {
        let source = |&field: &Field| {
            let info = self.layout.field(field);
            info.source.filter(|_| matches!(info.schema.rule, TypeRule::SameAs(_)))
        };
        // The chain may be a circle.
        std::iter::successors(Some(field), source).take(self.layout.fields.len()).last().unwrap_or(field)
    }

    /// The items of a list may differ, so their types say nothing.
    pub(super) fn record(&mut self, field: Field, ty: Type) {
        if ty != Type::PENDING && !self.layout.field(field).is_list() {
            self.known.push((self.representative(field), ty));
        }
    }

    fn recorded(&self, field: Field) -> Option<Type> {
        let field = self.representative(field);
        self.known.iter().find(|(other, _)| *other == field).map(|&(_, ty)| ty)
    }

    /// The type that the values of a field must have, if that is known by now.
    pub(super) fn expected(&self, ctx: &Context, field: Field) -> Option<Type> {
        let info = self.layout.field(self.representative(field));
        let derived = || match info.schema.rule {
            TypeRule::From(_, derive) => derive(ctx, self.recorded(info.source?)?)?.first().copied(),
            _ => None,
        };
        self.recorded(field).or_else(derived).or_else(|| info.schema.constraint?.only(ctx))
    }
}
