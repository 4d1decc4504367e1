//! The text of a function.

use opweave::prelude::*;
use opweave::schema::ArrayView;
use opweave::text::{Argument, RegionStyle};

/// The text of `func.func`, for any op like it:
/// `custom<Signature>($sym_visibility, $sym_name, $function_type, $arg_attrs, $res_attrs, $body, attr-dict)`.
#[derive(Clone, Copy, Debug)]
pub struct Signature;

/// A type, and its dictionary of attributes.
type Slot = (Type, Attr);

impl Directive<6> for Signature {
    fn parse(
        p: &mut OpParser<'_, '_>,
        [visibility, name, ty, arg_attrs, res_attrs, body]: [Field; 6],
    ) -> ParseResult {
        let ctx = p.ctx();
        if let Some(keyword) = ["public", "private", "nested"].into_iter().find(|keyword| p.eat(keyword)) {
            p.set_attr(visibility, Attr::string(ctx, keyword));
        }
        p.field(name)?;
        let (arguments, inputs) = parse_parameters(p)?;
        let results = match p.eat("->") {
            true if p.peek("(") => p.list("(", ")", parse_slot)?,
            true => vec![(p.ty()?, Attr::EMPTY_DICTIONARY)],
            false => Vec::new(),
        };
        let types = |slots: &[Slot]| slots.iter().map(|&(ty, _)| ty).collect();
        p.set_attr(ty, FunctionType { inputs: types(&inputs), results: types(&results) }.to_attr(ctx));
        for (field, slots) in [(arg_attrs, inputs), (res_attrs, results)] {
            if slots.iter().any(|&(_, attributes)| attributes != Attr::EMPTY_DICTIONARY) {
                p.set_attr(field, Attr::array(ctx, slots.iter().map(|&(_, attributes)| attributes)));
            }
        }
        let (start, header) = (p.mark(), [visibility, name, ty].map(|field| p.attr_of(field)));
        p.attr_dict_with_keyword()?;
        if header != [visibility, name, ty].map(|field| p.attr_of(field)) {
            return Err(
                p.error_at(start, "the name, type and visibility of a function stand before its attributes")
            );
        }
        let start = p.mark();
        if p.peek("{") {
            let region = p.region(body, &arguments)?;
            if p.ir().region(region).is_empty() {
                return Err(
                    p.error_at(start, "the body of a function cannot be empty; a declaration has no braces")
                );
            }
        }
        Ok(())
    }

    fn print(
        p: &mut Printer<'_>,
        op: OpRef<'_>,
        [visibility, name, ty, arg_attrs, res_attrs, body]: [Field; 6],
    ) {
        let ctx = op.ctx();
        let Some(function) = op.field_attr(ty).and_then(|ty| FunctionType::view(ctx, ty)) else { return };
        if let Some(keyword) = op.field_attr(visibility).and_then(|keyword| String::view(ctx, keyword)) {
            p.keyword_or_string(keyword).text(" ");
        }
        let [inputs, results] =
            [(arg_attrs, &function.inputs), (res_attrs, &function.results)].map(|(field, types)| {
                let attributes = op
                    .field_attr(field)
                    .and_then(|list| ArrayOf::<Attr>::view(ctx, list))
                    .map_or(&[][..], ArrayView::attrs);
                types
                    .iter()
                    .copied()
                    .zip(attributes.iter().copied().chain(std::iter::repeat(Attr::EMPTY_DICTIONARY)))
            });
        let body = op.field_regions(body).first().filter(|body| !body.is_empty());
        p.field(op, name).text("(");
        match body {
            Some(body) => p.list(body.arguments().iter().zip(inputs), |p, (value, (_, attributes))| {
                p.argument(op.ir().value(value), attributes)
            }),
            None => p.list(inputs, print_slot),
        }
        .text(")");
        if results.clone().any(|(_, attributes)| attributes != Attr::EMPTY_DICTIONARY) {
            p.text(" -> (").list(results, print_slot).text(")");
        } else if !function.results.is_empty() {
            p.text(" -> ").result_types(function.results.iter().copied());
        }
        p.attr_dict_with_keyword(op, &[]);
        body.map(|body| p.text(" ").region(body, RegionStyle::BODY));
    }
}

/// Either all parameters have names, or none has.
fn parse_parameters<'a>(p: &mut OpParser<'a, '_>) -> ParseResult<(Vec<Argument<'a>>, Vec<Slot>)> {
    let (mut arguments, mut slots) = (Vec::new(), Vec::new());
    p.each_in("(", ")", |p| {
        let is_named = p.peek("%");
        if !slots.is_empty() && is_named == arguments.is_empty() {
            return Err(p.error("either all parameters have names, or none has"));
        }
        if is_named {
            let argument = p.typed_argument(true)?;
            slots.push((argument.ty, argument.attributes));
            arguments.push(argument);
            return Ok(());
        }
        slots.push(parse_slot(p)?);
        p.skip_location()
    })?;
    Ok((arguments, slots))
}

fn parse_slot(p: &mut Parser<'_>) -> ParseResult<Slot> {
    Ok((p.ty()?, if p.peek("{") { p.attr()? } else { Attr::EMPTY_DICTIONARY }))
}

fn print_slot<'p, 'a>(p: &'p mut Printer<'a>, (ty, attributes): Slot) -> &'p mut Printer<'a> {
    p.ty(ty);
    if attributes == Attr::EMPTY_DICTIONARY { p } else { p.text(" ").attr(attributes) }
}
