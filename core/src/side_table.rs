//! The name under which some modules know a paged array.

#[path = "paged_vec.rs"]
mod paged_vec;

pub(crate) use paged_vec::PagedVec as SideTable;
