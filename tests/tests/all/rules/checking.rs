use opweave::rules::{RuleSet, Verdict};
use opweave::testing::Suite;
use opweave_standard::arith::*;
use opweave_vector::{Broadcast, ShapeCast, Transpose};

use super::*;

fn verdicts(rules: &RuleSet) -> Vec<Verdict> {
    rules.check(&context()).findings.into_iter().map(|finding| finding.verdict).collect()
}

#[test]
fn classic_mistakes_are_caught() {
    rules! {
        static WRONG;
        DivSI(MulI(x, const 2), const 2) => x;
        AddF(x, const 0.0) => x;
        AddI(AddI(x, y, overflow = f), z, overflow = f) => AddI(x, AddI(y, z, overflow = f), overflow = f);
        MulF(_, zero @ const 0.0) => zero;
        SubF(x, x) => const 0.0;
        SubF(const 0.0, x) => NegF(x);
        AddF(AddF(x, y), z) => AddF(x, AddF(y, z));
        DivF(x, const c as ApFloat) => MulF(x, const ApFloat::from_f64(c.format(), 1.0) / c);
        CmpF(x, x, predicate = FloatPredicate::Oeq) => const true;
        DivSI(x, const c) if c.is_power_of_two() && !c.is_negative() => ShRSI(x, const c.log2());
        RemSI(x, const 2) => AndI(x, const 1);
        CmpI(AddI(x, const 1), x, predicate = IntPredicate::Sgt) => const true;
        ShRUI(ShLI(x, n), n) => x;
        ExtSI(TruncI(x: t)): t => x;
        IndexCast(IndexCast(x: t)): t => x;
        FPToSI(SIToFP(x: t)): t => x;
        // These make what was defined poison, or undefined.
        Select(c, x, const false): I1 => AndI(c, x);
        MulI(x, const c, overflow = f) if c.is_power_of_two() => ShLI(x, const c.log2(), overflow = f);
        Select(c, x, y): SignlessInteger => Select(c, x, DivUI(MulI(y, y), y));
        MulF(x, y) => MulF(x, y, fastmath = FastMath::Nsz.into());
        // Flags allow another rounding, but not another sum.
        AddF(SubF(x, y, fastmath = f), z, fastmath = f) if f.contains(FastMath::Reassoc) => SubF(x, AddF(y, z));
        // Only at 64 bits.
        ShRUI(_, const 32) => const 0;
        Transpose(Transpose(x: t)): t => x;
        Transpose(x) => ShapeCast(x);
        dyn Copies(x) => x;
    }
    let report = WRONG.check(&context());
    let missed = report.findings.iter().filter(|finding| !matches!(finding.verdict, Verdict::Wrong(_)));
    assert_eq!(format!("{:?}", Vec::from_iter(missed)), "[]");
    assert!(report.to_string().lines().last().unwrap().starts_with("25 rules checked"), "{report}");
}

#[test]
fn their_right_versions_hold() {
    rules! {
        static RIGHT;
        DivSI(MulI(x, const 2, overflow = f), const 2) if f.contains(Overflow::Nsw) => x;
        AddF(x, const 0.0, fastmath = f) if f.contains(FastMath::Nsz) => x;
        AddI(AddI(x, y), z) => AddI(x, AddI(y, z));
        AddF(AddF(x, y, fastmath = f), z, fastmath = f) if f.contains(FastMath::Reassoc) => AddF(x, AddF(y, z));
        MulI(x, const c) if c.is_power_of_two() => ShLI(x, const c.log2());
        // More defined than the left side.
        DivUI(x, x) => const 1;
        Broadcast(Broadcast(x)) => Broadcast(x);
        AddI(x, x) => try Twice(x);
        copy @ dyn Copies(x) if copy.is_exact() => x;
    }
    let report = RIGHT.check(&context());
    assert!(report.is_good() && report.checked() == RIGHT.rules().len(), "{report}");
}

#[test]
fn a_counterexample_is_the_smallest() {
    rules! {
        static WRONG;
        DivSI(MulI(x, const 3), const 3) => x;
        AddF(x, const 0.0) => x;
        AddI(x, x) => Twice(x);
        TruncI(ExtSI(x)) => x;
    }
    let shown = verdicts(&WRONG).into_iter().map(|verdict| match verdict {
        Verdict::Wrong(example) => example,
        other => panic!("{other:?}"),
    });
    let advice = "add a guard, or write `=> try` if the rule is meant to apply only where it fits";
    let expected = [
        "with x = 2 : i3\nleft:  arith.muli(2, 3) = -2 : i3\n       arith.divsi(-2, 3) = 0 : i3\nright: 2"
            .to_owned(),
        "with x = -0.0 : f4E2M1FN\nleft:  arith.addf(-0.0, 0.0) = 0.0 : f4E2M1FN\nright: -0.0".to_owned(),
        format!("with x : i1\nthe new `eq.twice` operand `input` must be `i32`, not `i1`\n{advice}"),
        format!("with x : i1\nit gives `i1` for results of `i2`\n{advice}"),
    ];
    assert_eq!(Vec::from_iter(shown), expected);
}

#[test]
fn what_could_not_be_compared_is_unchecked() {
    rules! {
        static OPEN;
        AddI(x, const c) if c.width() == 99 => x;
        Pack([x], None) => x;
        AddI(AddF(x, _), _) => x;
    }
    let reasons = [
        "its guard never held",
        "`eq.pack` has no semantics",
        "its left side is not valid with any of the types and constants that are tried",
    ];
    assert_eq!(verdicts(&OPEN), reasons.map(|reason| Verdict::Unchecked(reason.into())));
    assert!(OPEN.check(&context()).to_string().ends_with("0 rules checked on 0 cases: 0 wrong, 3 unchecked"));
}

#[test]
fn the_selection_of_instructions_holds() {
    let report = opweave_gcn::SELECTION.check(&Context::new(&[&opweave_gcn::DIALECT]));
    assert!(report.is_good() && report.unchecked().count() == 1, "{report}");
}

#[test]
#[should_panic(expected = "wrong: CopyOf(x) => Twice(x)")]
fn a_suite_fails_with_a_wrong_rule() {
    static RASH: Dialect = Dialect::new("rash");
    rules! {
        in "rash";
        static WRONG;
        CopyOf(x) => Twice(x);
    }
    static BARE: Dialect = Dialect::new("eq");
    Suite::new(&[&RASH, &BARE]).check_rules();
}

#[test]
#[ignore = "takes a minute without optimization"]
fn the_bundled_rules_hold() {
    let report = Suite::new(&[&opweave_standard::DIALECT, &opweave_vector::DIALECT]).check_rules();
    assert!(report.checked() >= 200, "{report}");
}
