// flags: --sroa --mem2reg --loop-invariant-code-motion
// case: a pointer that goes on from a cell keeps its variable whole
imp.func @f() {
  %one = imp.const 1
  %cells = imp.var 3
  %second = imp.at %cells[%one]
  %third = imp.at %second[%one]
  imp.set %third, %one
  imp.return
}

// -----

// case: a remainder by a variable leaves only a loop that is certain to run
imp.func @f(%n: i64, %x: i64) {
  %two = imp.const 2
  imp.repeat %n {
  ^bb0(%i: i64):
    %safe = imp.rem %x, %two
    imp.repeat %two {
    ^bb0(%j: i64):
      %risky = imp.rem %safe, %x
      imp.print %risky
    }
  }
  imp.return
}
