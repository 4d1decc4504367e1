//! How the verifier calls an op's own rules.

use super::{Verify, VerifyResult};
use crate::ir::OpRef;
use crate::schema::OpDef;

/// An op's [`Verify`], without its Rust type.
#[derive(Clone, Copy)]
pub struct Hooks {
    pub(super) op: Check,
    pub(super) regions: Check,
}

impl Hooks {
    /// Those of `O`.
    pub const fn of<O: OpDef>() -> Self
    where
        for<'ir> O::View<'ir>: Verify,
    {
        Self { op: verify_op::<O>, regions: verify_regions::<O> }
    }
}

fn verify_op<O: for<'ir> OpDef<View<'ir>: Verify>>(op: OpRef<'_>) -> VerifyResult {
    O::view(op).verify()
}

fn verify_regions<O: for<'ir> OpDef<View<'ir>: Verify>>(op: OpRef<'_>) -> VerifyResult {
    O::view(op).verify_regions()
}

pub(super) type Check = fn(OpRef<'_>) -> VerifyResult;
