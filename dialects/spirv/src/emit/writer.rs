//! The state of one binary, and the instructions that every op builds on.

use std::fmt::Display;

use hashbrown::hash_table::Entry;
use opweave::prelude::*;
use smallvec::SmallVec;
use spirv::{AddressingModel, Capability, Decoration, GlslStd450Op, MemoryModel, Op, Word};

use super::flow::Exits;
use super::section::{Section, Sections};
use super::tables::Tables;
use super::{EmitResult, Emitter};
use crate::target;

/// SPIR-V's limit on ids.
const MAX_BOUND: Word = 0x3F_FFFF;
/// 2^64 over the golden ratio, which spreads small numbers well.
const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;

/// Writes a binary. An op's [`EmitSpirv`](super::EmitSpirv) gets one that stands where the op's instructions go.
pub struct Writer<'ir> {
    pub(super) ir: &'ir Ir<'ir>,
    /// Where errors are reported.
    pub(super) op: OpRef<'ir>,
    pub(super) bound: Word,
    pub(super) minor_version: u32,
    capabilities: SmallVec<[Capability; 8]>,
    glsl: Option<Word>,
    /// Whether the current function is [`PRECISE`](super::PRECISE).
    pub(super) is_precise: bool,

    pub(super) out: Sections,
    pub(super) tables: Tables,

    /// The position of the current function.
    pub(super) function: usize,
    /// The number of local variables so far.
    pub(super) locals: u32,
    /// A function that does nothing but `OpKill`, once one is needed.
    pub(super) kill: Option<Word>,

    /// The current block.
    pub(super) label: Word,
    pub(super) exits: Exits,
}

impl<'ir> Writer<'ir> {
    /// The writer takes over the memory of `spare`.
    pub(super) fn new(ir: &'ir Ir<'ir>, spare: Emitter) -> Self {
        let mut this = Self {
            ir,
            op: ir.root(),
            bound: 1,
            minor_version: target::minor_version(ir.ctx()),
            capabilities: SmallVec::from_elem(Capability::Shader, 1),
            glsl: None,
            is_precise: false,
            out: spare.out,
            tables: spare.tables,
            function: 0,
            locals: 0,
            kill: None,
            label: 0,
            exits: Exits::default(),
        };
        this.out.reset(ir.op_capacity());
        this.tables.reset(ir);
        this
    }

    /// The context of the module.
    pub fn ctx(&self) -> &'ir Context {
        self.ir.ctx()
    }

    /// An error that says why the current op cannot be written.
    #[cold]
    pub fn refuse(&self, why: impl Display) -> Diagnostic {
        self.op.error(format_args!("cannot be written as SPIR-V: {why}"))
    }

    /// An id that nothing has yet.
    #[inline]
    pub fn fresh_id(&mut self) -> Word {
        self.bound += 1;
        self.bound - 1
    }

    /// The id of a value.
    ///
    /// # Panics
    /// If the op that gives it did not define it.
    #[inline]
    pub fn id(&self, value: Value) -> Word {
        let id = self.tables.ids[value.index()];
        assert!(id != 0, "an op has not defined its result");
        id
    }

    /// The id of each value.
    #[inline]
    pub fn ids(&self, values: Values<'_>) -> SmallVec<[Word; 8]> {
        let mut ids = SmallVec::new();
        values.iter().for_each(|value| ids.push(self.id(value)));
        ids
    }

    /// Says which id holds a value.
    #[inline]
    pub fn define(&mut self, value: Value, id: Word) {
        self.tables.ids[value.index()] = id;
    }

    /// The id of the declaration with these operands, and whether it is new. `ty` is that of a constant.
    pub(super) fn merged(&mut self, op: Op, ty: Option<Word>, operands: &[Word]) -> (Word, bool) {
        let mix = |hash: u64, &word: &Word| (hash.rotate_left(26) ^ u64::from(word)).wrapping_mul(MULTIPLIER);
        let hash = operands.iter().fold(mix((op as u64) << 16, &ty.unwrap_or(0)), mix);
        let (hash, words, id_at) =
            ((hash >> 32) as u32, &self.out.declarations.words, 1 + usize::from(ty.is_some()));
        let widen = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let header = ((id_at + 1 + operands.len()) as Word) << 16 | op as Word;
        let is_same = |&(_, start): &(u32, u32)| {
            let start = start as usize;
            words[start] == header
                && ty.is_none_or(|ty| words[start + 1] == ty)
                && operands.iter().zip(&words[start + id_at + 1..]).all(|(a, b)| a == b)
        };
        match self.tables.merged.entry(widen(hash), is_same, |&(hash, _)| widen(hash)) {
            Entry::Occupied(found) => return (words[found.get().1 as usize + id_at], false),
            Entry::Vacant(free) => free.insert((hash, words.len() as u32)),
        };
        let id = self.fresh_id();
        match ty {
            Some(ty) => self.out.declarations.push(op, [ty, id], operands),
            None => self.out.declarations.push(op, [id], operands),
        }
        (id, true)
    }

    /// Declares a capability, if the target has it.
    pub fn require(&mut self, capability: Capability) -> EmitResult {
        if !self.capabilities.contains(&capability) {
            target::check(self.op, capability)?;
            self.capabilities.push(capability);
        }
        Ok(())
    }

    /// Writes an instruction that has no result.
    #[inline]
    pub fn instruction(&mut self, op: Op, operands: &[Word]) {
        self.out.body.push(op, [], operands);
    }

    /// Writes an instruction, and gives the id of its result.
    #[inline]
    pub fn compute(&mut self, op: Op, ty: Type, operands: &[Word]) -> EmitResult<Word> {
        let id = self.begin_computing(op, ty, operands.len())?;
        operands.iter().for_each(|&word| self.out.body.words.push(word));
        Ok(id)
    }

    /// Like [`compute`](Self::compute), on the ids of these values.
    pub fn compute_from(&mut self, op: Op, ty: Type, operands: Values<'_>) -> EmitResult<Word> {
        let id = self.begin_computing(op, ty, operands.len())?;
        for operand in operands {
            let operand = self.id(operand);
            self.out.body.words.push(operand);
        }
        Ok(id)
    }

    #[inline(always)]
    fn begin_computing(&mut self, op: Op, ty: Type, operands: usize) -> EmitResult<Word> {
        let (ty, id) = (self.ty(ty)?, self.fresh_id());
        self.out.body.begin(op, [ty, id], operands);
        if self.is_precise && matches!(op, Op::FAdd | Op::FSub | Op::FMul | Op::FDiv | Op::FRem | Op::FNegate)
        {
            self.decorate(id, Decoration::NoContraction, &[]);
        }
        Ok(id)
    }

    /// Writes an instruction of `GLSL.std.450`, and gives the id of its result.
    pub fn extended(&mut self, op: GlslStd450Op, ty: Type, operands: &[Word]) -> EmitResult<Word> {
        let set = self.glsl.unwrap_or_else(|| self.fresh_id());
        self.glsl = Some(set);
        let (ty, id) = (self.ty(ty)?, self.fresh_id());
        self.out.body.push(Op::ExtInst, [ty, id, set, op as Word], operands);
        Ok(id)
    }

    /// Checks SPIR-V's limits on all that has been written.
    #[inline]
    pub(super) fn check_limits(&self) -> EmitResult {
        if self.out.body.overflowed | self.out.declarations.overflowed | self.out.entry_points.overflowed {
            return Err(self.refuse("an instruction has at most 65535 words"));
        }
        if self.bound > MAX_BOUND { Err(self.refuse("the module needs too many ids")) } else { Ok(()) }
    }

    /// Names an id for debuggers, if the name can be a string of SPIR-V.
    pub(super) fn name(&mut self, id: Word, name: Name) {
        let text = name.text(self.ctx());
        if is_plain(text) {
            self.out.names.push_text(Op::Name, [id], text, &[]);
        }
    }

    /// Joins the sections.
    pub(super) fn finish(&self) -> Vec<Word> {
        let (sections, mut out) = (self.out.finished(), Section::default());
        out.reset(64 + sections.iter().map(|words| words.len()).sum::<usize>());
        out.words.extend([spirv::MAGIC_NUMBER, 1 << 16 | self.minor_version << 8, 0, self.bound, 0]);
        self.capabilities.iter().for_each(|&capability| out.push(Op::Capability, [capability as Word], &[]));
        let mut extensions: Vec<_> =
            self.capabilities.iter().copied().filter_map(target::extension).collect();
        extensions.sort_unstable();
        extensions.dedup();
        extensions.iter().for_each(|name| out.push_text(Op::Extension, [], name.as_bytes(), &[]));
        if let Some(set) = self.glsl {
            out.push_text(Op::ExtInstImport, [set], b"GLSL.std.450", &[]);
        }
        out.push(Op::MemoryModel, [AddressingModel::Logical as Word, MemoryModel::GLSL450 as Word], &[]);
        sections.iter().for_each(|words| out.words.extend_from_slice(words));
        out.words
    }
}

/// Whether SPIR-V can hold a name as it is.
pub(super) fn is_plain(text: &[u8]) -> bool {
    let is_ascii = text.iter().all(|&byte| byte.cast_signed() > 0);
    text.len() <= usize::from(u16::MAX)
        && (is_ascii || !text.contains(&0) && std::str::from_utf8(text).is_ok())
}
