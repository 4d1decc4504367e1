// flags: --int-range-optimizations
// unlike mlir-opt: it also drops needless masks, minima and maxima
// case: an induction variable decides a test, a remainder and a minimum
func.func @f() {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c13 = arith.constant 13 : index
  %c16 = arith.constant 16 : index
  scf.for %i = %c0 to %c16 step %c4 {
    %below = arith.cmpi slt, %i, %c13 : index
    %open = arith.cmpi slt, %i, %c4 : index
    %rem = arith.remui %i, %c16 : index
    %left = arith.subi %c16, %i : index
    %tile = arith.minsi %left, %c4 : index
    "x.use"(%below, %open, %rem, %tile) : (i1, i1, index, index) -> ()
  }
  return
}

// -----

// case: a counter keeps its sign only if it cannot wrap
func.func @f(%c: i1) -> (i1, i1) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  cf.br ^head(%zero, %zero : i32, i32)
^head(%exact: i32, %wrapping: i32):
  %0 = arith.addi %exact, %one overflow<nsw> : i32
  %1 = arith.addi %wrapping, %one : i32
  cf.cond_br %c, ^head(%0, %1 : i32, i32), ^end
^end:
  %2 = arith.cmpi sge, %exact, %zero : i32
  %3 = arith.cmpi sge, %wrapping, %zero : i32
  return %2, %3 : i1, i1
}

// -----

// case: elements of vectors, and integers that are too wide for a range
func.func @f(%v: vector<2xi8>, %x: i8) -> (vector<2xi32>, vector<2xi1>, i1) {
  %mask = arith.constant dense<255> : vector<2xi32>
  %limits = arith.constant dense<[256, 1000]> : vector<2xi32>
  %wide = arith.extui %v : vector<2xi8> to vector<2xi32>
  %0 = arith.andi %wide, %mask : vector<2xi32>
  %1 = arith.cmpi ult, %wide, %limits : vector<2xi32>
  %huge = arith.extui %x : i8 to i128
  %zero = arith.constant 0 : i128
  %2 = arith.cmpi eq, %huge, %zero : i128
  return %0, %1, %2 : vector<2xi32>, vector<2xi1>, i1
}
