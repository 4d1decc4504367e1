//! Turns the left side of a rule into conditions, each of which asks for one answer to one question.

use super::expansion::{Kind, Literal, OpPat, Pat, Rule, Selector, Shape, Term, TypePat};
use super::fits::fields_commute;
use super::place::{Item, Part, Place, Route, Source, case_number};
use crate::attrs::Attr;
use crate::constraints::Constraint;
use crate::ir::OpRef;
use crate::schema::{Arity, FieldKind, Traits};
use crate::semantics::Datum;

/// The answers of [`Question::Definer`] that are not the number of an op.
const CONSTANT: i64 = -1;
const POISON: i64 = -2;

const YES: i64 = 1;
const NO: i64 = 0;

/// Compares by address. Two that differ only in that are merely asked twice.
#[derive(Clone, Copy)]
pub(super) enum Callback {
    Implements(fn(OpRef<'_>) -> bool),
    Accepts(&'static dyn Constraint),
}

impl PartialEq for Callback {
    fn eq(&self, other: &Self) -> bool {
        match (*self, *other) {
            (Self::Implements(a), Self::Implements(b)) => std::ptr::fn_addr_eq(a, b),
            (Self::Accepts(a), Self::Accepts(b)) => std::ptr::eq(a, b),
            _ => false,
        }
    }
}

/// Something to find out about an op and those that define its operands.
#[derive(Clone, PartialEq)]
pub(super) enum Question {
    /// The kind of op that defines a value, and whether that is a constant or poison.
    Definer(Place),
    /// The signed and the unsigned value of an integer constant.
    Int(Place),
    /// The bits of the `f64` that equals a float constant.
    Float(Place),
    /// Which result of its op a value is.
    ResultNumber(Place),
    Length(Route, Source),
    /// The [`case_number`] of the property in a slot. One that is absent has 0.
    Case(Route, u8),
    IsSet(Route, u8),
    Exists(Place),
    HasOneUse(Place),
    IsUnused(Place),
    Same(Place, Place),
    SameType(Place, Place),
    SameConstant(Place, Place),
    /// Asked of the op at the end of a route, or of the type of a value.
    Passes(Place, Callback),
}

impl Question {
    /// One answer, and perhaps a second that is as true.
    #[inline(always)]
    pub(super) fn ask(&self, root: OpRef<'_>) -> Option<(i64, Option<i64>)> {
        match self {
            Self::Definer(place) => {
                let schema = place.defining_op(root)?.schema();
                let class = match schema.traits() {
                    traits if traits.contains(Traits::POISON) => Some(POISON),
                    traits => traits.contains(Traits::CONSTANT).then_some(CONSTANT),
                };
                Some((schema.number().into(), class))
            }
            Self::Same(a, b) => Some((a.holds_same(b, root)?.into(), None)),
            Self::Int(place) => {
                let Datum::Int(int) = constant(place, root)? else { return None };
                let (signed, unsigned) =
                    (int.to_i64()?, int.to_u64().and_then(|value| value.try_into().ok()));
                Some((signed, unsigned.filter(|&unsigned| unsigned != signed)))
            }
            _ => Some((self.ask_rare(root)?, None)),
        }
    }

    #[inline(never)]
    fn ask_rare(&self, root: OpRef<'_>) -> Option<i64> {
        let (ir, ctx) = (root.ir(), root.ctx());
        let value = |place: &Place| Some(ir.value(place.value(root)?));
        let property = |route: &Route, slot: u8| {
            Some(Attr::from_word(*route.op(root)?.property_words().get(usize::from(slot))?))
        };
        Some(match self {
            Self::Definer(_) | Self::Same(..) | Self::Int(_) => return None,
            Self::Float(place) => {
                let float = constant(place, root)?.as_float()?;
                float.is_exactly(float.to_f64()).then(|| float.to_f64().to_bits() as i64)?
            }
            Self::ResultNumber(place) => {
                let (results, value) = (place.defining_op(root)?.results(), place.value(root)?);
                results.iter().position(|result| result == value)? as i64
            }
            Self::Length(route, source) => source.values(route.op(root)?)?.len() as i64,
            Self::Case(route, slot) => {
                property(route, *slot)?.map_or(Some(0), |attr| case_number(ctx, attr))?
            }
            Self::IsSet(route, slot) => property(route, *slot)?.is_some().into(),
            Self::Exists(place) => place.value(root).is_some().into(),
            Self::HasOneUse(place) => value(place)?.has_one_use().into(),
            Self::IsUnused(place) => value(place)?.is_unused().into(),
            Self::SameType(a, b) => (value(a)?.ty() == value(b)?.ty()).into(),
            Self::SameConstant(a, b) => (constant(a, root)? == constant(b, root)?).into(),
            Self::Passes(place, Callback::Implements(test)) => test(place.route.op(root)?).into(),
            Self::Passes(place, Callback::Accepts(types)) => types.accepts(ctx, value(place)?.ty()).into(),
        })
    }
}

#[inline]
fn constant(place: &Place, root: OpRef<'_>) -> Option<Datum> {
    Some(Datum::of(root.ctx(), place.defining_op(root)?.constant_value()?))
}

pub(super) type Condition = (Question, i64);

/// A left side with one order chosen for the operands of each commutative op.
#[derive(Default)]
pub(super) struct Variant {
    /// Where each name is first bound.
    pub(super) places: Vec<Place>,
    /// The ops below the root.
    pub(super) inner_ops: Vec<Route>,
}

/// Each variant of a rule with its conditions, the one that is written first. That the root has the right kind is
/// not among them, unless it matches by interface.
pub(super) fn variants(rule: &Rule) -> Vec<(Variant, Vec<Condition>)> {
    let mut commutative = 0;
    rule.left.for_each_op(&mut |op| commutative += u32::from(commutes(op)));
    let variant = |swaps| {
        let mut walk = Walk { swaps, variant: Variant::default(), conditions: Vec::new() };
        walk.value(&rule.left, Place::root());
        for (term, index) in rule.right.items().iter().zip(0..) {
            let result = Route::default().at(Part::Item(Item(Source::Results, index)));
            walk.conditions.extend(matches!(term, Term::Unused).then_some((Question::IsUnused(result), YES)));
        }
        (walk.variant, walk.conditions)
    };
    (0..1 << commutative).map(variant).collect()
}

fn commutes(op: &OpPat) -> bool {
    matches!(op.kind, Kind::Exact(schema) if fields_commute(schema().traits(), schema().declaration.fields))
}

struct Walk {
    /// A bit for each commutative op that is still to come.
    swaps: u32,
    variant: Variant,
    conditions: Vec<Condition>,
}

impl Walk {
    fn need(&mut self, question: Question, answer: i64) {
        self.conditions.push((question, answer));
    }

    fn bind(&mut self, name: Option<u8>, place: &Place, same: fn(Place, Place) -> Question) {
        match name.map(|name| self.variant.places.get(usize::from(name))) {
            Some(Some(first)) => self.need(same(first.clone(), place.clone()), YES),
            Some(None) => self.variant.places.push(place.clone()),
            None => {}
        }
    }

    fn value(&mut self, pat: &Pat, place: Place) {
        self.bind(pat.name, &place, Question::Same);
        match pat.shape {
            Shape::Op(op) => self.op(op, &place),
            Shape::Poison => self.need(Question::Definer(place.clone()), POISON),
            Shape::Constant(name) => {
                self.need(Question::Definer(place.clone()), CONSTANT);
                self.bind(name, &place, Question::SameConstant);
            }
            Shape::Literal(literal) => {
                self.need(Question::Definer(place.clone()), CONSTANT);
                match literal {
                    Literal::Int(int) => self.need(Question::Int(place.clone()), int),
                    Literal::Float(float) => {
                        self.need(Question::Float(place.clone()), float.to_bits() as i64)
                    }
                }
            }
            _ => {}
        }
        if pat.has_one_use {
            self.need(Question::HasOneUse(place.clone()), YES);
        }
        match pat.ty {
            TypePat::Any => {}
            TypePat::Named(name) => {
                if place == Place::root() {
                    self.need(Question::Exists(Place::root()), YES);
                }
                self.bind(Some(name), &place, Question::SameType);
            }
            TypePat::Meets(types) => self.need(Question::Passes(place, Callback::Accepts(types)), YES),
        }
    }

    fn op(&mut self, op: &OpPat, place: &Place) {
        let is_root = *place == Place::root();
        let route = match place.part {
            Part::Item(item) if !is_root => place.route.then(item),
            _ => Route::default(),
        };
        let has_one_result = match op.kind {
            Kind::Exact(schema) => {
                if !is_root {
                    self.need(Question::Definer(place.clone()), schema().number().into());
                }
                schema().layout().results.arities == [Arity::One]
            }
            Kind::Interface(test, operands) => {
                self.need(Question::Passes(route.at(Place::root().part), Callback::Implements(test)), YES);
                let length = Question::Length(route.clone(), Source::Operands);
                self.conditions.extend(operands.map(|count| (length, count.into())));
                false
            }
        };
        if !is_root {
            self.variant.inner_ops.push(route.clone());
            if !has_one_result || op.result > 0 {
                self.need(Question::ResultNumber(place.clone()), op.result.into());
            }
        }
        self.arguments(op, &route);
    }

    fn arguments(&mut self, op: &OpPat, route: &Route) {
        let mut swap = 0;
        if commutes(op) {
            (swap, self.swaps) = (self.swaps as u8 & 1, self.swaps >> 1);
        }
        for (selector, pat) in op.arguments {
            match (*selector, op.kind) {
                (Selector::Operand(index), Kind::Interface(..)) => {
                    let place = route.at(Part::Item(Item(Source::Operands, index)));
                    self.need(Question::Exists(place.clone()), YES);
                    self.value(pat, place);
                }
                (Selector::Operand(group), _) => self.list(pat, route, Source::OperandGroup(group ^ swap)),
                (Selector::Entry(field, key), _) => {
                    let source = Source::Entry(field.at.into(), key() as u32);
                    if !matches!(pat.shape, Shape::Absent | Shape::Present(_) | Shape::List(..)) {
                        self.need(Question::Length(route.clone(), source), 1);
                    }
                    self.list(pat, route, source);
                }
                (Selector::Field(field), _) => match (field.kind, pat.shape) {
                    (FieldKind::Result(Arity::One), _) => {
                        self.list(pat, route, Source::ResultGroup(field.at.result))
                    }
                    (FieldKind::Operand(Arity::One), _)
                    | (FieldKind::Operand(_), Shape::Absent | Shape::Present(_) | Shape::List(..)) => {
                        self.list(pat, route, Source::OperandGroup(field.at.operand ^ swap))
                    }
                    _ => self.field(pat, route.at(Part::Field(field.at, field.size)), field.at.property),
                },
            }
        }
    }

    /// A pattern for all values of a field or an entry.
    fn list(&mut self, pat: &Pat, route: &Route, source: Source) {
        let item = |index| route.at(Part::Item(Item(source, index)));
        match pat.shape {
            Shape::Absent => self.need(Question::Exists(item(0)), NO),
            Shape::Present(inner) => {
                self.need(Question::Length(route.clone(), source), 1);
                self.value(inner, item(0));
            }
            Shape::List(items, rest) => {
                let count = items.len() as u8;
                match rest {
                    None => self.need(Question::Length(route.clone(), source), count.into()),
                    Some(_) if count > 0 => self.need(Question::Exists(item(count - 1)), YES),
                    Some(_) => {}
                }
                items.iter().zip(0..).for_each(|(pat, index)| self.value(pat, item(index)));
                let others = route.at(Part::Rest(Item(source, count)));
                self.bind(rest.and_then(|rest| rest.name), &others, Question::Same);
            }
            _ => self.value(pat, item(0)),
        }
    }

    /// A pattern for an attribute, or a name for any whole field.
    fn field(&mut self, pat: &Pat, place: Place, slot: u8) {
        self.bind(pat.name, &place, Question::Same);
        match pat.shape {
            Shape::Case(number) => self.need(Question::Case(place.route, slot), number()),
            Shape::Absent => self.need(Question::IsSet(place.route, slot), NO),
            Shape::Present(inner) => {
                self.need(Question::IsSet(place.route.clone(), slot), YES);
                self.field(inner, place, slot);
            }
            _ => {}
        }
    }
}
