//! WGSL's uniformity analysis, for barriers: all invocations of a workgroup must reach one together.
//!
//! Each function gets a graph of what depends on what. Callees come first, and a call needs only a [`Summary`].

mod expressions;
mod graph;
mod statements;

use naga::valid::{FunctionInfo, ModuleInfo};
use naga::{Binding, BuiltIn, Function, Handle, Module, Span, Type, TypeInner};
use opweave::prelude::Diagnostic;

use self::graph::{Graph, Node, Sources};
use crate::behavior::Behaviors;
use crate::source::Lines;

/// What a caller needs to know of a function. Sources are in terms of that function's inputs.
#[derive(Default)]
struct Summary {
    /// Each input that must be uniform, with a barrier that needs it.
    required: Vec<(Input, Span)>,
    result: Sources,
    /// For each parameter, what the memory behind it holds afterwards.
    contents: Vec<Sources>,
}

/// What a function gets from its caller.
#[derive(Clone, Copy)]
enum Input {
    Control,
    Parameter(usize),
    /// What a parameter points to, in the `function` address space.
    Contents(usize),
}

/// Something that must be uniform.
struct Requirement {
    node: Node,
    /// The barrier itself, or the call that leads to it.
    at: Span,
    barrier: Span,
}

/// What each local variable holds, and after those what each parameter points to.
type Variables = Vec<Node>;

/// The analysis of one function.
struct Analysis<'a> {
    module: &'a Module,
    function: &'a Function,
    info: &'a FunctionInfo,
    callees: &'a [Summary],
    graph: Graph,
    parameters: Vec<Node>,
    /// For each expression. That of a pointer says whether all invocations address the same part.
    values: Vec<Node>,
    /// Whether all invocations get to the current statement, or none.
    control: Node,
    variables: Variables,
    /// The variables at each jump to the end of the innermost loop or switch, to the next iteration and to the caller.
    breaks: Vec<Variables>,
    continues: Vec<Variables>,
    returns: Vec<Variables>,
    results: Vec<Node>,
    requirements: Vec<Requirement>,
}

pub(crate) fn check(module: &Module, info: &ModuleInfo, lines: &Lines) -> Result<(), Diagnostic> {
    let mut summaries = Vec::new();
    for (handle, function) in module.functions.iter() {
        let summary = Analysis::new(module, function, &info[handle], &summaries).run(lines)?;
        summaries.push(summary);
    }
    for (index, entry) in module.entry_points.iter().enumerate() {
        let mut analysis = Analysis::new(module, &entry.function, info.get_entry_point(index), &summaries);
        for (position, argument) in entry.function.arguments.iter().enumerate() {
            if !is_uniform_input(module, argument.ty, argument.binding.as_ref()) {
                analysis.parameters[position] = analysis.graph.non_uniform(analysis.parameter_span(position));
            }
        }
        analysis.run(lines)?;
    }
    Ok(())
}

/// A struct of built-in values counts as one value.
fn is_uniform_input(module: &Module, ty: Handle<Type>, binding: Option<&Binding>) -> bool {
    match &module.types[ty].inner {
        TypeInner::Struct { members, .. } => {
            members.iter().all(|member| is_uniform_input(module, member.ty, member.binding.as_ref()))
        }
        _ => matches!(binding, Some(Binding::BuiltIn(BuiltIn::WorkGroupId | BuiltIn::NumWorkGroups))),
    }
}

impl<'a> Analysis<'a> {
    fn new(
        module: &'a Module,
        function: &'a Function,
        info: &'a FunctionInfo,
        callees: &'a [Summary],
    ) -> Self {
        let (mut graph, positions) = (Graph::new(), 0..function.arguments.len());
        let mut variables = vec![Node::UNIFORM; function.local_variables.len()];
        variables.extend(positions.clone().map(|position| graph.input(Input::Contents(position))));
        Self {
            module,
            function,
            info,
            callees,
            parameters: positions.map(|position| graph.input(Input::Parameter(position))).collect(),
            values: vec![Node::UNIFORM; function.expressions.len()],
            control: graph.input(Input::Control),
            graph,
            variables,
            breaks: Vec::new(),
            continues: Vec::new(),
            returns: Vec::new(),
            results: Vec::new(),
            requirements: Vec::new(),
        }
    }

    fn parameter_span(&self, position: usize) -> Span {
        let mut expressions = self.function.expressions.iter();
        let found =
            expressions.find(|(_, each)| **each == naga::Expression::FunctionArgument(position as u32));
        found.map(|(handle, _)| self.function.expressions.get_span(handle)).unwrap_or_default()
    }

    fn run(mut self, lines: &Lines) -> Result<Summary, Diagnostic> {
        if self.block(&self.function.body).contains(Behaviors::NEXT) {
            self.returns.push(self.variables.clone());
        }
        let (mut required, mut seen) = (Vec::new(), self.graph.unseen());
        for requirement in &self.requirements {
            let sources = self.graph.new_sources(requirement.node, &mut seen);
            if let Some(origin) = sources.non_uniform {
                return Err(failure(requirement, origin, lines));
            }
            required.extend(sources.inputs.into_iter().map(|input| (input, requirement.barrier)));
        }
        let (result, returns) =
            (self.graph.join(self.results.iter().copied()), std::mem::take(&mut self.returns));
        self.merge(returns);
        let contents = &self.variables[self.function.local_variables.len()..];
        let contents = contents.iter().map(|&node| self.graph.sources(node)).collect();
        Ok(Summary { required, result: self.graph.sources(result), contents })
    }
}

fn failure(&Requirement { at, barrier, .. }: &Requirement, origin: Span, lines: &Lines) -> Diagnostic {
    let subject = if at == barrier { "this barrier" } else { "the barrier that this call leads to" };
    let mut error =
        Diagnostic::at(lines.place(at), format_args!("{subject} must be uniform in its workgroup"));
    if let Some((line, column)) = lines.position(barrier).filter(|_| at != barrier) {
        error = error.note(format_args!("the barrier is at line {line}, column {column}"));
    }
    if let Some((line, column)) = lines.position(origin) {
        let value = format!("the value at line {line}, column {column}");
        error = error.note(format_args!("it depends on {value}, which may differ between invocations"));
    }
    error
}
