//! The parts of a loop's text that a format cannot express.

use opweave::prelude::*;
use opweave::text::RegionStyle;
use opweave::types::OpaqueType;

use crate::{Combined, Loop};

/// The `parallel` of `combined(parallel)`.
#[derive(Directive)]
pub(super) struct CombinedWith {
    kind: AttrField<Option<Combined>>,
}

const OUTER_HALVES: [(Combined, &str); 3] = [
    (Combined::KernelsLoop, "kernels"),
    (Combined::ParallelLoop, "parallel"),
    (Combined::SerialLoop, "serial"),
];

impl DirectiveSyntax for CombinedWith {
    fn parse(&self, p: &mut OpParser<'_, '_>) -> ParseResult {
        let found = OUTER_HALVES.iter().find(|(_, keyword)| p.eat(keyword));
        let (kind, _) = found.ok_or_else(|| p.expected_here("`kernels`, `parallel` or `serial`"))?;
        p.set(self.kind, Some(*kind));
        Ok(())
    }

    fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>) {
        let kind = op.get(self.kind);
        if let Some((_, keyword)) = OUTER_HALVES.iter().find(|&&(other, _)| Some(other) == kind) {
            p.text(keyword);
        }
    }
}

/// `control(%i : index) = (%lower : index) to (...) step (...) { ... }`, or only the region.
#[derive(Directive)]
pub(super) struct Control {
    body: RegionField,
    lower: OperandField<Vec<Value>>,
    upper: OperandField<Vec<Value>>,
    step: OperandField<Vec<Value>>,
}

impl DirectiveSyntax for Control {
    fn parse(&self, p: &mut OpParser<'_, '_>) -> ParseResult {
        // Empty lists are stored only to print the bytes of `mlir-opt`, which refuses a loop with variables of
        // unregistered types. Such a loop comes back as its compiler wrote it.
        let mut types = [Loop::PRIVATE, Loop::FIRSTPRIVATE, Loop::REDUCTION]
            .into_iter()
            .flat_map(|field| p.types_of(field));
        if types.any(|ty| ty.is::<OpaqueType>(p.ctx())) {
            p.drop_empty_arrays(Loop::GANG);
        }
        let mut variables = Vec::new();
        if p.eat("control") {
            p.expect("(")?;
            p.each_comma(|p| p.typed_argument(false).map(|variable| variables.push(variable)))?;
            p.expect(")")?;
            for (keyword, field) in [("=", self.lower), ("to", self.upper), ("step", self.step)] {
                p.expect(keyword)?;
                p.expect("(")?;
                let start = p.mark();
                p.operands(field)?;
                if p.operand_count(field) != variables.len() {
                    return Err(p.error_at(start, "expected one value for each induction variable"));
                }
                p.expect(":")?;
                p.each_comma(|p| p.field_type(field).map(drop))?;
                p.expect(")")?;
            }
        }
        p.region(self.body, &variables).map(drop)
    }

    fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>) {
        let body = op.get(self.body);
        if !body.arguments().is_empty() {
            p.text("control(")
                .list(body.arguments(), |p, value| p.value(value).text(" : ").ty(op.type_of(value)));
            for (before, field) in [(") = (", self.lower), (") to (", self.upper), (")  step (", self.step)] {
                p.text(before).field(op, field).text(" : ").field_types(op, field);
            }
            p.text(") ");
        }
        p.region(body, RegionStyle::BODY);
    }
}
