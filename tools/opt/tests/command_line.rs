//! The tool as a process: files as people save them, and output that is never half written.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};

const CLEAN: &str =
    "// a comment\nfunc.func @f(%x: i32) -> i32 attributes {note = \"é\"} {\n  return %x : i32\n}\n";
const PRINTED: &str = "module {
  func.func @f(%arg0: i32) -> i32 attributes {note = \"\\C3\\A9\"} {
    return %arg0 : i32
  }
}\n\n";

fn tool() -> Command {
    Command::new(env!("CARGO_BIN_EXE_opweave-opt"))
}

fn run(input: impl AsRef<[u8]>, arguments: &[&str]) -> Output {
    let mut child = tool()
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // The tool need not read its input if the flags are wrong.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    child.wait_with_output().unwrap()
}

fn printed(output: Output) -> String {
    assert_eq!((output.status.code(), &*String::from_utf8_lossy(&output.stderr)), (Some(0), ""));
    String::from_utf8(output.stdout).unwrap()
}

fn refusal(output: Output) -> String {
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

#[test]
fn ordinary_files_give_the_clean_result() {
    let variants = [
        CLEAN.replace('\n', "\r\n").into_bytes(),
        format!("\u{FEFF}{CLEAN}").into_bytes(),
        CLEAN.replace("  ", "\t").into_bytes(),
        CLEAN.trim_end().into(),
        [b"// \xFF\xFE\x00 \xE9\n", CLEAN.as_bytes()].concat(),
    ];
    for variant in variants {
        assert_eq!(printed(run(variant, &[])), PRINTED);
    }
    assert_eq!(printed(run("", &[])), "module {\n}\n\n");
}

#[test]
fn other_encodings_are_named() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    assert!(refusal(run(utf16(&format!("\u{FEFF}{CLEAN}")), &[])).contains("UTF-16"));
    assert!(refusal(run(utf16(CLEAN), &[])).contains("UTF-16"));
    assert!(refusal(run(b"ML\xEFR\x0DMLIR22", &[])).contains("bytecode"));
    assert!(refusal(run(CLEAN.replace("  ", "\u{A0}"), &[])).contains("U+00A0"));
}

#[test]
fn an_error_shows_its_line_and_notes() {
    let expected = "<stdin>:2:10: error: `%x` is used here as `f32`, but has the type `i32`
  return %x : f32
         ^
<stdin>:1:14: note: it got that type here
func.func @f(%x: i32) {
             ^
";
    assert_eq!(refusal(run("func.func @f(%x: i32) {\n  return %x : f32\n}", &[])), expected);
}

#[test]
fn input_cannot_steer_the_terminal() {
    assert!(!refusal(run("\"x.\x1b[2J\"() : () -> () // \x1b]0;title\x07", &[])).contains(['\x1b', '\x07']));
}

#[test]
fn near_misses_get_a_suggestion() {
    assert!(refusal(run("arith.adi", &[])).contains("did you mean `arith.addi`"));
    assert!(refusal(run("", &["--canonicalise"])).contains("--canonicalize"));
    assert!(refusal(run("", &["-mlir-print-op-generik"])).contains("--mlir-print-op-generic"));
}

#[test]
fn flags_take_one_dash_or_two() {
    assert_eq!(
        printed(run(CLEAN, &["-mlir-print-op-generic"])),
        printed(run(CLEAN, &["--mlir-print-op-generic"]))
    );
    assert!(printed(run("", &["-list-ops"])).lines().any(|name| name == "cf.switch"));
    assert!(printed(run("", &["--show-dialects"])).contains("arith,bufferization,builtin,cf"));
}

#[test]
fn a_failed_run_leaves_the_output_file() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.mlir");
    fs::write(&out, "earlier").unwrap();
    refusal(run("oops", &["-o", text(&out)]));
    refusal(run(format!("{CLEAN}// -----\noops"), &["--split-input-file", "-o", text(&out)]));
    assert_eq!(fs::read_to_string(&out).unwrap(), "earlier");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn input_and_output_may_be_one_file() {
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    fs::write(&file, CLEAN).unwrap();
    assert_eq!(printed(run("", &[text(&file), "-o", text(&file)])), "");
    assert_eq!(fs::read_to_string(&file).unwrap(), PRINTED);
}

#[test]
fn a_missing_file_is_named() {
    assert!(refusal(run("", &["absent.mlir"])).contains("cannot read `absent.mlir`"));
    assert!(refusal(run(CLEAN, &["-o", "absent/out.mlir"])).contains("cannot write `absent/out.mlir`"));
}

#[test]
#[cfg(target_os = "linux")]
fn devices_and_links_stay_what_they_are() {
    assert_eq!(printed(run(CLEAN, &["-o", "/dev/stdout"])), PRINTED);
    assert!(refusal(run(CLEAN, &["-o", "/dev/full"])).contains("No space left"));
    let folder = tempfile::tempdir().unwrap();
    let [link, target] = ["link", "target"].map(|name| folder.path().join(name));
    fs::write(&target, "earlier").unwrap();
    std::os::unix::fs::symlink(&target, &link).unwrap();
    printed(run(CLEAN, &["-o", text(&link)]));
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&target).unwrap(), PRINTED);
}

#[test]
#[cfg(unix)]
fn every_name_of_a_file_gets_the_text() {
    let folder = tempfile::tempdir().unwrap();
    let [one, two, link, absent] = ["one", "two", "link", "absent"].map(|name| folder.path().join(name));
    for earlier in ["short".into(), "long".repeat(100)] {
        fs::write(&one, &earlier).unwrap();
        fs::hard_link(&one, &two).unwrap();
        refusal(run(format!("{CLEAN}// -----\noops"), &["--split-input-file", "-o", text(&one)]));
        assert_eq!(fs::read_to_string(&two).unwrap(), earlier);
        printed(run(CLEAN, &["-o", text(&one)]));
        assert_eq!(fs::read_to_string(&two).unwrap(), PRINTED);
        fs::remove_file(&two).unwrap();
    }
    std::os::unix::fs::symlink("absent", &link).unwrap();
    printed(run(CLEAN, &["-o", text(&link)]));
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(absent).unwrap(), PRINTED);
}

/// Runs a copy of the tool in `folder`, as a user without privileges, after the shell commands in `setup`.
#[cfg(target_os = "linux")]
fn run_unprivileged(folder: &Path, setup: &str, arguments: &str) -> Output {
    use std::os::unix::fs::MetadataExt;
    use std::os::unix::process::CommandExt;
    // Another test's child could inherit a file that this process has open for writing, and then it would not run.
    assert!(Command::new("cp").arg(tool().get_program()).arg(folder.join("opt")).status().unwrap().success());
    let mut shell = Command::new("bash");
    shell.arg("-c").arg(format!("{setup}; exec ./opt {arguments}")).current_dir(folder);
    if folder.metadata().unwrap().uid() == 0 {
        shell.uid(NOBODY).gid(NOBODY);
    }
    shell.output().unwrap()
}

#[cfg(target_os = "linux")]
const NOBODY: u32 = 65534;

#[cfg(target_os = "linux")]
fn set_mode(path: &Path, mode: u32) {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode)).unwrap();
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_keeps_its_owner_and_may_lie_in_a_read_only_folder() {
    use std::os::unix::fs::MetadataExt;
    let folder = tempfile::tempdir().unwrap();
    let (inner, out) = (folder.path().join("inner"), folder.path().join("inner/out"));
    fs::create_dir(&inner).unwrap();
    fs::write(folder.path().join("in"), CLEAN).unwrap();
    set_mode(folder.path(), 0o755);
    let identity = || out.metadata().map(|status| (status.uid(), status.gid(), status.mode())).unwrap();
    for folder_mode in [0o777, 0o555] {
        fs::write(&out, "earlier").unwrap();
        set_mode(&out, 0o666);
        set_mode(&inner, folder_mode);
        let before = identity();
        printed(run_unprivileged(folder.path(), "true", "in -o inner/out"));
        assert_eq!((fs::read_to_string(&out).unwrap(), identity()), (PRINTED.into(), before));
    }
    set_mode(&inner, 0o755);
}

#[test]
#[cfg(target_os = "linux")]
fn it_runs_where_no_thread_can_start() {
    let folder = tempfile::tempdir().unwrap();
    set_mode(folder.path(), 0o755);
    let large: String = (0..9000).map(|index| CLEAN.replace("@f", &format!("@f{index}"))).collect();
    fs::write(folder.path().join("in"), &large).unwrap();
    assert_eq!(printed(run_unprivileged(folder.path(), "ulimit -u 1", "in --cse")), printed(run(large, &[])));

    fs::write(folder.path().join("in"), "module {".repeat(500) + &"}".repeat(500)).unwrap();
    let deep = run_unprivileged(folder.path(), "ulimit -u 1", "in");
    assert_eq!(deep.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&deep.stderr).contains("needs a thread, which cannot be started"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_redirected_stream_keeps_what_it_holds() {
    let log = tempfile::NamedTempFile::new().unwrap();
    fs::write(&log, "before\n").unwrap();
    let mut stream = fs::File::options().append(true).open(&log).unwrap();
    let mut command = tool();
    command.args(["-o", "/dev/stderr"]).stdin(Stdio::null()).stderr(stream.try_clone().unwrap());
    assert!(command.status().unwrap().success());
    stream.write_all(b"after").unwrap();
    assert_eq!(fs::read_to_string(&log).unwrap(), "before\nmodule {\n}\n\nafter");
}

#[test]
fn a_closed_pipe_does_not_hide_a_failure() {
    let input = tempfile::NamedTempFile::new().unwrap();
    fs::write(&input, format!("oops\n// -----\n{CLEAN}")).unwrap();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = tool().args([text(input.path()), "--split-input-file"]).stdout(writer).output().unwrap();
    assert!(refusal(output).contains("oops"));
}

#[test]
fn a_closed_pipe_is_quiet() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(printed(tool().stdin(Stdio::null()).stdout(writer).output().unwrap()), "");
}

#[test]
fn reports_on_passes_go_to_standard_error() {
    let pipeline = "-pass-pipeline=builtin.module(func.func(cse), symbol-dce)";
    let output = run(CLEAN, &[pipeline, "--mlir-print-ir-after-all", "--mlir-timing"]);
    let report = String::from_utf8(output.stderr).unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap(), PRINTED);
    assert!(report.starts_with("// -----// IR Dump After cse //----- //\nfunc.func @f("), "{report}");
    assert!(report.contains(&format!("After symbol-dce //----- //\n{PRINTED}")), "{report}");
    assert!(
        ["Parser\n", "  cse\n", "  symbol-dce\n", "Total\n"].iter().all(|row| report.contains(row)),
        "{report}"
    );
}

#[test]
fn help_lists_the_passes_and_a_misspelt_one_is_corrected() {
    let help = printed(run("", &["--help"]));
    assert!(
        ["--canonicalize", "region-simplify", "--lower-vector-mask"].iter().all(|text| help.contains(text)),
        "{help}"
    );
    assert!(refusal(run("", &["--canonicalise"])).contains("--canonicalize"));
}
