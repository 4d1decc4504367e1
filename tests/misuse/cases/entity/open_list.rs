use opweave::prelude::*;

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "t.tile")]
pub struct Tile {
    sizes: Vec<u32>,
    element: Type,
}

pub fn user(ctx: &Context, tile: Tile) -> Type {
    ctx.ty(tile)
}

fn main() {}
