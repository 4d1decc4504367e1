//! Has the format of a type or an attribute checked, and adds what depends on the types of its parameters.

use opweave_format::{Element, EntityField, EntityFormat, Fault, Kind, ParameterFact};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::LitStr;
use syn::spanned::Spanned;

use super::Param;
use crate::errors::Errors;
use crate::format::{self, with_excerpt};
use crate::paths::Crate;

/// A format, and what it says of the parameters.
#[derive(Default)]
pub(super) struct Format {
    /// Empty if the format has errors.
    pub(super) elements: Vec<Element>,
    /// The parameters that the text may leave out.
    pub(super) optional: Vec<String>,
    /// The parameters that are in a `struct`.
    pub(super) keyed: Vec<String>,
    /// Constants that check what depends on the types of the parameters.
    pub(super) assertions: TokenStream,
}

impl Format {
    pub(super) fn read(krate: &Crate, text: &LitStr, params: &[Param<'_>], errors: &mut Errors) -> Self {
        let shown = params.iter().filter(|param| !param.options.self_type.is_present());
        let fields: Vec<_> = shown
            .map(|param| EntityField {
                name: param.name.clone(),
                has_default: param.options.default.is_some(),
            })
            .collect();
        let checked = format::parse(text, errors).map(|elements| EntityFormat::check(elements, &fields));
        let EntityFormat { mut elements, optional, keyed, faults, refusals } = checked.unwrap_or_default();
        for Fault { message, range } in faults {
            let message =
                if range.is_empty() { message } else { with_excerpt(&message, &text.value(), &range) };
            errors.add(text, message);
            elements.clear();
        }
        let mut assertions = TokenStream::new();
        for (name, fact, message) in refusals {
            let Some(param) = params.iter().find(|param| param.name == name) else { continue };
            let constant =
                param.member(krate, if fact == ParameterFact::List { "IS_LIST" } else { "IS_OPTIONAL" });
            let constant = if fact == ParameterFact::Required { quote!(!#constant) } else { constant };
            assertions.extend(refuse_if(param, constant, &message));
        }
        assertions.extend(params.iter().map(|param| check_options(krate, param)));
        Self { elements, optional, keyed, assertions }
    }

    /// Whether the text always ends with a `>`.
    pub(super) fn ends_at_bracket(&self) -> bool {
        self.elements.last().is_some_and(|last| matches!(&last.kind, Kind::Literal(token) if token == ">"))
    }

    /// The token that the text begins with, if there is such a one.
    pub(super) fn first_literal(&self) -> Option<&str> {
        let first = self.elements.iter().find(|element| !matches!(element.kind, Kind::Whitespace(_)))?;
        if let Kind::Literal(token) = &first.kind { Some(token) } else { None }
    }
}

fn check_options(krate: &Crate, param: &Param<'_>) -> TokenStream {
    let mut assertions = TokenStream::new();
    if param.options.default.as_ref().is_some_and(|value| value.explicit().is_some()) {
        let message = "the default of an `Option` is `None`; remove `default = ...` or the `Option`";
        assertions.extend(refuse_if(param, param.member(krate, "IS_OPTIONAL"), message));
    }
    if !param.options.body.is_present() {
        let message = "a `Body` must be a field that says `#[param(body)]`, and its type is held as a `Type`";
        assertions.extend(refuse_if(param, param.member(krate, "HOLDS_BODY"), message));
    }
    assertions
}

/// Makes the build fail at the parameter's type if the constant `fact` is true.
fn refuse_if(param: &Param<'_>, fact: TokenStream, message: &str) -> TokenStream {
    let message = message.replace('{', "{{").replace('}', "}}");
    quote_spanned!(param.ty.span()=> const _: () = ::core::assert!(!#fact, #message);)
}
