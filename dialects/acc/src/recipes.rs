//! Recipes: the code that makes, fills, combines and frees the private copies of a variable.
//!
//! After the arguments that are described here, a region may take the bounds of a section.

use opweave::prelude::*;

use crate::{ReductionOperator, YieldRef};

/// What every recipe begins with.
#[derive(Group)]
pub struct RecipeHeader {
    /// Its name.
    #[attr]
    pub sym_name: SymbolName,
    /// The type of the variables that it is for.
    #[attr(name = "type")]
    pub variable_type: Type,
}

impl RecipeHeaderRef<'_> {
    /// Checks that `region` has at least `least` arguments, of which the first `typed` are variables.
    fn check_region(self, name: &str, region: RegionRef<'_>, least: usize, typed: usize) -> VerifyResult {
        let (arguments, ty) = (region.arguments(), self.variable_type());
        ensure!(self, !region.is_empty(), "needs a block in its region `{name}`");
        ensure!(
            self,
            arguments.len() >= least,
            "has too few arguments in its region `{name}`, which needs {least}"
        );
        match arguments.types().take(typed).enumerate().find(|&(_, found)| found != ty) {
            Some((index, found)) => Err(self.error(format_args!(
                "is for `{}`, but argument {index} of its region `{name}` is `{}`",
                self.show(ty),
                self.show(found)
            ))),
            None => Ok(()),
        }
    }

    fn check_destroy(self, region: RegionRef<'_>) -> VerifyResult {
        if region.is_empty() { Ok(()) } else { self.check_region("destroy", region, 1, 1) }
    }
}

/// How to make a copy for a `private` clause.
///
/// ```mlir
/// acc.private.recipe @scratch : memref<8xf32> init {
/// ^bb0(%host: memref<8xf32>):
///   %new = memref.alloc() : memref<8xf32>
///   acc.yield %new : memref<8xf32>
/// } destroy {
/// ^bb0(%host: memref<8xf32>, %copy: memref<8xf32>):
///   memref.dealloc %copy : memref<8xf32>
///   acc.terminator
/// }
/// ```
#[derive(Op)]
#[op(
    name = "acc.private.recipe",
    traits(isolated, symbol, allocation_scope),
    verify,
    format = "$sym_name `:` $variable_type attr-dict-with-keyword `init` $init (`destroy` $destroy^)?"
)]
pub struct PrivateRecipe {
    /// Its name and type.
    #[group]
    pub header: RecipeHeader,
    /// Takes the outer variable and yields a new one.
    #[region]
    pub init: Region,
    /// Takes the outer variable and the copy, and frees the copy. It may have no block.
    #[region(default)]
    pub destroy: Region,
}

impl Verify for PrivateRecipeRef<'_> {
    fn verify_regions(self) -> VerifyResult {
        self.header().check_region("init", self.init(), 1, 1)?;
        self.header().check_destroy(self.destroy())
    }
}

/// How to make and fill a copy for a `firstprivate` clause.
///
/// ```mlir
/// acc.firstprivate.recipe @scale : memref<f32> init {
/// ^bb0(%host: memref<f32>):
///   %new = memref.alloca() : memref<f32>
///   acc.yield %new : memref<f32>
/// } copy {
/// ^bb0(%from: memref<f32>, %to: memref<f32>):
///   memref.copy %from, %to : memref<f32> to memref<f32>
///   acc.terminator
/// }
/// ```
#[derive(Op)]
#[op(
    name = "acc.firstprivate.recipe",
    traits(isolated, symbol, allocation_scope),
    verify,
    format = "$sym_name `:` $variable_type attr-dict-with-keyword `init` $init `copy` $copy (`destroy` $destroy^)?"
)]
pub struct FirstprivateRecipe {
    /// Its name and type.
    #[group]
    pub header: RecipeHeader,
    /// Takes the outer variable and yields a new one.
    #[region]
    pub init: Region,
    /// Takes the outer variable and the copy, and fills the copy.
    #[region]
    pub copy: Region,
    /// Takes the outer variable and the copy, and frees the copy. It may have no block.
    #[region(default)]
    pub destroy: Region,
}

impl Verify for FirstprivateRecipeRef<'_> {
    fn verify_regions(self) -> VerifyResult {
        self.header().check_region("init", self.init(), 1, 1)?;
        self.header().check_region("copy", self.copy(), 2, 1)?;
        self.header().check_destroy(self.destroy())
    }
}

/// How to make and combine the copies for a `reduction` clause.
///
/// ```mlir
/// acc.reduction.recipe @sum : i32 reduction_operator <add> init {
/// ^bb0(%host: i32):
///   %zero = arith.constant 0 : i32
///   acc.yield %zero : i32
/// } combiner {
/// ^bb0(%a: i32, %b: i32):
///   %sum = arith.addi %a, %b : i32
///   acc.yield %sum : i32
/// }
/// ```
#[derive(Op)]
#[op(
    name = "acc.reduction.recipe",
    traits(isolated, symbol, allocation_scope),
    verify,
    format = "$sym_name `:` $variable_type attr-dict-with-keyword `reduction_operator` $operator
        `init` $init `combiner` $combiner (`destroy` $destroy^)?"
)]
pub struct ReductionRecipe {
    /// Its name and type.
    #[group]
    pub header: RecipeHeader,
    /// What the combiner does.
    #[attr(name = "reductionOperator")]
    pub operator: ReductionOperator,
    /// Takes the outer variable and yields a new one that holds the neutral value.
    #[region]
    pub init: Region,
    /// Takes two copies and yields their combination.
    #[region]
    pub combiner: Region,
    /// Takes the outer variable and a copy, and frees the copy. It may have no block.
    #[region(default)]
    pub destroy: Region,
}

impl Verify for ReductionRecipeRef<'_> {
    fn verify_regions(self) -> VerifyResult {
        let (header, ty) = (self.header(), self.header().variable_type());
        header.check_region("init", self.init(), 1, 1)?;
        header.check_region("combiner", self.combiner(), 2, 2)?;
        let mut yields = self.combiner().blocks().filter_map(|block| block.last_op()?.cast::<YieldRef<'_>>());
        ensure!(
            self,
            yields.all(|exit| exit.values().types().eq([ty])),
            "needs its combiner to yield one `{}`",
            self.show(ty)
        );
        Ok(())
    }
}
