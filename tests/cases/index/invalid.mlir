// case: operand: only `index`
func.func @f(%a: i64) {
  // expected-error @+1 {{operand `lhs` must be `index`, not `i64`}}
  %0 = "index.add"(%a, %a) : (i64, i64) -> index
  return
}
// -----
// case: cast-between-indices: one side is an integer
func.func @f(%a: index) {
  // expected-error @+1 {{needs `index` on exactly one side, but goes from `index` to `index`}}
  %0 = index.casts %a : index to index
  return
}
// -----
// case: cast-between-integers: one side is `index`
func.func @f(%a: i32) {
  // expected-error @+1 {{needs `index` on exactly one side, but goes from `i32` to `i64`}}
  %0 = index.castu %a : i32 to i64
  return
}
// -----
// case: cast-of-vector: only scalars
func.func @f(%a: vector<2xindex>) {
  // expected-error @+1 {{operand `input` must be an integer or `index`, not `vector<2xindex>`}}
  %0 = index.castu %a : vector<2xindex> to vector<2xi64>
  return
}
// -----
// case: predicate: it is one of ten
func.func @f(%a: index) {
  // expected-error @+1 {{`less` is none of `eq`, `ne`, `slt`, `sle`, `sgt`, `sge`, `ult`, `ule`, `ugt`, `uge`}}
  %0 = index.cmp less(%a, %a)
  return
}
// -----
// case: constant: its value is an `index`
func.func @f() {
  // expected-error @+1 {{attribute `value` must be an `index`, not `1 : i64`}}
  %0 = "index.constant"() <{value = 1 : i64}> : () -> index
  return
}
