//! Decides how many bits an `index` takes in a binary.
//!
//! An `index` means 64 bits, as it does to every folder. Many devices have no such integers, so a binary keeps only
//! the low 32 bits of each if no op can tell: sums and products need no more, and an op that looks at the whole number,
//! such as a comparison, must be known to get one that fits.

use foldhash::HashMap;
use opweave::prelude::*;
use opweave_standard::arith;
use opweave_standard::{func, scf};
use opweave_vector as vector;
use spirv::Capability;

use super::{EmitResult, Writer};
use crate::shader::{self, PointerType};
use crate::spv::IntrinsicCall;

macro_rules! is_any {
    ($op:expr, $($kind:ty),*) => { ($($op.is::<$kind>())||*) };
}

impl Writer<'_> {
    /// The bits that a scalar has in the binary.
    #[inline]
    pub fn width(&self, scalar: Type) -> u32 {
        scalar.bit_width().unwrap_or_else(|| if self.wide_use().is_some() { 64 } else { 32 })
    }

    #[cold]
    fn wide_use(&self) -> Option<Op> {
        *self.wide_use.get_or_init(|| first_wide_use(self.ir))
    }

    /// Whether an `index` has been met, and has 64 bits.
    pub(super) fn has_wide_index(&self) -> bool {
        self.wide_use.get().is_some_and(Option::is_some)
    }

    /// Requires 64-bit integers in the name of the op that needs them, if there is one.
    pub(super) fn require_index(&mut self) -> EmitResult {
        let Some(op) = self.wide_use() else { return Ok(()) };
        self.at(self.ir.op(op), |w| w.require(Capability::Int64)).map_err(|error| {
            error.note("an `index` has 64 bits, and this one may not fit in 32: compute in `i32` instead")
        })
    }
}

/// The least and the greatest that a value, or any of its lanes, may be.
#[derive(Clone, Copy)]
struct Range(i128, i128);

impl Range {
    const ANY: Self = Self::signed(64);

    const fn signed(bits: u32) -> Self {
        Self(-(1 << (bits - 1)), (1 << (bits - 1)) - 1)
    }

    const fn unsigned(bits: u32) -> Self {
        Self(0, (1 << bits) - 1)
    }

    fn around(numbers: impl IntoIterator<Item = i128>) -> Option<Self> {
        numbers.into_iter().map(|number| Self(number, number)).reduce(Self::join)
    }

    fn join(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }

    fn is_within(self, outer: Self) -> bool {
        outer.0 <= self.0 && self.1 <= outer.1
    }

    fn times(self, other: Self) -> Option<Self> {
        Self::around([self.0 * other.0, self.0 * other.1, self.1 * other.0, self.1 * other.1])
    }
}

/// What is known of the `index` values that have been defined so far.
#[derive(Default)]
struct Ranges(HashMap<Value, Range>);

/// The first op whose result may depend on more than the low 32 bits of an `index`.
fn first_wide_use(ir: &Ir<'_>) -> Option<Op> {
    let mut ranges = Ranges::default();
    for op in ir.root().walk() {
        let takes_index = indices(op, op.operands()).next().is_some();
        let gives_index = indices(op, op.results()).next().is_some();
        if (takes_index && !ranges.low_bits_suffice(op)) || (gives_index && op.is::<vector::BitCast>()) {
            return Some(op.id());
        }
        if let Some(counted) = op.cast::<scf::ForRef<'_>>() {
            let (lower, upper) = (ranges.of(counted.lower()), ranges.of(counted.upper()));
            ranges.0.insert(counted.variable(), Range(lower.0, lower.0.max(upper.1 - 1)));
        } else if gives_index {
            let range = ranges.of_results(op).filter(|range| range.is_within(Range::ANY));
            ranges.0.extend(op.results().iter().filter_map(|result| Some((result, range?))));
        }
    }
    None
}

fn indices<'ir>(op: OpRef<'ir>, values: Values<'ir>) -> impl Iterator<Item = Value> {
    values.iter().filter(move |&value| op.type_of(value).element(op.ctx()) == Type::INDEX)
}

/// Whether each lane of each result is a lane of an operand.
fn moves_lanes(op: OpRef<'_>) -> bool {
    is_any!(op, arith::Select, vector::Broadcast, vector::ShapeCast, vector::Shuffle)
        || is_any!(op, vector::Extract, vector::Insert, vector::FromElements, vector::ToElements)
        || is_any!(op, vector::ExtractStridedSlice, vector::InsertStridedSlice)
        || op.cast().is_some_and(|call: crate::spv::IntrinsicCallRef<'_>| {
            call.kind() == crate::spv::Intrinsic::Select
        })
}

impl Ranges {
    fn of(&self, value: Value) -> Range {
        self.0.get(&value).copied().unwrap_or(Range::ANY)
    }

    fn operand(&self, op: OpRef<'_>, position: usize) -> Range {
        op.operands().get(position).map_or(Range::ANY, |operand| self.of(operand))
    }

    fn low_bits_suffice(&self, op: OpRef<'_>) -> bool {
        use arith::*;
        let first_fit =
            |count, bounds| op.operands().iter().take(count).all(|each| self.of(each).is_within(bounds));
        let (signed, unsigned) = (Range::signed(32), Range::unsigned(32));
        let shifts_little = self.operand(op, 1).is_within(Range(0, 31));
        if let Some(comparison) = op.cast::<CmpIRef<'_>>() {
            use IntPredicate::*;
            // Extending a sign keeps the order without a sign too.
            first_fit(2, signed)
                || (first_fit(2, unsigned) && !matches!(comparison.predicate(), Slt | Sle | Sgt | Sge))
        } else if let Some(counted) = op.cast::<scf::ForRef<'_>>() {
            op.type_of(counted.lower()) != Type::INDEX
                || first_fit(3, if counted.is_unsigned() { unsigned } else { signed })
        } else if is_any!(op, IndexCast, IndexCastUI) {
            let is_narrow = op.results().types().all(|ty| ty.element(op.ctx()).bit_width() <= Some(32));
            is_narrow || first_fit(1, if op.is::<IndexCast>() { signed } else { unsigned })
        } else if is_any!(op, DivSI, CeilDivSI, FloorDivSI) {
            first_fit(2, signed) && (self.operand(op, 0).0 > signed.0 || self.operand(op, 1).0 >= 0)
        } else if is_any!(op, RemSI, MinSI, MaxSI, scf::IndexSwitch, vector::CreateMask) {
            first_fit(2, signed)
        } else if is_any!(op, DivUI, CeilDivUI, RemUI, MinUI, MaxUI) {
            first_fit(2, unsigned)
        } else if is_any!(op, ShRSI, ShRUI) {
            shifts_little && first_fit(1, if op.is::<ShRSI>() { signed } else { unsigned })
        } else if op.is::<ShLI>() {
            shifts_little
        } else {
            // A position that is out of bounds is undefined, so the low bits of one suffice as well.
            is_any!(op, AddI, SubI, MulI, AndI, OrI, XOrI, func::Call, scf::While, IntrinsicCall)
                || is_any!(op, shader::Var, shader::Store, shader::Element, shader::Bitcast)
                || is_any!(op, shader::Construct, shader::Extract)
                || op.has(Traits::TERMINATOR)
                || moves_lanes(op)
        }
    }

    /// The range of the results of an op for which low bits suffice.
    fn of_results(&self, op: OpRef<'_>) -> Option<Range> {
        use arith::*;
        let (ctx, a, b) = (op.ctx(), self.operand(op, 0), self.operand(op, 1));
        let input = op.operands().types().next();
        if let Some(constant) = op.cast::<ConstantRef<'_>>() {
            let lanes = constant.value().get::<DenseElements>(ctx).and_then(DenseElements::stored_ints);
            let lanes = lanes.into_iter().flatten().filter_map(|lane| lane.to_i64());
            Range::around(lanes.chain(constant.value().to_i64(ctx)).map(i128::from))
        } else if is_any!(op, IndexCast, IndexCastUI) {
            let bits = input?.element(ctx).bit_width().filter(|bits| (1..64).contains(bits))?;
            Some(if op.is::<IndexCast>() { Range::signed(bits) } else { Range::unsigned(bits) })
        } else if op.is::<AddI>() {
            Some(Range(a.0 + b.0, a.1 + b.1))
        } else if op.is::<SubI>() {
            Some(Range(a.0 - b.1, a.1 - b.0))
        } else if op.is::<MulI>() {
            a.times(b)
        } else if op.is::<ShLI>() {
            a.times(Range(1 << b.0, 1 << b.1))
        } else if is_any!(op, AndI, MinUI, RemUI) {
            [a, b].into_iter().filter(|each| each.0 >= 0).map(|each| each.1).min().map(|most| Range(0, most))
        } else if is_any!(op, ShRSI, ShRUI, DivUI, CeilDivUI, RemSI) {
            Some(a.join(Range(0, 0)))
        } else if is_any!(op, DivSI, CeilDivSI, FloorDivSI) {
            a.times(Range(if b.0 >= 0 { 0 } else { -1 }, 1))
        } else if is_any!(op, MinSI, MaxSI, MaxUI) || moves_lanes(op) {
            indices(op, op.operands()).map(|operand| self.of(operand)).reduce(Range::join)
        } else if op.is::<vector::Step>() {
            Some(Range(0, 3))
        } else if op.is::<shader::Load>() {
            input?.get::<PointerType>(ctx)?.space.is_buffer().then_some(Range::signed(32))
        } else {
            None
        }
    }
}
