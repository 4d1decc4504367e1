//! Finds the places where an op may name symbols, and the symbols that a name there may mean.

use smallvec::SmallVec;

use super::SymbolTables;
use crate::Context;
use crate::attrs::{Location, OpaqueAttr, SymbolRef};
use crate::entity::Child;
use crate::ir::{BlockRef, OpRef, RegionRef};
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
