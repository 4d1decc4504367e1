use opweave::prelude::*;

#[type_interface]
pub trait Plain {}

#[type_interface]
impl<T> Plain for T {}

fn main() {}
