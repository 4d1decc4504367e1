//! Writes a checked format as a constant list of `opweave::__private::Element`.

use heck::ToShoutySnakeCase;
use opweave_format::{Element, Kind, Scope};
use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::{Ident, LitStr};

use super::Spacing;
use crate::paths::{Crate, local, respanned};

pub(super) fn lower(
    krate: &Crate,
    owner: &Ident,
    scope: Scope<'_>,
    elements: &[Element],
    span: Span,
) -> TokenStream {
    let (owner, parameters) = (Some(owner), None);
    Lowering { krate, owner, scope, parameters, span, spacing: Spacing::START, is_optional: false }
        .sequence(elements)
}

/// The same for a type or an attribute, whose fields are `parameters`.
pub(crate) fn lower_entity(
    krate: &Crate,
    parameters: &[String],
    elements: &[Element],
    span: Span,
) -> TokenStream {
    let (scope, parameters) = (Scope(&[]), Some(parameters));
    Lowering { krate, owner: None, scope, parameters, span, spacing: Spacing::START, is_optional: false }
        .sequence(elements)
}

struct Lowering<'a> {
    krate: &'a Crate,
    /// The struct of the op.
    owner: Option<&'a Ident>,
    scope: Scope<'a>,
    /// The fields of a type or an attribute. Those of an op are in `scope`.
    parameters: Option<&'a [String]>,
    span: Span,
    spacing: Spacing,
    /// Whether the current element is inside an optional group or a clause.
    is_optional: bool,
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
        quote!(&[#(#krate::__private::Element::#variants),*])
    }

    fn optional(&mut self, anchors: TokenStream, then: &[Element], otherwise: &[Element]) -> TokenStream {
        let was_optional = std::mem::replace(&mut self.is_optional, true);
        let (then, otherwise) = (self.sequence(then), self.sequence(otherwise));
        self.is_optional = was_optional;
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
            Kind::Variable(name) if !self.is_optional && self.scope.is_unit_property(name) => {
                let field = self.field(name);
                (self.spacing.value(), quote!(UnitKeyword(#field)))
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
            Kind::Unqualified(inner) => {
                let (field, has_space) =
                    (self.field(&self.scope.names(inner).concat()), self.spacing.value());
                match inner.kind {
                    Kind::Variable(_) => (false, quote!(Unqualified(#field, #has_space))),
                    _ => (has_space, quote!(UnqualifiedType(#field))),
                }
            }
            Kind::AttrDict { has_keyword } => {
                self.spacing.dictionary();
                (false, quote!(AttrDict(#has_keyword)))
            }
            Kind::PropDict => {
                self.spacing.dictionary();
                (false, quote!(PropDict))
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
                (false, quote!(Oilist(&[#(#krate::__private::Element::#clauses),*])))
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
            Kind::Custom(name, arguments) => {
                let custom = self.custom(name, element, arguments);
                quote!(Custom(#custom, #fields))
            }
            _ => quote!(Fields(#fields)),
        }
    }

    /// The function that makes a directive from its arguments.
    fn custom(&self, name: &str, whole: &Element, arguments: &[Element]) -> TokenStream {
        let (span, krate) = (self.span, self.krate.at(self.span));
        let (mut values, mut passed, mut has_literals) = (Vec::new(), Vec::new(), false);
        for argument in arguments {
            let literal = match &argument.kind {
                Kind::Literal(token) => Some(quote!(#token)),
                Kind::Expression(code) => LitStr::new(code, span).parse().ok(),
                _ => None,
            };
            has_literals |= literal.is_some();
            values.extend(literal.map(|literal| quote!(#krate::__private::Constant(#literal))));
            for name in self.scope.names(argument) {
                if !passed.contains(&name) {
                    values.push(self.field_argument(&name));
                    passed.push(name);
                }
            }
        }
        let path = LitStr::new(name, span).parse::<syn::Path>().ok();
        let (count, [fields, run]) = (self.scope.names(whole).len(), ["fields", "run"].map(local));
        let function =
            quote_spanned!(span=> <#path as #krate::__private::Bind<_, #count, #has_literals>>::bind);
        let arguments = respanned(quote!((#(#values,)*), #fields), span);
        let directive = quote_spanned!(span=> &#function(#arguments));
        quote!(#krate::__private::Custom(|#fields, #run| #run(#directive)))
    }

    fn field_argument(&self, name: &str) -> TokenStream {
        let (krate, owner) = (self.krate, self.owner);
        let is_own = self.scope.0.iter().any(|field| field.name == name);
        match is_own.then(|| format_ident!("{}", name.to_shouty_snake_case())) {
            Some(key) => quote!(#owner::#key),
            None => quote!(const { #krate::__private::field_of_group(__FIELDS, #name) }),
        }
    }
}
