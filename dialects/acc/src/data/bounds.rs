//! Sections of arrays.

use opweave::prelude::*;

use crate::DataBounds;

/// A section of one dimension of an array, with indices that count from zero.
///
/// ```mlir
/// %first = arith.constant 2 : index
/// %count = arith.constant 8 : index
/// %0 = acc.bounds lowerbound(%first : index) extent(%count : index)
/// ```
#[derive(Op)]
#[op(
    name = "acc.bounds",
    traits(pure),
    verify,
    format = "oilist(
            `lowerbound` `(` $lower `:` type($lower) `)`
          | `upperbound` `(` $upper `:` type($upper) `)`
          | `extent` `(` $extent `:` type($extent) `)`
          | `stride` `(` $stride `:` type($stride) `)`
          | `startIdx` `(` $start_index `:` type($start_index) `)`
        ) attr-dict"
)]
pub struct Bounds {
    /// The first index.
    #[operand(IntOrIndex)]
    pub lower: Option<Value>,
    /// The last index.
    #[operand(IntOrIndex)]
    pub upper: Option<Value>,
    /// The number of elements.
    #[operand(IntOrIndex)]
    pub extent: Option<Value>,
    /// The distance from one element to the next.
    #[operand(IntOrIndex, default)]
    pub stride: Option<Value>,
    /// Whether that distance is in bytes, and not in elements.
    #[attr(name = "strideInBytes", default = false)]
    pub stride_in_bytes: bool,
    /// The index that the array begins with in the source program.
    #[operand(IntOrIndex, default)]
    pub start_index: Option<Value>,
    /// The section.
    #[result(DataBounds, default)]
    pub result: Inferred,
}

impl Verify for BoundsRef<'_> {
    fn verify(self) -> VerifyResult {
        ensure!(self, self.upper().or(self.extent()).is_some(), "needs an `upperbound` or an `extent`");
        Ok(())
    }
}

macro_rules! getters {
    ($($(#[$doc:meta])* $op:ident = $name:literal;)*) => {$(
        $(#[$doc])*
        #[doc = concat!(
            "\n```mlir\nfunc.func @f(%section: !acc.data_bounds_ty) -> index {\n  %0 = ", $name,
            " %section : (!acc.data_bounds_ty) -> index\n  return %0 : index\n}\n```"
        )]
        #[derive(Op)]
        #[op(name = $name, traits(pure), format = "$bounds attr-dict `:` `(` type($bounds) `)` `->` type($result)")]
        pub struct $op {
            /// The section.
            #[operand(DataBounds)]
            pub bounds: Value,
            /// The number.
            #[result(Index, default)]
            pub result: Inferred,
        }
    )*};
}

getters! {
    /// The first index of a section; zero if it names none.
    GetLowerBound = "acc.get_lowerbound";
    /// The last index of a section, worked out from its extent if need be.
    GetUpperBound = "acc.get_upperbound";
    /// The stride of a section; one if it names none.
    GetStride = "acc.get_stride";
    /// The number of elements of a section, worked out from its bounds if need be.
    GetExtent = "acc.get_extent";
}
