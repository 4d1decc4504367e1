// case: too-wide: an integer type has a largest width
// expected-error @+1 {{an integer type has at most 16777215 bits}}
func.func private @f(ui16777216)

// -----

// case: unknown-type: a word that is no type
// expected-error @+1 {{expected a type, found `f33`}}
func.func private @f(
  f33)

// -----

// case: vector-empty: a vector has no dimension of zero
// expected-error @+1 {{the dimensions of a vector are positive constants}}
func.func private @f(vector<2x0xf32>)

// -----

// case: vector-dynamic: a vector has no dynamic dimension
// expected-error @+1 {{the dimensions of a vector are positive constants}}
func.func private @f(vector<2x?xf32>)

// -----

// case: vector-element: a vector holds no vector
// expected-error @+1 {{the lanes of a vector are integers, indices or floats, not `vector<2xf32>`}}
func.func private @f(vector<2xvector<2xf32>>)

// -----

// case: tensor-element: a tensor holds no function
// expected-error @+1 {{a tensor holds numbers, vectors or a dialect's types, not `() -> ()`}}
func.func private @f(tensor<2x() -> ()>)

// -----

// case: tensor-scalable: only a vector is scalable
// expected-error @+1 {{expected a type, found `[`}}
func.func private @f(tensor<[2]xf32>)

// -----

// case: dimension-overflow: a dimension fits 63 bits
// expected-error @+1 {{expected a dimension below 2^63, found `9223372036854775808`}}
func.func private @f(tensor<9223372036854775808xf32>)

// -----

// case: unranked-encoding: an encoding needs a rank
// expected-error @+1 {{a tensor of unknown rank takes no encoding}}
func.func private @f(tensor<*xf32, "e">)

// -----

// case: complex-element: the parts of a complex number are integers or floats
// expected-error @+1 {{the parts of a complex number are integers or floats, not `vector<2xf32>`}}
func.func private @f(complex<vector<2xf32>>)

// -----

// case: memref-element: a memref holds no tuple
// expected-error @+1 {{a memref holds numbers, vectors, memrefs or a dialect's types, not `tuple<>`}}
func.func private @f(memref<2xtuple<>>)

// -----

// case: memref-strides: there is a stride for each dimension
// expected-error @+1 {{the memref has rank 1, but its layout has rank 2}}
func.func private @f(memref<2xf32, strided<[2, 1]>>)

// -----

// case: memref-map: the layout has a dimension for each of the memref's
// expected-error @+1 {{the memref has rank 2, but its layout has rank 1}}
func.func private @f(memref<2x2xf32, affine_map<(i) -> (i)>>)

// -----

// case: memref-unranked-layout: a layout needs a rank
// expected-error @+1 {{a memref of unknown rank takes no layout}}
func.func private @f(memref<*xf32, strided<[1]>>)

// -----

// case: memref-two-spaces: there is one memory space
// expected-error @+1 {{the memory space is the last part of a memref type}}
func.func private @f(memref<2xf32, 1, 2>)

// -----

// case: memref-space-first: the layout comes before the memory space
// expected-error @+1 {{the memory space is the last part of a memref type}}
func.func private @f(memref<2xf32, 1, strided<[1]>>)

// -----

// case: memref-space-kind: a float is no memory space
// expected-error @+1 {{a memory space is an integer, a string, a dictionary or a dialect's attribute}}
func.func private @f(memref<2xf32, 1.0>)

// -----

// case: undefined-alias: an alias is defined before it is used
// expected-error @+1 {{the alias `!word` is not defined before this use}}
func.func private @f(!word)
!word = i32

// -----

// case: dotted-alias: a name with a dot belongs to a dialect
// expected-error @+1 {{the name of an alias has no dot, since that marks a dialect}}
!x.word = i32

// -----

// case: unknown-in-dialect: a loaded dialect knows its types
// expected-error @+1 {{there is no type `!arith.number`}}
func.func private @f(!arith.number)

// -----

// case: unbalanced: the brackets in an unregistered type match
// expected-error @+1 {{expected `)` before `]`}}
func.func private @f(!x.t<(]>)
