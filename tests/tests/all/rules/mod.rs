//! `rules!`: what a rule matches and builds, and what the check finds.

mod checking;
mod matching;

use opweave::prelude::*;
use opweave::target::{Feature, Processor};

const FAST: Feature = Feature::new("fast");
const PROCESSORS: &[Processor] = &[Processor::new("slow", &[]), Processor::new("quick", &[FAST])];

static DIALECT: Dialect = Dialect::new("eq").depends_on(&[&opweave_standard::DIALECT]).processors(PROCESSORS);

#[derive(Enum, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[attr(name = "eq.side")]
pub enum Side {
    #[default]
    Left,
    Right,
}

/// One field of each kind.
#[derive(Op)]
#[op(name = "eq.pack", traits(pure), format = "`(` $items `)` (`or` $spare^)? attr-dict")]
pub struct Pack {
    #[operand(I32)]
    pub items: Vec<Value>,
    #[operand(I32)]
    pub spare: Option<Value>,
    #[attr(default)]
    pub size: Option<i64>,
    #[attr(unit)]
    pub tight: bool,
    #[result(I32)]
    pub result: Inferred,
}

#[derive(Op)]
#[op(name = "eq.sides", traits(pure))]
pub struct Sides {
    #[operand(I32)]
    pub inputs: Keyed<Side, Value>,
    #[result(I32)]
    pub result: Inferred,
}

#[op_interface]
pub trait Copies<'ir> {
    fn is_exact(self) -> bool;
}

#[derive(Op)]
#[op(name = "eq.copy", traits(pure), format = "$input attr-dict `:` type($input)")]
pub struct CopyOf {
    #[operand]
    pub input: Value,
    #[attr(unit)]
    pub lossy: bool,
    #[result(same_as = input)]
    pub result: Inferred,
}

#[op_interface]
impl<'ir> Copies<'ir> for CopyOfRef<'ir> {
    fn is_exact(self) -> bool {
        !self.lossy()
    }
}

#[derive(Op)]
#[op(name = "eq.twice", traits(pure), requires = FAST, format = "$input attr-dict")]
pub struct Twice {
    #[operand(I32)]
    pub input: Value,
    #[result(I32)]
    pub result: Inferred,
}

semantics! {
    CopyOfRef => |op, [a]: [ApInt; 1]| if op.lossy() { &a & &ApInt::new(a.width(), -2) } else { a };
    TwiceRef => |_, [a]: [ApInt; 1]| &a + &a;
}

fn context() -> Context {
    Context::new(&[&DIALECT, &opweave_vector::DIALECT])
}
