//! Why a call stays.

use crate::prelude::*;

/// An op that it names lies in the function that is called.
#[derive(Clone, Copy, Debug)]
pub(super) enum Refusal {
    /// The call, its function or an option says so, and that needs no remark.
    Unwanted,
    Recursive,
    Unregistered(Op),
    CannotMove(Op),
    Forbidden(Op),
    Counts,
    Types(Type, Type),
    Mode(&'static str),
    SeveralBlocks,
    Pinned,
    TooDeep,
    TooManyCopies,
    TooMuchStack,
}

impl Refusal {
    pub(super) fn unless(self, is_fine: bool) -> Result<(), Self> {
        if is_fine { Ok(()) } else { Err(self) }
    }

    pub(super) fn remark_on(self, call: OpRef<'_>) {
        let (ir, ctx) = (call.ir(), call.ctx());
        let why = match self {
            Self::Unwanted => return,
            Self::Recursive => "its function is part of a cycle of calls".into(),
            Self::Unregistered(_) => "its function holds an unregistered op".into(),
            Self::CannotMove(_) => "an op cannot leave its function".into(),
            Self::Forbidden(_) => "an op in its function cannot stand here".into(),
            Self::Counts => "its function has another number of parameters or results".into(),
            Self::Types(from, to) => format!("it cannot cast `{}` to `{}`", ctx.show(from), ctx.show(to)),
            Self::Mode(name) => format!("the caller lacks the `{name}` of its function"),
            Self::SeveralBlocks => {
                "its function has several blocks, and the region here takes no more".into()
            }
            Self::Pinned => "an op around it has rules on what it holds".into(),
            Self::TooDeep => "regions would nest too deeply".into(),
            Self::TooManyCopies => "the module has grown as far as it may".into(),
            Self::TooMuchStack => "the caller's stack frame could grow too large".into(),
        };
        let remark = call.error(format_args!("is not inlined, since {why}"));
        ir.remark(match self {
            Self::Unregistered(op) | Self::CannotMove(op) | Self::Forbidden(op) if ir.contains(op) => {
                remark.note_at(ctx, ir.op(op).location(), format_args!("that is this `{}`", ir.op(op).name()))
            }
            _ => remark,
        });
    }
}
