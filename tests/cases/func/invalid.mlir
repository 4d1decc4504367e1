// case: public-declaration: what is public has a body
// expected-error @+1 {{has no body, so it must be `private` or `nested`}}
func.func @f()

// -----

// case: empty-body: a body has a block
// expected-error @+1 {{the body of a function cannot be empty; a declaration has no braces}}
func.func @f() {}

// -----

// case: mixed-arguments: all arguments have names, or none
// expected-error @+1 {{either all parameters have names, or none has}}
func.func @f(%a: i1, i8) {
  return
}

// -----

// case: labelled-entry: named arguments leave no room for a label
func.func @f(%a: i1) {
// expected-error @+1 {{the first block takes no label, because the operation names its arguments}}
^entry:
  return
}

// -----

// case: entry-count: the first block takes the parameters
// expected-error @+1 {{has the block arguments `()`, but its parameters are `(i1)`}}
func.func @f(i1) {
^entry:
  return
}

// -----

// case: entry-type: the first block takes the parameters at their types
// expected-error @+1 {{has the block arguments `(i8)`, but its parameters are `(i1)`}}
func.func @f(i1) {
^entry(%a: i8):
  return
}

// -----

// case: argument-attribute: an attribute of an argument names its dialect
// expected-error @+1 {{takes only attributes with a dialect's prefix on a parameter, unlike `note`}}
func.func private @f(i1 {note})

// -----

// case: result-attribute: an attribute of a result names its dialect
// expected-error @+1 {{takes only attributes with a dialect's prefix on a result, unlike `note`}}
func.func private @f() -> (i1 {note})

// -----

// case: attribute-count: there is a dictionary for each argument
// expected-error @+1 {{needs one dictionary of attributes for each parameter}}
"func.func"() <{arg_attrs = [{}, {}], function_type = (i1) -> (), sym_name = "f", sym_visibility = "private"}> ({
}) : () -> ()

// -----

// case: name-as-attribute: the name is given once
// expected-error @+1 {{the name, type and visibility of a function stand before its attributes}}
func.func private @f() attributes {sym_name = "g"}

// -----

// case: nested-function: a function is in a symbol table
func.func @f() {
  // expected-error @+1 {{defines a symbol, so it must be directly inside a symbol table such as a module}}
  func.func private @g()
  return
}

// -----

// case: return-count: a return gives each result
func.func @f() -> i1 {
  // expected-error @+1 {{has the operands `()`, but the results of its function are `(i1)`}}
  return
}

// -----

// case: return-type: a return gives the types of the results
func.func @f(%a: i8) -> i1 {
  // expected-error @+1 {{has the operands `(i8)`, but the results of its function are `(i1)`}}
  return %a : i8
}

// -----

// case: return-outside: a return is in a function
// expected-error @+1 {{must be directly inside `func.func`}}
func.return

// -----

// case: unknown-callee: a callee exists
func.func @f() {
  // expected-error @+1 {{refers to `@g`, which is not defined}}
  call @g() : () -> ()
  return
}

// -----

// case: callee-kind: a callee is a function
module @m {
}
func.func @f() {
  // expected-error @+1 {{refers to `@m`, which is not a function}}
  call @m() : () -> ()
  return
}

// -----

// case: call-operands: a call passes the parameters
func.func @f(%a: i1) {
  // expected-error @+1 {{has the arguments `()`, but the parameters of `@f` are `(i1)`}}
  call @f() : () -> ()
  return
}

// -----

// case: call-results: a call has the callee's results
func.func @f() {
  // expected-error @+1 {{has the results `(i1)`, but those of `@f` are `()`}}
  %0 = call @f() : () -> i1
  return
}

// -----

// case: nested-callee: a callee is in the nearest table
func.func @f() {
  // expected-error @+1 {{expected a reference such as `@name`, found `@m::@f`}}
  call @m::@f() : () -> ()
  return
}

// -----

// case: constant-unknown: a constant names a function
// expected-error @+1 {{refers to `@g`, which is not defined}}
%f = func.constant @g : () -> ()

// -----

// case: constant-type: a constant has its function's type
func.func private @g(i1)
// expected-error @+1 {{has the type `() -> ()`, but the function has `(i1) -> ()`}}
%f = func.constant @g : () -> ()

// -----

// case: indirect-operands: an indirect call passes the parameters
func.func @f(%g: (i1) -> (), %a: i8) {
  // expected-error @+1 {{operand `arguments` must be `(i1)` to go with `callee`, not `(i8)`}}
  "func.call_indirect"(%g, %a) : ((i1) -> (), i8) -> ()
  return
}

// -----

// case: indirect-callee: an indirect call takes a function
func.func @f(%g: i1) {
  // expected-error @+1 {{has no type for `returned` when `callee` is `i1`}}
  call_indirect %g() : i1
  return
}
