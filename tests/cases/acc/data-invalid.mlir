// case: copyin-clause: acc.copyin cannot come from just any clause
func.func @f(%a: memref<f32>) {
  // expected-error @+1 {{cannot come from the clause `acc_use_device`}}
  %0 = acc.copyin varPtr(%a : memref<f32>) -> memref<f32> {dataClause = #acc<data_clause acc_use_device>}
  return
}

// -----

// case: copyin-modifier: a modifier of another clause
func.func @f(%a: memref<f32>) {
  // expected-error @+1 {{does not take the modifier `zero`}}
  %0 = acc.copyin varPtr(%a : memref<f32>) -> memref<f32> {modifiers = #acc<data_clause_modifier zero>}
  return
}

// -----

// case: create-clause: acc.create cannot come from just any clause
func.func @f(%a: memref<f32>) {
  // expected-error @+1 {{cannot come from the clause `acc_use_device`}}
  %0 = acc.create varPtr(%a : memref<f32>) -> memref<f32> {dataClause = #acc<data_clause acc_use_device>}
  return
}

// -----

// case: present-clause: acc.present cannot come from just any clause
func.func @f(%a: memref<f32>) {
  // expected-error @+1 {{cannot come from the clause `acc_use_device`}}
  %0 = acc.present varPtr(%a : memref<f32>) -> memref<f32> {dataClause = #acc<data_clause acc_use_device>}
  return
}

// -----

// case: present-modifier: a modifier of another clause
func.func @f(%a: memref<f32>) {
  // expected-error @+1 {{does not take the modifier `readonly`}}
  %0 = acc.present varPtr(%a : memref<f32>) -> memref<f32> {modifiers = #acc<data_clause_modifier readonly>}
  return
}

// -----

// case: nocreate-clause: acc.nocreate cannot come from just any clause
func.func @f(%a: memref<f32>) {
  // expected-error @+1 {{cannot come from the clause `acc_use_device`}}
  %0 = acc.nocreate varPtr(%a : memref<f32>) -> memref<f32> {dataClause = #acc<data_clause acc_use_device>}
  return
}

// -----

// case: attach-clause: acc.attach cannot come from just any clause
func.func @f(%a: memref<f32>) {
  // expected-error @+1 {{cannot come from the clause `acc_use_device`}}
  %0 = acc.attach varPtr(%a : memref<f32>) -> memref<f32> {dataClause = #acc<data_clause acc_use_device>}
  return
}

// -----

// case: deviceptr-clause: acc.deviceptr cannot come from just any clause
func.func @f(%a: memref<f32>) {
  // expected-error @+1 {{cannot come from the clause `acc_use_device`}}
  %0 = acc.deviceptr varPtr(%a : memref<f32>) -> memref<f32> {dataClause = #acc<data_clause acc_use_device>}
  return
}

// -----

// case: getdeviceptr-of-number: a number is no variable
func.func @f(%i: i32) {
  // expected-error @+1 {{operand `var` must be pointer-like or mappable, not `i32`}}
  %0 = acc.getdeviceptr varPtr(%i : i32) -> i32
  return
}

// -----

// case: update-device-clause: acc.update_device cannot come from just any clause
func.func @f(%a: memref<f32>) {
  // expected-error @+1 {{cannot come from the clause `acc_use_device`}}
  %0 = acc.update_device varPtr(%a : memref<f32>) -> memref<f32> {dataClause = #acc<data_clause acc_use_device>}
  return
}

// -----

// case: use-device-clause: acc.use_device cannot come from just any clause
func.func @f(%a: memref<f32>) {
  // expected-error @+1 {{cannot come from the clause `acc_copy`}}
  %0 = acc.use_device varPtr(%a : memref<f32>) -> memref<f32> {dataClause = #acc<data_clause acc_copy>}
  return
}

// -----

// case: declare-device-resident-clause: acc.declare_device_resident cannot come from just any clause
func.func @f(%a: memref<f32>) {
  // expected-error @+1 {{cannot come from the clause `acc_use_device`}}
  %0 = acc.declare_device_resident varPtr(%a : memref<f32>) -> memref<f32> {dataClause = #acc<data_clause acc_use_device>}
  return
}

// -----

// case: declare-link-clause: acc.declare_link cannot come from just any clause
func.func @f(%a: memref<f32>) {
  // expected-error @+1 {{cannot come from the clause `acc_use_device`}}
  %0 = acc.declare_link varPtr(%a : memref<f32>) -> memref<f32> {dataClause = #acc<data_clause acc_use_device>}
  return
}

// -----

// case: cache-clause: acc.cache cannot come from just any clause
func.func @f(%a: memref<f32>) {
  // expected-error @+1 {{cannot come from the clause `acc_use_device`}}
  %0 = acc.cache varPtr(%a : memref<f32>) -> memref<f32> {dataClause = #acc<data_clause acc_use_device>}
  return
}

// -----

// case: private-clause: acc.private cannot come from just any clause
acc.private.recipe @private : memref<f32> init {
^bb0(%host: memref<f32>):
  acc.yield %host : memref<f32>
}
func.func @f(%a: memref<f32>) {
  // expected-error @+1 {{cannot come from the clause `acc_use_device`}}
  %0 = acc.private varPtr(%a : memref<f32>) recipe(@private) -> memref<f32> {dataClause = #acc<data_clause acc_use_device>}
  return
}

// -----

// case: firstprivate-clause: acc.firstprivate cannot come from just any clause
acc.firstprivate.recipe @first : memref<f32> init {
^bb0(%host: memref<f32>):
  acc.yield %host : memref<f32>
} copy {
^bb0(%from: memref<f32>, %to: memref<f32>):
  acc.terminator
}
func.func @f(%a: memref<f32>) {
  // expected-error @+1 {{cannot come from the clause `acc_use_device`}}
  %0 = acc.firstprivate varPtr(%a : memref<f32>) recipe(@first) -> memref<f32> {dataClause = #acc<data_clause acc_use_device>}
  return
}

// -----

// case: firstprivate-map-clause: acc.firstprivate_map cannot come from just any clause
func.func @f(%a: memref<f32>) {
  // expected-error @+1 {{cannot come from the clause `acc_use_device`}}
  %0 = acc.firstprivate_map varPtr(%a : memref<f32>) -> memref<f32> {dataClause = #acc<data_clause acc_use_device>}
  return
}

// -----

// case: reduction-clause: acc.reduction cannot come from just any clause
acc.reduction.recipe @sum : memref<f32> reduction_operator <add> init {
^bb0(%host: memref<f32>):
  acc.yield %host : memref<f32>
} combiner {
^bb0(%left: memref<f32>, %right: memref<f32>):
  acc.yield %left : memref<f32>
}
func.func @f(%a: memref<f32>) {
  // expected-error @+1 {{cannot come from the clause `acc_use_device`}}
  %0 = acc.reduction varPtr(%a : memref<f32>) recipe(@sum) -> memref<f32> {dataClause = #acc<data_clause acc_use_device>}
  return
}

// -----

// case: copyout-clause: acc.copyout cannot come from just any clause
func.func @f(%a: memref<f32>, %b: memref<f32>) {
  // expected-error @+1 {{cannot come from the clause `acc_use_device`}}
  acc.copyout accPtr(%a : memref<f32>) to varPtr(%b : memref<f32>) {dataClause = #acc<data_clause acc_use_device>}
  return
}

// -----

// case: copyout-modifier: a modifier of another clause
func.func @f(%a: memref<f32>, %b: memref<f32>) {
  // expected-error @+1 {{does not take the modifier `readonly`}}
  acc.copyout accPtr(%a : memref<f32>) to varPtr(%b : memref<f32>) {modifiers = #acc<data_clause_modifier readonly>}
  return
}

// -----

// case: update-host-clause: acc.update_host cannot come from just any clause
func.func @f(%a: memref<f32>, %b: memref<f32>) {
  // expected-error @+1 {{cannot come from the clause `acc_use_device`}}
  acc.update_host accPtr(%a : memref<f32>) to varPtr(%b : memref<f32>) {dataClause = #acc<data_clause acc_use_device>}
  return
}

// -----

// case: delete-clause: acc.delete cannot come from just any clause
func.func @f(%a: memref<f32>) {
  // expected-error @+1 {{cannot come from the clause `acc_use_device`}}
  acc.delete accPtr(%a : memref<f32>) {dataClause = #acc<data_clause acc_use_device>}
  return
}

// -----

// case: detach-clause: acc.detach cannot come from just any clause
func.func @f(%a: memref<f32>) {
  // expected-error @+1 {{cannot come from the clause `acc_use_device`}}
  acc.detach accPtr(%a : memref<f32>) {dataClause = #acc<data_clause acc_use_device>}
  return
}

// -----

// case: detach-modifier: a modifier of another clause
func.func @f(%a: memref<f32>) {
  // expected-error @+1 {{does not take the modifier `readonly`}}
  acc.detach accPtr(%a : memref<f32>) {modifiers = #acc<data_clause_modifier readonly>}
  return
}

// -----

// case: var-type-is-pointer: varType is what the variable points to
func.func @f(%a: memref<f32>) {
  // expected-error @+1 {{needs `varType` to be what `memref<f32>` points to, and not that type itself}}
  %0 = acc.present varPtr(%a : memref<f32>) varType(memref<f32>) -> memref<f32>
  return
}

// -----

// case: entry-result-type: the variable has one type on host and device
func.func @f(%a: memref<f32>) {
  // expected-error @+1 {{result `acc_var` must be `memref<f32>` as `var` is, not `memref<i32>`}}
  %0 = acc.copyin varPtr(%a : memref<f32>) -> memref<i32>
  return
}

// -----

// case: exit-host-type: the same for an exit op
func.func @f(%a: memref<f32>, %m: memref<?x?xf32>) {
  // expected-error @+1 {{operand `var` must be `memref<f32>` as `acc_var` is, not `memref<?x?xf32>`}}
  acc.update_host accPtr(%a : memref<f32>) to varPtr(%m : memref<?x?xf32>)
  return
}

// -----

// case: no-variable-keyword: the variable stands in varPtr
func.func @f(%a: memref<f32>) {
  // expected-error @+1 {{expected `varPtr` or `var`, found `(`}}
  %0 = acc.create(%a : memref<f32>) -> memref<f32>
  return
}

// -----

// case: private-without-recipe: a memref does not say how to copy it
func.func @f(%a: memref<f32>) {
  // expected-error @+1 {{needs a `recipe` that names an `acc.private.recipe`}}
  %0 = acc.private varPtr(%a : memref<f32>) -> memref<f32>
  return
}

// -----

// case: undefined-recipe: the recipe must exist
func.func @f(%a: memref<f32>) {
  // expected-error @+1 {{refers to `@nowhere`, which is not defined}}
  %0 = acc.firstprivate varPtr(%a : memref<f32>) recipe(@nowhere) -> memref<f32>
  return
}

// -----

// case: recipe-of-other-kind: a reduction needs a reduction recipe
acc.private.recipe @private : memref<f32> init {
^bb0(%host: memref<f32>):
  acc.yield %host : memref<f32>
}
func.func @f(%a: memref<f32>) {
  // expected-error @+1 {{refers to `@private`, which is not a recipe for this clause}}
  %0 = acc.reduction varPtr(%a : memref<f32>) recipe(@private) -> memref<f32>
  return
}

// -----

// case: bounds-without-end: a section needs an end
func.func @f(%n: index) {
  // expected-error @+1 {{needs an `upperbound` or an `extent`}}
  %0 = acc.bounds lowerbound(%n : index) stride(%n : index)
  return
}

// -----

// case: get-lowerbound-of-index: the operand is a section
func.func @f(%n: index) {
  // expected-error @+1 {{operand `bounds` must be `!acc.data_bounds_ty`, not `index`}}
  %0 = "acc.get_lowerbound"(%n) : (index) -> index
  return
}

// -----

// case: get-upperbound-as-i32: the result is an index
func.func @f(%section: !acc.data_bounds_ty) {
  // expected-error @+1 {{result `result` must be `index`, not `i32`}}
  %0 = "acc.get_upperbound"(%section) : (!acc.data_bounds_ty) -> i32
  return
}

// -----

// case: get-stride-of-nothing: it takes an operand
func.func @f() {
  // expected-error @+1 {{takes 1 operand, but has 0}}
  %0 = "acc.get_stride"() : () -> index
  return
}

// -----

// case: get-extent-of-two: it takes only one
func.func @f(%section: !acc.data_bounds_ty) {
  // expected-error @+1 {{takes 1 operand, but has 2}}
  %0 = "acc.get_extent"(%section, %section) : (!acc.data_bounds_ty, !acc.data_bounds_ty) -> index
  return
}

// -----

// case: private-recipe-empty: init needs a block
// expected-error @+1 {{needs a block in its region `init`}}
acc.private.recipe @r : i32 init {
}

// -----

// case: private-recipe-destroy: destroy takes the variable first
// expected-error @+1 {{is for `i32`, but argument 0 of its region `destroy` is `f32`}}
acc.private.recipe @r : i32 init {
^bb0(%host: i32):
  acc.yield
} destroy {
^bb0(%host: f32):
  acc.terminator
}

// -----

// case: firstprivate-recipe-copy: copy takes two variables
// expected-error @+1 {{has too few arguments in its region `copy`, which needs 2}}
acc.firstprivate.recipe @r : i32 init {
^bb0(%host: i32):
  acc.yield
} copy {
^bb0(%from: i32):
  acc.terminator
}

// -----

// case: reduction-recipe-yield: the combiner yields the recipe's type
// expected-error @+1 {{needs its combiner to yield one `i32`}}
acc.reduction.recipe @r : i32 reduction_operator <add> init {
^bb0(%host: i32):
  acc.yield
} combiner {
^bb0(%left: i32, %right: i32):
  acc.yield %left, %right : i32, i32
}

// -----

// case: declare-without-clause: the attribute needs its clause
// expected-error @+1 {{the parameter `dataClause` is missing}}
"x.op"() {a = #acc.declare<implicit = true>} : () -> ()

// -----

// case: routine-info-empty: the attribute names a routine
// expected-error @+1 {{`#acc.routine_info` needs at least one routine}}
"x.op"() {a = #acc.routine_info<[]>} : () -> ()
