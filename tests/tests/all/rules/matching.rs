use opweave::rewrite::{Conversion, Legality, TypeConverter};
use opweave::rules::RuleSet;
use opweave_standard::arith::*;

use super::*;

fn function(body: &str) -> String {
    format!("func.func @f(%a: i32, %b: i32, %c: i32, %w: i64, %v: vector<2xi8>) {{\n{body}\nreturn\n}}")
}

/// The ops that are left, but for the last two.
fn lines(ir: &Ir<'_>) -> String {
    ir.verify().unwrap();
    let text = ir.root().to_string();
    let lines = text.lines().map(str::trim).skip(2).take_while(|line| *line != "return");
    Vec::from_iter(lines).join("; ")
}

fn rewritten_in<'c>(ctx: &'c Context, rules: &RuleSet, body: &str) -> Ir<'c> {
    let mut ir = Ir::parse(ctx, &function(body)).unwrap();
    let root = ir.root().id();
    Greedy::new(&PatternSet::new().with_rules(rules)).folds(false).run(&mut ir, root).unwrap();
    ir
}

/// `body` defines `%r` of the type `ty`.
#[track_caller]
fn expect(rules: &RuleSet, body: &str, ty: &str, expected: &str) {
    let ctx = context();
    let ir = rewritten_in(&ctx, rules, &format!("{body}\nvector.print %r : {ty}"));
    assert_eq!(lines(&ir).replace(&format!(" : {ty}"), "").replace("vector.print", "=>"), expected);
}

#[test]
fn commutative_ops_match_either_way_round_and_names_repeat() {
    rules! {
        static RULES;
        SubI(AddI(x, y), y) => x;
        MulI(lhs = ShLI(x, _), rhs = other) => AndI(x, other);
    }
    let sum = "%s = arith.addi %a, %b : i32\n";
    expect(&RULES, &format!("{sum}%r = arith.subi %s, %b : i32"), "i32", "=> %arg0");
    expect(&RULES, &format!("{sum}%r = arith.subi %s, %a : i32"), "i32", "=> %arg1");
    let unchanged = "%0 = arith.addi %arg0, %arg1; %1 = arith.subi %0, %arg2; => %1";
    expect(&RULES, &format!("{sum}%r = arith.subi %s, %c : i32"), "i32", unchanged);
    let swapped = "%s = arith.shli %a, %b : i32\n%r = arith.muli %c, %s : i32";
    expect(&RULES, swapped, "i32", "%0 = arith.andi %arg0, %arg2; => %0");
}

#[test]
fn optional_and_variadic_operands_and_attributes() {
    rules! {
        static RULES;
        Pack([x], None, size = None, tight = false) => x;
        Pack([x, x, rest @ ..], spare = spare, size = size) => Pack([x, ..rest], spare = spare, size = size);
        Pack([], Some(x), size = Some(4)) => Pack([Twice(x), const 7], None, tight = true);
        Pack([], Some(x), size = Some(n)) if n > 4 => Pack([], Some(x), size = Some(n - 4));
    }
    expect(&RULES, "%r = eq.pack(%a, %a, %a)", "i32", "=> %arg0");
    expect(&RULES, "%r = eq.pack(%a) {tight}", "i32", "%0 = eq.pack(%arg0) {tight}; => %0");
    let kept = "%0 = eq.pack(%arg0, %arg1) or %arg2 {my.note, size = 1 : i64}; => %0";
    expect(&RULES, "%r = eq.pack(%a, %a, %b) or %c {my.note, size = 1}", "i32", kept);
    let built = "%0 = eq.twice %arg0; %c7_i32 = arith.constant 7; %1 = eq.pack(%0, %c7_i32) {tight}; => %1";
    expect(&RULES, "%r = eq.pack() or %a {size = 12}", "i32", built);
}

#[test]
fn keyed_operands() {
    rules! {
        static RULES;
        Sides(inputs[Side::Left] = x, inputs[Side::Right] = None) => x;
        Sides(inputs[Side::Left] = x, inputs[Side::Right] = Twice(x)) => Sides(inputs = Keyed::from([(Side::Right, x)]));
    }
    let ctx = context();
    let outcome = |entries: fn(Value, Value) -> Vec<(Side, Value)>| {
        let mut ir = Ir::parse(&ctx, &function("%t = eq.twice %a\nvector.print %t : i32")).unwrap();
        let twice = ir.root().walk().find(|op| op.is::<Twice>()).unwrap();
        let (entries, print) =
            (entries(twice.operands().at(0), twice.results().at(0)), twice.next().unwrap().id());
        let sides = Builder::before(&mut ir, print).emit(Sides::new(Keyed(entries), Inferred));
        ir.set_operand(print, 0, sides);
        let root = ir.root().id();
        Greedy::new(&PatternSet::new().with_rules(&RULES)).run(&mut ir, root).unwrap();
        let sides = ir.defined_by::<SidesRef<'_>>(ir.op(print).operands().at(0));
        sides.map(|sides| Vec::from_iter(sides.inputs().keys()))
    };
    assert_eq!(outcome(|a, _| vec![(Side::Left, a)]), None);
    assert_eq!(outcome(|a, twice| vec![(Side::Right, twice), (Side::Left, a)]), Some(vec![Side::Right]));
    assert_eq!(
        outcome(|a, twice| vec![(Side::Left, twice), (Side::Right, a)]),
        Some(vec![Side::Left, Side::Right])
    );
}

#[test]
fn constants_are_scalars_splats_or_lists_and_flags_are_dropped() {
    rules! {
        static RULES;
        MulI(x, const c) if c.is_power_of_two() => ShLI(x, const c.log2());
        AndI(x, const 255) => x;
    }
    let product = |factor| {
        format!(
            "%k = arith.constant dense<{factor}> : vector<2xi8>\n%r = arith.muli %v, %k overflow<nsw> : vector<2xi8>"
        )
    };
    let shift = |amount| format!("%cst = arith.constant dense<{amount}>; %0 = arith.shli %arg4, %cst; => %0");
    expect(&RULES, &product("8"), "vector<2xi8>", &shift("3"));
    expect(&RULES, &product("[2, 16]"), "vector<2xi8>", &shift("[1, 4]"));
    let unchanged = "%cst = arith.constant dense<[2, 3]>; %0 = arith.muli %arg4, %cst overflow<nsw>; => %0";
    expect(&RULES, &product("[2, 3]"), "vector<2xi8>", unchanged);
    let mask = "%k = arith.constant dense<-1> : vector<2xi8>\n%r = arith.andi %k, %v : vector<2xi8>";
    expect(&RULES, mask, "vector<2xi8>", "=> %arg4");
}

#[test]
fn several_results() {
    rules! {
        static RULES;
        MulUIExtended(x, y) => (MulI(x, y), _);
        XOrI(MulSIExtended(x, y).1, x) => OrI(both @ MulUIExtended(x, y).1, both.0);
    }
    expect(
        &RULES,
        "%r, %h = arith.mului_extended %a, %b : i32",
        "i32",
        "%0 = arith.muli %arg0, %arg1; => %0",
    );
    let high = "%low, %high = arith.mului_extended %arg0, %arg1; ";
    expect(&RULES, "%l, %r = arith.mului_extended %a, %b : i32", "i32", &format!("{high}=> %high"));
    let flipped =
        |half| format!("%l, %h = arith.mulsi_extended %a, %b : i32\n%r = arith.xori %{half}, %a : i32");
    expect(&RULES, &flipped("h"), "i32", &format!("{high}%0 = arith.ori %high, %low; => %0"));
    let unchanged = "%low, %high = arith.mulsi_extended %arg0, %arg1; %0 = arith.xori %low, %arg0; => %0";
    expect(&RULES, &flipped("l"), "i32", unchanged);
}

#[test]
fn interfaces_and_single_uses() {
    rules! {
        static RULES;
        copy @ dyn Copies(x) if copy.is_exact() => x;
        AddI(once dyn Copies(x), _) => x;
    }
    expect(&RULES, "%r = eq.copy %a : i32", "i32", "=> %arg0");
    let lossy = "%l = eq.copy %a {lossy} : i32\n";
    expect(&RULES, &format!("{lossy}%r = arith.addi %b, %l : i32"), "i32", "=> %arg0");
    let unchanged = "%0 = eq.copy %arg0 {lossy}; %1 = arith.addi %0, %0; => %1";
    expect(&RULES, &format!("{lossy}%r = arith.addi %l, %l : i32"), "i32", unchanged);
}

#[test]
fn benefit_target_and_validity_choose_among_rules() {
    rules! {
        static RULES;
        AddI(x, x) => ShLI(x, const 1);
        #[benefit(1)]
        AddI(x, x) => try Twice(x);
        #[requires(FAST)]
        SubI(x, x) => const 0;
    }
    let on = |target, body: &str| lines(&rewritten_in(&context().with_target(target).unwrap(), &RULES, body));
    let (narrow, wide) = (
        "%r = arith.addi %a, %a : i32\nvector.print %r : i32",
        "%r = arith.addi %w, %w : i64\nvector.print %r : i64",
    );
    assert!(on("quick", narrow).contains("eq.twice"));
    assert!(on("slow", narrow).contains("arith.shli"));
    assert!(on("quick", wide).contains("arith.shli"));
    let difference = narrow.replace("addi", "subi");
    assert!(!on("quick", &difference).contains("subi") && on("slow", &difference).contains("subi"));
}

#[test]
fn a_rule_that_does_not_fit_leaves_nothing_behind() {
    rules! {
        static RULES;
        MulI(x, y) => Twice(AddI(x, y));
        AndI(x, _) => TruncI(x): Type::I8;
    }
    expect(&RULES, "%r = arith.muli %w, %w : i64", "i64", "%0 = arith.muli %arg3, %arg3; => %0");
    expect(&RULES, "%r = arith.andi %a, %b : i32", "i32", "%0 = arith.andi %arg0, %arg1; => %0");
}

#[test]
fn locations_are_fused_up_to_a_bound() {
    rules! {
        static RULES;
        Twice(Twice(x)) => Twice(x);
    }
    let ctx = context();
    let location_after = |count: usize| {
        let steps = (1..=count).map(|at| format!("%t{at} = eq.twice %t{} loc(\"f\":{at}:1)\n", at - 1));
        let body =
            format!("%t0 = eq.copy %a : i32\n{}vector.print %t{count} : i32", String::from_iter(steps));
        let ir = rewritten_in(&ctx, &RULES, &body);
        ctx.show(ir.root().walk().find(|op| op.is::<Twice>()).unwrap().location().to_attr(&ctx)).to_string()
    };
    assert_eq!(location_after(2), r#"loc(fused["f":2:1, "f":1:1])"#);
    assert_eq!(location_after(100).matches("\"f\"").count(), 8);
}

#[test]
fn rules_that_go_round_in_circles_are_named() {
    rules! {
        static RULES;
        SubI(x, y) => SubI(y, x);
    }
    let ctx = context();
    let mut ir = Ir::parse(&ctx, &function("%r = arith.subi %a, %b : i32\nvector.print %r : i32")).unwrap();
    let root = ir.root().id();
    let error =
        Greedy::new(&PatternSet::new().with_rules(&RULES)).max_rewrites(5).run(&mut ir, root).unwrap_err();
    assert!(error.to_string().contains("SubI(x, y) => SubI(y, x)"), "{error}");
}

#[test]
fn rules_convert_types() {
    rules! {
        static RULES;
        CopyOf(x) => AddI(x, const 0);
    }
    let ctx = context();
    let mut ir =
        Ir::parse(&ctx, &function("%x = eq.copy %w : i64\n%r = eq.copy %x : i64\nvector.print %r : i64"))
            .unwrap();
    let types = TypeConverter::new().with(|_, ty| (ty == Type::I64).then_some(Type::I32));
    let legality = Legality::new()
        .illegal::<CopyOf>()
        .legal_dialect("arith")
        .legal_dialect_if("func", |op| types.is_legal(op));
    let retype = |op: Op, b: &mut Builder<'_, '_>| types.retype(op, b);
    let patterns = PatternSet::new().with_converting_rules(&RULES, &types).with(retype);
    let root = ir.root().id();
    Conversion::new(&legality, &patterns).run(&mut ir, root).unwrap();
    let text = lines(&ir);
    assert!(text.contains("%0 = arith.addi %arg3, %c0_i32 : i32") && !text.contains("i64"), "{text}");
}

#[test]
fn canonical_rules_apply_where_their_dialect_is_loaded_and_are_in_its_reference() {
    rules! {
        /// Nothing is left over.
        RemUI(x, x) => const 0;
    }
    let folds = |ctx: &Context| {
        let ir = Ir::parse(ctx, &function("%r = arith.remui %a, %a : i32")).unwrap();
        ir.root().walk().find(|op| op.is::<RemUI>()).unwrap().folded().is_some()
    };
    assert!(folds(&context()) && !folds(&Context::new(&[&opweave_standard::DIALECT])));
    let page = opweave::export::docs(&context(), "eq").unwrap();
    assert!(page.contains("| `RemUI(x, x) => const 0` | Nothing is left over. |"), "{page}");
}
