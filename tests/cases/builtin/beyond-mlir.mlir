// unlike mlir-opt: it loses these, or prints what it cannot read
// case: wide-floats: a literal is rounded once, to its own format
"x.op"() {a = 1.0e400 : f80, b = 1.00000000000000000001 : f128} : () -> ()

// -----

// case: sparse-equal-indices: one number cannot stand for several rows
"x.op"() {a = sparse<[[1], [1]], [2, 3]> : tensor<2xi8>, b = sparse<[[]], 1> : tensor<i8>} : () -> ()

// -----

// case: complex-bits: both parts of a complex `i1` are kept
"x.op"() {a = dense<[(true, false), (false, true)]> : tensor<2xcomplex<i1>>} : () -> ()

// -----

// case: empty-symbol: an empty name is a name
func.func private @""()

// -----

// case: most-negative: the least affine constant has no literal
"x.op"() {a = affine_map<() -> (-9223372036854775807 - 1)>} : () -> ()

// -----

// case: alias-in-body: an alias inside an unregistered attribute keeps its meaning
#step = affine_map<(i) -> (i + 1)>
"x.op"() {a = #x.layout<#step>} : () -> ()

// -----

// case: distinct-encoding: any attribute may be an encoding
func.func private @f(tensor<2xi8, distinct[0]<>>)

// -----

// case: wide-switch: cases of 64 bits and more read back
func.func @f(%a: i64, %b: i128) {
  cf.switch %a : i64, [default: ^next, -1: ^next]
^next:
  cf.switch %b : i128, [default: ^next, 18446744073709551616: ^next]
}

// -----

// case: unknown-property: a property that the op lacks is not dropped
// expected-error @+1 {{has no property `colour`}}
"builtin.module"() <{colour = 1}> ({
^bb0:
}) : () -> ()

// -----

// case: an alias in unregistered text does not run into what follows it
"x.op"() {a = #x.y<distinct[4]<1 : i8>word, distinct[5]<2 : i8><3>, distinct[4]<1 : i8>->i8>} : () -> ()

// -----

// case: kept-aliases: what unregistered text names through an alias is defined under that name, and only used there
#four = 4
#same = 4
!word = i32
!pair = tuple<!word, !word>
#file = #x.file<"a.c">
#unit = #x.unit<#file, #four, #same>
#type = #x.type<#unit, !pair, 2x!word>
"x.op"() {a = #type, b = #unit, c = #four, d = #file} : () -> !pair

// -----

// case: kept-alias-in-properties: MLIR makes no aliases for these, nor for the attributes of arguments
#file = #x.file<"a.c">
#line = #x.line<#file>
#other = #x.file<"b.c">
"x.op"() <{at = [#x.at<#line>], map = affine_map<(i) -> (i)>}> : () -> ()
func.func @f(%a: i8 {x.from = #x.at<#other>}) {
  return
}

// -----

// case: kept-alias-clash: our own aliases take the names that are left
#map = "no map"
#map2 = affine_map<(i) -> (i + 2)>
"x.op"() {a = affine_map<(i) -> (i + 1)>, b = #x.y<#map, #map1, #map2>} : () -> ()

// -----

// case: kept-distinct: a distinct attribute is the same one inside and outside
#id = distinct[7]<>
#loop = #x.loop<#id, distinct[3]<>>
"x.op"() {a = #x.y<#loop>, b = #id, c = distinct[3]<>} : () -> ()
