// y[0..n] += a * x[0..n], four elements at a time.
func.func @saxpy(%n: index, %a: f32, %x: memref<?xf32>, %y: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %dx = acc.copyin varPtr(%x : memref<?xf32>) -> memref<?xf32>
  %dy = acc.copyin varPtr(%y : memref<?xf32>) -> memref<?xf32>
  acc.parallel dataOperands(%dx, %dy : memref<?xf32>, memref<?xf32>) {
    %pad = arith.constant 0.0 : f32
    %av = vector.broadcast %a : f32 to vector<4xf32>
    acc.loop gang vector control(%i : index) = (%c0 : index) to (%n : index) step (%c4 : index) {
      %left = arith.subi %n, %i : index
      %mask = vector.create_mask %left : vector<4xi1>
      %xv = vector.mask %mask { vector.transfer_read %dx[%i], %pad {in_bounds = [true]} : memref<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
      %yv = vector.mask %mask { vector.transfer_read %dy[%i], %pad {in_bounds = [true]} : memref<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
      %sum = math.fma %av, %xv, %yv : vector<4xf32>
      vector.mask %mask { vector.transfer_write %sum, %dy[%i] {in_bounds = [true]} : vector<4xf32>, memref<?xf32> } : vector<4xi1>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  acc.delete accPtr(%dx : memref<?xf32>)
  acc.copyout accPtr(%dy : memref<?xf32>) to varPtr(%y : memref<?xf32>)
  return
}
