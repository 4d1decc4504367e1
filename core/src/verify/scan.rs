//! The one walk over an isolated op. It trusts no op: it checks shapes, and lists what else is left to check.

use smallvec::SmallVec;

use super::cache::SchemaCache;
use super::checks::Checks;
use crate::diagnostic::Diagnostic;
use crate::ir::{AncestorCache, BlockRef, OpRef, RegionRef};
use crate::parallel;
use crate::schema::Traits;

/// An op whose shape is right.
#[derive(Clone, Copy)]
pub(super) struct WellFormed<'ir> {
    pub(super) op: OpRef<'ir>,
    /// If not, those checks run again in their turn, so that errors keep the order of the text.
    pub(super) meets_schema: bool,
}

/// What is left to check once all shapes are known to be right.
#[derive(Clone, Copy)]
pub(super) enum Task<'ir> {
    /// An op without regions.
    Leaf(WellFormed<'ir>),
    /// An isolated op, which has a scan of its own.
    Isolated(WellFormed<'ir>),
    Enter(WellFormed<'ir>),
    Leave(WellFormed<'ir>),
    /// The end of a block whose last op is not declared as a terminator.
    OpenEnd(BlockRef<'ir>),
}

/// Ops that follow each other in one region.
#[derive(Clone, Copy)]
pub(super) struct OpRange<'ir> {
    block: BlockRef<'ir>,
    /// `None` at the end of `block`.
    next: Option<OpRef<'ir>>,
    /// The op before which it ends, unless it goes to the end of the region.
    end: Option<OpRef<'ir>>,
}

impl<'ir> OpRange<'ir> {
    #[inline]
    pub(super) fn whole(region: RegionRef<'ir>) -> Option<Self> {
        region.entry().map(|block| Self { block, next: block.first_op(), end: None })
    }

    /// Cuts the contents of a region into ranges of equal length.
    pub(super) fn cut(region: RegionRef<'ir>) -> impl Iterator<Item = Self> + Send {
        let places = region.blocks().flat_map(|block| block.ops().map(move |op| (block, Some(op))));
        let first = region.entry().map(|entry| (entry, entry.first_op()));
        let mut starts = first.into_iter().chain(places.step_by(parallel::MIN_OPS).skip(1)).peekable();
        std::iter::from_fn(move || {
            let (block, next) = starts.next()?;
            Some(Self { block, next, end: starts.peek().and_then(|&(_, op)| op) })
        })
    }
}

/// What walks have found, in the order of the text.
#[derive(Default)]
pub(super) struct Scan<'ir> {
    pub(super) tasks: Vec<Task<'ir>>,
    pub(super) bad_shapes: Vec<Diagnostic>,
    /// The ops with an operand that is not plainly defined before them.
    pub(super) dominance_queries: Vec<OpRef<'ir>>,
    ancestors: AncestorCache,
}

/// An op whose regions are being walked.
struct Open<'ir> {
    owner: WellFormed<'ir>,
    next_region: usize,
    /// What follows the op.
    rest: OpRange<'ir>,
}

impl<'ir> Scan<'ir> {
    pub(super) fn walk(&mut self, mut range: OpRange<'ir>, cache: &mut SchemaCache) {
        let mut open = SmallVec::<[Open<'ir>; 4]>::new();
        loop {
            if let Some(owner) = self.walk_to_regions(&mut range, cache) {
                self.tasks.push(Task::Enter(owner));
                open.push(Open { owner, next_region: 0, rest: range });
            }
            let Some(Open { owner, next_region, rest }) = open.last_mut() else { return };
            let regions = owner.op.regions().slice(*next_region..).iter();
            if let Some(inside) = regions.inspect(|_| *next_region += 1).find_map(OpRange::whole) {
                range = inside;
            } else {
                self.tasks.push(Task::Leave(*owner));
                range = *rest;
                open.pop();
            }
        }
    }

    /// Stops after the first op whose regions belong to this scan.
    #[inline(always)]
    fn walk_to_regions(
        &mut self,
        range: &mut OpRange<'ir>,
        cache: &mut SchemaCache,
    ) -> Option<WellFormed<'ir>> {
        loop {
            while let Some(op) = range.next {
                if Some(op) == range.end {
                    return None;
                }
                range.next = op.next();
                let checks = Checks::of(op);
                let verdict = cache.check(op, checks, |key| {
                    if !op.follows_its_operands(&mut self.ancestors, |ty| key.push(ty.to_word())) {
                        self.dominance_queries.push(op);
                    }
                });
                let meets_schema = verdict.unwrap_or_else(|error| {
                    self.bad_shapes.push(error);
                    false
                });
                let well_formed = WellFormed { op, meets_schema };
                match op.regions().is_empty() {
                    true if meets_schema
                        && checks.are_only_of_schema()
                        && op.discardable_attrs().is_empty() => {}
                    true => self.tasks.push(Task::Leaf(well_formed)),
                    false if op.has(Traits::ISOLATED) => self.tasks.push(Task::Isolated(well_formed)),
                    false => return Some(well_formed),
                }
            }
            if range.block.terminator().is_none() {
                self.tasks.push(Task::OpenEnd(range.block));
            }
            range.block = range.block.next()?;
            range.next = range.block.first_op();
        }
    }
}
