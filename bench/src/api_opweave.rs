//! The tasks of `api`, in opweave.

use std::hint::black_box;

use anyhow::{Context as _, Result};
use opweave::ir::Mapping;
use opweave::prelude::*;
use opweave_acc::{DeviceType, ParallelRef};
use opweave_standard::arith::{AddI, AddIRef};
use opweave_standard::func::{Func, Return};

use crate::api::{OPS, Samples};

#[op_interface]
trait Weighed<'ir> {
    fn weight(self) -> usize;
}

#[op_interface]
impl<'ir> Weighed<'ir> for AddIRef<'ir> {
    fn weight(self) -> usize {
        1
    }
}

pub fn measure(samples: &mut Samples, varied: &str) -> Result<()> {
    let ctx = Context::new(&[&opweave_standard::DIALECT, &opweave_vector::DIALECT, &opweave_acc::DIALECT])
        .threaded(false);
    let mut ir = Ir::new(&ctx);
    let function = samples.time("build", || {
        let mut b = ir.builder();
        let body = b.build_region(&[Type::I32], |b, arguments| {
            let last = (0..OPS).fold(arguments[0], |last, _| b.emit(AddI::new(last, arguments[0])));
            b.insert(Return::new(vec![last]));
        });
        b.insert(Func::new(
            SymbolName::new(&ctx, "f"),
            FunctionType { inputs: vec![Type::I32], results: vec![Type::I32] },
            body,
        ))
    });
    samples.time("walk", || ir.op(function).walk().map(|op| op.operands().len()).sum::<usize>());
    let ops: Vec<_> = ir.op(function).walk().collect();
    samples.time("interface", || {
        ops.iter().filter_map(|op| op.cast::<WeighedRef>()).map(|op| op.weight()).sum::<usize>()
    });
    samples.time("clone", || ir.clone_op(function, &mut Mapping::default()));

    let ir = Ir::parse_unverified(&ctx, varied)?;
    samples.time("verify", || ir.verify())?;

    let ir = Ir::parse(&ctx, include_str!("../clauses.mlir"))?;
    let parallel = ir.root().walk().find_map(OpRef::cast::<ParallelRef>).context("no `acc.parallel`")?;
    samples.time("segment", || (0..OPS).filter_map(|_| black_box(parallel).clauses().condition()).count());
    samples.time("keyed", || {
        (0..OPS)
            .filter_map(|_| black_box(parallel).sizes().num_gangs().get(DeviceType::Nvidia))
            .map(Values::len)
            .sum::<usize>()
    });
    Ok(())
}
