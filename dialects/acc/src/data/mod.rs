//! The ops that a data clause becomes: one before its construct, and perhaps one after.

mod bounds;
mod entry;
mod exit;
mod rules;
mod syntax;

pub use bounds::*;
pub use entry::*;
pub use exit::*;
use opweave::prelude::*;
use opweave::schema::Flags;

use crate::{AsyncClause, DataBounds, DataClause, Modifier};

/// What every data op says besides its variable and its clause.
#[derive(Group)]
pub struct Transfer {
    /// The section of each dimension, innermost first. Without any, the whole variable.
    #[operand(DataBounds)]
    pub bounds: Vec<Value>,
    /// The queue to run on; without a value, the default one.
    #[operand(IntOrIndex, name = "asyncOperands", keywords = "asyncOnly")]
    pub asynchronous: AsyncClause,
    /// Whether it belongs to a construct with a region, and so counts among the structured references.
    #[attr(default = true)]
    pub structured: bool,
    /// Whether the compiler added the clause.
    #[attr(default = false)]
    pub implicit: bool,
    /// The clause's modifiers.
    #[attr(default)]
    pub modifiers: Flags<Modifier>,
    /// The variable as the source program spells it.
    #[attr(name = "name")]
    pub source_text: Option<String>,
}

impl Default for Transfer {
    fn default() -> Self {
        Self {
            bounds: Vec::new(),
            asynchronous: Keyed::default(),
            structured: true,
            implicit: false,
            modifiers: Flags::NONE,
            source_text: None,
        }
    }
}

/// An op that does for one variable what a data clause asks at the entry or at the exit of its construct.
#[op_interface]
pub trait DataAction<'ir> {
    /// The clause that it comes from.
    fn source_clause(self) -> DataClause;

    /// Its section, its queue and its flags.
    fn details(self) -> TransferRef<'ir>;

    /// The variable on the device: the result of an entry op, or the operand of an exit op.
    fn device_variable(self) -> Value;

    /// The variable on the host and the type of its contents, unless the op does not touch the host.
    fn host_variable(self) -> Option<(Value, Type)>;
}

impl<'ir> DataActionRef<'ir> {
    /// Whether it comes before its construct.
    pub fn is_entry(self) -> bool {
        !self.results().is_empty()
    }

    /// The exit ops that take the result of this entry op.
    pub fn exits(self) -> impl Iterator<Item = Self> {
        let uses = self.results().iter().flat_map(move |result| self.ir().value(result).uses());
        uses.filter(|operand| operand.index == 0)
            .filter_map(|operand| operand.user.cast::<Self>())
            .filter(|user| !user.is_entry())
    }

    /// The entry ops among the operands of a construct.
    pub fn entries_of(construct: OpRef<'ir>) -> impl Iterator<Item = Self> {
        construct.operands().iter().filter_map(move |value| construct.ir().value(value).defined_by())
    }
}
