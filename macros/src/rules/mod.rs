//! `rules!`: the source is read into a tree, checked for rules that can never apply, and written out as data.

mod expand;
mod hiding;
mod left;
mod parse;
mod right;
mod source;
mod syntax;
mod text;

use proc_macro2::TokenStream;

use crate::errors::Errors;

pub(crate) fn expand(input: TokenStream, errors: &mut Errors) -> TokenStream {
    expand::set(&source::read(input, errors), errors)
}
