// case: copyin: plain, with options, and from each clause that it can come from
func.func @f(%i: i32, %a: memref<f32>, %section: !acc.data_bounds_ty) {
  %0 = acc.copyin varPtr(%a : memref<f32>) -> memref<f32>
  %1 = acc.copyin varPtr(%a : memref<f32>) bounds(%section) async(%i : i32 [#acc.device_type<nvidia>]) -> memref<f32> {name = "a", structured = false, modifiers = #acc<data_clause_modifier readonly,always,capture>}
  %2 = acc.copyin varPtr(%a : memref<f32>) -> memref<f32> {dataClause = #acc<data_clause acc_copyin_readonly>}
  %3 = acc.copyin varPtr(%a : memref<f32>) -> memref<f32> {dataClause = #acc<data_clause acc_copy>}
  %4 = acc.copyin varPtr(%a : memref<f32>) -> memref<f32> {dataClause = #acc<data_clause acc_reduction>}
  return
}

// -----

// case: create: plain, with options, and from each clause that it can come from
func.func @f(%i: i32, %a: memref<f32>, %section: !acc.data_bounds_ty) {
  %0 = acc.create varPtr(%a : memref<f32>) -> memref<f32>
  %1 = acc.create varPtr(%a : memref<f32>) bounds(%section) async(%i : i32 [#acc.device_type<nvidia>]) -> memref<f32> {name = "a", structured = false, modifiers = #acc<data_clause_modifier zero,alwaysin,capture>}
  %2 = acc.create varPtr(%a : memref<f32>) -> memref<f32> {dataClause = #acc<data_clause acc_create_zero>}
  %3 = acc.create varPtr(%a : memref<f32>) -> memref<f32> {dataClause = #acc<data_clause acc_copyout>}
  %4 = acc.create varPtr(%a : memref<f32>) -> memref<f32> {dataClause = #acc<data_clause acc_copyout_zero>}
  return
}

// -----

// case: present: plain, with options, and from each clause that it can come from
func.func @f(%i: i32, %a: memref<f32>, %section: !acc.data_bounds_ty) {
  %0 = acc.present varPtr(%a : memref<f32>) -> memref<f32>
  %1 = acc.present varPtr(%a : memref<f32>) bounds(%section) async(%i : i32 [#acc.device_type<nvidia>]) -> memref<f32> {name = "a", structured = false}
  return
}

// -----

// case: nocreate: plain, with options, and from each clause that it can come from
func.func @f(%i: i32, %a: memref<f32>, %section: !acc.data_bounds_ty) {
  %0 = acc.nocreate varPtr(%a : memref<f32>) -> memref<f32>
  %1 = acc.nocreate varPtr(%a : memref<f32>) bounds(%section) async(%i : i32 [#acc.device_type<nvidia>]) -> memref<f32> {name = "a", structured = false}
  return
}

// -----

// case: attach: plain, with options, and from each clause that it can come from
func.func @f(%i: i32, %a: memref<f32>, %section: !acc.data_bounds_ty) {
  %0 = acc.attach varPtr(%a : memref<f32>) -> memref<f32>
  %1 = acc.attach varPtr(%a : memref<f32>) bounds(%section) async(%i : i32 [#acc.device_type<nvidia>]) -> memref<f32> {name = "a", structured = false}
  return
}

// -----

// case: deviceptr: plain, with options, and from each clause that it can come from
func.func @f(%i: i32, %a: memref<f32>, %section: !acc.data_bounds_ty) {
  %0 = acc.deviceptr varPtr(%a : memref<f32>) -> memref<f32>
  %1 = acc.deviceptr varPtr(%a : memref<f32>) bounds(%section) async(%i : i32 [#acc.device_type<nvidia>]) -> memref<f32> {name = "a", structured = false}
  return
}

// -----

// case: getdeviceptr: plain, with options, and from each clause that it can come from
func.func @f(%i: i32, %a: memref<f32>, %section: !acc.data_bounds_ty) {
  %0 = acc.getdeviceptr varPtr(%a : memref<f32>) -> memref<f32>
  %1 = acc.getdeviceptr varPtr(%a : memref<f32>) bounds(%section) async(%i : i32 [#acc.device_type<nvidia>]) -> memref<f32> {name = "a", structured = false, modifiers = #acc<data_clause_modifier zero>}
  %2 = acc.getdeviceptr varPtr(%a : memref<f32>) -> memref<f32> {dataClause = #acc<data_clause acc_delete>}
  %3 = acc.getdeviceptr varPtr(%a : memref<f32>) -> memref<f32> {dataClause = #acc<data_clause acc_private>}
  return
}

// -----

// case: update-device: plain, with options, and from each clause that it can come from
func.func @f(%i: i32, %a: memref<f32>, %section: !acc.data_bounds_ty) {
  %0 = acc.update_device varPtr(%a : memref<f32>) -> memref<f32>
  %1 = acc.update_device varPtr(%a : memref<f32>) bounds(%section) async(%i : i32 [#acc.device_type<nvidia>]) -> memref<f32> {name = "a", structured = false}
  return
}

// -----

// case: use-device: plain, with options, and from each clause that it can come from
func.func @f(%i: i32, %a: memref<f32>, %section: !acc.data_bounds_ty) {
  %0 = acc.use_device varPtr(%a : memref<f32>) -> memref<f32>
  %1 = acc.use_device varPtr(%a : memref<f32>) bounds(%section) async(%i : i32 [#acc.device_type<nvidia>]) -> memref<f32> {name = "a", structured = false}
  return
}

// -----

// case: declare-device-resident: plain, with options, and from each clause that it can come from
func.func @f(%i: i32, %a: memref<f32>, %section: !acc.data_bounds_ty) {
  %0 = acc.declare_device_resident varPtr(%a : memref<f32>) -> memref<f32>
  %1 = acc.declare_device_resident varPtr(%a : memref<f32>) bounds(%section) async(%i : i32 [#acc.device_type<nvidia>]) -> memref<f32> {name = "a", structured = false}
  return
}

// -----

// case: declare-link: plain, with options, and from each clause that it can come from
func.func @f(%i: i32, %a: memref<f32>, %section: !acc.data_bounds_ty) {
  %0 = acc.declare_link varPtr(%a : memref<f32>) -> memref<f32>
  %1 = acc.declare_link varPtr(%a : memref<f32>) bounds(%section) async(%i : i32 [#acc.device_type<nvidia>]) -> memref<f32> {name = "a", structured = false}
  return
}

// -----

// case: cache: plain, with options, and from each clause that it can come from
func.func @f(%i: i32, %a: memref<f32>, %section: !acc.data_bounds_ty) {
  %0 = acc.cache varPtr(%a : memref<f32>) -> memref<f32>
  %1 = acc.cache varPtr(%a : memref<f32>) bounds(%section) async(%i : i32 [#acc.device_type<nvidia>]) -> memref<f32> {name = "a", structured = false, modifiers = #acc<data_clause_modifier readonly>}
  %2 = acc.cache varPtr(%a : memref<f32>) -> memref<f32> {dataClause = #acc<data_clause acc_cache_readonly>}
  return
}

// -----

// case: private: plain, with options, and from each clause that it can come from
acc.private.recipe @private : memref<f32> init {
^bb0(%host: memref<f32>):
  acc.yield %host : memref<f32>
}
func.func @f(%i: i32, %a: memref<f32>, %section: !acc.data_bounds_ty) {
  %0 = acc.private varPtr(%a : memref<f32>) recipe(@private) -> memref<f32>
  %1 = acc.private varPtr(%a : memref<f32>) bounds(%section) async(%i : i32 [#acc.device_type<nvidia>]) recipe(@private) -> memref<f32> {name = "a", structured = false}
  return
}

// -----

// case: firstprivate: plain, with options, and from each clause that it can come from
acc.firstprivate.recipe @first : memref<f32> init {
^bb0(%host: memref<f32>):
  acc.yield %host : memref<f32>
} copy {
^bb0(%from: memref<f32>, %to: memref<f32>):
  acc.terminator
}
func.func @f(%i: i32, %a: memref<f32>, %section: !acc.data_bounds_ty) {
  %0 = acc.firstprivate varPtr(%a : memref<f32>) recipe(@first) -> memref<f32>
  %1 = acc.firstprivate varPtr(%a : memref<f32>) bounds(%section) async(%i : i32 [#acc.device_type<nvidia>]) recipe(@first) -> memref<f32> {name = "a", structured = false}
  return
}

// -----

// case: firstprivate-map: plain, with options, and from each clause that it can come from
func.func @f(%i: i32, %a: memref<f32>, %section: !acc.data_bounds_ty) {
  %0 = acc.firstprivate_map varPtr(%a : memref<f32>) -> memref<f32>
  %1 = acc.firstprivate_map varPtr(%a : memref<f32>) bounds(%section) async(%i : i32 [#acc.device_type<nvidia>]) -> memref<f32> {name = "a", structured = false}
  return
}

// -----

// case: reduction: plain, with options, and from each clause that it can come from
acc.reduction.recipe @sum : memref<f32> reduction_operator <add> init {
^bb0(%host: memref<f32>):
  acc.yield %host : memref<f32>
} combiner {
^bb0(%left: memref<f32>, %right: memref<f32>):
  acc.yield %left : memref<f32>
}
func.func @f(%i: i32, %a: memref<f32>, %section: !acc.data_bounds_ty) {
  %0 = acc.reduction varPtr(%a : memref<f32>) recipe(@sum) -> memref<f32>
  %1 = acc.reduction varPtr(%a : memref<f32>) bounds(%section) async(%i : i32 [#acc.device_type<nvidia>]) recipe(@sum) -> memref<f32> {name = "a", structured = false}
  return
}

// -----

// case: copyout: plain, with options, and from each clause that it can come from
func.func @f(%i: i32, %a: memref<f32>, %b: memref<f32>, %section: !acc.data_bounds_ty) {
  acc.copyout accPtr(%a : memref<f32>) to varPtr(%b : memref<f32>)
  acc.copyout accPtr(%a : memref<f32>) bounds(%section) async(%i : i32 [#acc.device_type<nvidia>]) to varPtr(%b : memref<f32>) {name = "a", structured = false, modifiers = #acc<data_clause_modifier zero,alwaysout,capture>}
  acc.copyout accPtr(%a : memref<f32>) to varPtr(%b : memref<f32>) {dataClause = #acc<data_clause acc_copyout_zero>}
  acc.copyout accPtr(%a : memref<f32>) to varPtr(%b : memref<f32>) {dataClause = #acc<data_clause acc_copy>}
  acc.copyout accPtr(%a : memref<f32>) to varPtr(%b : memref<f32>) {dataClause = #acc<data_clause acc_reduction>}
  return
}

// -----

// case: update-host: plain, with options, and from each clause that it can come from
func.func @f(%i: i32, %a: memref<f32>, %b: memref<f32>, %section: !acc.data_bounds_ty) {
  acc.update_host accPtr(%a : memref<f32>) to varPtr(%b : memref<f32>)
  acc.update_host accPtr(%a : memref<f32>) bounds(%section) async(%i : i32 [#acc.device_type<nvidia>]) to varPtr(%b : memref<f32>) {name = "a", structured = false}
  acc.update_host accPtr(%a : memref<f32>) to varPtr(%b : memref<f32>) {dataClause = #acc<data_clause acc_update_self>}
  return
}

// -----

// case: delete: plain, with options, and from each clause that it can come from
func.func @f(%i: i32, %a: memref<f32>, %section: !acc.data_bounds_ty) {
  acc.delete accPtr(%a : memref<f32>)
  acc.delete accPtr(%a : memref<f32>) bounds(%section) async(%i : i32 [#acc.device_type<nvidia>]) {name = "a", structured = false, modifiers = #acc<data_clause_modifier zero,readonly,always,capture>}
  acc.delete accPtr(%a : memref<f32>) {dataClause = #acc<data_clause acc_create>}
  acc.delete accPtr(%a : memref<f32>) {dataClause = #acc<data_clause acc_create_zero>}
  acc.delete accPtr(%a : memref<f32>) {dataClause = #acc<data_clause acc_copyin>}
  acc.delete accPtr(%a : memref<f32>) {dataClause = #acc<data_clause acc_copyin_readonly>}
  acc.delete accPtr(%a : memref<f32>) {dataClause = #acc<data_clause acc_present>}
  acc.delete accPtr(%a : memref<f32>) {dataClause = #acc<data_clause acc_no_create>}
  acc.delete accPtr(%a : memref<f32>) {dataClause = #acc<data_clause acc_declare_device_resident>}
  acc.delete accPtr(%a : memref<f32>) {dataClause = #acc<data_clause acc_declare_link>}
  return
}

// -----

// case: detach: plain, with options, and from each clause that it can come from
func.func @f(%i: i32, %a: memref<f32>, %section: !acc.data_bounds_ty) {
  acc.detach accPtr(%a : memref<f32>)
  acc.detach accPtr(%a : memref<f32>) bounds(%section) async(%i : i32 [#acc.device_type<nvidia>]) {name = "a", structured = false}
  acc.detach accPtr(%a : memref<f32>) {dataClause = #acc<data_clause acc_attach>}
  return
}

// -----

// case: implicit-copyin: an implicit copyin may come from any clause
func.func @f(%a: memref<f32>) {
  %0 = acc.copyin varPtr(%a : memref<f32>) -> memref<f32> {dataClause = #acc<data_clause acc_private>, implicit = true}
  return
}

// -----

// case: variable-types: varType is left out where it is the element type, and var is read for varPtr
func.func @f(%a: memref<f32>, %m: memref<?x?xf32>, %u: memref<*xf32>) {
  %0 = acc.copyin var(%u : memref<*xf32>) varType(f32) -> memref<*xf32>
  %1 = acc.create varPtr(%m : memref<?x?xf32>) varType(tensor<4x4xf32>) async varPtrPtr(%a : memref<f32>) -> memref<?x?xf32>
  acc.copyout accVar(%1 : memref<?x?xf32>) async to var(%m : memref<?x?xf32>) varType(tensor<4x4xf32>)
  return
}

// -----

// case: other-result-type: a private copy may have another type than its variable
acc.private.recipe @private : memref<f32> init {
^bb0(%host: memref<f32>):
  acc.yield %host : memref<f32>
}
func.func @f(%m: memref<?x?xf32>) {
  %0 = acc.private varPtr(%m : memref<?x?xf32>) recipe(@private) -> memref<f32>
  return
}

// -----

// case: bounds: clauses in any order, and each getter
func.func @f(%i: i32, %j: i64, %n: index) {
  %0 = acc.bounds stride(%j : i64) startIdx(%i : i32) upperbound(%n : index) lowerbound(%n : index) {strideInBytes = true}
  %1 = acc.bounds extent(%i : i32)
  %2 = acc.get_lowerbound %0 : (!acc.data_bounds_ty) -> index
  %3 = acc.get_upperbound %0 : (!acc.data_bounds_ty) -> index
  %4 = acc.get_stride %1 : (!acc.data_bounds_ty) -> index
  %5 = acc.get_extent %1 : (!acc.data_bounds_ty) -> index
  return
}

// -----

// case: recipes-with-destroy: each recipe with all its regions, a bounds argument and attributes
acc.private.recipe @a : i32 attributes {note} init {
^bb0(%host: i32, %range: !acc.data_bounds_ty):
  acc.yield %host : i32
} destroy {
^bb0(%host: i32, %copy: i32):
  acc.terminator
}
acc.firstprivate.recipe @b : i32 init {
^bb0(%host: i32):
  acc.yield %host : i32
} copy {
^bb0(%from: i32, %to: i32):
  acc.terminator
} destroy {
^bb0(%host: i32):
  acc.terminator
}
acc.reduction.recipe @c : i32 reduction_operator <max> init {
^bb0(%host: i32):
  acc.yield %host : i32
} combiner {
^bb0(%left: i32, %right: i32):
  acc.yield %right : i32
} destroy {
^bb0(%host: i32):
  acc.terminator
}

// -----

// case: attributes: what the dialect puts on other ops
"x.global"() {a = #acc.declare<implicit = true, dataClause = acc_create>, b = #acc.declare<dataClause = #acc<data_clause acc_copy>>} : () -> ()
"x.allocate"() {a = #acc.declare_action<postDealloc = @d, preDealloc = @c, postAlloc = @b::@b, preAlloc = @a>, b = #acc.declare_action<>} : () -> ()
"x.function"() {a = #acc.routine_info<[@r, @s]>, b = #acc.specialized_routine<@r, <gang_dim3>, "f">, c = #acc.var_name<"\FF">} : () -> ()
"x.enums"() {a = #acc<construct acc_construct_host_data>, b = #acc.recipe_kind<reduction_recipe>, c = #acc.par_level<worker>} : () -> ()
