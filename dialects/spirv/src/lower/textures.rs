//! The builtins on textures.

use opweave::prelude::*;
use opweave::schema::Flags;
use opweave_standard::{arith, math};
use opweave_vector::{FromElements, Shuffle};

use super::builtins::{rename, renaming};
use super::{insert, intrinsic, lane, lanes_of, read_call, replace, splat, word};
use crate::shader::{
    Bitcast, BitcastRef, Builtin, BuiltinCall, Lanes, TexelFormat, Texels, TextureType, UI32,
};
use crate::spv::{ImageOperand, Intrinsic, IntrinsicCall};

fn texture_of(b: &Builder<'_, '_>, image: Value) -> Option<TextureType> {
    b.type_of(image).get(b.ctx()).copied()
}

/// `value` as a `ty` of the same bits.
fn with_type(b: &mut Builder<'_, '_>, value: Value, ty: Type) -> Value {
    let before_cast = b.value(value).defined_by::<BitcastRef<'_>>().map(BitcastRef::input);
    let fitting = [Some(value), before_cast].into_iter().flatten().find(|&value| b.type_of(value) == ty);
    fitting.unwrap_or_else(|| b.emit(Bitcast::new(value, ty)))
}

/// A layer, a level or a sample as an `i32`, or as an `f32` by its sign.
fn number_as(b: &mut Builder<'_, '_>, number: Value, scalar: Type) -> Value {
    let (ty, signless) = (b.type_of(number), with_type(b, number, Type::I32));
    match (scalar, ty) {
        (Type::I32, _) => signless,
        (_, UI32) => b.emit(arith::UIToFP::new(signless, scalar)),
        _ => b.emit(arith::SIToFP::new(signless, scalar)),
    }
}

/// Takes the coordinates, and the layer as one more if the texture has layers.
fn take_coordinates(
    b: &mut Builder<'_, '_>,
    texture: TextureType,
    rest: &mut impl Iterator<Item = Value>,
) -> Option<Value> {
    let coordinates = rest.next()?;
    if !texture.dimension.is_arrayed() {
        return Some(coordinates);
    }
    let Lanes { count, scalar } = lanes_of(b, coordinates);
    let mut lanes: Vec<_> = (0..count).map(|index| lane(b, coordinates, index)).collect();
    lanes.push(number_as(b, rest.next()?, scalar));
    Some(b.emit(FromElements::new(lanes, Lanes::ty(b.ctx(), count + 1, scalar))))
}

/// Swaps red and blue where SPIR-V lacks the format.
fn in_stored_order(b: &mut Builder<'_, '_>, texture: TextureType, texel: Value) -> Value {
    match texture.texels {
        Texels::Storage(TexelFormat::Bgra8unorm, _) => b.emit(Shuffle::new(texel, texel, vec![2, 1, 0, 3])),
        _ => texel,
    }
}

/// Replaces a call by the result of an instruction: its first lane for a depth, and without a sign.
fn replace_by_texel(b: &mut Builder<'_, '_>, op: Id<BuiltinCall>, texel: Value) -> Rewrite {
    let wanted = b.op(op).results().types().next()?;
    let is_depth = wanted == Type::F32 && b.type_of(texel) != wanted;
    let result = if is_depth { lane(b, texel, 0) } else { with_type(b, texel, wanted) };
    replace(b, op, result)
}

fn float(b: &mut Builder<'_, '_>, value: f64) -> Value {
    b.emit(arith::Constant::float(b.ctx(), Type::F32, value))
}

/// Inserts an instruction on a sampled image, which is made just before it and for it alone.
fn with_sampler(
    b: &mut Builder<'_, '_>,
    kind: Intrinsic,
    pair: [Value; 2],
    rest: &[Value],
    image_operands: Flags<ImageOperand>,
) -> Option<Value> {
    let sampled = intrinsic(b, Intrinsic::SampledImage, &pair);
    insert(b, IntrinsicCall { image_operands, ..IntrinsicCall::of(kind, [&[sampled], rest].concat()) })
}

pub(super) fn sample(op: Id<BuiltinCall>, b: &mut Builder<'_, '_>) -> Rewrite {
    use {ImageOperand::*, Intrinsic::*};
    let ((builtin, (kind, level)), arguments) = read_call(b, op, |builtin| {
        let instruction = match builtin {
            Builtin::TextureSample => (ImageSampleImplicitLod, None),
            Builtin::TextureSampleBias => (ImageSampleImplicitLod, Bias),
            Builtin::TextureSampleLevel => (ImageSampleExplicitLod, Lod),
            Builtin::TextureSampleGrad => (ImageSampleExplicitLod, Grad),
            Builtin::TextureSampleCompare => (ImageSampleDrefImplicitLod, None),
            Builtin::TextureSampleCompareLevel => (ImageSampleDrefExplicitLod, Lod),
            Builtin::TextureGather => (ImageGather, None),
            Builtin::TextureGatherCompare => (ImageDrefGather, None),
            _ => return Option::None,
        };
        Some((builtin, instruction))
    })?;
    let mut rest = arguments.iter().copied().peekable();
    let component = rest.next_if(|&first| b.type_of(first) == Type::I32);
    let pair = [rest.next()?, rest.next()?];
    let texture = texture_of(b, pair[0])?;
    let mut operands = super::Arguments::from_elem(take_coordinates(b, texture, &mut rest)?, 1);
    match builtin {
        Builtin::TextureSample => {}
        Builtin::TextureGather => operands.push(component.unwrap_or_else(|| word(b, 0))),
        Builtin::TextureSampleLevel if texture.is_depth() => {
            operands.push(number_as(b, rest.next()?, Type::F32))
        }
        Builtin::TextureSampleCompareLevel => operands.extend([rest.next()?, float(b, 0.0)]),
        Builtin::TextureSampleGrad => operands.extend([rest.next()?, rest.next()?]),
        _ => operands.push(rest.next()?),
    }
    let mask = level | if rest.peek().is_some() { ConstOffset } else { None };
    operands.extend(rest);
    let texel = with_sampler(b, kind, pair, &operands, mask)?;
    replace_by_texel(b, op, texel)
}

/// Keeps the coordinates half a texel inside each edge, so that no address mode shows.
pub(super) fn sample_clamped(op: Id<BuiltinCall>, b: &mut Builder<'_, '_>) -> Rewrite {
    let ((), arguments) =
        read_call(b, op, |builtin| require(builtin == Builtin::TextureSampleBaseClampToEdge))?;
    let [image, sampler, coordinates] = arguments[..] else { return None };
    let (level, ty) = (word(b, 0), b.type_of(coordinates));
    let size = intrinsic(b, Intrinsic::ImageQuerySizeLod, &[image, level]);
    let size = b.emit(arith::UIToFP::new(size, ty));
    let [half, one] = [0.5, 1.0].map(|value| float(b, value)).map(|value| splat(b, value, 2));
    let low = b.emit(arith::DivF::new(half, size));
    let high = b.emit(arith::SubF::new(one, low));
    let clamp =
        math::ClampF { fastmath: arith::FastMath::Fast.into(), ..math::ClampF::new(coordinates, low, high) };
    let operands = [b.emit(clamp), float(b, 0.0)];
    let texel = with_sampler(
        b,
        Intrinsic::ImageSampleExplicitLod,
        [image, sampler],
        &operands,
        ImageOperand::Lod.into(),
    );
    replace(b, op, texel)
}

pub(super) fn load_or_store(op: Id<BuiltinCall>, b: &mut Builder<'_, '_>) -> Rewrite {
    let is_ours = |builtin: &Builtin| matches!(builtin, Builtin::TextureLoad | Builtin::TextureStore);
    let (builtin, arguments) = read_call(b, op, |builtin| Some(builtin).filter(is_ours))?;
    let (image, mut rest) = (arguments[0], arguments[1..].iter().copied());
    let texture = texture_of(b, image)?;
    let coordinates = take_coordinates(b, texture, &mut rest)?;
    let texel = match rest.next() {
        Some(texel) if builtin == Builtin::TextureStore => {
            let texel = in_stored_order(b, texture, texel);
            let texel = with_type(b, texel, Lanes::ty(b.ctx(), 4, texture.channel()));
            b.replace_with(op, IntrinsicCall::of(Intrinsic::ImageWrite, [image, coordinates, texel]));
            return Some(Changed);
        }
        Some(number) => {
            let meaning = if texture.is_multisampled() { ImageOperand::Sample } else { ImageOperand::Lod };
            let fetch = IntrinsicCall::of(
                Intrinsic::ImageFetch,
                [image, coordinates, number_as(b, number, Type::I32)],
            );
            insert(b, IntrinsicCall { image_operands: meaning.into(), ..fetch })?
        }
        None => intrinsic(b, Intrinsic::ImageRead, &[image, coordinates]),
    };
    let texel = in_stored_order(b, texture, texel);
    replace_by_texel(b, op, texel)
}

pub(super) fn query(op: Id<BuiltinCall>, b: &mut Builder<'_, '_>) -> Rewrite {
    let is_size =
        |builtin: &Builtin| matches!(builtin, Builtin::TextureDimensions | Builtin::TextureNumLayers);
    let Some((builtin, arguments)) = read_call(b, op, |builtin| Some(builtin).filter(is_size)) else {
        return rename(
            op,
            b,
            renaming!(TextureNumLevels => ImageQueryLevels, TextureNumSamples => ImageQuerySamples),
        );
    };
    let (image, texture) = (arguments[0], texture_of(b, arguments[0])?);
    let size = if texture.has_levels() {
        let level = match arguments.get(1) {
            Some(&level) => number_as(b, level, Type::I32),
            None => word(b, 0),
        };
        intrinsic(b, Intrinsic::ImageQuerySizeLod, &[image, level])
    } else {
        intrinsic(b, Intrinsic::ImageQuerySize, &[image])
    };
    let result = match builtin {
        Builtin::TextureNumLayers => lane(b, size, 2),
        _ if texture.dimension.is_arrayed() => b.emit(Shuffle::new(size, size, vec![0, 1])),
        _ => size,
    };
    replace(b, op, result)
}
