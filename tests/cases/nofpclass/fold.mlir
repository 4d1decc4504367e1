// flags: --canonicalize
// case: constant: a constant is tested at once
func.func @f() -> vector<2xi1> {
  %c = arith.constant dense<0x7FC00000> : vector<2xf32>
  %0 = math.isnan %c : vector<2xf32>
  return %0 : vector<2xi1>
}

// -----

// case: promised: by the callee, by the call, by each for one kind of NaN, and by an indirect call
// unlike mlir-opt: it does not read nofpclass
func.func private @plain() -> f32
func.func private @never() -> (f32 {llvm.nofpclass = 3})
func.func private @never_signalling() -> (f32 {llvm.nofpclass = 1})
func.func @f(%callee: () -> f32) -> (i1, i1, i1, i1) {
  %a = call @never() : () -> f32
  %b = call @plain() {res_attrs = [{llvm.nofpclass = 3}]} : () -> f32
  %c = call @never_signalling() {res_attrs = [{llvm.nofpclass = 2}]} : () -> f32
  %d = call_indirect %callee() {res_attrs = [{llvm.nofpclass = 1023}]} : () -> f32
  %0 = math.isnan %a : f32
  %1 = math.isnan %b : f32
  %2 = math.isnan %c : f32
  %3 = math.isnan %d : f32
  return %0, %1, %2, %3 : i1, i1, i1, i1
}

// -----

// case: parameter: a function may rely on its own parameters, lane by lane
// unlike mlir-opt: it does not read nofpclass
func.func @f(%a: f32, %b: vector<4xf32> {llvm.nofpclass = 3}) -> (i1, vector<4xi1>) {
  %0 = math.isnan %a : f32
  %1 = math.isnan %b : vector<4xf32>
  return %0, %1 : i1, vector<4xi1>
}

// -----

// case: not-promised: one kind of NaN, another result, a later block, and a shape that no constant has
func.func private @two() -> (f32 {llvm.nofpclass = 1022}, f32, f32 {llvm.nofpclass = 3})
func.func @f(%x: f32 {llvm.nofpclass = 3}, %any: tensor<?xf32> {llvm.nofpclass = 3}) -> (i1, i1, tensor<?xi1>) {
  %r:3 = call @two() : () -> (f32, f32, f32)
  %0 = math.isnan %r#0 : f32
  %1 = math.isnan %any : tensor<?xf32>
  cf.br ^loop(%x : f32)
^loop(%y: f32):
  %2 = math.isnan %y : f32
  %3 = math.isnan %r#1 : f32
  cf.cond_br %2, ^end, ^loop(%r#1 : f32)
^end:
  return %0, %3, %1 : i1, i1, tensor<?xi1>
}
