//! Expressions, and the accesses that keep every index in bounds.

use naga::{Arena, Expression, Handle, ScalarKind, TypeInner};
use opweave::prelude::*;
use opweave_spirv::shader::{self, AtomicType, Builtin, PointerType, part_count};
use opweave_standard::arith;
use opweave_vector as vector;

use super::{Expr, Imported, Importer};

impl<'a> Importer<'a, '_> {
    pub(super) fn arena(&self) -> &'a Arena<Expression> {
        self.body.source.map_or(&self.shader.module.global_expressions, |(function, _)| &function.expressions)
    }

    fn cache(&mut self) -> &mut std::collections::HashMap<Expr, Value> {
        if self.body.source.is_some() { &mut self.body.values } else { &mut self.body.module_values }
    }

    pub(super) fn wgsl_type(&self, expression: Expr) -> &'a TypeInner {
        let resolution =
            self.body.source.map_or_else(|| &self.shader.info[expression], |(_, info)| &info[expression].ty);
        resolution.inner_with(&self.shader.module.types)
    }

    /// What the scalars of an expression are. Its type in the IR does not tell the sign.
    pub(super) fn kind(&self, expression: Expr) -> ScalarKind {
        self.wgsl_type(expression).scalar_kind().unwrap_or(ScalarKind::Float)
    }

    /// The value of an expression. It is computed here unless it has been already.
    pub(super) fn value(&mut self, expression: Expr) -> Imported {
        match self.cache().get(&expression).copied() {
            Some(value) if !self.is_closed(value) => Ok(value),
            Some(pointer) if self.b.type_of(pointer).is::<PointerType>(self.ctx) => self.compute(expression),
            Some(value) => Ok(self.pass_through_memory(value)),
            None => {
                let outer = self.b.location;
                self.locate(self.arena().get_span(expression));
                let value = self.compute(expression)?;
                self.b.location = outer;
                Ok(*self.cache().entry(expression).or_insert(value))
            }
        }
    }

    pub(super) fn values<const N: usize>(&mut self, expressions: [Expr; N]) -> Imported<[Value; N]> {
        self.all_values(expressions).map(|values| std::array::from_fn(|index| values[index]))
    }

    pub(super) fn all_values(&mut self, expressions: impl IntoIterator<Item = Expr>) -> Imported<Vec<Value>> {
        expressions.into_iter().map(|expression| self.value(expression)).collect()
    }

    fn is_closed(&self, value: Value) -> bool {
        self.b.value(value).block().is_some_and(|block| self.body.closed.contains(&block.id()))
    }

    /// WGSL lets the continuing part of a loop use the values of its body, which is another region here.
    fn pass_through_memory(&mut self, value: Value) -> Value {
        let (variable, here) = (self.variable(self.b.type_of(value)), self.b.current_block());
        let definition = self.b.value(value).defining_op().expect("the body of a loop has no arguments").id();
        self.b.go_after(definition);
        self.b.insert(shader::Store::new(value, variable));
        self.b.go_to_end(here);
        self.b.emit(shader::Load::new(variable))
    }

    fn compute(&mut self, expression: Expr) -> Imported {
        let module = &self.shader.module;
        let constant = match (&self.arena()[expression], self.wgsl_type(expression)) {
            (Expression::Literal(_), _) => self.literals(&[expression], None),
            (&Expression::Splat { size, value }, _) => self.literals(&[value], Some(size.into())),
            (Expression::Compose { components, .. }, TypeInner::Vector { .. }) => {
                self.literals(components, None)
            }
            _ => None,
        };
        if let Some(constant) = constant {
            return Ok(constant);
        }
        Ok(match self.arena()[expression] {
            Expression::Constant(constant) => self.module_value(module.constants[constant].init)?,
            Expression::Override(handle) => self.override_value(handle)?,
            Expression::ZeroValue(ty) => self.ty(ty).map(|ty| self.in_prologue(|this| this.zero(ty)))?,
            Expression::FunctionArgument(index) => self.body.arguments[index as usize],
            Expression::LocalVariable(local) => self.body.locals[local.index()],
            Expression::GlobalVariable(global) => self.global_value(global),
            Expression::Compose { ty, ref components } => {
                let (ty, parts) = (self.ty(ty)?, self.all_values(components.iter().copied())?);
                if ty.is::<VectorType>(self.ctx) {
                    self.vector(ty, &parts)
                } else {
                    self.b.emit(shader::Construct::new(parts, ty))
                }
            }
            Expression::Splat { size, value } => {
                self.value(value).map(|value| self.splat(value, size.into()))?
            }
            Expression::Swizzle { size, vector, pattern } => {
                let (source, mask) =
                    (self.value(vector)?, pattern[..size as usize].iter().map(|&lane| lane as i64));
                self.b.emit(vector::Shuffle::new(source, source, mask.collect()))
            }
            Expression::AccessIndex { base, index } => {
                self.value(base).and_then(|base| self.fixed_part(base, index))?
            }
            Expression::Access { base, index } => {
                self.values([base, index]).and_then(|[base, index]| self.part(base, index))?
            }
            Expression::Load { pointer } => self.load(pointer)?,
            Expression::ArrayLength(pointer) => {
                self.value(pointer).and_then(|pointer| self.call(Builtin::ArrayLength, &[pointer]))?
            }
            Expression::Unary { op, expr } => self.unary(op, expr)?,
            Expression::Binary { op, left, right } => self.binary(op, left, right)?,
            Expression::As { expr, target } => self.convert(expr, target)?,
            Expression::Bitcast { expr, ty } => {
                let (value, ty) = (self.value(expr)?, self.ty(ty)?);
                self.bitcast(value, ty)
            }
            Expression::Select { condition, accept, reject } => {
                let [if_false, if_true, condition] = self.values([reject, accept, condition])?;
                self.call(Builtin::Select, &[if_false, if_true, condition])?
            }
            Expression::Relational { fun, argument } => self.relational(fun, argument)?,
            Expression::Derivative { axis, ctrl, expr } => self.derivative(axis, ctrl, expr)?,
            Expression::Math { fun, arg, arg1, arg2, arg3 } => {
                let arguments = self.all_values([Some(arg), arg1, arg2, arg3].into_iter().flatten())?;
                self.math(fun, self.kind(arg), &arguments)?
            }
            ref other => self.texture_expression(other)?,
        })
    }

    /// The address of a global variable, or a texture or sampler itself.
    pub(super) fn global_value(&mut self, global: Handle<naga::GlobalVariable>) -> Value {
        if let Some(&known) = self.body.global_values.get(&global.index()) {
            return known;
        }
        let (name, ty) = self.globals[global.index()];
        let is_handle = self.shader.module.global_variables[global].space == naga::AddressSpace::Handle;
        let value = self.in_prologue(|this| {
            let address = this.b.emit(shader::AddressOf::new(name, ty));
            if is_handle { this.b.emit(shader::Load::new(address)) } else { address }
        });
        *self.body.global_values.entry(global.index()).or_insert(value)
    }

    pub(super) fn load(&mut self, pointer: Expr) -> Imported {
        let pointer = self.value(pointer)?;
        match self.pointee(pointer).is::<AtomicType>(self.ctx) {
            true => self.call(Builtin::AtomicLoad, &[pointer]),
            false => Ok(self.b.emit(shader::Load::new(pointer))),
        }
    }

    /// A part of a value, or its address if `base` is an address.
    fn fixed_part(&mut self, base: Value, index: u32) -> Imported {
        let ty = self.b.type_of(base);
        Ok(match ty.get::<PointerType>(self.ctx) {
            // A buffer is bound with at least one element of its runtime array.
            Some(pointer) if index > 0 && part_count(self.ctx, pointer.pointee).is_none() => {
                let index = self.number(Type::I32, index);
                self.part(base, index)?
            }
            Some(_) => self.b.emit(shader::Member::new(base, index as i32)),
            None if ty.is::<VectorType>(self.ctx) => self.lane(base, Mixed::Static(index.into())),
            None => self.b.emit(shader::Extract::new(base, index as i32)),
        })
    }

    /// The same at a computed index, or at the last if that is out of bounds.
    fn part(&mut self, base: Value, index: Value) -> Imported {
        let ty = self.b.type_of(base);
        let pointee = ty.get::<PointerType>(self.ctx).map(|pointer| pointer.pointee);
        let index = match (part_count(self.ctx, pointee.unwrap_or(ty)), self.known_integers(index)) {
            (Some(count), Some(known)) => return self.fixed_part(base, (known[0] as u32).min(count - 1)),
            (Some(count), None) => {
                let last = self.like(index, count - 1);
                self.b.emit(arith::MinUI::new(index, last))
            }
            (None, _) => self.call(Builtin::ArrayLength, &[base]).map(|length| self.below(index, length))?,
        };
        if pointee.is_some() {
            return Ok(self.b.emit(shader::Element::new(base, index)));
        }
        if ty.is::<VectorType>(self.ctx) {
            let position = self.b.emit(arith::IndexCastUI::new(index, Type::INDEX));
            return Ok(self.lane(base, position.into()));
        }
        // SPIR-V computes indices only in memory.
        let copy = self.variable(ty);
        self.b.insert(shader::Store::new(base, copy));
        let element = self.b.emit(shader::Element::new(copy, index));
        Ok(self.b.emit(shader::Load::new(element)))
    }

    /// Clamps indices, of which negative ones count as large, to lie below `limit`.
    pub(super) fn below(&mut self, index: Value, limit: Value) -> Value {
        let one = self.like(limit, 1);
        let last = self.b.emit(arith::SubI::new(limit, one));
        self.b.emit(arith::MinUI::new(index, last))
    }
}
