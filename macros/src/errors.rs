//! Gathers errors, so that one build reports them all.

use std::fmt::Display;

use proc_macro2::{Span, TokenStream};
use quote::ToTokens;

#[derive(Default)]
pub(crate) struct Errors(Vec<syn::Error>);

impl Errors {
    pub(crate) fn add(&mut self, at: impl ToTokens, message: impl Display) {
        self.0.push(syn::Error::new_spanned(at, message));
    }

    pub(crate) fn add_at(&mut self, span: Span, message: impl Display) {
        self.0.push(syn::Error::new(span, message));
    }

    /// Keeps the error of a result, and gives its value.
    pub(crate) fn keep<T>(&mut self, result: Result<T, impl Into<syn::Error>>) -> Option<T> {
        result.map_err(|error| self.0.push(error.into())).ok()
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn into_compile_errors(self) -> TokenStream {
        self.0.into_iter().map(syn::Error::into_compile_error).collect()
    }
}

/// Ends a message about an unknown `name`: with the one that was probably meant, or else with all.
pub(crate) fn alternatives(name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    alternatives_among(name, &mut known.into_iter().map(|other| other.as_ref().to_owned()))
}

/// Not generic, so that it is compiled once.
fn alternatives_among(name: &str, known: &mut dyn Iterator<Item = String>) -> String {
    let known: Vec<_> = known.collect();
    let nearest = known.iter().map(|other| (strsim::damerau_levenshtein(name, other), other)).min();
    match nearest {
        Some((distance, other)) if distance <= (name.len() / 3).max(1) => {
            format!("; did you mean `{other}`?")
        }
        Some(_) => format!("; write one of `{}`", known.join("`, `")),
        None => String::new(),
    }
}
