// case: undefined-value: each value is defined
// expected-error @+1 {{`%a` is not defined here}}
"x.use"(%a) : (i1) -> ()

// -----

// case: redefined-value: a name is given once
%a = "x.op"() : () -> i1
// expected-error @+1 {{`%a` is already defined}}
%a = "x.op"() : () -> i1

// -----

// case: use-type: a use has the type of the value
%a = "x.op"() : () -> i1
// expected-error @+1 {{`%a` is used here as `i8`, but has the type `i1`}}
"x.use"(%a) : (i8) -> ()

// -----

// case: result-count: the names cover the results
// expected-error @+1 {{the operation has 1 result, but 2 are named}}
%a, %b = "x.op"() : () -> i1

// -----

// case: no-results: a name needs a result
// expected-error @+1 {{the operation has 0 results, but 1 are named}}
%a = "x.op"() : () -> ()

// -----

// case: empty-group: a group has a result
// expected-error @+1 {{expected a number of results above zero}}
%a:0 = "x.op"() : () -> ()

// -----

// case: no-function-type: the generic form ends in a function type
// expected-error @+1 {{the type of an operation is a function type, not `i1`}}
"x.op"() : i1

// -----

// case: empty-name: an op has a name
// expected-error @+1 {{the name of an operation cannot be empty or hold a zero byte}}
""() : () -> ()

// -----

// case: unregistered-custom: only a known op has a custom form
// expected-error @+1 {{cannot read `x.op`, because the dialect `x` is not loaded}}
x.op

// -----

// case: undefined-block: each block is defined
"x.op"() ({
  // expected-error @+1 {{this region has no block `^nowhere`}}
  "x.branch"()[^nowhere] : () -> ()
}) : () -> ()

// -----

// case: branch-to-entry: the first block has no predecessor
// expected-error @+1 {{has a branch to the first block of a region}}
"x.op"() ({
^entry:
  "x.branch"()[^entry] : () -> ()
}) : () -> ()

// -----

// case: branch-not-last: an op with successors ends its block
"x.op"() ({
  // expected-error @+1 {{must be the last operation of its block}}
  "x.branch"()[^next] : () -> ()
  "x.end"() : () -> ()
^next:
  "x.end"() : () -> ()
}) : () -> ()

// -----

// case: empty-block: among several blocks none is empty
// expected-error @+1 {{has a block without a terminator}}
"x.op"() ({
  "x.end"() : () -> ()
^empty:
}) : () -> ()

// -----

// case: module-arguments: a module's block takes none
// expected-error @+1 {{takes no arguments in its region `body`}}
"builtin.module"() ({
^bb0(%a: i1):
}) : () -> ()

// -----

// case: module-captures: a module is isolated
%a = "x.op"() : () -> i1
module {
  // expected-error @+1 {{uses a value from outside the `builtin.module` around it, which is isolated}}
  "x.use"(%a) : (i1) -> ()
}

// -----

// case: module-attribute: an attribute of a module names its dialect
// expected-error @+1 {{takes only attributes with a dialect's prefix, unlike `note`}}
module attributes {note} {
}

// -----

// case: repeated-symbol: two modules of one name
module @m {
}
// expected-error @+1 {{defines `@m` a second time}}
module @m {
}

// -----

// case: cast-without-result: a cast gives something
// expected-error @+1 {{needs at least one result}}
"builtin.unrealized_conversion_cast"() : () -> ()

// -----

// case: token-after-constant: what is missing is missing at the end of the constant's line
// expected-error @+1 {{expected `}`, found `:`}}
"x.op"() {a = dense<1> : tensor<2xi8>
: () -> ()

// -----

// case: location-kind: an alias in a location is one
// expected-error @+1 {{the alias `#n` is no location}}
"x.op"() : () -> () loc(#n)
#n = 1
