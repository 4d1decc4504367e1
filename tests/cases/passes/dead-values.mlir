// flags: --remove-dead-values
// unlike mlir-opt: it leaves poison in the place of some dead values
// case: values that only keep each other alive go, through regions and blocks
func.func @f(%n: index, %c: i1, %a: i32) -> i32 {
  %0:2 = scf.for %i = %n to %n step %n iter_args(%dead = %a, %live = %a) -> (i32, i32) {
    %1:2 = scf.if %c -> (i32, i32) {
      %2 = arith.muli %dead, %live : i32
      scf.yield %2, %a : i32, i32
    } else {
      scf.yield %dead, %live : i32, i32
    }
    scf.yield %1#0, %1#1 : i32, i32
  }
  cf.br ^head(%0#0, %0#1 : i32, i32)
^head(%x: i32, %y: i32):
  %3 = arith.addi %x, %y : i32
  cf.cond_br %c, ^head(%3, %y : i32, i32), ^end
^end:
  return %y : i32
}

// -----

// case: a private function loses parameters and results, with their attributes
func.func private @g(%dead: i32 {x.dead}, %live: i32 {x.live}) -> (i32 {x.dead}, i32) {
  %0:2 = call @g(%dead, %live) : (i32, i32) -> (i32, i32)
  %1 = arith.addi %0#0, %dead : i32
  return %1, %live : i32, i32
}
func.func @f(%a: i32, %unused: i32) -> i32 {
  %0 = arith.muli %a, %unused : i32
  %1:2 = call @g(%0, %a) : (i32, i32) -> (i32, i32)
  return %1#1 : i32
}

// -----

// case: a function keeps them if something else may call it, and its results if it returns early
func.func private @named(%x: i32) -> i32 {
  return %x : i32
}
func.func private @early(%c: i1, %x: i32, %unused: i32) -> i32 {
  shader.if %c {
    shader.return %x : i32
  }
  return %x : i32
}
func.func @f(%a: i32, %c: i1) {
  "x.register"() {handler = #x.handler<@named>} : () -> ()
  %0 = call @named(%a) : (i32) -> i32
  %1 = call @early(%c, %a, %a) : (i1, i32, i32) -> i32
  return
}

// -----

// case: a mask goes or stays with its op, and unknown branches keep what they pass
func.func @f(%v: vector<2xi32>, %mask: vector<2xi1>, %m: memref<2xi32>, %i: index) {
  %0 = vector.mask %mask { vector.reduction <add>, %v : vector<2xi32> into i32 } : vector<2xi1> -> i32
  vector.mask %mask { vector.transfer_write %v, %m[%i] : vector<2xi32>, memref<2xi32> } : vector<2xi1>
  %1 = arith.addi %i, %i : index
  "x.branch"(%1)[^next] : (index) -> ()
^next(%unused: index):
  return
}
