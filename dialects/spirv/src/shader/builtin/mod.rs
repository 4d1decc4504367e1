//! Calls of the functions that a shading language has built in.

mod signatures;

use opweave::effects::{Effects, MemoryEffects};
use opweave::prelude::*;
use opweave::schema::Enumeration;
use smallvec::SmallVec;

use self::signatures::*;
use crate::signature::*;

macro_rules! builtins {
    ($($effects:expr => { $($case:ident $name:literal $arguments:literal $signature:expr;)* })*) => {
        /// A builtin function. Names and the order of arguments are those of WGSL.
        ///
        /// A layer, a level or a sample is an `i32`, which counts as signed, or an `ui32`. Arguments in brackets
        /// are there if the texture calls for them; an offset may always be left out.
        #[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[attr(name = "shader.builtin", bare)]
        pub enum Builtin {
            $($(#[doc = concat!("`", $name, "(", $arguments, ")`")] #[attr(name = $name)] $case,)*)*
        }

        impl Builtin {
            fn signature(self) -> Signature {
                match self {
                    $($(Self::$case => $signature,)*)*
                }
            }

            fn effects(self) -> Effects {
                match self {
                    $($(Self::$case)|* => $effects,)*
                }
            }
        }
    };
}

builtins! {
    Effects::empty() => {
        ArrayLength "array_length" "pointer" array_length;
        Select "select" "if_false, if_true, condition" select;
        Dot "dot" "a, b" dot;
        Cross "cross" "a, b" cross;
        Length "length" "a" measure::<1>;
        Distance "distance" "a, b" measure::<2>;
        Normalize "normalize" "a" floats::<1>;
        FaceForward "face_forward" "normal, incident, reference" floats::<3>;
        Reflect "reflect" "incident, normal" floats::<2>;
        Refract "refract" "incident, normal, ratio" refract;
        Determinant "determinant" "matrix" determinant;
        Transpose "transpose" "matrix" transpose;
        Degrees "degrees" "radians" single_or_half;
        Radians "radians" "degrees" single_or_half;
        Fract "fract" "a" floats::<1>;
        Sign "sign" "a" floats::<1>;
        Step "step" "edge, a" floats::<2>;
        Mix "mix" "a, b, weight" floats::<3>;
        Frexp "frexp" "a" frexp;
        Ldexp "ldexp" "fraction, exponent" ldexp;
        QuantizeToF16 "quantize_to_f16" "a" single_precision;
        ReverseBits "reverse_bits" "a" bits;
        FirstTrailingBit "first_trailing_bit" "a" bits;
        FirstLeadingBitSigned "first_leading_bit_signed" "a" bits;
        FirstLeadingBitUnsigned "first_leading_bit_unsigned" "a" bits;
        ExtractBitsSigned "extract_bits_signed" "a, offset, count" bit_field::<1>;
        ExtractBitsUnsigned "extract_bits_unsigned" "a, offset, count" bit_field::<1>;
        InsertBits "insert_bits" "a, new, offset, count" bit_field::<2>;
        Pack4x8Snorm "pack4x8snorm" "a" pack::<4>;
        Pack4x8Unorm "pack4x8unorm" "a" pack::<4>;
        Pack2x16Snorm "pack2x16snorm" "a" pack::<2>;
        Pack2x16Unorm "pack2x16unorm" "a" pack::<2>;
        Pack2x16Float "pack2x16float" "a" pack::<2>;
        Unpack4x8Snorm "unpack4x8snorm" "a" unpack::<4>;
        Unpack4x8Unorm "unpack4x8unorm" "a" unpack::<4>;
        Unpack2x16Snorm "unpack2x16snorm" "a" unpack::<2>;
        Unpack2x16Unorm "unpack2x16unorm" "a" unpack::<2>;
        Unpack2x16Float "unpack2x16float" "a" unpack::<2>;
        TextureDimensions "texture_dimensions" "texture, [level]" dimensions;
        TextureNumLayers "texture_num_layers" "texture" layer_count;
        TextureNumLevels "texture_num_levels" "texture" level_count;
        TextureNumSamples "texture_num_samples" "texture" sample_count;
    }
    // A derivative reads the neighbouring invocations, and so must not move into a branch either.
    Effects::READ => {
        Dpdx "dpdx" "a" single_precision;
        Dpdy "dpdy" "a" single_precision;
        Fwidth "fwidth" "a" single_precision;
        DpdxCoarse "dpdx_coarse" "a" single_precision;
        DpdyCoarse "dpdy_coarse" "a" single_precision;
        FwidthCoarse "fwidth_coarse" "a" single_precision;
        DpdxFine "dpdx_fine" "a" single_precision;
        DpdyFine "dpdy_fine" "a" single_precision;
        FwidthFine "fwidth_fine" "a" single_precision;
        TextureLoad "texture_load" "texture, coordinates, [layer], [level or sample]" load;
        TextureSample "texture_sample" "texture, sampler, coordinates, [layer], [offset]" sample;
        TextureSampleBias "texture_sample_bias" "texture, sampler, coordinates, [layer], bias, [offset]" sample_bias;
        TextureSampleLevel "texture_sample_level" "texture, sampler, coordinates, [layer], level, [offset]" sample_level;
        TextureSampleGrad "texture_sample_grad" "texture, sampler, coordinates, [layer], ddx, ddy, [offset]" sample_grad;
        TextureSampleCompare "texture_sample_compare" "texture, sampler, coordinates, [layer], reference, [offset]" compare;
        TextureSampleCompareLevel "texture_sample_compare_level" "texture, sampler, coordinates, [layer], reference, [offset]" compare;
        TextureSampleBaseClampToEdge "texture_sample_base_clamp_to_edge" "texture, sampler, coordinates" sample_base;
        TextureGather "texture_gather" "[component], texture, sampler, coordinates, [layer], [offset]" gather;
        TextureGatherCompare "texture_gather_compare" "texture, sampler, coordinates, [layer], reference, [offset]" gather_compare;
    }
    // Two atomic loads may see different values, so they count as writes.
    Effects::READ | Effects::WRITE => {
        TextureStore "texture_store" "texture, coordinates, [layer], texel" store;
        AtomicLoad "atomic_load" "pointer" atomic::<0>;
        AtomicStore "atomic_store" "pointer, value" atomic_store;
        AtomicAdd "atomic_add" "pointer, value" atomic::<1>;
        AtomicSub "atomic_sub" "pointer, value" atomic::<1>;
        AtomicMax "atomic_max" "pointer, value" atomic_extreme;
        AtomicMin "atomic_min" "pointer, value" atomic_extreme;
        AtomicAnd "atomic_and" "pointer, value" atomic::<1>;
        AtomicOr "atomic_or" "pointer, value" atomic::<1>;
        AtomicXor "atomic_xor" "pointer, value" atomic::<1>;
        AtomicExchange "atomic_exchange" "pointer, value" atomic::<1>;
        AtomicCompareExchangeWeak "atomic_compare_exchange_weak" "pointer, comparator, value" compare_exchange;
        WorkgroupBarrier "workgroup_barrier" "" |_| Ok(None);
        StorageBarrier "storage_barrier" "" |_| Ok(None);
        TextureBarrier "texture_barrier" "" |_| Ok(None);
    }
}

impl Builtin {
    /// Inserts a call and gives its result, if it has one; or says what is wrong with the arguments.
    pub fn call(
        self,
        builder: &mut Builder<'_, '_>,
        arguments: &[Value],
    ) -> Result<Option<Value>, Diagnostic> {
        let result = Arguments::new(builder, arguments).check(self.signature()).map_err(|why| {
            Diagnostic::new(builder.ctx(), builder.location, format_args!("`{}` {why}", self.name()))
        })?;
        let call = builder.insert(BuiltinCall { builtin: self, arguments: arguments.to_vec(), result });
        Ok(builder.get(call).result())
    }

    /// Inserts a call and gives its result.
    ///
    /// # Panics
    /// If the arguments do not fit, or there is no result.
    #[track_caller]
    pub fn emit(self, builder: &mut Builder<'_, '_>, arguments: &[Value]) -> Value {
        self.call(builder, arguments)
            .expect("the call is invalid")
            .expect("the builtin has no result: use `call`")
    }
}

/// Calls a builtin function.
///
/// ```mlir
/// %v = arith.constant dense<1.5> : vector<3xf32>
/// %0 = shader.builtin_call dot(%v, %v) : (vector<3xf32>, vector<3xf32>) -> f32
/// ```
#[derive(Op)]
#[op(
    name = "shader.builtin_call",
    verify,
    format = "$builtin `` `(` $arguments `)` attr-dict `:` functional-type($arguments, $result)"
)]
pub struct BuiltinCall {
    /// The function.
    #[attr]
    pub builtin: Builtin,
    /// What it takes.
    #[operand]
    pub arguments: Vec<Value>,
    /// What it gives.
    #[result]
    pub result: Option<Type>,
}

impl Verify for BuiltinCallRef<'_> {
    fn verify(self) -> VerifyResult {
        let (builtin, values) = (self.builtin(), self.arguments().iter().collect::<SmallVec<[_; 8]>>());
        Arguments::new(self.ir(), &values).verify(*self, || builtin.name(), builtin.signature())
    }
}

#[op_interface]
impl<'ir> MemoryEffects<'ir> for BuiltinCallRef<'ir> {
    fn report_effects(self, report: &mut dyn FnMut(Effects, Option<Value>)) {
        Some(self.builtin().effects())
            .filter(|effects| !effects.is_empty())
            .inspect(|&effects| report(effects, None));
    }
}

#[op_interface]
impl<'ir> Fold<'ir> for BuiltinCallRef<'ir> {
    fn fold(self) -> Option<Folded> {
        let arguments = Some(self.arguments()).filter(|_| self.builtin() == Builtin::Select)?;
        let condition = self.constant_of(arguments.at(2))?.to_i64(self.ctx())?;
        Some(arguments.at(usize::from(condition != 0)).into())
    }
}
