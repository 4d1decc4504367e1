// flags: --convert-acc-to-shader
// unlike mlir-opt: it has no such pass

// case: masked: a vector of six is split, and each lane that is off skips its access
func.func @kernel(%x: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %i0 = arith.constant 0 : i32
  acc.serial {
    %mask = vector.create_mask %n : vector<6xi1>
    %v = vector.mask %mask { vector.transfer_read %x[%c0], %i0 {in_bounds = [true]} : memref<?xi32>, vector<6xi32> } : vector<6xi1> -> vector<6xi32>
    %w = arith.muli %v, %v : vector<6xi32>
    vector.maskedstore %x[%c0], %mask, %w : memref<?xi32>, vector<6xi1>, vector<6xi32>
    acc.yield
  }
  return
}

// -----

// case: intrinsics: an array length, a select and atomics, with the shape that is asked for
func.func @kernel(%x: memref<?xi32>, %y: memref<?xf32>, %g: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %i2 = arith.constant 2 : i32
  %i8 = arith.constant 8 : i32
  acc.parallel num_gangs({%g : i32}) num_workers(%i2 : i32) vector_length(%i8 : i32) {
    %n = memref.dim %x, %c0 : memref<?xi32>
    acc.loop gang worker vector control(%i : index) = (%c0 : index) to (%n : index) step (%c1 : index) {
      %is_first = arith.cmpi eq, %i, %c0 : index
      %amount = arith.select %is_first, %i2, %i8 : i32
      %p = memref.subview %x[%c0] [1] [1] : memref<?xi32> to memref<i32, strided<[], offset: ?>>
      acc.atomic.update %p : memref<i32, strided<[], offset: ?>> {
      ^bb0(%was: i32):
        %now = arith.maxui %was, %amount : i32
        acc.yield %now : i32
      }
      %q = memref.subview %y[%i] [1] [1] : memref<?xf32> to memref<f32, strided<[], offset: ?>>
      acc.atomic.update %q : memref<f32, strided<[], offset: ?>> {
      ^bb0(%was: f32):
        %now = arith.mulf %was, %was : f32
        acc.yield %now : f32
      }
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: reduction: threads combine in workgroup memory, and gangs in a second kernel
acc.reduction.recipe @sum : memref<i32> reduction_operator <add> init {
^bb0(%original: memref<i32>):
  %unit = arith.constant 0 : i32
  %new = memref.alloca() : memref<i32>
  memref.store %unit, %new[] : memref<i32>
  acc.yield %new : memref<i32>
} combiner {
^bb0(%lhs: memref<i32>, %rhs: memref<i32>):
  %l = memref.load %lhs[] : memref<i32>
  %r = memref.load %rhs[] : memref<i32>
  %both = arith.addi %l, %r : i32
  memref.store %both, %lhs[] : memref<i32>
  acc.yield %lhs : memref<i32>
}
func.func @kernel(%s: memref<i32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c1000 = arith.constant 1000 : index
  %i1 = arith.constant 1 : i32
  acc.parallel {
    %part = acc.reduction varPtr(%s : memref<i32>) recipe(@sum) -> memref<i32>
    acc.loop gang vector reduction(%part : memref<i32>) control(%i : index) = (%c0 : index) to (%c1000 : index) step (%c1 : index) {
      %old3 = memref.load %part[] : memref<i32>
      %new3 = arith.addi %old3, %i1 : i32
      memref.store %new3, %part[] : memref<i32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: names: no other symbol begins with the name of a kernel
func.func private @f_kernel0_parameters()
func.func private @f_kernel()
func.func @f() {
  acc.serial {
    acc.yield
  }
  acc.serial {
    acc.yield
  }
  return
}
