//! Functions and calls that can lose parameters and results.

use crate::attrs::{ArrayAttr, Attr, TypeAttr};
use crate::effects::CallableRef;
use crate::ir::{Id, Ir, Op};
use crate::op_interface;
use crate::types::FunctionType;

/// A [`Callable`](crate::effects::Callable) or [`CallLike`](crate::effects::CallLike) op that can do without some
/// parameters and results. The arguments of such a call are its last operands.
#[op_interface]
pub trait PrunableSignature<'ir> {
    /// Keeps in its attributes only the parameters and results that are marked as staying; the pass changes the
    /// values. By default those attributes are `arg_attrs`, `res_attrs` and a function's `function_type`.
    fn prune_signature(op: Id<Self::Def>, ir: &mut Ir<'_>, parameters: &[bool], results: &[bool]) {
        prune_usual_attributes(ir, op.into(), parameters, results);
    }
}

fn prune_usual_attributes(ir: &mut Ir<'_>, op: Op, parameters: &[bool], results: &[bool]) {
    fn kept<T: Copy>(items: &[T], stays: &[bool]) -> Vec<T> {
        items.iter().zip(stays).filter_map(|(&item, &stays)| stays.then_some(item)).collect()
    }
    let ctx = ir.ctx();
    if let Some(old) = ir.op(op).cast::<CallableRef<'_>>().map(CallableRef::callable_type) {
        let new =
            FunctionType { inputs: kept(&old.inputs, parameters), results: kept(&old.results, results) };
        ir.set_attr(op, "function_type", Some(ctx.attr(TypeAttr(ctx.ty(new)))));
    }
    for (name, stays) in [("arg_attrs", parameters), ("res_attrs", results)] {
        let Some(old) = ir.op(op).attr(name).and_then(|list| list.get::<ArrayAttr>(ctx)) else { continue };
        let new = kept(&old.0, stays);
        let says_something = new.iter().any(|&dictionary| dictionary != Attr::EMPTY_DICTIONARY);
        ir.set_attr(op, name, says_something.then(|| Attr::array(ctx, new)));
    }
}
