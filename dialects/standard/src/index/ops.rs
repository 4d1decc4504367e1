//! The operations.

use opweave::prelude::*;
use opweave::schema::IndexAttr;
use opweave::text::ResultNames;

use crate::arith::IntPredicate;

macro_rules! binary {
    ($($(#[$doc:meta])* $op:ident = $name:literal $(, $traits:ident)*;)*) => {$(
        $(#[$doc])*
        #[doc = concat!("\n```mlir\n%idx6 = index.constant 6\n%0 = ", $name, " %idx6, %idx6\n```")]
        #[derive(Op)]
        #[op(name = $name, traits(pure $(, $traits)*), format = "$lhs `,` $rhs attr-dict")]
        pub struct $op {
            /// The left operand.
            #[operand(Index)]
            pub lhs: Value,
            /// The right operand.
            #[operand(Index)]
            pub rhs: Value,
            /// The result.
            #[result(Index, default)]
            pub result: Inferred,
        }
    )*};
}

binary! {
    /// The sum, which wraps.
    Add = "index.add", speculatable, commutative;
    /// The difference, which wraps.
    Sub = "index.sub", speculatable;
    /// The product, which wraps.
    Mul = "index.mul", speculatable, commutative;
    /// The signed quotient, rounded towards zero.
    DivS = "index.divs";
    /// The unsigned quotient, rounded down.
    DivU = "index.divu";
    /// The signed quotient, rounded up.
    CeilDivS = "index.ceildivs";
    /// The unsigned quotient, rounded up.
    CeilDivU = "index.ceildivu";
    /// The signed quotient, rounded down.
    FloorDivS = "index.floordivs";
    /// The signed remainder, which has the sign of the left operand.
    RemS = "index.rems";
    /// The unsigned remainder.
    RemU = "index.remu";
    /// The signed maximum.
    MaxS = "index.maxs", speculatable, commutative;
    /// The unsigned maximum.
    MaxU = "index.maxu", speculatable, commutative;
    /// The signed minimum.
    MinS = "index.mins", speculatable, commutative;
    /// The unsigned minimum.
    MinU = "index.minu", speculatable, commutative;
    /// Shifts left. Shifting by the width or more gives poison.
    Shl = "index.shl", speculatable;
    /// Shifts right, and repeats the top bit. Shifting by the width or more gives poison.
    ShrS = "index.shrs", speculatable;
    /// Shifts right, and fills with zeros. Shifting by the width or more gives poison.
    ShrU = "index.shru", speculatable;
    /// The bits that both operands have.
    And = "index.and", speculatable, commutative;
    /// The bits that either operand has.
    Or = "index.or", speculatable, commutative;
    /// The bits that exactly one operand has.
    Xor = "index.xor", speculatable, commutative;
}

macro_rules! casts {
    ($($(#[$doc:meta])* $op:ident = $name:literal;)*) => {$(
        $(#[$doc])*
        #[doc = concat!("\n```mlir\n%idx6 = index.constant 6\n%0 = ", $name, " %idx6 : index to i32\n```")]
        #[derive(Op)]
        #[op(
            name = $name,
            traits(pure, speculatable),
            checks(check_cast),
            format = "$input attr-dict `:` type($input) `to` type($output)"
        )]
        pub struct $op {
            /// The number.
            #[operand(IntOrIndex)]
            pub input: Value,
            /// An integer for an `index`, and the reverse.
            #[result(IntOrIndex)]
            pub output: Type,
        }
    )*};
}

casts! {
    /// Converts between `index` and an integer. It drops high bits, or repeats the top one.
    CastS = "index.casts";
    /// Converts between `index` and an integer. It drops high bits, or fills with zeros.
    CastU = "index.castu";
}

fn check_cast(op: OpRef<'_>) -> VerifyResult {
    let [from, to] = [op.operands().at(0), op.results().at(0)].map(|value| op.type_of(value));
    ensure!(
        op,
        (from == Type::INDEX) != (to == Type::INDEX),
        "needs `index` on exactly one side, but goes from `{}` to `{}`",
        op.show(from),
        op.show(to)
    );
    Ok(())
}

macro_rules! predicates {
    ($($(#[$doc:meta])* $case:ident,)*) => {
        /// How two indices are compared.
        #[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[attr(name = "index.cmp_predicate", bare)]
        pub enum Predicate {
            $($(#[$doc])* $case,)*
        }

        impl From<Predicate> for IntPredicate {
            fn from(predicate: Predicate) -> Self {
                match predicate {
                    $(Predicate::$case => Self::$case,)*
                }
            }
        }
    };
}

predicates! {
    /// Equal.
    Eq,
    /// Not equal.
    Ne,
    /// Less, signed.
    Slt,
    /// Less or equal, signed.
    Sle,
    /// Greater, signed.
    Sgt,
    /// Greater or equal, signed.
    Sge,
    /// Less, unsigned.
    Ult,
    /// Less or equal, unsigned.
    Ule,
    /// Greater, unsigned.
    Ugt,
    /// Greater or equal, unsigned.
    Uge,
}

/// Compares two indices.
///
/// ```mlir
/// %idx6 = index.constant 6
/// %0 = index.cmp ult(%idx6, %idx6)
/// ```
#[derive(Op)]
#[op(name = "index.cmp", traits(pure, speculatable), format = "$predicate `(` $lhs `,` $rhs `)` attr-dict")]
pub struct Cmp {
    /// How to compare.
    #[attr(name = "pred")]
    pub predicate: Predicate,
    /// The left operand.
    #[operand(Index)]
    pub lhs: Value,
    /// The right operand.
    #[operand(Index)]
    pub rhs: Value,
    /// Whether the comparison holds.
    #[result(I1, default)]
    pub result: Inferred,
}

/// The number of bits that `index` has on the target.
///
/// ```mlir
/// %0 = index.sizeof
/// ```
#[derive(Op)]
#[op(name = "index.sizeof", traits(pure, speculatable), format = "attr-dict")]
pub struct SizeOf {
    /// That number.
    #[result(Index, default)]
    pub result: Inferred,
}

/// An `index`. A target with fewer than 64 bits takes the low ones.
///
/// ```mlir
/// %idx-3 = index.constant -3
/// ```
#[derive(Op)]
#[op(name = "index.constant", traits(pure, constant), format = "attr-dict $value")]
pub struct Constant {
    /// The number.
    #[attr]
    pub value: IndexAttr,
    /// The same, as a value.
    #[result(Index, default)]
    pub result: Inferred,
}

/// `true` or `false`, which is what a comparison folds to.
///
/// ```mlir
/// %true = index.bool.constant true
/// ```
#[derive(Op)]
#[op(name = "index.bool.constant", traits(pure, constant), format = "attr-dict $value")]
pub struct BoolConstant {
    /// Which of the two.
    #[attr]
    pub value: bool,
    /// The same, as a value.
    #[result(I1, default)]
    pub result: Inferred,
}

#[op_interface]
impl<'ir> ResultNames<'ir> for ConstantRef<'ir> {
    fn result_name(self, _: usize, name: &mut String) {
        name.push_str(&format!("idx{}", self.value()));
    }
}

#[op_interface]
impl<'ir> ResultNames<'ir> for BoolConstantRef<'ir> {
    fn result_name(self, _: usize, name: &mut String) {
        name.push_str(if self.value() { "true" } else { "false" });
    }
}

pub(super) fn materialize(b: &mut Builder<'_, '_>, value: Attr, ty: Type) -> Option<Value> {
    match ty {
        Type::INDEX => IndexAttr::view(b.ctx(), value).map(|value| b.emit(Constant::new(IndexAttr(value)))),
        Type::I1 => bool::view(b.ctx(), value).map(|value| b.emit(BoolConstant::new(value))),
        _ => None,
    }
}
