/// Unrolls loops.
#[derive(Pass)]
#[pass(name = "unroll", local)]
pub struct Unroll {
    /// How many copies to make.
    pub max_copies: u32,
}
