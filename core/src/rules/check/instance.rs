//! Builds valid IR that the left side of a rule may match. Whether it does is for the matcher to say.

use std::collections::VecDeque;

use fastrand::Rng;

use super::choices::{Choices, draw_with_edges};
use super::samples::{ELEMENTS, SCALARS, SHAPES, Samples};
use crate::attrs::{Attr, DenseArray};
use crate::builtin::UnrealizedConversionCast;
use crate::constraints::Constraint;
use crate::dialect::namespace_of;
use crate::ir::{Builder, Mixed, Op, Value};
use crate::rules::bindings::Constant;
use crate::rules::draft::{Draft, ValueList};
use crate::rules::expansion::{Kind, OpPat, Pat, Rule, Selector, Shape, TypePat};
use crate::rules::place::case_number;
use crate::schema::{Arity, AttrCodec, FieldInfo, FieldKind, OpSchema, TypeList, TypeRule};
use crate::semantics::Datum;
use crate::types::{Dim, Type};
use crate::verify::check_alone;

/// How often an op is tried with other choices before the whole left side is given up.
const TRIES_WITH_SHAPES: usize = 24;
const TRIES_WITH_ATTRIBUTES: usize = 3;

/// What a name has been given.
#[derive(Clone)]
pub(super) enum Bound {
    Values(ValueList),
    Type(Type),
    Constant(Datum, Type),
    Attr(Option<Attr>),
    Mixed(Vec<Mixed>),
}

/// What has been built so far.
#[derive(Clone, Default)]
pub(super) struct Instance {
    pub(super) names: Vec<Option<Bound>>,
    /// The values that the left side leaves open.
    pub(super) inputs: Vec<Value>,
    /// For each constant and each attribute that can vary alone, its number of options.
    pub(super) options: Vec<usize>,
    /// The types that were chosen.
    pub(super) types: Vec<Type>,
}

/// How the constants and the attributes of an instance are chosen.
pub(super) enum Settings<'a> {
    Given(&'a [usize]),
    /// Any that make the ops valid.
    Any(&'a mut Rng),
}

pub(super) struct Generator<'a, 'c> {
    pub(super) b: Builder<'a, 'c>,
    pub(super) typing: &'a mut Choices,
    /// Whether types may be vectors and tensors.
    pub(super) has_shapes: bool,
    pub(super) settings: Settings<'a>,
    pub(super) samples: &'a mut Samples,
    pub(super) instance: Instance,
}

/// The results of the ops below the one that is being built, in the order in which it takes them.
type Nested = VecDeque<Value>;

impl Generator<'_, '_> {
    /// The root, and all else that was chosen.
    pub(super) fn run(mut self, rule: &Rule) -> Option<(Op, Instance)> {
        self.instance.names = vec![None; rule.names.len()];
        let Shape::Op(op) = rule.left.shape else { return None };
        Some((self.op(op, rule.left.ty)?, self.instance))
    }

    fn bound(&self, name: Option<u8>) -> Option<Bound> {
        self.instance.names[usize::from(name?)].clone()
    }

    fn bind(&mut self, name: Option<u8>, bound: Bound) {
        if let Some(name) = name {
            self.instance.names[usize::from(name)].get_or_insert(bound);
        }
    }

    fn bind_value(&mut self, pat: &Pat, value: Value) {
        self.bind(pat.name, Bound::Values(ValueList::from_slice(&[value])));
        if let TypePat::Named(name) = pat.ty {
            self.bind(Some(name), Bound::Type(self.b.type_of(value)));
        }
    }

    fn setting<T: Clone>(&mut self, options: &[T]) -> Option<T> {
        let last = options.len().checked_sub(1)?;
        let choice = match &mut self.settings {
            Settings::Given(choices) => *choices.get(self.instance.options.len())?,
            Settings::Any(rng) => draw_with_edges(rng, options.len()),
        };
        self.instance.options.push(options.len());
        Some(options[choice.min(last)].clone())
    }

    fn op(&mut self, pat: &OpPat, ty: TypePat) -> Option<Op> {
        let schema = match pat.kind {
            Kind::Exact(schema) => schema(),
            Kind::Interface(test, _) => self.typing.among(self.samples.implementers(self.b.ctx(), test))?,
        };
        let mut nested = Nested::new();
        for info in &schema.layout().fields {
            self.nested_ops(argument(pat, info), &mut nested)?;
        }
        let tries = match self.settings {
            Settings::Given(_) => return self.try_op(schema, pat, ty, nested),
            _ if self.typing.is_random() => TRIES_WITH_SHAPES,
            _ => TRIES_WITH_ATTRIBUTES,
        };
        let (checkpoint, position, before) =
            (self.b.checkpoint(), self.typing.position(), self.instance.clone());
        for _ in 0..tries {
            self.b.discard_since(checkpoint);
            self.typing.rewind(position);
            self.instance.clone_from(&before);
            let op = self.try_op(schema, pat, ty, nested.clone());
            if op.is_some() || !self.typing.is_random() && self.instance.options.len() == before.options.len()
            {
                return op;
            }
        }
        None
    }

    fn nested_ops(&mut self, pat: &Pat, nested: &mut Nested) -> Option<()> {
        match pat.shape {
            Shape::Op(inner) => {
                let value = match self.bound(pat.name) {
                    Some(Bound::Values(values)) => *values.first()?,
                    _ => self
                        .op(inner, pat.ty)
                        .and_then(|op| self.b.op(op).results().get(inner.result.into()))?,
                };
                self.bind_value(pat, value);
                nested.push_back(value);
                Some(())
            }
            Shape::Present(inner) => self.nested_ops(inner, nested),
            Shape::List(items, _) => items.iter().try_for_each(|item| self.nested_ops(item, nested)),
            _ => Some(()),
        }
    }

    fn try_op(
        &mut self,
        schema: &'static OpSchema,
        pat: &OpPat,
        ty: TypePat,
        mut nested: Nested,
    ) -> Option<Op> {
        let layout = schema.layout();
        let mut draft = Draft::new(layout, &[], false);
        self.record_known_types(schema, pat, nested.clone(), &mut draft);
        for info in layout.results.fields.iter().map(|&field| layout.field(field)) {
            let ty = if info.at.result == pat.result { ty } else { argument(pat, info).ty };
            self.result(schema, info, ty, &mut draft)?;
        }
        for info in &layout.fields {
            let (pat, slot) = (argument(pat, info), usize::from(info.at.property));
            match info.schema.kind {
                FieldKind::Operand(Arity::Mixed) => self.mixed(info, pat, &mut draft)?,
                FieldKind::Operand(Arity::Nested) => {
                    draft.properties[slot] = Some(self.b.ctx().attr(DenseArray::new(Type::I32, [])))
                }
                FieldKind::Operand(arity) => {
                    let values = self.operands(schema, info, arity, pat, &draft, &mut nested)?;
                    draft.set_operands(&self.b, info.at.operand, values);
                }
                FieldKind::Attr(codec, arity) => {
                    draft.properties[slot] =
                        self.attribute(schema, info, Some(codec), arity == Arity::Optional, pat)?
                }
                FieldKind::Unit => draft.properties[slot] = self.attribute(schema, info, None, true, pat)?,
                _ => {}
            }
        }
        let op = draft.insert(&mut self.b, schema);
        check_alone(self.b.op(op)).ok().map(|()| op)
    }

    /// Operands that exist already decide the types of those that do not.
    fn record_known_types(
        &self,
        schema: &'static OpSchema,
        op: &OpPat,
        mut nested: Nested,
        draft: &mut Draft,
    ) {
        for info in &schema.layout().fields {
            let pat = argument(op, info);
            let mut own = (0..direct_ops(pat)).filter_map(|_| nested.pop_front());
            let known = match (own.by_ref().last(), self.bound(pat.name)) {
                (None, Some(Bound::Values(values))) => values.first().copied(),
                (value, _) => value,
            };
            known.into_iter().for_each(|value| draft.types.record(info.at.into(), self.b.type_of(value)));
        }
    }

    fn result(
        &mut self,
        schema: &'static OpSchema,
        info: &FieldInfo,
        ty: TypePat,
        draft: &mut Draft,
    ) -> Option<()> {
        if matches!(info.schema.rule, TypeRule::Free) {
            let count =
                if matches!(info.schema.kind, FieldKind::Result(Arity::One)) { 1 } else { self.length(0) };
            let types = (0..count).map(|_| self.ty(schema, info, ty, draft)).collect::<Option<TypeList>>()?;
            draft.set_results(info.at.result, types);
        }
        Some(())
    }

    /// The length of a list that the pattern leaves open.
    fn length(&mut self, least: usize) -> usize {
        let lengths: &[usize] = if self.has_shapes { &[0, 1, 1, 2, 2, 3, 4] } else { &[0, 1, 2] };
        self.typing.among(lengths).unwrap_or(0).max(least)
    }

    fn operands(
        &mut self,
        schema: &'static OpSchema,
        info: &FieldInfo,
        arity: Arity,
        pat: &Pat,
        draft: &Draft,
        nested: &mut Nested,
    ) -> Option<ValueList> {
        let (items, rest) = match (pat.shape, arity) {
            (Shape::Absent, _) => (&[][..], None),
            (Shape::Present(inner), _) => (std::slice::from_ref(inner), None),
            (Shape::List(items, rest), _) => (items, rest),
            (_, Arity::One) => (std::slice::from_ref(pat), None),
            _ => (&[][..], Some(pat)),
        };
        let mut value = |this: &mut Self, pat: &Pat| this.value(schema, info, pat, draft, nested);
        let mut values = items.iter().map(|item| value(self, item)).collect::<Option<ValueList>>()?;
        let Some(rest) = rest else { return Some(values) };
        let others = match self.bound(rest.name) {
            Some(Bound::Values(others)) => others,
            _ => {
                let count = if arity == Arity::Optional { self.typing.below(2) } else { self.length(0) };
                (0..count).map(|_| value(self, &Pat::ANY)).collect::<Option<_>>()?
            }
        };
        values.extend(others.iter().copied());
        self.bind(rest.name, Bound::Values(others));
        Some(values)
    }

    fn value(
        &mut self,
        schema: &'static OpSchema,
        info: &FieldInfo,
        pat: &Pat,
        draft: &Draft,
        nested: &mut Nested,
    ) -> Option<Value> {
        match (pat.shape, self.bound(pat.name)) {
            (Shape::Op(_), _) => return nested.pop_front(),
            (_, Some(Bound::Values(values))) => return values.first().copied(),
            _ => {}
        }
        let (ctx, ty) = (self.b.ctx(), self.ty(schema, info, pat.ty, draft)?);
        let constant = |this: &mut Self, constant: Constant| {
            this.b.materialize(namespace_of(schema.name()), constant.to_attr(ctx, ty)?, ty)
        };
        // A guard may ask what an operand is, so some are constants although the pattern leaves them open.
        let is_constant = matches!(pat.shape, Shape::Any) && self.has_shapes && self.typing.below(8) == 0;
        let value = match if is_constant { Shape::Constant(None) } else { pat.shape } {
            Shape::Poison => self.b.materialize_poison(ty)?,
            Shape::Literal(literal) => constant(self, Constant::Literal(literal))?,
            Shape::Constant(name) => {
                let datum = match self.bound(name) {
                    Some(Bound::Constant(datum, _)) => datum,
                    _ => {
                        let samples = self.samples.of(ctx, ty, false);
                        self.setting(&samples)?
                    }
                };
                self.bind(name, Bound::Constant(datum.clone(), ty));
                constant(self, Constant::Exact(datum))?
            }
            _ => self.input(ty)?,
        };
        self.bind_value(pat, value);
        Some(value)
    }

    fn input(&mut self, ty: Type) -> Option<Value> {
        self.samples.of(self.b.ctx(), ty, true).first()?;
        let value = self.b.emit(UnrealizedConversionCast::new(Vec::new(), vec![ty]));
        self.instance.inputs.push(value);
        Some(value)
    }

    /// A type for a value of a field.
    fn ty(
        &mut self,
        schema: &'static OpSchema,
        info: &FieldInfo,
        pat: TypePat,
        draft: &Draft,
    ) -> Option<Type> {
        let ctx = self.b.ctx();
        let (named, own) = match pat {
            TypePat::Any => (None, None),
            TypePat::Named(name) => (self.bound(Some(name)), None),
            TypePat::Meets(constraint) => (None, Some(constraint)),
        };
        let known = match named {
            Some(Bound::Type(ty)) => Some(ty),
            _ => draft.types.expected(ctx, info.at.into()).or_else(|| own?.only(ctx)),
        };
        let representative = schema.layout().field(draft.types.representative(info.at.into()));
        let constraints = [info.schema.constraint, representative.schema.constraint, own];
        let fits =
            |&ty: &Type| constraints.iter().flatten().all(|types: &&dyn Constraint| types.accepts(ctx, ty));
        let ty = match known {
            Some(ty) => ty,
            None if self.has_shapes => self.shaped_type(&fits)?,
            None => match &Vec::from_iter(SCALARS.into_iter().filter(fits))[..] {
                [] => Some(ctx.ty(crate::types::ComplexType(Type::F32))).filter(fits)?,
                scalars => self.typing.among(scalars)?,
            },
        };
        self.instance.types.push(ty);
        if let TypePat::Named(name) = pat {
            self.bind(Some(name), Bound::Type(ty));
        }
        Some(ty)
    }

    /// Most ops relate their types, so an element and a shape that have been used are the likeliest.
    fn shaped_type(&mut self, fits: &dyn Fn(&Type) -> bool) -> Option<Type> {
        let (ctx, earlier) = (self.b.ctx(), self.typing.among(&self.instance.types));
        let keeps_element = earlier.filter(|_| self.typing.below(4) > 0).map(|ty| ty.element(ctx));
        let keeps_shape = earlier.filter(|_| self.typing.below(3) == 0).and_then(|ty| ty.dims(ctx));
        let sizes = match keeps_shape {
            Some(dims) => dims.iter().copied().map(Dim::size).collect(),
            None => self.typing.among(&SHAPES)?.to_vec(),
        };
        let is_scalar = self.typing.below(6) == 0;
        let with_element = |element| {
            let kinds = [Type::vector(ctx, &sizes, element), Type::tensor(ctx, &sizes, element), element];
            let mut fitting = kinds.into_iter().filter(fits);
            if is_scalar { fitting.next_back() } else { fitting.next() }
        };
        keeps_element
            .and_then(with_element)
            .or_else(|| self.typing.among(&Vec::from_iter(ELEMENTS.into_iter().filter_map(with_element))))
    }

    fn small_numbers(&mut self) -> Vec<i64> {
        let length = self.typing.among(&[0, 1, 1, 1, 2, 2, 2, 3]).unwrap_or(0);
        // Strides are mostly all one, and permutations need each number once.
        match self.typing.below(4) {
            0 => vec![1; length],
            1 => (0..length).fold(Vec::new(), |mut order, next| {
                order.insert(self.typing.below(next + 1), next as i64);
                order
            }),
            _ => (0..length).filter_map(|_| self.typing.among(&[0, 0, 0, 1, 1, 1, 2, 2, 3, -1])).collect(),
        }
    }

    fn mixed(&mut self, info: &FieldInfo, pat: &Pat, draft: &mut Draft) -> Option<()> {
        let items = match self.bound(pat.name) {
            Some(Bound::Mixed(items)) => items,
            _ => {
                let numbers = self.small_numbers();
                let item = |number| match self.typing.below(5) {
                    0 => self.input(Type::INDEX).map(Mixed::Dynamic),
                    _ => Some(Mixed::Static(number)),
                };
                numbers.into_iter().map(item).collect::<Option<_>>()?
            }
        };
        draft.properties[usize::from(info.at.property)] = Some(self.b.ctx().attr(Mixed::array(&items)));
        draft.set_operands(
            &self.b,
            info.at.operand,
            items.iter().filter_map(|item| item.as_value()).collect(),
        );
        self.bind(pat.name, Bound::Mixed(items));
        Some(())
    }

    /// The attribute of a field, which has no codec if it is a unit. The inner `None` leaves it out.
    fn attribute(
        &mut self,
        schema: &'static OpSchema,
        info: &FieldInfo,
        codec: Option<&AttrCodec>,
        is_optional: bool,
        pat: &Pat,
    ) -> Option<Option<Attr>> {
        let (pat, is_optional) = match pat.shape {
            Shape::Absent => return Some(None),
            Shape::Present(inner) => (inner, false),
            _ => (pat, is_optional),
        };
        if let Some(Bound::Attr(attr)) = self.bound(pat.name) {
            return Some(attr);
        }
        let ctx = self.b.ctx();
        let mut values =
            codec.map_or_else(|| vec![Attr::UNIT], |codec| self.samples.attributes(ctx, codec).to_vec());
        match (codec, pat.shape) {
            (Some(codec), _) if values.is_empty() => values.extend(self.list_attribute(codec)),
            // It need not be among the samples.
            (Some(_), Shape::Case(number)) => {
                let ty = values[0].ty(ctx).filter(|ty| ty.is_int_or_index());
                values.extend(ty.map(|ty| Attr::int(ctx, ty, number())));
            }
            _ => {}
        }
        let default =
            ctx.defaults(schema)[usize::from(info.at.property)].filter(|attr| !values.contains(attr));
        let mut options = Vec::from_iter(
            is_optional.then_some(None).into_iter().chain(default.into_iter().chain(values).map(Some)),
        );
        if let Shape::Case(number) = pat.shape {
            options.retain(|attr| attr.map_or(Some(0), |attr| case_number(ctx, attr)) == Some(number()));
            options.truncate(1);
        }
        let attr = self.setting(&options)?;
        self.bind(pat.name, Bound::Attr(attr));
        Some(attr)
    }

    fn list_attribute(&mut self, codec: &AttrCodec) -> Option<Attr> {
        let ctx = self.b.ctx();
        let forms = |numbers: &[i64]| {
            let dense = |ty| ctx.attr(DenseArray::new(ty, numbers.iter().copied()));
            [
                dense(Type::I64),
                dense(Type::I32),
                Attr::array(ctx, numbers.iter().map(|&number| Attr::int(ctx, Type::I64, number))),
            ]
        };
        let form = forms(&[0]).into_iter().position(|attr| (codec.accepts)(ctx, attr))?;
        Some(forms(&self.small_numbers())[form])
    }
}

/// The pattern for a field.
fn argument(op: &OpPat, info: &FieldInfo) -> &'static Pat {
    let is_for_it = |(selector, _): &&(Selector, Pat)| match selector {
        Selector::Operand(group) => info.schema.kind.operand_arity().is_some() && *group == info.at.operand,
        Selector::Field(field) => field.at == info.at && !matches!(field.kind, FieldKind::Group(_)),
        Selector::Entry(..) => false,
    };
    op.arguments.iter().find(is_for_it).map_or(&Pat::ANY, |(_, pat)| pat)
}

/// How many of the values of a field are ops.
fn direct_ops(pat: &Pat) -> usize {
    match pat.shape {
        Shape::Op(_) => 1,
        Shape::Present(inner) => direct_ops(inner),
        Shape::List(items, _) => items.iter().map(direct_ops).sum(),
        _ => 0,
    }
}
