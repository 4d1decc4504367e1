//! Each form of `Keyed`.

use super::*;

#[derive(Enum, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[attr(name = "t.key")]
pub enum Key {
    #[default]
    Any,
    A,
    B,
}

#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "t.side")]
pub enum Side {
    Low,
    High,
}

#[derive(Op, Default)]
#[op(
    name = "t.clauses",
    format = "oilist(`one` `(` $one `)` | `list` `(` $list `)` | `each` `(` $each `)` | `whole` `(` $whole `)`
                     | `number` `(` $number `)` | `flag` `` $flag | `maybe` `` $maybe | `lists` `` $maybe_list
                     | `level` `` $level) attr-dict"
)]
pub struct Clauses {
    #[operand(I32)]
    pub one: Keyed<Key, Value>,
    #[operand]
    pub list: Keyed<Key, Vec<Value>>,
    #[operand]
    pub each: Keyed<Key, Vec<Tagged<Side, Value>>>,
    #[operand]
    pub whole: Keyed<Key, Tagged<Side, Vec<Value>>>,
    #[attr]
    pub number: Keyed<Key, i64>,
    #[attr]
    pub flag: Keyed<Key, ()>,
    #[operand]
    pub maybe: Keyed<Key, Option<Value>>,
    #[operand]
    pub maybe_list: Keyed<Key, Option<Vec<Value>>>,
    #[attr]
    pub level: Keyed<Key, Option<i64>>,
}

#[test]
fn each_form_is_built_and_printed() {
    let [low, high] = [Side::Low, Side::High].map(|tag| move |value| Tagged { tag, value });
    let printed = |make: &dyn Fn(&mut Clauses, Value, Value)| {
        let (mut ir, mut clauses) = (read(""), Clauses::default());
        let [a, b, ..] = arguments(&ir);
        make(&mut clauses, a, b);
        append(&mut ir, clauses);
        text_of(&ir).replace("t.clauses ", "")
    };
    assert_eq!(
        printed(&|op, a, b| op.one = [(Key::Any, a), (Key::A, b)].into()),
        "one(%arg0 : i32, %arg1 : i32 [#t.key<a>])"
    );
    assert_eq!(
        printed(&|op, a, b| op.list = [(Key::B, vec![a, b]), (Key::Any, vec![a])].into()),
        "list({%arg0 : i32, %arg1 : i32} [#t.key<b>], {%arg0 : i32})"
    );
    assert_eq!(
        printed(&|op, a, b| op.each = [(Key::Any, vec![low(a), high(b)])].into()),
        "each({<low>%arg0 : i32, <high>%arg1 : i32})"
    );
    assert_eq!(
        printed(&|op, a, b| op.whole = [(Key::A, Tagged { tag: Side::High, value: vec![a, b] })].into()),
        "whole({<high>%arg0 : i32, %arg1 : i32} [#t.key<a>])"
    );
    assert_eq!(
        printed(&|op, _, _| op.number = [(Key::Any, 1), (Key::B, -2)].into()),
        "number(1, -2 [#t.key<b>])"
    );
    assert_eq!(printed(&|op, _, _| op.flag = [(Key::Any, ())].into()), "flag");
    assert_eq!(
        printed(&|op, _, _| op.flag = [(Key::Any, ()), (Key::A, ())].into()),
        "flag([#t.key<any>, #t.key<a>])"
    );
    assert_eq!(printed(&|op, _, _| op.maybe = [(Key::Any, None)].into()), "maybe");
    assert_eq!(
        printed(&|op, a, _| op.maybe = [(Key::Any, Some(a)), (Key::A, None)].into()),
        "maybe([#t.key<a>], %arg0 : i32)"
    );
    assert_eq!(
        printed(&|op, _, _| op.level = [(Key::B, None), (Key::Any, Some(3))].into()),
        "level([#t.key<b>], 3)"
    );
}

#[test]
fn keys_may_repeat() {
    let mut ir = read("t.clauses one(%arg0 : i32 [#t.key<a>], %arg0 : i32, %arg1 : i32 [#t.key<a>])");
    let ([a, b, ..], op) = (arguments(&ir), first::<ClausesRef<'_>>(&ir));
    assert_eq!((op.one().get(Key::A), op.one().get(Key::B)), (Some(a), None));
    assert!(op.one().all(Key::A).eq([a, b]));
    assert!(op.one().keys().eq([Key::A, Key::Any, Key::A]));
    assert!(op.one().contains(Key::Any) && op.list().is_empty());
    let op = op.id();
    ir.set_key(op, Clauses::ONE, Key::A, b);
    assert_eq!(text_of(&ir), "t.clauses one(%arg1 : i32 [#t.key<a>], %arg0 : i32)");
    ir.remove_key(op, Clauses::ONE, Key::A);
    ir.remove_key(op, Clauses::ONE, Key::Any);
    assert_eq!(text_of(&ir), "t.clauses");
    assert!(!generic_text_of(&ir).contains("oneKey"));
}

#[test]
fn tags_and_keywords_are_read() {
    let ir = read("t.clauses each({<high>%arg0 : i32, <low>%arg1 : i32}) maybe([#t.key<a>], %arg0 : i32)");
    let ([a, b, ..], op) = (arguments(&ir), first::<ClausesRef<'_>>(&ir));
    let each = op.each().get(Key::Any).unwrap();
    assert_eq!((each.get(Side::Low), each.get(Side::High)), (Some(b), Some(a)));
    assert_eq!([Key::A, Key::Any, Key::B].map(|key| op.maybe().get(key)), [Some(None), Some(Some(a)), None]);
}

#[test]
fn generic_edits_keep_the_side_arrays_in_step() {
    let mut ir = read("t.clauses one(%arg0 : i32 [#t.key<a>]) list({%arg0 : i32}) each({<low>%arg0 : i32})");
    let ([_, b, ..], op) = (arguments(&ir), first::<OpRef<'_>>(&ir).id());
    ir.insert_operand_after(op, 2, b);
    ir.remove_operand(op, 1);
    ir.insert_operand_after(op, 0, b);
    assert_eq!(
        text_of(&ir),
        "t.clauses one(%arg0 : i32 [#t.key<a>], %arg1 : i32 [#t.key<a>]) each({<low>%arg0 : i32, <low>%arg1 : i32})"
    );
    let mut entries = ir.op(op).keyed_entries(Clauses::ONE);
    entries.remove(0);
    entries[0].key = Key::B.to_attr(&CTX);
    ir.set_keyed_entries(op, Clauses::ONE, &entries);
    assert!(text_of(&ir).starts_with("t.clauses one(%arg1 : i32 [#t.key<b>]) each"));
}

#[derive(Op)]
#[op(name = "t.named_arrays", format = "(`with` `` $queues^)? attr-dict")]
struct NamedArrays {
    #[operand(unique, max = 2, keys = "k", segments = "s", keywords = "w", tags = "t")]
    queues: Keyed<Key, Option<Queues>>,
}

type Queues = Tagged<bool, Vec<Value>>;

#[test]
fn side_arrays_have_the_names_that_are_asked_for() {
    let ir = read("t.named_arrays with({true%arg0 : i32})");
    assert!(generic_text_of(&ir).contains("<{k = [#t.key<any>], s = array<i32: 1>, t = [true]}>"));
}

#[test]
fn side_arrays_are_verified() {
    let with = |arrays| format!(r#""t.named_arrays"(%arg0) <{{{arrays}}}> : (i32) -> ()"#);
    assert_refused(&with(""), "add up to 0");
    assert_refused(&with("s = array<i32: 1>"), "has 1 segment but 0 keys");
    assert_refused(&with("s = array<i32: 1>, k = [#t.key<a>]"), "has 1 key but 0 tags");
    assert_refused(&with("s = array<i32: 1, 0>"), "a segment of size 0");
    assert_refused(&with("s = array<i32: 1>, k = [1], t = [true]"), "each item is a `#t.key`");
    assert_refused("t.named_arrays with([#t.key<a>, #t.key<a>])", "given twice");
    assert_refused("t.named_arrays with([#t.key<any>], {true%arg0 : i32})", "with and without values");
    assert_refused("t.named_arrays with({true%arg0 : i32, %arg0 : i32, %arg0 : i32})", "at most 2 values");
    assert_refused("t.clauses one(%arg2 : f32)", "operand `one` must be `i32`");
    assert_refused("t.clauses one(%arg0 : i32 [#t.side<low>])", "expected a `#t.key`");
}

#[test]
fn an_entry_is_found_among_any_number_of_any_length() {
    for (others, length) in [(0, 1), (6, 2), (7, 1), (8, 1), (1, 126), (1, 127), (2, 300)] {
        let mut ir = read("");
        let [a, b, ..] = arguments(&ir);
        let entries = std::iter::repeat_n((Key::Any, vec![a; length]), others);
        let list = entries.chain([(Key::B, vec![b; length]), (Key::B, vec![a])]).collect();
        let op = append(&mut ir, Clauses { list, ..Clauses::default() });
        let found = [Key::A, Key::B].map(|key| ir.get(op).list().get(key).map(Values::to_vec));
        assert_eq!(found, [None, Some(vec![b; length])], "{others} others of {length}");
    }
}
