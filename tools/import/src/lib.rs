//! Turns a dialect in MLIR's ODS into a crate of annotated structs, which its owner then keeps and edits.
//!
//! [`Records`] are what `llvm-tblgen` makes of the source. [`import`] translates one dialect of them into a
//! [`Package`]: the files of a crate, and a list of what was C++ and remains to be written.
//!
//! ```
//! use opweave_import::{Options, Records, import};
//!
//! let records = Records::from_json(br#"{
//!     "!instanceof": {"Dialect": ["Toy_Dialect"], "Op": ["Toy_HaltOp"]},
//!     "Toy_Dialect": {"!name": "Toy_Dialect", "name": "toy"},
//!     "Toy_HaltOp": {"!name": "Toy_HaltOp", "opDialect": {"def": "Toy_Dialect"}, "opName": "halt", "hasVerifier": 1}
//! }"#)?;
//! let package = import(&records, &Options::default())?;
//! assert!(package.files["src/ops.rs"].contains("pub struct Halt {}"));
//! assert!(package.remaining.to_string().contains("verifiers (1): toy.halt"));
//! # Ok::<(), opweave_import::Error>(())
//! ```

mod command_line;
mod constraint;
mod cpp;
mod dialect;
mod entity;
mod enums;
mod error;
mod format;
mod names;
mod op;
mod output;
mod records;
mod remaining;
mod tblgen;

use std::path::PathBuf;

pub use self::command_line::main;
use self::dialect::Importer;
pub use self::error::Error;
pub use self::output::Package;
pub use self::records::Records;
pub use self::remaining::Remaining;

/// What to import, and how.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The name of the dialect. It may be left out if only one has ops.
    pub dialect: Option<String>,
    /// The absolute path of a checkout of opweave, whose crates are used instead of the released ones.
    pub checkout: Option<PathBuf>,
    /// Whether summaries and descriptions are left out.
    pub omits_docs: bool,
}

/// Translates one dialect of `records`. This touches no file.
pub fn import(records: &Records, options: &Options) -> Result<Package, Error> {
    let mut importer = Importer::new(records, options)?;
    let ops = importer.ops();
    let entities = importer.entities();
    Ok(importer.package(ops, entities))
}
