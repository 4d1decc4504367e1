//! Refuses formats that could not be read back.
//!
//! Wherever the reader decides by the next token whether something is there or goes on, that token must not also
//! be able to begin what follows.

use crate::{Condition, Demand, Element, Kind, Role, Scope, Subject};

#[derive(Clone, PartialEq)]
enum Token {
    Literal(String),
    Operand,
    Attribute,
    Successor,
    Type,
}

/// A token that an element may begin with, if a condition holds.
#[derive(Clone)]
struct Start<'e> {
    token: Token,
    when: Condition,
    element: &'e Element,
}

struct Checker<'a> {
    scope: Scope<'a>,
    /// The anchors of the groups around the current element, which are known to hold something.
    present: Vec<String>,
    demands: Vec<Demand>,
}

pub(super) fn check(scope: Scope<'_>, elements: &[Element]) -> Vec<Demand> {
    let mut checker = Checker { scope, present: Vec::new(), demands: Vec::new() };
    checker.sequence(elements, Vec::new());
    checker.demands
}

fn literal(text: &str) -> Token {
    Token::Literal(text.into())
}

impl<'e> Checker<'e> {
    /// Checks `elements` before `follow`, and gives what the two together may begin with.
    fn sequence(&mut self, elements: &'e [Element], follow: Vec<Start<'e>>) -> Vec<Start<'e>> {
        elements.iter().rev().fold(follow, |follow, element| self.element(element, follow))
    }

    fn element(&mut self, element: &'e Element, follow: Vec<Start<'e>>) -> Vec<Start<'e>> {
        let always = |token| vec![Start { token, when: Condition::Known(true), element }];
        match &element.kind {
            Kind::Literal(text) => always(literal(text)),
            Kind::FunctionalType(_) => always(literal("(")),
            Kind::Qualified(inner) | Kind::Unqualified(inner) => self.element(inner, follow),
            Kind::AttrDict { has_keyword } => {
                self.choice(always(literal(if *has_keyword { "attributes" } else { "{" })), follow)
            }
            Kind::PropDict => self.choice(always(literal("<")), follow),
            Kind::Variable(_) | Kind::All(_) | Kind::Type(_) => self
                .scope
                .names(element)
                .iter()
                .rev()
                .take(1)
                .fold(follow, |follow, name| self.field(element, name, follow)),
            Kind::Optional { then, otherwise } => {
                let taken = self.group(element, then, Element::anchors(then), follow.clone());
                let skipped = self.sequence(otherwise, follow);
                self.choice(taken, skipped)
            }
            Kind::Oilist(clauses) => clauses.iter().fold(follow.clone(), |others, clause| {
                let taken = self.group(
                    clause.first().unwrap_or(element),
                    clause,
                    clause.iter().collect(),
                    follow.clone(),
                );
                self.choice(taken, others)
            }),
            Kind::Whitespace(_) => follow,
            _ => Vec::new(),
        }
    }

    /// What a group begins with when it is there.
    fn group(
        &mut self,
        whole: &'e Element,
        elements: &'e [Element],
        anchors: Vec<&Element>,
        follow: Vec<Start<'e>>,
    ) -> Vec<Start<'e>> {
        let outer = self.present.len();
        self.present.extend(anchors.into_iter().flat_map(|anchor| self.scope.names(anchor)));
        let starts = self.sequence(elements, follow);
        self.present.truncate(outer);
        starts.into_iter().map(|start| Start { element: whole, ..start }).collect()
    }

    fn field(&mut self, element: &'e Element, name: &str, follow: Vec<Start<'e>>) -> Vec<Start<'e>> {
        let is = |what| Condition::is(name, what);
        let start = |token, when| Start { token, when, element };
        let yes = Condition::Known(true);
        if matches!(element.kind, Kind::Variable(_))
            && matches!(self.scope.role(name), Some(Role::Operand | Role::Attr) | None)
        {
            let more = [("[", is("Keyed").and(!is("Keyworded"))), ("(", is("Keyworded"))];
            self.refuse_overlap(&more.map(|(text, when)| start(literal(text), when)), &follow);
        }
        let starts = match self.scope.role(name) {
            _ if matches!(element.kind, Kind::Type(_)) => vec![start(Token::Type, yes)],
            Some(Role::Unit) => return follow,
            Some(Role::Attr) => {
                self.refuse_overlap(&[start(literal(","), is("List"))], &follow);
                return vec![start(Token::Attribute, !is("Keyed"))];
            }
            Some(Role::Operand) => {
                vec![start(Token::Operand, is("Operand")), start(literal("["), is("Mixed"))]
            }
            Some(Role::Region) => vec![start(literal("{"), yes)],
            Some(Role::Successor) => vec![start(Token::Successor, yes)],
            _ => vec![start(Token::Operand, is("Operand")), start(literal("{"), is("Region"))],
        };
        self.refuse_overlap(&[start(literal(","), is("List"))], &follow);
        if self.present.iter().any(|anchor| anchor == name) {
            return starts;
        }
        let if_empty = |start: Start<'e>| Start { when: start.when.and(is("MaybeEmpty")), ..start };
        let skipped: Vec<_> = follow.into_iter().map(if_empty).collect();
        self.choice(starts, skipped)
    }

    /// The reader takes one way if the next token is among `taken`, and otherwise the other.
    fn choice(&mut self, mut taken: Vec<Start<'e>>, skipped: Vec<Start<'e>>) -> Vec<Start<'e>> {
        self.refuse_overlap(&taken, &skipped);
        taken.extend(skipped);
        taken
    }

    fn refuse_overlap(&mut self, taken: &[Start<'e>], skipped: &[Start<'e>]) {
        for (a, b) in
            taken.iter().flat_map(|a| skipped.iter().map(move |b| (a, b))).filter(|(a, b)| a.token == b.token)
        {
            let (token, hint) = match &a.token {
                Token::Literal(text) if text == "{" => {
                    ("`{`".into(), "write `attr-dict-with-keyword`, or put a literal between them")
                }
                Token::Literal(text) => (format!("`{text}`"), "give one of them another literal"),
                Token::Operand => ("an operand".into(), "put a literal between them"),
                Token::Attribute => ("an attribute".into(), "put a literal between them"),
                Token::Successor => ("a block".into(), "put a literal between them"),
                Token::Type => ("a type".into(), "put a literal between them"),
            };
            let owners = match a.element.text == b.element.text {
                true => "either of two clauses".into(),
                false => format!("{} or to {}", a.element.text, b.element.text),
            };
            let message = format!("the format is ambiguous: {token} may belong to {owners}; {hint}");
            let holds = !a.when.clone().and(b.when.clone());
            self.demands.push(Demand { holds, message, about: Subject::Piece(b.element.range.clone()) });
        }
    }
}
