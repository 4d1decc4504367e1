//! Tells which ops a format cannot show. Those are printed in generic form, so that nothing is lost.
//!
//! An optional group is printed or not as a whole. So a field beside the anchor would be lost without the anchor,
//! and an attribute that is absent would leave a gap that cannot be read.

use super::directive::Custom;
use super::element::Element;
use super::op::{Syntax, is_present};
use crate::ir::OpRef;
use crate::schema::{Field, FieldKind, OpSchema};

/// What a format asks of an op.
pub(crate) enum FormatLimit {
    /// What the optional group with these anchors asks of a field.
    Group(&'static [Field], Field, Demand),
    /// A directive may know more.
    Directive(Custom, &'static [Field]),
    /// This `#[prop]` has no place in the text, so it must have its default.
    Unset(Field),
}

#[derive(Clone, Copy)]
pub(crate) enum Demand {
    OnlyWithAnchor,
    NotWithAnchor,
    NoGap,
}

impl FormatLimit {
    /// The limits of the format of an op. Most have none.
    pub(crate) fn all_of(schema: &'static OpSchema, syntax: Syntax) -> Vec<Self> {
        let Syntax::Format(elements) = syntax else { return Vec::new() };
        let mut limits = Vec::new();
        for element in Element::walk(elements) {
            match *element {
                Element::Optional { anchors, then, otherwise } => {
                    let demands = demands_of_group(schema, anchors, then, otherwise);
                    limits.extend(
                        demands.into_iter().map(|(field, demand)| Self::Group(anchors, field, demand)),
                    );
                }
                Element::Custom(custom, fields) => limits.push(Self::Directive(custom, fields)),
                _ => {}
            }
        }
        if !syntax.has_prop_dict() {
            let shown = syntax.shown_fields();
            let left_out =
                schema.fields().filter(|(field, info)| info.is_property() && !shown.contains(field));
            limits.extend(left_out.map(|(field, _)| Self::Unset(field)));
        }
        limits
    }

    pub(crate) fn allows(&self, op: OpRef<'_>) -> bool {
        match *self {
            Self::Group(anchors, field, demand) => {
                let is_taken = anchors.iter().any(|&anchor| is_present(op, anchor));
                match demand {
                    Demand::OnlyWithAnchor => is_taken || !is_present(op, field),
                    Demand::NotWithAnchor => !is_taken || !is_present(op, field),
                    Demand::NoGap => !is_taken || op.field_attr(field).is_some(),
                }
            }
            Self::Directive(custom, fields) => custom.with(fields, |directive| directive.can_print(op)),
            Self::Unset(field) => !is_present(op, field),
        }
    }
}

fn demands_of_group(
    schema: &'static OpSchema,
    anchors: &[Field],
    then: &'static [Element],
    otherwise: &'static [Element],
) -> Vec<(Field, Demand)> {
    let info = |field| schema.layout().field(field).schema;
    let kind_of = |field| info(field).kind;
    let shown = |elements| Element::walk(elements).flat_map(|element| carried_by(element, &kind_of));
    let beside_anchors = shown(then).filter(|field| !anchors.contains(field));
    let mut demands: Vec<_> = beside_anchors.map(|field| (field, Demand::OnlyWithAnchor)).collect();
    demands.extend(shown(otherwise).map(|field| (field, Demand::NotWithAnchor)));
    for field in then.iter().flat_map(|element| carried_by(element, &kind_of)) {
        let may_leave_gap = match kind_of(field) {
            FieldKind::Attr(..) => !info(field).is_property(),
            kind => matches!(kind, FieldKind::Unit),
        };
        if may_leave_gap && anchors.iter().any(|&anchor| anchor != field) {
            demands.push((field, Demand::NoGap));
        }
    }
    demands
}

/// The fields that are lost without this element. A directive answers for its own.
fn carried_by(element: &'static Element, kind_of: &impl Fn(Field) -> FieldKind) -> Vec<Field> {
    match *element {
        Element::Field(field, _) | Element::Qualified(field, _) | Element::Unqualified(field, _) => {
            vec![field]
        }
        Element::Fields(fields) => fields.to_vec(),
        Element::Types(fields) | Element::FunctionalType(_, fields) => {
            let is_result = |field: &Field| matches!(kind_of(*field), FieldKind::Result(_));
            fields.iter().copied().filter(is_result).collect()
        }
        _ => Vec::new(),
    }
}
