//! Joins the names of a chunk that was read apart to those of the text before it.
//!
//! There, each name from outside got a placeholder or a block of its own, as if it were defined further on.

use crate::ir::{Ir, Shift, Value};
use crate::text::read::name_table::{Binding, Key, OwnedKey};
use crate::text::read::placeholders::Placeholder;
use crate::text::read::scopes::{Label, Scopes};

/// How the names of a chunk fit those around it.
pub(super) struct Merge {
    /// The names of the chunk, without its placeholders.
    chunk: Scopes,
    /// Each placeholder of the chunk, and the outer value or placeholder that it stands for.
    imports: Vec<(Placeholder, Option<Value>)>,
    /// The name and number of each outer placeholder that the chunk defines, and its value there.
    exports: Vec<(OwnedKey, u32, Value)>,
}

impl Merge {
    /// Gives nothing if reading the chunk in order would have given an error about a name. `ir` and `chunk_ir` hold
    /// the values of `outer` and of `chunk`.
    pub(super) fn plan(outer: &Scopes, ir: &Ir<'_>, mut chunk: Scopes, chunk_ir: &Ir<'_>) -> Option<Self> {
        let agree = |outside: Value, inside: Value| ir.type_of(outside) == chunk_ir.type_of(inside);
        let is_new = |name| outer.values.get(name).is_none();

        let mut exports = Vec::new();
        for (name, binding) in chunk.values.iter() {
            is_new(name).then_some(())?;
            for (number, placeholder) in placeholders_for(outer, name, binding) {
                let value = chunk_ir.value_at(binding.first + number);
                exports.push(agree(placeholder, value).then(|| (name.to_owned(), number, value))?);
            }
        }

        let is_private =
            |(name, binding)| is_new(name) && placeholders_for(outer, name, binding).next().is_none();
        let is_unique = |((name, _), label): ((Key<'_>, Binding), &Label)| {
            !label.is_defined || outer.find_label(name).is_none_or(|index| !outer.labels[index].is_defined)
        };
        if !chunk.values.forgotten().all(is_private) || !chunk.blocks.iter().zip(&chunk.labels).all(is_unique)
        {
            return None;
        }

        let mut imports = Vec::new();
        for placeholder in std::mem::take(&mut chunk.placeholders).into_vec() {
            let (name, number) = (placeholder.name.key(), placeholder.number);
            let known = match outer.values.get(name) {
                Some(binding) => Some((number < binding.count).then(|| ir.value_at(binding.first + number))?),
                None => outer.placeholders.get(name, number),
            };
            known.is_none_or(|known| agree(known, placeholder.value)).then_some(())?;
            imports.push((placeholder, known));
        }
        // The order of a value's uses must not depend on that of a hash table.
        imports.sort_by_key(|(placeholder, _)| placeholder.value.index());
        Some(Self { chunk, imports, exports })
    }

    /// `ir` has taken the nodes of the chunk with this `shift`, and the text of those begins at `offset`.
    pub(super) fn apply(self, outer: &mut Scopes, ir: &mut Ir<'_>, shift: Shift, offset: u32) {
        let Self { chunk, imports, exports } = self;
        for (placeholder, known) in imports {
            let (value, first_use) = (shift.value(placeholder.value), placeholder.first_use.moved_by(offset));
            match known {
                Some(known) => ir.replace_all_uses(value, known),
                None => outer.placeholders.add(Placeholder { value, first_use, ..placeholder }),
            }
        }
        for (name, binding) in chunk.values.iter() {
            let first = shift.value(ir.value_at(binding.first)).index() as u32;
            outer.values.push(name, Binding { first, ..binding });
        }
        for (name, number, value) in exports {
            if let Some(placeholder) = outer.placeholders.remove(name.key(), number) {
                ir.replace_all_uses(placeholder.value, shift.value(value));
            }
        }
        for ((name, _), label) in chunk.blocks.iter().zip(chunk.labels) {
            let label = Label {
                block: shift.block(label.block),
                first_use: label.first_use.moved_by(offset),
                ..label
            };
            match outer.find_label(name).map(|index| &mut outer.labels[index]) {
                Some(known) if label.is_defined => {
                    ir.replace_all_branches(std::mem::replace(known, label).block, label.block)
                }
                Some(known) => ir.replace_all_branches(label.block, known.block),
                None => _ = outer.add_label(name, label),
            }
        }
    }
}

/// The placeholders of `scopes` for the values that a name is about to get, with their numbers.
fn placeholders_for<'a>(
    scopes: &'a Scopes,
    name: Key<'a>,
    binding: Binding,
) -> impl Iterator<Item = (u32, Value)> {
    let count = if scopes.placeholders.is_empty() { 0 } else { binding.count };
    (0..count).filter_map(move |number| Some((number, scopes.placeholders.get(name, number)?)))
}
