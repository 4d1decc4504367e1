//! `--inline`
//!
//! Functions are visited after those that they call, so each body is simplified once and then copied. A call that
//! arrives with a copy is not looked at again in the same round, so recursion cannot go on for ever.

use std::cell::{Cell, OnceCell};

use foldhash::{HashMap, HashSet};

use super::symbol_dce::erase_unused_symbols;
use crate::attrs::LocationAttr;
use crate::effects::{CallLikeRef, CallableRef, Callee};
use crate::ir::Mapping;
use crate::limits::MAX_NESTING;
use crate::prelude::*;
use crate::rewrite::PinningRef;

/// The pass copies at most this many ops for each op of the module, and `SPARE_COPIES` besides.
const COPIES_PER_OP: usize = 16;
const SPARE_COPIES: usize = 1 << 20;
/// Inlining adds at most this many bytes to the stack frame of a function, and none to one that may recurse.
const MAX_STACK_GROWTH: u64 = 1 << 16;
const RECORDED_CALLS: u32 = 32;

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
}

/// A return that a branch can replace. A function with several blocks is inlined only if its returns are such.
#[op_interface]
pub trait ReturnToBranch<'ir> {
    /// Replaces the op by a branch that passes its operands to `target`. The builder stands before the op.
    fn replace_by_branch(op: Id<Self::Def>, b: &mut Builder<'_, '_>, target: Block);
}

/// Replaces calls by the bodies of their functions, simplifies, and removes private functions that are then unused.
///
/// One function of each cycle of calls is not inlined, and neither is any that holds an unregistered op.
#[derive(Pass)]
#[pass(name = "inline")]
pub struct Inline {
    /// `canonicalize` to simplify each function, or nothing.
    pub default_pipeline: Simplification,
    /// How often to look again for calls that simplifying has made direct.
    pub max_iterations: u32,
    /// Functions with more ops than this are not inlined.
    pub max_callee_ops: Option<usize>,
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
        Self { default_pipeline: Simplification(true), max_iterations: 4, max_callee_ops: None }
    }
}

impl Inline {
    fn body_to_copy(&self, function: OpRef<'_>) -> Option<Body> {
        Body::of(function).filter(|body| self.max_callee_ops.is_none_or(|most| body.size <= most))
    }
}

impl Pass for Inline {
    fn run(&self, ir: &mut Ir<'_>, root: Op) -> PassResult {
        let mut budget = ir.op(root).walk().count() * COPIES_PER_OP + SPARE_COPIES;
        let (mut symbols, mut stack_left) = (SymbolTables::default(), HashMap::default());
        for round in 0..self.max_iterations.max(1) {
            let (order, recursive) = callees_first(ir.op(root), &mut symbols);
            let (mut bodies, mut has_changed) = (HashMap::default(), false);
            // The functions from which no cycle of direct calls can be reached.
            let mut acyclic = HashSet::default();
            for Function { op: function, has_calls } in order {
                if !ir.contains(function) {
                    continue;
                }
                let calls = if has_calls { calls_in(ir.op(function), &mut symbols) } else { Vec::new() };
                let ends =
                    |&(_, callee): &(Op, Op)| acyclic.contains(&callee) || body_of(ir.op(callee)).is_none();
                let stack_left = stack_left.entry(function).or_insert(MAX_STACK_GROWTH);
                if calls.iter().all(ends) {
                    acyclic.insert(function);
                } else {
                    *stack_left = 0;
                }
                let (mut has_grown, mut caller) = (false, Caller::default());
                // From the last, so that splitting a block at each call moves every op once.
                for (call, callee) in calls.into_iter().rev() {
                    let Some(body): Option<&OnceCell<_>> = bodies.get(&callee) else { continue };
                    let Some(body) = body.get_or_init(|| self.body_to_copy(ir.op(callee))) else { continue };
                    let is_affordable = body.size <= budget && body.stack_bytes <= *stack_left;
                    if is_affordable && body.fits(ir.op(call), ir.op(callee), &mut caller) {
                        budget -= body.size;
                        *stack_left -= body.stack_bytes;
                        inline(ir, call, body.region);
                        has_grown = true;
                    }
                }
                if self.default_pipeline.0 && (has_grown || round == 0) {
                    Greedy::new(PatternSet::canonical()).run(ir, function)?;
                } else if has_grown {
                    let ops: Vec<_> = ir.op(function).walk().map(OpRef::id).collect();
                    ops.into_iter().for_each(|op| ir.restore_operands(op));
                }
                has_changed |= has_grown || round == 0;
                if !recursive.contains(&function) {
                    bodies.insert(function, OnceCell::new());
                }
            }
            if !has_changed {
                break;
            }
        }
        erase_unused_symbols(ir, root, |op| body_of(op).is_some());
        Ok(())
    }
}

fn body_of(op: OpRef<'_>) -> Option<RegionRef<'_>> {
    op.cast::<CallableRef<'_>>()?.callable_body()
}

/// Each direct call in a function, with what it calls. Names must mean the same in both.
fn calls_in(function: OpRef<'_>, symbols: &mut SymbolTables) -> Vec<(Op, Op)> {
    let table =
        |op: OpRef<'_>| op.ancestors().skip(1).find(|outer| outer.has(Traits::SYMBOL_TABLE)).map(OpRef::id);
    let direct = function.walk().filter_map(|op| {
        let Callee::Symbol(path) = op.cast::<CallLikeRef<'_>>()?.target() else { return None };
        symbols
            .resolve(op, path)
            .filter(|&callee| table(callee) == table(op))
            .map(|callee| (op.id(), callee.id()))
    });
    direct.collect()
}

#[derive(Clone, Copy)]
struct Function {
    op: Op,
    has_calls: bool,
}

/// The functions in `root`, each after those that it calls as far as that is possible, and a set of them that
/// breaks every cycle of calls.
fn callees_first(root: OpRef<'_>, symbols: &mut SymbolTables) -> (Vec<Function>, HashSet<Op>) {
    let functions = root.walk().filter(|&op| body_of(op).is_some() && op.has(Traits::ISOLATED));
    let mut pending: Vec<_> = functions.map(|op| (op.id(), None)).collect();
    pending.reverse();
    let mut unseen: HashSet<_> = pending.iter().map(|&(function, _)| function).collect();
    let (mut order, mut open, mut recursive) = (Vec::new(), HashSet::default(), HashSet::default());
    while let Some((function, searched)) = pending.pop() {
        if let Some(searched) = searched {
            open.remove(&function);
            order.push(searched);
        } else if unseen.remove(&function) {
            open.insert(function);
            let calls = calls_in(root.ir().op(function), symbols);
            pending.push((function, Some(Function { op: function, has_calls: !calls.is_empty() })));
            for (_, callee) in calls {
                recursive.extend(open.get(&callee));
                pending.push((callee, None));
            }
        }
    }
    (order, recursive)
}

/// What has been found out about the function that calls are inlined into.
#[derive(Default)]
struct Caller {
    /// Whether each op pinned another before inlining began.
    pins_ops: HashMap<Op, bool>,
    can_split: HashMap<Block, bool>,
}

impl Caller {
    /// Whether an op around `call` pins others. If so it has rules on them, which new ops with regions could break.
    fn has_pinning_around(&mut self, call: OpRef<'_>) -> bool {
        call.ancestors().filter_map(OpRef::cast::<PinningRef<'_>>).any(|outer| {
            let pins_ops = || outer.walk().skip(1).any(|op| outer.pins(op));
            *self.pins_ops.entry(outer.op().id()).or_insert_with(pins_ops)
        })
    }

    /// Whether other blocks may take the place of `call`.
    fn takes_blocks_at(&mut self, call: OpRef<'_>) -> bool {
        let Some((block, parent)) = call.block().zip(call.parent()) else { return false };
        let is_function = body_of(parent).is_some() && !parent.has(Traits::SINGLE_BLOCK);
        let has_several_blocks = block.region().and_then(RegionRef::only_block).is_none();
        parent.is_registered()
            && (is_function || has_several_blocks)
            && *self.can_split.entry(block.id()).or_insert_with(|| block.can_split())
    }
}

/// What is known about a body that may be inlined.
#[derive(Default)]
struct Body {
    region: Region,
    size: usize,
    /// How deep regions nest in it.
    depth: usize,
    /// Whether it is one block that ends in a return.
    is_straight: bool,
    /// The ops in it that have a say.
    rules: Vec<Op>,
    /// The one of those that refused last. It is likely to do so again, so it is asked first.
    last_refusal: Cell<Option<Op>>,
    stack_bytes: u64,
}

impl Body {
    fn of(function: OpRef<'_>) -> Option<Self> {
        let region = body_of(function)?;
        let is_straight =
            region.only_block().and_then(BlockRef::last_op).is_some_and(|end| end.has(Traits::RETURN_LIKE));
        let results = &function.cast::<CallableRef<'_>>()?.callable_type().results;
        let can_move = |op: OpRef<'_>| match op.has(Traits::RETURN_LIKE) {
            true => {
                (is_straight || op.cast::<ReturnToBranchRef<'_>>().is_some())
                    && op.operands().types().eq(results.iter().copied())
            }
            false => op.schema().declaration.parents.is_empty(),
        };
        require(!region.is_empty() && region.ops().all(can_move))?;
        let mut body = Self { region: region.id(), is_straight, ..Self::default() };
        for op in region.walk() {
            require(op.is_registered())?;
            body.size += 1;
            if let Some(rule) = op.cast::<InlineRuleRef<'_>>() {
                body.rules.push(op.id());
                body.stack_bytes = body.stack_bytes.saturating_add(rule.stack_bytes());
            }
            if !op.regions().is_empty() {
                body.depth = body.depth.max(op.ancestors().take_while(|&outer| outer != function).count());
            }
        }
        Some(body)
    }

    fn fits(&self, call: OpRef<'_>, callee: OpRef<'_>, caller: &mut Caller) -> bool {
        let (ir, region) = (call.ir(), call.ir().region(self.region));
        let allows =
            |op: OpRef<'_>| op.cast::<InlineRuleRef<'_>>().is_none_or(|rule| rule.allows_inlining(call));
        let types_agree = call.cast::<CallLikeRef<'_>>().zip(callee.cast::<CallableRef<'_>>()).is_some_and(
            |(call, callee)| {
                call.call_arguments().types().eq(region.arguments().types())
                    && call.results().types().eq(callee.callable_type().results.iter().copied())
            },
        );
        let contents_allow = || {
            let mut rules = self.last_refusal.get().into_iter().chain(self.rules.iter().copied());
            let refusal = rules.find(|&op| !allows(ir.op(op)));
            self.last_refusal.set(refusal.or(self.last_refusal.get()));
            refusal.is_none()
        };

        types_agree
            && (self.is_straight || caller.takes_blocks_at(call))
            && !call.is_pinned()
            && (self.depth == 0 || !caller.has_pinning_around(call))
            && call.ancestors().count() + self.depth < MAX_NESTING as usize
            && allows(call)
            && allows(callee)
            && contents_allow()
    }
}

/// Only the innermost calls are recorded, so that long chains of them can still be printed.
fn called_from(ctx: &Context, callee: Location, caller: Location) -> Location {
    let depth =
        |location: Location| location.as_interned().map_or(0, |attr| ctx.interner.summary(attr.into()).depth);
    if depth(callee).max(depth(caller)) >= RECORDED_CALLS {
        callee
    } else {
        Location::new(ctx, LocationAttr::CallSite { callee, caller })
    }
}

fn inline(ir: &mut Ir<'_>, call: Op, body: Region) -> Option<()> {
    let view = ir.op(call);
    let (arguments, site, block) =
        (view.cast::<CallLikeRef<'_>>()?.call_arguments().to_vec(), view.location(), view.block()?);
    let (region, block) = (block.region()?.id(), block.id());
    let copy = ir.clone_region(body, &mut Mapping::default());
    let located: Vec<_> = ir.region(copy).walk().map(|op| (op.id(), op.location())).collect();
    for (op, location) in located {
        ir.set_location(op, called_from(ir.ctx(), location, site));
    }
    let entry = ir.region(copy).entry()?.id();
    let returns: Vec<_> =
        ir.region(copy).ops().filter(|op| op.has(Traits::RETURN_LIKE)).map(OpRef::id).collect();
    if let ([end], Some(_)) = (&returns[..], ir.region(copy).only_block()) {
        ir.inline_block(entry, block, Some(call), &arguments);
        let values = ir.op(*end).operands().to_vec();
        ir.erase(*end);
        ir.replace_op(call, &values);
        return Some(());
    }
    let rest = ir.split_block(call);
    let types: Vec<_> = ir.op(call).results().types().collect();
    let values: Vec<_> = types.into_iter().map(|ty| ir.add_argument(rest, ty, site)).collect();
    ir.replace_op(call, &values);
    for end in returns {
        let handle = ir.op(end).cast::<ReturnToBranchRef<'_>>()?.id();
        handle.replace_by_branch(&mut Builder::before(ir, end), rest);
    }
    ir.move_blocks(copy, region, Some(rest));
    ir.inline_block(entry, block, None, &arguments);
    Some(())
}
