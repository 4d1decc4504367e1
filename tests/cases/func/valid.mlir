// case: definitions: arguments and results may have attributes
func.func @f(%a: i32 {x.a}, %b: f32) -> (i32, f32 {x.r = 1 : i8}) attributes {no_inline, x.f} {
  return %a, %b : i32, f32
}

// -----

// case: declarations: private or nested, with names or without
func.func private @f(i1 {x.a}, i8) -> (() -> ())
func.func nested @"g h"(%named: i1) -> (i1 {x.r})
func.func private @empty_attributes(i1 {}) -> (i1 {})

// -----

// case: calls: direct, with attributes, and through a value
func.func private @g(i1) -> (i1, i8)
func.func @f(%a: i1) {
  %0:2 = call @g(%a) : (i1) -> (i1, i8)
  %1:2 = func.call @g(%a) {arg_attrs = [{x.a}], no_inline, x.note} : (i1) -> (i1, i8)
  %g = constant {x.note} @g : (i1) -> (i1, i8)
  %2:2 = call_indirect %g(%0#0) {res_attrs = [{}, {x.r}]} : (i1) -> (i1, i8)
  func.return {x.note}
}

// -----

// case: nested-call: inside another op's region the dialect is printed
func.func @f() {
  scf.execute_region {
    func.call @f() : () -> ()
    scf.yield
  }
  return
}

// -----

// case: generic: the type and the attributes are properties
"func.func"() <{arg_attrs = [{x.a}], function_type = (i1) -> (), sym_name = "f", sym_visibility = "public"}> ({
^bb0(%a: i1):
  "func.return"() : () -> ()
}) : () -> ()
