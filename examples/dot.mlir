// The dot product of two buffers, eight lanes at a time. A mask covers the tail.
func.func @dot(%a: memref<?xf32>, %b: memref<?xf32>) -> f32 {
  %zero = arith.constant 0.0 : f32
  %start = arith.constant 0 : index
  %four = arith.constant 4 : index
  %lanes = arith.addi %four, %four : index
  %length = memref.dim %a, %start : memref<?xf32>
  %total = scf.for %i = %start to %length step %lanes iter_args(%sum = %zero) -> (f32) {
    %left = arith.subi %length, %i : index
    %mask = vector.create_mask %left : vector<8xi1>
    %x = vector.mask %mask { vector.transfer_read %a[%i], %zero : memref<?xf32>, vector<8xf32> } : vector<8xi1> -> vector<8xf32>
    %y = vector.mask %mask { vector.transfer_read %b[%i], %zero : memref<?xf32>, vector<8xf32> } : vector<8xi1> -> vector<8xf32>
    %products = arith.mulf %x, %y : vector<8xf32>
    %next = vector.mask %mask { vector.reduction <add>, %products, %sum : vector<8xf32> into f32 } : vector<8xi1> -> f32
    scf.yield %next : f32
  }
  return %total : f32
}
