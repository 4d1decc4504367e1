#[derive(Group)]
pub struct Threads {
    #[operand(Index, unique)]
    pub counts: Keyed<Device, Value>,
    #[attr(default = 32)]
    pub warp: i64,
}
