//! An `opt` tool that runs inside another program.

use std::ffi::OsString;

use super::flags::Flags;
use crate::diagnostic::{Diagnostic, Diagnostics, Source};
use crate::{Context, Dialect, Ir};

/// What [`main`](super::main) does to its input, without files or a process.
///
/// ```
/// let tool = opweave::driver::Tool::new(&[], ["--mlir-print-op-generic"])?;
/// assert!(tool.print(&tool.compile("module {}")?).starts_with("\"builtin.module\"()"));
/// # Ok::<(), opweave::diagnostic::Diagnostics>(())
/// ```
pub struct Tool {
    ctx: Context,
    flags: Flags,
}

impl Tool {
    /// A tool for `dialects` with these command-line flags.
    pub fn new(
        dialects: &[&Dialect],
        flags: impl IntoIterator<Item: Into<OsString>>,
    ) -> Result<Self, Diagnostic> {
        let arguments = ["opt".into()].into_iter().chain(flags.into_iter().map(Into::into));
        let ctx = Context::new(dialects);
        let flags = Flags::parse(&ctx, arguments).map_err(|error| {
            let text = error.to_string();
            Diagnostic::at(None, text.lines().next().unwrap_or_default().trim_start_matches("error: "))
        })?;
        Ok(Self { ctx: super::context(ctx, &flags)?, flags })
    }

    /// The same tool, but local passes get each unit in a copy of its own, as they may in a large module.
    pub fn with_smallest_slices(mut self) -> Self {
        self.flags.pipeline = self.flags.pipeline.slice_size(1);
        self
    }

    /// Forgets the types and attributes of all that it has read, which a [`Context`] otherwise keeps.
    pub fn reset(&mut self) {
        self.ctx = self.ctx.fresh();
    }

    pub(crate) fn has_passes(&self) -> bool {
        !self.flags.pipeline.is_empty()
    }

    /// The context of all that it reads.
    pub fn ctx(&self) -> &Context {
        &self.ctx
    }

    /// Reads and verifies a module, and runs the passes that the flags name. Warnings and remarks stay with the
    /// [IR](Ir::take_reports), or follow the errors.
    pub fn compile<'s>(&self, source: impl Into<Source<'s>>) -> Result<Ir<'_>, Diagnostics> {
        super::compile(&self.ctx, source.into(), &self.flags, &mut super::Timing::start())
            .map(|product| product.ir)
    }

    /// The text of a valid module, in the form that the flags ask for.
    pub fn print(&self, ir: &Ir<'_>) -> String {
        let mut text = Vec::new();
        super::print(ir, &mut text, &self.flags).expect("writing to memory cannot fail");
        crate::text::into_string(text)
    }
}
