func.func @address(%base: i32, %row: i32, %column: i32, %bias: i32) -> i32 {
  %c4 = arith.constant 4 : i32
  %offset = arith.shli %row, %c4 : i32
  %start = arith.addi %base, %offset : i32
  %shifted = arith.subi %column, %bias : i32
  %0 = arith.addi %start, %shifted : i32
  return %0 : i32
}

func.func @clamp_or_hash(%x: i32, %low: i32, %high: i32, %seed: i32) -> i32 {
  %above = arith.maxsi %x, %low : i32
  %clamped = arith.minsi %above, %high : i32
  %mixed = arith.xori %x, %seed : i32
  %hash = arith.xori %mixed, %high : i32
  %is_small = arith.cmpi ult, %x, %seed : i32
  %0 = arith.select %is_small, %clamped, %hash : i32
  return %0 : i32
}

func.func @scale_halves(%a: f16, %b: f16, %scale: f32, %bias: f32) -> f16 {
  %sum = arith.addf %a, %b : f16
  %wide = arith.extf %sum : f16 to f32
  %scaled = arith.mulf %wide, %scale fastmath<contract> : f32
  %biased = arith.addf %scaled, %bias fastmath<contract> : f32
  %0 = arith.truncf %biased : f32 to f16
  return %0 : f16
}
