//! Reads one operation: its results' names, its name, and its generic or custom text.

use std::fmt::{self, Display};
use std::ops::{Deref, DerefMut};

use bstr::ByteSlice;
use smallvec::SmallVec;

use super::draft::Draft;
use super::file::LateLocation;
use super::parallel::{Backoff, Unread};
use super::parser::ascii;
use super::scopes::Scopes;
use crate::attrs::{Attr, DictionaryAttr, Name};
use crate::diagnostic::{Diagnostic, count};
use crate::dialect::namespace_of;
use crate::ir::{Block, Ir, Op};
use crate::schema::OpSchema;
use crate::text::format::interpreter;
use crate::text::format::spelling::Spelling;
use crate::text::{Checkpoint, ParseResult, Parser, Syntax};
use crate::types::FunctionType;

/// Reads the parts of an operation into its fields. It dereferences to a [`Parser`].
///
/// Operands, types, attributes, regions and successors may be given in any order. Types that are not given are
/// inferred afterwards, from the constraints and relations of the fields.
pub struct OpParser<'a, 'c> {
    pub(crate) parser: Parser<'a>,
    pub(crate) ir: &'a mut Ir<'c>,
    pub(crate) scopes: Scopes,
    /// The op that is being read.
    pub(crate) draft: Box<Draft<'a>>,
    /// Drafts to reuse, so that reading an op allocates nothing.
    #[expect(clippy::vec_box, reason = "drafts are swapped for every op, and a box makes that one word")]
    pub(crate) spare_drafts: Vec<Box<Draft<'a>>>,
    pub(crate) default_dialect: &'static str,
    pub(crate) late_locations: Vec<LateLocation>,
    /// Between functions, and inside one.
    pub(crate) backoff: [Backoff; 2],
    pub(crate) unread: Option<&'a Unread<'a>>,
}

/// `%name` or `%name#1`, before its type is known.
#[derive(Clone, Copy, Debug)]
pub struct OperandName<'a> {
    pub(crate) text: &'a [u8],
    /// Which result of a group; where the group is defined, how many it has.
    pub(crate) number: u32,
    /// Where it stands.
    pub at: Checkpoint,
}

impl Display for OperandName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.text.as_bstr())?;
        if self.number > 0 { write!(f, "#{}", self.number) } else { Ok(()) }
    }
}

impl<'a> Deref for OpParser<'a, '_> {
    type Target = Parser<'a>;

    #[inline]
    fn deref(&self) -> &Parser<'a> {
        &self.parser
    }
}

impl<'a> DerefMut for OpParser<'a, '_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Parser<'a> {
        &mut self.parser
    }
}

impl<'a> Parser<'a> {
    /// Reads `%name`, where it is defined.
    #[inline(always)]
    pub(crate) fn value_name(&mut self) -> ParseResult<OperandName<'a>> {
        if self.byte() != b'%' {
            return Err(self.expected("a value such as `%name`"));
        }
        Ok(OperandName { at: self.mark(), text: self.prefixed_name()?, number: 0 })
    }

    /// Reads `%name` or `%name#1`, for [`push_operand`](OpParser::push_operand) or [`resolve`](OpParser::resolve).
    #[inline(always)]
    pub fn operand_name(&mut self) -> ParseResult<OperandName<'a>> {
        let mut name = self.value_name()?;
        if self.byte() == b'#' {
            name.number = self.result_number(name.at)?;
        }
        Ok(name)
    }

    #[inline(never)]
    fn result_number(&mut self, name: Checkpoint) -> ParseResult<u32> {
        if !matches!(self.rest(), [b'#', b'0'..=b'9', ..]) {
            return Ok(0);
        }
        let digits = ascii(&self.prefixed_name()?[1..]);
        digits.parse().map_err(|_| self.error_at(name, "this result number is out of range"))
    }
}

impl<'a, 'c> OpParser<'a, 'c> {
    pub(crate) fn new(parser: Parser<'a>, ir: &'a mut Ir<'c>) -> Self {
        let (scopes, draft, spare_drafts, late_locations) = Default::default();
        let (default_dialect, backoff) = ("builtin", [Backoff::SOON; 2]);
        Self {
            parser,
            ir,
            scopes,
            draft,
            spare_drafts,
            default_dialect,
            late_locations,
            backoff,
            unread: None,
        }
    }

    /// The IR that is being built.
    pub fn ir(&mut self) -> &mut Ir<'c> {
        self.ir
    }

    /// The position of the op's name.
    pub fn op_start(&self) -> Checkpoint {
        self.draft.start
    }

    /// Whether names for results stand before the op.
    pub fn names_results(&self) -> bool {
        self.draft.names_results
    }

    /// An error at the op's name. The name is put before the text.
    #[cold]
    pub fn op_error(&self, text: impl Display) -> Diagnostic {
        self.op_error_at(self.draft.start, text)
    }

    /// Like [`op_error`](Self::op_error), at another position.
    #[cold]
    pub fn op_error_at(&self, at: Checkpoint, text: impl Display) -> Diagnostic {
        self.error_at(at, format_args!("`{}` {text}", self.draft.state.schema.name()))
    }

    /// Reads one item or more, with commas between.
    #[inline]
    pub fn each_comma(&mut self, mut item: impl FnMut(&mut Self) -> ParseResult) -> ParseResult {
        item(self)?;
        while self.eat(",") {
            item(self)?;
        }
        Ok(())
    }

    /// Reads `open`, any number of items with commas between, and `close`.
    #[inline]
    pub fn each_in(
        &mut self,
        open: &str,
        close: &str,
        item: impl FnMut(&mut Self) -> ParseResult,
    ) -> ParseResult {
        self.expect(open)?;
        if !self.peek(close) {
            self.each_comma(item)?;
        }
        self.expect(close)
    }

    /// Whether an operand comes next, and not the results of the next op.
    #[inline]
    pub fn at_operand(&self) -> bool {
        self.byte() == b'%' && !(self.is_on_new_line() && self.at_result_names())
    }

    fn at_result_names(&self) -> bool {
        let is_in_list = |byte: &u8| byte.is_ascii_alphanumeric() || b"%_$.-:, \t".contains(byte);
        self.rest().iter().find(|byte| !is_in_list(byte)) == Some(&b'=')
    }

    /// Reads an operation, and appends it to `block`.
    pub(crate) fn operation(&mut self, block: Block) -> ParseResult {
        let mut names = SmallVec::<[OperandName<'a>; 2]>::new();
        if self.byte() == b'%' {
            self.each_comma(|p| {
                let name = p.value_name()?;
                let size =
                    if p.eat(":") { p.integer::<std::num::NonZeroI128>().ok() } else { 1.try_into().ok() };
                let size = size.and_then(|size| size.get().try_into().ok());
                let number =
                    size.ok_or_else(|| p.error_at(name.at, "expected a number of results above zero"))?;
                names.push(OperandName { number, ..name });
                Ok(())
            })?;
            self.expect("=")?;
        }
        let draft = self.spare_drafts.pop().unwrap_or_default();
        let outer = std::mem::replace(&mut self.draft, draft);
        self.draft.names_results = !names.is_empty();
        let op = if self.byte() == b'"' { self.generic_op() } else { self.custom_op() }?;
        self.spare_drafts.push(std::mem::replace(&mut self.draft, outer));
        self.ir.append_new(op, block);
        if self.byte() == b'l' {
            self.trailing_location()?.into_iter().for_each(|location| self.locate_op(op, location));
        }
        self.name_results(&names, op)
    }

    fn custom_op(&mut self) -> ParseResult<Op> {
        let (ctx, start, word) = (self.ctx(), self.mark(), self.keyword_bytes());
        let with_default = || {
            let name: SmallVec<[u8; 48]> =
                [self.default_dialect.as_bytes(), b".", word].into_iter().flatten().copied().collect();
            ctx.op_named(name).filter(|_| !word.contains(&b'.'))
        };
        let schema = ctx
            .op_named(word)
            .or_else(with_default)
            .ok_or_else(|| self.unknown_op(start, ascii(word), true))?;
        self.advance(word.len());
        self.begin(schema, start);
        let outer_dialect = std::mem::replace(&mut self.default_dialect, schema.declaration.default_dialect);
        match Spelling::of(schema).syntax {
            Syntax::Format(elements) => interpreter::parse(self, elements)?,
            Syntax::Custom(parse, ..) => parse(self)?,
            Syntax::Generic => {
                return Err(self.op_error("has only the generic form, with its name in quotes"));
            }
        }
        self.default_dialect = outer_dialect;
        self.finish()
    }

    #[cold]
    fn unknown_op(&self, start: Checkpoint, name: &str, is_custom: bool) -> Diagnostic {
        let (ctx, dialect) = (self.ctx(), namespace_of(name));
        if name.is_empty() {
            return self.expected("an operation");
        }
        if dialect == name || ctx.has_dialect(dialect) {
            let error = self.error_at(start, format_args!("there is no operation `{name}`"));
            return match ctx
                .ops()
                .find(|schema| schema.name().split_once('.').is_some_and(|(_, short)| short == name))
            {
                Some(schema) => error.note(format_args!("here it needs its dialect: `{}`", schema.name())),
                None if is_custom && dialect != name && ctx.accepts_unregistered(name) => error
                    .suggest(name, ctx.ops().map(OpSchema::name))
                    .note("an operation that its dialect does not declare can be read only in generic form"),
                None => error.suggest(name, ctx.ops().map(OpSchema::name)),
            };
        }
        match is_custom {
            true => self
                .error_at(
                    start,
                    format_args!("cannot read `{name}`, because the dialect `{dialect}` is not loaded"),
                )
                .suggest(name, ctx.ops().map(OpSchema::name))
                .note("without its dialect, an operation can be read only in generic form"),
            false => self.unloaded_dialect(start, dialect),
        }
    }

    fn generic_op(&mut self) -> ParseResult<Op> {
        let (ctx, start, name) = (self.ctx(), self.mark(), self.string()?);
        self.begin(ctx.op_named(&name).unwrap_or(OpSchema::unregistered()), start);
        let is_registered = !std::ptr::eq(self.draft.state.schema, OpSchema::unregistered());
        if !is_registered {
            if name.is_empty() || name.contains(&0) {
                return Err(
                    self.error_at(start, "the name of an operation cannot be empty or hold a zero byte")
                );
            }
            if !ctx.accepts_unregistered(&name) {
                return Err(self.unknown_op(start, &name.to_str_lossy(), false));
            }
            self.draft.state.properties[0] = Some(self.intern(name).attr());
        }
        self.each_in("(", ")", |p| p.operand_name().map(|name| p.draft.generic_operands.push(name)))?;
        if self.eat("[") {
            self.each_comma(|p| p.block_name(false).map(|block| p.draft.state.successors.push(block)))?;
            self.expect("]")?;
        }
        if self.peek("<") {
            self.generic_properties(is_registered)?;
        }
        if self.eat("(") {
            self.each_comma(|p| p.detached_region(&[]).map(|region| p.draft.state.regions.push(region)))?;
            self.expect(")")?;
        }
        if self.peek("{") {
            let entries = self.dictionary()?;
            self.distribute_attrs(entries)?;
        }
        self.expect(":")?;
        self.generic_signature()?;
        self.finish_generic()
    }

    /// Reads what `prop-dict` stands for: `<{...}>`, if it comes next.
    pub fn prop_dict(&mut self) -> ParseResult {
        if self.peek("<") { self.generic_properties(true) } else { Ok(()) }
    }

    fn generic_properties(&mut self, is_registered: bool) -> ParseResult {
        let ctx = self.ctx();
        if !is_registered {
            self.draft.state.properties[1] = Some(self.enclosed("<", ">", Parser::attr)?);
            return Ok(());
        }
        let entries = self.enclosed("<", ">", |p| match p.peek("{") {
            true => p.dictionary().map(Some),
            false => p.attr().map(|attr| attr.get::<DictionaryAttr>(ctx).map(|entries| entries.0[..].into())),
        })?;
        let entries = entries.ok_or_else(|| self.op_error("needs a dictionary of properties"))?;
        for &(name, value) in &entries {
            if !self.set_property(name, value, false)? {
                let layout = self.draft.state.schema.layout();
                let known =
                    layout.sorted_properties.iter().map(|&slot| layout.properties[slot].name.as_str());
                let name = name.text(ctx).to_str_lossy();
                return Err(self.op_error(format_args!("has no property `{name}`")).suggest(&name, known));
            }
        }
        Ok(())
    }

    fn generic_signature(&mut self) -> ParseResult {
        let (ctx, start) = (self.ctx(), self.mark());
        let mut inputs = SmallVec::<[_; 8]>::new();
        // Reading the parts one by one spares interning a function type for every op.
        if self.peek("(") {
            self.each_in("(", ")", |p| p.ty().map(|ty| inputs.push(ty)))?;
            self.expect("->")?;
            let result = |p: &mut Self| p.ty().map(|ty| p.draft.state.result_types.push(ty));
            if self.peek("(") { self.each_in("(", ")", result)? } else { result(self)? }
        } else {
            let ty = self.checked_type("the type of an operation is a function type", |ty| {
                ty.is::<FunctionType>(ctx)
            })?;
            let function = ty.get::<FunctionType>(ctx).cloned().unwrap_or_default();
            (inputs, self.draft.state.result_types) = (function.inputs.into(), function.results);
        }
        let operands = self.draft.generic_operands.len();
        if inputs.len() != operands {
            let text = format!(
                "the operation has {}, but {}",
                count(operands, "operand"),
                count(inputs.len(), "operand type")
            );
            return Err(self.error_at(start, text));
        }
        let Self { draft, scopes, parser, ir, .. } = self;
        for (name, &ty) in draft.generic_operands.iter().zip(&inputs) {
            draft.state.operands.push(scopes.resolve(parser, ir, name, ty)?);
        }
        Ok(())
    }

    /// Gives the op attributes: entries that name a property set that, and the others are discardable.
    pub fn distribute_attrs(&mut self, entries: impl IntoIterator<Item = (Name, Attr)>) -> ParseResult {
        for (name, value) in entries {
            if !self.set_property(name, value, true)? {
                self.draft.attributes.push((name, value));
            }
        }
        Ok(())
    }
}
