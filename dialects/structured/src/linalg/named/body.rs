//! The bodies that named ops imply. A body is planned from the types of its arguments, and the plan serves both to
//! build it and to tell whether an op has just that body.

use opweave::ir::OpState;
use opweave::prelude::*;
use opweave::schema::OpSchema;
use opweave::types::ComplexType;
use opweave_standard::{arith, math};
use smallvec::SmallVec;

use crate::linalg::{ElementwiseKind as Kind, LoopIndex, TypeFn, Yield};

/// What a body computes from the elements of its inputs and of its output.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Formula {
    /// A function of the inputs.
    Apply(Kind),
    /// The input, in the type of the output.
    Convert,
    /// The input as it is.
    Fill,
    /// The output plus the product of the inputs.
    MultiplyAdd,
    /// The same, with the third input taken from the first, and the fourth from the second.
    Quantized,
    /// A function of the output and the first input. The second input only gives the size of the window.
    Pool(Kind),
    /// A number between the first two inputs, which the third and the position decide.
    Random,
}

impl Formula {
    /// The number of inputs.
    pub const fn arity(self) -> usize {
        match self {
            Self::Apply(kind) => kind.arity(),
            Self::Convert | Self::Fill => 1,
            Self::MultiplyAdd | Self::Pool(_) => 2,
            Self::Random => 3,
            Self::Quantized => 4,
        }
    }
}

/// The position of a value among the arguments and then the results of the steps.
type Slot = usize;
type Planned = Result<Slot, String>;

struct Step {
    schema: &'static OpSchema,
    operands: SmallVec<[Slot; 3]>,
    property: Option<(&'static str, Attr)>,
}

pub(super) struct Plan<'c> {
    ctx: &'c Context,
    is_unsigned: bool,
    /// For each slot.
    types: SmallVec<[Type; 12]>,
    steps: SmallVec<[Step; 6]>,
    yielded: Slot,
}

impl<'c> Plan<'c> {
    /// The body for arguments of these types, or why there is none.
    pub(super) fn new(
        ctx: &'c Context,
        formula: Formula,
        cast: TypeFn,
        types: impl IntoIterator<Item = Type>,
    ) -> Result<Self, String> {
        let is_unsigned = cast == TypeFn::CastUnsigned
            || matches!(formula, Formula::Pool(Kind::MaxUnsigned | Kind::MinUnsigned));
        let mut plan =
            Self { ctx, is_unsigned, types: types.into_iter().collect(), steps: SmallVec::new(), yielded: 0 };
        if plan.types.len() != formula.arity() + 1 {
            return Err(format!("needs {} operands, but has {}", formula.arity() + 1, plan.types.len()));
        }
        plan.yielded = plan.compute(formula)?;
        Ok(plan)
    }

    fn argument_count(&self) -> usize {
        self.types.len() - self.steps.len()
    }

    pub(super) fn build(&self, ir: &mut Ir<'_>) -> Region {
        let region = ir.create_region();
        let block = ir.append_block(region, &self.types[..self.argument_count()]);
        let mut values: SmallVec<[Value; 12]> = ir.block(block).arguments().iter().collect();
        let mut b = Builder::at_end(ir, block);
        for step in &self.steps {
            let mut state = OpState::new(step.schema);
            state.operands.extend(step.operands.iter().map(|&slot| values[slot]));
            state.result_types.push(self.types[values.len()]);
            if let Some((name, value)) = step.property {
                state.set_property(self.ctx, name, Some(value)).expect("the op has this property");
            }
            let op = b.insert_op(&state);
            values.push(b.op(op).results().at(0));
        }
        b.insert(Yield { values: vec![values[self.yielded]] });
        region
    }

    /// Whether `body` is what [`build`](Self::build) would give, but for locations.
    pub(super) fn matches(&self, body: RegionRef<'_>) -> bool {
        let (mut values, mut ops): (SmallVec<[Value; 12]>, _) =
            (body.arguments().iter().collect(), body.ops());
        let is_step = |step: &Step| {
            let Some(op) = ops.next().filter(|op| std::ptr::eq(op.schema(), step.schema)) else {
                return false;
            };
            let has_attrs = step.property.map_or_else(
                || op.has_only_default_attrs(),
                |(name, value)| op.attr(name) == Some(value) && op.discardable_attrs().is_empty(),
            );
            let has_operands = op.operands().iter().eq(step.operands.iter().map(|&slot| values[slot]));
            let has_type = op.results().types().eq([self.types[values.len()]]);
            values.extend(op.results());
            has_attrs && has_operands && has_type
        };
        let is_end = |end: OpRef<'_>, yielded| {
            end.is::<Yield>() && end.operands().iter().eq([yielded]) && end.has_only_default_attrs()
        };
        self.steps.iter().all(is_step) && ops.next().is_some_and(|end| is_end(end, values[self.yielded]))
    }

    fn push(&mut self, schema: &'static OpSchema, operands: &[Slot], ty: Type) -> Slot {
        self.steps.push(Step { schema, operands: operands.into(), property: None });
        self.types.push(ty);
        self.types.len() - 1
    }

    fn leaf<O: OpDef>(&mut self, name: &'static str, value: Attr, ty: Type) -> Slot {
        self.steps.push(Step {
            schema: O::schema(),
            operands: SmallVec::new(),
            property: Some((name, value)),
        });
        self.types.push(ty);
        self.types.len() - 1
    }

    fn float(&mut self, ty: Type, value: f64) -> Slot {
        self.leaf::<arith::Constant>("value", Attr::float(self.ctx, ty, value), ty)
    }

    fn complex(&self, name: &str) -> Result<&'static OpSchema, String> {
        self.ctx
            .op_named(format!("complex.{name}"))
            .ok_or_else(|| format!("cannot compute `{name}` of complex numbers"))
    }

    fn compute(&mut self, formula: Formula) -> Planned {
        let output = formula.arity();
        let ty = self.types[output];
        match formula {
            Formula::Apply(kind) => self.apply(kind, &[0, 1, 2][..output]),
            Formula::Convert => self.convert(0, ty),
            Formula::Fill => Ok(0),
            Formula::Pool(kind) => self.convert(0, ty).and_then(|input| self.apply(kind, &[output, input])),
            Formula::MultiplyAdd | Formula::Quantized => {
                let mut factor = |input: Slot| {
                    let value = self.convert(input, ty)?;
                    let is_plain = formula == Formula::MultiplyAdd;
                    if is_plain {
                        Ok(value)
                    } else {
                        self.convert(input + 2, ty).and_then(|zero| self.apply(Kind::Sub, &[value, zero]))
                    }
                };
                let factors = [factor(0)?, factor(1)?];
                let product = self.apply(Kind::Mul, &factors)?;
                self.apply(Kind::Add, &[output, product])
            }
            Formula::Random => self.random().and_then(|number| self.convert(number, ty)),
        }
    }

    fn apply(&mut self, kind: Kind, operands: &[Slot]) -> Planned {
        let (first, ty) = (operands[0], self.types[operands[operands.len() - 1]]);
        let is_alike = kind == Kind::Select || operands.iter().all(|&slot| self.types[slot] == ty);
        let schema = match kind {
            _ if !is_alike => None,
            Kind::Select => Some(arith::Select::schema()),
            Kind::Square if ty.is_float() => {
                return Ok(self.push(arith::MulF::schema(), &[first, first], ty));
            }
            Kind::Reciprocal if ty.is_float() => {
                let one = self.float(ty, 1.0);
                return Ok(self.push(arith::DivF::schema(), &[one, first], ty));
            }
            Kind::Add | Kind::Sub | Kind::Mul | Kind::Div if ty.is::<ComplexType>(self.ctx) => {
                Some(self.complex(opweave::schema::Enumeration::name(kind))?)
            }
            _ if ty.is_float() => on_floats(kind),
            _ => ty.int_width().and_then(|width| on_integers(kind, width == 1)),
        };
        let types = || self.ctx.show(operands.iter().map(|&slot| self.types[slot]).collect::<Vec<_>>());
        let name = opweave::schema::Enumeration::name(kind);
        let schema = schema.ok_or_else(|| format!("cannot compute `{name}` of `{}`", types()))?;
        Ok(self.push(schema, operands, ty))
    }

    fn convert(&mut self, value: Slot, to: Type) -> Planned {
        let from = self.types[value];
        let by_sign = |signed: fn() -> &'static OpSchema, unsigned: fn() -> _| {
            if self.is_unsigned { unsigned() } else { signed() }
        };
        let [is_wider, is_narrower] = [to.bit_width() > from.bit_width(), to.bit_width() < from.bit_width()];
        let schema = match () {
            _ if from == to => return Ok(value),
            _ if to.is_integer() && from.is_float() => by_sign(arith::FPToSI::schema, arith::FPToUI::schema),
            _ if to.is_integer() && from == Type::INDEX => arith::IndexCast::schema(),
            _ if to.is_integer() && from.is_integer() && is_wider => {
                by_sign(arith::ExtSI::schema, arith::ExtUI::schema)
            }
            _ if to.is_integer() && from.is_integer() && is_narrower => arith::TruncI::schema(),
            _ if to.is_float() && from.is_integer() => by_sign(arith::SIToFP::schema, arith::UIToFP::schema),
            _ if to.is_float() && from.is_float() && is_wider => arith::ExtF::schema(),
            _ if to.is_float() && from.is_float() && is_narrower => arith::TruncF::schema(),
            _ => return self.convert_to_complex(value, to),
        };
        Ok(self.push(schema, &[value], to))
    }

    fn convert_to_complex(&mut self, value: Slot, to: Type) -> Planned {
        let (ctx, from) = (self.ctx, self.types[value]);
        let part = to.get::<ComplexType>(ctx).map(|complex| complex.0).filter(|part| part.is_float());
        let part =
            part.ok_or_else(|| format!("cannot convert `{}` to `{}`", ctx.show(from), ctx.show(to)))?;
        let parts = match from.get::<ComplexType>(ctx) {
            Some(&ComplexType(old)) => {
                let [real, imaginary] =
                    [self.complex("re")?, self.complex("im")?].map(|schema| self.push(schema, &[value], old));
                [self.convert(real, part)?, self.convert(imaginary, part)?]
            }
            None => [self.convert(value, part)?, self.float(part, 0.0)],
        };
        Ok(self.push(self.complex("create")?, &parts, to))
    }

    fn whole(&mut self, value: i64, ty: Type) -> Planned {
        let constant =
            self.leaf::<arith::Constant>("value", Attr::int(self.ctx, Type::I64, value), Type::I64);
        self.convert(constant, ty)
    }

    /// Two steps of a linear congruential generator, one for each index, scaled to the range.
    fn random(&mut self) -> Planned {
        let (least, greatest, mut state) = (0, 1, 2);
        let offset = self.whole(i32::MAX.into(), Type::F64)?;
        let mut index = |dim| {
            let index = self.leaf::<LoopIndex>("dim", Attr::int(self.ctx, Type::I64, dim), Type::INDEX);
            self.convert(index, Type::I32)
        };
        let [column, row] = [index(1)?, index(0)?];
        for index in [row, column] {
            let sum = self.apply(Kind::Add, &[index, state])?;
            let product = self
                .whole(1_103_515_245, Type::I32)
                .and_then(|factor| self.apply(Kind::Mul, &[sum, factor]))?;
            state = self.whole(12_345, Type::I32).and_then(|step| self.apply(Kind::Add, &[product, step]))?;
        }
        let number =
            self.convert(state, Type::F64).and_then(|number| self.apply(Kind::Add, &[offset, number]))?;
        let (width, scale) =
            (self.apply(Kind::Sub, &[greatest, least])?, self.float(Type::F64, 2.328_306_4e-10));
        let scaled =
            self.apply(Kind::Mul, &[width, scale]).and_then(|unit| self.apply(Kind::Mul, &[number, unit]))?;
        self.apply(Kind::Add, &[scaled, least])
    }
}

fn on_floats(kind: Kind) -> Option<&'static OpSchema> {
    Some(match kind {
        Kind::Exp => math::Exp::schema(),
        Kind::Log => math::Log::schema(),
        Kind::Abs => math::AbsF::schema(),
        Kind::Ceil => math::Ceil::schema(),
        Kind::Floor => math::Floor::schema(),
        Kind::Negf => arith::NegF::schema(),
        Kind::Round => math::Round::schema(),
        Kind::Sqrt => math::Sqrt::schema(),
        Kind::Rsqrt => math::Rsqrt::schema(),
        Kind::Tanh => math::Tanh::schema(),
        Kind::Erf => math::Erf::schema(),
        Kind::Add => arith::AddF::schema(),
        Kind::Sub => arith::SubF::schema(),
        Kind::Mul => arith::MulF::schema(),
        Kind::Div => arith::DivF::schema(),
        Kind::MaxSigned => arith::MaximumF::schema(),
        Kind::MinSigned => arith::MinimumF::schema(),
        Kind::Powf => math::PowF::schema(),
        _ => return None,
    })
}

fn on_integers(kind: Kind, is_bit: bool) -> Option<&'static OpSchema> {
    Some(match kind {
        Kind::MaxSigned => arith::MaxSI::schema(),
        Kind::MinSigned => arith::MinSI::schema(),
        Kind::Add if is_bit => arith::OrI::schema(),
        Kind::Mul if is_bit => arith::AndI::schema(),
        _ if is_bit => return None,
        Kind::Add => arith::AddI::schema(),
        Kind::Sub => arith::SubI::schema(),
        Kind::Mul => arith::MulI::schema(),
        Kind::Div => arith::DivSI::schema(),
        Kind::DivUnsigned => arith::DivUI::schema(),
        Kind::MaxUnsigned => arith::MaxUI::schema(),
        Kind::MinUnsigned => arith::MinUI::schema(),
        _ => return None,
    })
}
