//! Asks `spirv-val`, since a driver may run an invalid binary as if nothing were wrong.

use std::io::Write;
use std::process::{Command, Stdio};

/// Checks a binary against the rules of Vulkan 1.1. The error is the complaint of `spirv-val`, or why that did not run.
pub fn validate(words: &[u32]) -> Result<(), String> {
    let bytes: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    let mut command = Command::new("spirv-val");
    command.args(["--target-env", "vulkan1.1", "-"]).stdin(Stdio::piped()).stderr(Stdio::piped());
    let output = command.spawn().and_then(|mut child| {
        child.stdin.take().expect("it is piped").write_all(&bytes)?;
        child.wait_with_output()
    });
    let output = output.map_err(|why| format!("cannot run `spirv-val`: {why}"))?;
    if output.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&output.stderr).into_owned()) }
}
