//! How a declaration carries its syntax without knowing what that is.

use std::any::Any;

/// The syntax of an op, a type or an attribute, which only the module `text` can make and look into.
#[derive(Clone, Copy, Debug)]
pub struct SyntaxRef(Option<&'static (dyn Any + Send + Sync)>);

impl SyntaxRef {
    /// No syntax of its own: the generic form of an op, and the full text of an attribute.
    pub const STANDARD: Self = Self(None);

    /// For generated code.
    #[doc(hidden)]
    pub const fn new(syntax: &'static (dyn Any + Send + Sync)) -> Self {
        Self(Some(syntax))
    }

    #[inline]
    pub(crate) fn get<T: Any>(self) -> Option<&'static T> {
        self.0?.downcast_ref()
    }
}
