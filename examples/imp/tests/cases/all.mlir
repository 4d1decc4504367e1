// flags: --symbol-privatize=exclude=main --strip-debuginfo --reconcile-unrealized-casts --sroa --mem2reg --sccp --int-range-optimizations --loop-invariant-code-motion --remove-dead-values --control-flow-sink
imp.func @add(%a: i64, %b: i64, %unused: i64) -> i64 {
  %0 = imp.add %a, %b
  imp.return %0 : i64
}
imp.func @main(%x: i64, %verbose: i64) {
  %one = imp.const 1
  %four = imp.const 4
  %pair = imp.var 2
  %total = imp.at %pair[%one]
  imp.set %pair, %four
  imp.repeat %four {
  ^bb0(%i: i64):
    %limit = imp.get %pair
    %eight = imp.add %limit, %limit
    %same = imp.rem %i, %eight
    %twice = imp.add %x, %x
    %term = imp.add %same, %twice
    %old = imp.get %total
    %new = imp.call @add(%old, %term, %x) : (i64, i64, i64) -> i64
    imp.set %total, %new
  }
  %sum = imp.get %total
  %index = builtin.unrealized_conversion_cast %sum : i64 to index
  %back = builtin.unrealized_conversion_cast %index : index to i64
  %digit = imp.rem %back, %verbose
  imp.if %verbose {
    imp.print %digit
  } else {
  }
  imp.return
}
