//! Chooses the aliases of a file, in MLIR's order: by how deeply they nest other aliases, types first, then
//! by stem, then by first use.

use std::borrow::Cow;
use std::ops::Range;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::cache::PrintCache;
use crate::Context;
use crate::attrs::{Location, LocationAttr};
use crate::entity::Child;
use crate::limits::with_stack;
use crate::room::push_temporary;
use crate::text::aliasable::Aliasable;
use crate::text::builtin::LOCATION_ALIAS;
use crate::text::format::entity::alias_of;

/// One use of something that has or holds an alias.
#[derive(Clone, Copy)]
pub(crate) struct Visit {
    pub(crate) subject: Aliasable,
    /// Whether the use may come before the definition, as only an op's own location may.
    pub(crate) may_trail: bool,
}

/// A file may have one for each op, so it is kept small.
struct Node {
    subject: Aliasable,
    /// In `stems`, if it has an alias.
    stem: Option<u16>,
    /// Zero if neither it nor any part has an alias.
    depth: u32,
    may_trail: bool,
    /// In `parts`.
    parts: Range<u32>,
    /// In `names`; empty if it has no alias.
    name: Range<u32>,
}

fn widened(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

impl Node {
    fn is_type(&self) -> bool {
        matches!(self.subject, Aliasable::Entity(Child::Type(_)))
    }
}

#[derive(Default)]
pub(crate) struct Aliases {
    nodes: Vec<Node>,
    /// The nodes of the parts of each node.
    parts: Vec<u32>,
    /// Each kind of entity has few, so a search is quick.
    stems: Vec<Cow<'static, str>>,
    /// For each index in the interner, one more than that of its node.
    indices: Vec<u32>,
    /// The nodes of the locations that live in their handles.
    packed: HashTable<(Location, u32)>,
    hasher: RandomState,
    /// The names of all aliases, in one text.
    names: String,
    /// The nodes with an alias, in the order of their definitions.
    order: Vec<u32>,
}

impl Aliases {
    pub(crate) fn choose(ctx: &Context, visits: impl Iterator<Item = Visit> + Clone) -> Self {
        let mut this = Self::default();
        let packed = visits.clone().filter(|visit| matches!(visit.subject, Aliasable::Location(_))).count();
        this.packed = HashTable::with_capacity(packed);
        this.finds_more(ctx, visits);
        let mut order: Vec<_> =
            (0..).zip(&this.nodes).filter_map(|(index, node)| node.stem.map(|_| index)).collect();
        let ranks: Vec<_> =
            this.stems.iter().map(|stem| this.stems.iter().filter(|&other| other < stem).count()).collect();
        order.sort_by_key(|&index: &u32| {
            let node = &this.nodes[index as usize];
            (node.depth, !node.is_type(), node.stem.map(|stem| ranks[usize::from(stem)]))
        });

        let mut counts = vec![0_u32; this.stems.len()];
        for &index in &order {
            let (node, start) = (&mut this.nodes[index as usize], this.names.len() as u32);
            let position = usize::from(node.stem.unwrap_or_default());
            let (stem, number) = (&*this.stems[position], counts[position]);
            counts[position] += 1;
            let sigil = if node.is_type() { "!" } else { "#" };
            let gap = if stem.ends_with(|last: char| last.is_ascii_digit()) { "_" } else { "" };
            this.names.extend([sigil, stem]);
            if number > 0 {
                this.names.extend([gap, itoa::Buffer::new().format(number)]);
            }
            node.name =
                start..u32::try_from(this.names.len()).expect("the aliases of a file take under 4 GiB");
        }
        Self { order, ..this }
    }

    /// Makes the visits, and says whether they meet something with an alias for the first time.
    pub(crate) fn finds_more(&mut self, ctx: &Context, visits: impl Iterator<Item = Visit>) -> bool {
        let known = self.nodes.len();
        for visit in visits {
            let depth = match visit.subject {
                Aliasable::Entity(child) if self.index_of(visit.subject).is_none() => {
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
            Aliasable::Entity(child) => child,
            Aliasable::Location(location) => {
                let hash = |&(location, _): &(Location, u32)| location.nearby_hash(&self.hasher);
                let entry = (location, self.nodes.len() as u32);
                self.packed.insert_unique(hash(&entry), entry, hash);
                return Some(self.add(subject, Some(LOCATION_ALIAS.into()), may_trail));
            }
        };
        let value = &ctx
            .interner
            .entry_of(child)
            .filter(|_| ctx.extension::<PrintCache>().depends_on_file(ctx, child))?
            .value;
        let location = (&**value as &dyn std::any::Any).downcast_ref::<LocationAttr>();
        // A location shares its alias with the attribute that spells it out.
        let index = match location.and_then(|location| location.packed(ctx)) {
            Some(packed) => self.visit(ctx, Visit { subject: Aliasable::Location(packed), may_trail })?,
            None => self.add(subject, alias_of(ctx, &**value), may_trail),
        };
        let key = child.index()? as usize;
        self.indices.resize(self.indices.len().max(key + 1), 0);
        self.indices[key] = index as u32 + 1;
        // Packed locations are no children of their parent, but they get aliases all the same.
        let mut inside =
            location.map_or(Vec::new(), |location| location.parts().into_iter().map(Aliasable::of).collect());
        value.children(&mut |part| inside.push(Aliasable::Entity(part)));
        let parts: Vec<_> =
            inside.into_iter().filter_map(|subject| self.visit(ctx, Visit { subject, may_trail })).collect();
        let deepest = parts.iter().map(|&part| self.nodes[part].depth).max().filter(|&depth| depth > 0);
        let (node, start) = (&mut self.nodes[index], self.parts.len() as u32);
        self.parts.extend(parts.into_iter().map(|part| part as u32));
        (node.depth, node.parts) =
            (deepest.map_or(node.depth, |depth| depth + 1), start..self.parts.len() as u32);
        Some(index)
    }

    fn add(&mut self, subject: Aliasable, stem: Option<Cow<'static, str>>, may_trail: bool) -> usize {
        let stem = stem.map(|stem| {
            let known = self.stems.iter().position(|other| *other == stem);
            known.unwrap_or_else(|| {
                self.stems.push(stem);
                self.stems.len() - 1
            }) as u16
        });
        let node = Node { subject, stem, depth: stem.is_some().into(), may_trail, parts: 0..0, name: 0..0 };
        push_temporary(&mut self.nodes, node);
        self.nodes.len() - 1
    }

    #[inline]
    fn index_of(&self, subject: Aliasable) -> Option<usize> {
        match subject {
            Aliasable::Entity(child) => (*self.indices.get(child.index()? as usize)? as usize).checked_sub(1),
            Aliasable::Location(location) => {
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
                pending
                    .extend(self.parts[widened(&self.nodes[index].parts)].iter().map(|&part| part as usize));
            }
        }
    }

    pub(crate) fn name(&self, subject: Aliasable) -> Option<&str> {
        Some(&self.names[widened(&self.nodes[self.index_of(subject)?].name)]).filter(|name| !name.is_empty())
    }

    /// The names and subjects of the definitions that follow the module, or of those that precede it.
    pub(crate) fn definitions(&self, trailing: bool) -> impl Iterator<Item = (&str, Aliasable)> {
        let nodes = self.order.iter().map(|&index| &self.nodes[index as usize]);
        nodes
            .filter(move |node| node.may_trail == trailing)
            .map(|node| (&self.names[widened(&node.name)], node.subject))
    }
}
