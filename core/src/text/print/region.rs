//! Prints regions, blocks and their arguments.

use smallvec::SmallVec;

use super::alias_graph::Usage;
use super::entity::{Deferred, Form};
use super::file::Sink;
use super::op::OpScope;
use crate::attrs::{Attr, DictionaryAttr};
use crate::ir::{BlockRef, OpRef, RegionRef, ValueRef};
use crate::limits::with_stack;
use crate::parallel;
use crate::schema::Traits;
use crate::text::Printer;
use crate::text::aliasable::Aliasable;

/// A region with fewer lines than this leaves the threads to the regions in it.
pub(crate) const FEWEST_LINES_TO_FORK: usize = 16;
/// A piece of text should still be in the cache when it is written.
const OPS_PER_PIECE: usize = 2048;
const BYTES_PER_PIECE: usize = 1 << 18;
/// Regions deeper than those of functions are never cut.
const DEEPEST_INDENT_TO_FORK: usize = 4;

/// What of a region is printed, for ops whose own syntax says the rest.
#[derive(Clone, Copy, Debug)]
pub struct RegionStyle {
    /// Whether the first block gets a label with its arguments, if it has any.
    pub arguments: bool,
    /// Whether the terminator of the first block is printed.
    pub terminators: bool,
    /// Whether an empty first block gets a label, to tell it from no block.
    pub empty_block: bool,
}

impl RegionStyle {
    /// Everything, as `$region` in a format prints it.
    pub const FULL: Self = Self { arguments: true, terminators: true, empty_block: false };
    /// For an op that names the arguments of the first block itself.
    pub const BODY: Self = Self { arguments: false, ..Self::FULL };
    pub(crate) const GENERIC: Self = Self { empty_block: true, ..Self::FULL };
}

#[derive(Clone, Copy)]
enum Line<'ir> {
    Label(BlockRef<'ir>),
    Op(OpRef<'ir>),
}

impl Line<'_> {
    #[inline]
    fn next(self) -> Option<Self> {
        match self {
            Self::Label(block) => block.first_op().map(Self::Op).or_else(|| block.next().map(Self::Label)),
            Self::Op(op) => op.next().map(Self::Op).or_else(|| op.block()?.next().map(Self::Label)),
        }
    }

    fn and_following(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |line| line.next())
    }
}

impl Printer<'_> {
    /// Writes a region in braces.
    pub fn region(&mut self, region: RegionRef<'_>, style: RegionStyle) -> &mut Self {
        self.text("{\n");
        if let Some(entry) = region.entry() {
            let dialect = region.parent().map_or("", |op| op.schema().declaration.default_dialect);
            let outer_dialect = std::mem::replace(&mut self.ops.default_dialect, dialect);
            let has_label = style.arguments && !entry.arguments().is_empty()
                || style.empty_block && entry.first_op().is_none();
            let hidden = entry.last_op().filter(|last| !style.terminators && last.has(Traits::TERMINATOR));
            self.ops.indent += 2;
            let sink = self.ops.sink.filter(|_| self.ops.indent <= DEEPEST_INDENT_TO_FORK);
            match if has_label { Some(Line::Label(entry)) } else { Line::Label(entry).next() } {
                Some(first) if let Some(sink) = sink => self.fork(sink, first, entry.ir().size(), hidden),
                Some(first) => self.lines(first, usize::MAX, hidden),
                None => {}
            }
            self.ops.indent -= 2;
            self.ops.default_dialect = outer_dialect;
        }
        let indent = self.ops.indent;
        self.spaces(indent).text("}")
    }

    fn lines(&mut self, first: Line<'_>, count: usize, hidden: Option<OpRef<'_>>) {
        let indent = self.ops.indent;
        for line in first.and_following().take(count) {
            match line {
                Line::Op(op) if Some(op) == hidden => continue,
                Line::Op(op) => self.spaces(indent).operation(op),
                Line::Label(block) => self.spaces(indent - 2).label(block),
            };
            self.out.push(b'\n');
            if self.out.len() >= BYTES_PER_PIECE
                && let Some(sink) = self.ops.sink
            {
                sink(self.take_piece());
            }
        }
    }

    fn fork(&mut self, sink: &Sink<'_>, first: Line<'_>, ops: usize, hidden: Option<OpRef<'_>>) {
        // Counting further would cost more than pieces of the right size gain.
        let total = first.and_following().take(ops / 4).count();
        if ops < parallel::MIN_OPS || total < FEWEST_LINES_TO_FORK {
            return self.lines(first, usize::MAX, hidden);
        }
        let (ctx, size) = (self.ctx(), total.div_ceil(ops.div_ceil(OPS_PER_PIECE)));
        let OpScope { names, options, indent, default_dialect, .. } = self.ops;
        let print = |start: Line<'_>| {
            let ops = start
                .and_following()
                .take(size)
                .filter_map(|line| if let Line::Op(op) = line { Some(op) } else { None });
            let completed = names.map(|names| names.completed(ops));
            let (mut p, names) = (Printer::new(ctx), completed.as_deref());
            p.ops = OpScope { names, options, indent, default_dialect, sink: None };
            p.deferred = Some(Deferred::default());
            p.out.reserve(64 * size);
            with_stack(names.map_or(0, |names| names.depth), || p.lines(start, size, hidden));
            p.take_piece()
        };
        if sink(self.take_piece()) {
            parallel::stream(ctx, first.and_following().step_by(size), print, sink);
        }
    }

    fn label(&mut self, block: BlockRef<'_>) -> &mut Self {
        self.successor(block);
        if !block.arguments().is_empty() {
            let argument = |value| block.ir().value(value);
            self.text("(")
                .list(block.arguments(), |p, value| p.argument(argument(value), Attr::EMPTY_DICTIONARY))
                .text(")");
        }
        let number = |block: BlockRef<'_>| self.ops.names.map_or(0, |names| names.block(block.id()));
        let mut predecessors: SmallVec<[_; 4]> = block.predecessors().map(number).collect();
        predecessors.sort_unstable();
        match predecessors.len() {
            0 if block.is_entry() => self.text(":"),
            0 => self.text(":  // no predecessors"),
            1 => self.text(":  // pred: "),
            several => self.text(":  // ").integer(several).text(" preds: "),
        }
        .list(predecessors, |p, number| p.text("^bb").small_number(number))
    }

    /// Writes `%name: type`, then the dictionary `attributes` unless it is empty, and the location if locations
    /// are printed.
    pub fn argument(&mut self, argument: ValueRef<'_>, attributes: Attr) -> &mut Self {
        let ctx = self.ctx();
        self.value(argument.id()).text(": ").ty(argument.ty());
        if let Some(entries) = attributes.get::<DictionaryAttr>(ctx) {
            // MLIR gives no alias to what appears only here.
            self.unvisited(|p| {
                _ = p.dictionary(entries.0.iter().map(|&(name, attr)| (name.text(ctx), attr)))
            });
            self.visit(Aliasable::Entity(attributes.into()), Usage::Unaliased);
        }
        self.argument_location(argument)
    }

    /// Writes a space and the location of an argument, if locations are printed.
    pub fn argument_location(&mut self, argument: ValueRef<'_>) -> &mut Self {
        if self.ops.options.locations {
            self.text(" ").subject(Aliasable::of(argument.location()), Form::Expanded);
        }
        self
    }
}
