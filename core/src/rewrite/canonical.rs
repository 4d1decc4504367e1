//! The patterns of `--canonicalize`, and the dialects that they belong to.

use std::sync::LazyLock;

use super::{Pattern, PatternSet};
use crate::dialect::namespace_of;
use crate::registry::OpRegistration;
use crate::rules::Matcher;

/// Makes functions patterns of `--canonicalize`: `canonical_forms!(first, second);`
///
/// Each must bring the IR nearer to one fixed form, so that no two undo each other. One that is only for some
/// targets is written `pattern => REQUIREMENT`.
///
/// The patterns apply only in contexts that have loaded their dialect. That is the dialect of the ops which are
/// declared in the module of this call, or else in the nearest module around it that has any, with its submodules. If
/// those ops are of several dialects, a pattern for an op of yet another needs them all. In a crate that declares no
/// op, the patterns apply everywhere. To name the dialect, write `canonical_forms!(in "toy": first, second);`
#[macro_export]
macro_rules! canonical_forms {
    ($(in $dialect:literal:)? $($pattern:expr $(=> $requirement:expr)?),+ $(,)?) => {
        $crate::__private::inventory::submit!($crate::rewrite::CanonicalForms {
            origin: (::core::module_path!(), ::core::line!()),
            dialects: &[$($dialect)?],
            patterns: || ::std::vec![$($crate::rewrite::Pattern::new($pattern)$(.requires(&$requirement))?),+],
        });
    };
}

/// What one use of [`canonical_forms!`](crate::canonical_forms) registers.
pub struct CanonicalForms {
    /// The module and the line, which give the groups a fixed order.
    pub origin: (&'static str, u32),
    /// The dialect that it names, if any.
    pub dialects: &'static [&'static str],
    /// Makes the patterns.
    pub patterns: fn() -> Vec<Pattern<'static>>,
}
inventory::collect!(CanonicalForms);

/// Each module that declares ops, with the dialect of those.
pub(crate) fn declaring_modules() -> Vec<(&'static str, &'static str)> {
    let ops = inventory::iter::<OpRegistration>();
    let mut modules: Vec<_> = ops.map(|op| (op.1, namespace_of(op.0.name()))).collect();
    // The ops of a module mostly come in one run.
    modules.dedup();
    modules
}

/// The dialects with ops in the innermost module around `module` that has any.
pub(crate) fn nearest_dialects(module: &str, declaring: &[(&str, &'static str)]) -> Vec<&'static str> {
    let mut outwards = std::iter::successors(Some(module), |inner| Some(&inner[..inner.rfind(':')? - 1]));
    let dialects_in = |outer: &str| {
        let is_inside = |path: &str| {
            path.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with(':'))
        };
        let inside = declaring.iter().filter(|(path, _)| is_inside(path));
        let mut dialects: Vec<_> = inside.map(|&(_, dialect)| dialect).collect();
        dialects.sort_unstable();
        dialects.dedup();
        (!dialects.is_empty()).then_some(dialects)
    };
    outwards.find_map(dialects_in).unwrap_or_default()
}

impl PatternSet<'_> {
    /// Adds the canonical [rules](macro@crate::rules) that build ops, and then all that
    /// [`canonical_forms!`](crate::canonical_forms) registered. Each applies only where its dialect is loaded.
    pub fn with_canonical_forms(mut self) -> Self {
        self = self.with_matcher(Matcher::canonical(false), None);
        let mut groups: Vec<_> = inventory::iter::<CanonicalForms>().collect();
        groups.sort_by_key(|group| group.origin);
        let declaring = declaring_modules();
        for group in groups {
            let dialects = match group.dialects {
                [] => nearest_dialects(group.origin.0, &declaring),
                named => named.to_vec(),
            };
            for pattern in (group.patterns)() {
                self = self.with_pattern(pattern.belonging_to(&dialects));
            }
        }
        self
    }

    /// The canonical forms alone.
    pub fn canonical() -> &'static PatternSet<'static> {
        static ALL: LazyLock<PatternSet<'static>> =
            LazyLock::new(|| PatternSet::new().with_canonical_forms());
        &ALL
    }
}
