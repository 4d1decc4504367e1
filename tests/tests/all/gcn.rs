//! The `gcn` example, on its own and against LLVM's assembler.

use std::collections::BTreeSet;

use opweave::prelude::*;
use opweave::schema::Enumeration;
use opweave::testing::compare_with_file;
use opweave_gcn::{DIALECT, assemble, samples};
use opweave_standard::arith::{FloatPredicate, IntPredicate};
use opweave_tests::{llvm, run_with_input};

const KERNELS: &str = include_str!("../../../examples/gcn/kernels.mlir");

/// Each processor as it is, in both wave sizes from gfx1010 on, and with and without true16 from gfx1100 on.
fn targets() -> Vec<String> {
    let mut targets = Vec::from_iter(["gfx803", "gfx900", "gfx906", "gfx90a"].map(String::from));
    let true16 = &["", ",+real-true16", ",-real-true16"];
    for (processor, modes) in
        [("gfx1010", &true16[..1]), ("gfx1030", &true16[..1]), ("gfx1100", true16), ("gfx1200", true16)]
    {
        for wave in ["", ",+wavefrontsize32", ",+wavefrontsize64"] {
            targets.extend(modes.iter().map(|mode| format!("{processor}{wave}{mode}")));
        }
    }
    targets
}

fn context(target: &str) -> Context {
    Context::new(&[&DIALECT]).with_target(target).unwrap()
}

fn compile(ctx: &Context, text: &str) -> Result<String, Diagnostics> {
    let mut ir = Ir::parse(ctx, text)?;
    Pipeline::parse(ctx, "builtin.module(gcn-select)")?.run(&mut ir)?;
    Ok(assemble(&ir)?)
}

/// A function for each `arith` op and type that some target has an instruction for.
fn single_ops() -> Vec<String> {
    let mut functions = Vec::new();
    let mut add = |from: &str, to: &str, op: String| {
        let name = functions.len();
        functions.push(format!(
            "func.func @f{name}(%a: {from}, %b: {from}, %m: i1) -> {to} {{ {op} return %r : {to} }}"
        ));
    };
    for (ty, names) in [
        ("i32", "addi subi muli andi ori xori shli shrui shrsi minsi maxsi minui maxui"),
        ("i1", "andi ori"),
        ("vector<2xi16>", "addi"),
        ("f32", "addf subf mulf minimumf maximumf minnumf maxnumf"),
        ("f16", "addf subf mulf"),
        ("vector<2xf16>", "addf mulf"),
        ("vector<2xf32>", "addf mulf"),
    ] {
        names.split(' ').for_each(|name| add(ty, ty, format!("%r = arith.{name} %a, %b : {ty}")));
    }
    for (from, to, names) in [
        ("i32", "f32", "sitofp uitofp"),
        ("f32", "i32", "fptosi fptoui"),
        ("f16", "f32", "extf"),
        ("f32", "f16", "truncf"),
    ] {
        names.split(' ').for_each(|name| add(from, to, format!("%r = arith.{name} %a : {from} to {to}")));
    }
    IntPredicate::CASES
        .iter()
        .for_each(|(_, name)| add("i32", "i1", format!("%r = arith.cmpi {name}, %a, %b : i32")));
    FloatPredicate::CASES
        .iter()
        .for_each(|(_, name)| add("f32", "i1", format!("%r = arith.cmpf {name}, %a, %b : f32")));
    for (ty, value) in [("i32", "-7"), ("f32", "-0.1"), ("f16", "1.5")] {
        add(ty, ty, format!("%c = arith.constant {value} : {ty} %r = arith.select %m, %a, %c : {ty}"));
    }
    add("f32", "f32", "%r = arith.negf %a : f32".into());
    add("i32", "i1", "%s, %r = arith.addui_extended %a, %b : i32, i1".into());
    add("i32", "i32", "%x = arith.addi %a, %b : i32 %r = arith.addi %x, %b : i32".into());
    add("i32", "i32", "%x = arith.shli %a, %b : i32 %r = arith.addi %x, %b : i32".into());
    add("i32", "i32", "%x = arith.andi %a, %b : i32 %r = arith.ori %x, %b : i32".into());
    add(
        "i32",
        "i32",
        "%c = arith.constant -1 : i32 %x = arith.xori %a, %b : i32 %r = arith.xori %x, %c : i32".into(),
    );
    functions
}

#[test]
fn the_instructions_use_many_conditions_and_every_slot() {
    let ctx = Context::new(&[&DIALECT]);
    let instructions = Vec::from_iter(ctx.ops().filter(|schema| schema.name().starts_with("gcn.")));
    let conditions =
        BTreeSet::from_iter(instructions.iter().map(|op| format!("{:?}", op.requires().predicates())));
    assert_eq!(BTreeSet::from_iter(samples(&ctx)).len(), instructions.len());
    assert!(instructions.len() >= 30 && conditions.len() >= 10);
    for list in [
        "[isGFX9Plus, isWave32]",
        "[Has16BitInsts, HasTrue16BitInsts, UseRealTrue16Insts]",
        "[HasDot10Insts, HasVOP3PInsts]",
    ] {
        assert!(conditions.contains(list), "{list} is not among {conditions:?}");
    }
}

#[test]
fn selection_differs_by_target() {
    let targets = ["gfx803", "gfx900", "gfx1030", "gfx1100,+wavefrontsize64"];
    let text = targets.map(|target| format!("; {target}\n{}", compile(&context(target), KERNELS).unwrap()));
    compare_with_file("cases/gcn/kernels.s".as_ref(), &text.join("\n")).unwrap();
}

#[test]
fn only_newer_hardware_has_more_than_the_common_ops() {
    let missing =
        |target| single_ops().iter().filter(|text| compile(&context(target), text).is_err()).count();
    // Five packed ops, of which gfx9 has three and gfx90a all; and four minima and maxima, which gfx12 has.
    assert_eq!(["gfx803", "gfx900", "gfx90a", "gfx1200"].map(missing), [9, 6, 4, 2]);
}

#[test]
fn what_cannot_be_assembled_is_an_error() {
    let parameters = Vec::from_iter((0..257).map(|index| format!("%a{index}: i32"))).join(", ");
    for (text, message) in [
        (r#"func.func @"a:\n.byte 1"() { return }"#, "needs a name of letters"),
        ("func.func @f(%a: f64) { return }", "has a `f64`, which no register holds"),
        ("func.func @f() { return ^next: return }", "has more than one block"),
        ("func.func @f() { call @f() : () -> () return }", "is not an instruction"),
        ("module {} module {}", "is not a function"),
        (&format!("func.func @f({parameters}) {{ return }}"), "needs more registers than there are"),
    ] {
        let errors = compile(&context("gfx900"), text).unwrap_err().to_string();
        assert!(errors.contains(message), "{errors}");
    }
    let errors = compile(&Context::new(&[&DIALECT]), KERNELS).unwrap_err();
    assert!(errors.to_string().contains("needs a target"));
}

/// The indices of the lines that `llvm-mc` refuses.
fn refused(target: &str, assembly: &str) -> BTreeSet<usize> {
    let (processor, features) = target.split_once(',').unwrap_or((target, ""));
    let mut command = llvm("llvm-mc");
    command.args(["-triple=amdgcn", &format!("-mcpu={processor}"), &format!("-mattr={features}")]);
    let output = run_with_input(&mut command, assembly);
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(!errors.contains("not a recognized"), "{errors}");
    let places = errors.lines().filter(|line| line.contains(": error: "));
    let lines =
        BTreeSet::from_iter(places.map(|line| line.split(':').nth(1).unwrap().parse::<usize>().unwrap() - 1));
    assert_eq!(output.status.success(), lines.is_empty(), "{errors}");
    lines
}

#[test]
#[ignore = "needs llvm-mc"]
fn each_target_lists_what_llvm_mc_accepts() {
    let all = samples(&Context::new(&[&DIALECT]));
    for target in targets() {
        let refused = refused(&target, &all.join("\n"));
        let accepted = all.iter().enumerate().filter(|(index, _)| !refused.contains(index));
        assert_eq!(
            samples(&context(&target)),
            Vec::from_iter(accepted.map(|(_, line)| line.clone())),
            "on {target}"
        );
    }
}

#[test]
#[ignore = "needs llvm-mc"]
fn llvm_mc_accepts_what_is_selected() {
    for target in targets() {
        let ctx = context(&target);
        let mut assembly = compile(&ctx, KERNELS).unwrap();
        assembly.extend(single_ops().iter().filter_map(|text| compile(&ctx, text).ok()));
        let lines = Vec::from_iter(assembly.lines());
        let refused = Vec::from_iter(refused(&target, &assembly).into_iter().map(|index| lines[index]));
        assert!(refused.is_empty(), "on {target}: {refused:?}");
    }
}
