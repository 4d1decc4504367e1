//! Constraints on builtin attributes.

use super::{Numbers, on_parts};
use crate::attrs::{
    AffineMap, AffineSet, ArrayAttr, Attr, DenseArray, DenseElements, DictionaryAttr, FloatAttr, IntegerAttr,
    StringAttr, SymbolRef, TypeAttr,
};
use crate::constraints::Constraint;
use crate::{Context, constraint};

constraint! {
    /// Integers of any type.
    pub AnyIntegerAttr: Attr = "an integer", |ctx, attr| attr.is::<IntegerAttr>(ctx);
    /// Floats of any format.
    pub AnyFloatAttr: Attr = "a float", |ctx, attr| attr.is::<FloatAttr>(ctx);
    /// `true` and `false`.
    pub AnyBoolAttr: Attr = "`true` or `false`", |_, attr| attr == Attr::TRUE || attr == Attr::FALSE;
    /// Strings.
    pub AnyStringAttr: Attr = "a string", |ctx, attr| attr.is::<StringAttr>(ctx);
    /// Lists of attributes.
    pub AnyArrayAttr: Attr = "a list", |ctx, attr| attr.is::<ArrayAttr>(ctx);
    /// Dictionaries.
    pub AnyDictionaryAttr: Attr = "a dictionary", |ctx, attr| attr.is::<DictionaryAttr>(ctx);
    /// Types.
    pub AnyTypeAttr: Attr = "a type", |ctx, attr| attr.is::<TypeAttr>(ctx);
    /// Affine maps.
    pub AnyAffineMapAttr: Attr = "an affine map", |ctx, attr| attr.is::<AffineMap>(ctx);
    /// Affine sets.
    pub AnyAffineSetAttr: Attr = "an affine set", |ctx, attr| attr.is::<AffineSet>(ctx);
    /// References to symbols.
    pub AnySymbolRefAttr: Attr = "a reference to a symbol", |ctx, attr| attr.is::<SymbolRef>(ctx);
    /// References to symbols of the nearest table.
    pub AnyFlatSymbolRefAttr: Attr = "a reference such as `@name`", |ctx, attr| {
        attr.get::<SymbolRef>(ctx).is_some_and(|path| path.nested.is_empty())
    };
    /// The elements of a shaped type: dense, sparse or as a resource.
    pub AnyElementsAttr: Attr = "the elements of a shaped type", |ctx, attr| attr.is_elements(ctx);
    /// The numbers of a shaped type, as `dense<...>`.
    pub AnyDenseElementsAttr: Attr = "a dense constant", |ctx, attr| attr.is::<DenseElements>(ctx);
}

on_parts! {
    /// Integer attributes with such a value: `Within(0..=7)`, `Within([1, 2, 4])`.
    Within(values: Numbers) on Attr = "{}", |ctx, attr| attr.to_i64(ctx).is_some_and(|value| values.has(value));
    /// Lists and dense arrays with so many items.
    Length(lengths: Numbers) on Attr = "a list of {} items",
        |ctx, attr| length(ctx, attr).is_some_and(|length| lengths.has(length as i64));
    /// Lists whose items satisfy the constraint.
    Items(item: Constraint<Attr>) on Attr = "a list in which each item is {}",
        |ctx, attr| attr.get::<ArrayAttr>(ctx).is_some_and(|list| list.0.iter().all(|&attr| item.accepts(ctx, attr)));
    /// Dense arrays whose element type satisfies the constraint.
    DenseArrayOf(element: Constraint) on Attr = "an `array` of {}",
        |ctx, attr| attr.get::<DenseArray>(ctx).is_some_and(|array| element.accepts(ctx, array.element()));
    /// Dense arrays of integers that each have such a value.
    EachWithin(values: Numbers) on Attr = "an `array` in which each item is {}", |ctx, attr| {
        let items = attr.get::<DenseArray>(ctx).and_then(|array| array.ints(array.element()));
        items.is_some_and(|items| items.iter().all(|&item| values.has(item)))
    };
    /// Attributes whose own type satisfies the constraint: `OfType(I32)` has `1 : i32`.
    OfType(own: Constraint) on Attr = "an attribute whose type is {}",
        |ctx, attr| attr.ty(ctx).is_some_and(|ty| own.accepts(ctx, ty));
    /// Attributes that hold a type which satisfies the constraint: `Holds(Float)` has `f32`.
    Holds(held: Constraint) on Attr = "{}",
        |ctx, attr| attr.get::<TypeAttr>(ctx).is_some_and(|attr| held.accepts(ctx, attr.0));
}

/// For a [`Part`](super::Part) that is a number.
#[diagnostic::do_not_recommend]
impl<N: Numbers> Constraint<i64> for Within<N> {
    fn accepts(&self, _: &Context, value: i64) -> bool {
        self.0.has(value)
    }

    fn describe(&self) -> String {
        self.0.describe()
    }
}

fn length(ctx: &Context, attr: Attr) -> Option<usize> {
    let of_list = attr.get::<ArrayAttr>(ctx).map(|list| list.0.len());
    of_list.or_else(|| attr.get::<DenseArray>(ctx).map(array_length))
}

/// An item of over 64 bits is stored byte by byte.
fn array_length(array: &DenseArray) -> usize {
    let bits = array.element().bit_width().filter(|&bits| bits > 64);
    array.words.len() / bits.map_or(1, |bits| bits.div_ceil(8) as usize)
}
