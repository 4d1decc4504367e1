//! The text of the builtin types and attributes, and of resources, with reading beside printing.

mod affine;
pub(super) mod affine_operands;
mod attrs;
mod location;
mod opaque;
mod print_elements;
pub(super) mod read_elements;
pub(super) mod resources;
mod types;

use std::any::{Any, TypeId};

use super::{Print, Printer};
use crate::attrs::{
    AffineMap, AffineSet, ArrayAttr, Attr, DenseArray, DenseElements, DenseResource, DenseStrings,
    DictionaryAttr, DistinctAttr, FloatAttr, IntegerAttr, LocationAttr, Opaque, OpaqueAttr, SparseElements,
    StridedLayout, StringAttr, SymbolRef, TypeAttr, UnitAttr,
};
use crate::types::{
    ComplexType, FunctionType, MemRefType, OpaqueType, ScalarType, TensorType, TupleType, VectorType,
};

/// The stem of the alias of every location.
pub(super) const LOCATION_ALIAS: &str = "loc";

/// Prints a builtin type or attribute.
pub(super) fn print(value: &dyn Any, p: &mut Printer<'_>) {
    let kind = value.type_id();
    macro_rules! print_one_of {
        ($($kind:ty),*) => {$(
            if kind == TypeId::of::<$kind>() && let Some(value) = value.downcast_ref::<$kind>() {
                return value.print(p);
            }
        )*};
    }
    // The kinds of which a file has the most come first.
    print_one_of! {
        IntegerAttr, StringAttr, FloatAttr, SymbolRef, LocationAttr, DenseElements, DenseArray, ArrayAttr,
        DictionaryAttr, TypeAttr, FunctionType, MemRefType, TensorType, VectorType, OpaqueAttr, OpaqueType,
        AffineMap, AffineSet, StridedLayout, UnitAttr, DistinctAttr, DenseStrings, DenseResource,
        SparseElements, ComplexType, TupleType, ScalarType
    }
    p.text("<<no syntax>>");
}

/// The stem of the alias under which a file prints a builtin type or attribute.
pub(super) fn alias(value: &dyn Any) -> Option<&'static str> {
    match value.type_id() {
        kind if kind == TypeId::of::<LocationAttr>() => Some(LOCATION_ALIAS),
        kind if kind == TypeId::of::<AffineMap>() => Some("map"),
        kind if kind == TypeId::of::<AffineSet>() => Some("set"),
        kind if kind == TypeId::of::<TupleType>() => {
            (value.downcast_ref::<TupleType>()?.0.len() > 16).then_some("tuple")
        }
        _ => (value.downcast_ref::<DistinctAttr>()?.value != Attr::UNIT).then_some("distinct"),
    }
}

/// Whether printing it numbers it, adds to the file's resources, or bears on the aliases of others.
pub(super) fn is_recorded_in_file(value: &dyn Any) -> bool {
    let names_aliases = |opaque: &Opaque| !opaque.parts.is_empty() || opaque.free_names().next().is_some();
    value.is::<DistinctAttr>() || value.is::<DenseResource>() || Opaque::of(value).is_some_and(names_aliases)
}
