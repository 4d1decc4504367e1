//! Ops with a body of their own, whose loops follow from their shapes.

use opweave::ir::OpState;
use opweave::prelude::*;
use opweave::schema::{ArrayView, Flags};
use opweave::text::{ArgumentNames, RegionStyle};
use opweave_standard::arith::FastMath;
use opweave_standard::shapes::kept;

use super::generic::open_bodies;
use super::structured::structured;
use super::syntax::{Attributes, Fields, fields, parse_dims, print_dims};
use super::{Structured, Yield, maps};
use crate::shapes::{TensorOrMemRef, dims_of};

/// Computes each element from the elements of its inputs at the same place.
///
/// ```mlir
/// func.func @f(%a: tensor<4xf32>, %b: tensor<4xf32>) {
///   %mapped = linalg.map { arith.addf } ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%a : tensor<4xf32>)
///   return
/// }
/// ```
#[derive(Op)]
#[op(name = "linalg.map", traits(recursive_effects), syntax, verify)]
pub struct Map {
    /// Tensors or memrefs in the shape of the output.
    #[operand(TensorOrMemRef)]
    pub inputs: Vec<Value>,
    /// What it fills.
    #[operand(TensorOrMemRef)]
    pub output: Value,
    /// The filled tensor.
    #[result(AnyTensor, name = "mapped")]
    pub results: Vec<Type>,
    /// Takes an element of each operand, and yields the new one.
    #[region(blocks = 1)]
    pub body: Region,
}

/// Checks that all of `values` have just the dimensions of `model`.
fn expect_same_dims(op: OpRef<'_>, values: Values<'_>, model: Value) -> VerifyResult {
    let Some(other) = values.iter().find(|&value| dims_of(op.ir(), value) != dims_of(op.ir(), model)) else {
        return Ok(());
    };
    let [other, model] = [other, model].map(|value| op.show(op.type_of(value)));
    Err(op.error(format_args!("needs `{other}` and `{model}` to have one shape")))
}

impl Verify for MapRef<'_> {
    fn verify(self) -> VerifyResult {
        expect_same_dims(*self, self.inputs(), self.output())
    }
}

structured!(MapRef => Map::OUTPUT);

#[op_interface]
impl<'ir> Structured<'ir> for MapRef<'ir> {
    fn indexing_maps(self) -> ArrayView<'ir, AffineMap> {
        let (ctx, rank, count) = (self.ctx(), dims_of(self.ir(), self.output()).len(), self.operands().len());
        maps::view(
            ctx,
            maps::implied(ctx, ("map", [None; 2], [rank, count]), || vec![maps::identity(rank); count]),
        )
    }
}

/// Combines the elements along some dimensions of each input into an output.
///
/// ```mlir
/// func.func @f(%m: tensor<4x8xf32>, %zeros: tensor<4xf32>) {
///   %reduced = linalg.reduce { arith.addf } ins(%m : tensor<4x8xf32>) outs(%zeros : tensor<4xf32>) dimensions = [1]
///   return
/// }
/// ```
#[derive(Op)]
#[op(name = "linalg.reduce", traits(recursive_effects, same_size_operands), syntax, verify)]
pub struct Reduce {
    /// Tensors or memrefs of one shape.
    #[operand(TensorOrMemRef, min = 1)]
    pub inputs: Vec<Value>,
    /// For each, the first values, in the other dimensions.
    #[operand(TensorOrMemRef)]
    pub outputs: Vec<Value>,
    /// The dimensions that go, in order.
    #[attr]
    pub dimensions: Vec<i64>,
    /// The filled tensors.
    #[result(AnyTensor, name = "reduced")]
    pub results: Vec<Type>,
    /// Takes an element of each input and each value so far, and yields the next values.
    #[region(blocks = 1)]
    pub body: Region,
}

impl Verify for ReduceRef<'_> {
    fn verify(self) -> VerifyResult {
        let [input, output] = [self.inputs().at(0), self.outputs().at(0)];
        expect_same_dims(*self, self.inputs(), input)?;
        expect_same_dims(*self, self.outputs(), output)?;
        ensure!(
            self,
            self.dimensions().is_sorted_by(|a, b| a < b),
            "needs each of its dimensions after the one before"
        );
        expect_dims_without(*self, input, self.dimensions(), output)
    }
}

/// Checks that `fewer` has the dimensions of `all` but those that are `left_out`.
pub(super) fn expect_dims_without(op: OpRef<'_>, all: Value, left_out: &[i64], fewer: Value) -> VerifyResult {
    let (dims, shown) = (dims_of(op.ir(), all), |value| op.show(op.type_of(value)));
    ensure!(
        op,
        crate::shapes::are_distinct_below(dims.len(), left_out),
        "needs distinct dimensions of `{}`",
        shown(all)
    );
    let flags: smallvec::SmallVec<[bool; 16]> =
        (0..dims.len() as i64).map(|dim| left_out.contains(&dim)).collect();
    let fits = kept(dims, &flags).eq(dims_of(op.ir(), fewer));
    ensure!(op, fits, "needs `{}` to be `{}` without the given dimensions", shown(fewer), shown(all));
    Ok(())
}

structured!(ReduceRef => Reduce::OUTPUTS);

#[op_interface]
impl<'ir> Structured<'ir> for ReduceRef<'ir> {
    fn indexing_maps(self) -> ArrayView<'ir, AffineMap> {
        let (ctx, count) = (self.ctx(), self.inputs().len());
        let rank = self.inputs().first().map_or(0, |input| dims_of(self.ir(), input).len());
        let key = ("reduce", [self.field_attr(Reduce::DIMENSIONS), None], [rank, count]);
        let make = || {
            [vec![maps::identity(rank); count], vec![maps::without(rank, self.dimensions()); count]].concat()
        };
        maps::view(ctx, maps::implied(ctx, key, make))
    }
}

open_bodies!(MapRef: "init"; ReduceRef: "init";);

/// How the one op of a body that is written as `{ name }` gets its operands.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    /// The element of each input.
    Inputs,
    /// The value so far, and then the element of the input.
    OutputFirst,
}

impl Order {
    fn operands(self, arguments: &[Value]) -> Vec<Value> {
        let Some((&output, inputs)) = arguments.split_last() else { return Vec::new() };
        (self == Self::OutputFirst).then_some(output).into_iter().chain(inputs.iter().copied()).collect()
    }

    /// The op that stands for the whole of `body`, if there is one.
    fn lone_op(self, body: RegionRef<'_>) -> Option<OpRef<'_>> {
        let op = body.ops().next()?;
        let end = op.next().filter(|end| end.is::<Yield>() && end.discardable_attrs().is_empty())?;
        let takes_arguments =
            !op.operands().is_empty() && op.operands().to_vec() == self.operands(&body.arguments().to_vec());
        let is_plain = op.regions().is_empty() && op.results().len() == 1 && op.is_registered();
        (takes_arguments && is_plain && end.operands() == op.results()).then_some(op)
    }
}

/// Reads `{ name {attributes} }`, if it comes next.
fn parse_lone_op(p: &mut OpParser<'_, '_>) -> ParseResult<Option<OpState>> {
    if !p.eat("{") {
        return Ok(None);
    }
    let (ctx, start, name) = (p.ctx(), p.mark(), p.keyword()?);
    let mut state = OpState::named(ctx, name)
        .map_err(|_| p.error_at(start, format_args!("there is no operation `{name}`")))?;
    let mut attributes = Attributes::default();
    attributes.parse(p)?;
    attributes.0.retain(|&(name, value)| {
        let is_declared = ctx.op_named(state.schema().name()).is_some();
        !is_declared || state.set_property(ctx, &name.text(ctx).to_string(), Some(value)).is_err()
    });
    (state.attributes, state.location) = (ctx.attr(DictionaryAttr(attributes.0)), p.location(p.op_start()));
    p.expect("}").map(|()| Some(state))
}

/// Builds the body around `lone`, or else reads `(arguments) { ops }`.
fn parse_body(
    p: &mut OpParser<'_, '_>,
    field: impl Into<Field>,
    fields: Fields,
    lone: Option<(OpState, Order)>,
) -> ParseResult {
    let Some((mut state, order)) = lone else {
        let mut arguments = Vec::new();
        if p.peek("(") {
            p.each_in("(", ")", |p| p.typed_argument(true).map(|argument| arguments.push(argument)))?;
        }
        return p.region(field, &arguments).map(drop);
    };
    let (types, region) = (fields.element_types(p), p.ir().create_region());
    let block = p.ir().append_block(region, &types);
    state.operands = order.operands(&p.ir().block(block).arguments().to_vec());
    state.result_types.extend(types.last());
    let mut b = Builder::at_end(p.ir(), block);
    let op = b.insert_op(&state);
    let values = b.op(op).results().to_vec();
    b.located(state.location).insert(Yield { values });
    p.push_region(field, region);
    Ok(())
}

fn print_lone_op(p: &mut Printer<'_>, op: OpRef<'_>) {
    let is_plain = |attr| Flags::<FastMath>::view(op.ctx(), attr) == Some(Flags::default());
    p.text(" { ")
        .text(op.schema().name())
        .dictionary(op.attrs().filter(|&(_, attr)| !is_plain(attr)))
        .text(" }");
}

fn print_body(p: &mut Printer<'_>, body: RegionRef<'_>) {
    p.indented(|p| {
        p.newline().text("(");
        p.list(body.arguments(), |p, argument| p.argument(body.ir().value(argument), Attr::EMPTY_DICTIONARY));
        p.text(") ").region(body, RegionStyle::BODY);
    });
}

impl OpSyntax for Map {
    fn parse(p: &mut OpParser<'_, '_>) -> ParseResult {
        let (lone, mut attributes) = (parse_lone_op(p)?, Attributes::default());
        let fields = fields!(Self::INPUTS, Self::OUTPUT, Self::RESULTS);
        fields.parse(p, &mut attributes)?;
        fields.imply_results(p);
        attributes.parse(p)?;
        p.distribute_attrs(attributes.0)?;
        parse_body(p, Self::BODY, fields, lone.map(|state| (state, Order::Inputs)))
    }

    fn print(op: MapRef<'_>, p: &mut Printer<'_>) {
        let lone = Order::Inputs.lone_op(op.body()).inspect(|&lone| print_lone_op(p, lone));
        fields!(Self::INPUTS, Self::OUTPUT, Self::RESULTS).print(p, *op).attr_dict(*op, &[]);
        if lone.is_none() {
            print_body(p, op.body());
        }
    }
}

impl OpSyntax for Reduce {
    fn parse(p: &mut OpParser<'_, '_>) -> ParseResult {
        let (lone, mut attributes) = (parse_lone_op(p)?, Attributes::default());
        let fields = fields!(Self::INPUTS, Self::OUTPUTS, Self::RESULTS);
        fields.parse(p, &mut attributes)?;
        fields.imply_results(p);
        parse_dims(p, "dimensions", Self::DIMENSIONS)?;
        attributes.parse(p)?;
        p.distribute_attrs(attributes.0)?;
        parse_body(p, Self::BODY, fields, lone.map(|state| (state, Order::OutputFirst)))
    }

    fn print(op: ReduceRef<'_>, p: &mut Printer<'_>) {
        let lone = Order::OutputFirst.lone_op(op.body()).inspect(|&lone| print_lone_op(p, lone));
        print_dims(
            fields!(Self::INPUTS, Self::OUTPUTS, Self::RESULTS).print(p, *op),
            *op,
            "dimensions",
            Self::DIMENSIONS,
        );
        if lone.is_none() {
            print_body(p, op.body());
        }
    }
}
