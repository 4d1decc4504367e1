// case: assert-condition: an assertion takes a bit
func.func @f(%a: i8) {
  // expected-error @+1 {{operand `condition` must be `i1`, not `i8`}}
  "cf.assert"(%a) <{msg = ""}> : (i8) -> ()
  return
}

// -----

// case: assert-message: an assertion has a message
func.func @f(%a: i1) {
  // expected-error @+1 {{needs the attribute `msg`: a string}}
  "cf.assert"(%a) : (i1) -> ()
  return
}

// -----

// case: branch-count: a branch passes each argument
func.func @f() {
  // expected-error @+1 {{has the branch operands `()`, but the arguments of successor 0 are `(i1)`}}
  cf.br ^next
^next(%a: i1):
  return
}

// -----

// case: branch-type: the second way is checked too
func.func @f(%c: i1) {
  // expected-error @+1 {{has the branch operands `(i1)`, but the arguments of successor 1 are `(i8)`}}
  cf.cond_br %c, ^next(%c : i1), ^last(%c : i1)
^next(%a: i1):
  return
^last(%b: i8):
  return
}

// -----

// case: weight-count: there is a weight for each way
func.func @f(%c: i1) {
  // expected-error @+1 {{needs a weight for each of its two successors}}
  cf.cond_br %c weights([1]), ^next, ^next
^next:
  return
}

// -----

// case: weights-zero: some way is taken
func.func @f(%c: i1) {
  // expected-error @+1 {{needs a weight that is not zero}}
  cf.cond_br %c weights([0, 0]), ^next, ^next
^next:
  return
}

// -----

// case: switch-flag: a switch takes an integer
func.func @f(%a: index) {
  // expected-error @+1 {{decides by an integer, not `index`}}
  cf.switch %a : index, [default: ^next]
^next:
  return
}

// -----

// case: switch-default: a switch has a default
func.func @f(%a: i8) {
  // expected-error @+1 {{expected `default`, found `0`}}
  cf.switch %a : i8, [0: ^next]
^next:
  return
}

// -----

// case: switch-arguments: a case passes each argument
func.func @f(%a: i8) {
  // expected-error @+1 {{has the branch operands `()`, but the arguments of successor 1 are `(i8)`}}
  cf.switch %a : i8, [default: ^next(%a : i8), 0: ^next]
^next(%b: i8):
  return
}

// -----

// case: switch-value-type: the cases have the type of the flag
func.func @f(%a: i8) {
  // expected-error @+1 {{decides by `i8`, but its cases are `i16`}}
  "cf.switch"(%a)[^next, ^next] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi16>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()
^next:
  return
}

// -----

// case: switch-value-count: there is a value for each case
func.func @f(%a: i8) {
  // expected-error @+1 {{needs a value for each of its 1 cases, but has 2}}
  "cf.switch"(%a)[^next, ^next] <{case_operand_segments = array<i32: 0>, case_values = dense<[1, 2]> : vector<2xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()
^next:
  return
}

// -----

// case: dominance: a value of one way is not known where the ways join
func.func @f(%c: i1) -> i8 {
  cf.cond_br %c, ^one, ^join
^one:
  %a = arith.constant 1 : i8
  cf.br ^join
^join:
  // expected-error @+1 {{uses operand 0 where it is not certain to be defined}}
  return %a : i8
}

// -----

// case: entry_block: an entry block gives its values only to the later blocks of its own region
func.func @f(%c: i1) {
  // expected-error @+1 {{uses operand 0 where it is not certain to be defined}}
  %early = arith.addi %a, %a : i8
  %a = arith.constant 1 : i8
  cf.br ^next
^next:
  scf.if %c {
    // expected-error @+1 {{uses operand 1 where it is not certain to be defined}}
    %sum = arith.addi %a, %inner : i8
  } else {
    %inner = arith.constant 2 : i8
  }
  builtin.module {
    // expected-error @+1 {{uses a value from outside the `builtin.module` around it}}
    %walled = arith.addi %a, %a : i8
  }
  return
}
