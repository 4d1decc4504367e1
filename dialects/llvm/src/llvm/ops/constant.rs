//! Constants.

use opweave::attrs::OpaqueAttr;
use opweave::prelude::*;
use opweave::rewrite::ConvertedConstant;

use super::global::string_type;
use crate::llvm::table::ops;
use crate::llvm::*;

/// A number, a string, or a vector, an array or a struct of numbers.
///
/// An integer is converted to the width of the result. The elements of any shaped type may fill nested arrays.
///
/// ```mlir
/// %0 = llvm.mlir.constant(4 : index) : i64
/// %1 = llvm.mlir.constant(dense<1.0> : tensor<2x4xf32>) : !llvm.array<2 x vector<4xf32>>
/// %2 = llvm.mlir.constant([1 : i32, 2.0 : f32]) : !llvm.struct<(i32, f32)>
/// ```
#[derive(Op)]
#[op(
    name = "llvm.mlir.constant",
    traits(pure, constant),
    verify,
    format = "`(` $value `)` attr-dict `:` type($result)"
)]
pub struct Constant {
    /// The value.
    #[attr]
    pub value: Attr,
    /// It holds as many numbers.
    #[result(LlvmType)]
    pub result: Type,
}

impl Constant {
    /// An integer, wrapped to the width of `ty`.
    pub fn int(ctx: &Context, ty: Type, value: i64) -> Self {
        Self::new(Attr::int(ctx, ty, value), ty)
    }
}

ops! {
    family [pure, speculatable] (format = "attr-dict `:` type($result)") example ("", "%0 = ", " : !llvm.struct<(ptr, i32)>") {
        result: Type = result(LlvmType), "The value.";
    } {
        /// A value whose bits may be any, and others at each use.
        Undef = "llvm.mlir.undef";
        /// A value that spoils whatever is computed from it.
        Poison = "llvm.mlir.poison" + poison;
    }

    family [pure, speculatable] (verify, format = "attr-dict `:` type($result)") example ("", "%0 = ", " : !llvm.ptr") {
        result: Type = result(LlvmType), "The value.";
    } {
        /// A value whose bits are all zero, such as the null pointer.
        Zero = "llvm.mlir.zero";
    }

    family [pure, speculatable] (format = "attr-dict `:` type($result)") example ("", "%0 = ", " : !llvm.token") {
        result: Inferred = result(TokenType), "The token.";
    } {
        /// The token that stands for none.
        NoToken = "llvm.mlir.none";
    }
}

impl Verify for ZeroRef<'_> {
    fn verify(self) -> VerifyResult {
        let ty = self.type_of(self.result());
        ensure!(
            self,
            ty.get::<TargetType>(self.ctx()).is_none_or(TargetType::has_zero),
            "has no value for `{}`",
            self.show(ty)
        );
        Ok(())
    }
}

pub(crate) fn materialize(b: &mut Builder<'_, '_>, value: Attr, ty: Type) -> Option<Value> {
    let ctx = b.ctx();
    let is_number =
        value.is::<IntegerAttr>(ctx) || value.is::<FloatAttr>(ctx) || value.is::<DenseElements>(ctx);
    let fits = is_number && value.ty(ctx) == Some(ty) && is_compatible_throughout(ctx, ty);
    fits.then(|| b.emit(Constant::new(value, ty)))
}

/// An integer at the width of a result: it is extended by its sign, unless it is unsigned or one bit.
pub(crate) fn resized(value: &ApInt, from: Type, width: u32) -> ApInt {
    let is_unsigned = from == Type::I1 || from.signedness() == Some(opweave::types::Signedness::Unsigned);
    if is_unsigned { value.resize_unsigned(width) } else { value.resize_signed(width) }
}

#[op_interface]
impl<'ir> ConvertedConstant<'ir> for ConstantRef<'ir> {
    fn converted_value(self) -> Option<Attr> {
        let (ctx, value, ty) = (self.ctx(), self.value(), self.type_of(self.result()));
        if value.ty(ctx) == Some(ty) {
            return Some(value);
        }
        let int = value.get::<IntegerAttr>(ctx)?;
        Some(ctx.attr(IntegerAttr { ty, value: resized(&int.value, int.ty, ty.int_width()?) }))
    }
}

impl Verify for ConstantRef<'_> {
    fn verify(self) -> VerifyResult {
        let (ctx, value, ty) = (self.ctx(), self.value(), self.type_of(self.result()));
        check_constant(ctx, value, ty)
            .map_err(|why| self.error(format_args!("cannot give `{}`: {why}", self.show(ty))))
    }
}

fn demand(holds: bool, why: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(why) }
}

fn check_constant(ctx: &Context, value: Attr, ty: Type) -> Result<(), &'static str> {
    if value.is::<IntegerAttr>(ctx) {
        return demand(ty.is_integer(), "its value is an integer");
    }
    if let Some(text) = String::view(ctx, value) {
        return demand(ty == string_type(ctx, text), "a string is an array with an `i8` for each byte");
    }
    demand(!ty.is::<TargetType>(ctx), "a type of the target has only the constant `llvm.mlir.zero`")?;
    match (ty.get::<StructType>(ctx), value.get::<ArrayAttr>(ctx), value.get::<FloatAttr>(ctx)) {
        (Some(record), items, _) => {
            let types = items.ok_or("a struct takes a list of numbers")?.0.iter().map(|&item| {
                item.ty(ctx).filter(|_| item.is::<IntegerAttr>(ctx) || item.is::<FloatAttr>(ctx))
            });
            demand(
                types.eq(record.types().iter().copied().map(Some)),
                "each member takes a number of its own type",
            )
        }
        (_, Some(items), _) => check_structs(ctx, items, ty),
        (_, _, Some(float)) => check_float(ctx, float.ty(), ty),
        _ if value.is_elements(ctx) => check_elements(ctx, value, ty),
        _ => demand(
            value.is::<OpaqueAttr>(ctx),
            "its value must be a number, a string, a list or the elements of a shaped type",
        ),
    }
}

/// A float may also stand for its bits.
fn check_float(ctx: &Context, float: Type, ty: Type) -> Result<(), &'static str> {
    demand(ty == float || !(ty.is_float() || is_float(ctx, ty)), "its value has another format")?;
    demand(
        ty.int_width().is_none_or(|width| Some(width) == float.bit_width()),
        "its value has another number of bits",
    )
}

fn check_elements(ctx: &Context, value: Attr, ty: Type) -> Result<(), &'static str> {
    let (mut element, mut len) = (ty, Some(1_u64));
    while let Some(array) = element.get::<ArrayType>(ctx) {
        (element, len) = (array.element.0, len.and_then(|len| len.checked_mul(array.len)));
    }
    if let Some(vector) = element.get::<VectorType>(ctx) {
        if vector.is_scalable() {
            let is_splat = value.get::<DenseElements>(ctx).is_some_and(DenseElements::is_splat);
            return demand(is_splat, "a scalable vector takes one value for all lanes");
        }
        let lanes = Dim::product(&vector.dims).and_then(|lanes| u64::try_from(lanes).ok());
        (element, len) = (vector.element, len.zip(lanes).and_then(|(len, lanes)| len.checked_mul(lanes)));
    }
    demand(element != ty, "elements fill a vector or an array")?;
    let shaped = value.ty(ctx).ok_or("its value has no type")?;
    let given = shaped.dims(ctx).and_then(Dim::product).and_then(|given| u64::try_from(given).ok());
    demand(given == len, "its value has another number of elements")?;
    match shaped.element(ctx) {
        float if float.is_float() => check_float(ctx, float, element),
        other => demand(!other.is_integer() || element.is_integer(), "its elements are integers"),
    }
}

/// Nested lists stand for arrays of structs.
fn check_structs(ctx: &Context, items: &ArrayAttr, ty: Type) -> Result<(), &'static str> {
    let array = ty.get::<ArrayType>(ctx).ok_or("a list stands for a struct, or for an array of structs")?;
    demand(items.0.len() as u64 == array.len, "a list has another length than its array")?;
    let (element, record) = (array.element.0, array.element.0.get::<StructType>(ctx));
    demand(is_aggregate(ctx, element), "an array of numbers takes `dense<...>`")?;
    let mut seen = foldhash::HashSet::default();
    for item in items
        .0
        .iter()
        .filter(|&&item| !item.is::<ZeroAttr>(ctx) && !item.is::<UndefAttr>(ctx) && seen.insert(item))
    {
        let inner =
            item.get::<ArrayAttr>(ctx).ok_or("each element is a list, `#llvm.zero` or `#llvm.undef`")?;
        match record {
            Some(record) => {
                demand(inner.0.len() == record.types().len(), "a list has another length than its struct")?
            }
            None => check_structs(ctx, inner, element)?,
        }
    }
    Ok(())
}
