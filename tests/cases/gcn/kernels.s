; gfx803
address:
	; parameters: v0, v1, v2, v3
	v_mov_b32 v4, 0x4
	v_lshlrev_b32 v1, v4, v1
	v_add_u32 v0, vcc, v0, v1
	v_sub_u32 v1, vcc, v2, v3
	v_add_u32 v0, vcc, v0, v1
	; results: v0
	s_setpc_b64 s[30:31]
clamp_or_hash:
	; parameters: v0, v1, v2, v3
	v_max_i32 v1, v0, v1
	v_min_i32 v1, v1, v2
	v_xor_b32 v4, v0, v3
	v_xor_b32 v2, v4, v2
	v_cmp_lt_u32 s[0:1], v0, v3
	v_cndmask_b32 v0, v2, v1, s[0:1]
	; results: v0
	s_setpc_b64 s[30:31]
scale_halves:
	; parameters: v0, v1, v2, v3
	v_add_f16 v0, v0, v1
	v_cvt_f32_f16 v0, v0
	v_fma_f32 v0, v0, v2, v3
	v_cvt_f16_f32 v0, v0
	; results: v0
	s_setpc_b64 s[30:31]

; gfx900
address:
	; parameters: v0, v1, v2, v3
	v_mov_b32 v4, 0x4
	v_lshlrev_b32 v1, v4, v1
	v_sub_u32 v2, v2, v3
	v_add3_u32 v0, v0, v1, v2
	; results: v0
	s_setpc_b64 s[30:31]
clamp_or_hash:
	; parameters: v0, v1, v2, v3
	v_max_i32 v1, v0, v1
	v_min_i32 v1, v1, v2
	v_xor_b32 v4, v0, v3
	v_xor_b32 v2, v4, v2
	v_cmp_lt_u32 s[0:1], v0, v3
	v_cndmask_b32 v0, v2, v1, s[0:1]
	; results: v0
	s_setpc_b64 s[30:31]
scale_halves:
	; parameters: v0, v1, v2, v3
	v_add_f16 v0, v0, v1
	v_cvt_f32_f16 v0, v0
	v_fma_f32 v0, v0, v2, v3
	v_cvt_f16_f32 v0, v0
	; results: v0
	s_setpc_b64 s[30:31]

; gfx1030
address:
	; parameters: v0, v1, v2, v3
	v_mov_b32 v4, 0x4
	v_lshlrev_b32 v1, v4, v1
	v_sub_nc_u32 v2, v2, v3
	v_add3_u32 v0, v0, v1, v2
	; results: v0
	s_setpc_b64 s[30:31]
clamp_or_hash:
	; parameters: v0, v1, v2, v3
	v_max_i32 v1, v0, v1
	v_min_i32 v1, v1, v2
	v_xor3_b32 v2, v0, v3, v2
	v_cmp_lt_u32 s0, v0, v3
	v_cndmask_b32 v0, v2, v1, s0
	; results: v0
	s_setpc_b64 s[30:31]
scale_halves:
	; parameters: v0, v1, v2, v3
	v_add_f16 v0, v0, v1
	v_cvt_f32_f16 v0, v0
	v_fma_f32 v0, v0, v2, v3
	v_cvt_f16_f32 v0, v0
	; results: v0
	s_setpc_b64 s[30:31]

; gfx1100,+wavefrontsize64
address:
	; parameters: v0, v1, v2, v3
	v_mov_b32 v4, 0x4
	v_lshlrev_b32 v1, v4, v1
	v_sub_nc_u32 v2, v2, v3
	v_add3_u32 v0, v0, v1, v2
	; results: v0
	s_setpc_b64 s[30:31]
clamp_or_hash:
	; parameters: v0, v1, v2, v3
	v_maxmin_i32 v1, v0, v1, v2
	v_xor3_b32 v2, v0, v3, v2
	v_cmp_lt_u32 s[0:1], v0, v3
	v_cndmask_b32 v0, v2, v1, s[0:1]
	; results: v0
	s_setpc_b64 s[30:31]
scale_halves:
	; parameters: v0, v1, v2, v3
	v_add_f16 v0.l, v0.l, v1.l
	v_cvt_f32_f16 v0, v0.l
	v_fma_f32 v0, v0, v2, v3
	v_cvt_f16_f32 v0.l, v0
	; results: v0
	s_setpc_b64 s[30:31]
