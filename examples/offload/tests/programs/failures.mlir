// case: not-present
// arg: dense<[1, 2, 3, 4]> : tensor<4xi32>
// error: `x` is not present on the device
func.func @kernel(%x: memref<?xi32>) {
  %d = acc.present varPtr(%x : memref<?xi32>) -> memref<?xi32> {name = "x"}
  acc.data dataOperands(%d : memref<?xi32>) {
    acc.terminator
  }
  return
}

// -----

// case: partly-present
// arg: dense<[1, 2, 3, 4]> : tensor<4xi32>
// error: is only partly present
func.func @kernel(%x: memref<?xi32>) {
  %c2 = arith.constant 2 : index
  %b = acc.bounds extent(%c2 : index)
  %d = acc.copyin varPtr(%x : memref<?xi32>) bounds(%b) -> memref<?xi32>
  acc.data dataOperands(%d : memref<?xi32>) {
    %all = acc.copyin varPtr(%x : memref<?xi32>) -> memref<?xi32>
    acc.terminator
  }
  return
}

// -----

// case: default-present
// arg: dense<[1, 2, 3, 4]> : tensor<4xi32>
// error: is not present
func.func @kernel(%x: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %i1 = arith.constant 1 : i32
  acc.parallel {
    memref.store %i1, %x[%c0] : memref<?xi32>
    acc.yield
  } attributes {defaultAttr = #acc<defaultvalue present>}
  return
}

// -----

// case: section-too-long
// arg: dense<[1, 2, 3, 4]> : tensor<4xi32>
// error: the section 0..5 is outside the size 4
func.func @kernel(%x: memref<?xi32>) {
  %c5 = arith.constant 5 : index
  %b = acc.bounds extent(%c5 : index)
  %d = acc.copyin varPtr(%x : memref<?xi32>) bounds(%b) -> memref<?xi32>
  return
}

// -----

// case: host-reads-device
// arg: dense<[1, 2, 3, 4]> : tensor<4xi32>
// error: the host cannot reach the device's memory
func.func @kernel(%x: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %i1 = arith.constant 1 : i32
  %d = acc.copyin varPtr(%x : memref<?xi32>) -> memref<?xi32>
  memref.store %i1, %d[%c0] : memref<?xi32>
  return
}

// -----

// case: host-out-of-bounds
// arg: dense<[1, 2, 3, 4]> : tensor<4xi32>
// error: the index [4] is outside the sizes [4]
func.func @kernel(%x: memref<?xi32>) {
  %c4 = arith.constant 4 : index
  %i1 = arith.constant 1 : i32
  memref.store %i1, %x[%c4] : memref<?xi32>
  return
}

// -----

// case: host-divides-by-zero
// arg: 0 : i32
// arg: dense<[1, 2, 3, 4]> : tensor<4xi32>
// error: has no result that the host can compute
func.func @kernel(%zero: i32, %x: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %i1 = arith.constant 1 : i32
  %q = arith.divsi %i1, %zero : i32
  memref.store %q, %x[%c0] : memref<?xi32>
  return
}

// -----

// case: host-recursion
// arg: dense<[1, 2, 3, 4]> : tensor<4xi32>
// error: regions or calls deep
func.func @kernel(%x: memref<?xi32>) {
  func.call @kernel(%x) : (memref<?xi32>) -> ()
  return
}
