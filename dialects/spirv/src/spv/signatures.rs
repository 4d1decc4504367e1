//! The signatures of the intrinsics. They also refuse what is valid SPIR-V but surely a mistake, such as a signed
//! maximum of an unsigned atomic.

use opweave::prelude::*;
use opweave::schema::Flags;
use spirv::{MemorySemantics, Scope};

use super::{ImageOperand, SampledImageType};
use crate::shader::{
    Access, AddressSpace, Lanes, PointerType, SI32, SamplerType, StructType, TextureType, UI32, product_type,
};
use crate::signature::{Arguments, Checked, Returns, require};

pub(super) fn array_length(arguments: &mut Arguments<'_>) -> Returns {
    let members = arguments.take("a pointer to a struct that ends in a runtime array", |ctx, ty| {
        let structure = ty.get::<PointerType>(ctx)?.pointee.get::<StructType>(ctx)?;
        (!structure.layout().is_sized()).then(|| structure.members().len() as i32)
    })?;
    require(
        arguments.member.take() == Some(members - 1),
        "needs the index of the last member as its `member`",
    )?;
    Ok(Some(Type::I32))
}

pub(super) fn select(arguments: &mut Arguments<'_>) -> Returns {
    let (_, condition) = arguments.lanes_where("`i1` or a vector of it", |lanes| lanes.scalar == Type::I1)?;
    let (ty, lanes) = arguments.lanes_where("a scalar or a vector", |_| true)?;
    require([1, lanes.count].contains(&condition.count), "needs one condition, or one for each lane")?;
    arguments.exactly(ty).map(Some)
}

pub(super) fn dot(arguments: &mut Arguments<'_>) -> Returns {
    let (ty, lanes) = arguments.float_vector()?;
    arguments.exactly(ty).map(|_| Some(lanes.scalar))
}

pub(super) fn vector_times_scalar(arguments: &mut Arguments<'_>) -> Returns {
    let (ty, lanes) = arguments.float_vector()?;
    arguments.exactly(lanes.scalar).map(|_| Some(ty))
}

pub(super) fn matrix_times_scalar(arguments: &mut Arguments<'_>) -> Returns {
    let matrix = arguments.matrix()?;
    arguments.exactly(matrix.element).map(|_| Some(arguments.ctx.ty(matrix)))
}

pub(super) fn matrix_times_vector(arguments: &mut Arguments<'_>) -> Returns {
    let matrix = arguments.matrix()?;
    arguments.lanes(matrix.columns, matrix.element).map(|_| Some(matrix.column(arguments.ctx)))
}

pub(super) fn vector_times_matrix(arguments: &mut Arguments<'_>) -> Returns {
    let (vector, _) = arguments.float_vector()?;
    times_matrix(arguments, vector)
}

pub(super) fn matrix_times_matrix(arguments: &mut Arguments<'_>) -> Returns {
    let matrix = arguments.matrix()?;
    times_matrix(arguments, arguments.ctx.ty(matrix))
}

fn times_matrix(arguments: &mut Arguments<'_>, lhs: Type) -> Returns {
    arguments.take("a matrix whose columns fit the left operand", |ctx, rhs| {
        product_type(ctx, lhs, rhs).filter(|_| rhs.is::<crate::shader::MatrixType>(ctx)).map(Some)
    })
}

/// Takes the pointer, the scope and the semantics, and gives the type of the integer in memory.
fn atomic_head(arguments: &mut Arguments<'_>, semantics: usize) -> Checked<Type> {
    let (space, integer) = arguments.shared_integer()?;
    let scope = if space == AddressSpace::Workgroup { Scope::Workgroup } else { Scope::Device };
    arguments.constant(format_args!("the constant scope {} ({scope:?})", scope as u32), |found| {
        found == scope as i64
    })?;
    (0..semantics)
        .try_for_each(|_| arguments.constant("the constant semantics 0 (relaxed)", |found| found == 0))?;
    Ok(integer)
}

pub(super) fn atomic<const SEMANTICS: usize, const VALUES: usize>(arguments: &mut Arguments<'_>) -> Returns {
    atomic_head(arguments, SEMANTICS)?;
    (0..VALUES).try_fold(Type::I32, |ty, _| arguments.exactly(ty)).map(Some)
}

pub(super) fn atomic_store(arguments: &mut Arguments<'_>) -> Returns {
    atomic::<1, 1>(arguments).map(|_| None)
}

pub(super) fn atomic_extreme<const SIGNED: bool>(arguments: &mut Arguments<'_>) -> Returns {
    let opposite = if SIGNED { UI32 } else { SI32 };
    require(atomic_head(arguments, 1)? != opposite, "does not agree with the sign of its atomic")?;
    arguments.exactly(Type::I32).map(Some)
}

pub(super) fn control_barrier(arguments: &mut Arguments<'_>) -> Returns {
    (0..2).try_for_each(|_| {
        arguments.constant("the constant scope 2 (Workgroup)", |scope| scope == Scope::Workgroup as i64)
    })?;
    let memories =
        MemorySemantics::UNIFORM_MEMORY | MemorySemantics::WORKGROUP_MEMORY | MemorySemantics::IMAGE_MEMORY;
    arguments.constant("constant acquire-release semantics on some memory", |semantics| {
        let semantics = MemorySemantics::from_bits_retain(semantics as u32);
        semantics.intersects(memories) && semantics - memories == MemorySemantics::ACQUIRE_RELEASE
    })?;
    Ok(None)
}

fn size_of(ctx: &Context, texture: &TextureType) -> Option<Type> {
    Some(Lanes::ty(ctx, texture.dimension.extents() + u32::from(texture.dimension.is_arrayed()), Type::I32))
}

pub(super) fn query_size(arguments: &mut Arguments<'_>) -> Returns {
    let texture = arguments.texture("a storage or multisampled texture", |texture| !texture.has_levels())?;
    Ok(size_of(arguments.ctx, &texture))
}

pub(super) fn query_size_lod(arguments: &mut Arguments<'_>) -> Returns {
    let texture = arguments.texture("a texture with mip levels", TextureType::has_levels)?;
    arguments.exactly(Type::I32).map(|_| size_of(arguments.ctx, &texture))
}

pub(super) fn sampled_image(arguments: &mut Arguments<'_>) -> Returns {
    let (ctx, texture) =
        (arguments.ctx, arguments.texture("a texture with mip levels", TextureType::has_levels)?);
    arguments.take("a sampler", |ctx, ty| ty.get::<SamplerType>(ctx))?;
    Ok(Some(ctx.ty(SampledImageType { image: ctx.ty(texture) })))
}

/// Takes coordinates that include the layer, and gives the type of a texel.
fn coordinates(arguments: &mut Arguments<'_>, texture: &TextureType, scalar: Type) -> Checked<Type> {
    arguments.lanes(texture.dimension.coordinates() + u32::from(texture.dimension.is_arrayed()), scalar)?;
    Ok(Lanes::ty(arguments.ctx, 4, texture.channel()))
}

pub(super) fn fetch(arguments: &mut Arguments<'_>) -> Returns {
    let texture = arguments.texture("a sampled or depth texture that is no cube", |texture| {
        texture.access().is_none() && !texture.dimension.is_cube()
    })?;
    let texel = coordinates(arguments, &texture, Type::I32)?;
    let (operand, complaint) = match texture.is_multisampled() {
        true => (ImageOperand::Sample, "on a multisampled texture takes exactly the image operand `sample`"),
        false => (ImageOperand::Lod, "on a texture with mip levels takes exactly the image operand `lod`"),
    };
    require(std::mem::take(&mut arguments.image_operands) == operand.into(), complaint)?;
    arguments.exactly(Type::I32).map(|_| Some(texel))
}

pub(super) fn read(arguments: &mut Arguments<'_>) -> Returns {
    let texture = arguments.texture("a readable storage texture", |texture| {
        texture.access().is_some_and(|access| access != Access::Write)
    })?;
    coordinates(arguments, &texture, Type::I32).map(Some)
}

pub(super) fn write(arguments: &mut Arguments<'_>) -> Returns {
    let texture = arguments.texture("a writable storage texture", TextureType::is_writable)?;
    let texel = coordinates(arguments, &texture, Type::I32)?;
    arguments.exactly(texel).map(|_| None)
}

/// Takes a sampled image for whose texture `accepts` holds, and coordinates. Gives the texture and the type of a texel.
fn sampled(
    arguments: &mut Arguments<'_>,
    what: &str,
    accepts: fn(&TextureType) -> bool,
) -> Checked<(TextureType, Type)> {
    let texture = arguments.take(format_args!("a sampled image of {what}"), |ctx, ty| {
        ty.get::<SampledImageType>(ctx)?.image.get::<TextureType>(ctx).copied().filter(accepts)
    })?;
    Ok((texture, coordinates(arguments, &texture, Type::F32)?))
}

/// Takes what the mask announces. Besides an offset, that must be one of `levels`.
fn image_operands(
    arguments: &mut Arguments<'_>,
    texture: &TextureType,
    levels: &[ImageOperand],
    complaint: &str,
) -> Checked<()> {
    let mask = std::mem::take(&mut arguments.image_operands);
    let with_offset = |mask: Flags<ImageOperand>| mask | ImageOperand::ConstOffset;
    match levels.iter().find(|&&level| with_offset(level.into()) == with_offset(mask)).ok_or(complaint)? {
        ImageOperand::None => {}
        ImageOperand::Grad => {
            let gradient = arguments.lanes(texture.dimension.coordinates(), Type::F32)?;
            arguments.exactly(gradient)?;
        }
        _ => _ = arguments.exactly(Type::F32)?,
    }
    if mask.contains(ImageOperand::ConstOffset) { arguments.offset(texture.dimension) } else { Ok(()) }
}

fn level_operands(arguments: &mut Arguments<'_>, texture: &TextureType, is_explicit: bool) -> Checked<()> {
    let (levels, complaint) = match is_explicit {
        true => (
            [ImageOperand::Lod, ImageOperand::Grad],
            "needs either `lod` or `grad`, and besides takes only `const_offset`",
        ),
        false => (
            [ImageOperand::None, ImageOperand::Bias],
            "takes only the image operands `bias` and `const_offset`",
        ),
    };
    image_operands(arguments, texture, &levels, complaint)
}

fn offset_operand(arguments: &mut Arguments<'_>, texture: &TextureType) -> Checked<()> {
    image_operands(arguments, texture, &[ImageOperand::None], "takes only the image operand `const_offset`")
}

pub(super) fn sample<const EXPLICIT: bool>(arguments: &mut Arguments<'_>) -> Returns {
    let (texture, texel) = sampled(arguments, "`f32` or depths", |texture| texture.channel() == Type::F32)?;
    level_operands(arguments, &texture, EXPLICIT).map(|()| Some(texel))
}

pub(super) fn dref_sample<const EXPLICIT: bool>(arguments: &mut Arguments<'_>) -> Returns {
    let (texture, _) = sampled(arguments, "depths", TextureType::is_depth)?;
    arguments.exactly(Type::F32)?;
    level_operands(arguments, &texture, EXPLICIT).map(|()| Some(Type::F32))
}

pub(super) fn gather(arguments: &mut Arguments<'_>) -> Returns {
    let (texture, texel) = sampled(arguments, "a 2D or cube texture", TextureType::can_gather)?;
    arguments.component()?;
    offset_operand(arguments, &texture).map(|()| Some(texel))
}

pub(super) fn dref_gather(arguments: &mut Arguments<'_>) -> Returns {
    let (texture, texel) = sampled(arguments, "depths", TextureType::is_depth)?;
    arguments.exactly(Type::F32)?;
    offset_operand(arguments, &texture).map(|()| Some(texel))
}
