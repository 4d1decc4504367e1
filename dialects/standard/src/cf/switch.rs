//! A branch with many ways to go.

use opweave::prelude::*;
use opweave::types::Signedness;

/// Goes to the block of the case that equals an integer, or else to a default block.
///
/// ```mlir
/// func.func @f(%x: i32) {
///   cf.switch %x : i32, [
///     default: ^done,
///     7: ^seven(%x : i32)
///   ]
/// ^seven(%y: i32):
///   return
/// ^done:
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "cf.switch",
    traits(pure, terminator),
    verify,
    format = "$flag `:` type($flag) `,` `[` `\n`
              custom<Cases>($default, $default_arguments, type($default_arguments),
                            $case_values, $cases, $case_arguments, type($case_arguments))
              `]` attr-dict"
)]
pub struct Switch {
    /// What decides.
    #[operand(Integer)]
    pub flag: Value,
    /// Where to go if no case fits.
    #[successor(operands = default_arguments)]
    pub default: Block,
    /// What to pass there.
    #[operand]
    pub default_arguments: Vec<Value>,
    /// A vector with the value of each case, unless there is no case.
    #[attr]
    pub case_values: Option<DenseElements>,
    /// Where to go in each case.
    #[successor(operands = case_arguments)]
    pub cases: Vec<Block>,
    /// What to pass in each case.
    #[operand(segments = "case_operand_segments")]
    pub case_arguments: Vec<Vec<Value>>,
}

impl Verify for SwitchRef<'_> {
    fn verify(self) -> VerifyResult {
        let values = self.case_values().map_or(0, DenseElements::len);
        ensure!(
            self,
            values == self.cases().len() as u64,
            "needs a value for each of its {} cases, but has {values}",
            self.cases().len()
        );
        let flag = self.type_of(self.flag());
        let case = self.case_values().map_or(flag, |values| values.ty().element(self.ctx()));
        ensure!(
            self,
            flag == case,
            "decides by `{}`, but its cases are `{}`",
            self.show(flag),
            self.show(case)
        );
        Ok(())
    }
}

#[derive(Directive)]
struct Cases {
    default: SuccessorField,
    default_arguments: OperandField<Vec<Value>>,
    values: AttrField<Option<DenseElements>>,
    blocks: SuccessorField<Vec<Block>>,
    arguments: OperandField<Vec<Vec<Value>>>,
}

impl DirectiveSyntax for Cases {
    fn parse(&self, p: &mut OpParser<'_, '_>) -> ParseResult {
        let (ctx, flag) = (p.ctx(), p.types_of(Switch::FLAG)[0]);
        let width = flag
            .int_width()
            .ok_or_else(|| p.op_error(format_args!("decides by an integer, not `{}`", ctx.show(flag))))?;
        p.expect("default")?;
        parse_target(p, self.default.into(), self.default_arguments.into())?;
        let mut values = Vec::new();
        while p.eat(",") {
            values.push(p.literal()?.to_int(p, Type::int(width))?);
            parse_target(p, self.blocks.into(), self.arguments.into())?;
            p.end_segment(self.arguments);
        }
        let ty = (!values.is_empty()).then(|| Type::vector(ctx, &[values.len() as i64], flag));
        p.set(self.values, ty.and_then(|ty| DenseElements::from_ints(ctx, ty, values)));
        Ok(())
    }

    fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>) {
        print_target(p.text("  default"), op.get(self.default), op.get(self.default_arguments));
        let Some(values) = op.get(self.values).and_then(DenseElements::ints) else { return };
        for ((value, block), arguments) in values.zip(op.get(self.blocks)).zip(op.get(self.arguments).iter())
        {
            // MLIR prints the bits unsigned, but reads only what fits an `i64`.
            let signedness = if value.width() < 64 { Signedness::Unsigned } else { Signedness::Signed };
            print_target(
                p.text(",").newline().text("  ").ap_int(&value, Type::integer(value.width(), signedness)),
                block,
                arguments,
            );
        }
        p.newline();
    }
}

fn parse_target(p: &mut OpParser<'_, '_>, block: Field, arguments: Field) -> ParseResult {
    p.expect(":")?;
    p.successor(block)?;
    if p.eat("(") {
        p.operands(arguments)?;
        p.expect(":")?;
        p.each_comma(|p| p.field_type(arguments).map(drop))?;
        p.expect(")")?;
        if p.operand_count(arguments) != p.types_of(arguments).len() {
            return Err(p.op_error("needs a type for each value that it passes"));
        }
    }
    Ok(())
}

fn print_target(p: &mut Printer<'_>, block: BlockRef<'_>, arguments: Values<'_>) {
    p.text(": ").successor(block);
    if !arguments.is_empty() {
        p.text("(").values(arguments).text(" : ").types(arguments.types()).text(")");
    }
}
