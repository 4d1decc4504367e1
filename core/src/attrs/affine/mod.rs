//! Affine maps and sets, and strided layouts.

mod expr;

pub use expr::{AffineExpr, AffineOp};

use crate::entity::{AttrDef, Entity};

/// `affine_map<(d0, d1)[s0] -> (d1, d0 + s0)>`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AffineMap {
    /// The number of dimensions.
    pub dims: u32,
    /// The number of symbols.
    pub symbols: u32,
    /// An expression for each result.
    pub results: Vec<AffineExpr>,
}

impl AffineMap {
    /// The map from `dims` dimensions to the chosen ones.
    pub fn projection(dims: u32, chosen: impl IntoIterator<Item = u32>) -> Self {
        Self { dims, symbols: 0, results: chosen.into_iter().map(AffineExpr::Dim).collect() }
    }

    /// How deep its expressions nest.
    pub(crate) fn depth(&self) -> u32 {
        self.results.iter().map(AffineExpr::depth).max().unwrap_or(1)
    }

    /// Whether the results are the dimensions, in order.
    pub fn is_identity(&self) -> bool {
        self.results.iter().map(AffineExpr::as_dim).eq((0..self.dims).map(Some))
    }
}

/// `affine_set<(d0) : (d0 >= 0, d0 mod 2 == 0)>`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AffineSet {
    /// The number of dimensions.
    pub dims: u32,
    /// The number of symbols.
    pub symbols: u32,
    /// Each expression is zero if its flag is set, and otherwise at least zero.
    pub constraints: Vec<(AffineExpr, bool)>,
}

/// `strided<[?, 1], offset: 4>`. Unknown numbers are [`DYNAMIC`](crate::types::DYNAMIC).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StridedLayout {
    /// For each dimension, the distance between neighbours, in elements.
    pub strides: Vec<i64>,
    /// The position of the first element.
    pub offset: i64,
}

impl AttrDef for AffineMap {}

impl Entity for AffineMap {}

impl AttrDef for AffineSet {}

impl Entity for AffineSet {}

impl AttrDef for StridedLayout {}

impl Entity for StridedLayout {}
