//! `--emit-docs` and `--emit-dot`.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use opweave::export;
use opweave::prelude::*;
use opweave::target::{Feature, Predicate, Processor, any, has};
use opweave::testing::{CaseFile, compare_with_file};
use opweave_tests::{context, run_with_input};

const REFERENCE: &str = "../docs/dialects";

#[test]
fn the_reference_is_current() {
    let (ctx, mut pages) = (context(), BTreeSet::new());
    for dialect in ctx.dialects() {
        let path = Path::new(REFERENCE).join(format!("{dialect}.md"));
        compare_with_file(&path, &export::docs(&ctx, dialect).unwrap()).unwrap();
        pages.insert(path);
    }
    assert_eq!(
        BTreeSet::from_iter(std::fs::read_dir(REFERENCE).unwrap().map(|entry| entry.unwrap().path())),
        pages
    );
}

#[test]
fn an_unknown_dialect_has_no_reference() {
    let error = export::docs(&context(), "arit").unwrap_err().to_string();
    assert!(
        error.contains("there is no dialect `arit`") && error.contains("did you mean `arith`?"),
        "{error}"
    );
}

const ODD: Feature = Feature::new("a|`b`");
const IS_ODD: Predicate = Predicate::new("<Odd>", has(ODD));
static AWKWARD: Dialect = Dialect::new("awkward").processors(&[Processor::new("*x*\n# y", &[ODD])]);

constraint! {
    Marked: Type = "a <b>list</b> of *all* [these](x) | `a|<b>`", |_, _| true;
}

/// How it looks.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "awkward.look", flags = "|")]
enum Look {
    /// Either | or.
    #[attr(name = "``<img>")]
    Odd = 0,
}

/// A box.
#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "awkward.box", format = "`<` $inner `>`")]
struct Boxed {
    /// What it holds: see [`Type`].
    inner: Type,
}

/// Refers to [`Look`], [a type](Type), [a page](other.md) and `a[`b`]`,
/// on two lines.
///
/// # Example
/// ```mlir
/// # not a heading: [`kept`]
#[derive(Op)]
#[op(name = "awkward.op", requires = Predicate::<()>::new("Any", any(&[IS_ODD])))]
struct Awkward {
    /// The first line,
    ///
    /// and the second.
    #[operand(Marked, min = 1, max = 2)]
    inputs: Vec<Value>,
    #[attr(default = String::from("`|<i>\n"))]
    text: String,
}

#[test]
fn names_and_strings_stay_text_in_a_reference() {
    let page = export::docs(&Context::new(&[&AWKWARD]), "awkward").unwrap();
    compare_with_file("cases/docs/awkward.md".as_ref(), &page).unwrap();
}

fn drawing(text: &str) -> String {
    let (ctx, mut out) = (context(), Vec::new());
    export::dot(Ir::parse(&ctx, text).unwrap().root(), &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

fn nested(depth: usize) -> String {
    r#""test.nest"() ({"#.repeat(depth) + &"}) : () -> ()".repeat(depth)
}

#[test]
fn the_deepest_regions_and_types_are_drawn_on_a_small_stack() {
    let depth = opweave::limits::MAX_NESTING as usize - 10;
    let text = nested(depth)
        + &format!(r#""test.type"() : () -> {}i1{}"#, "tuple<".repeat(depth), ">".repeat(depth));
    let thread = std::thread::Builder::new().stack_size(2 << 20).spawn(move || drawing(&text));
    let drawing = thread.unwrap().join().unwrap();
    assert_eq!(drawing.matches("test.nest").count(), depth);
    assert_eq!(drawing.matches("subgraph").count(), depth);
}

#[test]
fn a_drawing_of_one_op_has_no_edge_to_the_outside() {
    let (ctx, mut out) = (context(), Vec::new());
    let ir = Ir::parse(&ctx, r#"%0 = "test.make"() : () -> i1 "test.use"(%0) : (i1) -> ()"#).unwrap();
    export::dot(ir.body().last_op().unwrap(), &mut out).unwrap();
    let drawing = String::from_utf8(out).unwrap();
    assert!(drawing.contains("test.use") && !drawing.contains("->"), "{drawing}");
}

#[test]
#[ignore = "needs Graphviz"]
fn graphviz_shows_the_text_of_the_input() {
    let mut inputs = vec![nested(60)];
    for file in CaseFile::find("cases/dot") {
        inputs.extend(file.cases().iter().map(|case| String::from_utf8_lossy(case.source.text).into_owned()));
    }
    let drawings = String::from_iter(inputs.iter().map(|text| drawing(text)));
    let output = run_with_input(Command::new("dot").arg("-Tsvg"), drawings);
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    let picture = String::from_utf8(output.stdout).unwrap();
    assert_eq!(picture.matches("<svg").count(), inputs.len());
    assert!(picture.contains(r"[label=&quot;\N&amp;lt;\0A\FF</text>"));
}
