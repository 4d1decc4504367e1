// flags: --target=gfx900
// unlike mlir-opt: it has no `gcn` dialect
// case: available: the target has these
func.func @f(%a: i32, %h: vector<2xf16>) {
  %0 = gcn.v_add3_u32 %a, %a, %a
  %1 = gcn.v_pk_add_f16 %h, %h
  %2 = gcn.v_cmp_i32_w64 eq, %a, %0
  return
}

// -----

// case: subtarget: the error names the predicate, the feature and the processors that have it
func.func @f(%a: i32) {
  // expected-error @+1 {{is not available on `gfx900`: `HasDLInsts` needs +dl-insts}}
  %0 = gcn.v_xnor_b32 %a, %a
  return
}

// -----

// case: too-new: a feature may have to go
func.func @f(%a: i32) {
  // expected-error @+1 {{`isGFX8Only` needs -gfx9-insts}}
  %0 = gcn.v_add_u32_vcc %a, %a
  return
}

// -----

// case: each-slot: every op and every failed predicate is reported
func.func @f(%a: i32, %h: f16, %pair: vector<2xf32>) {
  // expected-error @+1 {{`isGFX10Plus` needs +gfx10-insts}}
  %0 = gcn.v_add_nc_u32 %a, %a
  // expected-error @+1 {{`isWave32` needs +wavefrontsize32}}
  %1 = gcn.v_cmp_i32_w32 eq, %a, %a
  // expected-error @+1 {{`HasTrue16BitInsts` needs +true16; `UseRealTrue16Insts` needs +real-true16}}
  %2 = gcn.v_add_f16_t16 %h, %h
  // expected-error @+1 {{`HasPackedFP32Ops` needs +packed-fp32-ops}}
  %3 = gcn.v_pk_add_f32 %pair, %pair
  return
}
