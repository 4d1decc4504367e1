//! Compiles WGSL to SPIR-V. naga parses and validates the source, but for layouts and the uniformity of barriers.
//! All else is done in opweave's dialects.
//!
//! ```
//! let ctx = opweave::Context::new(&[&opweave_spirv::DIALECT]);
//! let words = opweave_wgsl::compile(&ctx, "empty.wgsl", "@compute @workgroup_size(64) fn main() {}")?;
//! assert_eq!(words[0], 0x0723_0203);
//! # Ok::<(), opweave::diagnostic::Diagnostics>(())
//! ```

mod behavior;
mod import;
mod layout;
mod source;
mod uniformity;

use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use opweave::prelude::*;

use self::source::Lines;

/// What a shader may use: WGSL itself, and the extensions that Vulkan 1.1 can run.
pub const CAPABILITIES: Capabilities = Capabilities::IMMEDIATES
    .union(Capabilities::PRIMITIVE_INDEX)
    .union(Capabilities::CLIP_DISTANCES)
    .union(Capabilities::STORAGE_TEXTURE_16BIT_NORM_FORMATS)
    .union(Capabilities::MULTISAMPLED_SHADING)
    .union(Capabilities::DUAL_SOURCE_BLENDING)
    .union(Capabilities::CUBE_ARRAY_TEXTURES)
    .union(Capabilities::SHADER_FLOAT16)
    .union(Capabilities::TEXTURE_EXTERNAL)
    .union(Capabilities::LINEAR_INTERPOLATION);

/// A valid WGSL module.
pub struct Shader {
    module: naga::Module,
    info: ModuleInfo,
    lines: Lines,
    /// The value that was given for each `override`.
    overrides: Vec<Option<f64>>,
}

impl Shader {
    /// Parses and validates `text`. Errors refer to it as `name`.
    pub fn parse(name: &str, text: &str) -> Result<Self, Diagnostic> {
        let text = text.strip_prefix('\u{FEFF}').unwrap_or(text);
        let lines = Lines::new(name, text);
        let mut module = naga::front::wgsl::parse_str(text).map_err(|error| lines.parse_error(&error))?;
        behavior::remove_unreachable_returns(&mut module);
        layout::mend(&mut module, text, &lines)?;
        // naga gives the exponent of an `f16` 16 bits, where WGSL and the importer give it 32. A shader can name
        // such integers only through an extension.
        let mut capabilities = CAPABILITIES;
        capabilities.set(Capabilities::SHADER_INT16, !text.contains("wgpu_int16"));
        let mut validator = Validator::new(ValidationFlags::all(), capabilities);
        let info = validator.validate(&module).map_err(|error| lines.validation_error(&error))?;
        if text.contains("Barrier") || text.contains("workgroupUniformLoad") {
            uniformity::check(&module, &info, &lines)?;
        }
        Ok(Self { overrides: vec![None; module.overrides.len()], module, info, lines })
    }

    /// Gives a value to the `override` with this name or `@id`.
    pub fn set_override(&mut self, key: &str, value: f64) -> Result<(), Diagnostic> {
        let id = key.parse().ok();
        let mut overrides = self.module.overrides.iter();
        let (handle, _) = overrides
            .find(|(_, each)| each.name.as_deref() == Some(key) || (id.is_some() && each.id == id))
            .ok_or_else(|| Diagnostic::at(None, format_args!("the shader has no override `{key}`")))?;
        self.overrides[handle.index()] = Some(value);
        Ok(())
    }

    /// The shader in the `shader` dialect and those that it builds on, verified.
    pub fn import<'c>(&self, ctx: &'c Context) -> Result<Ir<'c>, Diagnostics> {
        let ir = self.import_unverified(ctx)?;
        ir.verify().map(|()| ir)
    }

    /// The first half of [`import`](Self::import).
    pub fn import_unverified<'c>(&self, ctx: &'c Context) -> Result<Ir<'c>, Diagnostic> {
        let mut ir = Ir::new(ctx);
        import::module(self, &mut ir)?;
        Ok(ir)
    }
}

/// The words of one binary with all entry points of `text`. The context needs [`opweave_spirv::DIALECT`].
pub fn compile(ctx: &Context, name: &str, text: &str) -> Result<Vec<u32>, Diagnostics> {
    opweave_spirv::compile(&mut Shader::parse(name, text)?.import(ctx)?)
}
