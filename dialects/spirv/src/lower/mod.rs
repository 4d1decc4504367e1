//! `--lower-to-spv-intrinsics`.
//!
//! Three steps first give pointers the shape that SPIR-V needs; each is skipped where the symbols of the module show
//! that it has nothing to do. Then patterns rewrite the calls and the arithmetic. A pattern gives final ops, so one
//! sweep is enough.

mod arithmetic;
mod buffers;
mod builtins;
mod parameters;
mod textures;

use std::sync::LazyLock;

use opweave::prelude::*;
use opweave::schema::Enumeration;
use opweave_standard::arith;
use opweave_vector as vector;
use smallvec::SmallVec;

use crate::shader::{AddressOfRef, Builtin, BuiltinCall, BuiltinCallRef, Lanes};
use crate::spv::{Intrinsic, IntrinsicCall};
use crate::target::{BEFORE_SPIRV_1_4, DERIVATIVE_CONTROL, IMAGE_QUERY};

/// Rewrites builtin calls, selects, and arithmetic on matrices and vectors to SPIR-V's instructions.
#[derive(Pass, Default)]
#[pass(name = "lower-to-spv-intrinsics", dialect = "spv")]
pub struct LowerToSpvIntrinsics {}

/// Those of one op are tried in turn, so the usual builtins come first.
static PATTERNS: LazyLock<PatternSet<'static>> = LazyLock::new(|| {
    PatternSet::new()
        .with(builtins::same_arguments)
        .with(textures::sample)
        .with(builtins::array_length)
        .with(arithmetic::dot)
        .with_pattern(Pattern::new(arithmetic::builtin_select::<true>).requires(&BEFORE_SPIRV_1_4))
        .with(arithmetic::builtin_select::<false>)
        .with(textures::load_or_store)
        .with_pattern(Pattern::new(textures::query).requires(&IMAGE_QUERY))
        .with(builtins::barrier)
        .with(builtins::atomic)
        .with_pattern(Pattern::new(builtins::controlled_derivative).requires(&DERIVATIVE_CONTROL))
        .with_pattern(Pattern::new(textures::sample_clamped).requires(&IMAGE_QUERY))
        .with_pattern(Pattern::new(arithmetic::arith_select::<true>).requires(&BEFORE_SPIRV_1_4))
        .with(arithmetic::arith_select::<false>)
        .with(arithmetic::add)
        .with(arithmetic::subtract)
        .with(arithmetic::multiply)
        .with(arithmetic::convert)
});

impl Pass for LowerToSpvIntrinsics {
    fn run(&self, ir: &mut Ir<'_>, root: Op) -> PassResult {
        parameters::resolve_pointers(ir, root)?;
        let patterns = &*PATTERNS;
        let (mut subjects, mut addresses) = (SmallVec::<[Op; 32]>::new(), SmallVec::<[_; 32]>::new());
        for op in ir.op(root).walk() {
            if patterns.may_match(op) {
                subjects.push(op.id());
            } else if let Some(address) = op.cast::<AddressOfRef<'_>>() {
                addresses.push(address.id());
            }
        }
        buffers::reshape(ir, root, &addresses)?;
        let left = subjects.iter().filter_map(|&op| match patterns.rewrite(ir, op) {
            Ok(Some(_)) => None,
            Ok(None) => ir.op(op).cast().map(explain),
            Err(error) => Some(error),
        });
        Diagnostics::check(left.collect())
    }
}

/// Says why no pattern took a call.
#[cold]
fn explain(call: BuiltinCallRef<'_>) -> Diagnostic {
    let (builtin, name) = (call.builtin(), call.builtin().name());
    let needs = if name.starts_with("texture") { IMAGE_QUERY } else { DERIVATIVE_CONTROL };
    let gated = (builtin != Builtin::ArrayLength)
        .then(|| call.expect_target(format_args!("the builtin `{name}`"), &needs));
    gated.and_then(Result::err).unwrap_or_else(|| {
        call.error(format_args!("of `{name}` needs a pointer that can be traced to its buffer"))
    })
}

type Arguments = SmallVec<[Value; 8]>;

/// What `choose` makes of the builtin of a call, if anything, and the call's arguments.
fn read_call<T>(
    b: &Builder<'_, '_>,
    op: Id<BuiltinCall>,
    choose: impl FnOnce(Builtin) -> Option<T>,
) -> Option<(T, Arguments)> {
    let call = b.get(op);
    Some((choose(call.builtin())?, call.arguments().iter().collect()))
}

fn replace(b: &mut Builder<'_, '_>, op: impl Into<Op>, result: impl Into<Option<Value>>) -> Rewrite {
    b.replace_op(op, result.into().as_slice());
    Some(Changed)
}

/// Inserts an intrinsic call. Its arguments come from a verified op, so they fit.
fn insert(b: &mut Builder<'_, '_>, call: IntrinsicCall) -> Option<Value> {
    call.build(b).expect("a valid op lowers to a valid intrinsic call")
}

fn intrinsic(b: &mut Builder<'_, '_>, kind: Intrinsic, arguments: &[Value]) -> Value {
    insert(b, IntrinsicCall::of(kind, arguments)).expect("the intrinsic has a result")
}

fn word(b: &mut Builder<'_, '_>, value: u32) -> Value {
    b.emit(arith::Constant::int(b.ctx(), Type::I32, value.into()))
}

fn lanes_of(b: &Builder<'_, '_>, value: Value) -> Lanes {
    Lanes::of(b.ctx(), b.type_of(value)).expect("the op has been verified to take a scalar or a vector")
}

fn lane(b: &mut Builder<'_, '_>, source: Value, index: u32) -> Value {
    let result = lanes_of(b, source).scalar;
    b.emit(vector::Extract { source, position: vec![Mixed::Static(index.into())], result })
}

/// `value` with `count` lanes, which it has already unless it is a scalar.
fn splat(b: &mut Builder<'_, '_>, value: Value, count: u32) -> Value {
    match lanes_of(b, value) {
        lanes if lanes.count == count => value,
        lanes => b.emit(vector::Broadcast::new(value, Lanes::ty(b.ctx(), count, lanes.scalar))),
    }
}
