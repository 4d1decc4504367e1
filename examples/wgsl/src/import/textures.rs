//! The builtins on textures. A load is clamped into its texture; Vulkan itself ignores a store outside.

use naga::{Expression, ImageQuery, SampleLevel, ScalarKind};
use opweave::prelude::*;
use opweave_spirv::shader::{Builtin, TextureType, UI32};

use super::{Expr, Imported, Importer};

impl Importer<'_, '_> {
    pub(super) fn texture_expression(&mut self, expression: &Expression) -> Imported {
        match *expression {
            Expression::ImageLoad { image, coordinate, array_index, sample, level } => {
                self.load_texel(image, coordinate, array_index, sample, level)
            }
            Expression::ImageQuery { image, query } => {
                let image = self.value(image)?;
                match query {
                    ImageQuery::Size { level } => {
                        self.level(image, level).and_then(|level| self.dimensions(image, level))
                    }
                    ImageQuery::NumLevels => self.call(Builtin::TextureNumLevels, &[image]),
                    ImageQuery::NumLayers => self.call(Builtin::TextureNumLayers, &[image]),
                    ImageQuery::NumSamples => self.call(Builtin::TextureNumSamples, &[image]),
                }
            }
            Expression::ImageSample {
                image,
                sampler,
                gather,
                coordinate,
                array_index,
                offset,
                level,
                depth_ref,
                clamp_to_edge,
            } => {
                let mut arguments = self.all_values([image, sampler, coordinate])?;
                arguments.extend(array_index.map(|layer| self.with_sign(layer)).transpose()?);
                arguments.extend(self.all_values(depth_ref)?);
                let builtin = match (gather, depth_ref, level) {
                    _ if clamp_to_edge => Builtin::TextureSampleBaseClampToEdge,
                    (Some(_), Some(_), _) => Builtin::TextureGatherCompare,
                    (Some(component), None, _) => {
                        if !self.texture(arguments[0]).is_depth() {
                            arguments.insert(0, self.number(Type::I32, component as u8));
                        }
                        Builtin::TextureGather
                    }
                    (None, Some(_), SampleLevel::Auto) => Builtin::TextureSampleCompare,
                    (None, Some(_), _) => Builtin::TextureSampleCompareLevel,
                    (None, None, level) => self.sample_level(level, &mut arguments)?,
                };
                arguments.extend(self.all_values(offset)?);
                self.call(builtin, &arguments)
            }
            _ => self.unsupported("expression"),
        }
    }

    fn texture(&self, image: Value) -> TextureType {
        *self.b.type_of(image).get(self.ctx).expect("naga has checked that it is a texture")
    }

    /// A layer or level that may have to become a float, and so must tell its sign.
    fn with_sign(&mut self, number: Expr) -> Imported {
        let value = self.value(number)?;
        Ok(if self.kind(number) == ScalarKind::Uint { self.bitcast(value, UI32) } else { value })
    }

    /// Adds the arguments that choose the level, and gives the builtin that takes them.
    fn sample_level(&mut self, level: SampleLevel, arguments: &mut Vec<Value>) -> Imported<Builtin> {
        let (builtin, more) = match level {
            SampleLevel::Auto => (Builtin::TextureSample, Vec::new()),
            SampleLevel::Exact(level) => (Builtin::TextureSampleLevel, vec![self.with_sign(level)?]),
            SampleLevel::Gradient { x, y } => (Builtin::TextureSampleGrad, self.all_values([x, y])?),
            SampleLevel::Bias(bias) => {
                let bias = self.value(bias)?;
                (Builtin::TextureSampleBias, vec![self.clamp_to(bias, -16.0, 15.99, ScalarKind::Float)])
            }
            SampleLevel::Zero => return self.unsupported("way to sample"),
        };
        arguments.extend(more);
        Ok(builtin)
    }

    /// An index, if there is one, clamped below what `count` gives for the texture.
    fn clamped(&mut self, image: Value, index: Option<Expr>, count: Builtin) -> Imported<Option<Value>> {
        let Some(index) = index.map(|index| self.value(index)).transpose()? else { return Ok(None) };
        if self.known_integers(index).is_some_and(|known| known == [0]) {
            return Ok(Some(index));
        }
        self.call(count, &[image]).map(|count| Some(self.below(index, count)))
    }

    /// A level that the texture has, if it has levels.
    fn level(&mut self, image: Value, level: Option<Expr>) -> Imported<Option<Value>> {
        let level = self.clamped(image, level, Builtin::TextureNumLevels)?;
        Ok(level.or_else(|| self.texture(image).has_levels().then(|| self.number(Type::I32, 0))))
    }

    fn dimensions(&mut self, image: Value, level: Option<Value>) -> Imported {
        self.call(Builtin::TextureDimensions, &[&[image], level.as_slice()].concat())
    }

    fn load_texel(
        &mut self,
        image: Expr,
        coordinates: Expr,
        layer: Option<Expr>,
        sample: Option<Expr>,
        level: Option<Expr>,
    ) -> Imported {
        let [image, coordinates] = self.values([image, coordinates])?;
        let level = self.level(image, level)?;
        let size = self.dimensions(image, level)?;
        let mut arguments = vec![image, self.below(coordinates, size)];
        arguments.extend(self.clamped(image, layer, Builtin::TextureNumLayers)?);
        arguments.extend(self.clamped(image, sample, Builtin::TextureNumSamples)?.or(level));
        self.call(Builtin::TextureLoad, &arguments)
    }

    pub(super) fn store_texel(
        &mut self,
        image: Expr,
        coordinates: Expr,
        layer: Option<Expr>,
        texel: Expr,
    ) -> Imported<()> {
        let arguments = self.all_values([image, coordinates].into_iter().chain(layer).chain([texel]))?;
        Builtin::TextureStore.call(&mut self.b, &arguments).map(drop)
    }
}
