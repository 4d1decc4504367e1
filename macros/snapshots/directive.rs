#[derive(Directive)]
struct Keywords {
    flag: AttrField<bool>,
    yes: &'static str,
}
