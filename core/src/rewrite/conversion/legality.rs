//! Says which ops may stay after a conversion.

use foldhash::HashMap;

use crate::dialect::namespace_of;
use crate::prelude::*;
use crate::registry::OPS;

type Test<'a> = Box<dyn Fn(OpRef<'_>) -> bool + Send + Sync + 'a>;

/// Which ops may stay after a conversion. What is said of an op outranks what is said of its dialect.
#[derive(Default)]
pub struct Legality<'a> {
    ops: HashMap<&'static [u8], Test<'a>>,
    dialects: HashMap<&'a str, Test<'a>>,
}

impl<'a> Legality<'a> {
    /// Nothing is known of any op.
    pub fn new() -> Self {
        Self::default()
    }

    /// Each `O` may stay.
    pub fn legal<O: OpDef>(self) -> Self {
        self.legal_if::<O>(|_| true)
    }

    /// No `O` may stay.
    pub fn illegal<O: OpDef>(self) -> Self {
        self.legal_if::<O>(|_| false)
    }

    /// An `O` may stay if it passes `test`.
    pub fn legal_if<O: OpDef>(mut self, test: impl Fn(O::View<'_>) -> bool + Send + Sync + 'a) -> Self {
        self.ops.insert(O::schema().name().as_bytes(), Box::new(move |op| test(O::view(op))));
        self
    }

    /// The ops of a dialect may stay.
    pub fn legal_dialect(self, name: &'a str) -> Self {
        self.legal_dialect_if(name, |_| true)
    }

    /// No op of a dialect may stay.
    pub fn illegal_dialect(self, name: &'a str) -> Self {
        self.legal_dialect_if(name, |_| false)
    }

    /// An op of a dialect may stay if it passes `test`.
    pub fn legal_dialect_if(
        mut self,
        name: &'a str,
        test: impl Fn(OpRef<'_>) -> bool + Send + Sync + 'a,
    ) -> Self {
        self.dialects.insert(name, Box::new(test));
        self
    }

    /// Whether `op` may stay; `None` if nothing was said of it.
    pub fn is_legal(&self, op: OpRef<'_>) -> Option<bool> {
        let name: &[u8] = op.name();
        let of_dialect = || self.dialects.get(namespace_of(std::str::from_utf8(name).ok()?));
        self.ops.get(name).or_else(of_dialect).map(|test| test(op))
    }

    /// An error for each name that cannot be that of a dialect. A dialect that the program has but the context does
    /// not load is harmless, and so is any name where dialects may be unregistered.
    pub(super) fn unknown_dialects(&self, root: OpRef<'_>) -> Vec<Diagnostic> {
        let ctx = root.ctx();
        let may_exist = |name: &str| {
            ctx.has_dialect(name)
                || ctx.allows_unregistered() && !name.is_empty() && !name.contains('.')
                || OPS.iter().any(|schema| namespace_of(schema.name()) == name)
        };
        let mut unknown: Vec<_> = self.dialects.keys().copied().filter(|name| !may_exist(name)).collect();
        unknown.sort_unstable();
        let explain = |name| {
            let text = format_args!("the conversion names the dialect `{name}`, which does not exist");
            Diagnostic::new(ctx, root.location(), text).suggest(name, ctx.dialects().iter().copied())
        };
        unknown.into_iter().map(explain).collect()
    }
}
