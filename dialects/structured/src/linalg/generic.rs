//! The op that spells its loops out, and the ops in its body.

use opweave::prelude::*;
use opweave::schema::{ArrayView, Enumeration};
use opweave::text::{ArgumentNames, ArrowTypes, RegionStyle};

use super::structured::{element_type, structured};
use super::syntax::{Attributes, Fields, fields};
use super::{IteratorType, Structured, StructuredRef};
use crate::shapes::{RankedTensor, Shaped};

/// Runs its body at each point of a nest of loops, on the elements that its maps choose.
///
/// ```mlir
/// func.func @row_sums(%m: tensor<4x8xf32>, %zeros: tensor<4xf32>) {
///   %0 = linalg.generic {
///       indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
///       iterator_types = ["parallel", "reduction"]}
///       ins(%m : tensor<4x8xf32>) outs(%zeros : tensor<4xf32>) {
///   ^bb0(%in: f32, %out: f32):
///     %sum = arith.addf %in, %out : f32
///     linalg.yield %sum : f32
///   } -> tensor<4xf32>
///   return
/// }
/// ```
#[derive(Op)]
#[op(name = "linalg.generic", traits(recursive_effects), syntax)]
pub struct Generic {
    /// The tensors, memrefs and scalars that it reads.
    #[operand]
    pub inputs: Vec<Value>,
    /// The tensors or memrefs that it fills.
    #[operand(Shaped)]
    pub outputs: Vec<Value>,
    /// For each operand, the map from a point to the indices of its element.
    #[attr]
    pub indexing_maps: ArrayOf<AffineMap>,
    /// The kind of each loop.
    #[attr]
    pub iterator_types: ArrayOf<IteratorType>,
    /// A note for readers.
    #[attr(default)]
    pub doc: Option<String>,
    /// The name of a function that does the same.
    #[attr(default)]
    pub library_call: Option<String>,
    /// The filled tensors.
    #[result(RankedTensor)]
    pub results: Vec<Type>,
    /// Takes an element of each operand, and yields one for each output.
    #[region(blocks = 1)]
    pub body: Region,
}

structured!(GenericRef => Generic::OUTPUTS);

#[op_interface]
impl<'ir> Structured<'ir> for GenericRef<'ir> {
    fn indexing_maps(self) -> ArrayView<'ir, AffineMap> {
        self.indexing_maps()
    }

    fn loop_count(self) -> usize {
        self.iterator_types().len()
    }

    fn iterator(self, dim: usize) -> IteratorType {
        self.iterator_types().get(dim).unwrap_or(IteratorType::Parallel)
    }
}

/// Implements the interfaces of an op whose body is written out. `$output` names the arguments for its destinations.
macro_rules! open_bodies {
    ($($view:ident: $output:literal;)*) => {$(
        #[op_interface]
        impl<'ir> ArgumentNames<'ir> for $view<'ir> {
            fn argument_name(self, _: BlockRef<'ir>, index: usize, name: &mut String) {
                name.push_str(if index < self.inputs().len() { "in" } else { $output });
            }
        }

        /// `linalg.index` means something else anywhere else, so it must neither move nor merge with one outside.
        #[op_interface]
        impl<'ir> Pinning<'ir> for $view<'ir> {
            fn pins(self, op: OpRef<'ir>) -> bool {
                op.is::<$crate::linalg::LoopIndex>()
            }
        }
    )*};
}
pub(super) use open_bodies;

open_bodies!(GenericRef: "out";);

impl Generic {
    fn fields() -> Fields {
        fields!(Self::INPUTS, Self::OUTPUTS, Self::RESULTS)
    }
}

/// The custom text has strings in the place of the attributes.
fn iterators_from_strings(p: &OpParser<'_, '_>, written: Attr) -> ParseResult<Attr> {
    let ctx = p.ctx();
    let kind = |&item: &Attr| {
        let named = || {
            IteratorType::CASES
                .iter()
                .find(|(_, name)| String::view(ctx, item).is_some_and(|text| text == name))
        };
        named().map(|&(kind, _)| kind).or_else(|| IteratorType::view(ctx, item))
    };
    let kinds =
        written.get::<ArrayAttr>(ctx).and_then(|items| items.0.iter().map(kind).collect::<Option<Vec<_>>>());
    let kinds = kinds
        .ok_or_else(|| p.op_error("needs `iterator_types` to be a list of \"parallel\" and \"reduction\""))?;
    Ok(ArrayOf(kinds).to_attr(ctx))
}

impl OpSyntax for Generic {
    fn parse(p: &mut OpParser<'_, '_>) -> ParseResult {
        let mut attributes = Attributes::default();
        attributes.parse_required(p)?;
        let kinds = attributes.0.iter_mut().find(|(name, _)| name.text(p.ctx()) == "iterator_types");
        let (_, kinds) = kinds.ok_or_else(|| p.op_error("needs `iterator_types`"))?;
        *kinds = iterators_from_strings(p, *kinds)?;
        Self::fields().parse(p, &mut attributes)?;
        if p.eat("attrs") {
            p.expect("=")?;
            attributes.parse(p)?;
        }
        p.distribute_attrs(attributes.0)?;
        p.region(Self::BODY, &[])?;
        ArrowTypes { values: Self::RESULTS.into() }.parse(p)
    }

    fn print(op: GenericRef<'_>, p: &mut Printer<'_>) {
        p.text(" {");
        op.field_attr(Self::DOC).map(|doc| p.named_attr("doc", doc).text(", "));
        p.text("indexing_maps = ").field(*op, Self::INDEXING_MAPS).text(", iterator_types = [");
        p.list(op.iterator_types().iter(), |p, kind| p.text("\"").text(kind.name()).text("\"")).text("]");
        op.field_attr(Self::LIBRARY_CALL).map(|function| p.text(", ").named_attr("library_call", function));
        Self::fields().print(p.text("}"), *op);
        if !op.discardable_attrs().is_empty() {
            p.text(" attrs = ")
                .dictionary(op.discardable_attrs().iter().map(|&(name, value)| (name.text(op.ctx()), value)));
        }
        p.text(" ").region(op.body(), RegionStyle::FULL);
        ArrowTypes { values: Self::RESULTS.into() }.print(p, *op);
    }
}

/// The structured op directly around `op`. `None` if that is unregistered.
fn structured_parent(op: OpRef<'_>) -> Result<Option<StructuredRef<'_>>, Diagnostic> {
    match op.parent().filter(|parent| parent.is_registered()).map(OpRef::cast) {
        Some(None) => Err(op.error("must be directly inside a `linalg` op with loops")),
        parent => Ok(parent.flatten()),
    }
}

/// Ends a body, with the new element of each destination.
///
/// ```mlir
/// func.func @f(%t: tensor<4xf32>) {
///   %mapped = linalg.map ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) (%in: f32, %init: f32) {
///     linalg.yield %in : f32
///   }
///   return
/// }
/// ```
#[derive(Op)]
#[op(name = "linalg.yield", traits(pure, speculatable, terminator, return_like), syntax, verify)]
pub struct Yield {
    /// The elements.
    #[operand]
    pub values: Vec<Value>,
}

impl Verify for YieldRef<'_> {
    fn verify(self) -> VerifyResult {
        let Some(parent) = structured_parent(*self)? else { return Ok(()) };
        let elements = parent.destinations().types().map(|ty| element_type(self.ctx(), ty));
        self.expect_types("the operands", self.values(), "the elements of the outputs", elements)
    }
}

impl OpSyntax for Yield {
    fn parse(p: &mut OpParser<'_, '_>) -> ParseResult {
        p.operands(Self::VALUES)?;
        p.attr_dict()?;
        if p.operand_count(Self::VALUES) > 0 {
            p.expect(":")?;
            p.field_types(Self::VALUES)?;
        }
        Ok(())
    }

    fn print(op: YieldRef<'_>, p: &mut Printer<'_>) {
        let [before, after] = if op.values().is_empty() { ["", ""] } else { [" ", " : "] };
        p.text(before).values(op.values()).attr_dict(*op, &[]).text(after).types(op.values().types());
    }
}

/// The variable of one loop of the op around it.
///
/// ```mlir
/// func.func @f(%t: tensor<4xindex>) {
///   %mapped = linalg.map outs(%t : tensor<4xindex>) (%init: index) {
///     %i = linalg.index 0 : index
///     linalg.yield %i : index
///   }
///   return
/// }
/// ```
#[derive(Op)]
#[op(name = "linalg.index", traits(pure, speculatable), verify, format = "$dim attr-dict `:` type($result)")]
pub struct LoopIndex {
    /// Which loop.
    #[attr(NonNegative)]
    pub dim: i64,
    /// Its variable, which counts from zero.
    #[result(Index, default)]
    pub result: Inferred,
}

impl Verify for LoopIndexRef<'_> {
    fn verify(self) -> VerifyResult {
        let Some(loops) = structured_parent(*self)?.map(StructuredRef::loop_count) else { return Ok(()) };
        ensure!(self, (self.dim() as u64) < loops as u64, "asks for loop {} of {loops}", self.dim());
        Ok(())
    }
}
