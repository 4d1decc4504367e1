//! `shader.discard`, which must leave the invocation running for the sake of its neighbours' derivatives.
//!
//! On a target that cannot demote an invocation to a helper, it sets a flag. Writes that others could see are skipped
//! once the flag is set, and the entry point ends in `OpKill`.

use opweave::prelude::*;
use spirv::{Capability, Op, Word};

use super::types::storage_class;
use super::{EmitResult, Writer};
use crate::shader::{AddressSpace, Discard, EntryPointRef, PointerType, Stage};
use crate::target;

/// What stands in for demotion.
#[derive(Clone, Copy)]
pub(super) struct Demotion {
    /// A private variable.
    pub(super) flag: Word,
    /// A function that ends the invocation if the flag is set.
    finish: Word,
}

impl<'ir> Writer<'ir> {
    /// Declares the flag, if the module will need it.
    pub(super) fn prepare_discards(&mut self, entries: &[EntryPointRef<'ir>]) -> EmitResult {
        if self.ctx().allows(&target::DEMOTE_TO_HELPER)
            || entries.iter().all(|entry| entry.stage() != Stage::Fragment)
            || !self.ir.root().walk().any(OpRef::is::<Discard>)
        {
            return Ok(());
        }
        let ty = self.ty(PointerType::get(self.ctx(), AddressSpace::Private, Type::I1))?;
        let (unset, flag) = (self.splat(Type::I1, 0)?, self.fresh_id());
        self.out.declarations.push(
            Op::Variable,
            [ty, flag, storage_class(AddressSpace::Private), unset],
            &[],
        );
        self.demotion = Some(Demotion { flag, finish: self.fresh_id() });
        Ok(())
    }

    pub(super) fn discard(&mut self) -> EmitResult {
        self.restrict_to(Stage::Fragment);
        if let Some(Demotion { flag, .. }) = self.demotion {
            let set = self.splat(Type::I1, 1)?;
            self.instruction(Op::Store, &[flag, set]);
        } else if self.ctx().allows(&target::DEMOTE_TO_HELPER) {
            self.require(Capability::DemoteToHelperInvocation)?;
            self.instruction(Op::DemoteToHelperInvocation, &[]);
        }
        // Otherwise no entry point is of the fragment stage, and the restriction will refuse the module.
        Ok(())
    }

    /// The stage of the current function, if it is an entry point.
    fn entry_stage(&self) -> Option<Stage> {
        self.tables.stages.get(self.function).copied()
    }

    /// The flag, if the current function may run after a discard.
    fn discard_flag(&self) -> Option<Word> {
        let demotion = self.demotion?;
        self.entry_stage().is_none_or(|stage| stage == Stage::Fragment).then_some(demotion.flag)
    }

    /// Writes instructions that change a buffer or an image, so that a discarded invocation skips them.
    pub fn unless_discarded(&mut self, write: impl FnOnce(&mut Self) -> EmitResult) -> EmitResult {
        let Some(flag) = self.discard_flag() else { return write(self) };
        let discarded = self.compute(Op::Load, Type::I1, &[flag])?;
        let (live, merge) = (self.fresh_id(), self.fresh_id());
        self.branch_if(discarded, [merge, live], merge);
        self.begin_block(live);
        self.deeper(self.exits, write)?;
        self.instruction(Op::Branch, &[merge]);
        self.begin_block(merge);
        Ok(())
    }

    /// The same for an atomic instruction. A discarded invocation gets `fallback`, or else zero.
    pub(super) fn atomic_unless_discarded(
        &mut self,
        op: Op,
        operands: &[Word],
        fallback: Option<Word>,
    ) -> EmitResult<Word> {
        let (before, mut edge) = (self.label, [0; 2]);
        self.unless_discarded(|w| w.compute(op, Type::I32, operands).map(|id| edge = [id, w.label]))?;
        if self.label == before {
            return Ok(edge[0]);
        }
        let fallback = fallback.map_or_else(|| self.word(0), Ok)?;
        self.compute(Op::Phi, Type::I32, &[edge[0], edge[1], fallback, before])
    }

    /// Comes before each return.
    pub(super) fn end_if_discarded(&mut self) {
        if let Some(Demotion { finish, .. }) = self.demotion
            && self.entry_stage() == Some(Stage::Fragment)
        {
            let (void, id) = (self.merged_type(Op::TypeVoid, &[]), self.fresh_id());
            self.instruction(Op::FunctionCall, &[void, id, finish]);
        }
    }

    pub(super) fn write_demotion(&mut self) -> EmitResult {
        let Some(Demotion { flag, finish }) = self.demotion else { return Ok(()) };
        let void = self.merged_type(Op::TypeVoid, &[]);
        self.begin_function(finish, &[void], &[]);
        let discarded = self.compute(Op::Load, Type::I1, &[flag])?;
        let (kill, merge) = (self.fresh_id(), self.fresh_id());
        self.branch_if(discarded, [kill, merge], merge);
        for (label, end) in [(kill, Op::Kill), (merge, Op::Return)] {
            self.begin_block(label);
            self.instruction(end, &[]);
        }
        self.end_function();
        Ok(())
    }
}
