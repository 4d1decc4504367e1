//! Bounds on an integer.

use super::ApInt;

/// The least and the greatest of some numbers.
pub type Bounds = [i128; 2];

/// The values that an integer of 1 to 64 bits may have. It is bounded both as a signed and as an unsigned number,
/// since an op may read it either way. It is never empty.
///
/// ```
/// use opweave::number::{IntRange, NoWrap};
///
/// let byte = IntRange::wrapping(8, [100, 120]);
/// let twice = byte.plus(byte, NoWrap::empty());
/// assert_eq!((twice.unsigned(), twice.signed()), ([200, 240], [-56, -16]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IntRange {
    width: u32,
    signed: [i64; 2],
    unsigned: [u64; 2],
}

impl IntRange {
    /// The widest integer that has a range.
    pub const MAX_WIDTH: u32 = 64;

    /// All values of a width.
    ///
    /// # Panics
    /// If that is 0, or more than [`MAX_WIDTH`](Self::MAX_WIDTH).
    #[inline]
    pub fn full(width: u32) -> Self {
        assert!((1..=Self::MAX_WIDTH).contains(&width), "an integer of {width} bits has no range");
        let spare = Self::MAX_WIDTH - width;
        Self { width, signed: [i64::MIN >> spare, i64::MAX >> spare], unsigned: [0, u64::MAX >> spare] }
    }

    /// One value, if its width has ranges.
    pub fn constant(value: &ApInt) -> Option<Self> {
        let number = value.to_i64().filter(|_| (1..=Self::MAX_WIDTH).contains(&value.width()))?;
        Some(Self::wrapping(value.width(), [number.into(); 2]))
    }

    /// The numbers from one bound to the other, each wrapped to `width` bits. It panics as [`full`](Self::full) does.
    pub fn wrapping(width: u32, [low, high]: Bounds) -> Self {
        let mut range = Self::full(width);
        if low <= high && high.abs_diff(low) >> width == 0 {
            let spare = Self::MAX_WIDTH - width;
            let signed = [low, high].map(|bound| (bound as i64) << spare >> spare);
            let unsigned = [low, high].map(|bound| (bound as u64) << spare >> spare);
            range.signed = if signed.is_sorted() { signed } else { range.signed };
            range.unsigned = if unsigned.is_sorted() { unsigned } else { range.unsigned };
        }
        range
    }

    /// The number of bits.
    pub fn width(self) -> u32 {
        self.width
    }

    /// The bounds of the signed value.
    #[inline]
    pub fn signed(self) -> Bounds {
        self.signed.map(i128::from)
    }

    /// The bounds of the unsigned value.
    #[inline]
    pub fn unsigned(self) -> Bounds {
        self.unsigned.map(i128::from)
    }

    /// The signed or the unsigned bounds.
    #[inline]
    pub fn bounds(self, is_signed: bool) -> Bounds {
        if is_signed { self.signed() } else { self.unsigned() }
    }

    /// Its value, if it has only one.
    #[inline]
    pub fn as_constant(self) -> Option<ApInt> {
        (self.signed[0] == self.signed[1]).then(|| ApInt::new(self.width, self.signed[0]))
    }

    /// Whether a value of the same width lies in it.
    pub fn contains(self, value: &ApInt) -> bool {
        Self::constant(value).is_some_and(|value| value.width == self.width && self.union(value) == self)
    }

    /// The least range that covers two of one width.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        fn hull<T: Ord + Copy>(a: [T; 2], b: [T; 2]) -> [T; 2] {
            [a[0].min(b[0]), a[1].max(b[1])]
        }
        Self {
            signed: hull(self.signed, other.signed),
            unsigned: hull(self.unsigned, other.unsigned),
            ..self
        }
    }

    /// The values that lie in both of two ranges of one width, unless there is none.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let common = self.clipped(other)?;
        // Each reading may now say more about the other.
        let common = common.clipped(Self::wrapping(self.width, common.signed()))?;
        common.clipped(Self::wrapping(self.width, common.unsigned()))
    }

    fn clipped(self, other: Self) -> Option<Self> {
        fn common<T: Ord + Copy>(a: [T; 2], b: [T; 2]) -> Option<[T; 2]> {
            Some([a[0].max(b[0]), a[1].min(b[1])]).filter(|bounds| bounds.is_sorted())
        }
        let (signed, unsigned) = (common(self.signed, other.signed)?, common(self.unsigned, other.unsigned)?);
        Some(Self { signed, unsigned, ..self })
    }

    /// Covers `next`, to which this range has grown. A bound that has moved goes on to the end of the numbers with its
    /// top bit, so that none can move more than twice.
    pub fn widened(self, next: Self) -> Self {
        let (full, mut wide) = (Self::full(self.width), self.union(next));
        let half = full.unsigned[1] / 2;
        if wide.signed[0] != self.signed[0] {
            wide.signed[0] = if wide.signed[0] >= 0 { 0 } else { full.signed[0] };
        }
        if wide.signed[1] != self.signed[1] {
            wide.signed[1] = if wide.signed[1] < 0 { -1 } else { full.signed[1] };
        }
        if wide.unsigned[0] != self.unsigned[0] {
            wide.unsigned[0] = if wide.unsigned[0] > half { half + 1 } else { 0 };
        }
        if wide.unsigned[1] != self.unsigned[1] {
            wide.unsigned[1] = if wide.unsigned[1] <= half { half } else { full.unsigned[1] };
        }
        wide
    }
}
