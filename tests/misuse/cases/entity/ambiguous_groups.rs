use opweave::prelude::*;

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "t.tile", format = "`<` $a (`,` $b^)? (`,` $c^)? `>`")]
pub struct Tile {
    a: u32,
    b: Option<u32>,
    c: Option<u32>,
}

pub fn user(ctx: &Context, tile: Tile) -> Type {
    ctx.ty(tile)
}

fn main() {}
