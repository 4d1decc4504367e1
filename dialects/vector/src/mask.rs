//! Masking: an op that switches off lanes of the op inside it.

use opweave::prelude::*;
use opweave::text::RegionStyle;

/// An operation that applies a mask to another operation.
#[op_interface]
pub trait Masking<'ir> {
    /// Which lanes are on.
    fn mask(self) -> Value;

    /// The operation under the mask. An empty mask has none.
    fn maskable_op(self) -> Option<MaskableRef<'ir>>;

    /// What the lanes that are off hold in the result.
    fn passthru(self) -> Option<Value> {
        None
    }

    /// Whether there is a passthru.
    fn has_passthru(self) -> bool {
        self.passthru().is_some()
    }
}

/// An operation that can stand under a mask.
#[op_interface]
pub trait Maskable<'ir> {
    /// The type that its mask must have.
    fn expected_mask_type(self) -> Type;

    /// Whether a passthru can fill the lanes of its result that are off.
    fn supports_passthru(self) -> bool {
        false
    }

    /// The operation that masks it.
    fn masking_op(self) -> Option<MaskingRef<'ir>> {
        self.op().parent()?.cast()
    }

    /// Whether an operation masks it.
    fn is_masked(self) -> bool {
        self.masking_op().is_some()
    }
}

/// Runs the operation in its region on the lanes where `mask` is true.
///
/// ```mlir
/// func.func @f(%m: vector<4xi1>) {
///   vector.mask %m { vector.yield } : vector<4xi1>
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "vector.mask",
    traits(recursive_effects, no_region_arguments),
    verify,
    format = "$mask (`,` $passthru^)? custom<MaskedOp>($body) attr-dict `:` type($mask) `` custom<MaskResults>(type($results), type($passthru))"
)]
pub struct Mask {
    /// Which lanes are on.
    #[operand(VectorOf(I1))]
    pub mask: Value,
    /// What the lanes that are off hold in the result.
    #[operand]
    pub passthru: Option<Value>,
    /// The results of the masked operation.
    #[result]
    pub results: Vec<Type>,
    /// The masked operation, and a yield of its results.
    #[region(blocks = 1, terminator = Yield)]
    pub body: Region,
}

#[op_interface]
impl<'ir> Masking<'ir> for MaskRef<'ir> {
    fn mask(self) -> Value {
        self.mask()
    }

    fn maskable_op(self) -> Option<MaskableRef<'ir>> {
        self.body().entry()?.first_op()?.cast()
    }

    fn passthru(self) -> Option<Value> {
        self.passthru()
    }
}

impl Verify for MaskRef<'_> {
    fn verify_regions(self) -> VerifyResult {
        let ops: Vec<_> = self.body().ops().take(3).collect();
        let (masked, yielded) = match ops[..] {
            [end] => {
                return self.expect_types(
                    "the results",
                    self.results(),
                    "the values that it yields",
                    end.operands().types(),
                );
            }
            [masked, end] => (masked, end.operands()),
            _ => return Err(self.error("masks one operation at most")),
        };
        let maskable =
            self.maskable_op().ok_or_else(|| self.error(format_args!("cannot mask `{}`", masked.name())))?;
        ensure!(self, yielded == masked.results(), "must yield the results of the operation that it masks");
        self.expect_types("the results", self.results(), "those of the masked operation", yielded.types())?;
        let expected = maskable.expected_mask_type();
        ensure!(
            self,
            self.type_of(self.mask()) == expected,
            "needs a mask of `{}` for this operation",
            self.show(expected)
        );
        let Some(passthru) = self.passthru() else { return Ok(()) };
        ensure!(self, maskable.supports_passthru(), "cannot give a passthru to `{}`", masked.name());
        self.expect_types(
            "the results",
            self.results(),
            "the types of its passthru",
            [self.type_of(passthru)],
        )
    }
}

/// `{ op }`, which implies a yield of the op's results.
struct MaskedOp;

impl Directive<1> for MaskedOp {
    fn parse(p: &mut OpParser<'_, '_>, [body]: [Field; 1]) -> ParseResult {
        let (region, location) = (p.region(body, &[])?, p.location(p.op_start()));
        let lone = p
            .ir()
            .region(region)
            .only_block()
            .and_then(|block| block.last_op().filter(|op| !op.is::<Yield>()));
        if let Some((op, values)) = lone.map(|op| (op.id(), op.results().to_vec())) {
            let end = p.ir().create(Yield { values }, location);
            p.ir().move_after(end, op);
        }
        Ok(())
    }

    fn print(p: &mut Printer<'_>, op: OpRef<'_>, [body]: [Field; 1]) {
        let body = op.field_regions(body).at(0);
        let has_plain_yield = body.ops().skip(1).all(|end| end.discardable_attrs().is_empty());
        match body.ops().next().filter(|_| has_plain_yield) {
            Some(first) => p.text("{ ").operation_text(first).text(" }"),
            None => p.region(body, RegionStyle::FULL),
        };
    }
}

/// ` -> results`, if there are any. The passthru has the type of the first.
struct MaskResults;

impl Directive<2> for MaskResults {
    fn parse(p: &mut OpParser<'_, '_>, [results, passthru]: [Field; 2]) -> ParseResult {
        let types = if p.eat("->") { p.result_types()? } else { Vec::new() };
        types.first().inspect(|&&first| p.set_common_type(passthru, first));
        p.push_types(results, types);
        Ok(())
    }

    fn print(p: &mut Printer<'_>, op: OpRef<'_>, _: [Field; 2]) {
        if !op.results().is_empty() {
            p.text(" -> ").result_types(op.results().types());
        }
    }
}

/// Ends the region of a `vector.mask`, with its results.
///
/// ```mlir
/// func.func @f(%m: vector<4xi1>, %v: vector<4xf32>) {
///   %0 = vector.mask %m { vector.yield %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
///   return
/// }
/// ```
#[derive(Op, Default)]
#[op(
    name = "vector.yield",
    traits(pure, terminator, return_like),
    format = "attr-dict ($values^ `:` type($values))?"
)]
pub struct Yield {
    /// The results.
    #[operand]
    pub values: Vec<Value>,
}
