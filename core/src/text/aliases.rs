//! Chooses the aliases of a file, in MLIR's order: by how deeply they nest other aliases, types first, then
//! by stem, then by first use.

use std::ops::Range;

use foldhash::HashMap;

use super::Printer;
use super::printer::Form;
use crate::Context;
use crate::attrs::LocationAttr;
use crate::entity::Child;
use crate::limits::with_stack;
use crate::sorting::sort_by_key;

/// One use of something that has or holds an alias.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub(super) child: Child,
    /// Whether the use may come before the definition, as only an op's own location may.
    pub(super) may_trail: bool,
}

struct Node {
    child: Child,
    stem: Option<&'static str>,
    /// Zero if neither it nor any part has an alias.
    depth: u32,
    may_trail: bool,
    parts: Vec<usize>,
    /// In `names`; empty if it has no alias.
    name: Range<usize>,
}

#[derive(Default)]
pub(super) struct Aliases {
    nodes: Vec<Node>,
    /// For each index in the interner, one more than that of its node. A file may have a location for each op, and
    /// this keeps those of neighbours together.
    indices: Vec<u32>,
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
            (node.depth, matches!(node.child, Child::Attr(_)), node.stem)
        });

        let mut counts = HashMap::<&str, usize>::default();
        for &index in &this.order {
            let (node, start) = (&mut this.nodes[index], this.names.len());
            let stem = node.stem.unwrap_or_default();
            let number = *counts.entry(stem).and_modify(|count| *count += 1).or_default();
            let sigil = if matches!(node.child, Child::Type(_)) { "!" } else { "#" };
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
            let is_new = self.index_of(visit.child).is_none();
            let depth = if is_new { ctx.interner.summary(visit.child).depth } else { 0 };
            with_stack(depth, || self.visit(ctx, visit));
        }
        self.nodes[known..].iter().any(|node| node.stem.is_some())
    }

    fn visit(&mut self, ctx: &Context, Visit { child, may_trail }: Visit) -> Option<usize> {
        if let Some(index) = self.index_of(child) {
            if !may_trail {
                self.define_first(index);
            }
            return Some(index);
        }
        let value = &ctx.interner.entry_of(child).filter(|entry| entry.summary.depends_on_file)?.value;
        let (index, stem) = (self.nodes.len(), value.alias());
        let key = child.index()? as usize;
        self.indices.resize(self.indices.len().max(key + 1), 0);
        self.indices[key] = index as u32 + 1;
        self.nodes.push(Node {
            child,
            stem,
            depth: stem.is_some().into(),
            may_trail,
            parts: Vec::new(),
            name: 0..0,
        });
        let mut children = Vec::new();
        // Packed locations are no children of their parent, but they get aliases all the same.
        if let Some(location) = (&**value as &dyn std::any::Any).downcast_ref::<LocationAttr>() {
            children.extend(location.parts().into_iter().map(|part| Child::Attr(part.to_attr(ctx))));
        }
        value.children(&mut |part| children.push(part));
        let parts: Vec<_> =
            children.into_iter().filter_map(|child| self.visit(ctx, Visit { child, may_trail })).collect();
        if let Some(deepest @ 1..) = parts.iter().map(|&part| self.nodes[part].depth).max() {
            self.nodes[index].depth = deepest + 1;
        }
        self.nodes[index].parts = parts;
        Some(index)
    }

    #[inline]
    fn index_of(&self, child: Child) -> Option<usize> {
        (*self.indices.get(child.index()? as usize)? as usize).checked_sub(1)
    }

    fn define_first(&mut self, index: usize) {
        let mut pending = if self.nodes[index].may_trail { vec![index] } else { Vec::new() };
        while let Some(index) = pending.pop() {
            if std::mem::take(&mut self.nodes[index].may_trail) {
                pending.extend(&self.nodes[index].parts);
            }
        }
    }

    pub(super) fn name(&self, child: Child) -> Option<&str> {
        Some(&self.names[self.nodes[self.index_of(child)?].name.clone()]).filter(|name| !name.is_empty())
    }

    /// Prints the definitions that follow the module, or those that precede it.
    pub(super) fn print(&self, p: &mut Printer<'_>, trailing: bool) {
        for &index in self.order.iter().filter(|&&index| self.nodes[index].may_trail == trailing) {
            p.text(&self.names[self.nodes[index].name.clone()])
                .text(" = ")
                .entity(self.nodes[index].child, Form::Expanded)
                .text("\n");
        }
    }
}
