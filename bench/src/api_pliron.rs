//! The tasks of `api`, in pliron. It has no keyed operands, and none of the dialects of the other tasks.

use pliron::builtin::op_interfaces::{
    IsTerminatorInterface, NOpdsInterface, OneResultInterface, SameOperandsAndResultType, SameOperandsType,
    SameResultsType, SingleBlockRegionInterface,
};
use pliron::builtin::ops::{FuncOp, ModuleOp};
use pliron::builtin::types::{FunctionType, IntegerType, Signedness};
use pliron::context::Context;
use pliron::derive::{op_interface, op_interface_impl, pliron_op};
use pliron::graph::walkers::uninterruptible::immutable::walk_op;
use pliron::graph::walkers::{IRNode, WALKCONFIG_PREORDER_FORWARD};
use pliron::irbuild::cloning::{IrMapping, clone_operation};
use pliron::irbuild::listener::DummyListener;
use pliron::irbuild::rewriter::IRRewriter;
use pliron::op::{Op, op_cast};
use pliron::operation::Operation;
use pliron::result::Result;

use crate::api::{OPS, Samples};

#[pliron_op(
    name = "bench.add",
    format,
    interfaces = [NOpdsInterface<2>, OneResultInterface, SameOperandsType, SameResultsType, SameOperandsAndResultType],
    verifier = "succ"
)]
pub struct Add;

#[pliron_op(name = "bench.return", format, interfaces = [IsTerminatorInterface], verifier = "succ")]
pub struct Return;

#[op_interface]
trait Weighed {
    fn weight(&self) -> usize;

    fn verify(_: &dyn Op, _: &Context) -> Result<()>
    where
        Self: Sized,
    {
        Ok(())
    }
}

#[op_interface_impl]
impl Weighed for Add {
    fn weight(&self) -> usize {
        1
    }
}

pub fn measure(samples: &mut Samples) {
    let ctx = &mut Context::new();
    let module = ModuleOp::new(ctx, pliron::ident!("m"));
    let function = samples.time("build", || {
        let ty = IntegerType::get(ctx, 32, Signedness::Signless).into();
        let signature = FunctionType::get(ctx, vec![ty], vec![ty]);
        let function = FuncOp::new(ctx, pliron::ident!("f"), signature);
        module.append_operation(ctx, function.get_operation(), 0);
        let block = function.get_entry_block(ctx);
        let argument = block.deref(ctx).get_argument(0);
        let last = (0..OPS).fold(argument, |last, _| {
            let add =
                Operation::new(ctx, Add::get_concrete_op_info(), vec![ty], vec![last, argument], vec![], 0);
            add.insert_at_back(block, ctx);
            add.deref(ctx).get_result(0)
        });
        Operation::new(ctx, Return::get_concrete_op_info(), vec![], vec![last], vec![], 0)
            .insert_at_back(block, ctx);
        function.get_operation()
    });
    let (mut operands, mut ops) = (0, Vec::new());
    samples.time("walk", || {
        walk_op(ctx, &mut operands, &WALKCONFIG_PREORDER_FORWARD, function, |ctx, operands, node| {
            if let IRNode::Operation(op) = node {
                *operands += op.deref(ctx).get_num_operands();
            }
        });
        operands
    });
    walk_op(ctx, &mut ops, &WALKCONFIG_PREORDER_FORWARD, function, |ctx, ops, node| {
        if let IRNode::Operation(op) = node {
            ops.push(Operation::get_op_dyn(op, ctx));
        }
    });
    samples.time("interface", || {
        ops.iter().filter_map(|op| op_cast::<dyn Weighed>(op.as_ref())).map(Weighed::weight).sum::<usize>()
    });
    samples.time("clone", || {
        clone_operation(function, ctx, &mut IRRewriter::<DummyListener>::default(), &mut IrMapping::default())
    });
}
