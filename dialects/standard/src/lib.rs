//! MLIR's general-purpose dialects, with the text and the rules of MLIR 22.

pub mod arith;
pub mod cf;
pub mod complex;
pub mod func;
pub mod index;
pub mod interfaces;
pub mod math;
pub mod memref;
pub mod regions;
pub mod rules;
pub mod scf;
pub mod shapes;
pub mod syntax;
pub mod ub;

use opweave::Dialect;

/// All dialects of this crate.
pub static DIALECT: Dialect = Dialect::bundle(&[
    &arith::DIALECT,
    &cf::DIALECT,
    &complex::DIALECT,
    &func::DIALECT,
    &index::DIALECT,
    &math::DIALECT,
    &memref::DIALECT,
    &scf::DIALECT,
    &ub::DIALECT,
]);
