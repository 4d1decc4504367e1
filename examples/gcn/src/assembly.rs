//! Prints functions of one block as assembly.
//!
//! Comments say which registers hold the parameters and the results. There is no calling convention beyond that,
//! and no wait state is put between instructions.

use opweave::prelude::*;
use opweave_standard::func::{FuncRef, Return};

use crate::hardware::IS_WAVE64;
use crate::instructions::InstructionRef;
use crate::registers::{Register, Registers};

/// The assembly of a valid module whose functions hold only `gcn` ops.
pub fn assemble(ir: &Ir<'_>) -> Result<String, Diagnostic> {
    let mut text = String::new();
    for op in ir.body().ops() {
        let function = op.cast::<FuncRef<'_>>().ok_or_else(|| op.error("is not a function"))?;
        if !function.body().is_empty() {
            text += &format!("{}:\n", label(function)?);
            text.extend(lines(function)?.iter().map(|line| format!("\t{line}\n")));
        }
    }
    Ok(text)
}

/// One line for each instruction that the target has: the one that the example in its documentation gives.
pub fn samples(ctx: &Context) -> Vec<String> {
    let instructions =
        ctx.ops().filter(|schema| schema.name().starts_with("gcn.") && ctx.is_available(schema));
    let sample = |doc: &str| {
        let ir = Ir::parse(ctx, doc.split("```").nth(1)?.strip_prefix("mlir")?).ok()?;
        lines(ir.body().first_op()?.cast()?).ok()?.into_iter().find(|line| !line.starts_with(';'))
    };
    instructions.map(|schema| sample(schema.doc()).expect("each instruction has an example")).collect()
}

/// Any other name could be read as a directive or as further lines.
fn label(function: FuncRef<'_>) -> Result<String, Diagnostic> {
    let name = function.sym_name().text(function.ctx());
    let is_plain = name.first().is_some_and(|first| !first.is_ascii_digit())
        && name.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
    ensure!(function, is_plain, "needs a name of letters, digits and `_` to be a label");
    Ok(name.to_string())
}

fn lines(function: FuncRef<'_>) -> Result<Vec<String>, Diagnostic> {
    let block = function.body().only_block().ok_or_else(|| function.error("has more than one block"))?;
    let is_wave64 = function.ctx().allows(&IS_WAVE64);
    let comment = |title: &str, registers: &[Register]| {
        let names =
            Vec::from_iter(registers.iter().map(|register| register.with_lanes(is_wave64).to_string()));
        (!names.is_empty()).then(|| format!("; {title}: {}", names.join(", ")))
    };
    let mut registers = Registers::new();
    let mut lines = Vec::from_iter(comment("parameters", &registers.define(*function, block.arguments())?));
    for op in block.ops() {
        let operands = Vec::from_iter(op.operands().iter().map(|value| registers.read(value)));
        if op.is::<Return>() {
            lines.extend(comment("results", &operands).into_iter().chain(["s_setpc_b64 s[30:31]".into()]));
            continue;
        }
        let instruction = op.cast::<InstructionRef<'_>>().ok_or_else(|| op.error("is not an instruction"))?;
        let results = registers.define(op, op.results())?;
        lines.push(fill(&instruction.template(), results.into_iter().chain(operands)));
    }
    Ok(lines)
}

fn fill(template: &str, registers: impl Iterator<Item = Register>) -> String {
    let mut pieces = template.split('$');
    let mut line = pieces.next().unwrap_or_default().to_owned();
    for (piece, register) in pieces.zip(registers) {
        let rest = piece.strip_prefix("32").or(piece.strip_prefix("64")).unwrap_or(piece);
        line += &format!("{}{rest}", register.with_lanes(piece.starts_with("64")));
    }
    line
}
