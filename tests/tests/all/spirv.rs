//! The binaries that `opweave-spirv` writes, and the WGSL that `opweave-wgsl` imports.

use opweave::prelude::*;
use opweave::schema::Enumeration;
use opweave_spirv::emit::{self, EmitResult, EmitSpirv, Writer};
use opweave_spirv::spirv::{Capability, Decoration, Op as Instruction};
use opweave_spirv::spv::{Intrinsic, IntrinsicCallRef, Opcode};
use opweave_wgsl::Shader;

const SHADERS: [&str; 4] = ["control_flow", "memory", "numbers", "textures"];
const COMPUTE: &str = "shader.entry_point compute @main workgroup_size [1, 1, 1]";

static DIALECT: Dialect = Dialect::new("spirv_test").depends_on(&[&opweave_spirv::DIALECT]);

fn context() -> Context {
    Context::new(&[&DIALECT])
}

fn import<'c>(ctx: &'c Context, name: &str) -> Ir<'c> {
    let text = std::fs::read_to_string(format!("../examples/wgsl/shaders/{name}.wgsl")).unwrap();
    Shader::parse(name, &text).unwrap().import(ctx).unwrap()
}

fn run(ir: &mut Ir<'_>, passes: &str) {
    Pipeline::parse(ir.ctx(), &format!("builtin.module({passes})")).unwrap().run(ir).unwrap();
}

/// The operands of each instruction of one kind.
fn find(binary: &[u32], wanted: Instruction) -> Vec<&[u32]> {
    let (mut rest, mut found) = (&binary[5..], Vec::new());
    while let Some(&header) = rest.first() {
        let instruction = rest.split_off(..(header >> 16) as usize).unwrap();
        found.extend((header & 0xFFFF == wanted as u32).then_some(&instruction[1..]));
    }
    found
}

fn capabilities(binary: &[u32]) -> Vec<Capability> {
    find(binary, Instruction::Capability)
        .iter()
        .map(|operands| Capability::from_u32(operands[0]).unwrap())
        .collect()
}

/// The number that each decoration of one kind gives, on a type or on a member.
fn decorations(binary: &[u32], wanted: Decoration) -> Vec<u32> {
    let on_types = find(binary, Instruction::Decorate).into_iter().map(|operands| &operands[1..]);
    let on_members = find(binary, Instruction::MemberDecorate).into_iter().map(|operands| &operands[2..]);
    on_types.chain(on_members).filter(|rest| rest[0] == wanted as u32).map(|rest| rest[1]).collect()
}

fn compile(text: &str) -> Vec<u32> {
    opweave_wgsl::compile(&context(), "test.wgsl", text).unwrap()
}

#[test]
fn the_32_kinds_have_their_opcodes_and_are_all_lowered_to() {
    use Intrinsic::*;
    #[rustfmt::skip]
    let kinds = [
        (ArrayLength, 68), (AtomicAnd, 240), (AtomicCompareExchange, 230), (AtomicExchange, 229), (AtomicIAdd, 234),
        (AtomicISub, 235), (AtomicLoad, 227), (AtomicOr, 241), (AtomicSMax, 238), (AtomicSMin, 236), (AtomicStore, 228),
        (AtomicUMax, 239), (AtomicUMin, 237), (AtomicXor, 242), (Dot, 148), (ImageFetch, 95), (ImageGather, 96),
        (ImageDrefGather, 97), (ImageQuerySize, 104), (ImageQuerySizeLod, 103), (ImageSampleImplicitLod, 87),
        (ImageSampleExplicitLod, 88), (ImageSampleDrefImplicitLod, 89), (ImageSampleDrefExplicitLod, 90), (ImageWrite, 99),
        (MatrixTimesMatrix, 146), (MatrixTimesScalar, 143), (MatrixTimesVector, 145), (SampledImage, 86), (Select, 169),
        (VectorTimesMatrix, 144), (VectorTimesScalar, 142),
    ];
    let (ctx, mut seen) = (context(), Vec::new());
    for name in SHADERS {
        let mut ir = import(&ctx, name);
        run(&mut ir, "lower-to-spv-intrinsics");
        seen.extend(ir.root().walk().filter_map(OpRef::cast).map(IntrinsicCallRef::kind));
    }
    for (kind, number) in kinds {
        assert_eq!(kind.opcode(), Opcode::Core(Instruction::from_u32(number).unwrap()));
        assert!(seen.contains(&kind), "no shader has `{}`", kind.name());
    }
}

/// Prints the module and reads it back, in both forms.
fn read_back<'c>(ir: &Ir<'c>) -> Ir<'c> {
    let (text, generic) = (ir.to_string(), ir.to_text(PrintOptions { generic: true, ..Default::default() }));
    assert_eq!(Ir::parse(ir.ctx(), &generic).unwrap().to_string(), text);
    let copy = Ir::parse(ir.ctx(), &text).unwrap();
    assert_eq!(copy.to_string(), text);
    copy
}

/// The binary after going through text and the general passes, before and after lowering.
fn through_text(ir: &Ir<'_>) -> Vec<u32> {
    let mut ir = read_back(ir);
    for passes in ["canonicalize, cse", "lower-to-spv-intrinsics", "canonicalize, cse"] {
        run(&mut ir, passes);
        ir = read_back(&ir);
    }
    emit::emit(&ir).unwrap()
}

#[test]
fn text_loses_nothing_before_or_after_lowering() {
    let ctx = context();
    for name in SHADERS {
        let mut ir = import(&ctx, name);
        let from_text = through_text(&ir);
        run(&mut ir, "canonicalize, cse, lower-to-spv-intrinsics, canonicalize, cse");
        assert!(emit::emit(&ir).unwrap() == from_text, "{name}");
    }
}

#[test]
fn an_emitter_carries_nothing_from_one_module_to_the_next() {
    let recursive =
        ["f", "main"].map(|name| format!("func.func @{name}() {{ call @f() : () -> () return }} ")).concat()
            + COMPUTE;
    let mut emitter = emit::Emitter::default();
    for name in SHADERS.iter().chain(SHADERS.iter().rev()) {
        let ctx = context();
        let mut ir = import(&ctx, name);

        let alone = opweave_spirv::compile(&mut ir).unwrap();
        assert!(emitter.emit(&ir).unwrap() == alone, "{name}");
        let errors = emitter.emit(&Ir::parse(&ctx, &recursive).unwrap()).unwrap_err();
        assert!(errors.to_string().contains("recursion"), "{errors}");
    }
}

#[test]
fn only_the_capabilities_in_use_are_declared() {
    let globals = "enable f16;
        @group(0) @binding(0) var cubes: texture_depth_cube_array;
        @group(0) @binding(1) var<storage, read_write> half: f16;
        @group(0) @binding(2) var image: texture_storage_1d<rg32float, write>;";
    let of = |body| {
        capabilities(&compile(&format!("{globals} @compute @workgroup_size(1) fn main() {{ {body} }}")))
    };
    use Capability::*;
    assert_eq!(of(""), [Shader]);
    assert_eq!(of("half = 1h;"), [Shader, StorageBuffer16BitAccess, Float16]);
    assert_eq!(of("let n = textureNumLayers(cubes);"), [Shader, SampledCubeArray, ImageQuery]);
    assert_eq!(of("textureStore(image, 0, vec4f());"), [Shader, StorageImageExtendedFormats, Image1D]);
}

#[test]
fn types_are_merged_but_sampled_images_are_not() {
    let text = "
        @group(0) @binding(0) var color: texture_2d<f32>;
        @group(0) @binding(1) var depth: texture_depth_2d;
        @group(0) @binding(2) var filtering: sampler;
        @group(0) @binding(3) var comparison: sampler_comparison;
        @fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
            let first = textureSample(color, filtering, uv) * textureSampleCompare(depth, comparison, uv, 0.5);
            if uv.x > 0 { return textureSampleLevel(color, filtering, uv, 1); }
            return first;
        }";
    let ctx = context();
    let binary = through_text(&Shader::parse("test.wgsl", text).unwrap().import(&ctx).unwrap());
    let kinds = [
        Instruction::TypeImage,
        Instruction::TypeSampler,
        Instruction::TypeSampledImage,
        Instruction::SampledImage,
    ];
    assert_eq!(kinds.map(|kind| find(&binary, kind).len()), [1, 1, 1, 3]);
}

#[test]
fn a_buffer_has_the_layout_of_wgsl() {
    let binary = compile(
        "struct S { a: f32, b: vec3f, @align(64) m: array<mat3x2f, 2>, rest: array<vec3u> }
         @group(0) @binding(0) var<storage, read_write> s: S;
         @compute @workgroup_size(1) fn main() { s.a = 1; }",
    );
    assert_eq!(decorations(&binary, Decoration::Offset), [0, 16, 64, 112]);
    assert_eq!(decorations(&binary, Decoration::MatrixStride), [8]);
    assert_eq!(decorations(&binary, Decoration::ArrayStride), [24, 16]);
}

#[test]
fn a_struct_is_as_aligned_as_its_members() {
    let binary = compile(
        "const WIDE = 8 * 2;
         struct Inner { /* @align(64) */ @align(WIDE) x: f32 }
         struct Middle { a: f32, inner: array<Inner, 2>, b: f32 }
         struct Outer { @size(20) a: f32, middle: array<Middle, 2>, c: Inner }
         @group(0) @binding(0) var<uniform> u: Outer;
         @compute @workgroup_size(1) fn main() { let c = u.c.x; }",
    );
    assert_eq!(decorations(&binary, Decoration::Offset), [0, 0, 16, 48, 0, 32, 160, 0]);
    assert_eq!(decorations(&binary, Decoration::ArrayStride), [16, 64]);
}

#[test]
fn a_precise_function_contracts_nothing_even_after_inlining() {
    let text = format!(
        "func.func private @exact(%v: vector<2xf32>, %m: !shader.matrix<2, 2, f32>) attributes {{shader.precise}} {{
           %p = shader.address_of @out : !shader.ptr<private, vector<2xf32>>
           %0 = shader.builtin_call dot(%v, %v) : (vector<2xf32>, vector<2xf32>) -> f32
           %1 = shader.mul %v, %0 : vector<2xf32>, f32
           %2 = shader.mul %m, %1 : !shader.matrix<2, 2, f32>, vector<2xf32>
           %3 = math.fma %2, %v, %v fastmath<afn> : vector<2xf32>
           %4 = arith.addf %3, %v : vector<2xf32>
           shader.store %4, %p : !shader.ptr<private, vector<2xf32>>
           return
         }}
         shader.global @out : !shader.ptr<private, vector<2xf32>>
         func.func @main() {{
           %v = shader.zero : vector<2xf32>
           %m = shader.zero : !shader.matrix<2, 2, f32>
           call @exact(%v, %m) : (vector<2xf32>, !shader.matrix<2, 2, f32>) -> ()
           return
         }} {COMPUTE}"
    );
    let ctx = context();
    for passes in ["", "cse"] {
        let mut ir = Ir::parse(&ctx, &text).unwrap();
        run(&mut ir, passes);
        let binary = opweave_spirv::compile(&mut ir).unwrap();
        let decorated = find(&binary, Instruction::Decorate);
        use Instruction::{Dot, ExtInst, FAdd, MatrixTimesVector, VectorTimesScalar};
        for kind in [Dot, VectorTimesScalar, MatrixTimesVector, ExtInst, FAdd] {
            let decoration = [find(&binary, kind)[0][1], Decoration::NoContraction as u32];
            assert!(decorated.contains(&&decoration[..]), "{kind:?} after `{passes}`");
        }
        assert!(capabilities(&binary).contains(&Capability::SignedZeroInfNanPreserve));
    }
}

#[test]
fn a_variable_in_a_loop_begins_afresh_each_time() {
    let variable = "shader.var init(%0) : !shader.ptr<function, i32>";
    let body =
        format!("%0 = arith.constant 6 : i32 \n {variable} \n shader.loop {{ {variable} \n shader.yield }}");
    let text = format!("func.func @main() {{ {body} return }} {COMPUTE}");
    let binary = emit::emit(&Ir::parse(&context(), &text).unwrap()).unwrap();
    let (six, variables) = (find(&binary, Instruction::Constant)[0][1], find(&binary, Instruction::Variable));
    assert_eq!([&variables[0][3..], &variables[1][3..]], [&[six][..], &[]]);
    assert_eq!(find(&binary, Instruction::Store), [[variables[1][1], six]]);
}

/// Flips every bit.
#[derive(Op)]
#[op(name = "spirv_test.not", format = "$input attr-dict")]
struct Not {
    #[operand(I32)]
    input: Value,
    #[result(I32)]
    result: Inferred,
}

#[op_interface]
impl<'ir> EmitSpirv<'ir> for NotRef<'ir> {
    fn emit_spirv(self, w: &mut Writer<'ir>) -> EmitResult {
        w.compute(Instruction::Not, Type::I32, &[w.id(self.input())]).map(|id| w.define(self.result(), id))
    }
}

#[test]
fn an_op_of_another_dialect_writes_itself() {
    let body = "%0 = arith.constant 6 : i32 \n %1 = spirv_test.not %0 \n %2 = spirv_test.not %1 \n return";
    let binary =
        emit::emit(&Ir::parse(&context(), &format!("func.func @main() {{ {body} }} {COMPUTE}")).unwrap())
            .unwrap();
    let nots = find(&binary, Instruction::Not);
    assert_eq!([nots[0][2], nots[1][2]], [find(&binary, Instruction::Constant)[0][1], nots[0][1]]);
}

#[test]
fn control_flow_nests_as_deep_as_spirv_allows() {
    let ctx = context();
    for (open, close) in
        [("scf.if %c {", "}"), ("scf.for %i@ = %n to %n step %n {", "}"), ("shader.loop {", "shader.break }")]
    {
        let nested = |depth| {
            let opens: String = (0..depth).map(|level| open.replace('@', &format!("{level}"))).collect();
            let constants = "%c = arith.constant true \n %n = arith.constant 1 : index";
            let text = format!(
                "func.func @main() {{ {constants} {opens} {} return }} {COMPUTE}",
                close.repeat(depth)
            );
            emit::emit(&Ir::parse(&ctx, &text).unwrap())
        };
        assert!(nested(1023).is_ok());
        assert!(nested(1024).unwrap_err().to_string().contains("at most 1023 deep"));
    }
}

#[test]
fn overrides_decide_the_workgroup_size() {
    let text = "@id(7) override side: u32; override area = side * side; @compute @workgroup_size(area, 2) fn main() {}";
    let (ctx, mut shader) = (context(), Shader::parse("test.wgsl", text).unwrap());
    assert!(shader.import(&ctx).unwrap_err().to_string().contains("`side` has no default"));
    shader.set_override("side", -1.0).unwrap();
    assert!(shader.import(&ctx).unwrap_err().to_string().contains("`side` cannot be -1"));
    shader.set_override("7", 3.0).unwrap();
    assert!(shader.import(&ctx).unwrap().to_string().contains("workgroup_size [9, 2, 1]"));
    assert!(shader.set_override("size", 1.0).is_err());
}

#[test]
fn errors_point_into_the_wgsl() {
    let place = |target: &str, text| {
        let errors =
            opweave_wgsl::compile(&context().with_target(target).unwrap(), "test.wgsl", text).unwrap_err();
        errors[0].error().place.as_ref().map(|place| place.line)
    };
    assert_eq!(place("vulkan1.1", "fn f() {\n\n  let x = y;\n}"), Some(3));
    assert_eq!(place("vulkan1.1", "enable f16;\n@fragment fn f() {\n\n  var x: f16;\n}"), Some(4));
}
