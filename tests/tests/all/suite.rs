//! The helper that runs cases fails when it should.

use std::{env, fs, panic};

use opweave::testing::{CaseFile, Suite};

/// Why a file with this recorded output fails, if it does.
fn failure(text: &str, recorded: &str) -> Option<String> {
    let folder = tempfile::tempdir().unwrap();
    // The name keeps the file selected, whatever `CASES` asks for.
    let path = folder.path().join(env::var("CASES").unwrap_or_default() + "x.mlir");
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, text).unwrap();
    fs::write(path.with_added_extension("out"), recorded).unwrap();
    let outcome = panic::catch_unwind(|| Suite::new(&[]).check(folder.path()));
    outcome.err().map(|panic| *panic.downcast::<String>().unwrap())
}

#[test]
fn the_output_is_compared_unless_it_is_blessed() {
    let text = "// flags: --mlir-print-op-generic\n// case: empty: nothing\n";
    let printed = "// case: empty\n\"builtin.module\"() ({\n^bb0:\n}) : () -> ()\n";
    assert_eq!(failure(text, printed), None);
    let stale = failure(text, "// case: empty\nmodule {\n}\n");
    assert_eq!(stale.is_some_and(|why| why.contains("wanted: module {")), env::var_os("BLESS").is_none());
}

#[test]
fn errors_are_those_that_are_expected() {
    let why = failure("// case: a: b\n%0", "").unwrap();
    assert!(why.contains("case `a` from line 1") && why.contains("unexpected error"), "{why}");
    let why = failure("// expected-error @+1 {{missing}}\nmodule {}", "").unwrap();
    assert!(why.contains("the expected error did not occur: missing"), "{why}");
}

#[test]
fn an_unknown_flag_is_named() {
    assert!(failure("// flags: --no-such-pass\n", "").unwrap().contains("--no-such-pass"));
}

#[test]
fn quotes_keep_a_flag_together() {
    let file = CaseFile { path: "x.mlir".into(), text: "// flags:  -a --b='c d{e=\"f\"}'\r\n".into() };
    assert_eq!(file.flags(), ["-a", "--b=c d{e=\"f\"}"]);
}

#[test]
#[should_panic = "there is no `.mlir` file"]
fn a_folder_without_cases_is_a_mistake() {
    Suite::new(&[]).check(tempfile::tempdir().unwrap().path());
}
