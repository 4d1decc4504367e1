//! Folds the test for NaN.

use opweave::prelude::*;

use super::IsNanRef;
use crate::func::{FloatClass, nofpclass};

#[op_interface]
impl<'ir> Fold<'ir> for IsNanRef<'ir> {
    fn fold(self) -> Option<Folded> {
        let is_nan = match self.splat_of::<ApFloat>(self.operand()) {
            Some(constant) => constant.is_nan(),
            None if nofpclass(self.ir().value(self.operand())).contains(FloatClass::Nan) => false,
            None => return None,
        };
        ApInt::new(1, is_nan.into()).to_splat(self.ctx(), self.type_of(self.result())).map(Folded::from)
    }
}
