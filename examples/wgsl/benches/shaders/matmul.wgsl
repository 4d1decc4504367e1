// A matrix product in tiles of workgroup memory.
const TILE = 16u;
struct Sizes { rows: u32, inner: u32, columns: u32 }

@group(0) @binding(0) var<uniform> sizes: Sizes;
@group(0) @binding(1) var<storage> a: array<f32>;
@group(0) @binding(2) var<storage> b: array<f32>;
@group(0) @binding(3) var<storage, read_write> product: array<f32>;
var<workgroup> tile_a: array<array<f32, TILE>, TILE>;
var<workgroup> tile_b: array<array<f32, TILE>, TILE>;

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) cell: vec3u, @builtin(local_invocation_id) local: vec3u) {
    var sum = 0.0;
    for (var start = 0u; start < sizes.inner; start += TILE) {
        let from_a = a[cell.y * sizes.inner + start + local.x];
        let from_b = b[(start + local.y) * sizes.columns + cell.x];
        tile_a[local.y][local.x] = select(0.0, from_a, start + local.x < sizes.inner);
        tile_b[local.y][local.x] = select(0.0, from_b, start + local.y < sizes.inner);
        workgroupBarrier();
        for (var step = 0u; step < TILE; step++) {
            sum = fma(tile_a[local.y][step], tile_b[step][local.x], sum);
        }
        workgroupBarrier();
    }
    if cell.y < sizes.rows && cell.x < sizes.columns {
        product[cell.y * sizes.columns + cell.x] = sum;
    }
}
