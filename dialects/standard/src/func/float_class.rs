//! LLVM's `nofpclass`: the classes of floats that a parameter or a result never is.
//!
//! A function or a call says so in the dictionary of that parameter or result, as MLIR's `llvm` dialect does:
//! `func.func private @abs(f32) -> (f32 {llvm.nofpclass = 60})`. Anything but a valid mask there promises nothing.

use opweave::effects::{CallLike, CallLikeRef, CallableRef, Callee};
use opweave::prelude::*;
use opweave::schema::Flags;

use super::{CallIndirectRef, CallRef};

/// The name of the attribute that holds a set of [`FloatClass`].
pub const NOFPCLASS: &str = "llvm.nofpclass";

/// The ten classes of floats, with LLVM's bits, and their usual groups.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(integer = 64, flags = "|")]
pub enum FloatClass {
    /// No class.
    None = 0,
    /// A signalling NaN.
    Snan = 1,
    /// A quiet NaN.
    Qnan = 1 << 1,
    /// Negative infinity.
    Ninf = 1 << 2,
    /// A negative normal number.
    Nnorm = 1 << 3,
    /// A negative subnormal number.
    Nsub = 1 << 4,
    /// Negative zero.
    Nzero = 1 << 5,
    /// Positive zero.
    Pzero = 1 << 6,
    /// A positive subnormal number.
    Psub = 1 << 7,
    /// A positive normal number.
    Pnorm = 1 << 8,
    /// Positive infinity.
    Pinf = 1 << 9,
    /// Either NaN.
    Nan = 0b00_0000_0011,
    /// Either infinity.
    Inf = 0b10_0000_0100,
    /// A normal number of either sign.
    Norm = 0b01_0000_1000,
    /// A subnormal number of either sign.
    Sub = 0b00_1001_0000,
    /// Either zero.
    Zero = 0b00_0110_0000,
    /// Any float.
    All = 0b11_1111_1111,
}

/// A call whose arguments and results may have attributes, in `arg_attrs` and `res_attrs` as a function's do.
///
/// Both the call and the function may make promises, and all of them hold.
#[op_interface]
pub trait CallAttributes<'ir>: CallLike<'ir> {
    /// The function that it calls, unless that is only known at run time.
    fn resolved_callee(self) -> Option<CallableRef<'ir>> {
        match self.target() {
            Callee::Symbol(path) => self.op().resolve_symbol(path)?.cast(),
            Callee::Value(_) => None,
        }
    }

    /// The classes that the argument at `index` never is.
    fn parameter_nofpclass(self, index: usize) -> Flags<FloatClass> {
        promised(self.op(), self.resolved_callee(), PARAMETERS, index)
    }

    /// The classes that the result at `index` never is.
    fn result_nofpclass(self, index: usize) -> Flags<FloatClass> {
        promised(self.op(), self.resolved_callee(), RESULTS, index)
    }
}

#[op_interface]
impl<'ir> CallAttributes<'ir> for CallRef<'ir> {}

#[op_interface]
impl<'ir> CallAttributes<'ir> for CallIndirectRef<'ir> {}

/// The classes that a value never is, or that none of its elements is, if it is a result of a call or a parameter
/// of a function.
pub fn nofpclass(value: ValueRef<'_>) -> Flags<FloatClass> {
    let classes = match value.def() {
        ValueDef::Result(op, index) => {
            op.cast::<CallAttributesRef<'_>>().map(|call| call.result_nofpclass(index))
        }
        ValueDef::Argument(block, index) => block.parent().and_then(|owner| {
            let body = owner.cast::<CallableRef<'_>>()?.callable_body()?;
            (body.entry() == Some(block)).then(|| stated(owner, PARAMETERS, index))?
        }),
    };
    classes.unwrap_or_default()
}

const PARAMETERS: &str = "arg_attrs";
const RESULTS: &str = "res_attrs";

fn promised(call: OpRef<'_>, callee: Option<CallableRef<'_>>, list: &str, index: usize) -> Flags<FloatClass> {
    let sets = [Some(call), callee.map(OpView::op)].map(|op| stated(op?, list, index));
    sets.into_iter().flatten().fold(Flags::NONE, |all, classes| all | classes)
}

fn stated(op: OpRef<'_>, list: &str, index: usize) -> Option<Flags<FloatClass>> {
    let ctx = op.ctx();
    let dictionary = ArrayOf::<DictionaryAttr>::view(ctx, op.attr(list)?)?.get(index)?;
    Flags::view(ctx, dictionary.get(ctx, NOFPCLASS)?)
}
