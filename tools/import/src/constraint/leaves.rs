//! The expressions of C++ that the standard constraints are made of.

use super::Term;
use super::buildable::{float_named, library_type};
use super::term::Numbers;
use crate::cpp::{self, captures};
use crate::dialect::Importer;
use crate::entity::Sigil;

/// Whether this is a class of builtin types with a shape.
pub(crate) fn is_shaped_class(class: &str) -> bool {
    let stem = class.trim_start_matches("Unranked").trim_start_matches("Ranked").trim_start_matches("Base");
    matches!(stem, "ShapedType" | "VectorType" | "TensorType" | "MemRefType")
}

impl Importer<'_> {
    /// The term for an expression that has no parts.
    pub(super) fn leaf(&self, code: &str, sigil: Sigil) -> Option<Term> {
        if code == "true" {
            return Some(Term::ANY);
        }
        if let Some([classes]) = captures!(r"isa<([\w:,]+)>\(\$_self\)", code) {
            let terms = classes.split(',').map(|class| self.class(class, sigil));
            return terms.collect::<Option<_>>().map(|terms| Term::Any(terms).simplified());
        }
        match sigil {
            Sigil::Type => self.scalar(code).or_else(|| shape(code)).or_else(|| self.parameter_value(code)),
            Sigil::Attr => attribute_value(code),
        }
    }

    /// The term for all types or attributes of a class.
    pub(crate) fn class(&self, class: &str, sigil: Sigil) -> Option<Term> {
        let builtin = match sigil {
            Sigil::Type => self.builtin_type_class(class),
            Sigil::Attr => builtin_attr_class(class),
        };
        builtin.or_else(|| match self.definition(class).filter(|definition| definition.sigil == sigil) {
            Some(definition) => Some(definition.term()),
            None => library_type(class).filter(|_| sigil == Sigil::Type).map(Term::named),
        })
    }

    fn builtin_type_class(&self, class: &str) -> Option<Term> {
        Some(Term::Leaf(match class {
            "Type" => return Some(Term::ANY),
            "IndexType" => return Some(self.exactly("index")),
            "NoneType" => return Some(self.exactly("none")),
            "IntegerType" => "Integer",
            "FloatType" => "Float",
            "ComplexType" => "AnyComplex",
            "TupleType" => "AnyTuple",
            "FunctionType" => "AnyFunction",
            "ShapedType" if !self.has_shaped_types() => "AnyShaped",
            "VectorType" => "AnyVector",
            "FixedVectorType" => "FixedVector",
            "ScalableVectorType" => "ScalableVector",
            "TensorType" => "AnyTensor",
            "RankedTensorType" => "RankedTensor",
            "UnrankedTensorType" => "UnrankedTensor",
            "BaseMemRefType" => "AnyMemRef",
            "MemRefType" => "RankedMemRef",
            "UnrankedMemRefType" => "UnrankedMemRef",
            _ => return Some(self.exactly(&float_named(class)?)),
        }))
    }

    fn scalar(&self, code: &str) -> Option<Term> {
        let [test, width] = captures!(r"\$_self\.(is\w+|hasTrait<ValueSemantics>)\((\d{0,7})\)", code)?;
        let either = |a, b| Some(Term::Any(vec![Term::Leaf(a), Term::Leaf(b)]));
        Some(match (test, width) {
            ("isInteger", "") => Term::Leaf("Integer"),
            ("isSignlessInteger", "") => Term::Leaf("SignlessInteger"),
            ("isSignedInteger", "") => Term::Leaf("SignedInteger"),
            ("isUnsignedInteger", "") => Term::Leaf("UnsignedInteger"),
            ("isInteger", _) => Term::Numbers("IntegerOfWidth", Numbers::List(vec![width.parse().ok()?])),
            ("isSignlessInteger", _) => self.exactly(&format!("i{width}")),
            ("isSignedInteger", _) => self.exactly(&format!("si{width}")),
            ("isUnsignedInteger", _) => self.exactly(&format!("ui{width}")),
            ("isIntOrIndex", "") => Term::Leaf("IntOrIndex"),
            ("isSignlessIntOrIndex", "") => Term::Leaf("SignlessIntOrIndex"),
            ("isIntOrFloat", "") => either("Integer", "Float")?,
            ("isSignlessIntOrFloat", "") => either("SignlessInteger", "Float")?,
            ("isIntOrIndexOrFloat", "") => either("IntOrIndex", "Float")?,
            ("isSignlessIntOrIndexOrFloat", "") => either("SignlessIntOrIndex", "Float")?,
            ("hasTrait<ValueSemantics>", "") => either("AnyVector", "AnyTensor")?,
            ("isIndex" | "isF16" | "isBF16" | "isTF32" | "isF32" | "isF64" | "isF80" | "isF128", "") => {
                self.exactly(&test[2..].to_lowercase())
            }
            _ => return None,
        })
    }

    /// A comparison of an integer parameter of a dialect's type.
    fn parameter_value(&self, code: &str) -> Option<Term> {
        let [class, getter, comparison] =
            captures!(r"cast<([\w:]+)>\(\$_self\)\.get(\w+)\(\)([<>=].*)", code)?;
        if library_type(class) == Some("llvm.ptr") && getter == "AddressSpace" {
            let space = comparison.strip_prefix("==")?;
            return Some(self.exactly(&self.built_type(&format!("$_builder.getType<{class}>({space})"))?));
        }
        let (owner, parameter) = self.parameter_of(class, getter)?;
        let conversion = match &*parameter.rust_type {
            "i64" => "",
            "i8" | "i16" | "i32" | "u8" | "u16" | "u32" => ".into()",
            _ => return None,
        };
        let wrapper = format!(
            "Part({:?}, |ty: &{owner}| -> i64 {{ ty.{}{conversion} }}, ",
            parameter.name,
            parameter.identifier()
        );
        Some(Term::Part(
            wrapper,
            Term::Code(
                Term::Numbers("Within", compared(comparison)?).code().replace("NonNegative", "Within(0..)"),
            )
            .into(),
        ))
    }
}

impl Term {
    /// All types or attributes with this name.
    pub(crate) fn named(name: &str) -> Self {
        Self::Named(format!("Named({name:?})"), name.into())
    }
}

fn builtin_attr_class(class: &str) -> Option<Term> {
    let dense = |elements| {
        Term::All(vec![
            Term::Leaf("AnyDenseElementsAttr"),
            Term::part("OfType", Term::part("Elements", elements)),
        ])
    };
    Some(Term::Leaf(match class {
        "Attribute" => return Some(Term::ANY),
        "TypedAttr" => "Typed",
        "IntegerAttr" => "AnyIntegerAttr",
        "FloatAttr" => "AnyFloatAttr",
        "BoolAttr" => "AnyBoolAttr",
        "StringAttr" => "AnyStringAttr",
        "ArrayAttr" => "AnyArrayAttr",
        "DictionaryAttr" => "AnyDictionaryAttr",
        "TypeAttr" => "AnyTypeAttr",
        "AffineMapAttr" => "AnyAffineMapAttr",
        "IntegerSetAttr" => "AnyAffineSetAttr",
        "SymbolRefAttr" => "AnySymbolRefAttr",
        "FlatSymbolRefAttr" => "AnyFlatSymbolRefAttr",
        "ElementsAttr" => "AnyElementsAttr",
        "DenseIntOrFPElementsAttr" => "AnyDenseElementsAttr",
        "DenseIntElementsAttr" => return Some(dense(Term::Leaf("IntOrIndex"))),
        "DenseFPElementsAttr" => return Some(dense(Term::Leaf("Float"))),
        "UnitAttr" => return Some(Term::Code("Exactly(\"unit\")".into())),
        "DenseBoolArrayAttr" => return Some(Term::Code("DenseArrayOf(I1)".into())),
        _ => {
            let [element] = captures!(r"Dense(I8|I16|I32|I64|F32|F64)ArrayAttr", class)?;
            return Some(Term::Code(format!("DenseArrayOf({element})")));
        }
    }))
}

/// The numbers for which `x` followed by this holds: `>=2`.
fn compared(comparison: &str) -> Option<Numbers> {
    let [operator, number] = captures!(r"(==|>=|<=|>|<)(.+)", comparison)?;
    let number = i64::try_from(cpp::integer(number)?).ok()?;
    Some(match operator {
        "==" => Numbers::List(vec![number]),
        ">=" => Numbers::Range(number, i64::MAX),
        ">" => Numbers::Range(number.checked_add(1)?, i64::MAX),
        "<=" => Numbers::Range(i64::MIN, number),
        _ => Numbers::Range(i64::MIN, number.checked_sub(1)?),
    })
}

fn shape(code: &str) -> Option<Term> {
    let [object, call] = captures!(r"(cast<\w+>\(\$_self\)|\$_self)\.(.*)", code)?;
    if captures!(r"cast<(\w+)>.*", object).is_some_and(|[class]| !is_shaped_class(class)) {
        return None;
    }
    if let Some([sizes]) = captures!(r"getShape\(\)==ArrayRef<int64_t>\(\{([\d,]*)\}\)", call) {
        return Some(Term::Code(format!("Sizes({:?})", cpp::integers(sizes)?)));
    }
    Some(match call.split_once("()")? {
        ("hasRank", "") => Term::Leaf("Ranked"),
        ("hasStaticShape", "") => Term::Leaf("StaticShape"),
        ("isStrided", "") => Term::Leaf("StridedMemRef"),
        ("isScalable", "") => Term::Leaf("ScalableVector"),
        ("getLayout", ".isIdentity()") => Term::Leaf("IdentityLayout"),
        ("getRank", comparison) => Term::Numbers("Rank", compared(comparison)?),
        ("getNumElements", comparison) => Term::Numbers("ElementCount", compared(comparison)?),
        _ => return None,
    })
}

fn attribute_value(code: &str) -> Option<Term> {
    let within = |numbers| Term::Numbers("Within", numbers);
    if let Some([list]) =
        captures!(r"is_contained\(\{(.+)\},cast<IntegerAttr>\(\$_self\)\.getInt\(\)\)", code)
    {
        return Some(within(Numbers::List(cpp::integers(list)?)));
    }
    if let Some([comparison]) = captures!(
        r"all_of\(cast<DenseI\d+ArrayAttr>\(\$_self\)\.asArrayRef\(\),\[&?\]\(auto v\)\{return v(.*);\}\)",
        code
    ) {
        return Some(Term::Numbers("EachWithin", compared(comparison)?));
    }
    if code == "!cast<IntegerAttr>($_self).getValue().isNegative()" {
        return Some(within(Numbers::Range(0, i64::MAX)));
    }
    let [class, getter, rest] = captures!(r"cast<(\w+)>\(\$_self\)\.(\w+)\(\)(.*)", code)?;
    Some(match (class, getter, rest) {
        ("IntegerAttr", "getValue", ".isStrictlyPositive()") => within(Numbers::Range(1, i64::MAX)),
        ("IntegerAttr", "getValue", ".isPowerOf2()") => Term::Leaf("PowerOfTwo"),
        ("IntegerAttr", "getInt", _) => match rest.strip_prefix("!=") {
            Some(number) => Term::Not(within(Numbers::List(cpp::integers(number)?)).into()),
            None => within(compared(rest)?),
        },
        ("StringAttr", "getValue", _) => {
            let text = cpp::string(rest.strip_prefix("==")?)?;
            Term::Code(format!("Exactly({:?})", format!("\"{text}\"")))
        }
        (_, "size", _) if class.ends_with("ArrayAttr") => Term::Numbers("Length", compared(rest)?),
        _ => return None,
    })
}
