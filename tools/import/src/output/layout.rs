//! Divides the ops among files, by what their authors grouped them by.

use heck::ToSnakeCase;

use super::{Item, Module};
use crate::names::{Names, identifier, without_prefix};
use crate::op::OpName;

/// A file with more ops is split.
const MOST_OPS: usize = 32;
/// Fewer ops get no file of their own.
const FEWEST_OPS: usize = 4;

type Ops<'r> = Vec<(OpName<'r>, Item)>;

/// What ops may have in common, from the most telling: their file, the words of their name, and their class.
const KEYS: [fn(&OpName<'_>) -> String; 5] = [
    |op| op.record.place().0.rsplit(['/', '\\']).next().unwrap_or_default().trim_end_matches(".td").into(),
    |op| word_before_dot(op, 0),
    |op| word_before_dot(op, 1),
    |op| {
        op.record.texts("!superclasses").rfind(|class| class.contains("Op")).map_or("", without_prefix).into()
    },
    |op| op.name.to_snake_case().split('_').next().unwrap_or_default().into(),
];

fn word_before_dot(op: &OpName<'_>, index: usize) -> String {
    let words = op.record.text("opName").rsplit_once('.').map_or("", |(words, _)| words);
    words.split('.').nth(index).unwrap_or_default().into()
}

pub(super) fn op_modules(dialect: &str, ops: Ops<'_>) -> Vec<Module> {
    let items = |ops: Ops<'_>| ops.into_iter().map(|(_, item)| item).collect();
    match ops.len() {
        0 => return Vec::new(),
        1..=MOST_OPS => {
            return vec![Module { path: "ops".into(), summary: "The operations.".into(), items: items(ops) }];
        }
        _ => {}
    }
    let (mut groups, mut names) = (Vec::new(), Names::default());
    split(dialect, String::new(), ops, &KEYS, &mut groups);
    let module = |(stem, ops): (String, Ops<'_>)| {
        let stem = Some(stem).filter(|stem| !stem.is_empty()).unwrap_or("general".into());
        let is_usable = identifier(&stem) == stem || stem.starts_with(char::is_numeric);
        let name = names.lower(&if is_usable { stem } else { stem + "_ops" }, "ops");
        let mnemonics: Vec<_> =
            ops.iter().map(|(op, _)| format!("`{dialect}.{}`", op.record.text("opName"))).collect();
        let summary = match &mnemonics[..] {
            [first, .., last] => format!("The operations from {first} to {last}."),
            _ => format!("The operation {}.", mnemonics.concat()),
        };
        Module { path: format!("ops/{name}"), summary, items: items(ops) }
    };
    let mut modules: Vec<_> = groups.into_iter().map(module).collect();
    modules.sort_by(|a, b| a.path.cmp(&b.path));
    modules
}

fn split<'r>(
    dialect: &str,
    stem: String,
    mut ops: Ops<'r>,
    keys: &[fn(&OpName<'_>) -> String],
    groups: &mut Vec<(String, Ops<'r>)>,
) {
    let Some((key, other_keys)) = keys.split_first().filter(|_| ops.len() > MOST_OPS) else {
        let size = ops.len().div_ceil(ops.len().div_ceil(MOST_OPS).max(1));
        while ops.len() > size {
            let rest = ops.split_off(size);
            groups.push((stem.clone(), std::mem::replace(&mut ops, rest)));
        }
        return groups.extend((!ops.is_empty()).then_some((stem, ops)));
    };
    let words: Vec<_> = ops.iter().map(|(op, _)| topic(dialect, &key(op))).collect();
    let (mut parts, mut rest): (Vec<(&String, Ops<'r>)>, _) = (Vec::new(), Vec::new());
    for (op, word) in ops.into_iter().zip(&words) {
        let size = words.iter().filter(|other| *other == word).count();
        match parts.iter_mut().find(|(other, _)| *other == word) {
            _ if word.is_empty() || size < FEWEST_OPS || size == words.len() => rest.push(op),
            Some((_, part)) => part.push(op),
            None => parts.push((word, vec![op])),
        }
    }
    for (word, part) in parts {
        let new = word.split('_').filter(|new| stem.split('_').all(|old| old != *new));
        let name = stem.split_terminator('_').chain(new).collect::<Vec<_>>().join("_");
        split(dialect, name, part, other_keys, groups);
    }
    split(dialect, stem, rest, other_keys, groups);
}

/// The name of a file or a class without the words that all have: `SPIRVAtomicOps` gives `atomic`.
fn topic(dialect: &str, name: &str) -> String {
    let plain = dialect.replace('_', "");
    let has_prefix = name.get(..plain.len()).is_some_and(|start| start.eq_ignore_ascii_case(&plain));
    let words = name[if has_prefix { plain.len() } else { 0 }..].to_snake_case();
    words
        .split('_')
        .filter(|word| !matches!(*word, "" | "op" | "ops" | "base" | "dialect"))
        .collect::<Vec<_>>()
        .join("_")
}
