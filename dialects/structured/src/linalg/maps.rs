//! The indexing maps that an op implies. They are made once for each context, since the verifier asks for them.

use std::sync::{PoisonError, RwLock};

use foldhash::HashMap;
use opweave::Extension;
use opweave::prelude::*;
use opweave::schema::ArrayView;

/// The view of a list of maps.
pub(super) type Maps<'ir> = ArrayView<'ir, AffineMap>;

/// All that decides the maps: the name of the op, some of its attributes, and some numbers.
pub(super) type Key = (&'static str, [Option<Attr>; 2], [usize; 2]);

#[derive(Default)]
struct Known(RwLock<HashMap<Key, Attr>>);

impl Extension for Known {
    fn new(_: &Context) -> Self {
        Self::default()
    }
}

/// The array of the maps that `make` gives, which must follow from `key`.
pub(super) fn implied(ctx: &Context, key: Key, make: impl FnOnce() -> Vec<AffineMap>) -> Attr {
    let all = &ctx.extension::<Known>().0;
    let known = all.read().unwrap_or_else(PoisonError::into_inner).get(&key).copied();
    known.unwrap_or_else(|| {
        let maps = ArrayOf(make()).to_attr(ctx);
        all.write().unwrap_or_else(PoisonError::into_inner).insert(key, maps);
        maps
    })
}

pub(super) fn view(ctx: &Context, maps: Attr) -> Maps<'_> {
    ArrayOf::<AffineMap>::view(ctx, maps).expect("these are maps")
}

pub(super) fn identity(rank: usize) -> AffineMap {
    AffineMap::projection(rank as u32, 0..rank as u32)
}

/// The map that leaves out some dimensions.
pub(super) fn without(rank: usize, left_out: &[i64]) -> AffineMap {
    AffineMap::projection(rank as u32, (0..rank as u32).filter(|&dim| !left_out.contains(&dim.into())))
}

/// Whether each result is another dimension.
pub(super) fn is_projection(map: &AffineMap) -> bool {
    let dims: smallvec::SmallVec<[i64; 8]> =
        map.results.iter().map(|result| result.as_dim().map_or(-1, i64::from)).collect();
    map.symbols == 0 && crate::shapes::are_distinct_below(map.dims as usize, &dims)
}
