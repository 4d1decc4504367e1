//! Everything that the macros registered anywhere in the program.
//!
//! `inventory` yields items in no fixed order, so no output may depend on the numbers of ops.

use std::sync::LazyLock;

use crate::entity::Sigil;
use crate::schema::{OpSchema, SyntaxRef};

/// Makes an op known, with the path of the module that declares it.
pub struct OpRegistration(pub &'static OpSchema, pub &'static str);
inventory::collect!(OpRegistration);

/// Makes the text of a dialect's type or attribute known.
pub struct EntityRegistration {
    /// Whether it is a type or an attribute.
    pub sigil: Sigil,
    /// Its name, with the dialect.
    pub name: &'static str,
    /// The path of the module that declares it.
    pub module: &'static str,
    /// How it is written.
    pub syntax: SyntaxRef,
    /// What the reference says of it.
    pub docs: EntityDocs,
}
inventory::collect!(EntityRegistration);

/// The documentation of a type or an attribute.
pub struct EntityDocs {
    /// The doc comment.
    pub doc: &'static str,
    /// The format of what follows the name. Empty if nothing does, or if that is hand-written.
    pub syntax: &'static str,
    /// What each of `parts` is.
    pub part_title: &'static str,
    /// The name and the doc comment of each parameter or case.
    pub parts: &'static [(&'static str, &'static str)],
}

/// Every op of the program. An op's number is its index here plus one; zero stands for unregistered ops.
pub(crate) static OPS: LazyLock<Vec<&'static OpSchema>> = LazyLock::new(|| {
    let ops: Vec<_> = inventory::iter::<OpRegistration>().map(|entry| entry.0).collect();
    for (index, schema) in ops.iter().enumerate() {
        schema.set_number(index as u32 + 1);
    }
    ops
});
