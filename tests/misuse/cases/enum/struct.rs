use opweave::prelude::*;

#[derive(Enum)]
pub struct Mode {}

fn main() {}
