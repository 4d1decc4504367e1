//! Rewrite rules that read as equations: what [`rules!`](macro@crate::rules) declares.
//!
//! The macro turns both sides of a rule into constant data, and its guard and its Rust expressions into one function.
//! When an op of some kind is first seen, all rules for that kind become one decision tree, which is shared by every
//! thread and context. The same data serve the check of rules and the reference of a dialect.
//!
//! ```
//! use opweave::prelude::*;
//!
//! #[derive(Op)]
//! #[op(name = "my.negate", traits(pure, elementwise), format = "$input attr-dict `:` type($input)")]
//! pub struct Neg {
//!     #[operand(SignlessInteger)]
//!     pub input: Value,
//!     #[result(same_as = input)]
//!     pub result: Inferred,
//! }
//!
//! rules! {
//!     Neg(Neg(x)) => x;
//!     Neg(x: I1) => x;
//! }
//!
//! let ctx = Context::new(&[&Dialect::new("my")]);
//! let ir = Ir::parse(&ctx, "
//!     %x = builtin.unrealized_conversion_cast to i8
//!     %y = my.negate %x : i8
//!     %z = my.negate %y : i8")?;
//! let x = ir.body().first_op().unwrap().results().at(0);
//! assert_eq!(ir.body().last_op().unwrap().folded(), Some(x.into()));
//! # Ok::<(), Diagnostics>(())
//! ```

mod bindings;
mod build;
#[cfg(feature = "driver")]
mod check;
mod conditions;
mod draft;
#[doc(hidden)]
pub mod expansion;
mod field_types;
mod fits;
mod matcher;
mod place;
mod tree;

use std::sync::LazyLock;

pub use bindings::{FromConstant, IntoConstant};
#[cfg(feature = "driver")]
pub use check::{Finding, Report, Verdict, check};
pub use expansion::{Rule, RuleSet};
pub(crate) use matcher::Matcher;

use self::expansion::Registration;
use crate::Context;
use crate::dialect::namespace_of;
use crate::rewrite::{declaring_modules, nearest_dialects};

/// A rule of the program, with the dialects that it belongs to.
#[derive(Clone, Copy)]
pub(crate) struct Registered {
    pub(crate) set: &'static RuleSet,
    pub(crate) rule: &'static Rule,
    /// Those of its set. There are none in a crate that declares no op.
    owners: &'static [&'static str],
}

impl Registered {
    /// Every rule, in an order that does not depend on the linker.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        static SETS: LazyLock<Vec<(&RuleSet, Vec<&str>)>> = LazyLock::new(|| {
            let mut sets: Vec<_> = inventory::iter::<Registration>().map(|entry| entry.0).collect();
            sets.sort_by_key(|set| (set.module, set.rules.first().map(|rule| rule.line)));
            let declaring = declaring_modules();
            let owners = |set: &RuleSet| match set.dialect {
                Some(dialect) => vec![dialect],
                None => nearest_dialects(set.module, &declaring),
            };
            sets.into_iter().map(|set| (set, owners(set))).collect()
        });
        SETS.iter().flat_map(|(set, owners)| set.rules.iter().map(move |rule| Self { set, rule, owners }))
    }

    /// The dialect of the op that it rewrites, unless it matches by interface.
    fn subject(self) -> Option<&'static str> {
        self.rule.root().map(|schema| namespace_of(schema.name()))
    }

    /// The dialects that must be loaded for it to be a canonical form, besides that of the op that it rewrites.
    fn needs(self) -> &'static [&'static str] {
        if self.subject().is_some_and(|subject| self.owners.contains(&subject)) { &[] } else { self.owners }
    }

    /// Whether the reference of a dialect lists it.
    #[cfg(feature = "driver")]
    pub(crate) fn belongs_to(self, dialect: &str) -> bool {
        match self.needs() {
            [] => self.subject() == Some(dialect),
            owners => owners.contains(&dialect),
        }
    }

    /// Whether a context has its dialects, and that of the op that it rewrites.
    #[cfg_attr(not(feature = "driver"), allow(dead_code))]
    fn is_loaded(self, ctx: &Context) -> bool {
        self.needs().iter().copied().chain(self.subject()).all(|dialect| ctx.has_dialect(dialect))
    }
}
