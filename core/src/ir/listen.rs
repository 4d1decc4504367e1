//! Tells listeners of each edit. The primitive edits report here, so none can be missed.

use std::sync::mpsc::{self, Receiver, Sender};

use super::{Block, Ir, Op, Region, Value};

/// One change to an [`Ir`], as [`Ir::listen`] reports it. A node that it names may have been erased since.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edit {
    /// The op has been put into a block, with all that it holds. It is new, or was detached.
    Inserted(Op),
    /// The op has left this block, to move or to be erased.
    Detached(Op, Block),
    /// An operand, a successor, an attribute or the location of the op has changed.
    Changed(Op),
    /// The op is gone. The ops that it held are reported before it.
    Erased(Op),
    /// All users of the first value now use the second. Each has been reported as changed.
    Replaced(Value, Value),
    /// The type of the value has changed, or the location of a block argument.
    ValueChanged(Value),
    /// The block has been put into a region, with all that it holds.
    BlockInserted(Block),
    /// The block has left this region, to move or to be erased.
    BlockDetached(Block, Region),
    /// The block has gained or lost arguments.
    ArgumentsChanged(Block),
    /// The block is gone.
    BlockErased(Block),
    /// A pipeline has run or the IR was compacted: anything may have changed, and all earlier handles are void.
    HandlesVoided,
}

#[derive(Default)]
pub(crate) struct Listeners(Vec<Sender<Edit>>);

impl Ir<'_> {
    /// Reports each later edit, in order, until the receiver is dropped. Any number of listeners may do so at once.
    ///
    /// A listener from outside a [`Pipeline`](crate::pass::Pipeline) hears only that it has run. One from inside a pass
    /// hears until the pass returns.
    ///
    /// ```
    /// # use opweave::prelude::*;
    /// use opweave::ir::Edit;
    ///
    /// let ctx = Context::new(&[]).allow_unregistered(true);
    /// let mut ir = Ir::parse(&ctx, r#""t.old"() : () -> ()"#)?;
    /// let (body, op) = (ir.body().id(), ir.body().first_op().unwrap().id());
    /// let edits = ir.listen();
    /// ir.erase(op);
    /// assert_eq!(Vec::from_iter(edits.try_iter()), [Edit::Detached(op, body), Edit::Erased(op)]);
    /// # Ok::<(), Diagnostics>(())
    /// ```
    pub fn listen(&mut self) -> Receiver<Edit> {
        let (sender, receiver) = mpsc::channel();
        self.listeners.0.push(sender);
        receiver
    }

    /// Runs `work`, which voids all handles, and tells the present listeners only that.
    pub(crate) fn unheard<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let listeners = std::mem::take(&mut self.listeners);
        let outcome = work(self);
        self.listeners = listeners;
        self.announce(|_| Edit::HandlesVoided);
        outcome
    }

    #[inline(always)]
    pub(super) fn announce(&mut self, edit: impl FnOnce(&Self) -> Edit) {
        if !self.listeners.0.is_empty() {
            self.send(edit(self));
        }
    }

    #[cold]
    fn send(&mut self, edit: Edit) {
        self.listeners.0.retain(|listener| listener.send(edit).is_ok());
    }
}
