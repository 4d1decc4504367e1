//! `--inline`
//!
//! Functions are visited after those that they call, so each body is simplified once and then copied. A call that
//! arrives with a copy is not looked at again in the same round, so recursion cannot go on for ever.

mod body;
mod order;
mod refusal;
mod splice;

use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};

use self::body::{Body, Caller};
use self::order::{Function, callees_first, calls_in};
use self::refusal::Refusal;
use super::symbol_dce::erase_unused_symbols;
use crate::effects::CallableRef;
use crate::prelude::*;

/// The pass copies at most this many ops for each op of the module, and `SPARE_COPIES` besides.
const COPIES_PER_OP: usize = 16;
const SPARE_COPIES: usize = 1 << 20;
/// Inlining adds at most this many bytes to the stack frame of a function, and none to one that may recurse.
const MAX_STACK_GROWTH: u64 = 1 << 16;

/// A call, a function or an op in a function that may forbid inlining.
#[op_interface]
pub trait InlineRule<'ir> {
    /// Whether it has nothing against replacing `call` by the body of its function.
    fn allows_inlining(self, call: OpRef<'ir>) -> bool;

    /// A bound on the bytes of stack that the op holds until its function returns. Once inlined it holds them until
    /// the caller returns, beside those of all other calls.
    fn stack_bytes(self) -> u64 {
        0
    }

    /// Changes or moves a copy of the op that is about to take the place of `call`, if what it says holds only in its
    /// own function. The builder stands before the copy.
    fn adapt_copy(op: Id<Self::Def>, b: &mut Builder<'_, '_>, call: Op) {
        let _ = (op, b, call);
    }
}

/// A return that a branch can replace. A function with several blocks is inlined only if its returns are such.
#[op_interface]
pub trait ReturnToBranch<'ir> {
    /// Replaces the op by a branch that passes its operands to `target`. The builder stands before the op.
    fn replace_by_branch(op: Id<Self::Def>, b: &mut Builder<'_, '_>, target: Block);
}

/// A call whose arguments and results may have other types than those of its function.
#[op_interface]
pub trait CallCasts<'ir> {
    /// Whether a value can go from one type to the other: an argument to a parameter, or what is returned to a result.
    fn can_cast(self, from: Type, to: Type) -> bool;

    /// Builds a cast that [`can_cast`](CallCasts::can_cast) has allowed.
    fn build_cast(op: Id<Self::Def>, b: &mut Builder<'_, '_>, value: Value, to: Type) -> Value;
}

/// Replaces calls by the bodies of their functions, simplifies, and removes private functions that are then unused.
///
/// One function of each cycle of calls is not inlined, and neither is any that holds an unregistered op. A remark says
/// why a call has stayed, unless the call, its function or an option asks for that.
#[derive(Pass)]
#[pass(name = "inline")]
pub struct Inline {
    /// `canonicalize` to simplify each function, or nothing.
    pub default_pipeline: Simplification,
    /// How often to look again for calls that simplifying has made direct.
    pub max_iterations: u32,
    /// Functions with more ops than this are not inlined.
    pub max_callee_ops: Option<usize>,
    /// Whether to say why calls stay.
    pub remarks: bool,
}

/// Whether [`Inline`] canonicalizes the functions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simplification(pub bool);

impl crate::pass::OptionValue for Simplification {
    fn parse(text: &str) -> Result<Self, String> {
        matches!(text, "" | "canonicalize")
            .then_some(Self(!text.is_empty()))
            .ok_or_else(|| "`canonicalize` or nothing".into())
    }
}

impl Default for Inline {
    fn default() -> Self {
        Self {
            default_pipeline: Simplification(true),
            max_iterations: 4,
            max_callee_ops: None,
            remarks: true,
        }
    }
}

impl Pass for Inline {
    fn run(&self, ir: &mut Ir<'_>, root: Op) -> PassResult {
        let mut inliner = Inliner {
            options: self,
            copies_left: ir.op(root).walk().count() * COPIES_PER_OP + SPARE_COPIES,
            stack_left: HashMap::default(),
            symbols: SymbolTables::default(),
            refusals: Vec::new(),
        };
        for round in 0..self.max_iterations.max(1) {
            inliner.refusals.clear();
            if !inliner.round(ir, root, round == 0)? {
                break;
            }
        }
        erase_unused_symbols(ir, root, |op| body_of(op).is_some());
        for (call, refusal) in
            inliner.refusals.into_iter().filter(|&(call, _)| self.remarks && ir.contains(call))
        {
            refusal.remark_on(ir.op(call));
        }
        Ok(())
    }
}

/// One run of the pass.
struct Inliner<'a> {
    options: &'a Inline,
    copies_left: usize,
    /// The bytes by which the frame of each function may still grow.
    stack_left: HashMap<Op, u64>,
    symbols: SymbolTables,
    /// The calls that the latest round has left.
    refusals: Vec<(Op, Refusal)>,
}

/// The functions that a round has finished and that may be inlined, each with its body once a call has asked for it.
type Bodies = HashMap<Op, OnceCell<Result<Body, Refusal>>>;

impl Inliner<'_> {
    /// Visits each function once, and gives whether any may have changed.
    fn round(&mut self, ir: &mut Ir<'_>, root: Op, is_first: bool) -> Result<bool, Diagnostics> {
        let (order, recursive) = callees_first(ir.op(root), &mut self.symbols);
        let (mut bodies, mut has_changed) = (Bodies::default(), is_first);
        // The functions from which no cycle of direct calls can be reached.
        let mut acyclic = HashSet::default();
        for Function { op: function, has_calls } in order {
            if !ir.contains(function) {
                continue;
            }
            let calls = if has_calls { calls_in(ir.op(function), &mut self.symbols) } else { Vec::new() };
            if calls.iter().all(|(_, callee)| acyclic.contains(callee) || body_of(ir.op(*callee)).is_none()) {
                acyclic.insert(function);
            } else {
                self.stack_left.insert(function, 0);
            }
            let has_grown = self.inline_calls(ir, function, calls, &bodies);
            if self.options.default_pipeline.0 && (has_grown || is_first) {
                Greedy::new(PatternSet::canonical()).run(ir, function)?;
            } else if has_grown {
                let ops: Vec<_> = ir.op(function).walk().map(OpRef::id).collect();
                ops.into_iter().for_each(|op| ir.restore_operands(op));
            }
            has_changed |= has_grown;
            if !recursive.contains(&function) {
                bodies.insert(function, OnceCell::new());
            }
        }
        Ok(has_changed)
    }

    /// Gives whether it has inlined any of these calls in `function`.
    fn inline_calls(&mut self, ir: &mut Ir<'_>, function: Op, calls: Vec<(Op, Op)>, bodies: &Bodies) -> bool {
        let (mut has_grown, mut caller) = (false, Caller::default());
        // From the last, so that splitting a block at each call moves every op once.
        for (call, callee) in calls.into_iter().rev() {
            let body = match bodies.get(&callee) {
                Some(body) => {
                    body.get_or_init(|| Body::of(ir.op(callee))).as_ref().map_err(|&refusal| refusal)
                }
                None if body_of(ir.op(callee)).is_some() => Err(Refusal::Recursive),
                None => continue,
            };
            let verdict = body::is_wanted(ir.op(call), ir.op(callee)).and(body).and_then(|body| {
                body.fits(ir.op(call), ir.op(callee), &mut caller)?;
                self.pay_for(body, function).map(|()| body.region)
            });
            match verdict {
                Ok(region) => has_grown |= splice::inline(ir, call, region).is_some(),
                Err(refusal) => self.refusals.push((call, refusal)),
            }
        }
        has_grown
    }

    fn pay_for(&mut self, body: &Body, function: Op) -> Result<(), Refusal> {
        Refusal::Unwanted.unless(self.options.max_callee_ops.is_none_or(|most| body.size <= most))?;
        let stack_left = self.stack_left.entry(function).or_insert(MAX_STACK_GROWTH);
        Refusal::TooManyCopies.unless(body.size <= self.copies_left)?;
        Refusal::TooMuchStack.unless(body.stack_bytes <= *stack_left)?;
        self.copies_left -= body.size;
        *stack_left -= body.stack_bytes;
        Ok(())
    }
}

fn body_of(op: OpRef<'_>) -> Option<RegionRef<'_>> {
    op.cast::<CallableRef<'_>>()?.callable_body()
}
