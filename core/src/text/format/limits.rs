//! Tells which ops a format cannot show. Those are printed in generic form, so that nothing is lost.
//!
//! An optional group is printed or not as a whole. So a field beside the anchor would be lost without the anchor,
//! and an attribute that is absent would leave a gap that cannot be read.

use super::op::is_present;
use crate::ir::OpRef;
use crate::schema::{Field, FieldKind};
use crate::text::{Element, Syntax};

/// What one optional group asks of one field.
pub(crate) struct FormatLimit {
    anchors: &'static [Field],
    field: Field,
    demand: Demand,
}

#[derive(Clone, Copy)]
enum Demand {
    OnlyWithAnchor,
    NotWithAnchor,
    NoGap,
}

impl FormatLimit {
    /// The limits of a format. Most have none.
    pub(crate) fn all_of(syntax: Syntax, kind_of: impl Fn(Field) -> FieldKind) -> Vec<Self> {
        let Syntax::Format(elements) = syntax else { return Vec::new() };
        let mut limits = Vec::new();
        for element in Element::walk(elements) {
            let Element::Optional { anchors, then, otherwise } = *element else { continue };
            let mut add = |field, demand| limits.push(Self { anchors, field, demand });
            let shown = |elements| Element::walk(elements).flat_map(|element| carried_by(element, &kind_of));
            shown(then)
                .filter(|field| !anchors.contains(field))
                .for_each(|field| add(field, Demand::OnlyWithAnchor));
            shown(otherwise).for_each(|field| add(field, Demand::NotWithAnchor));
            for field in then.iter().flat_map(|element| carried_by(element, &kind_of)) {
                let is_attribute = matches!(kind_of(field), FieldKind::Attr(..) | FieldKind::Unit);
                if is_attribute && anchors.iter().any(|&anchor| anchor != field) {
                    add(field, Demand::NoGap);
                }
            }
        }
        limits
    }

    pub(crate) fn allows(&self, op: OpRef<'_>) -> bool {
        let is_taken = self.anchors.iter().any(|&anchor| is_present(op, anchor));
        match self.demand {
            Demand::OnlyWithAnchor => is_taken || !is_present(op, self.field),
            Demand::NotWithAnchor => !is_taken || !is_present(op, self.field),
            Demand::NoGap => !is_taken || op.field_attr(self.field).is_some(),
        }
    }
}

/// The fields that are lost without this element. A directive answers for its own.
fn carried_by(element: &'static Element, kind_of: &impl Fn(Field) -> FieldKind) -> Vec<Field> {
    match *element {
        Element::Field(field, _) | Element::Qualified(field, _) => vec![field],
        Element::Fields(fields) => fields.to_vec(),
        Element::Types(fields) | Element::FunctionalType(_, fields) => {
            let is_result = |field: &Field| matches!(kind_of(*field), FieldKind::Result(_));
            fields.iter().copied().filter(is_result).collect()
        }
        _ => Vec::new(),
    }
}
