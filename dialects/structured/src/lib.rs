//! MLIR's dialects for computing on whole arrays, with the text and the rules of MLIR 22.

pub mod affine;
pub mod bufferization;
mod destination;
pub mod linalg;
mod shapes;
pub mod tensor;

pub use destination::{DestinationStyle, DestinationStyleRef};
use opweave::Dialect;

/// All dialects of this crate.
pub static DIALECT: Dialect =
    Dialect::bundle(&[&affine::DIALECT, &bufferization::DIALECT, &linalg::DIALECT, &tensor::DIALECT]);

/// Implements `Fold` for each view.
macro_rules! folders {
    ($($view:ident => |$op:ident| $body:expr;)*) => {$(
        #[op_interface]
        impl<'ir> Fold<'ir> for $view<'ir> {
            fn fold(self) -> Option<Folded> {
                let $op = self;
                $body
            }
        }
    )*};
}
use folders;
