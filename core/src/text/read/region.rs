//! Reads regions, blocks and their arguments.

use super::file::WrittenLocation;
use crate::attrs::{Attr, DictionaryAttr};
use crate::ir::{Block, Region};
use crate::limits::MAX_NESTING;
use crate::schema::Field;
use crate::text::{OpParser, OperandName, ParseResult};
use crate::types::Type;

/// An argument of a region's first block, which an op's own syntax declares.
#[derive(Clone, Copy, Debug)]
pub struct Argument<'a> {
    name: OperandName<'a>,
    location: Option<WrittenLocation>,
    /// Its type.
    pub ty: Type,
    /// The dictionary that followed it, which may be empty.
    pub attributes: Attr,
}

impl<'a> OpParser<'a, '_> {
    /// Reads `%name` and perhaps a location, as an argument of type `ty`. The type may be changed later.
    pub fn argument(&mut self, ty: Type) -> ParseResult<Argument<'a>> {
        Ok(Argument {
            name: self.value_name()?,
            location: self.trailing_location()?,
            ty,
            attributes: Attr::EMPTY_DICTIONARY,
        })
    }

    /// Reads `%name: type`, then perhaps a dictionary if that is allowed, and perhaps a location.
    pub fn typed_argument(&mut self, allows_attributes: bool) -> ParseResult<Argument<'a>> {
        let name = self.value_name()?;
        self.expect(":")?;
        let ty = self.ty()?;
        let attributes = match allows_attributes && self.peek("{") {
            true => self.ctx().attr(DictionaryAttr::parse(self)?),
            false => Attr::EMPTY_DICTIONARY,
        };
        Ok(Argument { name, location: self.trailing_location()?, ty, attributes })
    }

    /// Reads a region into a field. If there are `arguments`, its first block has those and no label.
    ///
    /// The terminator that the field names is added afterwards, if the text has none.
    pub fn region(&mut self, field: impl Into<Field>, arguments: &[Argument<'a>]) -> ParseResult<Region> {
        self.detached_region(arguments).inspect(|&region| self.push_region(field, region))
    }

    /// Adds a region that the text only implies, and that was built in the [IR](Self::ir), to a field.
    pub fn push_region(&mut self, field: impl Into<Field>, region: Region) {
        self.draft.regions.push((field.into(), region));
    }

    pub(crate) fn detached_region(&mut self, arguments: &[Argument<'a>]) -> ParseResult<Region> {
        if self.region_nesting >= MAX_NESTING {
            return Err(self.too_deep());
        }
        self.needs_depth(1)?;
        self.expect("{")?;
        let region = self.ir.create_region();
        if !arguments.is_empty() || !self.peek("}") {
            self.region_nesting += 1;
            let outer = self.enter_scope();
            self.blocks(region, arguments)?;
            self.leave_scope(outer)?;
            self.region_nesting -= 1;
        }
        self.expect("}").map(|()| region)
    }

    fn blocks(&mut self, region: Region, arguments: &[Argument<'a>]) -> ParseResult {
        if !self.peek("^") {
            let entry = self.ir.append_block(region, &[]);
            for argument in arguments {
                if self.has_placeholder(argument.name) {
                    return Err(self
                        .error_at(argument.name.at, format_args!("`{}` is already in use", argument.name)));
                }
                self.add_argument(entry, argument)?;
            }
            self.operations(entry)?;
        } else if !arguments.is_empty() {
            return Err(
                self.error("the first block takes no label, because the operation names its arguments")
            );
        }
        while !self.peek("}") {
            let block = self.label(region)?;
            self.operations(block)?;
        }
        Ok(())
    }

    /// Reads `^name(arguments):`, and appends that block to `region`.
    pub(crate) fn label(&mut self, region: Region) -> ParseResult<Block> {
        let block = self.block_name(true)?;
        self.ir.move_block(block, region, None);
        if self.peek("(") {
            self.each_in("(", ")", |p| {
                p.typed_argument(false).and_then(|argument| p.add_argument(block, &argument))
            })?;
        }
        self.expect(":").map(|()| block)
    }

    fn add_argument(&mut self, block: Block, argument: &Argument<'a>) -> ParseResult {
        let value = self.ir.add_argument(block, argument.ty, self.parser.location(argument.name.at));
        argument.location.into_iter().for_each(|location| self.locate_value(value, location));
        self.define(argument.name, value, 1)
    }

    fn operations(&mut self, mut block: Block) -> ParseResult {
        while !matches!(self.byte(), b'^' | b'}') {
            if self.at_end() {
                return Err(self.expected("`}`"));
            }
            if !self.read_in_parallel(&mut block) {
                self.operation(block)?;
            }
        }
        Ok(())
    }
}
