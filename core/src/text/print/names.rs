//! Names values and blocks for printing, as MLIR does.
//!
//! A region is numbered whole, and then the regions nested in it, last first. In custom form each of those
//! goes on from where its parent ended, so siblings reuse numbers. In generic form no number is reused.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use foldhash::HashMap;
use hashbrown::HashTable;

use super::buffer::widened;
use crate::ir::{Block, BlockRef, OpRef, RegionRef, Value};
use crate::op_interface;
use crate::paged_vec::PagedVec;
use crate::schema::{Field, Traits};
use crate::text::format::spelling::Spelling;

/// An op whose results are printed with names that depend on the op. For a name that is always the same,
/// `#[result(name = "...")]` is enough.
#[op_interface]
pub trait ResultNames<'ir> {
    /// Appends the name of the result at `index` to `name`. Leaving it empty gives a number.
    fn result_name(self, index: usize, name: &mut String);
}

/// An op whose blocks' arguments are printed with names that depend on the op. For a name that all arguments of a
/// region's first block share, `#[region(name = "...")]` is enough.
#[op_interface]
pub trait ArgumentNames<'ir> {
    /// Appends the name of the argument at `index` of `block`, which is in one of the op's regions, to `name`.
    /// Leaving it empty gives a number.
    fn argument_name(self, block: BlockRef<'ir>, index: usize, name: &mut String);
}

/// How a value is printed after its `%`.
pub(crate) enum ValueName<'a> {
    Number(u32),
    Argument(u32),
    Text(&'a str),
    /// It is defined outside what is printed.
    Unknown,
}

// The low bits of an entry say what the rest of it is.
const NUMBER: u32 = 1;
const ARGUMENT: u32 = 2;
const TEXT: u32 = 3;
const IN_GROUP: u32 = 4;
const SHIFT: u32 = 3;

/// Each thread copies the module's own names, so they must be few.
const MOST_TO_COPY: usize = 4096;

/// By the index of a value or block.
#[derive(Clone, Default)]
struct Entries {
    /// For a whole module. Threads that name different functions share it.
    shared: Arc<[AtomicU32]>,
    /// For a part, which should not pay for the size of the whole.
    own: PagedVec<u32>,
}

impl Entries {
    fn shared(length: usize) -> Self {
        Self { shared: (0..length).map(|_| AtomicU32::new(0)).collect(), ..Self::default() }
    }

    #[inline(always)]
    fn get(&self, index: usize) -> u32 {
        self.shared.get(index).map_or_else(|| self.own[index], |entry| entry.load(Relaxed))
    }

    #[inline(always)]
    fn set(&mut self, index: usize, entry: u32) {
        match self.shared.get(index) {
            Some(shared) => shared.store(entry, Relaxed),
            None => self.own[index] = entry,
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Names {
    values: Entries,
    /// For a result that shares its name: its position in the group, and the size of the group.
    members: HashMap<Value, (u32, u32)>,
    blocks: Entries,
    texts: Vec<Range<u32>>,
    pool: String,
    /// How deep the regions nest.
    pub(crate) depth: u32,
    /// Where to go on from, if the regions of a module's ops are still to be named.
    unfinished: Option<Box<Namer>>,
}

#[derive(Clone, Copy, Default)]
struct Counters {
    value: u32,
    argument: u32,
    conflict: u32,
}

#[derive(Clone)]
struct Namer {
    names: Names,
    is_generic: bool,
    next: Counters,
    /// The texts in use in this region and those around it, as a stack and as a set.
    taken: Vec<u32>,
    table: HashTable<u32>,
    hasher: foldhash::fast::RandomState,
    scratch: String,
}

impl Names {
    pub(crate) fn of(top: OpRef<'_>, is_generic: bool) -> Self {
        let mut namer = Namer::new(top, is_generic);
        namer.name_results(top);
        namer.name_regions(top.regions().to_vec());
        namer.names
    }

    /// Names only what a module itself defines, and leaves the rest to [`completed`](Self::completed). In custom
    /// form the contents of its ops do not depend on each other, so threads can name them as they print.
    pub(crate) fn of_module(module: OpRef<'_>, is_generic: bool) -> Self {
        let (mut namer, mut nested) = (Namer::new(module, is_generic), Vec::new());
        namer.name_region(module.region(0), &mut nested);
        if is_generic || namer.names.texts.len() + namer.names.members.len() > MOST_TO_COPY {
            namer.name_regions(nested);
            return namer.names;
        }
        Self { unfinished: Some(Box::new(namer.clone())), ..namer.names }
    }

    /// The names for printing these ops of the module.
    pub(crate) fn completed<'ir>(&self, ops: impl Iterator<Item = OpRef<'ir>>) -> Cow<'_, Self> {
        let Some(mut namer) = self.unfinished.clone() else { return Cow::Borrowed(self) };
        namer.name_regions(ops.flat_map(OpRef::regions).collect());
        Cow::Owned(namer.names)
    }

    /// The op from which to number, so that `op` prints as it would in its function.
    pub(crate) fn scope_of(op: OpRef<'_>) -> OpRef<'_> {
        op.ancestors().find(|outer| outer.has(Traits::ISOLATED) || outer.parent().is_none()).unwrap_or(op)
    }

    /// The name of a value, and its position and group size if it shares the name.
    #[inline]
    pub(crate) fn value(&self, value: Value) -> (ValueName<'_>, Option<(u32, u32)>) {
        let entry = self.values.get(value.index());
        let name = match entry & TEXT {
            NUMBER => ValueName::Number(entry >> SHIFT),
            ARGUMENT => ValueName::Argument(entry >> SHIFT),
            TEXT => ValueName::Text(self.text(entry >> SHIFT)),
            _ => ValueName::Unknown,
        };
        (name, if entry & IN_GROUP == 0 { None } else { self.members.get(&value).copied() })
    }

    pub(crate) fn block(&self, block: Block) -> u32 {
        self.blocks.get(block.index())
    }

    fn text(&self, index: u32) -> &str {
        &self.pool[widened(&self.texts[index as usize])]
    }
}

fn take(counter: &mut u32) -> u32 {
    *counter += 1;
    *counter - 1
}

impl Namer {
    fn new(top: OpRef<'_>, is_generic: bool) -> Self {
        let table =
            |length| if top == top.ir().root() { Entries::shared(length) } else { Entries::default() };
        let names = Names {
            values: table(top.ir().value_capacity()),
            blocks: table(top.ir().block_capacity()),
            ..Names::default()
        };
        let (next, taken, table, hasher, scratch) = Default::default();
        Self { names, is_generic, next, taken, table, hasher, scratch }
    }

    fn name_regions(&mut self, mut nested: Vec<RegionRef<'_>>) {
        let mut pending: Vec<_> =
            nested.drain(..).map(|region| (region, self.next, self.taken.len(), 1)).collect();
        while let Some((region, counters, taken, depth)) = pending.pop() {
            self.release(taken);
            if !self.is_generic {
                self.next = counters;
            }
            self.name_region(region, &mut nested);
            self.names.depth = self.names.depth.max(depth);
            pending.extend(nested.drain(..).map(|region| (region, self.next, self.taken.len(), depth + 1)));
        }
    }

    fn name_region<'ir>(&mut self, region: RegionRef<'ir>, nested: &mut Vec<RegionRef<'ir>>) {
        let owner =
            region.parent().filter(|op| !self.is_generic && Spelling::of(op.schema()).names_arguments);
        if let Some(owner) = owner {
            self.name_arguments(owner, region);
        }
        for (block, number) in region.blocks().zip(0..) {
            self.names.blocks.set(block.id().index(), number);
            for argument in block.arguments() {
                if owner.is_some() && self.names.values.get(argument.index()) != 0 {
                    continue;
                }
                self.names.values.set(
                    argument.index(),
                    match number {
                        0 => take(&mut self.next.argument) << SHIFT | ARGUMENT,
                        _ => take(&mut self.next.value) << SHIFT | NUMBER,
                    },
                );
            }
            for op in block.ops() {
                self.name_results(op);
                if !op.regions().is_empty() {
                    nested.extend(op.regions());
                }
            }
        }
    }

    /// Gives the arguments of all blocks the names that the op has for them, before any result takes one of those.
    fn name_arguments<'ir>(&mut self, owner: OpRef<'ir>, region: RegionRef<'ir>) {
        let (names, layout) = (owner.cast::<ArgumentNamesRef<'_>>(), owner.schema().layout());
        let holds_region =
            |&&field: &&Field| owner.field_regions(field).iter().any(|other| other.id() == region.id());
        let declared =
            layout.regions.iter().find(holds_region).and_then(|&field| layout.field(field).schema.text_name);
        for block in region.blocks() {
            for (index, argument) in block.arguments().iter().enumerate() {
                self.scratch.clear();
                match names {
                    Some(names) => names.argument_name(block, index, &mut self.scratch),
                    None => self.scratch.extend(declared.filter(|_| block.is_entry())),
                }
                let entry = self.take_unique_name().map_or(0, |text| text << SHIFT | TEXT);
                self.names.values.set(argument.index(), entry);
            }
        }
    }

    /// A result with a name begins a group, and the nameless ones after it join that.
    #[inline(always)]
    fn name_results(&mut self, op: OpRef<'_>) {
        let has_names = !self.is_generic && Spelling::of(op.schema()).names_results;
        match op.results().first() {
            Some(only) if op.results().len() == 1 && !has_names => {
                self.names.values.set(only.index(), take(&mut self.next.value) << SHIFT | NUMBER)
            }
            Some(_) => self.name_groups(op, has_names),
            None => {}
        }
    }

    fn name_groups(&mut self, op: OpRef<'_>, has_names: bool) {
        let (results, mut start) = (op.results(), 0);
        for (index, result) in results.iter().enumerate() {
            let entry = match if has_names { self.custom_name(op, index) } else { None } {
                Some(text) => text << SHIFT | TEXT,
                None if index == 0 => take(&mut self.next.value) << SHIFT | NUMBER,
                None => continue,
            };
            self.names.values.set(result.index(), entry);
            self.join(results.slice(std::mem::replace(&mut start, index)..index));
        }
        self.join(results.slice(start..));
    }

    #[inline]
    fn join(&mut self, group: crate::ir::Values<'_>) {
        if group.len() > 1 {
            let entry = self.names.values.get(group.at(0).index()) | IN_GROUP;
            for (value, position) in group.iter().zip(0..) {
                self.names.values.set(value.index(), entry);
                self.names.members.insert(value, (position, group.len() as u32));
            }
        }
    }

    fn custom_name(&mut self, op: OpRef<'_>, index: usize) -> Option<u32> {
        self.scratch.clear();
        if let Some(names) = op.cast::<ResultNamesRef<'_>>() {
            names.result_name(index, &mut self.scratch);
        } else {
            let layout = op.schema().layout();
            let field = layout
                .results
                .fields
                .iter()
                .find(|&&field| op.field_values(field).first() == op.results().get(index))?;
            self.scratch.push_str(layout.field(*field).schema.text_name?);
        }
        self.take_unique_name()
    }

    /// Takes the name in `scratch`, with a number after it if it is in use. An empty one is none.
    fn take_unique_name(&mut self) -> Option<u32> {
        let start = self.names.pool.len();
        push_sanitized(&mut self.names.pool, Some(&*self.scratch).filter(|name| !name.is_empty())?);
        let stem_end = self.names.pool.len();
        loop {
            let names = &self.names;
            let (text, hasher) = (&names.pool[start..], &self.hasher);
            let is_reserved = text.strip_prefix("arg").is_some_and(|number| number.parse::<u32>().is_ok());
            let hash = hasher.hash_one(text);
            if !is_reserved && self.table.find(hash, |&other| names.text(other) == text).is_none() {
                let new = names.texts.len() as u32;
                self.table.insert_unique(hash, new, |&other| hasher.hash_one(names.text(other)));
                self.names.texts.push(start as u32..self.names.pool.len() as u32);
                self.taken.push(new);
                return Some(new);
            }
            self.names.pool.truncate(stem_end);
            self.names.pool.extend(["_", itoa::Buffer::new().format(take(&mut self.next.conflict))]);
        }
    }

    /// Frees all texts but the first `kept`.
    fn release(&mut self, kept: usize) {
        for index in self.taken.drain(kept..) {
            let hash = self.hasher.hash_one(self.names.text(index));
            self.table.find_entry(hash, |&other| other == index).ok().map(|entry| entry.remove());
        }
    }
}

pub(super) fn push_sanitized(pool: &mut String, name: &str) {
    if name.starts_with(|first: char| first.is_ascii_digit()) {
        pool.push('_');
    }
    for byte in name.bytes() {
        match byte {
            b' ' => pool.push('_'),
            _ if byte.is_ascii_alphanumeric() || b"$._-".contains(&byte) => pool.push(byte.into()),
            _ => pool.push_str(&format!("{byte:X}")),
        }
    }
}
