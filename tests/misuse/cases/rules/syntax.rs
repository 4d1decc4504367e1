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
    Add(x, 0) => x; // mistake
    Add(x, const a + 1) => x; // mistake
    #[benfit(2)] // mistake
    Add(x, x) => x;
    Add(x, y) -> x; // mistake
}

fn main() {}
