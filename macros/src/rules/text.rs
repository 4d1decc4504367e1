//! Prints the tokens of a rule on one line. The compiler's own printer changes from version to version.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

const KEYWORDS: [&str; 11] =
    ["if", "else", "let", "const", "as", "try", "once", "dyn", "match", "in", "move"];

pub(super) fn of(tokens: TokenStream) -> String {
    let mut line = Line::default();
    let mut tokens = tokens.into_iter().peekable();
    while let Some(token) = tokens.next() {
        match token {
            TokenTree::Group(group) => line.group(group.delimiter(), &of(group.stream())),
            TokenTree::Punct(mut punct) => {
                let mut operator = punct.to_string();
                let goes_on = |operator: &str, next: &TokenTree| matches!(next, TokenTree::Punct(next) if is_operator(&format!("{operator}{next}")));
                while punct.spacing() == Spacing::Joint
                    && let Some(TokenTree::Punct(next)) = tokens.next_if(|next| goes_on(&operator, next))
                {
                    operator.push(next.as_char());
                    punct = next;
                }
                let is_before_group = matches!(tokens.peek(), Some(TokenTree::Group(_)));
                line.operator(&operator, is_before_group);
            }
            word => {
                let word = word.to_string();
                line.push(&word, true, true);
                line.ends_in_operand = !KEYWORDS.contains(&&*word);
            }
        }
    }
    line.text
}

fn is_operator(text: &str) -> bool {
    ["::", "..", "..=", "=>", "->", "==", "!=", "<=", ">=", "&&", "||", "<<", ">>"].contains(&text)
}

#[derive(Default)]
struct Line {
    text: String,
    allows_space: bool,
    ends_in_operand: bool,
    is_in_parameters: bool,
    /// How many `<` of generic arguments are open.
    generics: usize,
}

impl Line {
    fn push(&mut self, text: &str, space_before: bool, space_after: bool) {
        self.text.extend([if self.allows_space && space_before { " " } else { "" }, text]);
        self.allows_space = space_after;
    }

    fn group(&mut self, delimiter: Delimiter, inner: &str) {
        let (text, is_call) = match delimiter {
            Delimiter::Parenthesis => (format!("({inner})"), self.ends_in_operand),
            Delimiter::Bracket => (format!("[{inner}]"), self.ends_in_operand),
            Delimiter::Brace => (format!("{{ {inner} }}"), false),
            Delimiter::None => (inner.into(), false),
        };
        self.push(&text, !is_call, true);
        self.ends_in_operand = true;
    }

    fn operator(&mut self, operator: &str, is_before_group: bool) {
        let follows_operand = std::mem::replace(&mut self.ends_in_operand, false);
        match operator {
            "," | ";" | ":" => self.push(operator, false, true),
            "." | "::" => self.push(operator, !follows_operand, false),
            ".." | "..=" => self.push(operator, !follows_operand, false),
            "!" if follows_operand && is_before_group => self.push(operator, false, false),
            "<" if self.generics > 0 || self.text.ends_with("::") => {
                self.generics += 1;
                self.push(operator, false, false);
            }
            "?" | ">" | ">>" if operator == "?" || self.generics > 0 => {
                self.generics -= operator.matches('>').count().min(self.generics);
                self.push(operator, false, true);
                self.ends_in_operand = true;
            }
            "|" if self.is_in_parameters || !follows_operand => {
                self.is_in_parameters = !self.is_in_parameters;
                self.push(operator, self.is_in_parameters, !self.is_in_parameters);
            }
            "-" | "!" | "&" | "*" | "'" if !follows_operand => self.push(operator, true, false),
            _ => self.push(operator, true, true),
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_rule_is_printed_as_it_is_written() {
        for line in [
            "SubI(m @ once AddI(x: t, const -1), [a, rest @ ..]) if !a.is::<B>() && -c < &d * 2 => x",
            "A(x, p = P::Eq) if let Some(k) = f(x)?.map(|a, b| a | b) => try B([..xs], q = vec![1]).1: { t }",
        ] {
            assert_eq!(super::of(line.parse().unwrap()), line);
        }
    }
}
