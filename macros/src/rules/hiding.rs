//! Finds the rules that can never apply, because one that is tried earlier takes all that they match.
//!
//! It never reports a rule that can apply. It may miss one that spells an op or a field in another way.

use std::cmp::Reverse;

use quote::quote;
use syn::{Ident, Path};

use super::expand::{Assertions, line_of};
use super::syntax::{Literal, Op, Pat, Rule, Selector, Shape, Term, TermKind, TypeSyntax, same_tokens};
use crate::errors::Errors;
use crate::paths::Crate;

pub(super) fn check(
    rules: &[&Rule],
    is_canonical: bool,
    krate: &Crate,
    assertions: &mut Assertions,
    errors: &mut Errors,
) {
    let mut order = Vec::from_iter(rules.iter().copied().enumerate());
    order.sort_by_key(|(_, rule)| (is_canonical && !rule.is_fold(), Reverse(rule.options.benefit)));
    let mut earlier: Vec<(usize, &Rule)> = Vec::new();
    for (position, rule) in order {
        let hiders = earlier.iter().flat_map(|&(at, general)| {
            takes_all(&general.left, &rule.left, Proof::default())
                .into_iter()
                .map(move |proof| (at, general, proof))
        });
        if let Some((at, general, proof)) = hiders.min_by_key(|(_, _, proof)| proof.commutative.len()) {
            let advice = match at < position {
                true => "move this one up, or give that one a guard, or `try` if its types may not fit",
                false => "that one comes first, by its benefit or because it builds no op",
            };
            let (text, line) = (&general.text, line_of(general.arrow));
            let message = format!(
                "this rule never applies, as `{text}` on line {line} takes all that it matches; {advice}"
            );
            match &proof.commutative[..] {
                [] => errors.add_at(rule.left.span, message),
                ops => {
                    let holds = quote!(!(#(#krate::rules::expansion::commutes::<#ops>())&&*));
                    assertions.add(rule.left.span, holds, &message);
                }
            }
        }
        if always_applies(rule) {
            earlier.push((position, rule));
        }
    }
}

fn always_applies(rule: &Rule) -> bool {
    let is_unused = |term: &Term| matches!(term.kind, TermKind::Unused);
    let needs_unused = is_unused(&rule.right)
        || matches!(&rule.right.kind, TermKind::List(items) if items.iter().any(is_unused));
    rule.guard.is_none()
        && rule.options.requires.is_none()
        && !rule.is_tentative
        && !rule.may_decline
        && !needs_unused
}

/// What is assumed in showing that a general pattern takes all that a special one matches.
#[derive(Clone, Default)]
struct Proof<'a> {
    /// For each name of the general pattern, the name that the special one has in its place.
    names: Vec<(&'a Ident, Option<&'a Ident>)>,
    /// The ops whose operands had to be swapped.
    commutative: Vec<&'a Path>,
}

impl<'a> Proof<'a> {
    /// A name that the general pattern repeats must be repeated by the special one.
    fn pair(&mut self, general: Option<&'a Ident>, special: Option<&'a Ident>) -> bool {
        let Some(general) = general else { return true };
        let first = self.names.iter().find(|(name, _)| *name == general).map(|&(_, first)| first);
        self.names.push((general, special));
        first.is_none_or(|first| first.is_some() && first == special)
    }

    fn pair_types(&mut self, general: &'a Pat, special: &'a Pat) -> bool {
        match (&general.ty, &special.ty) {
            (None, _) => true,
            (Some(TypeSyntax::Name(name)), Some(TypeSyntax::Name(other))) => {
                self.pair(Some(name), Some(other))
            }
            (Some(TypeSyntax::Name(name)), _) => self.pair(Some(name), None),
            (Some(TypeSyntax::Rust(a)), Some(TypeSyntax::Rust(b))) => same_tokens(a, b),
            _ => false,
        }
    }
}

fn takes_all<'a>(general: &'a Pat, special: &'a Pat, mut proof: Proof<'a>) -> Vec<Proof<'a>> {
    if general.has_one_use && !special.has_one_use
        || !proof.pair(general.name.as_ref(), special.name.as_ref())
        || !proof.pair_types(general, special)
    {
        return Vec::new();
    }
    let holds = match (&general.shape, &special.shape) {
        (Shape::Op(general), Shape::Op(special)) => return op_takes_all(general, special, proof),
        (Shape::Present(general), Shape::Present(special)) => return takes_all(general, special, proof),
        (Shape::List(items, rest), Shape::List(others, other_rest)) => {
            let is_aligned = items.len() == others.len();
            let fits = match rest {
                None => is_aligned && other_rest.is_none(),
                Some(name) => {
                    let other = other_rest.iter().flatten().next().filter(|_| is_aligned);
                    items.len() <= others.len() && proof.pair(name.as_ref(), other)
                }
            };
            let start = Vec::from_iter(fits.then_some(proof));
            return items.iter().zip(others).fold(start, |proofs, (item, other)| extend(proofs, item, other));
        }
        (Shape::Any, _) | (Shape::Poison, Shape::Poison) | (Shape::Absent, Shape::Absent) => true,
        (Shape::Constant(None), Shape::Constant(_) | Shape::Literal(_)) => true,
        (Shape::Constant(Some((name, ty))), Shape::Constant(Some((other, other_ty)))) => {
            same_tokens(ty, other_ty) && proof.pair(Some(name), Some(other))
        }
        (Shape::Constant(Some((name, None))), Shape::Literal(Literal::Int(_))) => {
            proof.pair(Some(name), None)
        }
        (Shape::Literal(a), Shape::Literal(b)) => a == b,
        (Shape::Case(a), Shape::Case(b)) => same_tokens(a, b),
        _ => false,
    };
    Vec::from_iter(holds.then_some(proof))
}

fn extend<'a>(proofs: Vec<Proof<'a>>, general: &'a Pat, special: &'a Pat) -> Vec<Proof<'a>> {
    proofs.into_iter().flat_map(|proof| takes_all(general, special, proof)).collect()
}

fn op_takes_all<'a>(general: &'a Op<Pat>, special: &'a Op<Pat>, proof: Proof<'a>) -> Vec<Proof<'a>> {
    let is_same_op = general.name == special.name
        && general.is_interface == special.is_interface
        && general.result.unwrap_or(0) == special.result.unwrap_or(0)
        && general.path.segments.iter().map(|part| &part.ident).eq(special
            .path
            .segments
            .iter()
            .map(|part| &part.ident));
    // The operands of an interface are counted, and not matched to fields.
    let counts_agree = match general.is_open {
        true => general.positions() <= special.positions(),
        false => !special.is_open && general.positions() == special.positions(),
    };
    if !is_same_op || general.is_interface && !counts_agree {
        return Vec::new();
    }
    let mut proofs = arguments_take_all(general, special, 0, proof.clone());
    if !general.is_interface && general.positions() == 2 && special.positions() == 2 {
        let mut swapped = proof;
        swapped.commutative.push(&general.path);
        proofs.extend(arguments_take_all(general, special, 1, swapped));
    }
    proofs
}

fn arguments_take_all<'a>(
    general: &'a Op<Pat>,
    special: &'a Op<Pat>,
    swap: u8,
    proof: Proof<'a>,
) -> Vec<Proof<'a>> {
    general.arguments.iter().fold(vec![proof], |mut proofs, (selector, pat)| {
        let is_counterpart = |other: &Selector| match selector {
            Selector::Position(position) => other.is_same(&Selector::Position(position ^ swap)),
            _ => other.is_same(selector),
        };
        if let Some((_, other)) = special.arguments.iter().find(|(other, _)| is_counterpart(other)) {
            // An entry that is matched as one value must exist, and have just that.
            let is_value = !matches!(other.shape, Shape::Absent | Shape::Present(_) | Shape::List(..));
            proofs
                .retain(|_| is_value || !matches!((selector, &pat.shape), (Selector::Entry(..), Shape::Any)));
            return extend(proofs, pat, other);
        }
        let is_free = pat.is_blank() && !matches!(selector, Selector::Entry(..));
        proofs.retain_mut(|proof| is_free && proof.pair(pat.name.as_ref(), None));
        proofs
    })
}
