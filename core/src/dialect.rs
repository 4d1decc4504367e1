//! The declaration of a dialect.

use crate::diagnostic::Diagnostics;
use crate::ir::{ConstantBuilder, Ir, PoisonBuilder};
use crate::target::{Feature, Processor};
use crate::verify::AttributeCheck;

/// A namespace of operations, types and attributes, or a bundle of several.
///
/// Every op, type and attribute whose name begins with the namespace belongs to it.
///
/// ```
/// use opweave::{Context, Dialect};
///
/// pub static SHAPES: Dialect = Dialect::new("shapes");
/// pub static DRAW: Dialect = Dialect::new("draw").depends_on(&[&SHAPES]);
///
/// assert_eq!(Context::new(&[&DRAW]).dialects(), ["builtin", "draw", "shapes"]);
/// ```
#[derive(Clone, Debug)]
pub struct Dialect {
    pub(crate) namespace: Option<&'static str>,
    dependencies: &'static [&'static Dialect],
    pub(crate) is_partial: bool,
    pub(crate) has_unknown_ops: bool,
    pub(crate) has_unknown_entities: bool,
    pub(crate) module: Option<&'static str>,
    pub(crate) shares_namespace: bool,
    pub(crate) attribute_check: Option<AttributeCheck>,
    pub(crate) constants: Option<ConstantBuilder>,
    pub(crate) poison: Option<PoisonBuilder>,
    pub(crate) own_poison: Option<PoisonBuilder>,
    pub(crate) processors: &'static [Processor],
    pub(crate) features: &'static [Feature],
    pub(crate) formats: &'static [Format],
    function_modes: &'static [&'static str],
}

/// A way to write a module other than as MLIR. A [dialect](Dialect::formats) lists it, and an `opt` tool
/// then has a flag for it.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// The flag without its dashes, such as `emit-spirv`.
    pub flag: &'static str,
    /// The help of the flag.
    pub help: &'static str,
    /// Gives the bytes for a valid module.
    pub encode: fn(&Ir<'_>) -> Result<Vec<u8>, Diagnostics>,
}

impl Dialect {
    /// The dialect of all names that begin with `namespace` and a dot.
    pub const fn new(namespace: &'static str) -> Self {
        Self { namespace: Some(namespace), ..Self::bundle(&[]) }
    }

    /// Several dialects that are loaded together.
    pub const fn bundle(dialects: &'static [&'static Dialect]) -> Self {
        Self {
            namespace: None,
            dependencies: dialects,
            is_partial: false,
            has_unknown_ops: false,
            has_unknown_entities: false,
            module: None,
            shares_namespace: false,
            attribute_check: None,
            constants: None,
            poison: None,
            own_poison: None,
            processors: &[],
            features: &[],
            formats: &[],
            function_modes: &[],
        }
    }

    /// Loads `dialects` whenever this one is loaded.
    pub const fn depends_on(self, dialects: &'static [&'static Dialect]) -> Self {
        Self { dependencies: dialects, ..self }
    }

    /// Says that only a part of the dialect is declared. Its other ops, types and attributes are accepted as
    /// unregistered ones, in any context.
    pub const fn partial(self) -> Self {
        Self { is_partial: true, ..self }
    }

    /// Like [`partial`](Self::partial), but only for ops: all its types and attributes are declared.
    pub const fn unknown_ops(self) -> Self {
        Self { has_unknown_ops: true, ..self }
    }

    /// How to verify an attribute whose name begins with the namespace, on any op, parameter or result of a function.
    pub const fn verifies_attributes(self, check: AttributeCheck) -> Self {
        Self { attribute_check: Some(check), ..self }
    }

    /// Like [`partial`](Self::partial), but only for types and attributes: all its ops are declared.
    pub const fn unknown_entities(self) -> Self {
        Self { has_unknown_entities: true, ..self }
    }

    /// Says that its ops, types and attributes are those in this module and below, which is usually
    /// `module_path!()`. Where it is loaded, it takes the place of a dialect of the same name that does not say so.
    pub const fn defined_in(self, module: &'static str) -> Self {
        Self { module: Some(module), ..self }
    }

    /// Says that another project may have a dialect of the same name. Where a context
    /// [allows unregistered dialects](crate::Context::allow_unregistered), what this one does not define is taken to
    /// be the other's.
    pub const fn shares_namespace(self) -> Self {
        Self { shares_namespace: true, ..self }
    }

    /// How to build the op for a constant that a folder gives. Dialects that depend on this one use it too.
    pub const fn constants(self, build: ConstantBuilder) -> Self {
        Self { constants: Some(build), ..self }
    }

    /// How to build the op for poison that a folder of any dialect gives.
    pub const fn poison(self, build: PoisonBuilder) -> Self {
        Self { poison: Some(build), ..self }
    }

    /// How to build the op for poison that a folder of this dialect gives, where it must not be another's op.
    pub const fn own_poison(self, build: PoisonBuilder) -> Self {
        Self { own_poison: Some(build), ..self }
    }

    /// The processors that a [target](crate::target) may name.
    pub const fn processors(self, processors: &'static [Processor]) -> Self {
        Self { processors, ..self }
    }

    /// The features that a target may turn on although no processor has them.
    pub const fn optional_features(self, features: &'static [Feature]) -> Self {
        Self { features, ..self }
    }

    /// The ways to write a module that this dialect adds.
    pub const fn formats(self, formats: &'static [Format]) -> Self {
        Self { formats, ..self }
    }

    /// The names of attributes of a function that change what the ops in its body mean. A function that has one is
    /// inlined only into another that has the same.
    pub const fn function_modes(self, function_modes: &'static [&'static str]) -> Self {
        Self { function_modes, ..self }
    }

    /// `dialects` and all that they depend on, each once, without those whose place another takes.
    pub(crate) fn with_dependencies<'a>(dialects: &[&'a Dialect]) -> Vec<&'a Dialect> {
        let mut seen: Vec<&Dialect> = Vec::new();
        let mut pending = dialects.to_vec();
        while let Some(dialect) = pending.pop() {
            if !seen.iter().any(|other| std::ptr::eq(*other, dialect)) {
                seen.push(dialect);
                pending.extend(dialect.dependencies);
            }
        }
        let replacing: Vec<_> =
            seen.iter().filter_map(|dialect| dialect.module.and(dialect.namespace)).collect();
        seen.retain(|dialect| {
            dialect.module.is_some() || dialect.namespace.is_none_or(|name| !replacing.contains(&name))
        });
        seen
    }

    /// Whether what `module` declares in its namespace belongs to it.
    pub(crate) fn covers(&self, module: &str) -> bool {
        let is_inside =
            |own| module.strip_prefix(own).is_some_and(|rest| rest.is_empty() || rest.starts_with("::"));
        self.module.is_none_or(is_inside)
    }

    /// The namespaces of `dialects`, and `builtin`, sorted.
    pub(crate) fn namespaces(dialects: &[&Dialect]) -> Vec<&'static str> {
        let mut names: Vec<_> = dialects.iter().filter_map(|dialect| dialect.namespace).collect();
        names.push("builtin");
        names.sort_unstable();
        names.dedup();
        names
    }
}

/// The part of a name before its first dot.
pub(crate) fn namespace_of(name: &str) -> &str {
    name.bytes().position(|byte| byte == b'.').map_or(name, |dot| &name[..dot])
}

impl crate::Context {
    /// The output formats of the loaded dialects.
    pub fn formats(&self) -> impl Iterator<Item = &'static Format> {
        self.loaded().iter().flat_map(|dialect| dialect.formats)
    }

    /// The [function modes](Dialect::function_modes) of all loaded dialects.
    pub fn function_modes(&self) -> impl Iterator<Item = &'static str> {
        self.loaded().iter().flat_map(|dialect| dialect.function_modes).copied()
    }
}
