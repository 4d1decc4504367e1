//! Finds the places where an op may name symbols, and the symbols that a name there may mean.

use foldhash::HashSet;
use smallvec::SmallVec;

use super::{SymbolTables, Visibility};
use crate::Context;
use crate::attrs::{Location, OpaqueAttr, SymbolRef};
use crate::entity::Child;
use crate::ir::{BlockRef, Op, OpRef, RegionRef};
use crate::schema::Traits;
use crate::types::OpaqueType;

/// The attributes, types and locations of an op and of the arguments of its blocks.
pub(crate) fn parts_of(op: OpRef<'_>) -> Vec<Child> {
    let arguments = op.regions().iter().flat_map(RegionRef::blocks).flat_map(BlockRef::arguments);
    let locations = arguments.clone().map(|value| op.ir().value(value).location()).chain([op.location()]);
    let attrs = op.stored_attrs().chain(locations.filter_map(Location::as_interned));
    let values = op.operands().iter().chain(op.results()).chain(arguments);
    attrs.map(Child::from).chain(values.map(|value| op.type_of(value).into())).collect()
}

/// The paths that the text of an unregistered attribute or type seems to hold; `None` for any other.
pub(crate) fn paths_in_text(ctx: &Context, part: Child) -> Option<Vec<SymbolRef>> {
    let opaque = match part {
        Child::Attr(attr) => &attr.get::<OpaqueAttr>(ctx)?.opaque,
        Child::Type(ty) => &ty.get::<OpaqueType>(ctx)?.0,
    };
    Some(super::text::paths_in(ctx, &opaque.body))
}

/// `op` and the ops around it that may be symbol tables, innermost first.
pub(crate) fn scopes_of(op: OpRef<'_>) -> impl Iterator<Item = OpRef<'_>> + Clone {
    op.ancestors().filter(|outer| outer.may_have(Traits::SYMBOL_TABLE) && !outer.regions().is_empty())
}

impl SymbolTables {
    /// The symbol for each name of `path` in turn, as far as there is one, if it begins in `table`.
    pub(crate) fn along<'ir>(&mut self, table: OpRef<'ir>, path: &SymbolRef) -> SmallVec<[OpRef<'ir>; 2]> {
        let step =
            |table: &mut OpRef<'ir>, &name| self.lookup_in(*table, name).inspect(|&found| *table = found);
        [&path.root].into_iter().chain(&path.nested).scan(table, step).collect()
    }
}

/// Whether `op` is a symbol that nothing outside `root` can refer to.
pub(crate) fn is_hidden(op: OpRef<'_>, root: OpRef<'_>) -> bool {
    let is_out_of_sight = |table: OpRef<'_>| {
        // A local pass sees only a part of the outermost table.
        let is_whole = op.ir().outline.is_none();
        match op.visibility() {
            Some(Visibility::Private) => is_whole || table.parent().is_some(),
            Some(Visibility::Nested) => is_whole && root.parent().is_none(),
            _ => false,
        }
    };
    op.has(Traits::SYMBOL)
        && op != root
        && op.symbol_name().is_some()
        && op.parent().is_some_and(|table| table.has(Traits::SYMBOL_TABLE) && is_out_of_sight(table))
}

/// Finds all that may refer to a symbol.
#[derive(Default)]
pub(crate) struct References {
    /// The attributes and types that have been searched, by the innermost op that may be their symbol table.
    searched: HashSet<(Op, Child)>,
    tables: SymbolTables,
}

impl References {
    /// Reports the symbols that `op` refers to, or seems to in unregistered text. It may leave out those that it has
    /// reported for another op. One attribute that is just `except` does not count.
    pub(crate) fn report_new<'ir>(
        &mut self,
        op: OpRef<'ir>,
        except: Option<&SymbolRef>,
        report: &mut dyn FnMut(OpRef<'ir>),
    ) {
        let ctx = op.ctx();
        let mut scopes = scopes_of(op);
        let Some(innermost) = scopes.next() else { return };
        let path_of = |part: Child| part.as_attr()?.get::<SymbolRef>(ctx);
        let mut parts = parts_of(op);
        if let Some(position) = except.and_then(|_| parts.iter().position(|&part| path_of(part) == except)) {
            parts.remove(position);
        }
        while let Some(part) = parts.pop() {
            let Some(entry) =
                ctx.interner.entry_of(part).filter(|_| self.searched.insert((innermost.id(), part)))
            else {
                continue;
            };
            entry.value.children(&mut |child| parts.push(child));
            let in_text = paths_in_text(ctx, part);
            let (is_text, mut paths) = (in_text.is_some(), in_text.unwrap_or_default());
            paths.extend(path_of(part).cloned());
            entry.value.symbols(&mut |path| paths.push(path.clone()));
            for path in paths {
                // Which of the ops around are tables cannot always be known, so each that may be is tried.
                for scope in [innermost].into_iter().chain(scopes.clone()) {
                    self.tables.along(scope, &path).into_iter().for_each(&mut *report);
                    // Nothing says in which table unregistered text looks a name up.
                    if scope.is_registered() && scope != op && !is_text {
                        break;
                    }
                }
            }
        }
    }
}
