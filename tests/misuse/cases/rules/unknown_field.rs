use opweave::prelude::*;

#[derive(Op)]
#[op(name = "t.add", traits(commutative))]
struct Add {
    #[operand]
    lhs: Value,
    #[operand]
    rhs: Value,
    #[attr(default)]
    steps: i64,
    #[result(same_as = lhs)]
    result: Inferred,
}

rules! {
    Add(x, _, stepz = n) if n > 1 => x;
}

fn main() {}
