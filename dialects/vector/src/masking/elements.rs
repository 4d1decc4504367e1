//! Masked transfers whose base holds vectors. They take no mask operand, so each element becomes a transfer of its
//! own behind a branch, and one that is off touches no memory.

use opweave::prelude::*;
use opweave_standard::arith::{AddI, Constant, DivUI, MulI, RemUI};
use opweave_standard::scf;

use crate::shapes::{dims_of, element_type, vector_of, vector_or_scalar};
use crate::{Broadcast, Extract, Insert, Transfer, TransferRead, TransferWrite, VScale, masked_dims};

/// The most elements that are written out one by one. A larger window becomes a loop.
const MAX_UNROLLED: i64 = 64;

/// Lowers a masked read, unless its padding cannot fill the lanes that are off.
pub(super) fn read(
    op: Id<TransferRead>,
    b: &mut Builder<'_, '_>,
    mask: Value,
    passthru: Option<Value>,
) -> Option<Vec<Value>> {
    let read = b.get(op);
    let (window, padding, result) = (Window::of(read.transfer()), read.padding(), read.result());
    let fits = element_type(b, padding) == element_type(b, result)
        && dims_of(b, result).ends_with(dims_of(b, padding));
    require(fits || passthru.is_some())?;
    let ty = b.type_of(result);
    let off = passthru.unwrap_or_else(|| b.emit(Broadcast::new(padding, ty)));
    Some(window.for_each_on(b, mask, vec![off], |b, position, so_far| {
        let (indices, Single { map, in_bounds, ty }) =
            (window.indices_at(b, position), window.single.clone());
        let origin = vec![0; in_bounds.0.len()];
        let mut element = b.emit(TransferRead::new(window.base, indices, padding, map, in_bounds, ty));
        if ty != window.element {
            element = b.emit(Extract::at(b, element, &origin));
        }
        vec![b.emit(Insert::new(element, so_far[0], position.to_vec()))]
    }))
}

/// Lowers a masked write. If its base is a tensor, the result is the changed tensor.
pub(super) fn write(op: Id<TransferWrite>, b: &mut Builder<'_, '_>, mask: Value) -> Vec<Value> {
    let write = b.get(op);
    let (window, value, tensor) =
        (Window::of(write.transfer()), write.value(), write.result().map(|_| write.base()));
    window.for_each_on(b, mask, tensor.into_iter().collect(), |b, position, so_far| {
        let (indices, Single { map, in_bounds, ty }) =
            (window.indices_at(b, position), window.single.clone());
        let mut value = b.emit(Extract::new(value, position.to_vec(), window.element));
        if ty != window.element {
            value = b.emit(Broadcast::new(value, ty));
        }
        let base = so_far.first().copied().unwrap_or(window.base);
        let result = tensor.map(|tensor| b.type_of(tensor));
        let single = b.insert(TransferWrite {
            value,
            base,
            indices,
            mask: None,
            permutation_map: map,
            in_bounds,
            result,
        });
        b.op(single).results().to_vec()
    })
}

/// The part of a base that a transfer covers.
struct Window {
    base: Value,
    indices: Vec<Value>,
    map: AffineMap,
    /// Its dimensions, without those of an element.
    dims: Vec<Dim>,
    element: Type,
    single: Single,
}

/// The transfer of one element. It keeps a dimension of size one wherever it has bounds to check.
#[derive(Clone)]
struct Single {
    map: AffineMap,
    in_bounds: ArrayOf<bool>,
    ty: Type,
}

impl Window {
    fn of(transfer: Transfer<'_>) -> Self {
        let (ir, ctx) = (transfer.op.ir(), transfer.op.ctx());
        let (dims, inner) = dims_of(ir, transfer.vector).split_at(transfer.map.results.len());
        let (inner, lane) = (inner.iter().copied(), element_type(ir, transfer.vector));
        let (mut map, mut in_bounds) = (transfer.map.clone(), transfer.in_bounds.iter());
        map.results.retain(|_| in_bounds.next() == Some(false));
        let checked = map.results.len();
        let ty = vector_of(ctx, std::iter::repeat_n(Dim::Fixed(1), checked).chain(inner.clone()), lane);
        Self {
            base: transfer.base,
            indices: transfer.indices.to_vec(),
            map: transfer.map.clone(),
            dims: dims.to_vec(),
            element: vector_or_scalar(ctx, inner, lane),
            single: Single { map, in_bounds: ArrayOf(vec![false; checked]), ty },
        }
    }

    /// Where in the base the element at `position` is.
    fn indices_at(&self, b: &mut Builder<'_, '_>, position: &[Mixed]) -> Vec<Value> {
        let mut indices = self.indices.clone();
        for (along, &distance) in self.map.results.iter().zip(position) {
            if let Some(dim) = along.as_dim().filter(|_| distance != Mixed::Static(0)) {
                let distance =
                    distance.as_value().unwrap_or_else(|| index(b, distance.as_static().unwrap_or(0)));
                indices[dim as usize] = b.emit(AddI::new(indices[dim as usize], distance));
            }
        }
        indices
    }

    /// Builds `access` for each element, to run if that is on. It gets the element's position and the values that
    /// are carried from one to the next, and gives the new ones.
    fn for_each_on(
        &self,
        b: &mut Builder<'_, '_>,
        mask: Value,
        carried: Vec<Value>,
        access: impl Fn(&mut Builder<'_, '_>, &[Mixed], &[Value]) -> Vec<Value>,
    ) -> Vec<Value> {
        let places = masked_dims(&self.map);
        for_each_position(b, &self.dims, carried, |b, position, carried| {
            // A mask without dimensions has one lane.
            let lane =
                places.iter().map(|&place| position[place]).chain(places.is_empty().then_some(0.into()));
            let condition = b.emit(Extract::new(mask, lane.collect(), Type::I1));
            let then_region = b.build_region(&[], |b, _| {
                let values = access(b, position, carried);
                b.insert(scf::Yield { values });
            });
            let else_region = match carried {
                [] => b.create_region(),
                _ => b.build_region(&[], |b, _| _ = b.insert(scf::Yield { values: carried.to_vec() })),
            };
            let results = carried.iter().map(|&value| b.type_of(value)).collect();
            let branch = b.insert(scf::If { condition, results, then_region, else_region });
            b.op(branch).results().to_vec()
        })
    }
}

fn index(b: &mut Builder<'_, '_>, number: i64) -> Value {
    b.emit(Constant::int(b.ctx(), Type::INDEX, number))
}

/// Builds `visit` for each position among `dims`, row by row, and gives the values that the last one carries out.
fn for_each_position(
    b: &mut Builder<'_, '_>,
    dims: &[Dim],
    carried: Vec<Value>,
    visit: impl Fn(&mut Builder<'_, '_>, &[Mixed], &[Value]) -> Vec<Value>,
) -> Vec<Value> {
    let mut position = vec![Mixed::Static(0); dims.len()];
    let is_fixed = dims.iter().all(|dim| dim.fixed().is_some());
    if let Some(count) = Dim::product(dims).filter(|&count| is_fixed && count <= MAX_UNROLLED) {
        return (0..count).fold(carried, |carried, mut number| {
            for (place, dim) in position.iter_mut().zip(dims).rev() {
                (*place, number) = ((number % dim.size()).into(), number / dim.size());
            }
            visit(b, &position, &carried)
        });
    }
    let sizes: Vec<_> = dims.iter().map(|&dim| size_of(b, dim)).collect();
    let count = sizes[1..].iter().fold(sizes[0], |count, &size| b.emit(MulI::new(count, size)));
    let control = [index(b, 0), count, index(b, 1)];
    let each = scf::For::build(b, control, carried, |b, mut number, carried| {
        for (place, &size) in position.iter_mut().zip(&sizes).skip(1).rev() {
            (*place, number) = (b.emit(RemUI::new(number, size)).into(), b.emit(DivUI::new(number, size)));
        }
        position[0] = number.into();
        visit(b, &position, carried)
    });
    let each = b.insert(each);
    b.op(each).results().to_vec()
}

/// The number of lanes along a dimension.
fn size_of(b: &mut Builder<'_, '_>, dim: Dim) -> Value {
    let least = index(b, dim.size());
    if dim.fixed().is_some() {
        return least;
    }
    let scale = b.emit(VScale::new(Default::default()));
    b.emit(MulI::new(least, scale))
}
