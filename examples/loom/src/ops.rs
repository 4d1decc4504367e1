//! The operations.

use opweave::constraints::catalog::Within;
use opweave::prelude::*;
use opweave::schema::{Flags, Signed};
use opweave::verify::relations::same_element_type;

use crate::attrs::{PatternAttr, TwistAttr};
use crate::constraints::{DoubleThread, Row};
use crate::enums::{Edge, Finish, Weave};
use crate::inference::type_of_spin_fibre;
use crate::types::{ClothType, ShuttleType, ThreadType};

/// Gives a shuttle.
#[derive(Op)]
#[op(name = "loom.shuttle", traits(pure, speculatable), format = "attr-dict")]
pub struct Shuttle {
    #[result(ShuttleType, default)]
    pub result: Inferred,
}

/// Spins a fibre into a thread.
///
/// The twist is optional:
///
/// ```text
/// %thread = loom.spin %fibre (z) : <f32, 2>
/// ```
#[derive(Op)]
#[op(
    name = "loom.spin",
    traits(pure, speculatable),
    format = "$fibre ($twist^)? attr-dict `:` unqualified(type($thread))"
)]
pub struct Spin {
    /// What is spun.
    #[operand(Float, from(thread, type_of_spin_fibre))]
    pub fibre: Value,
    #[attr(default)]
    pub twist: Option<TwistAttr>,
    #[result(ThreadType)]
    pub thread: Type,
}

// TODO: Port from C++: the folder.
/// Blends two rows.
#[derive(Op)]
#[op(
    name = "loom.blend",
    traits(pure, speculatable, commutative),
    format = "$lhs `,` $rhs (`finish` `` $finish^)? attr-dict `:` type($result)"
)]
pub struct Blend {
    #[operand(Row)]
    pub lhs: Value,
    #[operand(Row, same_as = lhs)]
    pub rhs: Value,
    #[attr(default = Finish::None.into())]
    pub finish: Flags<Finish>,
    #[result(Row, same_as = lhs)]
    pub result: Inferred,
}

// TODO: Port from C++: the verifier.
/// Weaves threads into cloth.
#[derive(Op)]
#[op(
    name = "loom.weave",
    format = "$ty $warp $sizes (`in` $in^)? attr-dict `:` type($warp) `->` unqualified(type($cloth))"
)]
pub struct WeaveOp {
    #[attr(name = "type")]
    pub ty: Weave,
    #[operand(DoubleThread)]
    pub warp: Value,
    #[operand(ShuttleType, default)]
    pub r#in: Option<Value>,
    #[operand(Index)]
    pub sizes: Vec<Mixed>,
    #[attr(default)]
    pub tension: Option<Signed<i8>>,
    #[attr(Within(1..=8), name = "beatCount", default = 1)]
    pub beat_count: i32,
    #[attr(default)]
    pub pattern: Option<PatternAttr>,
    /// The new cloth.
    #[result(ClothType, effects(allocate))]
    pub cloth: Type,
}

/// Washes cloth.
#[derive(Op)]
#[op(name = "loom.wash", format = "(`gently` $gently^)? $cloth prop-dict attr-dict `:` type($cloth)")]
pub struct Wash {
    // TODO: Port from C++: the predicate `loom::isWashable($_self)`.
    #[operand(ClothType, effects(read, write))]
    pub cloth: Value,
    #[prop(unit)]
    pub gently: bool,
    #[prop(default = 30)]
    pub degrees: i64,
}

/// Cuts a row in two.
#[derive(Op)]
#[op(
    name = "loom.cut",
    checks(same_element_type(whole, left, right)),
    format = "$whole attr-dict `:` functional-type(operands, results)"
)]
pub struct Cut {
    #[operand(AnyVector)]
    pub whole: Value,
    #[result(AnyVector, name = "left")]
    pub left: Type,
    #[result(AnyVector, name = "right")]
    pub right: Type,
}

/// Sews a hem from one edge to another.
#[derive(Op)]
#[op(name = "loom.hem", format = "` ` $from `to` `` ` ` `` $to attr-dict")]
pub struct Hem {
    #[attr]
    pub from: Edge,
    #[attr]
    pub to: Edge,
}

// TODO: It keeps the generic form, since `custom<Knot>` is C++. Its format was "custom<Knot>($threads,
// type($threads)) attr-dict".
/// Ties threads together.
#[derive(Op)]
#[op(name = "loom.knot")]
pub struct Knot {
    #[operand(ThreadType)]
    pub threads: Vec<Value>,
}

/// The steps that make one piece.
#[derive(Op)]
#[op(name = "loom.draft", traits(isolated, symbol), format = "$sym_name attr-dict-with-keyword $steps")]
pub struct Draft {
    #[attr]
    pub sym_name: SymbolName,
    #[region(blocks = 1, terminator = End)]
    pub steps: Region,
}

/// Ends a draft.
#[derive(Op)]
#[op(name = "loom.end", traits(terminator, return_like), parent(Draft), format = "attr-dict")]
pub struct End {}
