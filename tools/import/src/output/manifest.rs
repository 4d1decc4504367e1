//! The files around the library: the manifest, the tool and the settings of `rustfmt`.

use super::item::WIDTH;
use crate::Options;

pub(super) fn files(dialect: &str, options: &Options) -> [(String, String); 4] {
    let package = format!("{}-dialect", dialect.to_lowercase());
    let library = package.replace('-', "_");
    let source = |folder| match &options.checkout {
        // A string of JSON is one of TOML too.
        Some(checkout) => {
            format!("path = {}", serde_json::Value::from(checkout.join(folder).to_string_lossy()))
        }
        None => format!("version = \"{}\"", env!("CARGO_PKG_VERSION")),
    };
    let (core, bundled) = (source("core"), source("tools/opt"));
    let lints = if options.omits_docs { "" } else { DOC_LINTS };
    let manifest = format!(
        r#"[package]
name = "{package}"
version = "0.1.0"
edition = "2024"

[lib]
# The examples in the docs are MLIR.
doctest = false

[[bin]]
name = "{dialect}-opt"
path = "src/main.rs"
required-features = ["opt"]

[features]
default = ["opt"]
# The tool. Without it, the library needs nothing but the core of opweave.
opt = ["opweave/driver", "dep:opweave-opt"]

[dependencies]
opweave = {{ {core} }}
opweave-opt = {{ {bundled}, optional = true }}
{lints}
# Remove this to make the crate a member of a workspace around it.
[workspace]
"#
    );
    let main = format!(
        "//! `{dialect}-opt`: reads, verifies, transforms and prints this dialect and the bundled ones.

fn main() -> std::process::ExitCode {{
    opweave::driver::main(&[&{library}::DIALECT, &opweave_opt::DIALECT])
}}
"
    );
    let rustfmt = format!("max_width = {WIDTH}\nuse_small_heuristics = \"Max\"\n");
    [
        ("Cargo.toml", manifest),
        ("src/main.rs", main),
        ("rustfmt.toml", rustfmt),
        (".gitignore", "/target\n".into()),
    ]
    .map(|(path, text)| (path.into(), text))
}

const DOC_LINTS: &str = r#"
# The descriptions keep the layout that they had in ODS.
[lints.clippy]
doc_lazy_continuation = "allow"
doc_overindented_list_items = "allow"
"#;
