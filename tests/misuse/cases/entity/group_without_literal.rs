use opweave::prelude::*;

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "t.tile", format = "`<` ($rows^)? `rows` `>`")]
pub struct Tile {
    rows: u32,
}

pub fn user(ctx: &Context, tile: Tile) -> Type {
    ctx.ty(tile)
}

fn main() {}
