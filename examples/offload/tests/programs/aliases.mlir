// case: memref-through-a-region: it is still the shared array
// arg: dense<0> : tensor<1xi32>
// arg: dense<0> : tensor<4xi32>
// after: dense<4> : tensor<1xi32>
// after: dense<1> : tensor<4xi32>
func.func @kernel(%a: memref<1xi32>, %b: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %one = arith.constant 1 : i32
  acc.parallel num_gangs({%c1 : index}) {
    scf.for %j = %c0 to %c4 step %c1 {
      %v = scf.execute_region -> memref<1xi32> { scf.yield %a : memref<1xi32> }
      %x = memref.load %v[%c0] : memref<1xi32>
      %y = arith.addi %x, %one : i32
      memref.store %y, %v[%c0] : memref<1xi32>
    }
    acc.loop vector control(%i : index) = (%c0 : index) to (%c4 : index) step (%c1 : index) {
      memref.store %one, %b[%i] : memref<4xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: through-a-scope: the second of two results
// arg: dense<[0]> : tensor<1xi32>
// arg: dense<[0, 0, 0, 0]> : tensor<4xi32>
// after: dense<[4]> : tensor<1xi32>
// after: dense<[1, 1, 1, 1]> : tensor<4xi32>
func.func @kernel(%a: memref<1xi32>, %b: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %i1 = arith.constant 1 : i32
  acc.parallel num_gangs({%c1 : index}) {
    scf.for %j = %c0 to %c4 step %c1 {
      %n, %v = memref.alloca_scope -> (index, memref<1xi32>) {
        memref.alloca_scope.return %c0, %a : index, memref<1xi32>
      }
      %old = memref.load %v[%c0] : memref<1xi32>
      %new = arith.addi %old, %i1 : i32
      memref.store %new, %v[%c0] : memref<1xi32>
    }
    acc.loop vector control(%i : index) = (%c0 : index) to (%c4 : index) step (%c1 : index) {
      memref.store %i1, %b[%i] : memref<4xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: through-calls: a function returns a view of its argument
// arg: dense<[0]> : tensor<1xi32>
// arg: dense<[0, 0, 0, 0]> : tensor<4xi32>
// after: dense<[4]> : tensor<1xi32>
// after: dense<[1, 1, 1, 1]> : tensor<4xi32>
func.func @inner(%n: index, %m: memref<?xi32>) -> memref<1xi32> {
  %view = memref.cast %m : memref<?xi32> to memref<1xi32>
  return %view : memref<1xi32>
}
func.func @outer(%m: memref<?xi32>) -> memref<1xi32> {
  %n = arith.constant 0 : index
  %view = func.call @inner(%n, %m) : (index, memref<?xi32>) -> memref<1xi32>
  return %view : memref<1xi32>
}
func.func @kernel(%a: memref<1xi32>, %b: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %i1 = arith.constant 1 : i32
  acc.parallel num_gangs({%c1 : index}) {
    scf.for %j = %c0 to %c4 step %c1 {
      %wide = memref.cast %a : memref<1xi32> to memref<?xi32>
      %v = func.call @outer(%wide) : (memref<?xi32>) -> memref<1xi32>
      %old = memref.load %v[%c0] : memref<1xi32>
      %new = arith.addi %old, %i1 : i32
      memref.store %new, %v[%c0] : memref<1xi32>
    }
    acc.loop vector control(%i : index) = (%c0 : index) to (%c4 : index) step (%c1 : index) {
      memref.store %i1, %b[%i] : memref<4xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: scalar-through-a-region: it is still the gang's copy
// arg: dense<10> : tensor<i32>
// arg: dense<[0, 0, 0, 0]> : tensor<4xi32>
// after: dense<10> : tensor<i32>
// after: dense<[11, 11, 11, 11]> : tensor<4xi32>
func.func @kernel(%t: memref<i32>, %out: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %i1 = arith.constant 1 : i32
  acc.parallel num_gangs({%c3 : index}) {
    %v = scf.execute_region -> memref<i32> { scf.yield %t : memref<i32> }
    %old = memref.load %v[] : memref<i32>
    %new = arith.addi %old, %i1 : i32
    memref.store %new, %v[] : memref<i32>
    acc.loop gang vector control(%i : index) = (%c0 : index) to (%c4 : index) step (%c1 : index) {
      %seen = memref.load %t[] : memref<i32>
      memref.store %seen, %out[%i] : memref<4xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: reduction-through-a-region: the lanes still get copies of their own
// arg: dense<10> : tensor<i32>
// after: dense<1010> : tensor<i32>
acc.reduction.recipe @sum : memref<i32> reduction_operator <add> init {
^bb0(%original: memref<i32>):
  %unit = arith.constant 0 : i32
  %new = memref.alloca() : memref<i32>
  memref.store %unit, %new[] : memref<i32>
  acc.yield %new : memref<i32>
} combiner {
^bb0(%lhs: memref<i32>, %rhs: memref<i32>):
  %l = memref.load %lhs[] : memref<i32>
  %r = memref.load %rhs[] : memref<i32>
  %both = arith.addi %l, %r : i32
  memref.store %both, %lhs[] : memref<i32>
  acc.yield %lhs : memref<i32>
}
func.func @kernel(%t: memref<i32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c1000 = arith.constant 1000 : index
  %i1 = arith.constant 1 : i32
  %part = acc.reduction varPtr(%t : memref<i32>) recipe(@sum) -> memref<i32>
  acc.parallel reduction(%part : memref<i32>) {
    acc.loop gang vector control(%i : index) = (%c0 : index) to (%c1000 : index) step (%c1 : index) {
      %v = scf.execute_region -> memref<i32> { scf.yield %part : memref<i32> }
      %old = memref.load %v[] : memref<i32>
      %new = arith.addi %old, %i1 : i32
      memref.store %new, %v[] : memref<i32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: through-a-branch: both sides give the same array
// arg: dense<[0]> : tensor<1xi32>
// arg: dense<[0, 0, 0, 0]> : tensor<4xi32>
// after: dense<[4]> : tensor<1xi32>
// after: dense<[1, 1, 1, 1]> : tensor<4xi32>
func.func @kernel(%a: memref<1xi32>, %b: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %i1 = arith.constant 1 : i32
  acc.parallel num_gangs({%c1 : index}) {
    scf.for %j = %c0 to %c4 step %c1 {
      %is_first = arith.cmpi eq, %j, %c0 : index
      %v = scf.if %is_first -> memref<1xi32> {
        scf.yield %a : memref<1xi32>
      } else {
        scf.yield %a : memref<1xi32>
      }
      %old = memref.load %v[%c0] : memref<1xi32>
      %new = arith.addi %old, %i1 : i32
      memref.store %new, %v[%c0] : memref<1xi32>
    }
    acc.loop vector control(%i : index) = (%c0 : index) to (%c4 : index) step (%c1 : index) {
      memref.store %i1, %b[%i] : memref<4xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: through-a-switch
// arg: dense<[0]> : tensor<1xi32>
// arg: dense<[0, 0, 0, 0]> : tensor<4xi32>
// after: dense<[4]> : tensor<1xi32>
// after: dense<[1, 1, 1, 1]> : tensor<4xi32>
func.func @kernel(%a: memref<1xi32>, %b: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %i1 = arith.constant 1 : i32
  acc.parallel num_gangs({%c1 : index}) {
    scf.for %j = %c0 to %c4 step %c1 {
      %v = scf.index_switch %j -> memref<1xi32>
      case 1 {
        scf.yield %a : memref<1xi32>
      }
      default {
        scf.yield %a : memref<1xi32>
      }
      %old = memref.load %v[%c0] : memref<1xi32>
      %new = arith.addi %old, %i1 : i32
      memref.store %new, %v[%c0] : memref<1xi32>
    }
    acc.loop vector control(%i : index) = (%c0 : index) to (%c4 : index) step (%c1 : index) {
      memref.store %i1, %b[%i] : memref<4xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: through-a-loop
// arg: dense<[0]> : tensor<1xi32>
// arg: dense<[0, 0, 0, 0]> : tensor<4xi32>
// after: dense<[4]> : tensor<1xi32>
// after: dense<[1, 1, 1, 1]> : tensor<4xi32>
func.func @kernel(%a: memref<1xi32>, %b: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %i1 = arith.constant 1 : i32
  acc.parallel num_gangs({%c1 : index}) {
    scf.for %j = %c0 to %c4 step %c1 {
      %v = scf.for %k = %c0 to %j step %c1 iter_args(%m = %a) -> memref<1xi32> {
        scf.yield %m : memref<1xi32>
      }
      %old = memref.load %v[%c0] : memref<1xi32>
      %new = arith.addi %old, %i1 : i32
      memref.store %new, %v[%c0] : memref<1xi32>
    }
    acc.loop vector control(%i : index) = (%c0 : index) to (%c4 : index) step (%c1 : index) {
      memref.store %i1, %b[%i] : memref<4xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: chosen-element: a select between two views of one array
// arg: dense<[0, 0]> : tensor<2xi32>
// arg: dense<[0, 0, 0, 0]> : tensor<4xi32>
// after: dense<[1, 3]> : tensor<2xi32>
// after: dense<[1, 1, 1, 1]> : tensor<4xi32>
func.func @kernel(%a: memref<2xi32>, %b: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %i1 = arith.constant 1 : i32
  acc.parallel num_gangs({%c1 : index}) {
    %left = memref.subview %a[%c0] [1] [1] : memref<2xi32> to memref<1xi32, strided<[1], offset: ?>>
    %right = memref.subview %a[%c1] [1] [1] : memref<2xi32> to memref<1xi32, strided<[1], offset: ?>>
    scf.for %j = %c0 to %c4 step %c1 {
      %is_first = arith.cmpi eq, %j, %c0 : index
      %v = arith.select %is_first, %left, %right : memref<1xi32, strided<[1], offset: ?>>
      %old = memref.load %v[%c0] : memref<1xi32, strided<[1], offset: ?>>
      %new = arith.addi %old, %i1 : i32
      memref.store %new, %v[%c0] : memref<1xi32, strided<[1], offset: ?>>
    }
    acc.loop vector control(%i : index) = (%c0 : index) to (%c4 : index) step (%c1 : index) {
      memref.store %i1, %b[%i] : memref<4xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: shrinking-view: a loop walks along an array
// arg: dense<[1, 2, 3, 4]> : tensor<4xi32>
// arg: dense<[0, 0, 0, 0]> : tensor<4xi32>
// after: dense<[2, 3, 4, 4]> : tensor<4xi32>
// after: dense<[4, 4, 4, 4]> : tensor<4xi32>
func.func @kernel(%a: memref<4xi32>, %b: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %i1 = arith.constant 1 : i32
  acc.parallel num_gangs({%c1 : index}) {
    %all = memref.cast %a : memref<4xi32> to memref<?xi32, strided<[1], offset: ?>>
    %tail = scf.while (%rest = %all) : (memref<?xi32, strided<[1], offset: ?>>) -> memref<?xi32, strided<[1], offset: ?>> {
      %n = memref.dim %rest, %c0 : memref<?xi32, strided<[1], offset: ?>>
      %goes_on = arith.cmpi sgt, %n, %c1 : index
      scf.condition(%goes_on) %rest : memref<?xi32, strided<[1], offset: ?>>
    } do {
    ^bb0(%rest: memref<?xi32, strided<[1], offset: ?>>):
      %old = memref.load %rest[%c0] : memref<?xi32, strided<[1], offset: ?>>
      %new = arith.addi %old, %i1 : i32
      memref.store %new, %rest[%c0] : memref<?xi32, strided<[1], offset: ?>>
      %n = memref.dim %rest, %c0 : memref<?xi32, strided<[1], offset: ?>>
      %fewer = arith.subi %n, %c1 : index
      %next = memref.subview %rest[1] [%fewer] [1] : memref<?xi32, strided<[1], offset: ?>> to memref<?xi32, strided<[1], offset: ?>>
      scf.yield %next : memref<?xi32, strided<[1], offset: ?>>
    }
    acc.loop vector control(%i : index) = (%c0 : index) to (%c4 : index) step (%c1 : index) {
      %last = memref.load %tail[%c0] : memref<?xi32, strided<[1], offset: ?>>
      memref.store %last, %b[%i] : memref<4xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: atomic-in-a-callee: the lanes draw tickets from their gang's one counter
// arg: dense<0> : tensor<i32>
// arg: dense<[0, 0, 0, 0]> : tensor<4xi32>
// after: dense<0> : tensor<i32>
// after: dense<[1, 1, 1, 1]> : tensor<4xi32>
func.func @draw(%counter: memref<i32>) -> i32 {
  %one = arith.constant 1 : i32
  %ticket = memref.atomic_rmw addi %one, %counter[] : (i32, memref<i32>) -> i32
  return %ticket : i32
}
func.func @kernel(%t: memref<i32>, %out: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %i1 = arith.constant 1 : i32
  acc.parallel num_gangs({%c1 : index}) {
    acc.loop vector control(%i : index) = (%c0 : index) to (%c4 : index) step (%c1 : index) {
      %ticket = func.call @draw(%t) : (memref<i32>) -> i32
      %at = arith.index_cast %ticket : i32 to index
      memref.store %i1, %out[%at] : memref<4xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}
