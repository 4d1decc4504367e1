//! Sets of integers, for constraints on ranks, lengths and values.

use std::ops::{RangeFrom, RangeInclusive, RangeToInclusive};

/// A set of integers: `4`, `1..`, `..=8`, `1..=4` or `[1, 2, 4]`.
pub trait Numbers: Sync {
    /// Whether `number` is in the set.
    fn has(&self, number: i64) -> bool;

    /// The set in words: "at least 1".
    fn describe(&self) -> String;
}

macro_rules! numbers {
    ($($ty:ty $(where const $length:ident)?: |$set:ident, $number:ident| $has:expr, $description:expr;)*) => {$(
        impl$(<const $length: usize>)? Numbers for $ty {
            fn has(&self, $number: i64) -> bool {
                let $set = self;
                $has
            }

            fn describe(&self) -> String {
                let $set = self;
                $description
            }
        }
    )*};
}

numbers! {
    i64: |only, number| *only == number, only.to_string();
    RangeFrom<i64>: |range, number| range.contains(&number), format!("at least {}", range.start);
    RangeToInclusive<i64>: |range, number| range.contains(&number), format!("at most {}", range.end);
    RangeInclusive<i64>: |range, number| range.contains(&number), format!("from {} to {}", range.start(), range.end());
    [i64; N] where const N: |list, number| list.contains(&number), list.map(|item| item.to_string()).join(" or ");
}
