//! Writes what each field gives: its schema, its key, its accessor and its part of the builder.
//!
//! Every mention of a field's type goes through one path with the type's own span, so that the compiler sees a
//! wrong type as one error.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{DeriveInput, Ident};

use super::documented_type::documented_type;
use super::{Field, Role};
use crate::format::{Condition, assertion, lacks_type_constant};
use crate::options::{DefaultValue, doc};
use crate::paths::{Crate, local, option, respanned};

/// The fields that have a role, of one struct.
pub(super) struct Fields<'a> {
    pub(super) krate: &'a Crate,
    pub(super) input: &'a DeriveInput,
    pub(super) all: &'a [Field<'a>],
}

/// A call that belongs to the type of a field, if that is wrong.
fn call(field: &Field<'_>, function: TokenStream, arguments: TokenStream) -> TokenStream {
    quote_spanned!(field.syntax.ty.span()=> #function(#arguments))
}

impl<'a> Fields<'a> {
    fn with_role(&self) -> impl Iterator<Item = (&'a Field<'a>, Role)> {
        self.all.iter().filter_map(|field| Some((field, field.role?)))
    }

    fn role_path(&self, role: Role, span: Span) -> TokenStream {
        let name = match role {
            Role::Operand => "Operand",
            Role::Result => "Result",
            Role::Attr => "Attribute",
            Role::Unit => "Unit",
            Role::Region => "Region",
            Role::Successor => "Successor",
            Role::Group => "Group",
        };
        let (krate, name) = (self.krate.at(span), Ident::new(name, span));
        quote_spanned!(span=> #krate::schema::role::#name)
    }

    /// `<Type as FieldType<Role>>::member`
    fn member(&self, field: &Field<'_>, role: Role, member: TokenStream) -> TokenStream {
        let (ty, role) = (field.syntax.ty.to_token_stream(), self.role_path(role, field.syntax.ty.span()));
        self.qualified(field, respanned(ty, field.syntax.ty.span()), quote!(schema::FieldType<#role>), member)
    }

    /// `<Type as Trait>::member` for a hidden trait, which is asked nothing if the type is wrong for its role.
    fn through(&self, field: &Field<'_>, role: Role, bound: TokenStream, member: TokenStream) -> TokenStream {
        self.qualified(field, self.member(field, role, quote!(Checked)), quote!(__private::#bound), member)
    }

    fn qualified(
        &self,
        field: &Field<'_>,
        ty: TokenStream,
        bound: TokenStream,
        member: TokenStream,
    ) -> TokenStream {
        let span = field.syntax.ty.span();
        let respan = |tokens: TokenStream| {
            tokens.into_iter().map(|mut token| (token.set_span(span), token).1).collect::<TokenStream>()
        };
        let (krate, bound, member) = (self.krate.at(span), respan(bound), respan(member));
        quote_spanned!(span=> <#ty as #krate::#bound>::#member)
    }

    /// The function that gives the value of `default = value`, so that the value is compiled once.
    fn default_function(field: &Field<'_>) -> Ident {
        format_ident!("__default_{}", field.name, span = field.syntax.ty.span())
    }

    fn default_value(field: &Field<'_>) -> TokenStream {
        call(field, Self::default_function(field).into_token_stream(), TokenStream::new())
    }

    /// `const __FIELDS`, and the checks of options that depend on a field's type.
    pub(super) fn schemas(&self) -> TokenStream {
        let krate = self.krate;
        let schemas = self.with_role().map(|(field, role)| self.schema(field, role));
        let checks = self.with_role().flat_map(|(field, role)| self.checks(field, role));
        let inference_checks = self
            .with_role()
            .filter(|&(field, role)| role == Role::Result && !field.has_rule())
            .map(|(field, _)| self.inference_check(field));
        let defaults =
            self.with_role().filter(|&(_, role)| role == Role::Attr).filter_map(|(field, role)| {
                let (name, value) =
                    (Self::default_function(field), field.options.default.as_ref()?.explicit()?);
                let ty = self.through(field, role, quote!(Defaultable), quote!(Value));
                Some(quote_spanned!(field.syntax.ty.span()=> #[inline] fn #name() -> #ty { #value }))
            });
        quote! {
            #(#defaults)*
            const __FIELDS: &[#krate::schema::FieldSchema] = &[#(#schemas),*];
            #(#checks)*
            #(#inference_checks)*
        }
    }

    /// Refuses `Inferred` for a result without a rule, unless its constraint allows only one type.
    fn inference_check(&self, field: &Field<'_>) -> TokenStream {
        let (krate, constant) = (self.krate, lacks_type_constant(&field.name));
        let ty = self.member(field, Role::Result, quote!(Checked));
        let constraint = match &field.constraint {
            Some(constraint) => quote_spanned!(constraint.span()=> &#constraint),
            None => quote!(&#krate::constraints::AnyType),
        };
        let message = format!(
            "nothing gives `{}` a type; add `same_as`, `from`, `infer` or a constraint that allows one type, or write `Type`",
            field.name
        );
        let holds = (!Condition::LacksType(field.name.clone())).or(Condition::Known(field.lost_option));
        let check = assertion(krate, field.syntax.ty.span(), &holds, &message);
        quote! {
            #[allow(non_upper_case_globals)]
            const #constant: ::core::primitive::bool = #krate::__private::lacks_type::<#ty, _>(#constraint);
            #check
        }
    }

    fn schema(&self, field: &Field<'_>, role: Role) -> TokenStream {
        let (krate, options, name, ctx) = (self.krate, &field.options, &field.name, local("ctx"));
        let (kind, doc) = (self.member(field, role, quote!(KIND)), doc(&field.syntax.attrs));
        let some = |value| option(Some(value));
        let constraint = field
            .constraint
            .as_ref()
            .map(|constraint| some(quote_spanned!(constraint.span()=> &#constraint)));
        let default = options.default.as_ref().filter(|_| role == Role::Attr).map(|value| {
            if value.explicit().is_none() {
                return self.through(field, role, quote!(HasDefault), quote!(ATTR));
            }
            let attr = self.through(field, role, quote!(Defaultable), quote!(attr));
            let value = Self::default_value(field);
            let call = call(field, attr, quote!(#ctx, #value));
            some(quote!(|#ctx| #call))
        });
        let default_text = options.default_text.as_ref().filter(|_| role == Role::Attr);
        let default = default
            .or(default_text
                .map(|text| some(quote!(|#ctx| #krate::__private::default_from_text(#ctx, #text)))));
        let arrays =
            [&options.keys, &options.segments, &options.keywords, &options.tags, &options.value_tags];
        let array_names = arrays.map(|name| option(name.as_ref()));
        let terminator = options.terminator.as_ref().map(|op| some(super::expand::schema_of(krate, op)));
        let settings = [
            (if role == Role::Attr { "attr_constraint" } else { "constraint" }, constraint),
            ("rule", self.rule(field)),
            ("default", default),
            ("property", field.is_property.then(|| some(self.property_form(field, role)))),
            ("text_name", options.name.as_ref().map(|name| some(quote!(#name)))),
            ("arrays", arrays.iter().any(|name| name.is_some()).then(|| quote!([#(#array_names),*]))),
            ("min", options.min.or(options.min_blocks).or(options.blocks).map(|min| quote!(#min))),
            ("max", options.max.or(options.max_blocks).or(options.blocks).map(|max| quote!(#max))),
            ("in_dictionary", options.in_dictionary.is_present().then(|| quote!(true))),
            ("unique", options.unique.is_present().then(|| quote!(true))),
            ("left_name", options.left.as_ref().map(|name| some(quote!(#name)))),
            ("keep_empty", options.keep_empty.as_ref().map(|function| some(quote!(#function)))),
            (
                "effects",
                (!options.effects.0.is_empty()).then(|| super::expand::effects(krate, &options.effects)),
            ),
            ("terminator", terminator),
            (
                "operands",
                options.operands.as_ref().map(|name| some(name.unraw().to_string().to_token_stream())),
            ),
        ];
        let (keys, values): (Vec<_>, Vec<_>) =
            settings.into_iter().filter_map(|(key, value)| Some((format_ident!("{key}"), value?))).unzip();
        let schema = local("schema");
        quote!({
            let mut #schema = #krate::schema::FieldSchema::new(#name, #kind);
            #schema.doc = #doc;
            #(#schema.#keys = #values;)*
            #schema
        })
    }

    fn property_form(&self, field: &Field<'_>, role: Role) -> TokenStream {
        let krate = self.krate;
        let Some(width) = field.options.integer.as_deref() else {
            return quote!(#krate::__private::PropertyForm::Stored);
        };
        let from_number = self.through(field, role, quote!(EnumProperty), quote!(FROM_NUMBER));
        quote!(#krate::__private::PropertyForm::Number(#krate::types::Type::int(#width), #from_number))
    }

    fn rule(&self, field: &Field<'_>) -> Option<TokenStream> {
        let (krate, owner, [ctx, ty, op]) = (self.krate, &self.input.ident, ["ctx", "ty", "op"].map(local));
        let source = field.source().map(|source| source.unraw().to_string());
        Some(match (&field.options.from, &field.options.infer) {
            (Some(rule), _) => {
                let function = &rule.function;
                let call = quote_spanned!(function.span()=> (#function)(#ctx, #ty));
                quote!(#krate::schema::TypeRule::From(#source, |#ctx, #ty| #krate::__private::IntoTypes::into_types(#call)))
            }
            (_, Some(function)) => {
                let view = quote!(<#owner as #krate::schema::OpDef>::view(#op));
                let call = quote_spanned!(function.span()=> #function(#view));
                quote!(#krate::schema::TypeRule::Infer(|#op| #call))
            }
            _ => source.map(|source| quote!(#krate::schema::TypeRule::SameAs(#source)))?,
        })
    }

    fn checks(&self, field: &Field<'_>, role: Role) -> Vec<TokenStream> {
        let (options, name) = (&field.options, &*field.name);
        let mut checks = Vec::new();
        let mut require = |at: Span, holds: Condition, message: &str| {
            checks.push(assertion(self.krate, at, &holds, message))
        };
        let keyed_names =
            [&options.keys, &options.keywords, &options.tags, &options.value_tags, &options.left];
        let unique = options.unique.is_present().then(|| options.unique.span());
        let flags = unique.into_iter().chain(options.keep_empty.as_ref().map(Spanned::span));
        if let Some(span) = keyed_names.into_iter().flatten().map(Spanned::span).chain(flags).next() {
            require(span, Condition::is(name, "Keyed"), "this option is only for a `Keyed` field");
        }
        if field.is_property {
            require(
                field.ident.span(),
                !Condition::is(name, "Keyed"),
                "a `Keyed` field is an `#[attr]`, not a `#[prop]`",
            );
            if let Some(value) = options.default.as_ref().and_then(DefaultValue::explicit) {
                let message =
                    "the default of an optional property is `None`; remove `default = ...` or the `Option`";
                require(value.span(), Condition::is(name, "Single"), message);
            }
        }
        if let Some(segments) = &options.segments {
            require(
                segments.span(),
                Condition::is(name, "Segmented"),
                "only a `Keyed` field or a `Vec<Vec<Value>>` has segments",
            );
        }
        if role == Role::Operand && (options.min.is_some() || options.max.is_some()) {
            require(
                field.ident.span(),
                Condition::is(name, "MaybeEmpty"),
                "`min` and `max` are for lists; write `Vec<Value>`",
            );
        }
        let last = self.with_role().filter(|&(_, other)| other == role).last();
        if matches!(role, Role::Region | Role::Successor) && last.is_some_and(|(last, _)| last.name != name) {
            require(
                field.ident.span(),
                Condition::is(name, "Single"),
                "only the last region and the last successor may be a `Vec`",
            );
        }
        if let Some(operands) = &options.operands {
            let (is_one, is_nested) =
                (Condition::is(name, "Single"), Condition::is(&operands.unraw().to_string(), "Nested"));
            let message = "a `Block` takes its operands from a `Vec<Value>`, and a `Vec<Block>` from a `Vec<Vec<Value>>`";
            require(
                operands.span(),
                is_one.clone().and(!is_nested.clone()).or((!is_one).and(is_nested)),
                message,
            );
        }
        let has_groups = self.with_role().any(|(_, role)| role == Role::Group);
        for target in field.source().into_iter().chain(&options.operands).filter(|_| has_groups) {
            let name = target.unraw().to_string();
            require(
                target.span(),
                Condition::is(&name, "Declared"),
                &format!("there is no field `{name}`, not in a group either"),
            );
        }
        checks
    }

    /// The constants that name the fields.
    pub(super) fn keys(&self) -> TokenStream {
        let krate = self.krate;
        let keys = self.with_role().enumerate().map(|(index, (field, role))| {
            let (visibility, ty, key, role) = (&field.syntax.vis, &field.syntax.ty, field.key(), self.role_path(role, Span::call_site()));
            let doc = format!("Names the field `{}`.", field.name);
            quote! {
                #[doc = #doc]
                #visibility const #key: #krate::schema::FieldKey<Self, #role, #ty> = #krate::schema::FieldKey::new(__FIELDS, #index);
            }
        });
        keys.collect()
    }

    /// `position` makes a field's position in the op from that in its struct.
    pub(super) fn accessors(&self, position: impl Fn(TokenStream) -> TokenStream) -> TokenStream {
        let owner = &self.input.ident;
        let accessors = self.all.iter().filter(|field| field.name != "id").map(|field| {
            let (visibility, ident, key) = (&field.syntax.vis, field.ident, field.key());
            let Some(role) = field.role else {
                let ty = &field.syntax.ty;
                return quote!(#[doc(hidden)] #visibility fn #ident(self) -> #ty { ::core::unreachable!() });
            };
            let (view, read) =
                (self.member(field, role, quote!(View<'ir>)), self.member(field, role, quote!(view)));
            let position = position(quote!(#owner::#key.position()));
            let read = call(field, read, quote!(self.0, #position));
            let docs = field.syntax.attrs.iter().filter(|attribute| attribute.path().is_ident("doc"));
            let fallback =
                docs.clone().next().is_none().then(|| format!("The field `{}`.", field.name)).into_iter();
            let docs = quote!(#(#docs)* #(#[doc = #fallback])*);
            let accessor = |view| quote!(#docs #[inline] #visibility fn #ident(self) -> #view { #read });
            let compiled = accessor(view);
            match documented_type(self.krate, role, &field.syntax.ty).map(accessor) {
                Some(documented) => quote!(#[cfg(not(doc))] #compiled #[cfg(doc)] #documented),
                None => compiled,
            }
        });
        accessors.collect()
    }

    /// The method that appends each field to the parts of an op.
    pub(super) fn build(&self) -> TokenStream {
        let (krate, [ctx, state]) = (self.krate, ["_ctx", "_state"].map(local));
        let builds = self.with_role().map(|(field @ Field { ident, .. }, role)| {
            call(field, self.member(field, role, quote!(build)), quote!(self.#ident, #ctx, #state))
        });
        quote! {
            #[inline]
            fn build(self, #ctx: &#krate::Context, #state: &mut #krate::ir::OpState) {
                #(#builds;)*
            }
        }
    }

    /// The struct with the value that `view` shows for each field.
    pub(super) fn owned(&self, view: &Ident) -> TokenStream {
        let fields = self.all.iter().map(|field| match (field.ident, field.role) {
            (ident, Some(role)) => {
                let own = self.member(field, role, quote!(from_view));
                let value = call(field, own, quote!(#view.#ident()));
                quote!(#ident: #value)
            }
            (ident, None) => quote!(#ident: ::core::unreachable!()),
        });
        quote!(Self { #(#fields),* })
    }

    pub(super) fn constructor(&self) -> TokenStream {
        let initial = |field: &Field<'_>| {
            let role = field.role?;
            let (bound, member, arguments) = match (role, &field.options.default) {
                (Role::Attr, Some(value)) if value.explicit().is_none() => {
                    (quote!(HasDefault), quote!(initial), quote!())
                }
                (Role::Attr, Some(_)) => (quote!(Defaultable), quote!(initial), Self::default_value(field)),
                (Role::Result, _) if field.has_rule() => (quote!(Inferable), quote!(pending), quote!()),
                (Role::Unit, _) | (_, Some(_)) => (quote!(Omissible), quote!(initial), quote!()),
                _ => return None,
            };
            // Without `into`, the compiler would work `Checked` out from the field, and ask it after all.
            let value = call(field, self.through(field, role, bound, member), arguments);
            Some(quote!(::core::convert::Into::into(#value)))
        };
        let (mut parameters, mut fields) = (Vec::new(), Vec::new());
        for field in self.all {
            let (ident, ty, initial) = (field.ident, &field.syntax.ty, initial(field));
            parameters.extend(initial.is_none().then(|| quote!(#ident: #ty)));
            fields.push(initial.map_or_else(|| quote!(#ident), |value| quote!(#ident: #value)));
        }
        let visibility = &self.input.vis;
        quote! {
            /// The op with these fields, and the others at their defaults or inferred.
            #[inline]
            #[allow(clippy::too_many_arguments, clippy::new_without_default)]
            #visibility fn new(#(#parameters),*) -> Self {
                Self { #(#fields),* }
            }
        }
    }
}
