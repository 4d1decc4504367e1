// case: repeated-key
// expected-error @+1 {{the key `i8` has two entries}}
"t.t"() {a = #dlti.dl_spec<i8 = 1, i8 = 2>} : () -> ()

// -----

// case: empty-key
// expected-error @+1 {{a key cannot be the empty string}}
"t.t"() {a = #dlti.map<"" = 1>} : () -> ()

// -----

// case: type-of-device
// expected-error @+1 {{the keys of this table are strings, not types}}
"t.t"() {a = #dlti.target_device_spec<#dlti.dl_entry<i8, 1>>} : () -> ()

// -----

// case: no-device
// expected-error @+1 {{this table needs at least one entry}}
"t.t"() {a = #dlti.target_system_spec<>} : () -> ()

// -----

// case: not-a-device
// expected-error @+1 {{a device is a `#dlti.target_device_spec`, not `1 : i64`}}
"t.t"() {a = #dlti.target_system_spec<"CPU" = 1>} : () -> ()

// -----

// case: unknown-attribute
// expected-error @+1 {{has the attribute `dlti.spec`, which `dlti` does not define}}
"t.t"() {dlti.spec} : () -> ()

// -----

// case: wrong-table
// expected-error @+1 {{needs a `#dlti.dl_spec` as its `dlti.dl_spec`, not `#dlti.map<>`}}
"t.t"() {dlti.dl_spec = #dlti.map<>} : () -> ()

// -----

// case: byte-order
// expected-error @+1 {{has a wrong data layout: `dlti.endianness` is "big" or "little"}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "middle">} {}

// -----

// case: unknown-key
// expected-error @+1 {{has a wrong data layout: there is no key `dlti.other`}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.other" = 1>} {}

// -----

// case: index-width
// expected-error @+1 {{has a wrong data layout: `index` takes its width in bits}}
module attributes {dlti.dl_spec = #dlti.dl_spec<index = "a">} {}

// -----

// case: alignments
// expected-error @+1 {{has a wrong data layout: a preferred alignment cannot be less than the required one}}
module attributes {dlti.dl_spec = #dlti.dl_spec<i8 = dense<[16, 8]> : vector<2xi64>>} {}

// -----

// case: tensor-layout
// expected-error @+1 {{has a wrong data layout: `tensor<i8>` has no layout of its own}}
module attributes {dlti.dl_spec = #dlti.dl_spec<tensor<i8> = 1>} {}

// -----

// case: pointer-numbers
// expected-error @+1 {{has a wrong data layout: a pointer takes its size, two alignments and perhaps the width of an index, as `i64`}}
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<8> : vector<2xi64>>} {}

// -----

// case: one-struct
// expected-error @+1 {{has a wrong data layout: `!llvm.struct<()>` stands for all structs, and no other has an entry}}
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.struct<(i8)> = dense<8> : vector<2xi64>>} {}

// -----

// case: other-pointer-size
// unlike mlir-opt: it crashes
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<64> : vector<3xi64>>} {
  // expected-error @+1 {{has a data layout that contradicts that of a module around it}}
  module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<32> : vector<3xi64>>} {}
}

// -----

// case: other-byte-order
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">} {
  // expected-error @+1 {{has a data layout that contradicts that of a module around it}}
  module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "little">} {}
}
