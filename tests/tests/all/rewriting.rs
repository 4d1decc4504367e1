//! The greedy driver and conversion, as a user's patterns meet them.

mod inlining;
mod mistakes;
mod parts;
mod scaling;
mod shapes;

use opweave::prelude::*;
use opweave::rewrite::{Conversion, Legality, TypeConverter};
use opweave_standard::arith::{AddF, AddI, Bitcast, MulI, SubI, XOrI};
use opweave_standard::func::Func;
use opweave_tests::context;

/// The names of the ops in the functions.
fn names(ir: &Ir<'_>) -> String {
    ir.root()
        .walk()
        .skip(1)
        .filter(|op| !op.is::<Func>())
        .map(|op| op.name().to_string())
        .collect::<Vec<_>>()
        .join(" ")
}

fn add_to_sub(op: Id<AddI>, b: &mut Builder<'_, '_>) -> Rewrite {
    b.replace_with(op, SubI::new(b.get(op).lhs(), b.get(op).rhs()));
    Some(Changed)
}

fn sub_to_add(op: Id<SubI>, b: &mut Builder<'_, '_>) -> Rewrite {
    b.replace_with(op, AddI::new(b.get(op).lhs(), b.get(op).rhs()));
    Some(Changed)
}

const SUM: &str = "func.func @f(%x: i32, %y: i32) -> i32 {
    %0 = arith.addi %x, %y : i32
    return %0 : i32
}";

#[test]
fn patterns_that_undo_each_other_are_reported() {
    let (ctx, patterns) = (context(), PatternSet::new().with(add_to_sub).with(sub_to_add));
    let mut ir = Ir::parse(&ctx, SUM).unwrap();
    let root = ir.root().id();
    let error = Greedy::new(&patterns).max_rewrites(10).run(&mut ir, root).unwrap_err().to_string();
    assert!(
        error.starts_with("<input>:2:")
            && error.contains("not converged after 10")
            && error.contains("add_to_sub"),
        "{error}"
    );
}

#[test]
fn an_edit_far_away_reaches_the_worklist() {
    let ctx = context();
    let text = "func.func @f(%x: i32, %y: i32) -> (i32, i32) {
        %0 = arith.muli %y, %y : i32
        %1 = arith.subi %x, %0 : i32
        %2 = arith.xori %1, %y : i32
        return %1, %2 : i32, i32
    }";
    let mut ir = Ir::parse(&ctx, text).unwrap();
    // The difference has been visited when this makes it `%x - %x`, and the product dead.
    let patterns = PatternSet::new().with(|op: Id<XOrI>, b: &mut Builder<'_, '_>| {
        let difference = b.value(b.get(op).lhs()).defining_op().filter(|op| op.is::<SubI>())?;
        let (id, x) = (difference.id(), difference.operands().at(0));
        require(difference.operands().at(1) != x)?;
        b.set_operand(id, 1, x);
        Some(Changed)
    });
    let root = ir.root().id();
    Greedy::new(&patterns).run(&mut ir, root).unwrap();
    assert_eq!(names(&ir), "arith.constant func.return");
}

#[test]
fn only_what_lies_in_the_root_is_rewritten() {
    let (ctx, patterns) = (context(), PatternSet::new().with(add_to_sub));
    let mut ir = Ir::parse(&ctx, &format!("{SUM}\n{}", SUM.replace("@f", "@g"))).unwrap();
    let first = ir.body().first_op().unwrap().id();
    Greedy::new(&patterns).run(&mut ir, first).unwrap();
    assert_eq!(names(&ir), "arith.subi func.return arith.addi func.return");
}

const FLOATS: &str = "func.func private @sink(f32, (f32) -> f32)
func.func @f(%x: f32, %c: i1, %g: (f32) -> f32) -> f32 {
    cf.br ^loop(%x : f32)
^loop(%y: f32):
    %0 = arith.addf %y, %x : f32
    call @sink(%0, %g) : (f32, (f32) -> f32) -> ()
    cf.cond_br %c, ^loop(%0 : f32), ^end
^end:
    return %0 : f32
}";

/// Converts `f32` to `i32`. Sums of floats become sums of integers if `lowers_sums`, and are legal if not.
fn convert(text: &str, lowers_sums: bool, has_bridge: bool) -> Result<String, String> {
    let ctx = context();
    let mut ir = Ir::parse(&ctx, text).unwrap();
    let mut types = TypeConverter::new().with(|_, ty| (ty == Type::F32).then_some(Type::I32));
    if has_bridge {
        types = types.with_bridge(|b, value, ty| Some(b.emit(Bitcast::new(value, ty))));
    }
    let legality = Legality::new()
        .legal_dialect_if("func", |op| types.is_legal(op))
        .legal_dialect_if("cf", |op| types.is_legal(op))
        .illegal_dialect("arith")
        .legal::<AddI>()
        .legal::<Bitcast>()
        .legal_if::<AddF>(|_| !lowers_sums);
    let patterns = PatternSet::new()
        .with(|op: Id<AddF>, b: &mut Builder<'_, '_>| {
            let operands = types.operands(b, op);
            let sum = b.emit(AddI::new(operands[0], operands[1]));
            types.replace_op(b, op, &[sum]);
            Some(Changed)
        })
        .with(|op: Op, b: &mut Builder<'_, '_>| {
            require(!b.op(op).name().starts_with(b"arith."))?;
            types.retype(op, b)
        });
    let root = ir.root().id();
    let outcome = Conversion::new(&legality, &patterns).full().with_bridges(&types).run(&mut ir, root);
    ir.verify().unwrap();
    outcome.map(|()| ir.to_string()).map_err(|errors| errors.to_string())
}

#[test]
fn conversion_changes_signatures_and_block_arguments() {
    let expected =
        Ir::parse(&context(), &FLOATS.replace("f32", "i32").replace("addf", "addi")).unwrap().to_string();
    assert_eq!(convert(FLOATS, true, false).unwrap(), expected);
}

#[test]
fn a_failed_conversion_names_the_illegal_op() {
    let error = convert(&FLOATS.replace("addf", "mulf"), true, false).unwrap_err();
    assert_eq!(error, "<input>:5:10: error: `arith.mulf` is not legal, and no pattern converts it");
}

#[test]
fn casts_that_do_not_cancel_need_a_bridge() {
    assert!(convert(FLOATS, false, false).unwrap_err().contains("nothing converts this value from"));
    let bridged = convert(FLOATS, false, true).unwrap();
    assert!(
        bridged.contains("arith.bitcast")
            && bridged.contains("arith.addf")
            && !bridged.contains("unrealized"),
        "{bridged}"
    );
}

#[test]
fn a_partial_conversion_goes_through_ops_of_unknown_legality() {
    let ctx = context();
    let mut ir = Ir::parse(&ctx, SUM).unwrap();
    let sub_to_mul = |op: Id<SubI>, b: &mut Builder<'_, '_>| {
        b.replace_with(op, MulI::new(b.get(op).lhs(), b.get(op).rhs()));
        Some(Changed)
    };
    let (legality, patterns) =
        (Legality::new().illegal::<AddI>(), PatternSet::new().with(add_to_sub).with(sub_to_mul));
    let root = ir.root().id();
    Conversion::new(&legality, &patterns).run(&mut ir, root).unwrap();
    assert_eq!(names(&ir), "arith.muli func.return");
}
