//! A dialect that takes the place of another of its name, and one whose types are only partly declared.

use opweave::prelude::*;

mod first {
    use super::*;

    pub static DIALECT: Dialect = Dialect::new("twin").defined_in(module_path!()).unknown_entities();

    #[derive(Op)]
    #[op(name = "twin.both", format = "`first` attr-dict")]
    pub struct Both {}
}

mod first_of_all {
    use super::*;

    pub static DIALECT: Dialect = Dialect::new("twin");

    #[derive(Op)]
    #[op(name = "twin.both", format = "`second` attr-dict")]
    pub struct Both {}

    #[derive(Op)]
    #[op(name = "twin.other")]
    pub struct Other {}
}

#[test]
fn only_the_ops_of_its_module_are_loaded() {
    let ctx = Context::new(&[&first_of_all::DIALECT, &first::DIALECT]);
    let mut ir = Ir::parse(&ctx, "twin.both first").unwrap();
    assert!(ctx.op_named("twin.other").is_none());
    let body = ir.body().id();
    Builder::at_end(&mut ir, body).insert(first_of_all::Both {});
    assert!(ir.verify().unwrap_err().to_string().contains("belongs to another dialect `twin`"));
}

#[test]
fn unknown_types_pass_through_but_unknown_ops_do_not() {
    let ctx = Context::new(&[&first::DIALECT]);
    Ir::parse(&ctx, "twin.both first {a = !twin.later<4>, b = #twin.soon}").unwrap();
    Ir::parse(&ctx, "\"twin.typo\"() : () -> ()").unwrap_err();
}
