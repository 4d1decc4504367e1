//! The traits that relate the types of an op's fields.
//!
//! A field has one rule, and rules form no cycle. A relation that finds no place in them becomes a check.

use opweave_format::Role;

use super::Op;
use super::field::{Arity, Rule};
use super::traits::trait_name;
use crate::dialect::Importer;
use crate::records::Record;

/// A trait that holds some fields to one check of `opweave::verify::relations`.
fn relation(op: &Op<'_>, record: Record<'_>) -> Option<(&'static str, Vec<usize>)> {
    let all = |roles: &[Role]| {
        (0..op.fields.len()).filter(|&index| roles.contains(&op.fields[index].role)).collect()
    };
    let (operands, values) = (all(&[Role::Operand]), all(&[Role::Operand, Role::Result]));
    let named = [
        ("AllTypesMatch", "same_type"),
        ("AllElementTypesMatch", "same_element_type"),
        ("AllShapesMatch", "same_shape"),
        ("AllRanksMatch", "same_rank"),
        ("AllElementCountsMatch", "same_element_count"),
    ];
    if let Some((_, check)) = named.into_iter().find(|(class, _)| record.is(class)) {
        let is_typed = |&index: &usize| op.fields[index].role == Role::Attr || op.fields[index].is_value();
        return Some((
            check,
            record.texts("values").map(|name| op.position(name).filter(is_typed)).collect::<Option<_>>()?,
        ));
    }
    Some(match &*trait_name(record) {
        "SameOperandsAndResultType" if op.may_differ_in_shape() => ("compatible_type", values),
        "SameOperandsAndResultType" => ("same_type", values),
        "SameTypeOperands" => ("same_type", operands),
        "SameOperandsAndResultShape" => ("same_shape", values),
        "SameOperandsShape" => ("same_shape", operands),
        "SameOperandsAndResultElementType" => ("same_element_type", values),
        "SameOperandsElementType" => ("same_element_type", operands),
        "SameOperandsAndResultRank" => ("same_rank", values),
        "ResultsBroadcastableShape" => ("broadcastable", values),
        "FirstAttrDerivedResultType" => {
            let first = op.fields.iter().position(|field| field.role == Role::Attr)?;
            ("same_type", [vec![first], all(&[Role::Result])].concat())
        }
        _ => return None,
    })
}

impl Op<'_> {
    /// MLIR lets tensors of "the same type" know more or less of their shape, where the text shows each type.
    fn may_differ_in_shape(&self) -> bool {
        let format = self.record.text("assemblyFormat");
        (format.is_empty() || format.contains("functional-type"))
            && self.fields.iter().any(|field| field.is_value() && field.term.mentions_tensors())
    }

    /// Whether the format names the type of a field.
    fn shows_type(&self, index: usize) -> bool {
        let format: String = self.record.text("assemblyFormat").split_whitespace().collect();
        format.contains(&format!("type(${})", self.fields[index].ods_name))
    }

    /// The field, and all that its type follows from.
    fn sources(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |&index| self.fields[index].rule.as_ref().map(|rule| rule.source))
    }

    /// Gives a field a rule, if it can have that.
    fn set_rule(&mut self, target: usize, source: usize, function: Option<String>) -> bool {
        let is_free = self.fields[target].is_value() && self.fields[target].rule.is_none();
        let fits = is_free && self.sources(source).all(|other| other != target);
        if fits {
            self.fields[target].rule = Some(Rule { source, function });
        }
        fits
    }

    /// Makes `members` follow the one among them that is best known, and says whether that expresses all.
    fn share_type(&mut self, members: &[usize]) -> bool {
        let rank = |&&index: &&usize| {
            let field = &self.fields[index];
            (
                field.arity != Arity::One,
                field.is_list(),
                field.is_value() && field.rule.is_none(),
                field.role == Role::Result,
            )
        };
        let Some(&leader) = members.iter().min_by_key(rank) else { return true };
        if self.fields[leader].is_list() {
            return false;
        }
        let mut is_expressed = self.fields[leader].arity == Arity::One || members.len() <= 2;
        for &member in members.iter().filter(|&&member| member != leader) {
            let same = |index: usize| {
                self.sources(index).find(|&other| {
                    self.fields[other].rule.as_ref().is_none_or(|rule| rule.function.is_some())
                })
            };
            if let Some(root) = same(member).filter(|&root| Some(root) != same(leader)) {
                is_expressed &= self.set_rule(root, leader, None);
            }
        }
        is_expressed
    }

    fn add_check(&mut self, check: &str, members: &[usize]) {
        let names: Vec<_> = members.iter().map(|&index| self.fields[index].identifier()).collect();
        let check = format!("{check}({})", names.join(", "));
        let says_something = members.len() > 1 || members.iter().any(|&index| self.fields[index].is_list());
        if says_something && !self.checks.contains(&check) {
            self.checks.push(check);
        }
    }
}

impl<'r> Importer<'r> {
    /// Turns the op's relations into rules and checks, and gives its other traits.
    pub(super) fn relate_types(&mut self, op: &mut Op<'r>) -> Vec<Record<'r>> {
        let (mut transforms, mut others): (Vec<_>, Vec<_>) =
            op.traits.iter().partition(|record| record.is("TypesMatchWith"));
        // Those that the format needs come first.
        transforms.sort_by_key(|record: &Record<'_>| {
            op.position(record.text("rhs")).is_none_or(|target| op.shows_type(target))
        });
        transforms.retain(|&record| self.transform(op, record).is_none());
        others.retain(|&record| {
            let Some((check, members)) = relation(op, record) else { return true };
            let are_lists = members.iter().all(|&index| op.fields[index].is_list());
            match members[..] {
                // Lists that ODS names are compared item by item.
                [first, ref rest @ ..] if are_lists && record.is("AllTypesMatch") => {
                    !rest.iter().all(|&other| op.set_rule(other, first, None))
                }
                _ if check == "same_type" && op.share_type(&members) => false,
                _ => {
                    op.add_check(check, &members);
                    false
                }
            }
        });
        others.extend(transforms);
        others
    }

    /// Imports a `TypesMatchWith`.
    fn transform(&mut self, op: &mut Op<'r>, record: Record<'r>) -> Option<()> {
        let (source, target) = (op.position(record.text("lhs"))?, op.position(record.text("rhs"))?);
        let (code, is_list) = (record.cpp("transformer"), op.fields[target].is_list());
        let has_own_comparison = record.record("predicate").is_some_and(|predicate| {
            let code = predicate.cpp("predExpr");
            !code.contains("std::equal_to<>()(") && !code.starts_with("equal(")
        });
        if has_own_comparison || !op.fields[source].is_value() && op.fields[source].role != Role::Attr {
            return None;
        }
        if code == "$_self" {
            return (op.set_rule(target, source, None) || op.set_rule(source, target, None)).then_some(());
        }
        let function = self
            .translate_function(&code)
            .filter(|function| function.gives_list == is_list && !op.fields[source].is_list())?;
        op.set_rule(target, source, None).then_some(())?;
        let name = self.declare_function(function, &op.name, &op.fields[target].name);
        op.fields[target].rule = Some(Rule { source, function: Some(name) });
        Some(())
    }
}
