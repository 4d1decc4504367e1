//! `complex`: arithmetic on complex numbers, whose parts are floats.

mod arithmetic;
mod canonical;
mod parts;
mod semantics;

pub use arithmetic::*;
use opweave::prelude::*;
use opweave::types::ComplexType;
pub use parts::*;

/// The `complex` dialect.
pub static DIALECT: Dialect =
    Dialect::new("complex").depends_on(&[&crate::arith::DIALECT]).constants(parts::materialize);

constraint! {
    /// Complex numbers of floats.
    pub ComplexFloat: Type = "a complex number of floats", |ctx, ty| part_of(ctx, ty).is_some_and(Type::is_float);
}

/// For `from(field, part_of)`: the type of each part of a complex number.
pub fn part_of(ctx: &Context, ty: Type) -> Option<Type> {
    ty.get::<ComplexType>(ctx).map(|complex| complex.0)
}
