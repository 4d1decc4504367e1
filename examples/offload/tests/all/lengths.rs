//! Kernels on random data of many lengths, in many shapes, against the CPU. The numbers are small integers, so
//! that the order of a sum does not change it.

use fastrand::Rng;
use opweave::prelude::*;
use opweave_acc::DeviceType;

use crate::{Shape, compile, context, device, with_shape};

const LENGTHS: [usize; 10] = [0, 1, 3, 4, 5, 127, 128, 129, 1000, 1_000_000];

fn shapes(rng: &mut Rng) -> Vec<Option<Shape>> {
    let random = (0..3).map(|_| Some([rng.u32(1..40), rng.u32(1..5), rng.u32(1..70)]));
    [None, Some([1, 1, 1]), Some([2, 1, 4])].into_iter().chain(random).collect()
}

fn dense(ctx: &Context, sizes: &[i64], element: Type, words: impl Iterator<Item = [u8; 4]>) -> Attr {
    let mut bytes = Vec::new();
    words.for_each(|word| bytes.extend_from_slice(&word));
    ctx.attr(DenseElements::from_bytes(ctx, Type::tensor(ctx, sizes, element), bytes).unwrap())
}

fn floats(ctx: &Context, numbers: &[i32]) -> Attr {
    dense(
        ctx,
        &[numbers.len() as i64],
        Type::F32,
        numbers.iter().map(|&number| (number as f32).to_le_bytes()),
    )
}

fn random(rng: &mut Rng, length: usize, below: i32) -> Vec<i32> {
    (0..length).map(|_| rng.i32(0..below)).collect()
}

/// `example` gives arguments for a length, and what the last must hold afterwards.
fn check(text: &str, entry: &str, example: impl Fn(&Context, &mut Rng, usize) -> (Vec<Attr>, Attr)) {
    let (ctx, device, mut rng) = (context(), device(), Rng::with_seed(8));
    let examples = LENGTHS.map(|length| example(&ctx, &mut rng, length));
    for shape in shapes(&mut rng) {
        let program = compile(&ctx, &with_shape(text, shape), DeviceType::Star, &device);
        for (length, (arguments, expected)) in LENGTHS.iter().zip(&examples) {
            let outcome = program
                .run(&device, entry, arguments)
                .unwrap_or_else(|why| panic!("{length}, {shape:?}: {why}"));
            assert!(
                outcome.memrefs.last() == Some(expected),
                "wrong for the length {length} and the shape {shape:?}"
            );
        }
    }
}

/// A case of `kernels.mlir`.
fn kernel(name: &str) -> String {
    let mut cases = include_str!("../programs/kernels.mlir").split("// -----");
    cases.find(|case| case.contains(&format!("// case: {name}:"))).unwrap().replace("combined(loop) ", "")
}

#[test]
#[ignore = "needs a Vulkan driver and spirv-val"]
fn masked_saxpy() {
    check(include_str!("../../saxpy.mlir"), "saxpy", |ctx, rng, n| {
        // The lanes that are off would read past the end of `x`, and change the end of `y`.
        let (x, mut y) = (random(rng, n, 100), random(rng, n + 3, 100));
        let scalars = [Attr::int(ctx, Type::INDEX, n as i64), Attr::float(ctx, Type::F32, 3.0)];
        let arguments = [scalars, [floats(ctx, &x), floats(ctx, &y)]].concat();
        y.iter_mut().zip(x).for_each(|(y, x)| *y += 3 * x);
        (arguments, floats(ctx, &y))
    });
}

#[test]
#[ignore = "needs a Vulkan driver and spirv-val"]
fn dot_product() {
    check(&kernel("dot-product"), "kernel", |ctx, rng, n| {
        let (x, y) = (random(rng, n, 4), random(rng, n, 4));
        let scalar = |number: i32| dense(ctx, &[], Type::F32, [(number as f32).to_le_bytes()].into_iter());
        (
            vec![floats(ctx, &x), floats(ctx, &y), scalar(7)],
            scalar(7 + x.iter().zip(&y).map(|(x, y)| x * y).sum::<i32>()),
        )
    });
}

#[test]
#[ignore = "needs a Vulkan driver and spirv-val"]
fn histogram() {
    check(&kernel("histogram"), "kernel", |ctx, rng, n| {
        let ints = |numbers: &[i32]| {
            dense(ctx, &[numbers.len() as i64], Type::I32, numbers.iter().map(|number| number.to_le_bytes()))
        };
        let (keys, mut bins) = (random(rng, n, 6), random(rng, 6, 100));
        let arguments = vec![ints(&keys), ints(&bins)];
        keys.iter().for_each(|&key| bins[key as usize] += 1);
        (arguments, ints(&bins))
    });
}

#[test]
#[ignore = "needs a Vulkan driver and spirv-val"]
fn a_loop_that_the_driver_cuts_short_is_never_a_wrong_result() {
    let text = "func.func @count(%n: index, %y: memref<1xindex>) {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      acc.serial {
        %total = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %c0) -> index {
          %next = arith.addi %sum, %i : index
          scf.yield %next : index
        }
        memref.store %total, %y[%c0] : memref<1xindex>
        acc.yield
      }
      return
    }";
    let (ctx, device) = (context(), device());
    let program = compile(&ctx, text, DeviceType::Star, &device);
    let tensor = |number: i64| Attr::parse(&ctx, &format!("dense<{number}> : tensor<1xindex>")).unwrap();
    for n in [60_000, 65_533, 65_534, 65_535, 65_536, 100_000] {
        match program.run(&device, "count", &[Attr::int(&ctx, Type::INDEX, n), tensor(0)]) {
            Ok(outcome) => assert!(outcome.memrefs == [tensor(n * (n - 1) / 2)], "wrong for {n}"),
            Err(error) => assert!(n > 60_000 && error.to_string().contains("cut a loop short"), "{error}"),
        }
    }
}
