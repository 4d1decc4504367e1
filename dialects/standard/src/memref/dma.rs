//! Copies that run beside the program.

use opweave::prelude::*;

use super::rules::{check_indices, rank};

/// Begins to copy elements, and signals their end through an element of a third memref, the tag.
///
/// ```mlir
/// func.func @f(%from: memref<64xf32>, %to: memref<64xf32, 1>, %tag: memref<1xi32>, %i: index, %n: index) {
///   memref.dma_start %from[%i], %to[%i], %n, %tag[%i] : memref<64xf32>, memref<64xf32, 1>, memref<1xi32>
///   return
/// }
/// ```
#[derive(Op)]
#[op(name = "memref.dma_start", effects(read, write), syntax, verify)]
pub struct DmaStart {
    /// All operands in the order of the text. The ranks say how they divide: see [`DmaStartRef::parts`].
    #[operand]
    pub values: Vec<Value>,
}

/// The operands of a `memref.dma_start`. Each place is a memref with an index for each dimension.
#[derive(Clone, Copy, Debug)]
pub struct DmaParts<'ir> {
    /// The first element to read.
    pub source: (Value, Values<'ir>),
    /// The first element to write.
    pub target: (Value, Values<'ir>),
    /// The number of elements.
    pub length: Value,
    /// The element that signals the end.
    pub tag: (Value, Values<'ir>),
    /// Nothing, or a stride and the number of elements to copy at each.
    pub stride: Values<'ir>,
}

impl<'ir> DmaStartRef<'ir> {
    /// The operands by their meaning. A valid op has them.
    pub fn parts(self) -> Option<DmaParts<'ir>> {
        let place = |values: Values<'ir>| {
            let memref = values.first()?;
            let end = 1 + rank(self.ctx(), self.type_of(memref))?;
            (end <= values.len()).then(|| ((memref, values.slice(1..end)), values.slice(end..)))
        };
        let (source, rest) = place(self.values())?;
        let (target, rest) = place(rest)?;
        let (length, (tag, stride)) = (rest.first()?, place(rest.slice(1..))?);
        Some(DmaParts { source, target, length, tag, stride })
    }
}

impl Verify for DmaStartRef<'_> {
    fn verify(self) -> VerifyResult {
        let needs =
            "needs a source, a target, a length and a tag, each memref with an index for each dimension";
        let parts = self.parts().ok_or_else(|| self.error(needs))?;
        ensure!(
            self,
            matches!(parts.stride.len(), 0 | 2),
            "needs both a stride and its number of elements, or neither"
        );
        let others = self.values().types().filter(|&ty| ty != Type::INDEX).count();
        ensure!(self, others == 3, "needs `index` for all operands but its three memrefs");
        Ok(())
    }
}

impl OpSyntax for DmaStart {
    fn parse(p: &mut OpParser<'_, '_>) -> ParseResult {
        let mut places = [0; 3];
        for (place, position) in places.iter_mut().zip(0..) {
            if position > 0 {
                p.expect(",")?;
            }
            if position == 2 {
                p.operand(Self::VALUES)?;
                p.expect(",")?;
            }
            *place = p.operand_count(Self::VALUES);
            p.operand(Self::VALUES)?;
            p.each_in("[", "]", |p| p.operand(Self::VALUES))?;
        }
        let before_stride = p.operand_count(Self::VALUES);
        while p.eat(",") {
            p.operand(Self::VALUES)?;
        }
        let mut types = vec![Type::INDEX; p.operand_count(Self::VALUES)];
        if !matches!(types.len() - before_stride, 0 | 2) {
            return Err(p.op_error("needs both a stride and its number of elements, or neither"));
        }
        p.attr_dict()?;
        for (place, token) in places.into_iter().zip([":", ",", ","]) {
            p.expect(token)?;
            types[place] = p.ty()?;
        }
        p.push_types(Self::VALUES, types);
        Ok(())
    }

    fn print(op: DmaStartRef<'_>, p: &mut Printer<'_>) {
        let Some(DmaParts { source, target, length, tag, stride }) = op.parts() else { return };
        let place = |p: &mut Printer<'_>, (memref, indices): (Value, Values<'_>)| {
            _ = p.value(memref).text("[").values(indices).text("]")
        };
        place(p.text(" "), source);
        place(p.text(", "), target);
        place(p.text(", ").value(length).text(", "), tag);
        stride.iter().for_each(|value| _ = p.text(", ").value(value));
        p.attr_dict(*op, &[]).text(" : ").types([source.0, target.0, tag.0].map(|memref| op.type_of(memref)));
    }
}

/// Waits for the copy that signals through an element.
///
/// ```mlir
/// func.func @f(%tag: memref<1xi32>, %i: index, %n: index) {
///   memref.dma_wait %tag[%i], %n : memref<1xi32>
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "memref.dma_wait",
    effects(read, write),
    verify,
    format = "$tag `[` $indices `]` `,` $length attr-dict `:` type($tag)"
)]
pub struct DmaWait {
    /// The memory of the element.
    #[operand(RankedMemRef)]
    pub tag: Value,
    /// An index for each dimension.
    #[operand(Index)]
    pub indices: Vec<Value>,
    /// The number of elements that are copied.
    #[operand(Index)]
    pub length: Value,
}

impl Verify for DmaWaitRef<'_> {
    fn verify(self) -> VerifyResult {
        check_indices(*self, self.tag(), self.indices())
    }
}
