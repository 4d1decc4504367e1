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
    Add(x: x, _) => x; // mistake
    Add(x, const c) => Add(x, c); // mistake
    sum @ Add(_, poison) => sum; // mistake
}

fn main() {}
