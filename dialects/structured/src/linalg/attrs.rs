//! The enums of the dialect.

use opweave::prelude::*;

/// Whether the iterations of a loop depend on each other.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "linalg.iterator_type")]
pub enum IteratorType {
    /// Each writes other elements.
    Parallel,
    /// They add to the same elements.
    Reduction,
}

/// How an input becomes a number of the output's type.
#[derive(Enum, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[attr(name = "linalg.type_fn")]
pub enum TypeFn {
    /// Integers have a sign.
    #[default]
    CastSigned,
    /// Integers have none.
    CastUnsigned,
}

/// The sizes of Winograd's algorithm: how many outputs a tile has, and how wide the filter is.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(integer = 32)]
pub enum WinogradSizes {
    /// Two outputs, and a filter of three.
    #[attr(name = "F_2_3")]
    TwoByThree,
    /// Four outputs, and a filter of three.
    #[attr(name = "F_4_3")]
    FourByThree,
    /// Two outputs, and a filter of five.
    #[attr(name = "F_2_5")]
    TwoByFive,
}

macro_rules! functions {
    ($($(#[$doc:meta])* $group:ident = $name:literal, $arity:literal { $($case:ident: $meaning:literal,)* })*) => {
        $(
            $(#[$doc])*
            #[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
            #[attr(name = $name)]
            pub enum $group {
                $(#[doc = $meaning] $case,)*
            }
        )*

        /// A function of one, two or three elements.
        #[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[attr(name = "linalg.elementwise_kind")]
        pub enum ElementwiseKind {
            $($(#[doc = $meaning] $case,)*)*
        }

        impl ElementwiseKind {
            /// How many elements it takes.
            pub const fn arity(self) -> usize {
                match self {
                    $($(Self::$case)|* => $arity,)*
                }
            }
        }
    };
}

functions! {
    /// A function of one float.
    UnaryFn = "linalg.unary_fn", 1 {
        Exp: "e to its power.",
        Log: "Its natural logarithm.",
        Abs: "Its magnitude.",
        Ceil: "Rounded up.",
        Floor: "Rounded down.",
        Negf: "With the other sign.",
        Reciprocal: "One over it.",
        Round: "The nearest whole number, with ties away from zero.",
        Sqrt: "Its square root.",
        Rsqrt: "One over its square root.",
        Square: "Times itself.",
        Tanh: "Its hyperbolic tangent.",
        Erf: "The error function.",
    }
    /// A function of two numbers.
    BinaryFn = "linalg.binary_fn", 2 {
        Add: "Their sum.",
        Sub: "The first less the second.",
        Mul: "Their product.",
        Div: "The first over the second.",
        DivUnsigned: "The same for integers without a sign.",
        MaxSigned: "The greater.",
        MinSigned: "The lesser.",
        MaxUnsigned: "The greater of two integers without a sign.",
        MinUnsigned: "The lesser of two integers without a sign.",
        Powf: "The first float to the power of the second.",
    }
    /// A function of three elements.
    TernaryFn = "linalg.ternary_fn", 3 {
        Select: "The second if the first is true, and otherwise the third.",
    }
}
