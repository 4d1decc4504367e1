//! The first lines of a module, which say what it is compiled for.

use opweave::prelude::*;

use super::put;
use super::spelling::quoted;
use crate::dlti::{self, Entry, FunctionPointerAlignment, Key};
use crate::llvm::{PointerType, StructType};

pub(super) fn header(module: OpRef<'_>) -> String {
    let (ctx, mut text) = (module.ctx(), String::new());
    let string = |name| String::view(ctx, module.attr(name)?);
    let entries = dlti::layouts_around(module).flat_map(|entries| &entries.0);
    let described = Vec::from_iter(entries.filter_map(|&entry| specification(ctx, entry))).join("-");
    let layout = string("llvm.data_layout").map_or(described.as_bytes(), |layout| layout);
    if !layout.is_empty() {
        put!(&mut text, "target datalayout = {}\n", quoted(layout));
    }
    string("llvm.target_triple").inspect(|triple| put!(&mut text, "target triple = {}\n", quoted(triple)));
    let assembly = module.attr("llvm.module_asm").and_then(|lines| ArrayOf::<String>::view(ctx, lines));
    assembly
        .into_iter()
        .flat_map(|lines| lines.iter())
        .for_each(|line| put!(&mut text, "module asm {}\n", quoted(line)));
    text
}

fn colons(numbers: impl IntoIterator<Item = impl ToString>) -> String {
    Vec::from_iter(numbers.into_iter().map(|number| number.to_string())).join(":")
}

/// An entry as a part of LLVM's description of a data layout, if it has one there.
fn specification(ctx: &Context, Entry { key, value }: Entry) -> Option<String> {
    let name = match key {
        Key::Name(name) => name.text(ctx),
        Key::Type(ty) => {
            let numbers = colons(dlti::numbers_of(ctx, value)?);
            return match ty.get::<PointerType>(ctx) {
                Some(pointer) => Some(format!("p{}:{numbers}", pointer.address_space)),
                None if ty.is::<StructType>(ctx) => Some(format!("a:{numbers}")),
                None => {
                    Some(format!("{}{}:{numbers}", if ty.is_float() { 'f' } else { 'i' }, ty.bit_width()?))
                }
            };
        }
    };
    let number =
        |prefix| value.get::<IntegerAttr>(ctx)?.value.to_u64().map(|number| format!("{prefix}{number}"));
    match name.strip_prefix(b"dlti.")? {
        b"endianness" => Some(if String::view(ctx, value)? == "big" { "E" } else { "e" }.into()),
        b"mangling_mode" => Some(format!("m:{}", String::view(ctx, value)?)),
        b"legal_int_widths" => {
            Some(format!("n{}", colons(Vec::<i32>::view(ctx, value).filter(|widths| !widths.is_empty())?)))
        }
        b"stack_alignment" => number('S'),
        b"alloca_memory_space" => number('A'),
        b"global_memory_space" => number('G'),
        b"program_memory_space" => number('P'),
        b"function_pointer_alignment" => {
            let FunctionPointerAlignment { alignment, function_dependent } = *value.get(ctx)?;
            (alignment > 0).then(|| format!("F{}{alignment}", if function_dependent { 'n' } else { 'i' }))
        }
        _ => None,
    }
}
