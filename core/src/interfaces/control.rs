//! Where control and values may go from a branch, or through an op with regions.
//!
//! An op says so once, given what is [`Known`] of its operands. The verifier asks with nothing known, and gets every
//! edge. An analysis asks with the constants that it has found, and gets fewer. With all known, one edge is left,
//! which is the way that a running program takes. Knowing less must never take an edge away.

use crate::ir::{BlockRef, Id, Ir, OpRef, RegionRef, Value, Values};
use crate::number::ApInt;
use crate::op_interface;
use crate::schema::Traits;
use crate::semantics::Datum;
use crate::verify::VerifyResult;

/// What some values are known to hold.
#[derive(Clone, Copy)]
pub struct Known<'a>(Option<&'a dyn Fn(Value) -> Datum>);

impl<'a> Known<'a> {
    /// Every value is unknown.
    pub const NOTHING: Self = Self(None);

    /// Each value holds what `datum_of` gives for it.
    pub fn new(datum_of: &'a dyn Fn(Value) -> Datum) -> Self {
        Self(Some(datum_of))
    }

    /// What `value` holds.
    #[inline]
    pub fn datum(self, value: Value) -> Datum {
        self.0.map_or(Datum::Unknown, |datum_of| datum_of(value))
    }

    /// The integer that `value` holds.
    #[inline]
    pub fn int(self, value: Value) -> Option<ApInt> {
        if let Datum::Int(int) = self.0?(value) { Some(int) } else { None }
    }

    /// Whether a condition is true.
    #[inline]
    pub fn bit(self, condition: Value) -> Option<bool> {
        self.int(condition).map(|bit| !bit.is_zero())
    }

    /// Whether a condition may have this outcome.
    #[inline]
    pub fn may_be(self, condition: Value, outcome: bool) -> bool {
        self.bit(condition) != Some(!outcome)
    }
}

/// Where an [`Edge`] leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination<'ir> {
    /// To the start of a block.
    Block(BlockRef<'ir>),
    /// To what follows an op with regions.
    After(OpRef<'ir>),
    /// Out of a function, to what follows its call.
    Caller(OpRef<'ir>),
}

/// One way in which control enters a region, passes between two, or leaves the op that holds them.
#[derive(Clone, Copy, Debug)]
pub struct Edge<'ir> {
    /// The op with the regions, or a terminator in them.
    pub from: OpRef<'ir>,
    /// Where control goes.
    pub to: Destination<'ir>,
    /// What is passed: the last operands of `from`.
    pub values: Values<'ir>,
    /// What receives it: the last arguments of the block, or the last results of the op. None for a caller.
    pub inputs: Values<'ir>,
}

impl<'ir> Edge<'ir> {
    /// An edge that passes no value.
    #[inline]
    pub fn new(from: OpRef<'ir>, to: Destination<'ir>) -> Self {
        let none = from.operands().slice(from.operands().len()..);
        Self { from, to, values: none, inputs: none }
    }

    /// An edge to the start of `region` or, if that has no block, to what follows its op. It passes no value.
    ///
    /// # Panics
    /// If the region has neither a block nor an op.
    #[inline]
    pub fn enter(from: OpRef<'ir>, region: RegionRef<'ir>) -> Self {
        let after = || Destination::After(region.parent().expect("the region belongs to an op"));
        Self::new(from, region.entry().map_or_else(after, Destination::Block))
    }

    /// An edge to what follows `op`. It passes no value.
    #[inline]
    pub fn leave(from: OpRef<'ir>, op: OpRef<'ir>) -> Self {
        Self::new(from, Destination::After(op))
    }

    /// The same edge, passing `values` to `inputs`.
    #[inline]
    pub fn passing(self, values: Values<'ir>, inputs: Values<'ir>) -> Self {
        Self { values, inputs, ..self }
    }

    /// The edge on which a `return_like` terminator hands its operands to `op` as its results.
    #[inline]
    pub fn returning(from: OpRef<'ir>, op: OpRef<'ir>) -> Option<Self> {
        from.has(Traits::RETURN_LIKE).then(|| Self::leave(from, op).passing(from.operands(), op.results()))
    }
}

/// A terminator that chooses among its successors. One without this interface may take any of them.
#[op_interface]
pub trait Branch<'ir> {
    /// The position of the successor that it takes, if its operands say.
    fn successor_taken(self, known: Known<'_>) -> Option<usize>;
}

/// A terminator that may leave more than its own region, such as a `break` or an early `return`.
#[op_interface]
pub trait Jump<'ir> {
    /// Reports each edge that control may take from it.
    fn report_jumps(self, known: Known<'_>, report: &mut dyn FnMut(Edge<'ir>));
}

/// An op that runs its regions, and passes values into, between and out of them. Their types are verified.
///
/// ```
/// use opweave::interfaces::{Edge, Known, RegionBranch};
/// use opweave::prelude::*;
///
/// /// Runs its body unless the condition holds.
/// #[derive(Op)]
/// #[op(name = "my.unless", traits(recursive_effects))]
/// pub struct Unless {
///     #[operand(I1)]
///     pub condition: Value,
///     #[region(blocks = 1)]
///     pub body: Region,
/// }
///
/// #[op_interface]
/// impl<'ir> RegionBranch<'ir> for UnlessRef<'ir> {
///     fn report_entries(self, known: Known<'_>, report: &mut dyn FnMut(Edge<'ir>)) {
///         if known.may_be(self.condition(), false) {
///             report(Edge::enter(*self, self.body()));
///         }
///         if known.may_be(self.condition(), true) {
///             report(Edge::leave(*self, *self));
///         }
///     }
/// }
/// ```
#[op_interface(verify_regions = check_edges)]
pub trait RegionBranch<'ir> {
    /// Reports each edge that control may take when it gets to the op. `known` may be asked about the op's operands.
    fn report_entries(self, known: Known<'_>, report: &mut dyn FnMut(Edge<'ir>));

    /// Reports each edge that control may take from `exit`, a terminator of one of its regions that has no
    /// successor and is no [`Jump`]. By default a `return_like` one hands its operands to the op as its results. With
    /// no edge, control may go on anywhere in the op or after it.
    ///
    /// `known` may be asked about the operands of both ops, and the arguments of the region.
    fn report_exits(self, exit: OpRef<'ir>, known: Known<'_>, report: &mut dyn FnMut(Edge<'ir>)) {
        let _ = known;
        Edge::returning(exit, self.op()).into_iter().for_each(report);
    }

    /// What an argument that is not among the inputs of an edge from `from` gets, such as an induction variable.
    fn computed_argument(self, from: OpRef<'ir>, argument: Value, known: Known<'_>) -> Datum {
        let _ = (from, argument, known);
        Datum::Unknown
    }

    /// Whether its regions run one at a time, before what follows it, and on the same memory as that. If not, its
    /// edges are only verified: analyses take it that anything may happen on the way into and out of its regions.
    fn is_sequential(self) -> bool {
        true
    }

    /// Whether a pass may add or remove a lane of each [`Channel`](super::Channel), and rebuild the op with other
    /// results. Nothing else in the op or in its terminators may then depend on their number.
    fn is_resizable(self) -> bool {
        false
    }

    /// Adds what the op needs before it can pass more values, such as the `else` of an `if`.
    fn prepare_for_values(op: Id<Self::Def>, ir: &mut Ir<'_>) {
        let _ = (op, ir);
    }
}

impl<'ir> RegionBranchRef<'ir> {
    /// Reports every edge from the op and from the terminators of its regions, but not those of a [`Jump`].
    pub fn report_edges(self, report: &mut dyn FnMut(Edge<'ir>)) {
        self.report_entries(Known::NOTHING, report);
        for exit in self.regions().iter().flat_map(RegionRef::blocks).filter_map(BlockRef::terminator) {
            if exit.successors().is_empty() && exit.cast::<JumpRef<'_>>().is_none() {
                self.report_exits(exit, Known::NOTHING, report);
            }
        }
    }
}

impl OpRef<'_> {
    /// Whether its regions are known to have finished when it has, and to work on the same memory as the code around
    /// it. They may still run on several threads.
    pub fn runs_regions_in_place(self) -> bool {
        match self.cast::<RegionBranchRef<'_>>() {
            Some(op) => op.is_sequential(),
            None => self.has(Traits::RECURSIVE_EFFECTS) && self.cast::<super::LoopLikeRef<'_>>().is_some(),
        }
    }
}

fn check_edges(op: RegionBranchRef<'_>) -> VerifyResult {
    let mut wrong = None;
    op.report_edges(&mut |edge| {
        wrong = wrong.or((!edge.values.types().eq(edge.inputs.types())).then_some(edge));
    });
    let Some(Edge { from, values, inputs, .. }) = wrong else { return Ok(()) };
    let shown = |values: Values<'_>| op.show(values.types().collect::<Vec<_>>());
    let error =
        op.error(format_args!("passes `{}` to values of the types `{}`", shown(values), shown(inputs)));
    Err(if from == *op { error } else { error.note_at(op.ctx(), from.location(), "they are passed here") })
}
