// case: counting: the names of `vscale` and of its multiples, and steps
func.func @f() {
  %0 = vector.vscale
  %1 = vector.vscale {note}
  %2 = arith.constant 4 : index
  %3 = arith.muli %0, %2 : index
  %4 = vector.step : vector<4xindex>
  %5 = vector.step {note} : vector<[4]xindex>
  return
}

// -----

// case: vscale-type: the factor is an index
func.func @f() {
  // expected-error @+1 {{must be `index`}}
  %0 = "vector.vscale"() : () -> i32
  return
}

// -----

// case: step-rank: a step has rank 1
func.func @f() {
  // expected-error @+1 {{a vector of rank 1}}
  %0 = vector.step : vector<2x2xindex>
  return
}

// -----

// case: step-element: its lanes are indices
func.func @f() {
  // expected-error @+1 {{each lane is `index`}}
  %0 = vector.step : vector<4xi32>
  return
}

// -----

// case: print: values, strings and each punctuation
func.func @f(%v2x2: vector<2x2xf32>, %n: index, %f: f32) {
  vector.print %v2x2 : vector<2x2xf32>
  vector.print %n : index punctuation <comma> {note}
  vector.print %f : f32 punctuation <no_punctuation>
  vector.print punctuation <open>
  vector.print punctuation <close>
  vector.print punctuation <newline> str "tab\there\n"
  vector.print str "typed" : i32
  vector.print
  return
}

// -----

// case: print-before-result: a lone line break before an op with a result
// unlike mlir-opt: it prints text in which that result is read as the operand
func.func @f() {
  vector.print punctuation <newline>
  %0 = vector.vscale
  return
}

// -----

// case: print-string-value: a string stands alone
func.func @f(%f: f32) {
  // expected-error @+1 {{neither a value nor punctuation}}
  vector.print %f : f32 str "a"
  return
}

// -----

// case: print-string-punctuation: a string has no punctuation
func.func @f() {
  // expected-error @+1 {{neither a value nor punctuation}}
  vector.print str "a" punctuation <comma>
  return
}

// -----

// case: print-twice: each clause comes once
func.func @f() {
  // expected-error @+1 {{given twice}}
  vector.print punctuation <open> punctuation <close>
  return
}

// -----

// case: print-number: a number is no string
func.func @f() {
  // expected-error @+1 {{expected a string}}
  vector.print str 1
  return
}
