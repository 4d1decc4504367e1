//! Output formats that dialects add.

use crate::diagnostic::Diagnostics;
use crate::{Context, Ir};

/// A way to write a module other than as MLIR. A [dialect](crate::Dialect::formats) lists it, and an `opt` tool
/// then has a flag for it.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// The flag without its dashes, such as `emit-spirv`.
    pub flag: &'static str,
    /// The help of the flag.
    pub help: &'static str,
    /// Gives the bytes for a valid module.
    pub encode: fn(&Ir<'_>) -> Result<Vec<u8>, Diagnostics>,
}

impl Context {
    /// The output formats of the loaded dialects.
    pub fn formats(&self) -> &[Format] {
        &self.formats
    }
}
