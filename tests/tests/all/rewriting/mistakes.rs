//! A dialect's mistakes are errors that name the culprit, and its canonical forms stay its own.

use opweave::effects::Callable;
use opweave::prelude::*;
use opweave::rewrite::{Conversion, Legality};
use opweave_standard::arith::{AddI, RemUI, ShRUI, SubI};

use super::SUM;

static CARELESS: Dialect = Dialect::new("careless").depends_on(&[&opweave_standard::DIALECT]);

/// Folds to its attribute or else to its operand, whatever their types.
#[derive(Op)]
#[op(name = "careless.convert", traits(pure))]
struct Convert {
    #[operand]
    input: Value,
    #[attr(default)]
    known: Option<Attr>,
    #[result]
    result: Type,
}

#[op_interface]
impl<'ir> Fold<'ir> for ConvertRef<'ir> {
    fn fold(self) -> Option<Folded> {
        Some(self.known().map_or(self.input().into(), Folded::from))
    }
}

#[derive(Op)]
#[op(name = "careless.function", traits(isolated))]
struct Function {
    #[attr]
    ty: FunctionType,
    #[region]
    body: Region,
}

#[op_interface]
impl<'ir> Callable<'ir> for FunctionRef<'ir> {
    fn callable_type(self) -> &'ir FunctionType {
        self.ty()
    }

    fn callable_body(self) -> Option<RegionRef<'ir>> {
        Some(self.body())
    }
}

#[derive(Op)]
#[op(name = "careless.return", traits(terminator, return_like))]
struct Return {
    #[operand]
    values: Vec<Value>,
}

fn convert_instead<O: OpDef>(op: Id<O>, b: &mut Builder<'_, '_>) -> Rewrite {
    let input = b.op(op).operands().at(0);
    require(b.op(op).attr("careless.mark").is_some())?;
    b.replace_with(op, Convert { input, known: None, result: b.type_of(input) });
    Some(Changed)
}

canonical_forms!(convert_instead::<RemUI>);
canonical_forms!(in "scf": convert_instead::<ShRUI>);

fn rewritten(dialects: &[&Dialect], text: &str, patterns: &PatternSet<'_>) -> Result<String, String> {
    let ctx = Context::new(dialects);
    let mut ir = Ir::parse(&ctx, text).map_err(|errors| errors.to_string())?;
    let root = ir.root().id();
    Greedy::new(patterns).run(&mut ir, root).map_err(|error| error.to_string())?;
    Ok(ir.to_string())
}

#[test]
fn canonical_forms_need_their_dialect() {
    use opweave_standard::{DIALECT, arith, func};
    let stays = |name: &str, dialects: &[&Dialect]| {
        let text = SUM.replace("addi %x, %y", &format!("{name} %x, %y {{careless.mark}}"));
        rewritten(dialects, &text, PatternSet::canonical()).unwrap().contains(name)
    };
    assert!(stays("remui", &[&DIALECT]) && !stays("remui", &[&CARELESS]));
    assert!(stays("shrui", &[&arith::DIALECT, &func::DIALECT]) && !stays("shrui", &[&CARELESS]));
}

#[test]
fn a_pattern_that_edits_and_declines_is_named() {
    fn builds(op: Id<AddI>, b: &mut Builder<'_, '_>) -> Rewrite {
        let x = b.get(op).lhs();
        b.emit(SubI::new(x, x));
        None
    }
    fn edits(op: Id<AddI>, b: &mut Builder<'_, '_>) -> Rewrite {
        b.set_attr(op, "careless.mark", Some(Attr::UNIT));
        None
    }
    for (patterns, name) in
        [(PatternSet::new().with(builds), "builds"), (PatternSet::new().with(edits), "edits")]
    {
        let error = rewritten(&[&CARELESS], SUM, &patterns).unwrap_err();
        assert!(error.contains(&format!("::{name}` changed the IR and then declined")), "{error}");
    }
}

#[test]
fn a_fold_to_the_wrong_type_is_an_error() {
    for (properties, found) in [("", "i32"), ("<{known = 1 : i8}>", "i8")] {
        let convert = format!("\"careless.convert\"(%x) {properties} : (i32) -> i64");
        let text = format!("func.func @f(%x: i32) -> i64 {{\n%0 = {convert}\nreturn %0 : i64\n}}");
        let error = rewritten(&[&CARELESS], &text, &PatternSet::new()).unwrap_err();
        let expected =
            format!("`careless.convert` has a folder that gives `{found}` for a result of type `i64`");
        assert!(error.contains(&expected), "{error}");
    }
}

#[test]
fn the_body_of_a_callable_must_agree_with_its_type() {
    let read = |ty: &str| {
        let body = "^entry(%x: i32):\n\"careless.return\"(%x) : (i32) -> ()";
        let text = format!("\"careless.function\"() <{{ty = {ty}}}> ({{\n{body}\n}}) : () -> ()");
        rewritten(&[&CARELESS], &text, &PatternSet::new())
    };
    read("(i32) -> i32").unwrap();
    assert!(
        read("() -> i32").unwrap_err().contains("has the block arguments `(i32)`, but its parameters are")
    );
    assert!(read("(i32) -> (i32, i32)").unwrap_err().contains("`careless.return` has the operands `(i32)`"));
}

#[test]
fn a_conversion_refuses_a_dialect_that_does_not_exist() {
    let convert = |legality: Legality<'_>, allows_unregistered| {
        let ctx = Context::new(&[&CARELESS]).allow_unregistered(allows_unregistered);
        let mut ir = Ir::parse(&ctx, SUM).unwrap();
        let root = ir.root().id();
        Conversion::new(&legality, &PatternSet::new()).run(&mut ir, root).map_err(|errors| errors.to_string())
    };
    let error = convert(Legality::new().illegal_dialect("artih"), false).unwrap_err();
    assert!(error.contains("the dialect `artih`, which does not exist"), "{error}");
    assert!(convert(Legality::new().legal_dialect_if("fucn", |_| true), false).is_err());
    assert!(convert(Legality::new().illegal_dialect("arith.addi"), true).is_err());
    convert(Legality::new().legal_dialect("vector"), false).unwrap();
    convert(Legality::new().illegal_dialect("tosa"), true).unwrap();
}
