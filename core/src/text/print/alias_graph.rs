//! Finds what has or holds an alias in a file, and how those nest. Nothing here recurses.

use std::any::Any;
use std::ops::Range;
use std::sync::Arc;

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use hashbrown::HashTable;

use super::buffer::widened;
use super::cache::PrintCache;
use crate::Context;
use crate::attrs::{Location, LocationAttr, Opaque};
use crate::entity::Child;
use crate::room::push_temporary;
use crate::text::aliasable::Aliasable;
use crate::text::builtin::LOCATION_ALIAS;
use crate::text::format::entity::alias_of;
use crate::types::Type;

/// One use of something that has or holds an alias.
#[derive(Clone, Copy)]
pub(crate) struct Visit {
    pub(crate) subject: Aliasable,
    pub(crate) usage: Usage,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Usage {
    /// The definition must come first.
    Ordinary,
    /// The definition may follow, as only that of an op's own location may.
    Trailing,
    /// MLIR makes no alias for this use. Only unregistered text in it keeps those that it has.
    Unaliased,
}

/// A file may have one for each op, so it is kept small.
pub(super) struct Node {
    pub(super) subject: Aliasable,
    /// In `stems`, if it has an alias.
    pub(super) stem: Option<u32>,
    /// Whether its stem is the name under which unregistered text read it.
    pub(super) is_kept: bool,
    pub(super) may_trail: bool,
    /// In `parts`.
    parts: Range<u32>,
}

#[derive(Default)]
pub(super) struct AliasGraph {
    /// In the order of their first uses.
    pub(super) nodes: Vec<Node>,
    /// The nodes of the parts of each node.
    parts: Vec<u32>,
    /// The nodes that have parts, each after those.
    holders: Vec<u32>,
    pub(super) stems: Vec<Arc<str>>,
    stem_numbers: HashMap<Arc<str>, u32>,
    /// Names, with their sigils, that mean something else in unregistered text.
    pub(super) reserved: HashSet<Box<[u8]>>,
    /// Grows with each alias and each reserved name.
    pub(super) discoveries: usize,
    /// For each index in the interner, one more than that of its node.
    indices: Vec<u32>,
    /// The nodes of the locations and types that live in their handles.
    packed: HashTable<(Location, u32)>,
    scalars: HashMap<Type, u32>,
    hasher: RandomState,
    /// What has been searched for unregistered text, in [`Usage::Unaliased`].
    searched: HashSet<Child>,
}

enum Task<'c> {
    /// With the name under which unregistered text read it.
    Enter(Aliasable, Option<&'c str>),
    /// All the parts of this node have been entered.
    Leave(usize, Vec<Aliasable>),
}

impl AliasGraph {
    pub(super) fn with_room_for(packed_locations: usize) -> Self {
        Self { packed: HashTable::with_capacity(packed_locations), ..Self::default() }
    }

    pub(super) fn add_all(&mut self, ctx: &Context, visits: impl Iterator<Item = Visit>) {
        let mut tasks = Vec::new();
        for Visit { subject, usage } in visits {
            if usage == Usage::Unaliased {
                tasks.extend(
                    self.unregistered_in(ctx, subject)
                        .into_iter()
                        .rev()
                        .map(|found| Task::Enter(found, None)),
                );
            } else {
                tasks.push(Task::Enter(subject, None));
            }
            while let Some(task) = tasks.pop() {
                match task {
                    Task::Enter(subject, kept) => {
                        let node =
                            self.enter(ctx, subject, kept.is_some(), usage == Usage::Trailing, &mut tasks);
                        node.zip(kept).inspect(|&(node, name)| self.keep(node, name));
                    }
                    Task::Leave(node, parts) => self.leave(node, &parts),
                }
            }
        }
    }

    /// The outermost unregistered types and attributes in `subject` that bear on aliases.
    fn unregistered_in(&mut self, ctx: &Context, subject: Aliasable) -> Vec<Aliasable> {
        let Aliasable::Entity(root) = subject else { return Vec::new() };
        if self.searched.contains(&root) {
            return Vec::new();
        }
        let (mut pending, mut found) = (vec![root], Vec::new());
        while let Some(child) = pending.pop() {
            let is_new =
                ctx.extension::<PrintCache>().depends_on_file(ctx, child) && self.searched.insert(child);
            let Some(entry) = ctx.interner.entry_of(child).filter(|_| is_new) else { continue };
            match Opaque::of(&*entry.value) {
                Some(opaque) if !opaque.parts.is_empty() => found.push(Aliasable::Entity(child)),
                opaque => {
                    opaque.inspect(|opaque| self.reserve_free_names(opaque));
                    entry.value.children(&mut |part| pending.push(part));
                }
            }
        }
        found
    }

    /// The node of `subject`, if it needs one. Its parts are left to the `tasks`.
    fn enter<'c>(
        &mut self,
        ctx: &'c Context,
        subject: Aliasable,
        is_kept: bool,
        may_trail: bool,
        tasks: &mut Vec<Task<'c>>,
    ) -> Option<usize> {
        if let Some(node) = self.node_of(subject) {
            if !may_trail {
                self.define_first(node);
            }
            return Some(node);
        }
        let Aliasable::Entity(child) = subject else {
            return Some(self.add(subject, Some(LOCATION_ALIAS), may_trail));
        };
        let depends_on_file = ctx.extension::<PrintCache>().depends_on_file(ctx, child);
        let Some(entry) = ctx.interner.entry_of(child).filter(|_| depends_on_file) else {
            return is_kept.then(|| self.add(subject, None, may_trail));
        };
        let value = &*entry.value;
        let location = (value as &dyn Any).downcast_ref::<LocationAttr>();
        // A location shares its alias with the attribute that spells it out.
        if let Some(packed) = location.and_then(|location| location.packed(ctx)) {
            let node = self.enter(ctx, Aliasable::Location(packed), false, may_trail, tasks)?;
            self.index(subject, node);
            return Some(node);
        }
        let node = self.add(subject, alias_of(ctx, value).as_deref(), may_trail);
        // Packed locations are no children of their parent, but they get aliases all the same.
        let mut parts = Vec::from_iter(location.into_iter().flat_map(LocationAttr::parts).map(Aliasable::of));
        value.children(&mut |part| parts.push(Aliasable::Entity(part)));
        let opaque = Opaque::of(value).inspect(|opaque| self.reserve_free_names(opaque));
        let kept_name = |position: usize| opaque?.parts.get(position)?.alias.as_deref();
        tasks.push(Task::Leave(node, parts.clone()));
        tasks.extend(
            parts
                .into_iter()
                .enumerate()
                .rev()
                .map(|(position, part)| Task::Enter(part, kept_name(position))),
        );
        Some(node)
    }

    fn leave(&mut self, node: usize, parts: &[Aliasable]) {
        let start = self.parts.len() as u32;
        for &part in parts {
            self.parts.extend(self.node_of(part).map(|part| part as u32));
        }
        self.nodes[node].parts = start..self.parts.len() as u32;
        self.holders.extend((start < self.parts.len() as u32).then_some(node as u32));
    }

    fn add(&mut self, subject: Aliasable, stem: Option<&str>, may_trail: bool) -> usize {
        let stem = stem.map(|stem| self.add_stem(stem));
        let node = self.nodes.len();
        push_temporary(&mut self.nodes, Node { subject, stem, is_kept: false, may_trail, parts: 0..0 });
        self.index(subject, node);
        node
    }

    /// Gives a node the name that it was read under, unless it has an alias.
    fn keep(&mut self, node: usize, name: &str) {
        if self.nodes[node].stem.is_none() {
            self.nodes[node].stem = Some(self.add_stem(name));
            self.nodes[node].is_kept = true;
        }
    }

    fn add_stem(&mut self, stem: &str) -> u32 {
        self.discoveries += 1;
        self.stem_numbers.get(stem).copied().unwrap_or_else(|| {
            let (stem, number) = (Arc::<str>::from(stem), self.stems.len() as u32);
            self.stem_numbers.insert(stem.clone(), number);
            self.stems.push(stem);
            number
        })
    }

    fn reserve_free_names(&mut self, opaque: &Opaque) {
        opaque
            .free_names()
            .for_each(|name| self.discoveries += usize::from(self.reserved.insert(name.into())));
    }

    fn index(&mut self, subject: Aliasable, node: usize) {
        match subject {
            Aliasable::Entity(Child::Type(ty)) if ty.index().is_none() => {
                _ = self.scalars.insert(ty, node as u32)
            }
            Aliasable::Entity(child) => {
                let key = child.index().unwrap_or_default() as usize;
                self.indices.resize(self.indices.len().max(key + 1), 0);
                self.indices[key] = node as u32 + 1;
            }
            Aliasable::Location(location) => {
                let hash = |&(location, _): &(Location, u32)| location.nearby_hash(&self.hasher);
                let entry = (location, node as u32);
                self.packed.insert_unique(hash(&entry), entry, hash);
            }
        }
    }

    #[inline]
    pub(super) fn node_of(&self, subject: Aliasable) -> Option<usize> {
        match subject {
            Aliasable::Entity(child) => match child.index() {
                Some(index) => (*self.indices.get(index as usize)? as usize).checked_sub(1),
                None => self.scalars.get(&child.as_type()?).map(|&node| node as usize),
            },
            Aliasable::Location(location) => {
                let found =
                    self.packed.find(location.nearby_hash(&self.hasher), |&(other, _)| other == location);
                found.map(|&(_, node)| node as usize)
            }
        }
    }

    fn parts_of(&self, node: usize) -> impl Iterator<Item = usize> {
        self.parts[widened(&self.nodes[node].parts)].iter().map(|&part| part as usize)
    }

    fn define_first(&mut self, node: usize) {
        let mut pending = if self.nodes[node].may_trail { vec![node] } else { Vec::new() };
        while let Some(node) = pending.pop() {
            if std::mem::take(&mut self.nodes[node].may_trail) {
                pending.extend(self.parts_of(node));
            }
        }
    }

    /// How deeply each node nests aliases. Zero if neither it nor any part has one.
    pub(super) fn depths(&self) -> Vec<u32> {
        let mut depths: Vec<u32> = self.nodes.iter().map(|node| node.stem.is_some().into()).collect();
        for holder in self.holders.iter().map(|&holder| holder as usize) {
            if let Some(deepest @ 1..) = self.parts_of(holder).map(|part| depths[part]).max() {
                depths[holder] = deepest + 1;
            }
        }
        depths
    }
}
