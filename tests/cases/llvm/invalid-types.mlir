// case: array-of-void
// expected-error @+1 {{an array cannot hold `!llvm.void`}}
"t.t"() : () -> !llvm.array<2 x void>

// -----

// case: struct-of-function
// expected-error @+1 {{a struct cannot hold `!llvm.func<void ()>`}}
"t.t"() : () -> !llvm.struct<(func<void ()>)>

// -----

// case: void-parameter
// expected-error @+1 {{a function cannot take `!llvm.void`}}
"t.t"() : () -> !llvm.func<void (void)>

// -----

// case: label-result
// expected-error @+1 {{a function cannot give `!llvm.label`}}
"t.t"() : () -> !llvm.func<label ()>

// -----

// case: after-dots
// expected-error @+1 {{no parameter may follow `...`}}
"t.t"() : () -> !llvm.func<void (..., i8)>

// -----

// case: name-alone
// expected-error @+1 {{only inside itself may a struct leave out its members}}
"t.t"() : () -> !llvm.struct<"a">

// -----

// case: body-inside-itself
// expected-error @+1 {{inside itself, a struct is written by its name alone}}
"t.t"() : () -> !llvm.struct<"a", (struct<"a", (i8)>)>

// -----

// case: second-body
// expected-error @+1 {{a type of this name has another body already: `!llvm.struct<"a", (i8)>`}}
"t.t"() : () -> (!llvm.struct<"a", (i8)>, !llvm.struct<"a", packed (i8)>)

// -----

// case: opaque-then-body
// expected-error @+1 {{a type of this name has another body already: `!llvm.struct<"a", opaque>`}}
"t.t"() : () -> (!llvm.struct<"a", opaque>, !llvm.struct<"a", ()>)

// -----

// case: unknown-type
// expected-error @+1 {{there is no type `!llvm.vec`}}
"t.t"() : () -> !llvm.vec<2 x i8>

// -----

// case: typed-pointer
// expected-error @+1 {{expected a number, found `i8`}}
"t.t"() : () -> !llvm.ptr<i8>

// -----

// case: feature-without-sign
// expected-error @+1 {{a feature is one name after `+` or `-`, unlike `sse`}}
"t.t"() {a = #llvm.target_features<["sse"]>} : () -> ()

// -----

// case: scope-id
// expected-error @+1 {{expected a string or a `distinct` attribute}}
"t.t"() {a = #llvm.alias_scope<id = 1, domain = <id = 1>>} : () -> ()

// -----

// case: flag-value
// expected-error @+1 {{the flag `a` takes an integer or a string}}
"t.t"() {a = #llvm.mlir.module_flag<error, "a", []>} : () -> ()

// -----

// case: unknown-tag
// expected-error @+1 {{is none of DWARF's `DW_TAG_*`}}
"t.t"() {a = #llvm.di_basic_type<tag = DW_TAG_none, name = "a">} : () -> ()

// -----

// case: unknown-flag
// expected-error @+1 {{there is no flag `Definitoin`}}
"t.t"() {a = #llvm.di_subprogram<subprogramFlags = "Pure|Definitoin">} : () -> ()

// -----

// case: type-as-scope
// expected-error @+1 {{expected the description of a scope}}
"t.t"() {a = #llvm.di_label<scope = #llvm.di_null_type>} : () -> ()

// -----

// case: wrong-part
// expected-error @+1 {{expected a `#llvm.di_file`}}
"t.t"() {a = #llvm.di_lexical_block<scope = #llvm.di_subprogram<>, file = #llvm.zero>} : () -> ()

// -----

// case: data-layout
// expected-error @+1 {{has `i64:12` in its `llvm.data_layout`, which LLVM cannot read}}
module attributes {llvm.data_layout = "e-i64:12"} {}

// -----

// case: data-layout-kind
// expected-error @+1 {{needs a string as its `llvm.data_layout`}}
module attributes {llvm.data_layout = 1} {}

// -----

// case: pointer-attribute
// expected-error @+1 {{has `llvm.noalias` on `i32`, but that is for pointers}}
func.func private @f(i32 {llvm.noalias})

// -----

// case: attribute-value
// expected-error @+1 {{needs an integer for `llvm.align`, but has `unit`}}
llvm.func @f(!llvm.ptr {llvm.align})

// -----

// case: result-attribute
// expected-error @+1 {{has `llvm.nocapture` on a result, but that is for parameters}}
llvm.func @f() -> (!llvm.ptr {llvm.nocapture})
