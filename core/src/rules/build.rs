//! Builds the right side of a rule. Each new op is verified, so a rule cannot make valid IR invalid.

use smallvec::{SmallVec, smallvec};

use super::bindings::{Computed, Constant, Output, Parts};
use super::draft::{Draft, ValueList};
use super::expansion::{NewOp, Selector, Term, TypeTerm};
use super::place::Place;
use crate::diagnostic::{Diagnostic, count};
use crate::dialect::namespace_of;
use crate::ir::{Builder, Op, OpRef, Value};
use crate::rewrite::{Folded, TypeConverter};
use crate::schema::{OpSchema, TypeList};
use crate::types::Type;

/// Why a right side cannot take the place of the op.
#[cfg_attr(not(feature = "driver"), allow(dead_code))]
pub(super) enum Misfit {
    /// Nothing says what type a constant has.
    Untyped,
    /// No loaded dialect has such a constant, or poison, of this type. That is no fault of the rule.
    NoConstant(Type),
    Invalid(Diagnostic),
    /// The types of the values that it gives, which are not those of the results.
    Results(TypeList),
}

/// What the names and the expressions of a rule stand for in one match.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub(super) places: &'a [Place],
    pub(super) output: &'a Output,
}

impl Scope<'_> {
    fn ty(self, root: OpRef<'_>, ty: TypeTerm) -> Option<Type> {
        match ty {
            TypeTerm::Bound(name) => Some(root.type_of(self.places[usize::from(name)].value(root)?)),
            TypeTerm::Computed(at) => match self.output.0[usize::from(at)] {
                Computed::Type(ty) => Some(ty),
                _ => None,
            },
        }
    }

    /// Adds what a term without ops stands for. A constant gets the type `ty`.
    fn leaf(
        self,
        root: OpRef<'_>,
        term: Term,
        ty: Option<Type>,
        parts: &mut SmallVec<[Folded; 2]>,
    ) -> Result<(), Misfit> {
        let typed = |constant: &Constant| {
            let ty = ty.ok_or(Misfit::Untyped)?;
            constant.to_attr(root.ctx(), ty).map(Folded::Constant).ok_or(Misfit::NoConstant(ty))
        };
        match term {
            Term::Bound(name) => parts.extend(self.places[usize::from(name)].value(root).map(Folded::Value)),
            Term::Literal(literal) => parts.push(typed(&Constant::Literal(literal))?),
            Term::Poison => parts.push(Folded::Poison),
            Term::Values(at) | Term::Constant(at) => match &self.output.0[usize::from(at)] {
                Computed::Values(values) => parts.extend(values.iter().copied().map(Folded::Value)),
                Computed::Constant(constant) => parts.push(typed(constant)?),
                _ => {}
            },
            _ => {}
        }
        Ok(())
    }

    /// What the results of `root` equal, by a right side that builds no op.
    pub(super) fn fold(self, root: OpRef<'_>, right: &Term) -> Option<Folded> {
        let (results, mut parts) = (root.results(), SmallVec::new());
        for &term in right.items() {
            let ty = results.get(parts.len()).map(|result| root.type_of(result));
            self.leaf(root, term, ty, &mut parts).ok()?;
        }
        let fits =
            |(part, ty): (&Folded, Type)| !matches!(*part, Folded::Value(value) if root.type_of(value) != ty);
        if parts.len() != results.len() || !parts.iter().zip(results.types()).all(fits) {
            return None;
        }
        if parts.len() == 1 { parts.pop() } else { Some(Folded::Each(parts.into_vec())) }
    }
}

/// Inserts a right side before the op that it is to replace.
pub(super) struct Construction<'a, 'b, 'c> {
    b: &'a mut Builder<'b, 'c>,
    root: Op,
    scope: Scope<'a>,
    converter: Option<&'a TypeConverter<'a>>,
    /// The new ops by their numbers.
    built: SmallVec<[(u8, Op); 4]>,
}

impl<'a, 'b, 'c> Construction<'a, 'b, 'c> {
    pub(super) fn new(
        b: &'a mut Builder<'b, 'c>,
        root: Op,
        scope: Scope<'a>,
        converter: Option<&'a TypeConverter<'a>>,
    ) -> Self {
        Self { b, root, scope, converter, built: SmallVec::new() }
    }

    /// A value for each result. That for a result without uses may be the result itself. After a misfit, the IR is
    /// as it was.
    pub(super) fn run(mut self, right: &Term) -> Result<ValueList, Misfit> {
        let checkpoint = self.b.checkpoint();
        self.results(right).inspect_err(|_| self.b.discard_since(checkpoint))
    }

    /// The types that take the place of `ty`.
    fn converted(&self, ty: Type) -> TypeList {
        match self.converter {
            Some(converter) => converter.expand(self.b.ctx(), ty).iter().copied().collect(),
            None => smallvec![ty],
        }
    }

    /// Adds the values that take the place of `value`.
    fn convert(&mut self, value: Value, values: &mut ValueList) {
        match self.converter {
            Some(converter) => values.extend(converter.parts(self.b, value)),
            None => values.push(value),
        }
    }

    fn results(&mut self, right: &Term) -> Result<ValueList, Misfit> {
        // The type of each value that is needed, and the result that it is for.
        let (mut types, mut old) = (TypeList::new(), ValueList::new());
        for result in self.b.op(self.root).results() {
            types.extend(self.converted(self.b.type_of(result)));
            old.resize(types.len(), result);
        }
        if let Term::Op(op, None) = right {
            let op = self.op(op, &types, true)?;
            self.keep_attributes(op);
            return Ok(self.b.op(op).results().iter().collect());
        }
        let (mut values, mut found) = (ValueList::new(), TypeList::new());
        for term in right.items() {
            let position = values.len();
            if let Term::Unused = term {
                let result = old.get(position).filter(|&&result| self.b.value(result).is_unused());
                let result = *result.ok_or_else(|| Misfit::Results(found.clone()))?;
                values.extend(old.iter().copied().filter(|&other| other == result));
                found.extend_from_slice(&types[position..values.len().min(types.len())]);
            } else {
                self.term(*term, types.get(position).copied(), self.b.op(self.root).schema(), &mut values)?;
                found.extend(values[position..].iter().map(|&value| self.b.type_of(value)));
            }
        }
        if found == types && values.len() == types.len() { Ok(values) } else { Err(Misfit::Results(found)) }
    }

    /// An op that is replaced by one of its own kind has only been changed, so its discardable attributes stay.
    fn keep_attributes(&mut self, new: Op) {
        let old = self.b.op(self.root);
        if std::ptr::eq(old.schema(), self.b.op(new).schema()) && !old.discardable_attrs().is_empty() {
            let attributes = old.discardable_attrs().to_vec();
            self.b.set_discardable_attrs(new, attributes);
        }
    }

    /// Adds the values of a term for an op of the kind `user`, which would have them be of the type `ty`.
    fn term(
        &mut self,
        term: Term,
        ty: Option<Type>,
        user: &OpSchema,
        values: &mut ValueList,
    ) -> Result<(), Misfit> {
        match term {
            Term::List(items) => return items.iter().try_for_each(|&item| self.term(item, ty, user, values)),
            Term::Typed(inner, given) => {
                let given = self.scope.ty(self.b.op(self.root), given).map(|ty| self.converted(ty));
                return self.term(
                    *inner,
                    given.filter(|parts| parts.len() == 1).map(|parts| parts[0]),
                    user,
                    values,
                );
            }
            Term::Op(op, result) => {
                let mut types: TypeList = smallvec![Type::PENDING; result.unwrap_or(0).into()];
                types.extend(ty);
                let op = self.op(op, &types, false)?;
                values.push(self.result(op, result.unwrap_or(0))?);
            }
            Term::Built(number, result) => {
                let built = self.built.iter().find(|(other, _)| *other == number).ok_or(Misfit::Untyped)?;
                values.push(self.result(built.1, result)?);
            }
            leaf => {
                let mut parts = SmallVec::new();
                self.scope.leaf(self.b.op(self.root), leaf, ty, &mut parts)?;
                for part in parts {
                    match part {
                        Folded::Value(value) => self.convert(value, values),
                        constant => values.push(self.materialize(constant, ty, user)?),
                    }
                }
            }
        }
        Ok(())
    }

    fn materialize(&mut self, part: Folded, ty: Option<Type>, user: &OpSchema) -> Result<Value, Misfit> {
        let ty = ty.ok_or(Misfit::Untyped)?;
        let value = match part {
            Folded::Constant(attr) => self.b.materialize(namespace_of(user.name()), attr, ty),
            _ => self.b.materialize_poison(ty),
        };
        value.ok_or(Misfit::NoConstant(ty))
    }

    fn result(&self, op: Op, number: u8) -> Result<Value, Misfit> {
        let op = self.b.op(op);
        let missing = || Misfit::Invalid(op.error(format_args!("has no result {number}")));
        op.results().get(number.into()).ok_or_else(missing)
    }

    /// Builds an op whose first results have these types, or if `are_all` one that has exactly these.
    fn op(&mut self, new: &NewOp, result_types: &[Type], are_all: bool) -> Result<Op, Misfit> {
        let schema = (new.schema)();
        let mut draft = Draft::new(schema.layout(), result_types, are_all);
        // What has a type of its own comes first, so that constants can take theirs from that.
        for stage in 0..3 {
            for &(selector, term) in new.arguments.iter().filter(|(_, term)| stage_of(term) == stage) {
                self.argument(schema, selector, term, &mut draft)?;
            }
        }
        if !draft.has_single_operands() {
            return Err(Misfit::Invalid(
                self.b.op(self.root).error("has a value that becomes several, or none"),
            ));
        }
        let op = draft.insert(self.b, schema);
        let found = self.b.op(op).results().len();
        if are_all && found != result_types.len() {
            let text = format_args!("has {}, not {}", count(found, "result"), result_types.len());
            return Err(Misfit::Invalid(self.b.op(op).error(text)));
        }
        crate::verify::check_alone(self.b.op(op)).map_err(Misfit::Invalid)?;
        self.built.push((new.number, op));
        Ok(op)
    }

    fn argument(
        &mut self,
        schema: &'static OpSchema,
        selector: Selector,
        term: Term,
        draft: &mut Draft,
    ) -> Result<(), Misfit> {
        let layout = schema.layout();
        let at = match selector {
            Selector::Operand(group) => layout.field(layout.operands.fields[usize::from(group)]).at,
            Selector::Field(field) | Selector::Entry(field, _) => field.at,
        };
        let Term::Field(position) = term else {
            let mut values = ValueList::new();
            self.term(term, draft.types.expected(self.b.ctx(), at.into()), schema, &mut values)?;
            if !values.is_empty() {
                draft.set_operands(self.b, at.operand, values);
            }
            return Ok(());
        };
        let Computed::Field(parts) = &self.scope.output.0[usize::from(position)] else { return Ok(()) };
        let Parts { operands, operand_ends, properties, result_types } = &**parts;
        draft.properties[at.property.into()..][..properties.len()].copy_from_slice(properties);
        let mut start = 0;
        for (&end, group) in operand_ends.iter().zip(at.operand..) {
            let mut values = ValueList::new();
            operands[start..end as usize].iter().for_each(|&value| self.convert(value, &mut values));
            draft.set_operands(self.b, group, values);
            start = end as usize;
        }
        if !result_types.is_empty()
            && draft.results[usize::from(at.result)].iter().all(|&ty| ty == Type::PENDING)
        {
            draft.set_results(at.result, result_types.iter().flat_map(|&ty| self.converted(ty)).collect());
        }
        Ok(())
    }
}

fn stage_of(term: &Term) -> u8 {
    match term {
        Term::Op(..) | Term::Built(..) | Term::Typed(..) => 1,
        Term::Literal(_) | Term::Constant(_) | Term::Poison => 2,
        Term::List(items) if items.iter().any(|item| stage_of(item) == 1) => 1,
        Term::List(items) => items.iter().map(stage_of).max().unwrap_or(0),
        _ => 0,
    }
}
