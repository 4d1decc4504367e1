//! Cuts the input into its heading and its rules, and writes out each `for`. A mistake spoils only its own rule.

use proc_macro2::{Delimiter, Group, Ident, Spacing, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Attribute, Token};

use super::syntax::{Options, Rule, Set};
use super::text;
use crate::errors::{Errors, alternatives};

pub(super) fn read(input: TokenStream, errors: &mut Errors) -> Set {
    let mut set = Set::default();
    let read = |input: ParseStream<'_>| {
        heading(input, &mut set)?;
        items(input, &Options::default(), &mut set.rules, errors)
    };
    let outcome = read.parse2(input);
    errors.keep(outcome);
    set
}

/// `in "dialect";` and `pub static NAME;`, both of which are optional.
fn heading(input: ParseStream<'_>, set: &mut Set) -> syn::Result<()> {
    if input.parse::<Option<Token![in]>>()?.is_some() {
        set.dialect = Some(input.parse()?);
        input.parse::<Token![;]>()?;
    }
    let ahead = input.fork();
    if ahead.call(Attribute::parse_outer).is_ok()
        && ahead.parse::<syn::Visibility>().is_ok()
        && ahead.peek(Token![static])
    {
        let (attributes, visibility) = (input.call(Attribute::parse_outer)?, input.parse()?);
        input.parse::<Token![static]>()?;
        set.name = Some((attributes, visibility, input.parse()?));
        input.parse::<Token![;]>()?;
    }
    Ok(())
}

fn items(
    input: ParseStream<'_>,
    outer: &Options,
    rules: &mut Vec<Rule>,
    errors: &mut Errors,
) -> syn::Result<()> {
    while !input.is_empty() {
        let options = options(input.call(Attribute::parse_outer)?, outer, errors);
        if input.peek(Token![for]) {
            for body in instances(input)? {
                (|input: ParseStream<'_>| items(input, &options, rules, errors)).parse2(body)?;
            }
            continue;
        }
        let mut tokens = Vec::new();
        while !input.is_empty() && !input.peek(Token![;]) {
            tokens.push(input.parse::<TokenTree>()?);
        }
        input.parse::<Option<Token![;]>>()?;
        rules.extend(errors.keep(rule(tokens, options)));
    }
    Ok(())
}

fn options(attributes: Vec<Attribute>, outer: &Options, errors: &mut Errors) -> Options {
    let mut options = outer.clone();
    for attribute in attributes {
        let name = attribute.path().to_token_stream().to_string();
        match &*name {
            "doc" => options.docs.push(attribute),
            "benefit" => {
                let benefit = attribute.parse_args::<syn::LitInt>().and_then(|number| number.base10_parse());
                options.benefit = errors.keep(benefit).unwrap_or_default();
            }
            "requires" if options.requires.is_some() => {
                errors.add(attribute, "a rule has one `requires`; list several predicates as `[A, B]`")
            }
            "requires" => options.requires = errors.keep(attribute.parse_args()),
            _ => {
                let hint = alternatives(&name, ["benefit", "requires"]);
                errors.add(attribute.path(), format_args!("a rule has no option `{name}`{hint}"));
            }
        }
    }
    options
}

fn is_punct(token: &TokenTree, wanted: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == wanted)
}

fn is_word(token: &TokenTree, wanted: &str) -> bool {
    matches!(token, TokenTree::Ident(word) if word == wanted)
}

/// Whether some token, at any depth, passes `test`.
pub(super) fn any_token(tokens: TokenStream, test: &mut dyn FnMut(&TokenTree) -> bool) -> bool {
    tokens.into_iter().any(|token| match &token {
        TokenTree::Group(group) => any_token(group.stream(), test),
        token => test(token),
    })
}

fn stream(tokens: &[TokenTree]) -> TokenStream {
    tokens.iter().cloned().collect()
}

fn parse_part<T: Parse>(tokens: &[TokenTree], neighbour: &TokenTree, what: &str) -> syn::Result<T> {
    match tokens {
        [] => Err(syn::Error::new(neighbour.span(), format_args!("this rule lacks {what}"))),
        _ => syn::parse2(stream(tokens)),
    }
}

fn rule(tokens: Vec<TokenTree>, options: Options) -> syn::Result<Rule> {
    let is_arrow = |pair: &[TokenTree]| {
        matches!(&pair[0], TokenTree::Punct(first) if first.as_char() == '=' && first.spacing() == Spacing::Joint)
            && is_punct(&pair[1], '>')
    };
    let mut arrows = tokens.windows(2).enumerate().filter(|(_, pair)| is_arrow(pair)).map(|(at, _)| at);
    let Some(arrow) = arrows.next() else {
        return Err(syn::Error::new_spanned(stream(&tokens), "a rule is `left => right;`"));
    };
    if let Some(second) = arrows.next() {
        return Err(syn::Error::new(
            tokens[second].span(),
            "a rule has one `=>`; end the one before with `;`",
        ));
    }
    let (before, after) = (&tokens[..arrow], &tokens[arrow + 2..]);
    let (left, guard) =
        before.split_at(before.iter().position(|token| is_word(token, "if")).unwrap_or(arrow));
    let is_tentative = after.first().is_some_and(|token| is_word(token, "try"));
    let right = &after[is_tentative.into()..];
    Ok(Rule {
        options,
        text: text::of(stream(&tokens)),
        arrow: tokens[arrow].span(),
        left: parse_part(left, &tokens[arrow], "a left side")?,
        guard: guard.split_first().map(|(word, guard)| parse_part(guard, word, "a condition")).transpose()?,
        is_tentative,
        right: parse_part(right, &tokens[arrow], "a right side")?,
        may_decline: any_token(stream(right), &mut |token| is_punct(token, '?') || is_word(token, "return")),
    })
}

/// The body of a `for`, once for each item of its list.
fn instances(input: ParseStream<'_>) -> syn::Result<Vec<TokenStream>> {
    input.parse::<Token![for]>()?;
    let (names, is_tuple): (Vec<Ident>, _) = if input.peek(syn::token::Paren) {
        let names;
        syn::parenthesized!(names in input);
        (names.parse_terminated(Ident::parse, Token![,])?.into_iter().collect(), true)
    } else {
        (vec![input.parse()?], false)
    };
    input.parse::<Token![in]>()?;
    let (list, body);
    syn::bracketed!(list in input);
    syn::braced!(body in input);
    let body: TokenStream = body.parse()?;
    let instance = |item: Vec<TokenTree>| {
        let parts = match &item[..] {
            _ if !is_tuple => vec![item.clone()],
            [TokenTree::Group(tuple)] if tuple.delimiter() == Delimiter::Parenthesis => {
                at_commas(tuple.stream())
            }
            _ => Vec::new(),
        };
        if parts.len() != names.len() {
            let text =
                format_args!("each item needs {} parts in parentheses, one for each name", names.len());
            return Err(syn::Error::new_spanned(stream(&item), text));
        }
        Ok(substitute(body.clone(), &names, &parts))
    };
    at_commas(list.parse()?).into_iter().map(instance).collect()
}

fn at_commas(tokens: TokenStream) -> Vec<Vec<TokenTree>> {
    let tokens = Vec::from_iter(tokens);
    tokens.split(|token| is_punct(token, ',')).filter(|item| !item.is_empty()).map(<[_]>::to_vec).collect()
}

fn substitute(tokens: TokenStream, names: &[Ident], parts: &[Vec<TokenTree>]) -> TokenStream {
    let replaced = |token| match token {
        TokenTree::Group(group) => {
            let mut new = Group::new(group.delimiter(), substitute(group.stream(), names, parts));
            new.set_span(group.span());
            vec![new.into()]
        }
        TokenTree::Ident(word) => match names.iter().position(|name| *name == word) {
            Some(position) => parts[position].clone(),
            None => vec![word.into()],
        },
        other => vec![other],
    };
    tokens.into_iter().flat_map(replaced).collect()
}
