//! What [`derive(Op)`](macro@crate::Op) emits: an op described as constant data.
//!
//! One verifier, one parser and one printer serve all ops by reading their schemas, so a dialect compiles
//! hardly any code of its own.

mod attr_value;
mod declaration;
mod enumeration;
pub(crate) mod expansion;
mod field;
mod field_type;
mod keyed;
mod keyed_entries;
mod layout;
mod property;
mod syntax_ref;
mod table;
mod typed_field;

use std::fmt;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

pub use attr_value::{
    ArrayOf, ArrayView, AttrCodec, AttrValue, FlatSymbolRef, IndexAttr, Signed, SymbolName,
};
pub(crate) use declaration::OpDeclaration;
pub(crate) use enumeration::{CaseAttr, enum_from_attr, enum_to_attr, list_cases};
pub use enumeration::{EnumStorage, Enumeration, Flags};
pub(crate) use field::Position;
pub use field::{Arity, Field, FieldKey, FieldKind, FieldSchema, TypeList, TypeRule};
pub use field_type::{FieldType, Inferred, Settable, role};
pub use keyed::{Either, Keyed, KeyedRef, Payload, Tagged, TaggedValues};
pub use keyed_entries::{Entry, EntryCounts, EntryRef, KeyedShape};
pub(crate) use keyed_entries::{Side, SideArrays};
pub(crate) use layout::{FieldInfo, Groups, Layout, ValuePosition, WellKnown};
pub use syntax_ref::SyntaxRef;
pub use table::SchemaTable;
pub use typed_field::{
    AttrField, AttrRole, GroupView, OperandField, RegionField, ResultField, SuccessorField, TypedField,
    UnitField, ViewOf,
};

use crate::Context;
use crate::attrs::Attr;
use crate::ir::{OpRef, OpState, OpView};

/// The struct that declares an operation, and from which one is built.
#[diagnostic::on_unimplemented(message = "`{Self}` is not an operation", note = "add `#[derive(Op)]` to it")]
pub trait OpDef: Sized + 'static {
    /// The typed view.
    type View<'ir>: OpView<'ir, Def = Self>;

    /// For checks at compile time, which cannot read the schema.
    #[doc(hidden)]
    const DECLARATION: &'static OpDeclaration;

    /// What the declaration says.
    fn schema() -> &'static OpSchema;

    /// For generated code, which has checked the kind.
    #[doc(hidden)]
    fn view(op: OpRef<'_>) -> Self::View<'_>;

    /// Appends each field to `state`.
    #[doc(hidden)]
    fn build(self, ctx: &Context, state: &mut OpState);
}

bitflags::bitflags! {
    /// Facts about every op of a kind. In `#[op(traits(...))]` they are written in lower case.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Traits: u32 {
        /// It ends a block.
        const TERMINATOR = 1;
        /// Its regions use no value from outside.
        const ISOLATED = 1 << 1;
        /// It has no effect besides its results. It may still have undefined behaviour, as a division does.
        const PURE = 1 << 2;
        /// The order of its operands does not matter.
        const COMMUTATIVE = 1 << 3;
        /// Its attribute `sym_name` names it in the symbol table around it.
        const SYMBOL = 1 << 4;
        /// The ops in its block may be symbols.
        const SYMBOL_TABLE = 1 << 5;
        /// Each of its regions has at most one block.
        const SINGLE_BLOCK = 1 << 6;
        /// In its regions, a value may be used before its definition.
        const GRAPH_REGION = 1 << 7;
        /// A region of one block needs no terminator.
        const NO_TERMINATOR = 1 << 8;
        /// On vectors and tensors it acts element by element, so their shapes agree.
        const ELEMENTWISE = 1 << 9;
        /// Its result is its attribute `value`.
        const CONSTANT = 1 << 10;
        /// All its optional and variadic operand fields have one length, so it prints no segment sizes.
        const SAME_SIZE_OPERANDS = 1 << 11;
        /// All its optional and variadic result fields have one length, so it prints no segment sizes.
        const SAME_SIZE_RESULTS = 1 << 12;
        /// It prints `operandSegmentSizes` even if at most one field varies in length.
        const SIZED_SEGMENTS = 1 << 13;
        /// Its regions take no arguments.
        const NO_REGION_ARGUMENTS = 1 << 14;
        /// Its effects are those of the ops in its regions.
        const RECURSIVE_EFFECTS = 1 << 15;
        /// It hands its operands back to the op around it, or to that op's caller.
        const RETURN_LIKE = 1 << 16;
        /// Its result is poison.
        const POISON = 1 << 17;
        /// What its regions allocate on the stack is freed when control leaves them.
        const ALLOCATION_SCOPE = 1 << 18;
        /// Whatever its operands are, it finishes and has no undefined behaviour, so a pass may run it early.
        const SPECULATABLE = 1 << 19;
        /// Generic form shows its attributes among the discardable ones, as for a dialect of MLIR without properties.
        const NO_PROPERTIES = 1 << 20;
        /// As in an isolated op, the values directly in its regions are symbols for `affine` ops.
        const AFFINE_SCOPE = 1 << 21;
    }
}

/// One kind of operation. Each has one schema, so schemas compare by address.
// A program writes to all schemas at its start and uses few, so the large parts lie elsewhere.
pub struct OpSchema {
    /// What its struct says.
    pub(crate) declaration: &'static OpDeclaration,
    // Copies: the first is read of all ops at the start, and the second very often.
    name: &'static str,
    traits: Traits,
    words: Words,
    number: AtomicU32,
    layout: OnceLock<Box<Layout>>,
}

/// Where each part of an op's words begins. The properties come first.
#[derive(Clone, Copy)]
pub(crate) struct Words {
    pub(crate) operand_ends: u32,
    pub(crate) result_ends: u32,
    pub(crate) regions: u32,
}

static UNREGISTERED: OpSchema = OpSchema::new(&OpDeclaration {
    fields: &[
        FieldSchema::hidden(<Option<Attr> as FieldType<role::Attribute>>::KIND),
        FieldSchema::hidden(<Option<Attr> as FieldType<role::Attribute>>::KIND),
        FieldSchema::hidden(FieldKind::Operand(Arity::Many)),
        FieldSchema::hidden(FieldKind::Result(Arity::Many)),
        FieldSchema::hidden(FieldKind::Region(Arity::Many)),
        FieldSchema::hidden(FieldKind::Successor(Arity::Many)),
    ],
    ..OpDeclaration::named("")
});

impl OpSchema {
    /// For generated code.
    #[doc(hidden)]
    pub const fn new(declaration: &'static OpDeclaration) -> Self {
        let size = Position::after(declaration.fields);
        let (operands_vary, results_vary) = field::varies(declaration.fields);
        let stores_operand_ends = operands_vary || declaration.traits.contains(Traits::SIZED_SEGMENTS);
        let operand_ends = size.property as u32;
        let result_ends = operand_ends + if stores_operand_ends { size.operand as u32 } else { 0 };
        let regions = result_ends + if results_vary { size.result as u32 } else { 0 };
        let words = Words { operand_ends, result_ends, regions };
        Self {
            declaration,
            name: declaration.name,
            traits: declaration.traits,
            words,
            number: AtomicU32::new(0),
            layout: OnceLock::new(),
        }
    }

    /// The schema of all unregistered ops. Its two properties are the name, and what `<...>` holds.
    #[inline]
    pub(crate) fn unregistered() -> &'static Self {
        &UNREGISTERED
    }

    /// The name with its dialect.
    #[inline]
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The traits.
    #[inline]
    pub fn traits(&self) -> Traits {
        self.traits
    }

    /// A small number that no other kind of op in the program has, for tables on the side. Unregistered ops
    /// have zero. It is valid once a context exists, and may differ from build to build.
    #[inline]
    pub fn number(&self) -> u32 {
        self.number.load(Ordering::Relaxed)
    }

    pub(crate) fn set_number(&self, number: u32) {
        self.number.store(number, Ordering::Relaxed);
    }

    /// The fields, with those of groups spliced in.
    pub fn fields(&'static self) -> impl Iterator<Item = (Field, &'static FieldSchema)> + Clone {
        self.layout().fields.iter().map(|info| (info.at.into(), info.schema))
    }

    #[inline]
    pub(crate) fn words(&self) -> Words {
        self.words
    }

    #[inline]
    pub(crate) fn layout(&'static self) -> &'static Layout {
        self.layout.get_or_init(|| Box::new(Layout::new(self)))
    }

    /// What a property holds when nothing is given.
    #[inline]
    pub(crate) fn initial_property(&'static self, ctx: &Context, slot: usize) -> Option<Attr> {
        self.layout().properties[slot].is_required.then(|| ctx.defaults(self)[slot])?
    }
}

impl fmt::Debug for OpSchema {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("OpSchema").field(&self.name()).finish()
    }
}
