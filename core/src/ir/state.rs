//! An operation of any kind as a list of its parts: its name, properties, segments, regions and successors.

use super::fields::group_range;
use super::{Block, Ir, Op, OpRef, Region, Value};
use crate::Context;
use crate::attrs::{Attr, BStr, DictionaryAttr, Location, Name};
use crate::diagnostic::{Diagnostic, count};
use crate::schema::{Groups, OpSchema};
use crate::types::Type;

/// The slot in which an unregistered op keeps all that its `<...>` holds.
const OPAQUE_PROPERTIES: usize = 1;

/// The parts of an operation of any kind. For a known kind, its struct is simpler.
///
/// ```
/// use opweave::ir::OpState;
/// use opweave::prelude::*;
///
/// let ctx = Context::new(&[]);
/// let mut ir = Ir::new(&ctx);
/// let mut b = ir.builder();
/// let mut state = OpState::named(&ctx, "builtin.module")?;
/// state.set_property(&ctx, "sym_name", Some(Attr::string(&ctx, "inner")))?;
/// state.regions.push(b.build_region(&[], |_, _| {}));
/// let module = b.insert_op(&state);
/// assert_eq!(ir.op(module).to_string(), "module @inner {\n}");
/// assert_eq!(ir.op(module).properties().next().unwrap().0, "sym_name");
/// # Ok::<(), Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
pub struct OpState {
    pub(crate) schema: &'static OpSchema,
    /// Where it comes from.
    pub location: Location,
    /// All operands. If their number changes, [their segments](Self::set_operand_segments) must too.
    pub operands: Vec<Value>,
    /// The type of each result.
    pub result_types: Vec<Type>,
    /// Regions that belong to no op yet. Each `Region::default()` becomes a new, empty one when the op is created.
    pub regions: Vec<Region>,
    /// The blocks that it may branch to.
    pub successors: Vec<Block>,
    /// The dictionary of discardable attributes.
    pub attributes: Attr,
    pub(crate) properties: Vec<Option<Attr>>,
    /// The end of each group. If there is none, the schema works them out from the total.
    pub(crate) operand_ends: Vec<u32>,
    pub(crate) result_ends: Vec<u32>,
}

impl OpState {
    /// An op of a loaded dialect, with no parts yet.
    pub fn new(schema: &'static OpSchema) -> Self {
        Self {
            schema,
            location: Location::UNKNOWN,
            operands: Vec::new(),
            result_types: Vec::new(),
            regions: Vec::new(),
            successors: Vec::new(),
            attributes: Attr::EMPTY_DICTIONARY,
            properties: Vec::new(),
            operand_ends: Vec::new(),
            result_ends: Vec::new(),
        }
    }

    /// The op with this name, with no parts yet. It is unregistered if the context allows that and does not know it.
    pub fn named(ctx: &Context, name: &str) -> Result<Self, Diagnostic> {
        match ctx.op_named(name) {
            Some(schema) => Ok(Self::new(schema)),
            None if ctx.accepts_unregistered(name) => Ok(Self::unregistered(ctx, name)),
            None => {
                let error = Diagnostic::at(None, format_args!("there is no operation `{name}`"));
                Err(error.suggest(name, ctx.ops().map(OpSchema::name)))
            }
        }
    }

    /// An op of a dialect that is not loaded.
    pub fn unregistered(ctx: &Context, name: impl AsRef<[u8]>) -> Self {
        Self { properties: vec![Some(Name::new(ctx, name).attr())], ..Self::new(OpSchema::unregistered()) }
    }

    /// The parts of `op`, to make a changed copy from. This only reads, so each of the [`regions`](Self::regions) is
    /// `Region::default()`. For regions to fill, use [`Ir::state_like`]; for the op's own, [`Ir::take_apart`].
    pub fn of(op: OpRef<'_>) -> Self {
        let data = op.data();
        Self {
            schema: data.schema,
            location: data.location,
            operands: op.operands().to_vec(),
            result_types: op.results().types().collect(),
            regions: vec![Region::default(); op.regions().len()],
            successors: op.successors().iter().map(|block| block.id()).collect(),
            attributes: op.discardable_dictionary(),
            properties: op.property_words().iter().map(|&word| Attr::from_word(word)).collect(),
            operand_ends: op.operand_ends().to_vec(),
            result_ends: op.result_ends().to_vec(),
        }
    }

    /// What kind of op it is.
    pub fn schema(&self) -> &'static OpSchema {
        self.schema
    }

    /// Sets or removes a property, under the name that it has in generic form. Side arrays count, so whoever sets
    /// one must keep it in step with the operands; the verifier checks that.
    pub fn set_property(&mut self, ctx: &Context, name: &str, value: Option<Attr>) -> Result<(), Diagnostic> {
        let layout = self.schema.layout();
        self.properties.resize(layout.properties.len(), None);
        if std::ptr::eq(self.schema, OpSchema::unregistered()) {
            let key = Name::new(ctx, name);
            let old = self.properties[OPAQUE_PROPERTIES].and_then(|all| all.get::<DictionaryAttr>(ctx));
            let others = old.into_iter().flat_map(|old| &old.0).copied().filter(|&(other, _)| other != key);
            let entries: Vec<_> = others.chain(value.map(|value| (key, value))).collect();
            self.properties[OPAQUE_PROPERTIES] =
                (!entries.is_empty()).then(|| ctx.attr(DictionaryAttr(entries)));
            return Ok(());
        }
        let slot = layout.property_named(name.as_bytes()).ok_or_else(|| {
            let error =
                Diagnostic::at(None, format_args!("`{}` has no property `{name}`", self.schema.name()));
            error.suggest(name, layout.sorted_properties.iter().map(|&slot| &*layout.properties[slot].name))
        })?;
        let stored = value.map_or(Ok(None), |value| layout.stored_property(ctx, slot, value));
        self.properties[slot] =
            stored.map_err(|why| Diagnostic::at(None, format_args!("`{}` {why}", self.schema.name())))?;
        Ok(())
    }

    /// Says how many of the operands each operand field has. That is needed if several fields vary in length.
    pub fn set_operand_segments(&mut self, sizes: &[usize]) -> Result<(), Diagnostic> {
        self.operand_ends = self.segment_ends(&self.schema.layout().operands, sizes, "operand field")?;
        Ok(())
    }

    /// Says how many of the results each result field has. That is needed if several fields vary in length.
    pub fn set_result_segments(&mut self, sizes: &[usize]) -> Result<(), Diagnostic> {
        self.result_ends = self.segment_ends(&self.schema.layout().results, sizes, "result field")?;
        Ok(())
    }

    fn segment_ends(&self, groups: &Groups, sizes: &[usize], noun: &str) -> Result<Vec<u32>, Diagnostic> {
        if sizes.len() != groups.fields.len() {
            let (name, fields) = (self.schema.name(), count(groups.fields.len(), noun));
            return Err(Diagnostic::at(None, format_args!("`{name}` has {fields}, not {}", sizes.len())));
        }
        let ends = sizes.iter().scan(0_u32, |end, &size| {
            *end = end.saturating_add(size.try_into().unwrap_or(u32::MAX));
            Some(*end)
        });
        Ok(ends.collect())
    }

    #[inline]
    pub(crate) fn reset(&mut self, schema: &'static OpSchema, location: Location) {
        (self.schema, self.location, self.attributes) = (schema, location, Attr::EMPTY_DICTIONARY);
        self.operands.clear();
        self.result_types.clear();
        self.regions.clear();
        self.successors.clear();
        self.properties.clear();
        self.operand_ends.clear();
        self.result_ends.clear();
    }

    #[inline]
    pub(crate) fn end_operand_group(&mut self) {
        self.operand_ends.push(self.operands.len() as u32);
    }

    #[inline]
    pub(crate) fn end_result_group(&mut self) {
        self.result_ends.push(self.result_types.len() as u32);
    }
}

impl<'ir> OpRef<'ir> {
    /// The properties that it has, sorted by the names that they have in generic form. The sizes of its segments are
    /// not among them, unless it is unregistered.
    pub fn properties(self) -> impl Iterator<Item = (&'ir BStr, Attr)> {
        let (ctx, layout) = (self.ctx(), self.schema().layout());
        let opaque = self.unregistered_parts().and_then(|(_, all)| all?.get::<DictionaryAttr>(ctx));
        let opaque = opaque.into_iter().flat_map(|all| &all.0).map(|&(name, value)| (name.text(ctx), value));
        let declared = layout.sorted_properties.iter();
        declared
            .filter_map(move |&slot| {
                Some((BStr::new(&*layout.properties[slot].name), self.written_property(slot)?))
            })
            .chain(opaque)
    }

    /// How many operands each operand field has. An unregistered op has one such field.
    pub fn operand_segments(self) -> impl Iterator<Item = usize> {
        segment_sizes(&self.schema().layout().operands, self.operand_ends())
    }

    /// How many results each result field has. An unregistered op has one such field.
    pub fn result_segments(self) -> impl Iterator<Item = usize> {
        segment_sizes(&self.schema().layout().results, self.result_ends())
    }
}

fn segment_sizes(groups: &Groups, ends: &[u32]) -> impl Iterator<Item = usize> {
    (0..groups.fields.len()).map(|group| group_range(ends, group as u8).len())
}

impl Ir<'_> {
    /// The parts of `op`, to make a changed copy from. Each region is a new, empty one.
    pub fn state_like(&mut self, op: impl Into<Op>) -> OpState {
        let mut state = OpState::of(self.op(op));
        state.regions.fill_with(|| self.create_region());
        state
    }

    /// The parts of `op`, to make the op that replaces it from. They take the blocks of its regions with them.
    pub fn take_apart(&mut self, op: impl Into<Op>) -> OpState {
        let op = op.into();
        let mut state = OpState::of(self.op(op));
        for (position, region) in state.regions.iter_mut().enumerate() {
            *region = self.take_region(self.op(op).region(position).id());
        }
        state
    }
}
