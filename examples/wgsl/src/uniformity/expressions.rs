//! The uniformity of values and of memory.

use naga::{AddressSpace, Expression, Handle, ImageClass, SampleLevel, StorageAccess, TypeInner};

use super::Analysis;
use super::graph::Node;

pub(super) type Expr = Handle<Expression>;

impl Analysis<'_> {
    /// The node of an expression that has been evaluated, or that needs no evaluation.
    pub(super) fn value(&self, expression: Expr) -> Node {
        match self.function.expressions[expression] {
            Expression::FunctionArgument(position) => match self.type_of(expression).pointer_space() {
                None | Some(AddressSpace::Function) => self.parameters[position as usize],
                Some(_) => Node::UNIFORM,
            },
            _ => self.values[expression.index()],
        }
    }

    /// The value as the current statement sees it: invocations that do not get here have none.
    pub(super) fn used(&mut self, expression: Expr) -> Node {
        self.graph.join([self.control, self.value(expression)])
    }

    fn type_of(&self, expression: Expr) -> &TypeInner {
        self.info[expression].ty.inner_with(&self.module.types)
    }

    pub(super) fn evaluate(&mut self, expression: Expr) {
        let kind = &self.function.expressions[expression];
        let mut nodes: Vec<_> = operands(kind).into_iter().map(|operand| self.value(operand)).collect();
        let may_differ = match *kind {
            Expression::Load { pointer } => {
                nodes.push(self.contents(pointer));
                self.type_of(pointer).pointer_space().is_some_and(|space| {
                    space != AddressSpace::Function && space.access().contains(StorageAccess::STORE)
                })
            }
            Expression::ImageLoad { image, .. } => matches!(
                self.type_of(image),
                TypeInner::Image { class: ImageClass::Storage { access, .. }, .. } if access.contains(StorageAccess::STORE)
            ),
            Expression::ImageSample { level, .. } => {
                matches!(level, SampleLevel::Auto | SampleLevel::Bias(_))
            }
            Expression::Derivative { .. } => true,
            _ => false,
        };
        self.values[expression.index()] = match may_differ {
            true => self.graph.non_uniform(self.function.expressions.get_span(expression)),
            false => self.graph.join(nodes),
        };
    }

    /// The position among the variables of the one that `pointer` leads into, and whether it covers all of that.
    fn variable(&self, mut pointer: Expr) -> Option<(usize, bool)> {
        if self.type_of(pointer).pointer_space() != Some(AddressSpace::Function) {
            return None;
        }
        let mut is_whole = true;
        loop {
            match self.function.expressions[pointer] {
                Expression::Access { base, .. } | Expression::AccessIndex { base, .. } => {
                    (pointer, is_whole) = (base, false)
                }
                Expression::LocalVariable(local) => return Some((local.index(), is_whole)),
                Expression::FunctionArgument(position) => {
                    return Some((self.function.local_variables.len() + position as usize, is_whole));
                }
                _ => return None,
            }
        }
    }

    /// What the variable behind a pointer into the `function` address space holds.
    pub(super) fn contents(&self, pointer: Expr) -> Node {
        self.variable(pointer).map_or(Node::UNIFORM, |(variable, _)| self.variables[variable])
    }

    pub(super) fn assign(&mut self, pointer: Expr, value: Node) {
        let Some((variable, is_whole)) = self.variable(pointer) else { return };
        self.variables[variable] = match is_whole {
            true => value,
            false => self.graph.join([value, self.value(pointer), self.variables[variable]]),
        };
    }
}

/// The operands of the expressions that WGSL itself has.
fn operands(expression: &Expression) -> Vec<Expr> {
    use Expression::*;
    let some = |operands: &[Option<Expr>]| operands.iter().flatten().copied().collect();
    match *expression {
        Compose { ref components, .. } => components.clone(),
        AccessIndex { base: only, .. }
        | Splat { value: only, .. }
        | Swizzle { vector: only, .. }
        | Load { pointer: only }
        | Unary { expr: only, .. }
        | Relational { argument: only, .. }
        | As { expr: only, .. }
        | Bitcast { expr: only, .. }
        | ArrayLength(only) => vec![only],
        Access { base, index } => vec![base, index],
        Binary { left, right, .. } => vec![left, right],
        Select { condition, accept, reject } => vec![condition, accept, reject],
        Math { arg, arg1, arg2, arg3, .. } => some(&[Some(arg), arg1, arg2, arg3]),
        ImageLoad { image, coordinate, array_index, sample, level } => {
            some(&[Some(image), Some(coordinate), array_index, sample, level])
        }
        ImageQuery { image, query: naga::ImageQuery::Size { level } } => some(&[Some(image), level]),
        ImageQuery { image, .. } => vec![image],
        ImageSample { image, sampler, coordinate, array_index, level, depth_ref, .. } => {
            let (x, y) = match level {
                SampleLevel::Exact(level) => (Some(level), None),
                SampleLevel::Gradient { x, y } => (Some(x), Some(y)),
                _ => (None, None),
            };
            some(&[Some(image), Some(sampler), Some(coordinate), array_index, depth_ref, x, y])
        }
        _ => Vec::new(),
    }
}
