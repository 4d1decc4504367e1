//! Building ops, and the arithmetic of scalars and of the pieces of vectors.

use opweave::ir::OpState;
use opweave::prelude::*;
use opweave_standard::arith::{self, CmpI, Constant, IntPredicate};
use opweave_standard::ub;
use opweave_vector::{Extract, FromElements, FromElementsRef};

use super::{Item, Translated, Translator};
use crate::{Arithmetic, stored_type};

/// The most lanes of a vector in SPIR-V.
const PIECE: usize = 4;
/// The most lanes of a vector in the source.
const MAX_LANES: i64 = 1024;

impl Arithmetic for Translator<'_, '_> {
    type Number = Value;

    fn number(&mut self, number: Mixed) -> Translated<Value> {
        match number.as_value() {
            Some(value) => self.scalar(value),
            None => Ok(self.constant(number.as_static().unwrap_or_default())),
        }
    }

    fn constant(&mut self, number: i64) -> Value {
        self.int(Type::I64, number)
    }

    fn add(&mut self, a: Value, b: Value) -> Value {
        self.emit(arith::AddI::new(a, b))
    }

    fn multiply(&mut self, a: Value, b: Value) -> Value {
        self.emit(arith::MulI::new(a, b))
    }
}

impl<'c> Translator<'_, 'c> {
    pub(super) fn builder(&mut self) -> Builder<'_, 'c> {
        let mut builder = Builder::at_end(&mut self.ir, self.block);
        builder.location = self.op.location();
        builder
    }

    pub(super) fn insert<O: OpDef>(&mut self, op: O) -> Op {
        self.builder().insert(op).into()
    }

    /// The only result of `op`, which is folded at once, so that sizes and masks are constants where they can be.
    pub(super) fn emit<O: OpDef>(&mut self, op: O) -> Value {
        let op = self.insert(op);
        self.folded(op)[0]
    }

    fn folded(&mut self, op: Op) -> Vec<Value> {
        match self.ir.op(op).folded() {
            Some(Folded::Value(value)) => {
                self.ir.erase(op);
                vec![value]
            }
            Some(Folded::Constant(attr)) => {
                self.ir.erase(op);
                vec![self.builder().emit(Constant::new(attr))]
            }
            _ => self.ir.op(op).results().to_vec(),
        }
    }

    pub(super) fn int(&mut self, ty: Type, number: i64) -> Value {
        let constant = Constant::int(self.ctx(), ty, number);
        self.builder().emit(constant)
    }

    pub(super) fn compare(&mut self, predicate: IntPredicate, a: Value, b: Value) -> Value {
        self.emit(CmpI::new(predicate, a, b))
    }

    /// An integer, or a vector of them, at another width.
    pub(super) fn resize(&mut self, value: Value, to: Type, is_signed: bool) -> Value {
        let [from_width, to_width] =
            [self.ir.type_of(value), to].map(|ty| ty.element(self.ctx()).bit_width());
        match from_width.cmp(&to_width) {
            std::cmp::Ordering::Equal => value,
            std::cmp::Ordering::Greater => self.emit(arith::TruncI::new(value, to)),
            std::cmp::Ordering::Less if is_signed => self.emit(arith::ExtSI::new(value, to)),
            std::cmp::Ordering::Less => self.emit(arith::ExtUI::new(value, to)),
        }
    }

    /// The bits of a scalar as one of another type, cut or filled with zeros.
    pub(super) fn reinterpret(&mut self, mut value: Value, to: Type) -> Value {
        let (from, bits) = (self.ir.type_of(value), |ty: Type| Type::int(ty.bit_width().unwrap_or(64)));
        if from == to {
            return value;
        }
        if from.is_float() {
            value = self.emit(arith::Bitcast::new(value, bits(from)));
        }
        value = self.resize(value, bits(to), false);
        if to.is_float() { self.emit(arith::Bitcast::new(value, to)) } else { value }
    }

    /// The shader's type for a scalar of the source.
    pub(super) fn scalar_type(&self, ty: Type) -> Translated<Type> {
        match stored_type(ty) {
            Some(_) => Ok(if ty == Type::INDEX { Type::I64 } else { ty }),
            None => Err(self.refuse(format_args!("shaders have no values of type `{}`", self.op.show(ty)))),
        }
    }

    /// The sizes of a vector type. A scalar has none.
    pub(super) fn shape(&self, ty: Type) -> Translated<Vec<usize>> {
        let Some(vector) = ty.get::<VectorType>(self.ctx()) else { return Ok(Vec::new()) };
        if vector.is_scalable() || Dim::product(&vector.dims).is_none_or(|lanes| lanes > MAX_LANES) {
            return Err(
                self.refuse(format_args!("a vector must have a fixed number of lanes, at most {MAX_LANES}"))
            );
        }
        Ok(vector.dims.iter().map(|dim| dim.size() as usize).collect())
    }

    /// The types of the pieces of a scalar or a vector.
    pub(super) fn piece_types(&self, ty: Type) -> Translated<Vec<Type>> {
        let element =
            self.scalar_type(ty.get::<VectorType>(self.ctx()).map_or(ty, |vector| vector.element))?;
        let lanes: usize = self.shape(ty)?.iter().product();
        Ok((0..lanes)
            .step_by(PIECE)
            .map(|start| self.piece_type(PIECE.min(lanes - start), element))
            .collect())
    }

    fn piece_type(&self, lanes: usize, element: Type) -> Type {
        opweave_spirv::shader::Lanes::ty(self.ctx(), lanes as u32, element)
    }

    /// The lanes of a value of the source, row by row. A scalar has one.
    pub(super) fn lanes(&mut self, value: Value) -> Translated<Vec<Value>> {
        let mut lanes = Vec::new();
        for piece in self.pieces(value)? {
            match (
                self.ir.type_of(piece).get::<VectorType>(self.ctx()),
                self.ir.defined_by::<FromElementsRef<'_>>(piece),
            ) {
                (None, _) => lanes.push(piece),
                (_, Some(made)) => lanes.extend(made.elements()),
                (Some(vector), None) => {
                    let extract = |lane: i64| Extract::new(piece, vec![lane.into()], vector.element);
                    lanes.extend((0..vector.dims[0].size()).map(|lane| self.emit(extract(lane))));
                }
            }
        }
        Ok(lanes)
    }

    /// The scalar or vector with these lanes.
    pub(super) fn join(&mut self, lanes: &[Value]) -> Item {
        let pieces = lanes.chunks(PIECE).map(|lanes| match *lanes {
            [only] => only,
            _ => self.emit(FromElements::new(
                lanes.to_vec(),
                self.piece_type(lanes.len(), self.ir.type_of(lanes[0])),
            )),
        });
        Item::Data(pieces.collect())
    }

    /// Constants, and ops that work lane by lane.
    pub(super) fn arithmetic(&mut self) -> Translated<Option<Vec<Item>>> {
        let op = self.op;
        if op.is::<Constant>() || op.is::<ub::Poison>() {
            return self.literal(op.results().at(0)).map(|item| Some(vec![item]));
        }
        let gives_numbers = op.results().types().any(|ty| !ty.is::<MemRefType>(self.ctx()));
        if !op.has(Traits::ELEMENTWISE) || op.is::<opweave_vector::Fma>() || !gives_numbers {
            return Ok(None);
        }
        let types = op.results().types().map(|ty| self.piece_types(ty)).collect::<Translated<Vec<_>>>()?;
        let operands =
            op.operands().iter().map(|value| self.pieces(value)).collect::<Translated<Vec<_>>>()?;
        let (mut state, mut results) = (OpState::of(op), vec![Vec::new(); types.len()]);
        for piece in 0..types[0].len() {
            // The condition of a select may be one for all pieces.
            state.operands = operands.iter().map(|pieces| pieces[piece.min(pieces.len() - 1)]).collect();
            state.result_types = types.iter().map(|types| types[piece]).collect();
            let values = if op.is::<arith::IndexCast>() || op.is::<arith::IndexCastUI>() {
                vec![self.resize(state.operands[0], state.result_types[0], op.is::<arith::IndexCast>())]
            } else {
                let copy = self.builder().insert_op(&state);
                self.folded(copy)
            };
            results.iter_mut().zip(values).for_each(|(pieces, value)| pieces.push(value));
        }
        Ok(Some(results.into_iter().map(Item::Data).collect()))
    }

    /// A constant of the source. Poison becomes zero.
    fn literal(&mut self, value: Value) -> Translated<Item> {
        let (ctx, ty) = (self.ctx(), self.source.type_of(value));
        let element = self.piece_types(ty)?[0].element(ctx);
        let mut lanes = Vec::new();
        for lane in 0..self.shape(ty)?.iter().product::<usize>() as u64 {
            let attr = self.source.constant_of(value).filter(|_| !self.source.is_poison(value));
            let attr = attr.map(|attr| {
                attr.get::<DenseElements>(ctx).and_then(|dense| dense.element(ctx, lane)).unwrap_or(attr)
            });
            lanes.push(match attr {
                None if element.is_float() => self.emit(Constant::float(ctx, element, 0.0)),
                None => self.int(element, 0),
                Some(attr) if attr.is::<FloatAttr>(ctx) => self.emit(Constant::new(attr)),
                Some(attr) => {
                    let number =
                        attr.to_i64(ctx).ok_or_else(|| self.refuse("a vector constant must be `dense`"))?;
                    self.int(element, number)
                }
            });
        }
        Ok(self.join(&lanes))
    }
}
