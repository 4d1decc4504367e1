//! Where a thread stands in its launch, and how large that is.

use opweave::effects::CallableRef;
use opweave::interfaces::InferRange;
use opweave::number::IntRange;
use opweave::prelude::*;
use opweave::schema::{Enumeration, IndexAttr};
use opweave::text::ResultNames;

use crate::LaunchRef;

/// One of the three directions in which threads and blocks are counted.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "gpu.dim", bare)]
pub enum Dimension {
    /// The one that varies fastest.
    X,
    /// The middle one.
    Y,
    /// The slowest.
    Z,
}

/// No device counts further along one dimension.
const MAX_SIZE: i128 = u32::MAX as i128;
/// No device has wider subgroups.
const MAX_LANES: i128 = 128;

/// Each entry says whether the op gives a position or a size, and what is known of that size.
macro_rules! per_dimension {
    ($($(#[$doc:meta])* $op:ident($view:ident) = $name:literal, $range:ident, $size:expr;)*) => {$(
        $(#[$doc])*
        #[doc = crate::example!("", concat!("%0 = ", $name, " x upper_bound 8"))]
        #[derive(Op)]
        #[op(name = $name, traits(pure, speculatable))]
        #[op(format = "` ` $dimension (`upper_bound` $upper_bound^)? attr-dict")]
        pub struct $op {
            /// The direction.
            #[attr]
            pub dimension: Dimension,
            /// A promise that a size is at most this, or that a position is less.
            #[attr(default)]
            pub upper_bound: Option<IndexAttr>,
            /// The number.
            #[result(Index, default)]
            pub result: Inferred,
        }

        #[op_interface]
        impl<'ir> ResultNames<'ir> for $view<'ir> {
            fn result_name(self, _: usize, name: &mut String) {
                name.extend([&$name["gpu.".len()..], "_", self.dimension().name()]);
            }
        }

        #[op_interface]
        impl<'ir> InferRange<'ir> for $view<'ir> {
            fn result_range(self, _: usize, _: &[Option<IntRange>]) -> Option<IntRange> {
                let size: fn(Sizes<'_>) -> Bounds = $size;
                Some($range(size(Sizes { op: *self, dimension: self.dimension() }), self.upper_bound()))
            }
        }
    )*};
}

per_dimension! {
    /// The position of the thread in its block.
    ThreadId(ThreadIdRef) = "gpu.thread_id", position, |sizes| sizes.of(Level::Block);
    /// The number of threads in a block.
    BlockDim(BlockDimRef) = "gpu.block_dim", size, |sizes| sizes.of(Level::Block);
    /// The position of the thread's block in the grid.
    BlockId(BlockIdRef) = "gpu.block_id", position, |sizes| sizes.of(Level::Grid);
    /// The number of blocks in the grid.
    GridDim(GridDimRef) = "gpu.grid_dim", size, |sizes| sizes.of(Level::Grid);
    /// The position of the thread's block in its cluster.
    ClusterBlockId(ClusterBlockIdRef) = "gpu.cluster_block_id", position, |sizes| sizes.of(Level::Cluster);
    /// The number of blocks in a cluster.
    ClusterDimBlocks(ClusterDimBlocksRef) = "gpu.cluster_dim_blocks", size, |sizes| sizes.of(Level::Cluster);
    /// The position of the thread's cluster in the grid.
    ClusterId(ClusterIdRef) = "gpu.cluster_id", position, |sizes| [1, sizes.of(Level::Grid)[1]];
    /// The number of clusters in the grid.
    ClusterDim(ClusterDimRef) = "gpu.cluster_dim", size, |sizes| [1, sizes.of(Level::Grid)[1]];
    /// The position of the thread in the grid.
    GlobalId(GlobalIdRef) = "gpu.global_id", position, |sizes| {
        [1, sizes.of(Level::Block)[1] * sizes.of(Level::Grid)[1]]
    };
}

macro_rules! of_subgroups {
    ($($(#[$doc:meta])* $op:ident($view:ident) = $name:literal $end:literal, $format:literal, $range:ident, $most:ident;)*) => {$(
        $(#[$doc])*
        #[doc = crate::example!("", concat!("%0 = ", $name, " upper_bound 32", $end))]
        #[derive(Op)]
        #[op(name = $name, traits(pure, speculatable), format = $format)]
        pub struct $op {
            /// A promise that a size is at most this, or that a position is less.
            #[attr(default)]
            pub upper_bound: Option<IndexAttr>,
            /// The number.
            #[result(Index, default)]
            pub result: Inferred,
        }

        #[op_interface]
        impl<'ir> InferRange<'ir> for $view<'ir> {
            fn result_range(self, _: usize, _: &[Option<IntRange>]) -> Option<IntRange> {
                Some($range([1, $most], self.upper_bound()))
            }
        }
    )*};
}

of_subgroups! {
    /// The position of the thread in its subgroup.
    LaneId(LaneIdRef) = "gpu.lane_id" "", "(`upper_bound` $upper_bound^)? attr-dict", position, MAX_LANES;
    /// The number of lanes in a subgroup.
    SubgroupSize(SubgroupSizeRef) = "gpu.subgroup_size" " : index",
        "(`upper_bound` $upper_bound^)? attr-dict `:` type($result)", size, MAX_LANES;
    /// The position of the thread's subgroup in its block.
    SubgroupId(SubgroupIdRef) = "gpu.subgroup_id" " : index",
        "(`upper_bound` $upper_bound^)? attr-dict `:` type($result)", position, MAX_SIZE;
    /// The number of subgroups in a block.
    NumSubgroups(NumSubgroupsRef) = "gpu.num_subgroups" " : index",
        "(`upper_bound` $upper_bound^)? attr-dict `:` type($result)", size, MAX_SIZE;
}

/// The least and the greatest that a size may be.
type Bounds = [i128; 2];

fn size([least, most]: Bounds, promised: Option<i64>) -> IntRange {
    let promised = promised.map(i128::from).filter(|&promised| promised >= least);
    IntRange::wrapping(64, [least, promised.map_or(most, |promised| promised.min(most))])
}

fn position(bounds: Bounds, promised: Option<i64>) -> IntRange {
    IntRange::wrapping(64, [0, size([1, bounds[1]], promised).unsigned()[1] - 1])
}

#[derive(Clone, Copy)]
enum Level {
    Block,
    Grid,
    Cluster,
}

/// What the launch or the function around an op says of the sizes along one dimension.
#[derive(Clone, Copy)]
struct Sizes<'ir> {
    op: OpRef<'ir>,
    dimension: Dimension,
}

impl Sizes<'_> {
    fn of(self, level: Level) -> Bounds {
        self.stated(level).filter(|&size| size > 0).map_or([1, MAX_SIZE], |size| [i128::from(size); 2])
    }

    fn stated(self, level: Level) -> Option<i64> {
        let is_kernel = |op: &OpRef<'_>| op.is::<crate::Launch>() || op.cast::<CallableRef<'_>>().is_some();
        let (kernel, dimension) = (self.op.ancestors().find(is_kernel)?, self.dimension as usize);
        if let Some(launch) = kernel.cast::<LaunchRef<'_>>() {
            let sizes = [Some(launch.block_size()), Some(launch.grid_size()), launch.cluster_size()];
            return launch
                .int_of(sizes[level as usize]?[dimension])
                .filter(|&size| i128::from(size) <= MAX_SIZE);
        }
        // A `gpu.func` has these as its own, and any other function with the dialect's prefix.
        let name = ["gpu.known_block_size", "gpu.known_grid_size", "gpu.known_cluster_size"][level as usize];
        let own = kernel.attr(&name["gpu.".len()..]).filter(|_| kernel.is::<crate::Func>());
        Vec::<i32>::view(kernel.ctx(), own.or_else(|| kernel.attr(name))?)?.get(dimension).copied()
    }
}
