//! The importer as a user runs it. Without `llvm-tblgen`, the records are written out here.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use opweave_import::{Options, Package, Records, import};
use serde_json::{Value, json};

/// The records of the dialect `toy`. Each of `ops` is completed to one of its ops.
fn records(ops: &[Value]) -> Value {
    let mut all = json!({
        "Toy": {"!name": "Toy", "name": "toy", "cppNamespace": "::toy"},
        "Any": {"!name": "Any", "!superclasses": ["TypeConstraint"]},
        "Odd": {"!name": "Odd", "!superclasses": ["TypeConstraint"], "predicate": {"def": "IsOdd"}},
        "IsOdd": {"predExpr": "::llvm::isa<::mlir::IntegerType>($_self) && !isEven($_self)"},
        "Loop": {"!superclasses": ["TypeConstraint"], "predicate": {"def": "Endless"}},
        "Endless": {"kind": {"def": "And"}, "children": [{"def": "Endless"}]},
        "And": {"!name": "PredCombinerAnd"},
    });
    let names: Vec<_> = (0..ops.len()).map(|index| format!("op{index}")).collect();
    for (name, op) in names.iter().zip(ops) {
        all[name] = op.clone();
        all[name]["opDialect"] = json!({"def": "Toy"});
    }
    all["!instanceof"] = json!({"Dialect": ["Toy"], "Op": names});
    all
}

fn imported(records: &Value, options: &Options) -> Package {
    import(&Records::from_json(records.to_string().as_bytes()).unwrap(), options).unwrap()
}

fn op_with(constraint: &str, format: &str) -> Value {
    json!({"opName": "take", "arguments": {"args": [[{"def": constraint}, "theInput"]]}, "assemblyFormat": format})
}

fn source_of(op: Value) -> String {
    imported(&records(&[op]), &Options::default()).files["src/ops.rs"].clone()
}

#[test]
fn a_format_gets_the_names_of_the_fields() {
    let source = source_of(op_with("Any", "$theInput attr-dict\n`:` type($theInput)"));
    assert!(source.contains(r#"format = "$the_input attr-dict `:` type($the_input)""#), "{source}");
}

#[test]
fn a_format_that_the_derive_would_refuse_is_left_out_with_its_reason() {
    for (format, reason) in [
        ("$theInput attr-dict", "the type of `the_input` cannot be inferred"),
        ("custom<Mine>($theInput) attr-dict", "`custom<Mine>` is C++"),
        ("$other attr-dict", "`$other` is no field"),
        ("`(", "expected a closing backtick"),
    ] {
        let source = source_of(op_with("Any", format));
        assert!(source.contains(reason) && !source.contains("format ="), "{source}");
    }
}

#[test]
fn what_is_known_of_a_predicate_is_kept_and_the_rest_is_noted() {
    let package = imported(&records(&[op_with("Odd", "")]), &Options::default());
    let source = &package.files["src/ops.rs"];
    assert!(
        source.contains("// TODO: Port from C++: the predicate `!isEven($_self)`.\n    #[operand(Integer)]"),
        "{source}"
    );
    assert!(package.remaining.to_string().contains("predicates (1): toy.take"));
}

#[test]
fn records_that_make_no_sense_cause_no_panic() {
    let ops = [
        op_with("Loop", ""),
        op_with("Missing", ""),
        json!({"opName": "a-b"}),
        json!({"opName": "c", "arguments": 4}),
    ];
    let package = imported(&records(&ops), &Options::default());
    assert!(
        package.files["src/lib.rs"].contains("The op \"a-b\" is left out")
            && package.files["src/lib.rs"].contains(".partial()")
    );
}

#[test]
fn descriptions_stay_comments() {
    let op = json!({"opName": "a", "summary": "one\rfn two() {}", "description": "\n  */ three\n  ```\n  fn four() {}\u{202e}"});
    let source = source_of(op.clone());
    let expected =
        "/// Onefn two() {}.\n///\n/// */ three\n/// ```text\n/// fn four() {}\n/// ```\n#[derive(Op)]";
    assert!(source.to_lowercase().contains(&expected.to_lowercase()), "{source}");
    let plain = imported(&records(&[op]), &Options { omits_docs: true, ..Options::default() });
    assert!(!plain.files["src/ops.rs"].contains("///"));
}

#[test]
fn many_ops_are_split_by_their_names() {
    let ops: Vec<_> =
        (0..40).map(|index| json!({"opName": format!("{}.n{index}", ["load", "mod"][index % 2])})).collect();
    let package = imported(&records(&ops), &Options::default());
    let files: Vec<_> = package.files.keys().filter_map(|path| path.strip_prefix("src/ops/")).collect();
    assert_eq!(files, ["load.rs", "mod.rs", "mod_ops.rs"]);
}

fn run(folder: &Path, arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_opweave-import"));
    command.current_dir(folder).args(arguments).env("LLVM_TBLGEN", folder.join("missing")).output().unwrap()
}

#[track_caller]
fn assert_fails(output: Output, message: &str) {
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(1) && errors.contains(message), "{errors}");
}

#[test]
fn no_file_is_overwritten_unasked() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    fs::write(folder.join("toy.json"), records(&[json!({"opName": "a"})]).to_string()).unwrap();
    fs::create_dir_all(folder.join("out/src")).unwrap();
    fs::write(folder.join("out/src/ops.rs"), "mine").unwrap();
    assert_fails(run(folder, &["toy.json", "-o", "out"]), "ops.rs` exists");
    assert!(!folder.join("out/Cargo.toml").exists());
    assert_eq!(fs::read_to_string(folder.join("out/src/ops.rs")).unwrap(), "mine");

    let output = run(folder, &["toy.json", "-o", "out", "--force"]);
    assert!(
        String::from_utf8(output.stdout)
            .unwrap()
            .starts_with("Wrote 1 op, 0 types, 0 attributes and 0 enums")
    );
    assert!(fs::read_to_string(folder.join("out/Cargo.toml")).unwrap().contains("name = \"toy-opt\""));
}

#[test]
fn errors_say_what_to_do() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    let mut two = records(&[]);
    (two["Other"], two["!instanceof"]["Dialect"]) = (json!({"name": "other"}), json!(["Toy", "Other"]));
    for (name, text) in [("two.json", &*two.to_string()), ("toy.td", "def A;"), ("wrong.json", "{}")] {
        fs::write(folder.join(name), text).unwrap();
    }
    assert_fails(run(folder, &["toy.td", "-o", "out"]), "cannot find `llvm-tblgen`; install LLVM");
    assert_fails(run(folder, &["none.td", "-o", "out"]), "`none.td`: ");
    assert_fails(run(folder, &["wrong.json", "-o", "out"]), "not the output of `llvm-tblgen --dump-json`");
    assert_fails(
        run(folder, &["two.json", "-o", "out"]),
        "defines `toy`, `other`; choose one with `--dialect`",
    );
    assert_fails(
        run(folder, &["two.json", "--dialect", "tyo", "-o", "out"]),
        "no dialect `tyo`, only `toy`, `other`",
    );
    assert_fails(run(folder, &["two.json", "--opweave", ".", "-o", "out"]), "is not a checkout of opweave");
    assert!(!folder.join("out").exists());
}

#[test]
#[ignore = "needs llvm-tblgen, MLIR's definitions and rustfmt"]
fn the_example_is_what_its_ods_gives() {
    let example = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/loom");
    let llvm = PathBuf::from(std::env::var_os("LLVM_ROOT").unwrap_or("/usr/lib/llvm-22".into()));
    let records = Records::read(&example.join("Loom.td"), &[llvm.join("include")]).unwrap();
    let mut package = import(&records, &Options::default()).unwrap();
    assert!(package.format());
    package.files.retain(|path, _| path.starts_with("src/") && path != "src/main.rs");
    if std::env::var_os("BLESS").is_some() {
        package.write(&example, true).unwrap();
    }
    for (path, text) in &package.files {
        let recorded = fs::read_to_string(example.join(path)).unwrap_or_default();
        assert!(*text == recorded, "{path} differs: run again with BLESS=1, and review the change");
    }
}
