//! The reference of a dialect.

use super::markdown::{Page, code, code_list, doc_cell, link_to, summary};
use super::op_docs;
use crate::Context;
use crate::diagnostic::Diagnostic;
use crate::dialect::namespace_of;
use crate::entity::Sigil;
use crate::registry::EntityRegistration;
use crate::rules::Registered;
use crate::schema::OpSchema;
use crate::target::Target;

/// A reference of one loaded dialect in Markdown, from its schemas and doc comments: its ops, types, attributes,
/// rules, passes and processors.
///
/// ```
/// let page = opweave::export::docs(&opweave::Context::new(&[]), "builtin")?;
/// assert!(page.contains("### `builtin.module`"));
/// # Ok::<(), opweave::diagnostic::Diagnostic>(())
/// ```
pub fn docs(ctx: &Context, dialect: &str) -> Result<String, Diagnostic> {
    if !ctx.has_dialect(dialect) {
        return Err(Diagnostic::at(None, format_args!("there is no dialect `{dialect}`"))
            .note(format_args!("the dialects are {}", ctx.dialects().join(", ")))
            .suggest(dialect, ctx.dialects().iter().copied()));
    }
    let mut page = Page::default();
    page.heading(1, &format!("The {} dialect", code(dialect)));
    page.paragraph("<!-- Written by --emit-docs. To change it, change the doc comments. -->");
    let ops = Vec::from_iter(ctx.ops().filter(|schema| namespace_of(schema.name()) == dialect));
    section(&mut page, "Operations", &ops, |page, ops| {
        page.table(
            ["Operation", "Summary"],
            ops.iter().map(|op| [link_to(op.name()), summary(op.declaration.doc)]),
        );
        ops.iter().for_each(|op| op_docs::describe(page, ctx, op));
    });
    for (title, sigil) in [("Types", Sigil::Type), ("Attributes", Sigil::Attr)] {
        let is_listed =
            |entity: &&EntityRegistration| entity.sigil == sigil && namespace_of(entity.name) == dialect;
        let mut entities = Vec::from_iter(ctx.entities().filter(is_listed));
        entities.sort_by_key(|entity| entity.name);
        section(&mut page, title, &entities, |page, all| all.iter().for_each(|one| entity(page, one)));
    }
    rules(&mut page, dialect);
    passes(&mut page, ctx, dialect);
    hardware(&mut page, ctx, dialect, &ops);
    Ok(page.finish())
}

fn section<T>(page: &mut Page, title: &str, items: &[T], write: impl FnOnce(&mut Page, &[T])) {
    if !items.is_empty() {
        page.heading(2, title);
        write(page, items);
    }
}

fn entity(page: &mut Page, entity: &EntityRegistration) {
    let docs = &entity.docs;
    page.heading(3, &code(&format!("{}{}", entity.sigil, entity.name)));
    page.doc_comment(docs.doc);
    if !docs.syntax.is_empty() {
        page.paragraph("Syntax:");
        page.code_block(docs.syntax);
    }
    page.table(
        [docs.part_title, "Description"],
        docs.parts.iter().map(|(name, doc)| [code(name), doc_cell(doc)]),
    );
}

fn rules(page: &mut Page, dialect: &str) {
    let rules = Vec::from_iter(Registered::all().filter(|found| found.belongs_to(dialect)));
    section(page, "Rules", &rules, |page, rules| {
        let mut rules = rules.to_vec();
        rules.sort_by_key(|found| found.set.name);
        for group in rules.chunk_by(|a, b| a.set.name == b.set.name) {
            page.heading(3, &group[0].set.name.map_or("Canonical forms".into(), code));
            let rows = group.iter().map(|Registered { rule, .. }| {
                let requires = rule.requires.iter().flat_map(|requirement| requirement.predicates());
                [code(rule.text), code_list(requires.map(|one| one.to_string())), doc_cell(rule.doc)]
            });
            page.table(["Rule", "Requires", "Description"], rows);
        }
    });
}

fn passes(page: &mut Page, ctx: &Context, dialect: &str) {
    let passes = Vec::from_iter(ctx.passes().into_iter().filter(|pass| pass.dialect == dialect));
    section(page, "Passes", &passes, |page, passes| {
        for pass in passes {
            page.heading(3, &code(&format!("--{}", pass.name)));
            page.doc_comment(pass.doc);
            pass.on.inspect(|kind| page.paragraph(&format!("It runs on {}.", code(kind().name()))));
            let options = pass.options.iter().map(|option| [code(option.name), doc_cell(option.doc)]);
            page.table(["Option", "Description"], options);
        }
    });
}

fn hardware(page: &mut Page, ctx: &Context, dialect: &str, ops: &[&'static OpSchema]) {
    section(page, "Processors", ctx.availability.processors_of(dialect), |page, processors| {
        let rows = processors.iter().map(|&processor| {
            let mut names =
                Vec::from_iter(Target::of(processor).features().iter().map(|feature| feature.name()));
            names.sort_unstable();
            [code(processor.name()), code_list(names)]
        });
        page.table(["Processor", "Features"], rows);
    });
    let predicates =
        ops.iter().flat_map(|op| op.declaration.requires.predicates()).flat_map(|one| one.named_parts());
    let mut rows =
        Vec::from_iter(predicates.map(|named| [code(&named.to_string()), code(&format!("{named:#}"))]));
    rows.sort();
    rows.dedup();
    section(page, "Predicates", &rows, |page, rows| page.table(["Predicate", "Condition"], rows.to_vec()));
}
