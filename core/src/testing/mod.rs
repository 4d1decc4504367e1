//! Runs `.mlir` files with expected output and diagnostics from `cargo test`.
//!
//! ```no_run
//! # static DIALECT: opweave::Dialect = opweave::Dialect::new("my");
//! opweave::testing::Suite::new(&[&DIALECT]).check("tests/cases");
//! ```
//!
//! A file holds cases between lines of `// -----`:
//!
//! ```mlir
//! // flags: --some-pass
//! // case: sum: the name of a case, and what it shows
//! %0 = my.add %a, %b
//!
//! // -----
//!
//! // case: lone-operand: a sum needs two
//! // expected-error @+1 {{part of the message}}
//! %0 = my.add %a
//! ```
//!
//! - The optional first line gives flags of the [`driver`](crate::driver).
//! - The errors, warnings and remarks of a case must be those that its comments expect, as with `--verify-diagnostics`.
//! - What the cases of `x.mlir` print, errors included, must be what `x.mlir.out` holds.
//! - What is printed must read back the same, in custom and in generic form.
//! - Passes must give the same when the module is cut into the smallest slices, as a large one is cut.
//!
//! | Environment variable | Effect |
//! |---|---|
//! | `BLESS=1` | Writes the `.out` files instead of comparing with them. |
//! | `CASES=text` | Runs only the files whose path contains the text. |

mod case_file;

use std::fmt::Write;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::{env, fs};

pub use self::case_file::{Case, CaseFile, MARKER};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::driver::{Tool, diagnostics_of, expected};
use crate::text::PrintOptions;
use crate::{Dialect, Ir};

/// The dialects and flags with which files of cases are run.
#[derive(Clone, Copy, Debug)]
pub struct Suite<'a> {
    dialects: &'a [&'a Dialect],
    flags: &'a [&'a str],
}

impl<'a> Suite<'a> {
    /// A suite for these dialects.
    pub const fn new(dialects: &'a [&'a Dialect]) -> Self {
        Self { dialects, flags: &[] }
    }

    /// Runs every file with these flags, before its own.
    pub const fn with_flags(self, flags: &'a [&'a str]) -> Self {
        Self { flags, ..self }
    }

    /// The flags with which a file is run.
    pub fn flags_of(self, file: &CaseFile) -> Vec<String> {
        self.flags.iter().map(|&flag| flag.into()).chain(file.flags()).collect()
    }

    /// Runs a file, or all `.mlir` files in a folder and below.
    ///
    /// # Panics
    /// With every failure, if there is any.
    #[track_caller]
    pub fn check(self, path: impl AsRef<Path>) {
        let failures: Vec<_> = CaseFile::find(path).iter().flat_map(|file| self.failures(file)).collect();
        assert!(failures.is_empty(), "\n\n{}\n\n{} failed", failures.join("\n\n"), failures.len());
    }

    /// Checks the [rules](macro@crate::rules) of the dialects, as `--check-rules` does. The report says which are
    /// unchecked.
    ///
    /// # Panics
    /// With a counterexample for each rule that is wrong, or if the flags are.
    #[track_caller]
    pub fn check_rules(self) -> crate::rules::Report {
        let tool =
            Tool::new(self.dialects, self.flags.iter().copied()).unwrap_or_else(|error| panic!("{error}"));
        let report = crate::rules::check(tool.ctx());
        assert!(report.is_good(), "\n\n{report}\n");
        report
    }

    fn failures(self, file: &CaseFile) -> Vec<String> {
        let mut tool = match Tool::new(self.dialects, self.flags_of(file)) {
            Ok(tool) => tool,
            Err(error) => return vec![format!("{}: {error}", file.path.display())],
        };
        let slicing = tool.has_passes().then(|| Tool::new(self.dialects, self.flags_of(file)).ok()).flatten();
        let mut slicing = slicing.map(Tool::with_smallest_slices);
        let (mut outputs, mut failures) = (Vec::new(), Vec::new());
        for case in file.cases() {
            slicing.iter_mut().chain([&mut tool]).for_each(Tool::reset);
            let outcome = panic::catch_unwind(AssertUnwindSafe(|| run_both(&tool, slicing.as_ref(), case)));
            match outcome.unwrap_or_else(|_| Err("it panicked".into())) {
                Ok(output) => outputs.push(format!("// case: {}\n{output}", case.name())),
                Err(failure) => failures.push(format!("{}: {case}:\n{failure}", file.path.display())),
            }
        }
        if failures.is_empty() {
            let path = file.path.with_added_extension("out");
            failures.extend(compare_with_file(&path, &outputs.join(&format!("\n{MARKER}\n\n"))).err());
        }
        failures
    }
}

fn run_both(tool: &Tool, slicing: Option<&Tool>, case: Case<'_>) -> Result<String, String> {
    let output = run(tool, case)?;
    if let Some(slicing) = slicing {
        let compared = run(slicing, case).and_then(|sliced| same_text(&sliced, &output));
        compared.map_err(|failure| format!("in the smallest slices, {failure}"))?;
    }
    Ok(output)
}

/// Gives what a case prints, or why it fails.
fn run(tool: &Tool, case: Case<'_>) -> Result<String, String> {
    let outcome = tool.compile(case.source);
    let diagnostics = diagnostics_of(outcome.as_ref());
    expected::compare(case.source, &diagnostics).map_err(|problems| problems.render(case.source, false))?;
    let said: String = diagnostics.iter().map(without_places).collect();
    match outcome {
        Ok(ir) => reads_back(&ir).map(|()| said + &tool.print(&ir)),
        Err(_) => Ok(said),
    }
}

/// Places would make a `.out` file change with every line that is added above.
fn without_places(error: &Diagnostic) -> String {
    let mut text = format!("// {}: {}\n", error.severity().name(), error.error().text);
    for note in error.notes() {
        let _ = writeln!(text, "// note: {}", note.text);
    }
    text
}

/// Checks that valid IR prints the same once it has been printed and read again, in either form.
pub fn reads_back(ir: &Ir<'_>) -> Result<(), String> {
    let custom = PrintOptions { assume_verified: true, ..PrintOptions::default() };
    let generic = PrintOptions { generic: true, locations: true, ..custom };
    for (name, form) in [("custom", custom), ("generic", generic)] {
        let text = ir.to_text(form);
        let ctx = ir.ctx().fresh();
        let again = Ir::parse(&ctx, &text).map_err(|errors: Diagnostics| {
            format!("the {name} form cannot be read:\n{}", errors.render((&text).into(), false))
        })?;
        same_text(&again.to_text(form), &text)
            .and_then(|()| same_text(&again.to_text(custom), &ir.to_text(custom)))
            .map_err(|difference| format!("the {name} form reads back as something else, {difference}"))?;
    }
    Ok(())
}

/// Checks that a file holds `text`. With `BLESS=1`, writes it there instead.
pub fn compare_with_file(path: &Path, text: &str) -> Result<(), String> {
    let outcome = if env::var_os("BLESS").is_some_and(|value| !value.is_empty() && value != "0") {
        fs::write(path, text).map_err(|error| error.to_string())
    } else {
        fs::read_to_string(path)
            .map_err(|error| error.to_string())
            .and_then(|wanted| same_text(text, &wanted.replace("\r\n", "\n")))
            .map_err(|failure| format!("{failure}\nif the output is right, run again with BLESS=1"))
    };
    outcome.map_err(|failure| format!("{}: {failure}", path.display()))
}

/// Checks that two texts are equal, and otherwise shows the first line in which they are not.
pub fn same_text(got: &str, wanted: &str) -> Result<(), String> {
    let [got, wanted] = [got, wanted].map(|text| text.split('\n').chain(["<the end>"]));
    match got.zip(wanted).enumerate().find(|(_, (got, wanted))| got != wanted) {
        None => Ok(()),
        Some((index, (got, wanted))) => {
            Err(format!("at line {}:\n   got: {got}\nwanted: {wanted}", index + 1))
        }
    }
}
