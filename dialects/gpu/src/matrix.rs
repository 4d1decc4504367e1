//! Small matrices that the lanes of a subgroup hold and multiply together.

use opweave::entity::{Child, Replacements};
use opweave::prelude::*;
use opweave::schema::{Enumeration, IndexAttr};
use opweave::text::Parameter;
use opweave::types::Signedness;

use crate::{Scalar, example};

/// The place of a matrix in `a * b + c`, which decides how its elements are spread over the lanes.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(integer = 32)]
pub enum MatrixRole {
    /// The left factor.
    #[attr(name = "AOp")]
    A,
    /// The right factor.
    #[attr(name = "BOp")]
    B,
    /// What is added, and the result.
    #[attr(name = "COp")]
    C,
}

/// A matrix that is spread over the lanes of a subgroup: `!gpu.mma_matrix<16x16xf16, "AOp">`.
#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "gpu.mma_matrix", syntax, verify = Self::verify)]
pub struct MmaMatrix {
    /// The number of rows.
    pub rows: i64,
    /// The number of columns.
    pub columns: i64,
    /// `si8`, `ui8`, an integer of 32 bits, `f16`, `f32` or `f64`.
    pub element: Type,
    /// What it is for.
    pub role: MatrixRole,
}

const SI8: Type = Type::integer(8, Signedness::Signed);
const UI8: Type = Type::integer(8, Signedness::Unsigned);

impl MmaMatrix {
    fn verify(&self, ctx: &Context) -> Result<(), String> {
        if self.element.int_width() == Some(32)
            || [SI8, UI8, Type::F16, Type::F32, Type::F64].contains(&self.element)
        {
            return Ok(());
        }
        Err(format!(
            "a matrix holds `si8`, `ui8`, `i32`, `f16`, `f32` or `f64`, not `{}`",
            ctx.show(self.element)
        ))
    }
}

impl Parameter for MmaMatrix {
    const ENDS_AT_BRACKET: bool = true;

    fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        let size = |p: &mut Parser<'_>| p.dimension().and_then(|size| p.dimension_separator().map(|()| size));
        p.enclosed("<", ">", |p| {
            let (rows, columns, element) = (size(p)?, size(p)?, p.ty()?);
            p.expect(",")?;
            if !p.peek("\"") {
                return Err(p.expected(r#"`"AOp"`, `"BOp"` or `"COp"`"#));
            }
            Ok(Self { rows, columns, element, role: Parameter::parse(p)? })
        })
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.text("<").integer(self.rows).text("x").integer(self.columns).text("x").ty(self.element);
        p.text(", ").string(self.role.name()).text(">");
    }

    fn children(&self, visit: &mut dyn FnMut(Child)) {
        self.element.children(visit);
    }

    fn replace_parts(&mut self, new: &mut Replacements<'_>) {
        self.element.replace_parts(new);
    }
}

fn matrix_element(ctx: &Context, ty: Type) -> Option<Type> {
    ty.get::<MmaMatrix>(ctx).map(|matrix| matrix.element)
}

fn is_matrix(ctx: &Context, ty: Type, role: MatrixRole, integers: &[Type]) -> bool {
    ty.get::<MmaMatrix>(ctx).is_some_and(|matrix| {
        matrix.role == role && (matrix.element.is_float() || integers.contains(&matrix.element))
    })
}

constraint! {
    LeftFactor: Type = r#"an `"AOp"` matrix of floats or bytes"#, |ctx, ty| is_matrix(ctx, ty, MatrixRole::A, &[SI8, UI8]);
    RightFactor: Type = r#"a `"BOp"` matrix of floats or bytes"#, |ctx, ty| is_matrix(ctx, ty, MatrixRole::B, &[SI8, UI8]);
    Sum: Type = r#"a `"COp"` matrix of floats or `i32`"#, |ctx, ty| is_matrix(ctx, ty, MatrixRole::C, &[Type::I32]);
    Storable: Type = r#"a `"COp"` matrix of floats, bytes or `i32`"#, |ctx, ty| {
        is_matrix(ctx, ty, MatrixRole::C, &[SI8, UI8, Type::I32])
    };
    Filler: Type = "`si8`, `ui8`, `i32`, `f16` or `f32`", |_, ty| [SI8, UI8, Type::I32, Type::F16, Type::F32].contains(&ty);
    Rows: Type = "a memref whose last stride is 1, of `i8`, `i32`, `f16`, `f32`, `f64` or vectors of rank 1 of those", |ctx, ty| {
        let Some(memref) = ty.get::<MemRefType>(ctx) else { return false };
        let number = match memref.element.get::<VectorType>(ctx) {
            Some(vector) if vector.rank() == 1 => vector.element,
            _ => memref.element,
        };
        let is_dense = |layout: opweave::types::Strides| layout.strides.last().is_none_or(|last| last.known() == Some(1));
        [Type::I8, Type::I32, Type::F16, Type::F32, Type::F64].contains(&number) && memref.strides(ctx).is_some_and(is_dense)
    };
}

/// Reads a matrix from memory.
#[doc = example!(
    "%m: memref<32x32xf16>, %i: index",
    r#"%0 = gpu.subgroup_mma_load_matrix %m[%i, %i] {leadDimension = 32 : index}"#,
    r#"    : memref<32x32xf16> -> !gpu.mma_matrix<16x16xf16, "AOp">"#
)]
#[derive(Op)]
#[op(name = "gpu.subgroup_mma_load_matrix", effects(read))]
#[op(format = "$memref `[` $indices `]` attr-dict `:` type($memref) `->` type($result)")]
pub struct MmaLoad {
    /// The memory.
    #[operand(Rows, effects(read))]
    pub memref: Value,
    /// Where the first element is.
    #[operand(Index)]
    pub indices: Vec<Value>,
    /// How many elements lie between the starts of two rows.
    #[attr(name = "leadDimension")]
    pub row_stride: IndexAttr,
    /// Whether the rows in memory are the matrix's columns.
    #[attr(unit)]
    pub transpose: bool,
    /// The matrix.
    #[result(MmaMatrix)]
    pub result: Type,
}

/// Writes a matrix to memory.
#[doc = example!(
    r#"%c: !gpu.mma_matrix<16x16xf16, "COp">, %m: memref<32x32xf16>, %i: index"#,
    r#"gpu.subgroup_mma_store_matrix %c, %m[%i, %i] {leadDimension = 32 : index}"#,
    r#"    : !gpu.mma_matrix<16x16xf16, "COp">, memref<32x32xf16>"#
)]
#[derive(Op)]
#[op(name = "gpu.subgroup_mma_store_matrix", effects(write))]
#[op(format = "$matrix `,` $memref `[` $indices `]` attr-dict `:` type($matrix) `,` type($memref)")]
pub struct MmaStore {
    /// The matrix.
    #[operand(Storable)]
    pub matrix: Value,
    /// The memory.
    #[operand(Rows, effects(write))]
    pub memref: Value,
    /// Where the first element goes.
    #[operand(Index)]
    pub indices: Vec<Value>,
    /// How many elements lie between the starts of two rows.
    #[attr(name = "leadDimension")]
    pub row_stride: IndexAttr,
    /// Whether the rows in memory are the matrix's columns.
    #[attr(unit)]
    pub transpose: bool,
}

/// `a * b + c`. All lanes of the subgroup must get here together, so like a shuffle it is said to read.
#[doc = example!(
    r#"%a: !gpu.mma_matrix<16x8xf16, "AOp">, %b: !gpu.mma_matrix<8x16xf16, "BOp">, %c: !gpu.mma_matrix<16x16xf32, "COp">"#,
    r#"%0 = gpu.subgroup_mma_compute %a, %b, %c"#,
    r#"    : !gpu.mma_matrix<16x8xf16, "AOp">, !gpu.mma_matrix<8x16xf16, "BOp"> -> !gpu.mma_matrix<16x16xf32, "COp">"#
)]
#[derive(Op)]
#[op(name = "gpu.subgroup_mma_compute", effects(read), verify)]
#[op(format = "$a `,` $b `,` $c attr-dict `:` type($a) `,` type($b) `->` type($result)")]
pub struct MmaCompute {
    /// The left factor.
    #[operand(LeftFactor)]
    pub a: Value,
    /// The right factor.
    #[operand(RightFactor)]
    pub b: Value,
    /// What is added.
    #[operand(Sum)]
    pub c: Value,
    /// Whether `a` was loaded with `transpose`.
    #[attr(unit)]
    pub a_transpose: bool,
    /// Whether `b` was loaded with `transpose`.
    #[attr(unit)]
    pub b_transpose: bool,
    /// Of the type of `c`.
    #[result(same_as = c)]
    pub result: Inferred,
}

impl Verify for MmaComputeRef<'_> {
    fn verify(self) -> VerifyResult {
        let [a, b, c] = [self.a(), self.b(), self.c()].map(|matrix| self.type_as::<MmaMatrix>(matrix));
        let shape = |matrix: &MmaMatrix| format!("{}x{}", matrix.rows, matrix.columns);
        ensure!(
            self,
            a.columns == b.rows && a.rows == c.rows && b.columns == c.columns,
            "cannot multiply {} by {} to get {}",
            shape(a),
            shape(b),
            shape(c)
        );
        Ok(())
    }
}

/// The matrix whose elements are all the same.
#[doc = example!("%x: f16", r#"%0 = gpu.subgroup_mma_constant_matrix %x : !gpu.mma_matrix<16x16xf16, "COp">"#)]
#[derive(Op)]
#[op(name = "gpu.subgroup_mma_constant_matrix", traits(pure, speculatable))]
#[op(format = "$value attr-dict `:` type($result)")]
pub struct MmaConstant {
    /// The element.
    #[operand(Filler, from(result, matrix_element))]
    pub value: Value,
    /// The matrix.
    #[result(MmaMatrix)]
    pub result: Type,
}

/// One of the elements that this lane holds. Which of the matrix's those are is up to the target.
#[doc = example!(
    r#"%m: !gpu.mma_matrix<16x16xf32, "COp">, %i: index"#,
    r#"%0 = gpu.subgroup_mma_extract_thread_local %m[%i] : !gpu.mma_matrix<16x16xf32, "COp"> -> f32"#
)]
#[derive(Op)]
#[op(name = "gpu.subgroup_mma_extract_thread_local", traits(pure))]
#[op(format = "$matrix `[` $indices `]` attr-dict `:` type($matrix) `->` type($result)")]
pub struct MmaExtract {
    /// The matrix.
    #[operand(MmaMatrix)]
    pub matrix: Value,
    /// The position among this lane's elements.
    #[operand(Index)]
    pub indices: Vec<Value>,
    /// The element.
    #[result(Scalar, from(matrix, matrix_element))]
    pub result: Inferred,
}

/// A matrix in which one of the elements that this lane holds is replaced.
#[doc = example!(
    r#"%x: f32, %m: !gpu.mma_matrix<16x16xf32, "COp">, %i: index"#,
    r#"%0 = gpu.subgroup_mma_insert_thread_local %x, %m[%i]"#,
    r#"    : f32, !gpu.mma_matrix<16x16xf32, "COp"> -> !gpu.mma_matrix<16x16xf32, "COp">"#
)]
#[derive(Op)]
#[op(name = "gpu.subgroup_mma_insert_thread_local", traits(pure))]
#[op(
    format = "$value `,` $matrix `[` $indices `]` attr-dict `:` type($value) `,` type($matrix) `->` type($result)"
)]
pub struct MmaInsert {
    /// The new element.
    #[operand(Scalar, from(matrix, matrix_element))]
    pub value: Value,
    /// The old matrix.
    #[operand(MmaMatrix)]
    pub matrix: Value,
    /// The position among this lane's elements.
    #[operand(Index)]
    pub indices: Vec<Value>,
    /// The new matrix.
    #[result(MmaMatrix)]
    pub result: Type,
}

/// What is done to each element of matrices.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "gpu.mma_element_wise", bare)]
pub enum MatrixFunction {
    /// The sum of floats.
    Addf,
    /// The product of floats.
    Mulf,
    /// The difference of floats.
    Subf,
    /// The greater float.
    Maxf,
    /// The lesser float.
    Minf,
    /// The quotient of floats.
    Divf,
    /// The sum of integers.
    Addi,
    /// The product of integers.
    Muli,
    /// The difference of integers.
    Subi,
    /// The signed quotient.
    Divs,
    /// The unsigned quotient.
    Divu,
    /// A float with the other sign.
    Negatef,
    /// An integer with the other sign.
    Negates,
    /// A float in a wider format.
    Extf,
}

/// Applies a function to matrices, element by element.
#[doc = example!(
    r#"%m: !gpu.mma_matrix<16x16xf16, "COp">"#,
    r#"%0 = gpu.subgroup_mma_elementwise extf %m"#,
    r#"    : (!gpu.mma_matrix<16x16xf16, "COp">) -> !gpu.mma_matrix<16x16xf32, "COp">"#
)]
#[derive(Op)]
#[op(name = "gpu.subgroup_mma_elementwise", traits(pure))]
#[op(format = "` ` $function $matrices attr-dict `:` functional-type($matrices, $result)")]
pub struct MmaElementwise {
    /// The operands of the function.
    #[operand(MmaMatrix)]
    pub matrices: Vec<Value>,
    /// The function.
    #[attr(name = "opType")]
    pub function: MatrixFunction,
    /// Its results.
    #[result(MmaMatrix)]
    pub result: Type,
}
