//! Prints text: tokens, then types and attributes, then ops, regions and files.

mod alias_graph;
mod aliases;
pub(super) mod buffer;
mod cache;
pub(super) mod entity;
pub(super) mod file;
mod file_writer;
pub(super) mod names;
mod op;
pub(super) mod printer;
pub(super) mod region;
pub(super) mod show;
