//! `imp`: a small imperative language on 64-bit integers. It has no pass, folder or pattern that optimizes, and gets
//! all of the general ones by implementing interfaces. `docs/analyses.md` goes through it.

mod arithmetic;
mod control;
mod functions;
mod memory;
mod signs;

pub use arithmetic::*;
pub use control::*;
pub use functions::*;
pub use memory::*;
use opweave::prelude::*;
pub use signs::*;

/// The `imp` dialect.
pub static DIALECT: Dialect = Dialect::new("imp").constants(|b, value, ty| {
    let value = value.to_i64(b.ctx()).filter(|_| ty == Type::I64)?;
    Some(b.emit(Const::new(value)))
});
