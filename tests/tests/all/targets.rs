//! Features, predicates, slots and targets, on made-up hardware.

use std::sync::atomic::{AtomicUsize, Ordering};

use opweave::driver::Tool;
use opweave::prelude::*;
use opweave::target::{Feature, Predicate, Processor, Requirement, all, any, has, not, on};

const FLOAT: Feature = Feature::new("float");
const SIMD: Feature = Feature::new("simd").implies(&[FLOAT]);
const MATRIX: Feature = Feature::new("matrix").implies(&[SIMD]);
const CRYPTO: Feature = Feature::new("crypto");
const NARROW: Feature = Feature::new("narrow").one_of("width");
const WIDE: Feature = Feature::new("wide").one_of("width");

const TINY: Processor =
    Processor::new("tiny", &[NARROW]).keeps(&[Predicate::new("StaysNarrow", has(NARROW))]);
const BIG: Processor = Processor::new("big", &[MATRIX, WIDE]);
static CHIP: Dialect = Dialect::new("chip").processors(&[TINY, BIG]).optional_features(&[CRYPTO]);

enum Width {}

opweave::slots! {
    struct Needs {
        subtarget: Predicate,
        assembler: Predicate,
        lanes: Predicate,
        width: Predicate<Width>,
    }
}

const HAS_FLOAT: Predicate = Predicate::new("HasFloat", has(FLOAT));
const HAS_SIMD: Predicate = Predicate::new("HasSimd", has(SIMD));
const HAS_MATRIX: Predicate = Predicate::new("HasMatrix", has(MATRIX));
const HAS_CRYPTO: Predicate = Predicate::new("HasCrypto", has(CRYPTO));
const IS_WIDE: Predicate<Width> = Predicate::new("IsWide", has(WIDE));
const VECTOR_OPS: Needs = Needs { subtarget: HAS_SIMD, width: IS_WIDE, ..Needs::ANY };

#[derive(Op)]
#[op(name = "chip.add", requires = VECTOR_OPS, format = "attr-dict")]
struct Add {}

#[derive(Op)]
#[op(name = "chip.short_add", requires = Needs { width: Predicate::TRUE, ..VECTOR_OPS }, format = "attr-dict")]
struct ShortAdd {}

#[derive(Op)]
#[op(name = "chip.never", requires = all(&[has(SIMD), not(&Predicate::TRUE)]), format = "attr-dict")]
struct Never {}

#[derive(Op)]
#[op(name = "chip.hash", verify, format = "attr-dict")]
struct Hash {
    #[attr(unit)]
    fast: bool,
}

impl Verify for HashRef<'_> {
    fn verify(self) -> VerifyResult {
        if self.fast() { self.expect_target("a fast mode", &CRYPTO) } else { Ok(()) }
    }
}

fn make_fast(op: Id<Hash>, b: &mut Builder<'_, '_>) -> Rewrite {
    require(!b.get(op).fast())?;
    b.set(op, Hash::FAST, true);
    Some(Changed)
}

canonical_forms!(make_fast => HAS_CRYPTO);

fn context(target: &str) -> Context {
    Context::new(&[&CHIP]).with_target(target).unwrap()
}

fn features(target: &str) -> String {
    let mut names =
        Vec::from_iter(context(target).target().unwrap().features().iter().map(|feature| feature.name()));
    names.sort_unstable();
    names.join(" ")
}

fn listed(requirement: impl Requirement) -> String {
    format!("{:?}", requirement.predicates())
}

#[test]
fn others_come_first_and_then_the_slots_in_order() {
    let needs = Needs {
        width: IS_WIDE,
        lanes: HAS_FLOAT,
        assembler: HAS_MATRIX,
        subtarget: HAS_SIMD,
        others: &[HAS_CRYPTO],
    };
    assert_eq!(listed(needs), "[HasCrypto, HasSimd, HasMatrix, HasFloat, IsWide]");
}

#[test]
fn a_slot_is_left_out_if_it_is_true_or_in_the_list() {
    assert_eq!(listed(Needs::ANY), "[]");
    assert_eq!(listed(Needs { assembler: HAS_SIMD, ..VECTOR_OPS }), "[HasSimd, IsWide]");
    assert_eq!(
        listed(Needs { others: const { &[IS_WIDE.general(), HAS_SIMD] }, ..VECTOR_OPS }),
        "[IsWide, HasSimd]"
    );
    assert_eq!(listed(Needs { lanes: Predicate::FALSE, ..Needs::ANY }), "[false]");
    assert_eq!(listed([SIMD, CRYPTO, SIMD]), "[has(simd), has(crypto)]");
}

#[test]
fn an_op_overrides_one_slot_of_its_group() {
    let ctx = context("tiny,+simd");
    assert!(!ctx.is_available(Add::schema()) && ctx.is_available(ShortAdd::schema()));
    assert!(!context("tiny").is_available(ShortAdd::schema()));
}

#[test]
fn changes_follow_implications_and_choices_from_left_to_right() {
    assert_eq!(features("big"), "float matrix simd wide");
    assert_eq!(features("tiny,+simd,+crypto"), "crypto float narrow simd");
    assert_eq!(features("big,-simd"), "float wide");
    assert_eq!(features("big,-float,+simd"), "float simd wide");
    assert_eq!(features("big,+simd,-float"), "wide");
    assert_eq!(features("big,-matrix,+narrow"), "float narrow simd");
}

#[test]
fn a_wrong_target_is_refused_with_the_valid_names() {
    let error = |target| Context::new(&[&CHIP]).with_target(target).unwrap_err().to_string();
    assert_eq!(
        error("bigg"),
        "error: there is no processor `bigg`\nnote: the processors are big, tiny\nnote: did you mean `big`?"
    );
    assert!(
        error("big,-x")
            .contains("no feature `x`\nnote: the features are crypto, float, matrix, narrow, simd, wide")
    );
    assert_eq!(error("tiny,+wide"), "error: there is no target `tiny,+wide`: `StaysNarrow` needs +narrow");
    for target in ["big,simd", "big,", "big,é"] {
        assert!(error(target).contains("expected `+feature` or `-feature`"));
    }
    assert!(error("").contains("there is no processor ``"));
    let error = Tool::new(&[], ["--target=big"]).err().unwrap();
    assert!(error.to_string().contains("no loaded dialect declares a processor"));
}

#[test]
fn the_verifier_names_what_failed_and_what_would_help() {
    let error = |text| Ir::parse(&context("tiny"), text).unwrap_err().to_string();
    let add = error("chip.add");
    assert!(add.contains("is not available on `tiny`: `HasSimd` needs +simd; `IsWide` needs +wide"), "{add}");
    assert!(add.ends_with("note: it is available on big"), "{add}");
    assert!(error("chip.never").ends_with("`all(has(simd), not(true))` never holds"));
    assert!(
        error("chip.hash {fast}")
            .ends_with("has a fast mode, which is not available on `tiny`: `has(crypto)` needs +crypto")
    );
}

#[test]
fn only_the_unmet_part_of_a_predicate_is_asked_for() {
    let ctx = context("tiny,+float");
    let ir = Ir::parse(&ctx, "").unwrap();
    let advice = |condition| {
        let error = ir.root().expect_target("x", &<Predicate>::new("P", condition)).unwrap_err();
        error.error().text.split("`P` ").nth(1).unwrap().to_owned()
    };
    const CASES: [(Predicate, &str); 5] = [
        (all(&[HAS_FLOAT, any(&[HAS_SIMD, HAS_CRYPTO]), has(WIDE)]), "needs (+simd or +crypto) and +wide"),
        (not(&all(&[HAS_FLOAT, has(NARROW)])), "needs -float or -narrow"),
        (not(&any(&[HAS_FLOAT, HAS_SIMD, on(TINY)])), "needs -float and a processor other than tiny"),
        (any(&[Predicate::FALSE, on(BIG)]), "needs the processor big"),
        (all(&[HAS_SIMD, not(&Predicate::TRUE)]), "never holds"),
    ];
    CASES.into_iter().for_each(|(condition, text)| assert_eq!(advice(condition), text));
}

#[test]
fn without_a_target_everything_is_allowed() {
    let ctx = Context::new(&[&CHIP]);
    assert!(ctx.allows(&<Predicate>::FALSE));
    Ir::parse(&ctx, "chip.add chip.never chip.hash {fast}").unwrap();
}

#[test]
fn an_unavailable_pattern_is_never_tried() {
    let tries = AtomicUsize::new(0);
    let count = |_: Id<Hash>, _: &mut Builder<'_, '_>| {
        tries.fetch_add(1, Ordering::Relaxed);
        None
    };
    let patterns =
        PatternSet::new().with_pattern(Pattern::new(count).requires(&VECTOR_OPS).requires(&CRYPTO));
    let is_tried = |ctx: Context| {
        let mut ir = Ir::parse(&ctx, "chip.hash").unwrap();
        let root = ir.root().id();
        Greedy::new(&patterns).run(&mut ir, root).unwrap();
        tries.swap(0, Ordering::Relaxed) > 0
    };
    let targets = ["big,+crypto", "big", "tiny,+crypto", "big,+crypto"];
    assert_eq!(targets.map(|target| is_tried(context(target))), [true, false, false, true]);
    assert!(is_tried(Context::new(&[&CHIP])));
}

#[test]
fn a_canonical_form_may_be_for_some_targets() {
    let is_fast = |target| {
        let tool = Tool::new(&[&CHIP], ["--canonicalize", "--target", target]).unwrap();
        tool.print(&tool.compile("chip.hash").unwrap()).contains("fast")
    };
    assert!(is_fast("tiny,+crypto") && !is_fast("tiny"));
}
