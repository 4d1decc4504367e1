//! The `use` declarations that a file needs.

use std::collections::{BTreeMap, BTreeSet, HashMap};

/// The names outside the prelude that imported code may use, by their modules in `opweave`.
const OF_OPWEAVE: &[(&str, &str)] = &[
    ("attrs", "AffineSet"),
    ("builtin", "Module"),
    (
        "constraints::catalog",
        "AnyAffineMapAttr AnyAffineSetAttr AnyArrayAttr AnyBoolAttr AnyComplex AnyDenseElementsAttr AnyDictionaryAttr
         AnyElementsAttr AnyFlatSymbolRefAttr AnyFloatAttr AnyIntegerAttr AnyShaped AnyStringAttr AnySymbolRefAttr AnyTuple
         AnyTypeAttr BF16 ComplexOf DenseArrayOf EachOf EachWithin ElementCount Elements F16 FixedVector Holds I16
         IdentityLayout IntegerOfWidth Items Length Named Not OfType OneOf Part Rank Ranked RankedTensor ScalableVector
         SignedInteger Sizes StaticShape StridedMemRef TensorOf TupleOf UnrankedMemRef UnrankedTensor UnsignedInteger Within",
    ),
    ("schema", "Flags IndexAttr Signed"),
    ("text", "AsAttr DelimitedIndexList DimensionList DynamicIndexList Exactly ScalableIndexList TypedIndexList Verbatim"),
    ("types", "ComplexType"),
    (
        "verify::relations",
        "broadcastable compatible_type same_element_count same_element_type same_rank same_shape same_type",
    ),
];

/// What the preludes of opweave and of Rust have, and imported code or its owner is likely to use. Clippy
/// objects to `New::new`.
const OF_PRELUDES: &str = "
    AffineMap AllOf AnyFunction AnyMemRef AnyOf AnyTensor AnyType AnyVector ApInt ArrayAttr ArrayOf Attr Block BlockRef
    Builder Constraint Context DenseElements Dialect DictionaryAttr F32 F64 Field FlatSymbolRef Float FloatAttr FloatFormat Fold
    FunctionType I1 I32 I64 I8 Id Index Inferred IntOrIndex Integer IntegerAttr Ir MemRefOf MemRefType Mixed Name
    NonNegative Op OpRef PowerOfTwo RankedMemRef Region RegionRef SignlessIntOrIndex SignlessInteger StringAttr SymbolName
    SymbolRef TensorType Type Typed Value ValueRef VectorOf VectorType Verify
    New Box Clone Default Err None Ok Option Result Some String Vec";

/// The names that no imported item may take.
pub(crate) fn reserved_names() -> impl Iterator<Item = &'static str> {
    OF_OPWEAVE.iter().flat_map(|(_, names)| names.split_whitespace()).chain(OF_PRELUDES.split_whitespace())
}

/// The module of each name that the crate declares.
#[derive(Default)]
pub(super) struct Imports(HashMap<String, &'static str>);

impl Imports {
    pub(super) fn add<'a>(&mut self, module: &'static str, names: impl Iterator<Item = &'a str>) {
        self.0.extend(names.map(|name| (name.into(), module)));
    }

    /// The declarations for `code`. `is_here` is asked with a name of the crate and its module.
    pub(super) fn needed_by(&self, code: &str, is_here: impl Fn(&str, &str) -> bool) -> String {
        let (mut theirs, mut ours) = (BTreeMap::<_, BTreeSet<_>>::new(), BTreeMap::<_, BTreeSet<_>>::new());
        for name in used_names(code) {
            if let Some(module) = self.0.get(name).filter(|module| !is_here(name, module)) {
                ours.entry(format!("crate::{module}")).or_default().insert(name);
            } else if let Some((module, _)) =
                OF_OPWEAVE.iter().find(|(_, names)| names.split_whitespace().any(|other| other == name))
            {
                theirs.entry(format!("opweave::{module}")).or_default().insert(name);
            }
        }
        theirs.insert("opweave::prelude".into(), ["*"].into());
        let declaration = |(module, names): (String, BTreeSet<&str>)| match Vec::from_iter(names)[..] {
            [name] => format!("use {module}::{name};\n"),
            ref names => format!("use {module}::{{{}}};\n", names.join(", ")),
        };
        let groups = [theirs, ours].into_iter().filter(|group| !group.is_empty());
        groups
            .map(|group| group.into_iter().map(declaration).collect::<String>())
            .collect::<Vec<_>>()
            .join("\n")
    }
}

/// The names of items that `code` refers to: outside comments and strings, and as the directives of formats.
fn used_names(code: &str) -> BTreeSet<&str> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let (mut names, mut rest, mut is_quoted) = (BTreeSet::new(), code, false);
    while let Some(first) = rest.chars().next() {
        let before = &code[..code.len() - rest.len()];
        let length = match first {
            '/' if !is_quoted && rest.starts_with("//") => rest.find('\n').unwrap_or(rest.len()),
            '#' if !is_quoted && rest.starts_with("#[derive(") => rest.find('\n').unwrap_or(rest.len()),
            '\\' => 1 + rest[1..].chars().next().map_or(0, char::len_utf8),
            _ if is_word(first) => rest.find(|c| !is_word(c)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        let (token, after) = rest.split_at(length);
        let is_item = match first {
            _ if is_quoted => before.ends_with("custom<"),
            _ if before.ends_with("::") || before.ends_with('.') => false,
            // A field may be named like a function.
            'a'..='z' => after.starts_with('(') || token.starts_with("type_of_") && after.starts_with(')'),
            _ => is_word(first),
        };
        names.extend(is_item.then_some(token));
        (rest, is_quoted) = (after, is_quoted ^ (first == '"'));
    }
    names
}
