//! Imports naga's module. What WGSL promises beyond SPIR-V is spelled out here, as ordinary ops: indices are
//! clamped, variables start at zero, and no division, shift or conversion is undefined.

mod builtins;
mod constants;
mod entry;
mod expressions;
mod operators;
mod statements;
mod textures;
mod types;

use std::collections::{HashMap, HashSet};
use std::fmt::Display;

use naga::valid::FunctionInfo;
use naga::{Expression, Handle, Span};
use opweave::prelude::*;
use opweave_spirv::shader::{self, Builtin};
use opweave_standard::func::{self, Func};

use self::entry::Output;
use crate::Shader;
use crate::behavior::Behaviors;

type Imported<T = Value> = Result<T, Diagnostic>;
type Expr = Handle<Expression>;

struct Importer<'a, 'c> {
    shader: &'a Shader,
    ctx: &'c Context,
    b: Builder<'a, 'c>,
    file: Name,
    types: HashMap<Handle<naga::Type>, Type>,
    /// The name and the type of the address of each global variable.
    globals: Vec<(FlatSymbolRef, Type)>,
    /// The built-in inputs and outputs that have been declared. Entry points share them.
    builtins: HashSet<Name>,
    body: Body<'a>,
}

/// The function that is being imported.
#[derive(Default)]
struct Body<'a> {
    /// `None` while an expression of the module is imported.
    source: Option<(&'a naga::Function, &'a FunctionInfo)>,
    /// Comes before all statements, and holds constants and variables.
    prologue: Option<Block>,
    arguments: Vec<Value>,
    locals: Vec<Value>,
    values: HashMap<Expr, Value>,
    module_values: HashMap<Expr, Value>,
    global_values: HashMap<usize, Value>,
    constants: HashMap<Attr, Value>,
    /// The bodies of the loops whose continuing region is being imported. Their values are out of reach.
    closed: Vec<Block>,
    /// Those that leave the statements imported so far.
    jumps: Behaviors,
    /// How many regions are around the current statement.
    depth: u32,
    /// For an entry point, where its result goes.
    outputs: Option<Vec<Output>>,
}

pub(crate) fn module(shader: &Shader, ir: &mut Ir<'_>) -> Imported<()> {
    let (ctx, module) = (ir.ctx(), &shader.module);
    let (file, root) = (Name::new(ctx, &shader.lines.name), ir.root().id());
    ir.set_location(root, Location::in_file(ctx, file, 1, 1));
    let (types, globals, builtins, body) = Default::default();
    let mut importer = Importer { shader, ctx, b: ir.builder(), file, types, globals, builtins, body };
    for (handle, global) in module.global_variables.iter() {
        importer.locate(module.global_variables.get_span(handle));
        importer.global(global)?;
    }
    for (handle, function) in module.functions.iter() {
        importer.locate(module.functions.get_span(handle));
        importer.function(function, &shader.info[handle])?;
    }
    let mut entries = module.entry_points.iter().enumerate();
    entries.try_for_each(|(index, entry)| importer.entry_point(entry, shader.info.get_entry_point(index)))
}

impl<'a> Importer<'a, '_> {
    /// Says where the next ops come from, if that is known.
    fn locate(&mut self, span: Span) {
        if let Some((line, column)) = self.shader.lines.position(span) {
            self.b.location = Location::in_file(self.ctx, self.file, line, column);
        }
    }

    fn error(&self, text: impl Display) -> Diagnostic {
        Diagnostic::new(self.ctx, self.b.location, text)
    }

    fn unsupported<T>(&self, what: &str) -> Imported<T> {
        Err(self.error(format_args!("this {what} is not supported")))
    }

    /// Runs `build` at the end of `block`, and comes back.
    fn at_end_of<T>(&mut self, block: Block, build: impl FnOnce(&mut Self) -> T) -> T {
        let (outer, location) = (self.b.current_block(), self.b.location);
        self.b.go_to_end(block);
        let built = build(self);
        self.b.go_to_end(outer);
        self.b.location = location;
        built
    }

    fn in_prologue<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        self.at_end_of(self.body.prologue.expect("values are made inside functions"), build)
    }

    fn declare<O: OpDef>(&mut self, op: O) -> Id<O> {
        self.at_end_of(self.b.body().id(), |this| this.b.insert(op))
    }

    fn call(&mut self, builtin: Builtin, arguments: &[Value]) -> Imported {
        builtin.call(&mut self.b, arguments)?.ok_or_else(|| self.error("this builtin has no result"))
    }

    fn variable(&mut self, ty: Type) -> Value {
        self.in_prologue(|this| this.b.emit(shader::Var::of(this.ctx, ty)))
    }

    /// Declares a function whose ops `fill` makes.
    fn define(
        &mut self,
        name: &str,
        ty: FunctionType,
        fill: impl FnOnce(&mut Self) -> Imported<()>,
    ) -> Imported<Id<Func>> {
        let region = self.b.create_region();
        let (prologue, statements) =
            (self.b.append_block(region, &ty.inputs), self.b.append_block(region, &[]));
        let arguments = self.b.block(prologue).arguments().to_vec();
        let outer = std::mem::replace(
            &mut self.body,
            Body { prologue: Some(prologue), arguments, ..Body::default() },
        );
        self.at_end_of(statements, |this| {
            fill(this)?;
            // naga has checked that a function with a result does not get here.
            if !this.has_jumped() {
                let values = ty.results.iter().map(|&result| this.zero(result)).collect();
                this.b.insert(func::Return { values });
            }
            Imported::Ok(())
        })?;
        self.body = outer;
        self.b.inline_block(statements, prologue, None, &[]);
        Ok(self.declare(Func::new(SymbolName::new(self.ctx, name), ty, region)))
    }

    fn function(&mut self, function: &'a naga::Function, info: &'a FunctionInfo) -> Imported<()> {
        let inputs =
            function.arguments.iter().map(|argument| self.ty(argument.ty)).collect::<Imported<_>>()?;
        let results = function.result.iter().map(|result| self.ty(result.ty)).collect::<Imported<_>>()?;
        let name = function.name.as_deref().unwrap_or_default();
        let func =
            self.define(name, FunctionType { inputs, results }, |this| this.function_body(function, info))?;
        self.b.set(func, Func::SYM_VISIBILITY, Some("private".into()));
        Ok(())
    }

    fn function_body(&mut self, function: &'a naga::Function, info: &'a FunctionInfo) -> Imported<()> {
        self.body.source = Some((function, info));
        for (handle, local) in function.local_variables.iter() {
            self.locate(function.local_variables.get_span(handle));
            let ty = self.ty(local.ty)?;
            let pointer = self.in_prologue(|this| {
                let init = match local.init {
                    Some(init) => this.value(init)?,
                    None => this.zero(ty),
                };
                Imported::Ok(this.b.emit(shader::Var { init: Some(init), ..shader::Var::of(this.ctx, ty) }))
            })?;
            self.body.locals.push(pointer);
        }
        self.statements(&function.body)
    }
}
