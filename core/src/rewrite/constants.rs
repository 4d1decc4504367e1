//! Keeps one op for each constant at the start of its function.

use foldhash::HashMap;

use crate::Builder;
use crate::attrs::Attr;
use crate::dialect::namespace_of;
use crate::ir::{Block, BlockRef, Ir, Op, OpRef, Value};
use crate::schema::Traits;
use crate::types::Type;

/// The constants at the start of each block that [`insertion_block`](Self::insertion_block) gives.
pub(crate) struct ConstantPool {
    root: Op,
    known: HashMap<(Block, Attr, Type), Op>,
}

impl ConstantPool {
    pub(crate) fn new(root: Op) -> Self {
        Self { root, known: HashMap::default() }
    }

    /// The outermost entry block around `op` whose values it is certain to be allowed to use.
    fn insertion_block(&self, op: OpRef<'_>) -> Option<Block> {
        let is_boundary = |op: OpRef<'_>| op.id() == self.root || op.may_have(Traits::ISOLATED);
        let outermost = op.ancestors().find(|op| op.parent().is_none_or(is_boundary))?;
        outermost.block()?.region()?.entry().map(BlockRef::id)
    }

    fn find<'ir>(&self, ir: &'ir Ir<'_>, key: (Block, Attr, Type)) -> Option<OpRef<'ir>> {
        let op = ir.op(*self.known.get(&key).filter(|&&op| ir.contains(op))?);
        let is_unchanged = op.block()?.id() == key.0 && op.constant_value() == Some(key.1);
        (is_unchanged && op.type_of(op.results().at(0)) == key.2).then_some(op)
    }

    /// The value of a constant, for the place of `user`.
    pub(crate) fn get(&mut self, ir: &mut Ir<'_>, user: Op, value: Attr, ty: Type) -> Option<Value> {
        let user = ir.op(user);
        let key = (self.insertion_block(user)?, value, ty);
        if let Some(known) = self.find(ir, key) {
            return known.results().first();
        }
        let (dialect, user) = (namespace_of(user.schema().name()), user.id());
        let mut builder = Builder::before(ir, user);
        builder.go_to_start(key.0);
        builder.materialize(dialect, value, ty)
    }

    /// Moves a constant op to its insertion block, or replaces it by an equal one there.
    pub(crate) fn add(&mut self, ir: &mut Ir<'_>, id: Op) -> Option<()> {
        let op = ir.op(id);
        let result = op.results().first().filter(|_| op.results().len() == 1 && op.operands().is_empty())?;
        let key = (self.insertion_block(op)?, op.constant_value()?, op.type_of(result));
        match self.find(ir, key) {
            Some(pooled) if pooled == op => return Some(()),
            Some(pooled) if pooled.signature() == op.signature() => {
                let value = pooled.results().at(0);
                ir.replace_op(id, &[value]);
                return Some(());
            }
            Some(_) => {}
            None => drop(self.known.insert(key, id)),
        }
        let is_pooled = |other: OpRef<'_>| {
            let constant = other.constant_value().zip(other.results().types().next());
            constant.is_some_and(|(value, ty)| self.known.get(&(key.0, value, ty)) == Some(&other.id()))
        };
        if op.block()?.id() != key.0 || !op.previous().is_none_or(is_pooled) {
            let first = ir.block(key.0).first_op()?.id();
            ir.move_before(id, first);
        }
        Some(())
    }
}
