//! Finds the calls of each function, and the order in which to visit the functions.

use foldhash::HashSet;

use super::body_of;
use crate::effects::{CallLikeRef, Callee};
use crate::prelude::*;

/// Each direct call in a function, with what it calls. Names must mean the same in both.
pub(super) fn calls_in(function: OpRef<'_>, symbols: &mut SymbolTables) -> Vec<(Op, Op)> {
    let table =
        |op: OpRef<'_>| op.ancestors().skip(1).find(|outer| outer.has(Traits::SYMBOL_TABLE)).map(OpRef::id);
    let direct = function.walk().filter_map(|op| {
        let Callee::Symbol(path) = op.cast::<CallLikeRef<'_>>()?.target() else { return None };
        symbols
            .resolve(op, path)
            .filter(|&callee| table(callee) == table(op))
            .map(|callee| (op.id(), callee.id()))
    });
    direct.collect()
}

#[derive(Clone, Copy)]
pub(super) struct Function {
    pub(super) op: Op,
    pub(super) has_calls: bool,
}

/// The functions in `root`, each after those that it calls as far as that is possible, and a set of them that
/// breaks every cycle of calls.
pub(super) fn callees_first(root: OpRef<'_>, symbols: &mut SymbolTables) -> (Vec<Function>, HashSet<Op>) {
    let functions = root.walk().filter(|&op| body_of(op).is_some() && op.has(Traits::ISOLATED));
    let mut pending: Vec<_> = functions.map(|op| (op.id(), None)).collect();
    pending.reverse();
    let mut unseen: HashSet<_> = pending.iter().map(|&(function, _)| function).collect();
    let (mut order, mut open, mut recursive) = (Vec::new(), HashSet::default(), HashSet::default());
    while let Some((function, searched)) = pending.pop() {
        if let Some(searched) = searched {
            open.remove(&function);
            order.push(searched);
        } else if unseen.remove(&function) {
            open.insert(function);
            let calls = calls_in(root.ir().op(function), symbols);
            pending.push((function, Some(Function { op: function, has_calls: !calls.is_empty() })));
            for (_, callee) in calls {
                recursive.extend(open.get(&callee));
                pending.push((callee, None));
            }
        }
    }
    (order, recursive)
}
