// flags: --int-range-optimizations --loop-invariant-code-motion
// unlike mlir-opt: passes need only keep the meaning
// case: ranges: a comparison is decided only if it is at both widths
func.func @f(%x: index, %word: i32) -> (i1, i1, i1) {
  %eight = index.constant 8
  %zero = index.constant 0
  %rest = index.remu %x, %eight
  %bits = index.sizeof
  %wide = index.castu %word : i32 to index
  %0 = index.cmp ult(%rest, %eight)
  %1 = index.cmp sgt(%bits, %eight)
  %2 = index.cmp sge(%wide, %zero)
  return %0, %1, %2 : i1, i1, i1
}
// -----
// case: speculation: a division leaves a loop only if the low half of its divisor is safe
func.func @f(%x: index, %n: index) {
  %three = index.constant 3
  %minus = index.constant -1
  %high = index.constant 0x100000000
  scf.for %i = %x to %n step %three {
    %0 = index.divs %x, %three
    %1 = index.divu %x, %minus
    %2 = index.divs %x, %minus
    %3 = index.remu %x, %high
    "my.use"(%0, %1, %2, %3) : (index, index, index, index) -> ()
  }
  return
}
