//! Where an operation or a block argument comes from.

use std::fmt;
use std::hash::BuildHasher;

use super::{Attr, Name};
use crate::Context;
use crate::entity::{AttrDef, Child, Entity, Replacements};

/// A source location.
///
/// Nearly every operation has a file, line and column of its own, so those are packed into the handle
/// whenever they fit, and only other locations are interned.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Location(u64);

const COLUMN_BITS: u32 = 14;
const LINE_BITS: u32 = 25;
const FILE_BITS: u32 = 24;
const PACKED: u64 = 1 << 63;

/// A location spelled out, which is also how it serves as an attribute: `loc("a.c":1:2)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LocationAttr {
    /// `unknown`
    Unknown,
    /// `"a.c":1:2`, or a range such as `"a.c":1:2 to 3:4`.
    File {
        /// The file name.
        file: Name,
        /// The first line and column.
        start: (u32, u32),
        /// The last line and column.
        end: (u32, u32),
    },
    /// `"label"("a.c":1:2)`
    Named(Name, Location),
    /// `callsite(callee at caller)`
    CallSite {
        /// The place in the function that was called.
        callee: Location,
        /// The place of the call.
        caller: Location,
    },
    /// `fused<metadata>[a, b]`
    Fused(Vec<Location>, Option<Attr>),
}

impl Location {
    /// `loc(unknown)`
    pub const UNKNOWN: Self = Self(0);

    /// A line and column of a file.
    #[inline]
    pub fn in_file(ctx: &Context, file: Name, line: u32, column: u32) -> Self {
        let index = file.attr().index();
        if index >> FILE_BITS | line >> LINE_BITS | column >> COLUMN_BITS != 0 {
            return Self::interned(
                ctx,
                LocationAttr::File { file, start: (line, column), end: (line, column) },
            );
        }
        Self(PACKED | (u64::from(index) << LINE_BITS | u64::from(line)) << COLUMN_BITS | u64::from(column))
    }

    /// Any location.
    pub fn new(ctx: &Context, kind: LocationAttr) -> Self {
        match kind {
            LocationAttr::Unknown => Self::UNKNOWN,
            LocationAttr::File { file, start, end } if start == end => {
                Self::in_file(ctx, file, start.0, start.1)
            }
            kind => Self::interned(ctx, kind),
        }
    }

    fn interned(ctx: &Context, kind: LocationAttr) -> Self {
        Self(Attr::to_word(Some(ctx.attr(kind))).into())
    }

    /// One location for several. Unknown and repeated ones are dropped, and like fusions are flattened.
    pub fn fused(ctx: &Context, parts: impl IntoIterator<Item = Location>, metadata: Option<Attr>) -> Self {
        let (mut flat, mut seen) = (Vec::new(), foldhash::HashSet::default());
        for part in parts {
            match part.kind(ctx) {
                LocationAttr::Unknown => {}
                LocationAttr::Fused(inner, other) if other == metadata => flat.extend(inner),
                _ => flat.push(part),
            }
        }
        flat.retain(|&part| seen.insert(part));
        match (&flat[..], metadata) {
            ([], None) => Self::UNKNOWN,
            ([only], None) => *only,
            ([], _) => Self::interned(ctx, LocationAttr::Fused(vec![Self::UNKNOWN], metadata)),
            _ => Self::interned(ctx, LocationAttr::Fused(flat, metadata)),
        }
    }

    /// The location spelled out.
    pub fn kind(self, ctx: &Context) -> LocationAttr {
        if self.0 & PACKED == 0 {
            let kind = self.as_interned().and_then(|attr| attr.get::<LocationAttr>(ctx));
            return kind.cloned().unwrap_or(LocationAttr::Unknown);
        }
        let field = |shift: u32, bits: u32| (self.0 >> shift) as u32 & ((1 << bits) - 1);
        let start = (field(COLUMN_BITS, LINE_BITS), field(0, COLUMN_BITS));
        LocationAttr::File {
            file: Name(Attr::of_name(field(COLUMN_BITS + LINE_BITS, FILE_BITS))),
            start,
            end: start,
        }
    }

    /// A hash that is nearly the same in its low bits for nearby lines, so that they share cache lines in a table.
    pub(crate) fn nearby_hash(self, hasher: &impl BuildHasher) -> u64 {
        const DETAIL: u64 = 31 << COLUMN_BITS | 63;
        let (area, line) = (hasher.hash_one(self.0 & !DETAIL), self.0 >> COLUMN_BITS & 31);
        area.wrapping_add(2 * line) ^ (line << 59) ^ (self.0 << 57)
    }

    pub(crate) fn as_interned(self) -> Option<Attr> {
        Attr::from_word(self.0.try_into().ok()?)
    }

    /// The location as an attribute.
    pub fn to_attr(self, ctx: &Context) -> Attr {
        self.as_interned().unwrap_or_else(|| ctx.attr(self.kind(ctx)))
    }

    /// The location that an attribute holds.
    pub fn from_attr(ctx: &Context, attr: Attr) -> Option<Self> {
        attr.get::<LocationAttr>(ctx).map(|kind| Self::new(ctx, kind.clone()))
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "loc#{:x}", self.0)
    }
}

impl LocationAttr {
    /// The location, if it lives in its handle.
    pub(crate) fn packed(&self, ctx: &Context) -> Option<Location> {
        let plain =
            matches!(self, Self::Unknown | Self::File { .. }).then(|| Location::new(ctx, self.clone()));
        plain.filter(|location| location.as_interned().is_none())
    }

    pub(crate) fn metadata(&self) -> Option<Attr> {
        if let Self::Fused(_, metadata) = self { *metadata } else { None }
    }

    /// The locations that are printed inside this one.
    pub(crate) fn parts(&self) -> Vec<Location> {
        match self {
            Self::Unknown | Self::File { .. } | Self::Named(_, Location::UNKNOWN) => Vec::new(),
            Self::Named(_, inner) => vec![*inner],
            Self::CallSite { callee, caller } => vec![*callee, *caller],
            Self::Fused(parts, _) => parts.clone(),
        }
    }
}

impl AttrDef for LocationAttr {}

impl Entity for LocationAttr {
    fn children(&self, visit: &mut dyn FnMut(Child)) {
        self.parts().into_iter().filter_map(Location::as_interned).for_each(|part| visit(part.into()));
        self.metadata().into_iter().for_each(|attr| visit(attr.into()));
    }

    fn rebuild(&self, new: &mut Replacements<'_>) -> Result<Child, String> {
        let copy = match *self {
            Self::Unknown | Self::File { .. } => self.clone(),
            Self::Named(name, inner) => Self::Named(name, new.location(inner)?),
            Self::CallSite { callee, caller } => {
                Self::CallSite { callee: new.location(callee)?, caller: new.location(caller)? }
            }
            Self::Fused(ref parts, metadata) => {
                let parts: Vec<_> = parts.iter().map(|&part| new.location(part)).collect::<Result<_, _>>()?;
                let fused = Location::fused(new.ctx(), parts, metadata.map(|attr| new.attr(attr)));
                fused.kind(new.ctx())
            }
        };
        new.finish_attr(copy)
    }
}
