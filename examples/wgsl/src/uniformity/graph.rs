//! A graph in which a node is uniform if all that it points to are.

use naga::Span;

use super::Input;

/// A value, the contents of a variable, or the control flow at some statement.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Node(usize);

impl Node {
    pub(super) const UNIFORM: Self = Self(0);
}

enum Kind {
    Join(Vec<Node>),
    Input(Input),
    NonUniform(Span),
}

/// All that a node depends on in the end.
#[derive(Default)]
pub(super) struct Sources {
    pub(super) inputs: Vec<Input>,
    /// One of the values that may differ between invocations whatever the inputs are.
    pub(super) non_uniform: Option<Span>,
}

pub(super) struct Graph(Vec<Kind>);

impl Graph {
    pub(super) fn new() -> Self {
        Self(vec![Kind::Join(Vec::new())])
    }

    fn add(&mut self, kind: Kind) -> Node {
        self.0.push(kind);
        Node(self.0.len() - 1)
    }

    pub(super) fn input(&mut self, input: Input) -> Node {
        self.add(Kind::Input(input))
    }

    pub(super) fn non_uniform(&mut self, origin: Span) -> Node {
        self.add(Kind::NonUniform(origin))
    }

    /// A node that depends on all of `nodes`.
    pub(super) fn join(&mut self, nodes: impl IntoIterator<Item = Node>) -> Node {
        let mut nodes: Vec<_> = nodes.into_iter().filter(|&node| node != Node::UNIFORM).collect();
        nodes.dedup();
        match nodes[..] {
            [] => Node::UNIFORM,
            [only] => only,
            _ => self.add(Kind::Join(nodes)),
        }
    }

    /// A node at the head of a loop, which depends on `initial` and on what [`close`](Self::close) adds.
    pub(super) fn open(&mut self, initial: Node) -> Node {
        self.add(Kind::Join(vec![initial]))
    }

    pub(super) fn close(&mut self, head: Node, next: Node) {
        if let Kind::Join(nodes) = &mut self.0[head.0] {
            nodes.push(next);
        }
    }

    pub(super) fn unseen(&self) -> Vec<bool> {
        vec![false; self.0.len()]
    }

    pub(super) fn sources(&self, node: Node) -> Sources {
        self.new_sources(node, &mut self.unseen())
    }

    /// The sources of `node` that no earlier search with the same `seen` has found.
    pub(super) fn new_sources(&self, node: Node, seen: &mut [bool]) -> Sources {
        let (mut sources, mut pending) = (Sources::default(), vec![node]);
        while let Some(Node(index)) = pending.pop() {
            match &self.0[index] {
                _ if std::mem::replace(&mut seen[index], true) => {}
                Kind::Join(nodes) => pending.extend(nodes),
                Kind::Input(input) => sources.inputs.push(*input),
                Kind::NonUniform(origin) => _ = sources.non_uniform.get_or_insert(*origin),
            }
        }
        sources
    }
}
