//! Reads the two sides of a rule. A word that begins in upper case is an op or a case, and any other is a name.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::token::{Brace, Bracket, Paren};
use syn::{Error, Expr, Ident, Lit, Path, Token};

use super::syntax::{Literal, Op, Pat, Selector, Shape, Term, TermKind, TypeSyntax};

mod keyword {
    syn::custom_keyword!(once);
    syn::custom_keyword!(poison);
    syn::custom_keyword!(None);
    syn::custom_keyword!(Some);
}

/// Positions and counts are stored in a byte.
const MOST_ITEMS: usize = 100;

fn is_upper_case(word: &Ident) -> bool {
    word.unraw().to_string().starts_with(char::is_uppercase)
}

fn is_at_name(input: ParseStream<'_>) -> bool {
    !input.peek2(Token![::]) && input.fork().parse::<Ident>().is_ok_and(|word| !is_upper_case(&word))
}

fn is_at_colon(input: ParseStream<'_>) -> bool {
    input.peek(Token![:]) && !input.peek(Token![::])
}

/// Whether `parse` reads all of a term but for its type.
fn is_whole<T>(input: ParseStream<'_>, parse: impl FnOnce(ParseStream<'_>) -> syn::Result<T>) -> bool {
    let ahead = input.fork();
    parse(&ahead).is_ok() && (ahead.is_empty() || ahead.peek(Token![,]) || is_at_colon(&ahead))
}

fn name_before_at(input: ParseStream<'_>) -> syn::Result<Option<Ident>> {
    if !(input.peek(Ident) && input.peek2(Token![@])) {
        return Ok(None);
    }
    let name = input.parse()?;
    input.parse::<Token![@]>()?;
    Ok(Some(name))
}

fn literal(input: ParseStream<'_>) -> syn::Result<Literal> {
    Ok(match input.parse()? {
        Lit::Int(int) => Literal::Int(int.base10_parse()?),
        Lit::Float(float) => Literal::Float(float.base10_parse::<f64>()?.to_bits()),
        Lit::Bool(bit) => Literal::Int(bit.value.into()),
        other => return Err(Error::new(other.span(), "a constant is a number, `true` or `false`")),
    })
}

fn result_number(input: ParseStream<'_>) -> syn::Result<Option<u8>> {
    if !(input.peek(Token![.]) && input.peek2(syn::LitInt)) {
        return Ok(None);
    }
    input.parse::<Token![.]>()?;
    input.parse::<syn::LitInt>()?.base10_parse().map(Some)
}

fn type_after_colon(input: ParseStream<'_>) -> syn::Result<Option<TypeSyntax>> {
    if !is_at_colon(input) {
        return Ok(None);
    }
    input.parse::<Token![:]>()?;
    let is_name = is_at_name(input) && is_whole(input, Ident::parse);
    Ok(Some(if is_name { TypeSyntax::Name(input.parse()?) } else { TypeSyntax::Rust(rust(input)?) }))
}

fn rust(input: ParseStream<'_>) -> syn::Result<TokenStream> {
    input.parse::<Expr>().map(ToTokens::into_token_stream)
}

/// Calls `item` for each thing between commas.
fn each_item(
    input: ParseStream<'_>,
    mut item: impl FnMut(ParseStream<'_>) -> syn::Result<()>,
) -> syn::Result<()> {
    for _ in 0..MOST_ITEMS {
        if input.is_empty() {
            return Ok(());
        }
        item(input)?;
        if !input.is_empty() {
            input.parse::<Token![,]>()?;
        }
    }
    Err(input.error(format_args!("a list in a rule has fewer than {MOST_ITEMS} items")))
}

fn selector(input: ParseStream<'_>, earlier: &[&Selector]) -> syn::Result<Selector> {
    let is_field = |input: ParseStream<'_>| {
        input.call(Ident::parse_any)?;
        if input.peek(Bracket) {
            input.parse::<proc_macro2::Group>()?;
        }
        Ok::<_, Error>(input.peek(Token![=]) && !input.peek(Token![==]))
    };
    if !is_field(&input.fork()).unwrap_or(false) {
        return match earlier.last() {
            None | Some(Selector::Position(_)) => Ok(Selector::Position(earlier.len() as u8)),
            _ => Err(input.error("operands without a field name come before those with one")),
        };
    }
    let field = input.call(Ident::parse_any)?;
    let key = input.peek(Bracket).then(|| input.parse::<proc_macro2::Group>()).transpose()?;
    input.parse::<Token![=]>()?;
    let selector = key
        .map_or_else(|| Selector::Field(field.clone()), |key| Selector::Entry(field.clone(), key.stream()));
    match earlier.iter().any(|other| other.is_same(&selector)) {
        true => Err(Error::new(field.span(), format_args!("`{field}` is given twice"))),
        false => Ok(selector),
    }
}

impl<T: Parse> Parse for Op<T> {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let is_interface = input.parse::<Option<Token![dyn]>>()?.is_some();
        let path = input.call(Path::parse_mod_style)?;
        let (content, mut arguments, mut is_open) = (parentheses(input)?, Vec::new(), false);
        each_item(&content, |input| {
            if is_whole(input, <Token![..]>::parse) {
                is_open = true;
                return input.parse::<Token![..]>().map(drop);
            }
            let selector = selector(input, &Vec::from_iter(arguments.iter().map(|(earlier, _)| earlier)))?;
            if is_open && selector.field().is_none() {
                return Err(input.error("`..` stands for the last operands; write `_` to skip one"));
            }
            arguments.push((selector, input.parse()?));
            Ok(())
        })?;
        let last = &path.segments.last().expect("a path has a segment").ident;
        let (name, span) = (last.to_string(), last.span());
        Ok(Self { path, name, span, is_interface, arguments, is_open, result: result_number(input)? })
    }
}

fn parentheses<'a>(input: ParseStream<'a>) -> syn::Result<syn::parse::ParseBuffer<'a>> {
    let content;
    syn::parenthesized!(content in input);
    Ok(content)
}

fn brackets<'a>(input: ParseStream<'a>) -> syn::Result<syn::parse::ParseBuffer<'a>> {
    let content;
    syn::bracketed!(content in input);
    Ok(content)
}

/// Reads `Upper(...)` and its result number without looking inside.
fn op_outline(input: ParseStream<'_>) -> syn::Result<()> {
    let path = input.call(Path::parse_mod_style)?;
    if !path.segments.last().is_some_and(|last| is_upper_case(&last.ident)) || !input.peek(Paren) {
        return Err(input.error("not an op"));
    }
    input.parse::<proc_macro2::Group>()?;
    result_number(input).map(drop)
}

impl Parse for Pat {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let (span, mut name) = (input.span(), name_before_at(input)?);
        let has_one_use = !is_whole(input, Ident::parse) && input.parse::<Option<keyword::once>>()?.is_some();
        let shape =
            if name.is_none() && is_at_name(input) && !input.peek(keyword::poison) && !input.peek2(Paren) {
                name = Some(input.parse()?);
                Shape::Any
            } else {
                shape(input)?
            };
        let pat = Self { span, name, has_one_use, shape, ty: type_after_colon(input)? };
        let is_value =
            !matches!(pat.shape, Shape::Absent | Shape::Present(_) | Shape::List(..) | Shape::Case(_));
        if !is_value && (pat.name.is_some() || pat.has_one_use || pat.ty.is_some()) {
            return Err(Error::new(span, "only the pattern of one value has `name @`, `once` or a type"));
        }
        Ok(pat)
    }
}

fn shape(input: ParseStream<'_>) -> syn::Result<Shape> {
    Ok(if input.parse::<Option<Token![_]>>()?.is_some() {
        Shape::Any
    } else if input.parse::<Option<Token![const]>>()?.is_some() {
        constant_shape(input)?
    } else if input.parse::<Option<keyword::poison>>()?.is_some() {
        Shape::Poison
    } else if input.parse::<Option<keyword::None>>()?.is_some() {
        Shape::Absent
    } else if input.parse::<Option<keyword::Some>>()?.is_some() {
        Shape::Present(parentheses(input)?.parse()?)
    } else if input.peek(Bracket) {
        list_shape(&brackets(input)?)?
    } else if input.peek(Token![dyn]) || op_outline(&input.fork()).is_ok() {
        Shape::Op(input.parse()?)
    } else if is_whole(input, Lit::parse) {
        Shape::Case(input.parse::<Lit>()?.into_token_stream())
    } else if is_whole(input, Path::parse_mod_style) {
        Shape::Case(input.call(Path::parse_mod_style)?.into_token_stream())
    } else {
        return Err(input
            .error("expected a pattern: an op, a name, `_`, `const`, `poison`, `Some`, `None` or a list"));
    })
}

fn constant_shape(input: ParseStream<'_>) -> syn::Result<Shape> {
    if input.parse::<Option<Token![_]>>()?.is_some() {
        return Ok(Shape::Constant(None));
    }
    if is_whole(input, Lit::parse) {
        return literal(input).map(Shape::Literal);
    }
    let is_name = is_at_name(input) && (input.peek2(Token![as]) || is_whole(input, Ident::parse));
    if !is_name {
        return Err(input.error("`const` takes a number, a name or `_` here; test a name in a guard"));
    }
    let name = input.parse()?;
    let ty = input.parse::<Option<Token![as]>>()?.map(|_| input.call(Path::parse_mod_style)).transpose()?;
    Ok(Shape::Constant(Some((name, ty))))
}

fn list_shape(input: ParseStream<'_>) -> syn::Result<Shape> {
    let (mut items, mut rest) = (Vec::new(), None);
    each_item(input, |input| {
        if rest.is_some() {
            return Err(input.error("`..` must be the last item of a list"));
        }
        if input.peek(Token![..]) || input.peek2(Token![@]) && input.peek3(Token![..]) {
            rest = Some(name_before_at(input)?);
            return input.parse::<Token![..]>().map(drop);
        }
        items.push(input.parse()?);
        Ok(())
    })?;
    Ok(Shape::List(items, rest))
}

impl Parse for Term {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let (span, name, kind) = (input.span(), name_before_at(input)?, term_kind(input)?);
        if name.is_some() && !matches!(kind, TermKind::Op(_)) {
            return Err(Error::new(span, "on the right side, only a new op can be given a name"));
        }
        Ok(Self { span, name, kind, ty: type_after_colon(input)? })
    }
}

fn name_and_result(input: ParseStream<'_>) -> syn::Result<TermKind> {
    Ok(TermKind::Name(input.parse()?, result_number(input)?))
}

fn term_kind(input: ParseStream<'_>) -> syn::Result<TermKind> {
    let is_group = |input: ParseStream<'_>| is_whole(input, proc_macro2::Group::parse);
    Ok(if input.parse::<Option<Token![_]>>()?.is_some() {
        TermKind::Unused
    } else if input.parse::<Option<Token![const]>>()?.is_some() {
        if is_whole(input, Lit::parse) {
            TermKind::Literal(literal(input)?)
        } else {
            TermKind::Constant(rust(input)?)
        }
    } else if input.parse::<Option<Token![..]>>()?.is_some() {
        TermKind::Spread(rust(input)?)
    } else if is_whole(input, keyword::poison::parse) {
        input.parse::<keyword::poison>().map(|_| TermKind::Poison)?
    } else if is_whole(input, keyword::None::parse) {
        input.parse::<keyword::None>().map(|_| TermKind::Absent)?
    } else if input.peek(keyword::Some) && is_whole(input, op_outline) {
        let (word, group): (Ident, proc_macro2::Group) = (input.parse()?, input.parse()?);
        TermKind::Present(syn::parse2(group.stream())?, quote!(#word #group))
    } else if (input.peek(Bracket) || input.peek(Paren)) && is_group(input) {
        let (content, mut items) =
            (if input.peek(Paren) { parentheses(input)? } else { brackets(input)? }, Vec::new());
        each_item(&content, |input| input.parse().map(|item| items.push(item)))?;
        TermKind::List(items)
    } else if input.peek(Token![dyn]) {
        return Err(input.error("an interface can be matched, but not built"));
    } else if is_whole(input, op_outline) {
        TermKind::Op(input.parse()?)
    } else if is_at_name(input) && is_whole(input, name_and_result) {
        name_and_result(input)?
    } else if input.peek(Brace) && is_group(input) {
        TermKind::Rust(input.parse::<proc_macro2::Group>()?.into_token_stream())
    } else {
        TermKind::Rust(rust(input)?)
    })
}
