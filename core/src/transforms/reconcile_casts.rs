//! `--reconcile-unrealized-casts`
//!
//! A cast of exactly the results of another is its child. Along each path of that forest, all lists of values with the
//! same types are equal.

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use crate::builtin::UnrealizedConversionCast;
use crate::prelude::*;

/// Removes the chains of `builtin.unrealized_conversion_cast` that end in the types that they begin with, and the casts
/// that nothing needs. Other casts stay.
#[derive(Pass, Default)]
#[pass(name = "reconcile-unrealized-casts")]
pub struct ReconcileUnrealizedCasts;

impl LocalPass for ReconcileUnrealizedCasts {
    fn run_on_unit(&self, ir: &mut Ir<'_>, root: Op) -> PassResult {
        let casts: Vec<_> = ir.op(root).walk().filter(|&op| is_cast(op)).map(OpRef::id).collect();
        for (old, new) in round_trips(ir, &casts) {
            if ir.can_replace(old, new) {
                ir.replace_all_uses(old, new);
            }
        }
        ir.erase_ops(&needless(ir, casts));
        Ok(())
    }
}

fn is_cast(op: OpRef<'_>) -> bool {
    op.is::<UnrealizedConversionCast>() && !op.is_pinned()
}

fn parent_of(cast: OpRef<'_>) -> Option<OpRef<'_>> {
    let source = cast.ir().value(cast.operands().first()?).defining_op()?;
    (is_cast(source) && source.results().iter().eq(cast.operands())).then_some(source)
}

type Types = SmallVec<[Type; 2]>;

enum Task<'ir> {
    Visit(OpRef<'ir>),
    Forget(Types),
}

/// Each result of a cast that equals a value further up its chain, with the first such value.
fn round_trips(ir: &Ir<'_>, casts: &[Op]) -> Vec<(Value, Value)> {
    let (mut pairs, mut tasks) = (Vec::new(), Vec::new());
    let mut first_with = HashMap::<Types, Values<'_>>::default();
    for root in casts.iter().map(|&cast| ir.op(cast)).filter(|&cast| parent_of(cast).is_none()) {
        first_with.insert(root.operands().types().collect(), root.operands());
        tasks.extend([Task::Forget(root.operands().types().collect()), Task::Visit(root)]);
        while let Some(task) = tasks.pop() {
            let cast = match task {
                Task::Visit(cast) => cast,
                Task::Forget(types) => {
                    first_with.remove(&types);
                    continue;
                }
            };
            let types: Types = cast.results().types().collect();
            if let Some(first) = first_with.get(&types) {
                pairs.extend(cast.results().iter().zip(first.iter()));
            } else {
                first_with.insert(types.clone(), cast.results());
                tasks.push(Task::Forget(types));
            }
            let users = ir.value(cast.results().at(0)).uses().filter(|operand| operand.index == 0);
            let children =
                users.map(|operand| operand.user).filter(|&user| is_cast(user) && parent_of(user).is_some());
            tasks.extend(children.map(Task::Visit));
        }
    }
    pairs
}

/// The casts that only other such casts use. In a graph they may form a cycle.
fn needless(ir: &Ir<'_>, mut casts: Vec<Op>) -> Vec<Op> {
    let has_other_user =
        |cast: &OpRef<'_>| cast.results().iter().any(|result| !ir.value(result).users().all(is_cast));
    let mut pending: Vec<_> = casts.iter().map(|&cast| ir.op(cast)).filter(has_other_user).collect();
    let mut needed = HashSet::default();
    while let Some(cast) = pending.pop() {
        if needed.insert(cast.id()) {
            let sources = cast.operands().iter().filter_map(|input| ir.value(input).defining_op());
            pending.extend(sources.filter(|&source| is_cast(source)));
        }
    }
    casts.retain(|cast| !needed.contains(cast));
    casts
}
