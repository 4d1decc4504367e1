//! Runs what SPIR-V has no exact instruction for, and compares its values with those of the CPU.

mod discard;
mod floats;
mod integers;
mod memory;
mod validity;

use opweave::prelude::*;
use opweave_vulkan::{Device, Resource, validate};

const VERSIONS: [&str; 3] = ["vulkan1.1", "vulkan1.2", "vulkan1.3"];

fn context(target: Option<&str>) -> Context {
    let ctx = Context::new(&[&opweave_spirv::DIALECT]);
    target.into_iter().fold(ctx, |ctx, target| ctx.with_target(target).unwrap())
}

fn valid_binary(mut ir: Ir<'_>, passes: &str) -> Vec<u32> {
    Pipeline::parse(ir.ctx(), &format!("builtin.module({passes})")).unwrap().run(&mut ir).unwrap();
    let words = opweave_spirv::compile(&mut ir).unwrap_or_else(|errors| panic!("{errors}"));
    validate(&words).unwrap_or_else(|why| panic!("{why}"));
    words
}

fn from_mlir(target: Option<&str>, text: &str, passes: &str) -> Vec<u32> {
    let ctx = context(target);
    valid_binary(Ir::parse(&ctx, text).unwrap_or_else(|errors| panic!("{errors}\n{text}")), passes)
}

fn from_wgsl(target: Option<&str>, text: &str, passes: &str) -> Vec<u32> {
    let (ctx, shader) = (context(target), opweave_wgsl::Shader::parse("test.wgsl", text).unwrap());
    valid_binary(shader.import(&ctx).unwrap(), passes)
}

/// Runs `main` in this many workgroups on one buffer, and gives its bytes afterwards.
fn dispatch(words: &[u32], bytes: &[u8], workgroups: usize) -> Vec<u8> {
    let device = Device::open().unwrap_or_else(|why| panic!("{why}"));
    let buffer = device.buffer_with(bytes).unwrap();
    let resources = [Resource::from(&buffer)];
    device.kernel(words, "main", &resources).unwrap().run(&resources, [workgroups as u32, 1, 1]).unwrap();
    buffer.to_vec()
}

fn to_words(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
}

/// Runs `main` once on a buffer of words.
fn run_once(binary: &[u32], words: &[u32]) -> Vec<u32> {
    to_words(&dispatch(binary, &opweave_spirv::emit::to_bytes(words), 1))
}

/// The bits of `%r` for each row of `%a`, `%b` and `%c`. `body` computes it in a precise function.
fn each_row(ty: &str, size: usize, body: &str, rows: &[[u64; 3]]) -> Vec<u64> {
    let (row, all) = (format!("!shader.array<{ty}, 3>"), format!("!shader.array<!shader.array<{ty}, 3>>"));
    let loads = ["a", "b", "c"].iter().enumerate().map(|(index, name)| {
        format!(
            "%at_{name} = shader.member %row[{index}] : !shader.ptr<storage, {row}>
             %{name} = shader.load %at_{name} : !shader.ptr<storage, {ty}>\n"
        )
    });
    let loads: String = loads.collect();
    let text = format!(
        "shader.global @rows group(0) binding(0) : !shader.ptr<storage, {all}>
         shader.global @id builtin(workgroup_id) : !shader.ptr<input, vector<3xi32>>
         func.func @main() attributes {{shader.precise}} {{
           %at_id = shader.address_of @id : !shader.ptr<input, vector<3xi32>>
           %id = shader.load %at_id : !shader.ptr<input, vector<3xi32>>
           %x = vector.extract %id[0] : i32 from vector<3xi32>
           %rows = shader.address_of @rows : !shader.ptr<storage, {all}>
           %row = shader.element %rows[%x] : !shader.ptr<storage, {all}>, i32
           {loads} {body}
           shader.store %r, %at_a : !shader.ptr<storage, {ty}>
           return
         }}
         shader.entry_point compute @main workgroup_size [1, 1, 1]"
    );
    let bytes: Vec<_> =
        rows.iter().flatten().flat_map(|bits| bits.to_le_bytes().into_iter().take(size)).collect();
    let after = dispatch(&from_mlir(None, &text, ""), &bytes, rows.len());
    let first = |row: &[u8]| row[..size].iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
    after.chunks(3 * size).map(first).collect()
}
