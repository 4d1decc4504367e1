//! Integers at their extremes, and an `index` before and after folding.

use crate::{each_row, from_mlir, run_once};

#[test]
#[ignore = "needs a Vulkan driver and spirv-val"]
fn signed_divisions_round_as_they_say() {
    type Meaning = fn(i128, i128) -> i128;
    let ops: [(&str, Meaning); 3] = [
        ("remsi", |a, b| a % b),
        ("floordivsi", |a, b| (a * b.signum()).div_euclid(b.abs())),
        ("ceildivsi", |a, b| -(-a * b.signum()).div_euclid(b.abs())),
    ];
    for width in [8, 32, 64] {
        let (least, bits) = (-1_i128 << (width - 1), |number: i128| number as u64 & u64::MAX >> (64 - width));
        let numbers = [least, least + 1, -7, -2, -1, 1, 2, 7, -least - 1];
        for (op, meaning) in ops {
            let pairs = numbers.into_iter().flat_map(|a| numbers.map(|b| (a, b)));
            let defined = pairs.filter(|&(a, b)| meaning(a, b) < -least);
            let rows: Vec<_> = defined.map(|(a, b)| [a, b, meaning(a, b)].map(bits)).collect();
            let body = format!("%r = arith.{op} %a, %b : i{width}");
            let wanted: Vec<_> = rows.iter().map(|row| row[2]).collect();
            assert_eq!(each_row(&format!("i{width}"), width / 8, &body, &rows), wanted, "{body}");
        }
    }
}

#[test]
#[ignore = "needs a Vulkan driver and spirv-val"]
fn a_loop_does_not_wrap_around() {
    let body = "%zero = arith.constant 0 : i32
        %one = arith.constant 1 : i32
        %r = scf.for %i = %a to %b step %c iter_args(%n = %zero) -> i32 : i32 {
          %more = arith.addi %n, %one : i32
          scf.yield %more : i32
        }";
    assert_eq!(each_row("i32", 4, body, &[[0, 0x7FFF_FFFF, 0x3000_0000], [1, 10, 3], [5, 5, 2]]), [3, 3, 0]);
}

/// What `body` makes of `%a`, which is -1, once as a constant that is folded and once from a buffer.
fn index_results(target: &str, body: &str) -> [i32; 2] {
    let sources =
        [("arith.constant -1 : index", "canonicalize"), ("arith.index_cast %loaded : i32 to index", "")];
    sources.map(|(source, passes)| {
        let text = format!(
            "shader.global @cell group(0) binding(0) : !shader.ptr<storage, i32>
             func.func @main() {{
               %cell = shader.address_of @cell : !shader.ptr<storage, i32>
               %loaded = shader.load %cell : !shader.ptr<storage, i32>
               %a = {source}
               %c1 = arith.constant 1 : index
               %c28 = arith.constant 28 : index
               {body}
               %stored = arith.index_cast %r : index to i32
               shader.store %stored, %cell : !shader.ptr<storage, i32>
               return
             }}
             shader.entry_point compute @main workgroup_size [1, 1, 1]"
        );
        run_once(&from_mlir(Some(target), &text, passes), &[u32::MAX])[0] as i32
    })
}

#[test]
#[ignore = "needs a Vulkan driver and spirv-val"]
fn an_index_has_64_bits_where_an_op_can_tell() {
    let cases = [
        ("%r = arith.shrui %a, %c28 : index", -1),
        ("%r = arith.remui %a, %c28 : index", (u64::MAX % 28) as i32),
        (
            "%0 = arith.shli %a, %c28 : index \n %1 = arith.muli %0, %c28 : index \n %r = arith.shrsi %1, %c28 : index",
            -28,
        ),
        (
            "%0 = arith.shrui %a, %c28 : index
             %r = scf.index_switch %0 -> index
             case -1 { scf.yield %a : index }
             case 68719476735 { scf.yield %c28 : index }
             default { scf.yield %c1 : index }",
            28,
        ),
    ];
    for (body, wanted) in cases {
        assert_eq!(index_results("vulkan1.1,+int64", body), [wanted; 2], "{body}");
    }
}

#[test]
#[ignore = "needs a Vulkan driver and spirv-val"]
fn an_index_needs_no_64_bits_where_no_op_can_tell() {
    let cases = [
        ("%0 = arith.constant 4294967299 : index \n %r = arith.muli %a, %0 : index", -3),
        ("%r = arith.shrsi %a, %c28 : index", -1),
        (
            "%r = scf.for %i = %a to %c28 step %c1 iter_args(%sum = %c1) -> index {
               %0 = arith.minsi %i, %c1 : index
               %1 = arith.addi %sum, %0 : index
               scf.yield %1 : index
             }",
            27,
        ),
        (
            "%r = scf.index_switch %a -> index
             case 4294967295 { scf.yield %c28 : index }
             default { scf.yield %c1 : index }",
            1,
        ),
    ];
    for (body, wanted) in cases {
        assert_eq!(index_results("vulkan1.1", body), [wanted; 2], "{body}");
    }
}
