// unlike mlir-opt: it has no `shader` dialect

// case: matrix_size: at most four
// expected-error @+1 {{from 2 to 4 columns and rows}}
func.func private @f(!shader.matrix<5, 2, f32>)

// -----
// case: huge_array: sizes are checked
// expected-error @+1 {{smaller than 4 GiB}}
func.func private @f(!shader.array<vector<4xf32>, 4000000000>)

// -----
// case: unsized_element: only the outermost array is unsized
// expected-error @+1 {{holds sized data}}
func.func private @f(!shader.array<!shader.array<f32>, 2>)

// -----
// case: runtime_array_first: it must be last
// expected-error @+1 {{last member}}
func.func private @f(!shader.struct<!shader.array<f32>, f32>)

// -----
// case: overlap: members keep apart
// expected-error @+1 {{must not overlap}}
func.func private @f(!shader.struct<f64, f32 at 4>)

// -----
// case: misaligned: offsets are aligned
// expected-error @+1 {{misaligned}}
func.func private @f(!shader.struct<f32, vector<2xf32> at 4>)

// -----
// case: bool_in_buffer: `i1` has no bytes
// expected-error @+1 {{cannot hold}}
func.func private @f(!shader.ptr<storage, !shader.struct<i1>>)

// -----
// case: private_atomic: atomics are shared
// expected-error @+1 {{cannot hold}}
func.func private @f(!shader.ptr<private, !shader.atomic<ui32>>)

// -----
// case: storage_cube: no such texture
// expected-error @+1 {{neither a cube nor multisampled}}
func.func private @f(!shader.texture<cube, r32float, read>)

// -----
// case: no_binding: a buffer is bound
// expected-error @+1 {{needs a group and a binding}}
shader.global @g group(0) : !shader.ptr<uniform, f32>

// -----
// case: no_location: an input says what it is
// expected-error @+1 {{either a location or a builtin}}
shader.global @g : !shader.ptr<input, f32>

// -----
// case: builtin_type: each builtin has one type
// expected-error @+1 {{must hold `f32`}}
shader.global @g builtin(frag_depth) : !shader.ptr<output, i32>

// -----
// case: address_type: it is that of the global
shader.global @g : !shader.ptr<private, f32>
// expected-error @+1 {{but the global has}}
%0 = shader.address_of @g : !shader.ptr<private, i32>

// -----
// case: entry_parameters: inputs are globals
func.func @f(%x: f32) {
  shader.discard
  return
}
// expected-error @+1 {{without parameters or results}}
shader.entry_point fragment @f

// -----
// case: no_workgroup_size: compute needs one
// expected-error @+1 {{three positive numbers}}
shader.entry_point compute @f

// -----
// case: read_only: no store
func.func @f(%x: f32, %p: !shader.ptr<read_only_storage, f32>) {
  // expected-error @+1 {{cannot write}}
  shader.store %x, %p : !shader.ptr<read_only_storage, f32>
  return
}

// -----
// case: no_such_member: the index is checked
func.func @f(%p: !shader.ptr<private, vector<2xf32>>) {
  // expected-error @+1 {{finds no part 2}}
  %0 = shader.member %p[2] : !shader.ptr<private, vector<2xf32>>
  return
}

// -----
// case: product_shape: columns meet rows
func.func @f(%m: !shader.matrix<3, 2, f32>, %v: vector<2xf32>) {
  // expected-error @+1 {{cannot combine}}
  %0 = shader.mul %m, %v : !shader.matrix<3, 2, f32>, vector<2xf32>
  return
}

// -----
// case: stray_break: it needs a target
func.func @f(%c: i1) {
  shader.if %c {
    // expected-error @+1 {{must be inside}}
    shader.break
  }
  return
}

// -----
// case: through_scf: `scf` has no early exits
func.func @f(%c: i1) {
  shader.loop {
    scf.if %c {
      shader.if %c {
        // expected-error @+1 {{cannot leave `scf.if`}}
        shader.break
      }
    }
    shader.yield
  }
  return
}

// -----
// case: out_of_continuing: only `break_if` leaves it
func.func @f() {
  shader.loop {
    shader.yield
  } continuing {
    // expected-error @+1 {{cannot leave the continuing region}}
    shader.return
  }
  return
}

// -----
// case: repeated_case: each number once
func.func @f(%x: i32) {
  // expected-error @+1 {{lists 1 twice}}
  shader.switch %x default {
    shader.yield
  } case [1, 1] {
    shader.yield
  }
  return
}

// -----
// case: missing_layer: an array texture takes one
func.func @f(%a0: !shader.texture<d2_array, f32>, %a1: !shader.sampler<filtering>, %a2: vector<2xf32>) {
  // expected-error @+1 {{needs `i32` or `ui32` as argument 4}}
  %0 = shader.builtin_call texture_sample(%a0, %a1, %a2) : (!shader.texture<d2_array, f32>, !shader.sampler<filtering>, vector<2xf32>) -> vector<4xf32>
  return
}

// -----
// case: computed_offset: it is a constant
func.func @f(%a0: !shader.texture<d2, f32>, %a1: !shader.sampler<filtering>, %a2: vector<2xf32>, %a3: vector<2xi32>) {
  // expected-error @+1 {{a constant offset from -8 to 7}}
  %0 = shader.builtin_call texture_sample(%a0, %a1, %a2, %a3) : (!shader.texture<d2, f32>, !shader.sampler<filtering>, vector<2xf32>, vector<2xi32>) -> vector<4xf32>
  return
}

// -----
// case: wrong_result: a depth is one float
func.func @f(%a0: !shader.texture<d2, depth>, %a1: !shader.sampler<filtering>, %a2: vector<2xf32>) {
  // expected-error @+1 {{must give `f32`}}
  %0 = shader.builtin_call texture_sample(%a0, %a1, %a2) : (!shader.texture<d2, depth>, !shader.sampler<filtering>, vector<2xf32>) -> vector<4xf32>
  return
}

// -----
// case: signless_maximum: the sign must be known
func.func @f(%a0: !shader.ptr<storage, i32>, %a1: i32) {
  // expected-error @+1 {{says whether it is signed}}
  %0 = shader.builtin_call atomic_max(%a0, %a1) : (!shader.ptr<storage, i32>, i32) -> i32
  return
}
