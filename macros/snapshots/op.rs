/// Adds to a value.
#[derive(Op)]
#[op(name = "toy.add", traits(pure), format = "$lhs (`,` $rhs^)? attr-dict `:` type($lhs)")]
pub struct Add {
    /// The value.
    #[operand(Integer)]
    pub lhs: Value,
    /// What to add, if not one.
    #[operand(same_as = lhs)]
    pub rhs: Option<Value>,
    /// The sum.
    #[result(same_as = lhs)]
    pub sum: Inferred,
}
