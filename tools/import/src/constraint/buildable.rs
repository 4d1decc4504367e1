//! The types that ODS builds with a call, and that a format therefore leaves out.

use super::Term;
use super::term::SCALARS;
use crate::cpp::{self, captures};
use crate::dialect::Importer;
use crate::entity::Sigil;

/// The name of a type that MLIR's shared constraints mention without including its definition.
pub(super) fn library_type(class: &str) -> Option<&'static str> {
    match cpp::last_name(class) {
        "LLVMPointerType" => Some("llvm.ptr"),
        "LLVMStructType" => Some("llvm.struct"),
        "LLVMArrayType" => Some("llvm.array"),
        "LLVMFunctionType" => Some("llvm.func"),
        _ => None,
    }
}

/// The text of the float type with this class: `f8E5M2` for `Float8E5M2Type`.
pub(super) fn float_named(class: &str) -> Option<String> {
    match class {
        "BFloat16Type" => Some("bf16".into()),
        "FloatTF32Type" => Some("tf32".into()),
        _ => captures!(r"Float(16|32|64|80|128|\dE\dM\d\w*)Type", class).map(|[format]| format!("f{format}")),
    }
}

impl Importer<'_> {
    /// The term for the type with this text.
    pub(crate) fn exactly(&self, text: &str) -> Term {
        let name = text.strip_prefix('!').and_then(|rest| rest.split('<').next());
        let scalar = SCALARS.into_iter().find(|scalar| scalar.to_lowercase() == text);
        let definition =
            self.definitions.iter().find(|other| other.sigil == Sigil::Type && Some(&*other.name) == name);
        match definition.map(|definition| definition.term()).filter(Term::is_exact) {
            Some(term) => term,
            None => Term::Exact(
                scalar.map_or_else(|| format!("Exactly({text:?})"), String::from),
                name.map(String::from),
            ),
        }
    }

    /// The text of the type that a call gives.
    pub(crate) fn built_type(&self, call: &str) -> Option<String> {
        let [function, arguments] = captures!(r"([\w$.:<>]+)\((.*)\)", call)?;
        let mut arguments = cpp::split(arguments, ",");
        arguments.retain(|argument| {
            !matches!(*argument, "$_builder.getContext()" | "$_self.getContext()" | "$_ctxt")
        });
        if let Some([name]) = captures!(r"\$_builder\.get(\w+)Type", function) {
            return match (name, &arguments[..]) {
                ("Integer", arguments) => integer_type(arguments),
                (_, []) => {
                    captures!(r"(I\d+|F\d+|BF16|TF32|Index|None)", name).map(|[name]| name.to_lowercase())
                }
                _ => None,
            };
        }
        let class = captures!(r"\$_builder\.getType<([\w:]+)>", function)
            .or_else(|| captures!(r"([\w:]+)::get(?:Literal)?", function));
        let [class] = class?;
        match (library_type(class).unwrap_or(class), &arguments[..]) {
            ("IntegerType", arguments) => integer_type(arguments),
            ("IndexType", []) => Some("index".into()),
            ("NoneType", []) => Some("none".into()),
            ("ComplexType", [part]) => Some(format!("complex<{}>", self.built_type(part)?)),
            ("VectorType" | "RankedTensorType", [sizes, element]) => {
                let sizes = cpp::integers(sizes.strip_prefix('{')?.strip_suffix('}')?)?;
                let sizes: String = sizes.iter().map(|size| format!("{size}x")).collect();
                let keyword = if class == "VectorType" { "vector" } else { "tensor" };
                Some(format!("{keyword}<{sizes}{}>", self.built_type(element)?))
            }
            ("llvm.ptr", [] | ["0"]) => Some("!llvm.ptr".into()),
            ("llvm.ptr", [space]) => Some(format!("!llvm.ptr<{}>", cpp::integer(space)?)),
            ("llvm.struct", [members]) => {
                let members = cpp::split(members.strip_prefix('{')?.strip_suffix('}')?, ",");
                let members: Vec<_> =
                    members.into_iter().map(|member| self.built_type(member)).collect::<Option<_>>()?;
                Some(format!("!llvm.struct<({})>", members.join(", ")))
            }
            (_, []) if let Some(float) = float_named(class) => Some(float),
            (_, arguments) => self.dialect_type(class, arguments),
        }
    }

    /// A dialect's type whose text is its parameters in brackets, or nothing but its name.
    fn dialect_type(&self, class: &str, arguments: &[&str]) -> Option<String> {
        let definition = self.definition(class).filter(|definition| definition.sigil == Sigil::Type)?;
        let parameters: Vec<_> =
            definition.record.dag("parameters").map(|parameter| format!("${}", parameter.name)).collect();
        let format: String = definition.record.text("assemblyFormat").split_whitespace().collect();
        if parameters.len() != arguments.len() || definition.record.flag("hasCustomAssemblyFormat") {
            return None;
        }
        if parameters.is_empty() && format.is_empty() {
            return Some(format!("!{}", definition.name));
        }
        let is_list = format == "`<`params`>`" || format == format!("`<`{}`>`", parameters.join("`,`"));
        let text = |argument: &&str| {
            cpp::integer(argument)
                .map(|number| number.to_string())
                .or_else(|| self.built_type(argument).filter(|ty| !ty.contains('<') || !ty.starts_with('!')))
        };
        let texts: Vec<_> = arguments.iter().map(text).collect::<Option<_>>().filter(|_| is_list)?;
        Some(format!("!{}<{}>", definition.name, texts.join(", ")))
    }
}

fn integer_type(arguments: &[&str]) -> Option<String> {
    let prefix = match arguments.get(1).map(|signedness| cpp::last_name(signedness)) {
        None | Some("Signless") => "i",
        Some("true" | "Signed") => "si",
        Some("false" | "Unsigned") => "ui",
        _ => return None,
    };
    Some(format!("{prefix}{}", cpp::integer(arguments.first()?)?))
}
