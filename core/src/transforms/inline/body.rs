//! Decides whether the body of a function can take the place of a call.

use std::cell::Cell;

use foldhash::HashMap;

use super::refusal::Refusal;
use super::{CallCastsRef, InlineRuleRef, ReturnToBranchRef, body_of};
use crate::effects::{CallLikeRef, CallableRef};
use crate::limits::MAX_NESTING;
use crate::prelude::*;
use crate::rewrite::PinningRef;

/// What has been found out about the function that calls are inlined into.
#[derive(Default)]
pub(super) struct Caller {
    /// Whether each op pinned another before inlining began.
    pins_ops: HashMap<Op, bool>,
    can_split: HashMap<Block, bool>,
}

impl Caller {
    /// Whether an op around `call` pins others. If so it has rules on them, which new ops with regions could break.
    fn has_pinning_around(&mut self, call: OpRef<'_>) -> bool {
        call.ancestors().filter_map(OpRef::cast::<PinningRef<'_>>).any(|outer| {
            let pins_ops = || outer.walk().skip(1).any(|op| outer.pins(op));
            *self.pins_ops.entry(outer.op().id()).or_insert_with(pins_ops)
        })
    }

    /// Whether other blocks may take the place of `call`.
    fn takes_blocks_at(&mut self, call: OpRef<'_>) -> bool {
        let Some((block, parent)) = call.block().zip(call.parent()) else { return false };
        let is_function = body_of(parent).is_some() && !parent.has(Traits::SINGLE_BLOCK);
        let has_several_blocks = block.region().and_then(RegionRef::only_block).is_none();
        parent.is_registered()
            && (is_function || has_several_blocks)
            && *self.can_split.entry(block.id()).or_insert_with(|| block.can_split())
    }
}

/// What is known about a body that may be inlined.
#[derive(Default)]
pub(super) struct Body {
    pub(super) region: Region,
    pub(super) size: usize,
    /// How deep regions nest in it.
    depth: usize,
    /// Whether it is one block that ends in a return.
    is_straight: bool,
    /// The ops in it that have a say.
    rules: Vec<Op>,
    /// The one of those that refused last. It is likely to do so again, so it is asked first.
    last_refusal: Cell<Option<Op>>,
    pub(super) stack_bytes: u64,
}

impl Body {
    pub(super) fn of(function: OpRef<'_>) -> Result<Self, Refusal> {
        let callable = function.cast::<CallableRef<'_>>().ok_or(Refusal::Unwanted)?;
        let region = body_of(function).filter(|region| !region.is_empty()).ok_or(Refusal::Unwanted)?;
        let is_straight =
            region.only_block().and_then(BlockRef::last_op).is_some_and(|end| end.has(Traits::RETURN_LIKE));
        let results = &callable.callable_type().results;
        let can_move = |op: OpRef<'_>| match op.has(Traits::RETURN_LIKE) {
            true => {
                (is_straight || op.cast::<ReturnToBranchRef<'_>>().is_some())
                    && op.operands().types().eq(results.iter().copied())
            }
            false => op.schema().declaration.parents.is_empty(),
        };
        region.ops().try_for_each(|op| Refusal::CannotMove(op.id()).unless(can_move(op)))?;
        let mut body = Self { region: region.id(), is_straight, ..Self::default() };
        for op in region.walk() {
            Refusal::Unregistered(op.id()).unless(op.is_registered())?;
            body.size += 1;
            if let Some(rule) = op.cast::<InlineRuleRef<'_>>() {
                body.rules.push(op.id());
                body.stack_bytes = body.stack_bytes.saturating_add(rule.stack_bytes());
            }
            if !op.regions().is_empty() {
                body.depth = body.depth.max(op.ancestors().take_while(|&outer| outer != function).count());
            }
        }
        Ok(body)
    }

    pub(super) fn fits(
        &self,
        call: OpRef<'_>,
        callee: OpRef<'_>,
        caller: &mut Caller,
    ) -> Result<(), Refusal> {
        let ir = call.ir();
        types_agree(call, callee, ir.region(self.region))?;
        modes_agree(call, callee)?;
        Refusal::SeveralBlocks.unless(self.is_straight || caller.takes_blocks_at(call))?;
        Refusal::Pinned.unless(!call.is_pinned() && (self.depth == 0 || !caller.has_pinning_around(call)))?;
        Refusal::TooDeep.unless(call.ancestors().count() + self.depth < MAX_NESTING as usize)?;
        let mut rules = self.last_refusal.get().into_iter().chain(self.rules.iter().copied());
        let Some(refuser) = rules.find(|&op| !allows(ir.op(op), call)) else { return Ok(()) };
        self.last_refusal.set(Some(refuser));
        Err(Refusal::Forbidden(refuser))
    }
}

fn allows(op: OpRef<'_>, call: OpRef<'_>) -> bool {
    op.cast::<InlineRuleRef<'_>>().is_none_or(|rule| rule.allows_inlining(call))
}

pub(super) fn is_wanted(call: OpRef<'_>, callee: OpRef<'_>) -> Result<(), Refusal> {
    Refusal::Unwanted.unless(allows(call, call) && allows(callee, call))
}

fn types_agree(call: OpRef<'_>, callee: OpRef<'_>, body: RegionRef<'_>) -> Result<(), Refusal> {
    let (passing, function) =
        call.cast::<CallLikeRef<'_>>().zip(callee.cast::<CallableRef<'_>>()).ok_or(Refusal::Unwanted)?;
    let (arguments, returned) = (passing.call_arguments(), &function.callable_type().results);
    Refusal::Counts
        .unless(arguments.len() == body.arguments().len() && returned.len() == call.results().len())?;
    let inward = arguments.types().zip(body.arguments().types());
    let outward = returned.iter().copied().zip(call.results().types());
    let can_cast = |from, to| call.cast::<CallCastsRef<'_>>().is_some_and(|casts| casts.can_cast(from, to));
    inward
        .chain(outward)
        .try_for_each(|(from, to)| Refusal::Types(from, to).unless(from == to || can_cast(from, to)))
}

fn modes_agree(call: OpRef<'_>, callee: OpRef<'_>) -> Result<(), Refusal> {
    let caller = || call.ancestors().find(|&outer| body_of(outer).is_some());
    call.ctx().function_modes().try_for_each(|mode| {
        let wanted = callee.attr(mode);
        Refusal::Mode(mode)
            .unless(wanted.is_none() || caller().and_then(|caller| caller.attr(mode)) == wanted)
    })
}
