//! Draws a module for Graphviz.

use std::collections::VecDeque;
use std::fmt::Write as _;
use std::io::{self, BufWriter, Write};

use foldhash::HashMap;

use crate::Context;
use crate::attrs::Attr;
use crate::effects::{CallLikeRef, Callee};
use crate::entity::Child;
use crate::ir::{Block, BlockRef, Op, OpRef, RegionRef, ValueDef, Values};
use crate::schema::{AttrCodec, Traits};
use crate::symbols::SymbolTables;
use crate::text::FieldSyntax;
use crate::text::{Print, Printer};

/// Boxes nest this deep, and a deeper block begins again at the top. That bounds our recursion and Graphviz's.
const MAX_BOXES: u32 = 24;
/// How many bytes of a name, a type or an attribute are shown.
const MAX_WIDTH: usize = 60;
/// How many attributes, and how many types, one node shows.
const MAX_ITEMS: usize = 12;

const CONTROL: &str = "color=royalblue, penwidth=2";
const ORDER: &str = "color=royalblue, style=dashed";
const CALL: &str = "color=darkorange, style=dashed, constraint=false";
const REGION: &str = "color=gray50, style=dotted";

/// Writes the data and control flow of a valid op, and of all that it holds, in Graphviz's language.
///
/// Each op is a node, and each block a box that begins with a node for its arguments.
///
/// | Edge | From | To |
/// |---|---|---|
/// | black | the definition of a value | a use; several results or operands are numbered |
/// | blue | a branch | its successor |
/// | dashed blue | an op that is not pure | the next such op of its block, or the terminator |
/// | dashed orange | a call | the function |
/// | dotted | an op | the first block of each of its regions |
pub fn dot(root: OpRef<'_>, out: &mut dyn Write) -> io::Result<()> {
    let mut drawing = Drawing {
        ctx: root.ctx(),
        out: BufWriter::new(out),
        ops: root.walk().map(OpRef::id).zip(0..).collect(),
        blocks: root.walk().flat_map(blocks_of).map(BlockRef::id).zip(0..).collect(),
        texts: HashMap::default(),
        postponed: VecDeque::new(),
    };
    writeln!(
        drawing.out,
        "digraph {{\nnode [shape=box, fontname=monospace];\nedge [fontname=monospace, fontsize=10];"
    )?;
    drawing.op(root, 0)?;
    while let Some((block, position)) = drawing.postponed.pop_front() {
        drawing.block(block, position, 0)?;
    }
    // An edge inside a box would pull both its ends into that box.
    let mut symbols = SymbolTables::default();
    for op in root.walk() {
        drawing.data_flow(op)?;
        drawing.control_flow(op, &mut symbols)?;
    }
    writeln!(drawing.out, "}}")?;
    drawing.out.flush()
}

fn blocks_of(op: OpRef<'_>) -> impl Iterator<Item = BlockRef<'_>> {
    op.regions().iter().flat_map(RegionRef::blocks)
}

struct Drawing<'ir, 'out> {
    ctx: &'ir Context,
    out: BufWriter<&'out mut dyn Write>,
    /// Numbers in the order of the text, so that the output does not depend on how the IR was built.
    ops: HashMap<Op, usize>,
    blocks: HashMap<Block, usize>,
    /// A large constant is printed once, however many ops have it.
    texts: HashMap<Child, String>,
    /// The blocks that were too deep, each with its position in its region.
    postponed: VecDeque<(BlockRef<'ir>, usize)>,
}

impl<'ir> Drawing<'ir, '_> {
    fn op(&mut self, op: OpRef<'ir>, depth: u32) -> io::Result<()> {
        let mut label = escaped(op.name()) + "\\l";
        for line in abridged(op.attrs().filter_map(|(name, attr)| self.attribute(op, name, attr))) {
            let _ = write!(label, "{line}\\l");
        }
        if let Some((_, Some(properties))) = op.unregistered_parts() {
            let _ = write!(label, "<{}>\\l", self.text(properties.into()));
        }
        if !op.results().is_empty() {
            let _ = write!(label, "-> {}\\l", self.types(op.results()));
        }
        writeln!(self.out, "op{} [label=\"{label}\"];", self.ops[&op.id()])?;
        for (position, block) in op.regions().iter().flat_map(|region| region.blocks().enumerate()) {
            match depth < MAX_BOXES {
                true => self.block(block, position, depth)?,
                false => self.postponed.push_back((block, position)),
            }
        }
        Ok(())
    }

    fn block(&mut self, block: BlockRef<'ir>, position: usize, depth: u32) -> io::Result<()> {
        let (number, types) = (self.blocks[&block.id()], self.types(block.arguments()));
        let label =
            if types.is_empty() { format!("^bb{position}") } else { format!("^bb{position}({types})") };
        writeln!(self.out, "subgraph cluster_{number} {{\ncolor=gray70;")?;
        writeln!(self.out, "block{number} [label=\"{label}\", style=\"rounded,filled\", fillcolor=gray92];")?;
        block.ops().try_for_each(|op| self.op(op, depth + 1))?;
        writeln!(self.out, "}}")
    }

    fn data_flow(&mut self, op: OpRef<'ir>) -> io::Result<()> {
        for (position, value) in op.operands().iter().enumerate() {
            let (from, index, count) = match op.ir().value(value).def() {
                ValueDef::Result(op, index) => (self.op_node(op), index, op.results().len()),
                ValueDef::Argument(block, index) => (self.block_node(block), index, block.arguments().len()),
            };
            let numbers = [("taillabel", index, count), ("label", position, op.operands().len())];
            let labels = numbers
                .iter()
                .filter(|(.., count)| *count > 1)
                .map(|(key, number, _)| format!("{key}={number}"));
            self.edge(from, self.op_node(op), &Vec::from_iter(labels).join(", "))?;
        }
        Ok(())
    }

    fn control_flow(&mut self, op: OpRef<'ir>, symbols: &mut SymbolTables) -> io::Result<()> {
        for (position, successor) in op.successors().iter().enumerate() {
            let label =
                if op.successors().len() > 1 { format!(", taillabel={position}") } else { String::new() };
            self.edge(self.op_node(op), self.block_node(successor), &format!("{CONTROL}{label}"))?;
        }
        if let Some(Callee::Symbol(path)) = op.cast::<CallLikeRef<'_>>().map(CallLikeRef::target) {
            let callee = symbols.resolve(op, path).and_then(|callee| self.op_node(callee));
            self.edge(self.op_node(op), callee, CALL)?;
        }
        for region in op.regions() {
            self.edge(self.op_node(op), region.entry().and_then(|entry| self.block_node(entry)), REGION)?;
            // The ops of a symbol table do not run one after another.
            for block in
                region.blocks().filter(|_| !op.has(Traits::SYMBOL_TABLE) && !op.has(Traits::GRAPH_REGION))
            {
                let mut last = self.block_node(block);
                for step in block.ops().filter(|op| !op.has(Traits::PURE) || op.has(Traits::TERMINATOR)) {
                    self.edge(std::mem::replace(&mut last, self.op_node(step)), self.op_node(step), ORDER)?;
                }
            }
        }
        Ok(())
    }

    /// What lies outside the root has no node, and so no edge.
    fn edge(&mut self, from: Option<Node>, to: Option<Node>, style: &str) -> io::Result<()> {
        let Some(((from_kind, from), (to_kind, to))) = from.zip(to) else { return Ok(()) };
        write!(self.out, "{from_kind}{from} -> {to_kind}{to}")?;
        if style.is_empty() { writeln!(self.out, ";") } else { writeln!(self.out, " [{style}];") }
    }

    fn op_node(&self, op: OpRef<'_>) -> Option<Node> {
        self.ops.get(&op.id()).map(|&number| ("op", number))
    }

    fn block_node(&self, block: BlockRef<'_>) -> Option<Node> {
        self.blocks.get(&block.id()).map(|&number| ("block", number))
    }

    /// `name = value`, unless that is the default. An integer that stands for a case of an enum gets its name.
    fn attribute(&mut self, op: OpRef<'_>, name: &[u8], attr: Attr) -> Option<String> {
        let (ctx, layout) = (self.ctx, op.schema().layout());
        let value = match layout.property_named(name) {
            Some(slot) if ctx.defaults(op.schema())[slot] == Some(attr) => return None,
            Some(slot) if attr.to_i64(ctx).is_some() => {
                escaped(ctx.show(InFormat(layout.properties[slot].codec, attr)).to_string().as_bytes())
            }
            _ => self.text(attr.into()).into(),
        };
        Some(format!("{} = {value}", escaped(name)))
    }

    fn types(&mut self, values: Values<'_>) -> String {
        abridged(values.types().map(|ty| self.text(ty.into()).to_owned())).join(", ")
    }

    fn text(&mut self, entity: Child) -> &str {
        self.texts.entry(entity).or_insert_with(|| {
            let text = match entity {
                Child::Type(ty) => self.ctx.show(ty).to_string(),
                Child::Attr(attr) => self.ctx.show(attr).to_string(),
            };
            escaped(text.as_bytes())
        })
    }
}

type Node = (&'static str, usize);

/// An attribute as a format shows it.
struct InFormat(&'static AttrCodec, Attr);

impl Print for InFormat {
    fn print(&self, p: &mut Printer<'_>) {
        (FieldSyntax::of(self.0).print)(p, self.1);
    }
}

fn abridged(mut items: impl Iterator<Item = String>) -> Vec<String> {
    let mut shown = Vec::from_iter(items.by_ref().take(MAX_ITEMS));
    shown.extend(items.next().map(|_| "...".into()));
    shown
}

/// The start of `text`, for a quoted label. Graphviz would expand `\N` and `&lt;`, and refuses invalid UTF-8.
fn escaped(text: &[u8]) -> String {
    let mut out = String::new();
    for &byte in text.iter().take(MAX_WIDTH) {
        match byte {
            b'"' | b'\\' => out.extend(['\\', byte.into()]),
            b'&' => out.push_str("&amp;"),
            b' '..=b'~' => out.push(byte.into()),
            _ => _ = write!(out, "\\\\{byte:02X}"),
        }
    }
    out + if text.len() > MAX_WIDTH { "..." } else { "" }
}
