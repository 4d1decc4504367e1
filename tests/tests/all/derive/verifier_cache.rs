//! An op that is nearly like one that has passed is still checked.

use std::sync::atomic::{AtomicUsize, Ordering};

use opweave::target::{Feature, Processor};

use super::*;

const WIDE: Feature = Feature::new("wide");
static TARGETED: Dialect =
    Dialect::new("t").processors(&[Processor::new("narrow", &[])]).optional_features(&[WIDE]);

#[derive(Op)]
#[op(name = "t.like", verify)]
pub struct Alike {
    #[operand]
    pub inputs: Vec<Value>,
    #[attr(default)]
    pub step: Option<i64>,
    #[result]
    pub results: Vec<Type>,
}

impl Verify for AlikeRef<'_> {
    fn verify(self) -> VerifyResult {
        ensure!(self, self.inputs().types().all(|ty| ty != Type::F32), "takes no `f32`");
        ensure!(self, self.results().types().all(|ty| ty != Type::F32), "gives no `f32`");
        ensure!(self, self.results().len() <= self.inputs().len(), "gives too much");
        ensure!(self, self.step() != Some(0), "needs a step");
        ensure!(self, self.attr("t.bad").is_none(), "is marked");
        self.step().map_or(Ok(()), |_| self.expect_target("a step", &WIDE))
    }
}

#[derive(Op)]
#[op(name = "t.any_name", traits(symbol))]
pub struct AnyName {
    #[attr]
    pub sym_name: SymbolName,
}

constraint! {
    Short: Attr = "short", |ctx, attr| Name::from_attr(ctx, attr).is_some_and(|name| name.text(ctx).len() < 3);
}

#[derive(Op)]
#[op(name = "t.short_name", traits(symbol))]
pub struct ShortName {
    #[attr(Short)]
    pub sym_name: SymbolName,
}

static CHECKS: AtomicUsize = AtomicUsize::new(0);

#[derive(Op)]
#[op(name = "t.counted", checks(count))]
pub struct Counted {}

fn count(_: OpRef<'_>) -> VerifyResult {
    CHECKS.fetch_add(1, Ordering::Relaxed);
    Ok(())
}

#[derive(Op)]
#[op(name = "t.first", traits(self_contained), checks(comes_first))]
pub struct First {}

#[derive(Op)]
#[op(name = "tt.misspelt")]
pub struct Misspelt {}

fn comes_first(op: OpRef<'_>) -> VerifyResult {
    ensure!(op, op.previous().is_none(), "must come first");
    Ok(())
}

#[test]
fn each_part_of_an_op_counts() {
    let good = r#"%0 = "t.like"(%arg0) <{step = 1}> : (i32) -> i32"#;
    for (bad, message) in [
        (r#""t.like"(%arg2) <{step = 1}> : (f32) -> i32"#, "takes no `f32`"),
        (r#""t.like"(%arg0) <{step = 1}> : (i32) -> f32"#, "gives no `f32`"),
        (r#""t.like"() <{step = 1}> : () -> (i32, i32)"#, "gives too much"),
        (r#""t.like"(%arg0) <{step = 0}> : (i32) -> i32"#, "needs a step"),
        (r#""t.like"(%arg0) <{step = 1}> {t.bad} : (i32) -> i32"#, "is marked"),
        (r#""t.like"(%arg0) <{step = 1}> ({}) : (i32) -> i32"#, "takes 0 regions"),
    ] {
        assert_refused(&format!("{good}\n{bad}"), message);
    }
}

#[test]
fn the_name_of_a_symbol_counts_where_something_asks_for_it() {
    let pair = |op, first, second| {
        format!(
            "module {{\n\"{op}\"() <{{sym_name = {first}}}> : () -> ()\n\"{op}\"() <{{sym_name = {second}}}> : () -> ()\n}}"
        )
    };
    assert_refused(&pair("t.any_name", "\"a\"", "1"), "`sym_name` must be");
    assert_refused(&pair("t.any_name", "\"a\"", "\"a\""), "a second time");
    assert_refused(&pair("t.short_name", "\"a\"", "\"long\""), "must be short");
}

#[test]
fn a_new_target_forgets_what_has_passed() {
    let (ctx, text) = (Context::new(&[&TARGETED]), r#""t.like"() <{step = 1}> : () -> ()"#);
    Ir::parse(&ctx, text).unwrap();
    let ctx = ctx.with_target("narrow").unwrap();
    assert!(Ir::parse(&ctx, text).unwrap_err().to_string().contains("not available on `narrow`"));
}

#[test]
fn the_rules_of_other_ops_always_run() {
    Ir::parse(&CTX, &"\"t.counted\"() : () -> ()\n".repeat(5)).unwrap();
    assert_eq!(CHECKS.load(Ordering::Relaxed), 5);
}

#[test]
fn no_trait_makes_the_verifier_skip_a_rule() {
    let errors = Ir::parse(&CTX, &"\"t.first\"() : () -> ()\n".repeat(2)).unwrap_err();
    assert!(errors.to_string().contains("must come first"), "{errors}");
}

#[test]
fn an_op_that_the_context_does_not_know_is_refused() {
    let ctx = Context::new(&[&DIALECT]);
    let refusal = |build: &dyn Fn(&mut Builder<'_, '_>)| {
        let mut ir = Ir::new(&ctx);
        build(&mut ir.builder());
        ir.verify().unwrap_err().to_string()
    };
    let misspelt = refusal(&|b| _ = b.insert(Misspelt {}));
    assert!(
        misspelt.contains("`tt`, which is not loaded") && misspelt.contains("did you mean `t`?"),
        "{misspelt}"
    );
    let unregistered = |name| refusal(&|b| _ = b.insert_op(&opweave::ir::OpState::unregistered(&ctx, name)));
    assert!(unregistered("x.op").contains("is not defined by a loaded dialect"));
    assert!(unregistered("t.first").contains("its dialect defines it"));

    #[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
    #[ty(name = "tt.token")]
    struct Token;
    let nested = Attr::array(&ctx, [ctx.ty(Token).to_attr(&ctx)]);
    let typed = refusal(&|b| {
        let root = b.root().id();
        b.set_attr(root, "x.y", Some(nested));
    });
    assert!(typed.contains("uses `tt.token`, which belongs to the dialect `tt`"), "{typed}");
}

#[test]
fn more_kinds_than_are_remembered() {
    let op = |step| format!("\"t.like\"() <{{step = {step}}}> : () -> ()\n");
    let text: String = (1..20_000).chain([0]).map(op).collect();
    assert_eq!(Ir::parse(&Context::new(&[&DIALECT]), &text).unwrap_err().len(), 1);
}
