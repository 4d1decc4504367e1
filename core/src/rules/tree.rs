//! A decision tree, in which the rules for one kind of op share their questions.
//!
//! Each variant of a rule lies on one path, so the tree is no larger than the rules. A walk follows every path whose
//! conditions hold, and its cost grows with the different questions that it meets, not with the number of rules.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::conditions::{Condition, Question};
use crate::ir::OpRef;

/// The numbers of the variants that match.
pub(super) type Matches = SmallVec<[u32; 8]>;

#[derive(Default)]
pub(super) struct Tree {
    /// The variants that have no condition left.
    matches: Vec<u32>,
    switches: Vec<Switch>,
}

struct Switch {
    question: Question,
    /// Sorted.
    answers: Vec<i64>,
    subtrees: Vec<Tree>,
}

impl Tree {
    pub(super) fn new(mut variants: Vec<(u32, Vec<Condition>)>) -> Self {
        let finished = variants.extract_if(.., |(_, conditions)| conditions.is_empty());
        let mut tree = Self { matches: finished.map(|(number, _)| number).collect(), switches: Vec::new() };
        while let Some(question) = commonest_question(&variants) {
            let mut by_answer = BTreeMap::<i64, Vec<_>>::new();
            for (number, mut conditions) in std::mem::take(&mut variants) {
                match conditions.iter().position(|(asked, _)| *asked == question) {
                    Some(position) => {
                        let (_, answer) = conditions.remove(position);
                        by_answer.entry(answer).or_default().push((number, conditions));
                    }
                    None => variants.push((number, conditions)),
                }
            }
            let answers = by_answer.keys().copied().collect();
            let subtrees = by_answer.into_values().map(Self::new).collect();
            tree.switches.push(Switch { question, answers, subtrees });
        }
        tree
    }

    /// Adds the variants whose conditions hold, in no particular order.
    pub(super) fn walk(&self, root: OpRef<'_>, matches: &mut Matches) {
        self.matches.iter().for_each(|&number| matches.push(number));
        for switch in &self.switches {
            let Some((answer, other)) = switch.question.ask(root) else { continue };
            let mut follow = |answer| {
                if let Ok(position) = switch.answers.binary_search(&answer) {
                    switch.subtrees[position].walk(root, matches);
                }
            };
            follow(answer);
            other.map(follow);
        }
    }
}

/// Of the questions that some variant asks first, the one that most ask at all.
fn commonest_question(variants: &[(u32, Vec<Condition>)]) -> Option<Question> {
    let mut firsts: Vec<&Question> = Vec::new();
    for (question, _) in variants.iter().filter_map(|(_, conditions)| conditions.first()) {
        if !firsts.contains(&question) {
            firsts.push(question);
        }
    }
    let askers = |question: &&Question| {
        variants.iter().flat_map(|(_, conditions)| conditions).filter(|(asked, _)| asked == *question).count()
    };
    firsts.into_iter().rev().max_by_key(askers).cloned()
}
