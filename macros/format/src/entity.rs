//! Reads the format of a type or an attribute, and refuses one that could not be read back.

use crate::{Element, Fault, Kind, alternatives};

/// What the attribute of a parameter says.
pub struct EntityField {
    /// Its name in a format.
    pub name: String,
    /// Whether it has a `default`.
    pub has_default: bool,
}

/// Something about the Rust type of a parameter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ParameterFact {
    /// Its text is a list, which only a closing bracket can end.
    List,
    /// It is an `Option`.
    Optional,
    /// It is no `Option`.
    Required,
}

/// The format of a type or an attribute, and what it says of the parameters.
#[derive(Default)]
pub struct EntityFormat {
    /// The elements, with `params` written out.
    pub elements: Vec<Element>,
    /// The parameters that the text may leave out.
    pub optional: Vec<String>,
    /// The parameters that are in a `struct`.
    pub keyed: Vec<String>,
    /// What is wrong with it. The range of a fault in the whole is empty.
    pub faults: Vec<Fault>,
    /// Each a parameter, what must not be true of it, and the error if it is.
    pub refusals: Vec<(String, ParameterFact, String)>,
}

impl EntityFormat {
    /// Checks `elements` as the format of a type or an attribute with these parameters.
    pub fn check(elements: Vec<Element>, params: &[EntityField]) -> Self {
        let elements = spelled_out(elements, params, true);
        let (seen, skippable, format) = Default::default();
        let mut checker = Checker { params, seen, previous: None, skippable, open_group: None, format };
        checker.sequence(&elements, Nesting::Top);
        checker.close_group(None);
        if checker.format.faults.is_empty() {
            for param in params {
                if !checker.seen.contains(&param.name) {
                    checker.error(format!("the format lacks `${}`", param.name));
                }
            }
        }
        Self { elements, ..checker.format }
    }
}

/// Writes `params` out as fields, and drops `qualified`, since a parameter is always written in full.
fn spelled_out(elements: Vec<Element>, params: &[EntityField], with_commas: bool) -> Vec<Element> {
    let sequence = |elements| spelled_out(elements, params, true);
    let mut out = Vec::new();
    for element in elements {
        let kind = match element.kind {
            Kind::Params => {
                let plain =
                    |kind, text| Element { kind, text, range: element.range.clone(), is_anchor: false };
                for (index, EntityField { name, .. }) in params.iter().enumerate() {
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
    params: &'a [EntityField],
    seen: Vec<String>,
    /// The parameter that comes just before the current element.
    previous: Option<&'a EntityField>,
    /// The first literals of the optional groups just before the current element.
    skippable: Vec<String>,
    /// The optional group just before the current element, if no literal begins it.
    open_group: Option<String>,
    format: EntityFormat,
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
        self.format.faults.push(Fault { message, range: 0..0 });
    }

    fn error_at(&mut self, piece: &Element, message: String) {
        self.format.faults.push(Fault { message, range: piece.range.clone() });
    }

    fn refuse_if(&mut self, param: &EntityField, fact: ParameterFact, message: &str) {
        self.format.refusals.push((param.name.clone(), fact, message.into()));
    }

    /// A group that begins with a parameter is absent where a comma or a closing bracket comes next.
    fn close_group(&mut self, next: Option<&str>) {
        if let Some(text) =
            self.open_group.take().filter(|_| !matches!(next, Some(")" | "]" | "}" | ">" | ",")))
        {
            self.error(format!("the group {text} must begin with a literal, or end at a comma or a bracket"));
        }
    }

    fn sequence(&mut self, elements: &[Element], nesting: Nesting) {
        for element in elements {
            match &element.kind {
                Kind::Literal(token) => self.follow(Some(token)),
                Kind::Whitespace(_) => {}
                Kind::Variable(_) => self.variable(element, nesting),
                Kind::Struct(items) => self.key_values(items, nesting),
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
        self.close_group(token);
        if let Some(list) = self.previous.take().filter(|_| !matches!(token, Some(")" | "]" | "}" | ">"))) {
            let name = &list.name;
            let message =
                format!("nothing shows where the list `{name}` ends; write `[` ${name} `]` in a format");
            self.refuse_if(list, ParameterFact::List, &message);
        }
        if let Some(token) = std::mem::take(&mut self.skippable).iter().find(|first| Some(&***first) == token)
        {
            let message = "may begin an optional group or what follows it; give one of them another literal";
            self.error(format!("the format is ambiguous: `{token}` {message}"));
        }
    }

    /// The parameter that an element names, which the format then has.
    fn take(&mut self, element: &Element) -> Option<&'a EntityField> {
        let is_named =
            |param: &&EntityField| matches!(&element.kind, Kind::Variable(name) if param.name == *name);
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
        let Some(param @ EntityField { name, .. }) = self.take(element) else { return };
        self.follow(None);
        self.previous = Some(param);
        self.format.optional.extend((nesting != Nesting::Top).then(|| name.clone()));
        if nesting != Nesting::Alone {
            let message = format!(
                "`{name}` may be absent; give it an optional group of its own, as in (`,` ${name}^)?, or write `struct(params)`"
            );
            self.refuse_if(param, ParameterFact::Optional, &message);
        }
    }

    /// Checks elements that may be left out as a whole.
    fn group(&mut self, group: &[Element]) {
        self.sequence(group, if count_parameters(group) > 1 { Nesting::Shared } else { Nesting::Alone });
    }

    fn optional_group(&mut self, group: &Element, then: &[Element], otherwise: &[Element]) {
        let (skippable, errors) = (self.skippable.clone(), self.format.faults.len());
        self.group(then);
        self.sequence(otherwise, Nesting::Shared);
        if self.format.faults.len() > errors {
            return;
        }
        let anchors = Element::anchors(then);
        let has_anchor = matches!(anchors[..], [Element { kind: Kind::Variable(_) | Kind::Struct(_), .. }]);
        if has_anchor && otherwise.is_empty() && matches!(then[0].kind, Kind::Variable(_)) {
            self.open_group = Some(group.text.clone());
            return;
        }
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

    fn key_values(&mut self, items: &[Element], nesting: Nesting) {
        self.follow(None);
        for item in items {
            let Some(param @ EntityField { name, has_default }) = self.take(item) else { continue };
            self.format.keyed.push(name.clone());
            self.format.optional.extend(has_default.then(|| name.clone()));
            if nesting != Nesting::Top && !has_default {
                let message =
                    format!("`{name}` is in an optional group; give it a `default`, or make it an `Option`");
                self.refuse_if(param, ParameterFact::Required, &message);
            }
        }
    }
}
