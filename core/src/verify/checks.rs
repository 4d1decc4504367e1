//! The checks that one kind of op needs, in order. For most ops the lists are short.

use super::hooks::Check;
use super::traits::RegionRule;
use super::{AttributeOwner, VerifyResult, attributes, loaded, traits, types};
use crate::ir::OpRef;
use crate::schema::{Field, FieldInfo, Layout, OpSchema, SchemaTable};
use crate::target;

pub(super) struct Checks {
    pub(super) layout: &'static Layout,
    /// The numbers of its operands, results, regions and successors, if those say all about its groups.
    pub(super) fixed_counts: Option<[usize; 4]>,
    pub(super) constrained: Vec<Field>,
    pub(super) ruled: Vec<Field>,
    pub(super) regions: Vec<RegionRule>,
    /// Those that can see nothing but the op's kind, properties and types, so that their verdict can be cached.
    of_schema: Vec<Check>,
    on_entry: Vec<Check>,
    after_regions: Vec<Check>,
    pub(super) uses_symbols: bool,
}

impl Checks {
    #[inline]
    pub(super) fn of(op: OpRef<'_>) -> &'static Self {
        static CHECKS: SchemaTable<Checks> = SchemaTable::new(Checks::new);
        CHECKS.get(op.schema())
    }

    fn new(schema: &'static OpSchema) -> Self {
        let layout = schema.layout();
        let (interfaces, hooks) = (&layout.interfaces, schema.declaration.verify);
        let fields = |test: fn(&FieldInfo) -> bool| {
            layout.fields.iter().filter(|info| test(info)).map(|info| info.at.into()).collect()
        };
        let regions: Vec<_> = layout.fields.iter().filter_map(|info| RegionRule::of(schema, info)).collect();

        let mut of_schema: Vec<Check> = vec![loaded::check, target::check];
        let mut on_entry: Vec<Check> = Vec::new();
        // A function that infers a type gets the whole op, and may look anywhere.
        if layout.infers_by_function { &mut on_entry } else { &mut of_schema }.push(types::check);
        on_entry.extend(traits::checks_of(schema, layout));
        on_entry.extend(schema.declaration.checks);
        on_entry.extend(interfaces.iter().filter_map(|interface| interface.verify));
        on_entry.extend(hooks.map(|hooks| hooks.op));

        let mut after_regions: Vec<Check> = Vec::new();
        if regions.iter().any(RegionRule::names_terminator) {
            after_regions.push(traits::check_region_terminators);
        }
        after_regions.extend(interfaces.iter().filter_map(|interface| interface.verify_regions));
        after_regions.extend(hooks.map(|hooks| hooks.regions));

        let fixed_counts = (schema.words().operand_ends == schema.words().regions).then(|| {
            [&layout.operands.fields, &layout.results.fields, &layout.regions, &layout.successors]
                .map(Vec::len)
        });
        Self {
            layout,
            fixed_counts,
            constrained: fields(types::is_constrained),
            ruled: fields(types::is_ruled),
            regions,
            of_schema,
            on_entry,
            after_regions,
            uses_symbols: layout.implements("SymbolUser"),
        }
    }

    /// Whether an op that meets its schema has nothing left to check.
    #[inline]
    pub(super) fn are_only_of_schema(&self) -> bool {
        self.on_entry.is_empty() && self.after_regions.is_empty() && !self.uses_symbols
    }

    /// For an op of the right shape.
    pub(super) fn run_of_schema(&self, op: OpRef<'_>) -> VerifyResult {
        self.of_schema.iter().try_for_each(|check| check(op))
    }

    #[inline]
    pub(super) fn run_on_entry(&self, op: OpRef<'_>) -> VerifyResult {
        if !op.discardable_attrs().is_empty() {
            attributes::check(op, AttributeOwner::Op, op.discardable_attrs())?;
        }
        self.on_entry.iter().try_for_each(|check| check(op))
    }

    #[inline]
    pub(super) fn run_after_regions(&self, op: OpRef<'_>) -> VerifyResult {
        self.after_regions.iter().try_for_each(|check| check(op))
    }
}
