//! What a pass can see and do is the same at every size of module, and on any number of threads.

use std::fmt::Write;
use std::sync::Mutex;

use opweave::effects::{CallLikeRef, CallableRef, Callee};
use opweave::ir::Resource;
use opweave::prelude::*;
use opweave::transforms::{Canonicalize, Cse};
use opweave_standard::func::Func;
use opweave_tests::{DIALECTS, context};

type Work = fn(&mut Ir<'_>, Op) -> PassResult;

#[derive(Pass, Default)]
#[pass(name = "test-on-units", dialect = "never-loaded")]
struct OnUnits {
    position: usize,
}

/// The options of a pass are data, so they name their work by its position here.
static WORKS: Mutex<Vec<Work>> = Mutex::new(Vec::new());

fn register(work: Work) -> usize {
    let mut works = WORKS.lock().unwrap();
    works.push(work);
    works.len() - 1
}

fn do_work(position: usize, ir: &mut Ir<'_>, root: Op) -> PassResult {
    let work = WORKS.lock().unwrap()[position];
    work(ir, root)
}

impl LocalPass for OnUnits {
    fn run_on_unit(&self, unit: &mut Ir<'_>, root: Op) -> PassResult {
        do_work(self.position, unit, root)
    }
}

#[derive(Pass, Default)]
#[pass(name = "test-on-whole", dialect = "never-loaded", local)]
struct OnWhole {
    position: usize,
}

impl Pass for OnWhole {
    fn run(&self, ir: &mut Ir<'_>, root: Op) -> PassResult {
        do_work(self.position, ir, root)
    }
}

fn on_units(work: Work) -> Pipeline {
    Pipeline::new().then(OnUnits { position: register(work) })
}

fn on_whole(work: Work) -> Pipeline {
    Pipeline::new().then(OnWhole { position: register(work) })
}

/// `@caller` calls `@callee`, with `padding` functions and one of `long` ops between them.
fn module(padding: usize, long: usize) -> String {
    let mut text = String::from("module attributes {t.kept} {\nfunc.func @callee() { return }\n");
    for index in 0..padding {
        let body = format!(
            "%c = arith.constant {index} : i32 %a = arith.addi %c, %c : i32 %b = arith.muli %x, %a : i32"
        );
        writeln!(text, "func.func @p{index}(%x: i32) -> i32 {{ {body} return %b : i32 }}").unwrap();
    }
    let long = "\"t.op\"() : () -> ()\n".repeat(long);
    text + &format!("func.func @long() {{ {long} return }}\n")
        + "func.func @caller() { call @callee() : () -> () loc(\"call.c\":1:1) return }\n}\n\
           {-# external_resources: { tool: { flag: true } } #-}"
}

/// Gives what `summary` says after the pipeline, which must be the same however the module is cut.
fn at_every_size(pipeline: impl Fn() -> Pipeline, summary: fn(&Ir<'_>) -> String) -> Result<String, String> {
    let ctx = context();
    let outcomes =
        [(2, 0, None), (2, 0, Some(1)), (1200, 0, None), (300, 5000, None)].map(|(padding, long, size)| {
            let mut ir = Ir::parse(&ctx, &module(padding, long)).unwrap();
            let pipeline = size.into_iter().fold(pipeline(), Pipeline::slice_size);
            pipeline.run(&mut ir).map(|()| summary(&ir)).map_err(|errors| errors.to_string())
        });
    assert!(outcomes.iter().all(|outcome| *outcome == outcomes[0]), "{outcomes:#?}");
    outcomes[0].clone()
}

fn reports(ir: &Ir<'_>) -> String {
    ir.take_reports().iter().map(|report| report.error().text.clone() + "\n").collect()
}

fn say(ir: &Ir<'_>, text: impl std::fmt::Display) -> PassResult {
    ir.remark(Diagnostic::at(None, text));
    Ok(())
}

fn describe_callees(ir: &mut Ir<'_>, root: Op) -> PassResult {
    for call in ir.op(root).walk().filter_map(OpRef::cast::<CallLikeRef<'_>>) {
        let Callee::Symbol(path) = call.target() else { continue };
        let callee = call.resolve_symbol(path).unwrap().cast::<CallableRef<'_>>().unwrap();
        let first = callee.callable_body().unwrap().ops().next().unwrap();
        say(ir, format_args!("may do anything: {}", first.effects().is_all()))?;
    }
    Ok(())
}

#[test]
fn a_local_pass_sees_one_unit_and_the_attributes_and_resources_of_the_module() {
    let look: Work = |ir, _| {
        let has_flag = ir.resources.external[0].1[0].1 == Resource::Bool(true);
        say(ir, format_args!("{} {} {has_flag}", ir.body().ops().count(), ir.root().attr("t.kept").is_some()))
    };
    assert_eq!(at_every_size(|| on_units(look), reports).unwrap(), "1 true true\n");
}

#[test]
fn a_callee_never_looks_like_a_declaration() {
    assert_eq!(at_every_size(|| on_units(describe_callees), reports).unwrap(), "may do anything: true\n");
    let nested = || Pipeline::new().nest::<Func>(on_whole(describe_callees));
    assert_eq!(at_every_size(nested, reports).unwrap(), "may do anything: false\n");
}

#[test]
fn an_edit_to_the_module_is_kept_or_refused() {
    let mark: Work = |ir, root| {
        ir.set_attr(root, "t.new", Some(Attr::UNIT));
        Ok(())
    };
    let is_marked = |ir: &Ir<'_>| ir.root().attr("t.new").is_some().to_string();
    assert_eq!(at_every_size(|| on_whole(mark), is_marked).unwrap(), "true");
    let clear: Work = |ir, _| {
        ir.resources.external.clear();
        Ok(())
    };
    for work in [mark, clear] {
        let errors = at_every_size(|| on_units(work), is_marked).unwrap_err();
        assert_eq!(errors.matches("changed by the local pass `test-on-units`").count(), 1, "{errors}");
    }
}

#[test]
fn an_error_of_every_unit_is_reported_once_and_ends_the_pipeline() {
    let fail_in_caller: Work = |ir, root| match ir.op(root).walk().find_map(OpRef::cast::<CallLikeRef<'_>>) {
        Some(call) => Err(call.error("is forbidden").into()),
        None => Ok(()),
    };
    let fail: Work = |_, _| Err(Diagnostic::at(None, "needs an option").into());
    assert_eq!(at_every_size(|| on_units(fail), reports).unwrap_err(), "error: needs an option");
    let both = || on_units(fail_in_caller).then(OnUnits { position: register(fail) });
    assert_eq!(at_every_size(both, reports).unwrap_err(), "call.c:1:1: error: `func.call` is forbidden");
}

#[test]
fn a_symbol_that_another_unit_needs_is_missed() {
    let erase_callee: Work = |ir, _| {
        let unit = ir.body().first_op().unwrap();
        if unit.symbol_name() == Some(Name::new(ir.ctx(), "callee")) {
            ir.erase(unit.id());
        }
        Ok(())
    };
    let errors = at_every_size(|| on_units(erase_callee).then(Cse), reports).unwrap_err();
    assert!(
        errors.contains("`@callee`, which is not defined") && errors.contains("test-on-units"),
        "{errors}"
    );
}

#[test]
fn a_call_that_a_pass_breaks_is_found() {
    let retarget: Work = |ir, root| {
        if let Some(call) = ir.op(root).walk().find(|op| op.name() == "func.call").map(OpRef::id) {
            ir.set_attr(call, "callee", Some(Attr::parse(ir.ctx(), "@p0")?));
        }
        Ok(())
    };
    for errors in [
        at_every_size(|| on_units(retarget), reports),
        at_every_size(|| on_units(retarget).then(Cse), reports),
    ] {
        assert!(errors.unwrap_err().starts_with("call.c:1:1: error: `func.call`"));
    }
}

#[test]
fn a_nested_pass_cannot_leave_a_dangling_reference() {
    let ctx = context();
    let recipe = r#"module @lib { "acc.private.recipe"() <{sym_name = "r", type = memref<f32>}> ({
        ^bb0(%a: memref<f32>): acc.yield %a : memref<f32> }, {}) {sym_visibility = "private"} : () -> () }"#;
    let user = "func.func @user(%m: memref<f32>) {
        %0 = acc.private varPtr(%m : memref<f32>) recipe(@lib::@r) -> memref<f32>
        acc.parallel private(%0 : memref<f32>) { acc.yield }
        return }";
    let pipeline = Pipeline::parse(&ctx, "builtin.module(builtin.module(symbol-dce))").unwrap();
    let [small, large] = [0, 5000].map(|count| {
        let padding: String = (0..count).map(|index| format!("func.func private @p{index}()\n")).collect();
        let mut ir = Ir::parse(&ctx, &format!("{recipe}\n{padding}{user}")).unwrap();
        let has_succeeded = pipeline.run(&mut ir).is_ok();
        assert_eq!(has_succeeded, ir.verify().is_ok());
        has_succeeded
    });
    assert_eq!(small, large);
}

#[test]
fn earlier_handles_are_void_at_every_size() {
    let ctx = context();
    for (padding, pipeline) in
        [(0, Pipeline::new()), (0, on_whole(|_, _| Ok(()))), (1200, on_units(|_, _| Ok(())))]
    {
        let mut ir = Ir::parse(&ctx, &module(padding, 0)).unwrap();
        let first = ir.body().first_op().unwrap().id();
        pipeline.run(&mut ir).unwrap();
        assert!(!ir.contains(first));
    }
}

#[test]
fn slices_threads_and_an_observer_change_nothing() {
    // Each constant is added to a block argument that folds, in the order of that argument's uses.
    let mut text = module(400, 0).replace("func.func @long() {  return }", "LONG");
    let mut long = String::from(
        "func.func @long(%c: i1) {\n%k = arith.constant 100000 : i32\ncf.cond_br %c, ^a, ^j(%k : i32)\n\
         ^a:\nvector.print %k : i32\ncf.br ^j(%k : i32)\n^j(%p: i32):\n",
    );
    for index in 0..6000 {
        writeln!(long, "%c{index} = arith.constant {index} : i32\n%s{index} = arith.addi %p, %c{index} : i32\nvector.print %s{index} : i32").unwrap();
    }
    text = text.replace("LONG", &(long + "return\n}"));
    let pipeline = || Pipeline::new().then(Cse).nest::<Func>(Pipeline::new().then(Canonicalize::default()));
    let options = PrintOptions { locations: true, ..PrintOptions::default() };
    let result = |threaded, run: &dyn Fn(&mut Ir<'_>) -> PassResult| {
        let ctx = Context::new(DIALECTS).threaded(threaded);
        let mut ir = Ir::parse(&ctx, &text).unwrap();
        let users: Vec<_> = (ir.root().walk().flat_map(|op| op.operands().first()).take(2000).step_by(50))
            .map(|value| ir.value(value).users().map(|user| user.location().place(&ctx)).collect::<Vec<_>>())
            .collect();
        run(&mut ir).unwrap();
        (users, ir.to_text(options))
    };
    let usual = result(true, &|ir| pipeline().run(ir));
    assert!(usual == result(false, &|ir| pipeline().run(ir)), "threads");
    assert!(usual == result(true, &|ir| pipeline().slice_size(1).run(ir)), "slices");
    let observed = |ir: &mut Ir<'_>| {
        let mut count = 0;
        pipeline().run_observed(ir, |_, _, _| count += 1).map(|()| assert_eq!(count, 1 + 403))
    };
    assert!(usual == result(true, &observed), "an observer");
}

#[test]
fn a_host_that_runs_passes_for_ever_stays_bounded() {
    let renew: Work = |ir, _| {
        for old in ir.body().ops().map(OpRef::id).collect::<Vec<_>>() {
            let copy = ir.clone_op(old, &mut Default::default());
            ir.move_before(copy, old);
            ir.erase(old);
        }
        Ok(())
    };
    let ctx = context();
    for pipeline in [on_whole(renew), on_units(renew)] {
        let mut ir = Ir::parse(&ctx, &module(10, 0)).unwrap();
        let (text, size) = (ir.to_string(), ir.op_capacity());
        (0..100).for_each(|_| pipeline.run(&mut ir).unwrap());
        assert!(ir.op_capacity() <= 3 * size, "{} slots for {size} ops", ir.op_capacity());
        assert_eq!(ir.to_string(), text);
    }
}
