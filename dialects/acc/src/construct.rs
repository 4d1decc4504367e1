//! What constructs have in common: their interface, their terminators and the rules on their operands.

use std::collections::HashSet;

use opweave::prelude::*;

use crate::{
    AtomicUpdate, Attach, Copyin, Create, DevicePtr, Firstprivate, FirstprivateRecipe, GetDevicePtr, Loop,
    NoCreate, Parallel, Present, Private, PrivateRecipe, Reduction, ReductionRecipe, Serial,
};

/// The op at the heart of a directive. Its fields that are keyed by [`DeviceType`](crate::DeviceType) are its
/// clauses, and the [`DataAction`](crate::DataAction)s among its operands belong to the same directive.
#[op_interface]
pub trait Construct<'ir> {
    /// The construct around it, if the two are the halves of a combined construct.
    fn outer_half(self) -> Option<ConstructRef<'ir>> {
        None
    }

    /// Fields that are forms of one clause, so that an entry in one overrides the default in all.
    fn alternatives(self) -> Vec<Field> {
        Vec::new()
    }

    /// Settles conflicts between clauses, once only default ones are left. The fields in `selected` hold what was
    /// given for the chosen device.
    fn reconcile(_op: Id<Self::Def>, _ir: &mut Ir<'_>, _selected: &[Field]) -> VerifyResult {
        Ok(())
    }
}

/// Declares constructs that need none of the interface's hooks.
macro_rules! plain_constructs {
    ($($view:ident)*) => {$(
        #[op_interface]
        impl<'ir> Construct<'ir> for $view<'ir> {}
    )*};
}
pub(crate) use plain_constructs;

/// Ends the region of a construct, a loop, a recipe or an atomic update, and may hand values back.
///
/// ```mlir
/// acc.parallel {
///   acc.yield
/// }
/// ```
#[derive(Op, Default)]
#[op(
    name = "acc.yield",
    traits(pure, terminator, return_like),
    parent(FirstprivateRecipe, Loop, Parallel, PrivateRecipe, ReductionRecipe, Serial, AtomicUpdate),
    format = "attr-dict ($values^ `:` type($values))?"
)]
pub struct Yield {
    /// What it hands back.
    #[operand]
    pub values: Vec<Value>,
}

/// Ends a region that hands nothing back.
///
/// ```mlir
/// acc.kernels {
///   acc.terminator
/// }
/// ```
#[derive(Op)]
#[op(name = "acc.terminator", traits(pure, terminator), format = "attr-dict")]
pub struct Terminator {}

/// Some kinds of op, one of which must define each operand of a clause.
pub(crate) struct Sources(pub(crate) &'static [fn() -> &'static opweave::schema::OpSchema]);

impl Sources {
    /// For the data clauses of compute and `data` constructs.
    pub(crate) const STRUCTURED: Self = Self(&[
        Copyin::schema,
        Create::schema,
        Present::schema,
        NoCreate::schema,
        Attach::schema,
        DevicePtr::schema,
        GetDevicePtr::schema,
    ]);

    pub(crate) fn check(&self, op: OpRef<'_>, clause: &str, values: Values<'_>) -> VerifyResult {
        let is_source =
            |source: OpRef<'_>| self.0.iter().any(|schema| std::ptr::eq(schema(), source.schema()));
        let mut values = values.iter().map(|value| op.ir().value(value));
        let Some(stray) = values.find(|value| !value.defining_op().is_some_and(is_source)) else {
            return Ok(());
        };
        let names: Vec<_> = self.0.iter().map(|schema| format!("`{}`", schema().name())).collect();
        let names = match names.split_last() {
            Some((last, others)) if !others.is_empty() => format!("{} or {last}", others.join(", ")),
            _ => names.concat(),
        };
        let error = op.error(format_args!("needs each {clause} operand to come from {names}"));
        Err(error.note_at(op.ctx(), stray.location(), "this one does not"))
    }

    /// Like [`check`](Self::check), for a directive that says nothing without a variable.
    pub(crate) fn check_some(&self, op: OpRef<'_>, data: Values<'_>) -> VerifyResult {
        check_has_data(op, data)?;
        self.check(op, "data", data)
    }
}

pub(crate) fn check_has_data(op: OpRef<'_>, data: Values<'_>) -> VerifyResult {
    ensure!(op, !data.is_empty(), "needs at least one data operand");
    Ok(())
}

/// Checks the operands of `private`, `firstprivate` and `reduction`, in this order.
pub(crate) fn check_private_copies(op: OpRef<'_>, lists: [Values<'_>; 3]) -> VerifyResult {
    const CLAUSES: [(&str, Sources); 3] = [
        ("`private`", Sources(&[Private::schema])),
        ("`firstprivate`", Sources(&[Firstprivate::schema])),
        ("`reduction`", Sources(&[Reduction::schema])),
    ];
    for ((clause, sources), values) in CLAUSES.iter().zip(lists) {
        sources.check(op, clause, values)?;
        let is_distinct = values.len() < 2 || values.iter().collect::<HashSet<_>>().len() == values.len();
        ensure!(op, is_distinct, "lists a {clause} operand twice");
    }
    Ok(())
}
