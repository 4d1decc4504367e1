//! Chooses the variables that can be promoted.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use crate::interfaces::{Access, RegionBranchRef, VariableRef};
use crate::prelude::*;
use crate::transforms::pins::Pins;
use crate::transforms::variables::{PointerUse, collect_uses};

pub(super) struct Variable {
    pub(super) op: Op,
    pub(super) ty: Type,
    /// Where its uses are among those of the survey.
    pub(super) uses: Range<usize>,
    /// The ops whose regions write it, which must pass its content on.
    pub(super) carriers: Vec<Op>,
    /// The ops beside it whose regions read it, some of which may be carriers too.
    pub(super) readers: Vec<Op>,
}

/// What keeps ops from passing more values.
pub(super) struct Obstacles {
    /// A jump in one of these would have to pass them too.
    pub(super) around_jumps: HashSet<Op>,
    pub(super) pins: Pins,
}

#[derive(Default)]
pub(super) struct Survey {
    pub(super) variables: Vec<Variable>,
    pub(super) uses: Vec<PointerUse>,
    /// The ops that use a chosen variable and might use a second. Promoting one changes the op for the other.
    taken: HashSet<Op>,
    can_carry: HashMap<Op, bool>,
    takes_arguments: HashMap<Region, bool>,
    /// For an op with regions, the last variable that was found to be read in it, and the last to be written.
    last_seen: HashMap<Op, [Option<Op>; 2]>,
}

pub(super) fn writes(access: Access) -> bool {
    matches!(access, Access::Store(_) | Access::Update)
}

pub(super) fn reads(access: Access) -> bool {
    matches!(access, Access::Load | Access::Read | Access::Update)
}

impl Survey {
    /// Adds the variable of `op`, if that can be promoted beside those so far.
    pub(super) fn admit(&mut self, op: OpRef<'_>, obstacles: &Obstacles) -> bool {
        let first = self.uses.len();
        let Some(variable) = self.examine(op, obstacles) else {
            self.uses.truncate(first);
            return false;
        };
        self.variables.push(variable);
        true
    }

    fn examine(&mut self, op: OpRef<'_>, obstacles: &Obstacles) -> Option<Variable> {
        let (ir, first) = (op.ir(), self.uses.len());
        let (ty, home) = (op.cast::<VariableRef<'_>>()?.content_type()?, op.block()?.region()?);
        require(!home.is_graph() && !op.is_pinned())?;
        collect_uses(ir, op.results().first()?, ty, &mut self.uses)?;
        let uses = first..self.uses.len();
        let mut variable = Variable { op: op.id(), ty, uses, carriers: Vec::new(), readers: Vec::new() };
        let mut shared = HashSet::default();
        for position in variable.uses.clone() {
            let PointerUse { op: user, access, .. } = self.uses[position];
            match access {
                Access::Load => require(ir.op(user).results().types().eq([ty]))?,
                Access::Store(value) => require(ir.type_of(value) == ty && ir.can_use_elsewhere(value))?,
                Access::Read | Access::Update | Access::Alias | Access::Marker => {
                    require(!self.taken.contains(&user) && shared.insert(user))?;
                }
                _ => return None,
            }
            if reads(access) || writes(access) {
                self.climb(ir.op(user), writes(access), home, &mut variable, obstacles)?;
            }
        }
        self.taken.extend(shared);
        Some(variable)
    }

    /// Checks that a content can get from the variable's region to `user`, and back if that writes.
    fn climb(
        &mut self,
        user: OpRef<'_>,
        is_write: bool,
        home: RegionRef<'_>,
        variable: &mut Variable,
        obstacles: &Obstacles,
    ) -> Option<()> {
        let mut block = user.block()?;
        loop {
            let region = block.region()?;
            require(!is_write || block.is_entry() || self.takes_arguments(region, obstacles.pins))?;
            if region == home {
                return Some(());
            }
            let outer = region.parent().filter(|_| !region.is_graph())?;
            let seen = &mut self.last_seen.entry(outer.id()).or_default()[usize::from(is_write)];
            if seen.replace(variable.op) == Some(variable.op) {
                return Some(());
            }
            require(outer.runs_regions_in_place())?;
            block = outer.block()?;
            if is_write {
                require(self.can_carry(outer, obstacles))?;
                variable.carriers.push(outer.id());
            } else if block.region() == Some(home) {
                variable.readers.push(outer.id());
            }
        }
    }

    fn can_carry(&mut self, op: OpRef<'_>, obstacles: &Obstacles) -> bool {
        *self.can_carry.entry(op.id()).or_insert_with(|| {
            let has_channels = op.cast::<RegionBranchRef<'_>>().and_then(RegionBranchRef::channels).is_some();
            has_channels
                && !op.has(Traits::TERMINATOR)
                && !obstacles.around_jumps.contains(&op.id())
                && !obstacles.pins.holds(op)
        })
    }

    /// Whether all branches of a region can pass more values.
    fn takes_arguments(&mut self, region: RegionRef<'_>, pins: Pins) -> bool {
        *self.takes_arguments.entry(region.id()).or_insert_with(|| {
            let can_pass = |branch: OpRef<'_>| {
                let mut successors = 0..branch.successors().len();
                successors.is_empty()
                    || successors.all(|position| branch.successor_operands(position).is_some())
                        && !pins.holds(branch)
            };
            region.blocks().filter_map(BlockRef::last_op).all(can_pass)
        })
    }
}
