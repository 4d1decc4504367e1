// unlike mlir-opt: it has no `shader` dialect

// case: standard_ops: what the emitter covers and WGSL does not need; `spirv-val` judges its binary
shader.global @bool : !shader.ptr<private, i1>
shader.global @byte : !shader.ptr<private, i8>
shader.global @int : !shader.ptr<private, i32>
shader.global @long : !shader.ptr<private, i64>
shader.global @index : !shader.ptr<private, index>
shader.global @float : !shader.ptr<private, f32>
shader.global @double : !shader.ptr<private, f64>
shader.global @bools : !shader.ptr<private, vector<2xi1>>
shader.global @shorts : !shader.ptr<private, vector<2xi16>>
shader.global @floats : !shader.ptr<private, vector<4xf32>>
shader.global @bytes group(0) binding(0) : !shader.ptr<storage, !shader.array<i8>>
func.func @main() {
  %out_bool = shader.address_of @bool : !shader.ptr<private, i1>
  %bool = shader.load %out_bool : !shader.ptr<private, i1>
  %out_byte = shader.address_of @byte : !shader.ptr<private, i8>
  %byte = shader.load %out_byte : !shader.ptr<private, i8>
  %out_int = shader.address_of @int : !shader.ptr<private, i32>
  %int = shader.load %out_int : !shader.ptr<private, i32>
  %out_long = shader.address_of @long : !shader.ptr<private, i64>
  %long = shader.load %out_long : !shader.ptr<private, i64>
  %out_index = shader.address_of @index : !shader.ptr<private, index>
  %index = shader.load %out_index : !shader.ptr<private, index>
  %out_float = shader.address_of @float : !shader.ptr<private, f32>
  %float = shader.load %out_float : !shader.ptr<private, f32>
  %out_double = shader.address_of @double : !shader.ptr<private, f64>
  %double = shader.load %out_double : !shader.ptr<private, f64>
  %out_bools = shader.address_of @bools : !shader.ptr<private, vector<2xi1>>
  %bools = shader.load %out_bools : !shader.ptr<private, vector<2xi1>>
  %out_shorts = shader.address_of @shorts : !shader.ptr<private, vector<2xi16>>
  %shorts = shader.load %out_shorts : !shader.ptr<private, vector<2xi16>>
  %out_floats = shader.address_of @floats : !shader.ptr<private, vector<4xf32>>
  %floats = shader.load %out_floats : !shader.ptr<private, vector<4xf32>>
  %one = vector.broadcast %float : f32 to vector<1xf32>
  %slice = vector.extract_strided_slice %floats {offsets = [1], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  %mixed = vector.shuffle %one, %slice [2, 0, -1, 1] : vector<1xf32>, vector<2xf32>
  %wide = vector.insert_strided_slice %slice, %mixed {offsets = [2], strides = [1]} : vector<2xf32> into vector<4xf32>
  %steps = vector.step : vector<3xindex>
  %lanes:3 = vector.to_elements %steps : vector<3xindex>
  %low, %high = arith.mulsi_extended %int, %int : i32
  %sum, %carry = arith.addui_extended %low, %high : i32, i1
  %sin, %cos = math.sincos %float : f32
  %0 = arith.addi %bool, %bool : i1
  shader.store %0, %out_bool : !shader.ptr<private, i1>
  %1 = arith.maxsi %bool, %bool : i1
  shader.store %1, %out_bool : !shader.ptr<private, i1>
  %2 = arith.cmpi slt, %bool, %bool : i1
  shader.store %2, %out_bool : !shader.ptr<private, i1>
  %3 = arith.ceildivsi %long, %long : i64
  shader.store %3, %out_long : !shader.ptr<private, i64>
  %4 = arith.floordivsi %shorts, %shorts : vector<2xi16>
  shader.store %4, %out_shorts : !shader.ptr<private, vector<2xi16>>
  %5 = arith.ceildivui %byte, %byte : i8
  shader.store %5, %out_byte : !shader.ptr<private, i8>
  %6 = arith.remsi %index, %index : index
  shader.store %6, %out_index : !shader.ptr<private, index>
  %7 = arith.maximumf %floats, %floats : vector<4xf32>
  shader.store %7, %out_floats : !shader.ptr<private, vector<4xf32>>
  %8 = arith.minimumf %double, %double : f64
  shader.store %8, %out_double : !shader.ptr<private, f64>
  %9 = arith.cmpf ord, %double, %double : f64
  shader.store %9, %out_bool : !shader.ptr<private, i1>
  %10 = arith.cmpf uno, %double, %double : f64
  shader.store %10, %out_bool : !shader.ptr<private, i1>
  %11 = arith.cmpf true, %double, %double : f64
  shader.store %11, %out_bool : !shader.ptr<private, i1>
  %12 = arith.extsi %bool : i1 to i64
  shader.store %12, %out_long : !shader.ptr<private, i64>
  %13 = arith.extsi %byte : i8 to i32
  shader.store %13, %out_int : !shader.ptr<private, i32>
  %14 = arith.extui %int : i32 to i64
  shader.store %14, %out_long : !shader.ptr<private, i64>
  %15 = arith.trunci %shorts : vector<2xi16> to vector<2xi1>
  shader.store %15, %out_bools : !shader.ptr<private, vector<2xi1>>
  %16 = arith.trunci %long : i64 to i8
  shader.store %16, %out_byte : !shader.ptr<private, i8>
  %17 = arith.index_cast %index : index to i64
  shader.store %17, %out_long : !shader.ptr<private, i64>
  %18 = arith.index_castui %int : i32 to index
  shader.store %18, %out_index : !shader.ptr<private, index>
  %19 = arith.sitofp %bool : i1 to f32
  shader.store %19, %out_float : !shader.ptr<private, f32>
  %20 = arith.uitofp %byte : i8 to f64
  shader.store %20, %out_double : !shader.ptr<private, f64>
  %21 = arith.fptosi %double : f64 to i64
  shader.store %21, %out_long : !shader.ptr<private, i64>
  %22 = arith.truncf %double : f64 to f32
  shader.store %22, %out_float : !shader.ptr<private, f32>
  %23 = arith.bitcast %double : f64 to i64
  shader.store %23, %out_long : !shader.ptr<private, i64>
  %24 = math.round %double : f64
  shader.store %24, %out_double : !shader.ptr<private, f64>
  %25 = math.log10 %float : f32
  shader.store %25, %out_float : !shader.ptr<private, f32>
  %26 = math.copysign %double, %double : f64
  shader.store %26, %out_double : !shader.ptr<private, f64>
  %27 = math.powf %floats, %floats : vector<4xf32>
  shader.store %27, %out_floats : !shader.ptr<private, vector<4xf32>>
  %28 = math.isfinite %float : f32
  shader.store %28, %out_bool : !shader.ptr<private, i1>
  %29 = vector.fma %floats, %floats, %floats : vector<4xf32>
  shader.store %29, %out_floats : !shader.ptr<private, vector<4xf32>>
  %30 = vector.insert %float, %floats [%index] : f32 into vector<4xf32>
  shader.store %30, %out_floats : !shader.ptr<private, vector<4xf32>>
  %31 = vector.insert %float, %floats [3] : f32 into vector<4xf32>
  shader.store %31, %out_floats : !shader.ptr<private, vector<4xf32>>
  %32 = vector.reduction <minimumf>, %floats, %float : vector<4xf32> into f32
  shader.store %32, %out_float : !shader.ptr<private, f32>
  %33 = vector.reduction <xor>, %bools : vector<2xi1> into i1
  shader.store %33, %out_bool : !shader.ptr<private, i1>
  %34 = vector.create_mask %index : vector<2xi1>
  shader.store %34, %out_bools : !shader.ptr<private, vector<2xi1>>
  %35 = vector.constant_mask [1] : vector<2xi1>
  shader.store %35, %out_bools : !shader.ptr<private, vector<2xi1>>
  %36 = arith.select %bool, %floats, %wide : vector<4xf32>
  shader.store %36, %out_floats : !shader.ptr<private, vector<4xf32>>
  %looped:2 = scf.for %i = %index to %lanes#2 step %lanes#1 iter_args(%a = %sin, %b = %cos) -> (f32, f32) {
    %chosen = scf.if %carry -> f32 {
      %fresh = shader.var init(%a) : !shader.ptr<function, f32>
      %copy = shader.load %fresh : !shader.ptr<function, f32>
      scf.yield %copy : f32
    } else {
      %again = scf.while (%x = %b) : (f32) -> f32 {
        %small = arith.cmpf olt, %x, %a : f32
        scf.condition(%small) %x : f32
      } do {
      ^bb0(%y: f32):
        %twice = arith.addf %y, %y : f32
        scf.yield %twice : f32
      }
      scf.yield %again : f32
    }
    scf.yield %b, %chosen : f32, f32
  }
  %picked = scf.index_switch %index -> f32
  case 2 {
    scf.yield %looped#0 : f32
  }
  default {
    %poison = ub.poison : f32
    scf.yield %poison : f32
  }
  %pair = shader.construct %picked, %sum : (f32, i32) -> !shader.struct<f32, i32>
  %zero = shader.zero : !shader.struct<f32, i32>
  %either = arith.select %bool, %pair, %zero : !shader.struct<f32, i32>
  %first = shader.extract %either[0] : !shader.struct<f32, i32>
  shader.store %first, %out_float : !shader.ptr<private, f32>
  %bytes = shader.address_of @bytes : !shader.ptr<storage, !shader.array<i8>>
  %element = shader.element %bytes[%index] : !shader.ptr<storage, !shader.array<i8>>, index
  shader.store %byte, %element : !shader.ptr<storage, i8>
  return
}
shader.entry_point compute @main workgroup_size [1, 1, 1]
