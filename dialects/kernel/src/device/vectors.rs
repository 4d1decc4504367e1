//! Vector ops that move lanes or combine them, done on the lanes one by one.

use opweave::prelude::*;
use opweave_standard::{arith, math};
use opweave_vector::*;

use super::{Item, Translated, Translator};
use crate::Arithmetic;

/// The indices of each lane of a vector, row by row.
pub(super) fn coordinates(shape: &[usize]) -> impl Iterator<Item = Vec<usize>> + use<'_> {
    let inner = |dim: usize| shape[dim + 1..].iter().product::<usize>();
    (0..shape.iter().product())
        .map(move |lane: usize| (0..shape.len()).map(|dim| lane / inner(dim) % shape[dim]).collect())
}

/// The number of the lane with these indices.
pub(super) fn flat(shape: &[usize], indices: impl IntoIterator<Item = usize>) -> usize {
    shape.iter().zip(indices).fold(0, |lane, (size, index)| lane * size + index)
}

/// The lanes of a value of the source.
struct Grid {
    shape: Vec<usize>,
    lanes: Vec<Value>,
}

impl Grid {
    fn at(&self, indices: impl IntoIterator<Item = usize>) -> Value {
        self.lanes[flat(&self.shape, indices)]
    }
}

impl Translator<'_, '_> {
    fn grid(&mut self, value: Value) -> Translated<Grid> {
        Ok(Grid { shape: self.shape(self.source.type_of(value))?, lanes: self.lanes(value)? })
    }

    /// Two scalars, combined.
    pub(super) fn merge(&mut self, kind: CombiningKind, a: Value, b: Value) -> Value {
        kind.combine(&mut self.builder(), a, b, Default::default())
    }

    pub(super) fn vector_op(&mut self) -> Translated<Option<Vec<Item>>> {
        let op = self.op;
        if op.is::<Mask>() {
            return Err(self.refuse("`--lower-vector-mask` cannot take the mask off this operation"));
        }
        let Some(result) = op.results().first().filter(|_| op.name().starts_with(b"vector.")) else {
            return Ok(None);
        };
        let lanes = if let Some(op) = op.cast::<ToElementsRef<'_>>() {
            return Ok(Some(
                self.lanes(op.source())?.into_iter().map(|lane| Item::Data(vec![lane])).collect(),
            ));
        } else if let Some(op) = op.cast::<DeinterleaveRef<'_>>() {
            let lanes = self.lanes(op.source())?;
            let halves = [0, 1].map(|first| lanes.iter().copied().skip(first).step_by(2).collect::<Vec<_>>());
            return Ok(Some(halves.iter().map(|half| self.join(half)).collect()));
        } else {
            self.piece_types(op.type_of(result))?;
            let shape = self.shape(op.type_of(result))?;
            match self.moved_lanes(&shape)? {
                Some(lanes) => Some(lanes),
                None => self.computed_lanes(&shape)?,
            }
        };
        Ok(lanes.map(|lanes| vec![self.join(&lanes)]))
    }

    /// The result of an op that only moves lanes.
    fn moved_lanes(&mut self, shape: &[usize]) -> Translated<Option<Vec<Value>>> {
        let (op, places) = (self.op, coordinates(shape));
        Ok(Some(if let Some(op) = op.cast::<FromElementsRef<'_>>() {
            self.scalars(op.elements())?
        } else if let Some(op) = op.cast::<ShapeCastRef<'_>>() {
            self.lanes(op.source())?
        } else if let Some(op) = op.cast::<BroadcastRef<'_>>() {
            let source = self.grid(op.source())?;
            let added = shape.len() - source.shape.len();
            places
                .map(|place| {
                    source.at(place[added..].iter().zip(&source.shape).map(|(index, size)| index % size))
                })
                .collect()
        } else if let Some(op) = op.cast::<TransposeRef<'_>>() {
            let (source, order) = (self.grid(op.source())?, op.permutation());
            let along = |dim| order.iter().position(|&from| from as usize == dim).unwrap_or(dim);
            places.map(|place| source.at((0..shape.len()).map(|dim| place[along(dim)]))).collect()
        } else if let Some(op) = op.cast::<InterleaveRef<'_>>() {
            self.lanes(op.lhs())?
                .into_iter()
                .zip(self.lanes(op.rhs())?)
                .flat_map(<[Value; 2]>::from)
                .collect()
        } else if let Some(op) = op.cast::<ShuffleRef<'_>>() {
            let (lanes, row) =
                ([self.lanes(op.lhs())?, self.lanes(op.rhs())?].concat(), shape[1..].iter().product());
            // A row that is poison may be any.
            op.mask().iter().flat_map(|&from| &lanes[from.max(0) as usize * row..][..row]).copied().collect()
        } else if let Some(op) = op.cast::<ExtractStridedSliceRef<'_>>() {
            let (source, offsets) =
                (self.grid(op.source())?, op.offsets().iter().chain(std::iter::repeat(0)));
            let offsets: Vec<_> = offsets.take(shape.len()).collect();
            places
                .map(|place| {
                    source.at(place.iter().zip(&offsets).map(|(index, &offset)| index + offset as usize))
                })
                .collect()
        } else if let Some(op) = op.cast::<InsertStridedSliceRef<'_>>() {
            let (part, mut lanes) = (self.grid(op.value())?, self.lanes(op.dest())?);
            for (place, &lane) in coordinates(&part.shape).zip(&part.lanes) {
                let place = std::iter::repeat_n(0, shape.len() - place.len()).chain(place);
                lanes[flat(
                    shape,
                    place.zip(op.offsets().iter()).map(|(index, offset)| index + offset as usize),
                )] = lane;
            }
            lanes
        } else if let Some(op) = op.cast::<ExtractRef<'_>>() {
            let (source, size) = (self.grid(op.source())?, shape.iter().product());
            let mut lanes = source.lanes[..size].to_vec();
            for (part, is_meant) in
                source.lanes.chunks(size).zip(self.parts_at(&source.shape, op.position())?).skip(1)
            {
                for (lane, &candidate) in lanes.iter_mut().zip(part) {
                    *lane = self.emit(arith::Select::new(is_meant, candidate, *lane));
                }
            }
            lanes
        } else if let Some(op) = op.cast::<InsertRef<'_>>() {
            let (new, mut lanes) = (self.lanes(op.value())?, self.lanes(op.dest())?);
            for (part, is_meant) in lanes.chunks_mut(new.len()).zip(self.parts_at(shape, op.position())?) {
                for (lane, &new) in part.iter_mut().zip(&new) {
                    *lane = self.emit(arith::Select::new(is_meant, new, *lane));
                }
            }
            lanes
        } else {
            return Ok(None);
        }))
    }

    /// For each part of a vector that a position of this length can name, whether this one does.
    fn parts_at(&mut self, shape: &[usize], position: MixedList<'_>) -> Translated<Vec<Value>> {
        let position = position.iter().map(|index| self.number(index)).collect::<Translated<Vec<_>>>()?;
        Ok(self.compare_indices(&shape[..position.len()], arith::IntPredicate::Eq, &position))
    }

    /// For each lane, whether all its indices compare so with `numbers`.
    fn compare_indices(
        &mut self,
        shape: &[usize],
        predicate: arith::IntPredicate,
        numbers: &[Value],
    ) -> Vec<Value> {
        let compare = |place: Vec<usize>| {
            // A vector without dimensions counts as one with a single lane.
            let indices = place.into_iter().chain([0]).zip(numbers);
            indices.fold(self.int(Type::I1, 1), |all, (index, &number)| {
                let index = self.constant(index as i64);
                let holds = self.compare(predicate, index, number);
                self.emit(arith::AndI::new(all, holds))
            })
        };
        coordinates(shape).map(compare).collect()
    }

    /// The result of an op that computes its lanes.
    fn computed_lanes(&mut self, shape: &[usize]) -> Translated<Option<Vec<Value>>> {
        let op = self.op;
        Ok(Some(if op.is::<Step>() {
            (0..shape[0] as i64).map(|lane| self.constant(lane)).collect()
        } else if let Some(op) = op.cast::<CreateMaskRef<'_>>() {
            let bounds = self.scalars(op.bounds())?;
            self.compare_indices(shape, arith::IntPredicate::Slt, &bounds)
        } else if let Some(op) = op.cast::<ConstantMaskRef<'_>>() {
            let bounds: Vec<_> = op.sizes().iter().map(|&size| self.constant(size)).collect();
            self.compare_indices(shape, arith::IntPredicate::Slt, &bounds)
        } else if let Some(op) = op.cast::<FmaRef<'_>>() {
            let [a, b, c] = [self.lanes(op.lhs())?, self.lanes(op.rhs())?, self.lanes(op.acc())?];
            (0..a.len()).map(|lane| self.emit(math::Fma::new(a[lane], b[lane], c[lane]))).collect()
        } else if let Some(op) = op.cast::<BitCastRef<'_>>() {
            let (lanes, to) =
                (self.lanes(op.source())?, self.scalar_type(op.type_of(op.result()).element(self.ctx()))?);
            if lanes.len() != shape.iter().product() {
                return Err(self.refuse("it changes the number of lanes"));
            }
            lanes.into_iter().map(|lane| self.reinterpret(lane, to)).collect()
        } else if let Some(op) = op.cast::<ReductionRef<'_>>() {
            let lanes =
                op.acc().map(|acc| self.scalar(acc)).transpose()?.into_iter().chain(self.lanes(op.source())?);
            lanes.reduce(|a, b| self.merge(op.kind(), a, b)).into_iter().collect()
        } else if let Some(op) = op.cast::<MultiReductionRef<'_>>() {
            let (source, mut lanes) = (self.grid(op.source())?, self.lanes(op.acc())?);
            for (place, &lane) in coordinates(&source.shape).zip(&source.lanes) {
                let kept = (0..).zip(place).filter(|(dim, _)| !op.dims().contains(dim));
                let sum = &mut lanes[flat(shape, kept.map(|(_, index)| index))];
                *sum = self.merge(op.kind(), *sum, lane);
            }
            lanes
        } else if let Some(op) = op.cast::<OuterProductRef<'_>>() {
            let (rows, columns, acc) = (
                self.lanes(op.lhs())?,
                self.lanes(op.rhs())?,
                op.acc().map(|acc| self.lanes(acc)).transpose()?,
            );
            let pairs = rows.iter().flat_map(|&a| columns.iter().map(move |&b| (a, b))).enumerate();
            let products = pairs.map(|(lane, (a, b))| {
                let product = self.merge(CombiningKind::Mul, a, b);
                acc.as_ref().map_or(product, |acc| self.merge(op.kind(), acc[lane], product))
            });
            products.collect()
        } else if let Some(op) = op.cast::<ContractRef<'_>>() {
            self.contract(op)?
        } else {
            return Ok(None);
        }))
    }

    fn contract(&mut self, op: ContractRef<'_>) -> Translated<Vec<Value>> {
        /// As many as in a product of two matrices of the most lanes.
        const MAX_PRODUCTS: i64 = 32 * 32 * 32;
        let (lhs, rhs, mut acc) = (self.grid(op.lhs())?, self.grid(op.rhs())?, self.grid(op.acc())?);
        if [&lhs, &rhs].iter().any(|factor| self.ir.type_of(factor.lanes[0]) != self.ir.type_of(acc.lanes[0]))
        {
            return Err(self.refuse("its operands have different types of elements"));
        }
        let loops = op.loop_dims();
        if Dim::product(&loops).is_none_or(|products| products > MAX_PRODUCTS) {
            return Err(self.refuse(format_args!("it has more than {MAX_PRODUCTS} products")));
        }
        for place in coordinates(&loops.iter().map(|dim| dim.size() as usize).collect::<Vec<_>>()) {
            let indices = |operand| op.loops_of(operand).map(|dim| place[dim]);
            let product = self.merge(CombiningKind::Mul, lhs.at(indices(0)), rhs.at(indices(1)));
            let sum = &mut acc.lanes[flat(&acc.shape, indices(2))];
            *sum = self.merge(op.kind(), *sum, product);
        }
        Ok(acc.lanes)
    }
}
