//! The state of one binary, and the instructions that every op builds on.

use std::cell::OnceCell;
use std::collections::hash_map::Entry;
use std::fmt::Display;

use opweave::prelude::*;
use smallvec::SmallVec;
use spirv::{AddressingModel, Capability, Decoration, GlslStd450Op, MemoryModel, Op, Word};

use super::discard::Demotion;
use super::flow::Exits;
use super::section::{Section, Sections};
use super::tables::Tables;
use super::{EmitResult, Emitter};
use crate::spv::Opcode;
use crate::target;

/// SPIR-V's limit on ids.
const MAX_BOUND: Word = 0x3F_FFFF;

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
    pub(super) demotion: Option<Demotion>,
    /// The op that makes an `index` take 64 bits, once an `index` has been met.
    pub(super) wide_use: OnceCell<Option<opweave::ir::Op>>,
    /// The width of each float type that has been declared.
    pub(super) float_widths: SmallVec<[u32; 3]>,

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
            demotion: None,
            wide_use: OnceCell::new(),
            float_widths: SmallVec::new(),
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
        match self.tables.merged.entry((op as Word, ty.unwrap_or(0), SmallVec::from_slice(operands))) {
            Entry::Occupied(found) => return (*found.get(), false),
            Entry::Vacant(free) => free.insert(self.bound),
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
        if self.is_precise && may_be_contracted(op.into()) {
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
        if self.is_precise && may_be_contracted(op.into()) {
            self.decorate(id, Decoration::NoContraction, &[]);
        }
        Ok(id)
    }

    /// Writes an instruction of either set.
    pub(super) fn apply(
        &mut self,
        opcode: impl Into<Opcode>,
        ty: Type,
        operands: &[Word],
    ) -> EmitResult<Word> {
        match opcode.into() {
            Opcode::Core(op) => self.compute(op, ty, operands),
            Opcode::Glsl(op) => self.extended(op, ty, operands),
        }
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

/// Whether an instruction adds or multiplies floats, which a driver may fuse with others or regroup.
fn may_be_contracted(opcode: Opcode) -> bool {
    use {GlslStd450Op::*, Op::*};
    match opcode {
        Opcode::Core(op) => {
            matches!(op, FAdd | FSub | FMul | FDiv | FRem | FMod | FNegate | Dot | OuterProduct)
                || matches!(op, VectorTimesScalar | VectorTimesMatrix)
                || matches!(op, MatrixTimesScalar | MatrixTimesVector | MatrixTimesMatrix)
        }
        Opcode::Glsl(op) => {
            matches!(op, Fma | FMix | SmoothStep | Fract | Degrees | Radians | Determinant | MatrixInverse)
                || matches!(op, Cross | Length | Distance | Normalize | FaceForward | Reflect | Refract)
        }
    }
}

/// Whether SPIR-V can hold a name as it is.
pub(super) fn is_plain(text: &[u8]) -> bool {
    let is_ascii = text.iter().all(|&byte| byte.cast_signed() > 0);
    text.len() <= usize::from(u16::MAX)
        && (is_ascii || !text.contains(&0) && std::str::from_utf8(text).is_ok())
}
