//! Ops whose name implies their maps and their body.

mod body;
mod contractions;
mod convolutions;
mod definition;
mod elementwise;
mod matmul;

pub use body::Formula;
pub use contractions::*;
pub use convolutions::*;
pub use definition::Definition;
pub use elementwise::*;
pub use matmul::*;
use opweave::prelude::*;

/// An op whose name implies its body.
///
/// ```
/// use opweave::prelude::*;
/// use opweave_structured::linalg::{DIALECT, Matvec, Named};
/// use opweave_structured::tensor::Empty;
///
/// let ctx = Context::new(&[&DIALECT]);
/// let mut ir = Ir::new(&ctx);
/// let mut b = ir.builder();
/// let matrix = b.emit(Empty::of(&ctx, &[4.into(), 4.into()], Type::I8));
/// let vector = b.emit(Empty::of(&ctx, &[4.into()], Type::I32));
/// Matvec::new(vec![matrix, vector], vec![vector], vec![b.type_of(vector)]).insert(&mut b)?;
/// ir.verify()?;
/// assert!(ir.root().walk().any(|op| op.name() == "arith.extsi"));
/// # Ok::<(), Diagnostics>(())
/// ```
pub trait Named: OpDef {
    /// Inserts the op, and builds the body that it implies in the place of its `body`, which must be empty.
    ///
    /// # Errors
    /// If its elements cannot be computed so. Nothing is inserted then.
    fn insert(self, b: &mut Builder<'_, '_>) -> Result<Id<Self>, Diagnostic>;
}

/// Declares a named op with some more attributes, among which `cast` and `windows` name the fields of those meanings.
macro_rules! named_op {
    (
        $(#[$doc:meta])*
        $op:ident $view:ident = $name:literal, formula |$subject:pat_param| $formula:expr,
        cast $cast:expr, windows $windows:expr, { $($(#[$field_meta:meta])* $field:ident: $ty:ty,)* }
    ) => {
        $(#[$doc])*
        #[derive(Op)]
        #[op(name = $name, traits(recursive_effects), syntax, verify)]
        pub struct $op {
            /// What it reads.
            #[operand]
            pub inputs: Vec<Value>,
            /// What it fills.
            #[operand($crate::shapes::Shaped)]
            pub outputs: Vec<Value>,
            $($(#[$field_meta])* pub $field: $ty,)*
            /// The filled tensor.
            #[result($crate::shapes::RankedTensor)]
            pub results: Vec<Type>,
            /// What its name implies.
            #[region(blocks = 1, default)]
            pub body: Region,
        }

        impl $op {
            fn fields() -> $crate::linalg::named::definition::NamedFields {
                let operands = $crate::linalg::syntax::fields!(Self::INPUTS, Self::OUTPUTS, Self::RESULTS);
                $crate::linalg::named::definition::NamedFields { operands, body: Self::BODY.into(), cast: $cast, windows: $windows }
            }
        }

        impl $view<'_> {
            /// What its body computes.
            pub fn formula(self) -> $crate::linalg::Formula {
                let $subject = self;
                $formula
            }
        }

        impl $crate::linalg::Named for $op {
            fn insert(self, b: &mut Builder<'_, '_>) -> Result<Id<Self>, Diagnostic> {
                let op = b.insert(self);
                let formula = b.get(op).formula();
                Self::fields().fill_body(b, op.into(), formula).map(|()| op).inspect_err(|_| b.erase(op))
            }
        }

        $crate::linalg::structured::structured!($view => $op::OUTPUTS);

        /// Its text could not show a body that a pass has changed.
        #[op_interface]
        impl<'ir> Pinning<'ir> for $view<'ir> {}

        canonical_forms!($crate::linalg::canonical::look_through_casts::<$op>);
    };
}
use named_op;

/// Declares a named op whose maps and body a [`Definition`] gives.
macro_rules! defined_op {
    ($(#[$doc:meta])* $op:ident $view:ident = $name:literal, [$($loops:tt)*] $([$($subscripts:tt)*])*, $formula:expr, $($rest:tt)*) => {
        $crate::linalg::named::named_op! { $(#[$doc])* $op $view = $name, formula |_| $op::DEFINITION.formula, $($rest)* }

        impl $op {
            /// Its loops and its body.
            pub const DEFINITION: $crate::linalg::Definition = $crate::linalg::Definition {
                name: $name,
                loops: stringify!($($loops)*),
                subscripts: &[$(stringify!($($subscripts)*)),*],
                formula: $formula,
            };
        }

        impl Verify for $view<'_> {
            fn verify(self) -> VerifyResult {
                $op::DEFINITION.check(*self, $op::fields())
            }
        }

        #[op_interface]
        impl<'ir> $crate::linalg::Structured<'ir> for $view<'ir> {
            fn indexing_maps(self) -> opweave::schema::ArrayView<'ir, AffineMap> {
                $op::DEFINITION.maps_of(*self, $op::fields().windows_of(*self))
            }
        }

        impl OpSyntax for $op {
            fn parse(p: &mut OpParser<'_, '_>) -> ParseResult {
                Self::fields().parse(p, Self::DEFINITION.formula, Some(&Self::DEFINITION))
            }

            fn print(op: $view<'_>, p: &mut Printer<'_>) {
                Self::fields().print(p, *op, &[]);
            }

            fn can_print(op: $view<'_>) -> bool {
                Self::fields().has_implied_body(*op, op.formula())
            }
        }
    };
}
use defined_op;

/// The type of an operand with these subscripts, for an example.
macro_rules! example_type {
    ($($subscript:tt)*) => { concat!("tensor<", $($crate::linalg::named::dynamic_size!($subscript),)* "i32>") };
}
use example_type;

macro_rules! dynamic_size {
    ($subscript:tt) => {
        "?x"
    };
}
use dynamic_size;

/// Declares named ops from their subscripts. Each gets a description of its loops, and an example.
macro_rules! subscripted_ops {
    (windows $windows:expr, $fields:tt; $(
        $(#[$doc:meta])* $op:ident $view:ident = $name:literal,
        $formula:expr, [$($loops:tt)*]: [$($first:tt)*] $([$($input:tt)*])* -> [$($output:tt)*];
    )*) => {$(
        $crate::linalg::named::defined_op! {
            $(#[$doc])*
            #[doc = concat!(
                "\nOver the loops `", stringify!($($loops)*), "`: `[", stringify!($($first)*), "]", $(", [", stringify!($($input)*), "]",)*
                " -> [", stringify!($($output)*), "]`.\n\n```mlir\n",
                "!first = ", $crate::linalg::named::example_type!($($first)*), "\n",
                "!output = ", $crate::linalg::named::example_type!($($output)*), "\n",
                $crate::linalg::named::example!($name $([$($input)*])*), "\n```"
            )]
            $op $view = $name, [$($loops)*] [$($first)*] $([$($input)*])* [$($output)*], $formula,
            cast None, windows $windows, $fields
        }
    )*};
}
use subscripted_ops;

macro_rules! example {
    ($name:literal [$($second:tt)*] $($zero:tt $other_zero:tt)?) => {
        concat!(
            "!second = ", $crate::linalg::named::example_type!($($second)*), "\n",
            "func.func @f(%a: !first, %b: !second, %c: !output", $($crate::linalg::named::if_given!($zero, ", %zero: i32"),)? ") {\n",
            "  %0 = ", $name, " ins(%a, %b", $($crate::linalg::named::if_given!($zero, ", %zero, %zero"),)?
            " : !first, !second", $($crate::linalg::named::if_given!($zero, ", i32, i32"),)?
            ") outs(%c : !output) -> !output\n  return\n}"
        )
    };
}
use example;

macro_rules! if_given {
    ($given:tt, $text:literal) => {
        $text
    };
}
use if_given;
