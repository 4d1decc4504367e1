//! Atomics of both signs, in storage and in workgroup memory.

use spirv::Op::*;

use crate::Check;

/// Calls `each` with a pointer to each atomic, its type, and two numbers of which just one has the top bit set.
fn for_each_cell(mut each: impl FnMut(&str, &str, [i64; 2])) {
    for place in ["in_storage", "in_workgroup"] {
        each(&format!("&{place}.i32_cell"), "i32", [-0x6000, 0x3000]);
        each(&format!("&{place}.u32_cell"), "u32", [0xA000_6000, 0x3000]);
    }
}

/// Demands the old and the new value of one call, for each order of two numbers.
fn expect_update(check: &mut Check, name: &str, update: fn(i64, i64) -> i64) {
    for_each_cell(|cell, ty, [a, b]| {
        for (old, operand) in [(a, b), (b, a)] {
            let new = if ty == "u32" { update(old, operand) & 0xFFFF_FFFF } else { update(old, operand) };
            check.run(format_args!("atomicStore({cell}, {old})"));
            check.expect(format!("{name}({cell}, {operand})"), &[old as f32]);
            check.expect(format!("atomicLoad({cell})"), &[new as f32]);
        }
    });
}

pub fn updates() -> Check {
    let mut check = Check::compute(&[
        AtomicLoad,
        AtomicStore,
        AtomicIAdd,
        AtomicISub,
        AtomicAnd,
        AtomicOr,
        AtomicXor,
        AtomicExchange,
    ]);
    expect_update(&mut check, "atomicAdd", |a, b| a + b);
    expect_update(&mut check, "atomicSub", |a, b| a - b);
    expect_update(&mut check, "atomicAnd", |a, b| a & b);
    expect_update(&mut check, "atomicOr", |a, b| a | b);
    expect_update(&mut check, "atomicXor", |a, b| a ^ b);
    expect_update(&mut check, "atomicExchange", |_, b| b);
    check
}

pub fn extremes() -> Check {
    let mut check = Check::compute(&[AtomicSMax, AtomicSMin, AtomicUMax, AtomicUMin]);
    expect_update(&mut check, "atomicMax", i64::max);
    expect_update(&mut check, "atomicMin", i64::min);
    check
}

pub fn compare_exchanges() -> Check {
    let mut check = Check::compute(&[AtomicCompareExchange]);
    for_each_cell(|cell, _, [a, b]| {
        for (comparator, value, new) in [(a, b, b), (b, 7, a)] {
            let result = format!("result{}", check.expected.len());
            check.run(format_args!("atomicStore({cell}, {a})"));
            check
                .run(format_args!("let {result} = atomicCompareExchangeWeak({cell}, {comparator}, {value})"));
            check.expect(format!("{result}.old_value"), &[a as f32]);
            check.expect(format!("{result}.exchanged"), &[f32::from(comparator == a)]);
            check.expect(format!("atomicLoad({cell})"), &[new as f32]);
        }
    });
    check
}
