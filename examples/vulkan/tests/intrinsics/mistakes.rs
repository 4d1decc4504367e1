//! Each mistake of a lowering that `spirv-val` lets through is put into the binary of a check, which must then fail.

use spirv::Op::{self, *};
use spirv::{Capability as Need, ImageOperands as Mask};

use crate::binary::{Binary, Instruction};
use crate::{Check, arithmetic, atomics, textures};

/// `complaint` is part of what the check must say.
#[track_caller]
fn expect_caught(check: &Check, complaint: &str, mistake: impl FnOnce(&mut Binary)) {
    let mut binary = check.compile(false);
    assert_eq!(check.fault(&binary), None);
    mistake(&mut binary);
    let fault = check.fault(&binary).expect("the mistake goes unnoticed");
    assert!(fault.contains(complaint), "{fault}");
}

/// A mistake in each instruction of a kind.
fn in_each(opcode: Op, change: impl Fn(&mut Instruction)) -> impl FnOnce(&mut Binary) {
    move |binary| binary.instructions.iter_mut().filter(|each| each.opcode == opcode).for_each(change)
}

macro_rules! mistakes {
    ($($name:ident: $check:expr, $complaint:literal, $mistake:expr;)*) => {$(
        #[test]
        #[ignore = "needs a Vulkan driver and spirv-val"]
        fn $name() {
            expect_caught(&$check, $complaint, $mistake);
        }
    )*};
}

// An instruction's first two words are the type of its result and that result.
mistakes! {
    signed_maximum_of_unsigned: atomics::extremes(), "u32_cell", in_each(AtomicUMax, |max| max.opcode = AtomicSMax);
    signed_minimum_of_unsigned: atomics::extremes(), "u32_cell", in_each(AtomicUMin, |min| min.opcode = AtomicSMin);
    unsigned_maximum_of_signed: atomics::extremes(), "i32_cell", in_each(AtomicSMax, |max| max.opcode = AtomicUMax);
    unsigned_minimum_of_signed: atomics::extremes(), "i32_cell", in_each(AtomicSMin, |min| min.opcode = AtomicUMin);
    comparator_before_value: atomics::compare_exchanges(), "atomicLoad", in_each(AtomicCompareExchange, |call| call.words.swap(6, 7));
    select_of_false_before_true: arithmetic::selects(), "select", in_each(Select, |select| select.words.swap(3, 4));
    vector_times_matrix_turned: arithmetic::square_matrices(), "w * m", in_each(VectorTimesMatrix, |product| {
        product.opcode = MatrixTimesVector;
        product.words.swap(2, 3);
    });
    matrix_times_vector_turned: arithmetic::square_matrices(), "m * v", in_each(MatrixTimesVector, |product| {
        product.opcode = VectorTimesMatrix;
        product.words.swap(2, 3);
    });
    matrices_turned: arithmetic::square_matrices(), "m * n", in_each(MatrixTimesMatrix, |product| product.words.swap(2, 3));
    level_before_reference: textures::comparisons(), "textureSampleCompareLevel", in_each(ImageSampleDrefExplicitLod, |sample| {
        sample.words.swap(4, 6);
    });
    gradients_swapped: textures::explicit_levels(), "out of order", in_each(ImageSampleExplicitLod, |sample| {
        if sample.words[4] & Mask::GRAD.bits() != 0 {
            sample.words.swap(5, 6);
        }
    });
    neither_level_nor_gradients: textures::explicit_levels(), "either a level", in_each(ImageSampleExplicitLod, |sample| {
        if sample.words[4] == (Mask::LOD | Mask::CONST_OFFSET).bits() {
            sample.words.splice(4..6, [Mask::CONST_OFFSET.bits()]);
        }
    });
    level_of_a_multisampled_fetch: textures::fetches(), "takes no level", in_each(ImageFetch, |fetch| {
        if fetch.words[4] == Mask::SAMPLE.bits() {
            fetch.words[4] |= Mask::LOD.bits();
            fetch.words.push(fetch.words[5]);
        }
    });
    cube_array_without_capability: textures::cube_arrays(), "needs its capability", |binary: &mut Binary| {
        binary.instructions.retain(|each| each.opcode != Capability || each.words != [Need::SampledCubeArray as u32]);
    };
}
