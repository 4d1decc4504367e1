//! What reading and printing need to know of one kind of op, worked out once.

use super::attr_syntax::FieldSyntax;
use super::limits::FormatLimit;
use crate::schema::{Field, FieldKind, OpSchema, SchemaTable};
use crate::text::Syntax;
use crate::text::print::buffer::Snippet;
use crate::text::read::parser::is_keyword;

pub(crate) struct Spelling {
    pub(crate) syntax: Syntax,
    /// One for each field.
    fields: Vec<FieldSpelling>,
    /// Whether any result may be printed with a name.
    pub(crate) names_results: bool,
    /// Whether any argument of a block in it may be printed with a name.
    pub(crate) names_arguments: bool,
    pub(crate) name: Snippet,
    /// The dialect, and the name where that is the default one.
    pub(crate) short_name: Option<(&'static str, Snippet)>,
    /// The name in quotes, and the parenthesis after it.
    pub(crate) generic_name: Snippet,
    /// What generic form shows between `<{` and `}>`, sorted by name.
    pub(crate) inherent: Vec<(Snippet, Inherent)>,
    /// The slots of the properties that generic form shows in the attribute dictionary instead.
    pub(crate) in_generic_dictionary: Vec<usize>,
    /// The slots of the properties that the format may leave out, sorted by name.
    pub(crate) unformatted: Vec<usize>,
    /// Those of them that are left to the attribute dictionary.
    pub(crate) in_attr_dict: Vec<usize>,
    pub(crate) format_limits: Vec<FormatLimit>,
}

pub(crate) struct FieldSpelling {
    /// Whether the op's format shows it, so that the attribute dictionary does not.
    pub(crate) is_in_format: bool,
    /// The text of its attribute.
    pub(crate) syntax: &'static FieldSyntax,
}

#[derive(Clone, Copy)]
pub(crate) enum Inherent {
    Property(usize),
    /// A `#[prop]`, which is not written as it is stored.
    Encoded(usize),
    OperandSizes,
    ResultSizes,
}

impl Spelling {
    #[inline]
    pub(crate) fn of(schema: &'static OpSchema) -> &'static Self {
        static SPELLINGS: SchemaTable<Spelling> = SchemaTable::new(Spelling::new);
        SPELLINGS.get(schema)
    }

    #[inline]
    pub(crate) fn field(&self, field: Field) -> &FieldSpelling {
        &self.fields[usize::from(field.0)]
    }

    fn new(schema: &'static OpSchema) -> Self {
        let layout = schema.layout();
        let syntax = Syntax::of(schema);
        let in_format = syntax.shown_fields();
        let fields = schema.fields().map(|(field, info)| FieldSpelling {
            is_in_format: in_format.contains(&field),
            syntax: if let FieldKind::Attr(codec, _) = info.kind {
                FieldSyntax::of(codec)
            } else {
                FieldSyntax::FULL
            },
        });
        let any_has_name =
            |fields: &[Field]| fields.iter().any(|&field| layout.field(field).schema.text_name.is_some());
        let is_encoded = |slot| layout.field_of_property(slot).is_property();
        let part = |slot| if is_encoded(slot) { Inherent::Encoded(slot) } else { Inherent::Property(slot) };
        let (name, slots) = (schema.name(), layout.sorted_properties.iter().copied());
        let (in_generic_dictionary, shown): (Vec<_>, Vec<_>) =
            slots.clone().partition(|&slot| layout.field_of_property(slot).in_dictionary);
        let mut inherent: Vec<_> =
            shown.into_iter().map(|slot| (&*layout.properties[slot].name, part(slot))).collect();
        inherent.extend(layout.operands.sizes_name.map(|name| (name, Inherent::OperandSizes)));
        inherent.extend(layout.results.sizes_name.map(|name| (name, Inherent::ResultSizes)));
        inherent.sort_by_key(|&(name, _)| name);
        let key = |name: &str| {
            Snippet::new(if is_keyword(name.as_bytes()) { name.into() } else { format!("{name:?}") })
        };
        let is_unformatted = |&slot: &usize| {
            let info = layout.field(layout.properties[slot].field);
            !in_format.contains(&info.at.into()) || matches!(info.schema.kind, FieldKind::Keyed(_))
        };
        let unformatted: Vec<_> = slots.filter(is_unformatted).collect();
        let in_attr_dict =
            unformatted.iter().copied().filter(|&slot| !is_encoded(slot) && !syntax.has_prop_dict());
        let short_name = name.split_once('.').filter(|(_, short)| !short.contains('.'));
        Self {
            syntax,
            fields: fields.collect(),
            names_results: any_has_name(&layout.results.fields) || layout.implements("ResultNames"),
            names_arguments: any_has_name(&layout.regions) || layout.implements("ArgumentNames"),
            name: Snippet::new(name),
            short_name: short_name.map(|(dialect, short)| (dialect, Snippet::new(short))),
            generic_name: Snippet::new(["\"", name, "\"("].concat()),
            inherent: inherent.into_iter().map(|(name, part)| (key(name), part)).collect(),
            in_attr_dict: in_attr_dict.collect(),
            in_generic_dictionary,
            unformatted,
            format_limits: FormatLimit::all_of(schema, syntax),
        }
    }
}
