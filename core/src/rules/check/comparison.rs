//! Runs both sides of an instance on given inputs, and says whether the right one may stand for the left.

use foldhash::HashMap;
use smallvec::SmallVec;

use crate::Context;
use crate::ir::{Ir, Op, OpRef, Value};
use crate::number::ApFloat;
use crate::schema::Traits;
use crate::semantics::{self, Datum, Leeway, SemanticsRef, Undefined};
use crate::types::{ComplexType, Type};

/// Where ops may round differently, results are compared only for inputs of such a size, in formats of such a
/// precision, and to within such a part of the result or of one.
const TAME: std::ops::RangeInclusive<f64> = 0.25..=4.0;
const PRECISE_BITS: u32 = 24;
const TOLERANCE: f64 = 1e-3;

/// What has come of one case, from the best to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Outcome {
    /// The left side is poison or undefined, so anything will do.
    Vacuous,
    Agrees,
    /// A side is unknown, or may round as it likes.
    Unknown,
    Differs,
}

struct Step<'ir> {
    op: OpRef<'ir>,
    operands: SmallVec<[usize; 3]>,
    first_result: usize,
}

#[derive(Default)]
struct Side<'ir> {
    steps: Vec<Step<'ir>>,
    results: Vec<usize>,
}

pub(super) struct Comparison<'ir> {
    ctx: &'ir Context,
    /// What each value holds. The inputs come first.
    data: Vec<Datum>,
    types: Vec<Type>,
    /// How many of the data are inputs, or constants of the left side.
    given: Vec<usize>,
    sides: [Side<'ir>; 2],
    leeway: Leeway,
}

fn leeway_of(op: OpRef<'_>) -> Leeway {
    op.cast::<SemanticsRef<'_>>().map_or(Leeway::empty(), SemanticsRef::leeway)
}

impl<'ir> Comparison<'ir> {
    /// `old` are the ops of the left side, with the root last. All others of the module are those of the right side.
    pub(super) fn new(ir: &'ir Ir<'ir>, inputs: &[Value], old: &[Op], new_values: &[Value]) -> Self {
        let mut slots: HashMap<Value, usize> = inputs.iter().copied().zip(0..).collect();
        let mut this = Self {
            ctx: ir.ctx(),
            data: vec![Datum::Unknown; inputs.len()],
            types: inputs.iter().map(|&input| ir.type_of(input)).collect(),
            given: (0..inputs.len()).collect(),
            sides: Default::default(),
            leeway: Leeway::empty(),
        };
        for op in
            ir.body().ops().filter(|op| op.results().first().is_none_or(|result| !inputs.contains(&result)))
        {
            let (is_new, first_result) = (!old.contains(&op.id()), this.data.len());
            slots.extend(op.results().iter().zip(first_result..));
            this.types.extend(op.results().types());
            this.data.resize(this.types.len(), Datum::of_constant(op));
            if !op.has(Traits::CONSTANT) {
                let operands = op.operands().iter().map(|operand| slots[&operand]).collect();
                this.sides[usize::from(is_new)].steps.push(Step { op, operands, first_result });
            } else if !is_new {
                this.given.push(first_result);
            }
        }
        let root = ir.op(old[old.len() - 1]);
        this.sides[0].results = root.results().iter().map(|result| slots[&result]).collect();
        this.sides[1].results = new_values.iter().map(|value| slots[value]).collect();
        // Ops may be fused only if all allow it.
        let of_floats = this.sides[0].steps.iter().filter(|step| {
            this.types[step.first_result..]
                .first()
                .map(|ty| ty.element(this.ctx))
                .is_some_and(|ty| ty.is_float() || ty.is::<ComplexType>(this.ctx))
        });
        let may_round =
            of_floats.map(|step| leeway_of(step.op)).reduce(|a, b| a & b).unwrap_or(Leeway::empty());
        this.leeway = may_round & Leeway::ROUNDING | leeway_of(root) & Leeway::SIGN_OF_ZERO;
        this
    }

    /// A new op that may stray in a way in which no old one may.
    pub(super) fn op_with_more_leeway(&self) -> Option<OpRef<'ir>> {
        let old = self.sides[0].steps.iter().fold(Leeway::empty(), |all, step| all | leeway_of(step.op));
        self.sides[1].steps.iter().map(|step| step.op).find(|&op| !old.contains(leeway_of(op)))
    }

    /// Runs a side. The error has the position of the op that is undefined.
    fn run(&mut self, side: usize) -> Result<(), (usize, Undefined)> {
        for (position, step) in self.sides[side].steps.iter().enumerate() {
            let operands: SmallVec<[Datum; 3]> =
                step.operands.iter().map(|&slot| self.data[slot].clone()).collect();
            let results = semantics::evaluate(step.op, &operands).map_err(|why| (position, why))?;
            self.data[step.first_result..][..results.len()].clone_from_slice(&results);
        }
        Ok(())
    }

    pub(super) fn compare(&mut self, inputs: impl Iterator<Item = Datum>) -> Outcome {
        self.data.iter_mut().zip(inputs).for_each(|(slot, input)| *slot = input);
        if self.run(0).is_err() {
            return Outcome::Vacuous;
        }
        let [left, right] = [0, 1];
        if self.run(right).is_err() {
            // An op whose result is unknown may have been undefined as well.
            let is_known = self.sides[left]
                .steps
                .iter()
                .all(|step| self.data.get(step.first_result) != Some(&Datum::Unknown));
            return if is_known { Outcome::Differs } else { Outcome::Unknown };
        }
        let pairs = self.sides[left].results.iter().zip(&self.sides[right].results);
        pairs
            .map(|(&old, &new)| self.refines(&self.data[old], &self.data[new]))
            .max()
            .unwrap_or(Outcome::Agrees)
    }

    fn refines(&self, old: &Datum, new: &Datum) -> Outcome {
        if let Some(len) = old.listed_len(self.ctx).or(new.listed_len(self.ctx)) {
            let lanes =
                (0..len).map(|lane| self.refines(&old.element(self.ctx, lane), &new.element(self.ctx, lane)));
            return lanes.max().unwrap_or(Outcome::Agrees);
        }
        match (old, new) {
            (Datum::Poison, _) => Outcome::Vacuous,
            (Datum::Unknown, _) | (_, Datum::Unknown) => Outcome::Unknown,
            _ if old == new => Outcome::Agrees,
            (Datum::Complex(old), Datum::Complex(new)) => {
                let part = |index: usize| self.refines(&old.0[index].into(), &new.0[index].into());
                part(0).max(part(1))
            }
            (&Datum::Float(old), &Datum::Float(new)) if self.are_alike(old, new) => Outcome::Agrees,
            _ if !self.leeway.contains(Leeway::ROUNDING) => Outcome::Differs,
            _ if !self.is_tame() => Outcome::Unknown,
            (&Datum::Float(old), &Datum::Float(new)) if is_near(old.to_f64(), new.to_f64()) => {
                Outcome::Agrees
            }
            _ => Outcome::Differs,
        }
    }

    /// The bits of a NaN that an op computes are not promised.
    fn are_alike(&self, old: ApFloat, new: ApFloat) -> bool {
        old.is_nan() && new.is_nan()
            || self.leeway.contains(Leeway::SIGN_OF_ZERO) && old.is_zero() && new.is_zero()
    }

    /// Whether rounding can have changed but little: formats are precise, and no number on the left is extreme.
    fn is_tame(&self) -> bool {
        let is_within = |slot: usize, range: &std::ops::RangeInclusive<f64>| {
            let datum = &self.data[slot];
            let mut lanes =
                (0..datum.listed_len(self.ctx).unwrap_or(1)).map(|lane| datum.element(self.ctx, lane));
            lanes.all(|lane| {
                let parts = lane.as_complex().into_iter().flat_map(|complex| complex.0);
                parts.chain(lane.as_float()).all(|float| range.contains(&float.to_f64().abs()))
            })
        };
        let formats = self.types.iter().filter_map(|ty| ty.element(self.ctx).float_format());
        formats.map(|format| format.precision()).all(|bits| bits >= PRECISE_BITS)
            && self.given.iter().all(|&slot| is_within(slot, &TAME))
            && self.sides[0]
                .steps
                .iter()
                .all(|step| is_within(step.first_result, &(TOLERANCE..=1.0 / TOLERANCE)))
    }

    /// What each op of both sides has computed in the last comparison.
    pub(super) fn trace(&mut self) -> Vec<String> {
        let mut lines = Vec::new();
        for (side, title) in ["left: ", "right:"].into_iter().enumerate() {
            let failure = self.run(side).err();
            let Side { steps, results } = &self.sides[side];
            let show = |slots: &mut dyn Iterator<Item = usize>| {
                Vec::from_iter(slots.map(|slot| self.data[slot].show(self.ctx).to_string())).join(", ")
            };
            let mut own = Vec::new();
            for (position, step) in steps.iter().enumerate() {
                let call = format!(
                    "{}({}){}",
                    step.op.name(),
                    show(&mut step.operands.iter().copied()),
                    attributes(step.op)
                );
                if let Some((_, Undefined(why))) = failure.filter(|(at, _)| *at == position) {
                    own.push(format!("{call} {why}"));
                    break;
                }
                let (values, types) = (
                    step.first_result..step.first_result + step.op.results().len(),
                    step.op.results().types(),
                );
                own.push(format!(
                    "{call} = {} : {}",
                    show(&mut values.into_iter()),
                    show_types(self.ctx, types)
                ));
            }
            let last_results =
                steps.last().map(|last| last.first_result..last.first_result + last.op.results().len());
            if failure.is_none() && last_results.is_none_or(|last| last.ne(results.iter().copied())) {
                own.push(show(&mut results.iter().copied()));
            }
            let titles = std::iter::once(title).chain(std::iter::repeat("      "));
            lines.extend(titles.zip(own).map(|(title, line)| format!("{title} {line}")));
        }
        lines
    }
}

pub(super) fn show_types(ctx: &Context, types: impl IntoIterator<Item = Type>) -> String {
    Vec::from_iter(types.into_iter().map(|ty| ctx.show(ty).to_string())).join(", ")
}

fn is_near(old: f64, new: f64) -> bool {
    (old - new).abs() <= TOLERANCE * old.abs().max(1.0)
}

/// Those that are not at their default, as ` {name = value}`.
fn attributes(op: OpRef<'_>) -> String {
    let properties =
        op.schema().layout().properties.iter().enumerate().filter(|&(slot, _)| op.is_property_set(slot));
    let entries = properties
        .filter_map(|(slot, property)| Some(format!("{} = {}", property.name, op.show(op.property(slot)?))));
    Some(Vec::from_iter(entries).join(", "))
        .filter(|text| !text.is_empty())
        .map_or_else(String::new, |text| format!(" {{{text}}}"))
}
