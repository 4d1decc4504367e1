//! The members of structs and arrays, and the lanes of vectors.

use opweave::prelude::*;

use crate::llvm::table::ops;
use crate::llvm::*;

ops! {
    family [pure, speculatable] (
        verify,
        format = "$container `` $position attr-dict `:` type($container)
                  custom<MemberType>(type($result), ref(type($container)), ref($position))"
    )
    example ("%s: !llvm.struct<(i32, array<4 x f32>)>", "%0 = ", " %s[1, 3] : !llvm.struct<(i32, array<4 x f32>)>") {
        container: Value = operand(Aggregate), "The struct or the array.";
        position: Vec<i64> = attr, "An index for each level.";
        result: Type = result(LlvmType), "What lies there.";
    } {
        /// A member of a struct or an element of an array, at any depth.
        ExtractValue = "llvm.extractvalue";
    }

    family [pure, speculatable] (
        verify,
        format = "$value `,` $container `` $position attr-dict `:` type($container)
                  custom<MemberType>(type($value), ref(type($container)), ref($position))"
    )
    example ("%s: !llvm.struct<(i32, f32)>, %x: f32", "%0 = ", " %x, %s[1] : !llvm.struct<(i32, f32)>") {
        container: Value = operand(Aggregate), "The struct or the array.";
        value: Value = operand(FirstClass), "The new member.";
        position: Vec<i64> = attr, "An index for each level.";
        result: Inferred = result(same_as = container), "The changed copy.";
    } {
        /// A struct or an array with one member replaced.
        InsertValue = "llvm.insertvalue";
    }

    family [pure, speculatable] (format = "$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)")
    example ("%v: vector<4xf32>, %i: i32", "%0 = ", " %v[%i : i32] : vector<4xf32>") {
        vector: Value = operand(LlvmVector), "The vector.";
        position: Value = operand(SignlessInteger), "Which lane, as an unsigned number. One beyond the last gives poison.";
        result: Inferred = result(from(vector, element_of)), "That lane.";
    } {
        /// One lane of a vector.
        ExtractElement = "llvm.extractelement";
    }

    family [pure, speculatable] (format = "$value `,` $vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)")
    example ("%v: vector<4xf32>, %x: f32, %i: i32", "%0 = ", " %x, %v[%i : i32] : vector<4xf32>") {
        vector: Value = operand(LlvmVector), "The vector.";
        value: Value = operand(from(vector, element_of)), "The new lane.";
        position: Value = operand(SignlessInteger), "Which lane, as an unsigned number. One beyond the last gives poison.";
        result: Inferred = result(same_as = vector), "The changed copy.";
    } {
        /// A vector with one lane replaced.
        InsertElement = "llvm.insertelement";
    }

    family [pure, speculatable] (verify, format = "$first `,` $second $mask attr-dict `:` type($first) ` `")
    example ("%a: vector<2xf32>, %b: vector<2xf32>", "%0 = ", " %a, %b [0, 3, -1] : vector<2xf32>") {
        first: Value = operand(LlvmVector), "The lanes from 0 on.";
        second: Value = operand(same_as = first), "The lanes after those.";
        mask: Vec<i32> = attr, "For each lane of the result, which to take, or -1 for poison.";
        result: Inferred = result(infer = shuffled_type), "It has as many lanes as the mask.";
    } {
        /// Picks lanes from two vectors.
        ShuffleVector = "llvm.shufflevector";
    }
}

/// The type at `position` in a struct or an array.
pub fn type_at(ctx: &Context, container: Type, position: &[i64]) -> Result<Type, String> {
    position.iter().try_fold(container, |ty, &index| {
        member_type(ctx, ty, index)
            .ok_or_else(|| format!("asks for member {index} of `{}`, which has none such", ctx.show(ty)))
    })
}

fn check_member(op: OpRef<'_>, container: Value, position: &[i64], member: Value) -> VerifyResult {
    let expected = type_at(op.ctx(), op.type_of(container), position).map_err(|why| op.error(why))?;
    let ty = op.type_of(member);
    ensure!(op, ty == expected, "has `{}` for a member of type `{}`", op.show(ty), op.show(expected));
    Ok(())
}

impl Verify for ExtractValueRef<'_> {
    fn verify(self) -> VerifyResult {
        check_member(*self, self.container(), self.position(), self.result())
    }
}

impl Verify for InsertValueRef<'_> {
    fn verify(self) -> VerifyResult {
        check_member(*self, self.container(), self.position(), self.value())
    }
}

/// No text: the type of the member follows from the container's.
#[derive(Directive)]
struct MemberType {
    member: Field,
    container: OperandField,
    position: AttrField<Vec<i64>>,
}

impl DirectiveSyntax for MemberType {
    fn parse(&self, p: &mut OpParser<'_, '_>) -> ParseResult {
        let ctx = p.ctx();
        let position =
            p.attr_of(self.position).and_then(|attr| Vec::<i64>::view(ctx, attr)).unwrap_or_default();
        let ty = type_at(ctx, p.types_of(self.container)[0], position)
            .map_err(|why| p.error(format_args!("the op before this {why}")))?;
        p.push_type(self.member, ty);
        Ok(())
    }

    fn print(&self, _: &mut Printer<'_>, _: OpRef<'_>) {}
}

fn shuffled_type(op: ShuffleVectorRef<'_>) -> Result<Type, Diagnostic> {
    let (ctx, len) = (op.ctx(), op.mask().len() as i64);
    let (lanes, element) =
        lanes_of(ctx, op.type_of(op.first())).ok_or_else(|| op.error("shuffles only vectors"))?;
    ensure!(op, len > 0, "needs at least one lane in its mask");
    let dim = if lanes.is_scalable() { Dim::Scalable(len) } else { Dim::Fixed(len) };
    Ok(ctx.ty(VectorType { dims: [dim].into_iter().collect(), element }))
}

impl Verify for ShuffleVectorRef<'_> {
    fn verify(self) -> VerifyResult {
        let is_scalable = self.type_as::<VectorType>(self.first()).is_scalable();
        let is_splat = self.mask().iter().all(|&lane| lane == 0);
        ensure!(self, !is_scalable || is_splat, "can only repeat lane 0 of a scalable vector");
        Ok(())
    }
}
