// flags: --symbol-dce
// case: reachability: private cycles go, and what an attribute names stays
func.func private @ping() {
  call @pong() : () -> ()
  return
}
func.func private @pong() {
  call @ping() : () -> ()
  return
}
func.func private @named()
func.func private @called()
func.func nested @unused()
func.func @main() attributes {test.list = [{key = @named}]} {
  call @called() : () -> ()
  return
}

// -----

// case: nested-tables: a path keeps each symbol on it
module @outer attributes {sym_visibility = "private"} {
  func.func nested @used()
  func.func private @unused()
}
module @gone attributes {sym_visibility = "private"} {
}
"test.use"() {target = @outer::@used} : () -> ()

// -----

// case: unregistered: a name in an unknown op or attribute keeps its symbol
// unlike mlir-opt: it gives up at an unknown op with a region, and does not look into unknown attributes
func.func private @in_region()
func.func private @in_text()
func.func private @unused()
"test.symbol"() ({
  "test.use"() {a = @in_region, b = #test.ref<@in_text, 3>} : () -> ()
}) {sym_name = "unknown", sym_visibility = "private"} : () -> ()

// -----

// case: unregistered-text: each place and spelling keeps its symbol
// unlike mlir-opt: it does not look into unregistered text
func.func private @argument()
func.func private @location()
func.func private @"é"()
func.func private @"a@\22b"()
func.func private @quoted()
func.func private @arrow()
func.func private @outer()
func.func private @needless()
module @inner attributes {sym_visibility = "private"} {
  func.func private @spaced()
  func.func private @needless()
  "t.use"() {a = #t.ref<@outer>} : () -> ()
}
"t.region"() ({
^bb0(%x: !t.ref<@argument>):
  "t.end"() : () -> () loc(fused<#t.ref<@location>>["here"])
}) : () -> ()
"t.use"() {a = #t.ref<@"\C3\A9", @"a@\"b", "@\22quoted\22", @arrow->i32, @inner :: @spaced>} : () -> ()
