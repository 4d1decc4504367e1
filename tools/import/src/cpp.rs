//! Recognizes the short pieces of C++ that ODS is full of.
//!
//! All but [`normalize`] take text in its normal form.

/// The groups of a regular expression that matches all of a text. The expression is compiled once.
macro_rules! captures {
    ($pattern:literal, $text:expr) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
            regex_lite::Regex::new(concat!("(?s)^(?:", $pattern, ")$")).expect("the pattern is valid")
        });
        PATTERN.captures($text).map(|found| found.extract().1)
    }};
}
pub(crate) use captures;

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Drops comments, spaces that separate no words, the namespaces `mlir` and `llvm`, and parentheses around the whole.
pub(crate) fn normalize(code: &str) -> String {
    let (mut normal, mut rest) = (String::new(), code.trim().trim_end_matches(';').trim_end());
    while let Some(first) = rest.chars().next() {
        let follows_word = normal.ends_with(is_word);
        let length = match first {
            '"' => string_length(rest),
            _ if is_word(first) => rest.find(|c| !is_word(c)).unwrap_or(rest.len()),
            '/' if rest.starts_with("//") => rest.find('\n').unwrap_or(rest.len()),
            '/' if rest.starts_with("/*") => rest.find("*/").map_or(rest.len(), |end| end + 2),
            ':' if rest.starts_with("::") => 2,
            _ => first.len_utf8(),
        };
        let (token, after) = rest.split_at(length);
        rest = after;
        match token {
            "mlir" | "llvm" if rest.starts_with("::") && !normal.ends_with("::") => rest = &rest[2..],
            "::" if !follows_word && !normal.ends_with('>') => {}
            _ if first.is_whitespace() || first == '/' && length > 1 => {
                rest = rest.trim_start();
                normal.extend((follows_word && rest.starts_with(|c| is_word(c) || c == ':')).then_some(' '));
            }
            _ => normal.push_str(token),
        }
    }
    without_parentheses(&normal).into()
}

/// The length of the literal that `text` begins with.
fn string_length(text: &str) -> usize {
    let mut is_escaped = true;
    let is_closing = |c| {
        let is_closing = c == '"' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        is_closing
    };
    text.find(is_closing).map_or(text.len(), |end| end + 1)
}

/// The offsets that lie outside all brackets and strings. A closing bracket counts as outside its pair.
fn outer_offsets(code: &str) -> impl Iterator<Item = usize> {
    let (mut depth, mut string_end) = (0, 0);
    code.char_indices().filter_map(move |(offset, c)| {
        match c {
            _ if offset < string_end => return None,
            '"' => string_end = offset + string_length(&code[offset..]),
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            _ => {}
        }
        (depth == 0).then_some(offset)
    })
}

pub(crate) fn without_parentheses(mut code: &str) -> &str {
    while code.starts_with('(') && code.ends_with(')') && outer_offsets(code).next() == Some(code.len() - 1) {
        code = &code[1..code.len() - 1];
    }
    code
}

/// The parts between those of `separator` that lie outside all brackets. An empty text has none.
pub(crate) fn split<'a>(code: &'a str, separator: &str) -> Vec<&'a str> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for offset in outer_offsets(code) {
        if offset >= start && code[offset..].starts_with(separator) {
            parts.push(&code[start..offset]);
            start = offset + separator.len();
        }
    }
    parts.extend((!code.is_empty()).then(|| &code[start..]));
    parts
}

/// What follows the last `::`.
pub(crate) fn last_name(path: &str) -> &str {
    path.rsplit("::").next().unwrap_or(path)
}

/// Whether `name` can stand for the qualified name `full` inside its namespace.
pub(crate) fn names(name: &str, full: &str) -> bool {
    !name.is_empty() && full.strip_suffix(name).is_some_and(|outer| outer.is_empty() || outer.ends_with("::"))
}

/// The value of an integer literal.
pub(crate) fn integer(code: &str) -> Option<i128> {
    let digits = code.trim_end_matches(['u', 'U', 'l', 'L']);
    let (sign, digits) = digits.strip_prefix('-').map_or((1, digits), |digits| (-1, digits));
    let (radix, digits) = match digits.strip_prefix('0') {
        Some(rest) if rest.starts_with(['x', 'X']) => (16, &rest[1..]),
        Some(rest) if rest.starts_with(['b', 'B']) => (2, &rest[1..]),
        Some(rest) if !rest.is_empty() => (8, rest),
        _ => (10, digits),
    };
    u64::from_str_radix(digits, radix).ok().map(|value| sign * i128::from(value))
}

/// The values of `1,2,3`.
pub(crate) fn integers(code: &str) -> Option<Vec<i64>> {
    split(code, ",").into_iter().map(|item| integer(item)?.try_into().ok()).collect()
}

/// The text of a string literal without escapes.
pub(crate) fn string(code: &str) -> Option<&str> {
    code.strip_prefix('"')?.strip_suffix('"').filter(|text| !text.contains(['"', '\\']))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_normal_form_keeps_only_what_has_meaning() {
        assert_eq!(normalize("( ::llvm::isa< ::mlir::toy::Tile >( $_self ) );"), "isa<toy::Tile>($_self)");
        assert_eq!(normalize("f(8, /*isSigned=*/true) // why\n / 2"), "f(8,true)/2");
        assert_eq!(normalize("(a) && (b)"), "(a)&&(b)");
        assert_eq!(normalize("return ::mlir::f(\"mlir::a \\\" b\")"), "return f(\"mlir::a \\\" b\")");
        assert_eq!(normalize("toy::llvm::A<B>::c"), "toy::llvm::A<B>::c");
    }

    #[test]
    fn only_outer_separators_split() {
        assert_eq!(split("f(a,b),{c,d},\",\"", ","), ["f(a,b)", "{c,d}", "\",\""]);
        assert!(split("", ",").is_empty());
    }

    #[test]
    fn integers_have_any_radix_and_suffix() {
        assert_eq!(
            ["0", "-12", "0xFFu", "010", "0b11", "1.0"].map(integer),
            [Some(0), Some(-12), Some(255), Some(8), Some(3), None]
        );
    }
}
