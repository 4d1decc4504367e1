//! The literals of C++ that are default values.

use crate::cpp::{self, captures};

/// The Rust for a literal of C++, as a value of `rust_type`.
pub(crate) fn literal(rust_type: &str, code: &str) -> Option<String> {
    if let Some([container, item]) = captures!(r"(Vec|ArrayOf)<(.*)>", rust_type) {
        let [items] =
            captures!(r"[\w:<>]*\(?\{(.*)\}\)?", code).or_else(|| code.ends_with(">()").then_some([""]))?;
        let items: Vec<_> =
            cpp::split(items, ",").into_iter().map(|code| literal(item, code)).collect::<Option<_>>()?;
        let list = if items.is_empty() { "Vec::new()".into() } else { format!("vec![{}]", items.join(", ")) };
        return Some(if container == "Vec" { list } else { format!("ArrayOf({list})") });
    }
    if let Some([inner]) = captures!(r"Signed<(.*)>", rust_type) {
        return Some(format!("Signed({})", literal(inner, code)?));
    }
    if let Some([signedness, width]) = captures!(r"([iu])(8|16|32|64)", rust_type) {
        // ODS gives the value of a signless integer as an unsigned one.
        let (unused, value) = (128 - width.parse::<u32>().ok()?, cpp::integer(code)?);
        return Some(if signedness == "i" {
            (value << unused >> unused).to_string()
        } else {
            ((value as u128) << unused >> unused).to_string()
        });
    }
    let number = code.trim_end_matches('f');
    match (rust_type, code) {
        ("bool", "true" | "1") => Some("true".into()),
        ("bool", "false" | "0") => Some("false".into()),
        ("IndexAttr", _) => Some(format!("IndexAttr({})", literal("i64", code)?)),
        ("f32", _) => {
            number.parse::<f32>().ok().filter(|value| value.is_finite()).map(|value| format!("{value:?}"))
        }
        ("f64", _) => {
            number.parse::<f64>().ok().filter(|value| value.is_finite()).map(|value| format!("{value:?}"))
        }
        ("String", "\"\"" | "{}") => Some("String::new()".into()),
        ("String", _) => cpp::string(code).map(|text| format!("{text:?}.into()")),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::literal;

    #[test]
    fn a_literal_takes_the_type_of_its_field() {
        let rust = |ty, code| literal(ty, code).unwrap_or_default();
        assert_eq!(rust("i32", "0xFFFFFFFF"), "-1");
        assert_eq!(rust("u8", "-1"), "255");
        assert_eq!(rust("f32", "1e-5f"), "1e-5");
        assert_eq!(rust("ArrayOf<Signed<i8>>", "{1,-2}"), "ArrayOf(vec![Signed(1), Signed(-2)])");
        assert_eq!(rust("i64", "kDynamic"), "");
    }
}
