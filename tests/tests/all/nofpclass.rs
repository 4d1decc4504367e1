//! What a call says of its arguments and results.

use opweave::attrs::Name;
use opweave::prelude::*;
use opweave::schema::Flags;
use opweave_standard::func::{CallAttributesRef, FloatClass, Func};

type Classes = Flags<FloatClass>;

const PLAIN: &str = "(f32, f32) -> (f32, f32)";
const PROMISING: &str = "(f32, f32 {llvm.nofpclass = 516}) -> (f32, f32 {llvm.nofpclass = 1})";
const SITE: &str = "{arg_attrs = [{}, {llvm.nofpclass = 96}], res_attrs = [{}, {llvm.nofpclass = 2}]}";

fn module(signature: &str, call: &str, attributes: &str) -> String {
    format!(
        "func.func private @callee{signature}
         func.func @f(%x: f32, %g: {PLAIN}) {{ %r:2 = {call}(%x, %x) {attributes} : {PLAIN} return }}"
    )
}

fn first_call<'ir>(ir: &'ir Ir<'_>) -> CallAttributesRef<'ir> {
    ir.root().walk().find_map(OpRef::cast).unwrap()
}

/// The answers for the second parameter and the second result. There is none for any other.
fn answers(signature: &str, call: &str, attributes: &str) -> [Classes; 2] {
    let ctx = opweave_tests::context();
    let ir = Ir::parse(&ctx, &module(signature, call, attributes)).unwrap();
    let at = |index| [first_call(&ir).parameter_nofpclass(index), first_call(&ir).result_nofpclass(index)];
    assert_eq!([at(0), at(2)], [[Flags::NONE; 2]; 2]);
    at(1)
}

#[test]
fn from_the_call_site_alone() {
    assert_eq!(answers(PLAIN, "call @callee", SITE), [FloatClass::Zero, FloatClass::Qnan].map(Flags::from));
}

#[test]
fn from_the_callee_alone() {
    assert_eq!(answers(PROMISING, "call @callee", ""), [FloatClass::Inf, FloatClass::Snan].map(Flags::from));
}

#[test]
fn from_both() {
    assert_eq!(
        answers(PROMISING, "call @callee", SITE),
        [FloatClass::Inf | FloatClass::Zero, FloatClass::Nan.into()]
    );
}

#[test]
fn an_indirect_call_has_only_its_own() {
    assert_eq!(
        answers(PROMISING, "call_indirect %g", SITE),
        [FloatClass::Zero, FloatClass::Qnan].map(Flags::from)
    );
    assert_eq!(answers(PROMISING, "call_indirect %g", ""), [Flags::NONE; 2]);
}

#[test]
fn what_is_no_mask_promises_nothing() {
    for value in ["1027", "-1", "true", "3.0", "\"nan\""] {
        let site = format!("{{arg_attrs = [{{}}], res_attrs = [{{}}, {{llvm.nofpclass = {value}}}]}}");
        assert_eq!(answers(PLAIN, "call @callee", &site), [Flags::NONE; 2], "{value}");
    }
}

#[test]
fn the_answer_follows_edits_of_the_callee() {
    let ctx = opweave_tests::context();
    let text = format!("func.func private @other{PLAIN} {}", module(PROMISING, "call @callee", ""));
    let mut ir = Ir::parse(&ctx, &text).unwrap();
    let functions = Vec::from_iter(ir.body().ops().map(OpRef::id));
    let rename = |ir: &mut Ir<'_>, index: usize, name| {
        assert!(ir.op(functions[index]).is::<Func>());
        ir.set_attr(functions[index], "sym_name", Some(Name::new(&ctx, name).attr()));
    };
    let is_promised = |ir: &Ir<'_>| !first_call(ir).result_nofpclass(1).is_empty();
    assert!(is_promised(&ir));
    rename(&mut ir, 1, "old");
    rename(&mut ir, 0, "callee");
    assert!(!is_promised(&ir));
    ir.erase(functions[0]);
    rename(&mut ir, 1, "callee");
    assert!(is_promised(&ir));
}

#[test]
fn the_fold_sees_the_callee_from_every_slice_of_a_large_module() {
    let caller = |index| {
        format!(
            "func.func @f{index}() -> i1 {{ %x = call @never() : () -> f32 %0 = math.isnan %x : f32 return %0 : i1 }}\n"
        )
    };
    let text =
        String::from_iter((0..5000).map(caller)) + "func.func private @never() -> (f32 {llvm.nofpclass = 3})";
    let ctx = opweave_tests::context();
    let mut ir = Ir::parse(&ctx, &text).unwrap();
    Pipeline::parse(&ctx, "builtin.module(canonicalize)").unwrap().run(&mut ir).unwrap();
    assert_eq!(ir.to_string().matches("return %false").count(), 5000);
}
