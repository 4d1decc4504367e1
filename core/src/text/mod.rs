//! MLIR 22's text, in both directions.
//!
//! [`Parser`] reads tokens, types and attributes, and [`OpParser`] adds values, blocks and regions. [`Printer`]
//! writes all of them. A dialect meets them only where its syntax needs a [`Directive`] or an [`OpSyntax`].

mod aliases;
mod buffer;
mod cutter;
mod dictionary;
mod entities;
mod filler;
mod format;
mod format_limits;
mod keyed;
mod literal;
mod meanings;
mod merge_scopes;
mod name_table;
mod names;
mod parameter;
mod parse_fields;
mod parse_file;
mod parse_finish;
mod parse_op;
mod parse_parallel;
mod parse_region;
mod parser;
mod placeholders;
mod print_file;
mod print_op;
mod print_region;
mod printer;
mod resources;
mod scopes;
mod spelling;

pub(crate) use buffer::Snippet;
pub use format::{Custom, Directive, Element, OpSyntax, Syntax};
pub use literal::Literal;
pub use names::{ResultNames, ResultNamesRef};
pub use parameter::Parameter;
#[cfg(feature = "driver")]
pub(crate) use parse_file::read_file;
pub use parse_op::{OpParser, OperandName};
pub use parse_region::Argument;
pub(crate) use parser::suffix_length;
pub use parser::{Mark, ParseResult, Parser};
pub use print_file::PrintOptions;
#[cfg(feature = "driver")]
pub(crate) use print_file::into_string;
pub use print_region::RegionStyle;
pub(crate) use printer::write_scalar_type;
pub use printer::{Print, Printer, Shown};
