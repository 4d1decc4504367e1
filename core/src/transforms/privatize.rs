//! `--symbol-privatize`

use foldhash::HashSet;

use crate::prelude::*;

/// Makes the symbols directly inside a table private, so that other passes may change or remove them.
#[derive(Pass, Default)]
#[pass(name = "symbol-privatize")]
pub struct SymbolPrivatize {
    /// The names of those that stay as they are.
    pub exclude: Vec<String>,
}

impl Pass for SymbolPrivatize {
    fn run(&self, ir: &mut Ir<'_>, root: Op) -> PassResult {
        let ctx = ir.ctx();
        let excluded: HashSet<_> = self.exclude.iter().map(|name| Name::new(ctx, name)).collect();
        let is_chosen = |op: &OpRef<'_>| {
            op.has(Traits::SYMBOL) && op.symbol_name().is_some_and(|name| !excluded.contains(&name))
        };
        let ops = ir.op(root).regions().iter().flat_map(RegionRef::ops);
        for symbol in ops.filter(is_chosen).map(OpRef::id).collect::<Vec<_>>() {
            ir.set_attr(symbol, "sym_visibility", Some(Attr::string(ctx, "private")));
        }
        Ok(())
    }
}
