//! The attributes that say which part of a device runs each dimension of a parallel loop.

use opweave::prelude::*;
use opweave_standard::interfaces::DeviceMapping;

use crate::AddressSpace;

macro_rules! mapping_ids {
    ($($case:ident = $name:literal)*) => {
        /// A dimension of a device's own three, or of any number into which its linear order is cut.
        #[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[attr(integer = 64)]
        pub enum MappingId {
            /// The fastest of the device's own.
            X,
            /// The middle one.
            Y,
            /// The slowest.
            Z,
            $(
                /// One of the linear order, in which a lower number varies faster.
                #[attr(name = $name)]
                $case,
            )*
        }
    };
}

mapping_ids! {
    Linear0 = "linear_dim_0" Linear1 = "linear_dim_1" Linear2 = "linear_dim_2" Linear3 = "linear_dim_3"
    Linear4 = "linear_dim_4" Linear5 = "linear_dim_5" Linear6 = "linear_dim_6" Linear7 = "linear_dim_7"
    Linear8 = "linear_dim_8" Linear9 = "linear_dim_9"
}

macro_rules! mappings {
    ($($(#[$doc:meta])* $attr:ident = $name:literal, $field:ident: $ty:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[attr(name = $name)]
        pub struct $attr {
            /// Which one.
            pub $field: $ty,
        }

        #[attr_interface]
        impl DeviceMapping for $attr {}
    )*};
}

mappings! {
    /// Spreads a dimension of an `scf.forall` over a dimension of blocks.
    BlockMapping = "gpu.block", dimension: MappingId;
    /// Spreads a dimension of an `scf.forall` over a dimension of groups of four subgroups.
    WarpgroupMapping = "gpu.warpgroup", dimension: MappingId;
    /// Spreads a dimension of an `scf.forall` over a dimension of subgroups.
    WarpMapping = "gpu.warp", dimension: MappingId;
    /// Spreads a dimension of an `scf.forall` over a dimension of threads.
    ThreadMapping = "gpu.thread", dimension: MappingId;
    /// Spreads a dimension of an `scf.forall` over a dimension of the lanes of a subgroup.
    LaneMapping = "gpu.lane", dimension: MappingId;
    /// Puts data into a kind of memory.
    MemorySpaceMapping = "gpu.memory_space", space: AddressSpace;
}

/// Says which of the threads, subgroups or blocks of a mapping take part.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "gpu.mask")]
pub struct MappingMask {
    /// A bit for each, by its linear position.
    pub mask: u64,
}

#[attr_interface]
impl DeviceMapping for MappingMask {
    fn is_mask(&self) -> bool {
        true
    }
}

/// What runs the iterations of one dimension of an `scf.parallel`.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(integer = 64)]
pub enum Processor {
    /// The blocks along `x`.
    BlockX,
    /// The blocks along `y`.
    BlockY,
    /// The blocks along `z`.
    BlockZ,
    /// The threads along `x`.
    ThreadX,
    /// The threads along `y`.
    ThreadY,
    /// The threads along `z`.
    ThreadZ,
    /// A loop in each thread.
    Sequential,
}

/// Maps one dimension of an `scf.parallel` to a device.
#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "gpu.loop_dim_map", format = "`<` struct(params) `>`")]
pub struct LoopDimMapping {
    /// What runs it.
    pub processor: Processor,
    /// Gives the iteration from the processor's position.
    pub map: AffineMap,
    /// Gives the number of processors from that of the iterations.
    pub bound: AffineMap,
}
