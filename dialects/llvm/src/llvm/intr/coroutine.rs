//! Functions that can be suspended and resumed.

use opweave::prelude::*;

use crate::llvm::table::ops;
use crate::llvm::*;

ops! {
    family [] (format = "operands attr-dict `:` functional-type(operands, results)")
    example ("%n: i32, %p: !llvm.ptr", "%0 = ", " %n, %p, %p, %p : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.token") {
        alignment: Value = operand(I32), "That of the memory for its frame.";
        promise: Value = operand(Pointer), "The variable that it shares with its caller, or null.";
        coroutine: Value = operand(Pointer), "Null; LLVM puts the function here.";
        parts: Value = operand(Pointer), "Null; LLVM puts the functions that it is split into here.";
        result: Type = result(LlvmType), "A token.";
    } {
        /// Makes its function a coroutine, and stands for that.
        CoroId = "llvm.intr.coro.id";
    }

    family [] (format = "attr-dict `:` type($result)") example ("", "%0 = ", " : i64") {
        result: Type = result(LlvmType), "In bytes.";
    } {
        /// The alignment of the coroutine's frame.
        CoroAlign = "llvm.intr.coro.align";
        /// The size of the coroutine's frame.
        CoroSize = "llvm.intr.coro.size";
    }

    family [] (format = "operands attr-dict `:` functional-type(operands, results)")
    example ("%id: !llvm.token, %p: !llvm.ptr", "%0 = ", " %id, %p : (!llvm.token, !llvm.ptr) -> !llvm.ptr") {
        coroutine: Value = operand(TokenType), "What `llvm.intr.coro.id` gave.";
        frame: Value = operand(Pointer), "The memory of the frame.";
        result: Type = result(LlvmType), "A pointer.";
    } {
        /// Sets up the frame, and gives the coroutine's handle.
        CoroBegin = "llvm.intr.coro.begin";
        /// The memory to free for a frame, or null if it was not allocated.
        CoroFree = "llvm.intr.coro.free";
    }

    family [] (format = "operands attr-dict `:` functional-type(operands, results)")
    example ("%h: !llvm.ptr", "%0 = ", " %h : (!llvm.ptr) -> !llvm.token") {
        handle: Value = operand(Pointer), "The coroutine.";
        result: Type = result(LlvmType), "A token for `llvm.intr.coro.suspend`.";
    } {
        /// Saves the state, after which the coroutine may be resumed.
        CoroSave = "llvm.intr.coro.save";
    }

    family [] (format = "$saved `,` $is_final attr-dict `:` type($result)")
    example ("%saved: !llvm.token, %last: i1", "%0 = ", " %saved, %last : i8") {
        saved: Value = operand(TokenType), "What `llvm.intr.coro.save` gave.";
        is_final: Value = operand(I1), "Whether it can only be destroyed from here.";
        result: Type = result(LlvmType), "-1 when it is suspended, 0 when it is resumed and 1 when it is destroyed.";
    } {
        /// Suspends the coroutine.
        CoroSuspend = "llvm.intr.coro.suspend";
    }

    family [] (format = "$handle attr-dict `:` type($handle)") example ("%h: !llvm.ptr", "", " %h : !llvm.ptr") {
        handle: Value = operand(Pointer), "The coroutine.";
    } {
        /// Lets a suspended coroutine go on.
        CoroResume = "llvm.intr.coro.resume";
    }

    family [] (format = "operands attr-dict `:` functional-type(operands, results)")
    example ("%h: !llvm.ptr, %c: i1, %none: !llvm.token", "%0 = ", " %h, %c, %none : (!llvm.ptr, i1, !llvm.token) -> !llvm.void") {
        handle: Value = operand(Pointer), "The coroutine.";
        unwinds: Value = operand(I1), "Whether an exception ends it.";
        returned: Value = operand(TokenType), "What it gives.";
        result: Type = result(LlvmType), "`void`.";
    } {
        /// Marks where control goes back to the caller or the resumer.
        CoroEnd = "llvm.intr.coro.end";
    }

    family [] (format = "operands attr-dict `:` functional-type(operands, results)")
    example ("%h: !llvm.ptr, %n: i32, %c: i1", "%0 = ", " %h, %n, %c : (!llvm.ptr, i32, i1) -> !llvm.ptr") {
        handle: Value = operand(Pointer), "The coroutine, or its promise.";
        alignment: Value = operand(I32), "That of the promise.";
        is_from_promise: Value = operand(I1), "Whether the promise is given.";
        result: Type = result(Pointer), "The other.";
    } {
        /// Finds a coroutine's promise from its handle, or the handle from the promise.
        CoroPromise = "llvm.intr.coro.promise";
    }
}
