//! How the type of one field follows from that of another.

use opweave::prelude::*;

use crate::types::ThreadType;

pub fn type_of_spin_fibre(ctx: &Context, ty: Type) -> Option<Type> {
    Some(ty.get::<ThreadType>(ctx)?.fibre_type)
}
