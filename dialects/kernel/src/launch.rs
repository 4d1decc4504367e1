//! The op that runs a kernel, and the layout of what the kernel receives.

use opweave::prelude::*;
use opweave_standard::func::FuncRef;

/// The 64-bit words at the start of binding 0. They matter only to a launch that is `guarded`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Header {
    /// Which share of its iterations a `divisible` kernel runs, counted from zero.
    Round,
    /// How many shares there are.
    Rounds,
    /// The number two, which the kernel counts to at its end.
    Probe = 2,
    /// Zero, until the kernel fails to count that far because the driver has begun to cut loops short.
    CutShort,
}

impl Header {
    /// How many words it has. The parameters follow.
    pub const WORDS: usize = 4;
}

/// The type that an element has in a buffer, if kernels can hold it. Narrow integers take 32 bits, so that they
/// can be atomic, and an `index` takes 64.
pub fn stored_type(element: Type) -> Option<Type> {
    match element {
        Type::I1 | Type::I8 | Type::I16 | Type::I32 => Some(Type::I32),
        Type::I64 | Type::INDEX => Some(Type::I64),
        Type::F16 | Type::F32 | Type::F64 => Some(element),
        _ => None,
    }
}

constraint! {
    Buffer: Type = "a ranked memref of numbers that kernels have", |ctx, ty| {
        RankedMemRef.accepts(ctx, ty) && stored_type(ty.element(ctx)).is_some()
    };
    Parameter: Type = "a number that kernels have", |_ctx, ty| stored_type(ty).is_some();
}

/// Runs a compute shader, and waits for it. A gang is a workgroup.
///
/// Binding 0 of group 0 holds 64-bit words: a header of four, and then the bits of each parameter. Binding `n + 1`
/// holds the allocation behind buffer `n`, from its start to the buffer's last element. That is the copy on the
/// device if there is one, and otherwise the host's memory.
///
/// ```mlir
/// func.func @scale() {
///   return
/// }
/// func.func @host(%gangs: index, %x: memref<?xf32>, %factor: f32) {
///   kernel.launch @scale gangs(%gangs) buffers(%x : memref<?xf32>) parameters(%factor : f32)
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "kernel.launch",
    effects(read, write),
    verify,
    format = "$function `gangs` `(` $gangs `)` oilist(
            `buffers` `(` $buffers `:` type($buffers) `)`
          | `parameters` `(` $parameters `:` type($parameters) `)`
          | `if` `(` $condition `)`
          | `guarded` $guarded
          | `divisible` $divisible
        ) attr-dict"
)]
pub struct Launch {
    /// The function of the entry point.
    #[attr]
    pub function: FlatSymbolRef,
    /// The workgroups along each of up to three axes.
    #[operand(Index)]
    pub gangs: Vec<Value>,
    /// The memory that it works on.
    #[operand(Buffer)]
    pub buffers: Vec<Value>,
    /// The numbers that it takes.
    #[operand(Parameter)]
    pub parameters: Vec<Value>,
    /// If this is false, it works on the host's memory even where the device has a copy.
    #[operand(I1)]
    pub condition: Option<Value>,
    /// Whether the kernel reports in the header that the driver cut a loop short.
    #[attr(unit)]
    pub guarded: bool,
    /// Whether the work can be done in several rounds, each with a share of the iterations.
    #[attr(unit)]
    pub divisible: bool,
}

impl Verify for LaunchRef<'_> {
    fn verify(self) -> VerifyResult {
        ensure!(self, (1..=3).contains(&self.gangs().len()), "needs from one to three numbers of gangs");
        ensure!(self, self.guarded() || !self.divisible(), "can be `divisible` only if it is `guarded`");
        Ok(())
    }
}

#[op_interface]
impl<'ir> SymbolUser<'ir> for LaunchRef<'ir> {
    fn verify_symbols(self, symbols: &mut SymbolTables) -> VerifyResult {
        symbols.expect::<FuncRef<'_>>(*self, &self.function().into(), "a function").map(drop)
    }
}
