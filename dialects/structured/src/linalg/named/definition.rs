//! What a named op is: its subscripts and its formula. Its maps, its text and its checks follow from those.

use opweave::attrs::{AffineExpr, AffineOp};
use opweave::prelude::*;
use opweave::text::ArrowTypes;

use super::body::{Formula, Plan};
use crate::linalg::TypeFn;
use crate::linalg::maps::{self, Maps};
use crate::linalg::syntax::{Attributes, Fields};
use crate::shapes::is_array;

/// The loops and the body of a named op.
#[derive(Clone, Copy, Debug)]
pub struct Definition {
    /// The name of the op.
    pub name: &'static str,
    /// A letter for each loop, outermost first.
    pub loops: &'static str,
    /// For each operand, the letters that index it. `(h x)` is a window: `h * stride + x * dilation`.
    /// Without any, each operand has the shape of the output or is a scalar.
    pub subscripts: &'static [&'static str],
    /// What the body computes.
    pub formula: Formula,
}

/// MLIR's verifier leaves a copy of the maps under this name, which its generic form shows.
const COPY_OF_MAPS: &str = "linalg.memoized_indexing_maps";

impl Definition {
    fn window_count(&self) -> usize {
        self.subscripts.first().map_or(0, |subscripts| subscripts.matches('(').count())
    }

    /// The maps that the subscripts say, for the attributes `strides` and `dilations`.
    pub(super) fn maps(&self, ctx: &Context, windows: [Option<Attr>; 2]) -> Attr {
        maps::implied(ctx, (self.name, windows, [0; 2]), || {
            self.subscripts.iter().map(|text| self.map(ctx, text, windows)).collect()
        })
    }

    fn map(&self, ctx: &Context, subscripts: &str, windows: [Option<Attr>; 2]) -> AffineMap {
        let loops: Vec<_> = self.loops.chars().filter(char::is_ascii_alphabetic).collect();
        let variable = |letter: Option<char>| {
            AffineExpr::Dim(
                loops.iter().position(|&other| Some(other) == letter).expect("each letter is a loop") as u32,
            )
        };
        let (mut letters, mut results, mut window) =
            (subscripts.chars().filter(|&c| c == '(' || c.is_ascii_alphabetic()), Vec::new(), 0);
        while let Some(letter) = letters.next() {
            if letter != '(' {
                results.push(variable(Some(letter)));
                continue;
            }
            let [position, offset] = windows.map(|factors| {
                let factor = factors
                    .and_then(|factors| factors.get::<DenseElements>(ctx)?.ints()?.nth(window)?.to_i64());
                variable(letters.next()).apply(AffineOp::Mul, &AffineExpr::Constant(factor.unwrap_or(1)))
            });
            results.push(position.apply(AffineOp::Add, &offset));
            window += 1;
        }
        AffineMap { dims: loops.len() as u32, symbols: 0, results }
    }

    /// The maps of `op`, unless it states its own.
    pub(super) fn maps_of<'ir>(&self, op: OpRef<'ir>, windows: [Option<Attr>; 2]) -> Maps<'ir> {
        let ctx = op.ctx();
        maps::view(
            ctx,
            if self.subscripts.is_empty() { elementwise_maps(op) } else { self.maps(ctx, windows) },
        )
    }

    pub(super) fn check(&self, op: OpRef<'_>, fields: NamedFields) -> VerifyResult {
        let (ctx, inputs, outputs) =
            (op.ctx(), self.formula.arity(), op.field_values(fields.operands.outputs));
        ensure!(
            op,
            outputs.len() == 1 && op.operands().len() == inputs + 1,
            "needs {inputs} inputs and one output"
        );
        for (name, factors) in ["strides", "dilations"].into_iter().zip(fields.windows_of(op)) {
            let Some(ty) = factors.and_then(|factors| factors.ty(ctx)) else { continue };
            let fits = ty.element(ctx) == Type::I64
                && ty.dims(ctx) == Some(&[Dim::Fixed(self.window_count() as i64)]);
            ensure!(op, fits, "needs `{name}` to be {} numbers of `i64`", self.window_count());
        }
        if self.formula == Formula::Fill {
            let [value, output] = [op.operands().at(0), outputs.at(0)].map(|value| op.type_of(value));
            ensure!(
                op,
                value == output.element(ctx),
                "needs an element of `{}`, not `{}`",
                op.show(output),
                op.show(value)
            );
        }
        Ok(())
    }
}

/// The identity for each operand that has dimensions, and no index for the others.
fn elementwise_maps(op: OpRef<'_>) -> Attr {
    let ctx = op.ctx();
    let rank_of = |ty: Type| ty.dims(ctx).filter(|_| is_array(ctx, ty)).map_or(0, <[Dim]>::len);
    let rank = op.operands().types().next_back().map_or(0, rank_of);
    // No such op has more than four operands.
    let types = op.operands().types().take(8);
    let shape = types.clone().fold(1, |bits, ty| bits << 1 | usize::from(rank_of(ty) > 0));
    let map = |ty| AffineMap::projection(rank as u32, 0..if rank_of(ty) > 0 { rank as u32 } else { 0 });
    maps::implied(ctx, ("elementwise", [None; 2], [rank, shape]), || types.map(map).collect())
}

/// The fields of a named op.
#[derive(Clone, Copy)]
pub(super) struct NamedFields {
    pub(super) operands: Fields,
    pub(super) body: Field,
    /// `cast`, if it has that.
    pub(super) cast: Option<Field>,
    /// `strides` and `dilations`, if it has those.
    pub(super) windows: Option<[Field; 2]>,
}

impl NamedFields {
    pub(super) fn windows_of(self, op: OpRef<'_>) -> [Option<Attr>; 2] {
        self.windows.map_or([None; 2], |fields| fields.map(|field| op.field_attr(field)))
    }

    /// Reads from the attributes to the results, and builds the body. `definition` is given if the op does not state
    /// its maps.
    pub(super) fn parse(
        self,
        p: &mut OpParser<'_, '_>,
        formula: Formula,
        definition: Option<&Definition>,
    ) -> ParseResult {
        let (ctx, mut attributes) = (p.ctx(), Attributes::default());
        self.operands.parse(p, &mut attributes)?;
        attributes.parse(p)?;
        attributes.0.retain(|(name, _)| name.text(ctx) != COPY_OF_MAPS);
        p.distribute_attrs(attributes.0)?;
        ArrowTypes { values: self.operands.results }.parse(p)?;
        let cast = self.cast.and_then(|field| TypeFn::view(ctx, p.attr_of(field)?)).unwrap_or_default();
        // As in `mlir-opt`, the error is where the body would have stood.
        let plan = Plan::new(ctx, formula, cast, self.operands.element_types(p))
            .map_err(|why| p.op_error_at(p.mark(), why))?;
        let body = plan.build(p.ir());
        p.push_region(self.body, body);
        let Some(definition) = definition.filter(|definition| !definition.subscripts.is_empty()) else {
            return Ok(());
        };
        let windows = self.windows.map_or([None; 2], |fields| fields.map(|field| p.attr_of(field)));
        p.distribute_attrs([(Name::new(ctx, COPY_OF_MAPS), definition.maps(ctx, windows))])
    }

    /// Prints what [`parse`](Self::parse) reads, without the attributes that are `shown` before it.
    pub(super) fn print(self, p: &mut Printer<'_>, op: OpRef<'_>, shown: &[&str]) {
        p.dictionary(
            op.attrs().filter(|(name, _)| *name != COPY_OF_MAPS && !shown.iter().any(|shown| name == shown)),
        );
        ArrowTypes { values: self.operands.results }.print(self.operands.print(p, op), op);
    }

    fn plan<'c>(self, ir: &Ir<'c>, op: Op, formula: Formula) -> Result<Plan<'c>, String> {
        let (ctx, op) = (ir.ctx(), ir.op(op));
        let cast = self.cast.and_then(|field| TypeFn::view(ctx, op.field_attr(field)?)).unwrap_or_default();
        let types = op.operands().types().map(|ty| crate::linalg::structured::element_type(ctx, ty));
        Plan::new(ctx, formula, cast, types)
    }

    /// Whether `op` has just the body that its text would imply.
    pub(super) fn has_implied_body(self, op: OpRef<'_>, formula: Formula) -> bool {
        self.plan(op.ir(), op.id(), formula).is_ok_and(|plan| plan.matches(op.region(0)))
    }

    /// Gives an op whose body is empty the one that it implies.
    pub(super) fn fill_body(self, ir: &mut Ir<'_>, op: Op, formula: Formula) -> Result<(), Diagnostic> {
        let body = self.plan(ir, op, formula).map_err(|why| ir.op(op).error(why))?.build(ir);
        ir.move_blocks(body, ir.op(op).region(0).id(), None);
        ir.erase_region(body);
        Ok(())
    }
}
