//! The type that rustdoc shows for an accessor.
//!
//! The compiler works that type out from a trait, which rustdoc does not. So for rustdoc alone it is written out, by
//! how the field's type is spelled. No code that is compiled depends on this.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{GenericArgument, PathArguments, Type};

use super::Role;
use crate::paths::Crate;

/// The type of the accessor, if the spelling tells it.
pub(super) fn documented_type(krate: &Crate, role: Role, ty: &Type) -> Option<TokenStream> {
    let (name, arguments) = spelling(ty)?;
    let item = arguments.first().and_then(|item| spelling(item)).map(|(name, _)| name).unwrap_or_default();
    let (ir, option) = (quote!(#krate::ir), quote!(::core::option::Option));
    Some(match (role, &*name, &*item) {
        (Role::Operand | Role::Attr, "Keyed", _) => quote!(#krate::schema::KeyedRef<'ir, #(#arguments),*>),
        (Role::Operand, "Value", _) | (Role::Result, "Type" | "Inferred", _) => quote!(#ir::Value),
        (Role::Operand | Role::Result, "Option", _) => quote!(#option<#ir::Value>),
        (Role::Operand, "Vec", "Value") | (Role::Result, "Vec", _) => quote!(#ir::Values<'ir>),
        (Role::Operand, "Vec", "Vec") => quote!(#ir::Segments<'ir>),
        (Role::Operand, "Vec", "Mixed") => quote!(#ir::MixedList<'ir>),
        (Role::Region, "Region", _) => quote!(#ir::RegionRef<'ir>),
        (Role::Region, "Vec", _) => quote!(#ir::List<'ir, #ir::RegionRef<'ir>>),
        (Role::Successor, "Block", _) => quote!(#ir::BlockRef<'ir>),
        (Role::Successor, "Vec", _) => quote!(#ir::List<'ir, #ir::BlockRef<'ir>>),
        (Role::Unit, ..) => quote!(::core::primitive::bool),
        (Role::Group, ..) => quote!(#krate::schema::GroupView<'ir, #ty>),
        (Role::Attr, "Option", _) => {
            let value = attribute(krate, arguments.first()?)?;
            quote!(#option<#value>)
        }
        (Role::Attr, ..) => attribute(krate, ty)?,
        _ => return None,
    })
}

fn attribute(krate: &Crate, ty: &Type) -> Option<TokenStream> {
    let (name, arguments) = spelling(ty)?;
    Some(match &*name {
        "Attr" | "Type" | "Flags" | "bool" | "f32" | "f64" | "i8" | "i16" | "i32" | "i64" | "u8" | "u16"
        | "u32" | "u64" => quote!(#ty),
        "AffineMap" | "AffineSet" | "DenseElements" | "DictionaryAttr" | "FunctionType" | "IntegerAttr"
        | "MemRefType" | "SymbolRef" => quote!(&'ir #ty),
        "Signed" => quote!(#(#arguments)*),
        "IndexAttr" => quote!(::core::primitive::i64),
        "String" => quote!(&'ir #krate::attrs::BStr),
        "SymbolName" | "FlatSymbolRef" => quote!(#krate::attrs::Name),
        "Vec" => quote!(&'ir [::core::primitive::i64]),
        "ArrayOf" => quote!(#krate::schema::ArrayView<'ir, #(#arguments),*>),
        _ => quote!(#krate::schema::ViewOf<'ir, #ty>),
    })
}

/// The last word of a path, and the types in its angle brackets.
fn spelling(ty: &Type) -> Option<(String, Vec<&Type>)> {
    let last = match ty {
        Type::Group(group) => return spelling(&group.elem),
        Type::Path(path) => path.path.segments.last()?,
        _ => return None,
    };
    let mut types = Vec::new();
    if let PathArguments::AngleBracketed(arguments) = &last.arguments {
        for argument in &arguments.args {
            if let GenericArgument::Type(ty) = argument {
                types.push(ty);
            }
        }
    }
    Some((last.ident.to_string(), types))
}
