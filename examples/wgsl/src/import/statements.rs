//! Statements. An `if` that no jump leaves is an `scf.if`; all other control flow is that of `shader`.

use naga::{AtomicFunction, Barrier, Statement, SwitchCase, SwitchValue};
use opweave::prelude::*;
use opweave_spirv::shader::{self, AtomicType, Builtin};
use opweave_standard::{func, scf};

use super::{Expr, Imported, Importer};
use crate::behavior::Behaviors;

/// SPIR-V's limit on how deep control flow nests.
const MAX_DEPTH: u32 = 1023;

impl Importer<'_, '_> {
    /// Whether the current block has ended.
    pub(super) fn has_jumped(&self) -> bool {
        self.b.block(self.b.current_block()).terminator().is_some()
    }

    pub(super) fn statements(&mut self, statements: &naga::Block) -> Imported<()> {
        for (statement, &span) in statements.span_iter() {
            if self.has_jumped() {
                break;
            }
            self.locate(span);
            match *statement {
                Statement::Block(ref inner) => self.statements(inner)?,
                Statement::If { condition, ref accept, ref reject } => {
                    self.branch(condition, accept, reject)?
                }
                Statement::Switch { selector, ref cases } => self.switch(selector, cases)?,
                Statement::Loop { ref body, ref continuing, break_if } => {
                    self.repeat(body, continuing, break_if)?
                }
                _ => self.simple_statement(statement)?,
            }
        }
        Ok(())
    }

    /// Kept apart from those that nest, so that the recursion has small frames.
    #[inline(never)]
    fn simple_statement(&mut self, statement: &Statement) -> Imported<()> {
        match *statement {
            Statement::Emit(ref range) => {
                range.clone().try_for_each(|expression| self.value(expression).map(drop))?
            }
            Statement::Break => self.jump(Behaviors::BREAK, shader::Break {}),
            Statement::Continue => self.jump(Behaviors::CONTINUE, shader::Continue {}),
            Statement::Return { value } => self.leave_function(value)?,
            Statement::Kill => _ = self.b.insert(shader::Discard {}),
            Statement::ControlBarrier(memories) => self.barrier(memories)?,
            Statement::Store { pointer, value } => {
                let [pointer, value] = self.values([pointer, value])?;
                match self.pointee(pointer).is::<AtomicType>(self.ctx) {
                    true => _ = Builtin::AtomicStore.call(&mut self.b, &[pointer, value])?,
                    false => _ = self.b.insert(shader::Store::new(value, pointer)),
                }
            }
            Statement::ImageStore { image, coordinate, array_index, value } => {
                self.store_texel(image, coordinate, array_index, value)?
            }
            Statement::Atomic { pointer, fun, value, result } => {
                let old = self.atomic(pointer, fun, value)?;
                self.body.values.extend(result.map(|result| (result, old)));
            }
            Statement::WorkGroupUniformLoad { pointer, result } => {
                self.barrier(Barrier::WORK_GROUP)?;
                let value = self.load(pointer)?;
                self.body.values.insert(result, value);
                self.barrier(Barrier::WORK_GROUP)?;
            }
            Statement::Call { function, ref arguments, result } => {
                let callee = &self.shader.module.functions[function];
                let name = FlatSymbolRef::new(self.ctx, callee.name.as_deref().unwrap_or_default());
                let returned =
                    callee.result.iter().map(|result| self.ty(result.ty)).collect::<Imported<_>>()?;
                let arguments = self.all_values(arguments.iter().copied())?;
                let call = self.b.insert(func::Call::new(name, arguments, returned));
                self.body.values.extend(result.zip(self.b.op(call).results().first()));
            }
            _ => return self.unsupported("statement"),
        }
        Ok(())
    }

    fn jump(&mut self, kind: Behaviors, op: impl OpDef) {
        self.body.jumps |= kind;
        self.b.insert(op);
    }

    fn leave_function(&mut self, value: Option<Expr>) -> Imported<()> {
        let mut values = self.all_values(value)?;
        if let Some(outputs) = self.body.outputs.clone() {
            values.drain(..).for_each(|result| self.store_outputs(result, &outputs));
        }
        match self.body.depth {
            0 => self.jump(Behaviors::RETURN, func::Return { values }),
            _ => self.jump(Behaviors::RETURN, shader::Return { values }),
        }
        Ok(())
    }

    fn barrier(&mut self, memories: Barrier) -> Imported<()> {
        memories.iter().try_for_each(|memory| {
            let builtin = match memory {
                Barrier::WORK_GROUP => Builtin::WorkgroupBarrier,
                Barrier::STORAGE => Builtin::StorageBarrier,
                Barrier::TEXTURE => Builtin::TextureBarrier,
                _ => return self.unsupported("barrier"),
            };
            builtin.call(&mut self.b, &[]).map(drop)
        })
    }

    fn atomic(&mut self, pointer: Expr, function: AtomicFunction, value: Expr) -> Imported {
        let (builtin, comparator) = match function {
            AtomicFunction::Add => (Builtin::AtomicAdd, None),
            AtomicFunction::Subtract => (Builtin::AtomicSub, None),
            AtomicFunction::And => (Builtin::AtomicAnd, None),
            AtomicFunction::InclusiveOr => (Builtin::AtomicOr, None),
            AtomicFunction::ExclusiveOr => (Builtin::AtomicXor, None),
            AtomicFunction::Min => (Builtin::AtomicMin, None),
            AtomicFunction::Max => (Builtin::AtomicMax, None),
            AtomicFunction::Exchange { compare: None } => (Builtin::AtomicExchange, None),
            AtomicFunction::Exchange { compare } => (Builtin::AtomicCompareExchangeWeak, compare),
        };
        let arguments = self.all_values([pointer].into_iter().chain(comparator).chain([value]))?;
        self.call(builtin, &arguments)
    }

    /// A region of one block with the ops that `fill` makes. It lacks a terminator unless they jump.
    fn region(&mut self, fill: impl FnOnce(&mut Self) -> Imported<()>) -> Imported<Region> {
        if self.body.depth == MAX_DEPTH {
            return Err(self.error("control flow nests at most 1023 deep"));
        }
        let region = self.b.create_region();
        let block = self.b.append_block(region, &[]);
        self.body.depth += 1;
        self.at_end_of(block, fill)?;
        self.body.depth -= 1;
        Ok(region)
    }

    /// Ends each block of `op` that has not ended with what `end` gives.
    fn insert_with_yields<Y: OpDef>(&mut self, op: impl OpDef, end: fn() -> Y) {
        let op = self.b.insert(op);
        let blocks = self.b.op(op).regions().iter().filter_map(RegionRef::entry);
        let open: Vec<_> = blocks.filter(|block| block.terminator().is_none()).map(BlockRef::id).collect();
        open.into_iter().for_each(|block| _ = self.at_end_of(block, |this| this.b.insert(end())));
    }

    /// Gives the jumps that leave what `import` makes, which itself is the target of those in `caught`.
    fn catching<T>(
        &mut self,
        caught: Behaviors,
        import: impl FnOnce(&mut Self) -> Imported<T>,
    ) -> Imported<(T, Behaviors)> {
        let before = std::mem::take(&mut self.body.jumps);
        let (imported, leaving) = (import(self)?, self.body.jumps - caught);
        self.body.jumps = before | leaving;
        Ok((imported, leaving))
    }

    fn branch(&mut self, condition: Expr, accept: &naga::Block, reject: &naga::Block) -> Imported<()> {
        let condition = self.value(condition)?;
        let ((then_region, else_region), jumps) = self.catching(Behaviors::empty(), |this| {
            let then_region = this.region(|this| this.statements(accept))?;
            Ok((
                then_region,
                if reject.is_empty() {
                    Region::default()
                } else {
                    this.region(|this| this.statements(reject))?
                },
            ))
        })?;
        match jumps.is_empty() {
            true => self.insert_with_yields(
                scf::If { condition, results: Vec::new(), then_region, else_region },
                || scf::Yield { values: Vec::new() },
            ),
            false => self.insert_with_yields(
                shader::If { condition, then_region, else_region },
                shader::Yield::default,
            ),
        }
        Ok(())
    }

    /// naga writes a case of several values as empty cases that fall into the last.
    fn switch(&mut self, selector: Expr, cases: &[SwitchCase]) -> Imported<()> {
        let mut switch =
            shader::Switch::new(self.value(selector)?, ArrayOf::default(), Region::default(), Vec::new());
        for group in cases.split_inclusive(|case| !case.fall_through) {
            let import = |this: &mut Self| group.iter().try_for_each(|case| this.statements(&case.body));
            let (region, _) = self.catching(Behaviors::BREAK, |this| this.region(import))?;
            let numbers = group.iter().map(|case| match case.value {
                SwitchValue::I32(number) => Some(number),
                SwitchValue::U32(number) => Some(number as i32),
                SwitchValue::Default => None,
            });
            if let Some(numbers) = numbers.collect() {
                switch.cases.0.push(numbers);
                switch.case_regions.push(region);
            } else {
                switch.default_region = region;
            }
        }
        self.insert_with_yields(switch, shader::Yield::default);
        Ok(())
    }

    fn repeat(
        &mut self,
        body: &naga::Block,
        continuing: &naga::Block,
        break_if: Option<Expr>,
    ) -> Imported<()> {
        let mut continues = false;
        let import_body = |this: &mut Self| {
            this.statements(body)?;
            continues = !this.has_jumped() || this.body.jumps.contains(Behaviors::CONTINUE);
            Ok(())
        };
        let (body, _) =
            self.catching(Behaviors::BREAK | Behaviors::CONTINUE, |this| this.region(import_body))?;
        let closed = self.body.closed.len();
        self.body.closed.extend(self.b.region(body).entry().map(BlockRef::id));
        // A continuing block that cannot be reached may use values of dead code, which is not imported.
        let continuing = match !continues || (continuing.is_empty() && break_if.is_none()) {
            true => Region::default(),
            false => self.region(|this| {
                this.statements(continuing)?;
                this.all_values(break_if)?
                    .into_iter()
                    .for_each(|condition| _ = this.b.insert(shader::BreakIf { condition }));
                Ok(())
            })?,
        };
        self.body.closed.truncate(closed);
        self.insert_with_yields(shader::Loop { body, continuing }, shader::Yield::default);
        Ok(())
    }
}
