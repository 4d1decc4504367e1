//! The rules that tell one kind of data op from another.

use opweave::prelude::*;
use opweave::schema::{Enumeration, Flags};

use super::DataActionRef;
use crate::{Copyin, DataClause, GetDevicePtr, Modifier, Reduction, as_pointer, may_be_mappable};

/// Checks that `op` comes from one of `clauses` and has only `modifiers`.
pub(super) fn check(op: OpRef<'_>, clauses: &[DataClause], modifiers: &[Modifier]) -> VerifyResult {
    // This one stands in for the entry op of any clause.
    let Some(op) = op.cast::<DataActionRef<'_>>().filter(|op| !op.is::<GetDevicePtr>()) else {
        return Ok(());
    };
    let (clause, details) = (op.source_clause(), op.details());
    // A compiler copies in for any reason.
    let takes_any = op.is::<Copyin>() && details.implicit();
    if !takes_any && !clauses.contains(&clause) {
        let names: Vec<_> = clauses.iter().map(|clause| format!("`{}`", clause.name())).collect();
        let error = op.error(format_args!("cannot come from the clause `{}`", clause.name()));
        return Err(error.note(format_args!("it can come from {}", names.join(", "))));
    }
    if let Some((variable, contents)) = op.host_variable() {
        let is_own_type = op.type_of(variable) == contents && as_pointer(op.ctx(), contents).is_some();
        ensure!(
            op,
            !is_own_type || may_be_mappable(op.ctx(), contents),
            "needs `varType` to be what `{}` points to, and not that type itself",
            op.show(contents)
        );
    }
    let allowed = modifiers.iter().fold(Flags::NONE, |all, &modifier| all | modifier);
    let given = details.modifiers();
    match Modifier::CASES
        .iter()
        .find(|&&(modifier, _)| given.contains(modifier) && !allowed.contains(modifier))
    {
        Some((_, name)) => Err(op.error(format_args!("does not take the modifier `{name}`"))),
        None => Ok(()),
    }
}

/// Checks that an op which makes a private copy of `variable` names a recipe of the kind `V`.
pub(super) fn check_recipe<'ir, V: OpView<'ir, Def: OpDef>>(
    op: OpRef<'ir>,
    variable: Value,
    recipe: Option<&SymbolRef>,
    symbols: &mut SymbolTables,
) -> VerifyResult {
    let wanted = V::Def::schema().name();
    let Some(recipe) = recipe else {
        // A mappable type knows how to make a copy, but not how to combine two.
        let is_implied = may_be_mappable(op.ctx(), op.type_of(variable)) && !op.is::<Reduction>();
        ensure!(op, is_implied, "needs a `recipe` that names an `{wanted}`");
        return Ok(());
    };
    symbols.expect::<V>(op, recipe, "a recipe for this clause").map(drop)
}
