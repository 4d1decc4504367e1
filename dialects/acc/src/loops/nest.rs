//! The loops that an `acc.loop` without induction variables is about.

use opweave::prelude::*;
use opweave_standard::interfaces::{LoopLike, LoopLikeRef, LoopRange};

use crate::{DeviceType, LoopRef};

#[op_interface]
impl<'ir> LoopLike<'ir> for LoopRef<'ir> {
    /// None if an upper bound is inclusive, which a range cannot say.
    fn ranges(self) -> Vec<LoopRange> {
        if self.inclusive().is_some_and(|flags| flags.iter().any(|&flag| flag != 0)) {
            return Vec::new();
        }
        let range = |(index, variable)| {
            let [lower, upper, step] =
                [self.lower(), self.upper(), self.step()].map(|values| values.at(index).into());
            LoopRange { variable, lower, upper, step, is_unsigned: false }
        };
        self.body().arguments().iter().enumerate().map(range).collect()
    }

    fn initial_values(self) -> Values<'ir> {
        self.operands().slice(..0)
    }
}

fn is_loop(op: OpRef<'_>) -> bool {
    op.cast::<LoopLikeRef<'_>>().is_some()
}

impl LoopRef<'_> {
    /// How many nested loops its region must hold for every device type.
    fn required_depth(self) -> u64 {
        if self.unstructured() || !self.is_container() {
            return 0;
        }
        let counts = self.collapse().iter().map(|(_, count)| count.cast_unsigned());
        counts.chain((!self.collapse().contains(DeviceType::None)).then_some(1)).max().unwrap_or(1)
    }

    pub(super) fn check_nest(self) -> VerifyResult {
        let (required, mut depth, mut innermost) = (self.required_depth(), 0, *self);
        if required == 0 {
            return Ok(());
        }
        for op in self.body().walk() {
            // Nobody knows how many loops an unregistered op stands for.
            if !op.is_registered() && !op.regions().is_empty() {
                return Ok(());
            }
            if !is_loop(op) {
                continue;
            }
            if op.ancestors().skip(1).find(|&outer| is_loop(outer)) != Some(innermost) {
                let error = self
                    .error(format_args!("collapses {required} loops, so each must be inside the one before"));
                return Err(error.note_at(self.ctx(), op.location(), "this one is beside it"));
            }
            (depth, innermost) = (depth + 1, op);
            if depth == required {
                return Ok(());
            }
        }
        Err(self.error(format_args!(
            "has no induction variable, so it needs loops nested {required} deep in it, not {depth}"
        )))
    }
}

/// The nest must stay as it is, even if it does nothing or a branch skips it.
#[op_interface]
impl<'ir> Pinning<'ir> for LoopRef<'ir> {
    fn pins(self, op: OpRef<'ir>) -> bool {
        if op.regions().is_empty() && op.successors().is_empty() {
            return false;
        }
        let between =
            op.ancestors().skip(1).take_while(|&outer| outer != *self).filter(|&outer| is_loop(outer));
        let required = usize::try_from(self.required_depth()).unwrap_or(usize::MAX);
        between.take(required).count() < required
    }
}
