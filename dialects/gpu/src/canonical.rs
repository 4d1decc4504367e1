//! Folds and canonical forms.

use opweave::effects::Effects;
use opweave::prelude::*;
use opweave_standard::{arith, memref};

use crate::*;

rules! {
    /// A lane that is alone has nothing to combine its value with.
    SubgroupReduce(x, cluster_size = Some(1)) => x;
    /// What has been broadcast is the same in all lanes.
    SubgroupBroadcast(uniform @ SubgroupBroadcast(..), ..) => uniform;
}

canonical_forms!(
    merge_barriers,
    mark_uniform::<AllReduce>,
    mark_uniform::<SubgroupReduce>,
    zero_lone_ids,
    drop_idle_dependencies,
    drop_idle_wait,
    drop_unread_copy,
    copy_through_casts,
    fill_through_cast,
    size_of_allocation,
);

fn merge_barriers(op: Id<Barrier>, b: &mut Builder<'_, '_>) -> Rewrite {
    require(b.op(op).next()?.is::<Barrier>())?;
    b.erase(op);
    Some(Changed)
}

/// Every thread of a launch runs the first block of its body.
fn mark_uniform<O: OpDef>(op: Id<O>, b: &mut Builder<'_, '_>) -> Rewrite {
    let view = b.op(op);
    require(view.attr("uniform").is_none() && view.parent()?.is::<Launch>() && view.block()?.is_entry())?;
    b.set_attr(op, "uniform", Some(Attr::UNIT));
    Some(Changed)
}

/// Along a dimension of size one, the only position is zero.
fn zero_lone_ids(op: Id<Launch>, b: &mut Builder<'_, '_>) -> Rewrite {
    let launch = b.get(op);
    let ids = launch.block_ids().into_iter().chain(launch.thread_ids());
    let lone: Vec<_> = ids
        .zip(launch.grid_size().into_iter().chain(launch.block_size()))
        .filter(|&(id, size)| b.int_of(size) == Some(1) && !b.value(id).is_unused())
        .collect();
    require(!lone.is_empty())?;
    let zero = b.emit(arith::Constant::int(b.ctx(), Type::INDEX, 0));
    lone.into_iter().for_each(|(id, _)| b.replace_all_uses(id, zero));
    Some(Changed)
}

/// A token that joins nothing has nothing to wait for.
fn drop_idle_dependencies(op: Id<Wait>, b: &mut Builder<'_, '_>) -> Rewrite {
    let is_idle = |&token: &Value| {
        b.defined_by::<WaitRef<'_>>(token).is_some_and(|wait| wait.dependencies().is_empty())
    };
    let all = b.get(op).dependencies();
    let needed: Vec<_> = all.iter().filter(|token| !is_idle(token)).collect();
    require(needed.len() < all.len())?;
    b.set(op, Wait::DEPENDENCIES, needed);
    Some(Changed)
}

fn drop_idle_wait(op: Id<Wait>, b: &mut Builder<'_, '_>) -> Rewrite {
    let wait = b.get(op);
    if wait.token().is_some() && wait.is_unused() {
        b.erase(op);
        return Some(Changed);
    }
    skip(b, op.into())
}

/// Erases an op whose work is not needed, if no waiting goes with it.
fn skip(ir: &mut Ir<'_>, op: Op) -> Rewrite {
    let view = ir.op(op).cast::<AsyncOpRef<'_>>()?;
    require(view.awaited().len() == usize::from(view.own_token().is_some()))?;
    let tokens = view.awaited().to_vec();
    ir.replace_op(op, &tokens);
    Some(Changed)
}

/// Whether all that `op` does is `effect`, to the memory of `memref`.
fn only_does(op: OpRef<'_>, effect: Effects, memref: Value) -> bool {
    let (mut does_it, mut does_more) = (false, false);
    op.own_effects(|effects, value| match (effects, value) == (effect, Some(memref)) {
        true => does_it = true,
        false => does_more = true,
    });
    does_it && !does_more
}

/// A copy to new memory that is only freed afterwards is not needed.
fn drop_unread_copy(op: Id<Memcpy>, b: &mut Builder<'_, '_>) -> Rewrite {
    let (copy, target) = (b.op(op), b.value(b.get(op).target()));
    require(only_does(target.defining_op()?, Effects::ALLOCATE, target.id()))?;
    require(target.users().all(|user| user == copy || only_does(user, Effects::FREE, target.id())))?;
    skip(b, op.into())
}

fn copy_through_casts(op: Id<Memcpy>, b: &mut Builder<'_, '_>) -> Rewrite {
    let sides = [b.get(op).target(), b.get(op).source()];
    let (side, source) = (0..2).find_map(|side| {
        let source = memref::ranked_source(b, sides[side])?;
        b.type_of(source).has_compatible_shape(b.ctx(), b.type_of(sides[1 - side])).then_some((side, source))
    })?;
    b.set(op, [Memcpy::TARGET, Memcpy::SOURCE][side], source);
    Some(Changed)
}

fn fill_through_cast(op: Id<Memset>, b: &mut Builder<'_, '_>) -> Rewrite {
    let source = memref::ranked_source(b, b.get(op).target())?;
    b.set(op, Memset::TARGET, source);
    Some(Changed)
}

fn size_of_allocation(op: Id<memref::DimOp>, b: &mut Builder<'_, '_>) -> Rewrite {
    let query = b.get(op);
    let allocation = b.defined_by::<AllocRef<'_>>(query.source())?;
    let (dims, dim) =
        (b.type_of(query.source()).dims(b.ctx())?, usize::try_from(b.int_of(query.index())?).ok()?);
    require(dims.get(dim) == Some(&Dim::Dynamic))?;
    let size = allocation.sizes().at(dims[..dim].iter().filter(|&&dim| dim == Dim::Dynamic).count());
    b.replace_op(op, &[size]);
    Some(Changed)
}
