// flags: --canonicalize
// unlike mlir-opt: it folds few of these

// case: constants: an integer has the width of its result, whatever its attribute has
llvm.func @f() -> !llvm.struct<(i8, i32, i1, f64, i32)> {
  %wide = llvm.mlir.constant(300 : i64) : i8
  %index = llvm.mlir.constant(-2 : index) : i8
  %true = llvm.mlir.constant(true) : i32
  %half = llvm.mlir.constant(0.5 : f32) : f32
  %0 = llvm.mul %wide, %index : i8
  %1 = llvm.zext %index : i8 to i32
  %2 = llvm.add %1, %true : i32
  %3 = llvm.fcmp "ogt" %half, %half : f32
  %4 = llvm.intr.fma(%half, %half, %half) : (f32, f32, f32) -> f32
  %5 = llvm.fpext %4 : f32 to f64
  %6 = llvm.bitcast %half : f32 to i32
  %s = llvm.mlir.poison : !llvm.struct<(i8, i32, i1, f64, i32)>
  %s0 = llvm.insertvalue %0, %s[0] : !llvm.struct<(i8, i32, i1, f64, i32)>
  %s1 = llvm.insertvalue %2, %s0[1] : !llvm.struct<(i8, i32, i1, f64, i32)>
  %s2 = llvm.insertvalue %3, %s1[2] : !llvm.struct<(i8, i32, i1, f64, i32)>
  %s3 = llvm.insertvalue %5, %s2[3] : !llvm.struct<(i8, i32, i1, f64, i32)>
  %s4 = llvm.insertvalue %6, %s3[4] : !llvm.struct<(i8, i32, i1, f64, i32)>
  llvm.return %s4 : !llvm.struct<(i8, i32, i1, f64, i32)>
}

// -----

// case: stays: what is undefined, changes the lanes, or has effects
llvm.func @f(%p: !llvm.ptr) {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %pair = llvm.mlir.constant(dense<[1, 2]> : vector<2xi32>) : vector<2xi32>
  %0 = llvm.sdiv %zero, %zero : i32
  %1 = llvm.bitcast %pair : vector<2xi32> to i64
  %2 = llvm.load volatile %p : !llvm.ptr -> i8
  %3 = llvm.load %p : !llvm.ptr -> i8
  llvm.inline_asm "", "~{memory}" : () -> ()
  llvm.inline_asm "nop", "" : () -> ()
  "t.use"(%0, %1) : (i32, i64) -> ()
  llvm.return
}

// -----

// case: identities: neutral operands, casts there and back, and poison of this dialect
llvm.func @f(%x: i32, %v: vector<2xi8>, %p: !llvm.ptr, %c: i1) {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %one = llvm.mlir.constant(1 : i32) : i32
  %poison = llvm.mlir.poison : i32
  %null = llvm.mlir.zero : !llvm.ptr
  %0 = llvm.add %zero, %x : i32
  %1 = llvm.udiv %0, %one : i32
  %2 = llvm.xor %v, %v : vector<2xi8>
  %3 = llvm.icmp "sle" %v, %v : vector<2xi8>
  %4 = llvm.bitcast %x : i32 to f32
  %5 = llvm.bitcast %4 : f32 to i32
  %6 = llvm.getelementptr %p[%zero, 0] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<2 x i8>
  %7 = llvm.getelementptr %p[%x, %one] : (!llvm.ptr, i32, i32) -> !llvm.ptr, !llvm.array<2 x i8>
  %8 = llvm.select %c, %x, %x : i1, i32
  %9 = llvm.shl %x, %poison : i32
  %variable = llvm.alloca %one x i8 : (i32) -> !llvm.ptr
  %10 = llvm.icmp "ne" %null, %variable : !llvm.ptr
  %11 = llvm.shufflevector %2, %v [2, 3] : vector<2xi8>
  "t.use"(%1, %2, %3, %5, %6, %7, %8, %9, %10, %11) : (i32, vector<2xi8>, vector<2xi1>, i32, !llvm.ptr, !llvm.ptr, i32, i32, i1, vector<2xi8>) -> ()
  llvm.return
}

// -----

// case: members: an extraction looks past insertions elsewhere
!pair = !llvm.struct<(i32, array<2 x i32>)>
llvm.func @f(%s: !pair, %x: i32, %a: !llvm.array<2 x i32>) {
  %first = llvm.insertvalue %x, %s[0] : !pair
  %second = llvm.insertvalue %a, %first[1] : !pair
  %inner = llvm.insertvalue %x, %s[1, 0] : !pair
  %0 = llvm.extractvalue %second[0] : !pair
  %1 = llvm.extractvalue %second[1, 1] : !pair
  %2 = llvm.extractvalue %inner[1] : !pair
  %3 = llvm.extractvalue %2[1] : !llvm.array<2 x i32>
  %zero = llvm.mlir.zero : !pair
  %4 = llvm.extractvalue %zero[1] : !pair
  %table = llvm.mlir.constant(dense<[4, 5]> : tensor<2xi32>) : !llvm.array<2 x i32>
  %5 = llvm.extractvalue %table[1] : !llvm.array<2 x i32>
  "t.use"(%0, %1, %2, %3, %4, %5) : (i32, i32, !llvm.array<2 x i32>, i32, !llvm.array<2 x i32>, i32) -> ()
  llvm.return
}

// -----

// case: tagged-block: a block whose address is taken stays, although nothing leads to it
llvm.func @f() -> !llvm.ptr {
  %0 = llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr
  llvm.return %0 : !llvm.ptr
^marked:
  llvm.blocktag <id = 1>
  llvm.unreachable
}
