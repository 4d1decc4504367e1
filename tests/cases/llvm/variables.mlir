// flags: --sroa --mem2reg
// unlike mlir-opt: it builds other ops for the same values

// case: across-blocks: a variable becomes an argument, and its markers go
llvm.func @f(%c: i1, %x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %p = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.intr.lifetime.start %p : !llvm.ptr
  llvm.cond_br %c, ^set, ^done
^set:
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.br ^done
^done:
  %0 = llvm.load %p : !llvm.ptr -> i32
  llvm.return %0 : i32
}

// -----

// case: members: nested structs and arrays fall apart
!record = !llvm.struct<(i32, array<4 x f32>)>
llvm.func @f(%x: i32, %y: f32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %p = llvm.alloca %one x !record : (i32) -> !llvm.ptr
  %element = llvm.getelementptr %p[0, 1, %one] : (!llvm.ptr, i32) -> !llvm.ptr, !record
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.store %y, %element : f32, !llvm.ptr
  %first = llvm.getelementptr %p[0, 0] : (!llvm.ptr) -> !llvm.ptr, !record
  %0 = llvm.load %first : !llvm.ptr -> i32
  %1 = llvm.load %element : !llvm.ptr -> f32
  "t.use"(%0, %1) : (i32, f32) -> ()
  llvm.return
}

// -----

// case: other-types: the first bytes are the high ones on this target
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">} {
  llvm.func @f(%byte: i8, %half: f16, %from: !llvm.ptr) {
    %one = llvm.mlir.constant(1 : i32) : i32
    %four = llvm.mlir.constant(4 : i32) : i32
    %p = llvm.alloca %one x f32 : (i32) -> !llvm.ptr
    "llvm.intr.memset"(%p, %byte, %four) <{isVolatile = false}> : (!llvm.ptr, i8, i32) -> ()
    llvm.store %half, %p : f16, !llvm.ptr
    %0 = llvm.load %p : !llvm.ptr -> i8
    "llvm.intr.memcpy"(%from, %p, %four) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
    "t.use"(%0) : (i8) -> ()
    llvm.return
  }

  llvm.func @by_offset(%x: i32) -> i32 {
    %one = llvm.mlir.constant(1 : i32) : i32
    %p = llvm.alloca %one x !llvm.struct<(i8, i32)> : (i32) -> !llvm.ptr
    %second = llvm.getelementptr %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
    llvm.store %x, %second : i32, !llvm.ptr
    %0 = llvm.load %second : !llvm.ptr -> i32
    llvm.return %0 : i32
  }
}

// -----

// case: stays: a variable that escapes, is volatile, is indexed at run time or is read beyond a member
llvm.func @f(%i: i32, %q: !llvm.ptr) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %escapes = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %escapes, %q : !llvm.ptr, !llvm.ptr
  %volatile = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store volatile %i, %volatile : i32, !llvm.ptr
  %array = llvm.alloca %one x !llvm.array<2 x i32> : (i32) -> !llvm.ptr
  %element = llvm.getelementptr %array[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<2 x i32>
  llvm.store %i, %element : i32, !llvm.ptr
  %pair = llvm.alloca %one x !llvm.struct<(i16, i16)> : (i32) -> !llvm.ptr
  %first = llvm.getelementptr %pair[0, 0] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i16, i16)>
  llvm.store %i, %first : i32, !llvm.ptr
  llvm.return
}

// -----

// case: shifted: the fourth element was at byte 16 of the whole, but is at byte 12 of its part
!record = !llvm.struct<(i32, array<100 x i32>)>
module attributes {dlti.dl_spec = #dlti.dl_spec<i32 = dense<32> : vector<2xi64>>} {
  llvm.func @f(%source: !llvm.ptr) -> i32 {
    %one = llvm.mlir.constant(1 : i32) : i32
    %len = llvm.mlir.constant(400 : i32) : i32
    %p = llvm.alloca %one x !record {alignment = 16} : (i32) -> !llvm.ptr
    %array = llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !record
    "llvm.intr.memcpy"(%array, %source, %len) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
    %element = llvm.getelementptr %p[0, 1, 3] : (!llvm.ptr) -> !llvm.ptr, !record
    %0 = llvm.load %element {alignment = 16} : !llvm.ptr -> i32
    llvm.return %0 : i32
  }
}
