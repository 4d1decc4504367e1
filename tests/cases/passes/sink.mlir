// flags: --control-flow-sink
// unlike mlir-opt: it sinks into loops, and not what two regions of one inner op use
// case: a chain goes to the innermost region with all its uses
func.func @f(%c: i1, %d: i1, %a: i32) {
  %0 = arith.muli %a, %a : i32
  %1 = arith.divsi %0, %a : i32
  %both = arith.addi %a, %a : i32
  scf.if %c {
    scf.if %d {
      "x.use"(%1, %both) : (i32, i32) -> ()
    } else {
      "x.use"(%both) : (i32) -> ()
    }
  }
  return
}

// -----

// case: nothing goes into a loop, a device, a mask or an unknown op
func.func @f(%c: i1, %n: index, %v: vector<2xi32>, %mask: vector<2xi1>, %m: memref<index>) -> i32 {
  %0 = arith.addi %n, %n : index
  scf.for %i = %n to %n step %n {
    scf.if %c {
      "x.use"(%0) : (index) -> ()
    }
  }
  %1 = arith.muli %n, %n : index
  acc.serial {
    "x.use"(%1) : (index) -> ()
    acc.yield
  }
  %2 = arith.addi %v, %v : vector<2xi32>
  %3 = vector.mask %mask { vector.reduction <add>, %2 : vector<2xi32> into i32 } : vector<2xi1> -> i32
  %4 = arith.xori %n, %n : index
  "x.region"() ({
    "x.use"(%4) : (index) -> ()
  }) : () -> ()
  %5 = arith.subi %n, %n : index
  shader.loop {
    "x.use"(%5) : (index) -> ()
    shader.if %c {
      shader.continue
    }
    shader.break
  }
  %load = memref.load %m[] : memref<index>
  %6 = arith.andi %n, %n : index
  cf.br ^head
^head:
  %7 = arith.ori %n, %n : index
  scf.if %c {
    "x.use"(%6, %7, %load) : (index, index, index) -> ()
  }
  cf.cond_br %c, ^head, ^end
^end:
  return %3 : i32
}
