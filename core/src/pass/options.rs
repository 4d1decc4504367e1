//! The options of passes, and how their values are read.

use crate::schema::Enumeration;

/// One option of a pass.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct OptionSchema {
    /// The name of its field, with dashes.
    pub name: &'static str,
    /// The doc comment.
    pub doc: &'static str,
}

/// A type that an option of a pass can have.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be an option of a pass",
    note = "use `bool`, a number, `String`, a `#[derive(Enum)]`, or an `Option` or `Vec` of those; or implement `OptionValue`"
)]
pub trait OptionValue: Sized {
    /// Reads the text after `=`, which is empty if there is no `=`. The error says what was expected, such as
    /// "a number".
    fn parse(text: &str) -> Result<Self, String>;
}

impl OptionValue for bool {
    fn parse(text: &str) -> Result<Self, String> {
        match text {
            "" | "true" | "True" | "TRUE" | "1" => Ok(true),
            "false" | "False" | "FALSE" | "0" => Ok(false),
            _ => Err("`true` or `false`".into()),
        }
    }
}

macro_rules! numbers {
    ($($number:ident)*) => {$(
        impl OptionValue for $number {
            fn parse(text: &str) -> Result<Self, String> {
                text.parse().map_err(|_| concat!("a number that fits `", stringify!($number), "`").into())
            }
        }
    )*};
}

numbers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize f32 f64);

impl OptionValue for String {
    fn parse(text: &str) -> Result<Self, String> {
        Ok(text.into())
    }
}

impl<E: Enumeration> OptionValue for E {
    fn parse(text: &str) -> Result<Self, String> {
        let names = || E::CASES.iter().map(|&(_, name)| name).collect::<Vec<_>>().join("`, `");
        E::from_name(text).ok_or_else(|| format!("one of `{}`", names()))
    }
}

impl<T: OptionValue> OptionValue for Option<T> {
    fn parse(text: &str) -> Result<Self, String> {
        T::parse(text).map(Some)
    }
}

/// Items with commas between.
impl<T: OptionValue> OptionValue for Vec<T> {
    fn parse(text: &str) -> Result<Self, String> {
        text.split_terminator(',').map(|item| T::parse(item.trim())).collect()
    }
}
