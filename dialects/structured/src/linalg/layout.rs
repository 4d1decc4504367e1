//! Ops that only copy each element to other places.

use opweave::prelude::*;
use opweave::schema::ArrayView;

use super::simple::expect_dims_without;
use super::structured::structured;
use super::syntax::{Attributes, fields, parse_dims, print_dims};
use super::{Structured, Yield, maps};
use crate::shapes::{TensorOrMemRef, dims_of, is_permutation};

macro_rules! copies {
    ($($(#[$doc:meta])* $op:ident $view:ident = $name:literal -> $result:literal, $(#[$list_doc:meta])* $list:ident $key:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Op)]
        #[op(name = $name, traits(recursive_effects), syntax, verify)]
        pub struct $op {
            /// The elements.
            #[operand(TensorOrMemRef)]
            pub input: Value,
            /// What it fills.
            #[operand(TensorOrMemRef)]
            pub output: Value,
            $(#[$list_doc])*
            #[attr]
            pub $list: Vec<i64>,
            /// The filled tensor.
            #[result(AnyTensor, name = $result)]
            pub results: Vec<Type>,
            /// Yields the element of the input. See [`copying_body`].
            #[region(blocks = 1)]
            pub body: Region,
        }

        structured!($view => $op::OUTPUT);

        #[op_interface]
        impl<'ir> Pinning<'ir> for $view<'ir> {}

        impl OpSyntax for $op {
            fn parse(p: &mut OpParser<'_, '_>) -> ParseResult {
                let (fields, mut attributes) = (fields!(Self::INPUT, Self::OUTPUT, Self::RESULTS), Attributes::default());
                fields.parse(p, &mut attributes)?;
                fields.imply_results(p);
                parse_dims(p, stringify!($list), Self::$key)?;
                attributes.parse(p)?;
                p.distribute_attrs(attributes.0)?;
                let operands = p.operand_values(&[fields.inputs, fields.outputs])?;
                let location = p.location(p.op_start());
                let body = copying_body(p.ir(), &operands, location);
                p.push_region(Self::BODY, body);
                Ok(())
            }

            fn print(op: $view<'_>, p: &mut Printer<'_>) {
                print_dims(fields!(Self::INPUT, Self::OUTPUT, Self::RESULTS).print(p, *op), *op, stringify!($list), Self::$key);
            }

            fn can_print(op: $view<'_>) -> bool {
                only_copies(op.body())
            }
        }
    )*};
}

copies! {
    /// Copies its input with the dimensions in another order.
    ///
    /// ```mlir
    /// func.func @f(%m: tensor<2x3xf32>, %empty: tensor<3x2xf32>) {
    ///   %transposed = linalg.transpose ins(%m : tensor<2x3xf32>) outs(%empty : tensor<3x2xf32>) permutation = [1, 0]
    ///   return
    /// }
    /// ```
    Transpose TransposeRef = "linalg.transpose" -> "transposed",
    /// For each dimension of the output, that of the input.
    permutation PERMUTATION;

    /// Repeats its input along new dimensions.
    ///
    /// ```mlir
    /// func.func @f(%row: tensor<3xf32>, %empty: tensor<2x3xf32>) {
    ///   %broadcasted = linalg.broadcast ins(%row : tensor<3xf32>) outs(%empty : tensor<2x3xf32>) dimensions = [0]
    ///   return
    /// }
    /// ```
    Broadcast BroadcastRef = "linalg.broadcast" -> "broadcasted",
    /// The dimensions of the output that the input lacks.
    dimensions DIMENSIONS;
}

/// A body that takes an element of each operand, and yields the first.
pub fn copying_body(ir: &mut Ir<'_>, operands: &[Value], location: Location) -> Region {
    let region = ir.create_region();
    let block = ir.append_block(region, &[]);
    for &operand in operands {
        ir.add_argument(block, ir.type_of(operand).element(ir.ctx()), ir.value(operand).location());
    }
    let values = ir.block(block).arguments().first().into_iter().collect();
    Builder::at_end(ir, block).located(location).insert(Yield { values });
    region
}

pub(super) fn only_copies(body: RegionRef<'_>) -> bool {
    let end = body.ops().next().filter(|first| first.is::<Yield>() && first.discardable_attrs().is_empty());
    end.is_some_and(|end| end.operands().first() == body.arguments().first())
}

impl Verify for TransposeRef<'_> {
    fn verify(self) -> VerifyResult {
        let [input, output] = [self.input(), self.output()].map(|value| dims_of(self.ir(), value));
        let order = self.permutation();
        ensure!(
            self,
            order.len() == input.len() && is_permutation(order),
            "needs a permutation of the dimensions of its input"
        );
        let fits = order.iter().map(|&dim| &input[dim as usize]).eq(output);
        ensure!(self, fits, "needs an output with the dimensions of its input, in the given order");
        Ok(())
    }
}

#[op_interface]
impl<'ir> Structured<'ir> for TransposeRef<'ir> {
    fn indexing_maps(self) -> ArrayView<'ir, AffineMap> {
        let (ctx, order) = (self.ctx(), self.permutation());
        let source_of = |dim| order.iter().position(|&other| other == dim).unwrap_or(0) as u32;
        let make = || {
            vec![
                AffineMap::projection(order.len() as u32, (0..order.len() as i64).map(source_of)),
                maps::identity(order.len()),
            ]
        };
        maps::view(
            ctx,
            maps::implied(ctx, ("transpose", [self.field_attr(Transpose::PERMUTATION), None], [0; 2]), make),
        )
    }
}

impl Verify for BroadcastRef<'_> {
    fn verify(self) -> VerifyResult {
        expect_dims_without(*self, self.output(), self.dimensions(), self.input())
    }
}

#[op_interface]
impl<'ir> Structured<'ir> for BroadcastRef<'ir> {
    fn indexing_maps(self) -> ArrayView<'ir, AffineMap> {
        let (ctx, rank) = (self.ctx(), dims_of(self.ir(), self.output()).len());
        let key = ("broadcast", [self.field_attr(Broadcast::DIMENSIONS), None], [rank, 0]);
        maps::view(
            ctx,
            maps::implied(ctx, key, || vec![maps::without(rank, self.dimensions()), maps::identity(rank)]),
        )
    }
}
