// case: integer-range: one above the largest
// expected-error @+1 {{this value does not fit `i16`}}
"x.op"() {a = 65536 : i16} : () -> ()

// -----

// case: unsigned-negative: an unsigned integer has no sign
// expected-error @+1 {{this value does not fit `ui8`}}
"x.op"() {a = -1 : ui8} : () -> ()

// -----

// case: integer-as-float: a decimal integer is no float
// expected-error @+1 {{expected a float}}
"x.op"() {a = 1 : f32} : () -> ()

// -----

// case: float-as-integer: a float is no integer
// expected-error @+1 {{expected an integer}}
"x.op"() {a = 1.0 : i32} : () -> ()

// -----

// case: float-bits: a bit pattern fits its format
// expected-error @+1 {{these are more bits than `f8E5M2` has}}
"x.op"() {a = 0x100 : f8E5M2} : () -> ()

// -----

// case: bad-escape: an escape is a known letter or two digits
// expected-error @+1 {{this string holds a bad escape or a page break}}
"x.op"() {a = "\q"} : () -> ()

// -----

// case: repeated-key: a key is given once
"x.op"() {a = 1,
          // expected-error @+1 {{`a` is given twice}}
          a = 2} : () -> ()

// -----

// case: array-range: an item fits the element type
// expected-error @+1 {{this value does not fit `i8`}}
"x.op"() {a = array<i8: 256>} : () -> ()

// -----

// case: array-element: items are numbers
// expected-error @+1 {{an `array` holds `i1`, or integers or floats of whole bytes, not `none`}}
"x.op"() {a = array<none>} : () -> ()

// -----

// case: dense-shape: the literal has the shape of the type
// expected-error @+1 {{the literal has the shape [2, 1], unlike `tensor<1x2xi8>`}}
"x.op"() {a = dense<[[1], [2]]> : tensor<1x2xi8>} : () -> ()

// -----

// case: dense-ragged: rows have one length
// expected-error @+1 {{the rows of this literal differ in shape}}
"x.op"() {a = dense<[[1], 2]> : tensor<2x1xi8>} : () -> ()

// -----

// case: dense-scalar: the type has a shape
// expected-error @+1 {{a constant needs a static shape of under 2^63 elements, unlike `i32`}}
"x.op"() {a = dense<1> : i32} : () -> ()

// -----

// case: dense-missing: only an empty shape has no elements
// expected-error @+1 {{expected the elements of `tensor<1xi8>`}}
"x.op"() {a = dense<> : tensor<1xi8>} : () -> ()

// -----

// case: dense-bytes: the bytes are one element or all
// expected-error @+1 {{the data is neither one element of `tensor<2xi16>` nor all}}
"x.op"() {a = dense<"0x010203"> : tensor<2xi16>} : () -> ()

// -----

// case: sparse-outside: an index lies in the shape
// expected-error @+1 {{an index lies outside `tensor<2xi8>`}}
"x.op"() {a = sparse<[[2]], [1]> : tensor<2xi8>} : () -> ()

// -----

// case: sparse-count: there is a value for each index
// expected-error @+1 {{the literal has the shape [3], unlike `tensor<2xi8>`}}
"x.op"() {a = sparse<[[0], [1]], [1, 2, 3]> : tensor<2xi8>} : () -> ()

// -----

// case: affine-unknown: a name is declared
// expected-error @+1 {{`j` is no dimension or symbol of this map}}
"x.op"() {a = affine_map<(i) -> (j)>} : () -> ()

// -----

// case: affine-repeated: a name is declared once
// expected-error @+1 {{`i` is declared twice}}
"x.op"() {a = affine_map<(i)[i] -> (i)>} : () -> ()

// -----

// case: affine-divisor: a dimension is no divisor
// expected-error @+1 {{to be affine, the right side of `mod` must use no dimension}}
"x.op"() {a = affine_map<(i) -> (4 mod i)>} : () -> ()

// -----

// case: affine-relation: a constraint is not strict
// expected-error @+1 {{expected `>=`, `<=` or `==`}}
"x.op"() {a = affine_set<(i) : (i > 0)>} : () -> ()

// -----

// case: alias-twice: an alias is defined once
#a = 1
// expected-error @+1 {{the alias `#a` is already defined}}
#a = 1

// -----

// case: resource-short: a blob begins with its alignment
// expected-error @+1 {{a blob begins with its alignment: a power of two, in four bytes}}
{-# dialect_resources: {builtin: {a: "0x01"}} #-}
