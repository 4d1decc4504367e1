// case: integers: the edges of each signedness
"x.op"() {a = 255 : i8, b = -128 : i8, c = 255 : ui8, d = -128 : si8, e = 0x7F : si8, f = -1 : index, g = [1, 2 : i32]} : () -> ()

// -----

// case: wide-integers: beyond 64 bits
"x.op"() {a = 18446744073709551616 : i65, b = -170141183460469231731687303715884105728 : si128, c = 0xFFFFFFFFFFFFFFFFFFFF : ui300} : () -> ()

// -----

// case: booleans: only a signless bit is true or false
"x.op"() {a = true, b = 0 : i1, c = 1 : ui1, d = -1 : si1, e = -1 : i1} : () -> ()

// -----

// case: floats: short if that reads back, else long, else in hexadecimal
"x.op"() {a = 0.1, b = 0.1 : f32, c = 3.14159274 : f32, d = 16777217.0, e = 1.0e-320, f = 123456792.0 : f32, g = [1.5, 1.5 : f32]} : () -> ()

// -----

// case: float-specials: infinities, NaNs and negative zero
"x.op"() {a = 0x7C00 : f16, b = 0xFFC1 : bf16, c = -0.0 : f32, d = 1.0e39 : f32, e = 0x7FFF8000000000000000 : f80} : () -> ()

// -----

// case: small-floats: rounding, and formats without an infinity
"x.op"() {a = 500.0 : f8E4M3FN, b = 0.3 : f8E5M2, c = 7.0 : f4E2M1FN, d = 0x80 : f8E4M3FNUZ, e = 3.0 : f8E8M0FNU, f = 0.1 : tf32} : () -> ()

// -----

// case: strings: escapes and types
"x.op"() {a = "tab\t quote\" line\n slash\\ \00\ff é", b = "", c = "typed" : i32} : () -> ()

// -----

// case: dictionaries: sorted, with units left out
"x.op"() {z, "a b" = unit, m = {y = [unit], x = {}}, "plain" = i32} : () -> ()

// -----

// case: symbols: quoted only where needed
"x.op"() {a = @f, b = @"f", c = @"a b"::@c::@"1", d = @f.g$h} : () -> ()

// -----

// case: arrays: dense arrays of each kind
"x.op"() {a = array<i1: true, false>, b = array<i8: -1, 255>, c = array<ui16: 65535>, d = array<f32: 1.5, 0x7FC00000>, e = array<i64>} : () -> ()

// -----

// case: dense: lists, splats and empty shapes
"x.op"() {a = dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>, b = dense<[7, 7]> : vector<2xindex>, c = dense<> : tensor<2x0xf32>, d = dense<true> : vector<[4]xi1>} : () -> ()

// -----

// case: dense-kinds: complex numbers, strings and wide integers
"x.op"() {a = dense<[(1.0, -2.0), (0.5, 0.0)]> : tensor<2xcomplex<f32>>, b = dense<["p", "q"]> : tensor<2x!x.text>, c = dense<[1, -1]> : tensor<2xi100>} : () -> ()

// -----

// case: dense-hexadecimal: little-endian bytes, and bits for booleans
"x.op"() {a = dense<"0x01000200"> : tensor<2xi16>, b = dense<"0x0000803F"> : tensor<9xf32>, c = dense<"0x05"> : tensor<3xi1>} : () -> ()

// -----

// case: dense-long: over 100 elements are printed in hexadecimal
"x.op"() {a = dense<"0x0100000000000000000000001F"> : tensor<101xi1>} : () -> ()

// -----

// case: sparse: several entries, one, and none
"x.op"() {a = sparse<[[0, 1], [2, 0]], [1.5, -1.0]> : tensor<3x2xf32>, b = sparse<1, 5> : vector<4xi8>, c = sparse<> : tensor<2xi1>} : () -> ()

// -----

// case: resources: only the blobs that are used are printed
"x.op"() {a = dense_resource<used> : tensor<2xi8>, b = dense_resource<missing> : tensor<1xi8>} : () -> ()
{-# dialect_resources: {builtin: {unused: "0x0100000000", used: "0x040000000102"}} #-}

// -----

// case: affine-folding: constants fold and like terms merge
"x.op"() {a = affine_map<(i, j)[n] -> (2 + i + 3, n + i, j * 2 + j, 7 floordiv -2, 7 ceildiv 2, -7 mod 3, i - i)>} : () -> ()

// -----

// case: affine-division: known factors cancel
"x.op"() {a = affine_map<(i, j) -> ((i * 8) floordiv 4, (i * 4 + j) floordiv 2, (i * 6 + j) mod 3, (i mod 8) mod 4, (i * 6) ceildiv 4)>} : () -> ()

// -----

// case: affine-remainder: a difference becomes a remainder, also at the end of a sum
"x.op"() {a = affine_map<(i, j)[n] -> (i - (i floordiv 4) * 4, i + j - (j floordiv 4) * 4, i - (i floordiv n) * n)>} : () -> ()

// -----

// case: affine-sets: each constraint compares with zero
"x.op"() {a = affine_set<(i)[n] : (i >= 1, i <= n, i mod 2 == 1)>, b = affine_set<() : ()>} : () -> ()

// -----

// case: distinct: numbers are given anew in the order of the text
"x.op"() {a = distinct[7]<>, b = distinct[3]<[distinct[7]<>]>, c = distinct[4]<1 : i8>} : () -> ()

// -----

// case: unregistered: bodies are kept, and a type may follow
"x.op"() {a = #x.a, b = #x<b c>, c = #x.c<"d">  : i32} : () -> ()

// -----

// case: alias-order: aliases are sorted by depth and name, and numbered as they appear
#unused = affine_map<() -> (9)>
"x.op"() {z = affine_map<() -> (1)>, a = [affine_set<() : (1 >= 0)>, affine_map<() -> (2)>]} : () -> memref<1xi8, affine_map<(i) -> (i + 3)>>
