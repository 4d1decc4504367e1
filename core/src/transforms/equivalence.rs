//! Whether two ops compute the same from the same values.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::FixedState;

use crate::ir::{BlockRef, Mapping, OpRef, RegionRef, Value};
use crate::schema::Traits;

/// How many of the ops inside another go into its hash.
const HASHED_CONTENTS: usize = 32;

/// The two operands of a commutative op, in a fixed order.
#[inline]
fn sorted_operands(op: OpRef<'_>) -> Option<[Value; 2]> {
    let operands =
        Some(op.operands()).filter(|operands| op.has(Traits::COMMUTATIVE) && operands.len() == 2)?;
    let (a, b) = (operands.at(0), operands.at(1));
    Some([a.min(b), a.max(b)])
}

/// A hash of `op` and `context` on which equivalent ops agree.
#[inline]
pub(super) fn hash(op: OpRef<'_>, context: impl Hash) -> u64 {
    let mut state = FixedState::default().build_hasher();
    (context, op.signature()).hash(&mut state);
    op.results().types().for_each(|ty| ty.hash(&mut state));
    match sorted_operands(op) {
        Some([a, b]) => (a, b).hash(&mut state),
        None => op.operands().iter().for_each(|value| value.hash(&mut state)),
    }
    if !op.regions().is_empty() {
        let is_outer = |&value: &Value| {
            let owner = op.ir().value(value).block().and_then(BlockRef::parent);
            owner.is_none_or(|owner| owner.ancestors().all(|outer| outer != op))
        };
        for inner in op.walk().skip(1).take(HASHED_CONTENTS) {
            inner.signature().hash(&mut state);
            inner.operands().iter().filter(is_outer).for_each(|value| value.hash(&mut state));
        }
    }
    state.finish()
}

#[inline]
fn has_same_header(a: OpRef<'_>, b: OpRef<'_>) -> bool {
    a.signature() == b.signature()
        && a.results().types().eq(b.results().types())
        && a.regions().len() == b.regions().len()
}

/// Whether the two differ only in their locations and in the values and blocks that they define.
#[inline]
pub(super) fn are_equivalent(a: OpRef<'_>, b: OpRef<'_>) -> bool {
    let commutes = || sorted_operands(a).is_some_and(|operands| Some(operands) == sorted_operands(b));
    has_same_header(a, b)
        && (a.operands() == b.operands() || commutes())
        && (a.regions().is_empty() || has_same_contents(a, b))
}

fn has_same_contents(a: OpRef<'_>, b: OpRef<'_>) -> bool {
    fn outline(region: RegionRef<'_>) -> Vec<(usize, Vec<crate::types::Type>)> {
        region.blocks().map(|block| (block.ops().count(), block.arguments().types().collect())).collect()
    }
    let mut counterparts = Mapping::default();
    for (x, y) in a.walk().zip(b.walk()) {
        if !has_same_header(x, y) || !x.regions().iter().map(outline).eq(y.regions().iter().map(outline)) {
            return false;
        }
        x.results().iter().zip(y.results()).for_each(|(old, new)| counterparts.insert(old, new));
        for (old, new) in
            x.regions().iter().flat_map(RegionRef::blocks).zip(y.regions().iter().flat_map(RegionRef::blocks))
        {
            counterparts.insert_block(old.id(), new.id());
            old.arguments().iter().zip(new.arguments()).for_each(|(old, new)| counterparts.insert(old, new));
        }
    }
    a.walk().zip(b.walk()).skip(1).all(|(x, y)| {
        x.operands().iter().map(|value| counterparts.value(value)).eq(y.operands())
            && x.successors()
                .iter()
                .map(|block| counterparts.block(block.id()))
                .eq(y.successors().iter().map(BlockRef::id))
    })
}
