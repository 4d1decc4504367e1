//! Finds the name under which the user's crate depends on `opweave`.
//!
//! `proc-macro-crate` does the same, but its TOML parser takes several times as long to build.

use std::path::Path;

use toml_span::Value;

const PACKAGE: &str = "opweave";

/// The name for the crate whose manifest is in `folder`.
pub(crate) fn dependency_name(folder: &Path) -> String {
    let renamed = in_manifest(folder, |manifest| {
        let targets = entries(manifest, "target").map(|(_, target)| target);
        let dependencies = [manifest]
            .into_iter()
            .chain(targets)
            .flat_map(|table| entries(table, "dependencies").chain(entries(table, "dev-dependencies")));
        let mut inherited = Vec::new();
        for (name, dependency) in dependencies {
            if is_ours(name, dependency) {
                return Some(name.into());
            }
            inherited.extend(dependency.has_key("workspace").then_some(name));
        }
        let root = manifest.pointer("/package/workspace").and_then(Value::as_str).unwrap_or_default();
        names_in_workspace(&folder.join(root))?.into_iter().find(|name| inherited.contains(&&**name))
    });
    renamed.map_or_else(|| PACKAGE.into(), |name| name.replace('-', "_"))
}

fn is_ours(name: &str, dependency: &Value<'_>) -> bool {
    dependency.pointer("/package").and_then(Value::as_str).unwrap_or(name) == PACKAGE
}

/// The names that the workspace around `folder` gives to the package.
fn names_in_workspace(folder: &Path) -> Option<Vec<String>> {
    folder.ancestors().find_map(|folder| {
        in_manifest(folder, |manifest| {
            let dependencies = entries(manifest.pointer("/workspace")?, "dependencies");
            Some(
                dependencies
                    .filter(|(name, dependency)| is_ours(name, dependency))
                    .map(|(name, _)| name.into())
                    .collect(),
            )
        })
    })
}

fn in_manifest<T>(folder: &Path, find: impl FnOnce(&Value<'_>) -> Option<T>) -> Option<T> {
    find(&toml_span::parse(&std::fs::read_to_string(folder.join("Cargo.toml")).ok()?).ok()?)
}

fn entries<'a, 'text>(
    parent: &'a Value<'text>,
    table: &str,
) -> impl Iterator<Item = (&'a str, &'a Value<'text>)> {
    let table = parent.as_table().and_then(|parent| parent.get(table)?.as_table());
    table.into_iter().flatten().map(|(key, value)| (&*key.name, value))
}

#[cfg(test)]
mod tests {
    use std::fs;

    #[test]
    fn each_way_to_rename_is_found() {
        let root = tempfile::tempdir().unwrap();
        let (member, workspace) = (root.path().join("crates/member"), "[workspace.dependencies]\n");
        let shared = "unused = { package = 'opweave' }\nshared = { package = 'opweave' }\nother = '1'";
        fs::create_dir_all(&member).unwrap();
        fs::write(root.path().join("Cargo.toml"), [workspace, shared].concat()).unwrap();
        for (manifest, name) in [
            ("[dependencies]\nopweave = '0.1'", "opweave"),
            ("[dependencies]\nmy-ir = { package = 'opweave', version = '0.1' }", "my_ir"),
            ("[dependencies]\nopweave.package = 'other'\nir.package = 'opweave'", "ir"),
            ("\u{feff}[dev-dependencies.ir]\r\npackage = 'opweave'\r\n", "ir"),
            ("[target.'cfg(unix)'.dependencies]\nir = {\n  package = 'opweave',\n}", "ir"),
            ("[dependencies]\nother.workspace = true\nshared.workspace = true", "shared"),
            ("package.workspace = '../..'\n[dependencies]\nshared.workspace = true", "shared"),
            ("[dependencies]\nother.workspace = true", "opweave"),
        ] {
            fs::write(member.join("Cargo.toml"), manifest).unwrap();
            assert_eq!(super::dependency_name(&member), name, "{manifest}");
        }
    }
}
