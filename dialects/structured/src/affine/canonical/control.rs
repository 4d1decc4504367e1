//! Loops and conditions whose outcome is known, and their simplest maps.

use opweave::attrs::AffineSet;
use opweave::prelude::*;
use opweave_standard::regions::{prune_edges, replace_by_region};

use super::{Application, simplest_extreme};
use crate::affine::*;

canonical_forms!(
    simplify_bounds,
    loop_that_never_runs,
    simplify_condition,
    prune_edges::<For>,
    prune_edges::<If>
);

fn is_valid_for(user: OpRef<'_>, application: &Application) -> bool {
    let role = |position| if position < application.map.dims { is_dim } else { is_symbol };
    application.operands.iter().zip(0..).all(|(&value, position)| role(position)(user, value))
}

fn simplify_bounds(op: Id<For>, b: &mut Builder<'_, '_>) -> Rewrite {
    let view = b.get(op);
    let lower = simplest_extreme(*view, view.lower(), view.lower_operands(), false)
        .map(|new| (new, For::LOWER, For::LOWER_OPERANDS));
    let upper = || {
        simplest_extreme(*view, view.upper(), view.upper_operands(), true)
            .map(|new| (new, For::UPPER, For::UPPER_OPERANDS))
    };
    let (new, map, operands) = lower.or_else(upper).filter(|(new, ..)| is_valid_for(*view, new))?;
    b.set(op, map, new.map);
    b.set(op, operands, new.operands);
    Some(Changed)
}

fn loop_that_never_runs(op: Id<For>, b: &mut Builder<'_, '_>) -> Rewrite {
    require(b.get(op).trip_count()? == 0)?;
    let inits = b.get(op).inits().to_vec();
    b.replace_op(op, &inits);
    Some(Changed)
}

fn simplify_condition(op: Id<If>, b: &mut Builder<'_, '_>) -> Rewrite {
    let (view, set) = (b.get(op), b.get(op).condition());
    let results = set.constraints.iter().map(|(expr, _)| expr.clone()).collect();
    let map = AffineMap { dims: set.dims, symbols: set.symbols, results };
    let simplest = Application::simplest(*view, &map, view.inputs());
    let constraints =
        simplest.map.results.iter().cloned().zip(set.constraints.iter().map(|&(_, is_equality)| is_equality));
    let holds = |(expr, is_equality): &(opweave::attrs::AffineExpr, bool)| {
        expr.as_constant().map(|value| value == 0 || value > 0 && !is_equality)
    };
    let open: Vec<_> = constraints.filter(|constraint| holds(constraint) != Some(true)).collect();
    if open.is_empty() || open.iter().any(|constraint| holds(constraint) == Some(false)) {
        let taken = if open.is_empty() { view.then_region() } else { view.else_region() }.id();
        return replace_by_region(b, op, taken, &[]);
    }
    require(open.len() < set.constraints.len() || simplest.differs_from(&map, view.inputs()))?;
    require(is_valid_for(*view, &simplest))?;
    b.set(
        op,
        If::CONDITION,
        AffineSet { dims: simplest.map.dims, symbols: simplest.map.symbols, constraints: open },
    );
    b.set(op, If::INPUTS, simplest.operands);
    Some(Changed)
}
