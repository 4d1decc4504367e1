//! Appends short texts. A copy of unknown length costs more than the text is worth, so each function here
//! copies a fixed number of bytes and then drops those that were too many.

use std::ops::Range;

const STRIDE: usize = 32;

/// A text that is printed often, padded to whole strides.
#[derive(Default)]
pub(crate) struct Snippet {
    length: usize,
    strides: Box<[[u8; STRIDE]]>,
}

impl Snippet {
    pub(crate) fn new(text: impl AsRef<[u8]>) -> Self {
        let padded = |part: &[u8]| std::array::from_fn(|index| part.get(index).copied().unwrap_or(0));
        Self { length: text.as_ref().len(), strides: text.as_ref().chunks(STRIDE).map(padded).collect() }
    }

    #[inline]
    pub(crate) fn push_to(&self, out: &mut Vec<u8>) {
        let end = out.len() + self.length;
        self.strides.iter().for_each(|stride| out.extend_from_slice(stride));
        out.truncate(end);
    }
}

/// A range that is stored small, for slicing.
#[inline]
pub(crate) fn widened(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

#[inline(always)]
fn push_prefix<const N: usize>(out: &mut Vec<u8>, bytes: [u8; N], length: usize) {
    let end = out.len() + length;
    out.extend_from_slice(&bytes);
    out.truncate(end);
}

#[inline(always)]
pub(crate) fn push_short(out: &mut Vec<u8>, text: &[u8]) {
    match *text {
        [a] => out.push(a),
        [a, b] => out.extend_from_slice(&[a, b]),
        [a, b, c] => out.extend_from_slice(&[a, b, c]),
        _ => out.extend_from_slice(text),
    }
}

#[inline]
pub(crate) fn push_spaces(out: &mut Vec<u8>, count: usize) {
    if count <= STRIDE {
        push_prefix(out, [b' '; STRIDE], count)
    } else {
        out.resize(out.len() + count, b' ')
    }
}

#[inline(always)]
pub(crate) fn push_number(out: &mut Vec<u8>, value: u32) {
    if value >= 100_000_000 {
        return out.extend_from_slice(itoa::Buffer::new().format(value).as_bytes());
    }
    // Halve the number three times, in the lanes of one word, until each byte is a digit.
    let fours = u64::from(value / 10_000) | u64::from(value % 10_000) << 32;
    let hundreds = ((fours * 10_486) >> 20) & 0x7F_0000_007F;
    let twos = (fours - 100 * hundreds) << 16 | hundreds;
    let tens = ((twos * 103) >> 10) & 0x000F_000F_000F_000F;
    let digits = (twos - 10 * tens) << 8 | tens;
    let zeros = (digits | 1 << 56).trailing_zeros() / 8;
    push_prefix(out, ((digits | 0x3030_3030_3030_3030) >> (8 * zeros)).to_le_bytes(), 8 - zeros as usize);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_print_as_they_display() {
        let edges = (1..10).flat_map(|power| [10_u32.pow(power) - 1, 10_u32.pow(power)]);
        for value in (0..10_000).flat_map(|part| [part, part * 10_001]).chain(edges).chain([u32::MAX]) {
            let mut out = b"%".to_vec();
            push_number(&mut out, value);
            assert_eq!(out, format!("%{value}").as_bytes());
        }
    }
}
