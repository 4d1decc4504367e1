//! Makes the tool start sooner on Linux, which is most of a run on a small file.

fn main() {
    if std::env::var("TARGET").is_ok_and(|target| target.ends_with("-linux-gnu")) {
        // At a fixed address, the schemas of all ops need no relocating.
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    if std::env::var("TARGET").is_ok_and(|target| target == "x86_64-unknown-linux-gnu") {
        // Keeps start-up code and cold code on pages of their own, which `lld` does only when asked.
        println!("cargo::rustc-link-arg-bins=-Wl,-z,keep-text-section-prefix");
    }
}
