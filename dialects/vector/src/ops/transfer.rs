//! Reads and writes of a window of a memref or tensor, which may be permuted and may overhang the edge.

use opweave::attrs::AffineExpr;
use opweave::prelude::*;
use opweave::schema::ArrayView;
use opweave::types::ComplexType;
use smallvec::SmallVec;

use crate::shapes::{
    BUFFER, are_distinct_below, dims_of, element_type, expect_indices, expect_type, row_bits, vector_of,
};

/// What `vector.transfer_read` and `vector.transfer_write` have in common: a vector, and its window in a buffer.
#[derive(Clone, Copy)]
pub struct Transfer<'ir> {
    /// The operation.
    pub op: OpRef<'ir>,
    /// What is read or written.
    pub vector: Value,
    /// A memref or a tensor.
    pub base: Value,
    /// Where the window begins.
    pub indices: Values<'ir>,
    /// For each dimension of the window, the one of the base that it runs along, or 0 for none.
    pub map: &'ir AffineMap,
    /// For each dimension of the window, whether it is known to stay inside the base.
    pub in_bounds: ArrayView<'ir, bool>,
    /// The op's own mask.
    pub mask: Option<Value>,
}

/// Reads a window. Lanes that are off or outside the base hold the padding.
///
/// ```mlir
/// func.func @f(%m: memref<?x?xf32>, %i: index, %pad: f32) {
///   %0 = vector.transfer_read %m[%i, %i], %pad {permutation_map = affine_map<(r, c) -> (c, r)>}
///     : memref<?x?xf32>, vector<2x4xf32>
///   return
/// }
/// ```
#[derive(Op)]
#[op(name = "vector.transfer_read", verify, syntax)]
pub struct TransferRead {
    /// A memref or a tensor.
    #[operand(BUFFER, effects(read))]
    pub base: Value,
    /// Where the window begins.
    #[operand(Index)]
    pub indices: Vec<Value>,
    /// An element of the base.
    #[operand(from(base, element_of))]
    pub padding: Value,
    /// Which elements are read. Its dimensions are in the order of the base.
    #[operand(default)]
    pub mask: Option<Value>,
    /// For each dimension of the window, the one of the base that it runs along, or 0 to repeat.
    #[attr(name = "permutation_map")]
    pub permutation_map: AffineMap,
    /// For each dimension of the window, whether it is known to stay inside the base.
    #[attr(name = "in_bounds")]
    pub in_bounds: ArrayOf<bool>,
    /// The window.
    #[result(AnyVector)]
    pub result: Type,
}

/// Writes a window, but for the lanes that are off or outside the base.
///
/// ```mlir
/// func.func @f(%t: tensor<8xf32>, %i: index, %v: vector<4xf32>) {
///   %0 = vector.transfer_write %v, %t[%i] {in_bounds = [true]} : vector<4xf32>, tensor<8xf32>
///   return
/// }
/// ```
#[derive(Op)]
#[op(name = "vector.transfer_write", verify, syntax)]
pub struct TransferWrite {
    /// The window.
    #[operand(AnyVector)]
    pub value: Value,
    /// A memref or a tensor.
    #[operand(BUFFER, effects(write))]
    pub base: Value,
    /// Where the window begins.
    #[operand(Index)]
    pub indices: Vec<Value>,
    /// Which elements are written. Its dimensions are in the order of the base.
    #[operand(default)]
    pub mask: Option<Value>,
    /// For each dimension of the window, the one of the base that it runs along.
    #[attr(name = "permutation_map")]
    pub permutation_map: AffineMap,
    /// For each dimension of the window, whether it is known to stay inside the base.
    #[attr(name = "in_bounds")]
    pub in_bounds: ArrayOf<bool>,
    /// The changed tensor, if the base is one.
    #[result(default)]
    pub result: Option<Type>,
}

macro_rules! transfers {
    ($($view:ident $vector:ident)*) => {$(
        impl<'ir> $view<'ir> {
            /// What it has in common with the transfer in the other direction.
            pub fn transfer(self) -> Transfer<'ir> {
                Transfer {
                    op: *self,
                    vector: self.$vector(),
                    base: self.base(),
                    indices: self.indices(),
                    map: self.permutation_map(),
                    in_bounds: self.in_bounds(),
                    mask: self.mask(),
                }
            }
        }
    )*};
}

transfers!(TransferReadRef result TransferWriteRef value);

impl Transfer<'_> {
    /// The type that a mask must have.
    pub fn mask_type(self) -> Type {
        mask_type(self.op.ctx(), self.map, dims_of(self.op.ir(), self.vector))
    }

    /// Whether the elements of the base are vectors, which make up the trailing dimensions of the window.
    pub fn has_vector_elements(self) -> bool {
        element_type(self.op.ir(), self.base).is::<VectorType>(self.op.ctx())
    }

    fn verify(self) -> VerifyResult {
        let Self { op, map, .. } = self;
        let (ctx, vector, element) = (op.ctx(), op.type_of(self.vector), element_type(op.ir(), self.base));
        expect_indices(op, self.base, self.indices)?;
        let is_outdated = op.discardable_attrs().iter().any(|(name, _)| name.text(ctx) == "masked");
        ensure!(op, !is_outdated, "has the attribute `masked`, whose place `in_bounds` has taken");
        ensure!(op, !element.is::<MemRefType>(ctx), "cannot transfer memrefs");
        if let (Some(row), Some(unit)) = (row_bits(ctx, vector), row_bits(ctx, element)) {
            ensure!(
                op,
                row.is_multiple_of(unit),
                "has rows of {row} bits, which is no multiple of the {unit} of the base"
            );
        }
        let rank = window_rank(ctx, op.type_of(self.base), vector);
        let rank =
            rank.ok_or_else(|| op.error("needs a vector of at least the rank of the base's elements"))?;
        ensure!(op, map.results.len() == rank, "needs a map with a result for each of {rank} dimensions");
        ensure!(op, map.symbols == 0, "takes no symbols in its map");
        ensure!(op, map.dims as usize == self.indices.len(), "needs a map with an input for each index");
        let moving = map.results.iter().filter(|result| **result != AffineExpr::Constant(0));
        ensure!(
            op,
            are_distinct_below(
                self.indices.len(),
                moving.map(|result| result.as_dim().map_or(-1, i64::from))
            ),
            "needs a map whose results are 0 or distinct dimensions"
        );
        ensure!(op, self.in_bounds.len() == rank, "needs an `in_bounds` for each of {rank} dimensions");
        let Some(mask) = self.mask else { return Ok(()) };
        ensure!(op, !self.has_vector_elements(), "takes no mask when the elements of its base are vectors");
        expect_type(op, "a mask", mask, self.mask_type())
    }

    /// Prints from the mask to the colon. The map and `in_bounds` are left out where they are implied.
    fn print_options<'p, 'a>(
        self,
        p: &'p mut Printer<'a>,
        [map, in_bounds]: [Field; 2],
    ) -> &'p mut Printer<'a> {
        self.mask.map(|mask| p.text(", ").value(mask));
        let first = self.map.dims.checked_sub(self.map.results.len() as u32);
        let dims = || self.map.results.iter().map(AffineExpr::as_dim);
        let is_minor = first.is_some_and(|first| dims().eq((first..self.map.dims).map(Some)));
        let implied =
            [is_minor.then_some(map), self.in_bounds.iter().all(|known| !known).then_some(in_bounds)];
        p.attr_dict(self.op, &implied.into_iter().flatten().collect::<SmallVec<[_; 2]>>()).text(" : ")
    }
}

/// The number of dimensions of `vector` that do not belong to an element of `base`.
fn window_rank(ctx: &Context, base: Type, vector: Type) -> Option<usize> {
    let inner = base.element(ctx).get::<VectorType>(ctx).map_or(0, VectorType::rank);
    vector.dims(ctx)?.len().checked_sub(inner)
}

/// The dimensions of the window that move through the base, in the order of the base: those of a mask.
pub(crate) fn masked_dims(map: &AffineMap) -> SmallVec<[usize; 4]> {
    let mut moving: SmallVec<[usize; 4]> =
        (0..map.results.len()).filter(|&at| map.results[at].as_dim().is_some()).collect();
    moving.sort_by_key(|&at| map.results[at].as_dim());
    moving
}

fn mask_type(ctx: &Context, map: &AffineMap, window: &[Dim]) -> Type {
    let moving = masked_dims(map);
    let dims = moving.iter().filter_map(|&at| window.get(at).copied());
    // No mask has rank 0.
    vector_of(ctx, dims.chain(moving.is_empty().then_some(Dim::Fixed(1))), Type::I1)
}

/// Reads from the mask to the end, and fills in what the text leaves implied. Gives the type of the base.
fn parse_options(
    p: &mut OpParser<'_, '_>,
    [base, vector, mask, map, in_bounds]: [Field; 5],
    types: [Field; 2],
) -> ParseResult<Type> {
    let (ctx, mask_start) = (p.ctx(), p.mark());
    if p.eat(",") {
        p.operand(mask)?;
    }
    p.attr_dict()?;
    let start = p.mark();
    for (token, field) in [":", ","].into_iter().zip(types) {
        p.expect(token)?;
        p.field_type(field)?;
    }
    let [base, vector] = [base, vector].map(|field| p.types_of(field)[0]);
    let (true, Some(window)) = (BUFFER.accepts(ctx, base), vector.get::<VectorType>(ctx)) else {
        return Err(p.error_at(start, "expected a vector type, and a ranked memref or tensor type"));
    };
    if p.attr_of(map).is_none() {
        let rank = base.dims(ctx).unwrap_or_default().len();
        let first = window_rank(ctx, base, vector).and_then(|moving| rank.checked_sub(moving));
        let first = first.ok_or_else(|| p.error_at(start, "these ranks need a `permutation_map`"))?;
        p.set_attr(map, ctx.attr(AffineMap::projection(rank as u32, first as u32..rank as u32)));
    }
    let Some(map) = p.attr_of(map).and_then(|map| map.get::<AffineMap>(ctx)) else { return Ok(base) };
    if p.attr_of(in_bounds).is_none() {
        p.set_attr(in_bounds, Attr::array(ctx, map.results.iter().map(|_| Attr::FALSE)));
    }
    if p.operand_count(mask) > 0 {
        if base.element(ctx).is::<VectorType>(ctx) {
            return Err(
                p.error_at(mask_start, "a transfer takes no mask when the elements of its base are vectors")
            );
        }
        if map.results.len() != window.rank() {
            return Err(
                p.error_at(start, "a mask needs a map with a result for each dimension of the vector")
            );
        }
        p.push_type(mask, mask_type(ctx, map, &window.dims));
    }
    Ok(base)
}

fn parse_place(p: &mut OpParser<'_, '_>, base: impl Into<Field>, indices: impl Into<Field>) -> ParseResult {
    p.operand(base)?;
    p.expect("[")?;
    p.operands(indices)?;
    p.expect("]")
}

impl OpSyntax for TransferRead {
    fn parse(p: &mut OpParser<'_, '_>) -> ParseResult {
        parse_place(p, Self::BASE, Self::INDICES)?;
        p.expect(",")?;
        p.operand(Self::PADDING)?;
        let (base, vector) = (Self::BASE.into(), Self::RESULT.into());
        let fields = [base, vector, Self::MASK.into(), Self::PERMUTATION_MAP.into(), Self::IN_BOUNDS.into()];
        parse_options(p, fields, [base, vector]).map(drop)
    }

    fn print(op: TransferReadRef<'_>, p: &mut Printer<'_>) {
        p.text(" ").value(op.base()).text("[").values(op.indices()).text("], ").value(op.padding());
        op.transfer().print_options(p, [Self::PERMUTATION_MAP.into(), Self::IN_BOUNDS.into()]);
        p.types([op.type_of(op.base()), op.type_of(op.result())]);
    }
}

impl OpSyntax for TransferWrite {
    fn parse(p: &mut OpParser<'_, '_>) -> ParseResult {
        p.operand(Self::VALUE)?;
        p.expect(",")?;
        parse_place(p, Self::BASE, Self::INDICES)?;
        let (base, vector) = (Self::BASE.into(), Self::VALUE.into());
        let fields = [base, vector, Self::MASK.into(), Self::PERMUTATION_MAP.into(), Self::IN_BOUNDS.into()];
        let base = parse_options(p, fields, [vector, base])?;
        p.push_types(Self::RESULT, base.is::<TensorType>(p.ctx()).then_some(base));
        Ok(())
    }

    fn print(op: TransferWriteRef<'_>, p: &mut Printer<'_>) {
        p.text(" ").values([op.value(), op.base()]).text("[").values(op.indices()).text("]");
        op.transfer().print_options(p, [Self::PERMUTATION_MAP.into(), Self::IN_BOUNDS.into()]);
        p.types(op.operands().types().take(2));
    }
}

impl Verify for TransferReadRef<'_> {
    fn verify(self) -> VerifyResult {
        let is_complex = self.type_of(self.padding()).is::<ComplexType>(self.ctx());
        ensure!(self, !is_complex, "cannot pad a vector with a complex number");
        self.transfer().verify()
    }
}

impl Verify for TransferWriteRef<'_> {
    fn verify(self) -> VerifyResult {
        let tensor = Some(self.type_of(self.base())).filter(|base| base.is::<TensorType>(self.ctx()));
        self.expect_types("the results", self.results(), "the tensors that it writes", tensor)?;
        let repeats = self.permutation_map().results.contains(&AffineExpr::Constant(0));
        ensure!(self, !repeats, "cannot write several lanes to one place, as a 0 in its map would");
        self.transfer().verify()
    }
}
