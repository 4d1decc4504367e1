//! Passes that need only one op of the module at a time.

use super::{Pass, PassDef, PassResult};
use crate::ir::{Ir, Op};

/// A pass that works on one *unit* at a time: one op of the outermost module, such as a function. Units are
/// transformed in parallel, and each goes through a whole run of local passes while it is in the cache.
///
/// The pass gets an [`Ir`] whose module holds only the unit. What it can see and do is the same for a module of any
/// size, and on any number of threads:
/// - It may change, replace or erase the unit, and add ops beside it.
/// - It may read the module's attributes and resources. Changing them is an error.
/// - Looking up a symbol finds the others too, as they were before the run of local passes. They lie in another
///   `Ir`, to read only. The body of a function there is one unregistered op, which may do anything.
/// - An error that several units give in the same words and at the same place is reported once.
///
/// A module with values at its top level is a single unit. A pass that needs more implements [`Pass`].
///
/// ```
/// use opweave::prelude::*;
///
/// /// Forgets where ops come from.
/// #[derive(Pass, Default)]
/// #[pass(name = "forget-locations")]
/// pub struct ForgetLocations;
///
/// impl LocalPass for ForgetLocations {
///     fn run_on_unit(&self, unit: &mut Ir<'_>, root: Op) -> PassResult {
///         for op in unit.op(root).walk().skip(1).map(OpRef::id).collect::<Vec<_>>() {
///             unit.set_location(op, Location::UNKNOWN);
///         }
///         Ok(())
///     }
/// }
///
/// let ctx = Context::new(&[]);
/// let mut ir = Ir::parse(&ctx, "module @a {} module @b {}")?;
/// Pipeline::new().then(ForgetLocations).run(&mut ir)?;
/// assert!(ir.body().ops().all(|op| op.location() == Location::UNKNOWN));
/// # Ok::<(), Diagnostics>(())
/// ```
pub trait LocalPass: PassDef + Send + Sync + 'static {
    /// Whether it gets the whole module, on one thread, where a pipeline runs it on the outermost module itself. That
    /// suits a pass that does more when it sees all calls. Nested, as in `func.func(sccp)`, it is still local.
    const SEES_WHOLE_MODULE: bool = false;

    /// Transforms `root`, which is the module around the unit or, in a nested pipeline, an op in it. `root` is valid
    /// and isolated, and must not be erased.
    fn run_on_unit(&self, unit: &mut Ir<'_>, root: Op) -> PassResult;
}

/// Proof that a pass is a [`LocalPass`].
pub struct Locality {
    pub(super) sees_whole_module: bool,
}

#[diagnostic::do_not_recommend]
impl<P: LocalPass> Pass for P {
    fn run(&self, ir: &mut Ir<'_>, root: Op) -> PassResult {
        self.run_on_unit(ir, root)
    }

    fn locality(&self) -> Option<Locality> {
        Some(Locality { sees_whole_module: P::SEES_WHOLE_MODULE })
    }
}
