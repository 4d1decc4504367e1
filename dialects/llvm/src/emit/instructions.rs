//! The instructions other than calls. Most have the name of their op.

use std::fmt::{self, Display};

use opweave::attrs::BStr;
use opweave::prelude::*;
use opweave::schema::{Enumeration, Flags};

use super::attributes::flags;
use super::function::Body;
use super::spelling::{address_space, align, commas, put_int, quoted, when};
use super::{Emitted, no_text_for, put};
use crate::llvm::*;

pub(super) fn no_wrap(gep: GepRef<'_>) -> impl Display {
    let set = gep.no_wrap();
    let signed =
        if set.contains(NoWrap::Inbounds) { " inbounds" } else { when(set.contains(NoWrap::Nusw), " nusw") };
    fmt::from_fn(move |f| write!(f, "{signed}{}", when(set.contains(NoWrap::Nuw), " nuw")))
}

/// The flags of an op on floats. LLVM takes them only where a float is given or compared.
pub(super) fn fastmath(op: OpRef<'_>) -> impl Display {
    let ctx = op.ctx();
    let has_floats = || op.is::<FCmp>() || op.results().types().any(|ty| is_float(ctx, ty.element(ctx)));
    let set = op.attr("fastmathFlags").and_then(|attr| Flags::<FastMath>::view(ctx, attr));
    flags(set.filter(|_| has_floats()).unwrap_or_default())
}

/// All flags that arithmetic and casts may have, each after a space.
fn put_flags(out: &mut String, op: OpRef<'_>) {
    for (name, value) in op.properties() {
        match &**name {
            b"isExact" => out.push_str(" exact"),
            b"isDisjoint" => out.push_str(" disjoint"),
            b"nonNeg" => out.push_str(" nneg"),
            b"fastmathFlags" => put!(out, "{}", fastmath(op)),
            b"overflowFlags" => {
                let numbered = || Flags::from_bits(value.to_i64(op.ctx())? as u64);
                put!(
                    out,
                    "{}",
                    flags(Flags::<Overflow>::view(op.ctx(), value).or_else(numbered).unwrap_or_default())
                );
            }
            _ => {}
        }
    }
}

/// The scope and the ordering of an atomic access, each after a space.
fn atomic(scope: Option<&BStr>, ordering: Ordering) -> impl Display {
    fmt::from_fn(move |f| {
        scope.map_or(Ok(()), |scope| write!(f, " syncscope({})", quoted(scope)))?;
        if ordering == Ordering::NotAtomic { Ok(()) } else { write!(f, " {}", ordering.name()) }
    })
}

fn access_flags(ordering: Ordering, is_volatile: bool) -> impl Display {
    fmt::from_fn(move |f| {
        write!(f, "{}{}", when(ordering != Ordering::NotAtomic, " atomic"), when(is_volatile, " volatile"))
    })
}

/// Some names of cases begin with `_`, since C++ has them as keywords.
fn bare(case: impl Enumeration) -> &'static str {
    case.name().trim_start_matches('_')
}

impl<'ir> Body<'_, 'ir> {
    fn all_typed(&self, values: Values<'ir>) -> impl Display {
        commas(values.iter().map(|value| self.typed(value)))
    }

    /// Writes what follows the name of the result.
    pub(super) fn instruction(&self, out: &mut String, op: OpRef<'ir>) -> Emitted {
        let name = op
            .schema()
            .name()
            .strip_prefix("llvm.")
            .filter(|_| op.is_registered())
            .ok_or_else(|| no_text_for(op))?;
        let written = match name {
            "call" | "invoke" | "call_intrinsic" | "inline_asm" => self.call(out, op),
            "landingpad" => return op.cast().map_or(Ok(()), |pad| self.landing_pad(out, pad)),
            _ if name.starts_with("intr.") => self.intrinsic(out, op, &name["intr.".len()..]),
            _ => self
                .on_values(out, op, name)
                .or_else(|| self.on_memory(out, op, name))
                .or_else(|| self.terminator(out, op, name)),
        };
        written.ok_or_else(|| no_text_for(op))
    }

    fn on_values(&self, out: &mut String, op: OpRef<'ir>, name: &str) -> Option<()> {
        let operands = op.operands();
        match name {
            "add" | "sub" | "mul" | "sdiv" | "udiv" | "srem" | "urem" | "shl" | "ashr" | "lshr" | "and"
            | "or" | "xor" | "fadd" | "fsub" | "fmul" | "fdiv" | "frem" | "icmp" | "fcmp" => {
                out.push_str(name);
                put_flags(out, op);
                op.cast::<ICmpRef<'_>>().inspect(|compare| put!(out, " {}", compare.predicate().name()));
                op.cast::<FCmpRef<'_>>().inspect(|compare| put!(out, " {}", bare(compare.predicate())));
                put!(out, " {}, {}", self.typed(operands.at(0)), self.value(operands.at(1)));
            }
            "addrspacecast" | "bitcast" | "fpext" | "fptosi" | "fptoui" | "fptrunc" | "inttoptr"
            | "ptrtoint" | "sext" | "sitofp" | "trunc" | "uitofp" | "zext" => {
                out.push_str(name);
                put_flags(out, op);
                put!(out, " {} to {}", self.typed(operands.at(0)), self.type_of(op.results().at(0)));
            }
            "fneg" | "freeze" | "select" | "extractelement" | "insertelement" => {
                put!(out, "{name}{} {}", fastmath(op), self.all_typed(operands));
            }
            "extractvalue" | "insertvalue" => match Vec::<i64>::view(op.ctx(), op.attr("position")?)? {
                [] => put!(out, "select i1 true, {0}, {0}", self.typed(operands.last()?)),
                position => put!(out, "{name} {}, {}", self.all_typed(operands), commas(position)),
            },
            "shufflevector" => {
                let shuffle = op.cast::<ShuffleVectorRef<'_>>()?;
                let mask_type = op.type_of(shuffle.result()).with_element(op.ctx(), Type::I32);
                put!(out, "{name} {}, {} ", self.all_typed(operands), self.module.types.of(mask_type));
                let lane = |&lane: &i64| if lane < 0 { "i32 poison".into() } else { format!("i32 {lane}") };
                match shuffle.mask().iter().all(|&lane| lane == 0) {
                    true => out.push_str("zeroinitializer"),
                    false => put!(out, "<{}>", commas(shuffle.mask().iter().map(lane))),
                }
            }
            _ => return None,
        }
        Some(())
    }

    fn on_memory(&self, out: &mut String, op: OpRef<'ir>, name: &str) -> Option<()> {
        let (types, operands) = (&self.module.types, self.all_typed(op.operands()));
        match name {
            "alloca" => {
                let op = op.cast::<AllocaRef<'_>>()?;
                let space = op.type_as::<PointerType>(op.result()).address_space;
                put!(
                    out,
                    "{name}{} {}, {operands}",
                    when(op.inalloca(), " inalloca"),
                    types.of(op.element())
                );
                put!(out, "{}{}{}", align(op.alignment()), when(space != 0, ","), address_space(space));
            }
            "getelementptr" => {
                let op = op.cast::<GepRef<'_>>()?;
                put!(out, "{name}{} {}, {}", no_wrap(op), types.of(op.element()), self.typed(op.base()));
                op.indices().for_each(|index| match index {
                    Mixed::Static(index) => put!(out, ", i32 {index}"),
                    Mixed::Dynamic(value) => put!(out, ", {}", self.typed(value)),
                });
            }
            "load" => {
                let op = op.cast::<LoadRef<'_>>()?;
                put!(
                    out,
                    "{name}{} {}, {operands}",
                    access_flags(op.ordering(), op.volatile()),
                    self.type_of(op.result())
                );
                put!(out, "{}{}", atomic(op.syncscope(), op.ordering()), align(op.alignment()));
            }
            "store" => {
                let op = op.cast::<StoreRef<'_>>()?;
                put!(out, "{name}{} {operands}", access_flags(op.ordering(), op.volatile()));
                put!(out, "{}{}", atomic(op.syncscope(), op.ordering()), align(op.alignment()));
            }
            "atomicrmw" => {
                let op = op.cast::<AtomicRmwRef<'_>>()?;
                put!(out, "{name}{} {} {operands}", when(op.volatile(), " volatile"), bare(op.update()));
                put!(out, "{}{}", atomic(op.syncscope(), op.ordering()), align(op.alignment()));
            }
            "cmpxchg" => {
                let op = op.cast::<CmpXchgRef<'_>>()?;
                put!(
                    out,
                    "{name}{}{} {operands}",
                    when(op.weak(), " weak"),
                    when(op.volatile(), " volatile")
                );
                let orderings = (atomic(op.syncscope(), op.success_ordering()), op.failure_ordering().name());
                put!(out, "{} {}{}", orderings.0, orderings.1, align(op.alignment()));
            }
            "fence" => {
                let op = op.cast::<FenceRef<'_>>()?;
                put!(out, "{name}{}", atomic(op.syncscope(), op.ordering()));
            }
            "va_arg" => put!(out, "{name} {operands}, {}", self.type_of(op.results().at(0))),
            _ => return None,
        }
        Some(())
    }

    fn terminator(&self, out: &mut String, op: OpRef<'ir>, name: &str) -> Option<()> {
        let first = op.operands().first().map(|value| self.typed(value));
        match (name, first) {
            ("return", None) => out.push_str("ret void"),
            ("return", Some(value)) => put!(out, "ret {value}"),
            ("resume", Some(exception)) => put!(out, "{name} {exception}"),
            ("unreachable", _) => out.push_str(name),
            ("br", _) => put!(out, "br {}", self.target(op, 0)),
            ("cond_br", Some(condition)) => {
                put!(out, "br {condition}, {}, {}", self.target(op, 0), self.target(op, 1))
            }
            ("indirectbr", Some(address)) => {
                put!(
                    out,
                    "{name} {address}, [{}]",
                    commas((0..op.successors().len()).map(|index| self.target(op, index)))
                );
            }
            ("switch", Some(flag)) => {
                put!(out, "{name} {flag}, {} [", self.target(op, 0));
                let values = op.cast::<SwitchRef<'_>>()?.case_values().and_then(DenseElements::ints);
                // LLVM allows no second case for a value.
                let mut seen = foldhash::HashSet::default();
                for (index, value) in values.into_iter().flatten().enumerate() {
                    require(seen.insert(value.clone()))?;
                    put!(out, "\n    i{} ", value.width());
                    put_int(out, &value);
                    put!(out, ", {}", self.target(op, index + 1));
                }
                out.push_str("\n  ]");
            }
            _ => return None,
        }
        Some(())
    }

    fn landing_pad(&self, out: &mut String, op: LandingPadRef<'ir>) -> Emitted {
        put!(out, "landingpad {}{}", self.type_of(op.result()), when(op.cleanup(), " cleanup"));
        for clause in op.clauses() {
            let kind = if op.type_of(clause).is::<ArrayType>(op.ctx()) { "filter" } else { "catch" };
            put!(out, " {kind} {} {}", self.type_of(clause), self.module.computed(clause, *op)?);
        }
        Ok(())
    }
}
