//! Making handles for what lies in a device's memory, and releasing them.

use opweave::prelude::*;

use super::{DenseHandle, ProductHandle, Pruning, SparseHandle};
use crate::asynchronous::{Async, async_ops};
use crate::example;

/// The formats with two arrays of indices, which each entry names and describes.
macro_rules! formats {
    ($($(#[$doc:meta])* $op:ident($view:ident) = $name:literal, $outer:literal, $inner:literal;)*) => {
        async_ops! {$(
            $(#[$doc])*
            #[doc = example!(
                "%n: index, %i: memref<?xindex>, %v: memref<?xf64>",
                concat!("%spmat = ", $name, " %n, %n, %n, %i, %i, %v : memref<?xindex>, memref<?xindex>, memref<?xf64>")
            )]
            #[op(name = $name)]
            #[op(format = "custom<Async>(type($token), $dependencies) $rows `,` $columns `,` $stored `,`
                $outer `,` $inner `,` $values attr-dict `:` type($outer) `,` type($inner) `,` type($values)")]
            $op($view) {
                #[operand(Index)] rows: Value, "The number of rows.";
                #[operand(Index)] columns: Value, "The number of columns.";
                #[operand(Index)] stored: Value, "The number of stored elements.";
                #[operand(RankedMemRef)] outer: Value, $outer;
                #[operand(RankedMemRef)] inner: Value, $inner;
                #[operand(RankedMemRef)] values: Value, "The stored elements.";
            } -> {
                #[result(SparseHandle, name = "spmat", default)] matrix: Inferred, "The handle.";
            }
        )*}
    };
}

formats! {
    /// A sparse matrix that lists the coordinates of its elements.
    CreateCoo(CreateCooRef) = "gpu.create_coo", "The row of each element.", "The column of each element.";
    /// A sparse matrix with compressed rows.
    CreateCsr(CreateCsrRef) = "gpu.create_csr", "Where each row begins.", "The column of each element.";
    /// A sparse matrix with compressed columns.
    CreateCsc(CreateCscRef) = "gpu.create_csc", "Where each column begins.", "The row of each element.";
}

macro_rules! releases {
    ($($(#[$doc:meta])* $op:ident($view:ident) = $name:literal, $handle:ident $parameter:literal;)*) => {
        async_ops! {$(
            $(#[$doc])*
            #[doc = example!($parameter, concat!($name, " %handle"))]
            #[op(name = $name, format = "custom<Async>(type($token), $dependencies) $handle attr-dict")]
            $op($view) {
                #[operand($handle)] handle: Value, "The handle.";
            }
        )*}
    };
}

releases! {
    /// Releases the handle of a dense vector or matrix, but not its memory.
    DestroyDense(DestroyDenseRef) = "gpu.destroy_dn_tensor", DenseHandle "%handle: !gpu.sparse.dntensor_handle";
    /// Releases the handle of a sparse matrix, but not its memory.
    DestroySparse(DestroySparseRef) = "gpu.destroy_sp_mat", SparseHandle "%handle: !gpu.sparse.spmat_handle";
    /// Releases the handle of a product.
    DestroyProduct(DestroyProductRef) = "gpu.spgemm_destroy_descr", ProductHandle "%handle: !gpu.sparse.spgemmop_handle";
}

async_ops! {
    /// A dense vector or matrix.
    #[doc = example!("%m: memref<?xf64>, %n: index", "%dnTensor = gpu.create_dn_tensor %m, %n, %n : index, index into memref<?xf64>")]
    #[op(name = "gpu.create_dn_tensor")]
    #[op(format = "custom<Async>(type($token), $dependencies) $memref `,` $sizes attr-dict `:` type($sizes) `into` type($memref)")]
    CreateDense(CreateDenseRef) {
        #[operand(RankedMemRef)] memref: Value, "Its elements.";
        #[operand(Index)] sizes: Vec<Value>, "The size of each dimension.";
    } -> {
        #[result(DenseHandle, name = "dnTensor", default)] tensor: Inferred, "The handle.";
    }

    /// A sparse matrix that lists the coordinates of its elements in one array.
    #[doc = example!(
        "%n: index, %i: memref<?xindex>, %v: memref<?xf64>",
        "%spmat = gpu.create_coo_aos %n, %n, %n, %i, %v : memref<?xindex>, memref<?xf64>"
    )]
    #[op(name = "gpu.create_coo_aos")]
    #[op(format = "custom<Async>(type($token), $dependencies) $rows `,` $columns `,` $stored `,`
        $coordinates `,` $values attr-dict `:` type($coordinates) `,` type($values)")]
    CreateCooAos(CreateCooAosRef) {
        #[operand(Index)] rows: Value, "The number of rows.";
        #[operand(Index)] columns: Value, "The number of columns.";
        #[operand(Index)] stored: Value, "The number of stored elements.";
        #[operand(RankedMemRef)] coordinates: Value, "The row and the column of each element, in turn.";
        #[operand(RankedMemRef)] values: Value, "The stored elements.";
    } -> {
        #[result(SparseHandle, name = "spmat", default)] matrix: Inferred, "The handle.";
    }

    /// A sparse matrix of dense blocks, with compressed rows of those.
    #[doc = example!(
        "%n: index, %i: memref<?xindex>, %v: memref<?xf64>",
        "%spmat = gpu.create_bsr %n, %n, %n, %n, %n, %i, %i, %v : memref<?xindex>, memref<?xindex>, memref<?xf64>"
    )]
    #[op(name = "gpu.create_bsr")]
    #[op(format = "custom<Async>(type($token), $dependencies) $rows `,` $columns `,` $stored `,` $height `,` $width `,`
        $outer `,` $inner `,` $values attr-dict `:` type($outer) `,` type($inner) `,` type($values)")]
    CreateBsr(CreateBsrRef) {
        #[operand(Index)] rows: Value, "The number of rows of blocks.";
        #[operand(Index)] columns: Value, "The number of columns of blocks.";
        #[operand(Index)] stored: Value, "The number of stored blocks.";
        #[operand(Index)] height: Value, "The number of rows in a block.";
        #[operand(Index)] width: Value, "The number of columns in a block.";
        #[operand(RankedMemRef)] outer: Value, "Where each row of blocks begins.";
        #[operand(RankedMemRef)] inner: Value, "The column of each block.";
        #[operand(RankedMemRef)] values: Value, "The elements of the stored blocks.";
    } -> {
        #[result(SparseHandle, name = "spmat", default)] matrix: Inferred, "The handle.";
    }

    /// A sparse matrix with two zeros in each four elements, from a dense one.
    #[doc = example!("%n: index, %m: memref<?xf16>", "%spMat = gpu.create_2to4_spmat {PRUNE_ONLY} %n, %n, %m : memref<?xf16>")]
    #[op(name = "gpu.create_2to4_spmat")]
    #[op(format = "custom<Async>(type($token), $dependencies) `{` ` ` `` $pruning `}` $rows `,` $columns `,` $memref
        attr-dict `:` type($memref)")]
    Create2To4(Create2To4Ref) {
        #[operand(Index)] rows: Value, "The number of rows.";
        #[operand(Index)] columns: Value, "The number of columns.";
        #[attr(name = "pruneFlag", default = Pruning::PruneAndCheck)] pruning: Pruning, "Where the zeros come from.";
        #[operand(RankedMemRef)] memref: Value, "The dense matrix.";
    } -> {
        #[result(SparseHandle, name = "spMat", default)] matrix: Inferred, "The handle.";
    }

    /// Begins a product of two sparse matrices.
    #[doc = example!("", "%desc = gpu.spgemm_create_descr")]
    #[op(name = "gpu.spgemm_create_descr", format = "custom<Async>(type($token), $dependencies) attr-dict")]
    CreateProduct(CreateProductRef) {} -> {
        #[result(ProductHandle, name = "desc", default)] product: Inferred, "The handle.";
    }

    /// The size of a sparse matrix.
    #[doc = example!("%s: !gpu.sparse.spmat_handle", "%rows, %cols, %nnz = gpu.spmat_get_size %s")]
    #[op(name = "gpu.spmat_get_size", format = "custom<Async>(type($token), $dependencies) $matrix attr-dict")]
    SparseSize(SparseSizeRef) {
        #[operand(SparseHandle)] matrix: Value, "The matrix.";
    } -> {
        #[result(Index, name = "rows", default)] rows: Inferred, "The number of rows.";
        #[result(Index, name = "cols", default)] columns: Inferred, "The number of columns.";
        #[result(Index, name = "nnz", default)] stored: Inferred, "The number of stored elements.";
    }

    /// Gives a matrix with compressed rows other arrays.
    #[doc = example!(
        "%s: !gpu.sparse.spmat_handle, %i: memref<?xindex>, %v: memref<?xf64>",
        "gpu.set_csr_pointers %s, %i, %i, %v : memref<?xindex>, memref<?xindex>, memref<?xf64>"
    )]
    #[op(name = "gpu.set_csr_pointers")]
    #[op(format = "custom<Async>(type($token), $dependencies) $matrix `,` $outer `,` $inner `,` $values
        attr-dict `:` type($outer) `,` type($inner) `,` type($values)")]
    SetCsrPointers(SetCsrPointersRef) {
        #[operand(SparseHandle)] matrix: Value, "The matrix.";
        #[operand(RankedMemRef)] outer: Value, "Where each row begins.";
        #[operand(RankedMemRef)] inner: Value, "The column of each element.";
        #[operand(RankedMemRef)] values: Value, "The stored elements.";
    }
}
