// case: constants: each gets a name from its value
%0 = arith.constant true
%1 = arith.constant -3 : i8
%2 = arith.constant 4 : index
%3 = arith.constant {x.note} 4 : index
%4 = arith.constant 1.5 : f16
%5 = arith.constant dense<[1, 2]> : vector<2xi32>
%6 = arith.constant dense<0.0> : vector<[4]xf32>
%7 = arith.constant 340282366920938463463374607431768211455 : i129
%8 = arith.constant sparse<0, 1> : tensor<3xi8>

// -----

// case: integers: each binary op
func.func @f(%a: i32, %v: vector<2xindex>, %t: tensor<?xi1>) {
  %0 = arith.addi %a, %a : i32
  %1 = arith.subi %v, %v : vector<2xindex>
  %2 = arith.muli %t, %t : tensor<?xi1>
  %3 = arith.divsi %a, %a : i32
  %4 = arith.divui %v, %v : vector<2xindex>
  %5 = arith.ceildivsi %t, %t : tensor<?xi1>
  %6 = arith.ceildivui %a, %a : i32
  %7 = arith.floordivsi %v, %v : vector<2xindex>
  %8 = arith.remsi %t, %t : tensor<?xi1>
  %9 = arith.remui %a, %a : i32
  %10 = arith.andi %v, %v : vector<2xindex>
  %11 = arith.ori %t, %t : tensor<?xi1>
  %12 = arith.xori %a, %a : i32
  %13 = arith.shli %v, %v : vector<2xindex>
  %14 = arith.shrsi %t, %t : tensor<?xi1>
  %15 = arith.shrui %a, %a : i32
  %16 = arith.maxsi %v, %v : vector<2xindex>
  %17 = arith.maxui %t, %t : tensor<?xi1>
  %18 = arith.minsi %a, %a : i32
  %19 = arith.minui %v, %v : vector<2xindex>
  return
}

// -----

// case: integer-flags: overflow and exactness
func.func @f(%a: i32) {
  %0 = arith.addi %a, %a overflow<nuw, nsw> : i32
  %1 = arith.subi %a, %a overflow<none> : i32
  %2 = arith.muli %a, %a overflow<nsw> {x.note} : i32
  %3 = arith.shli %a, %a overflow<nuw> : i32
  %4 = arith.divsi %a, %a exact : i32
  %5 = arith.divui %a, %a exact : i32
  %6 = arith.shrsi %a, %a exact : i32
  %7 = arith.shrui %a, %a exact : i32
  %8 = arith.trunci %a overflow<nsw, nuw> : i32 to i8
  return
}

// -----

// case: extended: two results with names
func.func @f(%a: i32, %v: vector<2xi8>) {
  %0:2 = arith.addui_extended %a, %a : i32, i1
  %1:2 = arith.addui_extended %v, %v : vector<2xi8>, vector<2xi1>
  %2:2 = arith.mulsi_extended %a, %a : i32
  %3:2 = arith.mului_extended %v, %v : vector<2xi8>
  return
}

// -----

// case: floats: each op, and fast-math flags
func.func @f(%a: f32, %v: vector<[2]xbf16>, %t: tensor<*xf64>) {
  %0 = arith.addf %a, %a : f32
  %1 = arith.subf %v, %v fastmath<nsz, nnan> : vector<[2]xbf16>
  %2 = arith.mulf %t, %t fastmath<none> : tensor<*xf64>
  %3 = arith.divf %a, %a fastmath<fast> : f32
  %4 = arith.remf %v, %v : vector<[2]xbf16>
  %5 = arith.maximumf %t, %t fastmath<nsz, nnan> : tensor<*xf64>
  %6 = arith.minimumf %a, %a fastmath<none> : f32
  %7 = arith.maxnumf %v, %v fastmath<fast> : vector<[2]xbf16>
  %8 = arith.minnumf %t, %t : tensor<*xf64>
  %n = arith.negf %a fastmath<reassoc, nnan, ninf, nsz, arcp, contract, afn> : f32
  return
}

// -----

// case: comparisons: each predicate
func.func @f(%a: index, %v: vector<2xf32>) {
  %ieq = arith.cmpi eq, %a, %a : index
  %ine = arith.cmpi ne, %a, %a : index
  %islt = arith.cmpi slt, %a, %a : index
  %isle = arith.cmpi sle, %a, %a : index
  %isgt = arith.cmpi sgt, %a, %a : index
  %isge = arith.cmpi sge, %a, %a : index
  %iult = arith.cmpi ult, %a, %a : index
  %iule = arith.cmpi ule, %a, %a : index
  %iugt = arith.cmpi ugt, %a, %a : index
  %iuge = arith.cmpi uge, %a, %a : index
  %ffalse = arith.cmpf false, %v, %v : vector<2xf32>
  %foeq = arith.cmpf oeq, %v, %v : vector<2xf32>
  %fogt = arith.cmpf ogt, %v, %v : vector<2xf32>
  %foge = arith.cmpf oge, %v, %v : vector<2xf32>
  %folt = arith.cmpf olt, %v, %v : vector<2xf32>
  %fole = arith.cmpf ole, %v, %v : vector<2xf32>
  %fone = arith.cmpf one, %v, %v : vector<2xf32>
  %ford = arith.cmpf ord, %v, %v : vector<2xf32>
  %fueq = arith.cmpf ueq, %v, %v : vector<2xf32>
  %fugt = arith.cmpf ugt, %v, %v : vector<2xf32>
  %fuge = arith.cmpf uge, %v, %v : vector<2xf32>
  %fult = arith.cmpf ult, %v, %v : vector<2xf32>
  %fule = arith.cmpf ule, %v, %v : vector<2xf32>
  %fune = arith.cmpf une, %v, %v : vector<2xf32>
  %funo = arith.cmpf uno, %v, %v : vector<2xf32>
  %ftrue = arith.cmpf true, %v, %v : vector<2xf32>
  %q = arith.cmpi "eq", %a, %a : index
  %r = arith.cmpf olt, %v, %v fastmath<nnan> : vector<2xf32>
  return
}

// -----

// case: selects: one condition, or one for each lane
func.func @f(%c: i1, %m: vector<2xi1>, %v: vector<2xf32>, %p: !x.t) {
  %0 = arith.select %c, %v, %v : vector<2xf32>
  %1 = arith.select %m, %v, %v {x.note} : vector<2xi1>, vector<2xf32>
  %2 = arith.select %c, %p, %p : !x.t
  return
}

// -----

// case: casts: each op, and each optional part
func.func @f(%i: i16, %f: f32, %v: vector<2xf16>, %t: tensor<?xi8>, %m: memref<2xindex>, %s: f8E8M0FNU, %n: f4E2M1FN) {
  %0 = arith.extsi %t : tensor<?xi8> to tensor<?xi32>
  %1 = arith.extui %i : i16 to i17
  %2 = arith.trunci %i : i16 to i1
  %3 = arith.extf %v : vector<2xf16> to vector<2xf64>
  %4 = arith.extf %f fastmath<contract> : f32 to f64
  %5 = arith.truncf %f : f32 to bf16
  %6 = arith.truncf %f toward_zero fastmath<fast> : f32 to f16
  %7 = arith.truncf %f to_nearest_away : f32 to f16
  %8 = arith.sitofp %i : i16 to f32
  %9 = arith.uitofp %t : tensor<?xi8> to tensor<?xf16>
  %10 = arith.fptosi %f : f32 to i64
  %11 = arith.fptoui %v : vector<2xf16> to vector<2xi1>
  %12 = arith.index_cast %i : i16 to index
  %13 = arith.index_castui %m : memref<2xindex> to memref<2xi32>
  %14 = arith.bitcast %v : vector<2xf16> to vector<2xi16>
  %15 = arith.scaling_extf %n, %s : f4E2M1FN, f8E8M0FNU to f32
  %16 = arith.scaling_truncf %f, %s upward fastmath<nnan> : f32, f8E8M0FNU to f4E2M1FN
  return
}
