//! Gives structs and arrays the layout that WGSL prescribes.
//!
//! naga honours `@align` among the members of one struct, but then forgets that it raises the alignment of that struct
//! too. Its module keeps no attributes, so they are read from the text, and naga is asked for their values.

use std::collections::HashMap;
use std::fmt::Write;

use naga::proc::Layouter;
use naga::{ArraySize, Expression, Handle, Literal, Module, Type, TypeInner};
use opweave::prelude::Diagnostic;

use crate::source::Lines;

/// The name of a struct, the position of one of its members, and `align` or `size`.
type Attribute<'t> = (&'t str, usize, &'t str);

#[derive(Clone, Copy)]
struct Layout {
    align: u64,
    size: u64,
}

pub(crate) fn mend(module: &mut Module, text: &str, lines: &Lines) -> Result<(), Diagnostic> {
    if !text.contains("align") || !nests_structs(module) {
        return Ok(());
    }
    let code = without_comments(text);
    let attributes = evaluate(text, &attributes(&code)).map_err(|error| lines.parse_error(&error))?;
    let mut natural = Layouter::default();
    natural.update(module.to_ctx()).map_err(|error| Diagnostic::at(None, error))?;
    let (mut layouts, handles) =
        (Vec::new(), module.types.iter().map(|(handle, _)| handle).collect::<Vec<_>>());
    // A type comes after those that it is made of.
    for handle in handles {
        let mut ty = module.types[handle].clone();
        let plain =
            Layout { align: (natural[handle].alignment * 1).into(), size: natural[handle].size.into() };
        let layout = lay_out(&mut ty, &layouts, &attributes)
            .map_err(|why| Diagnostic::at(lines.place(module.types.get_span(handle)), why))?;
        layouts.push(layout.unwrap_or(plain));
        let is_predeclared = module.special_types.predeclared_types.values().any(|&other| other == handle);
        if !is_predeclared && module.types.get(&ty).is_none() {
            module.types.replace(handle, ty);
        }
    }
    Ok(())
}

/// Whether a member of one struct is another, or an array of such.
fn nests_structs(module: &Module) -> bool {
    let holds_struct = |mut handle: Handle<Type>| loop {
        match module.types[handle].inner {
            TypeInner::Array { base, .. } => handle = base,
            ref inner => break matches!(inner, TypeInner::Struct { .. }),
        }
    };
    module.types.iter().any(|(_, ty)| match &ty.inner {
        TypeInner::Struct { members, .. } => members.iter().any(|member| holds_struct(member.ty)),
        _ => false,
    })
}

/// Sets the offsets or the stride of a struct or an array, and gives its layout.
fn lay_out(
    ty: &mut Type,
    layouts: &[Layout],
    attributes: &HashMap<Attribute<'_>, u64>,
) -> Result<Option<Layout>, String> {
    let name = ty.name.as_deref().unwrap_or_default();
    let fit =
        |bytes: u64| u32::try_from(bytes).map_err(|_| String::from("a type must be smaller than 4 GiB"));
    Ok(match &mut ty.inner {
        TypeInner::Array { base, size, stride } => {
            let Layout { align, size: each } = layouts[base.index()];
            *stride = fit(each.next_multiple_of(align))?;
            let length = if let ArraySize::Constant(length) = size { length.get() } else { 1 };
            Some(Layout { align, size: fit(u64::from(*stride) * u64::from(length))?.into() })
        }
        TypeInner::Struct { members, span } => {
            let mut whole = Layout { align: 1, size: 0 };
            for (position, member) in members.iter_mut().enumerate() {
                let least = layouts[member.ty.index()];
                let stated = |attribute, least| match attributes.get(&(name, position, attribute)) {
                    Some(&stated) if stated < least => {
                        let member = member.name.as_deref().unwrap_or_default();
                        Err(format!("the `@{attribute}` of `{name}.{member}` must be at least {least}"))
                    }
                    stated => Ok(stated.copied().unwrap_or(least)),
                };
                let (align, size) = (stated("align", least.align)?, stated("size", least.size)?);
                member.offset = fit(whole.size.next_multiple_of(align))?;
                whole = Layout { align: whole.align.max(align), size: u64::from(member.offset) + size };
            }
            *span = fit(whole.size.next_multiple_of(whole.align))?;
            Some(Layout { size: (*span).into(), ..whole })
        }
        _ => None,
    })
}

/// `text` with a space in place of each comment.
fn without_comments(text: &str) -> String {
    const LINE_BREAKS: [char; 7] = ['\n', '\u{B}', '\u{C}', '\r', '\u{85}', '\u{2028}', '\u{2029}'];
    let (mut code, mut rest, mut depth) = (String::new(), text, 0);
    while let Some(next) = rest.chars().next() {
        let (length, kept) = match rest.get(..2) {
            Some("//") if depth == 0 => (rest.find(LINE_BREAKS).unwrap_or(rest.len()), ' '),
            Some("/*") => {
                depth += 1;
                (2, ' ')
            }
            Some("*/") if depth > 0 => {
                depth -= 1;
                (2, ' ')
            }
            // WGSL counts the marks of direction as blank.
            _ if depth > 0 || matches!(next, '\u{200E}' | '\u{200F}') => (next.len_utf8(), ' '),
            _ => (next.len_utf8(), next),
        };
        code.push(kept);
        rest = &rest[length..];
    }
    code
}

/// Each `@align` and `@size` of valid code, with its argument in parentheses.
fn attributes(code: &str) -> Vec<(Attribute<'_>, &str)> {
    let mut found = Vec::new();
    // The members of a struct lie between two braces, with no other brace between them.
    let pieces: Vec<_> = code.split(['{', '}']).collect();
    for pair in pieces.windows(2) {
        let mut words =
            pair[0].rsplit(|c: char| c.is_whitespace() || c == ';').filter(|word| !word.is_empty());
        let (Some(name), Some("struct")) = (words.next(), words.next()) else { continue };
        // The attributes of a member come before its colon, and after that of the member before.
        for (position, before_colon) in pair[1].split(':').enumerate() {
            for attribute in before_colon.split('@').skip(1) {
                let Some((open, close)) = attribute.find('(').zip(attribute.rfind(')')) else { continue };
                if let kind @ ("align" | "size") = attribute[..open].trim() {
                    found.push(((name, position, kind), &attribute[open..=close]));
                }
            }
        }
    }
    found
}

/// The arguments may be any constant expressions, so each becomes a constant at the end of the text.
fn evaluate<'t>(
    text: &str,
    attributes: &[(Attribute<'t>, &str)],
) -> Result<HashMap<Attribute<'t>, u64>, naga::front::wgsl::ParseError> {
    const PREFIX: &str = "opweave_layout_attribute_";
    let mut extended = text.to_owned();
    for (number, (_, argument)) in attributes.iter().enumerate() {
        _ = write!(extended, "\nconst {PREFIX}{number} = u32{argument};");
    }
    let module = naga::front::wgsl::parse_str(&extended)?;
    let values = module.constants.iter().filter_map(|(_, constant)| {
        let number: usize = constant.name.as_deref()?.strip_prefix(PREFIX)?.parse().ok()?;
        let Expression::Literal(Literal::U32(value)) = module.global_expressions[constant.init] else {
            return None;
        };
        Some((attributes.get(number)?.0, value.into()))
    });
    Ok(values.collect())
}
