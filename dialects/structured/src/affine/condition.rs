//! The choice between two regions.

use opweave::attrs::AffineSet;
use opweave::interfaces::{Edge, Known, RegionBranch};
use opweave::prelude::*;
use opweave::text::ArrowTypes;
use opweave_standard::syntax::print_body;

use super::Yield;
use super::scope::{Role, check_operands, index_rules};
use super::syntax::{parse_operands, print_operands};

/// Runs its first region if its operands lie in a set, and otherwise its second.
///
/// ```mlir
/// func.func @f(%i: index, %n: index, %x: f32, %y: f32) {
///   %0 = affine.if affine_set<(i)[n] : (n - i >= 0)>(%i)[%n] -> f32 {
///     affine.yield %x : f32
///   } else {
///     affine.yield %y : f32
///   }
///   return
/// }
/// ```
#[derive(Op)]
#[op(name = "affine.if", traits(recursive_effects, no_region_arguments), syntax, verify)]
pub struct If {
    /// The dimensions of the set, and then its symbols.
    #[operand(Index)]
    pub inputs: Vec<Value>,
    /// The set.
    #[attr]
    pub condition: AffineSet,
    /// What the region that runs yields.
    #[result]
    pub results: Vec<Type>,
    /// Runs if all constraints hold.
    #[region(blocks = 1, terminator = Yield)]
    pub then_region: Region,
    /// Runs otherwise. Without results it may be empty.
    #[region(terminator = Yield)]
    pub else_region: Region,
}

impl Verify for IfRef<'_> {
    fn verify(self) -> VerifyResult {
        ensure!(
            self,
            self.results().is_empty() || !self.else_region().is_empty(),
            "needs an `else` for its results"
        );
        check_operands(*self, self.inputs(), self.condition().dims, self.condition().symbols)
    }
}

index_rules!(IfRef => |op, index| Some(if index < op.condition().dims as usize { Role::Dim } else { Role::Symbol }););

#[op_interface]
impl<'ir> RegionBranch<'ir> for IfRef<'ir> {
    fn report_entries(self, _: Known<'_>, report: &mut dyn FnMut(Edge<'ir>)) {
        self.regions().iter().for_each(|region| report(Edge::enter(*self, region)));
    }

    fn is_resizable(self) -> bool {
        true
    }

    fn prepare_for_values(op: Id<Self::Def>, ir: &mut Ir<'_>) {
        let (region, location) = (ir.get(op).else_region(), ir.op(op).location());
        if region.is_empty() {
            let block = ir.append_block(region.id(), &[]);
            Builder::at_end(ir, block).located(location).insert(Yield::default());
        }
    }
}

impl OpSyntax for If {
    fn parse(p: &mut OpParser<'_, '_>) -> ParseResult {
        let (start, attr) = (p.mark(), p.attr()?);
        let set =
            attr.get::<AffineSet>(p.ctx()).ok_or_else(|| p.error_at(start, "expected an affine set"))?;
        p.set_attr(Self::CONDITION, attr);
        parse_operands(p, Self::INPUTS, set.dims, set.symbols)?;
        ArrowTypes { values: Self::RESULTS.into() }.parse(p)?;
        p.region(Self::THEN_REGION, &[])?;
        if p.eat("else") {
            p.region(Self::ELSE_REGION, &[])?;
        }
        p.attr_dict()
    }

    fn print(op: IfRef<'_>, p: &mut Printer<'_>) {
        print_operands(p.text(" ").field(*op, Self::CONDITION), op.inputs(), op.condition().dims);
        ArrowTypes { values: Self::RESULTS.into() }.print(p, *op);
        print_body(p, *op, op.then_region());
        if !op.else_region().is_empty() {
            print_body(p.text(" else"), *op, op.else_region());
        }
        p.attr_dict(*op, &[Self::CONDITION.into()]);
    }
}
