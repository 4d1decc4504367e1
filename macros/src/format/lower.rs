//! Writes a checked format as a constant list of `opweave::text::Element`.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::LitStr;

use super::{Element, Kind, Scope, Spacing};
use crate::paths::Crate;

pub(super) fn lower(krate: &Crate, scope: Scope<'_>, elements: &[Element], span: Span) -> TokenStream {
    Lowering { krate, scope, parameters: None, span, spacing: Spacing::START }.sequence(elements)
}

/// The same for a type or an attribute, whose fields are `parameters`.
pub(crate) fn lower_entity(
    krate: &Crate,
    parameters: &[String],
    elements: &[Element],
    span: Span,
) -> TokenStream {
    let (scope, parameters) = (Scope(&[]), Some(parameters));
    Lowering { krate, scope, parameters, span, spacing: Spacing::START }.sequence(elements)
}

struct Lowering<'a> {
    krate: &'a Crate,
    scope: Scope<'a>,
    /// The fields of a type or an attribute. Those of an op are in `scope`.
    parameters: Option<&'a [String]>,
    span: Span,
    spacing: Spacing,
}

impl Lowering<'_> {
    fn field(&self, name: &str) -> TokenStream {
        let krate = self.krate;
        let index = match self.parameters {
            Some(parameters) => parameters.iter().position(|parameter| parameter == name),
            None => {
                self.scope.0.iter().position(|field| field.name == name).filter(|_| !self.scope.has_groups())
            }
        };
        match index {
            Some(index) => {
                let index = index as u8;
                quote!(#krate::__private::field_at(#index))
            }
            None => quote!(#krate::__private::field_named(__FIELDS, #name)),
        }
    }

    fn fields<'e>(&self, elements: impl IntoIterator<Item = &'e Element>) -> TokenStream {
        let fields =
            elements.into_iter().flat_map(|element| self.scope.names(element)).map(|name| self.field(&name));
        quote!(&[#(#fields),*])
    }

    fn sequence(&mut self, elements: &[Element]) -> TokenStream {
        let krate = self.krate;
        let variants: Vec<_> = elements.iter().flat_map(|element| self.element(element)).collect();
        quote!(&[#(#krate::text::Element::#variants),*])
    }

    fn optional(&mut self, anchors: TokenStream, then: &[Element], otherwise: &[Element]) -> TokenStream {
        let (then, otherwise) = (self.sequence(then), self.sequence(otherwise));
        quote!(Optional { anchors: #anchors, then: #then, otherwise: #otherwise })
    }

    /// The variants for an element and for the space before it.
    fn element(&mut self, element: &Element) -> Vec<TokenStream> {
        let krate = self.krate;
        let (has_space, variant) = match &element.kind {
            Kind::Literal(token) => (self.spacing.literal(token), quote!(Literal(#token))),
            Kind::Whitespace(text) => {
                self.spacing.whitespace(text);
                return text
                    .chars()
                    .map(|c| if c == ' ' { quote!(Space) } else { quote!(Newline) })
                    .collect();
            }
            Kind::Variable(name) => {
                let (field, has_space) = (self.field(name), self.spacing.value());
                (false, quote!(Field(#field, #has_space)))
            }
            Kind::Qualified(inner) => {
                let Kind::Variable(name) = &inner.kind else { return self.element(inner) };
                let (field, has_space) = (self.field(name), self.spacing.value());
                (false, quote!(Qualified(#field, #has_space)))
            }
            Kind::AttrDict { has_keyword } => {
                self.spacing.dictionary();
                (false, quote!(AttrDict(#has_keyword)))
            }
            // A type has no generic form to fall back on, so any field of a group is reason to print it.
            Kind::Optional { then, otherwise } if self.parameters.is_some() => {
                (false, self.optional(self.fields(then), then, otherwise))
            }
            Kind::Optional { then, otherwise } => {
                (false, self.optional(self.fields(Element::anchors(then)), then, otherwise))
            }
            Kind::Oilist(clauses) => {
                let clauses: Vec<_> =
                    clauses.iter().map(|clause| self.optional(self.fields(clause), clause, &[])).collect();
                (false, quote!(Oilist(&[#(#krate::text::Element::#clauses),*])))
            }
            _ => (self.spacing.value(), self.directive(element)),
        };
        has_space.then(|| quote!(Space)).into_iter().chain([variant]).collect()
    }

    fn directive(&self, element: &Element) -> TokenStream {
        let fields = self.fields([element]);
        match &element.kind {
            Kind::Struct(_) => quote!(Struct(#fields)),
            Kind::Type(_) => quote!(Types(#fields)),
            Kind::FunctionalType(both) => {
                let [inputs, results] = both.each_ref().map(|subject| self.fields([subject]));
                quote!(FunctionalType(#inputs, #results))
            }
            Kind::Custom(name, _) => {
                let path = LitStr::new(name, self.span).parse::<syn::Path>().ok();
                let (krate, count) = (self.krate.at(self.span), self.scope.names(element).len());
                quote_spanned!(self.span=> Custom(&#krate::text::Custom::of::<#path, #count>(), #fields))
            }
            _ => quote!(Fields(#fields)),
        }
    }
}
