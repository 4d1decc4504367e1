//! Modules that stretch one thing far, to find what does not scale.

use fastrand::Rng;

pub fn lines(count: usize, line: impl FnMut(usize) -> String) -> String {
    (0..count).map(line).collect::<Vec<_>>().join("\n")
}

pub fn hex_constants(elements: usize) -> String {
    let mut rng = Rng::with_seed(1);
    lines(elements >> 16, |number| {
        let digits: String = (0..1 << 16).map(|_| format!("{:08X}", rng.u32(..))).collect();
        format!("memref.global @w{number} : memref<65536xi32> = dense<\"0x{digits}\">")
    })
}

pub fn scalar_floats(constants: usize) -> String {
    let mut rng = Rng::with_seed(1);
    lines(constants / 50, |number| {
        let body = lines(50, |index| {
            format!("  %{index} = arith.constant {:.9e} : f{}", rng.f64() * 100.0, 32 << (index % 2))
        });
        format!("func.func @f{number}() {{\n{body}\n  return\n}}")
    })
}

pub fn symbols(functions: usize) -> String {
    lines(functions, |number| {
        format!(
            "func.func @f{number}() {{\n  call @f{}() : () -> ()\n  return\n}}",
            number * 7919 % functions
        )
    })
}

/// Functions that each nest 200 loops.
pub fn nesting(loops: usize) -> String {
    let opening = lines(200, |depth| format!("scf.for %i{depth} = %n to %n step %n {{"));
    lines(loops / 200, |number| {
        format!("func.func @f{number}(%n: index) {{\n{opening}\n{}return\n}}", "}\n".repeat(200))
    })
}

/// Calls that each pass 5,000 values.
pub fn wide_ops(operands: usize) -> String {
    let [values, types] = ["%x", "i32"].map(|item| [item; 5000].join(", "));
    let calls = lines(operands / 5000, |_| format!("  call @wide({values}) : ({types}) -> ()"));
    format!("func.func private @wide({types})\nfunc.func @f(%x: i32) {{\n{calls}\n  return\n}}")
}

pub fn many_uses(uses: usize) -> String {
    format!(
        "func.func @f(%x: i32) {{\n{}\n  return\n}}",
        lines(uses / 2, |number| format!("  %{number} = arith.addi %x, %x : i32"))
    )
}

/// Another compiler's ops, types and attributes.
pub fn unregistered(ops: usize) -> String {
    let ty = "!other.ref<!other.array<?xf32>>";
    let attributes =
        |index| format!("<{{flags = #other.flags<contract>, name = \"v{index}\"}}> {{line = {index} : i32}}");
    let body = lines(50, |index| {
        format!("  %{} = \"other.step\"(%{index}) {} : ({ty}) -> {ty}", index + 1, attributes(index))
    });
    lines(ops / 50, |number| format!("func.func @f{number}(%0: {ty}) {{\n{body}\n  return\n}}"))
}

/// Ops that each have an affine map of their own.
pub fn maps(ops: usize) -> String {
    lines(ops, |number| format!("\"other.op\"() {{map = affine_map<(d) -> (d + {number})>}} : () -> ()"))
}

/// One op with very many attributes, in no order.
pub fn dictionary(keys: usize) -> String {
    let entries: Vec<_> = (0..keys).map(|number| format!("k{} = {number}", number * 7919 % keys)).collect();
    format!("\"other.op\"() {{{}}} : () -> ()", entries.join(", "))
}
