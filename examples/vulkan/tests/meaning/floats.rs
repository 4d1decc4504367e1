//! Float operations on special values, random bits, and numbers that nearly cancel.

use opweave::prelude::*;

use crate::each_row;

const SPECIAL: [f64; 11] = [0.0, 1.0, 2.0, 3.0, 0.5, 10.0, 1e10, 6e-8, 1e-45, f64::INFINITY, f64::NAN];

#[derive(Clone, Copy)]
struct Float {
    name: &'static str,
    ty: Type,
}

const HALF: Float = Float { name: "f16", ty: Type::F16 };
const SINGLE: Float = Float { name: "f32", ty: Type::F32 };
const DOUBLE: Float = Float { name: "f64", ty: Type::F64 };

impl Float {
    fn width(self) -> u32 {
        self.ty.bit_width().unwrap()
    }

    fn nearest(self, number: f64) -> u64 {
        ApFloat::from_f64(self.ty.float_format().unwrap(), number).bits() as u64
    }

    fn decode(self, bits: u64) -> ApFloat {
        ApFloat::from_bits(self.ty.float_format().unwrap(), bits.into())
    }

    fn rows(self) -> Vec<[u64; 3]> {
        let special: Vec<_> = SPECIAL.iter().flat_map(|&x| [x, -x]).map(|x| self.nearest(x)).collect();
        let mut rows = Vec::new();
        for (&a, &b) in special.iter().flat_map(|a| special.iter().map(move |b| (a, b))) {
            rows.extend(special.iter().map(|&c| [a, b, c]));
        }
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            let mut bits = || random.u64(..) >> (64 - self.width());
            rows.push([bits(), bits(), bits()]);
            rows.push([bits() >> 7, bits(), bits() >> 7]);
            let [a, b] = [(); 2].map(|()| self.nearest(random.f64() * 40.0 - 20.0));
            let product = self.decode(a).to_f64() * self.decode(b).to_f64();
            rows.push([a, b, self.nearest(-product) ^ random.u64(..4)]);
            let scale = 2_f64.powi(-random.i32(1..24));
            rows.push(
                [1.0 + random.f64() * scale, random.f64() * 60.0 / scale, 0.0].map(|x| self.nearest(x)),
            );
        }
        rows
    }

    /// Demands of each row that `is_close` holds between what `op` gives and the float nearest to `meaning`.
    fn compare(self, op: &str, meaning: impl Fn([ApFloat; 3]) -> f64, is_close: impl Fn(u64, u64) -> bool) {
        let (rows, body) = (self.rows(), format!("%r = {op} : {}", self.name));
        for (row, got) in rows.iter().zip(each_row(self.name, self.width() as usize / 8, &body, &rows)) {
            let operands = row.map(|bits| self.decode(bits));
            let (wanted, number) = (meaning(operands), self.decode(got).to_f64());
            let is_right =
                if wanted.is_nan() { number.is_nan() } else { is_close(got, self.nearest(wanted)) };
            assert!(
                is_right,
                "`{body}` of {:?} is {number:e}, not {wanted:e}",
                operands.map(ApFloat::to_f64)
            );
        }
    }

    fn within(self, ulps: u64, op: &str, meaning: impl Fn([f64; 3]) -> f64) {
        self.compare(op, |row| meaning(row.map(ApFloat::to_f64)), |got, wanted| got.abs_diff(wanted) <= ulps);
    }
}

fn maximum(a: f64, b: f64) -> f64 {
    if a.is_nan() || b.is_nan() { f64::NAN } else { std::cmp::max_by(a, b, f64::total_cmp) }
}

fn minimum(a: f64, b: f64) -> f64 {
    -maximum(-a, -b)
}

#[test]
#[ignore = "needs a Vulkan driver and spirv-val"]
fn remainders_quotients_and_roots_are_exact() {
    for float in [HALF, SINGLE, DOUBLE] {
        float.within(0, "arith.remf %a, %b", |[a, b, _]| a % b);
        float.within(0, "arith.divf %a, %b", |[a, b, _]| a / b);
        float.within(0, "math.sqrt %a", |[a, ..]| a.sqrt());
    }
}

#[test]
#[ignore = "needs a Vulkan driver and spirv-val"]
fn a_fused_product_is_rounded_once() {
    for float in [HALF, SINGLE, DOUBLE] {
        float.compare(
            "math.fma %a, %b, %c",
            |[a, b, c]| a.mul_add(b, c).to_f64(),
            |got, wanted| got == wanted,
        );
    }
}

#[test]
#[ignore = "needs a Vulkan driver and spirv-val"]
fn extremes_keep_nans_and_order_the_zeros() {
    for float in [HALF, SINGLE, DOUBLE] {
        float.within(0, "math.clampf %a to [%b, %c]", |[a, b, c]| maximum(minimum(a, c), b));
    }
    SINGLE.within(0, "arith.maximumf %a, %b", |[a, b, _]| maximum(a, b));
    SINGLE.within(0, "arith.minimumf %a, %b", |[a, b, _]| minimum(a, b));
}

#[test]
#[ignore = "needs a Vulkan driver and spirv-val"]
fn a_power_is_that_of_c() {
    HALF.within(1, "math.powf %a, %b", |[a, b, _]| a.powf(b));
    SINGLE.within(4, "math.powf %a, %b", |[a, b, _]| a.powf(b));
    let whole = [
        [3.0, 2.0, 9.0],
        [10.0, 7.0, 1e7],
        [-7.0, 5.0, -16807.0],
        [81.0, 0.25, 3.0],
        [2.0, -140.0, 2_f64.powi(-140)],
    ];
    let rows = whole.map(|row| row.map(|number| SINGLE.nearest(number)));
    assert_eq!(each_row("f32", 4, "%r = math.powf %a, %b : f32", &rows), rows.map(|row| row[2]));
}

#[test]
#[ignore = "needs a Vulkan driver and spirv-val"]
fn rounding_is_exact() {
    SINGLE.within(0, "math.round %a", |[a, ..]| a.round());
    SINGLE.within(0, "math.roundeven %a", |[a, ..]| a.round_ties_even());
    let body = "%half = arith.truncf %a : f32 to f16 \n %r = arith.extf %half : f16 to f32";
    let rows = [[SINGLE.nearest(1.0009), 0, 0], [SINGLE.nearest(2051.0), 0, 0]];
    assert_eq!(each_row("f32", 4, body, &rows), [1.0009765625, 2052.0].map(|number| SINGLE.nearest(number)));
}

#[test]
#[ignore = "needs a Vulkan driver and spirv-val"]
fn elementary_functions_are_defined_everywhere() {
    type Meaning = fn(f64, f64) -> f64;
    let functions: [(&str, Meaning); 11] = [
        ("sin %a", |a, _| a.sin()),
        ("cos %a", |a, _| a.cos()),
        ("asin %a", |a, _| a.asin()),
        ("tanh %a", |a, _| a.tanh()),
        ("asinh %a", |a, _| a.asinh()),
        ("acosh %a", |a, _| a.acosh()),
        ("atanh %a", |a, _| a.atanh()),
        ("exp %a", |a, _| a.exp()),
        ("log %a", |a, _| a.ln()),
        ("rsqrt %a", |a, _| 1.0 / a.sqrt()),
        ("atan2 %a, %b", f64::atan2),
    ];
    let is_close = |got: u64, wanted: u64| {
        let [got, wanted] = [got, wanted].map(|bits| f32::from_bits(bits as u32));
        got == wanted || wanted.is_finite() && (got - wanted).abs() <= 1e-3 * wanted.abs().max(1.0)
    };
    for (op, meaning) in functions {
        SINGLE.compare(&format!("math.{op}"), |[a, b, _]| meaning(a.to_f64(), b.to_f64()), is_close);
    }
}
