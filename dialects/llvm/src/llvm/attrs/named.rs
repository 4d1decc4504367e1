//! The attributes whose names begin with `llvm.`, on the ops and functions of any dialect.

use opweave::attrs::TypeAttr;
use opweave::prelude::*;
use opweave::verify::AttributeOwner;

use crate::llvm::{PointerType, is_compatible_throughout};

#[derive(Clone, Copy)]
enum Payload {
    Unit,
    Integer,
    Type,
}

#[derive(Clone, Copy)]
enum Subject {
    Any,
    Integer,
    Pointer,
}

const PARAMETERS_ONLY: [&str; 15] = [
    "alignstack",
    "allocalign",
    "allocptr",
    "byref",
    "byval",
    "inalloca",
    "nest",
    "nocapture",
    "nofree",
    "preallocated",
    "readnone",
    "readonly",
    "returned",
    "sret",
    "writeonly",
];

/// What the attribute of a parameter or a result holds, and what it may describe.
fn rule_of(name: &str) -> Option<(Payload, Subject)> {
    Some(match name {
        "nest" | "noalias" | "nocapture" | "nofree" | "nonnull" | "readnone" | "readonly" | "writeonly" => {
            (Payload::Unit, Subject::Pointer)
        }
        "byref" | "byval" | "elementtype" | "inalloca" | "preallocated" | "sret" => {
            (Payload::Type, Subject::Pointer)
        }
        "align" | "dereferenceable" | "dereferenceable_or_null" => (Payload::Integer, Subject::Pointer),
        "signext" | "zeroext" => (Payload::Unit, Subject::Integer),
        "inreg" | "noundef" | "returned" => (Payload::Unit, Subject::Any),
        "alignstack" => (Payload::Integer, Subject::Any),
        _ => return None,
    })
}

pub(crate) fn check_attribute(op: OpRef<'_>, owner: AttributeOwner, name: &str, value: Attr) -> VerifyResult {
    let (ctx, short) = (op.ctx(), name.trim_start_matches("llvm."));
    let ty = match owner {
        AttributeOwner::Parameter(ty) => ty,
        AttributeOwner::Result(ty) => {
            ensure!(
                op,
                !PARAMETERS_ONLY.contains(&short),
                "has `{name}` on a result, but that is for parameters"
            );
            ty
        }
        _ if short == "data_layout" => return check_data_layout(op, value),
        _ => return Ok(()),
    };
    let Some((payload, subject)) = rule_of(short) else { return Ok(()) };
    let (fits, wanted) = match payload {
        Payload::Unit => (value == Attr::UNIT, "no value"),
        Payload::Integer => (value.is::<IntegerAttr>(ctx), "an integer"),
        Payload::Type => (value.is::<TypeAttr>(ctx), "a type"),
    };
    ensure!(op, fits, "needs {wanted} for `{name}`, but has `{}`", op.show(value));
    let (fits, wanted) = match subject {
        Subject::Any => return Ok(()),
        Subject::Integer => (ty.is_integer(), "integers"),
        Subject::Pointer => (ty.is::<PointerType>(ctx), "pointers"),
    };
    // A type of another dialect may yet be lowered to one that fits.
    let may_fit = fits || !is_compatible_throughout(ctx, ty);
    ensure!(op, may_fit, "has `{name}` on `{}`, but that is for {wanted}", op.show(ty));
    Ok(())
}

fn check_data_layout(op: OpRef<'_>, value: Attr) -> VerifyResult {
    let Some(text) = String::view(op.ctx(), value).map(ToString::to_string) else {
        return Err(op.error("needs a string as its `llvm.data_layout`"));
    };
    match text.split('-').find(|part| !text.is_empty() && is_specification(part) != Some(true)) {
        Some(part) => {
            Err(op.error(format_args!("has `{part}` in its `llvm.data_layout`, which LLVM cannot read")))
        }
        None => Ok(()),
    }
}

/// Whether a part of LLVM's description of a data layout, such as `i64:64`, is valid. `None` says no too.
fn is_specification(part: &str) -> Option<bool> {
    let numbers = |text: &str| -> Option<Vec<u32>> {
        let number =
            |digits: &str| digits.parse().ok().filter(|&number| number < 1 << 24 && !digits.starts_with('+'));
        text.split(':').map(number).collect()
    };
    let is_alignment = |bits: u32| bits >= 8 && bits.is_power_of_two() && bits < 1 << 16;
    let are_alignments = |list: &[u32]| {
        matches!(list.len(), 1 | 2) && list.is_sorted() && list.iter().copied().all(is_alignment)
    };
    let (kind, rest) = part.split_at_checked(1)?;
    Some(match kind {
        "e" | "E" => rest.is_empty(),
        "s" => true,
        "m" => matches!(rest, ":e" | ":l" | ":o" | ":m" | ":w" | ":x" | ":a"),
        "A" | "G" | "P" => numbers(rest)?.len() == 1,
        "S" => matches!(numbers(rest)?[..], [bits] if bits == 0 || is_alignment(bits)),
        "F" => matches!(numbers(rest.strip_prefix(['i', 'n'])?)?[..], [bits] if is_alignment(bits)),
        "n" => !numbers(rest.strip_prefix("i:").unwrap_or(rest))?.contains(&0),
        "i" | "f" | "v" => match numbers(rest)?[..] {
            [8, required, ..] if kind == "i" && required != 8 => false,
            [size, ref alignments @ ..] => size > 0 && are_alignments(alignments),
            [] => false,
        },
        "a" => {
            let list = numbers(rest.strip_prefix('0').unwrap_or(rest).strip_prefix(':')?)?;
            are_alignments(&Vec::from_iter(list.into_iter().map(|bits| if bits == 0 { 8 } else { bits })))
        }
        "p" => {
            let (space, rest) = rest.split_once(':')?;
            let space = space.trim_start_matches(['u', 'e']).split('(').next()?;
            let list = numbers(rest)?;
            (space.is_empty() || numbers(space).is_some())
                && matches!(list.len(), 2..=4)
                && list[0] > 0
                && are_alignments(&list[1..list.len().min(3)])
                && list.get(3).is_none_or(|index| (1..=list[0]).contains(index))
        }
        _ => false,
    })
}
