#[derive(Type)]
#[ty(name = "toy.tile", format = "`<` $rows (`,` $columns^)? `>`")]
pub struct Tile {
    pub rows: u32,
    #[param(default = 1)]
    pub columns: u32,
}
