//! Output formats that dialects add.

use crate::Context;
pub use crate::dialect::Format;

impl Context {
    /// The output formats of the loaded dialects.
    pub fn formats(&self) -> impl Iterator<Item = &'static Format> {
        self.loaded().iter().flat_map(|dialect| dialect.formats)
    }
}
