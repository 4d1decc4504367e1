//! Which functions call which.

use std::sync::OnceLock;

use foldhash::{HashMap, HashSet};

use super::Analysis;
use crate::effects::{CallLikeRef, CallableRef, Callee};
use crate::ir::{Op, OpRef};
use crate::symbols::SymbolTables;
use crate::symbols::references::{References, is_hidden};

/// The [`Callable`](crate::effects::Callable) ops in the root, and the calls that name them.
#[derive(Debug)]
pub struct CallGraph {
    root: Op,
    /// In the order of the text.
    functions: Vec<Op>,
    nodes: HashMap<Op, Node>,
    callees: HashMap<Op, Op>,
    /// The functions that only their calls refer to. Finding them takes a search of all attributes.
    closed: OnceLock<HashSet<Op>>,
}

#[derive(Debug, Default)]
struct Node {
    calls_in: Vec<Op>,
    calls_of: Vec<Op>,
}

/// Functions, each after those that it calls as far as that is possible.
#[derive(Debug)]
#[non_exhaustive]
pub struct CalleesFirst {
    /// All functions, in that order.
    pub order: Vec<Op>,
    /// Some of them, one at least on each cycle of calls.
    pub recursive: HashSet<Op>,
}

impl Analysis for CallGraph {
    fn compute(root: OpRef<'_>) -> Self {
        let (mut functions, mut calls) = (Vec::new(), Vec::new());
        for op in root.walk() {
            functions.extend(op.cast::<CallableRef<'_>>().map(|_| op.id()));
            calls.extend(op.cast::<CallLikeRef<'_>>());
        }
        let mut nodes: HashMap<_, _> =
            functions.iter().map(|&function| (function, Node::default())).collect();
        let (mut callees, mut symbols) = (HashMap::default(), SymbolTables::default());
        for call in calls {
            let Callee::Symbol(path) = call.target() else { continue };
            let Some(callee) = symbols.resolve(*call, path).map(OpRef::id) else { continue };
            let Some(node) = nodes.get_mut(&callee) else { continue };
            let call = *call;
            node.calls_of.push(call.id());
            callees.insert(call.id(), callee);
            let caller = call.ancestors().skip(1).find(|outer| outer.cast::<CallableRef<'_>>().is_some());
            if let Some(node) = caller.and_then(|caller| nodes.get_mut(&caller.id())) {
                node.calls_in.push(call.id());
            }
        }
        Self { root: root.id(), functions, nodes, callees, closed: OnceLock::new() }
    }
}

impl CallGraph {
    /// The functions and their declarations, in the order of the text.
    pub fn functions(&self) -> impl Iterator<Item = Op> {
        self.functions.iter().copied()
    }

    /// The function in the root that a call names.
    #[inline]
    pub fn callee(&self, call: Op) -> Option<Op> {
        self.callees.get(&call).copied()
    }

    /// The calls in a function that have a [`callee`](Self::callee), in the order of the text.
    pub fn calls_in(&self, function: Op) -> &[Op] {
        self.nodes.get(&function).map_or(&[], |node| &node.calls_in)
    }

    /// The calls that name a function, in the order of the text.
    pub fn calls_of(&self, function: Op) -> &[Op] {
        self.nodes.get(&function).map_or(&[], |node| &node.calls_of)
    }

    /// Whether more than [`calls_of`](Self::calls_of) may call a function: it can be seen from outside the root, or
    /// something else refers to it, or seems to in an unregistered attribute or type.
    pub fn has_unknown_callers(&self, function: OpRef<'_>) -> bool {
        !self.closed.get_or_init(|| self.find_closed(function.ir().op(self.root))).contains(&function.id())
    }

    fn find_closed(&self, root: OpRef<'_>) -> HashSet<Op> {
        let ir = root.ir();
        let mut closed: HashSet<_> =
            self.functions().filter(|&function| is_hidden(ir.op(function), root)).collect();
        let (mut references, mut ops) = (References::default(), root.walk());
        while let Some(op) = ops.next().filter(|_| !closed.is_empty()) {
            let call = op.cast::<CallLikeRef<'_>>().filter(|_| self.callees.contains_key(&op.id()));
            let target = call.and_then(|call| match call.target() {
                Callee::Symbol(path) => Some(path),
                Callee::Value(_) => None,
            });
            references.report_new(op, target, &mut |symbol| _ = closed.remove(&symbol.id()));
        }
        closed
    }

    /// The order for work that goes from callees to their callers.
    pub fn callees_first(&self) -> CalleesFirst {
        let mut pending: Vec<_> = self.functions.iter().rev().map(|&function| (function, false)).collect();
        let (mut seen, mut open) = (HashSet::default(), HashSet::default());
        let mut found = CalleesFirst { order: Vec::new(), recursive: HashSet::default() };
        while let Some((function, is_searched)) = pending.pop() {
            if is_searched {
                open.remove(&function);
                found.order.push(function);
            } else if seen.insert(function) {
                open.insert(function);
                pending.push((function, true));
                for callee in self.calls_in(function).iter().map(|call| self.callees[call]) {
                    found.recursive.extend(open.get(&callee));
                    pending.push((callee, false));
                }
            }
        }
        found
    }
}
