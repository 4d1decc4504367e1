//! Gives a symbol another name, wherever it is named.

use foldhash::HashMap;

use super::SymbolTables;
use super::references::{paths_in_text, scopes_of};
use crate::Context;
use crate::attrs::{Attr, Name, SymbolRef};
use crate::diagnostic::Diagnostic;
use crate::entity::{Child, Replacer};
use crate::ir::{Ir, Op, OpRef, PartChange};

impl Ir<'_> {
    /// Renames a symbol, and changes every reference to it: in attributes, types and locations, at any depth, and in
    /// paths that go through it. It takes time in proportion to the size of the module.
    ///
    /// It fails, and changes nothing, if the name is taken or if the text of an unregistered type or attribute may name
    /// the symbol. A local pass sees too little of the module for it.
    ///
    /// ```
    /// # use opweave::prelude::*;
    /// let ctx = Context::new(&[]).allow_unregistered(true);
    /// let mut ir = Ir::parse(&ctx, r#"module @old {}  "t.use"() {of = [@old::@f]} : () -> ()"#)?;
    /// ir.rename_symbol(ir.body().first_op().unwrap().id(), "new")?;
    /// assert!(ir.to_string().contains("[@new::@f]"));
    /// # Ok::<(), Diagnostics>(())
    /// ```
    pub fn rename_symbol(&mut self, symbol: impl Into<Op>, name: impl AsRef<[u8]>) -> Result<(), Diagnostic> {
        let (symbol, name) = (self.op(symbol), Name::new(self.ctx(), name.as_ref()));
        let refusal = |why| symbol.error(format_args!("cannot be renamed to `{}`: {why}", symbol.show(name)));
        match symbol.symbol_name() {
            None => return Err(refusal("it is no symbol")),
            Some(old) if old == name => return Ok(()),
            Some(_) if self.outline.is_some() => {
                return Err(refusal("a local pass cannot see all its users"));
            }
            Some(_) => {}
        }
        if let Some(other) = symbol.parent().and_then(|table| SymbolTables::default().lookup_in(table, name))
        {
            return Err(refusal("that name is taken").note_at(
                self.ctx(),
                other.location(),
                "by this symbol",
            ));
        }
        let (changes, symbol) = (changed_references(symbol, name)?, symbol.id());
        changes.into_iter().for_each(|change| self.change_part(change));
        self.set_attr(symbol, "sym_name", Some(name.attr()));
        self.forget_symbols();
        Ok(())
    }
}

fn changed_references(symbol: OpRef<'_>, name: Name) -> Result<Vec<PartChange>, Diagnostic> {
    let (ctx, in_text) = (symbol.ctx(), &std::cell::Cell::new(None));
    let (mut replacers, mut changes) = (HashMap::default(), Vec::new());
    for user in symbol.ir().root().walk() {
        // An op's attributes name symbols of the table around it, and its block arguments are inside it.
        let mut replace = |scope: OpRef<'_>, part| {
            let scope = scopes_of(symbol.ir().op(scope.id())).next().unwrap_or(symbol.ir().root());
            let replacer = replacers.entry(scope.id()).or_insert_with(|| {
                let mut renaming = Renaming { symbol, name, scope, tables: SymbolTables::default() };
                Replacer::new(ctx, move |part| {
                    in_text.set(in_text.get().or(renaming.is_named_in_text(part).then_some(part)));
                    renaming.renamed(ctx, part.as_attr()?).map(Child::from)
                })
            });
            replacer.child(part)
        };
        changes.extend(user.part_changes(|part, is_inside| {
            replace(if is_inside { user } else { user.parent().unwrap_or(user) }, part)
        })?);
        if let Some(part) = in_text.get() {
            let error = symbol.error("cannot be renamed, since unregistered text may name it");
            return Err(error.note_at(
                ctx,
                user.location(),
                format_args!("this op holds `{}`", ctx.show(part)),
            ));
        }
    }
    Ok(changes)
}

/// The renaming, as the ops in one symbol table see it.
struct Renaming<'ir> {
    symbol: OpRef<'ir>,
    name: Name,
    scope: OpRef<'ir>,
    tables: SymbolTables,
}

impl Renaming<'_> {
    fn renamed(&mut self, ctx: &Context, attr: Attr) -> Option<Attr> {
        let path = attr.get::<SymbolRef>(ctx)?;
        // An unregistered op that lacks the name may be no table at all.
        let mut tries = scopes_of(self.scope).map(|scope| (scope, self.tables.along(scope, path)));
        let (_, found) = tries.find(|(scope, found)| !found.is_empty() || scope.is_registered())?;
        let mut path = path.clone();
        match found.iter().position(|&op| op == self.symbol)? {
            0 => path.root = self.name,
            position => path.nested[position - 1] = self.name,
        }
        Some(ctx.attr(path))
    }

    /// Nothing says in which table unregistered text looks a name up.
    fn is_named_in_text(&mut self, part: Child) -> bool {
        let paths = paths_in_text(self.scope.ctx(), part).unwrap_or_default();
        let scopes = scopes_of(self.scope);
        paths
            .iter()
            .any(|path| scopes.clone().any(|scope| self.tables.along(scope, path).contains(&self.symbol)))
    }
}
