//! The IR's own API.

mod building;
mod dominance;
mod edits;
mod handles;
mod listening;
mod symbols;

use opweave::prelude::*;

use crate::derive::CTX;

#[track_caller]
fn parse(text: &str) -> Ir<'static> {
    Ir::parse(&CTX, text).unwrap()
}

/// The first op with this name.
#[track_caller]
fn named(ir: &Ir<'_>, name: &str) -> Op {
    ir.root().walk().find(|op| op.name() == name).unwrap().id()
}

fn result(ir: &Ir<'_>, name: &str) -> Value {
    ir.op(named(ir, name)).results().at(0)
}

fn block_of(ir: &Ir<'_>, name: &str) -> Block {
    ir.op(named(ir, name)).block().unwrap().id()
}

/// The names of some ops, without the dialect `x`.
fn names<'ir>(ops: impl Iterator<Item = OpRef<'ir>>) -> String {
    ops.map(|op| op.name().to_string().replace("x.", "")).collect::<Vec<_>>().join(" ")
}

const SAMPLE: &str = r#"
%a = "x.a"() : () -> i32
"x.outer"() ({
^bb0(%argument: i32):
  %b = "x.b"(%a, %argument) : (i32, i32) -> i32
  "x.jump"()[^next] : () -> ()
^next:
  "x.c"(%b) : (i32) -> ()
}, {}, {
  "x.d"(%a) : (i32) -> ()
}) : () -> ()
%e = "x.e"() : () -> i32
"#;
