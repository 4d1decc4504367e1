// flags: --inline --canonicalize --cse
// unlike mlir-opt: passes keep valid IR valid
// case: step-from-a-call: the loop may never run, so a step of zero is no error
func.func private @fill(%m: memref<8xindex>, %step: index, %enabled: i1) {
  %z = arith.constant 0 : index
  %n = arith.constant 8 : index
  scf.if %enabled {
    scf.parallel (%i) = (%z) to (%n) step (%step) {
      memref.store %i, %m[%i] : memref<8xindex>
    }
  }
  return
}
func.func @f(%m: memref<8xindex>, %enabled: i1) {
  %none = arith.constant 0 : index
  call @fill(%m, %none, %enabled) : (memref<8xindex>, index, i1) -> ()
  return
}

// -----

// case: step-from-a-fold-or-pattern
func.func @f(%m: memref<8xindex>, %n: index) {
  %true = arith.constant true
  %minus = arith.constant -1 : index
  %folded = arith.subi %n, %n : index
  %chosen = scf.if %true -> index {
    scf.yield %minus : index
  } else {
    scf.yield %n : index
  }
  cf.br ^next(%minus : index)
^next(%passed: index):
  scf.parallel (%i, %j, %k) = (%minus, %minus, %minus) to (%n, %n, %n) step (%folded, %chosen, %passed) {
    memref.store %j, %m[%i] : memref<8xindex>
  }
  return
}

// -----

// case: read-onto-itself: both halves of the capture keep one address
func.func private @swap(%to: memref<i32>, %from: memref<i32>, %new: i32) {
  acc.atomic.capture {
    acc.atomic.read %to = %from : memref<i32>, memref<i32>, i32
    acc.atomic.write %from = %new : memref<i32>, i32
  }
  return
}
func.func @f(%m: memref<i32>, %new: i32) {
  call @swap(%m, %m, %new) : (memref<i32>, memref<i32>, i32) -> ()
  return
}

// -----

// case: equal-views: they are not merged where they must differ
func.func @f(%m: memref<i32, 1>) {
  %a = memref.memory_space_cast %m : memref<i32, 1> to memref<i32>
  %b = memref.memory_space_cast %m : memref<i32, 1> to memref<i32>
  acc.atomic.read %a = %b : memref<i32>, memref<i32>, i32
  return
}

// -----

// case: skipped-container-loop
func.func @f(%m: memref<?xindex>, %z: index, %n: index) {
  %no = arith.constant false
  acc.loop {
    cf.cond_br %no, ^work, ^done
  ^work:
    scf.for %i = %z to %n step %n {
      memref.store %i, %m[%i] : memref<?xindex>
    }
    cf.br ^done
  ^done:
    acc.yield
  } attributes {independent = [#acc.device_type<none>]}
  return
}

// -----

// case: unreachable-container-loop
func.func @f(%m: memref<?xindex>, %z: index, %n: index) {
  acc.loop {
    scf.execute_region {
      scf.yield
    ^work(%x: index):
      %next = arith.addi %x, %n : index
      scf.for %i = %z to %next step %n {
        memref.store %i, %m[%i] : memref<?xindex>
      }
      cf.br ^work(%next : index)
    }
    acc.yield
  } attributes {independent = [#acc.device_type<none>]}
  return
}

// -----

// case: only-allocation-scope: a loop that runs once stays if nothing else would free the memory
%zero = arith.constant 0 : index
%one = arith.constant 1 : index
scf.for %i = %zero to %one step %one {
  %m = memref.alloca() : memref<i32>
  "test.use"(%m) : (memref<i32>) -> ()
}
scf.parallel (%i) = (%zero) to (%one) step (%one) {
  %m = memref.alloca() : memref<i32>
  "test.use"(%m) : (memref<i32>) -> ()
}
scf.forall (%i) in (1) {
  %m = memref.alloca() : memref<i32>
  "test.use"(%m) : (memref<i32>) -> ()
}

// -----

// case: sampled-image: its block is split neither for a call nor for a region
func.func private @tick()
func.func private @maybe(%c: i1) {
  cf.cond_br %c, ^yes, ^no
^yes:
  call @tick() : () -> ()
  return
^no:
  return
}
func.func @f(%t: !shader.texture<d2, f32>, %s: !shader.sampler<filtering>, %at: vector<2xf32>, %c: i1) -> vector<4xf32> {
  %image = spv.intrinsic_call sampled_image(%t, %s) : (!shader.texture<d2, f32>, !shader.sampler<filtering>) -> !spv.sampled_image<!shader.texture<d2, f32>>
  // expected-remark @+1 {{its function has several blocks, and the region here takes no more}}
  call @maybe(%c) : (i1) -> ()
  scf.execute_region {
    cf.cond_br %c, ^yes, ^no
  ^yes:
    func.call @tick() : () -> ()
    scf.yield
  ^no:
    scf.yield
  }
  %0 = spv.intrinsic_call image_sample_implicit_lod(%image, %at) : (!spv.sampled_image<!shader.texture<d2, f32>>, vector<2xf32>) -> vector<4xf32>
  return %0 : vector<4xf32>
}
