// unlike mlir-opt: the dialect is our example
// case: clauses: they are read in any order, and printed in one
%a = toy.fill -3 : !toy.tile<2, 2>
%b = toy.sum(%a) clamp<max = 9, min = -9> onto(%a) minus(%a, %a) : !toy.tile<2, 2>

// -----

// case: bare-launch: an empty terminator is implied
toy.launch {
}

// -----

// case: empty-tile: a type checks its parameters
// expected-error @+1 {{a tile needs a row and a column}}
%a = toy.fill 0 : !toy.tile<0, 2>

// -----

// case: product-shapes: inference can fail
%a = toy.fill 0 : !toy.tile<2, 3>
// expected-error @+1 {{as many columns on the left as rows on the right}}
%b = toy.matmul %a, %a : !toy.tile<2, 3>, !toy.tile<2, 3>

// -----

// case: repeated-device: a unique key has one entry
%n = toy.count 2
// expected-error @+1 {{gpu}}
toy.launch threads(%n : index [#toy.device<gpu>], %n : index [#toy.device<gpu>]) {
}

// -----

// case: wrong-yield: the body yields the results
%r = toy.launch {
  %t = toy.fill 1 : !toy.tile<1, 1>
  // expected-error @+1 {{the results of the launch}}
  toy.yield %t : !toy.tile<1, 1>
} -> !toy.tile<2, 2>
