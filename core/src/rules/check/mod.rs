//! Checks rules by evaluating both of their sides.
//!
//! A left side is built as real IR, with types that its ops accept, and the rule is applied to it as a driver would.
//! Then both sides run on the same inputs, by the [`Semantics`](crate::semantics::Semantics) of their ops. There are
//! three levels of choice:
//! 1. a *typing*: the types, and the attributes that go with them, such as a permutation;
//! 2. an *instance* of that: its constants, flags and other attributes that can vary alone;
//! 3. a *case* of that: a value or poison for each input.
//!
//! Smaller typings are tried first, and a counterexample is shrunk, so the one that is reported is small. All
//! sampling is seeded: a verdict does not change from run to run.

mod choices;
mod comparison;
mod instance;
mod report;
mod samples;
mod search;

pub use report::{Finding, Report, Verdict};

use super::{Registered, Rule, RuleSet};
use crate::{Context, parallel};

/// Checks every rule of the dialects that `ctx` has loaded, as `--check-rules` does.
pub fn check(ctx: &Context) -> Report {
    check_all(ctx, Registered::all().filter(|found| found.is_loaded(ctx)).map(|found| found.rule).collect())
}

impl RuleSet {
    /// Checks these rules alone.
    pub fn check(&self, ctx: &Context) -> Report {
        check_all(ctx, self.rules.iter().collect())
    }
}

fn check_all(ctx: &Context, rules: Vec<&'static Rule>) -> Report {
    Report { findings: parallel::map(ctx, rules, |rule| Finding { rule, verdict: search::check(ctx, rule) }) }
}
