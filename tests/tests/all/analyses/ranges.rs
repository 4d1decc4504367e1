//! What each op says of ranges and of speculation agrees with what it computes.

use opweave::interfaces::InferRangeRef;
use opweave::number::IntRange;
use opweave::prelude::*;
use opweave::semantics::{Datum, evaluate};
use opweave_tests::context;

use super::parse;

const BINARY: &str = "addi subi muli shli shrsi shrui divsi divui ceildivsi ceildivui floordivsi remsi remui \
                      andi ori xori minsi minui maxsi maxui";

fn all_ops(width: u32) -> String {
    let ty = format!("i{width}");
    let mut ops: Vec<_> = BINARY.split(' ').map(|name| format!("{name} %a, %b : {ty}")).collect();
    for name in ["addi", "subi", "muli", "shli"] {
        ops.extend(["nsw", "nuw", "nsw, nuw"].map(|flags| format!("{name} %a, %b overflow<{flags}> : {ty}")));
    }
    ops.extend(
        "eq ne slt sle sgt sge ult ule ugt uge".split(' ').map(|test| format!("cmpi {test}, %a, %b : {ty}")),
    );
    ops.extend(["index_cast", "index_castui"].map(|name| format!("{name} %a : {ty} to index")));
    ops.extend(
        ["extsi", "extui"].map(|name| format!("{name} %a : {ty} to i64")).into_iter().filter(|_| width < 64),
    );
    ops.extend((width > 2).then(|| format!("trunci %a : {ty} to i{}", width / 2 + 1)));
    ops.push(format!("select %c, %a, %b : {ty}"));
    let body: String = ops.iter().zip(0..).map(|(op, number)| format!("%{number} = arith.{op}\n")).collect();
    format!("func.func @f(%a: {ty}, %b: {ty}, %c: i1) {{\n{body}return\n}}")
}

/// A few values, mostly near each other or near the end of a reading.
fn values(rng: &mut fastrand::Rng, width: u32) -> Vec<ApInt> {
    let mut centre = 0;
    let value = |position| {
        if position == 0 || rng.u8(..4) == 0 {
            centre = [0, 0, 1 << (width - 1), 1 << rng.u32(..width), rng.i64(..)][rng.usize(..5)];
        }
        ApInt::new(width, centre.wrapping_add(rng.i64(-3..=3)))
    };
    let mut values: Vec<_> = (0..3).map(value).collect();
    values.truncate(rng.usize(1..=3));
    values
}

fn hull(values: &[ApInt]) -> Option<IntRange> {
    values.iter().filter_map(IntRange::constant).reduce(IntRange::union)
}

#[test]
fn each_result_lies_in_its_range() {
    let (ctx, mut rng, mut equalities) = (context(), fastrand::Rng::with_seed(1), 0);
    for width in [1, 2, 3, 4, 8, 33, 63, 64] {
        let ir = parse(&ctx, &all_ops(width));
        let ops: Vec<_> = ir.root().walk().filter_map(OpRef::cast::<InferRangeRef<'_>>).collect();
        assert_eq!(ops.len() + 3, ir.root().walk().count());
        for op in ops {
            for _ in 0..150 {
                let samples: Vec<_> =
                    op.operands().types().map(|ty| values(&mut rng, ty.int_width().unwrap())).collect();
                let ranges: Vec<_> = samples.iter().map(|values| hull(values)).collect();
                let (range, equal) = (op.result_range(0, &ranges), op.equal_operand(&ranges));
                for _ in 0..4 {
                    let operands: Vec<_> =
                        samples.iter().map(|all| Datum::from(rng.choice(all).cloned())).collect();
                    let Ok(Datum::Int(result)) = evaluate(*op, &operands).map(|all| all[0].clone()) else {
                        continue;
                    };
                    let fits = range.is_none_or(|range| range.contains(&result))
                        && equal.is_none_or(|position| operands[position].as_int() == Some(&result));
                    assert!(
                        fits,
                        "{} on {operands:?} in {ranges:?} gives {result:?}, not {range:?}, {equal:?}",
                        *op
                    );
                    equalities += usize::from(equal.is_some());
                }
            }
        }
    }
    assert!(equalities > 1000);
}

#[test]
fn the_range_of_constants_is_their_result() {
    let ctx = context();
    let ir = parse(&ctx, &all_ops(8));
    for op in ir.root().walk().filter_map(OpRef::cast::<InferRangeRef<'_>>) {
        let operand = |(ty, value): (Type, i64)| ApInt::new(ty.int_width().unwrap(), value);
        let operands: Vec<_> = op.operands().types().zip([13, 3, 2]).map(operand).collect();
        let ranges: Vec<_> = operands.iter().map(IntRange::constant).collect();
        let data: Vec<_> = operands.into_iter().map(Datum::from).collect();
        let found = op.result_range(0, &ranges).and_then(IntRange::as_constant);
        assert_eq!(Datum::from(found), evaluate(*op, &data).unwrap()[0], "{}", *op);
    }
}

#[test]
fn an_op_is_speculatable_only_if_no_operand_makes_it_undefined() {
    let (ctx, mut safe_divisions) = (context(), 0);
    for divisor in -4..4 {
        let constant = format!("%b = arith.constant {divisor} : i3\n%0 =");
        let ir = parse(&ctx, &all_ops(3).replacen("%b: i3", "%other: i3", 1).replacen("%0 =", &constant, 1));
        for op in ir.root().walk().filter(|op| op.operands().len() == 2 && op.is_speculatable()) {
            for dividend in (-4..4).map(|value| Datum::from(ApInt::new(3, value))).chain([Datum::Poison]) {
                assert!(
                    evaluate(op, &[dividend, ApInt::new(3, divisor).into()]).is_ok(),
                    "{op} by {divisor}"
                );
            }
            safe_divisions += usize::from(!op.has(Traits::SPECULATABLE));
        }
    }
    assert_eq!(safe_divisions, 3 * 7 + 4 * 6);
}
