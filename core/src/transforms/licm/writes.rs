//! Finds out which ops hold a write that may change what a load reads, without a search of each.

use std::mem::{Discriminant, discriminant};
use std::ops::Range;

use foldhash::HashMap;

use crate::analysis::{Aliases, Cached, Origin};
use crate::effects::Effects;
use crate::prelude::*;

/// The positions of all writes in a walk of the root.
pub(super) struct Writes<'ir> {
    aliases: Cached<'ir, Aliases>,
    by_origin: HashMap<Origin, Vec<u32>>,
    /// The same for each kind of origin, with two different origins of that kind if there are so many.
    by_kind: HashMap<Discriminant<Origin>, ([Origin; 2], Vec<u32>)>,
    /// The positions of each op with regions and its contents.
    spans: HashMap<Op, Range<u32>>,
}

impl<'ir> Writes<'ir> {
    pub(super) fn new(root: OpRef<'ir>) -> Self {
        let (by_origin, by_kind, spans) = Default::default();
        let (mut writes, mut open) =
            (Self { aliases: root.analysis(), by_origin, by_kind, spans }, Vec::new());
        for (op, position) in root.walk().zip(0..) {
            while let Some((done, start)) = open.pop_if(|&mut (outer, _)| Some(outer) != op.parent()) {
                writes.spans.insert(OpRef::id(done), start..position);
            }
            open.extend((!op.regions().is_empty()).then_some((op, position)));
            op.own_effects(|effects, value| {
                if effects.intersects(Effects::WRITE | Effects::FREE) {
                    writes.add(writes.origin_of(value), position);
                }
            });
        }
        writes.spans.extend(open.into_iter().map(|(op, start)| (op.id(), start..u32::MAX)));
        writes
    }

    fn origin_of(&self, pointer: Option<Value>) -> Origin {
        pointer.map_or(Origin::Unknown, |pointer| self.aliases.origin(pointer))
    }

    fn add(&mut self, origin: Origin, position: u32) {
        self.by_origin.entry(origin).or_default().push(position);
        let (samples, positions) =
            self.by_kind.entry(discriminant(&origin)).or_insert(([origin; 2], Vec::new()));
        samples[1] = if origin == samples[0] { samples[1] } else { origin };
        positions.push(position);
    }

    /// A test of whether an op around `load`, which is at `position`, may change what that reads.
    pub(super) fn test_for(&self, load: OpRef<'_>, position: u32) -> impl Fn(OpRef<'_>) -> bool {
        let (mut before, mut after) = (None, None::<u32>);
        load.own_effects(|_, value| {
            let origin = self.origin_of(value);
            // An origin aliases either all of a kind, or at most itself.
            let kinds = self
                .by_kind
                .values()
                .filter(|(samples, _)| samples.iter().all(|&other| other.may_alias(origin)));
            for positions in kinds.map(|(_, positions)| positions).chain(self.by_origin.get(&origin)) {
                let (earlier, later) =
                    positions.split_at(positions.partition_point(|&other| other < position));
                before = before.max(earlier.last().copied());
                after = after.into_iter().chain(later.first().copied()).min();
            }
        });
        move |outer| before.iter().chain(&after).any(|write| self.spans[&outer.id()].contains(write))
    }
}
