//! Named types that refer to themselves. A body is set for good, so each test has a context of its own.

use opweave::entity::{Body, Child, Replacer};

use super::*;

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "t.struct", format = "`<` $name (`,` ` ` `(` $members^ `)`)? `>`", alias = Self::alias)]
struct Struct {
    name: String,
    #[param(body)]
    members: Body<Vec<Type>>,
}

impl Struct {
    fn declare(ctx: &Context, name: &str) -> Type {
        ctx.ty(Self { name: name.into(), members: Body::default() })
    }

    fn define(ctx: &Context, name: &str, members: Vec<Type>) -> Result<Type, Diagnostic> {
        ctx.define(Self { name: name.into(), members: Body::new(members) })
    }

    fn alias(&self, _: &Context) -> Option<String> {
        self.name.strip_prefix("aliased_").map(String::from)
    }
}

fn context() -> Context {
    Context::new(&[&DIALECT]).allow_unregistered(true)
}

const NODE: &str = r#"!t.struct<"node", (i32, !t.pointer<!t.struct<"node">>)>"#;

#[test]
fn a_type_holds_itself() {
    let ctx = context();
    let node = Type::parse(&ctx, NODE).unwrap();
    let members = node.get::<Struct>(&ctx).unwrap().members.get().unwrap();
    assert_eq!(members[1].get::<Pointer>(&ctx).unwrap().pointee, node);
    assert_eq!(Child::from(node).walk(&ctx).count(), 3);
    // The text of a part depends on where it stands, however often it is printed.
    for _ in 0..3 {
        assert_eq!(ctx.show(node).to_string(), NODE);
        assert_eq!(ctx.show(members[1]).to_string(), format!("!t.pointer<{NODE}>"));
    }
}

#[test]
fn a_body_is_set_once_and_may_come_late() {
    let ctx = context();
    let holder = ctx.ty(opweave::types::TupleType(vec![Struct::declare(&ctx, "late")]));
    (0..3).for_each(|_| assert_eq!(ctx.show(holder).to_string(), r#"tuple<!t.struct<"late">>"#));
    let late = Struct::define(&ctx, "late", Vec::new()).unwrap();
    assert_eq!(ctx.show(holder).to_string(), r#"tuple<!t.struct<"late", ()>>"#);
    assert_eq!(Struct::define(&ctx, "late", Vec::new()).unwrap(), late);
    assert!(Struct::define(&ctx, "late", vec![Type::I1]).is_err());
    let error = Type::parse(&ctx, r#"!t.struct<"late", (i1)>"#).unwrap_err();
    assert_eq!(
        error.error().text,
        r#"a type of this name has another body already: `!t.struct<"late", ()>`"#
    );
}

#[test]
fn of_racing_threads_one_sets_the_body() {
    let ctx = &context();
    let define = |width| move || Struct::define(ctx, "raced", vec![Type::int(width)]).is_ok();
    let outcomes = std::thread::scope(|scope| {
        [1, 2, 3, 4].map(|width| scope.spawn(define(width))).map(|thread| thread.join().unwrap())
    });
    assert_eq!(outcomes.iter().filter(|&&has_won| has_won).count(), 1);
}

#[test]
fn types_that_hold_each_other_read_back_in_a_new_context() {
    for (a, b) in [("a", "b"), ("aliased_a", "b"), ("a", "aliased_b"), ("aliased_a", "aliased_b")] {
        let (ctx, fresh) = (context(), context());
        let inner =
            format!(r#"!t.struct<"{b}", (!t.struct<"{a}">, !t.record<"r", true, !t.struct<"{b}">>)>"#);
        let text = format!(r#""x.op"() : () -> (!t.struct<"{a}", ({inner})>, !t.struct<"{b}">)"#);
        let printed = Ir::parse(&ctx, &text).unwrap().to_string();
        assert_eq!(Ir::parse(&fresh, &printed).unwrap().to_string(), printed);
        for name in [a, b] {
            let [before, after] = [&ctx, &fresh].map(|ctx| ctx.show(Struct::declare(ctx, name)).to_string());
            assert_eq!(before, after);
        }
    }
}

#[test]
fn a_second_body_is_blamed_on_the_later_line_of_a_long_file() {
    let line = |number| {
        let width = if number == 9000 { 16 } else { 8 };
        let name = if number % 4500 == 0 && number > 0 { "clash" } else { "common" };
        format!("\"x.op\"() {{pad = \"{:080}\"}} : () -> !t.struct<\"{name}\", (i{width})>\n", 0)
    };
    let text: String = (0..12_000).map(line).collect();
    for threaded in [false, true] {
        let errors = Ir::parse(&context().threaded(threaded), &text).map(drop).unwrap_err().to_string();
        assert!(errors.contains(":9001:") && errors.contains("(i8)"), "{errors}");
    }
}

#[test]
fn a_long_chain_of_bodies_is_printed_on_any_stack() {
    let ctx = context();
    for number in 0..1500 {
        let next = Struct::declare(&ctx, &(number + 1).to_string());
        Struct::define(&ctx, &number.to_string(), vec![next]).unwrap();
    }
    assert_eq!(ctx.show(Struct::declare(&ctx, "0")).to_string().matches("!t.struct").count(), 1501);
}

#[test]
fn a_new_body_takes_a_new_name() {
    let ctx = context();
    let untouched = r#"!t.struct<"other", (i1, !t.struct<"other">)>"#;
    let text = format!(r#"tuple<!t.struct<"list", ({NODE}, !t.struct<"list">)>, {untouched}>"#);
    let ty = Type::parse(&ctx, &text).unwrap();
    let widen = |part| (part == Type::I32.into()).then_some(Type::I64.into());
    let error = Replacer::new(&ctx, widen).ty(ty).unwrap_err();
    assert!(error.error().text.contains("`Replacer::renaming`"));
    let rename =
        |old: Type| Struct::declare(&ctx, &format!("wide_{}", old.get::<Struct>(&ctx).unwrap().name));
    let wide = Replacer::new(&ctx, widen).renaming(rename).ty(ty).unwrap();
    let expected = text.replace("i32", "i64").replace("node", "wide_node").replace("list", "wide_list");
    assert_eq!((ctx.show(wide).to_string(), ctx.show(ty).to_string()), (expected, text));
}

#[test]
fn a_fresh_context_has_forgotten_all_bodies() {
    let (ctx, other) = (context(), r#"!t.struct<"node", (f32)>"#);
    Type::parse(&ctx, NODE).unwrap();
    assert!(Type::parse(&ctx, other).is_err());
    let fresh = ctx.fresh();
    assert_eq!(fresh.show(Type::parse(&fresh, other).unwrap()).to_string(), other);
    assert!(fresh.allows_unregistered());
}
