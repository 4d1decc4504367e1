//! Ops that are told where their results go.

use opweave::effects::Effects;
use opweave::prelude::*;

use crate::shapes::is_array;

/// An op that fills some of its operands, its *destinations*. It writes to those that are memrefs. For each that is a
/// tensor it has a result of the same type, in order, which is that tensor with the new elements.
#[op_interface(verify = check_destinations)]
pub trait DestinationStyle<'ir> {
    /// The destinations.
    fn destinations(self) -> Values<'ir>;
}

impl DestinationStyleRef<'_> {
    /// The destination that `result` is a changed copy of.
    pub fn destination_of(self, result: Value) -> Option<Value> {
        let tensors =
            self.destinations().iter().filter(|&value| self.type_of(value).is::<TensorType>(self.ctx()));
        self.results().iter().zip(tensors).find_map(|(own, tensor)| (own == result).then_some(tensor))
    }
}

fn check_destinations(op: DestinationStyleRef<'_>) -> VerifyResult {
    let (ctx, types) = (op.ctx(), op.destinations().types());
    if let Some(other) = types.clone().find(|&ty| !is_array(ctx, ty)) {
        return Err(
            op.error(format_args!("cannot write to `{}`, which is no tensor or memref", op.show(other)))
        );
    }
    let tensors = types.filter(|ty| ty.is::<TensorType>(ctx));
    op.expect_types("the results", op.results(), "the tensors that it fills", tensors)
}

/// Reports that `op` reads its memrefs, and writes those among `destinations`.
pub(crate) fn report_effects(
    op: OpRef<'_>,
    destinations: Values<'_>,
    report: &mut dyn FnMut(Effects, Option<Value>),
) {
    let is_memory = |&value: &Value| op.type_of(value).is::<MemRefType>(op.ctx());
    op.operands().iter().filter(is_memory).for_each(|memref| report(Effects::READ, Some(memref)));
    destinations.iter().filter(is_memory).for_each(|memref| report(Effects::WRITE, Some(memref)));
}

/// Implements [`DestinationStyle`] for views whose destinations are one field.
macro_rules! destinations {
    ($($view:ident => $field:path;)*) => {$(
        #[op_interface]
        impl<'ir> $crate::DestinationStyle<'ir> for $view<'ir> {
            fn destinations(self) -> Values<'ir> {
                self.field_values($field)
            }
        }
    )*};
}
pub(crate) use destinations;
