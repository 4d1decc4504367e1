//! Keeps the results of analyses for as long as the IR stays as it is.

use std::any::{Any, TypeId};
use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

use foldhash::HashMap;

use crate::ir::{Ir, Op, OpRef, Region, RegionRef, Resources, Revision};

/// Facts about an op and all that it holds, which [`OpRef::analysis`] computes once and shares.
///
/// ```
/// use opweave::analysis::Analysis;
/// use opweave::prelude::*;
///
/// struct OpCount(usize);
///
/// impl Analysis for OpCount {
///     fn compute(root: OpRef<'_>) -> Self {
///         Self(root.walk().count())
///     }
/// }
///
/// let ctx = Context::new(&[]);
/// let mut ir = Ir::parse(&ctx, "module { module {} }")?;
/// assert_eq!(ir.root().analysis::<OpCount>().0, 2);
/// ir.erase(ir.body().first_op().unwrap().id());
/// assert_eq!(ir.root().analysis::<OpCount>().0, 1);
/// # Ok::<(), Diagnostics>(())
/// ```
pub trait Analysis: Any + Send + Sync + Sized {
    /// Works out the facts. It may ask for other analyses, but not in a cycle.
    fn compute(root: OpRef<'_>) -> Self;
}

/// Facts about the blocks of one region, which [`RegionRef::analysis`] computes once and shares.
pub trait RegionAnalysis: Any + Send + Sync + Sized {
    /// Works out the facts. It may ask for other analyses, but not in a cycle.
    fn compute(region: RegionRef<'_>) -> Self;
}

/// The result of an analysis. It borrows the IR, so it cannot be read after an edit:
///
/// ```compile_fail,E0502
/// # use opweave::analysis::Analysis;
/// # use opweave::prelude::*;
/// # struct OpCount(usize);
/// # impl Analysis for OpCount {
/// #     fn compute(root: OpRef<'_>) -> Self { Self(root.walk().count()) }
/// # }
/// fn erase_and_count(ir: &mut Ir<'_>, op: Op) -> usize {
///     let count = ir.root().analysis::<OpCount>();
///     ir.erase(op);
///     count.0
/// }
/// ```
pub struct Cached<'ir, A> {
    /// It is filled.
    slot: Arc<OnceLock<A>>,
    ir: PhantomData<&'ir ()>,
}

impl<A> Deref for Cached<'_, A> {
    type Target = A;

    #[inline]
    fn deref(&self) -> &A {
        self.slot.get().expect("the analysis has been computed")
    }
}

impl<A> Clone for Cached<'_, A> {
    fn clone(&self) -> Self {
        Self { slot: Arc::clone(&self.slot), ir: PhantomData }
    }
}

impl<A: fmt::Debug> fmt::Debug for Cached<'_, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        A::fmt(self, f)
    }
}

impl<'ir> OpRef<'ir> {
    /// The analysis `A` of this op. It is computed unless that was done since the last edit of the IR.
    pub fn analysis<A: Analysis>(self) -> Cached<'ir, A> {
        cached(self.ir(), Subject::Op(self.id()), || A::compute(self))
    }
}

impl<'ir> RegionRef<'ir> {
    /// The analysis `A` of this region. It is computed unless that was done since the last edit of the IR.
    pub fn analysis<A: RegionAnalysis>(self) -> Cached<'ir, A> {
        cached(self.ir(), Subject::Region(self.id()), || A::compute(self))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Subject {
    Op(Op),
    Region(Region),
}

/// The `OnceLock` of one analysis. It is filled outside the cache's lock, since one analysis may ask for another.
type Slot = Arc<dyn Any + Send + Sync>;

#[derive(Default)]
struct Cache {
    /// The state that the slots describe.
    revision: Option<Revision>,
    resources: Weak<Resources>,
    slots: HashMap<(TypeId, Subject), Slot>,
}

fn cached<'ir, A: Any + Send + Sync>(
    ir: &'ir Ir<'_>,
    subject: Subject,
    compute: impl FnOnce() -> A,
) -> Cached<'ir, A> {
    let slot = slot(ir, (TypeId::of::<A>(), subject), || Arc::new(OnceLock::<A>::new()));
    let slot = slot.downcast::<OnceLock<A>>().expect("the key has the type of the slot");
    slot.get_or_init(compute);
    Cached { slot, ir: PhantomData }
}

fn slot(ir: &Ir<'_>, key: (TypeId, Subject), empty_slot: fn() -> Slot) -> Slot {
    let cache = ir.analyses.get_or_init(|| Box::new(Mutex::<Cache>::default()));
    let cache = cache.downcast_ref::<Mutex<Cache>>().expect("only the cache is kept there");
    let mut cache = cache.lock().unwrap_or_else(PoisonError::into_inner);
    let (revision, resources) = (Some(ir.revision()), ir.resources.identity());
    if cache.revision != revision || !cache.resources.ptr_eq(&resources) {
        *cache = Cache { revision, resources, slots: HashMap::default() };
    }
    Arc::clone(cache.slots.entry(key).or_insert_with(empty_slot))
}
