//! A shuffle keeps only the operands that it needs, and becomes a simpler op if its kind has one.

use opweave::prelude::*;

use super::lanes::are_one_splat;
use super::{forward, repeated_scalar, replace};
use crate::shapes::dims_of;
use crate::shuffles::ShuffleMask;
use crate::*;

rules! {
    Shuffle(_, _, mask = rows) if rows.iter().all(|&row| row == POISON_INDEX) => poison;
    Interleave(Deinterleave(x).0, Deinterleave(x).1) => x;
    /// Vectors of rank 0 come back with rank 1, so the types must be compared.
    Deinterleave(Interleave(even: t, odd)): t => (even, odd);
}

canonical_forms!(shuffle_of_one_source, shuffle_to_simpler_op, shuffle_to_interleave);

fn origins<'ir>(op: ShuffleRef<'ir>) -> impl Iterator<Item = Option<(Value, i64)>> + Clone + 'ir {
    (0..op.mask().len()).map(move |row| op.origin(row))
}

/// A shuffle that needs one vector names it twice, and takes all from the first.
fn shuffle_of_one_source(id: Id<Shuffle>, b: &mut Builder<'_, '_>) -> Rewrite {
    let op = b.get(id);
    let (source, _) = origins(op).flatten().next()?;
    require(origins(op).flatten().all(|(other, _)| other == source || are_one_splat(b, other, source)))?;
    if let Some(scalar) = repeated_scalar(b, source) {
        let ty = b.type_of(op.result());
        return replace(b, id, Broadcast::new(scalar, ty));
    }
    require(origins(op).flatten().all(|(other, _)| other == source))?;
    let rows = origins(op).map(|origin| origin.map_or(POISON_INDEX, |(_, row)| row));
    require(op.lhs() != source || op.rhs() != source || rows.clone().ne(op.mask().iter().copied()))?;
    let mask = rows.collect();
    b.set(id, Shuffle::LHS, source);
    b.set(id, Shuffle::RHS, source);
    b.set(id, Shuffle::MASK, mask);
    Some(Changed)
}

fn shuffle_to_simpler_op(id: Id<Shuffle>, b: &mut Builder<'_, '_>) -> Rewrite {
    let op = b.get(id);
    let mask = op.shuffle_mask()?;
    let (source, ty) = (op.operands().at(mask.single_source()?), b.type_of(op.result()));
    let (length, rank) = (mask.lanes().len() as i64, dims_of(b, source).len());
    if mask.is_identity() && rank > 0 {
        forward(b, id, source)
    } else if mask.source_len() == 1 {
        replace(b, id, Broadcast::new(source, ty))
    } else if let Some(start) = mask.run_in_source() {
        replace(b, id, ExtractStridedSlice::of(source, [(start, length)]))
    } else if mask.is_zero_splat() {
        let first = Extract::at(b, source, &[0]);
        let first = b.emit(first);
        replace(b, id, Broadcast::new(first, ty))
    } else {
        let half = mask.deinterleave(2).filter(|_| rank == 1 && mask.source_len() == 2 * length)?;
        // The lanes that it takes all lie in the first operand.
        let halves = b.insert(Deinterleave::new(source));
        let half = b.op(halves).results().at(half as usize);
        forward(b, id, half)
    }
}

fn shuffle_to_interleave(id: Id<Shuffle>, b: &mut Builder<'_, '_>) -> Rewrite {
    let op = b.get(id);
    let mask = op.shuffle_mask().filter(|_| dims_of(b, op.lhs()).len() == 1)?;
    let length = mask.source_len();
    require(mask.lanes().len() as i64 == 2 * length)?;
    // `ShuffleMask::interleave` knows only powers of two, so each half is asked whether it is a whole source.
    let [even, odd] = [0, 1].map(|first| {
        let lanes: Vec<_> = mask.lanes()[first..].iter().copied().step_by(2).collect();
        let half = ShuffleMask::new(&lanes, length).filter(|half| half.is_identity())?;
        Some(op.operands().at(half.single_source()?))
    });
    replace(b, id, Interleave::new(even?, odd?))
}
