//! Replaces a call by a copy of a body.

use super::{CallCastsRef, InlineRuleRef, ReturnToBranchRef};
use crate::attrs::LocationAttr;
use crate::effects::CallLikeRef;
use crate::ir::Mapping;
use crate::prelude::*;

const RECORDED_CALLS: u32 = 32;

/// Only the innermost calls are recorded, so that long chains of them can still be printed.
fn called_from(ctx: &Context, callee: Location, caller: Location) -> Location {
    let depth =
        |location: Location| location.as_interned().map_or(0, |attr| ctx.interner.summary(attr.into()).depth);
    if depth(callee).max(depth(caller)) >= RECORDED_CALLS {
        callee
    } else {
        Location::new(ctx, LocationAttr::CallSite { callee, caller })
    }
}

/// Gives each value the type at its position, with the casts of `call`, just before that.
fn cast_all(ir: &mut Ir<'_>, call: Op, values: &mut [Value], types: &[Type]) -> Option<()> {
    for (value, &ty) in values.iter_mut().zip(types) {
        if ir.type_of(*value) != ty {
            let casts = ir.op(call).cast::<CallCastsRef<'_>>()?.id();
            *value = casts.build_cast(&mut Builder::before(ir, call), *value, ty);
        }
    }
    Some(())
}

fn replace_call(ir: &mut Ir<'_>, call: Op, mut returned: Vec<Value>) -> Option<()> {
    let types: Vec<_> = ir.op(call).results().types().collect();
    cast_all(ir, call, &mut returned, &types)?;
    ir.replace_op(call, &returned);
    Some(())
}

/// `body` must fit the call.
pub(super) fn inline(ir: &mut Ir<'_>, call: Op, body: Region) -> Option<()> {
    let mut arguments = ir.op(call).cast::<CallLikeRef<'_>>()?.call_arguments().to_vec();
    let parameters: Vec<_> = ir.region(body).arguments().types().collect();
    cast_all(ir, call, &mut arguments, &parameters)?;
    let (site, block) = (ir.op(call).location(), ir.op(call).block()?);
    let (region, block) = (block.region()?.id(), block.id());
    let copy = ir.clone_region(body, &mut Mapping::default());
    let located: Vec<_> = ir.region(copy).walk().map(|op| (op.id(), op.location())).collect();
    for (op, location) in located {
        ir.set_location(op, called_from(ir.ctx(), location, site));
        if let Some(rule) = ir.op(op).cast::<InlineRuleRef<'_>>().map(InlineRuleRef::id) {
            rule.adapt_copy(&mut Builder::before(ir, op), call);
        }
    }
    let entry = ir.region(copy).entry()?.id();
    let returns: Vec<_> =
        ir.region(copy).ops().filter(|op| op.has(Traits::RETURN_LIKE)).map(OpRef::id).collect();
    if let ([end], Some(_)) = (&returns[..], ir.region(copy).only_block()) {
        ir.inline_block(entry, block, Some(call), &arguments);
        let values = ir.op(*end).operands().to_vec();
        ir.erase(*end);
        return replace_call(ir, call, values);
    }
    let rest = ir.split_block(call);
    // A body that never returns gives values of any type.
    let types: Vec<_> =
        returns.first().map_or(ir.op(call).results(), |&end| ir.op(end).operands()).types().collect();
    let values = types.into_iter().map(|ty| ir.add_argument(rest, ty, site)).collect();
    replace_call(ir, call, values)?;
    for end in returns {
        let handle = ir.op(end).cast::<ReturnToBranchRef<'_>>()?.id();
        handle.replace_by_branch(&mut Builder::before(ir, end), rest);
    }
    ir.move_blocks(copy, region, Some(rest));
    ir.inline_block(entry, block, None, &arguments);
    Some(())
}
