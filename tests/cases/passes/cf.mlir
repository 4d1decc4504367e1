// flags: --canonicalize
// unlike mlir-opt: arguments that always get one value go too

// case: constant-condition: the other way goes, and the rest becomes one block
func.func @f(%x: i32) -> i32 {
  %t = arith.constant true
  cf.assert %t, "never"
  cf.cond_br %t, ^a, ^b
^a:
  %0 = arith.muli %x, %x : i32
  cf.br ^end(%0 : i32)
^b:
  cf.br ^end(%x : i32)
^end(%r: i32):
  return %r : i32
}

// -----

// case: diamond-of-values: it becomes a selection
func.func @f(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^a, ^b
^a:
  cf.br ^end(%x : i32)
^b:
  cf.br ^end(%y : i32)
^end(%r: i32):
  return %r : i32
}

// -----

// case: dead-counter: a loop argument that only feeds itself goes
func.func @f(%x: i32) {
  cf.br ^loop(%x, %x : i32, i32)
^loop(%count: i32, %same: i32):
  %next = arith.addi %count, %x : i32
  %more = "test.more"(%same) : (i32) -> i1
  cf.cond_br %more, ^loop(%next, %same : i32, i32), ^end
^end:
  return
}

// -----

// case: loop-that-becomes-unreachable: its counter must not come to be its own operand
func.func @f(%x: i32) -> i32 {
  %f = arith.constant false
  %one = arith.constant 1 : i32
  cf.cond_br %f, ^head(%x : i32), ^end
^head(%i: i32):
  %next = arith.addi %i, %one : i32
  "test.use"(%next) : (i32) -> ()
  cf.br ^latch
^latch:
  "test.step"() : () -> ()
  cf.br ^head(%next : i32)
^end:
  return %x : i32
}

// -----

// case: loop-of-empty-blocks: skipping them ends
func.func @f(%c: i1) {
  cf.cond_br %c, ^a, ^b
^a:
  cf.br ^b
^b:
  cf.br ^a
}

// -----

// case: known-condition: a second test of it is decided
func.func @f(%c: i1) {
  cf.cond_br %c, ^a, ^end
^a:
  "test.use"(%c) : (i1) -> ()
  cf.cond_br %c, ^b, ^end
^b:
  "test.step"() : () -> ()
  cf.br ^end
^end:
  return
}

// -----

// case: switches: needless cases go, and a known value decides
func.func @f(%x: i8) {
  %m = arith.constant -1 : i8
  cf.switch %m : i8, [default: ^end, 255: ^first]
^first:
  cf.switch %x : i8, [default: ^second, 1: ^a, 2: ^second]
^second:
  "test.step"() : () -> ()
  cf.switch %x : i8, [default: ^end, 1: ^b, 3: ^a]
^a:
  "test.a"() : () -> ()
  cf.br ^end
^b:
  "test.b"() : () -> ()
  cf.br ^end
^end:
  return
}

// -----

// case: unknown-branch: the arguments of its target stay
func.func @f(%x: i32) {
  "test.br"(%x)[^next] : (i32) -> ()
^next(%unused: i32):
  return
^never:
  %a = arith.addi %a, %a : i32
  return
}

// -----

// case: indirect-call: it becomes direct
func.func private @g(i32) -> i32
func.func @f(%x: i32) -> i32 {
  %g = func.constant @g : (i32) -> i32
  %0 = func.call_indirect %g(%x) : (i32) -> i32
  return %0 : i32
}
