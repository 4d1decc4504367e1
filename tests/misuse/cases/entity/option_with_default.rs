use opweave::prelude::*;

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "t.tile", format = "`<` struct(params) `>`")]
pub struct Tile {
    #[param(default = Some(1))]
    rows: Option<u32>,
}

pub fn user(ctx: &Context, tile: Tile) -> Type {
    ctx.ty(tile)
}

fn main() {}
