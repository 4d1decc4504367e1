//! Branches with one or two ways to go, and assertions.

use opweave::prelude::*;

/// Stops the program with a message unless a condition holds.
///
/// ```mlir
/// func.func @f(%ok: i1) {
///   cf.assert %ok, "out of range"
///   return
/// }
/// ```
#[derive(Op)]
#[op(name = "cf.assert", effects(write), format = "$condition `,` $message attr-dict")]
pub struct Assert {
    /// What must be true.
    #[operand(I1)]
    pub condition: Value,
    /// What to say if it is not.
    #[attr(name = "msg")]
    pub message: String,
}

/// Goes to a block.
///
/// ```mlir
/// func.func @f(%x: i32) -> i32 {
///   cf.br ^next(%x : i32)
/// ^next(%y: i32):
///   return %y : i32
/// }
/// ```
#[derive(Op)]
#[op(
    name = "cf.br",
    traits(pure, terminator),
    format = "$target (`(` $arguments^ `:` type($arguments) `)`)? attr-dict"
)]
pub struct Br {
    /// Where to go.
    #[successor(operands = arguments)]
    pub target: Block,
    /// What to pass to it.
    #[operand]
    pub arguments: Vec<Value>,
}

/// Goes to one of two blocks.
///
/// ```mlir
/// func.func @f(%c: i1, %x: i32) -> i32 {
///   cf.cond_br %c weights([9, 1]), ^likely(%x : i32), ^rare
/// ^rare:
///   return %x : i32
/// ^likely(%y: i32):
///   return %y : i32
/// }
/// ```
#[derive(Op)]
#[op(
    name = "cf.cond_br",
    traits(pure, terminator),
    verify,
    format = "$condition (`weights` `(` $branch_weights^ `)`)? `,`
              $if_true (`(` $true_arguments^ `:` type($true_arguments) `)`)? `,`
              $if_false (`(` $false_arguments^ `:` type($false_arguments) `)`)? attr-dict"
)]
pub struct CondBr {
    /// What decides.
    #[operand(I1)]
    pub condition: Value,
    /// Where to go if it is true.
    #[successor(operands = true_arguments)]
    pub if_true: Block,
    /// What to pass there.
    #[operand]
    pub true_arguments: Vec<Value>,
    /// Where to go if it is false.
    #[successor(operands = false_arguments)]
    pub if_false: Block,
    /// What to pass there.
    #[operand]
    pub false_arguments: Vec<Value>,
    /// How often each way is taken, in proportion.
    #[attr(default)]
    pub branch_weights: Option<Vec<i32>>,
}

impl Verify for CondBrRef<'_> {
    fn verify(self) -> VerifyResult {
        let weights = self.branch_weights().unwrap_or_default();
        ensure!(self, matches!(weights.len(), 0 | 2), "needs a weight for each of its two successors");
        ensure!(self, weights != [0, 0], "needs a weight that is not zero");
        Ok(())
    }
}
