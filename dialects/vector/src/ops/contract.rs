//! The generalized matrix product.

use opweave::prelude::*;
use opweave::schema::Enumeration;
use opweave::types::Dims;
use smallvec::{SmallVec, smallvec};

use crate::CombiningKind;
use crate::shapes::{RankedVector, are_distinct_below, dims_of, element_type, expect_same_elements};

/// The part that a loop plays in a [`Contract`].
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "vector.iterator_type")]
pub enum IteratorType {
    /// Its iterations go to different lanes of the result.
    Parallel,
    /// Its iterations are combined.
    Reduction,
}

/// At each point of a nest of loops, multiplies a lane of `lhs` by one of `rhs` and combines that into `acc`.
///
/// ```mlir
/// %a = arith.constant dense<1> : vector<2x3xi8>
/// %b = arith.constant dense<2> : vector<3xi8>
/// %acc = arith.constant dense<0> : vector<2xi32>
/// %0 = vector.contract {
///   indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
///   iterator_types = ["parallel", "reduction"]
/// } %a, %b, %acc : vector<2x3xi8>, vector<3xi8> into vector<2xi32>
/// ```
#[derive(Op)]
#[op(name = "vector.contract", traits(pure, speculatable), verify, syntax)]
pub struct Contract {
    /// One factor.
    #[operand(RankedVector)]
    pub lhs: Value,
    /// The other.
    #[operand(RankedVector)]
    pub rhs: Value,
    /// The values to begin with. The factors are converted to its element type.
    #[operand]
    pub acc: Value,
    /// For each of the three operands, the loop that each of its dimensions follows.
    #[attr(name = "indexing_maps")]
    pub indexing_maps: ArrayOf<AffineMap>,
    /// One for each loop.
    #[attr(name = "iterator_types")]
    pub iterator_types: ArrayOf<IteratorType>,
    /// How the products are combined.
    #[attr(default)]
    pub kind: CombiningKind,
    /// Of the accumulator's type.
    #[result(same_as = acc)]
    pub result: Inferred,
}

impl<'ir> ContractRef<'ir> {
    /// The loop that each dimension of an operand follows: 0 is `lhs`, 1 is `rhs` and 2 is `acc`.
    pub fn loops_of(self, operand: usize) -> impl Iterator<Item = usize> + Clone + 'ir {
        let results = self.indexing_maps().get(operand).map_or(&[][..], |map| &map.results);
        results.iter().filter_map(|result| Some(result.as_dim()? as usize))
    }

    /// The extent of each loop, as the factors give it.
    pub fn loop_dims(self) -> Dims {
        let mut dims: Dims = smallvec![Dim::Dynamic; self.iterator_types().len()];
        for (operand, factor) in [self.lhs(), self.rhs()].into_iter().enumerate() {
            self.loops_of(operand).zip(dims_of(self.ir(), factor)).for_each(|(at, &dim)| dims[at] = dim);
        }
        dims
    }

    fn check_map(self, operand: usize, map: &AffineMap) -> VerifyResult {
        let (loops, rank) =
            (self.iterator_types().len(), dims_of(self.ir(), self.operands().at(operand)).len());
        ensure!(self, map.symbols == 0, "takes no symbols in map {operand}");
        ensure!(
            self,
            map.dims as usize == loops,
            "needs an input of map {operand} for each of {loops} loops"
        );
        ensure!(
            self,
            map.results.len() == rank,
            "needs a result of map {operand} for each of {rank} dimensions"
        );
        let picked = map.results.iter().map(|result| result.as_dim().map_or(-1, i64::from));
        ensure!(
            self,
            are_distinct_below(loops, picked),
            "needs distinct loops as the results of map {operand}"
        );
        Ok(())
    }
}

impl Verify for ContractRef<'_> {
    fn verify(self) -> VerifyResult {
        expect_same_elements(*self, self.lhs(), self.rhs())?;
        let element = element_type(self.ir(), self.lhs());
        ensure!(self, !element.is_integer() || element.is_signless_integer(), "needs signless integers");
        ensure!(self, self.indexing_maps().len() == 3, "needs an indexing map for each of its 3 operands");
        self.indexing_maps()
            .iter()
            .enumerate()
            .try_for_each(|(operand, map)| self.check_map(operand, map))?;

        let extents = self.loop_dims();
        ensure!(self, !extents.contains(&Dim::Dynamic), "has a loop that neither factor follows");
        let mut factors: SmallVec<[u8; 8]> = smallvec![0; extents.len()];
        self.loops_of(0).chain(self.loops_of(1)).for_each(|at| factors[at] += 1);
        let is_contracted = |&(kind, factors): &(_, u8)| kind == IteratorType::Reduction && factors == 2;
        let contracted = self.iterator_types().iter().zip(factors).filter(is_contracted).count();
        ensure!(self, contracted > 0, "needs a reduction loop that both factors follow");
        for (operand, value) in self.operands().iter().enumerate() {
            for (at, dim) in self.loops_of(operand).zip(dims_of(self.ir(), value)) {
                ensure!(self, extents[at] == *dim, "has operands that disagree on the extent of loop {at}");
            }
        }
        let is_vector = self.type_of(self.acc()).is::<VectorType>(self.ctx());
        ensure!(
            self,
            is_vector == (contracted < extents.len()),
            "needs a scalar accumulator exactly when all loops are contracted"
        );
        self.kind().check(*self, self.result())
    }
}

/// Reads a dictionary, or the alias of one.
fn parse_dictionary<'a>(p: &mut Parser<'a>) -> ParseResult<&'a [(Name, Attr)]> {
    let start = p.mark();
    let dictionary = p.attr()?.get::<DictionaryAttr>(p.ctx());
    Ok(&dictionary.ok_or_else(|| p.error_at(start, "expected a dictionary"))?.0)
}

impl OpSyntax for Contract {
    fn parse(p: &mut OpParser<'_, '_>) -> ParseResult {
        let (ctx, start) = (p.ctx(), p.mark());
        let mut attrs = parse_dictionary(p)?.to_vec();
        p.operand(Self::LHS)?;
        for field in [Self::RHS, Self::ACC] {
            p.expect(",")?;
            p.operand(field)?;
        }
        if p.peek("{") {
            attrs.extend(parse_dictionary(p)?);
            attrs.sort_by_key(|(name, _)| name.text(ctx));
        }
        if let Some(pair) = attrs.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(p.op_error(format_args!("has the attribute `{}` twice", pair[0].0.text(ctx))));
        }
        p.distribute_attrs(attrs)?;
        p.expect(":")?;
        p.field_type(Self::LHS)?;
        p.expect(",")?;
        p.field_type(Self::RHS)?;
        p.expect("into")?;
        p.field_type(Self::RESULT)?;

        // The text has strings where the op has enums.
        let named = |item: Attr| {
            let by_name = || IteratorType::from_name(str::from_utf8(String::view(ctx, item)?).ok()?);
            IteratorType::view(ctx, item).or_else(by_name)
        };
        let items = p.attr_of(Self::ITERATOR_TYPES).and_then(|attr| attr.get::<ArrayAttr>(ctx));
        let kinds: Option<ArrayOf<_>> = items.and_then(|items| items.0.iter().copied().map(named).collect());
        let wanted = "expected `iterator_types`, a list of \"parallel\" and \"reduction\"";
        let kinds = kinds.ok_or_else(|| p.error_at(start, wanted))?;
        p.set_attr(Self::ITERATOR_TYPES, kinds.to_attr(ctx));
        Ok(())
    }

    fn print(op: ContractRef<'_>, p: &mut Printer<'_>) {
        p.text(" {indexing_maps = ").field(*op, Self::INDEXING_MAPS);
        p.text(", iterator_types = [").list(op.iterator_types().iter(), |p, kind| p.string(kind.name()));
        p.text("], kind = ").attr(op.kind().to_attr(op.ctx())).text("} ").values(op.operands());
        p.attr_dict(*op, &[Self::INDEXING_MAPS.into(), Self::ITERATOR_TYPES.into(), Self::KIND.into()]);
        p.text(" : ").types(op.operands().types().take(2)).text(" into ").ty(op.type_of(op.result()));
    }
}
