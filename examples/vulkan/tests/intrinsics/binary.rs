//! A binary as a list of instructions, and the rules on it that values cannot show.

use spirv::{Capability, Dim, ImageOperands as Mask, Op};

const HEADER_WORDS: usize = 5;

#[derive(Clone, PartialEq)]
pub struct Instruction {
    pub opcode: Op,
    /// The type of its result, the result, and then its operands, as far as it has each.
    pub words: Vec<u32>,
}

#[derive(Clone, PartialEq)]
pub struct Binary {
    header: Vec<u32>,
    pub instructions: Vec<Instruction>,
}

impl Binary {
    pub fn new(words: &[u32]) -> Self {
        let ((header, mut rest), mut instructions) = (words.split_at(HEADER_WORDS), Vec::new());
        while let Some(&first) = rest.first() {
            let words = rest.split_off(..(first >> 16) as usize).unwrap()[1..].to_vec();
            instructions.push(Instruction { opcode: Op::from_u32(first & 0xFFFF).unwrap(), words });
        }
        Self { header: header.to_vec(), instructions }
    }

    pub fn words(&self) -> Vec<u32> {
        let mut all = self.header.clone();
        for Instruction { opcode, words } in &self.instructions {
            all.push((words.len() as u32 + 1) << 16 | *opcode as u32);
            all.extend(words);
        }
        all
    }

    /// The words of each instruction of a kind.
    pub fn all(&self, opcode: Op) -> impl Iterator<Item = &[u32]> {
        self.instructions.iter().filter(move |each| each.opcode == opcode).map(|each| &each.words[..])
    }

    /// Whether a lane of a constant vector is zero.
    fn is_zero(&self, vector: u32, lane: usize) -> bool {
        let lane =
            self.all(Op::ConstantComposite).find(|words| words[1] == vector).expect("it is a constant")
                [2 + lane];
        self.all(Op::Constant).any(|words| words[1..] == [lane, 0])
            || self.all(Op::ConstantNull).any(|words| words[1] == lane)
    }

    /// A mistake that `spirv-val` lets through and that no value shows: what a driver makes of it is undefined, or
    /// the same as without it.
    pub fn broken_rule(&self) -> Option<&'static str> {
        let mask = |word: Option<&u32>| Mask::from_bits_retain(word.copied().unwrap_or(0));
        let samples = self.all(Op::ImageSampleExplicitLod).map(|words| &words[4..]);
        for operands in samples.chain(self.all(Op::ImageSampleDrefExplicitLod).map(|words| &words[5..])) {
            let has_gradients = mask(operands.first()).contains(Mask::GRAD);
            if has_gradients == mask(operands.first()).contains(Mask::LOD) {
                return Some("an explicit sample needs either a level or gradients");
            }
            // The level depends on both gradients alike. So the checks give the first along x, and the second along y.
            if has_gradients && !(self.is_zero(operands[1], 1) && self.is_zero(operands[2], 0)) {
                return Some("the gradients are out of order");
            }
        }
        if self.all(Op::ImageFetch).any(|words| mask(words.get(4)).contains(Mask::SAMPLE | Mask::LOD)) {
            return Some("a multisampled fetch takes no level");
        }
        let has_cube_array =
            self.all(Op::TypeImage).any(|words| words[2] == Dim::DimCube as u32 && words[4] == 1);
        let is_declared =
            self.all(Op::Capability).any(|words| words == [Capability::SampledCubeArray as u32]);
        (has_cube_array && !is_declared).then_some("a cube array needs its capability")
    }
}
