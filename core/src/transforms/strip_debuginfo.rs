//! `--strip-debuginfo`

use crate::prelude::*;

/// Forgets where all ops and block arguments come from.
#[derive(Pass, Default)]
#[pass(name = "strip-debuginfo")]
pub struct StripDebuginfo;

impl LocalPass for StripDebuginfo {
    /// The module has a location too.
    const SEES_WHOLE_MODULE: bool = true;

    fn run_on_unit(&self, ir: &mut Ir<'_>, root: Op) -> PassResult {
        let (mut ops, mut arguments) = (Vec::new(), Vec::new());
        for op in ir.op(root).walk() {
            ops.push(op.id());
            arguments.extend(op.regions().iter().flat_map(RegionRef::blocks).flat_map(BlockRef::arguments));
        }
        ops.into_iter().for_each(|op| ir.set_location(op, Location::UNKNOWN));
        arguments.into_iter().for_each(|argument| ir.set_value_location(argument, Location::UNKNOWN));
        Ok(())
    }
}
