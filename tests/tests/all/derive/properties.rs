//! Properties that are not attributes, and `prop-dict`. The texts are those of MLIR's `llvm.add` and `ptr.load`.

use opweave::ir::OpState;
use opweave::schema::Flags;

use super::*;

#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "t.overflow", flags = ", ")]
enum Overflow {
    None = 0,
    Nsw = 1,
    Nuw = 2,
}

#[derive(Op)]
#[op(name = "t.wrapping", format = "$lhs `,` $rhs (`overflow` `` $flags^)? attr-dict `:` type($lhs)")]
struct Wrapping {
    #[operand]
    lhs: Value,
    #[operand(same_as = lhs)]
    rhs: Value,
    #[prop(integer = 32, name = "overflowFlags", default)]
    flags: Flags<Overflow>,
}

fn wrapping(rest: &str) -> String {
    format!("\"t.wrapping\"(%arg0, %arg1) {rest} : (i32, i32) -> ()")
}

#[test]
fn an_enum_is_written_as_its_number_even_if_that_is_the_default() {
    let ir = read("t.wrapping %arg0, %arg1 overflow<nsw, nuw> {x} : i32");
    assert_eq!(first::<WrappingRef<'_>>(&ir).flags(), Overflow::Nsw | Overflow::Nuw);
    assert_eq!(text_of(&ir), "t.wrapping %arg0, %arg1 overflow<nsw, nuw> {x} : i32");
    assert_eq!(generic_text_of(&ir), wrapping("<{overflowFlags = 3 : i32}> {x}"));
    let plain = read("t.wrapping %arg0, %arg1 : i32");
    assert_eq!(generic_text_of(&plain), wrapping("<{overflowFlags = 0 : i32}>"));
}

#[test]
fn an_enum_is_read_from_any_integer_and_from_its_attribute() {
    for written in ["1 : i32", "1 : i64", "#t.overflow<nsw>"] {
        let text = wrapping(&format!("<{{overflowFlags = {written}}}>"));
        assert_prints(&text, "t.wrapping %arg0, %arg1 overflow<nsw> : i32");
    }
    assert_refused(&wrapping("<{overflowFlags = 4}>"), "property `overflowFlags` must be a `#t.overflow`");
}

#[test]
fn an_attribute_of_the_same_name_is_another_thing() {
    let ir = read("t.wrapping %arg0, %arg1 {overflowFlags = 1 : i32} : i32");
    assert_eq!(generic_text_of(&ir), wrapping("<{overflowFlags = 0 : i32}> {overflowFlags = 1 : i32}"));
}

#[derive(Op)]
#[op(
    name = "t.fetch",
    format = "(`volatile` $volatile^)? $address oilist(`invariant` $invariant | `alignment` `=` $alignment) attr-dict"
)]
struct Fetch {
    #[operand(Index)]
    address: Value,
    #[prop(PowerOfTwo, default)]
    alignment: Option<i64>,
    #[prop(unit, name = "volatile_")]
    volatile: bool,
    #[prop(unit)]
    invariant: bool,
    #[prop(default = 3)]
    cache: i32,
}

fn fetch(properties: &str) -> String {
    format!("\"t.fetch\"(%arg3) <{{{properties}}}> : (index) -> ()")
}

#[test]
fn an_option_is_a_list_and_a_flag_is_never_absent() {
    let ir = read("t.fetch volatile %arg3 alignment = 8");
    assert_eq!(first::<FetchRef<'_>>(&ir).alignment(), Some(8));
    assert_eq!(generic_text_of(&ir), fetch("alignment = [8], cache = 3 : i32, invariant = false, volatile_"));
    let ir = read("t.fetch %arg3 alignment = none");
    assert_eq!(text_of(&ir), "t.fetch %arg3");
    assert_eq!(
        generic_text_of(&ir),
        fetch("alignment = [], cache = 3 : i32, invariant = false, volatile_ = false")
    );
    assert_prints(&fetch("alignment = [8 : i32], invariant = true"), "t.fetch %arg3 invariant alignment = 8");
}

#[test]
fn a_wrong_property_is_refused() {
    assert_refused(&fetch("alignment = 8"), "must be `[]`, or an `i64` in brackets, not `8 : i64`");
    assert_refused(&fetch("alignment = [1, 2]"), "must be `[]`, or an `i64` in brackets");
    assert_refused(&fetch("alignment = [3]"), "must be a power of two");
    assert_refused(&fetch("invariant = 2"), "must be `unit`, `true` or `false`");
    assert_refused(&fetch("cache = 4294967296"), "must be an `i32`");
}

#[test]
fn a_property_that_the_format_lacks_is_not_lost() {
    assert_stable(&fetch("alignment = [], cache = 1 : i32, invariant = false, volatile_ = false"));
}

#[test]
fn an_op_is_taken_apart_and_built_in_the_terms_of_generic_form() {
    let mut ir = read("t.fetch %arg3 alignment = 8");
    let properties: Vec<_> =
        first::<OpRef<'_>>(&ir).properties().map(|(name, value)| (name.to_string(), value)).collect();
    assert_eq!(CTX.show(properties[0].1).to_string(), "[8]");
    let mut state = OpState::new(Fetch::schema());
    state.operands.push(arguments(&ir)[3]);
    properties.iter().for_each(|(name, value)| state.set_property(&CTX, name, Some(*value)).unwrap());
    assert!(state.set_property(&CTX, "alignment", Some(Attr::UNIT)).is_err());
    let block = block(&ir).id();
    let copy = Builder::at_end(&mut ir, block).insert_op(&state);
    assert_eq!(ir.op(copy).to_string(), "t.fetch %arg3 alignment = 8");
}

#[derive(Op)]
#[op(name = "t.spelt", format = "$flag $limit $kind attr-dict")]
struct Spelt {
    #[prop(unit)]
    flag: bool,
    #[prop]
    limit: Option<i64>,
    #[prop]
    kind: Option<Type>,
}

#[test]
fn outside_a_group_absence_has_a_keyword() {
    assert_stable("t.spelt unit 4 i32");
    assert_stable("t.spelt unit_absent none none");
    assert_prints("t.spelt unit some<4> some<none>", "t.spelt unit 4 some<none>");
    assert_refused("t.spelt 4 i32", "`unit` or `unit_absent`");
}

#[derive(Op)]
#[op(name = "t.barrier", format = "$order prop-dict attr-dict `:` `end`")]
struct Fence {
    #[attr]
    order: i64,
    #[attr(default)]
    scope: Option<String>,
    #[attr(default = 4)]
    width: i64,
    #[prop(default)]
    limit: Option<i64>,
    #[prop(unit)]
    strict: bool,
}

#[test]
fn prop_dict_has_all_that_is_not_shown_and_not_a_default() {
    assert_stable(r#"t.barrier 1 <{limit = [2], scope = "all", strict}> {x} : end"#);
    assert_prints("t.barrier 1 {width = 8, x} : end", "t.barrier 1 <{width = 8 : i64}> {x} : end");
    assert_prints("t.barrier 1 <{width = 4, strict = false}> {x} : end", "t.barrier 1  {x} : end");
    assert_refused("t.barrier 1 <{scop = 1}> : end", "has no property `scop`");
}

#[derive(Op)]
#[op(name = "t.classic", traits(no_properties))]
struct Classic {
    #[operand]
    first: Vec<Value>,
    #[operand]
    second: Vec<Value>,
    #[attr]
    size: i32,
}

#[test]
fn an_op_without_properties_has_one_dictionary() {
    let entries = "a, operandSegmentSizes = array<i32: 0, 1>, size = 2 : i32, z";
    assert_stable(&format!("\"t.classic\"(%arg0) {{{entries}}} : (i32) -> ()"));
}
