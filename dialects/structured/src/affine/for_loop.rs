//! The counting loop, and the op that ends the regions of all `affine` ops.

use opweave::attrs::AffineExpr;
use opweave::interfaces::{Edge, Known, LoopLike, LoopRange, RegionBranch};
use opweave::prelude::*;
use opweave::schema::IndexAttr;
use opweave_standard::rules::{expect_arguments, expect_terminator};
use opweave_standard::syntax::{Results, parse_carried, print_assignments, print_body};

use super::expr::difference;
use super::scope::{Role, check_operands, index_rules};
use super::syntax::Applied;
use super::{If, Parallel};

constraint! {
    Positive: Attr = "above zero", |ctx, attr| attr.to_i64(ctx) > Some(0);
}

/// Runs its body for each value of a range, in order, and carries values from one iteration to the next.
///
/// ```mlir
/// func.func @sum(%m: memref<?xf32>, %n: index, %zero: f32) -> f32 {
///   %0 = affine.for %i = 0 to %n iter_args(%sum = %zero) -> (f32) {
///     %x = affine.load %m[%i] : memref<?xf32>
///     %next = arith.addf %sum, %x : f32
///     affine.yield %next : f32
///   }
///   return %0 : f32
/// }
/// ```
#[derive(Op)]
#[op(name = "affine.for", traits(recursive_effects, allocation_scope), syntax, verify)]
pub struct For {
    /// The operands of `lower`.
    #[operand(Index)]
    pub lower_operands: Vec<Value>,
    /// The operands of `upper`.
    #[operand(Index)]
    pub upper_operands: Vec<Value>,
    /// What the carried values begin as.
    #[operand]
    pub inits: Vec<Value>,
    /// The induction variable begins at its greatest result.
    #[attr(name = "lowerBoundMap")]
    pub lower: AffineMap,
    /// The variable stays below its least result.
    #[attr(name = "upperBoundMap")]
    pub upper: AffineMap,
    /// What is added to it after each iteration.
    #[attr(Positive)]
    pub step: IndexAttr,
    /// What the carried values end as.
    #[result]
    pub results: Vec<Type>,
    /// Takes the induction variable and the carried values, and yields the next ones.
    #[region(blocks = 1, terminator = Yield)]
    pub body: Region,
}

/// A bound that is one constant or one operand.
pub(super) fn plain_bound(results: &[AffineExpr], dims: u32, operands: Values<'_>) -> Option<Mixed> {
    match *results {
        [AffineExpr::Constant(number)] => {
            Some(number).filter(|&number| number != i64::MIN).map(Mixed::Static)
        }
        [AffineExpr::Dim(position)] => operands.get(position as usize).map(Mixed::from),
        [AffineExpr::Symbol(position)] => operands.get((dims + position) as usize).map(Mixed::from),
        _ => None,
    }
}

impl<'ir> ForRef<'ir> {
    /// The induction variable.
    pub fn variable(self) -> Value {
        self.body().arguments().at(0)
    }

    /// The carried values, as the body sees them.
    pub fn carried(self) -> Values<'ir> {
        self.body().arguments().slice(1..)
    }

    /// How often the body runs, if the maps say so.
    pub fn trip_count(self) -> Option<u64> {
        let (lower, upper) = (self.lower(), self.upper());
        let ([first], [end]) = (&lower.results[..], &upper.results[..]) else { return None };
        let shares_operands = lower.dims == upper.dims && self.lower_operands() == self.upper_operands();
        require(shares_operands || first.as_constant().is_some())?;
        Some(difference(end, first)?.max(0).unsigned_abs().div_ceil(self.step().unsigned_abs().max(1)))
    }

    fn report_ways(self, from: OpRef<'ir>, values: Values<'ir>, report: &mut dyn FnMut(Edge<'ir>)) {
        report(Edge::leave(from, *self).passing(values, self.results()));
        report(Edge::enter(from, self.body()).passing(values, self.carried()));
    }
}

impl Verify for ForRef<'_> {
    fn verify(self) -> VerifyResult {
        for (map, operands) in [(self.lower(), self.lower_operands()), (self.upper(), self.upper_operands())]
        {
            ensure!(self, !map.results.is_empty(), "needs at least one result in the map of each bound");
            check_operands(*self, operands, map.dims, map.symbols)?;
        }
        self.expect_types("the initial values", self.inits(), "its results", self.results().types())?;
        expect_arguments(*self, self.body(), [Type::INDEX].into_iter().chain(self.inits().types()))
    }

    fn verify_regions(self) -> VerifyResult {
        expect_terminator::<Yield>(*self, self.body(), "its body").map(drop)
    }
}

/// What the operand at a position must be, among those of two maps in a row.
pub(super) fn role_in(maps: [&AffineMap; 2], index: usize) -> Option<Role> {
    let roles = maps.into_iter().flat_map(|map| [(map.dims, Role::Dim), (map.symbols, Role::Symbol)]);
    let mut ends = roles
        .scan(0, |end, (count, role)| Some((*end + count as usize, role)).inspect(|&(next, _)| *end = next));
    ends.find_map(|(end, role)| (index < end).then_some(role))
}

index_rules!(ForRef => |op, index| role_in([op.lower(), op.upper()], index););

#[op_interface]
impl<'ir> LoopLike<'ir> for ForRef<'ir> {
    fn ranges(self) -> Vec<LoopRange> {
        let bound = |map: &AffineMap, operands| plain_bound(&map.results, map.dims, operands);
        let bounds =
            bound(self.lower(), self.lower_operands()).zip(bound(self.upper(), self.upper_operands()));
        let range = |(lower, upper)| LoopRange {
            variable: self.variable(),
            lower,
            upper,
            step: self.step().into(),
            is_unsigned: false,
        };
        bounds.map(range).into_iter().collect()
    }

    fn initial_values(self) -> Values<'ir> {
        self.inits()
    }
}

#[op_interface]
impl<'ir> RegionBranch<'ir> for ForRef<'ir> {
    fn report_entries(self, _: Known<'_>, report: &mut dyn FnMut(Edge<'ir>)) {
        self.report_ways(*self, self.inits(), report);
    }

    fn report_exits(self, exit: OpRef<'ir>, _: Known<'_>, report: &mut dyn FnMut(Edge<'ir>)) {
        self.report_ways(exit, exit.operands(), report);
    }

    fn is_resizable(self) -> bool {
        true
    }
}

/// Reads a constant, a symbol, or a map with its operands, which needs `keyword` before it if it has several results.
fn parse_bound(p: &mut OpParser<'_, '_>, keyword: &str, bound: Applied) -> ParseResult {
    let (has_keyword, start) = (p.eat(keyword), p.mark());
    if p.peek("%") {
        p.operand(bound.operands)?;
        p.set(bound.map, AffineMap { dims: 0, symbols: 1, results: vec![AffineExpr::Symbol(0)] });
    } else if p.at_digit() || p.peek("-") {
        let results = vec![AffineExpr::Constant(p.integer()?)];
        p.set(bound.map, AffineMap { dims: 0, symbols: 0, results });
    } else {
        bound.parse(p)?;
        let map = p.attr_of(bound.map).and_then(|map| map.get::<AffineMap>(p.ctx()));
        if !has_keyword && map.is_some_and(|map| map.results.len() > 1) {
            return Err(
                p.error_at(start, format_args!("a bound with several results needs `{keyword}` before it"))
            );
        }
    }
    Ok(())
}

fn print_bound(p: &mut Printer<'_>, op: OpRef<'_>, keyword: &str, bound: Applied) {
    let map = op.get(bound.map);
    match (map.dims, map.symbols, &map.results[..]) {
        (0, 0, &[AffineExpr::Constant(number)]) => _ = p.integer(number),
        (0, 1, [AffineExpr::Symbol(_)]) => _ = p.values(op.get(bound.operands)),
        (.., [_]) => bound.print(p, op),
        _ => bound.print(p.text(keyword).text(" "), op),
    }
}

impl For {
    fn bounds() -> [Applied; 2] {
        [(Self::LOWER, Self::LOWER_OPERANDS), (Self::UPPER, Self::UPPER_OPERANDS)]
            .map(|(map, operands)| Applied { map: map.into(), operands: operands.into() })
    }
}

impl OpSyntax for For {
    fn parse(p: &mut OpParser<'_, '_>) -> ParseResult {
        let (variable, [lower, upper]) = (p.argument(Type::INDEX)?, Self::bounds());
        p.expect("=")?;
        parse_bound(p, "max", lower)?;
        p.expect("to")?;
        parse_bound(p, "min", upper)?;
        let step = if p.eat("step") { p.integer()? } else { 1 };
        p.set(Self::STEP, IndexAttr(step));
        let mut arguments = parse_carried(p, "iter_args", [Self::INITS.into(), Self::RESULTS.into()])?;
        arguments.insert(0, variable);
        p.region(Self::BODY, &arguments)?;
        p.attr_dict()
    }

    fn print(op: ForRef<'_>, p: &mut Printer<'_>) {
        let [lower, upper] = Self::bounds();
        p.text(" ").value(op.variable()).argument_location(op.ir().value(op.variable()));
        print_bound(p.text(" = "), *op, "max", lower);
        print_bound(p.text(" to "), *op, "min", upper);
        if op.step() != 1 {
            p.text(" step ").integer(op.step());
        }
        print_assignments(p, " iter_args", op.carried(), op.inits());
        Results { results: Self::RESULTS.into() }.print(p, *op);
        print_body(p, *op, op.body());
        p.attr_dict(*op, &[Self::LOWER.into(), Self::UPPER.into(), Self::STEP.into()]);
    }
}

/// Ends a region of an `affine` op, with a value for each of that op's results.
///
/// ```mlir
/// affine.for %i = 0 to 4 {
///   affine.yield
/// }
/// ```
#[derive(Op, Default)]
#[op(
    name = "affine.yield",
    traits(pure, speculatable, terminator, return_like),
    parent(For, If, Parallel),
    verify,
    format = "attr-dict ($values^ `:` type($values))?"
)]
pub struct Yield {
    /// The values.
    #[operand]
    pub values: Vec<Value>,
}

impl Verify for YieldRef<'_> {
    fn verify(self) -> VerifyResult {
        let Some(parent) = self.parent().filter(|parent| parent.is_registered()) else { return Ok(()) };
        self.expect_types(
            "the operands",
            self.values(),
            "the results of the op around it",
            parent.results().types(),
        )
    }
}
