// flags: --canonicalize
// unlike mlir-opt: constants come in another order, and some rules are ours alone

// case: integer-constants: results wrap at every width
func.func @f() -> (i8, i128, i1, index, i8, i8) {
  %a = arith.constant 127 : i8
  %b = arith.constant 170141183460469231731687303715884105727 : i128
  %t = arith.constant true
  %i = arith.constant 4294967296 : index
  %m7 = arith.constant -7 : i8
  %two = arith.constant 2 : i8
  %0 = arith.addi %a, %a : i8
  %1 = arith.muli %b, %b : i128
  %2 = arith.addi %t, %t : i1
  %3 = arith.muli %i, %i : index
  %4 = arith.floordivsi %m7, %two : i8
  %5 = arith.ceildivsi %m7, %two : i8
  return %0, %1, %2, %3, %4, %5 : i8, i128, i1, index, i8, i8
}

// -----

// case: undefined-stays: division by zero, overflowing division, long shifts and floats out of range
func.func @f() -> (i8, i8, i8, i8, f4E2M1FN) {
  %zero = arith.constant 0 : i8
  %min = arith.constant -128 : i8
  %m1 = arith.constant -1 : i8
  %big = arith.constant 128.0 : f32
  %tiny = arith.constant 0.0 : f4E2M1FN
  %0 = arith.divui %min, %zero : i8
  %1 = arith.divsi %min, %m1 : i8
  %2 = arith.shli %min, %m1 : i8
  %3 = arith.fptosi %big : f32 to i8
  %4 = arith.divf %tiny, %tiny : f4E2M1FN
  return %0, %1, %2, %3, %4 : i8, i8, i8, i8, f4E2M1FN
}

// -----

// case: splats: a huge or scalable splat is never expanded, and mixes with a list
func.func @f() -> (tensor<1000000x1000000xi32>, vector<[4]xf16>, vector<2xi1>, vector<2xi8>) {
  %a = arith.constant dense<3> : tensor<1000000x1000000xi32>
  %h = arith.constant dense<0.1> : vector<[4]xf16>
  %l = arith.constant dense<[1, 5]> : vector<2xi8>
  %s = arith.constant dense<3> : vector<2xi8>
  %0 = arith.muli %a, %a : tensor<1000000x1000000xi32>
  %1 = arith.mulf %h, %h : vector<[4]xf16>
  %2 = arith.cmpi slt, %l, %s : vector<2xi8>
  %3 = arith.select %2, %l, %s : vector<2xi1>, vector<2xi8>
  return %0, %1, %2, %3 : tensor<1000000x1000000xi32>, vector<[4]xf16>, vector<2xi1>, vector<2xi8>
}

// -----

// case: dynamic-shape: no constant has a dynamic shape
func.func @f(%t: tensor<?xi32>) -> tensor<?xi32> {
  %0 = arith.subi %t, %t : tensor<?xi32>
  return %0 : tensor<?xi32>
}

// -----

// case: signed-zeros: only -0.0 can be added away, and zero times x needs flags
func.func @f(%x: f32) -> (f32, f32, f32, f32, f32) {
  %p = arith.constant 0.0 : f32
  %n = arith.constant -0.0 : f32
  %0 = arith.addf %p, %x : f32
  %1 = arith.addf %n, %x : f32
  %2 = arith.mulf %x, %p : f32
  %3 = arith.mulf %x, %p fastmath<nnan,nsz> : f32
  %4 = arith.minimumf %p, %n : f32
  return %0, %1, %2, %3, %4 : f32, f32, f32, f32, f32
}

// -----

// case: wide-floats: f80 and f128 keep their precision
func.func @f() -> (f80, f128, i128) {
  %a = arith.constant 1.0 : f80
  %b = arith.constant 3.0 : f80
  %i = arith.constant 1267650600228229401496703205377 : i128
  %0 = arith.divf %a, %b : f80
  %1 = arith.sitofp %i : i128 to f128
  %2 = arith.fptosi %1 : f128 to i128
  return %0, %1, %2 : f80, f128, i128
}

// -----

// case: regrouping: constants gather, and the flags go
func.func @f(%x: i32, %y: i32) -> (i32, i32, i32) {
  %c3 = arith.constant 3 : i32
  %c10 = arith.constant 10 : i32
  %m1 = arith.constant -1 : i32
  %0 = arith.addi %c3, %x overflow<nsw> : i32
  %1 = arith.subi %c10, %0 overflow<nsw> : i32
  %2 = arith.muli %y, %m1 : i32
  %3 = arith.addi %2, %x : i32
  %4 = arith.addi %x, %y : i32
  %5 = arith.subi %4, %x : i32
  return %1, %3, %5 : i32, i32, i32
}

// -----

// case: lossy-round-trips: a trip through a narrower type stays
func.func @f(%i: index, %n: i8, %d: f64, %h: f16) -> (index, i8, f64, f16, i16) {
  %0 = arith.index_cast %i : index to i8
  %1 = arith.index_cast %0 : i8 to index
  %2 = arith.index_cast %n : i8 to index
  %3 = arith.index_cast %2 : index to i8
  %4 = arith.truncf %d : f64 to f32
  %5 = arith.extf %4 : f32 to f64
  %6 = arith.extf %h : f16 to f32
  %7 = arith.truncf %6 : f32 to f16
  %8 = arith.extsi %n : i8 to i64
  %9 = arith.trunci %8 : i64 to i16
  return %1, %3, %5, %7, %9 : index, i8, f64, f16, i16
}

// -----

// case: comparisons: complements and selections of bits disappear
func.func @f(%x: i32, %y: i32, %c: i1) -> (i1, i32, i1, i32) {
  %t = arith.constant true
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %0 = arith.cmpi slt, %one, %x : i32
  %1 = arith.xori %0, %t : i1
  %2 = arith.select %c, %one, %zero : i32
  %3 = arith.cmpi ne, %2, %zero : i32
  %4 = arith.cmpi eq, %x, %y : i32
  %5 = arith.select %4, %x, %y : i32
  return %1, %2, %3, %5 : i1, i32, i1, i32
}

// -----

// case: poison: it spreads through arithmetic, and a selection avoids it
func.func @f(%x: i32, %c: i1) -> (i32, i32) {
  %p = ub.poison : i32
  %0 = arith.addi %x, %p : i32
  %1 = arith.select %c, %p, %x : i32
  return %0, %1 : i32, i32
}

// -----

// case: two-results: both fold, and an unused high half goes
func.func @f(%x: i8) -> (i8, i1, i8, i8, i8) {
  %a = arith.constant -100 : i8
  %0:2 = arith.addui_extended %a, %a : i8, i1
  %1:2 = arith.mulsi_extended %a, %a : i8
  %2:2 = arith.mului_extended %a, %a : i8
  %3:2 = arith.mului_extended %x, %x : i8
  return %0#0, %0#1, %1#1, %2#1, %3#0 : i8, i1, i8, i8, i8
}

// -----

// case: constants-stay-inside-unknown-ops: those may be isolated
func.func @f() {
  %a = arith.constant 1 : i32
  "test.region"(%a) ({
    %b = arith.constant 1 : i32
    %c = arith.addi %b, %b : i32
    "test.use"(%b, %c) : (i32, i32) -> ()
  }) : (i32) -> ()
  %unused = "test.make"() : () -> i32
  return
}

// -----

// case: cycle-in-a-graph: a value that depends on itself is left alone
%one = arith.constant 1 : i32
%a = arith.addi %b, %one : i32
%b = arith.addi %a, %one : i32
"test.use"(%b) : (i32) -> ()
