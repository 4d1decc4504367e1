//! The checks that one kind of op needs, in order. For most ops the lists are short.

use super::traits::RegionRule;
use super::{Check, VerifyResult, traits, types};
use crate::ir::OpRef;
use crate::schema::{Field, FieldInfo, Layout, OpSchema, Traits, WellKnown};
use crate::target;

#[derive(Default)]
pub(crate) struct Checks {
    /// The numbers of its operands, results, regions and successors, if those say all about its groups.
    pub(super) fixed_counts: Option<[usize; 4]>,
    pub(super) constrained: Vec<Field>,
    pub(super) ruled: Vec<Field>,
    pub(super) regions: Vec<RegionRule>,
    all: Stages,
    /// Those that depend only on the op itself.
    settling: Vec<Check>,
    /// The rest.
    for_settled: Stages,
    pub(super) uses_symbols: bool,
    /// Whether nothing at all is left to check of a settled op.
    pub(super) end_when_settled: bool,
    /// Whether the op's own rules are among those that settle it.
    pub(super) is_self_contained: bool,
    /// The slot of `sym_name`, if settling asks nothing of it but to be a name.
    pub(super) free_name: Option<usize>,
}

#[derive(Default)]
struct Stages {
    on_entry: Vec<Check>,
    after_regions: Vec<Check>,
}

impl Checks {
    pub(crate) fn of(schema: &OpSchema, layout: &Layout) -> Self {
        let (interfaces, hooks) = (&layout.interfaces, schema.declaration.verify);
        // An op's own rules may trust those of its interfaces, which may look anywhere.
        let is_self_contained = schema.traits().contains(Traits::SELF_CONTAINED)
            && interfaces.iter().all(|interface| interface.verify.or(interface.verify_regions).is_none());
        let fields = |test: fn(&FieldInfo) -> bool| {
            layout.fields.iter().filter(|info| test(info)).map(|info| info.at.into()).collect()
        };
        let mut checks = Self {
            fixed_counts: (schema.words().operand_ends == schema.words().regions).then(|| {
                [&layout.operands.fields, &layout.results.fields, &layout.regions, &layout.successors]
                    .map(Vec::len)
            }),
            constrained: fields(types::is_constrained),
            ruled: fields(types::is_ruled),
            regions: layout.fields.iter().filter_map(|info| RegionRule::of(schema, info)).collect(),
            uses_symbols: layout.implements("SymbolUser"),
            is_self_contained,
            free_name: layout.well_known[WellKnown::SymbolName as usize].filter(|&slot| {
                let field = layout.properties[slot].field;
                !types::is_constrained(layout.field(field))
                    && !types::is_ruled(layout.field(field))
                    && layout.fields.iter().all(|other| other.source != Some(field))
            }),
            ..Self::default()
        };

        checks.all.on_entry.push(target::check);
        checks.on_entry(Some(types::check), is_self_contained || !layout.infers_by_function);
        traits::checks_of(schema, layout).for_each(|check| checks.on_entry(Some(check), false));
        schema.declaration.checks.iter().for_each(|&check| checks.on_entry(Some(check), is_self_contained));
        interfaces.iter().for_each(|interface| checks.on_entry(interface.verify, false));
        checks.on_entry(hooks.map(|hooks| hooks.op), is_self_contained);

        let has_regions = !layout.regions.is_empty();
        let names_terminators = checks.regions.iter().any(RegionRule::names_terminator);
        checks.after_regions(names_terminators.then_some(traits::check_region_terminators), false);
        interfaces.iter().for_each(|interface| checks.after_regions(interface.verify_regions, false));
        checks.after_regions(hooks.map(|hooks| hooks.regions), is_self_contained && !has_regions);

        let Stages { on_entry, after_regions } = &checks.for_settled;
        checks.end_when_settled = on_entry.is_empty() && after_regions.is_empty() && !checks.uses_symbols;
        checks
    }

    fn on_entry(&mut self, check: Option<Check>, settles: bool) {
        self.all.on_entry.extend(check);
        if settles { &mut self.settling } else { &mut self.for_settled.on_entry }.extend(check);
    }

    fn after_regions(&mut self, check: Option<Check>, settles: bool) {
        self.all.after_regions.extend(check);
        if settles { &mut self.settling } else { &mut self.for_settled.after_regions }.extend(check);
    }

    /// Whether an op of the right shape passes all checks that depend only on itself. If not, they run again in
    /// their turn, so that errors keep the order of the text.
    pub(super) fn settles(&self, op: OpRef<'_>) -> bool {
        op.ctx().is_available(op.schema()) && self.settling.iter().all(|check| check(op).is_ok())
    }

    #[inline]
    fn stages(&self, is_settled: bool) -> &Stages {
        if is_settled { &self.for_settled } else { &self.all }
    }

    #[inline]
    pub(super) fn run_on_entry(&self, op: OpRef<'_>, is_settled: bool) -> VerifyResult {
        self.stages(is_settled).on_entry.iter().try_for_each(|check| check(op))
    }

    #[inline]
    pub(super) fn run_after_regions(&self, op: OpRef<'_>, is_settled: bool) -> VerifyResult {
        self.stages(is_settled).after_regions.iter().try_for_each(|check| check(op))
    }
}
