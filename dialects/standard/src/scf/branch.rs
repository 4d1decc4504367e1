//! Regions that run at most once.

use opweave::diagnostic::count;
use opweave::prelude::*;
use opweave::text::ArrowTypes;

use super::Yield;
use crate::rules::expect_terminator;
use crate::syntax::Results;

/// Runs one of two regions.
///
/// ```mlir
/// func.func @f(%c: i1, %a: i32, %b: i32) -> i32 {
///   %0 = scf.if %c -> (i32) {
///     scf.yield %a : i32
///   } else {
///     scf.yield %b : i32
///   }
///   return %0 : i32
/// }
/// ```
#[derive(Op)]
#[op(
    name = "scf.if",
    traits(recursive_effects, no_region_arguments),
    verify,
    format = "$condition `` custom<Results>(type($results)) $then_region (`else` $else_region^)? attr-dict"
)]
pub struct If {
    /// What decides.
    #[operand(I1)]
    pub condition: Value,
    /// What the region yields.
    #[result]
    pub results: Vec<Type>,
    /// What runs if the condition is true.
    #[region(blocks = 1, terminator = Yield)]
    pub then_region: Region,
    /// What runs if it is false. With no results, it needs no block.
    #[region(terminator = Yield)]
    pub else_region: Region,
}

impl Verify for IfRef<'_> {
    fn verify(self) -> VerifyResult {
        ensure!(
            self,
            self.results().is_empty() || !self.else_region().is_empty(),
            "has results, so it needs an `else`"
        );
        Ok(())
    }
}

/// Runs the region of the case that equals an index, or else a default region.
///
/// ```mlir
/// func.func @f(%i: index, %a: i32, %b: i32) -> i32 {
///   %0 = scf.index_switch %i -> i32
///   case 2 {
///     scf.yield %a : i32
///   }
///   default {
///     scf.yield %b : i32
///   }
///   return %0 : i32
/// }
/// ```
#[derive(Op)]
#[op(
    name = "scf.index_switch",
    traits(recursive_effects, no_region_arguments, single_block),
    verify,
    format = "$flag attr-dict (`->` type($results)^)? custom<Cases>($cases, $case_regions)
              `\n` `` `default` $default_region"
)]
pub struct IndexSwitch {
    /// What decides.
    #[operand(Index)]
    pub flag: Value,
    /// The value of each case.
    #[attr]
    pub cases: Vec<i64>,
    /// What the region yields.
    #[result]
    pub results: Vec<Type>,
    /// What runs if no case fits.
    #[region(blocks = 1, terminator = Yield)]
    pub default_region: Region,
    /// What runs in each case.
    #[region(blocks = 1)]
    pub case_regions: Vec<Region>,
}

impl Verify for IndexSwitchRef<'_> {
    fn verify(self) -> VerifyResult {
        let (cases, regions) = (self.cases(), self.case_regions().len());
        ensure!(
            self,
            cases.len() == regions,
            "has {} for {}",
            count(cases.len(), "value"),
            count(regions, "case")
        );
        if !cases.is_sorted_by(|a, b| a < b) {
            let mut sorted = cases.to_vec();
            sorted.sort_unstable();
            if let Some(pair) = sorted.windows(2).find(|pair| pair[0] == pair[1]) {
                return Err(self.error(format_args!("has the case {} twice", pair[0])));
            }
        }
        self.regions().iter().try_for_each(|region| {
            let values = expect_terminator::<Yield>(*self, region, "each region")?.values();
            self.expect_types("a region that yields", values, "its results", self.results().types())
        })
    }
}

#[derive(Directive)]
struct Cases {
    values: AttrField<Vec<i64>>,
    regions: RegionField<Vec<Region>>,
}

impl DirectiveSyntax for Cases {
    fn parse(&self, p: &mut OpParser<'_, '_>) -> ParseResult {
        let mut values = Vec::new();
        while p.eat("case") {
            values.push(p.integer()?);
            p.region(self.regions, &[])?;
        }
        p.set(self.values, values);
        Ok(())
    }

    fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>) {
        for (&value, region) in op.get(self.values).iter().zip(op.get(self.regions)) {
            p.newline()
                .text("case ")
                .integer(value)
                .text(" ")
                .region(region, opweave::text::RegionStyle::BODY);
        }
    }
}

/// Runs a region once. It may have many blocks, also where the region around it may not.
///
/// ```mlir
/// scf.execute_region no_inline {
///   cf.br ^done
/// ^done:
///   scf.yield
/// }
/// ```
#[derive(Op)]
#[op(
    name = "scf.execute_region",
    traits(recursive_effects, no_region_arguments),
    format = "`` custom<ArrowTypes>(type($results)) (`no_inline` $no_inline^)? $body attr-dict"
)]
pub struct ExecuteRegion {
    /// Whether canonicalization leaves the region in its op.
    #[attr(unit)]
    pub no_inline: bool,
    /// What the region yields.
    #[result]
    pub results: Vec<Type>,
    /// What runs.
    #[region(min_blocks = 1)]
    pub body: Region,
}
