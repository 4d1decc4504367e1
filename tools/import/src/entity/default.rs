//! The default values of parameters.

use super::Parameter;
use crate::cpp::{self, captures};
use crate::dialect::Importer;
use crate::op::literal;
use crate::remaining::{Gap, Notes};

impl<'r> Importer<'r> {
    /// Gives a parameter of the C++ `class` its `default`. If that is null, or cannot be imported, it becomes optional.
    pub(super) fn with_default(
        &mut self,
        parameter: Parameter<'r>,
        class: &str,
        default: &str,
        notes: &mut Notes,
    ) -> Parameter<'r> {
        let is_empty = captures!(r"[\w:<>]*(?:\(\)|\{\})|nullptr|std::nullopt", default)
            .is_some_and(|[]| !default.contains("::get"));
        let is_nullable = parameter.handles.is_some()
            || class.ends_with("Attr")
            || class == "AffineMap"
            || parameter.is_option();
        let option = match (is_empty, parameter.rust_type.starts_with("Vec<")) {
            (true, true) => Some("default".into()),
            (true, false) if is_nullable => return parameter.optional(),
            (true, false) if self.enum_named(class).is_none() => Some("default".into()),
            _ if parameter.is_option() => None,
            _ => self.value(&parameter.rust_type, class, if is_empty { "0" } else { default }).map(|value| {
                match &*value {
                    "0" | "false" | "String::new()" => "default".into(),
                    _ => format!("default = {value}"),
                }
            }),
        };
        if option.is_some() {
            return Parameter { default: option, ..parameter };
        }
        notes.add(Gap::Default, format!("the default `{default}` of `{}`", parameter.name));
        if parameter.rust_type.starts_with("Vec<") {
            Parameter { default: Some("default".into()), ..parameter }
        } else {
            parameter.optional()
        }
    }

    fn value(&mut self, rust_type: &str, class: &str, code: &str) -> Option<String> {
        if let Some(inner) = self.enum_named(class) {
            return inner.value(code);
        }
        // An attribute is made by a call whose last argument is its value.
        let arguments = captures!(r"[\w$.:<>]+\((.+)\)", code)
            .map_or_else(|| vec![code], |[arguments]| cpp::split(arguments, ","));
        let value = *arguments.last()?;
        if rust_type == "IntegerAttr" {
            let ty = match (&arguments[..], captures!(r"\$_builder\.getI(\d+)IntegerAttr.*", code)) {
                (_, Some([width])) => format!("i{width}"),
                ([ty, _], _) => self.built_type(ty)?,
                _ => return None,
            };
            let (width, value) = (ty.strip_prefix('i')?.parse::<u8>().ok()?, literal("i64", value)?);
            return Some(format!(
                "IntegerAttr {{ ty: Type::int({width}), value: ApInt::new({width}, {value}) }}"
            ));
        }
        if let Some([inner]) = captures!(r"AsAttr<(.*)>", rust_type) {
            let value = match self.definition(class).and_then(|definition| definition.wrapped_enum()) {
                Some(name) => self.enum_named(&name)?.value(value)?,
                None => literal(inner, value)?,
            };
            return Some(format!("AsAttr({value})"));
        }
        literal(rust_type, if class.ends_with("Attr") { value } else { code })
    }
}
