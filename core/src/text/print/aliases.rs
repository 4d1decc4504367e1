//! Names the aliases of a file, in MLIR's order: by how deeply they nest other aliases, types first, then by stem,
//! then by first use.

use std::ops::Range;

use foldhash::HashSet;

use super::alias_graph::{AliasGraph, Node, Visit};
use super::buffer::widened;
use super::names::push_sanitized;
use crate::Context;
use crate::entity::Child;
use crate::text::aliasable::Aliasable;

pub(crate) struct Aliases {
    graph: AliasGraph,
    /// The names of all aliases, in one text and in the order of `order`.
    text: String,
    /// For each node, its name in `text`; empty if it has no alias.
    names: Vec<Range<u32>>,
    /// The nodes with an alias, in the order of their definitions.
    order: Vec<u32>,
}

/// The definitions of a file compare as they follow each other.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) struct Rank {
    is_trailing: bool,
    position: u32,
}

impl Rank {
    /// That of the module, which lies between the leading and the trailing definitions.
    pub(crate) const MODULE: Self = Self { is_trailing: true, position: 0 };
}

/// One alias of a file.
pub(crate) struct Alias<'a> {
    /// With its sigil.
    pub(crate) name: &'a str,
    pub(crate) subject: Aliasable,
    /// Whether it exists only because unregistered text had it.
    pub(crate) is_kept: bool,
    pub(crate) rank: Rank,
}

fn is_type(node: &Node) -> bool {
    matches!(node.subject, Aliasable::Entity(Child::Type(_)))
}

fn sigil(node: &Node) -> &'static str {
    if is_type(node) { "!" } else { "#" }
}

fn ends_in_digit(stem: &str) -> bool {
    stem.ends_with(|last: char| last.is_ascii_digit())
}

fn sanitized(stem: &str) -> String {
    let mut name = String::new();
    // A dot would mark a dialect.
    push_sanitized(&mut name, &stem.replace('.', "2E"));
    name
}

impl Aliases {
    pub(crate) fn choose(ctx: &Context, visits: impl Iterator<Item = Visit> + Clone) -> Self {
        let locations = visits.clone().filter(|visit| matches!(visit.subject, Aliasable::Location(_)));
        let mut graph = AliasGraph::with_room_for(locations.count());
        graph.add_all(ctx, visits);
        let stems: Vec<_> = graph.stems.iter().map(|stem| sanitized(stem)).collect();
        let order = order(&graph, &stems);
        let mut this = Self { names: vec![0..0; graph.nodes.len()], text: String::new(), order, graph };
        this.name_all(&stems);
        this
    }

    fn name_all(&mut self, stems: &[String]) {
        let Self { graph, text, names, order } = self;
        let node = |index: u32| &graph.nodes[index as usize];
        let stem_number = |index: u32| node(index).stem.unwrap_or_default() as usize;
        let original = |index: u32| [sigil(node(index)), &graph.stems[stem_number(index)]].concat();

        // What unregistered text had chooses first, so that reading and printing again changes no name.
        let mut taken = graph.reserved.clone();
        let mut kept: HashSet<u32> = HashSet::default();
        for &index in order.iter().filter(|&&index| node(index).is_kept) {
            kept.extend(taken.insert(original(index).into_bytes().into()).then_some(index));
        }
        // Otherwise counting is enough to keep the names apart.
        let may_clash =
            stems.iter().zip(&graph.stems).any(|(stem, raw)| ends_in_digit(stem) || **stem != **raw);

        let mut counts = vec![0_u32; stems.len()];
        for &index in order.iter() {
            let start = text.len();
            if kept.contains(&index) {
                text.push_str(&original(index));
            } else {
                let (stem, count) = (&stems[stem_number(index)], &mut counts[stem_number(index)]);
                while text.len() == start || taken.contains(&text.as_bytes()[start..]) {
                    text.truncate(start);
                    text.extend([sigil(node(index)), stem]);
                    if *count > 0 {
                        text.extend([
                            if ends_in_digit(stem) { "_" } else { "" },
                            itoa::Buffer::new().format(*count),
                        ]);
                    }
                    *count += 1;
                }
                taken.extend(may_clash.then(|| text.as_bytes()[start..].into()));
            }
            let end = u32::try_from(text.len()).expect("the aliases of a file take under 4 GiB");
            names[index as usize] = start as u32..end;
        }
    }

    /// Makes the visits, and says whether they would have changed the aliases.
    pub(crate) fn finds_more(&mut self, ctx: &Context, visits: impl Iterator<Item = Visit>) -> bool {
        let known = self.graph.discoveries;
        self.graph.add_all(ctx, visits);
        self.graph.discoveries > known
    }

    #[inline]
    fn at(&self, index: usize) -> Option<Alias<'_>> {
        let (node, name) = (&self.graph.nodes[index], self.names.get(index).filter(|name| !name.is_empty())?);
        let rank = Rank { is_trailing: node.may_trail, position: name.start };
        Some(Alias { name: &self.text[widened(name)], subject: node.subject, is_kept: node.is_kept, rank })
    }

    #[inline]
    pub(crate) fn get(&self, subject: Aliasable) -> Option<Alias<'_>> {
        self.at(self.graph.node_of(subject)?)
    }

    /// The definitions that follow the module, or those that precede it.
    pub(crate) fn definitions(&self, trailing: bool) -> impl Iterator<Item = Alias<'_>> {
        let all = self.order.iter().filter_map(|&index| self.at(index as usize));
        all.filter(move |alias| alias.rank.is_trailing == trailing)
    }
}

/// The nodes that have an alias, in the order of their definitions.
fn order(graph: &AliasGraph, stems: &[String]) -> Vec<u32> {
    let mut sorted: Vec<_> = stems.iter().collect();
    sorted.sort_unstable();
    let stem_ranks: Vec<_> = stems.iter().map(|stem| sorted.partition_point(|&other| other < stem)).collect();
    let depths = graph.depths();
    let mut order: Vec<_> =
        (0..).zip(&graph.nodes).filter_map(|(index, node)| node.stem.map(|_| index)).collect();
    order.sort_by_key(|&index: &u32| {
        let node = &graph.nodes[index as usize];
        (depths[index as usize], !is_type(node), node.stem.map(|stem| stem_ranks[stem as usize]))
    });
    order
}
