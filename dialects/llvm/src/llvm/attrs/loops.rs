//! Hints on how to transform a loop. The branch back to the loop's head carries them.

use opweave::prelude::*;

use super::{AccessGroup, FusedLocation, Interned, Listed, TypedInteger};
use crate::llvm::table::records;

/// The hints for a loop that a transformation leaves behind.
pub type Followup = Option<Interned<LoopAnnotation>>;

records! {
    /// All hints for one loop.
    LoopAnnotation = "llvm.loop_annotation" as "loop_annotation" {
        disable_nonforced "disableNonforced": Option<bool>, "Whether only what is asked for may be done.";
        vectorize: Option<Interned<LoopVectorize>>, "On vectorizing.";
        interleave: Option<Interned<LoopInterleave>>, "On interleaving.";
        unroll: Option<Interned<LoopUnroll>>, "On unrolling.";
        unroll_and_jam "unrollAndJam": Option<Interned<LoopUnrollAndJam>>, "On unrolling and fusing the inner loops.";
        licm: Option<Interned<LoopLicm>>, "On hoisting.";
        distribute: Option<Interned<LoopDistribute>>, "On splitting it into several.";
        pipeline: Option<Interned<LoopPipeline>>, "On software pipelining.";
        peeled: Option<Interned<LoopPeeled>>, "What has been peeled off.";
        unswitch: Option<Interned<LoopUnswitch>>, "On moving branches out.";
        must_progress "mustProgress": Option<bool>, "Whether it ends, or else has an effect.";
        is_vectorized "isVectorized": Option<bool>, "Whether it has been vectorized already.";
        start "startLoc": Option<FusedLocation>, "Where its source begins.";
        end "endLoc": Option<FusedLocation>, "Where its source ends.";
        parallel_accesses "parallelAccesses": Listed<Interned<AccessGroup>> = Listed::EMPTY,
            "The accesses that do not depend on other iterations.";
    }
    /// Hints on vectorizing a loop.
    LoopVectorize = "llvm.loop_vectorize" as "loop_vectorize" {
        disable: Option<bool>, "Whether not to.";
        predicate "predicateEnable": Option<bool>, "Whether masks replace the scalar remainder.";
        scalable "scalableEnable": Option<bool>, "Whether the vectors are scalable.";
        width: Option<TypedInteger>, "The number of lanes.";
        vectorized "followupVectorized": Followup, "For the vector loop.";
        epilogue "followupEpilogue": Followup, "For the remainder.";
        all "followupAll": Followup, "For both.";
    }
    /// A hint on interleaving the iterations of a loop.
    LoopInterleave = "llvm.loop_interleave" as "loop_interleave" {
        count: TypedInteger, "How many run together.";
    }
    /// Hints on unrolling a loop.
    LoopUnroll = "llvm.loop_unroll" as "loop_unroll" {
        disable: Option<bool>, "Whether not to.";
        count: Option<TypedInteger>, "The number of copies.";
        runtime_disable "runtimeDisable": Option<bool>, "Whether not to if the trip count is unknown.";
        full: Option<bool>, "Whether no loop is to remain.";
        unrolled "followupUnrolled": Followup, "For the unrolled loop.";
        remainder "followupRemainder": Followup, "For the remainder.";
        all "followupAll": Followup, "For both.";
    }
    /// Hints on unrolling a loop and fusing the copies of the loop in it.
    LoopUnrollAndJam = "llvm.loop_unroll_and_jam" as "loop_unroll_and_jam" {
        disable: Option<bool>, "Whether not to.";
        count: Option<TypedInteger>, "The number of copies.";
        outer "followupOuter": Followup, "For the outer loop.";
        inner "followupInner": Followup, "For the inner loop.";
        remainder_outer "followupRemainderOuter": Followup, "For the outer loop of the remainder.";
        remainder_inner "followupRemainderInner": Followup, "For the inner loop of the remainder.";
        all "followupAll": Followup, "For all of those.";
    }
    /// Hints on hoisting what does not change out of a loop.
    LoopLicm = "llvm.loop_licm" as "loop_licm" {
        disable: Option<bool>, "Whether not to.";
        versioning_disable "versioningDisable": Option<bool>, "Whether not to copy the loop for it.";
    }
    /// Hints on splitting a loop into several.
    LoopDistribute = "llvm.loop_distribute" as "loop_distribute" {
        disable: Option<bool>, "Whether not to.";
        coincident "followupCoincident": Followup, "For the loops whose iterations are independent.";
        sequential "followupSequential": Followup, "For the others.";
        fallback "followupFallback": Followup, "For the loop that runs if a check fails.";
        all "followupAll": Followup, "For all of those.";
    }
    /// Hints on overlapping the iterations of a loop.
    LoopPipeline = "llvm.loop_pipeline" as "loop_pipeline" {
        disable: Option<bool>, "Whether not to.";
        initiation_interval "initiationinterval": Option<TypedInteger>, "The cycles from one start to the next.";
    }
    /// A record of the iterations that were peeled off a loop.
    LoopPeeled = "llvm.loop_peeled" as "loop_peeled" {
        count: Option<TypedInteger>, "How many.";
    }
    /// A hint on moving branches out of a loop.
    LoopUnswitch = "llvm.loop_unswitch" as "loop_unswitch" {
        partial_disable "partialDisable": Option<bool>, "Whether not to if a condition is invariant only on some paths.";
    }
}
