//! Canonical forms of structured control flow.

mod branch;
mod loops;
mod parallel;

use opweave::prelude::*;

use super::{ExecuteRegion, For, If, IndexSwitch, While};
use crate::arith::Constant;
use crate::regions::prune_edges;

canonical_forms!(
    prune_edges::<ExecuteRegion>,
    prune_edges::<For>,
    prune_edges::<If>,
    prune_edges::<IndexSwitch>,
    prune_edges::<While>,
);

/// Inserts `true` or `false`.
fn truth(b: &mut Builder<'_, '_>, value: bool) -> Value {
    b.emit(Constant::new(Attr::bool(value)))
}
