//! Inlining calls whose types differ from those of their functions.

use opweave::effects::{CallLike, Callee};
use opweave::transforms::{CallCasts, Inline};

use super::*;

static LOOSE: Dialect = Dialect::new("loose").function_modes(&["loose.strict"]);

#[derive(Op)]
#[op(
    name = "loose.call",
    format = "$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, $returned)"
)]
struct Call {
    #[attr]
    callee: SymbolRef,
    #[operand]
    arguments: Vec<Value>,
    #[result]
    returned: Vec<Type>,
}

#[op_interface]
impl<'ir> CallLike<'ir> for CallRef<'ir> {
    fn target(self) -> Callee<'ir> {
        Callee::Symbol(self.callee())
    }

    fn call_arguments(self) -> Values<'ir> {
        self.arguments()
    }
}

#[op_interface]
impl<'ir> CallCasts<'ir> for CallRef<'ir> {
    fn can_cast(self, from: Type, to: Type) -> bool {
        from.storage_width() == to.storage_width()
    }

    fn build_cast(_: Id<Self::Def>, b: &mut Builder<'_, '_>, value: Value, to: Type) -> Value {
        b.emit(Bitcast::new(value, to))
    }
}

/// The ops that are left, and the remarks.
fn inline(callee: &str, ty: &str) -> (String, Vec<String>) {
    let ctx = Context::new(&[&LOOSE, &opweave_standard::DIALECT]);
    let caller = format!(
        "func.func @f(%x: {ty}) -> {ty} {{ %0 = loose.call @g(%x) : ({ty}) -> {ty}\n return %0 : {ty} }}"
    );
    let mut ir = Ir::parse(&ctx, &format!("{caller}\n{callee}")).unwrap();
    Pipeline::new().then(Inline::default()).run(&mut ir).unwrap();
    (names(&ir), ir.take_reports().iter().map(|remark| remark.error().text.to_string()).collect())
}

const SQUARE: &str =
    "func.func private @g(%x: f32) -> f32 { %0 = arith.mulf %x, %x : f32\n return %0 : f32 }";

#[test]
fn arguments_and_results_are_cast() {
    assert_eq!(inline(SQUARE, "i32"), ("arith.bitcast arith.mulf arith.bitcast func.return".into(), vec![]));
    let branching = "func.func private @g(%x: f32) -> f32 {
      %c = arith.cmpf olt, %x, %x : f32
      cf.cond_br %c, ^a, ^b
    ^a:
      return %x : f32
    ^b:
      %0 = arith.mulf %x, %x : f32
      return %0 : f32
    }";
    let (ops, remarks) = inline(branching, "i32");
    assert!(ops.starts_with("arith.bitcast") && ops.ends_with("arith.bitcast func.return"), "{ops}");
    assert_eq!(remarks, [""; 0]);
}

#[test]
fn a_remark_says_why_a_call_stays() {
    let strict = SQUARE.replace("-> f32 {", "-> f32 attributes {loose.strict} {");
    for (callee, ty, why) in [
        (SQUARE, "i64", "it cannot cast `i64` to `f32`"),
        (&strict, "f32", "the caller lacks the `loose.strict` of its function"),
    ] {
        let (ops, remarks) = inline(callee, ty);
        assert!(ops.starts_with("loose.call"), "{ops}");
        assert_eq!(remarks, [format!("`loose.call` is not inlined, since {why}")]);
    }
}
