//! Constants.

use std::fmt::Write;

use opweave::attrs::OpaqueAttr;
use opweave::prelude::*;
use opweave::text::ResultNames;

/// An integer, a float, or a vector or tensor of those.
///
/// ```mlir
/// %c7_i32 = arith.constant 7 : i32
/// %cst = arith.constant dense<[1.0, 2.0]> : vector<2xf32>
/// ```
#[derive(Op)]
#[op(name = "arith.constant", traits(pure, constant), verify, format = "attr-dict $value")]
pub struct Constant {
    /// The value.
    #[attr(Typed)]
    pub value: Attr,
    /// Of the value's type.
    #[result(same_as = value)]
    pub result: Inferred,
}

impl Constant {
    /// An integer or index, wrapped to the width of `ty`.
    pub fn int(ctx: &Context, ty: Type, value: i64) -> Self {
        Self::new(Attr::int(ctx, ty, value))
    }

    /// The float of type `ty` that is nearest to `value`.
    pub fn float(ctx: &Context, ty: Type, value: f64) -> Self {
        Self::new(Attr::float(ctx, ty, value))
    }
}

pub(super) fn materialize(b: &mut Builder<'_, '_>, value: Attr, ty: Type) -> Option<Value> {
    let ctx = b.ctx();
    let is_number = value.is::<FloatAttr>(ctx)
        || value.is::<IntegerAttr>(ctx) && (ty == Type::INDEX || ty.is_signless_integer());
    (value.ty(ctx) == Some(ty) && (is_number || value.is_elements(ctx))).then(|| b.emit(Constant::new(value)))
}

impl Verify for ConstantRef<'_> {
    fn verify(self) -> VerifyResult {
        let (ctx, value, ty) = (self.ctx(), self.value(), self.type_of(self.result()));
        if ty.is_number() && !value.is::<StringAttr>(ctx) && !value.is::<OpaqueAttr>(ctx) {
            ensure!(
                self,
                !ty.is_integer() || ty.is_signless_integer(),
                "needs a signless integer, not `{}`",
                self.show(ty)
            );
            return Ok(());
        }
        let may_be_elements = value.is::<OpaqueAttr>(ctx) && ty.is_shaped(ctx);
        ensure!(
            self,
            value.is_elements(ctx) || may_be_elements,
            "needs an integer, a float or the elements of a shaped type"
        );
        let is_scalable = ty.get::<VectorType>(ctx).is_some_and(VectorType::is_scalable);
        let is_splat = value.get::<DenseElements>(ctx).is_some_and(DenseElements::is_splat);
        ensure!(self, !is_scalable || is_splat, "needs one value for all lanes of a scalable vector");
        Ok(())
    }
}

#[op_interface]
impl<'ir> ResultNames<'ir> for ConstantRef<'ir> {
    fn result_name(self, _: usize, name: &mut String) {
        let Some(IntegerAttr { ty, value }) = self.value().get(self.ctx()) else {
            return name.push_str("cst");
        };
        // Writing to a string cannot fail.
        let _ = match (ty.int_width(), value.to_i64()) {
            (Some(1), _) => write!(name, "{}", !value.is_zero()),
            (Some(width), Some(small)) => write!(name, "c{small}_i{width}"),
            (Some(width), None) => write!(name, "c{}_i{width}", value.to_signed()),
            (None, small) => write!(name, "c{}", small.unwrap_or_default()),
        };
    }
}
