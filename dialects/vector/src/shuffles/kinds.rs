//! All kinds of a mask at once, and `--annotate-shuffle-kinds`.

use std::fmt;

use opweave::prelude::*;

use super::ShuffleMask;
use crate::ShuffleRef;

/// One answer of a [`ShuffleMask`], whose method of the same name explains it. It displays as `splice(2)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShuffleKind {
    /// The kind, such as `reverse`.
    pub name: &'static str,
    /// Its parameters, if it has any.
    pub parameters: Vec<i64>,
}

impl fmt::Display for ShuffleKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parameters: Vec<_> = self.parameters.iter().map(i64::to_string).collect();
        match parameters[..] {
            [] => f.write_str(self.name),
            _ => write!(f, "{}({})", self.name, parameters.join(",")),
        }
    }
}

impl ShuffleMask<'_> {
    /// Every kind that it is. Interleaving is tried with factors from 2 to 4, and rotation with lanes of 8 bits in
    /// groups of 2, 4 and 8.
    pub fn kinds(self) -> Vec<ShuffleKind> {
        let (plain, pair) = (|holds: bool| holds.then(Vec::new), |(a, b)| vec![a, b]);
        let mut answers = vec![
            ("single_source", plain(self.is_single_source())),
            ("identity", plain(self.is_identity())),
            ("identity_with_padding", plain(self.is_identity_with_padding())),
            ("identity_with_extract", plain(self.is_identity_with_extract())),
            ("concat", plain(self.is_concat())),
            ("reverse", plain(self.is_reverse())),
            ("zero_splat", plain(self.is_zero_splat())),
            ("select", plain(self.is_select())),
            ("transpose", plain(self.is_transpose())),
            ("splice", self.splice().map(|start| vec![start])),
            ("extract_subvector", self.extract_subvector().map(|start| vec![start])),
            ("insert_subvector", self.insert_subvector().map(pair)),
            ("replication", self.replication().map(pair)),
            ("one_use_single_source", plain(self.is_one_use_single_source())),
        ];
        answers.extend((2..=4).map(|factor| ("interleave", self.interleave(factor))));
        answers.extend((2..=4).map(|factor| {
            ("deinterleave", self.deinterleave(factor).map(|first| vec![factor as i64, first]))
        }));
        answers.push((
            "bit_rotate",
            self.bit_rotate(8, 2, 8).map(|(lanes, bits)| vec![lanes.into(), bits as i64]),
        ));
        answers
            .into_iter()
            .filter_map(|(name, found)| Some(ShuffleKind { name, parameters: found? }))
            .collect()
    }
}

impl<'ir> ShuffleRef<'ir> {
    /// Its mask, if the operands have one type. Above rank 1 the lanes of that are whole rows.
    pub fn shuffle_mask(self) -> Option<ShuffleMask<'ir>> {
        let [left, right] = self.lengths();
        ShuffleMask::new(self.mask(), left).filter(|_| left == right)
    }
}

/// Lists the kinds of each `vector.shuffle` of two like vectors of rank 1, in its attribute `shuffle_kinds`.
#[derive(Pass, Default)]
#[pass(name = "annotate-shuffle-kinds", dialect = "vector")]
pub struct AnnotateShuffleKinds {}

impl LocalPass for AnnotateShuffleKinds {
    fn run_on_unit(&self, ir: &mut Ir<'_>, root: Op) -> PassResult {
        let ctx = ir.ctx();
        let annotation = |op: OpRef<'_>| {
            let shuffle = op.cast::<ShuffleRef<'_>>()?;
            require(op.type_as::<VectorType>(shuffle.lhs()).rank() == 1)?;
            let kinds = shuffle.shuffle_mask()?.kinds();
            Some((op.id(), Attr::array(ctx, kinds.iter().map(|kind| Attr::string(ctx, kind.to_string())))))
        };
        for (op, kinds) in ir.op(root).walk().filter_map(annotation).collect::<Vec<_>>() {
            ir.set_attr(op, "shuffle_kinds", Some(kinds));
        }
        Ok(())
    }
}
