//! Tests of the `jobs` dialect.

use crate::jobs::{Count, DIALECT, Queue, Submit, total_workers};
use opweave::prelude::*;

#[test]
fn cases() {
    opweave::testing::Suite::new(&[&DIALECT]).check("tests/released/cases");
}

#[test]
fn each_queue_has_its_total() -> Result<(), Diagnostics> {
    let ctx = Context::new(&[&DIALECT]);
    let mut ir = Ir::new(&ctx);
    let mut b = ir.builder();
    let (few, many) = (b.emit(Count::new(2)), b.emit(Count::new(64)));
    let job = b.insert(Submit { workers: [(Queue::Any, few)].into(), ..Submit::new("make".into()) });
    ir.set_key(job, Submit::WORKERS, Queue::Batch, many);
    ir.verify()?;
    assert_eq!(total_workers(ir.root(), Queue::Fast), 2);
    assert_eq!(total_workers(ir.root(), Queue::Batch), 64);
    Ok(())
}
