// case: keywords: enums and constants without a number
"t.attrs"() {
  a = [#llvm<comdat any>, #llvm<dso_local_equivalent @f>, #llvm.blockaddress<function = @f, tag = <id = 1>>],
  b = [#llvm.framePointerKind<"non-leaf">, #llvm.cconv<cc_10>, #llvm.linkage<"weak">, #llvm.tailcallkind<tail>, #llvm.uwtableKind<sync>],
  c = [#llvm.overflow<nuw, nsw>, #llvm.fastmath<reassoc, nnan>, #llvm.fastmath<nnan, ninf, nsz, arcp, contract, afn, reassoc>],
  d = [#llvm.zero, #llvm.undef, #llvm.poison, #llvm.address_space<3>, #llvm.constant_range<i8, 200, -3>, #llvm.constant_range<i1, 0, 1>]
} : () -> ()

// -----

// case: targets: what describes a function or a module
"t.attrs"() {
  a = [#llvm.vscale_range<minRange = 1 : i32, maxRange = 2>, #llvm.vec_type_hint<hint = i32, is_signed = true>],
  b = [#llvm.target<triple = "a", chip = "b", features = <["+a", "-b"]>>, #llvm.target_features<[]>, #llvm.dependent_libraries<"a", "b">],
  c = [#llvm.mlir.workgroup_attribution<3 : i64, i32>, #llvm.mmra_tag<"a":"b">, #llvm.dereferenceable<mayBeNull = true, bytes = 4>]
} : () -> ()
llvm.module_flags [
  #llvm.mlir.module_flag<override, "name", "text">,
  #llvm.mlir.module_flag<append, "CG Profile", [#llvm.cgprofile_entry<from = @a, count = 2>]>,
  #llvm.mlir.module_flag<error, "ProfileSummary", #llvm.profile_summary<format = InstrProf, total_count = 1, max_count = 2,
    max_internal_count = 3, max_function_count = 4, num_counts = 5, num_functions = 6, is_partial_profile = 0, partial_profile_ratio = 0.5,
    detailed_summary = <cut_off = 1, min_count = 2, num_counts = 3>, <cut_off = 4, min_count = 5, num_counts = 6>>>
]

// -----

// case: loops: every hint
#next = #llvm.loop_annotation<disableNonforced = true>
"t.attrs"() {a = #llvm.loop_annotation<
  vectorize = <disable = false, predicateEnable = true, scalableEnable = false, width = 4 : i32, followupVectorized = #next, followupEpilogue = <>, followupAll = #next>,
  interleave = <count = 2 : i32>,
  unroll = <disable = true, count = 3, runtimeDisable = true, full = false, followupUnrolled = #next, followupRemainder = #next, followupAll = #next>,
  unrollAndJam = <disable = false, count = 8 : i32, followupOuter = #next, followupInner = #next, followupRemainderOuter = #next, followupRemainderInner = #next, followupAll = #next>,
  licm = <disable = false, versioningDisable = true>,
  distribute = <disable = true, followupCoincident = #next, followupSequential = #next, followupFallback = #next, followupAll = #next>,
  pipeline = <disable = true, initiationinterval = 1 : i32>, peeled = <count = 8 : i32>, unswitch = <partialDisable = true>,
  mustProgress = true, isVectorized = false, startLoc = loc(fused<1>["a.c":1:2]), endLoc = loc(fused["a.c":3:4, "b"]),
  parallelAccesses = <id = distinct[0]<>>, <id = distinct[1]<>>
>} : () -> ()

// -----

// case: aliasing: scopes, groups and source types
#root = #llvm.tbaa_root<id = "C">
#char = #llvm.tbaa_type_desc<id = "char", members = {<#root, 0>}>
#pair = #llvm.tbaa_type_desc<id = "pair", members = {<#char, 0>, <#llvm.tbaa_root, 4>}>
#domain = #llvm.alias_scope_domain<id = distinct[0]<>, description = "call">
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.load %p {
    tbaa = [#llvm.tbaa_tag<base_type = #pair, access_type = #char, offset = 0, constant = true>],
    alias_scopes = [#llvm.alias_scope<id = distinct[1]<>, domain = #domain>],
    noalias_scopes = [#llvm.alias_scope<id = "other", domain = #domain, description = "b">],
    access_groups = [#llvm.access_group<id = distinct[2]<>>]
  } : !llvm.ptr -> i8
  llvm.return
}

// -----

// case: debug-information: every kind of description
#file = #llvm.di_file<"a.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_Fortran95, file = #file, producer = "cc", isOptimized = false, emissionKind = LineTablesOnly, nameTableKind = GNU, splitDebugFilename = "a.dwo">
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#self = #llvm.di_composite_type<recId = distinct[1]<>, isRecSelf = true>
#module = #llvm.di_module<file = #file, scope = #unit, name = "m", configMacros = "-DA", includePath = "/inc", apinotes = "n", line = 3, isDecl = true>
#global = #llvm.di_global_variable<scope = #module, name = "g", linkageName = "_g", file = #file, line = 0, type = #int, isLocalToUnit = true, isDefined = true, alignInBits = 8>
#next = #llvm.di_derived_type<tag = DW_TAG_pointer_type, name = "next", baseType = #self, sizeInBits = 64, alignInBits = 8, offsetInBits = 4, dwarfAddressSpace = 0, extraData = #int>
#node = #llvm.di_composite_type<recId = distinct[1]<>, tag = DW_TAG_structure_type, name = "node", file = #file, line = 2,
  scope = #llvm.di_namespace<name = "n", scope = #file, exportSymbols = false>, baseType = #int, flags = "Public|FwdDecl|Vector", sizeInBits = 64, alignInBits = 8,
  dataLocation = <[DW_OP_push_object_address, DW_OP_deref]>, rank = <>, allocated = #llvm.di_expression<[DW_OP_lit0]>, associated = <[DW_OP_ne]>,
  elements = #next, #llvm.di_subrange<count = 4 : i64, lowerBound = #global, upperBound = #llvm.di_expression<>, stride = 1>, #llvm.di_generic_subrange<lowerBound = 1, stride = 2>>
#signature = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #llvm.di_null_type, #node>
#import = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #file, entity = #module, file = #file, line = 1, name = "i", elements = #int>
#f = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #unit, scope = #llvm.di_common_block<scope = #file, decl = #global, name = "c", file = #file, line = 1>,
  name = "f", linkageName = "_f", file = #file, line = 1, scopeLine = 2, subprogramFlags = "Definition|Optimized", type = #signature, retainedNodes = #import, #global>
#block = #llvm.di_lexical_block_file<scope = #llvm.di_lexical_block<scope = #f, file = #file, line = 3, column = 4>, file = #file, discriminator = 0>
#length = #llvm.di_local_variable<scope = #block, name = "n", file = #file, line = 3, arg = 1, alignInBits = 32, type = #int, flags = Artificial>
#string = #llvm.di_string_type<tag = DW_TAG_string_type, name = "s", sizeInBits = 8, alignInBits = 8, stringLength = #length, stringLengthExp = <[DW_OP_deref]>, stringLocationExp = <>, encoding = DW_ATE_ASCII>
llvm.mlir.global @g() {dbg_exprs = [#llvm.di_global_variable_expression<var = #global, expr = <>>]} : i32
llvm.func @f(%x: i32, %p: !llvm.ptr) attributes {note = #llvm.di_subprogram<subprogramFlags = Pure, annotations = #llvm.di_annotation<name = "a", value = "b">>} {
  llvm.intr.dbg.value #length #llvm.di_expression<[DW_OP_LLVM_convert(32, DW_ATE_signed), DW_OP_constu(18446744073709551615), DW_OP_LLVM_fragment(0, 8)]> = %x : i32 loc(fused<#block>["a.c":3:4])
  llvm.intr.dbg.declare #llvm.di_local_variable<scope = #f, type = #string, flags = "Protected|Virtual"> = %p : !llvm.ptr
  llvm.intr.dbg.label #llvm.di_label<scope = #f, name = "l", file = #file, line = 9>
  llvm.return
} loc(fused<#f>["a.c":1:1])

// -----

// case: list-before-key: a list ends at the next key
// unlike mlir-opt: it prints this, but cannot read it
"t.attrs"() {
  a = #llvm.di_subprogram<retainedNodes = #llvm.di_null_type, annotations = #llvm.di_annotation<name = "a", value = "b">>,
  b = #llvm.di_composite_type<flags = SingleInheritance>,
  c = #llvm.tbaa_type_desc<id = "empty", members = {}>
} : () -> ()

// -----

// case: on-any-function: the attributes of parameters, and the data layout
module attributes {llvm.data_layout = "e-m:e-p270:32:32-p:64:64:64:32-i64:64-f80:128-a:0:32-n8:16:32:64-S128-Fi8-ni:1:2-A5"} {
  func.func private @f(!llvm.ptr {llvm.noalias, llvm.align = 8, llvm.byval = i32}, memref<f32> {llvm.noalias}, i8 {llvm.zeroext, llvm.other = 1})
    -> (!llvm.ptr {llvm.nonnull})
}
