//! The masking interfaces, as a crate other than the dialect's sees them.

use opweave::prelude::*;
use opweave_standard::arith::Select;
use opweave_vector::{CombiningKind, MaskRef, MaskState, Maskable, MaskableRef, MaskingRef, mask_op};

static LANES: Dialect = Dialect::new("lanes");

/// Reverses the bits of each lane.
#[derive(Op)]
#[op(name = "lanes.flip", traits(pure), format = "$input attr-dict `:` type($input)")]
struct Flip {
    #[operand(VectorOf(Integer))]
    input: Value,
    #[result(same_as = input)]
    result: Inferred,
}

#[op_interface]
impl<'ir> Maskable<'ir> for FlipRef<'ir> {
    fn expected_mask_type(self) -> Type {
        self.type_of(self.input()).with_element(self.ctx(), Type::I1)
    }

    fn supports_passthru(self) -> bool {
        true
    }

    fn lower_mask(
        op: Id<Flip>,
        b: &mut Builder<'_, '_>,
        mask: Value,
        passthru: Option<Value>,
    ) -> Option<Vec<Value>> {
        let (off, on) = (passthru?, b.get(op).result());
        b.move_here(op);
        Some(vec![b.emit(Select::new(mask, on, off))])
    }
}

fn context() -> Context {
    Context::new(&[&LANES, &opweave_standard::DIALECT, &opweave_vector::DIALECT])
}

fn function(body: &str) -> String {
    let arguments = "%arg0: vector<4xi1>, %arg1: vector<4xi8>, %arg2: vector<2xi1>";
    format!(
        "module {{\n  func.func @f({arguments}) -> vector<4xi8> {{\n    {}\n  }}\n}}\n",
        body.replace("; ", "\n    ")
    )
}

fn masked_flip(operands: &str, mask_type: &str) -> String {
    let flip = "{ lanes.flip %arg1 : vector<4xi8> }";
    function(&format!(
        "%0 = vector.mask {operands} {flip} : {mask_type} -> vector<4xi8>; return %0 : vector<4xi8>"
    ))
}

fn find<'ir, V: OpView<'ir>>(ir: &'ir Ir<'_>) -> V {
    ir.root().walk().find_map(OpRef::cast).unwrap()
}

#[test]
fn an_op_of_another_crate_is_verified_under_a_mask() {
    let (ctx, text) = (context(), masked_flip("%arg0, %arg1", "vector<4xi1>"));
    let ir = Ir::parse(&ctx, &text).unwrap();
    assert_eq!(ir.to_string(), text);

    let (masking, flip) = (find::<MaskingRef<'_>>(&ir), find::<MaskableRef<'_>>(&ir));
    assert_eq!(masking.maskable_op().unwrap().op(), flip.op());
    assert_eq!(flip.masking_op().unwrap().op(), masking.op());
    assert!(flip.is_masked() && masking.has_passthru());
    assert_eq!(masking.passthru(), flip.operands().first());

    let wrong = Ir::parse(&ctx, &masked_flip("%arg2", "vector<2xi1>")).err().unwrap();
    assert!(wrong.to_string().contains("needs a mask of `vector<4xi1>`, not `vector<2xi1>`"), "{wrong}");
}

#[test]
fn an_op_of_another_crate_is_lowered_unless_it_declines() {
    let ctx = context();
    let lowered = |text: &str| {
        let mut ir = Ir::parse(&ctx, text).unwrap();
        Pipeline::parse(&ctx, "builtin.module(lower-vector-mask)").unwrap().run(&mut ir).unwrap();
        ir.to_string()
    };
    let select = "%1 = arith.select %arg0, %0, %arg1 : vector<4xi1>, vector<4xi8>";
    assert_eq!(
        lowered(&masked_flip("%arg0, %arg1", "vector<4xi1>")),
        function(&format!("%0 = lanes.flip %arg1 : vector<4xi8>; {select}; return %1 : vector<4xi8>"))
    );
    let declined = masked_flip("%arg0", "vector<4xi1>");
    assert_eq!(lowered(&declined), declined);
}

#[test]
fn any_maskable_op_can_be_wrapped() {
    let ctx = context();
    let mut ir =
        Ir::parse(&ctx, &function("%0 = lanes.flip %arg1 : vector<4xi8>; return %0 : vector<4xi8>")).unwrap();
    let flip = find::<MaskableRef<'_>>(&ir);
    assert!(!flip.is_masked());
    let (flip, arguments) = (flip.id(), flip.block().unwrap().arguments().to_vec());
    mask_op(&mut ir, flip, arguments[0], Some(arguments[1]));
    ir.verify().unwrap();
    assert_eq!(ir.to_string(), masked_flip("%arg0, %arg1", "vector<4xi1>"));
}

#[test]
fn an_empty_mask_has_no_maskable_op() {
    let ctx = context();
    let ir = Ir::parse(&ctx, &function("vector.mask %arg0 { } : vector<4xi1>; return %arg1 : vector<4xi8>"))
        .unwrap();
    assert!(find::<MaskingRef<'_>>(&ir).maskable_op().is_none());
    assert!(find::<MaskRef<'_>>(&ir).yielded_if_empty().unwrap().is_empty());
}

#[test]
fn the_state_of_a_mask_is_known_from_its_op() {
    use MaskState::*;
    let ctx = context();
    let numbers = "%c0 = arith.constant 0 : index\n%c4 = arith.constant 4 : index\n\
                   %n = vector.vscale\n%n4 = arith.muli %c4, %n : index";
    for (op, state) in [
        ("arith.constant dense<true> : vector<[4]xi1>", AllTrue),
        ("arith.constant dense<[false, false]> : vector<2xi1>", AllFalse),
        ("arith.constant dense<[true, false]> : vector<2xi1>", Unknown),
        ("vector.constant_mask [2, 4] : vector<2x[4]xi1>", AllTrue),
        ("vector.constant_mask [1, 4] : vector<2x4xi1>", Unknown),
        ("vector.constant_mask [0] : vector<i1>", AllFalse),
        ("vector.create_mask %c4 : vector<i1>", AllTrue),
        ("vector.create_mask %c4, %c4 : vector<3x4xi1>", AllTrue),
        ("vector.create_mask %n, %c0 : vector<3x4xi1>", AllFalse),
        ("vector.create_mask %c4 : vector<[4]xi1>", Unknown),
        ("vector.create_mask %n4 : vector<[4]xi1>", AllTrue),
        ("vector.create_mask %n4 : vector<[8]xi1>", Unknown),
        ("ub.poison : vector<4xi1>", Unknown),
    ] {
        let ir = Ir::parse(&ctx, &format!("{numbers}\n%mask = {op}")).unwrap();
        assert_eq!(MaskState::of(ir.value(ir.body().last_op().unwrap().results().at(0))), state, "{op}");
    }
}

#[test]
fn the_neutral_float_of_each_kind_changes_no_value() {
    let ctx = context();
    type Combine = fn(ApFloat, ApFloat) -> ApFloat;
    let kinds: [(_, Combine); 6] = [
        (CombiningKind::Add, |a, b| a + b),
        (CombiningKind::Mul, |a, b| a * b),
        (CombiningKind::Minnumf, ApFloat::min_num),
        (CombiningKind::Maxnumf, ApFloat::max_num),
        (CombiningKind::Minimumf, ApFloat::minimum),
        (CombiningKind::Maximumf, ApFloat::maximum),
    ];
    for &format in FloatFormat::ALL.iter() {
        let small = (0..1 << format.width().min(8)).map(|bits| ApFloat::from_bits(format, bits));
        let edges =
            [-0.0, -1.5, f64::INFINITY, f64::NEG_INFINITY, f64::NAN].map(|x| ApFloat::from_f64(format, x));
        for (kind, combine) in kinds {
            let Some(neutral) = kind.neutral(&ctx, Type::float(format)) else {
                assert_eq!((kind, format.name()), (CombiningKind::Add, "f8E8M0FNU"));
                continue;
            };
            let neutral = ApFloat::from_scalar(&ctx, neutral).unwrap();
            for value in small.clone().chain(edges) {
                let combined = combine(value, neutral);
                assert!(combined == value || combined.is_nan() && value.is_nan(), "{kind:?} of {value:?}");
            }
        }
    }
}
