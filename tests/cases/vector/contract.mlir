// case: contract: a widening dot product, and a batched product with a kind and both dictionaries
func.func @f(%v4: vector<4xf32>, %i: i32, %v2x3x5: vector<2x3x5xf32>, %v5x2xs4: vector<5x2x[4]xf32>, %ds4x3x2: vector<[4]x3x2xf64>) {
  %0 = vector.contract {iterator_types = ["reduction"], indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>]} %v4, %v4, %i : vector<4xf32>, vector<4xf32> into i32
  %1 = vector.contract {indexing_maps = [affine_map<(b, r, c, k) -> (b, r, k)>, affine_map<(b, r, c, k) -> (k, b, c)>, affine_map<(b, r, c, k) -> (c, r, b)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"], kind = #vector.kind<maxnumf>, first} %v2x3x5, %v5x2xs4, %ds4x3x2 {second} : vector<2x3x5xf32>, vector<5x2x[4]xf32> into vector<[4]x3x2xf64>
  return
}

// -----

// case: contract-one-sided: a reduction loop that only one factor follows
func.func @f(%v1x2x3: vector<1x2x3xf32>, %v3: vector<3xf32>, %v2: vector<2xf32>) {
  %0 = vector.contract {indexing_maps = [affine_map<(u, r, k) -> (u, r, k)>, affine_map<(u, r, k) -> (k)>, affine_map<(u, r, k) -> (r)>], iterator_types = ["reduction", "parallel", "reduction"]} %v1x2x3, %v3, %v2 : vector<1x2x3xf32>, vector<3xf32> into vector<2xf32>
  return
}

// -----

// case: contract-enums: iterator types written as attributes
// unlike mlir-opt: it crashes
func.func @f(%v4: vector<4xf32>, %f: f32) {
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = [#vector.iterator_type<reduction>]} %v4, %v4, %f : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

// case: contract-no-dictionary: the dictionary comes first
func.func @f(%v4: vector<4xf32>, %f: f32) {
  // expected-error @+1 {{expected a dictionary}}
  %0 = vector.contract [] %v4, %v4, %f : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

// case: contract-no-iterators: the iterator types are required
func.func @f(%v4: vector<4xf32>, %f: f32) {
  // expected-error @+1 {{expected `iterator_types`}}
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>]} %v4, %v4, %f : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

// case: contract-unknown-iterator: an iterator type that does not exist
func.func @f(%v4: vector<4xf32>, %f: f32) {
  // expected-error @+1 {{expected `iterator_types`}}
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["window"]} %v4, %v4, %f : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

// case: contract-attribute-twice: an attribute in both dictionaries
func.func @f(%v4: vector<4xf32>, %f: f32) {
  // expected-error @+1 {{`note` twice}}
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"], note = 1} %v4, %v4, %f {note = 2} : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

// case: contract-no-maps: the maps are required
func.func @f(%v4: vector<4xf32>, %f: f32) {
  // expected-error @+1 {{indexing_maps}}
  %0 = vector.contract {iterator_types = ["reduction"]} %v4, %v4, %f : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

// case: contract-not-maps: the maps are affine maps
// unlike mlir-opt: it crashes
func.func @f(%v4: vector<4xf32>, %f: f32) {
  // expected-error @+1 {{an affine map}}
  %0 = vector.contract {indexing_maps = [1, 2, 3], iterator_types = ["reduction"]} %v4, %v4, %f : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

// case: contract-zero-rank: a factor has a dimension
func.func @f(%v0d: vector<f32>, %v4: vector<4xf32>, %f: f32) {
  // expected-error @+1 {{rank 1 or more}}
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> ()>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %v0d, %v4, %f : vector<f32>, vector<4xf32> into f32
  return
}

// -----

// case: contract-element: the factors have one element type
func.func @f(%v4: vector<4xf32>, %d4: vector<4xf64>, %f: f32) {
  // expected-error @+1 {{needs one element type}}
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %v4, %d4, %f : vector<4xf32>, vector<4xf64> into f32
  return
}

// -----

// case: contract-unsigned: integers are signless
func.func @f(%i: i32, %a: vector<4xui8>) {
  // expected-error @+1 {{needs signless integers}}
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %a, %i : vector<4xui8>, vector<4xui8> into i32
  return
}

// -----

// case: contract-map-count: three maps
func.func @f(%v4: vector<4xf32>, %f: f32) {
  // expected-error @+1 {{each of its 3 operands}}
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>], iterator_types = ["reduction"]} %v4, %v4, %f : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

// case: contract-symbols: the maps have no symbols
func.func @f(%v4: vector<4xf32>, %f: f32) {
  // expected-error @+1 {{no symbols in map 1}}
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k)[s] -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %v4, %v4, %f : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

// case: contract-map-inputs: an input for each loop
func.func @f(%v4: vector<4xf32>, %f: f32) {
  // expected-error @+1 {{an input of map 0}}
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction", "reduction"]} %v4, %v4, %f : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

// case: contract-map-results: a result for each dimension
func.func @f(%v4: vector<4xf32>, %f: f32) {
  // expected-error @+1 {{a result of map 2}}
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> (k)>], iterator_types = ["reduction"]} %v4, %v4, %f : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

// case: contract-map-sum: each result is a loop
func.func @f(%v4: vector<4xf32>, %f: f32) {
  // expected-error @+1 {{distinct loops}}
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k + 1)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %v4, %v4, %f : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

// case: contract-map-repeat: no loop repeats
func.func @f(%v4x4: vector<4x4xf32>, %v4: vector<4xf32>) {
  // expected-error @+1 {{distinct loops}}
  %0 = vector.contract {indexing_maps = [affine_map<(r, k) -> (k, k)>, affine_map<(r, k) -> (k)>, affine_map<(r, k) -> (r)>], iterator_types = ["parallel", "reduction"]} %v4x4, %v4, %v4 : vector<4x4xf32>, vector<4xf32> into vector<4xf32>
  return
}

// -----

// case: contract-free-loop: some factor follows each loop
func.func @f(%v4: vector<4xf32>, %f: f32) {
  // expected-error @+1 {{neither factor follows}}
  %0 = vector.contract {indexing_maps = [affine_map<(r, k) -> (k)>, affine_map<(r, k) -> (k)>, affine_map<(r, k) -> ()>], iterator_types = ["parallel", "reduction"]} %v4, %v4, %f : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

// case: contract-no-reduction: something is contracted
func.func @f(%v4: vector<4xf32>) {
  // expected-error @+1 {{needs a reduction loop}}
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> (k)>], iterator_types = ["parallel"]} %v4, %v4, %v4 : vector<4xf32>, vector<4xf32> into vector<4xf32>
  return
}

// -----

// case: contract-extents: the factors agree
func.func @f(%v4: vector<4xf32>, %v3: vector<3xf32>, %f: f32) {
  // expected-error @+1 {{extent of loop 0}}
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %v4, %v3, %f : vector<4xf32>, vector<3xf32> into f32
  return
}

// -----

// case: contract-accumulator-extent: the accumulator agrees
func.func @f(%v2x3: vector<2x3xf32>, %v3: vector<3xf32>) {
  // expected-error @+1 {{extent of loop 0}}
  %0 = vector.contract {indexing_maps = [affine_map<(r, k) -> (r, k)>, affine_map<(r, k) -> (k)>, affine_map<(r, k) -> (r)>], iterator_types = ["parallel", "reduction"]} %v2x3, %v3, %v3 : vector<2x3xf32>, vector<3xf32> into vector<3xf32>
  return
}

// -----

// case: contract-scalable: the factors agree on what is scalable
// unlike mlir-opt: it ignores which dimensions are scalable
func.func @f(%vs4: vector<[4]xf32>, %v4: vector<4xf32>, %f: f32) {
  // expected-error @+1 {{extent of loop 0}}
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %vs4, %v4, %f : vector<[4]xf32>, vector<4xf32> into f32
  return
}

// -----

// case: contract-zero-rank-result: a dot product is a scalar
func.func @f(%v4: vector<4xf32>, %v0d: vector<f32>) {
  // expected-error @+1 {{scalar accumulator exactly when}}
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %v4, %v4, %v0d : vector<4xf32>, vector<4xf32> into vector<f32>
  return
}

// -----

// case: contract-scalar-result: a free loop needs a vector
func.func @f(%v2x3: vector<2x3xf32>, %v3: vector<3xf32>, %f: f32) {
  // expected-error @+1 {{scalar accumulator exactly when}}
  %0 = vector.contract {indexing_maps = [affine_map<(r, k) -> (r, k)>, affine_map<(r, k) -> (k)>, affine_map<(r, k) -> ()>], iterator_types = ["parallel", "reduction"]} %v2x3, %v3, %f : vector<2x3xf32>, vector<3xf32> into f32
  return
}

// -----

// case: contract-kind: the kind suits the result
func.func @f(%v4: vector<4xf32>, %i: i32) {
  // expected-error @+1 {{cannot combine `i32` by `maximumf`}}
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<maximumf>} %v4, %v4, %i : vector<4xf32>, vector<4xf32> into i32
  return
}
