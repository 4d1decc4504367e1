// flags: --canonicalize --cse
// unlike mlir-opt: it has no `shader` dialect

// case: folds: a part of a construct, a cast and its inverse, and a select on a constant
func.func @f(%a: i32, %b: i32) -> i32 {
  %true = arith.constant true
  %0 = shader.construct %a, %b : (i32, i32) -> !shader.array<i32, 2>
  %1 = shader.extract %0[1] : !shader.array<i32, 2>
  %2 = shader.bitcast %1 : i32 to si32
  %3 = shader.bitcast %2 : si32 to i32
  %4 = shader.builtin_call select(%a, %3, %true) : (i32, i32, i1) -> i32
  return %4 : i32
}

// -----
// case: effects: variables, atomic loads and jumps are neither merged nor dropped
func.func @f(%c: i1, %p: !shader.ptr<storage, i32>) {
  %0 = shader.var : !shader.ptr<function, i32>
  %1 = shader.var : !shader.ptr<function, i32>
  %2 = shader.builtin_call atomic_load(%p) : (!shader.ptr<storage, i32>) -> i32
  %3 = shader.builtin_call atomic_load(%p) : (!shader.ptr<storage, i32>) -> i32
  shader.if %c {
    shader.return
  }
  shader.store %2, %0 : !shader.ptr<function, i32>
  shader.store %3, %1 : !shader.ptr<function, i32>
  return
}
