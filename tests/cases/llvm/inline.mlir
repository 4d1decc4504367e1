// flags: --inline=remarks=false
// unlike mlir-opt: it treats variables, scopes and weak functions otherwise

// case: in-a-loop: a variable moves to the start, and a copy is no tail call and has no scope
#scope = #llvm.alias_scope<id = "a", domain = <id = "d">>
llvm.func @use(!llvm.ptr)
llvm.func @callee(%c: i1, %q: !llvm.ptr) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %p = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.call @use(%p) : (!llvm.ptr) -> ()
  llvm.call tail @use(%q) : (!llvm.ptr) -> ()
  llvm.cond_br %c, ^early, ^late
^early:
  llvm.return %one : i32
^late:
  %0 = llvm.load %q {alias_scopes = [#scope]} : !llvm.ptr -> i32
  llvm.return %0 : i32
}
llvm.func @caller(%c: i1, %q: !llvm.ptr) {
  llvm.br ^loop
^loop:
  %0 = llvm.call @callee(%c, %q) : (i1, !llvm.ptr) -> i32
  llvm.store %0, %q : i32, !llvm.ptr
  llvm.br ^loop
}

// -----

// case: stays: each of these calls must
llvm.func @use(!llvm.ptr)
llvm.func weak @overridden() { llvm.return }
llvm.func @variadic(...) { llvm.return }
llvm.func @marked() attributes {no_inline} { llvm.return }
llvm.func @copies(%p: !llvm.ptr {llvm.byval = i32}) { llvm.return }
llvm.func @newer() attributes {target_features = #llvm.target_features<["+avx"]>} { llvm.return }
llvm.func @plain() { llvm.return }
llvm.func @grows(%n: i32) {
  %p = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  llvm.call @use(%p) : (!llvm.ptr) -> ()
  llvm.return
}
llvm.func @caller(%p: !llvm.ptr, %n: i32) attributes {personality = @variadic} {
  llvm.call @overridden() : () -> ()
  llvm.call @variadic() vararg(!llvm.func<void (...)>) : () -> ()
  llvm.call @marked() : () -> ()
  llvm.call @copies(%p) : (!llvm.ptr) -> ()
  llvm.call @newer() : () -> ()
  llvm.call @plain() {no_inline} : () -> ()
  llvm.call @grows(%n) : (i32) -> ()
  llvm.invoke @plain() to ^done unwind ^failed : () -> ()
^done:
  llvm.return
^failed:
  %0 = llvm.landingpad cleanup : i32
  llvm.resume %0 : i32
}
