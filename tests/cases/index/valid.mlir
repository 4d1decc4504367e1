// case: binary: every op
func.func @f(%a: index, %b: index) {
  %0 = index.add %a, %b
  %1 = index.sub %a, %b
  %2 = index.mul %a, %b
  %3 = index.divs %a, %b
  %4 = index.divu %a, %b
  %5 = index.ceildivs %a, %b
  %6 = index.ceildivu %a, %b
  %7 = index.floordivs %a, %b
  %8 = index.rems %a, %b
  %9 = index.remu %a, %b
  %10 = index.maxs %a, %b
  %11 = index.maxu %a, %b
  %12 = index.mins %a, %b
  %13 = index.minu %a, %b
  %14 = index.shl %a, %b
  %15 = index.shrs %a, %b
  %16 = index.shru %a, %b
  %17 = index.and %a, %b
  %18 = index.or %a, %b
  %19 = index.xor %a, %b
  %noted = index.add %a, %b {my.note}
  return
}
// -----
// case: comparisons: every predicate
func.func @f(%a: index, %b: index) {
  %0 = index.cmp eq(%a, %b)
  %1 = index.cmp ne(%a, %b)
  %2 = index.cmp slt(%a, %b)
  %3 = index.cmp sle(%a, %b)
  %4 = index.cmp sgt(%a, %b)
  %5 = index.cmp sge(%a, %b)
  %6 = index.cmp ult(%a, %b)
  %7 = index.cmp ule(%a, %b)
  %8 = index.cmp ugt(%a, %b)
  %9 = index.cmp uge(%a, %b)
  "my.op"() {p = #index<cmp_predicate uge>} : () -> ()
  return
}
// -----
// case: casts: integers of any signedness
func.func @f(%a: index, %b: si8, %c: i128) {
  %0 = index.casts %a : index to ui16
  %1 = index.casts %b : si8 to index
  %2 = index.castu %a {my.note} : index to i1
  %3 = index.castu %c : i128 to index
  return
}
// -----
// case: constants: they are named after their values
%0 = index.constant 0
%1 = index.constant 0
%2 = index.constant {my.note} -9223372036854775808
%3 = index.bool.constant true
%4 = index.bool.constant false
%5 = index.sizeof
