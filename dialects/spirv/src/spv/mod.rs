//! `spv`: calls that are one SPIR-V instruction each. MLIR's `spirv` dialect is another thing.

mod signatures;
mod table;

use opweave::effects::{Effects, MemoryEffects};
use opweave::prelude::*;
use opweave::rewrite::ValidityRule;
use opweave::schema::{Enumeration, Flags};
use smallvec::SmallVec;

pub use self::table::{Intrinsic, Opcode};
use crate::shader::TextureType;
use crate::signature::Arguments;
use crate::target;

/// The `spv` dialect.
pub static DIALECT: Dialect = Dialect::new("spv")
    .shares_namespace()
    .depends_on(&[&crate::shader::DIALECT])
    .processors(target::PROCESSORS)
    .optional_features(target::FEATURES)
    .formats(&[crate::emit::FORMAT]);

/// `!spv.sampled_image<!shader.texture<d2, f32>>`: a texture joined with a sampler.
#[derive(Type, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[ty(name = "spv.sampled_image", verify = Self::check)]
pub struct SampledImageType {
    /// The type of the texture.
    pub image: Type,
}

impl SampledImageType {
    fn check(&self, ctx: &Context) -> Result<(), String> {
        let has_levels = self.image.get(ctx).is_some_and(TextureType::has_levels);
        has_levels.then_some(()).ok_or_else(|| "a sampled image is of a texture with mip levels".into())
    }
}

/// Announces arguments at the end of an image instruction. They follow in the order of these cases.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "spv.image_operands", flags = "|")]
pub enum ImageOperand {
    /// None follow.
    None = 0,
    /// An `f32` to add to the implicit level.
    Bias = 0x1,
    /// The level: an `f32` to sample, and an `i32` to fetch.
    Lod = 0x2,
    /// The derivatives of the coordinates, along x and then y.
    Grad = 0x4,
    /// A constant to add to the texel's coordinates.
    ConstOffset = 0x8,
    /// Which sample of a multisampled texel.
    Sample = 0x40,
}

/// One SPIR-V instruction, with its arguments in SPIR-V's order. The two kinds of literal that an instruction
/// may have are attributes.
///
/// ```mlir
/// func.func @f(%image: !shader.texture<d2, f32>, %at: vector<2xi32>, %level: i32) -> vector<4xf32> {
///   %0 = spv.intrinsic_call image_fetch(%image, %at, %level) image_operands<lod>
///       : (!shader.texture<d2, f32>, vector<2xi32>, i32) -> vector<4xf32>
///   return %0 : vector<4xf32>
/// }
/// ```
#[derive(Op)]
#[op(
    name = "spv.intrinsic_call",
    verify,
    format = "$kind `` `(` $arguments `)` (`image_operands` `` $image_operands^)? (`member` $member^)? attr-dict \
              `:` functional-type($arguments, $result)"
)]
pub struct IntrinsicCall {
    /// The instruction.
    #[attr]
    pub kind: Intrinsic,
    /// Its operands that are ids.
    #[operand]
    pub arguments: Vec<Value>,
    /// The mask of an image instruction.
    #[attr(default)]
    pub image_operands: Flags<ImageOperand>,
    /// The index of the array whose length is asked for.
    #[attr(default)]
    pub member: Option<i32>,
    /// What it gives.
    #[result]
    pub result: Option<Type>,
}

impl IntrinsicCall {
    /// A call without literals, and as yet without a result.
    pub fn of(kind: Intrinsic, arguments: impl Into<Vec<Value>>) -> Self {
        Self { kind, arguments: arguments.into(), image_operands: Flags::NONE, member: None, result: None }
    }

    /// Inserts the call with the result that its arguments imply, and gives that; or says what is wrong with them.
    pub fn build(self, builder: &mut Builder<'_, '_>) -> Result<Option<Value>, Diagnostic> {
        let mut arguments = Arguments::new(builder, &self.arguments);
        (arguments.image_operands, arguments.member) = (self.image_operands, self.member);
        let result = arguments.check(self.kind.signature()).map_err(|why| {
            Diagnostic::new(builder.ctx(), builder.location, format_args!("`{}` {why}", self.kind.name()))
        })?;
        let call = builder.insert(Self { result, ..self });
        Ok(builder.get(call).result())
    }
}

impl Verify for IntrinsicCallRef<'_> {
    fn verify(self) -> VerifyResult {
        let (kind, values) = (self.kind(), self.arguments().iter().collect::<SmallVec<[_; 8]>>());
        let mut arguments = Arguments::new(self.ir(), &values);
        (arguments.image_operands, arguments.member) = (self.image_operands(), self.member());
        arguments.verify(*self, || kind.name(), kind.signature())?;
        kind.capability().map_or(Ok(()), |capability| target::check(*self, capability))?;
        if kind == Intrinsic::SampledImage {
            let mut users = self.results().iter().flat_map(|image| self.ir().value(image).users());
            if let Some(user) = users.find(|user| user.block() != self.block() || !user.is::<IntrinsicCall>())
            {
                return Err(self
                    .error("of `sampled_image` can be used only by intrinsic calls in its own block")
                    .note_at(self.ctx(), user.location(), "it is used here"));
            }
        }
        Ok(())
    }
}

#[op_interface]
impl<'ir> ValidityRule<'ir> for IntrinsicCallRef<'ir> {
    fn needs_users_in_block(self) -> bool {
        self.kind() == Intrinsic::SampledImage
    }
}

#[op_interface]
impl<'ir> MemoryEffects<'ir> for IntrinsicCallRef<'ir> {
    fn report_effects(self, report: &mut dyn FnMut(Effects, Option<Value>)) {
        match self.kind().effects() {
            Effects::ALLOCATE => report(Effects::ALLOCATE, self.result()),
            effects if !effects.is_empty() => report(effects, None),
            _ => {}
        }
    }
}
