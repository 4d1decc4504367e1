//! The constraints of `constraints::catalog`, and `Exactly`.

use opweave::constraints::catalog::*;
use opweave::text::Exactly;

use super::*;

#[track_caller]
fn assert_types(constraint: impl Constraint<Type>, accepted: &[&str], refused: &[&str]) {
    let accepts = |text: &&str| constraint.accepts(&CTX, Type::parse(&CTX, text).unwrap());
    assert_eq!(accepted.iter().find(|text| !accepts(text)), None);
    assert_eq!(refused.iter().find(|text| accepts(text)), None);
}

#[track_caller]
fn assert_attrs(constraint: impl Constraint<Attr>, accepted: &[&str], refused: &[&str]) {
    let accepts = |text: &&str| constraint.accepts(&CTX, Attr::parse(&CTX, text).unwrap());
    assert_eq!(accepted.iter().find(|text| !accepts(text)), None);
    assert_eq!(refused.iter().find(|text| accepts(text)), None);
}

#[test]
fn types_are_told_by_their_shape() {
    assert_types(Rank(1..=2), &["vector<2xi1>", "tensor<?x4xf32>"], &["i1", "tensor<*xi1>", "memref<i1>"]);
    assert_types(
        ElementCount([4, 8]),
        &["vector<2x2xi1>", "vector<[8]xi1>"],
        &["tensor<?xi1>", "vector<2xi1>"],
    );
    assert_types(Sizes([2, 4]), &["memref<2x4xi1>"], &["memref<4x2xi1>", "memref<2x4x1xi1>"]);
    assert_types(StaticShape, &["tensor<i1>"], &["tensor<?xi1>", "tensor<*xi1>", "i1"]);
    assert_types(FixedVector, &["vector<4xi1>"], &["vector<[4]xi1>", "tensor<4xi1>"]);
    assert_types(Elements(IntegerOfWidth(8)), &["tensor<4xsi8>", "vector<4xi8>"], &["i8", "tensor<4xi16>"]);
    assert_types(
        TupleOf(ComplexOf(F16)),
        &["tuple<>", "tuple<complex<f16>>"],
        &["tuple<f16>", "complex<f16>"],
    );
}

#[test]
fn attributes_are_told_by_their_contents() {
    assert_attrs(Within(..=3), &["3", "-1 : i8"], &["4", "3.0"]);
    assert_attrs(Length(2), &["[1, \"a\"]", "array<i8: 1, 2>", "array<i128: 1, 2>"], &["[1]", "2"]);
    assert_attrs(Items(OfType(I32)), &["[]", "[1 : i32]"], &["[1]", "1 : i32"]);
    assert_attrs(EachWithin(1..), &["array<i64: 1, 2>"], &["array<i64: 1, 0>", "[1]"]);
    assert_attrs(Holds(Float), &["f32"], &["i32", "1.0 : f32"]);
}

constraint! {
    Small: Type = "a small number", is EachOf((OneOf((I1, I8, F16)), Not(I1), AnyType));
}

constraint! {
    Square: Type = Part("rank", |ty: &VectorType| ty.rank() as i64, Within(2));
}

#[test]
fn constraints_combine() {
    assert_types(Square, &["vector<2x2xi1>"], &["vector<2xi1>", "tensor<2x2xi1>"]);
    assert_eq!(Square.describe(), "one whose `rank` is 2");
    assert_types(Small, &["i8", "f16"], &["i1", "i32"]);
    assert_eq!(OneOf((I1, I8, Rank(1..))).describe(), "`i1`, `i8` or of rank at least 1");
}

#[test]
fn a_name_is_matched_whether_or_not_its_dialect_is_loaded() {
    assert_types(Named("x.ptr"), &["!x.ptr", "!x.ptr<3>", "!x<ptr to i1>"], &["!x.ptrs", "!y.ptr", "i1"]);
    assert_attrs(Named("arith.fastmath"), &["#arith.fastmath<fast>"], &["#arith.overflow<nsw>", "1"]);
}

#[derive(Op)]
#[op(name = "t.spelled", format = "attr-dict")]
struct Spelled {
    #[attr(default_text = "#x.mode<plain>")]
    mode: Attr,
    #[result(Exactly("!x.ptr<3>"))]
    result: Inferred,
}

#[test]
fn a_declaration_may_spell_out_what_no_dialect_defines() {
    let strict = Context::new(&[&DIALECT]);
    let ir = Ir::parse(&strict, "%0 = t.spelled").unwrap();
    let text =
        ir.body().first_op().unwrap().to_text(PrintOptions { generic: true, ..PrintOptions::default() });
    assert_eq!(text, "%0 = \"t.spelled\"() <{mode = #x.mode<plain>}> : () -> !x.ptr<3>");
    assert_prints("%0 = t.spelled {mode = #x.mode<plain>}", "%0 = t.spelled");
    assert_refused("%0 = \"t.spelled\"() : () -> !x.ptr<1>", "must be `!x.ptr<3>`");
    assert_types(Exactly("vector<"), &[], &["vector<1xi1>"]);
}
