use opweave::prelude::*;

#[op_interface(verify = check)]
pub trait Cost<'ir> {
    fn cost(self) -> u32;
}

fn check(_: OpRef<'_>) -> VerifyResult {
    Ok(())
}

fn main() {}
