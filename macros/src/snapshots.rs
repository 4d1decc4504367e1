//! Shows what the macros write: `snapshots/x.rs` expands to `snapshots/x.rs.out`. `BLESS=1` writes those anew.

use std::path::Path;
use std::{env, fs};

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::{Attribute, DeriveInput, Item};

use crate::errors::Errors;
use crate::{directive, entity, entity_interface, enumeration, op, op_interface, pass};

/// Expands an item whose first attribute, apart from its docs, names a macro.
fn expand(mut item: Item, errors: &mut Errors) -> TokenStream {
    let attributes: &mut Vec<Attribute> = match &mut item {
        Item::Struct(item) => &mut item.attrs,
        Item::Enum(item) => &mut item.attrs,
        Item::Trait(item) => &mut item.attrs,
        Item::Impl(item) => &mut item.attrs,
        _ => panic!("no macro takes this item"),
    };
    let first =
        attributes.remove(attributes.iter().position(|attribute| !attribute.path().is_ident("doc")).unwrap());
    let options = first.meta.require_list().map(|list| list.tokens.clone()).unwrap_or_default();
    let input = || syn::parse2::<DeriveInput>(item.to_token_stream()).unwrap();
    match (&*first.path().to_token_stream().to_string(), &*options.to_string()) {
        ("derive", "Op") => op::derive_op(&input(), errors),
        ("derive", "Group") => op::derive_group(&input(), errors),
        ("derive", "Type") => entity::derive(&input(), entity::Kind::Type, errors),
        ("derive", "Attr") => entity::derive(&input(), entity::Kind::Attr, errors),
        ("derive", "Enum") => enumeration::derive(&input(), errors),
        ("derive", "Directive") => directive::derive(&input(), errors),
        ("derive", "Pass") => pass::derive(&input(), errors),
        ("op_interface", _) => op_interface::expand(options, item, errors),
        (name, _) => entity_interface::expand(name, options, item, errors),
    }
}

#[test]
fn expansions_are_as_recorded() {
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("snapshots")).unwrap();
    for path in folder.map(|entry| entry.unwrap().path()).filter(|path| path.extension().unwrap() == "rs") {
        let mut code = TokenStream::new();
        for item in syn::parse_file(&fs::read_to_string(&path).unwrap()).unwrap().items {
            let mut errors = Errors::default();
            code.extend(expand(item, &mut errors));
            assert_eq!(errors.into_compile_errors().to_string(), "");
        }
        let (text, path) =
            (prettyplease::unparse(&syn::parse2(code).unwrap()), path.with_added_extension("out"));
        if env::var_os("BLESS").is_some() {
            fs::write(&path, &text).unwrap();
        }
        let is_same = fs::read_to_string(&path).unwrap().lines().eq(text.lines());
        assert!(is_same, "{} differs: run again with BLESS=1, and review the change", path.display());
    }
}
