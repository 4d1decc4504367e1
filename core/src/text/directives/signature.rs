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

impl ParameterList {
    fn attributes(&self) -> SignatureAttributes {
        SignatureAttributes { arg_attrs: self.arg_attrs, res_attrs: self.res_attrs }
    }

    /// Reads the text into the fields, and gives the arguments for the body if the parameters have names.
    pub fn parse<'a>(&self, p: &mut OpParser<'a, '_>) -> ParseResult<Vec<Argument<'a>>> {
        let Parameters { arguments, types: inputs, .. } = self.attributes().parse_parameters(p, false)?;
        let results = self.attributes().parse_results(p)?;
        p.set(self.ty, FunctionType { inputs, results });
        Ok(arguments)
    }

    /// Prints the text, with the names of the body's `arguments` if there is a body.
    pub fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>, arguments: Option<Values<'_>>) {
        let FunctionType { inputs, results } = op.get(self.ty);
        self.attributes().print_parameters(p, op, inputs.iter().copied(), arguments, false);
        self.attributes().print_results(p, op, results);
    }
}

/// The two halves of a [`ParameterList`], for a function or a call that keeps its types in its own way.
#[derive(Clone, Copy, Debug)]
pub struct SignatureAttributes {
    /// The attributes of each parameter.
    pub arg_attrs: AttrField<Option<ArrayOf<DictionaryAttr>>>,
    /// The attributes of each result.
    pub res_attrs: AttrField<Option<ArrayOf<DictionaryAttr>>>,
}

/// What stands in the parentheses of a signature.
#[non_exhaustive]
pub struct Parameters<'a> {
    /// The arguments for the body, if the parameters have names.
    pub arguments: Vec<Argument<'a>>,
    /// The type of each parameter.
    pub types: Vec<Type>,
    /// Whether they end in `...`.
    pub is_variadic: bool,
}

/// A type, and its dictionary of attributes.
type Slot = (Type, Attr);

impl SignatureAttributes {
    /// Reads `(%a: i32 {my.note}, ...)`. Either all parameters have names, or none has.
    pub fn parse_parameters<'a>(
        &self,
        p: &mut OpParser<'a, '_>,
        may_be_variadic: bool,
    ) -> ParseResult<Parameters<'a>> {
        let (mut arguments, mut slots, mut is_variadic) = (Vec::new(), Vec::new(), false);
        p.each_in("(", ")", |p| {
            if is_variadic {
                return Err(p.error("no parameter may follow `...`"));
            }
            is_variadic = may_be_variadic && p.eat("...");
            if is_variadic {
                return Ok(());
            }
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
        Ok(Parameters { arguments, types: keep_attributes(p, self.arg_attrs.into(), &slots), is_variadic })
    }

    /// Reads `-> (i32 {my.note})`, if an arrow comes next, and gives the types.
    pub fn parse_results(&self, p: &mut OpParser<'_, '_>) -> ParseResult<Vec<Type>> {
        let slots = match p.eat("->") {
            true if p.peek("(") => p.list("(", ")", parse_slot)?,
            true => vec![(p.ty()?, Attr::EMPTY_DICTIONARY)],
            false => Vec::new(),
        };
        Ok(keep_attributes(p, self.res_attrs.into(), &slots))
    }

    /// Prints the parentheses, with the names of the body's `arguments` if there is a body.
    pub fn print_parameters(
        &self,
        p: &mut Printer<'_>,
        op: OpRef<'_>,
        types: impl ExactSizeIterator<Item = Type>,
        arguments: Option<Values<'_>>,
        is_variadic: bool,
    ) {
        let end = match (is_variadic, types.len()) {
            (false, _) => ")",
            (true, 0) => "...)",
            (true, _) => ", ...)",
        };
        let slots = types.zip(dictionaries(op.get(self.arg_attrs)));
        p.text("(");
        match arguments {
            Some(arguments) => p.list(arguments.iter().zip(slots), |p, (value, (_, attributes))| {
                p.argument(op.ir().value(value), attributes)
            }),
            None => p.list(slots, print_slot),
        };
        p.text(end);
    }

    /// Prints a space, the arrow and the results, unless there is none.
    pub fn print_results(&self, p: &mut Printer<'_>, op: OpRef<'_>, types: &[Type]) {
        let slots = types.iter().copied().zip(dictionaries(op.get(self.res_attrs)));
        if slots.clone().any(|(_, attributes)| attributes != Attr::EMPTY_DICTIONARY) {
            p.text(" -> (").list(slots, print_slot).text(")");
        } else if !types.is_empty() {
            p.text(" -> ").result_types(types.iter().copied());
        }
    }
}

/// Those that a list holds, and then empty ones.
fn dictionaries(list: Option<ArrayView<'_, DictionaryAttr>>) -> impl Iterator<Item = Attr> + Clone {
    list.map_or(&[][..], ArrayView::attrs).iter().copied().chain(std::iter::repeat(Attr::EMPTY_DICTIONARY))
}

/// Puts the dictionaries into `field` unless all are empty, and gives the types.
fn keep_attributes(p: &mut OpParser<'_, '_>, field: Field, slots: &[Slot]) -> Vec<Type> {
    if slots.iter().any(|&(_, attributes)| attributes != Attr::EMPTY_DICTIONARY) {
        p.set_attr(field, Attr::array(p.ctx(), slots.iter().map(|&(_, attributes)| attributes)));
    }
    slots.iter().map(|&(ty, _)| ty).collect()
}

fn parse_slot(p: &mut Parser<'_>) -> ParseResult<Slot> {
    Ok((p.ty()?, if p.peek("{") { p.attr()? } else { Attr::EMPTY_DICTIONARY }))
}

fn print_slot<'p, 'a>(p: &'p mut Printer<'a>, (ty, attributes): Slot) -> &'p mut Printer<'a> {
    p.ty(ty);
    if attributes == Attr::EMPTY_DICTIONARY { p } else { p.text(" ").attr(attributes) }
}
