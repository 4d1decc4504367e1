//! The first walk over an isolated op: shapes, isolation and dominance.

use super::VerifyResult;
use super::precedents::Precedents;
use super::unit::note;
use crate::diagnostic::Diagnostic;
use crate::dominance::Dominance;
use crate::ir::{BlockRef, Climbs, OpRef, Value};
use crate::parallel;
use crate::schema::Traits;

/// Visits the ops inside `unit`, but not those inside other units.
#[inline]
fn for_each_inside<'ir>(unit: OpRef<'ir>, mut visit: impl FnMut(OpRef<'ir>)) {
    let mut walk = unit.walk();
    walk.next();
    while let Some(op) = walk.next() {
        visit(op);
        if op.has(Traits::ISOLATED) {
            walk.skip_contents();
        }
    }
}

/// What can be found in any order, because it trusts no op.
#[derive(Default)]
pub(super) struct Structure {
    pub(super) bad_shapes: Vec<Diagnostic>,
    pub(super) has_bad_types: bool,
    pub(super) bad_uses: Vec<Diagnostic>,
    dominance: Option<Dominance>,
    climbs: Climbs,
}

impl Structure {
    pub(super) fn of(unit: OpRef<'_>, is_split: bool, precedents: &mut Precedents) -> Self {
        let (mut shapes, mut uses) = (Self::default(), Self::default());
        if is_split {
            let check_shapes = || for_each_inside(unit, |op| shapes.check_shape(op, precedents));
            parallel::join(unit.ctx(), check_shapes, || for_each_inside(unit, |op| uses.check_uses(op)));
        } else {
            for_each_inside(unit, |op| {
                shapes.check_shape(op, precedents);
                uses.check_uses(op);
            });
        }
        Self { bad_uses: uses.bad_uses, ..shapes }
    }

    #[inline(always)]
    fn check_shape(&mut self, op: OpRef<'_>, precedents: &mut Precedents) {
        note(&mut self.bad_shapes, precedents.check(op).map(|is_good| self.has_bad_types |= !is_good));
    }

    #[inline(always)]
    fn check_uses(&mut self, op: OpRef<'_>) {
        if !op.follows_its_operands(&mut self.climbs) {
            let mut operands = op.operands().iter().enumerate();
            note(
                &mut self.bad_uses,
                operands.try_for_each(|(index, value)| {
                    check_use(self.dominance.get_or_insert_default(), op, index, value)
                }),
            );
        }
    }
}

fn check_use(dominance: &mut Dominance, op: OpRef<'_>, index: usize, value: Value) -> VerifyResult {
    let (definition, block) = (op.ir().value(value), op.block());
    let home = definition.block();
    let with_definition =
        |error: Diagnostic| error.note_at(op.ctx(), definition.location(), "the value is defined here");
    let region = home.and_then(BlockRef::region);
    let mut crossed = op
        .ancestors()
        .take_while(|inner| inner.block().and_then(BlockRef::region) != region)
        .filter_map(OpRef::parent);
    if let Some(wall) = crossed.find(|outer| outer.has(Traits::ISOLATED)) {
        let is_inside =
            home.and_then(BlockRef::parent).is_some_and(|owner| owner.ancestors().any(|outer| outer == wall));
        if !is_inside {
            let text =
                format_args!("uses a value from outside the `{}` around it, which is isolated", wall.name());
            return Err(with_definition(op.error(text)));
        }
    }
    if dominance.value_dominates(value, op) || block.is_some_and(|block| !dominance.is_reachable(block)) {
        return Ok(());
    }
    Err(with_definition(op.error(format_args!("uses operand {index} where it is not certain to be defined"))))
}
