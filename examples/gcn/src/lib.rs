//! A small back end for AMD GPUs, which shows [target predicates](opweave::target) on real hardware.
//!
//! [`hardware`] says what each processor has, each of the [`instructions`] says what it requires, [`Select`]
//! turns `arith` into those that the target has, and [`assemble`] prints them.

mod assembly;
pub mod hardware;
pub mod instructions;
mod registers;
mod select;

pub use assembly::{assemble, samples};
use opweave::Dialect;
pub use select::{SELECTION, Select};

/// The `gcn` dialect.
pub static DIALECT: Dialect = Dialect::new("gcn")
    .shares_namespace()
    .depends_on(&[&opweave_standard::arith::DIALECT, &opweave_standard::func::DIALECT])
    .processors(hardware::PROCESSORS);

/// Runs the code in the manual's page on targets.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/targets.md")]
struct Manual;
