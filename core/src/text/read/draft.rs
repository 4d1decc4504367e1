//! Turns what was read into an operation: infers the missing types, resolves names and orders the parts.

use crate::attrs::{Attr, DenseArray, DictionaryAttr, Name};
use crate::diagnostic::count;
use crate::ir::{Block, Builder, Op, OpState, Region};
use crate::schema::{Arity, Field, FieldInfo, FieldKind, Groups, Layout, OpSchema, Traits, TypeRule};
use crate::text::{Checkpoint, OpParser, OperandName, ParseResult};
use crate::types::Type;

/// What is known so far of the op that is being read.
pub(crate) struct Draft<'a> {
    pub(crate) state: OpState,
    pub(crate) layout: &'static Layout,
    pub(crate) start: Checkpoint,
    pub(crate) names_results: bool,
    /// At least one for each field.
    pub(crate) fields: Vec<FieldDraft<'a>>,
    pub(crate) generic_operands: Vec<OperandName<'a>>,
    pub(crate) attributes: Vec<(Name, Attr)>,
    pub(crate) regions: Vec<(Field, Region)>,
    pub(crate) successors: Vec<(Field, Block)>,
}

#[derive(Default)]
pub(crate) struct FieldDraft<'a> {
    pub(crate) names: Vec<OperandName<'a>>,
    pub(crate) types: Vec<Type>,
    pub(crate) typing: Typing,
    pub(crate) segment_ends: Vec<usize>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Typing {
    #[default]
    Unknown,
    /// There is a type for each value.
    Each,
    /// There is one type for all values.
    Common,
}

impl Default for Draft<'_> {
    fn default() -> Self {
        Self {
            state: OpState::new(OpSchema::unregistered()),
            layout: OpSchema::unregistered().layout(),
            start: Checkpoint::default(),
            names_results: false,
            fields: Vec::new(),
            generic_operands: Vec::new(),
            attributes: Vec::new(),
            regions: Vec::new(),
            successors: Vec::new(),
        }
    }
}

impl<'a> Draft<'a> {
    #[inline]
    pub(crate) fn field(&mut self, field: Field) -> &mut FieldDraft<'a> {
        &mut self.fields[usize::from(field.0)]
    }
}

impl Draft<'_> {
    /// Gives whichever of two fields of one value has no type that of the other.
    #[inline]
    fn share_type(&mut self, a: Field, b: Field) -> Option<bool> {
        let (ty, untyped) = match (self.field(a).types.first().copied(), self.field(b).types.first().copied())
        {
            (Some(ty), None) => (ty, b),
            (None, Some(ty)) => (ty, a),
            (known, _) => return known.map(|_| false),
        };
        self.field(untyped).set_types([ty], Typing::Common);
        Some(true)
    }
}

impl FieldDraft<'_> {
    #[inline]
    pub(crate) fn set_types(&mut self, types: impl IntoIterator<Item = Type>, typing: Typing) {
        self.types.clear();
        self.types.extend(types);
        self.typing = typing;
    }
}

impl OpParser<'_, '_> {
    #[inline(always)]
    pub(crate) fn begin(&mut self, schema: &'static OpSchema, start: Checkpoint) {
        let location = self.location(start);
        let draft = &mut *self.draft;
        (draft.layout, draft.start) = (schema.layout(), start);
        draft.state.reset(schema, location);
        draft.state.properties.resize(draft.layout.properties.len(), None);
        if draft.fields.len() < draft.layout.fields.len() {
            draft.fields.resize_with(draft.layout.fields.len(), FieldDraft::default);
        }
        for field in &mut draft.fields[..draft.layout.fields.len()] {
            field.names.clear();
            field.segment_ends.clear();
            field.set_types([], Typing::Unknown);
        }
        draft.generic_operands.clear();
    }

    /// Sets a property or the segment sizes, if the op has one of this name. An attribute never sets a `#[prop]`.
    pub(crate) fn set_property(&mut self, name: Name, value: Attr, is_attribute: bool) -> ParseResult<bool> {
        let (ctx, layout) = (self.ctx(), self.draft.layout);
        if let Some(slot) = layout.property_named(name.text(ctx)) {
            if is_attribute && layout.field_of_property(slot).is_property() {
                return Ok(false);
            }
            self.draft.state.properties[slot] =
                layout.stored_property(ctx, slot, value).map_err(|why| self.op_error(why))?;
            return Ok(true);
        }
        let Some(groups) = layout.segment_sizes_named(name.text(ctx)) else { return Ok(false) };
        let sizes = value
            .get::<DenseArray>(ctx)
            .filter(|sizes| sizes.ints(Type::I32).map(<[_]>::len) == Some(groups.fields.len()));
        let wanted = || {
            format!(
                "needs `{}` to be an `array<i32>` of {}",
                name.text(ctx),
                count(groups.fields.len(), "size")
            )
        };
        let ends = sizes.ok_or_else(|| self.op_error(wanted()))?.ends();
        let state = &mut self.draft.state;
        ends.clone_into(if std::ptr::eq(groups, &layout.operands) {
            &mut state.operand_ends
        } else {
            &mut state.result_ends
        });
        Ok(true)
    }

    pub(crate) fn finish_generic(&mut self) -> ParseResult<Op> {
        let Draft { state, layout, .. } = &mut *self.draft;
        // Sizes that are not given count as zeros.
        for (groups, ends) in
            [(&layout.operands, &mut state.operand_ends), (&layout.results, &mut state.result_ends)]
        {
            if let Groups { sizes_name: Some(_), fields, .. } = groups {
                ends.resize(fields.len(), 0);
            }
        }
        Ok(self.create())
    }

    #[inline]
    fn create(&mut self) -> Op {
        if !self.draft.attributes.is_empty() {
            self.draft.state.attributes =
                self.parser.ctx().attr(DictionaryAttr(std::mem::take(&mut self.draft.attributes)));
        }
        self.ir.create_op(&self.draft.state)
    }

    pub(crate) fn finish(&mut self) -> ParseResult<Op> {
        let layout = self.draft.layout;
        self.infer_types()?;
        self.draft.state.operand_ends.clear();
        self.draft.state.result_ends.clear();
        for &field in &layout.operands.fields {
            self.finish_operands(layout.field(field))?;
        }
        layout.results.fields.iter().for_each(|&field| self.finish_results(field));
        if !layout.regions.is_empty() || !layout.successors.is_empty() {
            self.finish_control_flow();
        }
        let op = self.create();
        if self.draft.state.result_types.contains(&Type::PENDING) {
            self.ir.infer_results(op)?;
        }
        Ok(op)
    }

    #[inline]
    fn infer_types(&mut self) -> ParseResult {
        let layout = self.draft.layout;
        loop {
            let (mut has_learnt, mut is_stuck) = (false, false);
            for &field in &layout.type_order {
                match self.apply_rule(layout.field(field))? {
                    Some(learnt) => has_learnt |= learnt,
                    None => is_stuck = true,
                }
            }
            if !is_stuck || !has_learnt && !self.apply_exact_constraints() {
                return Ok(());
            }
        }
    }

    /// Gives the source of a rule the only type that its constraint allows, and says whether that was news.
    #[cold]
    fn apply_exact_constraints(&mut self) -> bool {
        let (ctx, layout) = (self.ctx(), self.draft.layout);
        let sources = layout.type_order.iter().filter_map(|&field| layout.field(field).source);
        let mut untyped =
            sources.filter(|source| self.draft.fields[usize::from(source.0)].typing == Typing::Unknown);
        let found =
            untyped.find_map(|source| Some((source, layout.field(source).schema.constraint?.only(ctx)?)));
        found.map(|(source, ty)| self.set_common_type(source, ty)).is_some()
    }

    /// Whether the field's rule gave a type to it or to its source; `None` if it cannot yet.
    #[inline]
    fn apply_rule(&mut self, info: &'static FieldInfo) -> ParseResult<Option<bool>> {
        let (ctx, field) = (self.ctx(), Field::from(info.at));
        let Some(source) = info.source else { return Ok(Some(false)) };
        if info.position.is_some() && info.same_type_as.is_some() {
            return Ok(self.draft.share_type(field, source));
        }
        if let Some(ty) = self.attr_of(source).and_then(|attr| attr.type_for_rules(ctx)) {
            self.set_common_type(source, ty);
        }
        let is_list = info.is_list() && self.info(source).is_list();
        let Ok([own, other]) = self.draft.fields.get_disjoint_mut([field.0, source.0].map(usize::from))
        else {
            return Ok(Some(false));
        };
        let (from, to) = match (own.typing, other.typing, info.schema.rule) {
            (Typing::Unknown, Typing::Unknown, _) => return Ok(None),
            (Typing::Unknown, _, TypeRule::From(name, map)) => {
                let Some(&ty) = other.types.first() else { return Ok(Some(false)) };
                let Some(types) = map(ctx, ty) else {
                    return Err(self.op_error(format_args!(
                        "has no type for `{}` when `{name}` is `{}`",
                        info.schema.name,
                        ctx.show(ty)
                    )));
                };
                own.set_types(types, if info.is_list() { Typing::Each } else { Typing::Common });
                return Ok(Some(true));
            }
            (Typing::Unknown, _, _) => (other, own),
            (_, Typing::Unknown, TypeRule::SameAs(_)) => (own, other),
            _ => return Ok(Some(false)),
        };
        match from.types.first() {
            _ if is_list => to.set_types(from.types.iter().copied(), from.typing),
            Some(&ty) => to.set_types([ty], Typing::Common),
            None => return Ok(Some(false)),
        }
        Ok(Some(true))
    }

    #[inline(always)]
    fn finish_operands(&mut self, info: &'static FieldInfo) -> ParseResult {
        let (field, index) = (Field::from(info.at), usize::from(Field::from(info.at).0));
        let FieldDraft { names, types, typing, .. } = &self.draft.fields[index];
        if types.len() != names.len() && (*typing == Typing::Each || types.is_empty()) {
            self.complete_types(info)?;
        }
        let Self { draft, scopes, parser, ir, .. } = self;
        let Draft { state, fields, .. } = &mut **draft;
        let FieldDraft { names, types, segment_ends, .. } = &fields[index];
        for (position, name) in names.iter().enumerate() {
            let ty = *types.get(position).unwrap_or_else(|| &types[0]);
            state.operands.push(scopes.resolve(parser, ir, name, ty)?);
        }
        state.end_operand_group();
        if matches!(info.schema.kind, FieldKind::Operand(Arity::Nested)) {
            let sizes =
                segment_ends.iter().scan(0, |start, &end| Some((end - std::mem::replace(start, end)) as i64));
            let sizes = parser.ctx().attr(DenseArray::new(Type::I32, sizes));
            self.set_attr(field, sizes);
        }
        Ok(())
    }

    /// For operands that have no type, or the wrong number of them.
    #[inline(never)]
    fn complete_types(&mut self, info: &'static FieldInfo) -> ParseResult {
        let (ctx, start, name) = (self.ctx(), self.draft.start, info.schema.name);
        let draft = self.draft.field(info.at.into());
        if draft.typing == Typing::Each {
            let text = format!(
                "`{name}` has {} but {}",
                count(draft.names.len(), "operand"),
                count(draft.types.len(), "type")
            );
            let at = draft.names.first().map_or(start, |first| first.at);
            return Err(self.error_at(at, text));
        }
        match info.schema.constraint.and_then(|constraint| constraint.only(ctx)) {
            Some(ty) => draft.set_types([ty], Typing::Common),
            None => return Err(self.op_error(format_args!("has no type for its operand `{name}`"))),
        }
        Ok(())
    }

    #[inline]
    fn finish_results(&mut self, field: Field) {
        let kind = self.info(field).schema.kind;
        let Draft { state, fields, .. } = &mut *self.draft;
        let draft = &fields[usize::from(field.0)];
        match (kind, draft.typing) {
            (FieldKind::Result(Arity::One), Typing::Unknown) => state.result_types.push(Type::PENDING),
            (FieldKind::Result(Arity::One), _) | (_, Typing::Each) => {
                draft.types.iter().for_each(|&ty| state.result_types.push(ty))
            }
            _ => {}
        }
        state.end_result_group();
    }

    fn finish_control_flow(&mut self) {
        let Draft { state, layout, regions, successors, .. } = &mut *self.draft;
        for &field in &layout.regions {
            let (start, schema) = (state.regions.len(), layout.field(field).schema);
            state
                .regions
                .extend(regions.iter().filter(|(owner, _)| *owner == field).map(|&(_, region)| region));
            for &region in &state.regions[start..] {
                let terminator = schema.terminator.map(|terminator| terminator());
                let needs_block = terminator.is_some()
                    || schema.min > 0 && state.schema.traits().contains(Traits::NO_TERMINATOR);
                if needs_block && self.ir.region(region).is_empty() {
                    self.ir.append_block(region, &[]);
                }
                let open = self
                    .ir
                    .region(region)
                    .last_block()
                    .filter(|block| block.terminator().is_none())
                    .map(|block| block.id());
                if let (Some(terminator), Some(block)) = (terminator, open) {
                    Builder::at_end(self.ir, block)
                        .insert_op(&OpState { location: state.location, ..OpState::new(terminator) });
                }
            }
            if state.regions.len() == start && matches!(schema.kind, FieldKind::Region(Arity::One)) {
                state.regions.push(Region::default());
            }
        }
        regions.clear();
        successors.sort_by_key(|(field, _)| field.0);
        state.successors.extend(successors.drain(..).map(|(_, block)| block));
    }
}
