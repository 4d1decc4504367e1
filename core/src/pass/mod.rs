//! Passes, their options, and pipelines of them.
//!
//! ```
//! use opweave::prelude::*;
//!
//! /// Gives every op an attribute.
//! #[derive(Pass, Default)]
//! #[pass(name = "tag-ops")]
//! pub struct TagOps {
//!     /// The name of the attribute.
//!     pub tag_name: String,
//! }
//!
//! impl Pass for TagOps {
//!     fn run(&self, ir: &mut Ir<'_>, root: Op) -> PassResult {
//!         for op in ir.op(root).walk().skip(1).map(OpRef::id).collect::<Vec<_>>() {
//!             ir.set_attr(op, &self.tag_name, Some(Attr::UNIT));
//!         }
//!         Ok(())
//!     }
//! }
//!
//! let ctx = Context::new(&[]).allow_unregistered(true);
//! let mut ir = Ir::parse(&ctx, r#""test.op"() : () -> ()"#)?;
//! Pipeline::parse(&ctx, "builtin.module(tag-ops{tag-name=seen}, canonicalize)")?.run(&mut ir)?;
//! assert!(ir.to_string().contains("{seen}"));
//! # Ok::<(), Diagnostics>(())
//! ```

pub(crate) mod expansion;
mod local;
mod options;
mod outline;
mod pipeline;
mod run;
mod slices;
mod syntax;
mod units;

pub use local::LocalPass;
pub use options::{OptionSchema, OptionValue};
pub use pipeline::Pipeline;

use crate::Context;
use crate::diagnostic::Diagnostics;
use crate::ir::{Ir, Op};
use crate::schema::OpSchema;

/// `Ok`, or why a pass failed. `?` converts a single `Diagnostic`.
pub type PassResult = Result<(), Diagnostics>;

/// What a pass does. [`derive(Pass)`](macro@crate::Pass) gives it a name and options, and registers it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not say what it does as a pass",
    note = "write `impl Pass for {Self} {{ fn run(&self, ir: &mut Ir<'_>, root: Op) -> PassResult {{ ... }} }}`"
)]
pub trait Pass: PassDef + Send + Sync + 'static {
    /// Transforms `root`, which is valid and isolated, and all that it holds. `root` itself must not be erased.
    ///
    /// `ir` is the whole module, to read and to change. A pass that needs only one function at a time implements
    /// [`LocalPass`] instead, and then runs in parallel.
    fn run(&self, ir: &mut Ir<'_>, root: Op) -> PassResult;

    /// Whether it is a [`LocalPass`]. Only that trait can say so.
    #[doc(hidden)]
    fn locality(&self) -> Option<local::Locality> {
        None
    }
}

/// What [`derive(Pass)`](macro@crate::Pass) implements.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not declared as a pass",
    note = "add `#[derive(Pass)]` to it"
)]
pub trait PassDef {
    /// What the declaration says.
    fn schema(&self) -> &'static PassSchema;

    /// Sets the option at a position of the schema from its text, or says what was expected.
    fn set_option(&mut self, position: usize, text: &str) -> Result<(), String>;
}

/// One kind of pass.
#[non_exhaustive]
pub struct PassSchema {
    /// Its name in a pipeline, which is also its flag.
    pub name: &'static str,
    /// The doc comment.
    pub doc: &'static str,
    /// The dialect that must be loaded for it to exist.
    pub dialect: &'static str,
    /// The only kind of op that it runs on, if it cannot run on all.
    pub on: Option<fn() -> &'static OpSchema>,
    /// Its options.
    pub options: &'static [OptionSchema],
    /// The pass with its default options.
    pub create: fn() -> Box<dyn Pass>,
}

impl Context {
    /// The passes of the loaded dialects, sorted by name.
    ///
    /// # Panics
    /// If two have one name.
    pub fn passes(&self) -> Vec<&'static PassSchema> {
        let all = inventory::iter::<expansion::PassRegistration>().map(|entry| entry.0);
        let mut passes: Vec<_> = all.filter(|pass| self.has_dialect(pass.dialect)).collect();
        passes.sort_by_key(|pass| pass.name);
        for pair in passes.windows(2) {
            assert!(pair[0].name != pair[1].name, "two passes are named `{}`", pair[0].name);
        }
        passes
    }
}
