//! Barriers that all invocations reach together, and those that only some may.

use crate::compile;

const DECLARATIONS: &str = "
    @group(0) @binding(0) var<uniform> limit: u32;
    @group(0) @binding(1) var<storage> input: array<u32>;
    @group(0) @binding(2) var<storage, read_write> output: array<u32>;
    @group(0) @binding(3) var image: texture_2d<u32>;
    @group(0) @binding(4) var canvas: texture_storage_2d<r32uint, read_write>;
    var<workgroup> tile: array<u32, 4>;
    var<workgroup> counter: atomic<u32>;
    var<private> own: u32;
    fn wait() { workgroupBarrier(); }
    fn wait_twice() { wait(); wait(); }
    fn wait_if(x: u32, unused: u32) { if x > 0 { storageBarrier(); } }
    fn wait_behind(p: ptr<function, u32>) { wait_if(*p, 0); }
    fn first(a: u32, b: u32) -> u32 { return a; }
    fn choose(x: u32) -> u32 { if x > 0 { return 1; } return 2; }
    fn leave(x: u32) { if x > 0 { return; } own = 1; }
    fn put(p: ptr<function, u32>, x: u32) { *p = x; }
    fn put_unless(p: ptr<function, u32>, x: u32) { if x > 0 { return; } *p = 1; }
    fn copy(to: ptr<function, u32>, source: ptr<function, u32>) { *to = *source; }
    fn put_in_case(p: ptr<function, u32>, x: u32) { switch limit { case 0 { *p = x; break; } default { } } }
    fn taint(p: ptr<function, u32>) { *p = own; }";

fn with_body(body: &str) -> Result<Vec<u32>, String> {
    compile(&format!(
        "{DECLARATIONS}
         @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32, @builtin(workgroup_id) group: vec3u) {{
             {body}
         }}"
    ))
}

#[test]
fn uniform_barriers_are_accepted() {
    for body in [
        "if group.x > limit + input[2] + arrayLength(&output) { wait_twice(); }",
        "if textureLoad(image, vec2(0), 0).x > textureDimensions(canvas).x { wait(); }",
        "if group.x > 0 { return; } wait();",
        "if i > 0 { own = 1; } wait();",
        "leave(i); wait();",
        "switch i { case 0 { break; } default { own = 1; } } wait();",
        "for (var n = 0u; n < i; n++) { if own > 0 { continue; } } wait();",
        "for (var n = 0u; n < limit; n++) { if i > n { own = n; } wait(); }",
        "loop { wait(); if i > 0 { own = 1; } break; }",
        "loop { wait(); if i > 0 { break; } return; }",
        "var x = i; x = 1; wait_if(x, i);",
        "var x = 1u; wait_if(x, 0); x = i;",
        "var x = 1u; let before = x; x = i; wait_if(before, 0);",
        "var x = 1u; if limit > 0 { x = i; return; } wait_if(x, 0);",
        "var x = i; if limit > 0 { x = 1; } else { x = 2; } wait_if(x, 0);",
        "var x = 1u; loop { wait_if(x, 0); x = i; break; }",
        "var x = i; loop { x = 1; if limit > 0 { break; } x = i; } wait_if(x, 0);",
        "for (var n = 0; n < 2; n++) { var x: u32; wait_if(x, 0); x = i; }",
        "var x = i; let p = &x; *p = 1; wait_behind(p);",
        "var x = i; put(&x, 1); wait_behind(&x);",
        "var x = i; var y = 1u; copy(&x, &y); wait_behind(&x);",
        "wait_if(first(1, i), 0);",
        "tile[i] = i; wait_if(workgroupUniformLoad(&tile[group.x]), 0);",
        "return; if i > 0 { wait(); }",
        "loop { break; continuing { if i > 0 { wait(); } } }",
    ] {
        with_body(body).unwrap_or_else(|why| panic!("{body}: {why}"));
    }
}

#[test]
fn other_barriers_are_refused() {
    for body in [
        "if i > 0 { workgroupBarrier(); }",
        "if i > 0 { } else { textureBarrier(); }",
        "if i > 0 { wait_twice(); }",
        "if i > 0 { return; } wait();",
        "switch i { case 0, 1 { wait(); } default { } }",
        "switch limit { default { if i > 0 { break; } wait(); } }",
        "let both = i > 0 && workgroupUniformLoad(&tile[0]) > 0;",
        "let x = workgroupUniformLoad(&tile[i]);",
        "for (var n = 0u; n < i; n++) { wait(); }",
        "loop { wait(); if i > 0 { break; } }",
        "loop { wait(); continuing { break if i > 0; } }",
        "for (var n = 0; n < 2; n++) { if i > 0 { continue; } wait(); }",
        "for (var n = 0; n < 2; n++) { if i > 0 { return; } } wait();",
        "var x = 0u; for (var n = 0; n < 2; n++) { wait_if(x, 0); x = i; }",
        "var x = 0u; for (var n = 0; n < 2; n++) { wait_if(x, 0); x = i; if limit > 0 { continue; } x = 0; }",
        "var n = 0u; while n < i { n++; } wait_if(n, 0);",
        "var x = 0u; if i > 0 { x = 1; } wait_if(x, 0);",
        "var x = 0u; switch limit { case 0 { x = i; break; } default { } } wait_if(x, 0);",
        "var v = vec2(i); v.x = 1; wait_if(v.x, 0);",
        "var a: array<u32, 4>; a[i] = 1; wait_if(a[0], 0);",
        "var x = i; wait_behind(&x);",
        "var x = 0u; put(&x, i); wait_behind(&x);",
        "var x = 0u; if i > 0 { put(&x, 1); } wait_behind(&x);",
        "var x = 0u; put_unless(&x, i); wait_behind(&x);",
        "var x = 0u; var y = i; copy(&x, &y); wait_behind(&x);",
        "var x = 0u; put_in_case(&x, i); wait_behind(&x);",
        "var x = 0u; taint(&x); wait_behind(&x);",
        "wait_if(first(i, 1), 0);",
        "wait_if(choose(i), 0);",
        "wait_if(own, 0);",
        "wait_if(tile[0], 0);",
        "wait_if(output[0], 0);",
        "wait_if(input[i], 0);",
        "wait_if(atomicLoad(&counter), 0);",
        "wait_if(atomicAdd(&counter, 1u), 0);",
        "wait_if(textureLoad(canvas, vec2(0)).x, 0);",
    ] {
        let error = with_body(body).err().unwrap_or_else(|| panic!("{body}"));
        assert!(error.contains("must be uniform"), "{body}: {error}");
    }
}

#[test]
fn the_error_names_the_call_the_barrier_and_the_value() {
    let text = "var<private> own: bool;\nfn wait() { workgroupBarrier(); }\nfn f() {\nif own {\nwait(); } }";
    let error = compile(text).unwrap_err();
    for part in ["test.wgsl:5:1", "the barrier is at line 2, column 13", "the value at line 4, column 4"] {
        assert!(error.contains(part), "{error}");
    }
}
