//! The core is four layers, and a module imports only from its own and from those below.

use std::fs;
use std::path::{Path, PathBuf};

/// The names at the root of the crate, from the lowest layer up.
#[rustfmt::skip]
const LAYERS: [&[&str]; 4] = [
    &[
        "adjacency", "attrs", "builtin", "constraints", "context", "diagnostic", "dialect", "dominance", "effects",
        "entity", "extensions", "function", "interface", "interfaces", "intern", "ir", "limits", "number", "paged_vec", "parallel",
        "registry", "room", "schema", "semantics", "symbols", "target", "types", "union_find", "verify",
    ],
    &["text"],
    &["analysis", "pass", "prelude", "rewrite", "rules", "transforms", "Pass", "canonical_forms"],
    &["driver", "export", "testing", "__private"],
];

/// `None` also for a name that `super` reaches from an inline module, which is not at the root.
fn layer_of(name: &str) -> Option<usize> {
    LAYERS.iter().position(|names| names.contains(&name))
}

fn first_word(text: &str) -> &str {
    text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default()
}

/// The first name of a path, or of each path in a group such as `{a::{b, c}, d}`.
fn first_names(text: &str) -> Vec<&str> {
    let (mut names, mut depth) = (Vec::new(), 0);
    for (offset, character) in text.char_indices() {
        depth += i32::from(character == '{') - i32::from(character == '}');
        match (character, depth) {
            (_, 0) if offset == 0 => return vec![first_word(text)],
            (_, 0) => break,
            ('{' | ',', 1) => names.push(first_word(&text[offset + 1..])),
            _ => {}
        }
    }
    names
}

/// The names at the root that a module's code mentions, if the module lies `depth` levels below the root.
fn imports(source: &str, depth: usize) -> Vec<String> {
    // Unit tests may use all layers. They are the last item of a file.
    let source = source.split("#[cfg(test)]\nmod tests {").next().unwrap_or_default();
    let code: String = source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let prefixes = ["crate::".into(), "opweave::".into(), "super::".repeat(depth)];
    let paths = prefixes.into_iter().flat_map(|prefix| {
        let starts = code.match_indices(&prefix).map(|(start, _)| start);
        // What an exported macro writes is compiled in its user's crate.
        let starts = starts.filter(|&start| !code[..start].ends_with('$'));
        starts.map(|start| &code[start + prefix.len()..]).collect::<Vec<_>>()
    });
    paths
        .flat_map(first_names)
        .filter(|name| !["", "self", "super"].contains(name))
        .map(String::from)
        .collect()
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

#[test]
fn no_module_imports_upwards() {
    let mut faults = Vec::new();
    for path in files_in(Path::new("src")).into_iter().filter(|path| !path.ends_with("src/lib.rs")) {
        let module = path.strip_prefix("src").unwrap().with_extension("");
        let parts: Vec<_> =
            module.iter().filter_map(|part| part.to_str()).filter(|&part| part != "mod").collect();
        if layer_of(parts[0]).is_none() {
            faults.push(format!("`{}` is in no layer: add it to `LAYERS`", parts[0]));
        }
        let imports = imports(&fs::read_to_string(&path).unwrap(), parts.len());
        let upward = imports.into_iter().filter(|name| layer_of(name) > layer_of(parts[0]));
        faults.extend(upward.map(|name| format!("{} imports `{name}`", path.display())));
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn every_spelling_of_an_import_is_seen() {
    let source = "use crate::{ir::{Op, Value},\n text};\n// crate::driver\nfn f() { crate::pass::g(); super::super::rewrite::h() }";
    assert_eq!(imports(source, 2), ["ir", "text", "pass", "rewrite"]);
}
