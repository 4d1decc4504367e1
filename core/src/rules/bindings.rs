//! What the Rust code of a rule reads, and what it gives back.

use std::cell::Cell;

use smallvec::SmallVec;

use super::expansion::{Literal, Rule};
use super::place::{Item, Part, Place, Source};
use crate::Context;
use crate::attrs::Attr;
use crate::ir::{Ir, OpRef, OpState, OpView, Value, Values};
use crate::number::{ApFloat, ApInt};
use crate::schema::{FieldKey, FieldType, OpDef, Position};
use crate::semantics::{Complex, Datum};
use crate::types::Type;

const BOUND: &str = "the conditions of a rule make sure that its names are bound";

/// The ops that a left side has matched, by the numbers of its names.
pub struct Match<'ir> {
    root: OpRef<'ir>,
    places: &'ir [Place],
    /// The element that is read of a constant that is a list, if the rule may be applied element by element.
    lane: Option<usize>,
    /// The length of the lists that have been read.
    lanes: Cell<Option<usize>>,
}

#[allow(missing_docs)]
impl<'ir> Match<'ir> {
    pub fn ir(&self) -> &'ir Ir<'ir> {
        self.root.ir()
    }

    pub fn ctx(&self) -> &'ir Context {
        self.root.ctx()
    }

    pub fn value(&self, name: usize) -> Value {
        self.places[name].value(self.root).expect(BOUND)
    }

    pub fn values(&self, name: usize) -> Values<'ir> {
        self.places[name].values(self.root).unwrap_or(self.root.operands().slice(..0))
    }

    pub fn ty(&self, name: usize) -> Type {
        self.root.type_of(self.value(name))
    }

    fn op(&self, name: usize) -> OpRef<'ir> {
        let place = &self.places[name];
        if *place == Place::root() { self.root } else { place.defining_op(self.root).expect(BOUND) }
    }

    pub fn view<O: OpDef>(&self, name: usize) -> O::View<'ir> {
        O::view(self.op(name))
    }

    pub fn interface<V: OpView<'ir>>(&self, name: usize) -> V {
        self.op(name).cast().expect(BOUND)
    }

    pub fn field<O, R, T: FieldType<R>>(&self, name: usize, key: FieldKey<O, R, T>) -> T::View<'ir> {
        let (op, at) = self.locate(name, key.position());
        T::view(op, at)
    }

    /// The operands of a commutative op may have matched the other way round.
    fn locate(&self, name: usize, at: Position) -> (OpRef<'ir>, Position) {
        let place = &self.places[name];
        let at = match place.part {
            Part::Item(Item(Source::OperandGroup(operand), _)) => Position { operand, ..at },
            _ => at,
        };
        (place.route.op(self.root).expect(BOUND), at)
    }

    pub fn constant<T: FromConstant>(&self, name: usize) -> Option<T> {
        let attr = self.root.constant_of(self.value(name))?;
        T::from_attr(attr).or_else(|| T::from_element(self.element(attr)?))
    }

    fn element(&self, attr: Attr) -> Option<Datum> {
        let datum = Datum::of(self.ctx(), attr);
        let Some(len) = datum.listed_len(self.ctx()) else { return Some(datum) };
        let lane = self.lane.filter(|&lane| lane < len)?;
        self.lanes.set(Some(len));
        Some(datum.element(self.ctx(), lane))
    }
}

/// What `const name as T` may read a constant as: [`ApInt`], [`ApFloat`], [`Complex`], `i64`, `bool`, or the whole [`Attr`].
#[diagnostic::on_unimplemented(
    message = "a rule cannot read a constant as `{Self}`",
    note = "write `ApInt`, `ApFloat`, `i64`, `bool` or `Attr`"
)]
pub trait FromConstant: Sized {
    /// The value for a whole constant.
    fn from_attr(_attr: Attr) -> Option<Self> {
        None
    }

    /// Otherwise, the value for a scalar, or for one element of a vector or a tensor.
    fn from_element(_element: Datum) -> Option<Self> {
        None
    }
}

impl FromConstant for Attr {
    fn from_attr(attr: Attr) -> Option<Self> {
        Some(attr)
    }
}

macro_rules! from_elements {
    ($($ty:ty: $element:pat => $value:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl FromConstant for $ty {
            #[inline]
            fn from_element(element: Datum) -> Option<Self> {
                if let $element = element { $value } else { None }
            }
        }
    )*};
}

from_elements! {
    ApInt: Datum::Int(int) => Some(int);
    ApFloat: Datum::Float(float) => Some(float);
    Complex: Datum::Complex(complex) => Some(*complex);
    i64: Datum::Int(int) => int.to_i64();
    bool: Datum::Int(int) => (int.width() == 1).then(|| !int.is_zero());
}

/// A constant that has no type yet.
#[derive(Clone, Debug, PartialEq)]
pub enum Constant {
    /// It takes the width or the format of its type.
    Literal(Literal),
    Exact(Datum),
    Lanes(Vec<Constant>),
}

impl Constant {
    fn datum(&self, element: Type) -> Datum {
        match (self, element.float_format()) {
            (Self::Exact(datum), _) => datum.clone(),
            (Self::Lanes(lanes), _) => lanes.iter().map(|lane| lane.datum(element)).collect(),
            (&Self::Literal(Literal::Int(int)), Some(format)) => ApFloat::from_f64(format, int as f64).into(),
            (&Self::Literal(Literal::Int(int)), None) => {
                ApInt::new(element.storage_width().unwrap_or(64), int).into()
            }
            (&Self::Literal(Literal::Float(float)), format) => {
                ApFloat::from_f64(format.unwrap_or(crate::number::FloatFormat::F64), float).into()
            }
        }
    }

    /// `None` if it cannot have that type.
    pub(super) fn to_attr(&self, ctx: &Context, ty: Type) -> Option<Attr> {
        let (element, datum) = (ty.element(ctx), self.datum(ty.element(ctx)));
        let is_mistyped =
            matches!(datum, Datum::Attr(attr) if element.is_number() && attr.ty(ctx) != Some(ty));
        datum.to_attr(ctx, ty).filter(|_| !is_mistyped)
    }
}

/// What may follow `const` on the right side of a rule: [`ApInt`], [`ApFloat`], `bool`, an [`Attr`], or a Rust
/// number, which takes the width or the format of the constant's type.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the value of a constant",
    note = "give `ApInt`, `ApFloat`, `bool`, `Attr` or a Rust number; `?` takes it out of an `Option`"
)]
pub trait IntoConstant {
    #[doc(hidden)]
    fn into_constant(self) -> Constant;
}

macro_rules! into_constants {
    ($($($ty:ty),+: |$value:ident| $constant:expr;)*) => {$($(
        #[diagnostic::do_not_recommend]
        impl IntoConstant for $ty {
            #[inline]
            #[allow(clippy::unnecessary_cast)]
            fn into_constant(self) -> Constant {
                let $value = self;
                $constant
            }
        }
    )+)*};
}

into_constants! {
    ApInt, ApFloat, Complex: |number| Constant::Exact(number.into());
    &ApInt: |int| Constant::Exact(int.clone().into());
    Attr: |attr| Constant::Exact(Datum::Attr(attr));
    bool, i32, u32, i64, usize: |int| Constant::Literal(Literal::Int(int as i64));
    f64: |float| Constant::Literal(Literal::Float(float));
}

/// What one field, or one group of fields, adds to an op.
#[derive(PartialEq)]
pub(super) struct Parts {
    pub(super) operands: Vec<Value>,
    pub(super) operand_ends: Vec<u32>,
    pub(super) properties: Vec<Option<Attr>>,
    pub(super) result_types: Vec<Type>,
}

#[derive(PartialEq)]
pub(super) enum Computed {
    Values(SmallVec<[Value; 2]>),
    Constant(Constant),
    Type(Type),
    Field(Box<Parts>),
}

/// The values of the Rust expressions of a right side, in order.
#[derive(Default)]
pub struct Output(pub(super) SmallVec<[Computed; 2]>);

#[allow(missing_docs)]
impl Output {
    pub fn value(&mut self, value: Value) {
        self.0.push(Computed::Values(SmallVec::from_slice(&[value])));
    }

    pub fn values(&mut self, values: impl IntoIterator<Item = Value>) {
        self.0.push(Computed::Values(values.into_iter().collect()));
    }

    pub fn constant(&mut self, constant: impl IntoConstant) {
        self.0.push(Computed::Constant(constant.into_constant()));
    }

    pub fn ty(&mut self, ty: Type) {
        self.0.push(Computed::Type(ty));
    }

    pub fn field<O: OpDef, R, T: FieldType<R>>(&mut self, ctx: &Context, _: FieldKey<O, R, T>, value: T) {
        let mut state = OpState::new(O::schema());
        value.build(ctx, &mut state);
        self.parts(state);
    }

    pub fn copy<O: OpDef, R, T: FieldType<R>>(
        &mut self,
        ctx: &Context,
        key: FieldKey<O, R, T>,
        view: T::View<'_>,
    ) {
        self.field(ctx, key, T::from_view(view));
    }

    fn parts(&mut self, OpState { operands, operand_ends, properties, result_types, .. }: OpState) {
        self.0.push(Computed::Field(Box::new(Parts { operands, operand_ends, properties, result_types })));
    }

    /// Runs the guard and the expressions of a rule.
    ///
    /// If they read a constant that is a list, they run for each element: the guard must hold for all, the constants
    /// that they give become lists, and all else that they give must be the same each time.
    pub(super) fn compute(
        rule: &Rule,
        root: OpRef<'_>,
        places: &[Place],
        is_elementwise: bool,
    ) -> Option<Self> {
        let Some(compute) = rule.compute else { return Some(Self::default()) };
        let once = |lane| {
            let found = Match { root, places, lane: is_elementwise.then_some(lane), lanes: Cell::new(None) };
            let mut output = Self::default();
            compute(&found, &mut output).map(|()| (output, found.lanes.get()))
        };
        let (mut output, lanes) = once(0)?;
        for lane in 1..lanes.unwrap_or(1) {
            for (all, next) in output.0.iter_mut().zip(once(lane)?.0.0) {
                match (all, next) {
                    (Computed::Constant(Constant::Lanes(all)), Computed::Constant(next)) => all.push(next),
                    (all, next) if *all == next => {}
                    (Computed::Constant(same), Computed::Constant(next)) => {
                        let so_far = std::iter::repeat_n(same.clone(), lane);
                        *same = Constant::Lanes(so_far.chain([next]).collect());
                    }
                    _ => return None,
                }
            }
        }
        Some(output)
    }
}
