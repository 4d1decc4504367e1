//! The one way in which messages reach the text of types and attributes.

use std::fmt;

use crate::Context;

/// What [`Context::show`] can display. The module `text` implements it for all that it can print.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no MLIR text",
    note = "implement `text::Print` for it"
)]
pub trait Show {
    /// Writes the text.
    fn fmt_in(&self, ctx: &Context, f: &mut fmt::Formatter<'_>) -> fmt::Result;
}

/// Something together with the context that it takes to display it.
pub struct Shown<'a, T> {
    pub(crate) ctx: &'a Context,
    pub(crate) subject: T,
}

impl<T: Show> fmt::Display for Shown<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.subject.fmt_in(self.ctx, f)
    }
}
