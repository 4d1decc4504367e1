//! Copies the symbols of a module without their code, for local passes to look up.

use crate::effects::CallableRef;
use crate::ir::{Block, Builder, Ir, Mapping, Op, OpRef, OpState};
use crate::schema::Traits;
use crate::symbols::Outline;

/// Stands for code that a local pass cannot see. It is unregistered, so it may do anything.
const HIDDEN_CODE: &str = "opweave.hidden_code";

pub(super) fn of<'c>(module: &Ir<'c>) -> Outline<'c> {
    let mut copier = Copier {
        outline: module.empty_copy(),
        hidden: OpState::unregistered(module.ctx(), HIDDEN_CODE),
        pending: Vec::new(),
    };
    copier.pending.extend(symbols_in(module.body().ops(), copier.outline.body().id()));
    // A queue keeps the symbols of each table in their order.
    while !copier.pending.is_empty() {
        for (symbol, table) in std::mem::take(&mut copier.pending) {
            let copy = copier.copy(symbol);
            let hidden_code =
                copier.outline.block(table).last_op().filter(|_| table != copier.outline.body().id());
            match hidden_code.map(OpRef::id) {
                Some(end) => copier.outline.move_before(copy, end),
                None => copier.outline.move_to_end(copy, table),
            }
        }
    }
    Outline::new(copier.outline)
}

fn symbols_in<'ir>(
    ops: impl Iterator<Item = OpRef<'ir>>,
    table: Block,
) -> impl Iterator<Item = (OpRef<'ir>, Block)> {
    ops.filter(|op| op.symbol_name().is_some()).map(move |op| (op, table))
}

struct Copier<'ir, 'c> {
    outline: Ir<'c>,
    hidden: OpState,
    /// The symbols that are left to copy, each with the block that its copy goes to.
    pending: Vec<(OpRef<'ir>, Block)>,
}

impl<'ir> Copier<'ir, '_> {
    fn copy(&mut self, symbol: OpRef<'ir>) -> Op {
        let holds_code = symbol.cast::<CallableRef<'_>>().is_some() || symbol.may_have(Traits::SYMBOL_TABLE);
        let is_at_top = symbol.parent().is_some_and(|table| table.parent().is_none());
        let uses_no_outer_value = is_at_top || symbol.has(Traits::ISOLATED) && symbol.operands().is_empty();
        if uses_no_outer_value && !holds_code {
            return self.outline.import_op(symbol.ir(), symbol, &mut Mapping::default());
        }
        let mut header = OpState::of(symbol);
        header.successors.clear();
        if !header.operands.is_empty() {
            let source = OpState { result_types: symbol.operands().types().collect(), ..self.hidden.clone() };
            let source = self.outline.create_op(&source);
            header.operands = self.outline.op(source).results().to_vec();
        }
        let copy = self.outline.create_op(&header);
        for (position, region) in symbol.regions().iter().enumerate() {
            let Some(entry) = region.entry() else { continue };
            let block = self.outline.append_block(self.outline.op(copy).region(position).id(), &[]);
            for argument in entry.arguments().iter().map(|argument| symbol.ir().value(argument)) {
                self.outline.add_argument(block, argument.ty(), argument.location());
            }
            Builder::at_end(&mut self.outline, block).insert_op(&self.hidden);
            if symbol.may_have(Traits::SYMBOL_TABLE) {
                self.pending.extend(symbols_in(region.ops(), block));
            }
        }
        copy
    }
}
