// unlike mlir-opt: it has no `shader` dialect

// case: types: a struct gets the least offsets that fit, unless it gives its own
func.func private @data(!shader.matrix<4, 3, f16>, !shader.array<!shader.array<f32, 2>, 3>,
    !shader.struct<f32, vector<3xf32>, f16>, !shader.struct<i32, i32 at 16 size 64>,
    !shader.ptr<storage, !shader.struct<!shader.atomic<si32>, !shader.array<vector<2xf64>>>>)
func.func private @handles(!shader.texture<d1, f32>, !shader.texture<cube_array, depth>,
    !shader.texture<d2_multisampled, ui32>, !shader.texture<d3, rg11b10ufloat, read_write>, !shader.sampler<comparison>)

// -----
// case: globals: clauses come in any order
shader.global @image binding(2) group(1) : !shader.ptr<handle, !shader.texture<d2, f32>>
shader.global @position invariant builtin(position) : !shader.ptr<output, vector<4xf32>>
shader.global @uv sampling(centroid) location(0) interpolation(linear) : !shader.ptr<input, vector<2xf16>>
shader.global @second location(0) blend_source(1) : !shader.ptr<output, vector<4xf32>>
shader.global @clip builtin(clip_distances) : !shader.ptr<output, !shader.array<f32, 3>>
func.func @main() {
  return
}
shader.entry_point fragment @main

// -----
// case: jumps: each leaves any number of this dialect's constructs
func.func @f(%c: i1, %x: i32) -> i32 {
  shader.loop {
    shader.switch %x default {
      shader.if %c {
        shader.continue
      } else {
        shader.return %x : i32
      }
      shader.yield
    } case [1, -2] {
      shader.break
    } case [3] {
      shader.yield
    }
    shader.yield
  } continuing {
    scf.if %c {
      shader.loop {
        shader.break
      }
    }
    shader.break_if %c
  }
  return %x : i32
}
