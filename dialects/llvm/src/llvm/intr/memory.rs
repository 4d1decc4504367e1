//! Copying and filling memory, the stack, variadic arguments, and the bits of pointers.

use opweave::effects::{Effects, MemoryEffects};
use opweave::prelude::*;

use crate::llvm::table::ops;
use crate::llvm::*;

/// What describes the accesses of an intrinsic that copies or fills memory.
#[derive(Group, Default)]
pub struct Transfer {
    /// What it may alias.
    #[group]
    pub aliasing: Aliasing,
    /// The attributes of each argument, such as its alignment.
    #[attr]
    pub arg_attrs: Option<ArrayOf<DictionaryAttr>>,
    /// There is no result to have any.
    #[attr]
    pub res_attrs: Option<ArrayOf<DictionaryAttr>>,
}

ops! {
    family [] ()
    example ("%to: !llvm.ptr, %from: !llvm.ptr, %n: i64", "\"", "\"(%to, %from, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()") {
        target: Value = operand(Pointer), "Where to write.";
        source: Value = operand(Pointer), "Where to read.";
        len: Value = operand(SignlessInteger), "How many bytes.";
        volatile: bool = attr(name = "isVolatile"), "Whether it must happen as written.";
        transfer: Transfer = group(default), "What is known about its accesses.";
    } {
        /// Copies bytes between ranges that are the same or do not overlap.
        Memcpy = "llvm.intr.memcpy";
        /// Copies bytes between ranges that may overlap.
        Memmove = "llvm.intr.memmove";
    }

    family [] ()
    example ("%to: !llvm.ptr, %from: !llvm.ptr", "\"", "\"(%to, %from) <{isVolatile = false, len = 8 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()") {
        target: Value = operand(Pointer), "Where to write.";
        source: Value = operand(Pointer), "Where to read.";
        len: IntegerAttr = attr, "How many bytes.";
        volatile: bool = attr(name = "isVolatile"), "Whether it must happen as written.";
        transfer: Transfer = group(default), "What is known about its accesses.";
    } {
        /// Copies bytes like `llvm.intr.memcpy`, but never by a call.
        MemcpyInline = "llvm.intr.memcpy.inline";
    }

    family [] ()
    example ("%to: !llvm.ptr, %x: i8, %n: i64", "\"", "\"(%to, %x, %n) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()") {
        target: Value = operand(Pointer), "Where to write.";
        byte: Value = operand(I8), "What.";
        len: Value = operand(SignlessInteger), "How often.";
        volatile: bool = attr(name = "isVolatile"), "Whether it must happen as written.";
        transfer: Transfer = group(default), "What is known about its accesses.";
    } {
        /// Fills memory with one byte.
        Memset = "llvm.intr.memset";
    }

    family [] ()
    example ("%to: !llvm.ptr, %x: i8", "\"", "\"(%to, %x) <{isVolatile = false, len = 8 : i64}> : (!llvm.ptr, i8) -> ()") {
        target: Value = operand(Pointer), "Where to write.";
        byte: Value = operand(I8), "What.";
        len: IntegerAttr = attr, "How often.";
        volatile: bool = attr(name = "isVolatile"), "Whether it must happen as written.";
        transfer: Transfer = group(default), "What is known about its accesses.";
    } {
        /// Fills memory with one byte, but never by a call.
        MemsetInline = "llvm.intr.memset.inline";
    }

    family [] (format = "$address attr-dict `:` type($address)") example ("%p: !llvm.ptr", "", " %p : !llvm.ptr") {
        address: Value = operand(Pointer), "The memory.";
    } {
        /// Says that memory on the stack is used from here on, and holds nothing yet.
        LifetimeStart = "llvm.intr.lifetime.start";
        /// Says that memory on the stack is not used from here on.
        LifetimeEnd = "llvm.intr.lifetime.end";
        /// Frees what was taken from the stack since `llvm.intr.stacksave` gave this pointer.
        StackRestore = "llvm.intr.stackrestore";
        /// Sets up a list for the variadic arguments of the function.
        VaStart = "llvm.intr.vastart";
        /// Ends the use of a list of variadic arguments.
        VaEnd = "llvm.intr.vaend";
    }

    family [] (format = "$source `to` $target attr-dict `:` type(operands)")
    example ("%a: !llvm.ptr, %b: !llvm.ptr", "", " %a to %b : !llvm.ptr, !llvm.ptr") {
        target: Value = operand(Pointer), "The new list.";
        source: Value = operand(Pointer), "The old one.";
    } {
        /// Copies a list of variadic arguments, with its position.
        VaCopy = "llvm.intr.vacopy";
    }

    family [] (format = "attr-dict `:` type($result)") example ("", "%0 = ", " : !llvm.ptr") {
        result: Type = result(LlvmType), "For `llvm.intr.stackrestore`.";
    } {
        /// The present top of the stack.
        StackSave = "llvm.intr.stacksave";
    }

    family [] (format = "$size `,` $address attr-dict `:` type($address)")
    example ("%p: !llvm.ptr", "%0 = ", " 8, %p : !llvm.ptr") {
        size: i64 = attr, "How many bytes, or -1 for the whole object.";
        address: Value = operand(Pointer), "The memory.";
        result: Inferred = result(DefaultPointer), "For `llvm.intr.invariant.end`.";
    } {
        /// Says that memory does not change from here on.
        InvariantStart = "llvm.intr.invariant.start";
    }

    family [] (format = "$start `,` $size `,` $address attr-dict `:` type($address)")
    example ("%start: !llvm.ptr, %p: !llvm.ptr", "", " %start, 8, %p : !llvm.ptr") {
        start: Value = operand(DefaultPointer), "What `llvm.intr.invariant.start` gave.";
        size: i64 = attr, "How many bytes.";
        address: Value = operand(Pointer), "The memory.";
    } {
        /// Says that memory may change again.
        InvariantEnd = "llvm.intr.invariant.end";
    }

    family [] (format = "$address attr-dict `:` type($address)") example ("%p: !llvm.ptr", "%0 = ", " %p : !llvm.ptr") {
        address: Value = operand(Pointer), "A pointer.";
        result: Inferred = result(same_as = address), "The same address.";
    } {
        /// Begins a new invariant group for a pointer.
        LaunderInvariantGroup = "llvm.intr.launder.invariant.group";
        /// Takes a pointer out of its invariant group.
        StripInvariantGroup = "llvm.intr.strip.invariant.group";
    }

    family [pure] (format = "$address `,` $mask attr-dict `:` functional-type(operands, results)")
    example ("%p: !llvm.ptr, %m: i64", "%0 = ", " %p, %m : (!llvm.ptr, i64) -> !llvm.ptr") {
        address: Value = operand(POINTERS), "A pointer.";
        mask: Value = operand(OrLanes(Integer)), "The bits to keep.";
        result: Inferred = result(same_as = address), "It points into the same object.";
    } {
        /// Clears bits of a pointer.
        PtrMask = "llvm.intr.ptrmask";
    }

    family [pure] () example ("%p: !llvm.ptr", "%0 = \"", "\"(%p) : (!llvm.ptr) -> !llvm.ptr") {
        global: Value = operand(Pointer), "The address of a global that is `thread_local`.";
        result: Type = result(LlvmType), "A pointer.";
    } {
        /// The address of this thread's copy of a global.
        ThreadLocalAddress = "llvm.intr.threadlocal.address";
    }

    family [] () example ("%p: !llvm.ptr", "\"", "\"(%p) <{cache = 1 : i32, hint = 3 : i32, rw = 0 : i32}> : (!llvm.ptr) -> ()") {
        address: Value = operand(Pointer), "The memory.";
        rw: i32 = attr, "0 for reading, and 1 for writing.";
        hint: i32 = attr, "How long to keep it, from 0 to 3.";
        cache: i32 = attr, "0 for instructions, and 1 for data.";
    } {
        /// Asks for memory to be brought into a cache.
        Prefetch = "llvm.intr.prefetch";
    }
}

macro_rules! transfers {
    ($($view:ident $(reads $source:ident)?),*) => {$(
        #[op_interface]
        impl<'ir> MemoryEffects<'ir> for $view<'ir> {
            fn report_effects(self, report: &mut dyn FnMut(Effects, Option<Value>)) {
                $(report(Effects::READ, Some(self.$source()));)?
                report(Effects::WRITE, Some(self.target()));
                if self.volatile() {
                    report(Effects::READ | Effects::WRITE, None);
                }
            }
        }
    )*};
}

transfers!(MemcpyRef reads source, MemmoveRef reads source, MemcpyInlineRef reads source, MemsetRef, MemsetInlineRef);
