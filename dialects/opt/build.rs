//! Makes the tool start sooner on Linux, which is most of a run on a small file.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

/// What Rust's standard library links to, besides the unwinder.
const C_LIBRARIES: [&str; 6] = ["c", "dl", "m", "pthread", "rt", "util"];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if variable("TARGET").ends_with("-linux-gnu") {
        // At a fixed address, the schemas of all ops need no relocating.
        link_with("-no-pie");
    }
    if variable("TARGET") == "x86_64-unknown-linux-gnu" {
        // Keeps start-up code and cold code apart from the rest, so that a run maps few pages.
        link_with("-Wl,-z,keep-text-section-prefix");
        if is_plain_release() && C_LIBRARIES.into_iter().all(has_archive) {
            link_statically();
        }
    }
}

/// Another linker or other flags, such as those of a sanitizer, may need the shared libraries.
fn is_plain_release() -> bool {
    variable("PROFILE") == "release"
        && variable("HOST") == variable("TARGET")
        && variable("RUSTC_LINKER").is_empty()
        && variable("CARGO_ENCODED_RUSTFLAGS").is_empty()
}

/// Some systems keep the archives in a package of their own.
fn has_archive(library: &str) -> bool {
    let answer = Command::new("cc").arg(format!("-print-file-name=lib{library}.a")).output();
    answer.is_ok_and(|answer| answer.stdout.starts_with(b"/"))
}

/// Does what `-C target-feature=+crt-static` does, which Cargo cannot set for one binary. Rust asks the linker for
/// shared libraries, so scripts with their names lead it to the archives.
fn link_statically() {
    let (folder, archives) = (variable("OUT_DIR"), C_LIBRARIES.map(|library| format!("-l:lib{library}.a")));
    let script = format!("GROUP({} -l:libgcc_eh.a -l:libgcc.a)", archives.join(" "));
    for library in C_LIBRARIES.into_iter().chain(["gcc_s"]) {
        fs::write(Path::new(&folder).join(format!("lib{library}.so")), &script)
            .expect("Cargo made this folder");
    }
    link_with(&format!("-L{folder}"));
    link_with("-static");
}

fn link_with(argument: &str) {
    println!("cargo::rustc-link-arg-bins={argument}");
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
}
