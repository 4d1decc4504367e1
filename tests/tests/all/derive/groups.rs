//! Fields that several ops share.

use super::keyed::Key;
use super::*;

#[derive(Group, Default)]
struct Timing {
    #[operand(Index)]
    delay: Option<Value>,
    #[attr(default = 3)]
    retries: i64,
}

#[derive(Group, Default)]
struct Schedule {
    #[attr(unit)]
    urgent: bool,
    #[group]
    timing: Timing,
    #[operand]
    after: Keyed<Key, Vec<Value>>,
}

#[derive(Op)]
#[op(
    name = "t.task",
    format = "$input oilist(`urgent` $urgent | `delay` $delay | `retries` $retries | `after` `(` $after `)`)
              `into` $output attr-dict `:` type($input)"
)]
struct Task {
    #[operand]
    input: Value,
    #[group(default)]
    schedule: Schedule,
    #[operand(same_as = input)]
    output: Value,
}

#[derive(Op)]
#[op(name = "t.pause", format = "(`for` $delay^)? attr-dict")]
struct Pause {
    #[group]
    timing: Timing,
}

#[test]
fn a_group_has_one_view_in_every_op() {
    let ir = read(
        "t.task %arg0 retries 5 delay %arg3 urgent into %arg1 : i32
         t.pause for %arg3",
    );
    let (task, pause) = (first::<TaskRef<'_>>(&ir), first::<PauseRef<'_>>(&ir));
    let summary = |timing: TimingRef<'_>| (timing.delay(), timing.retries());
    let [_, b, _, index, ..] = arguments(&ir);
    assert_eq!(summary(task.schedule().timing()), (Some(index), 5));
    assert_eq!(summary(pause.timing()), (Some(index), 3));
    assert!(task.schedule().urgent());
    assert_eq!(task.output(), b);
    assert_eq!(text_of(&ir), "t.task %arg0 urgent delay %arg3 retries 5 into %arg1 : i32");
}

#[test]
fn a_group_is_set_whole_or_by_field() {
    let mut ir = read("t.task %arg0 into %arg1 : i32");
    let ([a, _, _, index, ..], task) = (arguments(&ir), first::<TaskRef<'_>>(&ir).id());
    ir.set(task, Task::SCHEDULE.field(Schedule::TIMING).field(Timing::DELAY), Some(index));
    ir.set_key(task, Task::SCHEDULE.field(Schedule::AFTER), Key::Any, vec![a]);
    assert_eq!(text_of(&ir), "t.task %arg0 delay %arg3 after({%arg0 : i32}) into %arg1 : i32");
    ir.update(task, Task::SCHEDULE, |schedule| {
        schedule.urgent = true;
        schedule.timing = Timing { delay: None, retries: 1 };
    });
    assert_eq!(text_of(&ir), "t.task %arg0 urgent retries 1 after({%arg0 : i32}) into %arg1 : i32");
}

#[test]
fn a_groups_constraints_hold_in_the_op() {
    assert_refused(r#""t.pause"(%arg0) : (i32) -> ()"#, "operand `delay` must be `index`");
}

macro_rules! unary {
    ($($op:ident $name:literal $constraint:ident;)*) => {$(
        #[derive(Op)]
        #[op(name = $name, traits(pure), format = "$input attr-dict `:` type($input)")]
        struct $op {
            #[operand($constraint)]
            input: Value,
            #[result(same_as = input)]
            result: Inferred,
        }
    )*};
}

unary! {
    Negate "t.negate" Float;
    Invert "t.invert" Integer;
}

#[test]
fn a_family_is_a_macro_over_the_derive() {
    assert_stable("%0 = t.negate %arg2 : f32");
    assert_refused("%0 = t.invert %arg2 : f32", "must be an integer");
}
