//! Asks `spirv-val`, since a driver may run an invalid binary as if nothing were wrong.

use std::io::Write;
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;

/// Earlier versions of `spirv-val` miss, among other things, a buffer's layout on a variable that is no buffer.
const FIRST_YEAR: u32 = 2025;

static IS_CURRENT: LazyLock<Result<(), String>> =
    LazyLock::new(|| check_version(&String::from_utf8_lossy(&spirv_val(&["--version"], &[])?.stdout)));

/// Checks a binary against the rules of the first Vulkan, from 1.1 on, that takes its version of SPIR-V.
///
/// The error is the complaint of `spirv-val`, or says that this program did not run or is too old.
pub fn validate(words: &[u32]) -> Result<(), String> {
    IS_CURRENT.clone()?;
    let environment = match words.get(1).map_or(0, |version| version >> 8 & 0xFF) {
        0..=3 => "vulkan1.1",
        4 | 5 => "vulkan1.2",
        _ => "vulkan1.3",
    };
    let bytes: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    let output = spirv_val(&["--target-env", environment, "-"], &bytes)?;
    if output.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&output.stderr).into_owned()) }
}

fn spirv_val(arguments: &[&str], input: &[u8]) -> Result<Output, String> {
    let mut command = Command::new("spirv-val");
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let output = command.spawn().and_then(|mut child| {
        child.stdin.take().expect("it is piped").write_all(input)?;
        child.wait_with_output()
    });
    output.map_err(|why| format!("cannot run `spirv-val`: {why}"))
}

/// The banner begins as `SPIRV-Tools v2025.1` does, with or without the `v`.
fn check_version(banner: &str) -> Result<(), String> {
    let version = banner.split_whitespace().nth(1).unwrap_or_default();
    match version.trim_start_matches('v').split('.').next().and_then(|year| year.parse().ok()) {
        Some(FIRST_YEAR..) => Ok(()),
        _ => Err(format!("`spirv-val` {version} is too old: it must be of {FIRST_YEAR} or later")),
    }
}
