//! What the ops of `complex` compute, which passes never show for the functions that they do not fold.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use opweave::prelude::*;
use opweave::semantics::{Complex, Datum, evaluate};

type Parts = [f64; 2];

const INF: f64 = f64::INFINITY;

fn number(parts: [f64; 2]) -> Datum {
    Complex(parts.map(|part| ApFloat::from_f64(FloatFormat::F64, part))).into()
}

/// Runs the text of an op, in which `%z` is any `complex<f64>` and `%n` any `i32`.
fn run(op: &str, operands: &[Datum]) -> Datum {
    let ctx = Context::new(&[&opweave_standard::complex::DIALECT]);
    let text = format!("%z, %n = builtin.unrealized_conversion_cast to complex<f64>, i32\n%0 = complex.{op}");
    let ir = Ir::parse(&ctx, text.as_str()).unwrap();
    evaluate(ir.body().last_op().unwrap(), operands).unwrap().remove(0)
}

#[track_caller]
fn assert_near(found: &Datum, expected: [f64; 2], what: &str) {
    let parts = match found.as_complex() {
        Some(Complex(parts)) => parts.map(ApFloat::to_f64),
        None => [found.as_float().unwrap().to_f64(), 0.0],
    };
    let is_near = |(a, b): (f64, f64)| a == b || b.is_finite() && (a - b).abs() <= 1e-14 * b.abs();
    assert!(parts.into_iter().zip(expected).all(is_near), "{what} gives {parts:?}, not {expected:?}");
}

#[test]
fn functions_give_their_principal_values() {
    let cases: &[(&str, &[Parts], Parts)] = &[
        // As Python's `cmath` computes them.
        ("abs", &[[-0.75, 1.5]], [1.6770509831248424, 0.0]),
        ("angle", &[[-0.75, 1.5]], [2.0344439357957027, 0.0]),
        ("sign", &[[-0.75, 1.5]], [-0.4472135954999579, 0.8944271909999159]),
        ("sqrt", &[[-0.75, 1.5]], [0.6808270643580653, 1.1016013305921617]),
        ("rsqrt", &[[-0.75, 1.5]], [0.4059668258203355, -0.6568681224822113]),
        ("exp", &[[-0.75, 1.5]], [0.033413888102318774, 0.47118326819860185]),
        ("expm1", &[[-0.75, 1.5]], [-0.9665861118976812, 0.47118326819860185]),
        ("log", &[[-0.75, 1.5]], [0.5170368837652692, 2.0344439357957027]),
        ("log1p", &[[-0.75, 1.5]], [0.4191645952022216, 1.4056476493802699]),
        ("sin", &[[-0.75, 1.5]], [-1.6034935732013755, 1.5579700760145927]),
        ("cos", &[[-0.75, 1.5]], [1.7212319305052317, 1.4513994075139918]),
        ("tan", &[[-0.75, 1.5]], [-0.09838781913967143, 0.9881121005704792]),
        ("tanh", &[[-0.75, 1.5]], [-1.5628689818694739, 0.10358061868779707]),
        ("sub", &[[-0.75, 1.5], [2.0, -0.5]], [-2.75, 2.0]),
        ("div", &[[-0.75, 1.5], [2.0, -0.5]], [-0.5294117647058824, 0.6176470588235294]),
        ("pow", &[[-0.75, 1.5], [2.0, -0.5]], [-6.102447201037282, -4.8225510512718595]),
        ("atan2", &[[-0.75, 1.5], [2.0, -0.5]], [-0.6307987072339111, 0.47897697468787875]),
        // On a branch cut, the sign of the zero picks the side.
        ("sqrt", &[[-4.0, 0.0]], [0.0, 2.0]),
        ("sqrt", &[[-4.0, -0.0]], [0.0, -2.0]),
        ("log", &[[-1.0, -0.0]], [0.0, -PI]),
        // Nothing overflows or cancels on the way.
        ("abs", &[[3e300, 4e300]], [5e300, 0.0]),
        ("sqrt", &[[3e307, 4e307]], [6.324555320336759e153, 3.1622776601683795e153]),
        ("div", &[[1e300, 1e300], [1e300, -1e300]], [0.0, 1.0]),
        ("tanh", &[[1000.0, 1.0]], [1.0, 0.0]),
        ("expm1", &[[1e-20, 1e-20]], [1e-20, 1e-20]),
        ("log1p", &[[1e-20, 1e-20]], [1e-20, 1e-20]),
        // Zeros and infinities.
        ("div", &[[1.0, -1.0], [0.0, 0.0]], [INF, -INF]),
        ("div", &[[1.0, 1.0], [INF, INF]], [0.0, 0.0]),
        ("log", &[[0.0, 1.0]], [0.0, FRAC_PI_2]),
        ("exp", &[[INF, 0.0]], [INF, 0.0]),
        ("sign", &[[0.0, 0.0]], [0.0, 0.0]),
        ("pow", &[[0.0, 0.0], [0.0, 0.0]], [1.0, 0.0]),
        ("pow", &[[0.0, 0.0], [2.0, 0.0]], [0.0, 0.0]),
        ("angle", &[[INF, INF]], [FRAC_PI_4, 0.0]),
    ];
    for &(name, operands, expected) in cases {
        let op = format!("{name} {} : complex<f64>", vec!["%z"; operands.len()].join(", "));
        let data: Vec<_> = operands.iter().copied().map(number).collect();
        assert_near(&run(&op, &data), expected, &format!("`{name}` of {operands:?}"));
    }
}

#[test]
fn an_integer_power_is_a_repeated_product() {
    for (exponent, expected) in [(0, [1.0, 0.0]), (1, [1.0, 2.0]), (5, [41.0, -38.0]), (-2, [-0.12, -0.16])] {
        let power =
            run("powi %z, %n : complex<f64>, i32", &[number([1.0, 2.0]), ApInt::new(32, exponent).into()]);
        assert_near(&power, expected, &format!("the power {exponent}"));
    }
}

#[test]
fn a_flag_rules_out_a_part_of_an_operand_or_of_the_result() {
    assert_eq!(run("re %z fastmath<nnan> : complex<f64>", &[number([1.0, f64::NAN])]), Datum::Poison);
    let huge = number([0.0, f64::MAX]);
    assert_eq!(run("add %z, %z fastmath<ninf> : complex<f64>", &[huge.clone(), huge]), Datum::Poison);
}

#[test]
fn dense_constants_of_complex_numbers_are_data() {
    let ctx = Context::new(&[&opweave_standard::complex::DIALECT]);
    for (elements, second) in [("[(1.0, 2.0), (3.0, 4.0)]", [3.0, 4.0]), ("(1.0, 2.0)", [1.0, 2.0])] {
        let text = format!("%0 = arith.constant dense<{elements}> : tensor<2xcomplex<f64>>");
        let ir = Ir::parse(&ctx, text.as_str()).unwrap();
        let value = ir.body().last_op().unwrap().results().at(0);
        let constant = ir.constant_of(value).unwrap();
        let parts: Vec<_> = (0..2).map(|index| Datum::of(&ctx, constant).element(&ctx, index)).collect();
        assert_eq!(parts[1], number(second));
        assert_eq!(Datum::from_iter(parts).to_attr(&ctx, ir.type_of(value)), Some(constant));
    }
}
