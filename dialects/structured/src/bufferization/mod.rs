//! `bufferization`: where tensors and memrefs meet.

mod boundary;
mod canonical;
mod ownership;

pub use boundary::*;
pub use ownership::*;

/// The `bufferization` dialect.
pub static DIALECT: opweave::Dialect = opweave::Dialect::new("bufferization")
    .depends_on(&[&opweave_standard::memref::DIALECT, &crate::tensor::DIALECT]);
