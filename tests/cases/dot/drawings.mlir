// flags: --emit-dot
// unlike mlir-opt: its drawings are others
// case: loop: values, branches, the order of effects, and a call
func.func private @log(i32)
func.func @count(%n: i32, %step: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  cf.br ^loop(%c0 : i32)
^loop(%i: i32):
  %next = arith.addi %i, %step : i32
  call @log(%next) : (i32) -> ()
  %more = arith.cmpi slt, %next, %n : i32
  cf.cond_br %more, ^loop(%next : i32), ^done
^done:
  return %next : i32
}

// -----

// case: regions: a value from outside, an empty region, properties and several results
%0:2 = "test.two"() <{kind = 1}> : () -> (i32, f32)
"test.regions"() ({
  "test.use"(%0#1) : (f32) -> ()
}, {}, {
^bb0:
}) : () -> ()

// -----

// case: text: nothing from the input is read as Graphviz's own syntax
"a.\"]; x -> y [label=\"\\N&lt;\0A\FF"() {"k\\" = "<b>\\G{|}"} : () -> !t<"\"">

// -----

// case: abridged: long values and long lists are cut
%0:13 = "test.many"() {a, b, c, d, e, f, g, h, i, j, k, l = array<i64: 1000000000000, 2000000000000, 3000000000000, 4000000000000>, m}
  : () -> (i1, i2, i3, i4, i5, i6, i7, i8, i9, i10, i11, i12, i13)
