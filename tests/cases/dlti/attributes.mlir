// case: tables: entries in both spellings
"t.attrs"() {
  a = [#dlti.dl_entry<i32, 3>, #dlti.dl_entry<"a", 3>, #dlti.map<"a" = 1, #dlti.dl_entry<i8, 2>>, #dlti.dl_spec<>, #dlti.map<>],
  b = #dlti.function_pointer_alignment<8, function_dependent = true>,
  dlti.map = #dlti.map<"map" = affine_map<(d) -> (d)>>,
  dlti.target_system_spec = #dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"cache" = 3 : i32>>
} : () -> ()

// -----

// case: nested: an inner module may ask for less
// unlike mlir-opt: it crashes where two layouts have pointers
module attributes {dlti.dl_spec = #dlti.dl_spec<
  index = 32, i64 = dense<[32, 64]> : vector<2xi64>, !llvm.ptr = dense<64> : vector<4xi64>, !llvm.struct<()> = dense<64> : vector<1xi64>,
  "dlti.endianness" = "big", "other.key" = 1
>} {
  module attributes {dlti.dl_spec = #dlti.dl_spec<
    i64 = dense<8> : vector<2xi64>, !llvm.ptr<1> = dense<[64, 32, 32]> : vector<3xi64>, !llvm.struct<()> = dense<32> : vector<1xi64>, "dlti.endianness" = "big"
  >} {
  }
}
