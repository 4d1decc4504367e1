//! The text of pipelines and of options, as `mlir-opt` reads it.

use super::pipeline::Anchor;
use super::{Pass, Pipeline};
use crate::Context;
use crate::builtin::Module;
use crate::diagnostic::Diagnostic;
use crate::schema::{OpDef, Traits};

fn error(text: std::fmt::Arguments<'_>) -> Diagnostic {
    Diagnostic::at(None, text)
}

/// Splits `text` at the first character outside braces and quotes for which `is_end` holds.
fn split_outside_braces(text: &str, is_end: impl Fn(char) -> bool) -> Result<(&str, &str), Diagnostic> {
    let (mut depth, mut quote) = (0_usize, None);
    for (offset, character) in text.char_indices() {
        match character {
            _ if quote.is_some() => quote = quote.filter(|&open| open != character),
            _ if depth == 0 && is_end(character) => return Ok(text.split_at(offset)),
            '"' | '\'' => quote = Some(character),
            '{' => depth += 1,
            '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    match quote.or((depth > 0).then_some('{')) {
        Some(open) => Err(error(format_args!("a `{open}` is never closed in `{text}`"))),
        None => Ok((text, "")),
    }
}

fn unwrapped(text: &str) -> &str {
    let inside = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    [('{', '}'), ('"', '"'), ('\'', '\'')].into_iter().find_map(inside).unwrap_or(text)
}

impl Context {
    /// The pass with this name, and with options such as `size=4 mode=fast`.
    pub fn pass(&self, name: &str, options: &str) -> Result<Box<dyn Pass>, Diagnostic> {
        let passes = self.passes();
        let schema = passes.iter().find(|pass| pass.name == name).ok_or_else(|| {
            error(format_args!("there is no pass `{name}`"))
                .suggest(name, passes.iter().map(|pass| pass.name))
        })?;
        let (mut pass, mut rest) = ((schema.create)(), options.trim());
        while !rest.is_empty() {
            let (setting, after) = split_outside_braces(rest, char::is_whitespace)?;
            let (key, value) = setting.split_once('=').unwrap_or((setting, ""));
            let keys = || schema.options.iter().map(|option| option.name);
            let position = keys().position(|other| other == key).ok_or_else(|| {
                error(format_args!("the pass `{name}` has no option `{key}`")).suggest(key, keys())
            })?;
            pass.set_option(position, unwrapped(value)).map_err(|expected| {
                error(format_args!("the option `{key}` of `{name}` takes {expected}, not `{value}`"))
            })?;
            rest = after.trim_start();
        }
        Ok(pass)
    }
}

fn anchor(ctx: &Context, name: &str) -> Result<Anchor, Diagnostic> {
    match ctx.op_named(name) {
        _ if name == "any" => Ok(None),
        Some(schema) if schema.traits().contains(Traits::ISOLATED) => Ok(Some(schema)),
        Some(_) => Err(error(format_args!("passes cannot run on `{name}`, which is not isolated"))),
        None => Err(error(format_args!("there is no op `{name}` to run passes on"))
            .suggest(name, ctx.ops().map(|schema| schema.name()))),
    }
}

impl Pipeline {
    /// Reads a pipeline such as `builtin.module(inline, func.func(canonicalize{region-simplify=disabled}, cse))`.
    ///
    /// `any(...)` runs on each isolated op. The `builtin.module(...)` around the whole may be left out.
    pub fn parse(ctx: &Context, text: &str) -> Result<Self, Diagnostic> {
        let (mut pipeline, mut path, mut rest) = (Self::new(), Vec::<Anchor>::new(), text.trim());
        let malformed = |problem: &str| error(format_args!("the pipeline `{text}` {problem}"));
        let first = rest.split_once('(').and_then(|(name, _)| anchor(ctx, name.trim()).ok());
        let names_root =
            first.is_some_and(|first| first.is_none_or(|kind| std::ptr::eq(kind, Module::schema())));
        while !rest.is_empty() {
            let (item, after) = split_outside_braces(rest, |character| "(),".contains(character))?;
            let item = item.trim();
            if let Some(inside) = after.strip_prefix('(') {
                path.push(anchor(ctx, item)?);
                rest = inside.trim_start();
                continue;
            }
            let (name, options) = item.split_at(item.find('{').unwrap_or(item.len()));
            if !item.is_empty() {
                pipeline.push(
                    path[usize::from(names_root)..].to_vec(),
                    ctx.pass(name.trim(), unwrapped(options))?,
                );
            }
            rest = after;
            while let Some(outside) = rest.strip_prefix(')') {
                path.pop().ok_or_else(|| malformed("has a `)` too many"))?;
                rest = outside.trim_start();
            }
            match rest.strip_prefix(',') {
                Some(_) if names_root && path.is_empty() => {
                    return Err(malformed("goes on after its outermost module"));
                }
                Some(next) => rest = next.trim_start(),
                None if !rest.is_empty() => return Err(malformed("needs a `,` after a `)`")),
                None => {}
            }
        }
        if path.is_empty() { Ok(pipeline) } else { Err(malformed("lacks a `)`")) }
    }
}
