// flags: --strip-debuginfo --mlir-print-debuginfo
// case: ops, arguments and the module itself
func.func @f(%a: i32 loc("a.c":1:2)) {
  cf.br ^next(%a : i32) loc("name")
^next(%b: i32 loc("a.c":3:4)):
  return
}
func.func private @g()
