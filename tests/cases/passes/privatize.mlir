// flags: --symbol-privatize=exclude=main,table
// case: only the symbols of the outermost table change
memref.global @table : memref<i32>
memref.global @scratch : memref<i32>
func.func @main() {
  return
}
func.func @helper() {
  return
}
module @inner {
  func.func @deep() {
    return
  }
}
