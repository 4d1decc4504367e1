//! The directives that move data: `data`, `enter data`, `exit data`, `update` and `host_data`.

use opweave::prelude::*;

use crate::{
    Attach, Construct, Copyin, Create, DataDefault, GetDevicePtr, PlainAsync, Queues, Sources, UpdateDevice,
    UseDevice, ValuesOrKeyword, Variable, check_has_data, plain_constructs,
};

/// Keeps data on the device while its region runs on the host.
///
/// ```mlir
/// %a = memref.alloc() : memref<8xf32>
/// %0 = acc.create varPtr(%a : memref<8xf32>) -> memref<8xf32>
/// acc.data dataOperands(%0 : memref<8xf32>) {
///   acc.terminator
/// }
/// acc.delete accPtr(%0 : memref<8xf32>) {dataClause = #acc<data_clause acc_create>}
/// ```
#[derive(Op)]
#[op(
    name = "acc.data",
    traits(recursive_effects),
    effects(read, write),
    verify,
    format = "oilist(
            `if` `(` $condition `)`
          | `async` `` $asynchronous
          | `dataOperands` `(` $data `:` type($data) `)`
          | `wait` `` $wait
        ) $body attr-dict-with-keyword"
)]
pub struct Data {
    /// Whether to move any data.
    #[operand(I1, default)]
    pub condition: Option<Value>,
    /// When the data moves.
    #[group(default)]
    pub queues: Queues,
    /// The data.
    #[operand(Variable)]
    pub data: Vec<Value>,
    /// What holds for other variables in the compute constructs inside.
    #[attr(default, name = "defaultAttr")]
    pub data_default: Option<DataDefault>,
    /// The code.
    #[region]
    pub body: Region,
}

impl Verify for DataRef<'_> {
    fn verify(self) -> VerifyResult {
        ensure!(
            self,
            !self.operands().is_empty() || self.data_default().is_some(),
            "needs an operand or a `defaultAttr`"
        );
        Sources::STRUCTURED.check(*self, "data", self.data())
    }
}

/// The clauses of `enter data` and `exit data`.
#[derive(Group, Default)]
pub struct Unstructured {
    /// Whether to do anything.
    #[operand(I1)]
    pub condition: Option<Value>,
    /// The queue to run on.
    #[group]
    pub asynchronous: PlainAsync,
    /// The queues to wait for first.
    #[operand(IntOrIndex)]
    pub awaited: Vec<Value>,
    /// Whether to wait for all queues first.
    #[attr(unit, name = "wait")]
    pub awaits_all: bool,
    /// The data.
    #[operand(Variable)]
    pub data: Vec<Value>,
}

impl UnstructuredRef<'_> {
    fn check(self) -> VerifyResult {
        check_has_data(*self, self.data())?;
        ensure!(
            self,
            !self.awaits_all() || self.awaited().is_empty(),
            "has `wait` both with and without queues"
        );
        self.asynchronous().check(self.awaited())
    }
}

macro_rules! unstructured_directives {
    ($($(#[$doc:meta])* $op:ident = $name:literal { $($fields:tt)* })*) => {$(
        $(#[$doc])*
        #[derive(Op)]
        #[op(
            name = $name,
            effects(read, write),
            verify,
            format = "oilist(
                    `if` `(` $condition `)`
                  | `async` `` custom<ValuesOrKeyword>($queue, type($queue), $on_default_queue)
                  | `wait_devnum` `(` $wait_devnum `:` type($wait_devnum) `)`
                  | `wait` `` custom<ValuesOrKeyword>($awaited, type($awaited), $awaits_all)
                  | `dataOperands` `(` $data `:` type($data) `)`
                ) attr-dict-with-keyword"
        )]
        pub struct $op {
            /// What moves, and when.
            #[group]
            pub clauses: Unstructured,
            $($fields)*
        }
    )*};
}

unstructured_directives! {
    /// Brings data to the device, where it stays until an `acc.exit_data`.
    ///
    /// ```mlir
    /// %a = memref.alloc() : memref<8xf32>
    /// %0 = acc.copyin varPtr(%a : memref<8xf32>) -> memref<8xf32> {structured = false}
    /// acc.enter_data async dataOperands(%0 : memref<8xf32>)
    /// ```
    EnterData = "acc.enter_data" {}

    /// Gives up data that an `acc.enter_data` brought to the device.
    ///
    /// ```mlir
    /// %a = memref.alloc() : memref<8xf32>
    /// %0 = acc.getdeviceptr varPtr(%a : memref<8xf32>) -> memref<8xf32> {structured = false}
    /// acc.exit_data wait dataOperands(%0 : memref<8xf32>) attributes {finalize}
    /// acc.delete accPtr(%0 : memref<8xf32>) {structured = false}
    /// ```
    ExitData = "acc.exit_data" {
        /// Whether to give up all unstructured references, and not only one.
        #[attr(unit)]
        pub finalize: bool,
    }
}

impl Verify for EnterDataRef<'_> {
    fn verify(self) -> VerifyResult {
        self.clauses().check()?;
        Sources(&[Copyin::schema, Create::schema, Attach::schema]).check(*self, "data", self.clauses().data())
    }
}

impl Verify for ExitDataRef<'_> {
    fn verify(self) -> VerifyResult {
        self.clauses().check()
    }
}

/// Copies data that is present between the host and the device.
///
/// ```mlir
/// %a = memref.alloc() : memref<8xf32>
/// %0 = acc.update_device varPtr(%a : memref<8xf32>) -> memref<8xf32>
/// acc.update async dataOperands(%0 : memref<8xf32>) attributes {ifPresent}
/// ```
#[derive(Op)]
#[op(
    name = "acc.update",
    effects(read, write),
    verify,
    format = "oilist(
            `if` `(` $condition `)`
          | `async` `` $asynchronous
          | `wait` `` $wait
          | `dataOperands` `(` $data `:` type($data) `)`
        ) attr-dict-with-keyword"
)]
pub struct Update {
    /// Whether to do anything.
    #[operand(I1, default)]
    pub condition: Option<Value>,
    /// When the data moves.
    #[group(default)]
    pub queues: Queues,
    /// The data.
    #[operand(Variable)]
    pub data: Vec<Value>,
    /// Whether data that is not present is skipped, and is no error.
    #[attr(unit, name = "ifPresent")]
    pub if_present: bool,
}

impl Verify for UpdateRef<'_> {
    fn verify(self) -> VerifyResult {
        Sources(&[UpdateDevice::schema, GetDevicePtr::schema]).check_some(*self, self.data())
    }
}

/// Runs its region on the host, with the addresses that variables have on the device.
///
/// ```mlir
/// %a = memref.alloc() : memref<8xf32>
/// %0 = acc.use_device varPtr(%a : memref<8xf32>) -> memref<8xf32>
/// acc.host_data dataOperands(%0 : memref<8xf32>) {
///   acc.terminator
/// }
/// ```
#[derive(Op)]
#[op(
    name = "acc.host_data",
    traits(recursive_effects),
    effects(read, write),
    verify,
    format = "oilist(`if` `(` $condition `)` | `dataOperands` `(` $data `:` type($data) `)`)
        $body attr-dict-with-keyword"
)]
pub struct HostData {
    /// Whether to use the device's addresses, and not the host's.
    #[operand(I1, default)]
    pub condition: Option<Value>,
    /// The variables.
    #[operand(Variable)]
    pub data: Vec<Value>,
    /// Whether a variable that is not present keeps the host's address, and is no error.
    #[attr(unit, name = "ifPresent")]
    pub if_present: bool,
    /// The code.
    #[region]
    pub body: Region,
}

impl Verify for HostDataRef<'_> {
    fn verify(self) -> VerifyResult {
        Sources(&[UseDevice::schema]).check_some(*self, self.data())
    }
}

plain_constructs!(DataRef EnterDataRef ExitDataRef UpdateRef HostDataRef);
