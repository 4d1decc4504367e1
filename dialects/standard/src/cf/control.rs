//! Which way each branch goes.

use opweave::interfaces::{Branch, Known};
use opweave::prelude::*;

use super::{CondBrRef, SwitchRef};

#[op_interface]
impl<'ir> Branch<'ir> for CondBrRef<'ir> {
    fn successor_taken(self, known: Known<'_>) -> Option<usize> {
        known.bit(self.condition()).map(|is_true| usize::from(!is_true))
    }
}

#[op_interface]
impl<'ir> Branch<'ir> for SwitchRef<'ir> {
    fn successor_taken(self, known: Known<'_>) -> Option<usize> {
        let flag = known.int(self.flag())?;
        let mut values = self.case_values().and_then(DenseElements::ints).into_iter().flatten();
        Some(values.position(|value| value == flag).map_or(0, |case| case + 1))
    }
}
