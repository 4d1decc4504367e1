// flags: --cse
// unlike mlir-opt: it takes the outer index for the inner one
// case: nested-index: each nest has its own
func.func @f(%t: tensor<4xindex>, %i: index) -> tensor<4xindex> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%t : tensor<4xindex>) {
  ^bb0(%a: index):
    %outer = linalg.index 0 : index
    %1 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%t : tensor<4xindex>) {
    ^bb0(%b: index):
      %inner = linalg.index 0 : index
      %sum = arith.addi %outer, %inner : index
      linalg.yield %sum : index
    } -> tensor<4xindex>
    %2 = tensor.extract %1[%i] : tensor<4xindex>
    linalg.yield %2 : index
  } -> tensor<4xindex>
  return %0 : tensor<4xindex>
}
