//! A long function is read in chunks. That gives what reading the same text in order does, as it is read
//! when it stands on one line.

use opweave::prelude::*;

const BLOCKS: usize = 2500;

/// Blocks that branch to and fro, use values from far back, and hold regions whose names repeat.
fn function(extra: &[(usize, &str)]) -> String {
    let mut rng = fastrand::Rng::with_seed(1);
    let block = |number: usize| {
        let (earlier, target) = (rng.usize(..=number), rng.usize(..BLOCKS));
        let extra: String =
            extra.iter().filter(|(at, _)| *at == number).map(|(_, text)| format!("  {text}\n")).collect();
        format!(
            "^block_number_{number}(%p{number}: i32):
  %a_long_name_{number} = arith.addi %p{number}, %p{earlier} : i32
  %pair{number}:2 = \"x.pair\"(%a_long_name_{earlier}) ({{
  ^inner(%local: i32):
    \"x.use\"(%local, %p{earlier}) : (i32, i32) -> ()
  }}) : (i32) -> (i32, i1)
{extra}  \"x.branch\"(%pair{earlier}#1)[^block_number_{}, ^block_number_{}] : (i1) -> ()\n",
            (number + 1) % BLOCKS,
            target.min(number),
        )
    };
    let blocks: String = (0..BLOCKS).map(block).collect();
    format!("func.func @f() {{\n  \"x.branch\"()[^block_number_0] : () -> ()\n{blocks}}}\n")
}

/// The output, or the text of the first error.
#[track_caller]
fn outcome(extra: &[(usize, &str)]) -> Result<String, String> {
    let (ctx, text) = (Context::new(&[&opweave_standard::DIALECT]).allow_unregistered(true), function(extra));
    let [cut, in_order] = [&text, &text.replace('\n', " ")].map(|text| {
        Ir::parse(&ctx, text).map(|ir| ir.to_string()).map_err(|errors| errors[0].error().text.clone())
    });
    assert!(cut == in_order, "chunks changed the outcome: {:?}, not {:?}", cut.err(), in_order.err());
    cut
}

#[test]
fn names_and_labels_cross_chunks() {
    assert_eq!(outcome(&[]).unwrap().matches("x.pair").count(), BLOCKS);
}

#[test]
fn a_use_may_precede_its_definition() {
    let (early, late) = (r#""x.use"(%late) : (i8) -> ()"#, r#"%late = "x.def"() : () -> i8"#);
    // Were the two not joined, the name would be undefined.
    assert!(outcome(&[(3, early), (1000, early), (1700, late)]).unwrap_err().contains("not certain"));
    let other_type = early.replace("i8", "i9");
    assert!(outcome(&[(3, &other_type), (1700, late)]).unwrap_err().contains("has the type `i8`"));
    assert!(outcome(&[(3, &other_type), (1000, early)]).unwrap_err().contains("is used here as `i8`"));
}

#[test]
fn faults_in_names_are_found_across_chunks() {
    let faults = [
        (r#"%p1 = "x.def"() : () -> i32"#, "`%p1` is already defined"),
        (r#""x.op"() ({ %a_long_name_1 = "x.def"() : () -> i32 }) : () -> ()"#, "is already defined"),
        (r#""x.use"(%p1) : (i8) -> ()"#, "is used here as `i8`"),
        (r#""x.use"(%pair1#2) : (i32) -> ()"#, "names only 2 values"),
        (r#""x.use"(%never) : (i32) -> ()"#, "`%never` is not defined"),
        ("^block_number_1:", "already has a block"),
        (r#""x.branch"()[^nowhere] : () -> () ^next:"#, "has no block `^nowhere`"),
    ];
    for (fault, message) in faults {
        let error = outcome(&[(1500, fault)]).unwrap_err();
        assert!(error.contains(message), "{fault}: {error}");
    }
}
