//! Each file in `cases/` misuses a macro, and the `.stderr` beside it holds what its author is told.
//!
//! `TRYBUILD=overwrite` writes those files anew. A new compiler may word its own parts differently.

use std::fs;

#[test]
fn misuse_is_explained() {
    trybuild::TestCases::new().compile_fail("cases/*/*.rs");
}

#[test]
fn one_mistake_gives_one_error() {
    let folders = fs::read_dir("cases").unwrap().map(|entry| entry.unwrap().path());
    let files = folders.flat_map(|folder| fs::read_dir(folder).unwrap()).map(|entry| entry.unwrap().path());
    let mut wrong = Vec::new();
    for path in files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")) {
        let mistakes = fs::read_to_string(&path).unwrap().matches("// mistake").count().max(1);
        let messages = fs::read_to_string(path.with_extension("stderr")).unwrap();
        let errors = messages.lines().filter(|line| line.starts_with("error") || line.starts_with("warning"));
        wrong.extend((errors.count() != mistakes).then_some(path));
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
