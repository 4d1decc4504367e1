//! The instructions. A value is what one lane holds, and an `i1` is that lane's bit of a mask.

mod float;
mod integer;
mod lanes;
mod semantics;

pub use float::*;
pub use integer::*;
pub use lanes::*;
use opweave::prelude::*;

/// An op that is one line of assembly.
#[op_interface]
pub trait Instruction<'ir> {
    /// The line, in which each `$` stands for a register: those of the results, and then those of the operands.
    /// `$.l` is the low half of one, and a mask is written `$32` or `$64`.
    fn template(self) -> String;
}

constraint! {
    /// `f16`
    pub F16 = "`f16`", only |_| Type::F16;
    /// Two `f16` in one register.
    pub V2F16 = "`vector<2xf16>`", only |ctx| Type::vector(ctx, &[2], Type::F16);
    /// Two `f32` in a pair of registers.
    pub V2F32 = "`vector<2xf32>`", only |ctx| Type::vector(ctx, &[2], Type::F32);
    /// Two `i16` in one register.
    pub V2I16 = "`vector<2xi16>`", only |ctx| Type::vector(ctx, &[2], Type::int(16));
    /// Four `i8` in one register.
    pub V4I8 = "`vector<4xi8>`", only |ctx| Type::vector(ctx, &[4], Type::I8);
}

constraint! {
    /// What takes one vector register.
    pub Word: Type = "`i32`, `f32`, `f16`, `vector<2xf16>`, `vector<2xi16>` or `vector<4xi8>`", |ctx, ty| {
        [&I32 as &dyn Constraint, &F32, &F16, &V2F16, &V2I16, &V4I8].iter().any(|one| one.accepts(ctx, ty))
    };
}

/// The text of the type that an exact constraint stands for, for examples.
macro_rules! type_text {
    (I1) => {
        "i1"
    };
    (I32) => {
        "i32"
    };
    (F16) => {
        "f16"
    };
    (F32) => {
        "f32"
    };
    (V2F16) => {
        "vector<2xf16>"
    };
    (V2F32) => {
        "vector<2xf32>"
    };
    (V2I16) => {
        "vector<2xi16>"
    };
    (V4I8) => {
        "vector<4xi8>"
    };
}

/// Declares groups of instructions whose types are fixed. Those of a group share what they require.
macro_rules! instructions {
    ($(requires $control:expr => {$(
        $(#[$doc:meta])*
        $op:ident, $view:ident = $name:literal ($first:ident: $first_type:ident $(, $operand:ident: $operand_type:ident)*)
            -> $($result:ident: $result_type:ident),+ = $template:literal;
    )*})*) => {$($(
        $(#[$doc])*
        #[doc = concat!(
            "\n```mlir\nfunc.func @example(%", stringify!($first), ": ", $crate::instructions::type_text!($first_type),
            $(", %", stringify!($operand), ": ", $crate::instructions::type_text!($operand_type),)*
            ") {\n  ", $crate::instructions::instructions!(@names $($result)+), " = ", $name, " ",
            $crate::instructions::instructions!(@names $first $($operand)*), "\n  return\n}\n```"
        )]
        #[derive(Op)]
        #[op(name = $name, traits(pure), requires = $control, format = "operands attr-dict")]
        pub struct $op {
            /// An input.
            #[operand($first_type)]
            pub $first: Value,
            $(
                /// An input.
                #[operand($operand_type)]
                pub $operand: Value,
            )*
            $(
                /// An output.
                #[result($result_type, default)]
                pub $result: Inferred,
            )+
        }

        #[op_interface]
        impl<'ir> Instruction<'ir> for $view<'ir> {
            fn template(self) -> String {
                $template.into()
            }
        }
    )*)*};
    (@names $first:ident $($rest:ident)*) => {
        concat!("%", stringify!($first) $(, ", %", stringify!($rest))*)
    };
}

use {instructions, type_text};
