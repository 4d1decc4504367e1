//! Writes the view, the schema and the registration of an op or a group.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{DeriveInput, Ident, Path};

use super::expand_fields::Fields;
use super::{EffectList, Field, OpOptions};
use crate::errors::Errors;
use crate::format;
use crate::options::doc;
use crate::paths::{Crate, local, option, view_of};

/// The function that gives the schema of the op at `path`.
pub(crate) fn schema_of(krate: &Crate, path: &Path) -> TokenStream {
    let krate = krate.at(path.span());
    quote_spanned!(path.span()=> <#path as #krate::schema::OpDef>::schema)
}

pub(super) fn effects(krate: &Crate, EffectList(names): &EffectList) -> TokenStream {
    quote!(#krate::effects::Effects::empty()#(.union(#krate::effects::Effects::#names))*)
}

pub(super) fn op(
    input: &DeriveInput,
    name: &str,
    options: &OpOptions,
    fields: &[Field<'_>],
    function: Option<TokenStream>,
    errors: &mut Errors,
) -> TokenStream {
    let (krate, owner, visibility, view) = (&Crate::find(), &input.ident, &input.vis, view_of(&input.ident));
    let (syntax, format_checks) = syntax(krate, options, fields, owner, errors);
    let declaration = declaration(krate, input, name, options, syntax);
    let fields = Fields { krate, input, all: fields };
    let (schemas, keys, constructor, build) =
        (fields.schemas(), fields.keys(), fields.constructor(), fields.build());
    let (accessors, view_doc) =
        (fields.accessors(|position| position), format!("The typed view of a [`{owner}`]: `{name}`."));
    let says_verify = (options.verify.is_present() || errors.len() > 0)
        .then(|| quote!(#[diagnostic::do_not_recommend] impl #krate::__private::SaysVerify for #view<'_> {}));
    quote! {
        #[doc = #view_doc]
        #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug)]
        #visibility struct #view<'ir>(#krate::ir::OpRef<'ir>);

        #[allow(dead_code, clippy::wrong_self_convention, clippy::should_implement_trait, clippy::type_complexity)]
        const _: () = {
            #schemas
            #format_checks
            #function
            static __SCHEMA: #krate::schema::OpSchema = #krate::schema::OpSchema::new(<#owner as #krate::schema::OpDef>::DECLARATION);
            #krate::__private::inventory::submit!(#krate::__private::OpRegistration(&__SCHEMA, ::core::module_path!()));

            impl #owner {
                #keys
                #constructor
            }

            impl<'ir> #view<'ir> {
                /// The typed handle, which does not borrow the IR.
                #[inline]
                #visibility fn id(self) -> #krate::ir::Id<#owner> {
                    #krate::ir::Id::unchecked(self.0.id())
                }

                #accessors
            }

            #[diagnostic::do_not_recommend]
            impl #krate::schema::OpDef for #owner {
                type View<'ir> = #view<'ir>;

                const DECLARATION: &'static #krate::__private::OpDeclaration = &#declaration;

                #[inline]
                fn schema() -> &'static #krate::schema::OpSchema {
                    &__SCHEMA
                }

                #[inline]
                fn view(op: #krate::ir::OpRef<'_>) -> #view<'_> {
                    #view(op)
                }

                #build
            }

            #[diagnostic::do_not_recommend]
            impl<'ir> #krate::ir::OpView<'ir> for #view<'ir> {
                type Def = #owner;

                #[inline]
                fn from_op(op: #krate::ir::OpRef<'ir>) -> ::core::option::Option<Self> {
                    op.is::<#owner>().then_some(Self(op))
                }

                #[inline]
                fn op(self) -> #krate::ir::OpRef<'ir> {
                    self.0
                }
            }

            impl<'ir> ::core::ops::Deref for #view<'ir> {
                type Target = #krate::ir::OpRef<'ir>;

                #[inline]
                fn deref(&self) -> &Self::Target {
                    &self.0
                }
            }

            #says_verify
        };
    }
}

/// The op's `Syntax`, and the constants that check its format.
fn syntax(
    krate: &Crate,
    options: &OpOptions,
    fields: &[Field<'_>],
    owner: &Ident,
    errors: &mut Errors,
) -> (TokenStream, TokenStream) {
    let compiled =
        options.format.as_ref().and_then(|text| format::compile_op(krate, owner, text, fields, errors));
    match compiled {
        Some((elements, checks)) => (quote!(#krate::__private::Syntax::Format(#elements)), checks),
        None if options.syntax.is_present() && options.format.is_none() => {
            let (span, krate) = (options.syntax.span(), krate.at(options.syntax.span()));
            let owner = Ident::new(&owner.to_string(), owner.span().located_at(span));
            (quote_spanned!(span=> #krate::__private::Syntax::custom::<#owner>()), TokenStream::new())
        }
        None => (quote!(#krate::__private::Syntax::Generic), TokenStream::new()),
    }
}

fn declaration(
    krate: &Crate,
    input: &DeriveInput,
    name: &str,
    options: &OpOptions,
    syntax: TokenStream,
) -> TokenStream {
    let (doc, checks) = (doc(&input.attrs), options.checks.0.iter().map(|check| check.expand(krate)));
    let traits = options
        .traits
        .iter()
        .filter_map(Path::get_ident)
        .map(|name| Ident::new(&name.to_string().to_uppercase(), name.span()));
    let effects = effects(krate, &options.effects);
    let parents = options.parent.iter().map(|parent| schema_of(krate, parent));
    let [default_dialect, format] = [&options.default_dialect, &options.format]
        .map(|text| text.as_ref().map(syn::LitStr::value).unwrap_or_default());
    let verify = option(options.verify.is_present().then(|| {
        let (span, krate) = (options.verify.span(), krate.at(options.verify.span()));
        let owner = Ident::new(&input.ident.to_string(), input.ident.span().located_at(span));
        quote_spanned!(span=> #krate::__private::Hooks::of::<#owner>())
    }));
    let requires = match &options.requires {
        // In a `const` item, unlike a `const` block, `all(&[has(X)])` may borrow its parts for good.
        Some(requirement) => {
            let requirement = quote_spanned!(requirement.span()=> &(#requirement));
            quote!({
                const __REQUIRES: &dyn #krate::target::Requirement = #requirement;
                __REQUIRES
            })
        }
        None => quote!(&<#krate::target::Predicate>::TRUE),
    };
    quote! {
        #krate::__private::OpDeclaration {
            name: #name,
            doc: #doc,
            fields: __FIELDS,
            traits: #krate::schema::Traits::empty()#(.union(#krate::schema::Traits::#traits))*,
            effects: #effects,
            parents: &[#(#parents),*],
            default_dialect: #default_dialect,
            syntax: #krate::schema::SyntaxRef::new(&#syntax),
            format: #format,
            checks: &[#(#checks),*],
            verify: #verify,
            requires: #requires,
        }
    }
}

pub(super) fn group(input: &DeriveInput, fields: &[Field<'_>]) -> TokenStream {
    let (krate, owner, visibility, view) = (&Crate::find(), &input.ident, &input.vis, view_of(&input.ident));
    let (fields, seen) = (Fields { krate, input, all: fields }, local("_view"));
    let (schemas, keys, build, owned) =
        (fields.schemas(), fields.keys(), fields.build(), fields.owned(&seen));
    let accessors = fields.accessors(|position| quote!(self.1.plus(#position)));
    let view_doc = format!("The view of the [`{owner}`] of an op.");
    quote! {
        #[doc = #view_doc]
        #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug)]
        #visibility struct #view<'ir>(#krate::ir::OpRef<'ir>, #krate::__private::Position);

        #[allow(dead_code, clippy::wrong_self_convention, clippy::should_implement_trait, clippy::type_complexity)]
        const _: () = {
            #schemas

            impl #owner {
                #keys
            }

            impl<'ir> #view<'ir> {
                #accessors
            }

            #[diagnostic::do_not_recommend]
            impl #krate::schema::FieldType<#krate::schema::role::Group> for #owner {
                type View<'ir> = #view<'ir>;
                type Checked = Self;

                const KIND: #krate::schema::FieldKind = #krate::schema::FieldKind::Group(__FIELDS);

                #[inline]
                fn view(op: #krate::ir::OpRef<'_>, at: #krate::__private::Position) -> #view<'_> {
                    #view(op, at)
                }

                fn from_view(#seen: #view<'_>) -> Self {
                    #owned
                }

                #build
            }

            impl<'ir> ::core::ops::Deref for #view<'ir> {
                type Target = #krate::ir::OpRef<'ir>;

                #[inline]
                fn deref(&self) -> &Self::Target {
                    &self.0
                }
            }
        };
    }
}
