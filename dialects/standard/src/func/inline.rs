//! How calls become direct, and are inlined.

use opweave::prelude::*;
use opweave::transforms::{InlineRule, ReturnToBranch};

use super::*;
use crate::cf;

canonical_forms!(call_directly);

fn call_directly(op: Id<CallIndirect>, b: &mut Builder<'_, '_>) -> Rewrite {
    let call = b.get(op);
    let callee = b.defined_by::<ConstantRef<'_>>(call.callee())?.value();
    // The name must mean the same here as where the constant is.
    let table =
        |op: OpRef<'_>| op.ancestors().find(|outer| outer.may_have(Traits::SYMBOL_TABLE)).map(OpRef::id);
    require(table(*call) == table(b.value(call.callee()).defining_op()?))?;
    let attributes = ["arg_attrs", "res_attrs"].map(|name| (name, call.attr(name)));
    let direct =
        Call::new(FlatSymbolRef(callee), call.arguments().to_vec(), call.returned().types().collect());
    let direct = b.replace_with(op, direct);
    attributes.into_iter().for_each(|(name, value)| b.set_attr(direct, name, value));
    Some(Changed)
}

#[op_interface]
impl<'ir> InlineRule<'ir> for CallRef<'ir> {
    fn allows_inlining(self, call: OpRef<'ir>) -> bool {
        *self != call || !self.no_inline()
    }
}

#[op_interface]
impl<'ir> InlineRule<'ir> for FuncRef<'ir> {
    fn allows_inlining(self, _: OpRef<'ir>) -> bool {
        !self.no_inline()
    }
}

#[op_interface]
impl<'ir> ReturnToBranch<'ir> for ReturnRef<'ir> {
    fn replace_by_branch(op: Id<Self::Def>, b: &mut Builder<'_, '_>, target: Block) {
        let arguments = b.get(op).values().to_vec();
        b.replace_with(op, cf::Br { target, arguments });
    }
}
