//! What no loaded dialect defines: where it passes through, and the aliases inside it.

use opweave::entity::Replacer;
use opweave::ir::Mapping;
use opweave::prelude::*;
use opweave::testing::reads_back;

static PARTIAL: Dialect = Dialect::new("part").partial();

#[derive(Op)]
#[op(name = "part.known", format = "attr-dict")]
struct Known;

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "part.width")]
struct Width {
    bits: u8,
}

fn context() -> Context {
    Context::new(&[&PARTIAL, &opweave_kernel::DIALECT, &opweave_toy::DIALECT, &opweave_gcn::DIALECT])
}

/// An op, a type and an attribute that the dialect does not define, in each spelling.
fn strangers(dialect: &str) -> [String; 5] {
    let held = |entity: String| format!("module attributes {{x.a = {entity}}} {{\n}}");
    [
        format!("\"{dialect}.linear_transform\"() : () -> ()"),
        held(format!("!{dialect}.cipher<4x?>")),
        held(format!("!{dialect}<\"quoted\">")),
        held(format!("#{dialect}.ring<7> : i32")),
        held(format!("#{dialect}<layout row major>")),
    ]
}

#[track_caller]
fn assert_passes_through(ctx: &Context, text: &str) {
    let ir = Ir::parse(ctx, text).unwrap_or_else(|errors| panic!("{errors}"));
    assert!(ir.to_string().contains(text), "{ir}");
}

#[test]
fn what_our_own_dialects_lack_passes_only_with_the_flag() {
    let (strict, lenient) = (context(), context().allow_unregistered(true));
    for text in ["kernel", "shader", "spv", "toy", "gcn"].into_iter().flat_map(strangers) {
        assert!(Ir::parse(&strict, &text).is_err(), "{text}");
        assert_passes_through(&lenient, &text);
    }
    for text in ["arith", "acc", "builtin"].into_iter().flat_map(strangers) {
        assert!(Ir::parse(&lenient, &text).is_err(), "{text}");
    }
}

#[test]
fn a_partial_dialect_checks_what_it_declares_and_passes_the_rest() {
    let ctx = context();
    strangers("part").iter().for_each(|text| assert_passes_through(&ctx, text));
    assert!(Ir::parse(&ctx, r#""part.known"() : () -> i1"#).is_err());
    assert_eq!(Type::parse(&ctx, "!part<width<8>>").unwrap(), ctx.ty(Width { bits: 8 }));
    assert!(Type::parse(&ctx, "!part.width<800>").is_err());
    assert!(Ir::parse(&ctx, "part.other").unwrap_err().to_string().contains("only in generic form"));
}

fn with_locations(ir: &Ir<'_>) -> String {
    ir.to_text(PrintOptions { locations: true, ..PrintOptions::default() })
}

#[test]
fn aliases_in_locations_are_defined_before_they_are_used() {
    let text = r#"
        #file = #x.file<"a.c">
        #start = loc("a.c":1:1)
        #scope = #x.scope<#file, #start>
        #late = #x.scope<#file>
        "x.a"() : () -> () loc(fused<#x.inlined<#late>>["a.c":2:2])
        "x.b"() : () -> () loc(fused<#scope>["a.c":3:3])
        "x.c"() <{variable = #x.variable<#scope>, at = loc("a.c":4:4)}> : () -> () loc("a.c":4:4)"#;
    let ctx = context().allow_unregistered(true);
    let printed = with_locations(&Ir::parse(&ctx, text).unwrap());
    assert_eq!(with_locations(&Ir::parse(&ctx, &printed).unwrap()), printed);
    let position = |text| printed.find(text).unwrap_or_else(|| panic!("no `{text}` in\n{printed}"));
    assert!(position("#file = ") < position("#scope = ") && position("#scope = ") < position("module"));
    assert!(position("module") < position("#late = ") && position("#late = ") < position("<#late>"));
}

#[test]
fn clones_from_two_files_keep_their_aliases_apart() {
    let ctx = context().allow_unregistered(true);
    let file =
        |number| format!("#0 = {number}\n#n = {number} : i8\n\"x.op\"() {{a = #x.y<#0, #n>}} : () -> ()");
    let (mut ir, other) = (Ir::parse(&ctx, &file(1)).unwrap(), Ir::parse(&ctx, &file(2)).unwrap());
    let copy = ir.import_op(&other, other.body().first_op().unwrap().id(), &mut Mapping::default());
    ir.move_to_end(copy, ir.body().id());
    let printed = ir.to_string();
    for piece in ["#0 = 1", "#_0 = 2", "#n = 1", "#n1 = 2", "#x.y<#0, #n>", "#x.y<#_0, #n1>"] {
        assert!(printed.contains(piece), "no `{piece}` in\n{printed}");
    }
    reads_back(&ir).unwrap();
}

#[test]
fn two_names_for_one_part_give_one_type() {
    let text = r#"!a = i8
        !b = i8
        %0 = "x.def"() : () -> !x.t<!a>
        "x.use"(%0) : (!x.t<!b>) -> ()"#;
    let ctx = context().allow_unregistered(true);
    let ir = Ir::parse(&ctx, text).unwrap();
    let ty = ir.body().first_op().unwrap().results().types().next().unwrap();
    let wide = Replacer::new(&ctx, |part| (part == Type::I8.into()).then_some(Type::I16.into())).ty(ty);
    assert_eq!(ctx.show(wide.unwrap()).to_string(), "!x.t<i16>");
}

#[test]
fn a_symbol_that_is_named_through_aliases_is_in_use() {
    let text = r#"#callee = @used
        #inner = #x.inner<#callee, @also_used>
        func.func private @used()
        func.func private @also_used()
        func.func private @unused()
        "x.op"() {a = #x.outer<#inner>} : () -> ()"#;
    let ctx = context().allow_unregistered(true);
    let mut ir = Ir::parse(&ctx, text).unwrap();
    Pipeline::new().then(opweave::transforms::SymbolDce).run(&mut ir).unwrap();
    let printed = ir.to_string();
    assert!(printed.contains("private @used") && printed.contains("private @also_used"), "{printed}");
    assert!(!printed.contains("@unused"), "{printed}");
}
