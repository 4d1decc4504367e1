//! What the threads of a block or of a subgroup do together.
//!
//! What such an op gives depends on which threads reach it, so none is `pure`: a pass must not merge two across
//! control flow, or move one into a branch. Those that only exchange values are said to read, so they go if unused.

use opweave::interfaces::InferRange;
use opweave::number::IntRange;
use opweave::prelude::*;
use opweave::schema::Enumeration;

use crate::example;

constraint! {
    /// Signless integers and floats.
    pub Scalar: Type = "a signless integer or a float", |_, ty| ty.is_signless_integer() || ty.is_float();
    /// What one lane can hand to another.
    pub LaneValue: Type = "a signless integer, a float, or a fixed vector of rank 1 of those", |ctx, ty| {
        match ty.get::<VectorType>(ctx) {
            Some(vector) => vector.rank() == 1 && !vector.is_scalable() && Scalar.accepts(ctx, vector.element),
            None => Scalar.accepts(ctx, ty),
        }
    };
}

/// Waits until all threads of the block are here. Each then sees what the others wrote before.
#[doc = example!("", "gpu.barrier")]
#[derive(Op)]
#[op(name = "gpu.barrier", format = "attr-dict")]
pub struct Barrier {}

/// How a reduction combines two values.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "gpu.all_reduce_op", bare)]
pub enum Reduction {
    /// Their sum.
    Add,
    /// Their product.
    Mul,
    /// The unsigned minimum.
    Minui,
    /// The signed minimum.
    Minsi,
    /// The lesser of the floats that are not NaN.
    Minnumf,
    /// The unsigned maximum.
    Maxui,
    /// The signed maximum.
    Maxsi,
    /// The greater of the floats that are not NaN.
    Maxnumf,
    /// The bits that both have.
    And,
    /// The bits that either has.
    Or,
    /// The bits that exactly one has.
    Xor,
    /// The lesser float, or NaN if either is.
    Minimumf,
    /// The greater float, or NaN if either is.
    Maximumf,
}

impl Reduction {
    fn check(self, op: OpRef<'_>) -> VerifyResult {
        let ty = op.type_of(op.results().at(0));
        let fits = match self {
            Self::Add | Self::Mul => true,
            Self::Minnumf | Self::Maxnumf | Self::Minimumf | Self::Maximumf => {
                ty.element(op.ctx()).is_float()
            }
            _ => ty.element(op.ctx()).is_integer(),
        };
        ensure!(op, fits, "cannot reduce `{}` with `{}`", op.show(ty), self.name());
        Ok(())
    }
}

/// Combines a value from each thread of the block, in any order, and gives all of them the outcome.
#[doc = example!(
    "%x: f32",
    "%0 = gpu.all_reduce add %x uniform {} : (f32) -> f32",
    "%1 = gpu.all_reduce %x {",
    "^bb0(%a: f32, %b: f32):",
    "  %sum = arith.addf %a, %b : f32",
    "  gpu.yield %sum : f32",
    "} : (f32) -> f32"
)]
#[derive(Op)]
#[op(name = "gpu.all_reduce", traits(isolated), verify)]
#[op(
    format = "` ` ($kind^)? $value (`uniform` $uniform^)? $body attr-dict `:` functional-type(operands, results)"
)]
pub struct AllReduce {
    /// This thread's value.
    #[operand(Scalar)]
    pub value: Value,
    /// How to combine two, unless the body says so.
    #[attr(name = "op")]
    pub kind: Option<Reduction>,
    /// A promise that all threads of the block get here together, or none does.
    #[attr(unit)]
    pub uniform: bool,
    /// The outcome.
    #[result(same_as = value)]
    pub result: Inferred,
    /// Takes two values and yields one. It is empty if there is a `kind`.
    #[region]
    pub body: Region,
}

impl Verify for AllReduceRef<'_> {
    fn verify_regions(self) -> VerifyResult {
        ensure!(
            self,
            self.kind().is_some() == self.body().is_empty(),
            "needs either a kind of reduction or a body"
        );
        if let Some(kind) = self.kind() {
            return kind.check(*self);
        }
        let ty = self.type_of(self.value());
        self.expect_types(
            "a body with the arguments",
            self.body().arguments(),
            "the values to combine",
            [ty; 2],
        )?;
        let mut yields =
            self.body().blocks().filter_map(|block| block.last_op()?.cast::<YieldRef<'_>>()).peekable();
        ensure!(self, yields.peek().is_some(), "needs a `gpu.yield` in its body");
        yields.try_for_each(|end| self.expect_types("a body that yields", end.values(), "its results", [ty]))
    }
}

/// Hands values to the `gpu.all_reduce` or `gpu.warp_execute_on_lane_0` around it.
#[doc = example!(
    "%lane: index, %x: f32",
    "%0 = gpu.warp_execute_on_lane_0(%lane)[32] -> (f32) {",
    "  gpu.yield %x : f32",
    "}"
)]
#[derive(Op, Default)]
#[op(
    name = "gpu.yield",
    traits(pure, terminator, return_like),
    format = "attr-dict ($values^ `:` type($values))?"
)]
pub struct Yield {
    /// The values.
    #[operand]
    pub values: Vec<Value>,
}

/// Combines a value from each lane of the subgroup, or of each cluster of lanes, and gives all of them the outcome.
#[doc = example!("%x: vector<4xf16>", "%0 = gpu.subgroup_reduce add %x cluster(size = 4, stride = 2) : (vector<4xf16>) -> vector<4xf16>")]
#[derive(Op)]
#[op(name = "gpu.subgroup_reduce", verify)]
#[op(format = "` ` $kind $value (`uniform` $uniform^)?
    (`cluster` `(` `size` `=` $cluster_size^ (`,` `stride` `=` $cluster_stride^)? `)`)?
    attr-dict `:` functional-type(operands, results)")]
pub struct SubgroupReduce {
    /// This lane's value. Each element of a vector is reduced by itself.
    #[operand(LaneValue)]
    pub value: Value,
    /// How to combine two.
    #[attr(name = "op")]
    pub kind: Reduction,
    /// A promise that all lanes of the subgroup get here together, or none does.
    #[attr(unit)]
    pub uniform: bool,
    /// The number of lanes in a cluster.
    #[attr(PowerOfTwo, default)]
    pub cluster_size: Option<i32>,
    /// How far apart the lanes of a cluster are.
    #[attr(PowerOfTwo, default = 1)]
    pub cluster_stride: i32,
    /// The outcome.
    #[result(same_as = value)]
    pub result: Inferred,
}

impl Verify for SubgroupReduceRef<'_> {
    fn verify(self) -> VerifyResult {
        ensure!(
            self,
            self.cluster_size().is_some() || self.cluster_stride() == 1,
            "has a stride, but no clusters"
        );
        self.kind().check(*self)
    }
}

/// Which lane a shuffle reads, given the thread's own and an offset.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "gpu.shuffle_mode", bare)]
pub enum ShuffleMode {
    /// Its own with the bits of the offset flipped.
    Xor,
    /// Its own plus the offset.
    Down,
    /// Its own minus the offset.
    Up,
    /// The offset itself.
    Idx,
}

/// Gives each lane the value of another.
#[doc = example!("%x: f32, %offset: i32, %width: i32", "%shuffleResult, %valid = gpu.shuffle xor %x, %offset, %width : f32")]
#[derive(Op)]
#[op(name = "gpu.shuffle", effects(read))]
#[op(format = "` ` $mode $value `,` $offset `,` $width attr-dict `:` type($value)")]
pub struct Shuffle {
    /// This lane's value.
    #[operand(LaneValue)]
    pub value: Value,
    /// With the mode, it says which lane to read.
    #[operand(I32)]
    pub offset: Value,
    /// How many lanes take part. They are the first ones, and exactly they must get here together.
    #[operand(I32)]
    pub width: Value,
    /// How to read the offset.
    #[attr]
    pub mode: ShuffleMode,
    /// The other lane's value.
    #[result(same_as = value, name = "shuffleResult")]
    pub result: Inferred,
    /// Whether that lane took part. If not, the value means nothing.
    #[result(I1, name = "valid", default)]
    pub valid: Inferred,
}

/// Gives each lane the value of the one that is some lanes further on, and wraps around.
#[doc = example!("%x: f32", "%rotateResult, %valid = gpu.rotate %x, 1, 16 : f32")]
#[derive(Op)]
#[op(
    name = "gpu.rotate",
    effects(read),
    verify,
    format = "$value `,` $offset `,` $width attr-dict `:` type($value)"
)]
pub struct Rotate {
    /// This lane's value.
    #[operand(LaneValue)]
    pub value: Value,
    /// How many lanes further on. It is less than the width.
    #[attr(NonNegative)]
    pub offset: i32,
    /// How many lanes take part.
    #[attr(PowerOfTwo)]
    pub width: i32,
    /// The other lane's value.
    #[result(same_as = value, name = "rotateResult")]
    pub result: Inferred,
    /// Whether this lane took part. If not, the value means nothing.
    #[result(I1, name = "valid", default)]
    pub valid: Inferred,
}

impl Verify for RotateRef<'_> {
    fn verify(self) -> VerifyResult {
        ensure!(self, self.offset() < self.width(), "needs an offset below its width of {}", self.width());
        Ok(())
    }
}

/// Which lane a broadcast reads.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "gpu.broadcast", bare)]
pub enum BroadcastSource {
    /// The first of those that get to the op.
    FirstActiveLane,
    /// The one that an operand names.
    SpecificLane,
}

/// Gives all lanes of the subgroup the value of one.
#[doc = example!(
    "%x: f32, %lane: i32",
    "%0 = gpu.subgroup_broadcast %x, first_active_lane : f32",
    "%1 = gpu.subgroup_broadcast %x, specific_lane %lane : f32"
)]
#[derive(Op)]
#[op(name = "gpu.subgroup_broadcast", traits(elementwise), effects(read), verify)]
#[op(format = "$value `,` ` ` $source ($lane^)? attr-dict `:` type($result)")]
pub struct SubgroupBroadcast {
    /// This lane's value.
    #[operand]
    pub value: Value,
    /// The lane to read, which is the same in all lanes.
    #[operand(I32)]
    pub lane: Option<Value>,
    /// How that lane is chosen.
    #[attr(name = "broadcast_type")]
    pub source: BroadcastSource,
    /// That lane's value.
    #[result(same_as = value)]
    pub result: Inferred,
}

impl Verify for SubgroupBroadcastRef<'_> {
    fn verify(self) -> VerifyResult {
        let names_lane = self.source() == BroadcastSource::SpecificLane;
        ensure!(
            self,
            self.lane().is_some() == names_lane,
            "takes a lane with `specific_lane`, and only then"
        );
        Ok(())
    }
}

#[op_interface]
impl<'ir> InferRange<'ir> for SubgroupBroadcastRef<'ir> {
    fn result_range(self, _: usize, operands: &[Option<IntRange>]) -> Option<IntRange> {
        operands[0]
    }
}
