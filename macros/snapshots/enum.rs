#[derive(Enum)]
#[attr(name = "toy.device")]
pub enum Device {
    Cpu,
    Gpu,
}

#[derive(Enum)]
#[attr(name = "toy.access", flags = "|")]
pub enum Access {
    None = 0,
    Read = 1,
}
