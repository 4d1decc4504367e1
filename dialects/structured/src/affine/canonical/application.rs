//! The simplest form of a map with its operands.

use opweave::attrs::AffineExpr;
use opweave::prelude::*;

use crate::affine::apply::may_pass_as_symbol;
use crate::affine::expr::{for_each_leaf, leaf_count, simplified, substitute};
use crate::affine::{ApplyRef, is_symbol};

/// A result grows by composing only up to this many leaves, so that a chain of maps cannot blow up.
const MOST_LEAVES: usize = 64;

/// A map, and what it is applied to.
#[derive(Clone, Debug, PartialEq)]
pub struct Application {
    /// The map.
    pub map: AffineMap,
    /// Its dimensions, and then its symbols.
    pub operands: Vec<Value>,
}

impl Application {
    /// The simplest equal form for `user`. Constants and the maps of `affine.apply` are part of its map, each operand comes
    /// once and is used, and one that can be a symbol is one.
    pub fn simplest(user: OpRef<'_>, map: &AffineMap, operands: Values<'_>) -> Self {
        let composed = Variables::new(user, true).apply(map, operands);
        let is_small = composed.map.results.iter().all(|result| leaf_count(result) <= MOST_LEAVES);
        if is_small { composed } else { Variables::new(user, false).apply(map, operands) }
    }

    pub(super) fn differs_from(&self, map: &AffineMap, operands: Values<'_>) -> bool {
        self.map != *map || !operands.iter().eq(self.operands.iter().copied())
    }
}

/// Numbers the values that an expression is over.
struct Variables<'ir> {
    user: OpRef<'ir>,
    composes: bool,
    dims: Vec<Value>,
    symbols: Vec<Value>,
    known: foldhash::HashMap<(Value, bool), AffineExpr>,
}

impl<'ir> Variables<'ir> {
    fn new(user: OpRef<'ir>, composes: bool) -> Self {
        Self { user, composes, dims: Vec::new(), symbols: Vec::new(), known: Default::default() }
    }

    fn apply(mut self, map: &AffineMap, operands: Values<'_>) -> Application {
        let terms: Vec<_> =
            operands.iter().zip(0..).map(|(value, at)| self.composed(value, at >= map.dims)).collect();
        let results: Vec<_> =
            map.results.iter().map(|result| simplified(&with_terms(result, map.dims, &terms))).collect();
        self.without_unused(&results)
    }

    fn composed(&mut self, value: Value, is_symbol: bool) -> AffineExpr {
        let user = self.user;
        let fits = |inner: &ApplyRef<'_>| {
            let stays_symbol = || inner.inputs().iter().all(|input| may_pass_as_symbol(user, input));
            self.composes
                && leaf_count(&inner.map().results[0]) <= MOST_LEAVES
                && (!is_symbol || stays_symbol())
        };
        let Some(inner) = user.defined_by::<ApplyRef<'_>>(value).filter(fits) else {
            return self.plain(value, is_symbol);
        };
        let map = inner.map();
        let terms =
            inner.inputs().iter().zip(0..).map(|(input, at)| self.plain(input, is_symbol || at >= map.dims));
        with_terms(&map.results[0], map.dims, &Vec::from_iter(terms))
    }

    fn plain(&mut self, value: Value, must_be_symbol: bool) -> AffineExpr {
        if let Some(number) = self.user.int_of(value) {
            return AffineExpr::Constant(number);
        }
        let is_symbol = must_be_symbol || is_symbol(self.user, value);
        let number = || {
            let list = if is_symbol { &mut self.symbols } else { &mut self.dims };
            list.push(value);
            (if is_symbol { AffineExpr::Symbol } else { AffineExpr::Dim })(list.len() as u32 - 1)
        };
        self.known.entry((value, is_symbol)).or_insert_with(number).clone()
    }

    fn without_unused(self, results: &[AffineExpr]) -> Application {
        let all: Vec<_> = self.dims.iter().chain(&self.symbols).copied().collect();
        let (dim_count, mut is_used) = (self.dims.len() as u32, vec![false; all.len()]);
        for result in results {
            for_each_leaf(result, &mut |leaf| {
                position(leaf, dim_count).into_iter().for_each(|at| is_used[at] = true)
            });
        }
        let (mut map, mut operands) = (AffineMap { dims: 0, symbols: 0, results: Vec::new() }, Vec::new());
        let mut terms = vec![AffineExpr::Constant(0); all.len()];
        for at in (0..all.len()).filter(|&at| is_used[at]) {
            let is_dim = at < self.dims.len();
            terms[at] = if is_dim { AffineExpr::Dim(map.dims) } else { AffineExpr::Symbol(map.symbols) };
            *(if is_dim { &mut map.dims } else { &mut map.symbols }) += 1;
            operands.push(all[at]);
        }
        map.results = results.iter().map(|result| with_terms(result, dim_count, &terms)).collect();
        Application { map, operands }
    }
}

/// The position of a variable among all operands.
fn position(variable: &AffineExpr, dims: u32) -> Option<usize> {
    match *variable {
        AffineExpr::Dim(position) => Some(position as usize),
        AffineExpr::Symbol(position) => Some((dims + position) as usize),
        _ => None,
    }
}

fn with_terms(expr: &AffineExpr, dims: u32, terms: &[AffineExpr]) -> AffineExpr {
    substitute(expr, &mut |variable| {
        position(variable, dims).map_or_else(|| variable.clone(), |at| terms[at].clone())
    })
}
