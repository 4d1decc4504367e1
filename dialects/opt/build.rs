//! Makes the tool start sooner on Linux, which is most of a run on a small file.

fn main() {
    let target = std::env::var("TARGET").unwrap_or_default();
    if target.ends_with("-linux-gnu") {
        // At a fixed address, the schemas of all ops need no relocating.
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    if target == "x86_64-unknown-linux-gnu" {
        // Keeps start-up code and cold code apart from the rest, so that a run maps few pages.
        println!("cargo::rustc-link-arg-bins=-Wl,-z,keep-text-section-prefix");
        // Loading the shared unwinder takes longer than verifying a small file.
        println!("cargo::rustc-link-arg-bins=-Wl,--push-state,--whole-archive,-l:libgcc_eh.a,--pop-state");
    }
}
