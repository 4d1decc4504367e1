//! The nest of loops whose iterations may run in any order.

use opweave::attrs::AffineExpr;
use opweave::interfaces::{LoopLike, LoopRange};
use opweave::prelude::*;
use opweave::schema::Enumeration;
use opweave::text::AffineOperands;
use opweave::types::Signedness;
use opweave_standard::memref::AtomicKind;
use opweave_standard::rules::expect_arguments;
use opweave_standard::syntax::{Results, parse_variables, print_body};

use super::Yield;
use super::for_loop::{plain_bound, role_in};
use super::scope::{check_operands, index_rules};

constraint! {
    GroupSizes: Attr = "a list of positive `i32`", |ctx, attr| attr.get::<DenseElements>(ctx).is_some_and(|sizes| {
        sizes.ty().element(ctx) == Type::I32 && sizes.stored_ints().is_some_and(|mut all| all.all(|size| size.to_i64() > Some(0)))
    });
}

/// Runs its body for each point of a box, in any order or at once, and combines what the iterations yield.
///
/// ```mlir
/// func.func @sum(%m: memref<?x8xf32>, %n: index) -> f32 {
///   %0 = affine.parallel (%i, %j) = (0, 0) to (symbol(%n), 8) reduce ("addf") -> (f32) {
///     %x = affine.load %m[%i, %j] : memref<?x8xf32>
///     affine.yield %x : f32
///   }
///   return %0 : f32
/// }
/// ```
#[derive(Op)]
#[op(name = "affine.parallel", traits(recursive_effects, allocation_scope), syntax, verify)]
pub struct Parallel {
    /// How the values for each result are combined.
    #[attr]
    pub reductions: ArrayOf<AtomicKind>,
    /// Each variable begins at the greatest of its results.
    #[attr(name = "lowerBoundsMap")]
    pub lower: AffineMap,
    /// How many results of `lower` each variable has.
    #[attr(GroupSizes, name = "lowerBoundsGroups")]
    pub lower_groups: DenseElements,
    /// Each variable stays below the least of its results.
    #[attr(name = "upperBoundsMap")]
    pub upper: AffineMap,
    /// How many results of `upper` each variable has.
    #[attr(GroupSizes, name = "upperBoundsGroups")]
    pub upper_groups: DenseElements,
    /// The distance between two values of each variable.
    #[attr]
    pub steps: ArrayOf<i64>,
    /// The operands of `lower`, and then those of `upper`.
    #[operand(Index)]
    pub inputs: Vec<Value>,
    /// The combined values.
    #[result]
    pub results: Vec<Type>,
    /// Takes the variables, and yields a value for each result.
    #[region(blocks = 1, terminator = Yield)]
    pub body: Region,
}

/// The lower or the upper bounds of all variables.
#[derive(Clone, Copy)]
pub struct Bounds<'ir> {
    /// The map.
    pub map: &'ir AffineMap,
    /// Its operands.
    pub operands: Values<'ir>,
    sizes: &'ir DenseElements,
}

impl<'ir> Bounds<'ir> {
    fn sizes(self) -> impl Iterator<Item = usize> {
        self.sizes.ints().into_iter().flatten().map(|size| size.to_i64().unwrap_or(0) as usize)
    }

    /// The results of the map for each variable.
    pub fn groups(self) -> impl Iterator<Item = &'ir [AffineExpr]> {
        self.sizes().scan(&self.map.results[..], |rest, size| rest.split_off(..size))
    }
}

impl<'ir> ParallelRef<'ir> {
    /// The lower and the upper bounds.
    pub fn bounds(self) -> [Bounds<'ir>; 2] {
        let middle = self.inputs().len().min(self.lower().dims as usize + self.lower().symbols as usize);
        [
            Bounds { map: self.lower(), operands: self.inputs().slice(..middle), sizes: self.lower_groups() },
            Bounds { map: self.upper(), operands: self.inputs().slice(middle..), sizes: self.upper_groups() },
        ]
    }
}

fn can_combine(kind: AtomicKind, ty: Type) -> bool {
    use AtomicKind::*;
    match kind {
        Assign => true,
        Addf | Mulf | Maximumf | Minimumf | Maxnumf | Minnumf => ty.is_float(),
        Maxs | Mins => ty.signedness() == Some(Signedness::Signed),
        Maxu | Minu => ty.signedness() == Some(Signedness::Unsigned),
        Addi | Muli | Andi | Ori | Xori => ty.is_integer(),
    }
}

impl Verify for ParallelRef<'_> {
    fn verify(self) -> VerifyResult {
        let rank = self.steps().len();
        expect_arguments(*self, self.body(), std::iter::repeat_n(Type::INDEX, rank))?;
        ensure!(self, self.steps().iter().all(|step| step > 0), "needs steps above zero");
        for bounds @ Bounds { map, operands, sizes } in self.bounds() {
            ensure!(self, sizes.len() == rank as u64, "needs a lower and an upper bound for each variable");
            ensure!(
                self,
                bounds.sizes().sum::<usize>() == map.results.len(),
                "needs each result of its maps in one bound"
            );
            check_operands(*self, operands, map.dims, map.symbols)?;
        }
        ensure!(self, self.reductions().len() == self.results().len(), "needs a reduction for each result");
        let mut pairs = self.reductions().iter().zip(self.results().types());
        pairs.try_for_each(|(kind, ty)| {
            ensure!(
                self,
                can_combine(kind, ty),
                "cannot combine values of `{}` by `{}`",
                self.show(ty),
                kind.name()
            );
            Ok(())
        })
    }
}

index_rules!(ParallelRef => |op, index| role_in([op.lower(), op.upper()], index););

#[op_interface]
impl<'ir> LoopLike<'ir> for ParallelRef<'ir> {
    fn ranges(self) -> Vec<LoopRange> {
        let [lower, upper] = self
            .bounds()
            .map(|all| all.groups().map(move |group| plain_bound(group, all.map.dims, all.operands)));
        let loops = self.body().arguments().iter().zip(lower.zip(upper)).zip(self.steps().iter());
        let ranges = loops.map(|((variable, (lower, upper)), step)| {
            Some(LoopRange { variable, lower: lower?, upper: upper?, step: step.into(), is_unsigned: false })
        });
        ranges.collect::<Option<_>>().unwrap_or_default()
    }

    fn initial_values(self) -> Values<'ir> {
        self.inputs().slice(..0)
    }
}

/// Reads `(%i + 1, min(%j, 8))`, and gives the map and the sizes of its groups.
fn parse_bounds(p: &mut OpParser<'_, '_>, keyword: &str) -> ParseResult<(AffineMap, DenseElements)> {
    let (ctx, mut operands) = (p.ctx(), AffineOperands::default());
    let groups = p.list("(", ")", |p| match p.eat(keyword) {
        true => p.list("(", ")", |p| operands.parse_expr(p)),
        false => operands.parse_expr(p).map(|only| vec![only]),
    })?;
    let (ty, sizes) = (Type::tensor(ctx, &[groups.len() as i64], Type::I32), groups.iter());
    let sizes = DenseElements::from_ints(ctx, ty, sizes.map(|group| ApInt::new(32, group.len() as i64)));
    let sizes = sizes.ok_or_else(|| p.op_error("has too many bounds"))?;
    Ok((operands.into_map(p, Parallel::INPUTS, groups.concat()), sizes))
}

fn print_bounds(p: &mut Printer<'_>, keyword: &str, bounds: Bounds<'_>) {
    p.text("(").list(bounds.groups(), |p, group| {
        let [name, open, close] = if group.len() == 1 { [""; 3] } else { [keyword, "(", ")"] };
        p.text(name)
            .text(open)
            .list(group, |p, expr| p.affine_expr(expr, bounds.map.dims, bounds.operands))
            .text(close)
    });
    p.text(")");
}

fn parse_kind(p: &mut Parser<'_>) -> ParseResult<AtomicKind> {
    let (start, name) = (p.mark(), p.string()?);
    let kind = AtomicKind::CASES.iter().find(|(_, case)| case.as_bytes() == &*name);
    kind.map(|&(kind, _)| kind)
        .ok_or_else(|| p.error_at(start, "expected the name of a reduction, such as \"addf\""))
}

impl OpSyntax for Parallel {
    fn parse(p: &mut OpParser<'_, '_>) -> ParseResult {
        let variables = parse_variables(p)?;
        for (token, keyword, map_field, sizes_field) in
            [("=", "max", Self::LOWER, Self::LOWER_GROUPS), ("to", "min", Self::UPPER, Self::UPPER_GROUPS)]
        {
            p.expect(token)?;
            let (map, sizes) = parse_bounds(p, keyword)?;
            p.set(map_field, map);
            p.set(sizes_field, sizes);
        }
        let steps = if p.eat("step") { p.list("(", ")", Parser::integer)? } else { vec![1; variables.len()] };
        let reductions = if p.eat("reduce") { p.list("(", ")", parse_kind)? } else { Vec::new() };
        p.set(Self::STEPS, ArrayOf(steps));
        p.set(Self::REDUCTIONS, ArrayOf(reductions));
        Results { results: Self::RESULTS.into() }.parse(p)?;
        p.region(Self::BODY, &variables)?;
        p.attr_dict()
    }

    fn print(op: ParallelRef<'_>, p: &mut Printer<'_>) {
        let [lower, upper] = op.bounds();
        print_bounds(p.text(" (").values(op.body().arguments()).text(") = "), "max", lower);
        print_bounds(p.text(" to "), "min", upper);
        if op.steps().iter().any(|step| step != 1) {
            p.text(" step (").list(op.steps().iter(), Printer::integer).text(")");
        }
        if !op.results().is_empty() {
            p.text(" reduce (").list(op.reductions().iter(), |p, kind| p.string(kind.name())).text(")");
        }
        Results { results: Self::RESULTS.into() }.print(p, *op);
        print_body(p, *op, op.body());
        let [maps, groups] = [
            [Self::LOWER, Self::UPPER].map(Field::from),
            [Self::LOWER_GROUPS, Self::UPPER_GROUPS].map(Field::from),
        ];
        p.attr_dict(*op, &[maps, groups, [Self::STEPS.into(), Self::REDUCTIONS.into()]].concat());
    }
}
