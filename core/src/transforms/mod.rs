//! The passes that every context has. They know ops only by their traits and interfaces.

mod canonicalize;
mod cse;
mod equivalence;
mod inline;
mod symbol_dce;

pub use canonicalize::{Canonicalize, RegionSimplify};
pub use cse::Cse;
pub use inline::{
    CallCasts, CallCastsId, CallCastsRef, Inline, InlineRule, InlineRuleRef, ReturnToBranch,
    ReturnToBranchId, ReturnToBranchRef, Simplification,
};
pub use symbol_dce::SymbolDce;
