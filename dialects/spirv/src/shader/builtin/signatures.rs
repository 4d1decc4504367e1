//! The signatures of the builtins that take other arguments than their intrinsics.

use opweave::prelude::*;

use crate::shader::{
    Access, ArrayType, Dimension, Lanes, PointerType, SamplerKind, SamplerType, StructType, Texels,
    TextureType, UI32,
};
use crate::signature::{Arguments, Checked, Returns, require};

pub(super) fn array_length(arguments: &mut Arguments<'_>) -> Returns {
    arguments.take("a pointer to a runtime array", |ctx, ty| {
        let array = ty.get::<PointerType>(ctx)?.pointee.get::<ArrayType>(ctx)?;
        array.length().is_none().then_some(Some(Type::I32))
    })
}

pub(super) fn select(arguments: &mut Arguments<'_>) -> Returns {
    let (ty, lanes) = arguments.lanes_where("a scalar or a vector", |_| true)?;
    arguments.exactly(ty)?;
    let count = if arguments.peek() == Some(Type::I1) { 1 } else { lanes.count };
    arguments.lanes(count, Type::I1).map(|_| Some(ty))
}

pub(super) fn dot(arguments: &mut Arguments<'_>) -> Returns {
    let (ty, lanes) =
        arguments.lanes_where("a vector of floats or signless integers", |Lanes { count, scalar }| {
            count > 1 && scalar != Type::I1 && (scalar.is_float() || scalar.is_signless_integer())
        })?;
    arguments.exactly(ty).map(|_| Some(lanes.scalar))
}

pub(super) fn atomic<const VALUES: usize>(arguments: &mut Arguments<'_>) -> Returns {
    arguments.shared_integer()?;
    (0..VALUES).try_fold(Type::I32, |ty, _| arguments.exactly(ty)).map(Some)
}

pub(super) fn atomic_store(arguments: &mut Arguments<'_>) -> Returns {
    atomic::<1>(arguments).map(|_| None)
}

pub(super) fn atomic_extreme(arguments: &mut Arguments<'_>) -> Returns {
    let (_, integer) = arguments.shared_integer()?;
    require(integer != Type::I32, "needs a `!shader.atomic`, which says whether it is signed")?;
    arguments.exactly(Type::I32).map(Some)
}

pub(super) fn compare_exchange(arguments: &mut Arguments<'_>) -> Returns {
    atomic::<2>(arguments)?;
    Ok(Some(arguments.ctx.ty(StructType::new(arguments.ctx, &[Type::I32, Type::I1])?)))
}

/// Takes a layer, a level or a sample.
fn integer(arguments: &mut Arguments<'_>) -> Checked<()> {
    arguments.take("`i32` or `ui32`", |_, ty| [Type::I32, UI32].contains(&ty).then_some(()))
}

/// Takes the coordinates, and the layer if there are layers.
fn place(arguments: &mut Arguments<'_>, texture: &TextureType, scalar: Type) -> Checked<()> {
    arguments.lanes(texture.dimension.coordinates(), scalar)?;
    if texture.dimension.is_arrayed() { integer(arguments) } else { Ok(()) }
}

/// What a load or a sample gives.
fn texel_or_depth(ctx: &Context, texture: &TextureType) -> Option<Type> {
    Some(if texture.is_depth() { Type::F32 } else { texture.texel(ctx) })
}

pub(super) fn dimensions(arguments: &mut Arguments<'_>) -> Returns {
    let texture = arguments.texture("a texture", |_| true)?;
    if texture.has_levels() && arguments.has_more() {
        integer(arguments)?;
    }
    Ok(Some(Lanes::ty(arguments.ctx, texture.dimension.extents(), Type::I32)))
}

pub(super) fn layer_count(arguments: &mut Arguments<'_>) -> Returns {
    arguments
        .texture("a texture with layers", |texture| texture.dimension.is_arrayed())
        .map(|_| Some(Type::I32))
}

pub(super) fn load(arguments: &mut Arguments<'_>) -> Returns {
    let texture = arguments.texture("a readable texture that is no cube", |texture| {
        !texture.dimension.is_cube() && texture.access() != Some(Access::Write)
    })?;
    place(arguments, &texture, Type::I32)?;
    if texture.access().is_none() {
        integer(arguments)?;
    }
    Ok(texel_or_depth(arguments.ctx, &texture))
}

pub(super) fn store(arguments: &mut Arguments<'_>) -> Returns {
    let texture = arguments.texture("a writable storage texture", TextureType::is_writable)?;
    place(arguments, &texture, Type::I32)?;
    arguments.exactly(texture.texel(arguments.ctx)).map(|_| None)
}

/// Takes what follows the texture in every call with a sampler. `middle` takes what is between the place and
/// the offset.
fn sampling(
    arguments: &mut Arguments<'_>,
    texture: &TextureType,
    kind: SamplerKind,
    middle: impl FnOnce(&mut Arguments<'_>) -> Checked<()>,
) -> Returns {
    arguments.exactly(arguments.ctx.ty(SamplerType { kind }))?;
    place(arguments, texture, Type::F32)?;
    middle(arguments)?;
    if arguments.has_more() {
        arguments.offset(texture.dimension)?;
    }
    Ok(texel_or_depth(arguments.ctx, texture))
}

fn filterable(arguments: &mut Arguments<'_>) -> Checked<TextureType> {
    arguments.texture("a texture of `f32` or depths with mip levels", |texture| {
        texture.has_levels() && texture.channel() == Type::F32
    })
}

fn float(arguments: &mut Arguments<'_>) -> Checked<()> {
    arguments.exactly(Type::F32).map(drop)
}

pub(super) fn sample(arguments: &mut Arguments<'_>) -> Returns {
    let texture = filterable(arguments)?;
    sampling(arguments, &texture, SamplerKind::Filtering, |_| Ok(()))
}

pub(super) fn sample_bias(arguments: &mut Arguments<'_>) -> Returns {
    let texture = filterable(arguments)?;
    sampling(arguments, &texture, SamplerKind::Filtering, float)
}

pub(super) fn sample_level(arguments: &mut Arguments<'_>) -> Returns {
    let texture = filterable(arguments)?;
    sampling(arguments, &texture, SamplerKind::Filtering, if texture.is_depth() { integer } else { float })
}

pub(super) fn sample_grad(arguments: &mut Arguments<'_>) -> Returns {
    let texture = filterable(arguments)?;
    sampling(arguments, &texture, SamplerKind::Filtering, |arguments| {
        let gradient = arguments.lanes(texture.dimension.coordinates(), Type::F32)?;
        arguments.exactly(gradient).map(drop)
    })
}

pub(super) fn sample_base(arguments: &mut Arguments<'_>) -> Returns {
    let (ctx, texture) =
        (arguments.ctx, TextureType { dimension: Dimension::D2, texels: Texels::Sampled(Type::F32) });
    arguments.exactly(ctx.ty(texture))?;
    arguments.exactly(ctx.ty(SamplerType { kind: SamplerKind::Filtering }))?;
    place(arguments, &texture, Type::F32).map(|()| Some(texture.texel(ctx)))
}

pub(super) fn compare(arguments: &mut Arguments<'_>) -> Returns {
    let texture = arguments
        .texture("a depth texture with mip levels", |texture| texture.is_depth() && texture.has_levels())?;
    sampling(arguments, &texture, SamplerKind::Comparison, float)
}

pub(super) fn gather_compare(arguments: &mut Arguments<'_>) -> Returns {
    compare(arguments).map(|_| Some(Lanes::ty(arguments.ctx, 4, Type::F32)))
}

pub(super) fn gather(arguments: &mut Arguments<'_>) -> Returns {
    let has_component = arguments.peek() == Some(Type::I32);
    if has_component {
        arguments.component()?;
    }
    let texture = arguments.texture("a 2D or cube texture with mip levels", TextureType::can_gather)?;
    require(has_component != texture.is_depth(), "takes a component exactly if the texture holds colours")?;
    sampling(arguments, &texture, SamplerKind::Filtering, |_| Ok(()))
        .map(|_| Some(texture.texel(arguments.ctx)))
}
