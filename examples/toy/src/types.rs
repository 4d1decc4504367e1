//! The dialect's type and attributes.

use opweave::prelude::*;

/// A matrix of integers: `!toy.tile<2, 3>`.
#[derive(Type, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[ty(name = "toy.tile", verify = has_elements)]
pub struct Tile {
    /// Its height.
    pub rows: u32,
    /// Its width.
    pub columns: u32,
}

impl Tile {
    /// How many elements it has.
    pub fn size(self) -> u64 {
        u64::from(self.rows) * u64::from(self.columns)
    }
}

fn has_elements(tile: &Tile, _: &Context) -> Result<(), String> {
    if tile.size() > 0 { Ok(()) } else { Err("a tile needs a row and a column".into()) }
}

constraint! {
    /// Tiles of any size.
    pub AnyTile: Type = "a tile", |ctx, ty| ty.is::<Tile>(ctx);
}

/// The range that results are held to: `#toy.clamp<max = 255>`.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "toy.clamp", format = "`<` struct(params) `>`", verify = is_ordered)]
pub struct Clamp {
    /// The least result.
    #[param(default)]
    pub min: i64,
    /// The greatest result.
    pub max: i64,
}

fn is_ordered(clamp: &Clamp, _: &Context) -> Result<(), String> {
    if clamp.min <= clamp.max { Ok(()) } else { Err("`min` is above `max`".into()) }
}

/// Where code runs: `#toy.device<gpu>`.
#[derive(Enum, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[attr(name = "toy.device")]
pub enum Device {
    /// Wherever nothing more specific is said.
    #[default]
    Any,
    /// The host.
    Cpu,
    /// An accelerator.
    Gpu,
}
