//! Builds, changes, verifies and prints the example dialect through the public API.

use opweave::prelude::*;
use opweave_toy::*;

#[test]
fn a_program_is_built_from_structs() {
    let ctx = Context::new(&[&DIALECT]);
    let square = ctx.ty(Tile { rows: 2, columns: 2 });
    let mut ir = Ir::new(&ctx);
    let mut b = ir.builder();
    let (few, many) = (b.emit(Count::new(4)), b.emit(Count::new(1024)));
    let body = b.build_region(&[], |b, _| {
        let wide = b.emit(Fill::new(1, ctx.ty(Tile { rows: 2, columns: 3 })));
        let tall = b.emit(Transpose::new(wide));
        let product = b.emit(MatMul::new(wide, tall));
        let clamp = Some(Clamp { min: 0, max: 255 });
        let sum = b.emit(Sum { initial: Some(product), clamp, ..Sum::new(vec![product, product], square) });
        b.insert(Yield::new(vec![sum]));
    });
    let launch = b.insert(Launch { threads: [(Device::Any, few)].into(), ..Launch::new(body, vec![square]) });
    ir.set_key(launch, Launch::THREADS, Device::Gpu, many);
    ir.set_key(launch, Launch::GRID, Device::Gpu, vec![few, few]);
    ir.verify().unwrap();

    assert_eq!(ir.get(launch).threads_on(Device::Cpu), Some(few));
    assert_eq!(ir.get(launch).threads_on(Device::Gpu), Some(many));
    assert_eq!(total_cost(ir.root()), 6 + 6 + 4 * 3 + 4 * 3);
    let text = "\
module {
  %0 = toy.count 4
  %1 = toy.count 1024
  %2 = toy.launch threads(%0 : index, %1 : index [#toy.device<gpu>]) grid({%0 : index, %0 : index} [#toy.device<gpu>]) {
    %3 = toy.fill 1 : !toy.tile<2, 3>
    %4 = toy.transpose %3 : !toy.tile<2, 3>
    %5 = toy.matmul %3, %4 : !toy.tile<2, 3>, !toy.tile<3, 2>
    %6 = toy.sum(%5, %5) onto(%5) clamp<max = 255> : !toy.tile<2, 2>
    toy.yield %6 : !toy.tile<2, 2>
  } -> !toy.tile<2, 2>
}
";
    assert_eq!(ir.to_string(), text);
}
