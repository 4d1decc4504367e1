//! The ops that end a block, apart from those of exceptions.

use opweave::prelude::*;
use opweave::types::Signedness;

use crate::llvm::*;

/// Goes to a block.
///
/// ```mlir
/// llvm.func @f(%x: i32) -> i32 {
///   llvm.br ^next(%x : i32)
/// ^next(%y: i32):
///   llvm.return %y : i32
/// }
/// ```
#[derive(Op)]
#[op(
    name = "llvm.br",
    traits(pure, terminator),
    format = "$target (`(` $arguments^ `:` type($arguments) `)`)? attr-dict"
)]
pub struct Br {
    /// Where to go.
    #[successor(operands = arguments)]
    pub target: Block,
    /// What to pass to it.
    #[operand(LlvmType)]
    pub arguments: Vec<Value>,
    /// Hints for the loop that this closes.
    #[attr(default)]
    pub loop_annotation: Option<LoopAnnotation>,
}

/// Goes to one of two blocks.
///
/// ```mlir
/// llvm.func @f(%c: i1, %x: i32) -> i32 {
///   llvm.cond_br %c weights([9, 1]), ^likely(%x : i32), ^rare
/// ^rare:
///   llvm.return %x : i32
/// ^likely(%y: i32):
///   llvm.return %y : i32
/// }
/// ```
#[derive(Op)]
#[op(
    name = "llvm.cond_br",
    traits(pure, terminator),
    verify,
    format = "$condition (`weights` `(` $branch_weights^ `)`)? `,`
              $if_true (`(` $true_arguments^ `:` type($true_arguments) `)`)? `,`
              $if_false (`(` $false_arguments^ `:` type($false_arguments) `)`)? attr-dict"
)]
pub struct CondBr {
    /// What decides.
    #[operand(I1)]
    pub condition: Value,
    /// Where to go if it is true.
    #[successor(operands = true_arguments)]
    pub if_true: Block,
    /// What to pass there.
    #[operand(LlvmType)]
    pub true_arguments: Vec<Value>,
    /// Where to go if it is false.
    #[successor(operands = false_arguments)]
    pub if_false: Block,
    /// What to pass there.
    #[operand(LlvmType)]
    pub false_arguments: Vec<Value>,
    /// How often each way is taken, in proportion.
    #[attr(default)]
    pub branch_weights: Option<Vec<i32>>,
    /// Hints for the loop that this closes.
    #[attr(default)]
    pub loop_annotation: Option<LoopAnnotation>,
}

impl Verify for CondBrRef<'_> {
    fn verify(self) -> VerifyResult {
        check_weights(*self, self.branch_weights())
    }
}

pub(super) fn check_weights(op: OpRef<'_>, weights: Option<&[i64]>) -> VerifyResult {
    let Some(weights @ [_, ..]) = weights else { return Ok(()) };
    let successors = op.successors().len();
    ensure!(op, weights.len() == successors, "needs a weight for each of its {successors} successors");
    ensure!(op, weights.iter().any(|&weight| weight != 0), "needs a weight that is not zero");
    Ok(())
}

/// Goes to the block of the case that equals an integer, or else to a default block.
///
/// ```mlir
/// llvm.func @f(%x: i32) {
///   llvm.switch %x : i32, ^done [
///     7: ^seven(%x : i32)
///   ]
/// ^seven(%y: i32):
///   llvm.return
/// ^done:
///   llvm.return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "llvm.switch",
    traits(pure, terminator),
    verify,
    format = "$flag `:` type($flag) `,` $default (`(` $default_arguments^ `:` type($default_arguments) `)`)?
              custom<Cases>($case_values, $cases, $case_arguments, type($case_arguments)) attr-dict"
)]
pub struct Switch {
    /// What decides.
    #[operand(SignlessInteger)]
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
    /// How often the default and each case is taken, in proportion.
    #[attr(default)]
    pub branch_weights: Option<Vec<i32>>,
}

impl Verify for SwitchRef<'_> {
    fn verify(self) -> VerifyResult {
        let (values, cases) = (self.case_values().map_or(0, DenseElements::len), self.cases().len());
        ensure!(
            self,
            values == cases as u64,
            "needs a value for each of its {cases} cases, but has {values}"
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
        ensure!(self, self.branch_weights() != Some(&[]), "needs a weight for each of its successors");
        check_weights(*self, self.branch_weights())
    }
}

#[derive(Directive)]
struct Cases {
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
        let mut values = Vec::new();
        p.each_in("[", "]", |p| {
            // As in MLIR, a value wraps to the width of the flag.
            values.push(p.literal()?.to_int(p, Type::int(width.max(64)))?.resize_signed(width));
            p.expect(":")?;
            parse_target(p, self.blocks.into(), self.arguments.into())?;
            p.end_segment(self.arguments);
            Ok(())
        })?;
        let ty = (!values.is_empty()).then(|| Type::vector(ctx, &[values.len() as i64], flag));
        p.set(self.values, ty.and_then(|ty| DenseElements::from_ints(ctx, ty, values)));
        Ok(())
    }

    fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>) {
        let values = op.get(self.values).and_then(DenseElements::ints).into_iter().flatten();
        let targets = op.get(self.blocks).iter().zip(op.get(self.arguments).iter());
        p.text("[");
        for (index, (value, (block, arguments))) in values.zip(targets).enumerate() {
            p.text(if index == 0 { "" } else { "," }).newline().text("  ");
            print_target(
                p.ap_int(&value, Type::integer(value.width(), Signedness::Signed)).text(": "),
                block,
                arguments,
            );
        }
        p.newline().text("]");
    }
}

/// Reads `^block` or `^block(%a : i32)`.
pub(super) fn parse_target(p: &mut OpParser<'_, '_>, block: Field, arguments: Field) -> ParseResult {
    p.successor(block)?;
    if p.peek("(") { parse_typed_values(p, arguments) } else { Ok(()) }
}

/// Reads `()` or `(%a, %b : i32, f32)`, and adds them to a field.
pub(super) fn parse_typed_values(p: &mut OpParser<'_, '_>, field: Field) -> ParseResult {
    p.expect("(")?;
    if p.eat(")") {
        return Ok(());
    }
    p.operands(field)?;
    p.expect(":")?;
    p.each_comma(|p| p.field_type(field).map(drop))?;
    if p.operand_count(field) != p.types_of(field).len() {
        return Err(p.op_error("needs a type for each value that it passes"));
    }
    p.expect(")")
}

pub(super) fn print_target(p: &mut Printer<'_>, block: BlockRef<'_>, arguments: Values<'_>) {
    p.successor(block);
    if !arguments.is_empty() {
        p.text("(").values(arguments).text(" : ").types(arguments.types()).text(")");
    }
}

/// Goes to the block whose address a pointer holds.
///
/// ```mlir
/// llvm.func @f() {
///   %0 = llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr
///   llvm.indirectbr %0 : !llvm.ptr, [^marked]
/// ^marked:
///   llvm.blocktag <id = 1>
///   llvm.return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "llvm.indirectbr",
    traits(pure, terminator),
    format = "$address `:` type($address) `,` custom<Targets>($targets, $arguments, type($arguments)) attr-dict"
)]
pub struct IndirectBr {
    /// The address of one of the targets.
    #[operand(Pointer)]
    pub address: Value,
    /// All blocks that it may go to.
    #[successor(operands = arguments)]
    pub targets: Vec<Block>,
    /// What to pass to each.
    #[operand(segments = "indbr_operand_segments")]
    pub arguments: Vec<Vec<Value>>,
}

#[derive(Directive)]
struct Targets {
    blocks: SuccessorField<Vec<Block>>,
    arguments: OperandField<Vec<Vec<Value>>>,
}

impl DirectiveSyntax for Targets {
    fn parse(&self, p: &mut OpParser<'_, '_>) -> ParseResult {
        p.each_in("[", "]", |p| {
            parse_target(p, self.blocks.into(), self.arguments.into()).map(|()| p.end_segment(self.arguments))
        })
    }

    fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>) {
        p.text("[");
        for (index, (block, arguments)) in
            op.get(self.blocks).iter().zip(op.get(self.arguments).iter()).enumerate()
        {
            print_target(p.text(if index == 0 { "" } else { "," }).newline(), block, arguments);
        }
        if !op.get(self.blocks).is_empty() {
            p.newline();
        }
        p.text("]");
    }
}

/// Ends a block that is never reached.
///
/// ```mlir
/// llvm.func @f() {
///   llvm.unreachable
/// }
/// ```
#[derive(Op)]
#[op(name = "llvm.unreachable", traits(terminator), format = "attr-dict")]
pub struct Unreachable {}
