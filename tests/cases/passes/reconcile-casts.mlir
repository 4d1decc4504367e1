// flags: --reconcile-unrealized-casts
// case: round trips go, also of several values, and what is needed stays
func.func @f(%a: i32, %b: f32) -> (i32, i8, i32, f32, i64) {
  %0 = builtin.unrealized_conversion_cast %a : i32 to i64
  %1 = builtin.unrealized_conversion_cast %0 : i64 to i8
  %2 = builtin.unrealized_conversion_cast %1 : i8 to i32
  %3 = builtin.unrealized_conversion_cast %a, %b : i32, f32 to i64
  %4:2 = builtin.unrealized_conversion_cast %3 : i64 to i32, f32
  %5 = builtin.unrealized_conversion_cast %1 : i8 to i64
  %unused = builtin.unrealized_conversion_cast to i1
  return %2, %1, %4#0, %4#1, %5 : i32, i8, i32, f32, i64
}

// -----

// case: values in another order are no round trip
func.func @f(%a: i64) -> i64 {
  %0:2 = builtin.unrealized_conversion_cast %a : i64 to i32, i32
  %1 = builtin.unrealized_conversion_cast %0#1, %0#0 : i32, i32 to i64
  return %1 : i64
}

// -----

// case: a cycle in a graph
%0 = builtin.unrealized_conversion_cast %1 : i64 to i32
%1 = builtin.unrealized_conversion_cast %0 : i32 to i64
