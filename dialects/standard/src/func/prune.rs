//! How functions and calls lose parameters and results.

use opweave::interfaces::PrunableSignature;
use opweave::prelude::*;

use super::{CallRef, Func, FuncRef};

fn kept<T: Copy>(items: &[T], stays: &[bool]) -> Vec<T> {
    items.iter().zip(stays).filter_map(|(&item, &stays)| stays.then_some(item)).collect()
}

fn prune_dictionaries(ir: &mut Ir<'_>, op: Op, parameters: &[bool], results: &[bool]) {
    let ctx = ir.ctx();
    for (name, stays) in [("arg_attrs", parameters), ("res_attrs", results)] {
        let Some(old) = ir.op(op).attr(name).and_then(|list| list.get::<ArrayAttr>(ctx)) else { continue };
        let new = kept(&old.0, stays);
        let says_something = new.iter().any(|&dictionary| dictionary != Attr::EMPTY_DICTIONARY);
        ir.set_attr(op, name, says_something.then(|| Attr::array(ctx, new)));
    }
}

#[op_interface]
impl<'ir> PrunableSignature<'ir> for FuncRef<'ir> {
    fn prune_signature(op: Id<Self::Def>, ir: &mut Ir<'_>, parameters: &[bool], results: &[bool]) {
        let old = ir.get(op).function_type();
        let new =
            FunctionType { inputs: kept(&old.inputs, parameters), results: kept(&old.results, results) };
        ir.set(op, Func::FUNCTION_TYPE, new);
        prune_dictionaries(ir, op.into(), parameters, results);
    }
}

#[op_interface]
impl<'ir> PrunableSignature<'ir> for CallRef<'ir> {
    fn prune_signature(op: Id<Self::Def>, ir: &mut Ir<'_>, parameters: &[bool], results: &[bool]) {
        prune_dictionaries(ir, op.into(), parameters, results);
    }
}
