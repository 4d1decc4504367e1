//! Turns the fuzzer's bytes into small changes of a valid test case, so that most inputs get past the parser.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use opweave::prelude::*;

use crate::{GENERIC, context};

const TYPES: &[&str] = &[
    "i1",
    "i0",
    "i8",
    "i32",
    "ui32",
    "i64",
    "i128",
    "index",
    "f16",
    "f32",
    "f128",
    "none",
    "complex<f32>",
    "!x.t",
    "vector<f32>",
    "vector<i1>",
    "vector<1xi1>",
    "vector<4xi1>",
    "vector<4xf32>",
    "vector<4xindex>",
    "vector<[4]xf32>",
    "vector<2x3xi32>",
    "vector<4611686018427387904x4xi8>",
    "tensor<?xf32>",
    "tensor<*xf32>",
    "tensor<0xi32>",
    "memref<f32>",
    "memref<?xf32>",
    "memref<*xf32>",
    "memref<0x?xi8>",
    "memref<4xvector<4xf32>>",
    "memref<9223372036854775807x2xf32>",
    "memref<4xf32, strided<[?], offset: ?>, 1>",
    "() -> ()",
];
const NUMBERS: &[&str] =
    &["0", "1", "2", "3", "-1", "7", "64", "2147483647", "9223372036854775807", "-9223372036854775808"];
const DEVICES: &[&str] = &["<none>", "<star>", "<host>", "<nvidia>", "<radeon>"];

/// The generic form of each valid case of the tests.
static CASES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let list = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files: Vec<_> = list(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/cases"))
        .flat_map(|folder| list(&folder))
        .collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "mlir"));
    files.sort();
    let (ctx, texts) = (context(), files.iter().flat_map(fs::read_to_string).collect::<Vec<_>>());
    texts
        .iter()
        .flat_map(|text| text.split("// -----"))
        .flat_map(|case| Ir::parse(&ctx, case))
        .map(|ir| ir.to_text(GENERIC))
        .collect()
});

struct Choices<'a>(&'a [u8]);

impl Choices<'_> {
    fn below(&mut self, bound: usize) -> usize {
        let bytes = self.0.split_off(..self.0.len().min(if bound > 256 { 2 } else { 1 })).unwrap_or_default();
        bytes.iter().fold(0, |value, &byte| value << 8 | usize::from(byte)) % bound.max(1)
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).cloned()
    }
}

/// A case in generic form, with changed operands, types, attributes, segments and device types.
pub fn mutated_case(ctx: &Context, bytes: &[u8]) -> String {
    let mut choices = Choices(bytes);
    let mut ir = Ir::parse(ctx, &CASES[choices.below(CASES.len())]).expect("the generic form reads back");
    for _ in 0..choices.below(4) {
        change_ir(&mut ir, &mut choices);
    }
    let mut text = ir.to_text(GENERIC);
    for _ in 0..choices.below(3) {
        change_text(&mut text, &mut choices);
    }
    if std::env::var_os("SHOW").is_some() {
        eprintln!("{text}");
    }
    text
}

fn change_ir(ir: &mut Ir<'_>, choices: &mut Choices<'_>) -> Option<()> {
    let ops: Vec<_> = ir.root().walk().skip(1).collect();
    let arguments = ops
        .iter()
        .flat_map(|op| op.regions())
        .flat_map(|region| region.blocks())
        .flat_map(BlockRef::arguments);
    let values: Vec<_> = arguments.chain(ops.iter().flat_map(|op| op.results())).collect();
    let (view, other, value) = (choices.pick(&ops)?, choices.pick(&ops)?.id(), choices.pick(&values)?);
    let (op, operand) =
        (view.id(), (!view.operands().is_empty()).then(|| choices.below(view.operands().len())));
    match choices.below(7) {
        0 => ir.set_operand(op, operand?, value),
        1 => ir.remove_operand(op, operand?),
        2 => ir.insert_operand_after(op, operand?, value),
        3 => ir.set_attr(op, "x.note", Some(Attr::UNIT)),
        4 if view.regions().is_empty() && view.is_unused() => ir.erase(op),
        5 if view.regions().is_empty() => ir.move_before(op, other),
        _ => {
            let ty = Type::parse(ir.ctx(), choices.pick(TYPES)?).ok()?;
            let owner = ir.value(value).block()?.parent()?.id();
            ir.set_type(value, ty);
            follow_parameters(ir, owner);
        }
    }
    Some(())
}

/// Keeps a function's type in step with its arguments, or nothing in it would be verified.
fn follow_parameters(ir: &mut Ir<'_>, function: Op) -> Option<()> {
    let (ctx, view) = (ir.ctx(), ir.op(function));
    let results = FunctionType::view(ctx, view.attr("function_type")?)?.results.clone();
    let ty = FunctionType { inputs: view.region(0).arguments().types().collect(), results };
    ir.set_attr(function, "function_type", Some(ty.to_attr(ctx)));
    Some(())
}

fn change_text(text: &mut String, choices: &mut Choices<'_>) -> Option<()> {
    let places = |patterns: &[&str]| -> Vec<_> {
        patterns
            .iter()
            .flat_map(|pattern| text.match_indices(*pattern))
            .map(|(start, found)| start..start + found.len())
            .collect()
    };
    let (range, replacement) = match choices.below(4) {
        0 => (choices.pick(&places(DEVICES))?, choices.pick(DEVICES)?),
        1 => {
            let (old, new) = (choices.pick(TYPES)?, choices.pick(TYPES)?);
            *text = text.replace(old, new);
            return Some(());
        }
        // An item of a list, or an entry of a dictionary.
        2 => {
            let start = choices.pick(&places(&[", "]))?.start;
            (start..start + 1 + text[start + 1..].find([',', ']', '}'])?, "")
        }
        _ => {
            let starts: Vec<_> = places(&[" ", "[", "<"])
                .into_iter()
                .filter(|place| text[place.end..].starts_with(|c: char| c.is_ascii_digit()))
                .collect();
            let start = choices.pick(&starts)?.end;
            (start..start + text[start..].find(|c: char| !c.is_ascii_digit())?, choices.pick(NUMBERS)?)
        }
    };
    text.replace_range(range, replacement);
    Some(())
}
