//! The questions that can be asked of a shuffle mask.

use crate::POISON_INDEX;

/// For each lane of a result, the lane that it takes from two sources of one length, laid end to end.
///
/// A lane of [`POISON_INDEX`] fits any kind, unless a method says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShuffleMask<'a> {
    lanes: &'a [i64],
    source_len: i64,
}

/// Keeps all sums of lanes and lengths far from overflow.
const LONGEST_SOURCE: i64 = i64::MAX / 4;

impl<'a> ShuffleMask<'a> {
    /// The mask, if it has a lane and each is poison or belongs to a source.
    pub fn new(lanes: &'a [i64], source_len: i64) -> Option<Self> {
        let is_valid = (1..=LONGEST_SOURCE).contains(&source_len)
            && !lanes.is_empty()
            && lanes.iter().all(|lane| (POISON_INDEX..2 * source_len).contains(lane));
        is_valid.then_some(Self { lanes, source_len })
    }

    /// The lanes.
    pub fn lanes(self) -> &'a [i64] {
        self.lanes
    }

    /// The length of each source.
    pub fn source_len(self) -> i64 {
        self.source_len
    }

    /// Whether it can shuffle scalable vectors: all its lanes are 0, or all are poison.
    pub fn is_valid_for_scalable(self) -> bool {
        self.lanes[0] <= 0 && self.lanes.iter().all(|&lane| lane == self.lanes[0])
    }

    /// The lanes that give the same result once the sources are swapped.
    pub fn commuted(self) -> Vec<i64> {
        let swap = |lane| if lane < 0 { lane } else { (lane + self.source_len) % (2 * self.source_len) };
        self.lanes.iter().copied().map(swap).collect()
    }

    fn len(self) -> i64 {
        self.lanes.len() as i64
    }

    /// The position and the value of each lane that is not poison.
    fn defined(self) -> impl DoubleEndedIterator<Item = (i64, i64)> + Clone + 'a {
        self.lanes.iter().enumerate().filter(|(_, lane)| **lane >= 0).map(|(at, &lane)| (at as i64, lane))
    }

    /// Whether each lane is the one that `place` gives for its position, in either source.
    fn follows(self, place: impl Fn(i64) -> i64) -> bool {
        self.defined().all(|(at, lane)| lane == place(at) || lane == place(at) + self.source_len)
    }

    fn keeps_length(self) -> bool {
        self.len() == self.source_len
    }

    fn is_prefix(self) -> bool {
        self.is_single_source() && self.follows(|at| at)
    }

    /// The source that all lanes come from, 0 or 1. A mask that is all poison has none.
    pub fn single_source(self) -> Option<usize> {
        agreed(self.defined().map(|(_, lane)| lane / self.source_len)).map(|source| source as usize)
    }

    /// Whether it takes from exactly one source.
    pub fn is_single_source(self) -> bool {
        self.single_source().is_some()
    }

    /// Whether the result is one source: `[4, 5, 6, 7]` over 4 lanes.
    pub fn is_identity(self) -> bool {
        self.keeps_length() && self.is_prefix()
    }

    /// Whether the result is one source and then poison: `[0, 1, -1]` over 2 lanes.
    pub fn is_identity_with_padding(self) -> bool {
        self.len() > self.source_len && self.is_prefix() && self.defined().all(|(at, _)| at < self.source_len)
    }

    /// Whether the result is the start of one source: `[0, 1]` over 4 lanes.
    pub fn is_identity_with_extract(self) -> bool {
        self.len() < self.source_len && self.is_prefix()
    }

    /// Whether the result is the first source and then the second.
    pub fn is_concat(self) -> bool {
        self.len() == 2 * self.source_len && Self { source_len: self.len(), ..self }.is_prefix()
    }

    /// Whether the result is one source of at least two lanes, backwards.
    pub fn is_reverse(self) -> bool {
        self.keeps_length()
            && self.len() > 1
            && self.is_single_source()
            && self.follows(|at| self.len() - 1 - at)
    }

    /// Whether the result is as long as a source, and repeats the first lane of one.
    pub fn is_zero_splat(self) -> bool {
        self.keeps_length() && self.is_single_source() && self.follows(|_| 0)
    }

    /// Whether each lane keeps its place, and not all come from one source: `[0, 5, 6, 3]` over 4 lanes.
    pub fn is_select(self) -> bool {
        self.keeps_length() && !self.is_single_source() && self.follows(|at| at)
    }

    /// Whether it alternates the even lanes of the sources, or their odd ones: `[1, 5, 3, 7]` over 4 lanes.
    /// The length is a power of two, and no lane is poison.
    pub fn is_transpose(self) -> bool {
        let first = self.lanes[0];
        self.keeps_length()
            && self.len() > 1
            && self.lanes.len().is_power_of_two()
            && (0..=1).contains(&first)
            && self.lanes.iter().zip(0..).all(|(&lane, at)| lane == first + at - at % 2 + at % 2 * self.len())
    }

    /// Where in the first source the result begins, if it runs on from there for a source's length.
    pub fn splice(self) -> Option<i64> {
        let start = agreed(self.defined().map(|(at, lane)| lane - at))?;
        (self.keeps_length() && (0..self.source_len).contains(&start)).then_some(start)
    }

    /// Where in one source the result begins, if it is a shorter run of that.
    ///
    /// As in LLVM, leading lanes that would put the start below zero are overlooked, so `[-1, 0, 2]` gives 0.
    /// [`run_in_source`](Self::run_in_source) is exact.
    pub fn extract_subvector(self) -> Option<i64> {
        self.run_from(self.starts().skip_while(|&start| start < 0)).filter(|_| self.len() < self.source_len)
    }

    /// Where in one source the result begins, if it is a run of that.
    pub fn run_in_source(self) -> Option<i64> {
        self.run_from(self.starts())
    }

    fn starts(self) -> impl Iterator<Item = i64> {
        self.defined().map(move |(at, lane)| lane % self.source_len - at)
    }

    fn run_from(self, starts: impl Iterator<Item = i64>) -> Option<i64> {
        agreed(starts)
            .filter(|start| self.is_single_source() && (0..=self.source_len - self.len()).contains(start))
    }

    /// If the result is one source with the start of the other laid over it: where that lies, and its length.
    pub fn insert_subvector(self) -> Option<(i64, i64)> {
        if self.len() < self.source_len || self.is_single_source() {
            return None;
        }
        let of = |source| self.defined().filter(move |(_, lane)| lane / self.source_len == source);
        [0, 1].into_iter().find_map(|base| {
            let (first, last) = (of(1 - base).next()?.0, of(1 - base).next_back()?.0);
            let inserted = Self { lanes: &self.lanes[first as usize..=last as usize], ..self };
            let is_in_place = of(base).all(|(at, lane)| lane == at + base * self.source_len);
            (is_in_place && inserted.is_prefix()).then_some((first, inserted.len()))
        })
    }

    /// If it repeats each of the first lanes in turn, as `[0, 0, 1, 1, 2, 2]` does: how often, and how many lanes.
    /// Of several answers it gives the one that repeats most.
    pub fn replication(self) -> Option<(i64, i64)> {
        let mut factors = (1..=self.len()).rev().filter(|factor| self.len() % factor == 0);
        let factor = factors.find(|factor| self.defined().all(|(at, lane)| lane == at / factor))?;
        Some((factor, self.len() / factor))
    }

    /// Whether it divides into parts of a source's length, each all poison or a permutation of the first source.
    pub fn is_one_use_single_source(self) -> bool {
        let length = self.source_len as usize;
        let is_fit = |part: &[i64]| {
            part.iter().all(|&lane| lane < 0)
                || crate::shapes::are_distinct_below(length, part.iter().copied())
        };
        self.len() % self.source_len == 0 && self.lanes.chunks(length).all(is_fit)
    }

    /// If it takes from `factor` runs in turn, as `[0, 4, 1, 5]` does from two: where each begins. Their length is
    /// a power of two. A run that is all poison begins at 0.
    pub fn interleave(self, factor: usize) -> Option<Vec<i64>> {
        let length = self.lanes.len().checked_div(factor)?;
        if length * factor != self.lanes.len() || !length.is_power_of_two() {
            return None;
        }
        let start_of = |run: usize| {
            let lanes = self.lanes[run..].iter().step_by(factor).zip(0..).filter(|(lane, _)| **lane >= 0);
            let mut starts = lanes.map(|(lane, at)| lane - at).peekable();
            let start = if starts.peek().is_some() { agreed(starts)? } else { 0 };
            (0..=2 * self.source_len - length as i64).contains(&start).then_some(start)
        };
        (0..factor).map(start_of).collect()
    }

    /// If it takes every `factor`th lane, as `[1, 3, 5]` does with 2: the first, which is below `factor`.
    pub fn deinterleave(self, factor: usize) -> Option<i64> {
        let factor = i64::try_from(factor).ok()?;
        let mut firsts = self.defined().map(|(at, lane)| lane - at.saturating_mul(factor)).peekable();
        let first = if firsts.peek().is_some() { agreed(firsts)? } else { 0 };
        (0..factor).contains(&first).then_some(first)
    }

    /// If it rotates each group of lanes alike, as a wider integer is rotated left: the lanes in a group, and by how
    /// many bits. Groups of `smallest` lanes are tried, and of twice as many up to `largest`, if they divide the mask.
    pub fn bit_rotate(self, lane_bits: u32, smallest: u32, largest: u32) -> Option<(u32, u64)> {
        let sizes = std::iter::successors(Some(smallest), |size| size.checked_mul(2));
        sizes.take_while(|size| (1..=largest).contains(size)).find_map(|size| {
            let group = i64::from(size);
            let stays =
                self.len() % group == 0 && self.defined().all(|(at, lane)| lane / group == at / group);
            let lanes =
                agreed(self.defined().map(|(at, lane)| (at - lane).rem_euclid(group))).filter(|_| stays)?;
            Some((size, lanes as u64 * u64::from(lane_bits)))
        })
    }
}

/// The number that all are, if there is any.
fn agreed(mut numbers: impl Iterator<Item = i64>) -> Option<i64> {
    numbers.next().filter(|&first| numbers.all(|number| number == first))
}
