//! Writes the right side of a rule. What is Rust becomes a statement of the rule's function.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::Ident;

use super::expand::Writer;
use super::left::Sort;
use super::syntax::{Op, Selector, Term, TermKind, TypeSyntax};
use crate::errors::alternatives;
use crate::paths::{local, option};

impl Writer<'_> {
    pub(super) fn right(&mut self, term: &Term) -> TokenStream {
        let api = self.api.clone();
        let TermKind::List(results) = &term.kind else { return self.result(term) };
        let results = Vec::from_iter(results.iter().map(|result| self.result(result)));
        quote!(#api::Term::List(&[#(#results),*]))
    }

    fn result(&mut self, term: &Term) -> TokenStream {
        let api = &self.api;
        if let TermKind::Unused = term.kind { quote!(#api::Term::Unused) } else { self.value(term) }
    }

    fn lookup(&self, name: &Ident) -> Option<(u8, &Sort)> {
        let number = self.bindings.iter().position(|binding| binding.name == *name)?;
        Some((number as u8, &self.bindings[number].sort))
    }

    fn new_op_named(&self, name: &Ident) -> Option<(u8, u8)> {
        let mut named = self.new_ops.iter().zip(0..).filter_map(|(op, number)| Some((op.as_ref()?, number)));
        named.find(|((other, _), _)| other == name).map(|(&(_, result), number)| (number, result))
    }

    fn report_unbound(&mut self, name: &Ident) {
        let known = self.bindings.iter().map(|binding| binding.name.to_string());
        let hint = alternatives(&name.to_string(), known);
        self.errors.add(name, format_args!("the left side does not bind `{name}`{hint}"));
    }

    /// A term for one value, or for several if it is a spread.
    fn value(&mut self, term: &Term) -> TokenStream {
        let api = self.api.clone();
        let code = match &term.kind {
            TermKind::Name(name, result) => self.named_value(name, *result),
            TermKind::Rust(code) => self.computed_term("Values", term.span, "value", code),
            TermKind::Spread(code) => self.computed_term("Values", term.span, "values", code),
            TermKind::Constant(code) => self.computed_term("Constant", term.span, "constant", code),
            TermKind::Literal(literal) => {
                let literal = self.literal(*literal);
                quote!(Literal(#literal))
            }
            TermKind::Poison => quote!(Poison),
            TermKind::Op(op) => self.new_op(op, term.name.as_ref()),
            TermKind::Unused => {
                self.refuse(term.span, "`_` stands only for a result of the old op that is unused")
            }
            TermKind::Absent | TermKind::Present(..) | TermKind::List(_) => {
                self.refuse(term.span, "one value is needed here; put Rust in braces")
            }
        };
        let code = quote!(#api::Term::#code);
        let Some(ty) = &term.ty else { return code };
        let ty = self.type_term(ty);
        quote!(#api::Term::Typed(&#code, #api::TypeTerm::#ty))
    }

    fn refuse(&mut self, span: Span, message: impl std::fmt::Display) -> TokenStream {
        self.errors.add_at(span, message);
        TokenStream::new()
    }

    fn computed_term(
        &mut self,
        variant: &str,
        span: Span,
        method: &str,
        arguments: impl ToTokens,
    ) -> TokenStream {
        let position = self.computed(span, method, arguments.into_token_stream());
        let variant = Ident::new(variant, Span::call_site());
        quote!(#variant(#position))
    }

    fn named_value(&mut self, name: &Ident, result: Option<u8>) -> TokenStream {
        if let Some((number, own)) = self.new_op_named(name) {
            let result = result.unwrap_or(own);
            return quote!(Built(#number, #result));
        }
        let span = name.span();
        match (self.lookup(name), result) {
            (Some((_, Sort::Op { is_root: true, .. })), _) => self.refuse(
                span,
                format_args!("`{name}` is the op that is replaced, so its results cannot be used"),
            ),
            (Some((_, Sort::Op { .. })), Some(result)) => {
                let result = usize::from(result);
                self.computed_term("Values", span, "value", quote!(#name.results().get(#result)?))
            }
            (Some(_), Some(_)) => {
                self.refuse(span, format_args!("`{name}` is not an op, so it has no results"))
            }
            (Some((number, Sort::Value | Sort::Op { .. })), _) => quote!(Bound(#number)),
            (Some((_, Sort::Constant(_))), _) => {
                self.refuse(span, format_args!("`{name}` is a number, not a value; write `const {name}`"))
            }
            (Some((_, Sort::Values)), _) => {
                self.refuse(span, format_args!("`{name}` is a list; write `[..{name}]`"))
            }
            (Some((_, Sort::Type)), _) => self.refuse(span, format_args!("`{name}` is a type, not a value")),
            (None, _) if !self.guard_names.contains(name) => {
                self.report_unbound(name);
                TokenStream::new()
            }
            _ => self.computed_term("Values", span, "value", name),
        }
    }

    fn type_term(&mut self, ty: &TypeSyntax) -> TokenStream {
        let name = match ty {
            TypeSyntax::Name(name) => name,
            TypeSyntax::Rust(code) => {
                return self.computed_term("Computed", syn::spanned::Spanned::span(code), "ty", code);
            }
        };
        match self.lookup(name) {
            Some((number, Sort::Type)) => quote!(Bound(#number)),
            None if !self.guard_names.contains(name) => {
                self.report_unbound(name);
                TokenStream::new()
            }
            _ => self.computed_term("Computed", name.span(), "ty", name),
        }
    }

    fn new_op(&mut self, op: &Op<Term>, name: Option<&Ident>) -> TokenStream {
        if op.is_open {
            self.errors.add_at(
                op.span,
                "a new op cannot have `..`; the fields that it leaves out get their defaults",
            );
        }
        self.check_arity(op, true);
        let arguments =
            Vec::from_iter(op.arguments.iter().map(|(selector, term)| self.argument(op, selector, term)));
        if let Some(name) =
            name.filter(|name| self.lookup(name).is_some() || self.new_op_named(name).is_some())
        {
            self.errors.add(name, format_args!("`{name}` is bound already"));
        }
        let number = self.number(self.new_ops.len(), op.span);
        self.new_ops.push(name.map(|name| (name.clone(), op.result.unwrap_or(0))));
        let (api, schema, result) = (&self.api, self.schema(op), option(op.result));
        quote!(Op(&#api::NewOp { schema: #schema, number: #number, arguments: &[#(#arguments),*] }, #result))
    }

    fn argument(&mut self, op: &Op<Term>, selector: &Selector, term: &Term) -> TokenStream {
        let (api, found) = (self.api.clone(), local("found"));
        let code = match (selector, self.as_rust(term)) {
            (Selector::Entry(field, _), _) => self.refuse(
                field.span(),
                format_args!("give a new op the whole field, as in `{field} = Keyed::from(...)`"),
            ),
            (Selector::Field(field), Some((method, code))) => {
                let key = op.key(field);
                let code = self.computed_term("Field", term.span, method, quote!(#found.ctx(), #key, #code));
                quote!(#api::Term::#code)
            }
            _ => {
                let (form, items) = match &term.kind {
                    TermKind::Absent => ("Optional", &[][..]),
                    TermKind::Present(inner, _) => ("OptionalValue", std::slice::from_ref(&**inner)),
                    TermKind::List(items) => ("List", &items[..]),
                    TermKind::Spread(_) => ("List", std::slice::from_ref(term)),
                    _ => ("Value", std::slice::from_ref(term)),
                };
                self.check_form(op, selector, form, term.span);
                let items = Vec::from_iter(items.iter().map(|item| self.value(item)));
                if form == "Value" { quote!(#(#items)*) } else { quote!(#api::Term::List(&[#(#items),*])) }
            }
        };
        let selector = self.selector(op, selector);
        quote!((#selector, #code))
    }

    /// A term after `field =` that Rust evaluates, and the method of `Output` that takes it.
    fn as_rust(&self, term: &Term) -> Option<(&'static str, TokenStream)> {
        match &term.kind {
            TermKind::Rust(code) => Some(("field", code.clone())),
            TermKind::Present(inner, code) => self.as_rust(inner).map(|_| ("field", code.clone())),
            TermKind::Name(name, None) => match self.lookup(name) {
                Some((_, Sort::Field(..) | Sort::Values)) => Some(("copy", name.to_token_stream())),
                Some((_, Sort::Constant(_) | Sort::Type)) => Some(("field", name.to_token_stream())),
                None if self.guard_names.contains(name) => Some(("field", name.to_token_stream())),
                _ => None,
            },
            _ => None,
        }
    }
}
