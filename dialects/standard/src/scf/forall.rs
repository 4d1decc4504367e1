//! The parallel loop whose threads write to shared tensors.

use std::iter::repeat_n;

use opweave::attrs::OpaqueAttr;
use opweave::prelude::*;

use crate::interfaces::{DeviceMapping, LoopLike, LoopRange, ParallelCombiningRef};
use crate::rules::expect_arguments;
use crate::syntax::{Results, parse_carried, parse_variables, print_assignments, print_body};

constraint! {
    RankedTensor: Type = "a ranked tensor", |ctx, ty| ty.is::<TensorType>(ctx) && ty.dims(ctx).is_some();
}

/// Runs its body in a thread of its own for each point of some ranges.
///
/// ```mlir
/// func.func @f(%n: index, %t: tensor<?xf32>) -> tensor<?xf32> {
///   %0 = scf.forall (%i, %j) in (%n, 4) shared_outs(%out = %t) -> (tensor<?xf32>) {
///   }
///   return %0 : tensor<?xf32>
/// }
/// ```
#[derive(Op)]
#[op(name = "scf.forall", traits(recursive_effects, allocation_scope), syntax, verify)]
pub struct Forall {
    /// The first value of each induction variable.
    #[operand(Index, name = "staticLowerBound")]
    pub lower: Vec<Mixed>,
    /// What each stays below.
    #[operand(Index, name = "staticUpperBound")]
    pub upper: Vec<Mixed>,
    /// The distance between its values.
    #[operand(Index, name = "staticStep")]
    pub steps: Vec<Mixed>,
    /// What the shared tensors begin as.
    #[operand(RankedTensor)]
    pub outputs: Vec<Value>,
    /// What of a device runs each dimension. One more item may say which threads take part.
    #[attr(default)]
    pub mapping: Option<ArrayOf<Attr>>,
    /// What the shared tensors end as.
    #[result]
    pub results: Vec<Type>,
    /// Takes the induction variables and the shared tensors.
    #[region(blocks = 1, terminator = InParallel)]
    pub body: Region,
}

impl<'ir> ForallRef<'ir> {
    /// The induction variables.
    pub fn variables(self) -> Values<'ir> {
        self.body().arguments().slice(..self.lower().len())
    }

    /// The shared tensors, as the body sees them.
    pub fn shared(self) -> Values<'ir> {
        self.body().arguments().slice(self.lower().len()..)
    }
}

impl Verify for ForallRef<'_> {
    fn verify(self) -> VerifyResult {
        let rank = self.lower().len();
        let is_even = self.upper().len() == rank && self.steps().len() == rank;
        ensure!(self, is_even, "needs an upper bound and a step for each lower bound");
        self.expect_types("the outputs", self.outputs(), "its results", self.results().types())?;
        expect_arguments(*self, self.body(), repeat_n(Type::INDEX, rank).chain(self.outputs().types()))?;
        let (ctx, mapping) = (self.ctx(), self.mapping().map_or(&[][..], |mapping| mapping.attrs()));
        let is_from_dialect = |item: &Attr| item.is::<OpaqueAttr>(ctx) || item.name(ctx).is_some();
        ensure!(
            self,
            mapping.iter().all(is_from_dialect),
            "needs a mapping of a device dialect's attributes"
        );
        let masks = |unknown| {
            let is_mask =
                |item: &&Attr| item.cast::<dyn DeviceMapping>(ctx).map_or(unknown, |item| item.is_mask());
            mapping.iter().filter(is_mask).count()
        };
        let (mapped, possible_masks) = (mapping.len(), masks(false)..=masks(true).min(1));
        ensure!(
            self,
            mapped == 0 || mapped.checked_sub(rank).is_some_and(|masks| possible_masks.contains(&masks)),
            "has rank {rank}, but a mapping of length {mapped}"
        );
        Ok(())
    }
}

#[op_interface]
impl<'ir> LoopLike<'ir> for ForallRef<'ir> {
    fn ranges(self) -> Vec<LoopRange> {
        let bounds = self.lower().iter().zip(self.upper().iter()).zip(self.steps().iter());
        let range = |(variable, ((lower, upper), step))| LoopRange {
            variable,
            lower,
            upper,
            step,
            is_unsigned: false,
        };
        self.variables().iter().zip(bounds).map(range).collect()
    }

    fn initial_values(self) -> Values<'ir> {
        self.outputs()
    }
}

impl OpSyntax for Forall {
    fn parse(p: &mut OpParser<'_, '_>) -> ParseResult {
        let mut arguments = parse_variables(p)?;
        let mut lists = &[("=", Self::LOWER), ("to", Self::UPPER), ("step", Self::STEPS)][..];
        if p.peek("in") {
            lists = &[("in", Self::UPPER)];
            p.set_attr(Self::LOWER, vec![0_i64; arguments.len()].to_attr(p.ctx()));
            p.set_attr(Self::STEPS, vec![1_i64; arguments.len()].to_attr(p.ctx()));
        }
        for &(token, field) in lists {
            p.expect(token)?;
            p.mixed(field, "(", ")")?;
        }
        arguments.extend(parse_carried(p, "shared_outs", [Self::OUTPUTS.into(), Self::RESULTS.into()])?);
        let (region, location) = (p.region(Self::BODY, &arguments)?, p.location(p.op_start()));
        // The terminator that the text may leave out has a region, so the framework cannot make it.
        let block = p.ir().region(region).last_block().map(BlockRef::id);
        let block = block.unwrap_or_else(|| p.ir().append_block(region, &[]));
        if p.ir().block(block).terminator().is_none() {
            let mut b = Builder::at_end(p.ir(), block);
            b.location = location;
            let body = b.build_region(&[], |_, _| {});
            b.insert(InParallel { body });
        }
        p.attr_dict()
    }

    fn print(op: ForallRef<'_>, p: &mut Printer<'_>) {
        p.text(" (").values(op.variables());
        if op.lower().is_all(op.ir(), 0) && op.steps().is_all(op.ir(), 1) {
            p.text(") in (").mixed(op.upper()).text(")");
        } else {
            p.text(") = (").mixed(op.lower()).text(") to (").mixed(op.upper());
            p.text(") step (").mixed(op.steps()).text(")");
        }
        print_assignments(p, " shared_outs", op.shared(), op.outputs());
        Results { results: Self::RESULTS.into() }.print(p, *op);
        print_body(p, *op, op.body());
        p.attr_dict(*op, &[Self::LOWER, Self::UPPER, Self::STEPS].map(Field::from));
    }
}

/// Ends the body of an `scf.forall`, and holds the ops that write this thread's part of the shared tensors.
///
/// ```mlir
/// scf.forall (%i) in (4) {
///   scf.forall.in_parallel {
///   }
/// }
/// ```
#[derive(Op)]
#[op(
    name = "scf.forall.in_parallel",
    traits(pure, terminator, no_terminator, graph_region, no_region_arguments),
    parent(Forall),
    verify,
    format = "$body attr-dict"
)]
pub struct InParallel {
    /// Ops that implement [`ParallelCombining`](crate::interfaces::ParallelCombining).
    #[region(blocks = 1)]
    pub body: Region,
}

impl Verify for InParallelRef<'_> {
    fn verify(self) -> VerifyResult {
        let Some(forall) = self.parent().and_then(OpRef::cast::<ForallRef<'_>>) else { return Ok(()) };
        for op in self.body().ops().filter(|op| op.is_registered()) {
            let Some(combining) = op.cast::<ParallelCombiningRef<'_>>() else {
                return Err(
                    self.error(format_args!("cannot hold `{}`, which writes no shared tensor", op.name()))
                );
            };
            let is_shared = |value| forall.shared().iter().any(|shared| shared == value);
            ensure!(
                op,
                combining.destinations().iter().all(is_shared),
                "may write only to the shared tensors of its loop"
            );
        }
        Ok(())
    }
}
