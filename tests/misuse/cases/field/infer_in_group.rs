use opweave::prelude::*;

#[derive(Group)]
pub struct Shared {
    #[result(infer = any)]
    x: Inferred,
}

pub fn any(_: OpRef<'_>) -> Result<Type, Diagnostic> {
    Ok(Type::I1)
}

fn main() {}
