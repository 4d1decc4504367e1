//! Dispatch for [`op_interface`](crate::op_interface), [`type_interface`](crate::type_interface) and
//! [`attr_interface`](crate::attr_interface).
//!
//! An op interface is a table with a slot for each op of the program, so a cast is one look-up. A slot holds
//! the function pointers of the op's implementation, if it has one.

use std::any::{Any, TypeId};
use std::sync::{LazyLock, OnceLock};

use foldhash::HashMap;

use crate::adjacency::Adjacency;
use crate::entity::Entity;
use crate::ir::OpRef;
use crate::registry::OPS;
use crate::schema::OpSchema;
use crate::verify::VerifyResult;

/// One op's implementation of one interface.
#[doc(hidden)]
pub struct OpImplementation {
    pub interface: &'static str,
    pub op: &'static OpSchema,
    pub methods: &'static (dyn Any + Sync),
    pub verify: Option<fn(OpRef<'_>) -> VerifyResult>,
    pub verify_regions: Option<fn(OpRef<'_>) -> VerifyResult>,
}

/// Makes an implementation known.
#[doc(hidden)]
pub struct Implementation(pub fn() -> OpImplementation);
inventory::collect!(Implementation);

static IMPLEMENTATIONS: LazyLock<Vec<OpImplementation>> = LazyLock::new(|| {
    LazyLock::force(&OPS);
    inventory::iter::<Implementation>().map(|entry| entry.0()).collect()
});

static BY_OP: LazyLock<Adjacency<&'static OpImplementation>> = LazyLock::new(|| {
    let edges: Vec<_> =
        IMPLEMENTATIONS.iter().map(|implementation| (implementation.op.number(), implementation)).collect();
    Adjacency::new(OPS.len() + 1, &edges)
});

/// The interfaces of an op, sorted by name.
pub(crate) fn implementations_of(schema: &OpSchema) -> Vec<&'static OpImplementation> {
    // An op has no number before that.
    LazyLock::force(&OPS);
    let mut own = BY_OP.from(schema.number() as usize).to_vec();
    own.sort_by_key(|implementation| implementation.interface);
    own
}

impl OpSchema {
    /// The names of the interfaces that the op implements, sorted.
    pub fn interfaces(&'static self) -> impl Iterator<Item = &'static str> {
        self.layout().interfaces.iter().map(|implementation| implementation.interface)
    }
}

/// The methods `M` of each op, by the op's number.
#[doc(hidden)]
pub struct InterfaceTable<M: 'static>(OnceLock<Box<[Option<&'static M>]>>);

impl<M> InterfaceTable<M> {
    pub const fn empty() -> Self {
        Self(OnceLock::new())
    }

    #[inline]
    pub fn get(&self, schema: &OpSchema) -> Option<&'static M> {
        self.0.get_or_init(Self::fill)[schema.number() as usize]
    }

    #[cold]
    fn fill() -> Box<[Option<&'static M>]> {
        let mut slots = vec![None; OPS.len() + 1];
        for implementation in &*IMPLEMENTATIONS {
            if let Some(methods) = (implementation.methods as &dyn Any).downcast_ref() {
                slots[implementation.op.number() as usize] = Some(methods);
            }
        }
        slots.into()
    }
}

type Upcast<I> = fn(&dyn Any) -> Option<&I>;

/// Makes one type's or attribute's implementation of one interface known.
#[doc(hidden)]
pub struct EntityImplementation(pub fn() -> (TypeId, Box<dyn Any + Send + Sync>));
inventory::collect!(EntityImplementation);

impl EntityImplementation {
    pub fn entry<T: Entity, I: ?Sized + 'static>(upcast: Upcast<I>) -> (TypeId, Box<dyn Any + Send + Sync>) {
        (TypeId::of::<T>(), Box::new(upcast))
    }
}

pub(crate) fn cast_entity<I: ?Sized + 'static>(value: &dyn Entity) -> Option<&I> {
    static UPCASTS: LazyLock<HashMap<(TypeId, TypeId), Box<dyn Any + Send + Sync>>> = LazyLock::new(|| {
        let entries = inventory::iter::<EntityImplementation>().map(|entry| entry.0());
        entries.map(|(entity, upcast)| ((entity, (*upcast).type_id()), upcast)).collect()
    });
    let value: &dyn Any = value;
    UPCASTS.get(&(value.type_id(), TypeId::of::<Upcast<I>>()))?.downcast_ref::<Upcast<I>>()?(value)
}
