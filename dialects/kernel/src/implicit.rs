//! The scalars that are firstprivate because no clause names them.
//!
//! OpenACC says so for `parallel` and `serial`. The clauses that count are those of the construct, of the `data`
//! constructs around it and of `declare`. That a scalar is present, by `enter data` or in a caller, does not count.

use std::collections::{HashMap, HashSet};

use opweave::prelude::*;
use opweave_acc::{self as acc, ComputeClausesRef, DataActionRef, LoopRef};
use opweave_standard::func::Func;
use opweave_standard::memref::{Alloc, Alloca, GetGlobalRef};

use crate::plan::may_take_gangs;
use crate::stored_type;
use crate::variables::{accesses, is_inside, lineage, original, root};

/// A scalar of the host that each gang gets a copy of.
pub(crate) struct Firstprivate {
    /// The values that the construct knows it by. There is at least one.
    pub(crate) names: Vec<Value>,
    pub(crate) is_written: bool,
}

/// What tells variables apart. A global may have several roots.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Identity {
    Local(Value),
    Global(Name),
}

fn identity(ir: &Ir<'_>, value: Value) -> Identity {
    let root = root(ir, value);
    ir.defined_by::<GetGlobalRef<'_>>(root)
        .map_or(Identity::Local(root), |get| Identity::Global(get.global()))
}

/// Whether `value` is a whole variable with one number, and not an element of an array or a memref that the host
/// picks as it runs.
pub(crate) fn is_scalar(ir: &Ir<'_>, value: Value) -> bool {
    let holds_one_number = |value| {
        let ty = ir.type_of(value).get::<MemRefType>(ir.ctx());
        ty.is_some_and(|ty| {
            ty.dims.as_ref().is_some_and(|dims| dims.is_empty()) && stored_type(ty.element).is_some()
        })
    };
    let root = ir.value(root(ir, value));
    let is_variable = match root.defining_op() {
        Some(op) => op.is::<Alloc>() || op.is::<Alloca>() || op.cast::<GetGlobalRef<'_>>().is_some(),
        None => root.block().and_then(BlockRef::parent).is_some_and(|owner| {
            owner.is::<Func>() && owner.region(0).arguments().iter().any(|argument| argument == root.id())
        }),
    };
    is_variable && holds_one_number(value) && holds_one_number(root.id())
}

/// The implicitly firstprivate scalars that a construct reads or writes, in the order of their first use.
pub(crate) fn firstprivate_scalars(construct: OpRef<'_>) -> Vec<Firstprivate> {
    if construct.is::<acc::Kernels>() {
        return Vec::new();
    }
    let ir = construct.ir();
    let mut is_written = HashMap::new();
    for access in accesses(construct) {
        *is_written.entry(identity(ir, access.root)).or_default() |= access.writes;
    }
    let mut shared = named_by_clauses(construct);
    shared.extend(reduced_for_host(construct));
    let (mut scalars, mut positions) = (Vec::new(), HashMap::new());
    for name in captured_memrefs(construct) {
        let variable = identity(ir, name);
        let is_on_device = lineage(ir, name).any(|value| ir.defined_by::<DataActionRef<'_>>(value).is_some());
        if is_on_device || !is_scalar(ir, name) || is_declared(ir, name) {
            shared.insert(variable);
        } else if let Some(&is_written) = is_written.get(&variable) {
            let position = *positions.entry(variable).or_insert_with(|| {
                scalars.push(Firstprivate { names: Vec::new(), is_written });
                scalars.len() - 1
            });
            scalars[position].names.push(name);
        }
    }
    scalars.retain(|scalar| !shared.contains(&identity(ir, scalar.names[0])));
    scalars
}

/// The memrefs from outside a construct that its region uses, each once.
fn captured_memrefs(construct: OpRef<'_>) -> impl Iterator<Item = Value> {
    let mut seen = HashSet::new();
    construct.walk().skip(1).flat_map(|op| op.operands()).filter(move |&value| {
        construct.type_of(value).is::<MemRefType>(construct.ctx())
            && seen.insert(value)
            && !is_inside(construct, value)
    })
}

/// The variables in the data clauses that are visible from a construct.
fn named_by_clauses(construct: OpRef<'_>) -> HashSet<Identity> {
    let mut named = ComputeClausesRef::of(construct).map_or(Vec::new(), |clauses| clauses.data().to_vec());
    for outer in construct.ancestors().take_while(|outer| !outer.is::<Func>()) {
        if outer.is::<acc::Data>() || outer.is::<acc::Declare>() || outer.is::<acc::KernelEnvironment>() {
            named.extend(outer.operands());
        }
    }
    let ir = construct.ir();
    named.into_iter().map(|value| identity(ir, value)).collect()
}

/// Whether a `declare` directive names the variable: it marks its definition, or enters it for the function.
fn is_declared(ir: &Ir<'_>, value: Value) -> bool {
    let root = ir.value(root(ir, value));
    let global =
        ir.defined_by::<GetGlobalRef<'_>>(root.id()).and_then(|get| get.resolve_symbol(&get.global().into()));
    let is_marked =
        |op: OpRef<'_>| op.discardable_attrs().iter().any(|(name, _)| name.text(ir.ctx()) == "acc.declare");
    let is_entered = |clause: DataActionRef<'_>| {
        ir.value(clause.device_variable()).users().any(OpRef::is::<acc::DeclareEnter>)
    };
    root.defining_op().into_iter().chain(global).any(is_marked)
        || root.users().filter_map(OpRef::cast).any(is_entered)
}

/// The variables whose reductions imply `copy`: those of the construct and of its gang loops, and those that
/// nothing but reductions uses. Any other total is a gang's own, such as the sum of one row.
fn reduced_for_host(construct: OpRef<'_>) -> HashSet<Identity> {
    let ir = construct.ir();
    let reduced_by = |op: OpRef<'_>| {
        let of_construct = ComputeClausesRef::of(op).map(|clauses| clauses.reduction().to_vec());
        let copies = of_construct.or_else(|| Some(op.cast::<LoopRef<'_>>()?.reduction().to_vec()));
        copies.into_iter().flatten().map(|copy| identity(ir, original(ir, copy)))
    };
    let mut reduced: HashSet<_> = construct.walk().flat_map(reduced_by).collect();
    for op in construct.walk().filter(|op| op.regions().is_empty()) {
        for variable in accesses(op).iter().map(|access| identity(ir, access.root)) {
            // Inside its loop, the name of the variable may stand for the copy.
            if reduced.contains(&variable)
                && !op.ancestors().flat_map(reduced_by).any(|other| other == variable)
            {
                reduced.remove(&variable);
            }
        }
    }
    reduced.extend(construct.walk().filter(|&op| op == construct || may_take_gangs(op)).flat_map(reduced_by));
    reduced
}
