//! An interface, and an analysis that knows ops only through it.

use opweave::prelude::*;

use crate::{FillRef, MatMulRef, SumRef, Tile, TransposeRef};

/// An op that computes a tile, and knows how much work that is.
#[op_interface]
pub trait Cost<'ir> {
    /// The tile that it computes.
    fn tile(self) -> Tile;

    /// How many steps each element takes.
    fn steps_per_element(self) -> u64 {
        1
    }

    /// How many steps it takes in all.
    fn steps(self) -> u64 {
        self.tile().size().saturating_mul(self.steps_per_element())
    }
}

#[op_interface]
impl<'ir> Cost<'ir> for FillRef<'ir> {
    fn tile(self) -> Tile {
        *self.type_as(self.result())
    }
}

#[op_interface]
impl<'ir> Cost<'ir> for TransposeRef<'ir> {
    fn tile(self) -> Tile {
        *self.type_as(self.result())
    }
}

#[op_interface]
impl<'ir> Cost<'ir> for MatMulRef<'ir> {
    fn tile(self) -> Tile {
        *self.type_as(self.result())
    }

    fn steps_per_element(self) -> u64 {
        self.type_as::<Tile>(self.lhs()).columns.into()
    }
}

#[op_interface]
impl<'ir> Cost<'ir> for SumRef<'ir> {
    fn tile(self) -> Tile {
        *self.type_as(self.result())
    }

    fn steps_per_element(self) -> u64 {
        self.operands().len() as u64
    }
}

/// The steps of `root` and all that it holds.
pub fn total_cost(root: OpRef<'_>) -> u64 {
    root.walk().filter_map(|op| op.cast::<CostRef<'_>>()).map(|op| op.steps()).fold(0, u64::saturating_add)
}
