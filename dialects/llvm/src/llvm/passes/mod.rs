//! What the ops tell folding and the general passes.

mod control;
mod fold;
mod inline;
mod reinterpret;
mod semantics;
mod variables;

pub(super) use inline::FUNCTION_MODES;
