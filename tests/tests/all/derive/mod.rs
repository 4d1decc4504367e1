//! Each feature of the macros, as the author of a dialect uses it. The ops belong to the dialect `t`.

mod attributes;
mod catalog;
mod directives;
mod entities;
mod formats;
mod functions;
mod groups;
mod index_lists;
mod inference;
mod interfaces;
pub mod keyed;
mod names;
pub mod operands;
mod properties;
mod relations;
mod replacing;
mod traits;
mod unqualified;
mod verbatim;
mod verifier_cache;

use std::sync::LazyLock;

use opweave::prelude::*;
use opweave::testing::reads_back;

static DIALECT: Dialect = Dialect::new("t");

pub static CTX: LazyLock<Context> =
    LazyLock::new(|| Context::new(&[&DIALECT, &opweave_standard::DIALECT]).allow_unregistered(true));

fn in_block(text: &str) -> String {
    let arguments = "%arg0: i32, %arg1: i32, %arg2: f32, %arg3: index, %arg4: i1, %arg5: vector<2xf32>";
    format!("\"x.body\"() ({{\n^bb0({arguments}):\n{text}\n}}) : () -> ()")
}

/// Reads `text` in a block whose arguments are `i32, i32, f32, index, i1, vector<2xf32>`.
#[track_caller]
pub fn read(text: &str) -> Ir<'static> {
    let ir = Ir::parse(&CTX, &in_block(text)).unwrap();
    reads_back(&ir).unwrap_or_else(|why| panic!("{why}"));
    ir
}

/// The block that [`read`] puts its text in.
pub fn block<'ir>(ir: &'ir Ir<'_>) -> BlockRef<'ir> {
    ir.body().first_op().unwrap().region(0).entry().unwrap()
}

fn arguments(ir: &Ir<'_>) -> [Value; 6] {
    block(ir).arguments().to_vec().try_into().unwrap()
}

fn first<'ir, V: OpView<'ir>>(ir: &'ir Ir<'_>) -> V {
    block(ir).ops().find_map(OpRef::cast).unwrap()
}

/// Adds an op to the block, and checks nothing.
fn append<O: OpDef>(ir: &mut Ir<'_>, op: O) -> Id<O> {
    let block = block(ir).id();
    Builder::at_end(ir, block).insert(op)
}

/// The text of the block's first op, which must be valid and read back.
#[track_caller]
fn text_of(ir: &Ir<'_>) -> String {
    ir.verify().unwrap();
    reads_back(ir).unwrap_or_else(|why| panic!("{why}"));
    first::<OpRef<'_>>(ir).to_string()
}

fn generic_text_of(ir: &Ir<'_>) -> String {
    first::<OpRef<'_>>(ir).to_text(PrintOptions { generic: true, ..PrintOptions::default() })
}

#[track_caller]
fn assert_prints(text: &str, printed: &str) {
    assert_eq!(text_of(&read(text)), printed);
}

#[track_caller]
fn assert_stable(text: &str) {
    assert_prints(text, text);
}

#[track_caller]
fn assert_refused(text: &str, message: &str) {
    let errors = Ir::parse(&CTX, &in_block(text)).unwrap_err();
    assert!(errors[0].error().text.contains(message), "{errors}");
}
