func.func @f(%i: i32, %c: i1) {
  acc.parallel async(%i : i32) num_gangs({%i : i32}, {%i : i32, %i : i32} [#acc.device_type<nvidia>]) if(%c) {
    acc.yield
  }
  return
}
