// case: branches: with and without operands and weights
func.func @f(%c: i1, %a: i32) {
  cf.assert %c, "must \"hold\"" {x.note}
  cf.cond_br %c weights([3, 0]), ^left(%a, %c : i32, i1), ^right {x.note}
^left(%b: i32, %d: i1):
  cf.cond_br %d, ^right, ^left(%b, %d : i32, i1)
^right:
  cf.br ^left(%a, %c : i32, i1) {x.note}
}

// -----

// case: switches: no case, several, and a negative one
func.func @f(%a: i8, %b: f32) {
  cf.switch %a : i8, [
    default: ^next
  ]
^next:
  cf.switch %a : i8, [
    default: ^last(%b : f32),
    0: ^next,
    -1: ^last(%b : f32),
    7: ^next
  ] {x.note}
^last(%c: f32):
  return
}
