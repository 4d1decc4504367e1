//! What a writer has learned about its module. It borrows nothing, so its memory can serve the next module.

use foldhash::HashMap;
use opweave::prelude::*;
use smallvec::SmallVec;
use spirv::Word;

use super::exact::Instance;
use super::function::{Function, Reference};
use super::variables::Variable;
use crate::shader::Stage;

/// What a name of the module stands for.
#[derive(Clone, Copy)]
pub(super) struct Symbol {
    pub(super) op: Op,
    /// Its position among the functions or the variables, once something has reached it.
    pub(super) position: Option<usize>,
}

#[derive(Default)]
pub(super) struct Tables {
    /// The id of each value, by its index.
    pub(super) ids: Vec<Word>,
    pub(super) types: HashMap<Type, Word>,
    /// Declarations that must or may be merged, by their opcode, type and operands.
    pub(super) merged: HashMap<(Word, Word, SmallVec<[Word; 4]>), Word>,
    pub(super) attrs: HashMap<Attr, Word>,
    /// Whether each id is a constant, as far as the last constant.
    pub(super) constant_ids: Vec<bool>,
    /// The arrays and structs as buffers hold them.
    pub(super) buffer_types: HashMap<Type, Word>,
    /// The block of each sampled image, by its id.
    pub(super) sampled_images: HashMap<Word, Word>,

    pub(super) symbols: HashMap<Name, Symbol>,
    pub(super) variables: Vec<Variable>,
    pub(super) functions: Vec<Function>,
    /// The stage of each entry point. Their functions come first.
    pub(super) stages: Vec<Stage>,
    pub(super) routines: Vec<Instance>,
    /// Those of each function, one after the other.
    pub(super) references: Vec<Reference>,
}

impl Tables {
    /// Makes them empty, with room for what a module of this size mostly needs. Large ones repeat themselves.
    pub(super) fn reset(&mut self, ir: &Ir<'_>) {
        let usual = ir.op_capacity().clamp(112, 1024);
        self.ids.clear();
        self.ids.resize(ir.value_capacity(), 0);
        self.types.clear();
        self.types.reserve(usual / 4);
        self.merged.clear();
        self.merged.reserve(usual / 2);
        self.attrs.clear();
        self.attrs.reserve(usual / 8);
        reset(&mut self.constant_ids, 2 * ir.op_capacity());
        self.buffer_types.clear();
        self.stages.clear();
        self.routines.clear();
        self.sampled_images.clear();
        self.symbols.clear();
        self.symbols.reserve(14);
        reset(&mut self.variables, 14);
        reset(&mut self.functions, 4);
        reset(&mut self.references, 32);
    }
}

#[inline]
pub(super) fn reset<T>(items: &mut Vec<T>, room: usize) {
    items.clear();
    items.reserve(room);
}
