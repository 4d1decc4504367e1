//! The attributes.

use opweave::constraints::catalog::Named;
use opweave::prelude::*;
use opweave::text::AsAttr;

use crate::enums::{Twist, Weave};

/// The direction of a thread's twist.
#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "loom.twist", format = "`(` $value `)`")]
pub struct TwistAttr {
    pub value: Twist,
}

/// A pattern that repeats.
#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "loom.pattern", alias = "pattern", format = "`<` struct(params) `>`")]
pub struct PatternAttr {
    pub weave: Weave,
    #[param(name = "repeatAfter")]
    pub repeat_after: Option<AsAttr<Vec<i32>>>,
    #[param(Named("loom.twist"), unqualified)]
    pub twist: Option<Attr>,
    /// Its colour.
    #[param(default = "white".into())]
    pub dye: String,
}

/// Undyed material of any type.
#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "loom.blank")]
pub struct BlankAttr {
    #[param(self_type)]
    pub ty: Type,
}
