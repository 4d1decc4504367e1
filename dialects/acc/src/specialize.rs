//! `--acc-specialize-device-type`
//!
//! It knows ops only as a [`Construct`](crate::Construct) or a [`DataAction`](crate::DataAction), and their clauses
//! only from their schemas, so it serves the ops of other dialects too.

use std::collections::HashMap;

use opweave::prelude::*;
use opweave::schema::{Entry, FieldKind};

use crate::{ConstructRef, DataActionRef, DeviceType};

/// Resolves every clause that depends on the device type for one device, and leaves only default clauses.
#[derive(Pass, Default)]
#[pass(name = "acc-specialize-device-type", dialect = "acc")]
pub struct SpecializeDeviceType {
    /// The device: `host`, `multicore`, `nvidia`, `radeon`, `default`, or `star` for one that no directive names.
    pub device_type: DeviceType,
}

impl LocalPass for SpecializeDeviceType {
    fn run_on_unit(&self, ir: &mut Ir<'_>, root: Op) -> PassResult {
        if self.device_type == DeviceType::None {
            let text = "`acc-specialize-device-type` needs a device, as in `device-type=nvidia`";
            return Err(Diagnostic::new(ir.ctx(), Location::UNKNOWN, text).into());
        }
        let plan = self.plan(ir.op(root));
        Diagnostics::check(plan.into_iter().filter_map(|(op, key)| resolve(ir, op, key).err()).collect())
    }
}

impl SpecializeDeviceType {
    /// Each op that has a clause for some device, with the key that its directive selects.
    fn plan(&self, root: OpRef<'_>) -> Vec<(Op, DeviceType)> {
        let names_device = |op: OpRef<'_>| device_types(op).any(|device| device == self.device_type);
        // A directive goes by its outermost construct. A data op that two constructs list belongs to the first.
        let (mut directive_of, mut is_named) = (HashMap::new(), HashMap::<Op, bool>::new());
        let mut entry_names = HashMap::new();
        for construct in root.walk().filter_map(OpRef::cast::<ConstructRef<'_>>) {
            let directive = construct.outer_half().unwrap_or(construct).op().id();
            let mut join = |part: OpRef<'_>| {
                directive_of.entry(part.id()).or_insert(directive);
                names_device(part)
            };
            let mut names = join(construct.op());
            for entry in DataActionRef::entries_of(construct.op()) {
                // Very many constructs may list one entry op, so its users are searched once.
                names |= *entry_names.entry(entry.op().id()).or_insert_with(|| {
                    entry.exits().fold(join(entry.op()), |names, exit| join(exit.op()) | names)
                });
            }
            *is_named.entry(directive).or_default() |= names;
        }
        let is_part = |op: &OpRef<'_>| {
            op.cast::<ConstructRef<'_>>().is_some() || op.cast::<DataActionRef<'_>>().is_some()
        };
        let ops = root
            .walk()
            .filter(is_part)
            .filter(|&op| device_types(op).any(|device| device != DeviceType::None));
        ops.map(|op| {
            let is_named =
                directive_of.get(&op.id()).map_or_else(|| names_device(op), |directive| is_named[directive]);
            (op.id(), if is_named { self.device_type } else { DeviceType::Star })
        })
        .collect()
    }
}

/// Each field that has entries for device types, with those.
fn clauses(op: OpRef<'_>) -> impl Iterator<Item = (Field, impl Iterator<Item = DeviceType>)> {
    let keyed = op.schema().fields().filter(|(_, field)| matches!(field.kind, FieldKind::Keyed(_)));
    keyed.filter_map(move |(field, _)| {
        let mut keys =
            op.keyed(field).map_while(move |entry| DeviceType::view(op.ctx(), entry.key)).peekable();
        keys.peek().is_some().then_some((field, keys))
    })
}

fn device_types(op: OpRef<'_>) -> impl Iterator<Item = DeviceType> {
    clauses(op).flat_map(|(_, keys)| keys)
}

/// Leaves in each clause its entries for `key`, or else its default ones.
fn resolve(ir: &mut Ir<'_>, op: Op, key: DeviceType) -> VerifyResult {
    let (ctx, view) = (ir.ctx(), ir.op(op));
    let construct = view.cast::<ConstructRef<'_>>();
    let fields: Vec<_> = clauses(view).map(|(field, _)| field).collect();
    let selected: Vec<_> = clauses(view)
        .filter_map(|(field, mut keys)| keys.any(|other| other == key).then_some(field))
        .collect();
    let mut overridden = construct.map(|construct| construct.alternatives()).unwrap_or_default();
    if !overridden.iter().any(|field| selected.contains(field)) {
        overridden.clear();
    }
    let (construct, [key, default]) =
        (construct.map(|construct| construct.id()), [key, DeviceType::None].map(|key| key.to_attr(ctx)));
    for field in fields {
        let kept = if selected.contains(&field) || overridden.contains(&field) { key } else { default };
        let entries = ir.op(op).keyed_entries(field).into_iter().filter(|entry| entry.key == kept);
        let entries: Vec<_> = entries.map(|entry| Entry { key: default, ..entry }).collect();
        ir.set_keyed_entries(op, field, &entries);
    }
    construct.map_or(Ok(()), |construct| construct.reconcile(ir, &selected))
}
