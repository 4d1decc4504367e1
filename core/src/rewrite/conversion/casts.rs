//! The casts that stand between values of old and new types while a conversion is under way.

use smallvec::SmallVec;

use super::TypeConverter;
use crate::builtin::{UnrealizedConversionCast, UnrealizedConversionCastRef};
use crate::prelude::*;

pub(super) type Parts = SmallVec<[Value; 2]>;

/// The inputs of the cast whose outputs are exactly `values`.
fn inputs_of(ir: &Ir<'_>, values: &[Value]) -> Option<Parts> {
    let cast = ir.defined_by::<UnrealizedConversionCastRef<'_>>(*values.first()?)?;
    cast.outputs().iter().eq(values.iter().copied()).then(|| cast.inputs().iter().collect())
}

fn have_types(ir: &Ir<'_>, values: &[Value], types: &[Type]) -> bool {
    values.iter().map(|&value| ir.type_of(value)).eq(types.iter().copied())
}

/// `values` in other types, without a cast if they have those or were cast from those.
pub(super) fn cast(b: &mut Builder<'_, '_>, values: &[Value], types: &[Type]) -> Parts {
    if types.is_empty() || have_types(b, values, types) {
        return values[..types.len()].into();
    }
    inputs_of(b, values).filter(|inputs| have_types(b, inputs, types)).unwrap_or_else(|| {
        let cast = b.insert(UnrealizedConversionCast { inputs: values.to_vec(), outputs: types.to_vec() });
        b.op(cast).results().iter().collect()
    })
}

/// Removes those of `casts` that cancel or are unused, and bridges the others where it can.
pub(super) fn reconcile(ir: &mut Ir<'_>, casts: Vec<Op>, types: Option<&TypeConverter<'_>>) {
    for &cast in &casts {
        let outputs: Parts = ir.op(cast).results().iter().collect();
        let types: SmallVec<[Type; 2]> = ir.op(cast).results().types().collect();
        let earlier = std::iter::successors(inputs_of(ir, &outputs), |values| inputs_of(ir, values));
        // In a graph region, casts may form a cycle.
        let same = earlier.take(casts.len() + 1).find(|values| have_types(ir, values, &types));
        outputs
            .into_iter()
            .zip(same.into_iter().flatten())
            .for_each(|(old, new)| ir.replace_all_uses(old, new));
    }
    erase_unused(ir, casts.clone());
    for cast in casts {
        if let Some(converter) = types.filter(|_| ir.contains(cast)) {
            bridge(ir, cast, converter);
        }
    }
}

fn erase_unused(ir: &mut Ir<'_>, mut pending: Vec<Op>) {
    while let Some(cast) = pending.pop() {
        if ir.contains(cast) && ir.op(cast).is_unused() {
            let inputs = ir.op(cast).operands().iter().filter_map(|input| ir.value(input).defining_op());
            pending.extend(inputs.filter(|op| op.is::<UnrealizedConversionCast>()).map(OpRef::id));
            ir.erase(cast);
        }
    }
}

fn bridge(ir: &mut Ir<'_>, cast: Op, converter: &TypeConverter<'_>) {
    let (inputs, types) = (ir.op(cast).operands().to_vec(), Vec::from_iter(ir.op(cast).results().types()));
    let bridged =
        converter.bridges.iter().find_map(|bridge| bridge(&mut Builder::before(ir, cast), &inputs, &types));
    // With values of other types the cast stays, and is reported as one that nothing converts.
    if let Some(values) = bridged.filter(|values| have_types(ir, values, &types)) {
        ir.replace_op(cast, &values);
    }
}

/// Casts that change nothing, or that undo the one before them, cancel.
#[op_interface]
impl<'ir> Fold<'ir> for UnrealizedConversionCastRef<'ir> {
    fn fold(self) -> Option<Folded> {
        let earlier = self.inputs().first().and_then(|input| self.defined_by::<Self>(input));
        let undone = earlier.filter(|earlier| earlier.outputs() == self.inputs()).map(Self::inputs);
        let mut candidates = [Some(self.inputs()), undone].into_iter().flatten();
        candidates.find(|values| values.types().eq(self.outputs().types())).map(Folded::from_iter)
    }
}
