// case: named-module: a module may have a name, a visibility and attributes
module @outer attributes {sym_visibility = "private", x.note} {
  module {
  }
}

// -----

// case: generic-module: the generic form of a module is not wrapped again
"builtin.module"() <{sym_name = "m"}> ({
^bb0:
}) : () -> ()

// -----

// case: conversion-casts: any number of inputs
%a:2 = builtin.unrealized_conversion_cast to i1, f32
%b = unrealized_conversion_cast %a#0, %a#1 : i1, f32 to index {x.note}

// -----

// case: result-names: several names may divide the results
%a, %b:2 = "x.op"() : () -> (i1, i8, i16)
"x.use"(%b#1, %b, %a#0) : (i16, i8, i1) -> ()

// -----

// case: properties: an unregistered op keeps any
"x.op"() <{b, a = 1}> {a = 2} : () -> ()
"x.op"() <[1]> : () -> ()

// -----

// case: blocks: labels, arguments and predecessors
"x.op"() ({
^entry(%a: i1):
  "x.branch"()[^last, ^loop] : () -> ()
^loop(%b: i8, %c: i8):
  "x.branch"()[^loop, ^last, ^last] : () -> ()
^dead:
  "x.end"() : () -> ()
^last:
  "x.end"() : () -> ()
}, {}, {
^empty:
}) : () -> ()

// -----

// case: graph: in a module a use may come first
"x.use"(%later#1) : (i8) -> ()
%later:2 = "x.op"(%later#0) : (i1) -> (i1, i8)

// -----

// case: locations: each kind, on ops and on arguments
#early = loc("a.c":1:2)
"x.op"() ({
^bb0(%a: i1 loc(#early), %b: i1 loc(#late)):
  "x.op"() : () -> () loc(callsite("inner"(#early) at fused<"pass">[#early, "b.c":3:4 to 5:6]))
  "x.op"() : () -> () loc(fused[unknown, fused["a.c":1:2, "n"], "n"])
}) : () -> () loc(unknown)
#late = loc("a.c":7:8 to :9)
