//! Walking and replacing the parts of types and attributes.

use opweave::entity::{Child, Replacer};

use super::*;

fn attr(text: &str) -> Attr {
    Attr::parse(&CTX, text).unwrap()
}

/// A type, or else an attribute.
fn child(text: &str) -> Child {
    Type::parse(&CTX, text).map_or_else(|_| attr(text).into(), Child::from)
}

fn replaced(text: &str, old: &str, new: &str) -> Result<Attr, String> {
    let (old, new) = (child(old), child(new));
    let mut replacer = Replacer::new(&CTX, |part| (part == old).then_some(new));
    replacer.attr(attr(text)).map_err(|error| error.error().text.clone())
}

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "t.hook", verify = Self::check)]
struct Hook {
    callee: SymbolRef,
    payload: Attr,
}

impl Hook {
    fn check(&self, _: &Context) -> Result<(), String> {
        if self.payload == Attr::UNIT { Err("a hook needs a payload".into()) } else { Ok(()) }
    }
}

#[test]
fn a_walk_meets_each_part_once() {
    let root = child(r#"{a = #t.hook<@f, [2 : i8, "s", complex<i8>]>, b = loc("n"("a.c":1:2))}"#);
    let parts: Vec<_> = root.walk(&CTX).skip(2).map(|part| CTX.show(part).to_string()).collect();
    let expected = [
        r#"[2 : i8, "s", complex<i8>]"#,
        "2 : i8",
        "i8",
        r#""s""#,
        // The attribute, and the type that it holds.
        "complex<i8>",
        "complex<i8>",
        "@f",
        r#"loc("n"("a.c":1:2))"#,
        r#"loc("a.c":1:2)"#,
    ];
    assert_eq!(parts, expected);
}

#[test]
fn a_type_is_replaced_inside_every_kind() {
    let holders = [
        "i64",
        "-5 : i64",
        r#""s" : i64"#,
        "[{a = (i64) -> tuple<complex<i64>, i1>}]",
        "memref<2xvector<4xi64>, strided<[2]>, 3 : i64>",
        "tensor<2xi64, [i64]>",
        "dense<[1, -2]> : tensor<2xi64>",
        "dense<(1, 2)> : tensor<9xcomplex<i64>>",
        "sparse<[[1]], [7]> : tensor<2xi64>",
        r#"dense<"s"> : tensor<2x!t.pointer<i64>>"#,
        r#"loc(callsite("n"(fused<i64>["a.c":1:2]) at "b.c":3:4))"#,
        "#x.y<1> : i64",
        r#"#t.hook<@f, !t.record<"r", true, i1, !t.pointer<i64, shared>>>"#,
    ];
    for text in holders {
        assert_eq!(replaced(text, "i64", "i16"), Ok(attr(&text.replace("i64", "i16"))), "{text}");
        assert_eq!(replaced(text, "f16", "f32"), Ok(attr(text)), "{text}");
    }
    let floats = "[1.5 : f64, dense<[0.25, 2.0]> : vector<2xf64>]";
    assert_eq!(replaced(floats, "f64", "f16"), Ok(attr(&floats.replace("f64", "f16"))));
}

#[test]
fn attributes_symbols_and_locations_are_replaced() {
    assert_eq!(replaced("#t.hook<@f, [@f, @g]>", "@f", "@m::@h"), Ok(attr("#t.hook<@m::@h, [@m::@h, @g]>")));
    assert_eq!(replaced("memref<2xi8, 3>", "3", "0"), Ok(attr("memref<2xi8>")));
    assert_eq!(
        replaced(r#"loc("n"("a.c":1:2))"#, r#"loc("a.c":1:2)"#, r#"loc("b.c":3:4)"#),
        Ok(attr(r#"loc("n"("b.c":3:4))"#))
    );
    let pair = replaced("[distinct[0]<1>, [distinct[0]<1>], distinct[1]<1>]", "1", "2").unwrap();
    assert_eq!(
        CTX.show(pair).to_string(),
        "[distinct[0]<2 : i64>, [distinct[0]<2 : i64>], distinct[1]<2 : i64>]"
    );
}

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "t.sealed", syntax)]
struct Sealed {
    inner: Type,
}

impl Parameter for Sealed {
    fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        p.enclosed("<", ">", Parser::ty).map(|inner| Self { inner })
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.text("<").ty(self.inner).text(">");
    }

    fn children(&self, visit: &mut dyn FnMut(Child)) {
        visit(self.inner.into());
    }
}

#[test]
fn an_invalid_copy_is_an_error() {
    let refusals = [
        ("300 : i64", "i64", "i8", "does not fit `i8`"),
        ("0.1 : f64", "f64", "f32", "does not fit `f32`"),
        ("dense<[1, -1]> : tensor<2xi8>", "i8", "ui8", "does not fit"),
        ("dense<[1, 2]> : tensor<2xi8>", "tensor<2xi8>", "tensor<3xi8>", "does not fit"),
        ("dense_resource<blob> : tensor<2xi8>", "i8", "i16", "does not fit"),
        ("vector<2xi8>", "i8", "tuple<>", "the lanes of a vector"),
        ("memref<2xi8, strided<[2]>>", "strided<[2]>", "strided<[2, 1]>", "has rank 1"),
        ("memref<2xi8, strided<[2]>>", "strided<[2]>", "4", "a layout is"),
        ("#t.hook<@f, 1>", "1", "unit", "needs a payload"),
        ("#t.hook<@f, 1>", "@f", "2", "only a symbol"),
        ("[1]", "1", "i8", "each other's place"),
        ("!t.sealed<i8>", "i8", "i16", "lacks a `replace_parts`"),
    ];
    for (text, old, new, why) in refusals {
        let error = replaced(text, old, new).unwrap_err();
        assert!(error.contains(why), "{text}: {error}");
    }
}

#[test]
fn depth_needs_no_stack() {
    let nest = |core| (0..50_000).fold(core, |inner, _| CTX.ty(opweave::types::TupleType(vec![inner])));
    let deep = nest(Type::I8);
    assert_eq!(Child::from(deep).walk(&CTX).count(), 50_001);
    let mut replacer = Replacer::new(&CTX, |part| (part == Type::I8.into()).then_some(Type::I1.into()));
    assert!(replacer.ty(deep).unwrap() == nest(Type::I1));
}
