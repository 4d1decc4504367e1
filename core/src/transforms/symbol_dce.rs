//! `--symbol-dce`

use bstr::ByteSlice;
use foldhash::HashSet;

use crate::attrs::{Opaque, OpaqueAttr};
use crate::entity::Child;
use crate::prelude::*;
use crate::symbols::Visibility;
use crate::types::OpaqueType;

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
    let mut marks =
        Marks { pending: vec![root], needed: [root.id()].into_iter().collect(), ..Marks::default() };
    let mut optional = Vec::new();
    while let Some(symbol) = marks.pending.pop() {
        let mut walk = symbol.walk();
        while let Some(op) = walk.next() {
            if op != symbol && is_optional(op) {
                optional.push(op.id());
                walk.skip_contents();
            } else {
                marks.follow_references(op, is_optional);
            }
        }
    }
    optional.retain(|op| !marks.needed.contains(op));
    ir.erase_ops(&optional);
}

#[derive(Default)]
struct Marks<'ir> {
    /// The optional symbols that something refers to, and those of them that are still to be searched.
    needed: HashSet<Op>,
    pending: Vec<OpRef<'ir>>,
    /// The attributes and types that have been searched, by the innermost op that may be their symbol table.
    searched: HashSet<(Op, Child)>,
    tables: SymbolTables,
}

impl<'ir> Marks<'ir> {
    fn follow_references(&mut self, op: OpRef<'ir>, is_optional: impl Fn(OpRef<'_>) -> bool) {
        let ctx = op.ctx();
        let mut scopes = op
            .ancestors()
            .filter(|outer| outer.may_have(Traits::SYMBOL_TABLE) && !outer.regions().is_empty());
        let Some(innermost) = scopes.next() else { return };
        let mut parts: Vec<Child> =
            op.stored_attrs().map(Child::from).chain(op.results().types().map(Child::from)).collect();
        while let Some(part) = parts.pop() {
            let Some(entry) =
                ctx.interner.entry_of(part).filter(|_| self.searched.insert((innermost.id(), part)))
            else {
                continue;
            };
            entry.value.children(&mut |child| parts.push(child));
            let mut paths = references(ctx, part);
            entry.value.symbols(&mut |path| paths.push(path.clone()));
            for path in paths {
                // Which of the ops around are tables cannot always be known, so each that may be is tried.
                for scope in [innermost].into_iter().chain(scopes.clone()) {
                    let mut found = Some(scope);
                    for &name in [&path.root].into_iter().chain(&path.nested) {
                        found = found.and_then(|table| self.tables.lookup_in(table, name));
                        self.pending.extend(
                            found.filter(|&symbol| is_optional(symbol) && self.needed.insert(symbol.id())),
                        );
                    }
                    if scope.is_registered() && scope != op {
                        break;
                    }
                }
            }
        }
    }
}

/// The symbols that an attribute or a type names itself, or seems to name if it is unregistered.
fn references(ctx: &Context, part: Child) -> Vec<SymbolRef> {
    let opaque: Option<&Opaque> = match part {
        Child::Attr(attr) => match attr.get::<SymbolRef>(ctx) {
            Some(path) => return vec![path.clone()],
            None => attr.get::<OpaqueAttr>(ctx).map(|attr| &attr.opaque),
        },
        Child::Type(ty) => ty.get::<OpaqueType>(ctx).map(|ty| &ty.0),
    };
    let name = |text: &[u8]| {
        let is_end = |byte: &u8| !byte.is_ascii_alphanumeric() && !b"_$.-".contains(byte);
        let name = match text.strip_prefix(b"\"") {
            Some(quoted) => quoted.split_str("\"").next(),
            None => text.split(is_end).next(),
        };
        Name::new(ctx, name.unwrap_or_default())
    };
    let mut paths: Vec<SymbolRef> = Vec::new();
    let mut continues = false;
    for text in opaque.into_iter().flat_map(|opaque| opaque.body.split_str("@").skip(1)) {
        match paths.last_mut().filter(|_| continues) {
            Some(path) => path.nested.push(name(text)),
            None => paths.push(name(text).into()),
        }
        continues = text.ends_with(b"::");
    }
    paths
}
