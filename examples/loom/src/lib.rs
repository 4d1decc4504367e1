//! Threads, and the cloth that is woven from them.

pub mod attrs;
pub mod constraints;
pub mod enums;
pub mod inference;
pub mod ops;
pub mod types;

use opweave::Dialect;

/// The dialect. Where it is loaded, it takes the place of a bundled one of its name.
pub static DIALECT: Dialect = Dialect::new("loom").defined_in(module_path!());
