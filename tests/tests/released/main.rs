//! The programs that the released docs show, as they were released. They must keep working, so they are never updated.

pub mod jobs;
mod readme;
mod tutorial;
