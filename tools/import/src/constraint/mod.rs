//! Translates the constraints of ODS by the structure of their predicates.
//!
//! A predicate becomes a [`Term`]. What is C++ in it is left out, so that the constraint allows more than the original
//! and never less. A long term gets a name, which is that of ODS if it has one.

mod buildable;
mod leaves;
mod predicate;
mod term;

use std::collections::HashMap;

pub(crate) use self::leaves::is_shaped_class;
pub(crate) use self::predicate::source;
pub(crate) use self::term::Term;
use crate::dialect::Importer;
use crate::entity::Sigil;
use crate::names::without_prefix;
use crate::records::Record;
use crate::remaining::Notes;

/// A longer constraint is declared under a name, if ODS has one for it.
const LONGEST_UNNAMED: usize = 32;
/// A longer one is declared under a name in any case.
const LONGEST_INLINE: usize = 64;

#[derive(Default)]
pub(crate) struct NamedConstraints<'r> {
    /// The named constraints of ODS that lose nothing, by their code.
    of_ods: HashMap<String, Record<'r>>,
    /// The names of those that the crate declares, by their code.
    names: HashMap<String, String>,
    pub(crate) declared: Vec<Declaration>,
}

/// One line of a `constraint!`.
pub(crate) struct Declaration {
    pub(crate) name: String,
    pub(crate) sigil: Sigil,
    pub(crate) description: Option<String>,
    pub(crate) code: String,
}

impl<'r> Importer<'r> {
    pub(crate) fn find_named_constraints(&mut self) {
        for record in self.records.of_class("TypeConstraint") {
            let term = self.whole_term(record, Sigil::Type);
            let is_in_dialect = record.name().contains('_');
            if !record.is_anonymous() && term.is_known() {
                let known = self.constraints.of_ods.entry(term.simplified().code()).or_insert(record);
                if is_in_dialect && !known.name().contains('_') {
                    *known = record;
                }
            }
        }
    }

    pub(crate) fn whole_term(&self, constraint: Record<'r>, sigil: Sigil) -> Term {
        let exact = self.built_type(&constraint.cpp("builderCall")).filter(|_| sigil == Sigil::Type);
        match (exact, constraint.record("predicate")) {
            (Some(text), _) => self.exactly(&text),
            (_, Some(predicate)) => self.predicate(predicate, sigil, 0).guarded(false),
            _ => Term::ANY,
        }
    }

    /// What is known of a constraint. The rest goes into `notes`.
    pub(crate) fn term(&mut self, constraint: Record<'r>, sigil: Sigil, notes: &mut Notes) -> Term {
        let term = self.whole_term(constraint, sigil);
        self.known(term, notes)
    }

    pub(crate) fn known(&mut self, term: Term, notes: &mut Notes) -> Term {
        let mut lost = Vec::new();
        let term = term.without_unknown(&mut lost).simplified();
        for code in lost {
            let class = crate::cpp::captures!(r"isa<([\w:]+(?:Type|Attr))>\(\$_self\)", &code);
            self.lacks_entities |=
                class.is_some_and(|[class]| self.is_in_namespace(class) && !self.is_abstract(class));
            notes.add_predicate(&code);
        }
        term
    }

    /// The constraint of a field, unless that allows anything. `source` and `hint` serve if it needs a name.
    pub(crate) fn constraint(
        &mut self,
        term: &Term,
        sigil: Sigil,
        source: Option<Record<'r>>,
        hint: &str,
    ) -> Option<String> {
        if *term == Term::ANY {
            return None;
        }
        let code = self.code(term);
        let is_named = source.is_some_and(|record| !record.is_anonymous());
        let is_long = code.len() > if is_named { LONGEST_UNNAMED } else { LONGEST_INLINE };
        Some(if is_long && !term.is_exact() { self.declare(term, sigil, source, hint) } else { code })
    }

    /// The code of a term, in which long parts have the names that ODS gives them.
    fn code(&mut self, term: &Term) -> String {
        let full = term.code();
        match self.constraints.of_ods.get(&full) {
            Some(&record) if full.len() > LONGEST_UNNAMED && !term.is_exact() => {
                self.declare(term, Sigil::Type, Some(record), "")
            }
            _ => term.code_with(&mut |part| self.code(part)),
        }
    }

    fn declare(&mut self, term: &Term, sigil: Sigil, source: Option<Record<'r>>, hint: &str) -> String {
        let full = term.code();
        if let Some(name) = self.constraints.names.get(&full) {
            return name.clone();
        }
        let code = term.code_with(&mut |part| self.code(part));
        let own_name = source.filter(|record| !record.is_anonymous()).map(Record::name);
        let own_name = own_name.map(|name| {
            Some(without_prefix(name)).filter(|rest| rest.starts_with(char::is_alphabetic)).unwrap_or(name)
        });
        let name = self.names.upper(own_name.unwrap_or(hint), "Constraint");
        let summary = source.map_or("", |record| self.docs(record, "summary"));
        let summary = summary.split_whitespace().collect::<Vec<_>>().join(" ");
        // One that ODS pieces together says no more than ours, which is made in the same way.
        let description = Some(summary).filter(|text| (1..=LONGEST_INLINE).contains(&text.len()));
        self.constraints.declared.push(Declaration { name: name.clone(), sigil, description, code });
        self.constraints.names.insert(full, name.clone());
        name
    }
}
