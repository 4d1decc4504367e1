//! Lets a dialect check the attributes that bear its name on the ops of any dialect.

use super::VerifyResult;
use crate::attrs::{Attr, Name};
use crate::ir::OpRef;
use crate::types::Type;

/// What an attribute is attached to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AttributeOwner {
    /// The op, as a discardable attribute.
    Op,
    /// A parameter of this type, of the function that the op defines.
    Parameter(Type),
    /// A result of this type, of the function that the op defines.
    Result(Type),
}

/// Checks an attribute, given its whole name: see [`Dialect::verifies_attributes`](crate::Dialect::verifies_attributes).
pub type AttributeCheck = fn(op: OpRef<'_>, owner: AttributeOwner, name: &str, value: Attr) -> VerifyResult;

pub(crate) fn check(op: OpRef<'_>, owner: AttributeOwner, entries: &[(Name, Attr)]) -> VerifyResult {
    let ctx = op.ctx();
    for dialect in ctx.loaded() {
        let Some((namespace, check)) = dialect.namespace.zip(dialect.attribute_check) else { continue };
        for &(name, value) in entries {
            let name = name.text(ctx);
            if name.strip_prefix(namespace.as_bytes()).is_some_and(|rest| rest.starts_with(b".")) {
                check(op, owner, &String::from_utf8_lossy(name), value)?;
            }
        }
    }
    Ok(())
}
