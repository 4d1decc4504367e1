//! Folders and canonical forms of the `affine` ops.

mod application;
mod control;
mod linear;

pub use application::Application;
use opweave::attrs::AffineExpr;
use opweave::prelude::*;
use opweave_standard::memref;

use super::expr::difference;
use super::for_loop::plain_bound;
use super::*;
use crate::folders;
use crate::shapes::folded_index;

fn plain_value(op: OpRef<'_>, map: &AffineMap) -> Option<Folded> {
    plain_bound(&map.results, map.dims, op.operands()).map(|item| folded_index(op.ctx(), item))
}

folders! {
    ApplyRef => |op| plain_value(*op, op.map());
    MinRef => |op| plain_value(*op, op.map());
    MaxRef => |op| plain_value(*op, op.map());
}

canonical_forms!(
    simplify_apply,
    simplify_min,
    simplify_max,
    simplify_load,
    simplify_store,
    simplify_vector_load,
    simplify_vector_store,
    simplify_prefetch,
);

/// Leaves out each result that another is known to be at most, or at least if `is_min` is false.
fn drop_dominated(results: &mut Vec<AffineExpr>, is_min: bool) {
    let mut kept = Vec::<AffineExpr>::new();
    for result in results.drain(..) {
        let rival = kept.iter_mut().take(64).find_map(|other| Some((difference(&result, other)?, other)));
        match rival {
            Some((excess, other)) if excess != 0 && (excess < 0) == is_min => *other = result,
            Some(_) => {}
            None => kept.push(result),
        }
    }
    *results = kept;
}

/// The simplest form of a minimum or maximum, if it has changed.
fn simplest_extreme(
    user: OpRef<'_>,
    map: &AffineMap,
    operands: Values<'_>,
    is_min: bool,
) -> Option<Application> {
    let mut simplest = Application::simplest(user, map, operands);
    drop_dominated(&mut simplest.map.results, is_min);
    simplest.differs_from(map, operands).then_some(simplest)
}

fn simplify_apply(op: Id<Apply>, b: &mut Builder<'_, '_>) -> Rewrite {
    let Application { map, operands } =
        simplest_extreme(b.op(op), b.get(op).map(), b.get(op).inputs(), true)?;
    b.set(op, Apply::MAP, map);
    b.set(op, Apply::INPUTS, operands);
    Some(Changed)
}

macro_rules! extremes {
    ($($pattern:ident: $op:ident, $is_min:literal;)*) => {$(
        fn $pattern(op: Id<$op>, b: &mut Builder<'_, '_>) -> Rewrite {
            let view = b.get(op);
            if view.map().results.len() == 1 && view.inputs().iter().all(|input| apply::may_pass_as_symbol(*view, input) || view.map().symbols == 0) {
                b.replace_with(op, Apply::new(view.map().clone(), view.inputs().to_vec()));
                return Some(Changed);
            }
            let Application { map, operands } = simplest_extreme(*view, view.map(), view.inputs(), $is_min)?;
            b.set(op, $op::MAP, map);
            b.set(op, $op::INPUTS, operands);
            Some(Changed)
        }
    )*};
}

extremes! {
    simplify_min: Min, true;
    simplify_max: Max, false;
}

macro_rules! places {
    ($($pattern:ident: $op:ident;)*) => {$(
        fn $pattern(op: Id<$op>, b: &mut Builder<'_, '_>) -> Rewrite {
            let place = simplest_place(b.op(op), b.get(op).place())?;
            b.set(op, $op::PLACE, place);
            Some(Changed)
        }
    )*};
}

places! {
    simplify_load: Load;
    simplify_store: Store;
    simplify_vector_load: VectorLoad;
    simplify_vector_store: VectorStore;
    simplify_prefetch: Prefetch;
}

fn simplest_place(user: OpRef<'_>, place: PlaceRef<'_>) -> Option<Place> {
    let memref = memref::uncast(user.ir(), place.memref()).unwrap_or(place.memref());
    let simplest = Application::simplest(user, place.map(), place.indices());
    require(memref != place.memref() || simplest.differs_from(place.map(), place.indices()))?;
    Some(Place { memref, indices: simplest.operands, map: simplest.map })
}
