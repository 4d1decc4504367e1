//! Canonical forms of structured control flow.

mod branch;
mod loops;
mod parallel;

use opweave::ir::Use;
use opweave::prelude::*;
use opweave::rewrite::FoldInputs;

use super::{ExecuteRegion, For, ForRef, If, IfRef, IndexSwitch, IndexSwitchRef, While, WhileRef};
use crate::arith::Constant;
use crate::regions::{fold_inputs, prune_edges};

canonical_forms!(
    prune_edges::<ExecuteRegion>,
    prune_edges::<For>,
    prune_edges::<If>,
    prune_edges::<IndexSwitch>,
    prune_edges::<While>,
);

macro_rules! fold_inputs {
    ($($view:ident)*) => {$(
        #[op_interface]
        impl<'ir> FoldInputs<'ir> for $view<'ir> {
            fn fold_inputs(self, changed: &[Use<'ir>]) -> Vec<(Value, Value)> {
                fold_inputs(*self, changed)
            }
        }
    )*};
}

fold_inputs!(ForRef IfRef IndexSwitchRef WhileRef);

/// Inserts `true` or `false`.
fn truth(b: &mut Builder<'_, '_>, value: bool) -> Value {
    b.emit(Constant::new(Attr::bool(value)))
}
