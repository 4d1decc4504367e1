#[derive(Attr)]
#[attr(name = "toy.clamp", format = "`<` struct(params) `>`", verify = is_ordered)]
pub struct Clamp {
    pub min: Option<i64>,
    pub max: i64,
}
