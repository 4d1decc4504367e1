//! The passes that every context has. They know ops only by their traits and interfaces.

mod canonicalize;
mod cse;
mod dead_values;
mod equivalence;
mod inline;
mod licm;
mod mem2reg;
mod pins;
mod privatize;
mod reconcile_casts;
mod sccp;
mod sink;
mod sroa;
mod strip_debuginfo;
mod symbol_dce;
mod variables;

pub use canonicalize::{Canonicalize, RegionSimplify};
pub use cse::Cse;
pub use dead_values::RemoveDeadValues;
pub use inline::{
    CallCasts, CallCastsId, CallCastsRef, Inline, InlineRule, InlineRuleRef, ReturnToBranch,
    ReturnToBranchId, ReturnToBranchRef, Simplification,
};
pub use licm::LoopInvariantCodeMotion;
pub use mem2reg::Mem2Reg;
pub use privatize::SymbolPrivatize;
pub use reconcile_casts::ReconcileUnrealizedCasts;
pub use sccp::{IntRangeOptimizations, Sccp};
pub use sink::ControlFlowSink;
pub use sroa::Sroa;
pub use strip_debuginfo::StripDebuginfo;
pub use symbol_dce::SymbolDce;
