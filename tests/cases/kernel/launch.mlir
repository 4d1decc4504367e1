// unlike mlir-opt: it has no such dialect

// case: every-clause: all that a launch can say
func.func private @main()
func.func @host(%n: index, %x: memref<?x4xf32>, %a: f16, %on: i1) {
  kernel.launch @main gangs(%n, %n, %n) if(%on) parameters(%a, %n : f16, index) buffers(%x : memref<?x4xf32>) guarded divisible
  return
}

// -----

// case: four-axes: a grid has at most three
func.func private @main()
func.func @host(%n: index) {
  // expected-error @+1 {{needs from one to three numbers of gangs}}
  kernel.launch @main gangs(%n, %n, %n, %n)
  return
}

// -----

// case: divisible-alone: only a guard tells the runtime to divide
func.func private @main()
func.func @host(%n: index) {
  // expected-error @+1 {{can be `divisible` only if it is `guarded`}}
  kernel.launch @main gangs(%n) divisible
  return
}

// -----

// case: no-function: the kernel must exist
func.func @host(%n: index) {
  // expected-error @+1 {{main}}
  kernel.launch @main gangs(%n)
  return
}
