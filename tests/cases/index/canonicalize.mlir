// flags: --canonicalize
// unlike mlir-opt: canonical forms need only mean the same
// case: constants: what all targets agree on is folded
func.func @f() -> (index, index, index, index, index, index, index, index, i1, i32, index, index) {
  %a = index.constant -7
  %b = index.constant 2
  %big = index.constant 0x100000001
  %byte = arith.constant -1 : i8
  %0 = index.divs %a, %b
  %1 = index.ceildivs %a, %b
  %2 = index.floordivs %a, %b
  %3 = index.rems %a, %b
  %4 = index.shrs %a, %b
  %5 = index.maxu %a, %b
  %6 = index.mul %big, %b
  %7 = index.shl %big, %b
  %8 = index.cmp slt(%a, %b)
  %9 = index.casts %big : index to i32
  %10 = index.casts %byte : i8 to index
  %11 = index.castu %byte : i8 to index
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11
      : index, index, index, index, index, index, index, index, i1, i32, index, index
}
// -----
// case: widths: what depends on the target stays
func.func @f() -> (index, index, index, index, i1, i64, index, index) {
  %minus = index.constant -7
  %zero = index.constant 0
  %two = index.constant 2
  %forty = index.constant 40
  %big = index.constant 0x100000001
  %0 = index.divu %big, %two
  %1 = index.shru %minus, %two
  %2 = index.maxs %big, %two
  %3 = index.shl %two, %forty
  %4 = index.cmp sgt(%big, %two)
  %5 = index.castu %minus : index to i64
  %6 = index.sizeof
  %7 = index.divs %two, %zero
  return %0, %1, %2, %3, %4, %5, %6, %7 : index, index, index, index, i1, i64, index, index
}
// -----
// case: rules: neutral constants go, and others are gathered if their order is certain
func.func @f(%x: index) -> (index, index, index, index, index) {
  %zero = index.constant 0
  %two = index.constant 2
  %five = index.constant 5
  %big = index.constant 0x100000001
  %0 = index.add %zero, %x
  %1 = index.mul %x, %zero
  %sum = index.add %two, %x
  %2 = index.add %sum, %five
  %least = index.mins %x, %five
  %3 = index.mins %least, %two
  %4 = index.mins %least, %big
  return %0, %1, %2, %3, %4 : index, index, index, index, index
}
// -----
// case: comparisons: a difference says nothing of the order, since it may wrap
func.func @f(%x: index, %y: index) -> (i1, i1, i1, i1, i1) {
  %zero = index.constant 0
  %five = index.constant 5
  %difference = index.sub %x, %y
  %most = index.maxs %x, %five
  %0 = index.cmp ule(%x, %x)
  %1 = index.cmp eq(%difference, %zero)
  %2 = index.cmp slt(%difference, %zero)
  %3 = index.cmp sgt(%most, %zero)
  %4 = index.cmp sgt(%most, %five)
  return %0, %1, %2, %3, %4 : i1, i1, i1, i1, i1
}
