//! The float ops whose Vulkan instructions mean something else, compared with the CPU: in a kernel on scalars and
//! on vectors, and in the host's code.

use opweave::prelude::*;
use opweave_acc::DeviceType;

use crate::{compile, context, device};

const PROGRAM: &str = "
func.func @f(%as: memref<?xFLOAT>, %bs: memref<?xFLOAT>, %cs: memref<?xFLOAT>) {
  %c0 = arith.constant 0 : index
  %step = arith.constant STEP : index
  %n = memref.dim %as, %c0 : memref<?xFLOAT>
  BEGIN
    %a = DIALECT.load %as[%i] : TYPES
    %b = DIALECT.load %bs[%i] : TYPES
    %c = DIALECT.load %cs[%i] : TYPES
    %result = OP : VALUE
    DIALECT.store %result, %as[%i] : TYPES
  END
  return
}";

const KERNEL: [&str; 2] = [
    "acc.parallel { acc.loop gang vector control(%i : index) = (%c0 : index) to (%n : index) step (%step : index) {",
    "acc.yield } attributes {independent = [#acc.device_type<none>]} acc.yield }",
];
const HOST: [&str; 2] = ["scf.for %i = %c0 to %n step %step {", "}"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Float {
    F32,
    F64,
}

impl Float {
    fn round(self, number: f64) -> f64 {
        if self == Self::F32 { f64::from(number as f32) } else { number }
    }

    fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    fn tensor(self, ctx: &Context, numbers: impl Iterator<Item = f64>) -> Attr {
        let bits =
            |number: f64| if self == Self::F32 { (number as f32).to_bits().into() } else { number.to_bits() };
        let elements: Vec<_> = numbers.map(|number| format!("{:#x}", bits(number))).collect();
        Attr::parse(
            ctx,
            &format!("dense<[{}]> : tensor<{}x{}>", elements.join(", "), elements.len(), self.name()),
        )
        .unwrap()
    }

    fn numbers(self, ctx: &Context, tensor: Attr) -> Vec<f64> {
        let bytes = tensor.get::<DenseElements>(ctx).unwrap().bytes();
        match self {
            Self::F32 => {
                bytes.chunks(4).map(|bytes| f32::from_le_bytes(bytes.try_into().unwrap()).into()).collect()
            }
            Self::F64 => bytes.chunks(8).map(|bytes| f64::from_le_bytes(bytes.try_into().unwrap())).collect(),
        }
    }

    /// Each triple of special values, and random ones of all magnitudes. In some the sum cancels the product.
    fn operands(self) -> Vec<[f64; 3]> {
        let special =
            [0.0, -0.0, 1.0, -1.0, 0.5, -2.0, 3.0, -3.0, 1e10, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];
        let mut all: Vec<_> =
            special.iter().flat_map(|&a| special.map(|b| special.map(|c| [a, b, c]))).flatten().collect();
        let mut random = fastrand::Rng::with_seed(15);
        for spread in [2, 40].repeat(200) {
            let mut number =
                || self.round((random.f64() * 4.0 - 2.0) * 2_f64.powi(random.i32(-spread..=spread)));
            let [a, b, c] = [number(), number(), number()];
            all.extend([[a, b, c], [a, b, self.round(-a * b)]]);
        }
        all
    }
}

/// `meaning` gives the right result for the operands that have one. `tolerance` is relative.
#[track_caller]
fn check(op: &str, float: Float, tolerance: f64, meaning: impl Fn([f64; 3]) -> Option<f64>) {
    let (ctx, device) = (context(), device());
    let mut operands = float.operands();
    operands.retain(|&operands| meaning(operands).is_some());
    operands.truncate(operands.len() / 4 * 4);
    let arguments =
        [0, 1, 2].map(|position| float.tensor(&ctx, operands.iter().map(|operands| operands[position])));
    let scalars = [("STEP", "1"), ("DIALECT", "memref"), ("TYPES", "memref<?xFLOAT>"), ("VALUE", "FLOAT")];
    let vectors = [
        ("STEP", "4"),
        ("DIALECT", "vector"),
        ("TYPES", "memref<?xFLOAT>, VALUE"),
        ("VALUE", "vector<4xFLOAT>"),
    ];
    for ([begin, end], access) in [(HOST, scalars), (KERNEL, scalars), (KERNEL, vectors)] {
        let name = float.name();
        let blanks = access.into_iter().chain([("BEGIN", begin), ("END", end), ("OP", op), ("FLOAT", &name)]);
        let text = blanks.fold(PROGRAM.to_string(), |text, (blank, filling)| text.replace(blank, filling));
        let outcome = compile(&ctx, &text, DeviceType::Star, &device).run(&device, "f", &arguments);
        let results = float.numbers(&ctx, outcome.unwrap_or_else(|why| panic!("{why}\n{text}")).memrefs[0]);
        assert_eq!(results.len(), operands.len());
        for (&operands, got) in operands.iter().zip(results) {
            let want = float.round(meaning(operands).unwrap());
            let is_same = got.to_bits() == want.to_bits() || got.is_nan() && want.is_nan();
            let is_near = want.is_normal() && (got - want).abs() < tolerance * want.abs();
            assert!(is_same || is_near, "{operands:?} gave {got:?} and not {want:?} in {text}");
        }
    }
}

#[test]
#[ignore = "needs a Vulkan driver and spirv-val"]
fn a_remainder_is_exact() {
    for float in [Float::F32, Float::F64] {
        check("arith.remf %a, %b", float, 0.0, |[a, b, _]| Some(a % b));
    }
}

#[test]
#[ignore = "needs a Vulkan driver and spirv-val"]
fn a_fused_multiply_add_rounds_once() {
    let op = "math.fma %a, %b, %c";
    check(op, Float::F32, 0.0, |[a, b, c]| Some((a as f32).mul_add(b as f32, c as f32).into()));
    check(op, Float::F64, 0.0, |[a, b, c]| Some(a.mul_add(b, c)));
}

#[test]
#[ignore = "needs a Vulkan driver and spirv-val"]
fn a_power_has_the_special_cases_of_c() {
    // Vulkan may flush what is subnormal.
    let power = |[a, b, _]: [f64; 3]| Some(a.powf(b)).filter(|&power| !(power as f32).is_subnormal());
    check("math.powf %a, %b", Float::F32, 1e-4, power);
}

#[test]
#[ignore = "needs a Vulkan driver and spirv-val"]
fn a_clamp_keeps_nan() {
    for float in [Float::F32, Float::F64] {
        // A zero is below the other zero, which `f64::clamp` does not know.
        let clamp = |[x, low, high]: [f64; 3]| {
            let below = std::cmp::min_by(x, high, f64::total_cmp);
            (low < high).then(|| if x.is_nan() { x } else { std::cmp::max_by(below, low, f64::total_cmp) })
        };
        check("math.clampf %a to [%b, %c]", float, 0.0, clamp);
    }
}
