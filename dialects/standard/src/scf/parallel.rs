//! The parallel loop with reductions.

use std::iter::repeat_n;

use opweave::diagnostic::count;
use opweave::prelude::*;
use opweave::rewrite::ValidityRule;
use opweave::text::ArrowTypes;
use opweave::text::RegionStyle;

use crate::interfaces::{LoopLike, LoopRange};
use crate::rules::{expect_arguments, expect_terminator};
use crate::syntax::parse_variables;

/// Runs its body for each point of some ranges, in any order, and reduces a value of each to a result.
///
/// ```mlir
/// func.func @sum(%c0: index, %n: index, %c1: index) -> index {
///   %0 = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%c0) -> index {
///     scf.reduce(%i : index) {
///     ^bb0(%a: index, %b: index):
///       %sum = arith.addi %a, %b : index
///       scf.reduce.return %sum : index
///     }
///   }
///   return %0 : index
/// }
/// ```
#[derive(Op)]
#[op(name = "scf.parallel", traits(recursive_effects, allocation_scope), syntax, verify)]
pub struct Parallel {
    /// The first value of each induction variable.
    #[operand(Index, min = 1)]
    pub lower: Vec<Value>,
    /// What each stays below.
    #[operand(Index)]
    pub upper: Vec<Value>,
    /// The distance between its values, which is positive.
    #[operand(Index)]
    pub steps: Vec<Value>,
    /// What each reduction begins with.
    #[operand(same_as = results)]
    pub inits: Vec<Value>,
    /// What each ends with.
    #[result]
    pub results: Vec<Type>,
    /// Takes the induction variables.
    #[region(blocks = 1, terminator = Reduce)]
    pub body: Region,
}

impl Verify for ParallelRef<'_> {
    fn verify(self) -> VerifyResult {
        let rank = self.lower().len();
        let is_even = self.upper().len() == rank && self.steps().len() == rank;
        ensure!(self, is_even, "needs an upper bound and a step for each lower bound");
        if let Some(step) = self.steps().iter().filter_map(|step| self.int_of(step)).find(|&step| step <= 0) {
            return Err(self.error(format_args!("needs positive steps, not {step}")));
        }
        expect_arguments(*self, self.body(), repeat_n(Type::INDEX, rank))?;
        let reduce = expect_terminator::<Reduce>(*self, self.body(), "its body")?;
        let (results, reductions) = (self.results(), reduce.reductions().len());
        ensure!(
            self,
            results.len() == reductions,
            "has {} but {}",
            count(results.len(), "result"),
            count(reductions, "reduction")
        );
        reduce.expect_types("the operands", reduce.values(), "the results of its loop", results.types())
    }
}

/// A step may turn out not to be positive in a loop that is never reached.
#[op_interface]
impl<'ir> ValidityRule<'ir> for ParallelRef<'ir> {
    fn accepts_operand(self, index: usize, value: Value) -> bool {
        let rank = self.lower().len();
        !(2 * rank..3 * rank).contains(&index) || self.int_of(value).is_none_or(|step| step > 0)
    }
}

#[op_interface]
impl<'ir> LoopLike<'ir> for ParallelRef<'ir> {
    fn ranges(self) -> Vec<LoopRange> {
        let range = |(index, variable)| {
            let [lower, upper, step] =
                [self.lower(), self.upper(), self.steps()].map(|list| list.at(index).into());
            LoopRange { variable, lower, upper, step, is_unsigned: false }
        };
        self.body().arguments().iter().enumerate().map(range).collect()
    }

    fn initial_values(self) -> Values<'ir> {
        self.inits()
    }
}

impl OpSyntax for Parallel {
    fn parse(p: &mut OpParser<'_, '_>) -> ParseResult {
        let variables = parse_variables(p)?;
        for (token, field) in [("=", Self::LOWER), ("to", Self::UPPER), ("step", Self::STEPS)] {
            p.expect(token)?;
            let start = p.mark();
            p.each_in("(", ")", |p| p.operand(field))?;
            if p.operand_count(field) != variables.len() {
                return Err(p.error_at(start, "expected a value for each induction variable"));
            }
        }
        if p.eat("init") {
            p.each_in("(", ")", |p| p.operand(Self::INITS))?;
        }
        ArrowTypes { values: Self::RESULTS.into() }.parse(p)?;
        if p.operand_count(Self::INITS) != p.types_of(Self::RESULTS).len() {
            return Err(p.op_error("needs an initial value for each result"));
        }
        p.region(Self::BODY, &variables)?;
        p.attr_dict()
    }

    fn print(op: ParallelRef<'_>, p: &mut Printer<'_>) {
        p.text(" (").values(op.body().arguments()).text(") = (").values(op.lower());
        p.text(") to (").values(op.upper()).text(") step (").values(op.steps()).text(")");
        if !op.inits().is_empty() {
            p.text(" init (").values(op.inits()).text(")");
        }
        ArrowTypes { values: Self::RESULTS.into() }.print(p, *op);
        p.text(" ").region(op.body(), RegionStyle::BODY).attr_dict(*op, &[]);
    }
}

/// Ends the body of an `scf.parallel`, and gives a value to each of its reductions.
///
/// ```mlir
/// %c1 = arith.constant 1 : index
/// scf.parallel (%i) = (%c1) to (%c1) step (%c1) {
///   scf.reduce
/// }
/// ```
#[derive(Op)]
#[op(
    name = "scf.reduce",
    traits(terminator, recursive_effects),
    parent(Parallel),
    verify,
    format = "(`(` $values^ `:` type($values) `)`)? custom<Reductions>($reductions) attr-dict"
)]
pub struct Reduce {
    /// The share of this iteration in each reduction.
    #[operand]
    pub values: Vec<Value>,
    /// For each, how two values become one.
    #[region(blocks = 1)]
    pub reductions: Vec<Region>,
}

impl Verify for ReduceRef<'_> {
    fn verify_regions(self) -> VerifyResult {
        // The loop has checked that there is a region for each value.
        self.values().types().zip(self.reductions()).try_for_each(|(ty, region)| {
            expect_arguments(*self, region, repeat_n(ty, 2))?;
            expect_terminator::<ReduceReturn>(*self, region, "each region").map(drop)
        })
    }
}

/// With no operand, a brace may also begin the attributes.
#[derive(Directive)]
struct Reductions {
    regions: RegionField<Vec<Region>>,
}

impl DirectiveSyntax for Reductions {
    fn parse(&self, p: &mut OpParser<'_, '_>) -> ParseResult {
        let start = p.mark();
        let is_dictionary = p.eat("{") && !p.peek("^") && !p.peek("}");
        p.rewind(start);
        if is_dictionary && p.operand_count(Reduce::VALUES) == 0 { Ok(()) } else { p.field(self.regions) }
    }

    fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>) {
        p.field(op, self.regions);
    }
}

/// Ends a region of an `scf.reduce` with what its two arguments become.
///
/// ```mlir
/// %c1 = arith.constant 1 : index
/// %0 = scf.parallel (%i) = (%c1) to (%c1) step (%c1) init (%c1) -> index {
///   scf.reduce(%i : index) {
///   ^bb0(%a: index, %b: index):
///     scf.reduce.return %a : index
///   }
/// }
/// ```
#[derive(Op)]
#[op(
    name = "scf.reduce.return",
    traits(pure, terminator),
    parent(Reduce),
    verify,
    format = "$value attr-dict `:` type($value)"
)]
pub struct ReduceReturn {
    /// Of the arguments' type.
    #[operand]
    pub value: Value,
}

impl Verify for ReduceReturnRef<'_> {
    fn verify(self) -> VerifyResult {
        let Some(first) = self.block().and_then(|block| block.arguments().first()) else { return Ok(()) };
        self.expect_types(
            "the operand",
            self.operands(),
            "the values that are reduced",
            [self.type_of(first)],
        )
    }
}
