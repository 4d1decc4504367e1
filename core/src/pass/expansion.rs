//! What `#[derive(Pass)]` writes calls these.

use super::{OptionSchema, Pass, PassSchema};
use crate::schema::OpSchema;

/// Makes a pass known.
pub struct PassRegistration(pub &'static PassSchema);
inventory::collect!(PassRegistration);

/// The schema of a pass.
pub const fn pass_schema(
    [name, doc, dialect]: [&'static str; 3],
    on: Option<fn() -> &'static OpSchema>,
    options: &'static [OptionSchema],
    create: fn() -> Box<dyn Pass>,
) -> PassSchema {
    PassSchema { name, doc, dialect, on, options, create }
}

/// The schema of one of its options.
pub const fn option_schema(name: &'static str, doc: &'static str) -> OptionSchema {
    OptionSchema { name, doc }
}
