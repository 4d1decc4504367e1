//! What printing needs to know of one kind of op, worked out once.

use super::buffer::Snippet;
use super::format_limits::FormatLimit;
use super::parser::is_keyword;
use crate::schema::{FieldKind, OpSchema, SchemaTable};

pub(super) struct Spelling {
    pub(super) name: Snippet,
    /// The dialect, and the name where that is the default one.
    pub(super) short_name: Option<(&'static str, Snippet)>,
    /// The name in quotes, and the parenthesis after it.
    pub(super) generic_name: Snippet,
    /// What generic form shows between `<{` and `}>`, sorted by name.
    pub(super) inherent: Vec<(Snippet, Inherent)>,
    /// The slots of the properties that the format may leave to the attribute dictionary, sorted by name.
    pub(super) unformatted: Vec<usize>,
    pub(super) format_limits: Vec<FormatLimit>,
}

#[derive(Clone, Copy)]
pub(super) enum Inherent {
    Property(usize),
    OperandSizes,
    ResultSizes,
}

impl Spelling {
    #[inline]
    pub(super) fn of(schema: &'static OpSchema) -> &'static Self {
        static SPELLINGS: SchemaTable<Spelling> = SchemaTable::new(Spelling::new);
        SPELLINGS.get(schema)
    }

    fn new(schema: &'static OpSchema) -> Self {
        let layout = schema.layout();
        let (name, slots) = (schema.name(), layout.sorted_properties.iter().copied());
        let mut inherent: Vec<_> =
            slots.clone().map(|slot| (&*layout.properties[slot].name, Inherent::Property(slot))).collect();
        inherent.extend(layout.operands.sizes_name.map(|name| (name, Inherent::OperandSizes)));
        inherent.extend(layout.results.sizes_name.map(|name| (name, Inherent::ResultSizes)));
        inherent.sort_by_key(|&(name, _)| name);
        let key = |name: &str| {
            Snippet::new(if is_keyword(name.as_bytes()) { name.into() } else { format!("{name:?}") })
        };
        let is_unformatted = |&slot: &usize| {
            let info = layout.field(layout.properties[slot].field);
            !info.is_in_format || matches!(info.schema.kind, FieldKind::Keyed(_))
        };
        let short_name = name.split_once('.').filter(|(_, short)| !short.contains('.'));
        Self {
            name: Snippet::new(name),
            short_name: short_name.map(|(dialect, short)| (dialect, Snippet::new(short))),
            generic_name: Snippet::new(["\"", name, "\"("].concat()),
            inherent: inherent.into_iter().map(|(name, part)| (key(name), part)).collect(),
            unformatted: slots.filter(is_unformatted).collect(),
            format_limits: FormatLimit::all_of(schema.declaration.syntax, |field| {
                layout.field(field).schema.kind
            }),
        }
    }
}
