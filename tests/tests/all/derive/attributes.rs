//! Attributes as the fields of an op.

use super::*;

#[derive(Op)]
#[op(name = "t.settings", format = "attr-dict")]
struct Settings {
    #[attr(PowerOfTwo)]
    required: i64,
    #[attr(default, name = "theLabel")]
    label: Option<String>,
    #[attr(default = 4)]
    width: i32,
    #[attr(default = true)]
    lazy: Option<bool>,
    #[attr(unit)]
    fast: bool,
}

#[test]
fn defaults_are_filled_in_and_not_printed() {
    let mut ir = read("");
    let op = append(&mut ir, Settings::new(8));
    assert_eq!(text_of(&ir), "t.settings {required = 8 : i64}");
    assert_eq!(generic_text_of(&ir), r#""t.settings"() <{required = 8 : i64, width = 4 : i32}> : () -> ()"#);
    let view = ir.get(op);
    assert_eq!((view.label(), view.width(), view.lazy(), view.fast()), (None, 4, None, false));
    assert_prints(
        "t.settings {required = 1, width = 4 : i32, lazy = true}",
        "t.settings {required = 1 : i64}",
    );
}

#[test]
fn attributes_are_set_by_field_or_by_name() {
    let mut ir = read("t.settings {required = 1, width = 9 : i32}");
    let op = first::<SettingsRef<'_>>(&ir).id();
    ir.set(op, Settings::FAST, true);
    ir.set(op, Settings::LABEL, Some("x".into()));
    ir.update(op, Settings::REQUIRED, |value| *value *= 2);
    ir.set_attr(op, "width", None);
    ir.set_attr(op, "x.note", Some(Attr::UNIT));
    assert_eq!(text_of(&ir), r#"t.settings {fast, required = 2 : i64, theLabel = "x", x.note}"#);
    assert_eq!((ir.get(op).width(), ir.op(op).discardable_attrs().len()), (4, 1));
    assert_eq!(ir.op(op).attr("theLabel"), Some(Attr::string(&CTX, "x")));
}

#[test]
fn attributes_are_verified() {
    assert_refused("t.settings", "needs the attribute `required`: an `i64`");
    assert_refused("t.settings {required = 3}", "a power of two");
    assert_refused(r#""t.settings"() <{required = 3}> : () -> ()"#, "a power of two");
    assert_refused("t.settings {required = 1 : i32}", "must be an `i64`");
    assert_refused("t.settings {required = 1, fast = 1}", "must be `unit`");
}

#[derive(Op, Default)]
#[op(
    name = "t.kinds",
    format = "oilist(`a` $int | `b` $float | `c` $flag | `d` $text | `e` $name | `f` $callee | `g` $path | `h` $ty
                     | `i` $function | `j` $sizes | `k` $bits | `l` $texts | `m` $map | `n` $any) attr-dict-with-keyword"
)]
struct Kinds {
    #[attr]
    int: Option<i32>,
    #[attr]
    float: Option<f32>,
    #[attr]
    flag: Option<bool>,
    #[attr]
    text: Option<String>,
    #[attr]
    name: Option<SymbolName>,
    #[attr]
    callee: Option<FlatSymbolRef>,
    #[attr]
    path: Option<SymbolRef>,
    #[attr]
    ty: Option<Type>,
    #[attr]
    function: Option<FunctionType>,
    #[attr]
    sizes: Option<Vec<i64>>,
    #[attr]
    bits: Option<Vec<bool>>,
    #[attr]
    texts: Option<ArrayOf<String>>,
    #[attr]
    map: Option<AffineMap>,
    #[attr]
    any: Option<Attr>,
}

#[test]
fn each_kind_of_value_has_its_text_and_its_view() {
    let text = r#"t.kinds a -1 b 1.500000e+00 c false d "\22" e @e f @f g @g::@h h i8 i (i1) -> () j [1, -2] k [true] l ["x"] m affine_map<(d0) -> (d0)> n 1 : i8"#;
    assert_stable(text);
    let ir = read(text);
    let op = first::<KindsRef<'_>>(&ir);
    assert_eq!(
        (op.int(), op.float(), op.flag(), op.ty()),
        (Some(-1), Some(1.5), Some(false), Some(Type::I8))
    );
    assert_eq!((op.sizes(), op.name()), (Some(&[1, -2][..]), Some(Name::new(&CTX, "e"))));
    assert_eq!(op.function().unwrap().inputs, [Type::I1]);
    assert_eq!(op.texts().unwrap().get(0).unwrap(), "x");
    assert_refused("t.kinds f @g::@h", "a reference such as `@name`");
    assert_refused("t.kinds l [1]", "each item is a string");
}

macro_rules! leading {
    ($($op:ident $name:literal $ty:ty: $($text:literal)*;)*) => {
        $(#[derive(Op)]
        #[op(name = $name, format = "($value^)? `end` attr-dict")]
        struct $op {
            #[attr]
            value: Option<$ty>,
        })*

        #[test]
        fn a_value_of_each_kind_may_begin_an_optional_group() {
            $(assert_stable(concat!($name, " end"));
            $(assert_stable(concat!($name, " ", $text, " end"));)*)*
        }
    };
}

leading! {
    LeadingMap "t.leading_map" AffineMap: "affine_map<() -> ()>";
    LeadingFunction "t.leading_function" FunctionType: "() -> i1";
    LeadingMemRef "t.leading_memref" MemRefType: "memref<i1>";
    LeadingDictionary "t.leading_dictionary" DictionaryAttr: "{a}";
    LeadingInt "t.leading_int" i64: "-3" "3";
    LeadingSizes "t.leading_sizes" Vec<i32>: "[]";
    LeadingAny "t.leading_any" Attr: "unit" "array<i8>" "affine_set<() : (0 == 0)>" "strided<[]>" "1.000000e+00 : f32";
}

#[derive(Op)]
#[op(name = "t.widths", format = "$a `,` $b `,` $c `,` $d `,` $e `,` $f `,` $g attr-dict")]
struct Widths {
    #[attr]
    a: i8,
    #[attr]
    b: u8,
    #[attr]
    c: u32,
    #[attr]
    d: u64,
    #[attr]
    e: opweave::schema::Signed<i16>,
    #[attr]
    f: opweave::schema::IndexAttr,
    #[attr]
    g: Vec<i8>,
}

#[test]
fn integers_have_each_width_and_signedness() {
    use opweave::schema::{IndexAttr, Signed};

    let mut ir = read("");
    let id =
        append(&mut ir, Widths::new(-128, 255, u32::MAX, u64::MAX, Signed(-5), IndexAttr(-6), vec![-1, 2]));
    let op = ir.get(id);
    assert_eq!((op.a(), op.b(), op.c(), op.d(), op.e(), op.f()), (-128, 255, u32::MAX, u64::MAX, -5, -6));
    assert_eq!(text_of(&ir), "t.widths -128, 255, 4294967295, 18446744073709551615, -5, -6, [-1, 2]");
    let properties = "a = -128 : i8, b = 255 : ui8, c = 4294967295 : ui32, d = 18446744073709551615 : ui64, \
                      e = -5 : si16, f = -6 : index, g = array<i8: -1, 2>";
    assert_eq!(generic_text_of(&ir), format!("\"t.widths\"() <{{{properties}}}> : () -> ()"));
    assert_refused("t.widths 0, 256, 0, 0, 0, 0, []", "`ui8`");
    assert_refused(&generic_text_of(&ir).replace("4294967295 : ui32", "1 : i32"), "a `ui32`");
}
