//! Runs the checks in order over one isolated op, and over the isolated ops in it.

use smallvec::SmallVec;

use super::cache::{SchemaCache, check_uncached};
use super::checks::Checks;
use super::scan::{OpRange, Scan, Task, WellFormed};
use super::{SymbolUserRef, VerifyResult, traits, uses};
use crate::diagnostic::Diagnostic;
use crate::ir::OpRef;
use crate::limits::{MAX_NESTING, SHALLOW, with_stack};
use crate::parallel;
use crate::schema::Traits;
use crate::symbols::SymbolTables;

/// The uses of the symbols in `op` itself are checked only if `checks_symbol_uses`.
pub(super) fn verify(op: OpRef<'_>, checks_symbol_uses: bool) -> Vec<Diagnostic> {
    SchemaCache::lend(op.ctx(), |cache| {
        let meets_schema = match check_uncached(op, Checks::of(op)) {
            Ok(meets_schema) => meets_schema,
            Err(error) => return vec![error],
        };
        let mut verifier =
            Verifier { skipped_table: (!checks_symbol_uses).then_some(op), ..Verifier::at_depth(0) };
        let is_alone = op.parent().is_none() && op.ir().size() >= parallel::MIN_OPS;
        verifier.check_isolated(WellFormed { op, meets_schema }, is_alone, cache);
        verifier.check_symbol_users(Progress::default(), SymbolTables::default());
        verifier.errors.extend(super::loaded::check_entities(op).err());
        verifier.errors
    })
}

/// Its lists are stacks: an inner isolated op adds to their ends, and takes that away again.
struct Verifier<'ir> {
    scan: Scan<'ir>,
    errors: Vec<Diagnostic>,
    /// The valid ops that refer to symbols, which wait for the symbol table around them.
    symbol_users: Vec<SymbolUserRef<'ir>>,
    /// How many symbols are not known to be valid, so that their users cannot be checked.
    broken_symbols: usize,
    /// The isolated ops that wait for the end of the op around them.
    waiting: Vec<WellFormed<'ir>>,
    /// How many isolated ops lie around the current one.
    depth: u32,
    /// The symbol table whose users are not to be checked.
    skipped_table: Option<OpRef<'ir>>,
}

/// How far a verifier had come when it entered an op.
#[derive(Clone, Copy, Default)]
struct Progress {
    errors: usize,
    symbol_users: usize,
    broken_symbols: usize,
    waiting: usize,
}

impl<'ir> Verifier<'ir> {
    fn at_depth(depth: u32) -> Self {
        let mut scan = Scan::default();
        scan.tasks.reserve(32);
        let (symbol_users, waiting) = (Vec::with_capacity(32), Vec::with_capacity(8));
        Self {
            scan,
            errors: Vec::new(),
            symbol_users,
            broken_symbols: 0,
            waiting,
            depth,
            skipped_table: None,
        }
    }

    /// If the op `is_alone`, it has the threads to itself.
    fn check_isolated(&mut self, isolated: WellFormed<'ir>, is_alone: bool, cache: &mut SchemaCache) {
        if is_alone && isolated.op.ctx().is_threaded() {
            return self.check_isolated_in_parts(isolated, cache);
        }
        let (tasks, users) = (self.scan.tasks.len(), self.scan.dominance_queries.len());
        for range in isolated.op.regions().iter().filter_map(OpRange::whole) {
            self.scan.walk(range, cache);
        }
        if self.accept_shapes(isolated.op) {
            if let Some(progress) = self.enter(isolated) {
                self.run_tasks(tasks, cache);
                self.leave(isolated, progress, cache);
            }
            if self.scan.dominance_queries.len() > users {
                self.errors.append(&mut uses::check(&self.scan.dominance_queries[users..]));
            }
        }
        self.scan.tasks.truncate(tasks);
        self.scan.dominance_queries.truncate(users);
    }

    #[inline(never)]
    fn check_isolated_in_parts(&mut self, isolated: WellFormed<'ir>, cache: &mut SchemaCache) {
        let (ctx, depth) = (isolated.op.ctx(), self.depth);
        let (mut parts, mut dominance_queries) = (Vec::new(), Vec::new());
        let scan = |range| {
            let mut part = Self::at_depth(depth);
            SchemaCache::lend(ctx, |cache| part.scan.walk(range, cache));
            part
        };
        parallel::stream(ctx, isolated.op.regions().iter().flat_map(OpRange::cut), scan, |mut part| {
            self.scan.bad_shapes.append(&mut part.scan.bad_shapes);
            dominance_queries.extend(std::mem::take(&mut part.scan.dominance_queries));
            parts.push(part);
            true
        });
        if !self.accept_shapes(isolated.op) {
            return;
        }
        let check_meaning = || {
            let Some(progress) = self.enter(isolated) else { return };
            let finish = |mut part: Self| {
                SchemaCache::lend(ctx, |cache| part.run_tasks(0, cache));
                part
            };
            parallel::map(ctx, parts, finish).into_iter().for_each(|part| self.absorb(part));
            self.leave(isolated, progress, cache);
        };
        let ((), mut bad_uses) = parallel::join(ctx, check_meaning, || uses::check(&dominance_queries));
        self.errors.append(&mut bad_uses);
    }

    /// Reports the wrong shapes that the scan has found, and says whether there is none.
    #[inline]
    fn accept_shapes(&mut self, isolated: OpRef<'ir>) -> bool {
        let are_right = self.scan.bad_shapes.is_empty();
        if !are_right {
            self.errors.append(&mut self.scan.bad_shapes);
            self.broken_symbols += isolated.walk().skip(1).filter(|op| op.has(Traits::SYMBOL)).count();
        }
        are_right
    }

    fn absorb(&mut self, mut other: Self) {
        self.errors.append(&mut other.errors);
        self.symbol_users.append(&mut other.symbol_users);
        self.waiting.append(&mut other.waiting);
        self.broken_symbols += other.broken_symbols;
    }

    #[inline]
    fn note(&mut self, verdict: VerifyResult) {
        if let Err(error) = verdict {
            self.errors.push(error);
        }
    }

    fn run_tasks(&mut self, from: usize, cache: &mut SchemaCache) {
        let (mut positions, mut entered) = (from..self.scan.tasks.len(), SmallVec::<[Progress; 4]>::new());
        while let Some(position) = positions.next() {
            match self.scan.tasks[position] {
                Task::Leaf(leaf @ WellFormed { op, .. }) => {
                    if self.enter(leaf).is_some() {
                        self.note(Checks::of(op).run_after_regions(op));
                    }
                }
                Task::Isolated(isolated) => self.waiting.push(isolated),
                Task::Enter(owner) => match self.enter(owner) {
                    Some(progress) => entered.push(progress),
                    None => {
                        let is_end = |task| matches!(task, Task::Leave(other) if other.op == owner.op);
                        positions.find(|&position| is_end(self.scan.tasks[position]));
                    }
                },
                Task::Leave(owner) => self.leave(owner, entered.pop().expect("the op was entered"), cache),
                Task::OpenEnd(block) => self.note(traits::check_block_end(block)),
            }
        }
    }

    /// `None` if the op fails, so that its regions are not to be checked.
    #[inline(always)]
    fn enter(&mut self, WellFormed { op, meets_schema }: WellFormed<'ir>) -> Option<Progress> {
        let checks = Checks::of(op);
        let of_schema = if meets_schema { Ok(()) } else { checks.run_of_schema(op) };
        if let Err(error) = of_schema.and_then(|()| checks.run_on_entry(op)) {
            self.broken_symbols += usize::from(op.has(Traits::SYMBOL));
            self.errors.push(error);
            return None;
        }
        if let Some(user) = checks.uses_symbols.then(|| op.cast()).flatten() {
            self.symbol_users.push(user);
        }
        Some(Progress {
            errors: self.errors.len(),
            symbol_users: self.symbol_users.len(),
            broken_symbols: self.broken_symbols,
            waiting: self.waiting.len(),
        })
    }

    fn leave(&mut self, WellFormed { op, .. }: WellFormed<'ir>, progress: Progress, cache: &mut SchemaCache) {
        if self.waiting.len() > progress.waiting {
            self.check_waiting(progress.waiting, cache);
        }
        if self.errors.len() == progress.errors {
            self.note(Checks::of(op).run_after_regions(op));
        }
        if op.has(Traits::SYMBOL_TABLE) {
            let symbols = SymbolTables::checked(op, &mut self.errors);
            if self.skipped_table == Some(op) {
                self.symbol_users.clear();
            }
            self.check_symbol_users(progress, symbols);
        }
    }

    #[inline(never)]
    fn check_waiting(&mut self, from: usize, cache: &mut SchemaCache) {
        let (ir, positions, depth) = (self.waiting[from].op.ir(), from..self.waiting.len(), self.depth + 1);
        let is_worth_threads = depth <= 2 && ir.size() >= parallel::MIN_OPS;
        if is_worth_threads && positions.len() > 1 {
            let waiting = self.waiting.split_off(from);
            let check_batch = |waiting: &[WellFormed<'ir>]| {
                let mut batch = Self::at_depth(depth);
                SchemaCache::lend(ir.ctx(), |cache| {
                    waiting.iter().for_each(|&isolated| batch.check_isolated(isolated, false, cache))
                });
                batch
            };
            let batches = waiting.chunks(waiting.len().div_ceil(parallel::PIECES)).collect();
            return parallel::map(ir.ctx(), batches, check_batch)
                .into_iter()
                .for_each(|batch| self.absorb(batch));
        }
        self.depth = depth;
        // Isolated ops nest through recursion, which moves to a large stack once, if it gets deep.
        with_stack(if depth == SHALLOW { MAX_NESTING } else { 0 }, || {
            positions
                .for_each(|position| self.check_isolated(self.waiting[position], is_worth_threads, cache))
        });
        self.depth = depth - 1;
        self.waiting.truncate(from);
    }

    fn check_symbol_users(&mut self, since: Progress, symbols: SymbolTables) {
        let users = &self.symbol_users[since.symbol_users..];
        let check = |users: &[SymbolUserRef<'ir>], mut symbols| {
            users.iter().filter_map(|op| op.verify_symbols(&mut symbols).err()).collect::<Vec<_>>()
        };
        match users.len() {
            _ if self.broken_symbols > since.broken_symbols => {}
            0 => {}
            1..=parallel::MIN_OPS => self.errors.append(&mut check(users, symbols)),
            many => {
                // Each batch indexes the inner tables that it needs anew, so there are few.
                let batches = users.chunks(many.div_ceil(8).max(parallel::MIN_OPS)).collect();
                let found = parallel::map(users[0].ctx(), batches, |users| check(users, symbols.clone()));
                found.into_iter().for_each(|errors| self.errors.extend(errors));
            }
        }
        self.symbol_users.truncate(since.symbol_users);
    }
}
