//! Enumerates, samples and shrinks sequences of choices. The first option of a choice is the simplest.

use fastrand::Rng;

/// Lists of samples begin with about so many edge values, which get half of all draws.
const EDGES: usize = 8;

/// Choices that are made one by one, where later ones may depend on earlier ones. They can be made again.
#[derive(Clone, Default)]
pub(super) struct Choices {
    /// Each choice, and its number of options.
    made: Vec<(usize, usize)>,
    next: usize,
    /// Without this, a new choice is the first option.
    rng: Option<Rng>,
}

impl Choices {
    pub(super) fn random(rng: Rng) -> Self {
        Self { rng: Some(rng), ..Self::default() }
    }

    /// The same choices once more.
    pub(super) fn replay(&self) -> Self {
        Self { made: self.made[..self.next].to_vec(), ..Self::default() }
    }

    pub(super) fn is_random(&self) -> bool {
        self.rng.is_some()
    }

    /// A number below `count`, which is not zero.
    pub(super) fn below(&mut self, count: usize) -> usize {
        if self.next == self.made.len() {
            self.made.push((self.rng.as_mut().map_or(0, |rng| draw(rng, count)), count));
        }
        self.next += 1;
        self.made[self.next - 1].0.min(count - 1)
    }

    pub(super) fn among<T: Copy>(&mut self, options: &[T]) -> Option<T> {
        (!options.is_empty()).then(|| options[self.below(options.len())])
    }

    pub(super) fn position(&self) -> usize {
        self.next
    }

    /// Goes back. Random choices from there on are made anew, and others are made again.
    pub(super) fn rewind(&mut self, position: usize) {
        self.next = position;
        if self.is_random() {
            self.made.truncate(position);
        }
    }

    /// Goes to the start of the next sequence, unless this was the last.
    pub(super) fn advance(&mut self) -> bool {
        self.made.truncate(std::mem::take(&mut self.next));
        while let Some((choice, count)) = self.made.pop() {
            if choice + 1 < count {
                self.made.push((choice + 1, count));
                return true;
            }
        }
        false
    }
}

/// The same on hosts of any word size.
fn draw(rng: &mut Rng, count: usize) -> usize {
    rng.u32(..count as u32) as usize
}

pub(super) fn draw_with_edges(rng: &mut Rng, count: usize) -> usize {
    let count = if rng.bool() { count.min(EDGES) } else { count };
    draw(rng, count)
}

/// How many ways there are to make independent choices with these numbers of options.
pub(super) fn combinations(counts: &[usize]) -> usize {
    counts.iter().fold(1, |product, &count| product.saturating_mul(count))
}

/// All combinations of independent choices if there are at most `limit`, and otherwise that many samples.
pub(super) struct Points<'a> {
    counts: &'a [usize],
    point: Vec<usize>,
    given: usize,
    total: usize,
    rng: Option<Rng>,
}

impl<'a> Points<'a> {
    pub(super) fn new(counts: &'a [usize], limit: usize, rng: &mut Rng) -> Self {
        let all = combinations(counts);
        Self {
            counts,
            point: vec![0; counts.len()],
            given: 0,
            total: all.min(limit),
            rng: (all > limit).then(|| rng.fork()),
        }
    }

    pub(super) fn next_point(&mut self) -> Option<&[usize]> {
        let mut rest = Some(self.given).filter(|&given| given < self.total)?;
        self.given += 1;
        for (choice, &count) in self.point.iter_mut().zip(self.counts) {
            *choice = self.rng.as_mut().map_or(rest % count, |rng| draw_with_edges(rng, count));
            rest /= count;
        }
        Some(&self.point)
    }
}

/// Lowers one choice after another for as long as the point still `fails`.
pub(super) fn shrink(point: &mut [usize], mut fails: impl FnMut(&[usize]) -> bool) {
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for position in 0..point.len() {
            let old = point[position];
            let lower = (0..old).find(|&lower| {
                point[position] = lower;
                fails(point)
            });
            point[position] = lower.unwrap_or(old);
            has_changed |= lower.is_some();
        }
    }
}
