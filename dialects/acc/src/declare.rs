//! The `declare` directive, which keeps a variable on the device for as long as it exists.

use opweave::prelude::*;

use crate::{
    Construct, Copyin, Create, DeclareDeviceResident, DeclareLink, DeclareToken, DevicePtr, GetDevicePtr,
    Present, Sources, Variable, plain_constructs,
};

const DECLARED: Sources = Sources(&[
    Copyin::schema,
    Create::schema,
    Present::schema,
    DevicePtr::schema,
    GetDevicePtr::schema,
    DeclareDeviceResident::schema,
    DeclareLink::schema,
]);

/// Keeps variables on the device while its region runs.
///
/// ```mlir
/// %a = memref.alloc() : memref<8xf32>
/// %0 = acc.present varPtr(%a : memref<8xf32>) -> memref<8xf32>
/// acc.declare dataOperands(%0 : memref<8xf32>) {
///   acc.terminator
/// }
/// ```
#[derive(Op)]
#[op(
    name = "acc.declare",
    traits(recursive_effects),
    effects(write),
    verify,
    format = "`dataOperands` `(` $data `:` type($data) `)` $body attr-dict-with-keyword"
)]
pub struct Declare {
    /// The variables.
    #[operand(Variable)]
    pub data: Vec<Value>,
    /// The code.
    #[region]
    pub body: Region,
}

impl Verify for DeclareRef<'_> {
    fn verify(self) -> VerifyResult {
        DECLARED.check_some(*self, self.data())
    }
}

/// Begins the lifetime of variables on the device.
///
/// ```mlir
/// %a = memref.alloc() : memref<8xf32>
/// %0 = acc.create varPtr(%a : memref<8xf32>) -> memref<8xf32>
/// %token = acc.declare_enter dataOperands(%0 : memref<8xf32>)
/// ```
#[derive(Op)]
#[op(
    name = "acc.declare_enter",
    effects(read, write),
    verify,
    format = "oilist(`dataOperands` `(` $data `:` type($data) `)`) attr-dict-with-keyword"
)]
pub struct DeclareEnter {
    /// The variables.
    #[operand(Variable)]
    pub data: Vec<Value>,
    /// For the op that ends that lifetime.
    #[result(DeclareToken, default)]
    pub token: Inferred,
}

impl Verify for DeclareEnterRef<'_> {
    fn verify(self) -> VerifyResult {
        DECLARED.check_some(*self, self.data())
    }
}

/// Ends the lifetime of variables on the device.
///
/// ```mlir
/// %a = memref.alloc() : memref<8xf32>
/// %0 = acc.create varPtr(%a : memref<8xf32>) -> memref<8xf32>
/// %token = acc.declare_enter dataOperands(%0 : memref<8xf32>)
/// acc.declare_exit token(%token) dataOperands(%0 : memref<8xf32>)
/// ```
#[derive(Op)]
#[op(
    name = "acc.declare_exit",
    effects(read, write),
    verify,
    format = "oilist(`token` `(` $token `)` | `dataOperands` `(` $data `:` type($data) `)`) attr-dict-with-keyword"
)]
pub struct DeclareExit {
    /// From the op that began that lifetime, if it is in the same function.
    #[operand(DeclareToken)]
    pub token: Option<Value>,
    /// The variables. With a token there may be none.
    #[operand(Variable)]
    pub data: Vec<Value>,
}

impl Verify for DeclareExitRef<'_> {
    fn verify(self) -> VerifyResult {
        match self.token() {
            Some(_) => DECLARED.check(*self, "data", self.data()),
            None => DECLARED.check_some(*self, self.data()),
        }
    }
}

plain_constructs!(DeclareRef DeclareEnterRef DeclareExitRef);

macro_rules! global_hooks {
    ($($(#[$doc:meta])* $op:ident = $name:literal;)*) => {$(
        $(#[$doc])*
        #[doc = concat!("\n```mlir\n", $name, " @table_hook {\n  acc.terminator\n}\n```")]
        #[derive(Op)]
        #[op(name = $name, traits(isolated, symbol), format = "$sym_name $body attr-dict-with-keyword")]
        pub struct $op {
            /// Its name.
            #[attr]
            pub sym_name: SymbolName,
            /// The code.
            #[region]
            pub body: Region,
        }
    )*};
}

global_hooks! {
    /// Runs when the device starts, to bring declared globals there.
    GlobalConstructor = "acc.global_ctor";
    /// Runs when the device shuts down, to give up declared globals.
    GlobalDestructor = "acc.global_dtor";
}
