//! The general analyses, and the passes that rest on them.

mod graphs;
mod ranges;
mod scaling;
mod shapes;
mod solvers;

use opweave::prelude::*;

#[track_caller]
fn parse<'c>(ctx: &'c Context, text: &str) -> Ir<'c> {
    Ir::parse(ctx, text).unwrap_or_else(|errors| panic!("{}", errors.render(text.into(), false)))
}

/// The op that has an attribute of this name.
#[track_caller]
fn marked<'ir>(ir: &'ir Ir<'_>, mark: &str) -> OpRef<'ir> {
    ir.root().walk().find(|op| op.attr(mark).is_some()).unwrap()
}
