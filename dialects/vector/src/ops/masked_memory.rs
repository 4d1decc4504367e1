//! Reads and writes of neighbouring elements, for the lanes that a mask leaves on.

use opweave::prelude::*;

use crate::shapes::{FixedVector, RankedVector, check_access};

macro_rules! masked_accesses {
    ($(
        $(#[$load_doc:meta])* $load:ident $load_ref:ident = $load_name:literal,
        $(#[$store_doc:meta])* $store:ident $store_ref:ident = $store_name:literal, on $vector:expr;
    )*) => {$(
        $(#[$load_doc])*
        #[doc = concat!(
            "\n```mlir\nfunc.func @f(%m: memref<?xf32>, %i: index, %on: vector<4xi1>, %v: vector<4xf32>) {\n  %0 = ",
            $load_name,
            " %m[%i], %on, %v : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>\n  return\n}\n```"
        )]
        #[derive(Op)]
        #[op(
            name = $load_name,
            verify,
            format = "$base `[` $indices `]` `,` $mask `,` $passthru attr-dict
                      `:` type($base) `,` type($mask) `,` type($passthru) `into` type($result)"
        )]
        pub struct $load {
            /// The memory.
            #[operand(RankedMemRef, effects(read))]
            pub base: Value,
            /// Where to begin.
            #[operand(Index)]
            pub indices: Vec<Value>,
            /// Which lanes are read.
            #[operand(from(passthru, bool_like))]
            pub mask: Value,
            /// What the other lanes hold.
            #[operand($vector)]
            pub passthru: Value,
            /// A number of bytes that divides the address.
            #[attr(PowerOfTwo, default)]
            pub alignment: Option<i64>,
            /// Of the passthru's type.
            #[result(same_as = passthru)]
            pub result: Inferred,
        }

        impl Verify for $load_ref<'_> {
            fn verify(self) -> VerifyResult {
                check_access(*self, self.base(), self.indices(), self.result())
            }
        }

        $(#[$store_doc])*
        #[doc = concat!(
            "\n```mlir\nfunc.func @f(%m: memref<?xf32>, %i: index, %on: vector<4xi1>, %v: vector<4xf32>) {\n  ",
            $store_name,
            " %m[%i], %on, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>\n  return\n}\n```"
        )]
        #[derive(Op)]
        #[op(
            name = $store_name,
            verify,
            format = "$base `[` $indices `]` `,` $mask `,` $value attr-dict
                      `:` type($base) `,` type($mask) `,` type($value)"
        )]
        pub struct $store {
            /// The memory.
            #[operand(RankedMemRef, effects(write))]
            pub base: Value,
            /// Where to begin.
            #[operand(Index)]
            pub indices: Vec<Value>,
            /// Which lanes are written.
            #[operand(from(value, bool_like))]
            pub mask: Value,
            /// The vector.
            #[operand($vector)]
            pub value: Value,
            /// A number of bytes that divides the address.
            #[attr(PowerOfTwo, default)]
            pub alignment: Option<i64>,
        }

        impl Verify for $store_ref<'_> {
            fn verify(self) -> VerifyResult {
                check_access(*self, self.base(), self.indices(), self.value())
            }
        }
    )*};
}

masked_accesses! {
    /// Reads each lane that is on from its own place.
    MaskedLoad MaskedLoadRef = "vector.maskedload",
    /// Writes each lane that is on to its own place.
    MaskedStore MaskedStoreRef = "vector.maskedstore", on RankedVector;

    /// Reads one element after another into the lanes that are on.
    ExpandLoad ExpandLoadRef = "vector.expandload",
    /// Writes the lanes that are on one after another, without gaps.
    CompressStore CompressStoreRef = "vector.compressstore", on AllOf(RankedVector, FixedVector);
}
