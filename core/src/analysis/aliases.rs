//! Which values may refer to the same memory.

use super::Analysis;
use crate::attrs::Name;
use crate::effects::{CallableRef, Effects};
use crate::interfaces::{GlobalAddressRef, RegionBranchRef, ViewLikeRef};
use crate::ir::{Block, OpRef, RegionRef, SideTable, Value};
use crate::schema::Traits;
use crate::types::{MemRefType, Type};

/// Where the memory that a value refers to comes from, as far as [views](crate::interfaces::ViewLike) lead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Origin {
    /// The op with this result allocates it, and nothing but that result and its views can touch it.
    Private(Value),
    /// The op with this result allocates it, and other code or other threads may get to know of it.
    Escaped(Value),
    /// It has this name.
    Global(Name),
    /// The caller passes it.
    Parameter,
    /// It may be any that is not private.
    #[default]
    Unknown,
}

impl Origin {
    /// Whether memory of the two origins, in one function, may overlap.
    pub fn may_alias(self, other: Self) -> bool {
        match (self, other) {
            (Self::Private(_), _) | (_, Self::Private(_)) => self == other,
            (Self::Unknown, _) | (_, Self::Unknown) => true,
            (Self::Parameter, Self::Global(_)) | (Self::Global(_), Self::Parameter) => true,
            _ => self == other,
        }
    }
}

/// The [`Origin`] of each value. It tells whole allocations apart, but not the parts of one.
#[derive(Debug, Default)]
pub struct Aliases {
    origins: SideTable<Value, Origin>,
}

/// For each block, a number that it shares with those that are certain to run in turn with it.
type Threads = SideTable<Block, usize>;

impl Analysis for Aliases {
    fn compute(root: OpRef<'_>) -> Self {
        let (mut threads, mut roots) = (Threads::default(), Vec::new());
        for op in root.walk() {
            let is_sequential = op.cast::<RegionBranchRef<'_>>().is_some_and(RegionBranchRef::is_sequential);
            for block in op.regions().iter().flat_map(RegionRef::blocks) {
                threads[block.id()] = if is_sequential { thread_of(&threads, op) } else { op.id().index() };
            }
            report_roots(op, &mut |value, origin| roots.push((value, origin)));
        }
        let (ir, mut aliases, mut views) = (root.ir(), Self::default(), Vec::new());
        for (value, mut origin) in roots {
            let thread = ir.value(value).block().map(|block| threads[block.id()]);
            let (mut done, mut escapes) = (0, may_be_shared(root, ir.type_of(value)));
            views.push(value);
            while let Some(&pointer) = views.get(done) {
                done += 1;
                for user in ir.value(pointer).users() {
                    let view = view_of(user, pointer);
                    views.extend(view);
                    escapes = escapes
                        || Some(thread_of(&threads, user)) != thread
                        || view.is_none() && !only_touches(user, pointer);
                }
            }
            if escapes && origin == Origin::Private(value) {
                origin = Origin::Escaped(value);
            }
            views.drain(..).for_each(|view| aliases.origins[view] = origin);
        }
        aliases
    }
}

impl Aliases {
    /// Where the memory of a value comes from.
    #[inline]
    pub fn origin(&self, pointer: Value) -> Origin {
        self.origins[pointer]
    }

    /// Whether two values of one function may refer to overlapping memory.
    pub fn may_alias(&self, a: Value, b: Value) -> bool {
        self.origin(a).may_alias(self.origin(b))
    }

    /// All that `op` and the ops in it may do to the memory of `pointer`.
    pub fn effects_on(&self, op: OpRef<'_>, pointer: Value) -> Effects {
        let (origin, mut all) = (self.origin(pointer), Effects::empty());
        for op in op.walk() {
            op.own_effects(|effects, value| {
                if value.map_or(Origin::Unknown, |value| self.origin(value)).may_alias(origin) {
                    all |= effects;
                }
            });
        }
        all
    }
}

fn thread_of(threads: &Threads, op: OpRef<'_>) -> usize {
    op.block().map_or(0, |block| threads[block.id()])
}

/// Reports the values of `op` that are no views and have a known origin. An allocation is taken for private.
fn report_roots(op: OpRef<'_>, report: &mut dyn FnMut(Value, Origin)) {
    let function = op.cast::<CallableRef<'_>>().filter(|_| op.has(Traits::ISOLATED));
    for parameter in function.and_then(CallableRef::callable_body).into_iter().flat_map(RegionRef::arguments)
    {
        report(parameter, Origin::Parameter);
    }
    let Some(result) = op.results().first().filter(|_| op.results().len() == 1) else { return };
    if let Some(global) = op.cast::<GlobalAddressRef<'_>>() {
        return report(result, Origin::Global(global.global_name()));
    }
    let mut allocates = false;
    op.own_effects(|effects, value| {
        allocates |= effects.contains(Effects::ALLOCATE) && value == Some(result)
    });
    // What is made from another pointer, such as a copy on a device, may turn out to be the same memory.
    if allocates && op.operands().types().all(Type::is_number) {
        report(result, Origin::Private(result));
    }
}

/// Memory in another space may be one for all the threads that allocate it.
fn may_be_shared(op: OpRef<'_>, ty: Type) -> bool {
    ty.get::<MemRefType>(op.ctx()).is_some_and(|memref| memref.memory_space.is_some())
}

/// An op that has the pointer twice is taken for no view, so that it is met only once.
fn view_of(user: OpRef<'_>, pointer: Value) -> Option<Value> {
    let is_view = user.cast::<ViewLikeRef<'_>>()?.viewed() == pointer
        && user.operands().iter().filter(|&operand| operand == pointer).count() == 1
        && user.results().types().skip(1).all(Type::is_number);
    user.results().first().filter(|_| is_view)
}

/// Whether `user` says what it does to the memory, and has no way to keep the pointer or to hand it on.
fn only_touches(user: OpRef<'_>, pointer: Value) -> bool {
    let (mut touches, mut has_other_effects) = (0, false);
    user.own_effects(|_, value| {
        touches += usize::from(value == Some(pointer));
        has_other_effects |= value.is_none();
    });
    let is_data = |ty: Type| !ty.is::<MemRefType>(user.ctx()) && ty.element(user.ctx()).is_number();
    !has_other_effects
        && touches > 0
        && user.operands().iter().filter(|&operand| operand == pointer).count() == touches
        && user.regions().is_empty()
        && user.results().types().all(is_data)
}
