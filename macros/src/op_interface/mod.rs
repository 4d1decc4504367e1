//! `#[op_interface]`, on a trait and on its impls.

mod implementation;

use darling::FromMeta;
use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::visit_mut::VisitMut;
use syn::{
    FnArg, GenericParam, Ident, Item, ItemTrait, Lifetime, Path, TraitItem, TraitItemFn, TypeParamBound,
    parse_quote,
};

use crate::errors::Errors;
use crate::options;
use crate::paths::{Crate, local, option, view_of};

#[derive(Default, FromMeta)]
#[darling(default)]
struct InterfaceOptions {
    verify: Option<Path>,
    verify_regions: Option<Path>,
}

pub(crate) fn expand(options: TokenStream, item: Item, errors: &mut Errors) -> TokenStream {
    match item {
        Item::Trait(interface) => {
            let items = options::split(options, errors);
            declare(
                options::read("an interface", &["verify", "verify_regions"], items, errors),
                interface,
                errors,
            )
        }
        Item::Impl(implementation) if implementation.trait_.is_some() => {
            if !options.is_empty() {
                errors.add(options, "options go on the trait; on an impl write `#[op_interface]` alone");
            }
            implementation::expand(implementation, errors)
        }
        other => {
            errors.add(&other, "`#[op_interface]` goes on a trait, or on an impl of that trait");
            other.into_token_stream()
        }
    }
}

struct Method<'a> {
    syntax: &'a TraitItemFn,
    /// Whether it takes `self`, and not a handle.
    reads: bool,
    names: Vec<Ident>,
    types: Vec<&'a syn::Type>,
}

fn mentions_self(tokens: TokenStream) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(ident) => ident == "Self" || ident == "impl",
        TokenTree::Group(group) => mentions_self(group.stream()),
        _ => false,
    })
}

fn read_method<'a>(item: &'a TraitItem, errors: &mut Errors) -> Option<Method<'a>> {
    let TraitItem::Fn(syntax) = item else {
        errors.add(item, "an interface has only methods; make this one");
        return None;
    };
    let signature = &syntax.sig;
    let reads = match signature.inputs.first() {
        Some(FnArg::Receiver(receiver)) => {
            if !matches!(receiver.kind, syn::ReceiverKind::Value) {
                errors.add(receiver, "views are `Copy`, so write `self`; to change the IR, take `op: Id<Self::Def>` and a builder");
                return None;
            }
            true
        }
        Some(FnArg::Typed(handle)) if mentions_self(handle.ty.to_token_stream()) => false,
        _ => {
            errors.add(
                &signature.ident,
                "a method of an interface takes `self` first, or `op: Id<Self::Def>` if it changes the IR",
            );
            return None;
        }
    };
    let arguments = signature
        .inputs
        .iter()
        .skip(1)
        .filter_map(|argument| if let FnArg::Typed(typed) = argument { Some(typed) } else { None });
    let name = |(index, argument): (usize, &syn::PatType)| match &*argument.pat {
        syn::Pat::Ident(pattern) => pattern.ident.clone(),
        _ => local(&format!("argument_{index}")),
    };
    let (names, types) = (
        arguments.clone().enumerate().map(name).collect(),
        arguments.map(|argument| &*argument.ty).collect::<Vec<_>>(),
    );
    let output = &signature.output;
    if signature.generics.params.iter().any(|param| !matches!(param, GenericParam::Lifetime(_)))
        || mentions_self(quote!(#(#types)* #output))
    {
        errors.add(signature, "a table cannot hold a generic method, or one with `Self` or `impl` in its types; write a concrete type or `dyn`");
        return None;
    }
    Some(Method { syntax, reads, names, types })
}

struct Interface<'a> {
    krate: Crate,
    syntax: &'a ItemTrait,
    ir: Lifetime,
    methods: Vec<Method<'a>>,
    /// The views of its supertraits.
    bases: Vec<Path>,
}

fn declare(options: InterfaceOptions, mut syntax: ItemTrait, errors: &mut Errors) -> TokenStream {
    let before = errors.len();
    let ir = match syntax.generics.params.first() {
        Some(GenericParam::Lifetime(param)) if syntax.generics.params.len() == 1 => param.lifetime.clone(),
        _ => {
            errors.add(
                &syntax.ident,
                format_args!(
                    "an interface has one lifetime and no other generics; write `trait {}<'ir>`",
                    syntax.ident
                ),
            );
            parse_quote!('ir)
        }
    };
    let has_lifetime = errors.len() == before;
    let base = |bound: &TypeParamBound| {
        let TypeParamBound::Trait(bound) = bound else { return None };
        let mut path = bound.path.clone();
        // An interface has a lifetime; `Debug` and its kin have none.
        let last = path.segments.last_mut().filter(|last| !last.arguments.is_none())?;
        last.ident = view_of(&last.ident);
        Some(path)
    };
    let methods = syntax.items.iter().filter_map(|item| read_method(item, errors)).collect();
    let interface = Interface {
        krate: Crate::find(),
        syntax: &syntax,
        ir: ir.clone(),
        methods,
        bases: syntax.supertraits.iter().filter_map(base).collect(),
    };
    let items = [interface.table(), interface.view(), interface.handle()];
    let (registration, krate) = (interface.registration(&options, has_lifetime), interface.krate);
    if has_lifetime {
        syntax.supertraits.push(parse_quote!(#krate::ir::OpView<#ir>));
    }
    // An impl without the attribute would never be found, so the compiler is made to miss this constant in it.
    syntax.items.extend([
        parse_quote!(
            #[doc(hidden)]
            const PUT_OP_INTERFACE_ON_THIS_IMPL: ();
        ),
        registration,
    ]);
    quote!(#[allow(clippy::wrong_self_convention)] #syntax #(#items)*)
}

/// The signature that a method has in the table.
struct Entry {
    lifetimes: TokenStream,
    op: TokenStream,
    types: Vec<syn::Type>,
    output: syn::ReturnType,
}

impl Interface<'_> {
    fn table_name(&self) -> Ident {
        format_ident!("__{}Methods", self.syntax.ident)
    }

    fn entry(&self, Method { syntax, reads, types, .. }: &Method<'_>) -> Entry {
        let (krate, ir, mut output) = (&self.krate, &self.ir, syntax.sig.output.clone());
        let mut types: Vec<_> = types.iter().map(|&ty| ty.clone()).collect();
        // The op adds a lifetime to the inputs, so a result cannot leave its own out any more.
        let mut elided = NameElided(None);
        elided.visit_return_type_mut(&mut output);
        if elided.0.is_some() {
            types.iter_mut().for_each(|ty| elided.visit_type_mut(ty));
        }
        let lifetimes = syntax.sig.generics.lifetimes().map(|param| &param.lifetime).chain(&elided.0);
        let op = if *reads { quote!(#krate::ir::OpRef<#ir>) } else { quote!(#krate::ir::Op) };
        Entry { lifetimes: quote!(#ir, #(#lifetimes,)*), op, types, output }
    }

    /// The struct of function pointers.
    fn table(&self) -> TokenStream {
        let table = self.table_name();
        let pointers = self.methods.iter().map(|method| {
            let (name, Entry { lifetimes, op, types, output }) =
                (&method.syntax.sig.ident, self.entry(method));
            quote!(#name: for<#lifetimes> fn(#op, #(#types),*) #output)
        });
        quote! {
            #[allow(dead_code, clippy::type_complexity)]
            struct #table { #(#pointers),* }
        }
    }

    /// The hidden method that fills a table for one op.
    fn registration(&self, options: &InterfaceOptions, has_lifetime: bool) -> TraitItem {
        let (krate, name, table, op) = (&self.krate, &self.syntax.ident, self.table_name(), local("op"));
        if !has_lifetime {
            return parse_quote!(fn __implementation<__Op>() -> #krate::__private::OpImplementation { ::core::unreachable!() });
        }
        let view = view_of(name);
        // Unlike a closure, a function has the interface's name in profiles.
        let pointers = self.methods.iter().map(|method @ Method { syntax, reads, names, .. }| {
            let Entry { lifetimes, op: op_type, types, output } = self.entry(method);
            let (method, function) = (&syntax.sig.ident, format_ident!("__{}", syntax.sig.ident));
            let subject =
                if *reads { quote!(__Op::view(#op)) } else { quote!(#krate::ir::Id::unchecked(#op)) };
            quote!(#method: {
                #[allow(clippy::all)]
                fn #function<#lifetimes __Op: #krate::schema::OpDef>(#op: #op_type, #(#names: #types),*) #output
                where
                    for<'any> __Op::View<'any>: #name<'any>,
                {
                    <__Op::View<'_> as #name<'_>>::#method(#subject, #(#names),*)
                }
                #function::<__Op>
            })
        });
        let [verify, verify_regions] = [&options.verify, &options.verify_regions].map(|function| {
            option(function.as_ref().map(|function| {
                let (found, mut subject) = (local("found"), local("found"));
                subject.set_span(subject.span().located_at(function.span()));
                let call = quote_spanned!(function.span()=> #function(#subject));
                quote!(|#op| match #op.cast::<#view<'_>>() {
                    ::core::option::Option::Some(#found) => #call,
                    ::core::option::Option::None => ::core::result::Result::Ok(()),
                })
            }))
        });
        let text = name.to_string();
        parse_quote! {
            #[doc(hidden)]
            fn __implementation<__Op: #krate::schema::OpDef>() -> #krate::__private::OpImplementation
            where
                for<'any> __Op::View<'any>: #name<'any>,
            {
                #krate::__private::OpImplementation {
                    interface: #text,
                    op: __Op::schema(),
                    methods: const { &#table { #(#pointers),* } },
                    verify: #verify,
                    verify_regions: #verify_regions,
                }
            }
        }
    }

    /// The methods that call through the table.
    fn calls(&self, reads: bool, op: &TokenStream) -> TokenStream {
        let visibility = &self.syntax.vis;
        let calls = self.methods.iter().filter(|method| method.reads == reads).map(
            |Method { syntax, names, types, .. }| {
                let docs = syntax.attrs.iter().filter(|attribute| attribute.path().is_ident("doc"));
                let (name, generics, output) = (&syntax.sig.ident, &syntax.sig.generics, &syntax.sig.output);
                quote! {
                    #(#docs)*
                    #[inline]
                    #visibility fn #name #generics(self, #(#names: #types),*) #output {
                        (self.methods.#name)(#op, #(#names),*)
                    }
                }
            },
        );
        calls.collect()
    }

    fn view(&self) -> TokenStream {
        let (krate, ir, visibility, table, view) =
            (&self.krate, &self.ir, &self.syntax.vis, self.table_name(), view_of(&self.syntax.ident));
        let base =
            self.bases.first().map_or_else(|| quote!(#krate::ir::OpRef<#ir>), ToTokens::to_token_stream);
        let (calls, bases) = (self.calls(true, &quote!(#krate::ir::OpView::op(self.base))), &self.bases);
        // The methods that were refused, so that their callers are not refused too.
        let stubs = self.syntax.items.iter().filter_map(|item| match item {
            TraitItem::Fn(TraitItemFn { sig, .. })
                if self.methods.iter().all(|method| method.syntax.sig.ident != sig.ident) =>
            {
                Some(quote!(#[allow(warnings)] #visibility #sig { ::core::unreachable!() }))
            }
            _ => None,
        });
        let doc = format!("An op of any kind that implements [`{}`].", self.syntax.ident);
        quote! {
            #[doc = #doc]
            #[derive(::core::clone::Clone, ::core::marker::Copy)]
            #visibility struct #view<#ir> {
                base: #base,
                #[allow(dead_code)]
                methods: &'static #table,
            }

            #[allow(dead_code, clippy::wrong_self_convention)]
            impl<#ir> #view<#ir> {
                #calls
                #(#stubs)*
            }

            #[diagnostic::do_not_recommend]
            impl<#ir> #krate::ir::OpView<#ir> for #view<#ir> {
                type Def = ();

                #[inline]
                fn from_op(op: #krate::ir::OpRef<#ir>) -> ::core::option::Option<Self> {
                    static TABLE: #krate::__private::InterfaceTable<#table> = #krate::__private::InterfaceTable::empty();
                    ::core::option::Option::Some(Self { methods: TABLE.get(op.schema())?, base: op.cast()? })
                }

                #[inline]
                fn op(self) -> #krate::ir::OpRef<#ir> {
                    #krate::ir::OpView::op(self.base)
                }
            }

            impl<#ir> ::core::ops::Deref for #view<#ir> {
                type Target = #base;

                #[inline]
                fn deref(&self) -> &Self::Target {
                    &self.base
                }
            }

            impl ::core::fmt::Debug for #view<'_> {
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    ::core::fmt::Debug::fmt(&self.base, f)
                }
            }

            #(impl<#ir> ::core::convert::From<#view<#ir>> for #bases {
                fn from(view: #view<#ir>) -> Self {
                    #krate::ir::OpView::op(view).cast().expect("an op implements the supertraits of its interfaces")
                }
            })*
        }
    }

    /// The handle on which methods that change the IR are called, if there are any.
    fn handle(&self) -> TokenStream {
        if self.methods.iter().all(|method| method.reads) {
            return TokenStream::new();
        }
        let (krate, name, visibility, table) =
            (&self.krate, &self.syntax.ident, &self.syntax.vis, self.table_name());
        let (handle, view, calls) =
            (format_ident!("{name}Id"), view_of(name), self.calls(false, &quote!(self.op)));
        let doc =
            format!("The handle of an op that implements [`{name}`], with the methods that change the IR.");
        quote! {
            #[doc = #doc]
            #[derive(::core::clone::Clone, ::core::marker::Copy)]
            #visibility struct #handle {
                op: #krate::ir::Op,
                methods: &'static #table,
            }

            #[allow(dead_code)]
            impl #handle {
                #calls
            }

            #[allow(dead_code)]
            impl #view<'_> {
                /// The handle, which does not borrow the IR.
                #visibility fn id(self) -> #handle {
                    #handle { op: #krate::ir::OpView::op(self).id(), methods: self.methods }
                }
            }

            impl #krate::rewrite::Subject for #handle {
                #[inline]
                fn of(op: #krate::ir::OpRef<'_>) -> ::core::option::Option<Self> {
                    op.cast().map(#view::id)
                }
            }

            impl ::core::convert::From<#handle> for #krate::ir::Op {
                fn from(handle: #handle) -> Self {
                    handle.op
                }
            }
        }
    }
}

/// Gives all elided lifetimes one name, which it holds once it has met any.
struct NameElided(Option<Lifetime>);

impl VisitMut for NameElided {
    fn visit_type_reference_mut(&mut self, reference: &mut syn::TypeReference) {
        self.visit_lifetime_mut(reference.lifetime.get_or_insert_with(|| parse_quote!('_)));
        self.visit_type_mut(&mut reference.elem);
    }

    fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
        if lifetime.ident == "_" {
            *lifetime = self.0.insert(parse_quote!('__elided)).clone();
        }
    }

    /// In `Fn(&T)` they belong to the closure.
    fn visit_parenthesized_generic_arguments_mut(&mut self, _: &mut syn::ParenthesizedGenericArguments) {}

    /// In a constant they are inferred.
    fn visit_expr_mut(&mut self, _: &mut syn::Expr) {}
}
