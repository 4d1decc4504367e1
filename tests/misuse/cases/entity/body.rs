use opweave::entity::Body;
use opweave::prelude::*;

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "t.unmarked", format = "`<` $name (`,` $inner^)? `>`")]
struct Unmarked {
    name: String,
    inner: Body<Type>, // mistake
}

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "t.note", format = "`<` $name (`,` $inner^)? `>`")]
struct Note {
    name: String,
    #[param(body)]
    inner: Body<Attr>, // mistake
}

fn main() {}
