//! Chooses the aliases of a file, in MLIR's order: by how deeply they nest other aliases, types first, then
//! by stem, then by first use.

use std::ops::Range;

use foldhash::HashMap;
use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::Printer;
use super::meanings::Subject;
use super::printer::Form;
use crate::Context;
use crate::attrs::{Location, LocationAttr};
use crate::entity::{Child, Entity};
use crate::limits::with_stack;
use crate::sorting::sort_by_key;

/// One use of something that has or holds an alias.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub(super) subject: Subject,
    /// Whether the use may come before the definition, as only an op's own location may.
    pub(super) may_trail: bool,
}

struct Node {
    subject: Subject,
    stem: Option<&'static str>,
    /// Zero if neither it nor any part has an alias.
    depth: u32,
    may_trail: bool,
    parts: Vec<usize>,
    /// In `names`; empty if it has no alias.
    name: Range<usize>,
}

impl Node {
    fn is_type(&self) -> bool {
        matches!(self.subject, Subject::Entity(Child::Type(_)))
    }
}

#[derive(Default)]
pub(super) struct Aliases {
    nodes: Vec<Node>,
    /// For each index in the interner, one more than that of its node.
    indices: Vec<u32>,
    /// The nodes of the locations that live in their handles.
    packed: HashTable<(Location, u32)>,
    hasher: RandomState,
    /// The names of all aliases, in one text.
    names: String,
    /// The nodes with an alias, in the order of their definitions.
    order: Vec<usize>,
}

impl Aliases {
    pub(super) fn choose(ctx: &Context, visits: impl Iterator<Item = Visit>) -> Self {
        let mut this = Self::default();
        this.finds_more(ctx, visits);
        this.order = (0..this.nodes.len()).filter(|&index| this.nodes[index].stem.is_some()).collect();
        sort_by_key(&mut this.order, |&index| {
            let node = &this.nodes[index];
            (node.depth, !node.is_type(), node.stem)
        });

        let mut counts = HashMap::<&str, usize>::default();
        for &index in &this.order {
            let (node, start) = (&mut this.nodes[index], this.names.len());
            let stem = node.stem.unwrap_or_default();
            let number = *counts.entry(stem).and_modify(|count| *count += 1).or_default();
            let sigil = if node.is_type() { "!" } else { "#" };
            let gap = if stem.ends_with(|last: char| last.is_ascii_digit()) { "_" } else { "" };
            this.names.extend([sigil, stem]);
            if number > 0 {
                this.names.extend([gap, itoa::Buffer::new().format(number)]);
            }
            node.name = start..this.names.len();
        }
        this
    }

    /// Makes the visits, and says whether they meet something with an alias for the first time.
    pub(super) fn finds_more(&mut self, ctx: &Context, visits: impl Iterator<Item = Visit>) -> bool {
        let known = self.nodes.len();
        for visit in visits {
            let depth = match visit.subject {
                Subject::Entity(child) if self.index_of(visit.subject).is_none() => {
                    ctx.interner.summary(child).depth
                }
                _ => 0,
            };
            with_stack(depth, || self.visit(ctx, visit));
        }
        self.nodes[known..].iter().any(|node| node.stem.is_some())
    }

    fn visit(&mut self, ctx: &Context, Visit { subject, may_trail }: Visit) -> Option<usize> {
        if let Some(index) = self.index_of(subject) {
            if !may_trail {
                self.define_first(index);
            }
            return Some(index);
        }
        let child = match subject {
            Subject::Entity(child) => child,
            Subject::Location(location) => {
                let hash = |&(location, _): &(Location, u32)| location.nearby_hash(&self.hasher);
                let entry = (location, self.nodes.len() as u32);
                self.packed.insert_unique(hash(&entry), entry, hash);
                return Some(self.add(subject, LocationAttr::Unknown.alias(), may_trail));
            }
        };
        let value = &ctx.interner.entry_of(child).filter(|entry| entry.summary.depends_on_file)?.value;
        let location = (&**value as &dyn std::any::Any).downcast_ref::<LocationAttr>();
        // A location shares its alias with the attribute that spells it out.
        let index = match location.and_then(|location| location.packed(ctx)) {
            Some(packed) => self.visit(ctx, Visit { subject: Subject::Location(packed), may_trail })?,
            None => self.add(subject, value.alias(), may_trail),
        };
        let key = child.index()? as usize;
        self.indices.resize(self.indices.len().max(key + 1), 0);
        self.indices[key] = index as u32 + 1;
        // Packed locations are no children of their parent, but they get aliases all the same.
        let mut inside =
            location.map_or(Vec::new(), |location| location.parts().into_iter().map(Subject::of).collect());
        value.children(&mut |part| inside.push(Subject::Entity(part)));
        for subject in inside {
            let Some(part) = self.visit(ctx, Visit { subject, may_trail }) else { continue };
            let depth = self.nodes[part].depth;
            let node = &mut self.nodes[index];
            node.depth = node.depth.max(if depth == 0 { 0 } else { depth + 1 });
            node.parts.push(part);
        }
        Some(index)
    }

    fn add(&mut self, subject: Subject, stem: Option<&'static str>, may_trail: bool) -> usize {
        self.nodes.push(Node {
            subject,
            stem,
            depth: stem.is_some().into(),
            may_trail,
            parts: Vec::new(),
            name: 0..0,
        });
        self.nodes.len() - 1
    }

    #[inline]
    fn index_of(&self, subject: Subject) -> Option<usize> {
        match subject {
            Subject::Entity(child) => (*self.indices.get(child.index()? as usize)? as usize).checked_sub(1),
            Subject::Location(location) => {
                let found =
                    self.packed.find(location.nearby_hash(&self.hasher), |&(other, _)| other == location);
                found.map(|&(_, index)| index as usize)
            }
        }
    }

    fn define_first(&mut self, index: usize) {
        let mut pending = if self.nodes[index].may_trail { vec![index] } else { Vec::new() };
        while let Some(index) = pending.pop() {
            if std::mem::take(&mut self.nodes[index].may_trail) {
                pending.extend(&self.nodes[index].parts);
            }
        }
    }

    pub(super) fn name(&self, subject: Subject) -> Option<&str> {
        Some(&self.names[self.nodes[self.index_of(subject)?].name.clone()]).filter(|name| !name.is_empty())
    }

    /// Prints the definitions that follow the module, or those that precede it.
    pub(super) fn print(&self, p: &mut Printer<'_>, trailing: bool) {
        for &index in self.order.iter().filter(|&&index| self.nodes[index].may_trail == trailing) {
            p.text(&self.names[self.nodes[index].name.clone()])
                .text(" = ")
                .subject(self.nodes[index].subject, Form::Expanded)
                .text("\n");
        }
    }
}
