//! What a format, a [`Directive`](crate::text::Directive) or an [`OpSyntax`](crate::text::OpSyntax) calls to fill the fields
//! of the op that is being read.

use smallvec::SmallVec;

use super::draft::Typing;
use crate::attrs::{Attr, DenseArray};
use crate::constraints::Constraint;
use crate::diagnostic::count;
use crate::ir::{Block, Value};
use crate::schema::{Arity, AttrCodec, AttrRole, Field, FieldInfo, FieldKind, FieldType, Groups, TypedField};
use crate::text::format::attr_syntax::FieldSyntax;
use crate::text::format::handles::Handle;
use crate::text::format::keyed;
use crate::text::format::spelling::Spelling;
use crate::text::{OpParser, OperandName, ParseResult, Parser};
use crate::types::{DYNAMIC, FunctionType, Type};

impl<'a> OpParser<'a, '_> {
    #[inline]
    pub(crate) fn info(&self, field: Field) -> &'static FieldInfo {
        self.draft.layout.field(field)
    }

    fn attr_syntax(&self, field: Field) -> &'static FieldSyntax {
        Spelling::of(self.draft.state.schema).field(field).syntax
    }

    /// Adds an operand to a field.
    #[inline]
    pub fn push_operand(&mut self, field: impl Into<Field>, name: OperandName<'a>) {
        self.draft.field(field.into()).names.push(name);
    }

    /// Reads an operand, and adds it to a field.
    #[inline(always)]
    pub fn operand(&mut self, field: impl Into<Field>) -> ParseResult {
        self.operand_name().map(|name| self.push_operand(field, name))
    }

    /// Reads any number of operands with commas between, and adds them to a field.
    #[inline]
    pub fn operands(&mut self, field: impl Into<Field>) -> ParseResult {
        let field = field.into();
        if self.at_operand() { self.each_comma(|p| p.operand(field)) } else { Ok(()) }
    }

    /// Reads constants and operands between two brackets into a `Vec<Mixed>`, and gives their number.
    pub fn mixed(&mut self, field: impl Into<Field>, open: &str, close: &str) -> ParseResult<usize> {
        let (field, mut statics) = (field.into(), SmallVec::<[i64; 8]>::new());
        self.each_in(open, close, |p| {
            let number = if p.peek("%") { p.operand(field).map(|()| DYNAMIC) } else { p.integer() };
            number.map(|number| statics.push(number))
        })?;
        self.set_attr(field, self.ctx().attr(DenseArray::new(Type::I64, statics.iter().copied())));
        Ok(statics.len())
    }

    /// The operands of these fields that have a type so far.
    pub fn operand_values(&mut self, fields: &[Field]) -> ParseResult<Vec<Value>> {
        let drafts = fields.iter().map(|field| &self.draft.fields[usize::from(field.0)]);
        let typed: Vec<_> =
            drafts.flat_map(|draft| draft.names.iter().copied().zip(draft.types.iter().copied())).collect();
        typed.into_iter().map(|(name, ty)| self.resolve(name, ty)).collect()
    }

    /// The number of operands that a field has so far.
    pub fn operand_count(&self, field: impl Into<Field>) -> usize {
        self.draft.fields[usize::from(field.into().0)].names.len()
    }

    /// Ends one list of a `Vec<Vec<Value>>`: it has the operands that were added since the last one ended.
    pub fn end_segment(&mut self, field: impl Into<Field>) {
        let field = self.draft.field(field.into());
        field.segment_ends.push(field.names.len());
    }

    /// Adds the type of one operand or result to a field.
    #[inline]
    pub fn push_type(&mut self, field: impl Into<Field>, ty: Type) {
        self.push_types(field, [ty]);
    }

    /// Adds the types of some operands or results to a field.
    #[inline]
    pub fn push_types(&mut self, field: impl Into<Field>, types: impl IntoIterator<Item = Type>) {
        let field = self.draft.field(field.into());
        field.types.extend(types);
        field.typing = Typing::Each;
    }

    /// Gives all operands of a field one type.
    pub fn set_common_type(&mut self, field: impl Into<Field>, ty: Type) {
        self.draft.field(field.into()).set_types([ty], Typing::Common);
    }

    /// The types that a field has so far.
    pub fn types_of(&self, field: impl Into<Field>) -> &[Type] {
        &self.draft.fields[usize::from(field.into().0)].types
    }

    /// Reads a type, and adds it to a field.
    #[inline]
    pub fn field_type(&mut self, field: impl Into<Field>) -> ParseResult<Type> {
        self.ty().inspect(|&ty| self.push_type(field, ty))
    }

    /// Reads what `type($field)` stands for.
    #[inline]
    pub fn field_types(&mut self, field: impl Into<Field>) -> ParseResult {
        let field = field.into();
        let one = |p: &mut Self| p.field_type(field).map(drop);
        match self.info(field).schema.kind {
            FieldKind::Operand(Arity::One) | FieldKind::Result(Arity::One) => one(self),
            FieldKind::Operand(Arity::Nested) if self.peek("(") => {
                self.each_comma(|p| p.each_in("(", ")", one))
            }
            _ if !self.at_type() => Ok(()),
            FieldKind::Operand(Arity::Optional) | FieldKind::Result(Arity::Optional) => one(self),
            _ => self.each_comma(one),
        }
    }

    /// Reads `(inputs) -> results` as the types of two lists of fields.
    pub fn functional_type(&mut self, inputs: &[Field], results: &[Field]) -> ParseResult {
        let ctx = self.ctx();
        let ty = self.checked_type("expected a function type", |ty| ty.is::<FunctionType>(ctx))?;
        let Some(function) = ty.get::<FunctionType>(ctx) else { return Ok(()) };
        self.share_types(inputs, &function.inputs)?;
        self.share_types(results, &function.results)
    }

    fn arities(&self, fields: &[Field]) -> Vec<Arity> {
        let arity = |kind| match kind {
            FieldKind::Result(arity) | FieldKind::Region(arity) | FieldKind::Successor(arity) => arity,
            kind => kind.operand_arity().unwrap_or(Arity::One),
        };
        fields.iter().map(|&field| arity(self.info(field).schema.kind)).collect()
    }

    /// Divides one list of types among fields.
    pub(crate) fn share_types(&mut self, fields: &[Field], mut types: &[Type]) -> ParseResult {
        if let [field] = *fields {
            self.push_types(field, types.iter().copied());
            return Ok(());
        }
        let (arities, total) = (self.arities(fields), types.len());
        let has_operands = fields.iter().any(|&field| self.operand_count(field) > 0);
        for (&field, share) in fields.iter().zip(Groups::share(&arities, total)) {
            let size = if has_operands { self.operand_count(field) } else { share };
            let part = types
                .split_off(..size)
                .ok_or_else(|| self.op_error(format_args!("needs more than {}", count(total, "type"))))?;
            self.push_types(field, part.iter().copied());
        }
        if types.is_empty() {
            Ok(())
        } else {
            Err(self.op_error(format_args!("needs fewer than {}", count(total, "type"))))
        }
    }

    /// Reads what `operands`, `regions` or `successors` stands for.
    pub(crate) fn shared_list(&mut self, fields: &[Field]) -> ParseResult {
        if fields.first().is_some_and(|&field| self.info(field).schema.kind.operand_arity().is_none()) {
            for (index, &field) in fields.iter().enumerate() {
                if index == 0 || self.eat(",") {
                    self.field(field)?;
                }
            }
            return Ok(());
        }
        let mut names = Vec::new();
        if self.at_operand() {
            self.each_comma(|p| p.operand_name().map(|name| names.push(name)))?;
        }
        let (arities, total, mut names) = (self.arities(fields), names.len(), names.into_iter());
        for (&field, share) in fields.iter().zip(Groups::share(&arities, total)) {
            self.draft.field(field).names.extend(names.by_ref().take(share));
        }
        if names.len() == 0 {
            Ok(())
        } else {
            Err(self.op_error(format_args!("cannot take {}", count(total, "operand"))))
        }
    }

    /// Sets an `#[attr]` or a `#[prop]` to a value of its Rust type.
    pub fn set<R: AttrRole, T: FieldType<R>>(&mut self, field: impl Into<TypedField<R, T>>, value: T) {
        let (ctx, slot) = (self.ctx(), usize::from(self.info(field.into().into()).at.property));
        // A field is built by appending to the parts of an op, so its parts are moved from the end.
        let state = &mut self.draft.state;
        let end = state.properties.len();
        value.build(ctx, state);
        state.properties.copy_within(end.., slot);
        state.properties.truncate(end);
    }

    /// Sets the attribute of a field.
    pub fn set_attr(&mut self, field: impl Into<Field>, attr: Attr) {
        let slot = usize::from(self.info(field.into()).at.property);
        self.draft.state.properties[slot] = Some(attr);
    }

    /// The attribute that a field has so far.
    pub fn attr_of(&self, field: impl Into<Field>) -> Option<Attr> {
        let info = self.info(field.into());
        matches!(info.schema.kind, FieldKind::Attr(..) | FieldKind::Unit)
            .then(|| self.draft.state.properties[usize::from(info.at.property)])?
    }

    fn attr_field(
        &mut self,
        field: Field,
        codec: &AttrCodec,
        read: impl FnOnce(&mut Parser<'a>) -> ParseResult<Attr>,
    ) -> ParseResult {
        let (start, attr) = (self.mark(), read(self)?);
        if !(codec.accepts)(self.ctx(), attr) {
            return Err(self.error_at(
                start,
                format_args!("expected {}, found `{}`", (codec.describe)(), self.ctx().show(attr)),
            ));
        }
        self.set_attr(field, attr);
        Ok(())
    }

    /// Reads `{...}`, if it comes next. An entry that names a property sets that.
    #[inline]
    pub fn attr_dict(&mut self) -> ParseResult {
        if self.peek("{") { self.required_attr_dict() } else { Ok(()) }
    }

    /// Reads `attributes {...}`, if it comes next.
    pub fn attr_dict_with_keyword(&mut self) -> ParseResult {
        if self.eat("attributes") { self.required_attr_dict() } else { Ok(()) }
    }

    /// Like [`attr_dict_with_keyword`](Self::attr_dict_with_keyword), but an entry of the wrong kind for its field is
    /// left out with a warning. Some of MLIR's readers drop those, so real files have them.
    pub fn lenient_attr_dict_with_keyword(&mut self) -> ParseResult {
        if !self.eat("attributes") {
            return Ok(());
        }
        let (ctx, start, layout) = (self.ctx(), self.mark(), self.draft.layout);
        let mut entries = self.dictionary()?;
        entries.retain(|&mut (name, value)| {
            let property = layout.property_named(name.text(ctx)).map(|slot| &layout.properties[slot]);
            let Some(property) = property.filter(|property| !(property.codec.accepts)(ctx, value)) else {
                return true;
            };
            let why =
                format!("`{}` is left out, since it is not {}", property.name, (property.codec.describe)());
            let warning = self.error_at(start, why);
            self.ir().warn(warning);
            false
        });
        self.distribute_attrs(entries)
    }

    fn required_attr_dict(&mut self) -> ParseResult {
        let (ctx, start, layout) = (self.ctx(), self.mark(), self.draft.layout);
        let entries = self.dictionary()?;
        for &(name, value) in &entries {
            let slot = layout.property_named(name.text(ctx));
            let Some(slot) = slot.filter(|&slot| !layout.field_of_property(slot).is_property()) else {
                continue;
            };
            let property = &layout.properties[slot];
            let constraint = layout.field(property.field).schema.attr_constraint;
            let wanted = match constraint.filter(|constraint| !constraint.accepts(ctx, value)) {
                _ if !(property.codec.accepts)(ctx, value) => (property.codec.describe)(),
                Some(constraint) => constraint.describe(),
                None => continue,
            };
            return Err(self.error_at(
                start,
                format_args!("`{}` must be {wanted}, not `{}`", property.name, ctx.show(value)),
            ));
        }
        self.distribute_attrs(entries)
    }

    /// Reads `^name`, and adds that block to a field.
    pub fn successor(&mut self, field: impl Into<Field>) -> ParseResult<Block> {
        self.block_name(false).inspect(|&block| self.draft.successors.push((field.into(), block)))
    }

    /// Whether what `$field` stands for comes next.
    pub fn at_field(&self, field: impl Into<Field>) -> bool {
        let field = field.into();
        match self.info(field).schema.kind {
            FieldKind::Operand(Arity::Nested) => self.peek("("),
            FieldKind::Operand(Arity::Mixed) => self.peek("["),
            FieldKind::Attr(_, Arity::Optional)
                if self.info(field).schema.is_property() && self.peek("some") =>
            {
                true
            }
            FieldKind::Attr(..) => (self.attr_syntax(field).is_next)(self),
            FieldKind::Region(_) => self.peek("{"),
            FieldKind::Successor(_) => self.peek("^"),
            FieldKind::Keyed(shape) if shape.values == Some(Arity::Many) => self.peek("{"),
            _ => self.at_operand(),
        }
    }

    /// Reads what `$field` stands for in a format.
    #[inline(always)]
    pub fn field(&mut self, field: impl Into<Field>) -> ParseResult {
        let field = field.into();
        match self.info(field).schema.kind {
            FieldKind::Operand(Arity::One) => self.operand(field),
            _ => self.uncommon_field(field),
        }
    }

    fn uncommon_field(&mut self, field: Field) -> ParseResult {
        let info = self.info(field);
        let region = |p: &mut Self| p.region(field, &[]).map(drop);
        match info.schema.kind {
            FieldKind::Keyed(shape) => keyed::parse(self, info, shape),
            FieldKind::Unit => {
                self.set_attr(field, Attr::UNIT);
                Ok(())
            }
            FieldKind::Attr(codec, Arity::Optional) if info.schema.is_property() => {
                self.optional_property(|p| p.attr_field(field, codec, p.attr_syntax(field).parse))
            }
            FieldKind::Attr(codec, _) => self.attr_field(field, codec, self.attr_syntax(field).parse),
            FieldKind::Operand(Arity::Mixed) => self.mixed(field, "[", "]").map(drop),
            FieldKind::Region(Arity::One) => region(self),
            FieldKind::Successor(Arity::One) => self.successor(field).map(drop),
            _ if !self.at_field(field) => Ok(()),
            FieldKind::Operand(Arity::Many) => self.operands(field),
            FieldKind::Operand(Arity::Nested) => {
                self.each_comma(|p| p.each_in("(", ")", |p| p.operand(field)).map(|()| p.end_segment(field)))
            }
            FieldKind::Region(_) => self.each_comma(region),
            FieldKind::Successor(_) => self.each_comma(|p| p.successor(field).map(drop)),
            _ => self.operand(field),
        }
    }

    /// Reads what `unqualified($field)` stands for.
    pub(crate) fn unqualified_field(&mut self, field: Field) -> ParseResult {
        let schema = self.info(field).schema;
        let name = schema.attr_constraint.and_then(Constraint::name);
        match schema.kind {
            FieldKind::Attr(codec, _) => self.attr_field(field, codec, |p| Attr::parse_unqualified(p, name)),
            _ => self.field(field),
        }
    }

    /// Reads what `unqualified(type($field))` stands for.
    pub(crate) fn unqualified_field_type(&mut self, field: Field) -> ParseResult {
        let name = self.info(field).schema.constraint.and_then(Constraint::name);
        Type::parse_unqualified(self, name).map(|ty| self.push_type(field, ty))
    }

    /// Reads what `qualified($field)` stands for.
    pub(crate) fn qualified_field(&mut self, field: Field) -> ParseResult {
        match self.info(field).schema.kind {
            FieldKind::Attr(codec, _) => self.attr_field(field, codec, Parser::attr),
            _ => self.field(field),
        }
    }
}
