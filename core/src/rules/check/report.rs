//! What the check has found.

use std::fmt;

use crate::diagnostic::count;
use crate::rules::Rule;

/// A verdict on each rule.
///
/// It displays the rules that are unchecked, then those that are wrong, and last a line that begins with the number
/// of rules that were checked.
#[derive(Debug)]
pub struct Report {
    /// In the order of the source.
    pub findings: Vec<Finding>,
}

/// A rule, and the verdict on it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The rule.
    pub rule: &'static Rule,
    /// The verdict.
    pub verdict: Verdict,
}

/// What has come of checking a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// In so many cases, the right side was the left one or more defined, and in none was it not.
    Holds(u64),
    /// The smallest counterexample, in several lines.
    Wrong(String),
    /// Why the two sides could never be compared.
    Unchecked(String),
}

impl Report {
    /// The rules that are wrong, each with its counterexample.
    pub fn wrong(&self) -> impl Iterator<Item = (&'static Rule, &str)> {
        self.findings.iter().filter_map(|finding| match &finding.verdict {
            Verdict::Wrong(example) => Some((finding.rule, &**example)),
            _ => None,
        })
    }

    /// The rules that are unchecked, each with the reason.
    pub fn unchecked(&self) -> impl Iterator<Item = (&'static Rule, &str)> {
        self.findings.iter().filter_map(|finding| match &finding.verdict {
            Verdict::Unchecked(reason) => Some((finding.rule, &**reason)),
            _ => None,
        })
    }

    /// How many rules hold or are wrong.
    pub fn checked(&self) -> usize {
        self.findings.len() - self.unchecked().count()
    }

    /// Whether no rule is wrong.
    pub fn is_good(&self) -> bool {
        self.wrong().next().is_none()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unchecked = self.unchecked().map(|entry| ("unchecked", entry));
        for (verdict, (rule, details)) in unchecked.chain(self.wrong().map(|entry| ("wrong", entry))) {
            writeln!(f, "{}:{}: {verdict}: {rule}", rule.file, rule.line)?;
            details.lines().try_for_each(|line| writeln!(f, "    {line}"))?;
        }
        let cases = |finding: &Finding| if let Verdict::Holds(cases) = finding.verdict { cases } else { 0 };
        let cases = count(self.findings.iter().map(cases).sum::<u64>() as usize, "case");
        let (wrong, unchecked) = (self.wrong().count(), self.unchecked().count());
        write!(
            f,
            "{} checked on {cases}: {wrong} wrong, {unchecked} unchecked",
            count(self.checked(), "rule")
        )
    }
}
