//! Everything that a dialect or a compiler uses all the time.

pub use crate::attrs::{
    AffineMap, ArrayAttr, Attr, DenseElements, DictionaryAttr, FloatAttr, IntegerAttr, Location, Name,
    StringAttr, SymbolRef,
};
pub use crate::constraints::*;
pub use crate::diagnostic::{Diagnostic, Diagnostics, Source};
pub use crate::ir::{
    Block, BlockRef, Id, Mixed, MixedList, Op, OpRef, OpView, Region, RegionRef, Value, ValueDef, ValueRef,
    Values,
};
pub use crate::number::{ApFloat, ApInt, FloatFormat};
pub use crate::pass::{LocalPass, Pass, PassResult, Pipeline};
pub use crate::rewrite::{
    Changed, Fold, Folded, Greedy, Number, Pattern, PatternSet, Pinning, Rewrite, require,
};
pub use crate::schema::{
    ArrayOf, AttrField, AttrValue, Field, FlatSymbolRef, Inferred, Keyed, OpDef, OperandField, RegionField,
    ResultField, SuccessorField, SymbolName, Tagged, Traits, UnitField,
};
pub use crate::symbols::SymbolTables;
pub use crate::text::{
    Directive, DirectiveSyntax, OpParser, OpSyntax, ParseResult, Parser, PrintOptions, Printer,
};
pub use crate::types::{Dim, FunctionType, MemRefType, TensorType, Type, VectorType};
pub use crate::verify::{SymbolUser, Verify, VerifyResult};
pub use crate::{Builder, Context, Dialect, Ir, canonical_forms, constraint, ensure, semantics};
pub use opweave_macros::{
    Attr, Directive, Enum, Group, Op, Pass, Type, attr_interface, op_interface, rules, type_interface,
};
