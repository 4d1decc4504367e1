//! Loads and stores of another type than a variable's, as arithmetic on its value.

use opweave::prelude::*;

use crate::llvm::*;

/// The bits of a number, a pointer or a vector of numbers, if they fill whole bytes.
pub(super) fn plain_bits(ctx: &Context, layout: &DataLayout<'_>, ty: Type) -> Option<u32> {
    let lane = ty.element(ctx);
    require(ty == lane || lane.bit_width()?.is_multiple_of(8))?;
    let bits = u32::try_from(layout.bits(ty)?).ok()?;
    (bits > 0 && bits.is_multiple_of(8) && bits <= Type::MAX_WIDTH).then_some(bits)
}

/// The first bytes of a variable.
#[derive(Clone, Copy)]
pub(super) struct Prefix {
    bits: u32,
    /// Those of the variable.
    whole: u32,
    is_big_endian: bool,
}

impl Prefix {
    /// What `op` touches with a value of type `ty`, if that lies within a variable that holds `content`.
    pub(super) fn of(op: OpRef<'_>, ty: Type, content: Type) -> Option<Self> {
        let layout = DataLayout::at(op);
        let [bits, whole] = [ty, content].map(|ty| plain_bits(op.ctx(), &layout, ty));
        Some(Self { bits: bits?, whole: whole?, is_big_endian: layout.is_big_endian() })
            .filter(|_| bits <= whole)
    }

    /// Where it begins in the variable's integer.
    fn shift(self) -> u32 {
        if self.is_big_endian { self.whole - self.bits } else { 0 }
    }

    /// What a load of `ty` gives.
    pub(super) fn read(self, b: &mut Builder<'_, '_>, content: Value, ty: Type) -> Value {
        let mut bits = to_integer(b, content, self.whole);
        if self.shift() > 0 {
            let amount = integer(b, ApInt::new(self.whole, self.shift().into()));
            bits = b.emit(LShr::new(bits, amount));
        }
        if self.bits < self.whole {
            bits = b.emit(Trunc::new(bits, Type::int(self.bits)));
        }
        from_integer(b, bits, ty)
    }

    /// What the variable holds after a store of `value`.
    pub(super) fn write(self, b: &mut Builder<'_, '_>, content: Value, value: Value) -> Value {
        let (ty, mut bits) = (b.type_of(content), to_integer(b, value, self.bits));
        if self.bits < self.whole {
            let amount = ApInt::new(self.whole, self.shift().into());
            let mask = ApInt::new(self.bits, -1).resize_unsigned(self.whole).shift_left(&amount);
            bits = b.emit(ZExt::new(bits, Type::int(self.whole)));
            if !amount.is_zero() {
                let amount = integer(b, amount);
                bits = b.emit(Shl::new(bits, amount));
            }
            let (old, others) =
                (to_integer(b, content, self.whole), integer(b, !mask.expect("it lies within the whole")));
            let kept = b.emit(And::new(old, others));
            bits = b.emit(Or::new(kept, bits));
        }
        from_integer(b, bits, ty)
    }
}

/// An integer of `bytes` bytes that are all `byte`.
pub(super) fn repeat_byte(b: &mut Builder<'_, '_>, byte: Value, bytes: u32) -> Value {
    if bytes == 1 {
        return byte;
    }
    let wide = b.emit(ZExt::new(byte, Type::int(8 * bytes)));
    let ones = integer(b, ApInt::from_le_bytes(8 * bytes, &vec![1; bytes as usize]));
    b.emit(Mul::new(wide, ones))
}

fn integer(b: &mut Builder<'_, '_>, value: ApInt) -> Value {
    let ty = Type::int(value.width());
    b.emit(Constant::new(b.ctx().attr(IntegerAttr { ty, value }), ty))
}

fn to_integer(b: &mut Builder<'_, '_>, value: Value, bits: u32) -> Value {
    match b.type_of(value) {
        ty if ty.is_integer() => value,
        ty if ty.is::<PointerType>(b.ctx()) => b.emit(PtrToInt::new(value, Type::int(bits))),
        _ => b.emit(Bitcast::new(value, Type::int(bits))),
    }
}

fn from_integer(b: &mut Builder<'_, '_>, bits: Value, ty: Type) -> Value {
    match ty {
        _ if ty.is_integer() => bits,
        _ if ty.is::<PointerType>(b.ctx()) => b.emit(IntToPtr::new(bits, ty)),
        _ => b.emit(Bitcast::new(bits, ty)),
    }
}
