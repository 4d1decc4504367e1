// case: scalars: integers of each signedness, index and none
func.func private @f(i0, i1, si7, ui64, i16777215, i007, index, none)

// -----

// case: floats: every format
func.func private @f(f16, bf16, tf32, f32, f64, f80, f128)
func.func private @g(f8E5M2, f8E4M3, f8E4M3FN, f8E5M2FNUZ, f8E4M3FNUZ, f8E4M3B11FNUZ, f8E3M4, f8E8M0FNU)
func.func private @h(f6E2M3FN, f6E3M2FN, f4E2M1FN)

// -----

// case: vectors: no dimension, scalable dimensions and index lanes
func.func private @f(vector<f32>, vector<[4]xi1>, vector<2x[3]x[4]xindex>, vector< 1 x f16 >)

// -----

// case: tensors: unranked, dynamic, empty and encoded
func.func private @f(tensor<*xi8>, tensor<?x0xf32>, tensor<i1>, tensor<0x1xcomplex<f32>>, tensor<2xf32, {a = [1]}>)

// -----

// case: memrefs: layouts and memory spaces, whose defaults are dropped
func.func private @f(memref<?x4xf32, strided<[?, -1], offset: ?>, 3>, memref<4xf32, strided<[1], offset: 0>, 0>)
func.func private @g(memref<2xi8, affine_map<(i) -> (i)>>, memref<2xi8, affine_map<(i)[n] -> (i + n)>, "gpu">)
func.func private @h(memref<*xf32, 1 : i32>, memref<f32, strided<[]>>, memref<1xmemref<?xi8>>, memref<1xvector<2xi1>>)

// -----

// case: functions: a lone result needs parentheses only if it is a function
func.func private @f(() -> (), (i1) -> (i1), (() -> i1) -> (() -> i1), tuple<(i1, i8) -> (i1, i8)>)

// -----

// case: unregistered: the pretty form is printed where it can be read
func.func private @f(!x.t, !x<t>, !x<t<1>>, !x<"a b">, !x.t<(i1) -> [{">"}]>, !x<1>)

// -----

// case: aliases: they are replaced by what they stand for
!word = i32
!pair = tuple<!word, !word>
func.func private @f(!pair) -> memref<2x!word>

// -----

// case: long-tuple: a tuple of more than 16 types gets an alias
func.func private @f(tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i8>)
