//! Array lengths, selects, and the products of vectors and matrices.

use spirv::Op::*;

use crate::{Check, scene};

/// The columns of a matrix. A vector is one column.
type Matrix = Vec<Vec<f32>>;

/// Declares a matrix of small numbers without symmetry, which is no constant.
fn declare(check: &mut Check, name: &str, columns: usize, rows: usize) -> Matrix {
    let seed = usize::from(name.as_bytes()[0]);
    let number =
        |column: usize, row: usize| ((seed + 7 * column + 3 * row * row + column * row) % 11) as f32 - 4.0;
    let matrix: Matrix =
        (0..columns).map(|column| (0..rows).map(|row| number(column, row)).collect()).collect();
    let numbers: Vec<_> = matrix.iter().flatten().map(|number| format!("{number} * inputs.one")).collect();
    let ty = if columns == 1 { format!("vec{rows}f") } else { format!("mat{columns}x{rows}f") };
    check.run(format_args!("let {name} = {ty}({})", numbers.join(", ")));
    matrix
}

fn product(a: &Matrix, b: &Matrix) -> Matrix {
    let entry = |column: &[f32], row: usize| a.iter().zip(column).map(|(a, b)| a[row] * b).sum();
    b.iter().map(|column| (0..a[0].len()).map(|row| entry(column, row)).collect()).collect()
}

fn transposed(a: &Matrix) -> Matrix {
    (0..a[0].len()).map(|row| a.iter().map(|column| column[row]).collect()).collect()
}

fn map(a: &Matrix, change: impl Fn(f32) -> f32) -> Matrix {
    a.iter().map(|column| column.iter().copied().map(&change).collect()).collect()
}

fn expect(check: &mut Check, expression: &str, matrix: &Matrix) {
    match &matrix[..] {
        [vector] => check.expect(expression, vector),
        _ => (0..).zip(matrix).for_each(|(n, column)| check.expect(format!("({expression})[{n}]"), column)),
    }
}

pub fn array_lengths() -> Check {
    let mut check = Check::compute(&[ArrayLength]);
    check.run("let tail = &inputs.tail");
    check.expect("arrayLength(&inputs.tail)", &[scene::TAIL as f32]);
    check.expect("arrayLength(tail)", &[scene::TAIL as f32]);
    check.expect("arrayLength(&results)", &[3.0]);
    check
}

pub fn dot_products() -> Check {
    let mut check = Check::compute(&[Dot, VectorTimesScalar]);
    for (lanes, [p, q]) in [(2, ["a", "b"]), (3, ["c", "d"]), (4, ["e", "f"])] {
        let (a, b) = (declare(&mut check, p, 1, lanes), declare(&mut check, q, 1, lanes));
        let dot = product(&transposed(&a), &b);
        expect(&mut check, &format!("dot({p}, {q})"), &dot);
        expect(&mut check, &format!("dot(vec{lanes}i({p}), vec{lanes}i({q}))"), &dot);
        expect(&mut check, &format!("{p} * (inputs.one + 1.5)"), &map(&a, |a| a * 2.5));
        expect(&mut check, &format!("(inputs.one + 1.5) * {p}"), &map(&a, |a| a * 2.5));
        expect(&mut check, &format!("(inputs.zero - 3) * vec{lanes}i({p})"), &map(&a, |a| a * -3.0));
    }
    check
}

pub fn selects() -> Check {
    let mut check = Check::compute(&[Select]);
    let (f, t) = (declare(&mut check, "f", 1, 3).remove(0), declare(&mut check, "t", 1, 3).remove(0));
    check.run("let yes = inputs.zero == 0");
    check.expect("select(f.x, t.x, yes)", &t[..1]);
    check.expect("select(f, t, yes)", &t);
    check.expect("select(vec3i(f), vec3i(t), !yes)", &f);
    check.expect("select(f, t, vec3(yes, !yes, yes))", &[t[0], f[1], t[2]]);
    check
}

fn matrices(columns: usize, rows: usize, others: usize) -> Check {
    let mut check =
        Check::compute(&[MatrixTimesMatrix, MatrixTimesScalar, MatrixTimesVector, VectorTimesMatrix]);
    let (m, n) = (declare(&mut check, "m", columns, rows), declare(&mut check, "n", others, columns));
    let (v, w) = (declare(&mut check, "v", 1, columns), declare(&mut check, "w", 1, rows));
    expect(&mut check, "m * n", &product(&m, &n));
    expect(&mut check, "m * v", &product(&m, &v));
    expect(&mut check, "w * m", &product(&transposed(&m), &w));
    expect(&mut check, "m * (inputs.one + 2)", &map(&m, |m| m * 3.0));
    expect(&mut check, "(inputs.one + 2) * m", &map(&m, |m| m * 3.0));
    expect(&mut check, "m - (m + m + m)", &map(&m, |m| m * -2.0));
    check
}

pub fn square_matrices() -> Check {
    matrices(3, 3, 3)
}

pub fn oblong_matrices() -> Check {
    matrices(2, 4, 3)
}
