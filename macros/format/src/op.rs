//! Checks that the format of an op names each field rightly, and leaves out nothing that cannot be inferred.

use crate::{Condition, Demand, Element, Kind, OpField, Role, Scope, Subject, alternatives};

struct Checker<'a> {
    scope: Scope<'a>,
    demands: Vec<Demand>,
    /// What is being checked.
    subject: Subject,
    shown: Vec<String>,
    typed: Vec<String>,
    dictionaries: usize,
    has_prop_dict: bool,
    /// Whether a name was wrong, so that some field is probably missing only for that reason.
    has_typo: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Top,
    /// In an optional group or a clause.
    Optional,
    /// Among the arguments of `custom`.
    Custom,
}

pub(super) fn check(scope: Scope<'_>, elements: &[Element]) -> Vec<Demand> {
    let mut checker = Checker {
        scope,
        demands: Vec::new(),
        subject: Subject::Format,
        shown: Vec::new(),
        typed: Vec::new(),
        dictionaries: 0,
        has_prop_dict: false,
        has_typo: false,
    };
    for stray in Element::anchors(elements) {
        checker.point_at(stray);
        checker.refuse(format!(
            "`{}^` is outside an optional group; write `(...^ ...)?` or remove the `^`",
            stray.text
        ));
    }
    elements.iter().for_each(|element| checker.element(element, Place::Top));
    if checker.dictionaries == 0 {
        checker.subject = Subject::Format;
        checker.refuse(
            "the format needs `attr-dict` or `attr-dict-with-keyword`, or attributes would be lost".into(),
        );
    }
    if !checker.has_typo {
        checker.all_shown();
        checker.all_typed();
    }
    checker.demands
}

/// Whether the constraint of a field allows only one type.
fn exactness(field: &OpField) -> Condition {
    if field.has_constraint { Condition::Exact(field.name.clone()) } else { Condition::Known(false) }
}

impl<'a> Checker<'a> {
    fn refuse(&mut self, message: String) {
        self.demand(Condition::Known(false), message);
    }

    fn demand(&mut self, holds: Condition, message: String) {
        self.demands.push(Demand { holds, message, about: self.subject.clone() });
    }

    fn point_at(&mut self, element: &Element) {
        self.subject = Subject::Piece(element.range.clone());
    }

    fn element(&mut self, element: &Element, place: Place) {
        let text = &element.text;
        self.point_at(element);
        match &element.kind {
            Kind::Literal(_) => {}
            Kind::Whitespace(_) if place != Place::Custom => {}
            Kind::Expression(_) if place == Place::Custom => {}
            Kind::PropDict if place == Place::Optional => {
                self.refuse(format!("`{text}` cannot be optional; move it out of the group"))
            }
            Kind::PropDict if place == Place::Top => {
                if std::mem::replace(&mut self.has_prop_dict, true) {
                    self.refuse("the format has more than one `prop-dict`; remove all but one".into());
                }
            }
            Kind::Variable(_) | Kind::All(_) => self.values(element, place),
            Kind::AttrDict { .. } if place == Place::Optional => {
                self.dictionaries += 1;
                self.refuse(format!("`{text}` cannot be optional; move it out of the group"));
            }
            Kind::AttrDict { .. } if self.dictionaries > 0 => {
                self.refuse("the format has more than one `attr-dict`; remove all but one".into())
            }
            Kind::AttrDict { .. } => self.dictionaries += 1,
            Kind::Type(subject) => self.types(subject),
            Kind::FunctionalType(both) if place != Place::Custom => {
                both.iter().for_each(|subject| self.types(subject))
            }
            Kind::Qualified(inner) if matches!(inner.kind, Kind::Variable(_) | Kind::Type(_)) => {
                self.element(inner, place)
            }
            Kind::Unqualified(inner) if place != Place::Custom => self.unqualified(text, inner, place),
            Kind::Ref(inner) if place == Place::Custom => {
                for name in self
                    .declared(inner)
                    .into_iter()
                    .filter(|name| !self.shown.contains(name) && !self.typed.contains(name))
                    .collect::<Vec<_>>()
                {
                    self.refuse(format!("`{text}` comes before `${name}` is read; move that earlier"));
                }
            }
            Kind::Custom(_, arguments) if place != Place::Custom => {
                arguments.iter().for_each(|argument| self.element(argument, Place::Custom))
            }
            Kind::Optional { then, otherwise } if place != Place::Custom => {
                self.optional(text, then, otherwise)
            }
            Kind::Oilist(clauses) if place != Place::Custom => {
                clauses.iter().for_each(|clause| self.clause(clause))
            }
            Kind::Params | Kind::Struct(_) => {
                self.refuse(format!("`{text}` is for types and attributes; in an op, name each field"))
            }
            Kind::Ref(_) | Kind::Expression(_) => {
                self.refuse(format!("`{text}` is only for an argument of `custom<...>`"))
            }
            Kind::Qualified(_) => self.refuse(format!("`{text}` must hold a field or a `type(...)`")),
            _ => self.refuse(format!(
                "{text} cannot be an argument of `custom<...>`; pass fields, their types and literals"
            )),
        }
    }

    fn unqualified(&mut self, text: &str, inner: &Element, place: Place) {
        let names = self.scope.names(inner);
        let holds = match (&inner.kind, &names[..]) {
            (Kind::Variable(_), [name]) => {
                Condition::Known(matches!(self.scope.role(name), Some(Role::Attr) | None))
            }
            (Kind::Type(_), [name]) => Condition::is(name, "Single"),
            _ => Condition::Known(false),
        };
        self.demand(holds, format!("`{text}` must hold an attribute, or the type of one value"));
        if let [name] = &names[..] {
            let has_constraint = self.scope.own(name).is_none_or(|field| field.has_constraint);
            let message = format!("`{text}` needs a constraint on `{name}` that names one type or attribute");
            self.demand(Condition::Known(has_constraint), message);
        }
        self.element(inner, place);
    }

    /// The fields that an element names, apart from those that do not exist.
    fn declared(&mut self, element: &Element) -> Vec<String> {
        let (scope, mut names) = (self.scope, self.scope.names(element));
        if matches!(element.kind, Kind::All(_)) && scope.has_groups() {
            self.has_typo = true;
            self.refuse(format!("`{}` cannot see into a group; name each field instead", element.text));
        }
        names.retain(|name| {
            let is_possible = scope.own(name).is_some() || scope.has_groups();
            let hint = if is_possible {
                ", not in a group either".into()
            } else {
                alternatives(name, scope.0.iter().map(|field| &field.name))
            };
            let holds = if scope.own(name).is_none() && is_possible {
                Condition::is(name, "Declared")
            } else {
                Condition::Known(is_possible)
            };
            if !self.shown.contains(name) && !self.typed.contains(name) {
                self.demand(holds, format!("the format names `${name}`, but there is no such field{hint}"));
            }
            self.has_typo |= !is_possible;
            is_possible
        });
        self.demands.dedup_by(|a, b| a.message == b.message);
        names
    }

    fn values(&mut self, element: &Element, place: Place) {
        for name in self.declared(element) {
            let is = |what| Condition::is(&name, what);
            let in_group =
                format!("`${name}` may be absent; put it in an optional group, as in (`{name}` ${name}^)?");
            let (holds, message) = match (self.scope.role(&name), place) {
                _ if self.shown.contains(&name) => {
                    (Condition::Known(false), format!("the format has `${name}` twice; remove one"))
                }
                (Some(Role::Result), _) => {
                    self.has_typo = true;
                    (
                        Condition::Known(false),
                        format!("`{name}` is a result, which has no text; write `type(${name})`"),
                    )
                }
                (Some(Role::Group), _) => {
                    (Condition::Known(false), format!("`{name}` is a group; name each of its fields instead"))
                }
                (Some(Role::Unit), Place::Top) => {
                    (Condition::Known(self.scope.is_unit_property(&name)), in_group)
                }
                (Some(Role::Attr | Role::Operand) | None, Place::Top) => (!is("OnlyInGroup"), in_group),
                (Some(Role::Operand | Role::Attr | Role::Successor) | None, Place::Optional) => (
                    is("Optional"),
                    format!(
                        "`${name}` is always there, so it cannot be in an optional group; make it an `Option` or move it out"
                    ),
                ),
                _ => (Condition::Known(true), String::new()),
            };
            self.demand(holds, message);
            self.shown.push(name);
        }
    }

    fn types(&mut self, subject: &Element) {
        self.point_at(subject);
        if !matches!(subject.kind, Kind::Variable(_) | Kind::All(Role::Operand | Role::Result)) {
            self.has_typo = true;
            return self
                .refuse(format!("`{}` has no type; write a field, `operands` or `results`", subject.text));
        }
        for name in self.declared(subject) {
            let holds = match self.scope.role(&name) {
                Some(Role::Operand) | None => Condition::is(&name, "Typed"),
                role => Condition::Known(role == Some(Role::Result)),
            };
            self.demand(holds, format!("remove `type(${name})`: only operands and results have one, and keyed operands print their own"));
            if self.typed.contains(&name) {
                self.refuse(format!("the format has the type of `${name}` twice; remove one"));
            }
            self.typed.push(name);
        }
    }

    fn optional(&mut self, text: &str, then: &[Element], otherwise: &[Element]) {
        match Element::anchors(then)[..] {
            [anchor] if !self.scope.names(anchor).is_empty() => {
                let results = self
                    .scope
                    .names(anchor)
                    .into_iter()
                    .filter(|name| self.scope.role(name) == Some(Role::Result));
                for name in results.collect::<Vec<_>>() {
                    let message = format!(
                        "the anchor `{}` is always there; make `{name}` an `Option`, or remove the group",
                        anchor.text
                    );
                    self.demand(Condition::is(&name, "Optional"), message);
                }
            }
            [anchor] => {
                self.refuse(format!("{} cannot be an anchor; put the `^` after a field", anchor.text))
            }
            [] => self.refuse(format!(
                "the group {text} has no anchor; put `^` after the field that decides whether it is printed"
            )),
            _ => self.refuse(format!("the group {text} has several anchors; keep one `^`")),
        }
        let first = then.iter().find(|element| !matches!(element.kind, Kind::Whitespace(_)));
        let is_recognizable = |first: &Element| match &first.kind {
            Kind::Variable(name) => self.scope.role(name) != Some(Role::Unit),
            Kind::Optional { .. } | Kind::Oilist(_) | Kind::FunctionalType(_) => false,
            _ => true,
        };
        if !first.is_none_or(is_recognizable) {
            self.refuse(format!(
                "nothing tells a reader that the group {text} is there; begin it with a literal"
            ));
        }
        then.iter().chain(otherwise).for_each(|element| self.element(element, Place::Optional));
    }

    fn clause(&mut self, clause: &[Element]) {
        let text = clause.iter().map(|element| &*element.text).collect::<Vec<_>>().join(" ");
        if let Some(first) = clause.first() {
            self.point_at(first);
        }
        if !matches!(clause.first(), Some(Element { kind: Kind::Literal(_), .. })) {
            self.refuse(format!("the clause ({text}) of the `oilist` must begin with a keyword"));
        } else if clause.iter().all(|element| self.scope.names(element).is_empty()) {
            self.refuse(format!(
                "the clause ({text}) of the `oilist` names no field, so it would never be printed"
            ));
        }
        clause.iter().for_each(|element| self.element(element, Place::Optional));
    }

    fn all_shown(&mut self) {
        for (index, field) in self.scope.0.iter().filter(|field| field.role.is_some()).enumerate() {
            let name = &field.name;
            self.subject = Subject::Field(name.clone());
            match field.role {
                Some(Role::Operand | Role::Region | Role::Successor) if !self.shown.contains(name) => {
                    self.typed.push(name.clone());
                    self.refuse(format!("the format lacks `${name}`"));
                }
                Some(Role::Group) => self.demand(
                    Condition::Covers(index, self.shown.clone(), self.typed.clone()),
                    format!(
                        "the format lacks an operand, a type, a region or a successor of the group `{name}`"
                    ),
                ),
                _ => {}
            }
        }
    }

    /// The fields whose type can be worked out from those that the format shows.
    fn inferable(&self) -> Vec<String> {
        let mut known = self.typed.clone();
        let is_given = |name: &String| !matches!(self.scope.role(name), Some(Role::Operand | Role::Result));
        for _ in self.scope.0 {
            for field in self.scope.0 {
                let Some(source) = field.source.clone() else { continue };
                if known.contains(&source) || is_given(&source) {
                    known.push(field.name.clone());
                }
                if known.contains(&field.name) && field.is_same_as_source {
                    known.push(source);
                }
            }
            known.sort();
            known.dedup();
        }
        known
    }

    /// The field without a rule that the type of `field` follows from in the end.
    fn origin(&self, field: &OpField) -> Option<&'a OpField> {
        let source = |field: &OpField| self.scope.own(field.source.as_ref()?);
        let mut chain = std::iter::successors(source(field), |field| source(field)).take(self.scope.0.len());
        chain.find(|field| !field.has_rule())
    }

    fn all_typed(&mut self) {
        let known = self.inferable();
        for field in self.scope.0.iter().filter(|field| !known.contains(&field.name) && !field.is_inferred) {
            let (name, is) = (&field.name, |what| Condition::is(&field.name, what));
            self.subject = Subject::Field(name.clone());
            let (is_exact, origin) = (exactness(field), self.origin(field));
            let holds = match field.role {
                // What is asked of the field that its type follows from covers this one too.
                Some(Role::Operand) if origin.is_some() => continue,
                Some(Role::Result) if let Some(origin) = origin => is("Single").or(!exactness(origin)),
                Some(Role::Operand) => is_exact.or(is("Keyed")),
                // The field itself has an error then, which no format can mend.
                Some(Role::Result) if !field.has_rule() => {
                    is_exact.and(is("Single")).or(Condition::LacksType(name.clone()))
                }
                Some(Role::Result) => is_exact.and(is("Single")),
                _ => continue,
            };
            let message = format!(
                "the type of `{name}` cannot be inferred; add `type(${name})` to the format, or give the field `same_as`"
            );
            self.demand(holds, message);
        }
    }
}
