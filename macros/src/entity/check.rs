//! Reads the format of a type or an attribute, and refuses one that could not be read back.

use proc_macro2::TokenStream;
use quote::quote_spanned;
use syn::LitStr;
use syn::spanned::Spanned;

use super::Param;
use crate::errors::{Errors, alternatives};
use crate::format::{self, Element, Kind, with_excerpt};
use crate::paths::Crate;

/// A format, and what it says of the parameters.
#[derive(Default)]
pub(super) struct Format {
    /// Empty if the format has errors.
    pub(super) elements: Vec<Element>,
    /// The parameters that the text may leave out.
    pub(super) optional: Vec<String>,
    /// The parameters that are in a `struct`.
    pub(super) keyed: Vec<String>,
    /// Constants that check what depends on the types of the parameters.
    pub(super) assertions: TokenStream,
}

impl Format {
    pub(super) fn read(krate: &Crate, text: &LitStr, params: &[Param<'_>], errors: &mut Errors) -> Self {
        let before = errors.len();
        let elements = spelled_out(format::parse(text, errors).unwrap_or_default(), params, true);
        let (seen, skippable, format) = Default::default();
        let mut checker = Checker { krate, params, text, seen, previous: None, skippable, format, errors };
        checker.sequence(&elements, Nesting::Top);
        checker.parameters(before);
        let is_sound = checker.errors.len() == before;
        Self { elements: if is_sound { elements } else { Vec::new() }, ..checker.format }
    }

    /// Whether the text always ends with a `>`.
    pub(super) fn ends_at_bracket(&self) -> bool {
        self.elements.last().is_some_and(|last| matches!(&last.kind, Kind::Literal(token) if token == ">"))
    }
}

/// Writes `params` out as fields, and drops `qualified`, since a parameter is always written in full.
fn spelled_out(elements: Vec<Element>, params: &[Param<'_>], with_commas: bool) -> Vec<Element> {
    let sequence = |elements| spelled_out(elements, params, true);
    let mut out = Vec::new();
    for element in elements {
        let kind = match element.kind {
            Kind::Params => {
                let plain =
                    |kind, text| Element { kind, text, range: element.range.clone(), is_anchor: false };
                for (index, Param { name, .. }) in params.iter().enumerate() {
                    out.extend(
                        (index > 0 && with_commas).then(|| plain(Kind::Literal(",".into()), "`,`".into())),
                    );
                    out.push(plain(Kind::Variable(name.clone()), format!("${name}")));
                }
                continue;
            }
            Kind::Qualified(inner) if matches!(inner.kind, Kind::Variable(_)) => {
                out.push(Element { is_anchor: element.is_anchor || inner.is_anchor, ..*inner });
                continue;
            }
            Kind::Struct(items) => Kind::Struct(spelled_out(items, params, false)),
            Kind::Optional { then, otherwise } => {
                Kind::Optional { then: sequence(then), otherwise: sequence(otherwise) }
            }
            Kind::Oilist(clauses) => Kind::Oilist(clauses.into_iter().map(sequence).collect()),
            kind => kind,
        };
        out.push(Element { kind, ..element });
    }
    out
}

struct Checker<'a> {
    krate: &'a Crate,
    params: &'a [Param<'a>],
    text: &'a LitStr,
    seen: Vec<String>,
    /// The parameter that comes just before the current element.
    previous: Option<&'a Param<'a>>,
    /// The first literals of the optional groups just before the current element.
    skippable: Vec<String>,
    format: Format,
    errors: &'a mut Errors,
}

#[derive(Clone, Copy, PartialEq)]
enum Nesting {
    Top,
    /// The only parameter of an optional group.
    Alone,
    /// One of several parameters of an optional group, or in its second branch.
    Shared,
}

fn first_literal(group: &[Element]) -> Option<&String> {
    let first = group.iter().find(|element| !matches!(element.kind, Kind::Whitespace(_)))?;
    if let Kind::Literal(token) = &first.kind { Some(token) } else { None }
}

fn count_parameters(group: &[Element]) -> usize {
    group.iter().filter(|element| !matches!(element.kind, Kind::Literal(_) | Kind::Whitespace(_))).count()
}

impl<'a> Checker<'a> {
    fn error(&mut self, message: String) {
        self.errors.add(self.text, message);
    }

    fn error_at(&mut self, piece: &Element, message: String) {
        self.error(with_excerpt(&message, &self.text.value(), &piece.range));
    }

    /// Makes the build fail at the parameter's type if its constant `fact` is true.
    fn refuse_if(&mut self, param: &Param<'_>, fact: &str, message: &str) {
        let (fact, message) = (param.member(self.krate, fact), message.replace('{', "{{").replace('}', "}}"));
        self.format
            .assertions
            .extend(quote_spanned!(param.ty.span()=> const _: () = ::core::assert!(!#fact, #message);));
    }

    /// Checks each parameter as a whole. There were `errors_before` the format was read.
    fn parameters(&mut self, errors_before: usize) {
        let is_sound = self.errors.len() == errors_before;
        for param in self.params {
            if is_sound && !self.seen.contains(&param.name) {
                self.error(format!("the format lacks `${}`", param.name));
            }
            if param.options.default.as_ref().is_some_and(|value| value.explicit().is_some()) {
                let message = "the default of an `Option` is `None`; remove `default = ...` or the `Option`";
                self.refuse_if(param, "IS_OPTIONAL", message);
            }
            if !param.options.body.is_present() {
                let message =
                    "a `Body` must be a field that says `#[param(body)]`, and its type is held as a `Type`";
                self.refuse_if(param, "HOLDS_BODY", message);
            }
        }
    }

    fn sequence(&mut self, elements: &[Element], nesting: Nesting) {
        for element in elements {
            match &element.kind {
                Kind::Literal(token) => self.follow(Some(token)),
                Kind::Whitespace(_) => {}
                Kind::Variable(_) => self.variable(element, nesting),
                Kind::Struct(items) => self.key_values(items),
                Kind::Optional { then, otherwise } => self.optional_group(element, then, otherwise),
                Kind::Oilist(clauses) => self.oilist(clauses),
                _ => self.error_at(
                    element,
                    format!(
                        "`{}` is for ops; here write literals, fields, `params` and `struct`",
                        element.text
                    ),
                ),
            }
        }
    }

    /// Checks what comes before an element that begins with `token`, or else with a parameter.
    fn follow(&mut self, token: Option<&str>) {
        if let Some(list) = self.previous.take().filter(|_| !matches!(token, Some(")" | "]" | "}" | ">"))) {
            let name = &list.name;
            let message =
                format!("nothing shows where the list `{name}` ends; write `[` ${name} `]` in a format");
            self.refuse_if(list, "IS_LIST", &message);
        }
        if let Some(token) = std::mem::take(&mut self.skippable).iter().find(|first| Some(&***first) == token)
        {
            let message = "may begin an optional group or what follows it; give one of them another literal";
            self.error(format!("the format is ambiguous: `{token}` {message}"));
        }
    }

    /// The parameter that an element names, which the format then has.
    fn take(&mut self, element: &Element) -> Option<&'a Param<'a>> {
        let is_named =
            |param: &&Param<'_>| matches!(&element.kind, Kind::Variable(name) if param.name == *name);
        let Some(param) = self.params.iter().find(is_named) else {
            let names = self.params.iter().map(|param| &param.name);
            let hint = alternatives(element.text.trim_start_matches('$'), names);
            self.error_at(
                element,
                format!("the format names `{}`, but there is no such field{hint}", element.text),
            );
            return None;
        };
        if self.seen.contains(&param.name) {
            self.error_at(element, format!("the format has `${}` twice; remove one", param.name));
        }
        self.seen.push(param.name.clone());
        Some(param)
    }

    fn variable(&mut self, element: &Element, nesting: Nesting) {
        let Some(param @ Param { name, .. }) = self.take(element) else { return };
        self.follow(None);
        self.previous = Some(param);
        self.format.optional.extend((nesting != Nesting::Top).then(|| name.clone()));
        if nesting != Nesting::Alone {
            let message = format!(
                "`{name}` may be absent; give it an optional group of its own, as in (`,` ${name}^)?, or write `struct(params)`"
            );
            self.refuse_if(param, "IS_OPTIONAL", &message);
        }
    }

    /// Checks elements that may be left out as a whole.
    fn group(&mut self, group: &[Element]) {
        self.sequence(group, if count_parameters(group) > 1 { Nesting::Shared } else { Nesting::Alone });
    }

    fn optional_group(&mut self, group: &Element, then: &[Element], otherwise: &[Element]) {
        let (skippable, errors) = (self.skippable.clone(), self.errors.len());
        self.group(then);
        self.sequence(otherwise, Nesting::Shared);
        if self.errors.len() > errors {
            return;
        }
        let has_anchor = matches!(Element::anchors(then)[..], [Element { kind: Kind::Variable(_), .. }]);
        let Some(token) = first_literal(then).filter(|_| has_anchor) else {
            let text = &group.text;
            return self
                .error(format!("the group {text} must begin with a literal, and have one field with `^`"));
        };
        self.skippable.extend(skippable);
        self.skippable.extend(otherwise.is_empty().then(|| token.clone()));
    }

    fn oilist(&mut self, clauses: &[Vec<Element>]) {
        if clauses.len() > 128 {
            self.error("an `oilist` has at most 128 clauses".into());
        }
        for clause in clauses {
            let skippable = self.skippable.clone();
            self.group(clause);
            // Any other clause may come next.
            self.follow(None);
            self.skippable = skippable;
            match first_literal(clause).filter(|_| count_parameters(clause) > 0) {
                Some(token) => self.skippable.push(token.clone()),
                None => self
                    .error("each clause of an `oilist` must begin with a literal, and have a field".into()),
            }
        }
    }

    fn key_values(&mut self, items: &[Element]) {
        self.follow(None);
        for item in items {
            let Some(Param { name, options, .. }) = self.take(item) else { continue };
            self.format.keyed.push(name.clone());
            self.format.optional.extend(options.default.is_some().then(|| name.clone()));
        }
    }
}
