//! Which ops and patterns exist on which hardware.
//!
//! A dialect declares [`Feature`]s, [`Processor`]s and [`Predicate`]s as constants, and an op or a pattern says
//! what it requires. The verifier refuses an op that the context's [`Target`] lacks. Without a target,
//! everything is allowed.
//!
//! ```
//! use opweave::prelude::*;
//! use opweave::target::{Feature, Predicate, Processor, has};
//!
//! const FLOAT: Feature = Feature::new("float");
//! const SIMD: Feature = Feature::new("simd").implies(&[FLOAT]);
//! const HAS_FLOAT: Predicate = Predicate::new("HasFloat", has(FLOAT));
//!
//! static CHIP: Dialect =
//!     Dialect::new("chip").processors(&[Processor::new("small", &[]), Processor::new("large", &[SIMD])]);
//!
//! #[derive(Op)]
//! #[op(name = "chip.round", requires = HAS_FLOAT, format = "attr-dict")]
//! struct Round {}
//!
//! let large = Context::new(&[&CHIP]).with_target("large")?;
//! assert!(Ir::parse(&large, "chip.round").is_ok());
//!
//! let small = Context::new(&[&CHIP]).with_target("small")?;
//! let errors = Ir::parse(&small, "chip.round").unwrap_err();
//! assert!(errors.to_string().contains("`HasFloat` needs +float"));
//! # Ok::<(), Diagnostic>(())
//! ```

mod availability;
mod feature;
mod gate;
mod predicate;
mod requirement;
mod selection;

pub use feature::{Feature, Processor};
pub use predicate::{General, Predicate, all, any, has, not, on};
pub use requirement::Requirement;
pub use selection::Target;

pub(crate) use availability::{Availability, check};
pub(crate) use gate::Gate;
#[doc(hidden)]
pub use requirement::effective_list;
