//! The text of a region that holds one op.

use crate::Directive;
use crate::ir::{OpRef, OpState};
use crate::schema::RegionField;
use crate::text::{DirectiveSyntax, OpParser, ParseResult, Printer, RegionStyle};

/// `{ op }` on one line, without names for the op's results: `custom<WrappedOp>($body)`.
///
/// The `terminator` of the region is implied, and takes those results. Any other region is written in full.
#[derive(Directive, Clone, Copy, Debug)]
pub struct WrappedOp {
    /// A region with `terminator = ...`.
    pub body: RegionField,
}

impl DirectiveSyntax for WrappedOp {
    fn parse(&self, p: &mut OpParser<'_, '_>) -> ParseResult {
        let (region, location) = (p.region(self.body, &[])?, p.location(p.op_start()));
        let Some(terminator) = p.info(self.body.into()).schema.terminator.map(|schema| schema()) else {
            return Ok(());
        };
        let last = p.ir().region(region).only_block().and_then(|block| block.last_op());
        if let Some(last) = last.filter(|last| !std::ptr::eq(last.schema(), terminator)) {
            let (last, operands) = (last.id(), last.results().to_vec());
            let end = p.ir().create_op(&OpState { operands, location, ..OpState::new(terminator) });
            p.ir().move_after(end, last);
        }
        Ok(())
    }

    fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>) {
        let body = op.get(self.body);
        let first =
            body.only_block().filter(|block| block.arguments().is_empty()).and_then(|block| block.first_op());
        let implies_rest = |first: &OpRef<'_>| {
            first.next().is_none_or(|end| {
                end.next().is_none() && end.operands() == first.results() && end.attrs().next().is_none()
            })
        };
        match first.filter(implies_rest) {
            Some(first) => p.text("{ ").operation_text(first).text(" }"),
            None => p.region(body, RegionStyle::FULL),
        };
    }
}
