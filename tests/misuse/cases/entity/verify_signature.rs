use opweave::prelude::*;

fn is_good(tile: &Tile, _: &Context) -> bool {
    tile.rows > 0
}

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "t.tile", verify = is_good)]
pub struct Tile {
    rows: u32,
}

pub fn user(ctx: &Context, tile: Tile) -> Type {
    ctx.ty(tile)
}

fn main() {}
