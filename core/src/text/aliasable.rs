//! What can have an alias, for reading and for printing.

use crate::Context;
use crate::attrs::Location;
use crate::entity::Child;

/// A type, an attribute or a location.
#[derive(Clone, Copy)]
pub(crate) enum Aliasable {
    Entity(Child),
    /// A file may have one for each op, so they are not made attributes without need.
    Location(Location),
}

impl Aliasable {
    /// An entity if the location is one already.
    #[inline]
    pub(crate) fn of(location: Location) -> Self {
        location.as_interned().map_or(Self::Location(location), |attr| Self::Entity(attr.into()))
    }

    #[inline]
    pub(crate) fn to_child(self, ctx: &Context) -> Child {
        match self {
            Self::Entity(child) => child,
            Self::Location(location) => location.to_attr(ctx).into(),
        }
    }
}
