//! Line tables: each instruction names the line that its location begins on.

use std::fmt::Display;

use foldhash::HashMap;
use opweave::attrs::LocationAttr;
use opweave::prelude::*;

use super::put;
use super::spelling::quoted;
use crate::llvm::{FuncRef, di};

/// How many of a location's parts are searched for a line.
const MOST_PARTS: usize = 64;

#[derive(Clone, Copy)]
struct Place {
    file: Name,
    line: u32,
    column: u32,
}

/// The first line that a location names. Inlined code keeps the lines of the function that it came from.
fn place_of(ctx: &Context, mut location: Location) -> Option<Place> {
    let mut later = Vec::new();
    for _ in 0..MOST_PARTS {
        match location.kind(ctx) {
            LocationAttr::File { file, start: (line, column), .. } => {
                return Some(Place { file, line, column });
            }
            LocationAttr::Named(_, inner) => later.push(inner),
            LocationAttr::CallSite { callee, caller } => later.extend([caller, callee]),
            LocationAttr::Fused(parts, _) => later.extend(parts.into_iter().rev()),
            _ => {}
        }
        location = later.pop()?;
    }
    None
}

/// The description of the function that is being written.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub(super) node: u32,
    file: Name,
}

/// The numbered metadata of a module.
#[derive(Default)]
pub(super) struct Lines {
    nodes: String,
    count: u32,
    /// The unit, and the signature that all functions are given.
    unit: Option<(u32, u32)>,
    files: HashMap<Name, u32>,
    /// The parts of functions that lie in other files.
    blocks: HashMap<(u32, Name), u32>,
}

impl Lines {
    pub(super) fn node(&mut self, text: impl Display) -> u32 {
        put!(&mut self.nodes, "!{} = {text}\n", self.count);
        self.count += 1;
        self.count - 1
    }

    pub(super) fn nodes(&self) -> &str {
        &self.nodes
    }

    pub(super) fn unit(&self) -> Option<u32> {
        self.unit.map(|(unit, _)| unit)
    }

    fn file(&mut self, ctx: &Context, name: Name) -> u32 {
        if let Some(&node) = self.files.get(&name) {
            return node;
        }
        let node = self.node(format_args!("!DIFile(filename: {}, directory: \"\")", quoted(name.text(ctx))));
        self.files.insert(name, node);
        node
    }

    /// Describes a function, if it or an op in it has a line.
    pub(super) fn begin(&mut self, function: FuncRef<'_>) -> Option<Scope> {
        let ctx = function.ctx();
        let Place { file: path, line, .. } = function.walk().find_map(|op| place_of(ctx, op.location()))?;
        let file = self.file(ctx, path);
        let (unit, signature) = self.unit.unwrap_or_else(|| {
            let unit = format!(
                "distinct !DICompileUnit(language: DW_LANG_C, file: !{file}, emissionKind: LineTablesOnly)"
            );
            (self.node(unit), self.node("!DISubroutineType(types: !{})"))
        });
        self.unit = Some((unit, signature));
        let described = di::subprogram_at(ctx, function.location())
            .and_then(|attr| attr.get::<di::Subprogram>(ctx)?.name);
        let [name, symbol] = [described.unwrap_or(function.sym_name()), function.sym_name()]
            .map(|name| quoted(name.text(ctx)));
        let node = self.node(format_args!(
            "distinct !DISubprogram(name: {name}, linkageName: {symbol}, scope: !{file}, file: !{file}, line: {line}, \
             type: !{signature}, scopeLine: {line}, spFlags: DISPFlagDefinition, unit: !{unit})"
        ));
        Some(Scope { node, file: path })
    }

    /// Ends an instruction with its line. Line 0 stands for none.
    pub(super) fn attach(&mut self, out: &mut String, scope: Scope, op: OpRef<'_>) {
        let ctx = op.ctx();
        let Place { file, line, column } =
            place_of(ctx, op.location()).unwrap_or(Place { file: scope.file, line: 0, column: 0 });
        let node = match self.blocks.get(&(scope.node, file)) {
            _ if file == scope.file => scope.node,
            Some(&block) => block,
            None => {
                let other = self.file(ctx, file);
                let block = self.node(format_args!(
                    "!DILexicalBlockFile(scope: !{}, file: !{other}, discriminator: 0)",
                    scope.node
                ));
                self.blocks.insert((scope.node, file), block);
                block
            }
        };
        put!(
            out,
            ", !dbg !DILocation(line: {line}, column: {}, scope: !{node})",
            u16::try_from(column).unwrap_or(0)
        );
    }
}
