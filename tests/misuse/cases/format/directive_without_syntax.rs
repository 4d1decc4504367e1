use opweave::prelude::*;

#[derive(Directive)]
pub struct Count {
    pub number: AttrField<i64>,
}

fn main() {}
