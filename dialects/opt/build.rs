//! Links the tool at a fixed address on Linux. Relocating the schemas of all ops would otherwise take a third of
//! a run on a small file.

fn main() {
    if std::env::var("TARGET").is_ok_and(|target| target.ends_with("-linux-gnu")) {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
