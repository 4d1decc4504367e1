// case: constant-signed: a constant is signless
func.func @f() {
  // expected-error @+1 {{needs a signless integer, not `ui8`}}
  arith.constant 1 : ui8
  return
}

// -----

// case: constant-string: a constant is a number
func.func @f() {
  // expected-error @+1 {{needs an integer, a float or the elements of a shaped type}}
  arith.constant "s" : i8
  return
}

// -----

// case: constant-type: a constant has the type of its value
func.func @f() {
  // expected-error @+1 {{result `result` must be `i8` as `value` is, not `i16`}}
  "arith.constant"() <{value = 1 : i8}> : () -> i16
  return
}

// -----

// case: constant-scalable: a scalable constant is a splat
func.func @f() {
  // expected-error @+1 {{needs one value for all lanes of a scalable vector}}
  arith.constant dense<[1, 2]> : vector<[2]xi8>
  return
}

// -----

// case: integer-on-float: an integer op takes integers
func.func @f(%f: f32) {
  // expected-error @+1 {{operand `lhs` must be a signless integer or `index`, or a vector or tensor of those, not `f32`}}
  arith.addi %f, %f : f32
  return
}

// -----

// case: integer-signed: an integer op takes signless integers
func.func @f(%u: ui8) {
  // expected-error @+1 {{operand `lhs` must be a signless integer or `index`, or a vector or tensor of those, not `ui8`}}
  arith.andi %u, %u : ui8
  return
}

// -----

// case: integer-memref: a memref is no operand
func.func @f(%m: memref<2xi32>) {
  // expected-error @+1 {{operand `lhs` must be a signless integer or `index`, or a vector or tensor of those, not `memref<2xi32>`}}
  arith.muli %m, %m : memref<2xi32>
  return
}

// -----

// case: mixed-types: operands have one type
func.func @f(%i: i32, %c: i1) {
  // expected-error @+1 {{operand `rhs` must be `i32` as `lhs` is, not `i1`}}
  "arith.subi"(%i, %c) : (i32, i1) -> i32
  return
}

// -----

// case: operand-count: a binary op has two operands
func.func @f(%i: i32) {
  // expected-error @+1 {{takes 2 operands, but has 1}}
  "arith.xori"(%i) : (i32) -> i32
  return
}

// -----

// case: overflow-flag: a flag is known
func.func @f(%i: i32) {
  // expected-error @+1 {{`nnan` is none of `none`, `nsw`, `nuw`}}
  arith.addi %i, %i overflow<nnan> : i32
  return
}

// -----

// case: overflow-not-taken: not every op can overflow
func.func @f(%i: i32) {
  // expected-error @+1 {{expected `:`, found `overflow`}}
  arith.ori %i, %i overflow<nsw> : i32
  return
}

// -----

// case: float-on-integer: a float op takes floats
func.func @f(%i: i32) {
  // expected-error @+1 {{operand `lhs` must be a float, or a vector or tensor of those, not `i32`}}
  arith.mulf %i, %i : i32
  return
}

// -----

// case: fastmath-flag: a flag is known
func.func @f(%f: f32) {
  // expected-error @+1 {{`quick` is none of `none`, `reassoc`, `nnan`, `ninf`, `nsz`, `arcp`, `contract`, `afn`, `fast`}}
  arith.negf %f fastmath<quick> : f32
  return
}

// -----

// case: predicate-unknown: a predicate is of its op
func.func @f(%i: i32) {
  // expected-error @+1 {{`olt` is none of `eq`, `ne`, `slt`, `sle`, `sgt`, `sge`, `ult`, `ule`, `ugt`, `uge`}}
  arith.cmpi olt, %i, %i : i32
  return
}

// -----

// case: predicate-number: a predicate is in range
func.func @f(%f: f32) {
  // expected-error @+1 {{attribute `predicate` must be an `i64` that stands for one of `false`, `oeq`, `ogt`, `oge`, `olt`, `ole`, `one`, `ord`, `ueq`, `ugt`, `uge`, `ult`, `ule`, `une`, `uno`, `true`, not `16 : i64`}}
  "arith.cmpf"(%f, %f) <{predicate = 16}> : (f32, f32) -> i1
  return
}

// -----

// case: predicate-missing: a comparison has a predicate
func.func @f(%i: i32) {
  // expected-error @+1 {{needs the attribute `predicate`: an `i64` that stands for one of `eq`, `ne`, `slt`, `sle`, `sgt`, `sge`, `ult`, `ule`, `ugt`, `uge`}}
  "arith.cmpi"(%i, %i) : (i32, i32) -> i1
  return
}

// -----

// case: comparison-shape: the result has the operands' shape
func.func @f(%v: vector<2xi32>) {
  // expected-error @+1 {{result `result` must be `vector<2xi1>` to go with `lhs`, not `i1`}}
  "arith.cmpi"(%v, %v) <{predicate = 0}> : (vector<2xi32>, vector<2xi32>) -> i1
  return
}

// -----

// case: select-condition: a condition is made of bits
func.func @f(%i: i32, %f: f32) {
  // expected-error @+1 {{operand `condition` must be `i1`, or a vector or tensor of those, not `i32`}}
  "arith.select"(%i, %f, %f) : (i32, f32, f32) -> f32
  return
}

// -----

// case: select-shape: a vector of conditions picks between vectors
// unlike mlir-opt: it crashes
func.func @f(%k: vector<2xi1>, %f: f32) {
  // expected-error @+1 {{cannot make a scalar from a vector or tensor}}
  arith.select %k, %f, %f : vector<2xi1>, f32
  return
}

// -----

// case: carry-type: a carry is a bit
func.func @f(%i: i32) {
  // expected-error @+1 {{result `overflow` must be `i1`, or a vector or tensor of those, not `i32`}}
  "arith.addui_extended"(%i, %i) : (i32, i32) -> (i32, i32)
  return
}

// -----

// case: extend-narrower: an extension widens
func.func @f(%i: i32) {
  // expected-error @+1 {{needs a result wider than `i32`, not `i32`}}
  arith.extsi %i : i32 to i32
  return
}

// -----

// case: extend-index: an index has no width
func.func @f(%i: i32) {
  // expected-error @+1 {{result `result` must be a signless integer, or a vector or tensor of those, not `index`}}
  arith.extui %i : i32 to index
  return
}

// -----

// case: truncate-wider: a truncation narrows
func.func @f(%f: f32) {
  // expected-error @+1 {{needs a result narrower than `f32`, not `f64`}}
  arith.truncf %f : f32 to f64
  return
}

// -----

// case: cast-shape: a cast keeps the shape
func.func @f(%v: vector<2xi32>) {
  // expected-error @+1 {{works element by element, but `vector<2xi32>` and `vector<4xf32>` differ in shape}}
  arith.sitofp %v : vector<2xi32> to vector<4xf32>
  return
}

// -----

// case: cast-container: a cast keeps the kind of container
func.func @f(%v: vector<2xi32>) {
  // expected-error @+1 {{works element by element, but `vector<2xi32>` and `tensor<2xi8>` differ in shape}}
  arith.trunci %v : vector<2xi32> to tensor<2xi8>
  return
}

// -----

// case: index-cast-sides: one side is an index
func.func @f(%i: i32) {
  // expected-error @+1 {{converts between an integer and `index`}}
  arith.index_cast %i : i32 to i64
  return
}

// -----

// case: bitcast-width: a bitcast keeps the width
func.func @f(%f: f32) {
  // expected-error @+1 {{needs a result as wide as `f32`, not `i16`}}
  arith.bitcast %f : f32 to i16
  return
}

// -----

// case: scaling-narrower: a scaled extension widens
func.func @f(%f: f32) {
  // expected-error @+1 {{needs a result wider than `f32`, not `f16`}}
  arith.scaling_extf %f, %f : f32, f32 to f16
  return
}

// -----

// case: cast-unranked-tensor: a cast needs a rank
func.func @f(%t: tensor<*xi8>) {
  // expected-error @+1 {{of unknown rank}}
  arith.extsi %t : tensor<*xi8> to tensor<*xi32>
  return
}

// -----

// case: cast-unranked-memref: the result of a cast needs a rank too
func.func @f(%m: memref<2xi32>) {
  // expected-error @+1 {{of unknown rank}}
  arith.bitcast %m : memref<2xi32> to memref<*xf32>
  return
}
