//! What operands, results and attributes may be.

use opweave::constraints::catalog::{EachOf, ElementCount, Elements, F16, FixedVector, Part, Rank, Within};
use opweave::prelude::*;

use crate::types::ThreadType;

constraint! {
    pub Row: Type = "a short row of floats",
        is EachOf((FixedVector, Elements(AnyOf(F16, F32)), ElementCount([2, 4]), Rank(1)));
    pub DoubleThread: Type = "a thread of two plies",
        is AllOf(ThreadType, Part("plies", |ty: &ThreadType| -> i64 { ty.plies.into() }, Within(2)));
}
