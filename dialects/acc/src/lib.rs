//! MLIR's OpenACC dialect, with the text and the rules of MLIR 22.
//!
//! A directive of the source program is a [`Construct`] and, before and after it, a [`DataAction`] for each
//! variable in its data clauses. Every clause that may follow `device_type` is one
//! [`Keyed`](opweave::schema::Keyed) field, whose key is a [`DeviceType`].
//!
//! ```
//! use opweave::prelude::*;
//! use opweave_acc::{DeviceType, LaunchSizes, Parallel, Yield};
//! use opweave_standard::arith::Constant;
//!
//! let ctx = Context::new(&[&opweave_acc::DIALECT, &opweave_standard::DIALECT]);
//! let mut ir = Ir::new(&ctx);
//! let mut b = ir.builder();
//! let lanes = b.emit(Constant::new(Attr::int(&ctx, Type::I32, 128)));
//! let body = b.build_region(&[], |b, _| _ = b.insert(Yield::default()));
//! let parallel = b.insert(Parallel::new(body));
//!
//! let vector_length = Parallel::SIZES.field(LaunchSizes::VECTOR_LENGTH);
//! ir.set_key(parallel, vector_length, DeviceType::Nvidia, lanes);
//! assert_eq!(ir.get(parallel).sizes().vector_length().get(DeviceType::Nvidia), Some(lanes));
//! ir.remove_key(parallel, vector_length, DeviceType::Nvidia);
//! assert!(ir.get(parallel).sizes().vector_length().is_empty());
//! ```

mod atomic;
mod attrs;
mod canonical;
mod clauses;
mod compute;
mod construct;
mod control;
mod data;
mod declare;
mod loops;
mod movement;
mod recipes;
mod routine;
mod runtime;
mod specialize;
mod types;

pub use atomic::*;
pub use attrs::*;
pub use clauses::*;
pub use compute::*;
pub use construct::*;
pub use data::*;
pub use declare::*;
pub use loops::*;
pub use movement::*;
use opweave::Dialect;
pub use recipes::*;
pub use routine::*;
pub use runtime::*;
pub use specialize::*;
pub use types::*;

/// The `acc` dialect.
pub static DIALECT: Dialect = Dialect::new("acc");
