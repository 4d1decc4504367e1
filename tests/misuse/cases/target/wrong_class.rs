use opweave::prelude::*;
use opweave::target::{Feature, Predicate, has};

pub enum True16 {}
pub enum Other {}

opweave::slots! {
    struct Control {
        subtarget: Predicate,
        true16: Predicate<True16>,
    }
}

const IS_NEW: Predicate = Predicate::new("IsNew", has(Feature::new("new")));

#[derive(Op)]
#[op(name = "t.add", requires = Control { true16: IS_NEW, ..Control::ANY })] // mistake
pub struct Add {}

// Even the true value of another class is refused.
#[derive(Op)]
#[op(name = "t.sub", requires = Control { true16: Predicate::<Other>::TRUE, ..Control::ANY })] // mistake
pub struct Sub {}

fn main() {}
