//! `#[op_interface]` on an impl: registers it.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::visit_mut::VisitMut;
use syn::{GenericParam, ItemImpl, Lifetime, parse_quote};

use crate::errors::Errors;
use crate::paths::Crate;

/// Gives all lifetimes this name.
struct Lifetimes(&'static str);

impl VisitMut for Lifetimes {
    fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
        *lifetime = Lifetime::new(self.0, lifetime.span());
    }

    /// A constant has none, and a visitor that enters expressions takes long to build.
    fn visit_expr_mut(&mut self, _: &mut syn::Expr) {}
}

pub(super) fn expand(mut syntax: ItemImpl, errors: &mut Errors) -> TokenStream {
    syntax.items.push(parse_quote!(
        const PUT_OP_INTERFACE_ON_THIS_IMPL: () = ();
    ));
    if let Some(param) =
        syntax.generics.params.iter().find(|param| !matches!(param, GenericParam::Lifetime(_)))
    {
        errors.add(param, "an impl of an interface cannot be generic; write one for each op, with a `macro_rules!` if they are many");
        return syntax.into_token_stream();
    }
    let (krate, mut view) = (Crate::find(), (*syntax.self_ty).clone());
    Lifetimes("'static").visit_type_mut(&mut view);
    if let syn::Type::Path(path) = &view
        && let Some(last) = path.path.segments.last().filter(|last| last.arguments.is_none())
    {
        let name = last.ident.to_string();
        let name = name.strip_suffix("Ref").unwrap_or(&name);
        errors.add(
            path,
            format_args!("an interface is implemented for the view of an op; write `{name}Ref<'ir>`"),
        );
        return TokenStream::new();
    }
    let [interface, for_any] = ["'static", "'any"].map(|name| {
        let mut interface = syntax.trait_.clone().map(|(path, _)| path);
        interface.iter_mut().for_each(|path| Lifetimes(name).visit_path_mut(path));
        interface
    });
    // A generic function takes the supertraits for granted, so one that is missing is reported only at the impl.
    quote! {
        #syntax

        const _: () = {
            #[cold]
            fn __register<__View, __Op>() -> #krate::__private::OpImplementation
            where
                __View: #interface + #krate::ir::OpView<'static, Def = __Op>,
                __Op: #krate::schema::OpDef,
                for<'any> __Op::View<'any>: #for_any,
            {
                <__View as #interface>::__implementation::<__Op>()
            }

            #krate::__private::inventory::submit!(#krate::__private::Implementation(__register::<#view, _>));
        };
    }
}
