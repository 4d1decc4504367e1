//! Finds the operations that symbols name.

pub(crate) mod references;
mod rename;
mod text;

use std::sync::Arc;

use foldhash::{HashMap, HashMapExt};
use smallvec::SmallVec;

use crate::attrs::{Name, SymbolRef};
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op, OpRef, OpView, RegionRef};
use crate::schema::{Traits, WellKnown};

/// Who may refer to a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    /// Anything, also outside the IR.
    Public,
    /// Only what is in its own table.
    Private,
    /// Anything in the IR.
    Nested,
}

impl OpRef<'_> {
    /// The name that this op defines, if it has a `sym_name`.
    #[inline]
    pub fn symbol_name(self) -> Option<Name> {
        Name::from_attr(self.ctx(), self.well_known_attr(WellKnown::SymbolName)?)
    }

    /// Who may refer to this op. `None` if its `sym_visibility` is not valid.
    pub fn visibility(self) -> Option<Visibility> {
        let Some(attr) = self.well_known_attr(WellKnown::Visibility) else { return Some(Visibility::Public) };
        match &**Name::from_attr(self.ctx(), attr)?.text(self.ctx()) {
            b"public" => Some(Visibility::Public),
            b"private" => Some(Visibility::Private),
            b"nested" => Some(Visibility::Nested),
            _ => None,
        }
    }
}

impl<'ir> OpRef<'ir> {
    /// The symbol that this op refers to, for folders and patterns, which have no [`SymbolTables`] to keep.
    /// The IR keeps some for them, and indexes anew when those are out of date.
    pub fn resolve_symbol(self, path: &SymbolRef) -> Option<Self> {
        let is_current = |found: &Self| {
            let names = path.nested.iter().rev().chain([&path.root]);
            found.ancestors().zip(names).all(|(op, &name)| op.symbol_name() == Some(name))
        };
        let mut symbols = crate::parallel::lock(&self.ir().symbols);
        symbols.resolve(self, path).filter(is_current).or_else(|| {
            *symbols = SymbolTables::default();
            symbols.resolve(self, path)
        })
    }
}

impl Ir<'_> {
    /// Puts a symbol at the end of the outermost module under a name that no other has, and gives that name. This
    /// indexes the module; for many symbols, or for another table, use [`SymbolTables::insert`].
    pub fn insert_symbol(&mut self, symbol: impl Into<Op>) -> Name {
        SymbolTables::default().insert(self, self.root().id(), symbol)
    }

    /// Drops the tables of [`OpRef::resolve_symbol`].
    pub(crate) fn forget_symbols(&mut self) {
        self.symbols = Default::default();
    }
}

/// The first op with each name. `repeated` gets each later one, and that first one.
fn index<'ir>(table: OpRef<'ir>, mut repeated: impl FnMut(Name, OpRef<'ir>, Op)) -> HashMap<Name, Op> {
    let mut named = SmallVec::<[_; 32]>::new();
    for block in table.regions().iter().flat_map(RegionRef::blocks) {
        block.ops().for_each(|op| op.symbol_name().into_iter().for_each(|name| named.push((name, op))));
    }
    let mut symbols = HashMap::with_capacity(named.len());
    for &(name, op) in &named {
        let first = *symbols.entry(name).or_insert(op.id());
        if first != op.id() {
            repeated(name, op, first);
        }
    }
    symbols
}

/// The symbols of a whole module, for an IR that holds only a part of it.
pub(crate) struct Outline<'c> {
    ir: Ir<'c>,
    symbols: HashMap<Name, Op>,
}

impl<'c> Outline<'c> {
    pub(crate) fn new(ir: Ir<'c>) -> Self {
        Self { symbols: index(ir.root(), |_, _, _| {}), ir }
    }

    pub(crate) fn ir(&self) -> &Ir<'c> {
        &self.ir
    }

    #[inline(never)]
    fn lookup(table: OpRef<'c>, name: Name) -> Option<OpRef<'c>> {
        let outline = table.ir().outline.as_ref().filter(|_| table == table.ir().root())?;
        outline.symbols.get(&name).map(|&op| outline.ir.op(op))
    }
}

/// Looks symbols up, and indexes each table the first time. It sees symbols that are added later only if
/// [`insert`](Self::insert) adds them.
///
/// An unregistered op may define a symbol and may be a table, so look-ups try those too.
/// In a [local pass](crate::pass::LocalPass), a symbol outside the unit lies in another `Ir`: read it through its
/// view.
#[derive(Clone, Debug, Default)]
pub struct SymbolTables {
    /// Nearly all look-ups are in one table.
    first: Option<(Op, Index)>,
    others: HashMap<Op, Index>,
    /// For each name that was taken, the number to try after it next.
    next_suffixes: HashMap<Name, u32>,
}

type Index = Arc<HashMap<Name, Op>>;

impl SymbolTables {
    /// Indexes `table`, and reports the names that it defines twice.
    pub(crate) fn checked(table: OpRef<'_>, errors: &mut Vec<Diagnostic>) -> Self {
        let symbols = index(table, |name, op, first| {
            let error = op.error(format_args!("defines `{}` a second time", op.show(name)));
            errors.push(error.note_at(
                op.ctx(),
                op.ir().op(first).location(),
                "the first definition is here",
            ));
        });
        Self { first: Some((table.id(), symbols.into())), ..Self::default() }
    }

    /// The symbol with this name directly inside `table`.
    #[inline]
    pub fn lookup_in<'ir>(&mut self, table: OpRef<'ir>, name: Name) -> Option<OpRef<'ir>> {
        let symbols = match &self.first {
            Some((first, symbols)) if *first == table.id() => symbols,
            _ => self.index_of(table),
        };
        let found = symbols.get(&name).filter(|&&op| table.ir().contains(op)).map(|&op| table.ir().op(op));
        found.filter(|op| op.parent() == Some(table)).or_else(|| Outline::lookup(table, name))
    }

    #[inline(never)]
    fn index_of(&mut self, table: OpRef<'_>) -> &mut Index {
        let new = || index(table, |_, _, _| {}).into();
        match self.first.get_or_insert_with(|| (table.id(), new())) {
            (first, symbols) if *first == table.id() => symbols,
            _ => self.others.entry(table.id()).or_insert_with(new),
        }
    }

    /// Puts `symbol` at the end of `table`, and gives its name there: the one that it has or, if that is taken, that
    /// with a number such as `_0` after it. These tables see the new symbol, so inserting many takes linear time.
    ///
    /// # Panics
    /// If `symbol` has no `sym_name`, or `table` has no block.
    pub fn insert(&mut self, ir: &mut Ir<'_>, table: Op, symbol: impl Into<Op>) -> Name {
        let (ctx, symbol) = (ir.ctx(), symbol.into());
        let stem = ir.op(symbol).symbol_name().expect("the operation has no `sym_name`");
        let mut name = stem;
        while self.lookup_in(ir.op(table), name).is_some_and(|other| other.id() != symbol) {
            let number = self.next_suffixes.entry(stem).or_default();
            name = Name::new(ctx, [stem.text(ctx), format!("_{number}").as_bytes()].concat());
            *number += 1;
        }
        ir.set_attr(symbol, "sym_name", Some(name.attr()));
        let block = ir.op(table).region(0).entry().expect("the table has no block");
        match block.terminator().map(OpRef::id) {
            Some(end) => ir.move_before(symbol, end),
            None => ir.move_to_end(symbol, block.id()),
        }
        Arc::make_mut(self.index_of(ir.op(table))).insert(name, symbol);
        name
    }

    /// The symbol with this name in the nearest table around `user`.
    pub fn lookup<'ir>(&mut self, user: OpRef<'ir>, name: Name) -> Option<OpRef<'ir>> {
        let mut outer = user;
        loop {
            outer = outer.parent()?;
            if outer.may_have(Traits::SYMBOL_TABLE) {
                let found = self.lookup_in(outer, name);
                if found.is_some() || outer.is_registered() {
                    return found;
                }
            }
        }
    }

    /// The symbol at the end of a path that begins in the nearest table around `user`.
    pub fn resolve<'ir>(&mut self, user: OpRef<'ir>, path: &SymbolRef) -> Option<OpRef<'ir>> {
        let root = self.lookup(user, path.root)?;
        path.nested.iter().try_fold(root, |table, &name| {
            self.lookup_in(Some(table).filter(|table| table.may_have(Traits::SYMBOL_TABLE))?, name)
        })
    }

    /// For a verifier: the symbol that `user` refers to, which must be `what`, such as "a function".
    /// `None` if an unregistered op defines it, since nothing more can be known then.
    pub fn expect<'ir, V: OpView<'ir>>(
        &mut self,
        user: OpRef<'ir>,
        path: &SymbolRef,
        what: &str,
    ) -> Result<Option<V>, Diagnostic> {
        let ctx = user.ctx();
        let shown = || ctx.show(ctx.attr(path.clone()));
        let target = self
            .resolve(user, path)
            .ok_or_else(|| user.error(format_args!("refers to `{}`, which is not defined", shown())))?;
        match target.cast() {
            None if target.is_registered() => Err(user
                .error(format_args!("refers to `{}`, which is not {what}", shown()))
                .note_at(ctx, target.location(), format_args!("it is this `{}`", target.name()))),
            view => Ok(view),
        }
    }
}
