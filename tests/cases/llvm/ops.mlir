// case: globals: all their keywords
llvm.mlir.global external @declared() : i32
llvm.mlir.global @text("abc")
llvm.mlir.global common @zeros(dense<0> : tensor<2xi8>) {alignment = 2, section = "s", externally_initialized} : !llvm.array<2 x i8>
llvm.mlir.global weak hidden thread_local local_unnamed_addr constant @all(1.0 : f32) comdat(@groups::@all) {addr_space = 2 : i32, sym_visibility = "private"} : f32
llvm.comdat @groups {
  llvm.comdat_selector @all samesize
}
llvm.mlir.alias private protected thread_local unnamed_addr @other {dso_local} : f32 {
  %0 = llvm.mlir.addressof @all : !llvm.ptr<2>
  llvm.return %0 : !llvm.ptr<2>
}
llvm.func @choose() -> !llvm.ptr {
  %0 = llvm.mlir.addressof @other : !llvm.ptr<2>
  %1 = llvm.addrspacecast %0 : !llvm.ptr<2> to !llvm.ptr
  %2 = llvm.call @chosen() : () -> f32
  %3 = llvm.dso_local_equivalent @chooser : !llvm.ptr
  llvm.return %1 : !llvm.ptr
}
llvm.mlir.alias external @chooser : !llvm.func<ptr ()> {
  %0 = llvm.mlir.addressof @choose : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.ifunc weak hidden unnamed_addr @chosen : !llvm.func<f32 ()>, !llvm.ptr @chooser {dso_local}
llvm.mlir.global_ctors ctors = [@choose], priorities = [1 : i32], data = [@text]
llvm.mlir.global_dtors dtors = [], priorities = [], data = []

// -----

// case: functions: all their keywords
llvm.comdat @groups {
  llvm.comdat_selector @all any
}
llvm.func extern_weak @variadic(...)
llvm.func @void(i32 {llvm.signext}, ...) -> !llvm.void
llvm.func linkonce_odr hidden local_unnamed_addr coldcc @all(%x: i32 {llvm.noundef}, ...) -> (i32 {llvm.zeroext})
    vscale_range(1, 4) comdat(@groups::@all)
    attributes {sym_visibility = "private", personality = @variadic, no_inline, optimize_none, garbageCollector = "gc", arm_streaming,
      frame_pointer = #llvm.framePointerKind<all>, no_nans_fp_math = false, reqd_work_group_size = array<i32: 1, 2, 3>, other} {
  llvm.return %x : i32
}
"llvm.func"() <{function_type = !llvm.func<void ()>, sym_name = "generic"}> ({}) : () -> ()

// -----

// case: calls: conventions, bundles and attributes
llvm.func @one(i32) -> i32
llvm.func @many(i32, ...) -> i32
llvm.func @f(%x: i32, %p: !llvm.ptr, %c: i1) attributes {personality = @many} {
  %0 = llvm.call @one(%x) ["a"(%x, %x : i32, i32), "b"()] {no_unwind} : (i32 {llvm.noundef}) -> (i32 {llvm.noundef})
  %1 = llvm.call swiftcc musttail %p(%x, %c) vararg(!llvm.func<i32 (i32, ...)>) [] {fastmathFlags = #llvm.fastmath<fast>} : !llvm.ptr, (i32, i1) -> i32
  %2 = llvm.call_intrinsic "llvm.x"(%x) ["a"(%x : i32)] {fastmathFlags = #llvm.fastmath<nsz>} : (i32 {llvm.noundef}) -> i32
  llvm.call_intrinsic "llvm.donothing"() : () -> ()
  llvm.intr.assume %c : i1
  %null = llvm.mlir.zero : !llvm.ptr
  %none = llvm.mlir.undef : !llvm.array<0 x ptr>
  %3 = llvm.inline_asm has_side_effects is_align_stack tail_call_kind = <tail> asm_dialect = att operand_attrs = [{}] "a", "b" %x : (i32) -> i32
  llvm.inline_asm "a", "b" : () -> ()
  %4 = llvm.invoke fastcc @many(%x, %x) to ^next unwind ^failed(%x : i32) vararg(!llvm.func<i32 (i32, ...)>) ["a"(%x : i32)] {branch_weights = array<i32: 1, 2>} : (i32, i32) -> i32
^next:
  llvm.invoke %p() to ^done(%4 : i32) unwind ^failed(%x : i32) : !llvm.ptr, () -> ()
^done(%y: i32):
  llvm.return
^failed(%z: i32):
  %5 = llvm.landingpad cleanup (catch %null : !llvm.ptr) (filter %none : !llvm.array<0 x ptr>) : !llvm.struct<(ptr, i32)>
  llvm.resume %5 : !llvm.struct<(ptr, i32)>
}

// -----

// case: memory: flags and orderings
llvm.func @f(%x: i32, %p: !llvm.ptr, %ps: vector<2x!llvm.ptr>, %v: vector<2xf16>) {
  %0 = llvm.alloca inalloca %x x i32 {alignment = 0} : (i32) -> !llvm.ptr<5>
  %1 = llvm.getelementptr inbounds|nuw %p[-1, %x, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<2 x vector<2xf32>>
  %2 = llvm.getelementptr nusw %ps[%x] {other} : (vector<2x!llvm.ptr>, i32) -> vector<2x!llvm.ptr>, i8
  %3 = llvm.load volatile %p atomic syncscope("agent") seq_cst invariant invariant_group dereferenceable<bytes = 4, mayBeNull = true> {alignment = 8, nontemporal} : !llvm.ptr -> !llvm.ptr
  llvm.store volatile %x, %p atomic syncscope("singlethread") release invariant_group {alignment = 4} : i32, !llvm.ptr
  %4 = llvm.atomicrmw volatile fmaximum %p, %v syncscope("a") monotonic {alignment = 4} : !llvm.ptr, vector<2xf16>
  %5 = llvm.atomicrmw _xor %p, %x acq_rel : !llvm.ptr, i32
  %6 = llvm.cmpxchg weak volatile %p, %p, %p syncscope("a") release acquire : !llvm.ptr, !llvm.ptr
  llvm.fence syncscope("a") seq_cst
  llvm.return
}

// -----

// case: branches: switches and computed targets
llvm.func @f(%x: i32, %c: i1, %p: !llvm.ptr) {
  llvm.switch %x : i32, ^a(%x : i32) [-1: ^b, 4294967294: ^a(%x : i32)] {branch_weights = array<i32: 1, 2, 3>}
^a(%y: i32):
  llvm.switch %c : i1, ^b [1: ^c]
^b:
  llvm.switch %x : i32, ^c []
^c:
  llvm.indirectbr %p : !llvm.ptr, [^d, ^a(%x : i32)]
^d:
  llvm.indirectbr %p : !llvm.ptr, []
}

// -----

// case: values: constants, vectors and aggregates
llvm.func @f(%v: vector<[4]xf32>, %p: !llvm.ptr, %ps: vector<2x!llvm.ptr>) {
  %0 = llvm.mlir.constant(1.0 : f8E4M3FN) : i8
  %1 = llvm.mlir.constant("ab") : !llvm.array<2 x i8>
  %2 = llvm.mlir.constant(dense<1.0> : vector<4xf32>) : vector<[4]xf32>
  %3 = llvm.mlir.constant([[1 : i32, 2 : i32], #llvm.zero, #llvm.undef]) : !llvm.array<3 x struct<(i32, i32)>>
  %4 = llvm.mlir.constant(sparse<[[0]], [1]> : tensor<2xi32>) : !llvm.array<2 x i32>
  %5 = llvm.shufflevector %v, %2 [0, 0] : vector<[4]xf32>
  %6 = llvm.extractvalue %3[] : !llvm.array<3 x struct<(i32, i32)>>
  %7 = llvm.icmp "ult" %ps, %ps : vector<2x!llvm.ptr>
  %8 = llvm.fcmp "_true" %v, %v {fastmathFlags = #llvm.fastmath<fast>} : vector<[4]xf32>
  %9 = llvm.select %7, %ps, %ps : vector<2xi1>, vector<2x!llvm.ptr>
  %10 = "llvm.add"(%0, %0) <{overflowFlags = #llvm.overflow<nuw>}> : (i8, i8) -> i8
  "llvm.not_declared"(%10) : (i8) -> ()
  llvm.return
}

// -----

// case: stale-attribute: an attribute of the wrong kind is dropped, as MLIR does
// unlike mlir-opt: it does not warn
// expected-warning @+1 {{`target_features` is left out, since it is not a `#llvm.target_features`}}
llvm.func @f() attributes {target_features = "+sse", no_unwind}
