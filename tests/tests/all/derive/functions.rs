//! Ops that say `function`.

use opweave::effects::CallableRef;
use opweave::function::Function;
use opweave::text::{ParameterList, RegionStyle};

use super::*;

#[derive(Op)]
#[op(name = "t.routine", function)]
struct Routine {
    #[group]
    function: Function,
}

#[derive(Op)]
#[op(name = "t.finish", traits(terminator, return_like), format = "attr-dict ($values^ `:` type($values))?")]
struct Finish {
    #[operand]
    values: Vec<Value>,
}

#[track_caller]
fn assert_module_is_stable(text: &str) {
    let ir = Ir::parse(&CTX, text).unwrap();
    reads_back(&ir).unwrap();
    assert_eq!(ir.body().first_op().unwrap().to_string(), text);
}

#[test]
fn it_has_the_text_of_func() {
    assert_module_is_stable("t.routine private @f(i32 {x.a}) -> (f32 {x.b})");
    assert_module_is_stable("t.routine @f(%arg0: i32) -> i32 attributes {x.c} {\n  t.finish %arg0 : i32\n}");
}

#[test]
fn it_is_a_callable_symbol() {
    let ir = Ir::parse(&CTX, "t.routine @f(%x: i32) { t.finish }").unwrap();
    let op = ir.body().first_op().unwrap();
    assert!(op.has(Traits::SYMBOL) && op.has(Traits::ISOLATED));
    let callable = op.cast::<CallableRef<'_>>().unwrap();
    assert_eq!(callable.callable_type().inputs, [Type::I32]);
    assert_eq!(callable.callable_body().unwrap().arguments().len(), 1);
}

#[test]
fn it_has_the_checks_of_func() {
    for (text, message) in [
        ("t.routine @f()", "must be `private` or `nested`"),
        ("t.routine private @f(i32 {a})", "a dialect's prefix"),
        ("t.routine private @f() attributes {res_attrs = [{}]}", "for each result"),
        ("t.routine @f() -> i32 { t.finish }", "the results of its function"),
        ("t.routine @f(i32) { t.finish }", "its parameters"),
    ] {
        let errors = Ir::parse(&CTX, text).unwrap_err();
        assert!(errors[0].error().text.contains(message), "{errors}");
    }
}

#[derive(Op)]
#[op(name = "t.entry", function, syntax)]
struct Entry {
    #[group]
    function: Function,
    #[attr(unit)]
    kernel: bool,
}

impl Entry {
    fn parameters() -> ParameterList {
        ParameterList {
            ty: Self::FUNCTION.field(Function::FUNCTION_TYPE).into(),
            arg_attrs: Self::FUNCTION.field(Function::ARG_ATTRS).into(),
            res_attrs: Self::FUNCTION.field(Function::RES_ATTRS).into(),
        }
    }
}

impl OpSyntax for Entry {
    fn parse(p: &mut OpParser<'_, '_>) -> ParseResult {
        p.field(Self::FUNCTION.field(Function::SYM_NAME))?;
        let arguments = Self::parameters().parse(p)?;
        let is_kernel = p.eat("kernel");
        p.set(Self::KERNEL, is_kernel);
        p.region(Self::FUNCTION.field(Function::BODY), &arguments).map(drop)
    }

    fn print(op: EntryRef<'_>, p: &mut Printer<'_>) {
        let function = op.function();
        Self::parameters().print(
            p.text(" ").symbol(function.sym_name()),
            *op,
            Some(function.body().arguments()),
        );
        p.text(if op.kernel() { " kernel " } else { " " }).region(function.body(), RegionStyle::BODY);
    }
}

#[test]
fn it_may_have_a_text_of_its_own() {
    assert_module_is_stable("t.entry @f(%arg0: i32 {x.a}) kernel {\n  t.finish\n}");
}
