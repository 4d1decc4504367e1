/// Unrolls loops.
#[derive(Pass)]
#[pass(name = "unroll")]
pub struct Unroll {
    /// How many copies to make.
    pub max_copies: u32,
}
