//! `--symbol-dce`

use foldhash::HashSet;

use crate::prelude::*;
use crate::symbols::references::{References, is_hidden};

/// Removes the symbols that are not public, and that nothing which stays refers to.
///
/// An unregistered op always stays, and so does a symbol whose name is in an unregistered attribute or type.
#[derive(Pass, Default)]
#[pass(name = "symbol-dce")]
pub struct SymbolDce;

impl Pass for SymbolDce {
    fn run(&self, ir: &mut Ir<'_>, root: Op) -> PassResult {
        erase_unused_symbols(ir, root, |_| true);
        Ok(())
    }
}

/// Erases those of the needless symbols in `root` that `filter` accepts.
pub(super) fn erase_unused_symbols(ir: &mut Ir<'_>, root: Op, filter: impl Fn(OpRef<'_>) -> bool) {
    let root = ir.op(root);
    let is_optional = |op: OpRef<'_>| is_hidden(op, root) && op.is_unused() && filter(op);
    if !root.walk().any(is_optional) {
        return;
    }
    // The optional symbols that something refers to, and those of them that are still to be searched.
    let (mut needed, mut pending) = (HashSet::default(), vec![root]);
    let (mut optional, mut references) = (Vec::new(), References::default());
    while let Some(symbol) = pending.pop() {
        let mut walk = symbol.walk();
        while let Some(op) = walk.next() {
            if op != symbol && is_optional(op) {
                optional.push(op.id());
                walk.skip_contents();
            } else {
                references.report_new(op, None, &mut |found| {
                    pending.extend((is_optional(found) && needed.insert(found.id())).then_some(found));
                });
            }
        }
    }
    optional.retain(|op| !needed.contains(op));
    ir.erase_ops(&optional);
}
