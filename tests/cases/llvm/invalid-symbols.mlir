// case: returned-type
llvm.func @f(%a: i8) -> i32 {
  // expected-error @+1 {{has the operands `(i8)`, but the results of its function are `(i32)`}}
  llvm.return %a : i8
}

// -----

// case: nested-return
llvm.func @f(%a: i8) {
  "t.region"() ({
    // expected-error @+1 {{has the operands `(i8)`, but the results of its function are `()`}}
    llvm.return %a : i8
  }) : () -> ()
  llvm.return
}

// -----

// case: two-results
// expected-error @+1 {{gives at most one result}}
llvm.func @f() -> (i8, i8)

// -----

// case: foreign-parameter
// expected-error @+1 {{has `index` in its signature, but LLVM has no such type}}
llvm.func @f(index)

// -----

// case: internal-declaration
// expected-error @+1 {{has no body, so its linkage must be `external` or `extern_weak`}}
llvm.func internal @f()

// -----

// case: common-function
// expected-error @+1 {{cannot have `common` linkage, which is for variables}}
llvm.func common @f() {
  llvm.return
}

// -----

// case: inline-both-ways
// expected-error @+1 {{cannot be both `no_inline` and `always_inline`}}
llvm.func @f() attributes {no_inline, always_inline} {
  llvm.return
}

// -----

// case: unoptimized-inline
// expected-error @+1 {{is `optimize_none`, so it must be `no_inline`}}
llvm.func @f() attributes {optimize_none} {
  llvm.return
}

// -----

// case: unknown-comdat
// expected-error @+1 {{refers to `@a::@b`, which is not defined}}
llvm.func @f() comdat(@a::@b)

// -----

// case: comdat-contents
llvm.comdat @a {
  // expected-error @+1 {{cannot be inside `llvm.comdat`, which holds only selectors}}
  llvm.func @f()
}

// -----

// case: call-of-global
llvm.mlir.global @g() : i8
// expected-error @+1 {{calls `@g`, which is no `llvm.func` or `llvm.mlir.ifunc`}}
llvm.call @g() : () -> ()

// -----

// case: global-without-type
// expected-error @+1 {{needs a type, unless its value is a string}}
llvm.mlir.global @g(1)

// -----

// case: global-of-void
// expected-error @+1 {{cannot hold `!llvm.void`}}
llvm.mlir.global @g() : !llvm.void

// -----

// case: global-string
// expected-error @+1 {{holds a string, so its type must be `!llvm.array<1 x i8>`}}
llvm.mlir.global @g("a") : i8

// -----

// case: global-alignment
// expected-error @+1 {{must be a power of two, not `3 : i64`}}
llvm.mlir.global @g() {alignment = 3} : i8

// -----

// case: common-value
// expected-error @+1 {{is `common`, so it must be zero}}
llvm.mlir.global common @g(1 : i8) : i8

// -----

// case: appending-scalar
// expected-error @+1 {{is `appending`, so it must be an array}}
llvm.mlir.global appending @g() : i8

// -----

// case: initializer-type
// expected-error @+1 {{holds `i8`, but its region gives `i1`}}
llvm.mlir.global @g() : i8 {
  %0 = llvm.mlir.zero : i1
  llvm.return %0 : i1
}

// -----

// case: initializer-effects
llvm.mlir.global @g() : i8 {
  %0 = llvm.mlir.zero : !llvm.ptr
  // expected-error @+1 {{may have effects, so it cannot compute a constant}}
  %1 = llvm.load %0 : !llvm.ptr -> i8
  llvm.return %1 : i8
}

// -----

// case: value-and-region
// expected-error @+1 {{has both a value and a region}}
llvm.mlir.global @g(1 : i8) : i8 {
  %0 = llvm.mlir.zero : i8
  llvm.return %0 : i8
}

// -----

// case: wrong-address-space
llvm.mlir.global @g() {addr_space = 1 : i32} : i8
// expected-error @+1 {{points into the address space 0, but the global lies in 1}}
llvm.mlir.addressof @g : !llvm.ptr

// -----

// case: alias-of-integer
// expected-error @+1 {{needs a pointer from its region, not `i8`}}
llvm.mlir.alias external @a : i8 {
  %0 = llvm.mlir.zero : i8
  llvm.return %0 : i8
}

// -----

// case: alias-linkage
// expected-error @+1 {{cannot have `common` linkage}}
llvm.mlir.alias common @a : i8 {
  %0 = llvm.mlir.zero : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}

// -----

// case: declared-resolver
llvm.func @f() -> !llvm.ptr
// expected-error @+1 {{needs a resolver that this module defines}}
llvm.mlir.ifunc external @i : !llvm.func<void ()>, !llvm.ptr @f

// -----

// case: declared-constructor
llvm.func @f()
// expected-error @+1 {{lists `@f`, which has no body}}
llvm.mlir.global_ctors ctors = [@f], priorities = [0 : i32], data = [#llvm.zero]

// -----

// case: missing-priority
// expected-error @+1 {{needs a priority and data for each of its 0 functions}}
llvm.mlir.global_dtors dtors = [], priorities = [0 : i32], data = []

// -----

// case: weak-equivalent
llvm.func extern_weak @f()
// expected-error @+1 {{cannot stand for a function that may be missing}}
llvm.dso_local_equivalent @f : !llvm.ptr
