//! Follows the structure of a predicate: its combinations, and the parts of a type or attribute that it looks at.

use super::Term;
use crate::cpp::{self, captures};
use crate::dialect::Importer;
use crate::entity::Sigil;
use crate::records::{MAX_DEPTH, Record};

/// A step from a type or an attribute to one of its parts.
struct Step {
    /// What comes before the constraint on the part.
    wrapper: String,
    /// Whether the part is a type or an attribute.
    sigil: Sigil,
    /// The code that took the step, with `$_self` now standing for the part.
    rest: String,
}

impl<'r> Importer<'r> {
    /// The term for a predicate on a type or an attribute.
    pub(super) fn predicate(&self, predicate: Record<'r>, sigil: Sigil, depth: usize) -> Term {
        let children = || predicate.records("children").map(|child| self.predicate(child, sigil, depth + 1));
        let term = match predicate.record("kind").map_or("", Record::name) {
            _ if depth > MAX_DEPTH => None,
            "" => Some(self.expression(&predicate.cpp("predExpr"), sigil, depth)),
            "PredCombinerAnd" => Some(Term::All(children().collect())),
            "PredCombinerOr" => children().next().map(|_| Term::Any(children().collect())),
            "PredCombinerNot" => children()
                .next()
                .map(|inner| Term::Not(inner.into()))
                .filter(|term| term.clone().simplified() != Term::Not(Term::ANY.into())),
            "PredCombinerSubstLeaves" if predicate.text("pattern") == "$_self" => {
                let child = predicate.records("children").next();
                child.and_then(|child| self.on_part(&predicate.cpp("replacement"), child, sigil, depth))
            }
            "PredCombinerConcat" => self.concatenation(predicate, sigil, depth),
            _ => None,
        };
        term.unwrap_or_else(|| Term::Unknown(cpp::normalize(&source(predicate, depth))))
    }

    /// ODS wraps a predicate in a lambda to apply it to the elements of a type, or to each item of a list.
    fn concatenation(&self, predicate: Record<'r>, sigil: Sigil, depth: usize) -> Option<Term> {
        let substitution =
            predicate.records("children").next().filter(|child| child.text("pattern") == "$_self")?;
        let child = substitution.records("children").next()?;
        let whole = cpp::normalize(&format!("{} @ {}", predicate.text("prefix"), predicate.text("suffix")));
        if let Some([part]) = captures!(r"\[\]\(Type \w+\)\{return@;\}\((.*)\)", &whole) {
            return self.on_part(part, child, sigil, depth);
        }
        if let Some([]) = captures!(
            r"all_of\(cast<ArrayAttr>\(\$_self\),\[&?\]\(Attribute \w+\)\{return \w+&&\(@\);\}\)",
            &whole
        ) {
            return (sigil == Sigil::Attr)
                .then(|| Term::part("Items", self.predicate(child, Sigil::Attr, depth + 1)));
        }
        let [] = captures!(
            r"all_of\(cast<TupleType>\(\$_self\)\.getTypes\(\),\[&?\]\(Type \w+\)\{return \w+&&\(@\);\}\)",
            &whole
        )?;
        (sigil == Sigil::Type).then(|| Term::part("TupleOf", self.predicate(child, Sigil::Type, depth + 1)))
    }

    /// The term for a predicate on the part that the C++ `path` gives.
    fn on_part(&self, path: &str, predicate: Record<'r>, sigil: Sigil, depth: usize) -> Option<Term> {
        if path == "$_self" {
            return Some(self.predicate(predicate, sigil, depth + 1));
        }
        let Step { wrapper, sigil, rest } = self.step(path, sigil).filter(|_| depth < MAX_DEPTH)?;
        Some(Term::Part(wrapper, self.on_part(&rest, predicate, sigil, depth + 1)?.into()))
    }

    /// The term for an expression of C++.
    fn expression(&self, code: &str, sigil: Sigil, depth: usize) -> Term {
        let code = cpp::without_parentheses(code);
        let each = |parts: Vec<&str>| {
            parts.into_iter().map(|part| self.expression(part, sigil, depth + 1)).collect()
        };
        // These bind less tightly than all that follows.
        let is_simple = cpp::split(code, "?").len() == 1 && depth < MAX_DEPTH;
        let (alternatives, conjuncts) = (cpp::split(code, "||"), cpp::split(code, "&&"));
        let is_comparison =
            ["==", "!=", ">=", "<="].iter().any(|operator| cpp::split(code, operator).len() > 1);
        let term = match code.strip_prefix('!') {
            _ if !is_simple => None,
            _ if alternatives.len() > 1 => Some(Term::Any(each(alternatives))),
            _ if conjuncts.len() > 1 => Some(Term::All(each(conjuncts))),
            _ if let Some(leaf) = self.leaf(code, sigil) => Some(leaf),
            Some(negated) if !is_comparison => {
                Some(Term::Not(self.expression(negated, sigil, depth + 1).into()))
            }
            _ => self.step(code, sigil).map(|step| {
                Term::Part(step.wrapper, self.expression(&step.rest, step.sigil, depth + 1).into())
            }),
        };
        // What is unknown is reported as it was written.
        let is_whole = |term: &Term| term.is_known() || matches!(term, Term::All(_) | Term::Any(_));
        term.filter(is_whole).unwrap_or_else(|| Term::Unknown(code.into()))
    }

    /// The first step that `code` takes from `$_self`, if it looks at nothing but that part.
    fn step(&self, code: &str, sigil: Sigil) -> Option<Step> {
        let [call, getter] = captures!(r".*?((?:cast<[\w:]+>\(\$_self\)|\$_self)\.get(\w+)\(\)).*", code)?;
        let class = captures!(r"cast<([\w:]+)>.*", call).map_or("ShapedType", |[class]| class);
        let (wrapper, part) = match (sigil, class, getter) {
            (Sigil::Attr, "TypeAttr", "Value") => ("Holds(".into(), Sigil::Type),
            (Sigil::Attr, _, "Type") => ("OfType(".into(), Sigil::Type),
            (Sigil::Type, "ComplexType", "ElementType") => ("ComplexOf(".into(), Sigil::Type),
            (Sigil::Type, _, "ElementType") if super::leaves::is_shaped_class(class) => {
                ("Elements(".into(), Sigil::Type)
            }
            (Sigil::Type, ..) => {
                let (owner, parameter) = self.parameter_of(class, getter)?;
                let part = [Sigil::Type, Sigil::Attr]
                    .into_iter()
                    .find(|sigil| sigil.handle() == parameter.rust_type)?;
                (format!("Part({:?}, |ty: &{owner}| ty.{}, ", parameter.name, parameter.identifier()), part)
            }
            _ => return None,
        };
        let looks_elsewhere = code.replace(call, "").contains("$_self");
        (!looks_elsewhere).then(|| Step { wrapper, sigil: part, rest: code.replace(call, "$_self") })
    }
}

/// The C++ that TableGen would make of a predicate.
pub(crate) fn source(predicate: Record<'_>, depth: usize) -> String {
    let children = predicate.records("children").filter(|_| depth < MAX_DEPTH);
    let children: Vec<_> = children.map(|child| source(child, depth + 1)).collect();
    match predicate.record("kind").map_or("", Record::name) {
        "PredCombinerAnd" if children.is_empty() => "true".into(),
        "PredCombinerOr" if children.is_empty() => "false".into(),
        "PredCombinerAnd" => format!("({})", children.join(" && ")),
        "PredCombinerOr" => format!("({})", children.join(" || ")),
        "PredCombinerNot" => format!("!({})", children.concat()),
        "PredCombinerSubstLeaves" => {
            children.concat().replace(predicate.text("pattern"), predicate.text("replacement"))
        }
        "PredCombinerConcat" => {
            format!("{} {} {}", predicate.text("prefix"), children.concat(), predicate.text("suffix"))
        }
        _ => predicate.text("predExpr").into(),
    }
}
