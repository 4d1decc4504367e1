//! Runs the files in `cases/`, and compares them with `mlir-opt`.
//!
//! A line `// unlike mlir-opt: why` exempts its case from the comparison, or the whole file if it comes before
//! the first `// case:`. Nothing else is skipped: a flag that `mlir-opt` lacks fails a file without that line.

use std::io::Write;

use opweave::driver::Tool;
use opweave::testing::{Case, CaseFile, MARKER, same_text};
use opweave_tests::{DIALECTS, SUITE, llvm, run_with_input};

const EXEMPTION: &str = "// unlike mlir-opt:";
const STDIN: &str = "<stdin>";

#[test]
fn print_what_is_expected() {
    SUITE.check("cases");
}

#[test]
#[ignore = "needs mlir-opt"]
fn agree_with_mlir_opt() {
    let (mut failures, mut compared, mut total) = (Vec::new(), 0, 0);
    for file in CaseFile::find("cases") {
        total += file.cases().len();
        let Some(input) = comparable_part(&file) else { continue };
        compared += input.cases().iter().filter(|case| !case.source.text.trim_ascii().is_empty()).count();
        // Passes need not give new ops the locations that MLIR gives them.
        let forms: &[&[&str]] = match file.flags()[..] {
            [] => &[&[], &["--mlir-print-op-generic"], &["--mlir-print-debuginfo"]],
            _ => &[&[]],
        };
        for form in forms {
            let flags: Vec<_> =
                SUITE.flags_of(&file).into_iter().chain(form.iter().map(|&flag| flag.into())).collect();
            let found = differences(&input, &flags);
            failures.extend(found.iter().map(|text| format!("{} {form:?}: {text}", file.path.display())));
            if !found.is_empty() {
                break;
            }
        }
    }
    // Unlike `println!`, this shows when the test passes too.
    writeln!(std::io::stderr(), "compared {compared} of {total} cases with mlir-opt; the rest are marked")
        .unwrap();
    assert!(compared > 0, "no case was compared");
    assert!(failures.is_empty(), "\n\n{}\n\n{} differ", failures.join("\n\n"), failures.len());
}

/// The file with blank lines for its exempt cases, so that all others keep their places.
fn comparable_part(file: &CaseFile) -> Option<CaseFile> {
    let text = String::from_utf8_lossy(&file.text);
    if text.split("// case:").next()?.contains(EXEMPTION) {
        return None;
    }
    let blanked = text.split(MARKER).map(|case| match case.contains(EXEMPTION) {
        true => "\n".repeat(case.matches('\n').count()),
        false => case.into(),
    });
    Some(CaseFile { path: STDIN.into(), text: blanked.collect::<Vec<_>>().join(MARKER).into() })
}

fn differences(input: &CaseFile, flags: &[String]) -> Vec<String> {
    let mut command = llvm("mlir-opt");
    let theirs = run_with_input(command.args(flags).arg("--split-input-file"), &input.text);
    let (printed, errors) =
        (String::from_utf8_lossy(&theirs.stdout), String::from_utf8_lossy(&theirs.stderr));
    if errors.contains("Unknown command line argument") || errors.contains("not refer to a registered pass") {
        return vec![format!("mlir-opt lacks a flag, but the file is not marked `{EXEMPTION}`")];
    }
    let (cases, outputs) = (input.cases(), printed.split(&format!("{MARKER}\n")).collect::<Vec<_>>());
    if theirs.status.code().is_none() || outputs.len() != cases.len() {
        return vec![format!("mlir-opt gave up; exempt the case that it crashes on:\n{errors:.2000}")];
    }
    let tool = Tool::new(DIALECTS, flags).unwrap();
    let found = cases.iter().zip(outputs).filter_map(|(&case, output)| {
        compare(&tool, case, output, &errors).err().map(|difference| format!("{case}: {difference}"))
    });
    found.collect()
}

fn compare(tool: &Tool, case: Case<'_>, their_output: &str, their_errors: &str) -> Result<(), String> {
    let first_line = case.source.start.0;
    let lines =
        first_line..=first_line + case.source.text.iter().filter(|&&byte| byte == b'\n').count() as u32;
    let their_error = their_errors.lines().find_map(|message| {
        let (place, _) = message.strip_prefix(STDIN)?.split_once(": error: ")?;
        let line: u32 = place.split(':').nth(1)?.parse().ok()?;
        // A marker's line ends one case and begins the next. An error there is of the case that it ends.
        (lines.contains(&line) && (line > first_line || line == 1)).then_some((line, message))
    });
    let (their_line, their_message) = their_error.unzip();
    let their_message = their_message.unwrap_or("an error at no line of the case");
    match (tool.compile(case.source), their_output) {
        (Ok(_), "") => Err(format!("we accept it, but mlir-opt says\n{their_message}")),
        (Ok(ir), _) => same_text(&(tool.print(&ir) + "\n"), their_output),
        (Err(errors), "") => {
            let place = errors[0].error().place.as_ref().filter(|place| place.file == STDIN);
            match place.map(|place| place.line).filter(|line| lines.contains(line)) == their_line {
                true => Ok(()),
                false => Err(format!("the first errors are on different lines:\n{errors}\n{their_message}")),
            }
        }
        (Err(errors), _) => Err(format!("mlir-opt accepts it, but we say\n{errors}")),
    }
}
