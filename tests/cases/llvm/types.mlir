// case: plain: the types without parts
"t.types"() : () -> (!llvm.void, !llvm.token, !llvm.label, !llvm.metadata, !llvm.x86_amx, !llvm.ppc_fp128, !llvm.ptr<0>, !llvm.ptr<3>)

// -----

// case: nested: inside another, a type needs no prefix if LLVM has all of it
"t.types"() : () -> (
  !llvm.array<2 x !llvm.array<0 x ptr<1>>>, !llvm.array<2 x ppc_fp128>, !llvm<array<2 x !t.other>>,
  !llvm.array<1 x struct<(index)>>, !llvm.array<2 x vector<[2]x!llvm.ptr>>,
  !llvm.struct<()>, !llvm.struct<packed (i8, !llvm.ptr, x86_amx)>,
  !llvm.func<void ()>, !llvm.func<void (...)>, !llvm.func<ptr (token, metadata, struct<(i1)>, ...)>,
  !llvm.target<"a">, !llvm.target<"b", ptr, i32, 1, 2>, !llvm.target<"c", 7>
)

// -----

// case: named: structs that refer to themselves and to each other
!list = !llvm.struct<"list", (i32, array<0 x struct<"list">>)>
"t.types"() : () -> (
  !list, !llvm.array<2 x !list>, !llvm.struct<"file", opaque>, !llvm.struct<"a \22b\22", packed ()>,
  !llvm.struct<"even", (struct<"odd", (struct<"even">, !llvm.struct<"odd">)>)>,
  !llvm.struct<"odd", (struct<"even", (struct<"odd">)>, struct<"odd">)>
)

// -----

// case: alias-inside: what a struct holds keeps its alias
"t.types"() : () -> (!llvm.struct<"s", (memref<2xf32, affine_map<(d) -> (d + 1)>>)>, !llvm.struct<(struct<(memref<2xf32, affine_map<(d) -> (d + 2)>>)>)>)
