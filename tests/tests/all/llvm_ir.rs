//! Writing LLVM IR, and debug information at scale.

use std::path::Path;

use opweave::Ir;
use opweave::diagnostic::Source;
use opweave::testing::compare_with_file;
use opweave_llvm::to_llvm_ir;
use opweave_tests::{context, llvm, run_with_input};

const PROGRAM: &str = include_str!("llvm_ir/program.mlir");

fn emit(text: &str) -> Result<String, String> {
    let ctx = context();
    let ir = Ir::parse(&ctx, Source::new("program.mlir", text)).unwrap();
    to_llvm_ir(&ir).map_err(|errors| errors.to_string())
}

#[test]
fn the_text_is_what_is_expected() {
    compare_with_file(Path::new("tests/all/llvm_ir/program.ll"), &emit(PROGRAM).unwrap()).unwrap();
}

#[test]
#[ignore = "needs lli"]
fn the_program_prints_what_it_means() {
    let output = run_with_input(&mut llvm("lli"), emit(PROGRAM).unwrap());
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert_eq!(String::from_utf8_lossy(&output.stdout), "7\n20\n10\n6\n44\n9\n4\n2139095041\n0\n5\n");
}

#[test]
fn what_llvm_lacks_is_an_error_at_its_op() {
    let in_function = |op| format!("llvm.func @f() {{\n{op}\nllvm.return\n}}");
    for (text, expected) in [
        (
            in_function("arith.constant 1 : i8"),
            "2:1: error: `arith.constant` cannot be written as LLVM IR here",
        ),
        (
            in_function("llvm.mlir.undef : !llvm.array<1 x index>\n\"llvm.other\"() : () -> ()"),
            "3:1: error: `llvm.other` cannot",
        ),
        (
            "llvm.mlir.global @g() : !llvm.array<1 x index>".into(),
            "uses `!llvm.array<1 x index>`, which LLVM lacks",
        ),
        ("llvm.mlir.global @g() : !llvm.struct<\"s\", (index)>".into(), "which LLVM lacks"),
        (
            "llvm.mlir.global @g(dense<[1, 2]> : tensor<2xi8>) : !llvm.array<3 x i8>".into(),
            "does not fit its type",
        ),
        (
            "llvm.mlir.global @g(dense<1> : tensor<1xi8>) : !llvm.array<99999999999 x i8>".into(),
            "too large to write",
        ),
        (
            "llvm.mlir.global @g() : i64 {
               %0 = llvm.mlir.addressof @g : !llvm.ptr
               %1 = llvm.ptrtoint %0 : !llvm.ptr to i64
               %2 = llvm.mul %1, %1 : i64
               llvm.return %2 : i64
             }"
            .into(),
            "`llvm.mul` gives no constant that LLVM IR can express",
        ),
    ] {
        let error = emit(&text).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn descriptions_that_share_parts_are_read_and_shown_quickly() {
    let mut text = String::from("#t0 = #llvm.di_null_type\n");
    for level in 1..=64 {
        text += &format!("#t{level} = #llvm.di_subroutine_type<types = #t{0}, #t{0}>\n", level - 1);
    }
    let ctx = context();
    let ir = Ir::parse(&ctx, &format!("{text}\"t.op\"() {{a = #t64}} : () -> ()")).unwrap();
    assert_eq!(ir.to_string().matches("#llvm.di_subroutine_type<").count(), 64);
    let attr = ir.body().first_op().and_then(|op| op.attr("a")).unwrap();
    assert!(ctx.show(attr).to_string().len() < 1 << 16);
}
