!node = !llvm.struct<"a node", (i32, ptr)>
llvm.func @printf(!llvm.ptr {llvm.nocapture}, ...) -> i32
llvm.mlir.global private constant @format("%d\0A\00")
llvm.mlir.global internal @started(0 : i32) : i32
llvm.mlir.global internal constant @table(dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>) : !llvm.array<2 x array<3 x i32>>
llvm.mlir.global internal constant @few(sparse<[[1, 1]], [9]> : tensor<2x2xi32>) : !llvm.array<2 x array<2 x i32>>
llvm.mlir.global internal constant @stored(dense_resource<numbers> : tensor<2xi32>) : !llvm.array<2 x i32>
llvm.mlir.global internal @node() : !node {
  %wide = llvm.mlir.constant(300 : i64) : i8
  %value = llvm.zext %wide : i8 to i32
  %table = llvm.mlir.addressof @table : !llvm.ptr
  %last = llvm.getelementptr inbounds %table[0, 1, 2] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<2 x array<3 x i32>>
  %0 = llvm.mlir.undef : !node
  %1 = llvm.insertvalue %value, %0[0] : !node
  %2 = llvm.insertvalue %last, %1[1] : !node
  llvm.return %2 : !node
}
llvm.mlir.global_ctors ctors = [@start], priorities = [1 : i32], data = [#llvm.zero]

llvm.func internal @start() {
  %seven = llvm.mlir.constant(7 : index) : i32
  %started = llvm.mlir.addressof @started : !llvm.ptr
  llvm.store %seven, %started atomic release {alignment = 4 : i64} : i32, !llvm.ptr
  llvm.return
}

llvm.func internal @print(%x: i32) attributes {no_inline} {
  %format = llvm.mlir.addressof @format : !llvm.ptr
  %0 = llvm.call @printf(%format, %x) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32 loc("other.c":3:4)
  llvm.return loc(unknown)
}

llvm.func internal @print_at(%p: !llvm.ptr) {
  %0 = llvm.load %p : !llvm.ptr -> i32
  llvm.call @print(%0) : (i32) -> ()
  llvm.return
}

// Both edges lead to one block, with different values.
llvm.func internal fastcc @choose(%c: i1) {
  %ten = llvm.mlir.constant(10 : i32) : i32
  %twenty = llvm.add %ten, %ten overflow<nsw> : i32
  llvm.cond_br %c, ^join(%ten : i32), ^join(%twenty : i32)
^join(%x: i32):
  llvm.call @print(%x) : (i32) -> ()
  llvm.return
^unreached(%y: i32):
  llvm.br ^join(%y : i32)
}

llvm.func @main() -> i32 {
  %zero = llvm.mlir.zero : i32
  %true = llvm.mlir.constant(true) : i1
  %false = llvm.mlir.constant(false) : i1
  %started = llvm.mlir.addressof @started : !llvm.ptr
  llvm.call @print_at(%started) : (!llvm.ptr) -> ()
  llvm.call fastcc @choose(%false) : (i1) -> ()
  llvm.call fastcc @choose(%true) : (i1) -> ()
  %node = llvm.mlir.addressof @node : !llvm.ptr
  %whole = llvm.load %node : !llvm.ptr -> !node
  %last = llvm.extractvalue %whole[1] : !node
  llvm.call @print_at(%last) : (!llvm.ptr) -> ()
  llvm.call @print_at(%node) : (!llvm.ptr) -> ()
  %few = llvm.mlir.addressof @few : !llvm.ptr
  %corner = llvm.getelementptr %few[3] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.call @print_at(%corner) : (!llvm.ptr) -> ()
  %stored = llvm.mlir.addressof @stored : !llvm.ptr
  %mask = llvm.mlir.constant(dense<[false, true]> : vector<2xi1>) : vector<2xi1>
  %ones = llvm.mlir.constant(dense<1> : vector<2xi32>) : vector<2xi32>
  %lanes = llvm.intr.masked.load %stored, %mask, %ones {alignment = 4 : i32} : (!llvm.ptr, vector<2xi1>, vector<2xi32>) -> vector<2xi32>
  %sum = "llvm.intr.vector.reduce.add"(%lanes) : (vector<2xi32>) -> i32
  llvm.call @print(%sum) : (i32) -> ()
  %nan = llvm.mlir.constant(0x7F800001 : f32) : f32
  %bits = llvm.bitcast %nan : f32 to i32
  llvm.call @print(%bits) : (i32) -> ()
  %target = llvm.blockaddress <function = @main, tag = <id = 0>> : !llvm.ptr
  llvm.indirectbr %target : !llvm.ptr, [^marked(%zero : i32)]
^marked(%x: i32):
  llvm.blocktag <id = 0>
  llvm.call @print(%x) : (i32) -> ()
  %quad = llvm.mlir.constant(5.5 : f128) : f128
  %five = llvm.fptosi %quad : f128 to i32
  llvm.switch %x : i32, ^done(%zero : i32) [0: ^done(%five : i32), 1: ^done(%zero : i32)]
^done(%y: i32):
  llvm.call @print(%y) : (i32) -> ()
  llvm.return %zero : i32
}

{-#
  dialect_resources: { builtin: { numbers: "0x040000000200000003000000" } }
#-}
