//! Products with sparse matrices. Most need a workspace, whose size another op tells.

use opweave::prelude::*;

use super::{DenseHandle, ProductHandle, ProductStep, SparseHandle, TransposeMode};
use crate::asynchronous::{Async, async_ops};

macro_rules! example {
    ($line:literal) => {
        crate::example!(
            "%s: !gpu.sparse.spmat_handle, %d: !gpu.sparse.dntensor_handle, %p: !gpu.sparse.spgemmop_handle,\n    %n: index, %w: memref<?xi8>",
            $line
        )
    };
}

/// Ops on `c` and the product of `a` and `b`. Each entry has the handles of those, the fields before and the fields
/// after them.
macro_rules! products {
    ($($(#[$meta:meta])* $op:ident($view:ident) {$($before:tt)*} [$a:ident, $b:ident, $c:ident] {$($after:tt)*} $(-> $results:tt)?)*) => {
        async_ops! {$(
            $(#[$meta])*
            $op($view) {
                $($before)*
                #[attr(name = "modeA", default)] mode_a: TransposeMode, "How the left factor enters.";
                #[operand($a)] a: Value, "The left factor.";
                #[operand($b)] b: Value, "The right factor.";
                #[operand($c)] c: Value, "What takes the product.";
                #[attr(name = "computeType")] compute_type: Type, "The type of the numbers that it is computed with.";
                $($after)*
            } $(-> $results)?
        )*}
    };
}

products! {
    /// The size of the workspace for a `gpu.spmv`.
    #[doc = example!("%bufferSz = gpu.spmv_buffer_size %s{TRANSPOSE}, %d, %d into f32")]
    #[op(name = "gpu.spmv_buffer_size")]
    #[op(format = "custom<Async>(type($token), $dependencies) $a (`{` ` ` `` $mode_a^ `}`)? `,` $b `,` $c
        attr-dict `into` $compute_type")]
    SpMvBufferSize(SpMvBufferSizeRef) {} [SparseHandle, DenseHandle, DenseHandle] {} -> {
        #[result(Index, name = "bufferSz", default)] bytes: Inferred, "The number of bytes.";
    }

    /// Multiplies a sparse matrix by a dense vector.
    #[doc = example!("gpu.spmv %s, %d, %d, %w : memref<?xi8> into f32")]
    #[op(name = "gpu.spmv")]
    #[op(format = "custom<Async>(type($token), $dependencies) $a (`{` ` ` `` $mode_a^ `}`)? `,` $b `,` $c `,` $workspace
        attr-dict `:` type($workspace) `into` $compute_type")]
    SpMv(SpMvRef) {} [SparseHandle, DenseHandle, DenseHandle] {
        #[operand(RankedMemRef)] workspace: Value, "Memory for the library to work in.";
    }

    /// The size of each workspace for a `gpu.spmm`.
    #[doc = example!("%bufferSzs = gpu.spmm_buffer_size %s, %d{TRANSPOSE}, %d : index into f32")]
    #[op(name = "gpu.spmm_buffer_size")]
    #[op(format = "custom<Async>(type($token), $dependencies) $a (`{` ` ` `` $mode_a^ `}`)? `,` $b (`{` ` ` `` $mode_b^ `}`)? `,` $c
        attr-dict `:` type($bytes) `into` $compute_type")]
    SpMmBufferSize(SpMmBufferSizeRef) {} [SparseHandle, DenseHandle, DenseHandle] {
        #[attr(name = "modeB", default)] mode_b: TransposeMode, "How the right factor enters.";
    } -> {
        #[result(Index, name = "bufferSzs")] bytes: Vec<Type>, "The numbers of bytes.";
    }

    /// Multiplies a sparse matrix by a dense one.
    #[doc = example!("gpu.spmm %s, %d, %d, %w : memref<?xi8> into f32")]
    #[op(name = "gpu.spmm")]
    #[op(format = "custom<Async>(type($token), $dependencies) $a (`{` ` ` `` $mode_a^ `}`)? `,` $b (`{` ` ` `` $mode_b^ `}`)? `,` $c
        `,` $workspaces attr-dict `:` type($workspaces) `into` $compute_type")]
    SpMm(SpMmRef) {} [SparseHandle, DenseHandle, DenseHandle] {
        #[attr(name = "modeB", default)] mode_b: TransposeMode, "How the right factor enters.";
        #[operand(RankedMemRef)] workspaces: Vec<Value>, "Memory for the library to work in.";
    }

    /// The size of the workspace for a `gpu.sddmm`.
    #[doc = example!("%bufferSz = gpu.sddmm_buffer_size %d, %d, %s into f32")]
    #[op(name = "gpu.sddmm_buffer_size")]
    #[op(format = "custom<Async>(type($token), $dependencies) $a (`{` ` ` `` $mode_a^ `}`)? `,` $b (`{` ` ` `` $mode_b^ `}`)? `,` $c
        attr-dict `into` $compute_type")]
    SddmmBufferSize(SddmmBufferSizeRef) {} [DenseHandle, DenseHandle, SparseHandle] {
        #[attr(name = "modeB", default)] mode_b: TransposeMode, "How the right factor enters.";
    } -> {
        #[result(Index, name = "bufferSz", default)] bytes: Inferred, "The number of bytes.";
    }

    /// Multiplies two dense matrices, but only for the elements that a sparse one stores.
    #[doc = example!("gpu.sddmm %d, %d, %s, %w : memref<?xi8> into f32")]
    #[op(name = "gpu.sddmm")]
    #[op(format = "custom<Async>(type($token), $dependencies) $a (`{` ` ` `` $mode_a^ `}`)? `,` $b (`{` ` ` `` $mode_b^ `}`)? `,` $c
        `,` $workspace attr-dict `:` type($workspace) `into` $compute_type")]
    Sddmm(SddmmRef) {} [DenseHandle, DenseHandle, SparseHandle] {
        #[attr(name = "modeB", default)] mode_b: TransposeMode, "How the right factor enters.";
        #[operand(RankedMemRef)] workspace: Value, "Memory for the library to work in.";
    }

    /// Takes a step in multiplying two sparse matrices. With a workspace of no bytes it only tells how many it needs.
    #[doc = example!("%bufferSzNew = gpu.spgemm_work_estimation_or_compute {COMPUTE} %s, %s, %s, %p, %n, %w : f32 into memref<?xi8>")]
    #[op(name = "gpu.spgemm_work_estimation_or_compute")]
    #[op(format = "custom<Async>(type($token), $dependencies) `{` ` ` `` $step `}`
        $a (`{` ` ` `` $mode_a^ `}`)? `,` $b (`{` ` ` `` $mode_b^ `}`)? `,` $c `,` $product `,` $bytes `,` $workspace
        attr-dict `:` $compute_type `into` type($workspace)")]
    SpGemmStep(SpGemmStepRef) {
        #[operand(ProductHandle)] product: Value, "What the library remembers between the steps.";
    } [SparseHandle, SparseHandle, SparseHandle] {
        #[attr(name = "modeB", default)] mode_b: TransposeMode, "How the right factor enters.";
        #[operand(Index)] bytes: Value, "The size of the workspace.";
        #[operand(RankedMemRef)] workspace: Value, "Memory for the library to work in.";
        #[attr(name = "kind")] step: ProductStep, "Which step it is.";
    } -> {
        #[result(Index, name = "bufferSzNew", default)] needed_bytes: Inferred, "The size of the workspace that the step needs.";
    }

    /// Writes the finished product of two sparse matrices to the arrays of the third.
    #[doc = example!("gpu.spgemm_copy %s, %s, %s, %p : f32")]
    #[op(name = "gpu.spgemm_copy")]
    #[op(format = "custom<Async>(type($token), $dependencies) $a (`{` ` ` `` $mode_a^ `}`)? `,` $b (`{` ` ` `` $mode_b^ `}`)? `,` $c
        `,` $product attr-dict `:` $compute_type")]
    SpGemmCopy(SpGemmCopyRef) {
        #[operand(ProductHandle)] product: Value, "What the library remembers of the steps.";
    } [SparseHandle, SparseHandle, SparseHandle] {
        #[attr(name = "modeB", default)] mode_b: TransposeMode, "How the right factor enters.";
    }
}
