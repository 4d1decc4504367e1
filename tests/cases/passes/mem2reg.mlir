// flags: --mem2reg
// unlike mlir-opt: it promotes through no region, and begins a variable as poison
// case: blocks: only where different contents meet, and are read, is there an argument
func.func @f(%c: i1, %a: i32, %b: i32) -> i32 {
  %x = memref.alloca() : memref<i32>
  %unread = memref.alloca() : memref<i32>
  %same = memref.alloca() : memref<1x1xi32>
  %i = arith.constant 0 : index
  memref.store %a, %x[] : memref<i32>
  memref.store %b, %same[%i, %i] : memref<1x1xi32>
  cf.br ^head
^head:
  cf.cond_br %c, ^body, ^end
^body:
  %0 = memref.load %x[] : memref<i32>
  %1 = memref.load %same[%i, %i] : memref<1x1xi32>
  %2 = arith.addi %0, %1 : i32
  memref.store %2, %x[] : memref<i32>
  memref.store %2, %unread[] : memref<i32>
  cf.switch %2 : i32, [default: ^head, 1: ^head, 2: ^body]
^end:
  %3 = memref.load %x[] : memref<i32>
  return %3 : i32
}

// -----

// case: regions: an `if` gets an `else`, and loops carry what they write
func.func @f(%c: i1, %n: index, %a: i32) -> i32 {
  %x = memref.alloca() : memref<i32>
  memref.store %a, %x[] : memref<i32>
  scf.for %i = %n to %n step %n {
    scf.if %c {
      %0 = memref.load %x[] : memref<i32>
      %1 = arith.muli %0, %0 : i32
      memref.store %1, %x[] : memref<i32>
    }
  }
  scf.while : () -> () {
    %2 = memref.load %x[] : memref<i32>
    %more = arith.cmpi ult, %2, %a : i32
    scf.condition(%more)
  } do {
    %3 = memref.load %x[] : memref<i32>
    %4 = arith.addi %3, %3 : i32
    memref.store %4, %x[] : memref<i32>
    scf.yield
  }
  %5 = memref.load %x[] : memref<i32>
  return %5 : i32
}

// -----

// case: blocks in a region, and blocks that never run
func.func @f(%c: i1, %a: i32, %b: i32) -> i32 {
  %x = memref.alloca() : memref<i32>
  scf.execute_region {
    cf.cond_br %c, ^set, ^end
  ^set:
    memref.store %a, %x[] : memref<i32>
    cf.br ^end
  ^never:
    memref.store %b, %x[] : memref<i32>
    %0 = memref.load %x[] : memref<i32>
    "x.use"(%0) : (i32) -> ()
    cf.br ^end
  ^end:
    scf.yield
  }
  %1 = memref.load %x[] : memref<i32>
  return %1 : i32
}

// -----

// case: a variable in a loop is new each time
func.func @f(%c: i1, %a: f32) {
  cf.br ^head
^head:
  %x = memref.alloca() : memref<f32>
  %0 = memref.load %x[] : memref<f32>
  "x.use"(%0) : (f32) -> ()
  cf.br ^latch
^latch:
  memref.store %a, %x[] : memref<f32>
  cf.br ^head
}

// -----

// case: copies, casts, and a pointer in a variable
func.func @f(%in: memref<1xi32>, %out: memref<?xi32>) {
  %x = memref.alloca() : memref<1xi32>
  %y = memref.alloca() : memref<1xi32>
  %p = memref.alloca() : memref<memref<1xi32>>
  memref.store %y, %p[] : memref<memref<1xi32>>
  memref.copy %in, %x : memref<1xi32> to memref<1xi32>
  %q = memref.load %p[] : memref<memref<1xi32>>
  memref.copy %x, %q : memref<1xi32> to memref<1xi32>
  %cast = memref.cast %y : memref<1xi32> to memref<?xi32>
  memref.copy %cast, %out : memref<?xi32> to memref<?xi32>
  return
}

// -----

// case: threads may read a variable, but not write it
func.func @f(%n: index, %a: i32) {
  %read = memref.alloca() : memref<i32>
  %written = memref.alloca() : memref<i32>
  memref.store %a, %read[] : memref<i32>
  scf.parallel (%i) = (%n) to (%n) step (%n) {
    %0 = memref.load %read[] : memref<i32>
    memref.store %0, %written[] : memref<i32>
  }
  return
}

// -----

// case: a variable stays if unknown code, or a device, gets to see it
func.func @f(%a: i32, %n: index) {
  %passed = memref.alloca() : memref<i32>
  "x.use"(%passed) : (memref<i32>) -> ()
  %captured = memref.alloca() : memref<i32>
  "x.later"() ({
    %0 = memref.load %captured[] : memref<i32>
    "x.use"(%0) : (i32) -> ()
  }) : () -> ()
  %host = memref.alloca() : memref<i32>
  acc.parallel {
    %private = memref.alloca() : memref<i32>
    %1 = memref.load %host[] : memref<i32>
    memref.store %1, %private[] : memref<i32>
    acc.loop {
      scf.for %i = %n to %n step %n {
        memref.store %a, %private[] : memref<i32>
      }
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  %branched = memref.alloca() : memref<i32>
  "x.branch"()[^set, ^end] : () -> ()
^set:
  memref.store %a, %branched[] : memref<i32>
  cf.br ^end
^end:
  %2 = memref.load %branched[] : memref<i32>
  "x.use"(%2) : (i32) -> ()
  return
}

// -----

// case: a step that turns out to be zero stays hidden
func.func @f(%n: index) {
  %x = memref.alloca() : memref<index>
  %step = memref.load %x[] : memref<index>
  scf.parallel (%i) = (%n) to (%n) step (%step) {
  }
  return
}
