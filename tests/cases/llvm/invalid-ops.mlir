// case: index-operand
%a = "t.t"() : () -> index
// expected-error @+1 {{operand `lhs` must be a signless integer, or a vector of those with one dimension, not `index`}}
llvm.add %a, %a : index

// -----

// case: two-dimensions
%a = "t.t"() : () -> vector<2x2xf32>
// expected-error @+1 {{operand `lhs` must be a float that LLVM has, or a vector of those with one dimension, not `vector<2x2xf32>`}}
llvm.fadd %a, %a : vector<2x2xf32>

// -----

// case: predicate
llvm.func @f(%a: i32) {
  // expected-error @+1 {{there is no predicate `lt`}}
  llvm.icmp "lt" %a, %a : i32
  llvm.return
}

// -----

// case: narrowing
llvm.func @f(%a: i32) {
  // expected-error @+1 {{must widen, unlike `i32` to `i32`}}
  llvm.zext %a : i32 to i32
  llvm.return
}

// -----

// case: lanes
llvm.func @f(%a: vector<2xi8>) {
  // expected-error @+1 {{must keep the number of lanes, unlike `vector<2xi8>` to `vector<[2]xi32>`}}
  llvm.sext %a : vector<2xi8> to vector<[2]xi32>
  llvm.return
}

// -----

// case: pointer-bits
llvm.func @f(%a: !llvm.ptr) {
  // expected-error @+1 {{casts a pointer only to a pointer; `llvm.ptrtoint` and `llvm.inttoptr` do the rest}}
  llvm.bitcast %a : !llvm.ptr to i64
  llvm.return
}

// -----

// case: address-space
llvm.func @f(%a: !llvm.ptr) {
  // expected-error @+1 {{cannot change the address space; `llvm.addrspacecast` does}}
  llvm.bitcast %a : !llvm.ptr to !llvm.ptr<1>
  llvm.return
}

// -----

// case: pointer-to-vector
llvm.func @f(%a: !llvm.ptr) {
  // expected-error @+1 {{cannot cast between a pointer and a vector of pointers}}
  llvm.bitcast %a : !llvm.ptr to vector<1x!llvm.ptr>
  llvm.return
}

// -----

// case: position
llvm.func @f(%a: !llvm.array<2 x i8>) {
  llvm.extractvalue %a[2] : !llvm.array<2 x i8>
  // expected-error @+1 {{the op before this asks for member 2 of `!llvm.array<2 x i8>`, which has none such}}
  llvm.return
}

// -----

// case: member-type
llvm.func @f(%a: !llvm.array<2 x i8>) {
  // expected-error @+1 {{has `!llvm.array<2 x i8>` for a member of type `i8`}}
  "llvm.insertvalue"(%a, %a) <{position = array<i64: 0>}> : (!llvm.array<2 x i8>, !llvm.array<2 x i8>) -> !llvm.array<2 x i8>
  llvm.return
}

// -----

// case: scalable-shuffle
llvm.func @f(%a: vector<[2]xi8>) {
  // expected-error @+1 {{can only repeat lane 0 of a scalable vector}}
  llvm.shufflevector %a, %a [0, 1] : vector<[2]xi8>
  llvm.return
}

// -----

// case: alloca-of-target
llvm.func @f(%a: i32) {
  // expected-error @+1 {{cannot put `!llvm.target<"a">` in memory}}
  llvm.alloca %a x !llvm.target<"a"> : (i32) -> !llvm.ptr
  llvm.return
}

// -----

// case: dynamic-member
llvm.func @f(%p: !llvm.ptr, %i: i32) {
  // expected-error @+1 {{needs a constant to choose a member of `!llvm.struct<(i8)>`}}
  llvm.getelementptr %p[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8)>
  llvm.return
}

// -----

// case: index-into-scalar
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{cannot index into `i8`}}
  llvm.getelementptr %p[0, 0] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return
}

// -----

// case: missing-index
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{has 0 dynamic indices, but places for 1}}
  llvm.getelementptr %p[-2147483648] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return
}

// -----

// case: half-inbounds
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{takes `inbounds`, not `inbounds_flag` alone}}
  llvm.getelementptr inbounds_flag %p[0] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return
}

// -----

// case: load-opaque
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{result `result` must be an LLVM type that has a size, not `!llvm.struct<"a", opaque>`}}
  llvm.load %p : !llvm.ptr -> !llvm.struct<"a", opaque>
  llvm.return
}

// -----

// case: atomic-alignment
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{is atomic, so it needs an `alignment`}}
  llvm.load %p atomic acquire : !llvm.ptr -> i8
  llvm.return
}

// -----

// case: atomic-type
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{is atomic, so it needs a number or a pointer whose bytes are a power of two, not `i1`}}
  llvm.load %p atomic acquire {alignment = 1} : !llvm.ptr -> i1
  llvm.return
}

// -----

// case: store-acquires
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{cannot have the ordering `acquire`}}
  llvm.store %p, %p atomic acquire {alignment = 8} : !llvm.ptr, !llvm.ptr
  llvm.return
}

// -----

// case: scope-without-ordering
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{has a `syncscope`, but is not atomic}}
  llvm.load %p {syncscope = "a"} : !llvm.ptr -> i8
  llvm.return
}

// -----

// case: dereferenceable-integer
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{is `dereferenceable`, so it must give a pointer}}
  llvm.load %p dereferenceable<bytes = 1> : !llvm.ptr -> i8
  llvm.return
}

// -----

// case: float-update
llvm.func @f(%p: !llvm.ptr, %a: i32) {
  // expected-error @+1 {{needs a float or a fixed vector of floats for `fadd`, not `i32`}}
  llvm.atomicrmw fadd %p, %a monotonic : !llvm.ptr, i32
  llvm.return
}

// -----

// case: integer-update
llvm.func @f(%p: !llvm.ptr, %a: i128) {
  // expected-error @+1 {{needs an integer of 8, 16, 32 or 64 bits for `add`, not `i128`}}
  llvm.atomicrmw add %p, %a monotonic : !llvm.ptr, i128
  llvm.return
}

// -----

// case: unordered-update
llvm.func @f(%p: !llvm.ptr, %a: i32) {
  // expected-error @+1 {{cannot have the ordering `unordered`}}
  llvm.atomicrmw add %p, %a unordered : !llvm.ptr, i32
  llvm.return
}

// -----

// case: failure-releases
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{writes nothing if it fails, so it cannot release then}}
  llvm.cmpxchg %p, %p, %p seq_cst release : !llvm.ptr, !llvm.ptr
  llvm.return
}

// -----

// case: weak-fence
llvm.func @f() {
  // expected-error @+1 {{cannot have the ordering `monotonic`}}
  llvm.fence monotonic
  llvm.return
}

// -----

// case: unknown-callee
llvm.func @f() {
  // expected-error @+1 {{refers to `@g`, which is not defined}}
  llvm.call @g() : () -> ()
  llvm.return
}

// -----

// case: call-arguments
llvm.func @f(%a: i32) {
  // expected-error @+1 {{has the arguments `()`, but the parameters of the function are `(i32)`}}
  llvm.call @f() : () -> ()
  llvm.return
}

// -----

// case: call-result
llvm.func @f() {
  // expected-error @+1 {{has the results `(i32)`, but those of the function are `()`}}
  llvm.call @f() : () -> i32
  llvm.return
}

// -----

// case: call-through-integer
llvm.func @f(%a: i32) {
  // expected-error @+1 {{needs the name of a function, or a pointer to one}}
  llvm.call %a() : i32, () -> ()
  llvm.return
}

// -----

// case: void-result
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{a call gives one value, or else `()`}}
  llvm.call %p() : !llvm.ptr, () -> !llvm.void
  llvm.return
}

// -----

// case: fixed-vararg
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{has a `vararg` type that is not variadic}}
  llvm.call %p() vararg(!llvm.func<void ()>) : !llvm.ptr, () -> ()
  llvm.return
}

// -----

// case: missing-vararg
llvm.func @f(...) {
  // expected-error @+1 {{calls a variadic function, so it needs `vararg(...)`}}
  llvm.call @f() : () -> ()
  llvm.return
}

// -----

// case: bundle-tags
llvm.func @f(%c: i1) {
  // expected-error @+1 {{needs a tag for each of its 1 bundles, but has 0}}
  "llvm.intr.assume"(%c) <{op_bundle_sizes = array<i32: 0>}> : (i1) -> ()
  llvm.return
}

// -----

// case: intrinsic-name
llvm.func @f() {
  // expected-error @+1 {{needs a name that begins with `llvm.`}}
  llvm.call_intrinsic "sqrt"() : () -> ()
  llvm.return
}

// -----

// case: musttail-assembly
llvm.func @f() {
  // expected-error @+1 {{is no call, so it cannot be `musttail`}}
  llvm.inline_asm tail_call_kind = <musttail> "", "" : () -> ()
  llvm.return
}

// -----

// case: no-personality
llvm.func @f() {
  // expected-error @+1 {{must be in a function that has a `personality`}}
  llvm.landingpad cleanup : i32
  llvm.return
}

// -----

// case: integer-as-float
llvm.func @f() {
  // expected-error @+1 {{cannot give `f32`: its value is an integer}}
  llvm.mlir.constant(1) : f32
  llvm.return
}

// -----

// case: float-format
llvm.func @f() {
  // expected-error @+1 {{cannot give `f64`: its value has another format}}
  llvm.mlir.constant(1.0 : f32) : f64
  llvm.return
}

// -----

// case: float-bits
llvm.func @f() {
  // expected-error @+1 {{cannot give `i64`: its value has another number of bits}}
  llvm.mlir.constant(1.0 : f32) : i64
  llvm.return
}

// -----

// case: string-length
llvm.func @f() {
  // expected-error @+1 {{cannot give `!llvm.array<3 x i8>`: a string is an array with an `i8` for each byte}}
  llvm.mlir.constant("ab") : !llvm.array<3 x i8>
  llvm.return
}

// -----

// case: element-count
llvm.func @f() {
  // expected-error @+1 {{cannot give `vector<2xi8>`: its value has another number of elements}}
  llvm.mlir.constant(dense<1> : tensor<3xi8>) : vector<2xi8>
  llvm.return
}

// -----

// case: scalable-elements
llvm.func @f() {
  // expected-error @+1 {{cannot give `vector<[2]xi8>`: a scalable vector takes one value for all lanes}}
  llvm.mlir.constant(dense<[1, 2]> : vector<2xi8>) : vector<[2]xi8>
  llvm.return
}

// -----

// case: struct-members
llvm.func @f() {
  // expected-error @+1 {{cannot give `!llvm.struct<(i16)>`: each member takes a number of its own type}}
  llvm.mlir.constant([1 : i8]) : !llvm.struct<(i16)>
  llvm.return
}

// -----

// case: list-of-numbers
llvm.func @f() {
  // expected-error @+1 {{cannot give `!llvm.array<1 x i8>`: an array of numbers takes `dense<...>`}}
  llvm.mlir.constant([1 : i8]) : !llvm.array<1 x i8>
  llvm.return
}

// -----

// case: unit-constant
llvm.func @f() {
  // expected-error @+1 {{cannot give `i8`: its value must be a number, a string, a list or the elements of a shaped type}}
  llvm.mlir.constant(unit) : i8
  llvm.return
}

// -----

// case: zero-of-target
llvm.func @f() {
  // expected-error @+1 {{has no value for `!llvm.target<"a">`}}
  llvm.mlir.zero : !llvm.target<"a">
  llvm.return
}

// -----

// case: unknown-global
llvm.func @f() {
  // expected-error @+1 {{refers to `@g`, which is not defined}}
  llvm.mlir.addressof @g : !llvm.ptr
  llvm.return
}

// -----

// case: unknown-tag
llvm.func @f() {
  // expected-error @+1 {{names a tag that the function lacks}}
  llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr
  llvm.return
}

// -----

// case: repeated-tag
llvm.func @f() {
  llvm.blocktag <id = 1>
  // expected-error @+1 {{has the id 1, as an earlier tag of its function does}}
  llvm.blocktag <id = 1>
  llvm.return
}

// -----

// case: sincos-result
llvm.func @f(%a: f32) {
  // expected-error @+1 {{must give a struct of two `f32`}}
  llvm.intr.sincos(%a) : (f32) -> f32
  llvm.return
}

// -----

// case: gather-lanes
llvm.func @f(%p: vector<2x!llvm.ptr>, %m: vector<2xi1>) {
  // expected-error @+1 {{needs an address for each lane}}
  llvm.intr.masked.gather %p, %m {alignment = 1 : i32} : (vector<2x!llvm.ptr>, vector<2xi1>) -> vector<4xi8>
  llvm.return
}

// -----

// case: scalable-part
llvm.func @f(%v: vector<8xi8>) {
  // expected-error @+1 {{cannot have a scalable vector as a part of a fixed one}}
  llvm.intr.vector.extract %v[0] : vector<[2]xi8> from vector<8xi8>
  llvm.return
}

// -----

// case: huge-part
llvm.func @f(%v: vector<32768xi8>) {
  // expected-error @+1 {{takes no vector of more than 131072 bits}}
  llvm.intr.vector.extract %v[0] : vector<2xi8> from vector<32768xi8>
  llvm.return
}

// -----

// case: interleaved-lanes
llvm.func @f(%v: vector<2xi8>) {
  // expected-error @+1 {{must give twice as many lanes as each operand has}}
  "llvm.intr.vector.interleave2"(%v, %v) : (vector<2xi8>, vector<2xi8>) -> vector<2xi8>
  llvm.return
}

// -----

// case: global-in-function
llvm.func @f() {
  // expected-error @+1 {{defines a symbol, so it must be directly inside a symbol table such as a module}}
  llvm.mlir.global @g() : i8
  llvm.return
}

// -----

// case: weights
llvm.func @f(%c: i1) {
  // expected-error @+1 {{needs a weight for each of its 2 successors}}
  llvm.cond_br %c weights([1]), ^a, ^a
^a:
  llvm.return
}

// -----

// case: switch-weights
llvm.func @f(%c: i1) {
  // expected-error @+1 {{needs a weight that is not zero}}
  llvm.switch %c : i1, ^a [0: ^a] {branch_weights = array<i32: 0, 0>}
^a:
  llvm.return
}

// -----

// case: no-landing-pad
llvm.func @f() {
  // expected-error @+1 {{unwinds to a block that does not begin with an `llvm.landingpad`}}
  llvm.invoke @f() to ^a unwind ^a : () -> ()
^a:
  llvm.return
}

// -----

// case: empty-landing-pad
llvm.func @f() attributes {personality = @f} {
  // expected-error @+1 {{needs a clause, or `cleanup`}}
  llvm.landingpad : i32
  llvm.return
}

// -----

// case: catch-variable
llvm.func @f(%p: !llvm.ptr) attributes {personality = @f} {
  // expected-error @+1 {{needs null or the address of a global to catch in clause 0}}
  llvm.landingpad (catch %p : !llvm.ptr) : i32
  llvm.return
}

// -----

// case: two-exception-types
// expected-error @+1 {{needs one type for all that it catches and resumes}}
llvm.func @f(%a: i8) attributes {personality = @f} {
  llvm.landingpad cleanup : i32
  llvm.resume %a : i8
}
