//! Folders and canonical forms.

use std::collections::HashSet;

use opweave::ir::Use;
use opweave::prelude::*;
use opweave::schema::{FieldKey, role};

use crate::{
    AtomicUpdate, AtomicWrite, Bounds, DataActionRef, DeviceType, EnterData, ExitData, GetExtent,
    GetLowerBound, GetStride, GetUpperBound, HostData, KernelEnvironment, PlainAsync, QueuesRef, Terminator,
    Unstructured, Update, UseDeviceRef, Wait,
};

rules! {
    GetLowerBound(Bounds(lower = Some(x: Index), ..)) => x;
    GetUpperBound(Bounds(upper = Some(x: Index), ..)) => x;
    GetExtent(Bounds(extent = Some(x: Index), ..)) => x;
    GetStride(Bounds(stride = Some(x: Index), stride_in_bytes = false, ..)) => x;
}

canonical_forms!(
    |op: Id<EnterData>, b| constant_condition(op, EnterData::CLAUSES.field(Unstructured::CONDITION), b),
    |op: Id<ExitData>, b| constant_condition(op, ExitData::CLAUSES.field(Unstructured::CONDITION), b),
    |op: Id<Update>, b| constant_condition(op, Update::CONDITION, b),
    host_data_with_constant_condition,
    empty_kernel_environment,
    update_that_computes_nothing,
);

fn truth_of(ir: &Ir<'_>, condition: Option<Value>) -> Option<bool> {
    Some(ir.int_of(condition?)? != 0)
}

/// `if(true)` says nothing. With `if(false)` the whole directive does nothing, so its data ops go with it: left
/// alone, they would move the data.
fn constant_condition<O: OpDef>(
    op: Id<O>,
    field: FieldKey<O, role::Operand, Option<Value>>,
    b: &mut Builder<'_, '_>,
) -> Rewrite {
    let construct = b.op(op);
    if truth_of(b, construct.field_values(field).first())? {
        b.set(op, field, None);
        return Some(Changed);
    }
    let is_exit = |operand: Use<'_>| {
        operand.index == 0 && operand.user.cast::<DataActionRef<'_>>().is_some_and(|user| !user.is_entry())
    };
    // An entry op that anything else uses is not this directive's alone.
    let is_own = |action: &DataActionRef<'_>| {
        b.value(action.device_variable()).uses().all(|operand| operand.user == construct || is_exit(operand))
    };
    // An operand may be listed twice.
    let mut listed = HashSet::new();
    let entries = DataActionRef::entries_of(construct).filter(|entry| listed.insert(entry.op().id()));
    let entries: Vec<_> = entries.filter(is_own).collect();
    let exits = entries.iter().flat_map(|entry| entry.exits());
    let actions: Vec<_> = exits.chain(entries.iter().copied()).map(|action| action.op().id()).collect();
    b.erase(op);
    actions.into_iter().for_each(|action| b.erase(action));
    Some(Changed)
}

/// With `if(false)` the region runs with the host's addresses.
fn host_data_with_constant_condition(op: Id<HostData>, b: &mut Builder<'_, '_>) -> Rewrite {
    let construct = b.get(op);
    if truth_of(b, construct.condition())? {
        b.set(op, HostData::CONDITION, None);
        return Some(Changed);
    }
    let body = construct.body().only_block().filter(|body| body.arguments().is_empty())?;
    let exit = body.last_op().filter(|last| last.is::<Terminator>())?.id();
    let mut replacements = Vec::new();
    for value in construct.data() {
        let mut users = b.value(value).users();
        require(users.all(|user| user.ancestors().any(|outer| outer == *construct)))?;
        replacements.push((value, b.defined_by::<UseDeviceRef<'_>>(value)?.var()));
    }
    let (body, block) = (body.id(), b.current_block());
    b.erase(exit);
    b.inline_block(body, block, Some(op.into()), &[]);
    b.erase(op);
    replacements.into_iter().for_each(|(device, host)| b.replace_all_uses(device, host));
    Some(Changed)
}

/// Without a kernel only the waiting is left.
fn empty_kernel_environment(op: Id<KernelEnvironment>, b: &mut Builder<'_, '_>) -> Rewrite {
    let environment = b.get(op);
    require(environment.body().ops().next().is_none())?;
    if !environment.queues().wait().is_empty() {
        let wait = as_wait(environment.queues())?;
        b.insert(wait);
    }
    b.erase(op);
    Some(Changed)
}

/// The `acc.wait` that waits as these clauses do, if one op can.
fn as_wait(queues: QueuesRef<'_>) -> Option<Wait> {
    let mut devices = queues.asynchronous().keys().chain(queues.wait().keys());
    require(queues.wait().keys().count() == 1 && devices.all(|device| device == DeviceType::None))?;
    let (clause, queue) = (queues.wait().get(DeviceType::None)?, queues.asynchronous().get(DeviceType::None));
    let mut awaited = clause.map_or(Vec::new(), |clause| clause.value.to_vec());
    let wait_devnum = clause.is_some_and(|clause| clause.tag.0).then(|| awaited.remove(0));
    require(wait_devnum.is_none() || !awaited.is_empty())?;
    let asynchronous =
        PlainAsync { queue: queue.flatten(), on_default_queue: queue == Some(None), wait_devnum };
    Some(Wait { awaited, asynchronous, condition: None })
}

/// An update that yields the old value does nothing, and one that yields a value from outside is a write.
fn update_that_computes_nothing(op: Id<AtomicUpdate>, b: &mut Builder<'_, '_>) -> Rewrite {
    let update = b.get(op);
    let body = update.body().entry()?;
    let value = body.first_op().filter(|first| first.next().is_none())?.operands().first()?;
    if Some(value) != body.arguments().first() {
        let write = AtomicWrite { address: update.address(), value, condition: update.condition() };
        b.insert(write);
    }
    b.erase(op);
    Some(Changed)
}
