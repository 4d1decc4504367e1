//! The uniformity of control flow. Invocations that have parted meet again after a statement that can only go on.

use naga::{Block, Function, Handle, Span, Statement};

use super::expressions::Expr;
use super::graph::{Node, Sources};
use super::{Analysis, Input, Requirement, Variables};
use crate::behavior::Behaviors;

impl Analysis<'_> {
    /// Statements that cannot be reached take no part.
    pub(super) fn block(&mut self, block: &Block) -> Behaviors {
        let mut behaviors = Behaviors::NEXT;
        for (statement, &span) in block.span_iter() {
            if !behaviors.contains(Behaviors::NEXT) {
                break;
            }
            behaviors = behaviors.then(match *statement {
                Statement::Block(ref inner) => self.block(inner),
                Statement::If { condition, ref accept, ref reject } => {
                    self.branch(condition, &mut [accept, reject].into_iter(), false)
                }
                Statement::Switch { selector, ref cases } => {
                    // naga writes a case of several values as empty cases that fall into the last.
                    let mut bodies = cases.iter().filter(|case| !case.fall_through).map(|case| &case.body);
                    self.branch(selector, &mut bodies, true)
                }
                Statement::Loop { ref body, ref continuing, break_if } => {
                    self.repeat(body, continuing, break_if)
                }
                _ => self.simple_statement(statement, span),
            });
        }
        behaviors
    }

    /// Kept apart from those that nest, so that the recursion has small frames.
    #[inline(never)]
    fn simple_statement(&mut self, statement: &Statement, span: Span) -> Behaviors {
        match *statement {
            Statement::Break => {
                self.breaks.push(self.variables.clone());
                return Behaviors::BREAK;
            }
            Statement::Continue => {
                self.continues.push(self.variables.clone());
                return Behaviors::CONTINUE;
            }
            Statement::Return { value } => {
                let result = value.map(|value| self.used(value));
                self.results.extend(result);
                self.returns.push(self.variables.clone());
                return Behaviors::RETURN;
            }
            Statement::Emit(ref range) => range.clone().for_each(|expression| self.evaluate(expression)),
            Statement::Store { pointer, value } => {
                let value = self.used(value);
                self.assign(pointer, value);
            }
            Statement::Atomic { result: Some(result), .. } => {
                self.values[result.index()] = self.graph.non_uniform(span)
            }
            Statement::ControlBarrier(_) => {
                self.requirements.push(Requirement { node: self.control, at: span, barrier: span })
            }
            Statement::WorkGroupUniformLoad { pointer, .. } => {
                let node = self.used(pointer);
                self.requirements.push(Requirement { node, at: span, barrier: span });
            }
            Statement::Call { function, ref arguments, result } => {
                self.call(function, arguments, result, span)
            }
            _ => {}
        }
        Behaviors::NEXT
    }

    fn call(&mut self, callee: Handle<Function>, arguments: &[Expr], result: Option<Expr>, at: Span) {
        let summary = &self.callees[callee.index()];
        for &(input, barrier) in &summary.required {
            let node = self.passed(input, arguments);
            self.requirements.push(Requirement { node, at, barrier });
        }
        if let Some(result) = result {
            self.values[result.index()] = self.returned(&summary.result, arguments);
        }
        let contents: Vec<_> =
            summary.contents.iter().map(|sources| self.returned(sources, arguments)).collect();
        arguments.iter().zip(contents).for_each(|(&argument, contents)| self.assign(argument, contents));
    }

    /// What a call passes for an input of its callee.
    fn passed(&mut self, input: Input, arguments: &[Expr]) -> Node {
        match input {
            Input::Control => self.control,
            Input::Parameter(position) => self.used(arguments[position]),
            Input::Contents(position) => self.contents(arguments[position]),
        }
    }

    fn returned(&mut self, sources: &Sources, arguments: &[Expr]) -> Node {
        if let Some(origin) = sources.non_uniform {
            return self.graph.non_uniform(origin);
        }
        let nodes: Vec<_> = sources.inputs.iter().map(|&input| self.passed(input, arguments)).collect();
        self.graph.join(nodes)
    }

    /// Goes on where these paths meet, if there are any.
    pub(super) fn merge(&mut self, paths: Vec<Variables>) {
        let Some(first) = paths.first() else { return };
        for (index, variable) in self.variables.iter_mut().enumerate() {
            let is_same = paths.iter().all(|path| path[index] == first[index]);
            *variable =
                if is_same { first[index] } else { self.graph.join(paths.iter().map(|path| path[index])) };
        }
    }

    fn branch(
        &mut self,
        condition: Expr,
        arms: &mut dyn Iterator<Item = &Block>,
        is_switch: bool,
    ) -> Behaviors {
        let (outer, inner, before) = (self.control, self.used(condition), self.variables.clone());
        let (earlier_breaks, mut behaviors) = (self.breaks.len(), Behaviors::empty());
        let (mut ends, mut paths) = (Vec::new(), Vec::new());
        for arm in arms {
            self.control = inner;
            self.variables.clone_from(&before);
            let of_arm = self.block(arm);
            paths.extend(of_arm.contains(Behaviors::NEXT).then(|| self.variables.clone()));
            ends.push(self.control);
            behaviors |= of_arm;
        }
        if is_switch {
            paths.extend(self.breaks.drain(earlier_breaks..));
            behaviors = behaviors.of_switch();
        }
        self.merge(paths);
        self.control = if behaviors == Behaviors::NEXT { outer } else { self.graph.join(ends) };
        behaviors
    }

    fn repeat(&mut self, body: &Block, continuing: &Block, break_if: Option<Expr>) -> Behaviors {
        let (outer, earlier_breaks, earlier_continues) =
            (self.control, self.breaks.len(), self.continues.len());
        let head = self.graph.open(outer);
        let carried: Variables = self.variables.iter().map(|&initial| self.graph.open(initial)).collect();
        self.control = head;
        self.variables.clone_from(&carried);

        let of_body = self.block(body);
        if of_body.continues() {
            let mut paths = self.continues.split_off(earlier_continues);
            paths.extend(of_body.contains(Behaviors::NEXT).then(|| self.variables.clone()));
            self.merge(paths);
            self.block(continuing);
            if let Some(condition) = break_if {
                self.control = self.used(condition);
                self.breaks.push(self.variables.clone());
            }
            self.graph.close(head, self.control);
            carried.iter().zip(&self.variables).for_each(|(&head, &next)| self.graph.close(head, next));
        }
        let paths = self.breaks.split_off(earlier_breaks);
        self.merge(paths);
        if !of_body.contains(Behaviors::RETURN) {
            self.control = outer;
        }
        of_body.of_loop(break_if.is_some())
    }
}
