//! The traits and effects of an op.

use opweave_format::Role;

use super::Op;
use super::field::Arity;
use crate::cpp::{self, captures};
use crate::dialect::Importer;
use crate::records::Record;
use crate::remaining::Gap;

/// What says nothing that the imported op lacks.
const IMPLIED: &[&str] = &[
    "ConditionallySpeculatable",
    "InferShapedTypeOpAdaptor",
    "InferTypeOpAdaptor",
    "RecursivelySpeculatableImplTrait",
];

/// The name in C++ of a trait or an interface, without its namespace and arguments.
pub(super) fn trait_name(record: Record<'_>) -> String {
    let name = record.cpp("trait");
    let name = name.split('<').next().unwrap_or_default().trim_end_matches("::Trait");
    if name.is_empty() { record.title().into() } else { cpp::last_name(name).into() }
}

/// Whether MLIR itself defines a trait, so that another's of the same name is not taken for it.
fn is_standard(record: Record<'_>) -> bool {
    matches!(&*record.cpp("cppNamespace"), "" | "mlir" | "OpTrait")
}

/// The arguments of a trait such as `HasParent<A, B>`.
fn arguments(record: Record<'_>) -> Vec<String> {
    let name = record.cpp("trait");
    captures!(r"[^<]*<(.*)>[^>]*", &name)
        .map_or_else(Vec::new, |[list]| list.split(',').map(String::from).collect())
}

/// The effects on memory among `records`, or `None` if one is of another kind.
fn effects<'r>(records: impl Iterator<Item = Record<'r>>) -> Option<Vec<&'static str>> {
    let effect = |record: Record<'_>| match &*record.cpp("effect") {
        "MemoryEffects::Read" => Some("read"),
        "MemoryEffects::Write" => Some("write"),
        "MemoryEffects::Allocate" => Some("allocate"),
        "MemoryEffects::Free" => Some("free"),
        _ => None,
    };
    records.map(effect).collect()
}

fn list(name: &str, items: &[&str]) -> Option<String> {
    let distinct = items.iter().enumerate().filter(|&(index, item)| !items[..index].contains(item));
    (!items.is_empty())
        .then(|| format!("{name}({})", distinct.map(|(_, item)| *item).collect::<Vec<_>>().join(", ")))
}

impl Op<'_> {
    fn declares(&self, name: &str) -> bool {
        self.traits.iter().any(|&record| trait_name(record) == name)
    }

    fn has(&self, role: Role) -> bool {
        self.fields.iter().any(|field| field.role == role)
    }

    fn has_attribute(&self, name: &str) -> bool {
        self.position(name).is_some_and(|index| self.fields[index].role == Role::Attr)
    }

    fn varying(&self, role: Role) -> usize {
        self.fields.iter().filter(|field| field.role == role && field.arity != Arity::One).count()
    }

    /// Our name for a trait, if the op can have it. It is empty if nothing needs to be said.
    fn plain_trait(&self, name: &str) -> Option<&'static str> {
        let of_regions = |ours| Some(if self.has(Role::Region) { ours } else { "" });
        match name {
            "AlwaysSpeculatableImplTrait" => Some("speculatable"),
            "IsTerminator" => Some("terminator"),
            "IsCommutative" => Some("commutative"),
            "Elementwise" => Some("elementwise"),
            "ReturnLike" => Some("return_like"),
            "HasRecursiveMemoryEffects" => Some("recursive_effects"),
            "AutomaticAllocationScope" => Some("allocation_scope"),
            "SameVariadicOperandSize" => Some("same_size_operands"),
            "SameVariadicResultSize" => Some("same_size_results"),
            "AttrSizedOperandSegments" => {
                Some(if self.varying(Role::Operand) > 1 { "" } else { "sized_segments" })
            }
            "AttrSizedResultSegments" => (self.varying(Role::Result) > 1).then_some(""),
            "SymbolOpInterface" => self.has_attribute("sym_name").then_some("symbol"),
            "ConstantLike" => self.has_attribute("value").then_some("constant"),
            "IsIsolatedFromAbove" => of_regions("isolated"),
            "SymbolTable" => of_regions("symbol_table"),
            "SingleBlock" => of_regions("single_block"),
            "NoTerminator" => of_regions("no_terminator"),
            "NoRegionArguments" => of_regions("no_region_arguments"),
            "HasOnlyGraphRegion" => of_regions("graph_region"),
            "RegionKindInterface" => self.declares("HasOnlyGraphRegion").then_some(""),
            "RegionBranchTerminatorOpInterface" => self.declares("ReturnLike").then_some(""),
            _ => IMPLIED.contains(&name).then_some(""),
        }
    }

    /// Gives operands and results their effects. Those of attributes are returned, for the op as a whole.
    fn field_effects(&mut self) -> Vec<&'static str> {
        let mut of_op = Vec::new();
        for field in &mut self.fields {
            let Some(described) = field.described else { continue };
            match effects(described.records("decorators")) {
                Some(found) if field.is_value() => field.options.extend(list("effects", &found)),
                Some(found) => of_op.extend(found),
                None => field.notes.add(Gap::Trait, "its effects"),
            }
        }
        of_op
    }

    /// ODS names the results of an op that has several, unless C++ does.
    fn name_results(&mut self) {
        let results = self.fields.iter().filter(|field| field.role == Role::Result).count();
        if results > 1 && !self.declares("OpAsmOpInterface") {
            for field in self
                .fields
                .iter_mut()
                .filter(|field| field.role == Role::Result && !field.ods_name.is_empty())
            {
                field.options.push(format!("name = {:?}", field.ods_name));
            }
        }
    }

    /// Whether only C++ knows the kind of its regions, and each has one block, as a graph region must.
    fn may_have_graph_regions(&self) -> bool {
        let regions = || self.fields.iter().filter(|field| field.role == Role::Region);
        let are_single = self.declares("SingleBlock")
            || regions().all(|region| region.options.iter().any(|option| option == "blocks = 1"));
        self.declares("RegionKindInterface")
            && !self.declares("HasOnlyGraphRegion")
            && self.has(Role::Region)
            && are_single
    }
}

impl<'r> Importer<'r> {
    /// The options of the op that its traits give. Others go to its fields, checks and notes.
    pub(super) fn trait_options(&mut self, op: &mut Op<'r>) -> Vec<String> {
        let (mut traits, mut own_effects, mut options) = (Vec::new(), op.field_effects(), Vec::new());
        for record in self.relate_types(op) {
            let name = trait_name(record);
            let ops =
                || arguments(record).iter().map(|class| self.op_of_class(class)).collect::<Option<Vec<_>>>();
            match &*name {
                _ if record.is("PredTrait") => {
                    op.notes.add(Gap::Predicate, format!("the rule \"{}\"", record.text("summary")))
                }
                _ if !is_standard(record) => op.notes.add_trait(&name),
                _ if let Some(ours) = op.plain_trait(&name) => {
                    traits.extend(Some(ours).filter(|ours| !ours.is_empty()))
                }
                "MemoryEffectOpInterface"
                    if record.is("MemoryEffects")
                        && let Some(found) = effects(record.records("effects")) =>
                {
                    traits.extend(found.is_empty().then_some("pure"));
                    own_effects.extend(found);
                }
                "HasParent" if let Some(parents) = ops() => {
                    // Each such trait must hold, but an op has one list.
                    options.retain(|option: &String| !option.starts_with("parent("));
                    options.push(format!("parent({})", parents.join(", ")));
                }
                "SingleBlockImplicitTerminator" if let Some([terminator]) = ops().as_deref() => {
                    for region in op.fields.iter_mut().filter(|field| field.role == Role::Region) {
                        region.options.retain(|option| !option.starts_with("terminator"));
                        region.options.push(format!("terminator = {terminator}"));
                    }
                }
                "HasParent" | "SingleBlockImplicitTerminator" => {
                    op.notes.add_trait(&format!("{name}<{}>", arguments(record).join(", ")))
                }
                "OpAsmOpInterface" if record.texts("alwaysOverriddenMethods").eq(["getDefaultDialect"]) => {}
                _ => op.notes.add_trait(&name),
            }
        }
        op.name_results();
        let has_attributes = op.has(Role::Attr)
            || op.has(Role::Unit)
            || op.varying(Role::Operand) > 1
            || op.varying(Role::Result) > 1;
        let has_properties = !self.dialect.is_unset("usePropertiesForAttributes")
            || op.fields.iter().any(|field| field.is_property);
        traits.extend((has_attributes && !has_properties).then_some("no_properties"));
        if op.may_have_graph_regions() {
            traits.push("graph_region");
            op.notes.add(
                Gap::Trait,
                "Its regions are taken to be graph regions, since only C++ says what they are.",
            );
        }
        let has_option = |prefix| {
            op.fields.iter().flat_map(|field| &field.options).any(|option| option.starts_with(prefix))
        };
        let (has_effects, has_terminator) =
            (!own_effects.is_empty() || has_option("effects"), has_option("terminator"));
        traits.retain(|&ours| !(ours == "pure" && has_effects || ours == "single_block" && has_terminator));
        traits.sort_by_key(|&ours| ours != "pure");
        let first = [list("traits", &traits), list("effects", &own_effects)];
        first.into_iter().flatten().chain(options).chain(self.default_dialect(op)).collect()
    }

    fn default_dialect(&self, op: &mut Op<'r>) -> Option<String> {
        let methods = op.record.cpp("extraClassDeclaration") + &op.record.cpp("extraClassDefinition");
        if let Some([name]) = captures!(r#".*getDefaultDialect\(\)\{return"(\w*)";\}.*"#, &methods) {
            return Some(format!("default_dialect = {name:?}"));
        }
        let is_declared = op
            .traits
            .iter()
            .flat_map(|record| record.texts("alwaysOverriddenMethods"))
            .any(|method| method == "getDefaultDialect");
        (is_declared || methods.contains("getDefaultDialect(")).then(|| {
            op.notes.add(
                Gap::Trait,
                "Its default dialect is taken to be its own, since only C++ says which it is.",
            );
            format!("default_dialect = {:?}", self.name)
        })
    }
}
