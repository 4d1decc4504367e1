//! Constants and overrides, and vectors from their lanes.

use naga::{Expression, Handle, Literal, ScalarKind};
use opweave::prelude::*;
use opweave_spirv::shader::{self, Lanes};
use opweave_standard::{arith, func};
use opweave_vector as vector;

use super::{Expr, Imported, Importer};

impl Importer<'_, '_> {
    fn constant(&mut self, value: Attr) -> Value {
        if let Some(&known) = self.body.constants.get(&value) {
            return known;
        }
        let constant = self.in_prologue(|this| this.b.emit(arith::Constant::new(value)));
        *self.body.constants.entry(value).or_insert(constant)
    }

    /// A scalar, or a vector from one lane or from all.
    fn constant_lanes(&mut self, ty: Type, lanes: &[Attr]) -> Value {
        let dense = DenseElements::from_attrs(self.ctx, ty, lanes.iter().copied());
        self.constant(dense.map_or(lanes[0], |dense| self.ctx.attr(dense)))
    }

    /// The scalar or vector that has `value` in each lane.
    pub(super) fn number(&mut self, ty: Type, value: impl Into<f64>) -> Value {
        let lane = match ty.element(self.ctx) {
            float if float.is_float() => Attr::float(self.ctx, float, value.into()),
            integer => Attr::int(self.ctx, integer, value.into() as i64),
        };
        self.constant_lanes(ty, &[lane])
    }

    /// The same, of the type of `model`.
    pub(super) fn like(&mut self, model: Value, value: impl Into<f64>) -> Value {
        self.number(self.b.type_of(model), value)
    }

    pub(super) fn words(&mut self, lanes: [i64; 4]) -> Value {
        self.constant_lanes(
            Lanes::ty(self.ctx, 4, Type::I32),
            &lanes.map(|lane| Attr::int(self.ctx, Type::I32, lane)),
        )
    }

    pub(super) fn zero(&mut self, ty: Type) -> Value {
        match Lanes::of(self.ctx, ty) {
            Some(_) => self.number(ty, 0),
            None => self.b.emit(shader::Zero::new(ty)),
        }
    }

    /// A scalar or a vector, if each of `parts` is a literal. This makes no constant for a single lane.
    pub(super) fn literals(&mut self, parts: &[Expr], count: Option<u32>) -> Option<Value> {
        let (ctx, arena) = (self.ctx, self.arena());
        let lanes = parts.iter().map(|&part| match arena[part] {
            Expression::Literal(Literal::Bool(value)) => Some(Attr::bool(value)),
            Expression::Literal(Literal::I32(value)) => Some(Attr::int(ctx, Type::I32, value.into())),
            Expression::Literal(Literal::U32(value)) => Some(Attr::int(ctx, Type::I32, value.into())),
            Expression::Literal(Literal::F32(value)) => Some(Attr::float(ctx, Type::F32, value.into())),
            Expression::Literal(Literal::F16(value)) => Some(Attr::float(ctx, Type::F16, value.into())),
            _ => None,
        });
        let lanes: Vec<_> = lanes.collect::<Option<_>>()?;
        let ty = Lanes::ty(ctx, count.unwrap_or(lanes.len() as u32), lanes.first()?.ty(ctx)?);
        Some(self.constant_lanes(ty, &lanes))
    }

    /// The number in each lane, if `value` is a constant integer or a vector of those.
    pub(super) fn known_integers(&self, value: Value) -> Option<Vec<i64>> {
        self.known_lanes(value)?.into_iter().map(|lane| lane.to_i64(self.ctx)).collect()
    }

    fn known_lanes(&self, value: Value) -> Option<Vec<Attr>> {
        let constant = self.b.constant_of(value)?;
        match constant.get::<DenseElements>(self.ctx) {
            Some(dense) => (0..dense.len()).map(|lane| dense.element(self.ctx, lane)).collect(),
            None => Some(vec![constant]),
        }
    }

    pub(super) fn lane_count(&self, value: Value) -> u32 {
        Lanes::of(self.ctx, self.b.type_of(value)).map_or(1, |lanes| lanes.count)
    }

    pub(super) fn lane(&mut self, source: Value, position: Mixed) -> Value {
        let result = self.b.type_of(source).element(self.ctx);
        self.b.emit(vector::Extract { source, position: vec![position], result })
    }

    /// `value` with `count` lanes, which it has already unless it is a scalar.
    pub(super) fn splat(&mut self, value: Value, count: u32) -> Value {
        if self.lane_count(value) == count {
            return value;
        }
        let ty = Lanes::ty(self.ctx, count, self.b.type_of(value));
        match self.known_lanes(value) {
            Some(lanes) => self.constant_lanes(ty, &lanes),
            None => self.b.emit(vector::Broadcast::new(value, ty)),
        }
    }

    /// A vector from scalars and shorter vectors. An offset must be a constant, so this is one if they are.
    pub(super) fn vector(&mut self, ty: Type, parts: &[Value]) -> Value {
        if let Some(known) = parts.iter().map(|&part| self.known_lanes(part)).collect::<Option<Vec<_>>>() {
            return self.constant_lanes(ty, &known.concat());
        }
        let mut lanes = Vec::new();
        for &part in parts {
            match self.lane_count(part) {
                1 => lanes.push(part),
                count => lanes.extend((0..count).map(|index| self.lane(part, Mixed::Static(index.into())))),
            }
        }
        self.b.emit(vector::FromElements::new(lanes, ty))
    }

    /// The value of an expression of the module, which each function computes for itself.
    pub(super) fn module_value(&mut self, expression: Expr) -> Imported {
        let source = self.body.source.take();
        let value = self.in_prologue(|this| this.value(expression));
        self.body.source = source;
        value
    }

    pub(super) fn override_value(&mut self, handle: Handle<naga::Override>) -> Imported {
        let module = &self.shader.module;
        let (declaration, given) = (&module.overrides[handle], self.shader.overrides[handle.index()]);
        let name = declaration.name.as_deref().unwrap_or_default();
        let Some(value) = given else {
            let missing =
                || self.error(format_args!("the override `{name}` has no default, so it needs a value"));
            return self.module_value(declaration.init.ok_or_else(missing)?);
        };
        let ty = self.ty(declaration.ty)?;
        let fits = match module.types[declaration.ty].inner.scalar_kind() {
            Some(ScalarKind::Sint) => value == f64::from(value as i32),
            Some(ScalarKind::Uint) => value == f64::from(value as u32),
            Some(ScalarKind::Bool) => value == 0.0 || value == 1.0,
            _ => value.abs() <= if ty == Type::F16 { super::operators::LARGEST_F16 } else { f32::MAX.into() },
        };
        if fits {
            Ok(self.number(ty, value))
        } else {
            Err(self.error(format_args!("the override `{name}` cannot be {value}")))
        }
    }

    /// A size that depends on overrides. It is built in a function of its own, which the folders reduce.
    pub(super) fn positive(&mut self, build: impl FnOnce(&mut Self) -> Imported) -> Imported<i32> {
        let scratch =
            self.define("size", FunctionType { inputs: Vec::new(), results: vec![Type::I32] }, |this| {
                let values = vec![build(this)?];
                this.b.insert(func::Return { values });
                Ok(())
            })?;
        Greedy::new(PatternSet::canonical()).run(&mut self.b, scratch)?;
        let result = self.b.get(scratch).body().ops().last().and_then(|last| last.operands().first());
        let number = result.and_then(|result| self.b.constant_of(result)?.to_i64(self.ctx));
        self.b.erase(scratch);
        match number {
            Some(number @ 1..) => Ok(number as i32),
            Some(number) => Err(self.error(format_args!("a size must be positive, not {number}"))),
            None => self.unsupported("way to compute a size"),
        }
    }
}
