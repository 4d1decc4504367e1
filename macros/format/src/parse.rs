//! Reads a format into a tree. Ops, types and attributes share the grammar, and each allows a part of it.

use std::ops::Range;

use syn::LitStr;

use crate::{Role, alternatives};

/// One piece of a format.
pub struct Element {
    /// What it is.
    pub kind: Kind,
    /// Whether `^` follows it.
    pub is_anchor: bool,
    /// As it was written, for messages.
    pub text: String,
    /// Where it lies in the format.
    pub range: Range<usize>,
}

/// The kinds of [`Element`].
pub enum Kind {
    /// A keyword or punctuation.
    Literal(String),
    /// ``` `` ```, `` ` ` `` or `` `\n` ``, by what it prints.
    Whitespace(&'static str),
    /// `$field`
    Variable(String),
    /// `operands`, `results`, `regions` or `successors`
    All(Role),
    /// `params`
    Params,
    /// `attr-dict`
    AttrDict {
        /// Whether it is `attr-dict-with-keyword`.
        has_keyword: bool,
    },
    /// `prop-dict`
    PropDict,
    /// `"expression"`, by the text between the quotes.
    Expression(String),
    /// `type(...)`
    Type(Box<Element>),
    /// `qualified(...)`
    Qualified(Box<Element>),
    /// `unqualified(...)`
    Unqualified(Box<Element>),
    /// `ref(...)`
    Ref(Box<Element>),
    /// `functional-type(..., ...)`
    FunctionalType(Box<[Element; 2]>),
    /// `struct(...)`
    Struct(Vec<Element>),
    /// `custom<Name>(...)`
    Custom(String, Vec<Element>),
    /// `(then)?` or `(then):(otherwise)?`
    Optional {
        /// What is there if the anchor holds something.
        then: Vec<Element>,
        /// What is there if not.
        otherwise: Vec<Element>,
    },
    /// `oilist(... | ...)`
    Oilist(Vec<Vec<Element>>),
}

impl Element {
    /// The elements directly inside it.
    pub fn children(&self) -> impl Iterator<Item = &Self> {
        let lists: Vec<&[Self]> = match &self.kind {
            Kind::Type(inner) | Kind::Qualified(inner) | Kind::Unqualified(inner) | Kind::Ref(inner) => {
                vec![std::slice::from_ref(inner)]
            }
            Kind::FunctionalType(both) => vec![&both[..]],
            Kind::Struct(items) | Kind::Custom(_, items) => vec![items],
            Kind::Optional { then, otherwise } => vec![then, otherwise],
            Kind::Oilist(clauses) => clauses.iter().map(Vec::as_slice).collect(),
            _ => Vec::new(),
        };
        lists.into_iter().flatten()
    }

    /// The elements with `^` that belong to the optional group of `elements`, and not to one inside it.
    pub fn anchors(elements: &[Self]) -> Vec<&Self> {
        fn collect<'a>(element: &'a Element, found: &mut Vec<&'a Element>) {
            found.extend(element.is_anchor.then_some(element));
            if !matches!(element.kind, Kind::Optional { .. }) {
                element.children().for_each(|child| collect(child, found));
            }
        }
        let mut found = Vec::new();
        elements.iter().for_each(|element| collect(element, &mut found));
        found
    }
}

const PUNCTUATION: &[&str] =
    &["->", "...", ":", ",", "=", "<", ">", "(", ")", "{", "}", "[", "]", "?", "+", "-", "*", "|", "/"];

const DIRECTIVES: &[&str] = &[
    "attr-dict",
    "attr-dict-with-keyword",
    "custom",
    "functional-type",
    "oilist",
    "operands",
    "params",
    "prop-dict",
    "qualified",
    "ref",
    "regions",
    "results",
    "struct",
    "successors",
    "type",
    "unqualified",
];

/// Reads a format.
pub fn parse(text: &str) -> Result<Vec<Element>, Fault> {
    Reader { length: text.len(), rest: text.trim_start(), is_rust: true }.whole()
}

/// Reads a format whose quoted expressions may be in another language.
pub fn parse_foreign(text: &str) -> Result<Vec<Element>, Fault> {
    Reader { length: text.len(), rest: text.trim_start(), is_rust: false }.whole()
}

/// Why a format cannot be read, and where.
pub struct Fault {
    /// Why.
    pub message: String,
    /// The bytes of the format that are at fault.
    pub range: Range<usize>,
}

impl Fault {
    fn with_hint(self, hint: &str) -> Self {
        Self { message: format!("{}; {hint}", self.message), ..self }
    }
}

struct Reader<'a> {
    /// That of the whole format.
    length: usize,
    rest: &'a str,
    /// Whether a quoted expression must be Rust.
    is_rust: bool,
}

impl<'a> Reader<'a> {
    fn whole(mut self) -> Result<Vec<Element>, Fault> {
        let elements = self.sequence()?;
        if self.rest.is_empty() { Ok(elements) } else { Err(self.expected("an element")) }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest.trim_start();
        taken
    }

    fn eat(&mut self, token: char) -> bool {
        self.rest.starts_with(token) && !self.take(1).is_empty()
    }

    fn expect(&mut self, token: char) -> Result<(), Fault> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(&format!("'{token}'"))) }
    }

    /// The piece that has been read since `start` was the rest.
    fn since(&self, start: &'a str) -> (&'a str, Range<usize>) {
        let (piece, offset) = (start[..start.len() - self.rest.len()].trim_end(), self.length - start.len());
        (piece, offset..offset + piece.len())
    }

    fn fault(&self, start: &'a str, message: String) -> Fault {
        Fault { message, range: self.since(start).1 }
    }

    fn expected(&self, what: &str) -> Fault {
        let place = if self.rest.is_empty() { "at the end of" } else { "in" };
        self.fault(self.rest, format!("expected {what} {place} the format"))
    }

    fn word(&mut self, also: &str) -> &'a str {
        self.take(
            self.rest
                .find(|c: char| !c.is_alphanumeric() && c != '_' && !also.contains(c))
                .unwrap_or(self.rest.len()),
        )
    }

    fn sequence(&mut self) -> Result<Vec<Element>, Fault> {
        let mut elements = Vec::new();
        while !self.rest.is_empty() && !self.rest.starts_with([')', '|']) {
            elements.push(self.element()?);
        }
        Ok(elements)
    }

    fn arguments(&mut self) -> Result<Vec<Element>, Fault> {
        self.expect('(')?;
        let mut arguments = Vec::new();
        while !self.eat(')') {
            if !arguments.is_empty() {
                self.expect(',').map_err(|_| self.expected("',' or ')'"))?;
            }
            arguments.push(self.element()?);
        }
        Ok(arguments)
    }

    fn exactly<const N: usize>(&mut self, directive: &str) -> Result<[Element; N], Fault> {
        let (start, wanted) = (self.rest, if N == 1 { "one argument" } else { "two arguments" });
        self.arguments()?.try_into().map_err(|_| self.fault(start, format!("`{directive}` takes {wanted}")))
    }

    fn element(&mut self) -> Result<Element, Fault> {
        let start = self.rest;
        let kind = if self.rest.starts_with('`') {
            self.literal()?
        } else if self.rest.starts_with('"') {
            self.expression()?
        } else if self.eat('$') {
            Kind::Variable(self.word("").into())
        } else if self.eat('(') {
            self.optional()?
        } else {
            self.directive()?
        };
        let (piece, range) = self.since(start);
        let text = piece.split_whitespace().collect::<Vec<_>>().join(" ");
        Ok(Element { kind, text, range, is_anchor: self.eat('^') })
    }

    fn literal(&mut self) -> Result<Kind, Fault> {
        let start = self.rest;
        let length =
            self.rest[1..].find('`').ok_or_else(|| self.expected("a closing backtick for the literal"))?;
        let token = &self.take(length + 2)[1..=length];
        let is_keyword = token.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
            && token.chars().all(|c| c.is_ascii_alphanumeric() || "_$.".contains(c));
        match token {
            "" => Ok(Kind::Whitespace("")),
            " " => Ok(Kind::Whitespace(" ")),
            "\n" | "\\n" => Ok(Kind::Whitespace("\n")),
            _ if is_keyword || PUNCTUATION.contains(&token) => Ok(Kind::Literal(token.into())),
            _ => Err(self
                .fault(start, format!("the literal `{token}` is not one token"))
                .with_hint("write each keyword or piece of punctuation in its own backticks")),
        }
    }

    fn expression(&mut self) -> Result<Kind, Fault> {
        let (start, mut is_escaped) = (self.rest, false);
        let is_closing = |c| {
            let is_closing = c == '"' && !is_escaped;
            is_escaped = c == '\\' && !is_escaped;
            is_closing
        };
        let length = self.rest[1..]
            .find(is_closing)
            .ok_or_else(|| self.expected("a closing quote for the expression"))?;
        let quoted = syn::parse_str::<LitStr>(self.take(length + 2)).ok();
        match quoted.filter(|quoted| !self.is_rust || quoted.parse::<syn::Expr>().is_ok()) {
            Some(quoted) => Ok(Kind::Expression(quoted.value())),
            None => Err(self.fault(start, "expected a Rust expression between the quotes".into())),
        }
    }

    fn optional(&mut self) -> Result<Kind, Fault> {
        let (then, mut otherwise) = (self.sequence()?, Vec::new());
        self.expect(')')?;
        if self.eat(':') {
            self.expect('(')?;
            otherwise = self.sequence()?;
            self.expect(')')?;
        }
        self.expect('?')
            .map_err(|fault| fault.with_hint("a parenthesis that is to be printed goes in backticks"))?;
        Ok(Kind::Optional { then, otherwise })
    }

    fn directive(&mut self) -> Result<Kind, Fault> {
        let start = self.rest;
        let name = self.word("-");
        let mut one = || self.exactly(name).map(|[only]| Box::new(only));
        Ok(match name {
            "attr-dict" => Kind::AttrDict { has_keyword: false },
            "attr-dict-with-keyword" => Kind::AttrDict { has_keyword: true },
            "prop-dict" => Kind::PropDict,
            "operands" => Kind::All(Role::Operand),
            "results" => Kind::All(Role::Result),
            "regions" => Kind::All(Role::Region),
            "successors" => Kind::All(Role::Successor),
            "params" => Kind::Params,
            "type" => Kind::Type(one()?),
            "qualified" => Kind::Qualified(one()?),
            "unqualified" => Kind::Unqualified(one()?),
            "ref" => Kind::Ref(one()?),
            "functional-type" => Kind::FunctionalType(Box::new(self.exactly(name)?)),
            "struct" => Kind::Struct(self.arguments()?),
            "custom" => {
                self.expect('<')?;
                let path = self.word(":");
                syn::parse_str::<syn::Path>(path).map_err(|_| self.expected("the name of a directive"))?;
                self.expect('>')?;
                Kind::Custom(path.into(), self.arguments()?)
            }
            "oilist" => {
                self.expect('(')?;
                let mut clauses = vec![self.sequence()?];
                while self.eat('|') {
                    clauses.push(self.sequence()?);
                }
                self.expect(')')?;
                Kind::Oilist(clauses)
            }
            "" => return Err(self.expected("an element").with_hint("punctuation goes in backticks")),
            _ => {
                let hint = Some(alternatives(name, DIRECTIVES)).filter(|hint| hint.ends_with('?'));
                let otherwise =
                    || format!("; write ${name} for a field, or `{name}` in backticks for a keyword");
                let message = format!("`{name}` is no directive{}", hint.unwrap_or_else(otherwise));
                return Err(self.fault(start, message));
            }
        })
    }
}
