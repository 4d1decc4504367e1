//! Builds the ops for constants and poison, as the loaded dialects say.

use foldhash::HashMap;

use super::{Builder, Value};
use crate::attrs::Attr;
use crate::types::Type;
use crate::{Context, Dialect, Extension};

/// Inserts the op for a constant of a type, if the dialect has one: see [`Dialect::constants`].
pub type ConstantBuilder = fn(&mut Builder<'_, '_>, Attr, Type) -> Option<Value>;

/// Inserts the op for poison of a type: see [`Dialect::poison`].
pub type PoisonBuilder = fn(&mut Builder<'_, '_>, Type) -> Value;

/// What the loaded dialects can build.
struct Materializers {
    /// Those of a dialect and of all that it depends on.
    by_dialect: HashMap<&'static str, Vec<ConstantBuilder>>,
    any: Vec<ConstantBuilder>,
    poison: Option<PoisonBuilder>,
}

impl Extension for Materializers {
    fn new(ctx: &Context) -> Self {
        let builders =
            |dialects: &[&Dialect]| dialects.iter().filter_map(|dialect| dialect.constants).collect();
        let reachable = |&dialect: &&Dialect| {
            Some((dialect.namespace?, builders(&Dialect::with_dependencies(&[dialect]))))
        };
        let sorted: Vec<_> = ctx.loaded().iter().collect();
        Self {
            by_dialect: sorted.iter().filter_map(reachable).collect(),
            any: builders(&sorted),
            poison: sorted.iter().find_map(|dialect| dialect.poison),
        }
    }
}

impl Builder<'_, '_> {
    /// Inserts the op for a constant that `dialect` has, or else one that it depends on, or else any.
    pub fn materialize(&mut self, dialect: &str, value: Attr, ty: Type) -> Option<Value> {
        let all = self.ctx().extension::<Materializers>();
        all.by_dialect
            .get(dialect)
            .into_iter()
            .flatten()
            .chain(&all.any)
            .find_map(|build| build(self, value, ty))
    }

    /// Inserts poison of a type, if a loaded dialect has an op for that.
    pub fn materialize_poison(&mut self, ty: Type) -> Option<Value> {
        self.ctx().extension::<Materializers>().poison.map(|build| build(self, ty))
    }

    /// Inserts the [poison of `dialect` itself](Dialect::own_poison), or else that of any loaded dialect.
    pub fn materialize_poison_for(&mut self, dialect: &str, ty: Type) -> Option<Value> {
        let mut declarations = self.ctx().loaded().iter().filter(|other| other.namespace == Some(dialect));
        match declarations.find_map(|declaration| declaration.own_poison) {
            Some(build) => Some(build(self, ty)),
            None => self.materialize_poison(ty),
        }
    }
}
