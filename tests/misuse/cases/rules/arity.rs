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
    Add(x, steps = 0) => x; // mistake
    Add(x, _, _, steps = 1) => x; // mistake
    Add(x, const 0, steps = 2) => Add(x); // mistake
}

fn main() {}
