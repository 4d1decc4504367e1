//! What tells the names of types from those of attributes.

use std::fmt;

/// The character that begins the name of a dialect's type or attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Sigil {
    /// `!`
    Type = b'!',
    /// `#`
    Attr = b'#',
}

impl fmt::Display for Sigil {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", *self as u8 as char)
    }
}
