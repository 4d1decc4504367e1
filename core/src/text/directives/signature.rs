//! The text of a function.

use crate::Directive;
use crate::attrs::{Attr, DictionaryAttr};
use crate::ir::{OpRef, Values};
use crate::schema::{ArrayOf, ArrayView, AttrField, Field, RegionField, SymbolName};
use crate::text::{Argument, DirectiveSyntax, OpParser, ParseResult, Parser, Printer, RegionStyle};
use crate::types::{FunctionType, Type};

/// The whole text of a function, which is what an [`#[op(function)]`](crate::function) has by default:
/// `custom<Signature>($sym_visibility, $sym_name, $function_type, $arg_attrs, $res_attrs, $body, attr-dict)`.
#[derive(Directive, Clone, Copy, Debug)]
pub struct Signature {
    /// The keyword before the name.
    pub visibility: AttrField<Option<String>>,
    /// The name.
    pub name: AttrField<SymbolName>,
    /// The types of the parameters and results.
    pub ty: AttrField<FunctionType>,
    /// The attributes of each parameter.
    pub arg_attrs: AttrField<Option<ArrayOf<DictionaryAttr>>>,
    /// The attributes of each result.
    pub res_attrs: AttrField<Option<ArrayOf<DictionaryAttr>>>,
    /// The code, which a declaration lacks.
    pub body: RegionField,
}

impl Signature {
    fn parameters(&self) -> ParameterList {
        ParameterList { ty: self.ty, arg_attrs: self.arg_attrs, res_attrs: self.res_attrs }
    }

    fn header(&self, p: &OpParser<'_, '_>) -> [Option<Attr>; 3] {
        [p.attr_of(self.visibility), p.attr_of(self.name), p.attr_of(self.ty)]
    }
}

impl DirectiveSyntax for Signature {
    fn parse(&self, p: &mut OpParser<'_, '_>) -> ParseResult {
        if let Some(keyword) = ["public", "private", "nested"].into_iter().find(|keyword| p.eat(keyword)) {
            p.set_attr(self.visibility, Attr::string(p.ctx(), keyword));
        }
        p.field(self.name)?;
        let arguments = self.parameters().parse(p)?;
        let (start, header) = (p.mark(), self.header(p));
        p.attr_dict_with_keyword()?;
        if header != self.header(p) {
            return Err(
                p.error_at(start, "the name, type and visibility of a function stand before its attributes")
            );
        }
        let start = p.mark();
        if p.peek("{") {
            let region = p.region(self.body, &arguments)?;
            if p.ir().region(region).is_empty() {
                return Err(
                    p.error_at(start, "the body of a function cannot be empty; a declaration has no braces")
                );
            }
        }
        Ok(())
    }

    fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>) {
        if let Some(keyword) = op.get(self.visibility) {
            p.keyword_or_string(keyword).text(" ");
        }
        let body = Some(op.get(self.body)).filter(|body| !body.is_empty());
        self.parameters().print(p.field(op, self.name), op, body.map(|body| body.arguments()));
        p.attr_dict_with_keyword(op, &[]);
        if let Some(body) = body {
            p.text(" ").region(body, RegionStyle::BODY);
        }
    }
}

/// `(%a: i32 {my.note}) -> i32`: the part of a [`Signature`] that a function with a syntax of its own shares.
#[derive(Clone, Copy, Debug)]
pub struct ParameterList {
    /// The types of the parameters and results.
    pub ty: AttrField<FunctionType>,
    /// The attributes of each parameter.
    pub arg_attrs: AttrField<Option<ArrayOf<DictionaryAttr>>>,
    /// The attributes of each result.
    pub res_attrs: AttrField<Option<ArrayOf<DictionaryAttr>>>,
}

/// A type, and its dictionary of attributes.
type Slot = (Type, Attr);

impl ParameterList {
    /// Reads the text into the fields, and gives the arguments for the body if the parameters have names.
    pub fn parse<'a>(&self, p: &mut OpParser<'a, '_>) -> ParseResult<Vec<Argument<'a>>> {
        let (arguments, inputs) = parse_parameters(p)?;
        let results = match p.eat("->") {
            true if p.peek("(") => p.list("(", ")", parse_slot)?,
            true => vec![(p.ty()?, Attr::EMPTY_DICTIONARY)],
            false => Vec::new(),
        };
        let types = |slots: &[Slot]| slots.iter().map(|&(ty, _)| ty).collect();
        p.set(self.ty, FunctionType { inputs: types(&inputs), results: types(&results) });
        for (field, slots) in [(Field::from(self.arg_attrs), inputs), (self.res_attrs.into(), results)] {
            if slots.iter().any(|&(_, attributes)| attributes != Attr::EMPTY_DICTIONARY) {
                p.set_attr(field, Attr::array(p.ctx(), slots.iter().map(|&(_, attributes)| attributes)));
            }
        }
        Ok(arguments)
    }

    /// Prints the text, with the names of the body's `arguments` if there is a body.
    pub fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>, arguments: Option<Values<'_>>) {
        let function = op.get(self.ty);
        let [inputs, results] = [(self.arg_attrs, &function.inputs), (self.res_attrs, &function.results)]
            .map(|(field, types)| {
                let attributes = op.get(field).map_or(&[][..], ArrayView::attrs).iter().copied();
                types.iter().copied().zip(attributes.chain(std::iter::repeat(Attr::EMPTY_DICTIONARY)))
            });
        p.text("(");
        match arguments {
            Some(arguments) => p.list(arguments.iter().zip(inputs), |p, (value, (_, attributes))| {
                p.argument(op.ir().value(value), attributes)
            }),
            None => p.list(inputs, print_slot),
        };
        p.text(")");
        if results.clone().any(|(_, attributes)| attributes != Attr::EMPTY_DICTIONARY) {
            p.text(" -> (").list(results, print_slot).text(")");
        } else if !function.results.is_empty() {
            p.text(" -> ").result_types(function.results.iter().copied());
        }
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
