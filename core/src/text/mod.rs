//! MLIR 22's text, in both directions.
//!
//! [`Parser`] reads tokens, types and attributes, and [`OpParser`] adds values, blocks and regions. [`Printer`]
//! writes all of them. A dialect meets them only where its syntax needs a [`DirectiveSyntax`] or an [`OpSyntax`].

mod aliasable;
mod builtin;
mod directives;
mod exactly;
mod format;
mod print;
mod read;
mod verbatim;

pub use builtin::affine_operands::AffineOperands;
pub use directives::{
    AffineIndices, ArrowTypes, DelimitedIndexList, DimensionList, DynamicIndexList, ParameterList,
    Parameters, ScalableIndexList, Signature, SignatureAttributes, TypedIndexList, WrappedOp,
};
pub use exactly::Exactly;
pub use format::attr_syntax::AttrSyntax;
#[cfg(feature = "driver")]
pub(crate) use format::attr_syntax::FieldSyntax;
pub use format::directive::{Directive, DirectiveSyntax};
pub use format::op::OpSyntax;
pub(crate) use format::op::Syntax;
pub use format::parameter::{AsAttr, Parameter};
pub use print::file::PrintOptions;
#[cfg(feature = "driver")]
pub(crate) use print::file::into_string;
pub use print::names::{ArgumentNames, ArgumentNamesRef, ResultNames, ResultNamesRef};
pub use print::printer::Printer;
pub use print::region::RegionStyle;
pub use print::show::Print;
pub use read::checkpoint::Checkpoint;
#[cfg(feature = "driver")]
pub(crate) use read::file::read_file;
pub use read::literal::Literal;
pub use read::op::{OpParser, OperandName};
pub use read::parser::{ParseResult, Parser};
pub use read::region::Argument;
pub use verbatim::Verbatim;

/// What generated code refers to, through `__private`.
pub(crate) mod expansion {
    pub use super::exactly::default_from_text;
    pub use super::format::directive::{Bind, Constant, Custom, IntoArgument};
    pub use super::format::element::Element;
    pub use super::format::entity::{AliasStem, EntitySyntax, intern_type, parse_stripped};
    pub use super::format::entity_format::EntityFormat;
    pub use super::format::enumeration::{
        enum_attr_syntax, enum_field_syntax, enum_is_next, parse_case, parse_enum_field, print_case,
        print_enum_field,
    };
    pub use super::format::handles::{HandleText, check_handles};
    pub use super::format::op::Syntax;
    pub use crate::entity::body::AnyBody;
    pub use crate::entity::sigil::Sigil;
}
