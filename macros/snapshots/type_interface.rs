#[type_interface]
pub trait Area {
    fn area(&self) -> u32;
}

#[type_interface]
impl Area for Tile {
    fn area(&self) -> u32 {
        self.rows * self.columns
    }
}
