//! What the ops that are a nest of loops have in common.

use opweave::prelude::*;
use opweave::schema::ArrayView;
use opweave_standard::rules::{expect_arguments, expect_terminator};
use smallvec::{SmallVec, smallvec};

use super::{IteratorType, Yield};
use crate::affine::{evaluate, uses_dim};
use crate::shapes::is_array;
use crate::{DestinationStyle, DestinationStyleRef};

/// An op that runs its body at each point of a nest of loops. Its operands are its inputs and then its destinations.
/// The body takes an element of each, and yields the new element of each destination.
#[op_interface(verify_regions = check_structure)]
pub trait Structured<'ir>: DestinationStyle<'ir> {
    /// For each operand, the map from a point to the indices of its element. A scalar has no index.
    fn indexing_maps(self) -> ArrayView<'ir, AffineMap>;

    /// The number of loops.
    fn loop_count(self) -> usize {
        self.indexing_maps().get(0).map_or(0, |map| map.dims as usize)
    }

    /// The kind of one loop. By default it is parallel if the last destination depends on it.
    fn iterator(self, dim: usize) -> IteratorType {
        let last = self.indexing_maps().iter().next_back();
        let is_parallel =
            last.is_some_and(|map| map.results.iter().any(|result| uses_dim(result, dim as u32)));
        if is_parallel { IteratorType::Parallel } else { IteratorType::Reduction }
    }
}

impl<'ir> StructuredRef<'ir> {
    /// The operands that it only reads.
    pub fn inputs(self) -> Values<'ir> {
        self.operands().slice(..self.operands().len() - self.destinations().len())
    }

    /// How many iterations each loop has, as far as the types say.
    pub fn loop_sizes(self) -> Vec<Dim> {
        let sizes = loop_sizes(
            self.ctx(),
            self.loop_count(),
            self.indexing_maps().iter().zip(self.operands().types()),
        );
        sizes.into_iter().map(|size| size.unwrap_or(Dim::Dynamic)).collect()
    }
}

/// The dimensions that the maps index. A vector is one element.
fn indexed_dims(ctx: &Context, ty: Type) -> &[Dim] {
    ty.dims(ctx).filter(|_| is_array(ctx, ty)).unwrap_or_default()
}

/// What the body gets of an operand.
pub(super) fn element_type(ctx: &Context, ty: Type) -> Type {
    if is_array(ctx, ty) { ty.element(ctx) } else { ty }
}

/// Each loop runs over the first dimension of an operand that it alone indexes.
fn loop_sizes<'a>(
    ctx: &Context,
    count: usize,
    operands: impl Iterator<Item = (&'a AffineMap, Type)>,
) -> SmallVec<[Option<Dim>; 8]> {
    let mut sizes = smallvec![None; count];
    for (map, ty) in operands {
        for (result, &dim) in map.results.iter().zip(indexed_dims(ctx, ty)) {
            result
                .as_dim()
                .and_then(|position| sizes.get_mut(position as usize))
                .map(|size: &mut Option<_>| size.get_or_insert(dim));
        }
    }
    sizes
}

/// Says why `count` loops cannot run over operands of these types, whose maps fit their ranks.
pub(super) fn check_loops<'a>(
    ctx: &Context,
    count: usize,
    operands: impl Iterator<Item = (&'a AffineMap, Type)> + Clone,
) -> Result<(), String> {
    let sizes = loop_sizes(ctx, count, operands.clone());
    if let Some(unbounded) = sizes.iter().position(Option::is_none) {
        return Err(format!("has no dimension of an operand that gives the size of loop {unbounded}"));
    }
    let Some(sizes) =
        sizes.iter().map(|size| size.and_then(Dim::fixed)).collect::<Option<SmallVec<[i64; 8]>>>()
    else {
        return Ok(());
    };
    for (position, (map, ty)) in operands.enumerate() {
        for (at, (result, dim)) in map.results.iter().zip(indexed_dims(ctx, ty)).enumerate() {
            let Some(size) = dim.fixed().filter(|&size| size > 0) else { continue };
            let wrong =
                |what| Err(format!("{what} dimension {at} of its operand {position}, `{}`", ctx.show(ty)));
            if let Some(position) = result.as_dim() {
                match sizes[position as usize] {
                    trips if trips == size => continue,
                    trips => return wrong(format!("has a loop of {trips} iterations over")),
                }
            }
            let ends = [evaluate(result, &|_| 0), evaluate(result, &|position| sizes[position] - 1)];
            if !ends.iter().all(|end| end.is_some_and(|index| (0..size).contains(&index))) {
                return wrong("reaches outside".into());
            }
        }
    }
    Ok(())
}

fn check_structure(op: StructuredRef<'_>) -> VerifyResult {
    let (ctx, types, maps, count) = (op.ctx(), op.operands().types(), op.indexing_maps(), op.loop_count());
    let [has_tensor, has_memref] =
        [Type::is::<TensorType>, Type::is::<MemRefType>].map(|is| types.clone().any(|ty| is(ty, ctx)));
    ensure!(
        op,
        has_tensor != has_memref || types.len() == 0,
        "needs either tensors or memrefs among its operands"
    );
    ensure!(
        op,
        maps.len() == types.len(),
        "needs a map for each of {} operands, but has {}",
        types.len(),
        maps.len()
    );
    for (position, (map, ty)) in maps.iter().zip(types.clone()).enumerate() {
        ensure!(op, map.symbols == 0, "takes no symbols in its maps");
        ensure!(
            op,
            map.dims as usize == count,
            "needs map {position} to have a dimension for each of {count} loops"
        );
        let is_ranked = !is_array(ctx, ty) || ty.dims(ctx).is_some();
        let fits = is_ranked && map.results.len() == indexed_dims(ctx, ty).len();
        ensure!(op, fits, "needs map {position} to have a result for each dimension of `{}`", op.show(ty));
    }
    check_loops(ctx, count, maps.iter().zip(types.clone())).map_err(|why| op.error(why))?;
    expect_arguments(op.op(), op.region(0), types.map(|ty| element_type(ctx, ty)))?;
    expect_terminator::<Yield>(op.op(), op.region(0), "its body").map(drop)
}

/// Implements the interfaces that follow from being [`Structured`], for a view and the field of its destinations.
macro_rules! structured {
    ($view:ident => $destinations:path) => {
        $crate::destination::destinations!($view => $destinations;);

        #[op_interface]
        impl<'ir> opweave::effects::MemoryEffects<'ir> for $view<'ir> {
            fn report_effects(self, report: &mut dyn FnMut(opweave::effects::Effects, Option<Value>)) {
                $crate::destination::report_effects(*self, self.field_values($destinations), report);
            }
        }

        #[op_interface]
        impl<'ir> opweave::interfaces::Speculation<'ir> for $view<'ir> {
            fn is_safe_anywhere(self) -> bool {
                $crate::linalg::structured::has_only_static_tensors(*self)
            }
        }
    };
}
pub(super) use structured;

/// Dynamic sizes might disagree where the program would not have run the op.
pub(super) fn has_only_static_tensors(op: OpRef<'_>) -> bool {
    let ctx = op.ctx();
    op.operands()
        .types()
        .all(|ty| !is_array(ctx, ty) || ty.is::<TensorType>(ctx) && crate::shapes::is_static(ctx, ty))
}
