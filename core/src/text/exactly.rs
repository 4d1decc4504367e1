//! Types and attributes that a declaration gives by their text.

use std::sync::{PoisonError, RwLock};

use foldhash::HashMap;

use super::read::file::parse_declared;
use crate::attrs::Attr;
use crate::constraints::{Constraint, Exact};
use crate::entity::Child;
use crate::types::Type;
use crate::{Context, Extension};

/// The constraint that allows only the type or attribute with this text: `Exactly("vector<2xf16>")`.
///
/// A format need not show such a type. Its dialect need not be loaded. A text that cannot be read allows nothing.
#[derive(Clone, Copy, Debug)]
pub struct Exactly(pub &'static str);

/// Each text is read once.
#[derive(Default)]
struct Texts(RwLock<HashMap<&'static str, Option<Child>>>);

impl Extension for Texts {
    fn new(_: &Context) -> Self {
        Self::default()
    }
}

impl Exactly {
    fn value(self, ctx: &Context) -> Option<Child> {
        let Texts(known) = ctx.extension();
        if let Some(&value) = known.read().unwrap_or_else(PoisonError::into_inner).get(self.0) {
            return value;
        }
        let value = parse_declared(ctx, self.0).ok();
        known.write().unwrap_or_else(PoisonError::into_inner).insert(self.0, value);
        value
    }
}

impl Exact for Exactly {
    const IS_EXACT: bool = true;
}

macro_rules! constraints {
    ($($subject:ty: $narrow:path;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl Constraint<$subject> for Exactly {
            fn accepts(&self, ctx: &Context, subject: $subject) -> bool {
                self.value(ctx) == Some(subject.into())
            }

            fn describe(&self) -> String {
                format!("`{}`", self.0)
            }

            fn only(&self, ctx: &Context) -> Option<$subject> {
                $narrow(self.value(ctx)?)
            }

            fn name(&self) -> Option<&'static str> {
                self.0.strip_prefix(['!', '#'])?.split('<').next().filter(|name| name.contains('.'))
            }
        }
    )*};
}

constraints! {
    Type: Child::as_type;
    Attr: Child::as_attr;
}

/// The attribute of `default_text = "..."`.
pub fn default_from_text(ctx: &Context, text: &str) -> Attr {
    match parse_declared(ctx, text) {
        Ok(Child::Attr(attr)) => attr,
        Ok(Child::Type(ty)) => ctx.attr(crate::attrs::TypeAttr(ty)),
        Err(error) => panic!("the `default_text` of a field is no attribute: `{text}`: {error}"),
    }
}
