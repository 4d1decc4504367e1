//! Which calls may be inlined, and what must change in the copy of a body.

use opweave::prelude::*;
use opweave::schema::ArrayView;
use opweave::transforms::{InlineRule, ReturnToBranch};

use crate::llvm::intr::*;
use crate::llvm::*;

/// The attributes of a function that decide which instructions it may use, or what they do.
pub(crate) const FUNCTION_MODES: &[&str] = &[
    "arm_streaming",
    "denormal_fp_math",
    "denormal_fp_math_f32",
    "garbageCollector",
    "target_cpu",
    "target_features",
];

/// LLVM's attributes of a function that must keep its own frame, or must not be copied.
const OWN_FRAME: [&str; 5] = ["naked", "noduplicate", "presplitcoroutine", "returns_twice", "strictfp"];

/// The intrinsics that look at the frame that they are called in.
const FRAME_INTRINSICS: [&str; 6] = [
    "llvm.addressofreturnaddress",
    "llvm.coro.",
    "llvm.frameaddress",
    "llvm.localescape",
    "llvm.returnaddress",
    "llvm.sponentry",
];

fn passes_through(function: FuncRef<'_>, names: &[&str]) -> bool {
    let mut entries = function.options().passthrough().into_iter().flat_map(ArrayView::iter);
    entries.any(|entry| {
        String::view(function.ctx(), entry).is_some_and(|text| names.iter().any(|name| text == name))
    })
}

/// Whether the callee gets a copy of what an argument points to.
fn copies_arguments(ctx: &Context, arg_attrs: Option<ArrayView<'_, DictionaryAttr>>) -> bool {
    let copies = |attrs: &DictionaryAttr| {
        ["llvm.byval", "llvm.inalloca", "llvm.preallocated"].iter().any(|name| attrs.get(ctx, name).is_some())
    };
    arg_attrs.is_some_and(|list| list.iter().any(copies))
}

#[op_interface]
impl<'ir> InlineRule<'ir> for FuncRef<'ir> {
    fn allows_inlining(self, _: OpRef<'ir>) -> bool {
        let options = self.options();
        let may_be_overridden = matches!(self.linkage(), Linkage::Weak | Linkage::Linkonce);
        let switches_state = options.arm_locally_streaming() || options.arm_new_za();
        !(options.no_inline()
            || may_be_overridden
            || switches_state
            || self.signature_type().is_variadic
            || self.personality().is_some()
            || passes_through(self, &OWN_FRAME)
            || copies_arguments(self.ctx(), self.arg_attrs()))
    }
}

#[op_interface]
impl<'ir> InlineRule<'ir> for CallRef<'ir> {
    fn allows_inlining(self, call: OpRef<'ir>) -> bool {
        if *self == call {
            return !self.no_inline()
                && self.bundles().is_empty()
                && !copies_arguments(self.ctx(), self.arg_attrs());
        }
        let callee = self.callee().and_then(|name| self.resolve_symbol(&name.into())?.cast());
        self.tail() != TailCall::Musttail
            && !callee.is_some_and(|callee| passes_through(callee, &["noduplicate", "returns_twice"]))
    }

    /// Its arguments may now point into the frame that it is called from.
    fn adapt_copy(op: Id<Self::Def>, b: &mut Builder<'_, '_>, _: Op) {
        if b.get(op).tail() == TailCall::Tail {
            b.set(op, Call::TAIL, TailCall::None);
        }
        forget_scopes(b, op.into());
    }
}

/// An alias scope speaks of one run of its function, and the copies for two calls would share it.
fn forget_scopes(b: &mut Builder<'_, '_>, op: Op) {
    for name in ["alias_scopes", "noalias_scopes"] {
        if b.op(op).attr(name).is_some() {
            b.set_attr(op, name, None);
        }
    }
}

macro_rules! rules_for {
    ($($($view:ident)* => |$op:pat_param, $call:pat_param| $allows:expr;)*) => {$($(
        #[op_interface]
        impl<'ir> InlineRule<'ir> for $view<'ir> {
            fn allows_inlining(self, call: OpRef<'ir>) -> bool {
                let ($op, $call) = (self, call);
                $allows
            }

            fn adapt_copy(op: Id<Self::Def>, b: &mut Builder<'_, '_>, _: Op) {
                forget_scopes(b, op.into());
            }
        }
    )*)*};
}

rules_for! {
    LoadRef StoreRef AtomicRmwRef CmpXchgRef MemcpyRef MemmoveRef MemcpyInlineRef MemsetRef MemsetInlineRef => |_, _| true;
    InvokeRef ResumeRef BlockTagRef IndirectBrRef CoroIdRef => |_, _| false;
    CallIntrinsicRef => |op, _| !FRAME_INTRINSICS.iter().any(|name| op.intrinsic().starts_with(name.as_bytes()));
}

/// A variable moves to the start of its new function, so that a loop around the call does not fill the stack.
#[op_interface]
impl<'ir> InlineRule<'ir> for AllocaRef<'ir> {
    fn allows_inlining(self, call: OpRef<'ir>) -> bool {
        let is_function = |op: OpRef<'_>| op.has(Traits::ALLOCATION_SCOPE) && op.has(Traits::ISOLATED);
        let runs_once =
            self.block().is_some_and(BlockRef::is_entry) && self.parent().is_some_and(is_function);
        runs_once
            && !self.inalloca()
            && self.int_of(self.len()).is_some()
            && call.parent().is_some_and(is_function)
    }

    fn stack_bytes(self) -> u64 {
        let len = self.int_of(self.len()).and_then(|len| u64::try_from(len).ok());
        let stride = DataLayout::at(*self).of(self.element()).and_then(Layout::stride);
        len.zip(stride).and_then(|(len, stride)| len.checked_mul(stride)).unwrap_or(u64::MAX)
    }

    fn adapt_copy(op: Id<Self::Def>, b: &mut Builder<'_, '_>, call: Op) {
        let len = b.get(op).len();
        let entry = b.op(call).block().and_then(|block| block.region()?.entry()).map(BlockRef::id);
        let (Some(entry), Some(value)) = (entry, b.constant_of(len)) else { return };
        b.go_to_start(entry);
        let len = b.emit(Constant::new(value, b.type_of(len)));
        b.move_here(op);
        b.set(op, Alloca::LEN, len);
    }
}

#[op_interface]
impl<'ir> ReturnToBranch<'ir> for ReturnRef<'ir> {
    fn replace_by_branch(op: Id<Self::Def>, b: &mut Builder<'_, '_>, target: Block) {
        b.replace_with(op, Br::new(target, b.op(op).operands().to_vec()));
    }
}
