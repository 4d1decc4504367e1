//! What [`derive(Op)`](macro@crate::Op) says of an op, and how others ask for it.

use super::{FieldSchema, OpSchema, SyntaxRef, Traits};
use crate::effects::Effects;
use crate::ir::OpRef;
use crate::target::{Predicate, Requirement};
use crate::verify::VerifyResult;
use crate::verify::hooks::Hooks;

/// What `#[op(...)]` and the fields of a struct say.
#[derive(Clone, Copy)]
pub struct OpDeclaration {
    /// The name with its dialect.
    pub name: &'static str,
    /// The doc comment.
    pub doc: &'static str,
    /// The fields, in order.
    pub fields: &'static [FieldSchema],
    /// The traits.
    pub traits: Traits,
    /// What it does to memory that no operand or result refers to.
    pub effects: Effects,
    /// The ops that it may be directly inside. Any, if there is none.
    pub parents: &'static [fn() -> &'static OpSchema],
    /// The dialect whose ops may leave out their prefix in its regions.
    pub default_dialect: &'static str,
    /// Its custom text.
    pub syntax: SyntaxRef,
    /// Its format as it was written, for references. Empty if it has none.
    pub format: &'static str,
    /// Rules that it shares with other ops.
    pub checks: &'static [fn(OpRef<'_>) -> VerifyResult],
    /// Its own rules.
    pub verify: Option<Hooks>,
    /// What the target must have.
    pub requires: &'static dyn Requirement,
}

impl OpDeclaration {
    /// Nothing but a name.
    pub const fn named(name: &'static str) -> Self {
        Self {
            name,
            doc: "",
            fields: &[],
            traits: Traits::empty(),
            effects: Effects::empty(),
            parents: &[],
            default_dialect: "",
            syntax: SyntaxRef::STANDARD,
            format: "",
            checks: &[],
            verify: None,
            requires: &<Predicate>::TRUE,
        }
    }
}

impl OpSchema {
    /// The doc comment of its struct.
    pub fn doc(&self) -> &'static str {
        self.declaration.doc
    }

    /// Its format as it was written, if it has one.
    pub fn format(&self) -> Option<&'static str> {
        Some(self.declaration.format).filter(|format| !format.is_empty())
    }

    /// What it does to memory that no operand or result refers to.
    pub fn effects(&self) -> Effects {
        self.declaration.effects
    }

    /// The ops that it may be directly inside. Any, if there is none.
    pub fn parents(&self) -> impl Iterator<Item = &'static Self> + use<> {
        self.declaration.parents.iter().map(|parent| parent())
    }

    /// What the target must have.
    pub fn requires(&self) -> &'static dyn Requirement {
        self.declaration.requires
    }
}
