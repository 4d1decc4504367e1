//! The context: loaded dialects, and the types and attributes interned so far.

use std::any::Any;
use std::fmt;
use std::sync::OnceLock;

use foldhash::{HashMap, HashMapExt};

use crate::Dialect;
use crate::attrs::{Attr, StringAttr};
use crate::dialect::namespace_of;
use crate::entity::{AttrDef, Show, Shown, Sigil, TypeDef};
use crate::extensions::Extensions;
use crate::intern::Interner;
use crate::registry::{EntityRegistration, OPS, OpRegistration};
use crate::schema::OpSchema;
use crate::target::Availability;
use crate::types::Type;

/// Owns types and attributes, and knows which dialects are loaded.
///
/// Threads may share a context. A [`Type`] or [`Attr`] has meaning only in the context that made it.
pub struct Context {
    loaded: Vec<Dialect>,
    dialects: Vec<&'static str>,
    ops: HashMap<&'static [u8], &'static OpSchema>,
    entities: HashMap<(Sigil, &'static str), &'static EntityRegistration>,
    /// For each op number, the default of each property.
    defaults: Vec<OnceLock<Vec<Option<Attr>>>>,
    pub(crate) interner: Interner,
    pub(crate) availability: Availability,
    /// Whether some dialect may have taken the place of another.
    pub(crate) replaces_dialects: bool,
    allows_unregistered: bool,
    threaded: bool,
    pub(crate) extensions: Extensions,
}

impl Context {
    /// A context with `builtin`, `dialects` and all that they depend on.
    ///
    /// # Panics
    /// If two ops, two types, two attributes or two processors of these dialects have one name.
    #[inline(never)]
    pub fn new(dialects: &[&Dialect]) -> Self {
        let mut all = Dialect::with_dependencies(dialects);
        all.sort_by_key(|dialect| dialect.namespace);
        let dialects = Dialect::namespaces(&all);
        let replaces_dialects = all.iter().any(|dialect| dialect.module.is_some());
        let loaded = |name, module| {
            let namespace = namespace_of(name);
            let mut owners = all.iter().filter(|dialect| dialect.namespace == Some(namespace));
            dialects.binary_search(&namespace).is_ok()
                && (!replaces_dialects
                    || namespace == "builtin"
                    || owners.any(|dialect| dialect.covers(module)))
        };
        let mut ops = HashMap::with_capacity(OPS.len());
        for &OpRegistration(schema, _) in
            inventory::iter::<OpRegistration>().filter(|op| loaded(op.0.name(), op.1))
        {
            let twin = ops.insert(schema.name().as_bytes(), schema);
            assert!(twin.is_none(), "two operations are named `{}`", schema.name());
        }
        let mut entities = HashMap::new();
        for entity in
            inventory::iter::<EntityRegistration>().filter(|entity| loaded(entity.name, entity.module))
        {
            let twin = entities.insert((entity.sigil, entity.name), entity);
            assert!(twin.is_none(), "two definitions are named `{}{}`", entity.sigil, entity.name);
        }
        let ctx = Self {
            interner: Interner::new(dialects.clone()),
            dialects,
            ops,
            entities,
            defaults: (0..=OPS.len()).map(|_| OnceLock::new()).collect(),
            availability: Availability::new(&all),
            replaces_dialects,
            allows_unregistered: false,
            threaded: true,
            extensions: Extensions::default(),
            loaded: all.into_iter().cloned().collect(),
        };
        Attr::intern_constants(&ctx);
        ctx
    }

    /// A context with the same dialects, settings and target, but without the types and attributes of this one.
    ///
    /// A context never frees those, and a named type keeps its body for good. So a host that reads unrelated modules
    /// gives each a context of its own.
    pub fn fresh(&self) -> Self {
        let ctx = Self {
            loaded: self.loaded.clone(),
            dialects: self.dialects.clone(),
            ops: self.ops.clone(),
            entities: self.entities.clone(),
            defaults: self.defaults.iter().map(|_| OnceLock::new()).collect(),
            interner: Interner::new(self.dialects.clone()),
            availability: self.availability.clone(),
            extensions: Extensions::default(),
            ..*self
        };
        Attr::intern_constants(&ctx);
        ctx
    }

    /// Sets whether ops, types and attributes of dialects that are not loaded are accepted. By default they are not.
    pub fn allow_unregistered(self, allow: bool) -> Self {
        Self { allows_unregistered: allow, extensions: Extensions::default(), ..self }
    }

    /// Sets whether work may be spread over threads. By default it may, given the `parallel` feature.
    pub fn threaded(self, threaded: bool) -> Self {
        Self { threaded, ..self }
    }

    /// Whether dialects that are not loaded are accepted.
    pub fn allows_unregistered(&self) -> bool {
        self.allows_unregistered
    }

    /// Whether an op, a type or an attribute of this name is accepted although no loaded dialect defines it.
    ///
    /// ```
    /// use opweave::{Context, Dialect};
    ///
    /// static DRAFT: Dialect = Dialect::new("draft").partial();
    ///
    /// let ctx = Context::new(&[&DRAFT]);
    /// assert!(ctx.accepts_unregistered("draft.later") && !ctx.accepts_unregistered("other.op"));
    /// let ctx = ctx.allow_unregistered(true);
    /// assert!(ctx.accepts_unregistered("other.op") && !ctx.accepts_unregistered("builtin.typo"));
    /// ```
    pub fn accepts_unregistered(&self, name: impl AsRef<[u8]>) -> bool {
        let name = name.as_ref();
        match memchr::memchr(b'.', name).and_then(|dot| str::from_utf8(&name[..dot]).ok()) {
            Some(namespace) => {
                let takes_ops =
                    |dialect: &Dialect| dialect.has_unknown_ops && dialect.namespace == Some(namespace);
                self.is_open_namespace(namespace) || self.loaded.iter().any(takes_ops)
            }
            None => self.allows_unregistered,
        }
    }

    /// Whether what no loaded dialect defines is accepted in this namespace.
    pub(crate) fn is_open_namespace(&self, namespace: &str) -> bool {
        if !self.has_dialect(namespace) {
            return self.allows_unregistered;
        }
        let mut declarations = self.loaded.iter().filter(|dialect| dialect.namespace == Some(namespace));
        declarations.any(|dialect| dialect.is_partial || dialect.shares_namespace && self.allows_unregistered)
    }

    /// Whether a type or an attribute that no loaded dialect defines is accepted in this namespace.
    pub(crate) fn accepts_unregistered_entity(&self, namespace: &str) -> bool {
        self.is_open_namespace(namespace)
            || self
                .loaded
                .iter()
                .any(|dialect| dialect.has_unknown_entities && dialect.namespace == Some(namespace))
    }

    pub(crate) fn is_threaded(&self) -> bool {
        cfg!(feature = "parallel") && self.threaded
    }

    /// The names of the loaded dialects, sorted.
    pub fn dialects(&self) -> &[&'static str] {
        &self.dialects
    }

    /// The declarations of the loaded dialects and bundles, sorted by name.
    pub(crate) fn loaded(&self) -> &[Dialect] {
        &self.loaded
    }

    /// Whether the dialect of this name is loaded.
    pub fn has_dialect(&self, namespace: &str) -> bool {
        self.dialects.binary_search(&namespace).is_ok()
    }

    /// The schemas of the loaded ops, sorted by name.
    pub fn ops(&self) -> impl Iterator<Item = &'static OpSchema> {
        let mut ops: Vec<_> = self.ops.values().copied().collect();
        ops.sort_by_key(|schema| schema.name());
        ops.into_iter()
    }

    /// The schema of the loaded op with this name.
    #[inline]
    pub fn op_named(&self, name: impl AsRef<[u8]>) -> Option<&'static OpSchema> {
        self.ops.get(name.as_ref()).copied()
    }

    pub(crate) fn entities(&self) -> impl Iterator<Item = &'static EntityRegistration> {
        self.entities.values().copied()
    }

    pub(crate) fn entity_named(&self, sigil: Sigil, name: &str) -> Option<&'static EntityRegistration> {
        let entities: &HashMap<(Sigil, &str), _> = &self.entities;
        entities.get(&(sigil, name)).copied()
    }

    /// The default value of each property of an op.
    #[inline]
    pub(crate) fn defaults(&self, schema: &'static OpSchema) -> &[Option<Attr>] {
        self.defaults[schema.number() as usize].get_or_init(|| {
            schema
                .layout()
                .properties
                .iter()
                .map(|property| property.default.map(|make| make(self)))
                .collect()
        })
    }

    /// The handle of a type: equal values give equal handles.
    ///
    /// # Panics
    /// If `value` has a [`Body`](crate::entity::Body) and the type has another. [`define`](Self::define) gives an error.
    pub fn ty(&self, value: impl TypeDef) -> Type {
        self.intern_with_body(value, true).unwrap_or_else(|why| panic!("{why}"))
    }

    /// The handle of an attribute: equal values give equal handles.
    pub fn attr(&self, value: impl AttrDef) -> Attr {
        let value = value.normalized(self);
        let is_name =
            (&value as &dyn Any).downcast_ref::<StringAttr>().is_some_and(|string| string.ty == Type::NONE);
        let index = self.interner.intern(value);
        if is_name { Attr::of_name(index) } else { Attr::interned(index) }
    }

    /// Displays a type, an attribute, a location or a list of types as MLIR text.
    pub fn show<T: Show>(&self, subject: T) -> Shown<'_, T> {
        Shown { ctx: self, subject }
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context").field("dialects", &self.dialects).finish_non_exhaustive()
    }
}
