//! Searches for a counterexample to one rule.

use std::rc::Rc;

use fastrand::Rng;

use super::Verdict;
use super::choices::{Choices, Points, combinations, shrink};
use super::comparison::{Comparison, Outcome, show_types};
use super::instance::{Bound, Generator, Instance, Settings};
use super::samples::{Samples, is_narrow, size_of};
use crate::Context;
use crate::ir::{Builder, Ir, Op, OpRef};
use crate::rules::Matcher;
use crate::rules::build::{Construction, Misfit};
use crate::rules::expansion::{Kind, Rule};
use crate::schema::{OpSchema, Traits};
use crate::semantics::Datum;

/// A typing of narrow types is tried on all its cases if it has no more than this.
const ALL_CASES: usize = 1 << 14;
/// Any other is tried on about so many.
const SAMPLED_CASES: usize = 256;
/// The most instances that are drawn in search of those for which the guard holds.
const SAMPLED_INSTANCES: usize = 256;
const INSTANCES_WITH_SHAPES: usize = 8;
/// A typing is given up once a rule with `try` has not fitted so often, and has never applied.
const MOST_MISFITS: usize = 8;
const CASES_PER_INSTANCE: usize = 16;
/// The most typings of scalars that are enumerated, and with shapes that are drawn.
const SCALAR_TYPINGS: usize = 4096;
const SHAPED_TYPINGS: usize = 1024;
/// The search ends once the rule has applied to so many typings with shapes. They say little of elementwise ops.
const ENOUGH_SHAPED_TYPINGS: usize = 32;
const ENOUGH_IF_ELEMENTWISE: usize = 4;

pub(super) fn has_meaning(schema: &'static OpSchema) -> bool {
    schema.layout().implements("Semantics") || schema.traits().contains(Traits::CONSTANT)
}

pub(super) fn check(ctx: &Context, rule: &'static Rule) -> Verdict {
    let (mut ops, mut is_elementwise) = (Vec::new(), true);
    rule.left.for_each_op(&mut |op| match op.kind {
        Kind::Exact(schema) => ops.push(schema()),
        Kind::Interface(..) => is_elementwise = false,
    });
    rule.right.for_each_op(&mut |schema| ops.push(schema));
    let obstacle = ops.iter().find_map(|&schema| match schema.name() {
        name if !has_meaning(schema) => Some(format!("`{name}` has no semantics")),
        name if ctx.op_named(name).is_none() => Some(format!("`{name}` is not loaded")),
        name => (!ctx.is_available(schema)).then(|| format!("the target does not have `{name}`")),
    });
    if let Some(reason) = obstacle {
        return Verdict::Unchecked(reason);
    }
    is_elementwise &= ops.iter().all(|schema| schema.traits().contains(Traits::ELEMENTWISE));
    let mut search = Search {
        ctx,
        rule,
        matcher: Matcher::new([(rule, &[][..])].into_iter()),
        samples: Samples::default(),
        rng: Rng::with_seed(1),
        progress: Progress::Nothing,
        cases: [0; 3],
        misfits: 0,
    };
    match search.run(is_elementwise) {
        Err(counterexample) => Verdict::Wrong(counterexample),
        Ok(()) => search.verdict(),
    }
}

/// How far the best instance has come.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Progress {
    Nothing,
    Built,
    Matched,
    GuardHeld,
    Applied,
}

struct Typing {
    choices: Choices,
    has_shapes: bool,
    /// The number of options of each setting of an instance.
    options: Vec<usize>,
    /// The values of each input.
    inputs: Vec<Rc<[Datum]>>,
    size: u64,
    is_narrow: bool,
}

/// Which cases of an instance to try.
#[derive(Clone, Copy)]
enum Cases<'a> {
    UpTo(usize),
    Only(&'a [usize]),
}

/// An instance that is wrong.
struct Failure {
    /// The choice for each input. There is none if it is wrong whatever they are.
    inputs: Vec<usize>,
    text: String,
}

struct Search<'c> {
    ctx: &'c Context,
    rule: &'static Rule,
    matcher: Matcher,
    samples: Samples,
    rng: Rng,
    progress: Progress,
    /// By their outcome.
    cases: [u64; 3],
    misfits: usize,
}

impl<'c> Search<'c> {
    fn run(&mut self, is_elementwise: bool) -> Result<(), String> {
        let (mut choices, mut typings) = (Choices::default(), Vec::new());
        for _ in 0..SCALAR_TYPINGS {
            typings.extend(self.typing(&mut choices, false));
            if !choices.advance() {
                break;
            }
        }
        typings.sort_by_key(|typing| typing.size);
        typings.iter().try_for_each(|typing| self.check_typing(typing).map(drop))?;

        // These come in no order, so the search goes on among the smaller ones after a counterexample.
        let (mut applied, mut smallest) = (0, None);
        let enough_shaped = if is_elementwise { ENOUGH_IF_ELEMENTWISE } else { ENOUGH_SHAPED_TYPINGS };
        // A rule that has been checked on scalars has little more to show, and may be for those alone.
        let is_settled = self.progress == Progress::Applied;
        for _ in 0..if is_settled { SHAPED_TYPINGS / 32 } else { SHAPED_TYPINGS } {
            let mut choices = Choices::random(self.rng.fork());
            let typing = self.typing(&mut choices, true);
            let Some(typing) =
                typing.filter(|typing| smallest.as_ref().is_none_or(|(size, _)| typing.size < *size))
            else {
                continue;
            };
            match self.check_typing(&typing) {
                Ok(has_applied) => applied += usize::from(has_applied),
                Err(counterexample) => smallest = Some((typing.size, counterexample)),
            }
            if applied >= enough_shaped && smallest.is_none() {
                break;
            }
        }
        smallest.map_or(Ok(()), |(_, counterexample)| Err(counterexample))
    }

    fn verdict(&self) -> Verdict {
        let [vacuous, agreed, unknown] = self.cases;
        Verdict::Unchecked(String::from(match self.progress {
            Progress::Applied if agreed > 0 || unknown == 0 => return Verdict::Holds(vacuous + agreed),
            Progress::Applied => "the results of its ops were never known",
            Progress::GuardHeld => "its right side could never be built",
            Progress::Matched => "its guard never held",
            Progress::Built => "it never matched",
            Progress::Nothing => {
                "its left side is not valid with any of the types and constants that are tried"
            }
        }))
    }

    fn typing(&mut self, choices: &mut Choices, has_shapes: bool) -> Option<Typing> {
        let (ctx, mut ir) = (self.ctx, Ir::new(self.ctx));
        let (settings, samples, instance) =
            (Settings::Any(&mut self.rng), &mut self.samples, Instance::default());
        let generator =
            Generator { b: ir.builder(), typing: choices, has_shapes, settings, samples, instance };
        let (_, Instance { inputs, options, types, .. }) = generator.run(self.rule)?;
        self.progress = self.progress.max(Progress::Built);
        Some(Typing {
            choices: choices.replay(),
            has_shapes,
            options,
            inputs: inputs.iter().map(|&input| self.samples.of(ctx, ir.type_of(input), true)).collect(),
            size: types.iter().map(|&ty| size_of(ctx, ty)).sum(),
            is_narrow: types.iter().copied().all(is_narrow),
        })
    }

    /// Gives whether the rule has applied at all.
    fn check_typing(&mut self, typing: &Typing) -> Result<bool, String> {
        let instances = combinations(&typing.options);
        let cases = combinations(&Vec::from_iter(typing.inputs.iter().map(|values| values.len())));
        let is_exhaustive =
            typing.is_narrow && !typing.has_shapes && instances.saturating_mul(cases) <= ALL_CASES;
        let (drawn, each) = match is_exhaustive {
            true => (instances, cases),
            false if typing.has_shapes => (INSTANCES_WITH_SHAPES, 2 * CASES_PER_INSTANCE),
            false => (SAMPLED_INSTANCES, (SAMPLED_CASES / instances).max(CASES_PER_INSTANCE)),
        };
        let (mut ir, mut applied, earlier_misfits) = (Ir::new(self.ctx), 0, self.misfits);
        let mut points = Points::new(&typing.options, drawn, &mut self.rng);
        while let Some(settings) = points.next_point() {
            match self.check_instance(&mut ir, typing, settings, Cases::UpTo(each)) {
                Ok(has_applied) => applied += usize::from(has_applied),
                Err(failure) => return Err(self.shrunk(&mut ir, typing, settings, failure)),
            }
            // What does not fit is the types, as a rule, and those stay.
            let is_hopeless = applied == 0 && self.misfits - earlier_misfits >= MOST_MISFITS;
            if is_hopeless || instances > drawn && applied * each >= SAMPLED_CASES {
                break;
            }
        }
        Ok(applied > 0)
    }

    fn shrunk(
        &mut self,
        ir: &mut Ir<'c>,
        typing: &Typing,
        settings: &[usize],
        mut smallest: Failure,
    ) -> String {
        let mut point = [settings, &smallest.inputs].concat();
        shrink(&mut point, |point| {
            let (settings, inputs) = point.split_at(settings.len());
            let cases =
                if inputs.len() == typing.inputs.len() { Cases::Only(inputs) } else { Cases::UpTo(0) };
            self.check_instance(ir, typing, settings, cases).map_err(|failure| smallest = failure).is_err()
        });
        smallest.text
    }

    /// Gives whether the rule has applied. The IR is empty before and after.
    fn check_instance(
        &mut self,
        ir: &mut Ir<'c>,
        typing: &Typing,
        settings: &[usize],
        cases: Cases<'_>,
    ) -> Result<bool, Failure> {
        let checkpoint = ir.checkpoint();
        let generator = Generator {
            b: ir.builder(),
            typing: &mut typing.choices.clone(),
            has_shapes: typing.has_shapes,
            settings: Settings::Given(settings),
            samples: &mut self.samples,
            instance: Instance::default(),
        };
        let outcome = match generator.run(self.rule) {
            Some((root, instance)) => self.apply(ir, root, &instance, typing, cases),
            None => Ok(false),
        };
        ir.discard_since(checkpoint);
        outcome
    }

    fn apply(
        &mut self,
        ir: &mut Ir<'c>,
        root: Op,
        instance: &Instance,
        typing: &Typing,
        cases: Cases<'_>,
    ) -> Result<bool, Failure> {
        let (rule, old) = (self.rule, Vec::from_iter(ir.body().ops().map(OpRef::id)));
        let fault = |ir: &Ir<'_>, what: String| Failure {
            inputs: Vec::new(),
            text: assignment(ir, rule, instance, None) + &what,
        };
        let mut new_values = None;
        for candidate in self.matcher.candidates(ir.op(root)).unwrap_or_default() {
            self.progress = self.progress.max(Progress::Matched);
            let Some(output) = candidate.compute(ir.op(root)) else { continue };
            self.progress = self.progress.max(Progress::GuardHeld);
            match Construction::new(&mut Builder::before(ir, root), root, candidate.scope(&output), None)
                .run(&rule.right)
            {
                Ok(values) => new_values = Some(values),
                Err(Misfit::NoConstant(ty))
                    if !ty.element(ir.ctx()).is_number() || ty.is_shaped(ir.ctx()) =>
                {
                    continue;
                }
                Err(_) if rule.is_tentative => {
                    self.misfits += 1;
                    continue;
                }
                Err(misfit) => return Err(fault(ir, explain(ir.op(root), misfit))),
            }
            break;
        }
        let Some(new_values) = new_values else { return Ok(false) };
        self.progress = Progress::Applied;

        let mut comparison = Comparison::new(ir, &instance.inputs, &old, &new_values);
        if let Some(op) = comparison.op_with_more_leeway() {
            return Err(fault(
                ir,
                format!("the new `{}` may round or treat zeros as no old op may", op.name()),
            ));
        }
        let mut compare = |inputs: &[usize]| {
            let data = || typing.inputs.iter().zip(inputs).map(|(values, &choice)| values[choice].clone());
            match comparison.compare(data()) {
                Outcome::Differs => {
                    let names = assignment(ir, rule, instance, Some(&Vec::from_iter(data())));
                    Err(Failure { inputs: inputs.to_vec(), text: names + &comparison.trace().join("\n") })
                }
                outcome => {
                    self.cases[outcome as usize] += 1;
                    Ok(true)
                }
            }
        };
        let limit = match cases {
            Cases::Only(inputs) => return compare(inputs),
            Cases::UpTo(limit) => limit,
        };
        let counts = Vec::from_iter(typing.inputs.iter().map(|values| values.len()));
        let mut points = Points::new(&counts, limit, &mut self.rng);
        while let Some(inputs) = points.next_point() {
            compare(inputs)?;
        }
        Ok(true)
    }
}

fn explain(root: OpRef<'_>, misfit: Misfit) -> String {
    let what = match misfit {
        Misfit::Untyped => {
            return "nothing gives a constant or an op its type; write one after a colon".into();
        }
        Misfit::NoConstant(ty) => format!("there is no such constant of the type `{}`", root.show(ty)),
        Misfit::Invalid(error) => format!("the new {}", error.error().text),
        Misfit::Results(found) => {
            let (found, expected) =
                (show_types(root.ctx(), found), show_types(root.ctx(), root.results().types()));
            format!("it gives `{found}` for results of `{expected}`")
        }
    };
    format!("{what}\nadd a guard, or write `=> try` if the rule is meant to apply only where it fits")
}

/// A line that says what the inputs and the constants are, if any has a name.
fn assignment(ir: &Ir<'_>, rule: &Rule, instance: &Instance, inputs: Option<&[Datum]>) -> String {
    let ctx = ir.ctx();
    let describe = |(name, bound): (&&str, &Option<Bound>)| {
        let (datum, ty) = match bound.as_ref()? {
            Bound::Constant(datum, ty) => (Some(datum), *ty),
            Bound::Values(values) if values.len() == 1 => {
                let position = instance.inputs.iter().position(|&input| input == values[0])?;
                (inputs.map(|inputs| &inputs[position]), ir.type_of(values[0]))
            }
            _ => return None,
        };
        let value = datum.map_or_else(String::new, |datum| format!(" = {}", datum.show(ctx)));
        Some(format!("{name}{value} : {}", ctx.show(ty)))
    };
    let parts = Vec::from_iter(rule.names.iter().zip(&instance.names).filter_map(describe));
    if parts.is_empty() { String::new() } else { format!("with {}\n", parts.join(", ")) }
}
