//! What an option such as `name = "toy.add"` can hold, and structs of options.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::Parse;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Expr, Ident, LitInt, LitStr, Meta, Path, Token};

/// The value of an option.
pub(crate) trait OptionValue: Sized {
    /// `None` if the option does not have the right form.
    fn read(option: &Meta) -> Option<Self>;
}

/// A struct with a field for each option.
pub(crate) trait Options: Default {
    const NAMES: &[&str];

    /// `None` if the option does not have the right form.
    fn set(&mut self, name: &str, option: &Meta) -> Option<()>;
}

/// Declares a struct of [`Options`].
macro_rules! options {
    ($visibility:vis struct $name:ident { $($field:ident: $ty:ty,)* }) => {
        #[derive(Default)]
        $visibility struct $name {
            $($visibility $field: $ty,)*
        }

        impl crate::option_value::Options for $name {
            const NAMES: &[&str] = &[$(stringify!($field)),*];

            fn set(&mut self, name: &str, option: &syn::Meta) -> Option<()> {
                match name {
                    $(stringify!($field) => self.$field = crate::option_value::OptionValue::read(option)?,)*
                    _ => return None,
                }
                Some(())
            }
        }
    };
}
pub(crate) use options;

impl<T: OptionValue> OptionValue for Option<T> {
    fn read(option: &Meta) -> Option<Self> {
        T::read(option).map(Some)
    }
}

/// What follows the `=`.
fn assigned<T: Parse>(option: &Meta) -> Option<T> {
    syn::parse2(option.require_name_value().ok()?.value.to_token_stream()).ok()
}

macro_rules! assigned_values {
    ($($ty:ty)*) => {$(
        impl OptionValue for $ty {
            fn read(option: &Meta) -> Option<Self> {
                assigned(option)
            }
        }
    )*};
}

assigned_values!(Expr Ident LitStr Path);

impl OptionValue for u32 {
    fn read(option: &Meta) -> Option<Self> {
        assigned::<LitInt>(option)?.base10_parse().ok()
    }
}

/// A word that is there or not.
#[derive(Default)]
pub(crate) struct Flag(Option<Span>);

impl Flag {
    pub(crate) fn is_present(&self) -> bool {
        self.0.is_some()
    }

    /// Where it stands, or else where the macro does.
    pub(crate) fn span(&self) -> Span {
        self.0.unwrap_or_else(Span::call_site)
    }
}

impl OptionValue for Flag {
    fn read(option: &Meta) -> Option<Self> {
        Some(Self(Some(option.require_path_only().ok()?.span())))
    }
}

/// `option(a, b::c)`
impl OptionValue for Vec<Path> {
    fn read(option: &Meta) -> Option<Self> {
        let paths = option.require_list().ok()?.parse_args_with(Punctuated::<_, Token![,]>::parse_terminated);
        Some(paths.ok()?.into_iter().collect())
    }
}

/// `default` or `default = value`, as an expression.
#[derive(Clone)]
pub(crate) struct DefaultValue(Option<Expr>);

impl DefaultValue {
    pub(crate) const STANDARD: Self = Self(None);

    pub(crate) fn explicit(&self) -> Option<&Expr> {
        self.0.as_ref()
    }
}

impl OptionValue for DefaultValue {
    fn read(option: &Meta) -> Option<Self> {
        if let Meta::Path(_) = option { Some(Self::STANDARD) } else { Option::read(option).map(Self) }
    }
}

impl ToTokens for DefaultValue {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match &self.0 {
            Some(value) => value.to_tokens(tokens),
            None => tokens.extend(quote!(::core::default::Default::default())),
        }
    }
}
