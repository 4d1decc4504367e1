//! The functions from one type to another that `TypesMatchWith` gives as C++.

use crate::constraint::is_shaped_class;
use crate::cpp::{self, captures};
use crate::dialect::Importer;
use crate::entity::Form;
use crate::names::Names;
use crate::output::Item;

/// The functions that the crate declares.
#[derive(Default)]
pub(crate) struct Functions {
    names: Names,
    /// Each with its body.
    declared: Vec<(String, String)>,
    pub(crate) items: Vec<Item>,
}

impl Functions {
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.declared.iter().map(|(name, _)| &**name)
    }
}

pub(super) struct Function {
    /// Its value in terms of `ctx` and `ty`, which may use `?`.
    value: String,
    pub(super) gives_list: bool,
}

impl Importer<'_> {
    pub(super) fn translate_function(&self, code: &str) -> Option<Function> {
        let list =
            captures!(r"cast<([\w:]+)>\((.*)\)\.get(\w+)\(\)", code).and_then(|[class, inner, getter]| {
                let (owner, field) = match (class, getter) {
                    ("FunctionType", "Inputs" | "Results") => ("FunctionType", getter.to_lowercase()),
                    _ => self
                        .parameter_of(class, getter)
                        .filter(|(_, field)| field.rust_type == "Vec<Type>")
                        .map(|(owner, field)| (owner, field.identifier()))?,
                };
                Some(format!("{}.get::<{owner}>(ctx)?.{field}.clone()", self.type_value(inner)?))
            });
        let gives_list = list.is_some();
        Some(Function { value: list.or_else(|| self.type_value(code))?, gives_list })
            .filter(|function| function.value.contains("ctx"))
    }

    /// The Rust for an expression of C++ that gives a type.
    fn type_value(&self, code: &str) -> Option<String> {
        let code = cpp::without_parentheses(code);
        if code == "$_self" {
            return Some("ty".into());
        }
        if let Some([class, inner, getter]) = captures!(r"cast<([\w:]+)>\((.*)\)\.get(\w+)\(\)", code) {
            let inner = self.type_value(inner)?;
            return match (class, getter) {
                ("ComplexType", "ElementType") => Some(format!("{inner}.get::<ComplexType>(ctx)?.0")),
                ("ShapedType", _) if self.has_shaped_types() => None,
                (_, "ElementType") if is_shaped_class(class) => Some(format!("element_of(ctx, {inner})?")),
                _ => {
                    let (owner, field) =
                        self.parameter_of(class, getter).filter(|(_, field)| field.rust_type == "Type")?;
                    Some(format!("{inner}.get::<{owner}>(ctx)?.{}", field.identifier()))
                }
            };
        }
        if let Some([class, inner, element]) = captures!(r"cast<(\w+)>\((\$_self)\)\.clone\((.*)\)", code) {
            let is_mask = is_shaped_class(class) && self.built_type(element)? == "i1";
            return is_mask.then(|| Some(format!("bool_like(ctx, {})?", self.type_value(inner)?)))?;
        }
        let [function, arguments] = captures!(r"([\w:<>]+)\((.*)\)", code)?;
        let mut arguments = cpp::split(arguments, ",");
        arguments.retain(|argument| !matches!(*argument, "$_ctxt" | "$_self.getContext()"));
        match (function, &arguments[..]) {
            ("VectorType::get", [sizes, element]) => {
                let size = self.size_value(sizes.strip_prefix('{')?.strip_suffix('}')?)?;
                let element =
                    self.type_value(element).or_else(|| scalar_value(&self.built_type(element)?))?;
                return Some(format!("Type::vector(ctx, &[{size}], {element})"));
            }
            ("IntegerType::get", [width]) => {
                let width = format!("u32::try_from({}).ok()", self.size_value(width)?);
                return Some(format!("{width}.filter(|&width| width <= Type::MAX_WIDTH).map(Type::int)?"));
            }
            _ => {}
        }
        let [argument] = arguments[..] else { return None };
        let inner = self.type_value(argument)?;
        match (cpp::last_name(function), function.strip_suffix("::get")) {
            _ if function.starts_with("cast<") => Some(inner),
            ("getElementTypeOrSelf", _) if !self.has_shaped_types() => Some(format!("{inner}.element(ctx)")),
            ("getI1SameShape", _) => Some(format!("bool_like(ctx, {inner})?")),
            (_, Some("ComplexType")) => Some(format!("ctx.ty(ComplexType({inner}))")),
            (_, Some(class)) => {
                let Form::Struct(owner) =
                    &self.definition(class).filter(|owner| owner.record.is("TypeDef"))?.form
                else {
                    return None;
                };
                let [field] = &owner.parameters[..] else { return None };
                let initializer =
                    if field.name == inner { inner } else { format!("{}: {inner}", field.identifier()) };
                (field.rust_type == "Type").then(|| format!("ctx.ty({} {{ {initializer} }})", owner.name))
            }
            _ => None,
        }
    }

    /// The Rust for the first size of a vector, or a multiple of that.
    fn size_value(&self, code: &str) -> Option<String> {
        let [inner, rest] =
            captures!(r"cast<VectorType>\((.*)\)\.getShape\(\)\[0\](.*)", cpp::without_parentheses(code))?;
        let size = format!("{}.get::<VectorType>(ctx)?.dims.first()?.size()", self.type_value(inner)?);
        match rest {
            "" => Some(size),
            _ => {
                captures!(r"\*([1-9]\d{0,8})", rest).map(|[factor]| format!("{size}.checked_mul({factor})?"))
            }
        }
    }

    /// The name of a function, which is declared unless it exists. It is named after the first field that needs it.
    pub(super) fn declare_function(&mut self, function: Function, op: &str, field: &str) -> String {
        let Function { value, gives_list } = function;
        if let Some([name]) = captures!(r"(\w+)\(ctx, ty\)\?", &value) {
            return name.into();
        }
        let functions = &mut self.functions;
        if let Some((name, _)) = functions.declared.iter().find(|(_, other)| *other == value) {
            return name.clone();
        }
        let name = functions.names.lower(&format!("type_of_{op}_{field}"), "type");
        let mut item = Item::default();
        item.line(&format!(
            "pub fn {name}(ctx: &Context, ty: Type) -> Option<{}> {{",
            if gives_list { "Vec<Type>" } else { "Type" }
        ));
        item.line(
            &value
                .strip_suffix('?')
                .map_or_else(|| format!("    Some({value})"), |value| format!("    {value}")),
        );
        item.line("}");
        functions.items.push(item);
        functions.declared.push((name.clone(), value));
        name
    }
}

/// The Rust for the scalar type with this text.
fn scalar_value(text: &str) -> Option<String> {
    match text {
        "i1" | "i8" | "i16" | "i32" | "i64" | "f16" | "f32" | "f64" | "index" => {
            Some(format!("Type::{}", text.to_uppercase()))
        }
        "bf16" => Some("Type::float(FloatFormat::BF16)".into()),
        _ => None,
    }
}
