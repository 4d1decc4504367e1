//! The one walk over an isolated op. It trusts no op: it checks shapes, and lists what else is left to check.

use smallvec::SmallVec;

use super::precedents::Precedents;
use crate::diagnostic::Diagnostic;
use crate::ir::{BlockRef, Climbs, OpRef, RegionRef};
use crate::parallel;
use crate::schema::Traits;

/// An op whose shape is right.
#[derive(Clone, Copy)]
pub(super) struct Shaped<'ir> {
    pub(super) op: OpRef<'ir>,
    /// See [`Checks::settles`](super::Checks::settles).
    pub(super) is_settled: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Step<'ir> {
    /// An op without regions.
    Leaf(Shaped<'ir>),
    /// An isolated op, which has a survey of its own.
    Unit(Shaped<'ir>),
    Enter(Shaped<'ir>),
    Leave(Shaped<'ir>),
    /// The end of a block whose last op is not declared as a terminator.
    OpenEnd(BlockRef<'ir>),
}

/// Ops that follow each other in one region.
#[derive(Clone, Copy)]
pub(super) struct Stretch<'ir> {
    block: BlockRef<'ir>,
    /// `None` at the end of `block`.
    next: Option<OpRef<'ir>>,
    /// The op before which it ends, unless it goes to the end of the region.
    end: Option<OpRef<'ir>>,
}

impl<'ir> Stretch<'ir> {
    #[inline]
    pub(super) fn whole(region: RegionRef<'ir>) -> Option<Self> {
        region.entry().map(|block| Self { block, next: block.first_op(), end: None })
    }

    /// Cuts the contents of a region into stretches of equal length.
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
pub(super) struct Survey<'ir> {
    pub(super) steps: Vec<Step<'ir>>,
    pub(super) bad_shapes: Vec<Diagnostic>,
    /// The ops with an operand that is not plainly defined before them.
    pub(super) doubtful_users: Vec<OpRef<'ir>>,
    climbs: Climbs,
}

/// An op whose regions are being walked.
struct Open<'ir> {
    owner: Shaped<'ir>,
    next_region: usize,
    /// What follows the op.
    rest: Stretch<'ir>,
}

impl<'ir> Survey<'ir> {
    pub(super) fn walk(&mut self, mut stretch: Stretch<'ir>, precedents: &mut Precedents) {
        let mut open = SmallVec::<[Open<'ir>; 4]>::new();
        loop {
            if let Some(owner) = self.walk_to_regions(&mut stretch, precedents) {
                self.steps.push(Step::Enter(owner));
                open.push(Open { owner, next_region: 0, rest: stretch });
            }
            let Some(Open { owner, next_region, rest }) = open.last_mut() else { return };
            let regions = owner.op.regions().slice(*next_region..).iter();
            if let Some(inside) = regions.inspect(|_| *next_region += 1).find_map(Stretch::whole) {
                stretch = inside;
            } else {
                self.steps.push(Step::Leave(*owner));
                stretch = *rest;
                open.pop();
            }
        }
    }

    /// Stops after the first op whose regions belong to this survey.
    #[inline(always)]
    fn walk_to_regions(
        &mut self,
        stretch: &mut Stretch<'ir>,
        precedents: &mut Precedents,
    ) -> Option<Shaped<'ir>> {
        loop {
            while let Some(op) = stretch.next {
                if Some(op) == stretch.end {
                    return None;
                }
                stretch.next = op.next();
                let layout = op.schema().layout();
                let verdict = precedents.check(op, layout, |key| {
                    if !op.follows_its_operands(&mut self.climbs, |ty| key.push(ty.to_word())) {
                        self.doubtful_users.push(op);
                    }
                });
                let is_settled = verdict.unwrap_or_else(|error| {
                    self.bad_shapes.push(error);
                    false
                });
                let shaped = Shaped { op, is_settled };
                match op.regions().is_empty() {
                    true if is_settled && layout.checks.end_when_settled => {}
                    true => self.steps.push(Step::Leaf(shaped)),
                    false if op.has(Traits::ISOLATED) => self.steps.push(Step::Unit(shaped)),
                    false => return Some(shaped),
                }
            }
            if stretch.block.terminator().is_none() {
                self.steps.push(Step::OpenEnd(stretch.block));
            }
            stretch.block = stretch.block.next()?;
            stretch.next = stretch.block.first_op();
        }
    }
}
