//! The compute constructs, which run their region on the device.

use opweave::prelude::*;

use crate::{
    Construct, DataDefault, LaunchSizes, Queues, Sources, Variable, check_private_copies, plain_constructs,
};

/// The clauses of a compute construct that do not depend on the device type.
#[derive(Group, Default)]
pub struct ComputeClauses {
    /// Whether to use the device at all.
    #[operand(I1)]
    pub condition: Option<Value>,
    /// Whether to run on the local device.
    #[operand(I1)]
    pub self_condition: Option<Value>,
    /// `self` without a condition: it runs on the local device.
    #[attr(unit, name = "selfAttr")]
    pub on_self: bool,
    /// The variables that the gangs reduce into.
    #[operand(Variable)]
    pub reduction: Vec<Value>,
    /// The variables that each gang has its own of.
    #[operand(Variable)]
    pub private: Vec<Value>,
    /// The same, but each begins with the host's value.
    #[operand(Variable)]
    pub firstprivate: Vec<Value>,
    /// The data that it needs on the device.
    #[operand(Variable)]
    pub data: Vec<Value>,
    /// What holds for other variables.
    #[attr(name = "defaultAttr")]
    pub data_default: Option<DataDefault>,
    /// Whether it is the outer half of a combined construct such as `parallel loop`.
    #[attr(unit)]
    pub combined: bool,
}

impl<'ir> ComputeClausesRef<'ir> {
    /// The clauses of `op`, if it is `acc.parallel`, `acc.serial` or `acc.kernels`.
    pub fn of(op: OpRef<'ir>) -> Option<Self> {
        (op.cast().map(ParallelRef::clauses))
            .or_else(|| op.cast().map(SerialRef::clauses))
            .or_else(|| op.cast().map(KernelsRef::clauses))
    }

    fn check(self) -> VerifyResult {
        // In `kernels` the compiler decides what is private, and MLIR takes any variable there.
        if !self.is::<Kernels>() {
            check_private_copies(*self, [self.private(), self.firstprivate(), self.reduction()])?;
        }
        Sources::STRUCTURED.check(*self, "data", self.data())
    }
}

macro_rules! compute_constructs {
    ($format:literal; $($(#[$doc:meta])* $op:ident, $view:ident = $name:literal $(, $sizes:ident)?;)*) => {$(
        $(#[$doc])*
        #[derive(Op)]
        #[op(name = $name, traits(recursive_effects, allocation_scope), effects(read, write), verify, format = $format)]
        pub struct $op {
            /// When it runs.
            #[group(default)]
            pub queues: Queues,
            $(
                /// How many threads run it.
                #[group(default)]
                pub $sizes: LaunchSizes,
            )?
            /// Where it runs, and on what data.
            #[group(default)]
            pub clauses: ComputeClauses,
            /// The code.
            #[region]
            pub body: Region,
        }

        impl Verify for $view<'_> {
            fn verify(self) -> VerifyResult {
                self.clauses().check()
            }
        }
    )*};
}

compute_constructs! {
    "(`combined` `(` `loop` `)` $combined^)?
    oilist(
        `dataOperands` `(` $data `:` type($data) `)`
      | `async` `` $asynchronous
      | `firstprivate` `(` $firstprivate `:` type($firstprivate) `)`
      | `num_gangs` `(` $num_gangs `)`
      | `num_workers` `(` $num_workers `)`
      | `private` `(` $private `:` type($private) `)`
      | `vector_length` `(` $vector_length `)`
      | `wait` `` $wait
      | `self` `(` $self_condition `)`
      | `if` `(` $condition `)`
      | `reduction` `(` $reduction `:` type($reduction) `)`
    ) $body attr-dict-with-keyword";

    /// Runs its region on the device, once in each gang.
    ///
    /// ```mlir
    /// %n = arith.constant 8 : i32
    /// acc.parallel async num_gangs({%n : i32}, {%n : i32, %n : i32} [#acc.device_type<nvidia>]) {
    ///   acc.yield
    /// }
    /// ```
    Parallel, ParallelRef = "acc.parallel", sizes;

    /// Leaves it to the compiler to cut its region into kernels, which run on the device one after another.
    ///
    /// ```mlir
    /// %n = arith.constant 64 : i32
    /// acc.kernels vector_length(%n : i32 [#acc.device_type<radeon>]) wait {
    ///   acc.terminator
    /// }
    /// ```
    Kernels, KernelsRef = "acc.kernels", sizes;
}

compute_constructs! {
    "(`combined` `(` `loop` `)` $combined^)?
    oilist(
        `dataOperands` `(` $data `:` type($data) `)`
      | `async` `` $asynchronous
      | `firstprivate` `(` $firstprivate `:` type($firstprivate) `)`
      | `private` `(` $private `:` type($private) `)`
      | `wait` `` $wait
      | `self` `(` $self_condition `)`
      | `if` `(` $condition `)`
      | `reduction` `(` $reduction `:` type($reduction) `)`
    ) $body attr-dict-with-keyword";

    /// Runs its region on one thread of the device.
    ///
    /// ```mlir
    /// %queue = arith.constant 1 : i32
    /// acc.serial async(%queue : i32) {
    ///   acc.yield
    /// }
    /// ```
    Serial, SerialRef = "acc.serial";
}

/// What is left of a compute construct around the launch of its kernel: the data and the queues.
///
/// ```mlir
/// %queue = arith.constant 1 : i32
/// acc.kernel_environment async(%queue : i32) {
///   %unused = arith.addi %queue, %queue : i32
/// }
/// ```
#[derive(Op)]
#[op(
    name = "acc.kernel_environment",
    traits(recursive_effects, single_block, no_terminator),
    effects(read, write),
    format = "oilist(`dataOperands` `(` $data `:` type($data) `)` | `async` `` $asynchronous | `wait` `` $wait)
        $body attr-dict"
)]
pub struct KernelEnvironment {
    /// The data that the kernel needs on the device.
    #[operand(default)]
    pub data: Vec<Value>,
    /// When it runs.
    #[group(default)]
    pub queues: Queues,
    /// The launch.
    #[region(blocks = 1)]
    pub body: Region,
}

plain_constructs!(ParallelRef KernelsRef SerialRef KernelEnvironmentRef);
