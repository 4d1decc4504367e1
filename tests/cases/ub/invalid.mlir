// case: poison-constant: it is no ordinary one
// expected-error @+1 {{expected a `#ub.poison`, found `1 : i64`}}
%0 = ub.poison <1> : i32

// -----

// case: poison-property: nor is it in generic form
// expected-error @+1 {{attribute `value` must be a `#ub.poison`, not `1 : i32`}}
%0 = "ub.poison"() <{value = 1 : i32}> : () -> i32

// -----

// case: unreachable-not-last: it is a terminator
func.func @f() {
  // expected-error @+1 {{must be the last operation of its block}}
  ub.unreachable
  return
}
