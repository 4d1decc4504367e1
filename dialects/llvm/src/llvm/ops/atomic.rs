//! Updates of memory that other threads see whole, and fences.

use opweave::prelude::*;
use opweave::schema::Enumeration;

use crate::llvm::table::ops;
use crate::llvm::*;

const UNSYNCHRONIZED: [Ordering; 2] = [Ordering::NotAtomic, Ordering::Unordered];

ops! {
    family [] (
        verify,
        format = "(`volatile` $volatile^)? $update $address `,` $value (`syncscope` `(` $syncscope^ `)`)? $ordering
                  attr-dict `:` type($address) `,` type($value)"
    )
    example ("%p: !llvm.ptr, %x: i32", "%0 = ", " add %p, %x seq_cst : !llvm.ptr, i32") {
        update: Update = attr(name = "bin_op"), "What to write.";
        address: Value = operand(Pointer), "Where.";
        value: Value = operand(OrLanes(AnyOf(AnyOf(SignlessInteger, LlvmFloat), Pointer))), "The operand of the update.";
        ordering: Ordering = attr, "How it is ordered with other threads.";
        syncscope: Option<String> = attr(default), "Which threads, if not all.";
        alignment: Option<i64> = attr(default), "What the address is a multiple of.";
        volatile: bool = attr(unit, name = "volatile_"), "Whether it must happen exactly as written.";
        aliasing: Aliasing = group(default), "What it may alias.";
        result: Inferred = result(same_as = value), "What the memory held before.";
    } {
        /// Reads a value, combines it with another and writes it back, all in one step.
        AtomicRmw = "llvm.atomicrmw";
    }

    family [] (
        verify,
        format = "(`weak` $weak^)? (`volatile` $volatile^)? $address `,` $expected `,` $value
                  (`syncscope` `(` $syncscope^ `)`)? $success_ordering $failure_ordering
                  attr-dict `:` type($address) `,` type($value)"
    )
    example ("%p: !llvm.ptr, %old: i32, %new: i32", "%0 = ", " %p, %old, %new acq_rel monotonic : !llvm.ptr, i32") {
        address: Value = operand(Pointer), "Where.";
        expected: Value = operand(same_as = value), "What the memory must hold.";
        value: Value = operand(AnyOf(SignlessInteger, Pointer)), "What to write then.";
        success_ordering: Ordering = attr, "How it is ordered with other threads if it writes.";
        failure_ordering: Ordering = attr, "How, if it does not.";
        syncscope: Option<String> = attr(default), "Which threads, if not all.";
        alignment: Option<i64> = attr(default), "What the address is a multiple of.";
        weak: bool = attr(unit), "Whether it may fail for no reason.";
        volatile: bool = attr(unit, name = "volatile_"), "Whether it must happen exactly as written.";
        aliasing: Aliasing = group(default), "What it may alias.";
        result: Inferred = result(from(value, with_flag)), "A struct of what the memory held, and whether it wrote.";
    } {
        /// Writes a value if the memory holds an expected one, all in one step.
        CmpXchg = "llvm.cmpxchg";
    }

    family [] (verify, format = "(`syncscope` `(` $syncscope^ `)`)? $ordering attr-dict")
    example ("", "", " release") {
        ordering: Ordering = attr, "Which accesses stay on their side.";
        syncscope: Option<String> = attr(default), "For which threads, if not all.";
    } {
        /// Keeps accesses to memory from moving across it.
        Fence = "llvm.fence";
    }
}

fn with_flag(ctx: &Context, ty: Type) -> Option<Type> {
    Some(StructType::of(ctx, [ty, Type::I1]))
}

pub(crate) fn check_atomic_type(op: OpRef<'_>, ty: Type) -> VerifyResult {
    let ctx = op.ctx();
    let is_scalar = ty.is_integer() || is_float(ctx, ty) || ty.is::<PointerType>(ctx);
    let bits = || ty.bit_width().map(u64::from).or_else(|| DataLayout::at(op).bits(ty));
    let fits = is_scalar && bits().is_some_and(|bits| bits >= 8 && bits.is_power_of_two());
    ensure!(
        op,
        fits,
        "is atomic, so it needs a number or a pointer whose bytes are a power of two, not `{}`",
        op.show(ty)
    );
    Ok(())
}

pub(super) fn check_ordering(op: OpRef<'_>, ordering: Ordering, refused: &[Ordering]) -> VerifyResult {
    ensure!(op, !refused.contains(&ordering), "cannot have the ordering `{}`", ordering.name());
    Ok(())
}

impl Verify for AtomicRmwRef<'_> {
    fn verify(self) -> VerifyResult {
        use Update::*;
        let (ctx, ty, update) = (self.ctx(), self.type_of(self.value()), self.update());
        let (name, shown) = (update.name(), self.show(ty));
        match update {
            Xchg => check_atomic_type(*self, ty)?,
            Fadd | Fsub | Fmax | Fmin | Fmaximum | Fminimum => {
                let is_fixed = lanes_of(ctx, ty).is_none_or(|(lanes, _)| !lanes.is_scalable());
                let fits = is_fixed && is_float(ctx, ty.element(ctx));
                ensure!(self, fits, "needs a float or a fixed vector of floats for `{name}`, not `{shown}`");
            }
            _ => {
                let fits = matches!(ty.int_width(), Some(8 | 16 | 32 | 64));
                ensure!(self, fits, "needs an integer of 8, 16, 32 or 64 bits for `{name}`, not `{shown}`");
            }
        }
        check_ordering(*self, self.ordering(), &UNSYNCHRONIZED)
    }
}

impl Verify for CmpXchgRef<'_> {
    fn verify(self) -> VerifyResult {
        check_atomic_type(*self, self.type_of(self.value()))?;
        check_ordering(*self, self.success_ordering(), &UNSYNCHRONIZED)?;
        check_ordering(*self, self.failure_ordering(), &UNSYNCHRONIZED)?;
        let releases = matches!(self.failure_ordering(), Ordering::Release | Ordering::AcqRel);
        ensure!(self, !releases, "writes nothing if it fails, so it cannot release then");
        Ok(())
    }
}

impl Verify for FenceRef<'_> {
    fn verify(self) -> VerifyResult {
        check_ordering(
            *self,
            self.ordering(),
            &[Ordering::NotAtomic, Ordering::Unordered, Ordering::Monotonic],
        )
    }
}
