//! Turns the format of a type or an attribute into its `impl Parameter`, and refuses one that could not be read back.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{DeriveInput, Ident, LitStr};

use super::{EntityOptions, Param, format_of};
use crate::errors::{Errors, alternatives};
use crate::format::{self, Element, Spacing};
use crate::options::DefaultValue;
use crate::paths::{Crate, local};

pub(super) fn parameter_impl(
    krate: &Crate,
    input: &DeriveInput,
    options: &EntityOptions,
    params: &[Param<'_>],
    errors: &mut Errors,
) -> TokenStream {
    let text = &format_of(input, options, params);
    let mut writer = TextWriter {
        krate,
        params,
        text,
        spacing: Spacing::START,
        seen: Vec::new(),
        optional: Vec::new(),
        previous: None,
        skippable: Vec::new(),
        checks: TokenStream::new(),
        errors,
    };
    let before = writer.errors.len();
    let Code { parse, print } = format::parse(text, writer.errors)
        .map(|elements| writer.sequence(&elements, Place::Top))
        .unwrap_or_default();
    if writer.errors.len() == before {
        let missing = params.iter().filter(|param| !writer.seen.contains(&param.name));
        missing.for_each(|param| writer.errors.add(text, format_args!("the format lacks `${}`", param.name)));
    }
    for param in params
        .iter()
        .filter(|param| param.options.default.as_ref().is_some_and(|value| value.explicit().is_some()))
    {
        writer.refuse_if(
            param,
            "IS_OPTIONAL",
            "the default of an `Option` is `None`; remove `default = ...` or the `Option`",
        );
    }
    let (owner, [p, visit, start, value]) = (&input.ident, ["_p", "_visit", "_start", "value"].map(local));
    let (idents, slots): (Vec<_>, Vec<_>) = params.iter().map(|param| (param.ident, param.slot())).unzip();
    let defaults = params.iter().map(|param| match writer.optional.contains(&param.name) {
        true => param.default(),
        false => {
            let absent = writer.member(param, "absent");
            quote!(#absent())
        }
    });
    let children = params.iter().map(|param| writer.member(param, "children"));
    let symbols = params.iter().map(|param| writer.member(param, "symbols"));
    let checks = &writer.checks;
    let verify = options.verify.iter().map(|function| {
        let arguments = quote!(&#value, #p.ctx());
        let call = quote_spanned!(function.span()=> #function(#arguments));
        quote!(::core::result::Result::<(), ::std::string::String>::map_err(#call, |why| #p.error_at(#start, why))?;)
    });
    quote! {
        #checks

        #[diagnostic::do_not_recommend]
        impl #krate::text::Parameter for #owner {
            #[allow(unused_mut, unused_assignments)]
            fn parse(#p: &mut #krate::text::Parser<'_>) -> #krate::text::ParseResult<Self> {
                let #start = #p.mark();
                #(let mut #slots = ::core::option::Option::None;)*
                #parse
                let #value = Self { #(#idents: #slots.unwrap_or_else(|| #defaults)),* };
                #(#verify)*
                ::core::result::Result::Ok(#value)
            }

            fn print(&self, #p: &mut #krate::text::Printer<'_>) {
                #print
            }

            fn children(&self, #visit: &mut dyn ::core::ops::FnMut(#krate::entity::Child)) {
                #(#children(&self.#idents, #visit);)*
            }

            fn symbols(&self, #visit: &mut dyn ::core::ops::FnMut(&#krate::attrs::SymbolRef)) {
                #(#symbols(&self.#idents, #visit);)*
            }
        }
    }
}

impl Param<'_> {
    /// The variable that holds it once it is read.
    fn slot(&self) -> Ident {
        local(&format!("read_{}", self.name))
    }

    fn default(&self) -> TokenStream {
        let (ty, value) = (self.ty, self.options.default.as_ref().unwrap_or(&DefaultValue::STANDARD));
        quote!(::core::convert::identity::<#ty>(#value))
    }

    fn is_set(&self) -> TokenStream {
        let (ident, default) = (self.ident, self.default());
        quote!(self.#ident != #default)
    }
}

/// The statements that read an element, and those that print it.
#[derive(Default)]
struct Code {
    parse: TokenStream,
    print: TokenStream,
}

impl Code {
    fn append(&mut self, other: Self) {
        self.parse.extend(other.parse);
        self.print.extend(other.print);
    }
}

struct TextWriter<'a> {
    krate: &'a Crate,
    params: &'a [Param<'a>],
    text: &'a LitStr,
    spacing: Spacing,
    seen: Vec<String>,
    /// The parameters that the text may leave out.
    optional: Vec<String>,
    /// The parameter that comes just before the current element.
    previous: Option<&'a Param<'a>>,
    /// The first literals of the optional groups just before the current element.
    skippable: Vec<String>,
    /// Constants that check what depends on the types of the parameters.
    checks: TokenStream,
    errors: &'a mut Errors,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Top,
    /// The only parameter of an optional group.
    Alone,
    /// One of several parameters of an optional group, or in its second branch.
    Shared,
}

fn printed(text: &str) -> Code {
    let p = local("_p");
    Code {
        print: if text.is_empty() { TokenStream::new() } else { quote!(#p.text(#text);) },
        ..Code::default()
    }
}

impl<'a> TextWriter<'a> {
    fn member(&self, param: &Param<'_>, member: &str) -> TokenStream {
        let (ty, span) = (param.ty, param.ty.span());
        let (krate, member) = (self.krate.at(span), Ident::new(member, span));
        quote_spanned!(span=> <#ty as #krate::text::Parameter>::#member)
    }

    fn sequence(&mut self, elements: &[Element], place: Place) -> Code {
        let mut code = Code::default();
        elements.iter().for_each(|element| code.append(self.element(element, place)));
        code
    }

    fn element(&mut self, element: &Element, place: Place) -> Code {
        match &element.kind {
            format::Kind::Literal(token) => self.literal(token),
            format::Kind::Whitespace(text) => {
                self.spacing.whitespace(text);
                printed(text)
            }
            format::Kind::Variable(_) | format::Kind::Params => {
                let mut code = Code::default();
                for (index, param) in self.take(element).into_iter().enumerate() {
                    code.append(if index > 0 { self.literal(",") } else { Code::default() });
                    code.append(self.space());
                    code.append(self.value(param));
                    self.place(param, place);
                }
                code
            }
            format::Kind::Struct(items) => self.key_values(items),
            format::Kind::Optional { then, otherwise } => self.optional_group(element, then, otherwise),
            _ => {
                self.errors.add(
                    self.text,
                    format_args!(
                        "`{}` is for ops; here write literals, fields, `params` and `struct`",
                        element.text
                    ),
                );
                Code::default()
            }
        }
    }

    fn space(&mut self) -> Code {
        printed(if self.spacing.value() { " " } else { "" })
    }

    /// Makes the build fail at the parameter's type if its constant `fact` is true.
    fn refuse_if(&mut self, param: &Param<'_>, fact: &str, message: &str) {
        let (fact, message) = (self.member(param, fact), message.replace('{', "{{").replace('}', "}}"));
        self.checks
            .extend(quote_spanned!(param.ty.span()=> const _: () = ::core::assert!(!#fact, #message);));
    }

    /// Checks what comes before an element that begins with `token`, or else with a parameter.
    fn follow(&mut self, token: Option<&str>) {
        if let Some(list) = self.previous.take().filter(|_| !matches!(token, Some(")" | "]" | "}" | ">"))) {
            let name = &list.name;
            let message =
                format!("nothing shows where the list `{name}` ends; write `[` ${name} `]` in a format");
            self.refuse_if(list, "IS_LIST", &message);
        }
        if let Some(token) = std::mem::take(&mut self.skippable).iter().find(|first| Some(&***first) == token)
        {
            let message = "may begin an optional group or what follows it; give one of them another literal";
            self.errors.add(self.text, format_args!("the format is ambiguous: `{token}` {message}"));
        }
    }

    fn place(&mut self, param: &'a Param<'a>, place: Place) {
        let name = &param.name;
        self.follow(None);
        self.previous = Some(param);
        self.optional.extend((place != Place::Top).then(|| name.clone()));
        if place != Place::Alone {
            let message = format!(
                "`{name}` may be absent; give it an optional group of its own, as in (`,` ${name}^)?, or write `struct(params)`"
            );
            self.refuse_if(param, "IS_OPTIONAL", &message);
        }
    }

    fn literal(&mut self, token: &str) -> Code {
        self.follow(Some(token));
        let (p, space) = (local("_p"), if self.spacing.literal(token) { " " } else { "" });
        Code { parse: quote!(#p.expect(#token)?;), ..printed(&format!("{space}{token}")) }
    }

    /// The parameters that an element names, which the format then has.
    fn take(&mut self, element: &Element) -> Vec<&'a Param<'a>> {
        let is_named = |param: &&Param<'_>| match &element.kind {
            format::Kind::Variable(name) => param.name == *name,
            kind => matches!(kind, format::Kind::Params),
        };
        let params: Vec<_> = self.params.iter().filter(is_named).collect();
        if params.is_empty() && !matches!(element.kind, format::Kind::Params) {
            let hint = alternatives(
                element.text.trim_start_matches('$'),
                self.params.iter().map(|param| &param.name),
            );
            self.errors.add(
                self.text,
                format_args!("the format names `{}`, but there is no such field{hint}", element.text),
            );
        }
        for param in &params {
            if self.seen.contains(&param.name) {
                self.errors
                    .add(self.text, format_args!("the format has `${}` twice; remove one", param.name));
            }
            self.seen.push(param.name.clone());
        }
        params
    }

    fn value(&self, param: &Param<'_>) -> Code {
        let (p, slot, ident, [parse, print]) =
            (local("_p"), param.slot(), param.ident, ["parse", "print"].map(|name| self.member(param, name)));
        Code {
            parse: quote!(#slot = ::core::option::Option::Some(#parse(#p)?);),
            print: quote!(#print(&self.#ident, #p);),
        }
    }

    fn optional_group(&mut self, group: &Element, then: &[Element], otherwise: &[Element]) -> Code {
        let anchor = match Element::anchors(then)[..] {
            [Element { kind: format::Kind::Variable(name), .. }] => {
                self.params.iter().find(|param| param.name == *name)
            }
            _ => None,
        };
        let first = then
            .iter()
            .find(|element| !matches!(element.kind, format::Kind::Whitespace(_)))
            .map(|first| &first.kind);
        let (before, mut skippable) = (self.seen.len(), self.skippable.clone());
        let holds_params = |element: &&Element| {
            !matches!(element.kind, format::Kind::Literal(_) | format::Kind::Whitespace(_))
        };
        let place = if then.iter().filter(holds_params).count() > 1 { Place::Shared } else { Place::Alone };
        let errors = self.errors.len();
        let taken = self.sequence(then, place);
        let inside = self.params.iter().filter(|param| self.seen[before..].contains(&param.name));
        // Leaving the group out would lose any of its parameters, not only the anchor.
        let are_set: Vec<_> = inside.map(Param::is_set).collect();
        let skipped = self.sequence(otherwise, Place::Shared);
        if self.errors.len() > errors {
            return Code::default();
        }
        let (Some(_), Some(format::Kind::Literal(token))) = (anchor, first) else {
            self.errors.add(
                self.text,
                format_args!(
                    "the group {} must begin with a literal, and have one field with `^`",
                    group.text
                ),
            );
            return Code::default();
        };
        let branch = |condition, taken, skipped: TokenStream| match skipped.is_empty() {
            true => quote!(if #condition { #taken }),
            false => quote!(if #condition { #taken } else { #skipped }),
        };
        skippable.extend(otherwise.is_empty().then(|| token.clone()));
        self.skippable.extend(skippable);
        let p = local("_p");
        Code {
            parse: branch(quote!(#p.peek(#token)), taken.parse, skipped.parse),
            print: branch(quote!(#(#are_set)||*), taken.print, skipped.print),
        }
    }

    fn key_values(&mut self, items: &[Element]) -> Code {
        let (krate, [p, index, separator]) = (self.krate, ["_p", "index", "separator"].map(local));
        let (mut keys, mut parses, mut prints) = (Vec::new(), Vec::new(), Vec::new());
        let mut code = self.space();
        self.follow(None);
        for param in items.iter().flat_map(|item| self.take(item)).collect::<Vec<_>>() {
            let key = param.options.name.as_ref().map_or(param.name.clone(), LitStr::value);
            let (ident, slot, has_default) = (param.ident, param.slot(), param.options.default.is_some());
            let [parse, print, is_absent, is_optional] =
                ["parse_delimited", "print_delimited", "is_absent", "IS_OPTIONAL"]
                    .map(|name| self.member(param, name));
            self.optional.extend(has_default.then(|| param.name.clone()));
            let is_set = if has_default { param.is_set() } else { quote!(!#is_absent(&self.#ident)) };
            prints.push(quote!(if #is_set {
                #p.text(::core::mem::replace(&mut #separator, ", ")).text(#key).text(" = ");
                #print(&self.#ident, #p);
            }));
            keys.push(if has_default { quote!((#key, false)) } else { quote!((#key, !#is_optional)) });
            parses.push(quote!(#slot = ::core::option::Option::Some(#parse(#p)?);));
        }
        let indices = 0..keys.len();
        let read =
            quote!(match #index { #(#indices => { #parses })* _ => {} } ::core::result::Result::Ok(()));
        code.append(Code {
            parse: quote!(#krate::__private::parse_struct(#p, &[#(#keys),*], &mut |#p, #index| { #read })?;),
            print: quote!(let mut #separator = ""; #(#prints)*),
        });
        code
    }
}
