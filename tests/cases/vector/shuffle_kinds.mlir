// flags: --annotate-shuffle-kinds
// unlike mlir-opt: it rewrites to other forms, and some of them wrongly

// case: kinds: only shuffles of like rows are annotated, also if they have no kind
func.func @f(%v4: vector<4xf32>, %w4: vector<4xf32>, %v3: vector<3xf32>, %w3: vector<3xf32>, %v2x2: vector<2x2xf32>, %v0d: vector<f32>) {
  %0 = vector.shuffle %v4, %w4 [3, 2, -1, 0] : vector<4xf32>, vector<4xf32>
  %1 = vector.shuffle %v4, %w4 [0, 4, 1, 5] {note} : vector<4xf32>, vector<4xf32>
  %2 = vector.shuffle %v3, %w3 [4, 0, 0, 5, 1] : vector<3xf32>, vector<3xf32>
  %3 = vector.shuffle %v4, %v3 [0, 1] : vector<4xf32>, vector<3xf32>
  %4 = vector.shuffle %v2x2, %v2x2 [0, 1] : vector<2x2xf32>, vector<2x2xf32>
  %5 = vector.shuffle %v0d, %v0d [0, 1] : vector<f32>, vector<f32>
  return
}
