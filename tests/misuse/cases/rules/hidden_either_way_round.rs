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
    Add(x, const 0) => x;
    Add(const 0, y) => y;
}

fn main() {}
