//! Sums of products. Each adds to its output, in whose type it computes.

use opweave::prelude::*;

use super::Formula::{MultiplyAdd, Quantized};
use super::subscripted_ops;

subscripted_ops! {
    windows None, {};
    /// The inner product of two vectors.
    Dot DotRef = "linalg.dot", MultiplyAdd, [k]: [k] [k] -> [];
    /// A matrix times a vector.
    Matvec MatvecRef = "linalg.matvec", MultiplyAdd, [m k]: [m k] [k] -> [m];
    /// A vector times a matrix.
    Vecmat VecmatRef = "linalg.vecmat", MultiplyAdd, [n k]: [k] [k n] -> [n];
    /// Each matrix of a batch times its vector.
    BatchMatvec BatchMatvecRef = "linalg.batch_matvec", MultiplyAdd, [b m k]: [b m k] [b k] -> [b m];
    /// Each vector of a batch times its matrix.
    BatchVecmat BatchVecmatRef = "linalg.batch_vecmat", MultiplyAdd, [b n k]: [b k] [b k n] -> [b n];
    /// A matrix of tiles times the transpose of another.
    Mmt4d Mmt4dRef = "linalg.mmt4d", MultiplyAdd, [m n k x y z]: [m k x z] [n k y z] -> [m n x y];
    /// For each of a batch, a matrix of tiles times the transpose of another.
    BatchMmt4d BatchMmt4dRef = "linalg.batch_mmt4d", MultiplyAdd, [b m n k x y z]: [b m k x z] [b n k y z] -> [b m n x y];
    /// The product of two matrices, each less its zero point.
    QuantizedMatmul QuantizedMatmulRef = "linalg.quantized_matmul", Quantized, [m n k]: [m k] [k n] [] [] -> [m n];
    /// For each of a batch, the product of two matrices, each less its zero point.
    QuantizedBatchMatmul QuantizedBatchMatmulRef = "linalg.quantized_batch_matmul",
        Quantized, [b m n k]: [b m k] [b k n] [] [] -> [b m n];
}
