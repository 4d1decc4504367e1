//! `--symbol-dce`

use foldhash::HashSet;

use crate::entity::Child;
use crate::prelude::*;
use crate::symbols::Visibility;
use crate::symbols::references::{parts_of, paths_in_text, scopes_of};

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
    let is_optional = |op: OpRef<'_>| {
        let is_hidden = || match op.visibility() {
            Some(Visibility::Private) => true,
            Some(Visibility::Nested) => root.parent().is_none(),
            _ => false,
        };
        let is_in_table = || op.parent().is_some_and(|parent| parent.has(Traits::SYMBOL_TABLE));
        op.has(Traits::SYMBOL)
            && op.symbol_name().is_some()
            && is_hidden()
            && is_in_table()
            && op.is_unused()
            && filter(op)
    };
    if !root.walk().any(is_optional) {
        return;
    }
    let mut liveness =
        Liveness { pending: vec![root], needed: [root.id()].into_iter().collect(), ..Liveness::default() };
    let mut optional = Vec::new();
    while let Some(symbol) = liveness.pending.pop() {
        let mut walk = symbol.walk();
        while let Some(op) = walk.next() {
            if op != symbol && is_optional(op) {
                optional.push(op.id());
                walk.skip_contents();
            } else {
                liveness.follow_references(op, is_optional);
            }
        }
    }
    optional.retain(|op| !liveness.needed.contains(op));
    ir.erase_ops(&optional);
}

#[derive(Default)]
struct Liveness<'ir> {
    /// The optional symbols that something refers to, and those of them that are still to be searched.
    needed: HashSet<Op>,
    pending: Vec<OpRef<'ir>>,
    /// The attributes and types that have been searched, by the innermost op that may be their symbol table.
    searched: HashSet<(Op, Child)>,
    tables: SymbolTables,
}

impl<'ir> Liveness<'ir> {
    fn follow_references(&mut self, op: OpRef<'ir>, is_optional: impl Fn(OpRef<'_>) -> bool) {
        let ctx = op.ctx();
        let mut scopes = scopes_of(op);
        let Some(innermost) = scopes.next() else { return };
        let mut parts = parts_of(op);
        while let Some(part) = parts.pop() {
            let Some(entry) =
                ctx.interner.entry_of(part).filter(|_| self.searched.insert((innermost.id(), part)))
            else {
                continue;
            };
            entry.value.children(&mut |child| parts.push(child));
            let in_text = paths_in_text(ctx, part);
            let (is_text, mut paths) = (in_text.is_some(), in_text.unwrap_or_default());
            if let Child::Attr(attr) = part {
                paths.extend(attr.get::<SymbolRef>(ctx).cloned());
            }
            entry.value.symbols(&mut |path| paths.push(path.clone()));
            for path in paths {
                // Which of the ops around are tables cannot always be known, so each that may be is tried.
                for scope in [innermost].into_iter().chain(scopes.clone()) {
                    let found = self.tables.along(scope, &path).into_iter();
                    self.pending.extend(
                        found.filter(|&symbol| is_optional(symbol) && self.needed.insert(symbol.id())),
                    );
                    // Nothing says in which table unregistered text looks a name up.
                    if scope.is_registered() && scope != op && !is_text {
                        break;
                    }
                }
            }
        }
    }
}
