//! The entry of one op in the reference of its dialect.

use super::markdown::{Page, code, code_list, doc_cell, message};
use crate::Context;
use crate::schema::{Arity, FieldKind, FieldSchema, OpSchema, TypeRule};
use crate::text::Syntax;

pub(super) fn describe(page: &mut Page, ctx: &Context, op: &'static OpSchema) {
    let declaration = &op.declaration;
    page.heading(3, &code(op.name()));
    page.doc_comment(declaration.doc);
    match Syntax::of(op) {
        Syntax::Generic => page.paragraph("It has only the generic form."),
        Syntax::Custom(..) => page.paragraph("Its syntax is hand-written."),
        Syntax::Format(_) => {
            page.paragraph("Syntax:");
            let format = Vec::from_iter(declaration.format.split_whitespace()).join(" ");
            page.code_block(
                &format
                    .replace("oilist( ", "oilist(")
                    .replace("oilist(", "oilist(\n    ")
                    .replace(" | ", "\n  | "),
            );
        }
    }
    let rows = op.fields().map(|(field, schema)| {
        let properties = op.layout().properties.iter().filter(|property| property.field == field);
        let stored =
            properties.map(|property| &*property.name).filter(|name| !["", schema.name].contains(name));
        [
            code(schema.name),
            kind(schema.kind, if schema.is_property() { "property" } else { "attribute" }),
            rules(ctx, schema).join("; "),
            code_list(stored),
            doc_cell(schema.doc),
        ]
    });
    page.table(["Field", "Kind", "Rules", "Properties", "Description"], rows);
    let facts = [
        ("Traits", lower_case(declaration.traits.iter_names())),
        ("Effects", lower_case(declaration.effects.iter_names())),
        ("Interfaces", code_list(op.interfaces().map(|path| path.rsplit("::").next().unwrap_or(path)))),
        ("Parents", code_list(declaration.parents.iter().map(|parent| parent().name()))),
        ("Requires", code_list(declaration.requires.predicates().iter().map(ToString::to_string))),
    ];
    let lines =
        facts.iter().filter(|(_, list)| !list.is_empty()).map(|(title, list)| format!("- {title}: {list}"));
    page.paragraph(&Vec::from_iter(lines).join("\n"));
}

fn lower_case<T>(flags: impl Iterator<Item = (&'static str, T)>) -> String {
    code_list(flags.map(|(name, _)| name.to_lowercase()))
}

fn kind(kind: FieldKind, attribute: &str) -> String {
    let (noun, arity) = match kind {
        FieldKind::Operand(arity) => ("operand", arity),
        FieldKind::Result(arity) => ("result", arity),
        FieldKind::Attr(_, arity) => (attribute, arity),
        FieldKind::Region(arity) => ("region", arity),
        FieldKind::Successor(arity) => ("successor", arity),
        FieldKind::Unit => return format!("unit {attribute}"),
        FieldKind::Group(_) => ("group", Arity::One),
        FieldKind::Keyed(shape) => {
            let contents = match (shape.values, shape.tag) {
                (Some(arity), _) => self::kind(FieldKind::Operand(arity), attribute),
                (None, Some(_)) => "attribute".into(),
                (None, None) => "keyword".into(),
            };
            return format!("{contents} by {}", code(shape.key_name));
        }
    };
    match arity {
        Arity::One => noun.into(),
        Arity::Optional => format!("optional {noun}"),
        Arity::Many => format!("{noun}s"),
        Arity::Nested => format!("lists of {noun}s"),
        Arity::Mixed => format!("{noun}s and constants"),
    }
}

fn rules(ctx: &Context, field: &FieldSchema) -> Vec<String> {
    let codec = match field.kind {
        FieldKind::Attr(codec, _) => Some(codec),
        FieldKind::Keyed(shape) if shape.values.is_none() => shape.tag.map(|[codec, _]| codec),
        _ => None,
    };
    let unit = if matches!(field.kind, FieldKind::Region(_)) { "block" } else { "value" };
    let count = |number: u32| crate::diagnostic::count(number as usize, unit);
    let rules = [
        codec.map(|codec| message(&(codec.describe)())),
        field.constraint.map(|constraint| message(&constraint.describe())),
        field.attr_constraint.map(|constraint| message(&constraint.describe())),
        match field.rule {
            TypeRule::Free => None,
            TypeRule::SameAs(other) => Some(format!("of the type of {}", code(other))),
            TypeRule::From(other, _) => Some(format!("its type follows from that of {}", code(other))),
            TypeRule::Infer(_) => Some("its type is inferred".into()),
        },
        field.default.map(|make| format!("by default {}", code(&ctx.show(make(ctx)).to_string()))),
        match (field.min, field.max) {
            (0, u32::MAX) => None,
            (min, u32::MAX) => Some(format!("at least {}", count(min))),
            (0, max) => Some(format!("at most {}", count(max))),
            (min, max) if min == max => Some(count(max)),
            (min, max) => Some(format!("{min} to {}", count(max))),
        },
        field.unique.then(|| "one entry for each key".into()),
        field.terminator.map(|terminator| format!("ends in {}", code(terminator().name()))),
        field.operands.map(|operands| format!("receives {}", code(operands))),
        (!field.effects.is_empty()).then(|| format!("effects: {}", lower_case(field.effects.iter_names()))),
    ];
    rules.into_iter().flatten().collect()
}
