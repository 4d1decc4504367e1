//! Allocating and freeing.

use opweave::attrs::StridedLayout;
use opweave::diagnostic::count;
use opweave::prelude::*;
use opweave::types::DYNAMIC;

use super::rules::{Row, check_sizes, same_element, same_space};
use crate::syntax::Results;

macro_rules! allocations {
    ($($(#[$doc:meta])* $op:ident = $name:literal, $result:literal, checks($($check:path),*);)*) => {$(
        $(#[$doc])*
        #[doc = concat!(
            "\n```mlir\nfunc.func @f(%n: index) {\n  %0 = ", $name, "(%n) {alignment = 64} : memref<?x8xf32>\n  return\n}\n```"
        )]
        #[derive(Op)]
        #[op(
            name = $name,
            checks($($check),*),
            format = "`(` $sizes `)` (`` `[` $symbols^ `]`)? attr-dict `:` type($memref)"
        )]
        pub struct $op {
            /// The size of each dynamic dimension.
            #[operand(Index)]
            pub sizes: Vec<Value>,
            /// The value of each symbol of the layout.
            #[operand(Index, default)]
            pub symbols: Vec<Value>,
            /// What the address is a multiple of.
            #[attr(PowerOfTwo, default)]
            pub alignment: Option<i64>,
            /// The new memory.
            #[result(RankedMemRef, name = $result, effects(allocate))]
            pub memref: Type,
        }
    )*};
}

allocations! {
    /// Allocates memory that lives until it is freed.
    Alloc = "memref.alloc", "alloc", checks(check_operands);
    /// Allocates memory that lives until control leaves the nearest op with the trait `allocation_scope`.
    Alloca = "memref.alloca", "alloca", checks(check_scope, check_operands);
}

fn check_operands(op: OpRef<'_>) -> VerifyResult {
    // Both ops have the same fields.
    check_allocation(op, op.field_values(Alloc::SIZES).len(), op.field_values(Alloc::SYMBOLS).len())
}

/// Checks the numbers of dynamic sizes and of layout symbols that an op has for its first result, a ranked memref.
pub fn check_allocation(op: OpRef<'_>, sizes: usize, symbols: usize) -> VerifyResult {
    check_sizes(op, sizes)?;
    let (ctx, given) = (op.ctx(), symbols);
    let symbols = op.type_as::<MemRefType>(op.results().at(0)).layout.map_or(0, |layout| {
        match (layout.get::<StridedLayout>(ctx), layout.get::<AffineMap>(ctx)) {
            (Some(layout), _) => {
                layout.strides.iter().chain([&layout.offset]).filter(|&&n| n == DYNAMIC).count()
            }
            (_, Some(map)) => map.symbols as usize,
            _ => given,
        }
    });
    ensure!(op, given == symbols, "needs {} for its layout, but has {given}", count(symbols, "symbol"));
    Ok(())
}

fn check_scope(op: OpRef<'_>) -> VerifyResult {
    let has_scope = op.ancestors().any(|outer| outer.may_have(Traits::ALLOCATION_SCOPE));
    ensure!(op, has_scope, "must be inside a function, or another op that frees what is on the stack");
    Ok(())
}

/// Moves the elements of a memref to memory of another size, and frees the old memory.
///
/// ```mlir
/// func.func @f(%m: memref<4xf32>, %n: index) {
///   %0 = memref.realloc %m(%n) : memref<4xf32> to memref<?xf32>
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "memref.realloc",
    checks(same_space, same_element),
    verify,
    format = "$source (`(` $size^ `)`)? attr-dict `:` type($source) `to` type($result)"
)]
pub struct Realloc {
    /// The old memory.
    #[operand(Row, effects(read, free))]
    pub source: Value,
    /// The new size, if it is dynamic.
    #[operand(Index)]
    pub size: Option<Value>,
    /// What the address is a multiple of.
    #[attr(PowerOfTwo, default)]
    pub alignment: Option<i64>,
    /// The new memory.
    #[result(Row, effects(allocate, write))]
    pub result: Type,
}

impl Verify for ReallocRef<'_> {
    fn verify(self) -> VerifyResult {
        check_sizes(*self, self.size().iter().len())
    }
}

/// Frees what `memref.alloc` gave.
///
/// ```mlir
/// %alloc = memref.alloc() : memref<8xf32>
/// memref.dealloc %alloc : memref<8xf32>
/// ```
#[derive(Op)]
#[op(name = "memref.dealloc", format = "$memref attr-dict `:` type($memref)")]
pub struct Dealloc {
    /// The memory.
    #[operand(AnyMemRef, effects(free))]
    pub memref: Value,
}

/// Runs a region once, and then frees what it has allocated on the stack.
///
/// ```mlir
/// memref.alloca_scope {
///   %alloca = memref.alloca() : memref<8xf32>
/// }
/// ```
#[derive(Op)]
#[op(
    name = "memref.alloca_scope",
    traits(recursive_effects, allocation_scope, no_region_arguments),
    format = "` ` `` custom<Results>(type($results)) $body attr-dict"
)]
pub struct AllocaScope {
    /// What the region returns.
    #[result]
    pub results: Vec<Type>,
    /// What runs.
    #[region(blocks = 1, terminator = AllocaScopeReturn)]
    pub body: Region,
}

/// Ends a `memref.alloca_scope`.
///
/// ```mlir
/// %0 = memref.alloca_scope -> (i32) {
///   %a = arith.constant 6 : i32
///   memref.alloca_scope.return %a : i32
/// }
/// ```
#[derive(Op)]
#[op(
    name = "memref.alloca_scope.return",
    traits(pure, terminator, return_like),
    parent(AllocaScope),
    format = "attr-dict ($values^ `:` type($values))?"
)]
pub struct AllocaScopeReturn {
    /// The results of the scope.
    #[operand]
    pub values: Vec<Value>,
}
