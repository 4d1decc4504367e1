//! The keywords and flags of instructions and globals.

use opweave::prelude::*;

use crate::llvm::table::enums;

enums! {
    /// Which overflows make the result of an integer operation poison.
    Overflow(name = "llvm.overflow", flags = ", ") {
        None = 0, "None: the result wraps.";
        Nsw = 1, "Signed overflow.";
        Nuw = 2, "Unsigned overflow.";
    }
    /// What a float operation may assume, and how inexact it may be.
    FastMath(name = "llvm.fastmath", flags = ", ") {
        None = 0, "It follows IEEE 754.";
        Nnan = 1, "No operand or result is NaN.";
        Ninf = 2, "No operand or result is infinite.";
        Nsz = 4, "The sign of a zero does not matter.";
        Arcp = 8, "A division may become a product with the reciprocal.";
        Contract = 16, "It may be fused with others.";
        Afn = 32, "A function may be approximated.";
        Reassoc = 64, "It may be regrouped with others.";
        Fast = 127, "All of those.";
    }
    /// What makes a computed address poison.
    NoWrap(integer = 32, flags = "|") {
        None = 0, "Nothing.";
        InboundsFlag = 1, "The bit that `inbounds` adds to `nusw`. It cannot stand alone.";
        Nusw = 2, "A signed offset wraps around.";
        Nuw = 4, "An unsigned offset wraps around.";
        Inbounds = 3, "It leaves the object that the base points into.";
    }
    /// How two floats are compared. A predicate with `u` holds also if one is NaN, and one with `o` does not.
    FloatPredicate(integer = 64) {
        False "_false", "Never.";
        Oeq, "Equal.";
        Ogt, "Greater.";
        Oge, "Greater or equal.";
        Olt, "Less.";
        Ole, "Less or equal.";
        One, "Less or greater.";
        Ord, "Neither is NaN.";
        Ueq, "Equal, or unordered.";
        Ugt, "Greater, or unordered.";
        Uge, "Not less.";
        Ult, "Less, or unordered.";
        Ule, "Not greater.";
        Une, "Not equal.";
        Uno, "One is NaN.";
        True "_true", "Always.";
    }
    /// What other threads may see of an access, and in which order.
    Ordering(integer = 64) {
        NotAtomic = 0, "Nothing: a race is undefined.";
        Unordered = 1, "Each value whole.";
        Monotonic = 2, "One order of the writes to each address.";
        Acquire = 4, "Later accesses stay after it.";
        Release = 5, "Earlier accesses stay before it.";
        AcqRel = 6, "Both.";
        SeqCst = 7, "Both, and one order of all such accesses.";
    }
    /// What an atomic update writes, given the old value and its operand.
    Update(integer = 64) {
        Xchg, "The operand.";
        Add, "The sum.";
        Sub, "The difference.";
        And "_and", "The bits of both.";
        Nand, "The bits that one lacks.";
        Or "_or", "The bits of either.";
        Xor "_xor", "The bits of exactly one.";
        Max, "The signed maximum.";
        Min, "The signed minimum.";
        Umax, "The unsigned maximum.";
        Umin, "The unsigned minimum.";
        Fadd, "The sum of floats.";
        Fsub, "The difference of floats.";
        Fmax, "The greater float, passing over a NaN.";
        Fmin, "The lesser float, passing over a NaN.";
        UincWrap, "One more, or zero after the operand.";
        UdecWrap, "One less, or the operand if the value is zero or above it.";
        UsubCond, "The unsigned difference if there is one, or else the old value.";
        UsubSat, "The unsigned difference, or else zero.";
        Fmaximum, "The greater float, or NaN.";
        Fminimum, "The lesser float, or NaN.";
    }
    /// How the linker treats a symbol.
    Linkage(name = "llvm.linkage") {
        External, "Other modules may refer to it.";
        AvailableExternally, "Another module defines it alike, so this definition is not emitted.";
        Linkonce, "Definitions are merged, and dropped if unused.";
        LinkonceOdr, "The same, and all of them are alike.";
        Weak, "Definitions are merged, and kept.";
        WeakOdr, "The same, and all of them are alike.";
        Appending, "The arrays of this name are joined.";
        Internal, "Only this module may refer to it.";
        Private, "The same, and the object file does not name it.";
        ExternWeak, "Its address is null if no module defines it.";
        Common, "Zeroed definitions are merged.";
    }
    /// What other shared objects may do with a symbol.
    Visibility(integer = 64) {
        Default "", "Use it and override it.";
        Hidden, "Nothing.";
        Protected, "Use it.";
    }
    /// Where the address of a global means nothing, so that equal ones may be merged.
    UnnamedAddr(integer = 64) {
        None "", "Nowhere.";
        Local "local_unnamed_addr", "In this module.";
        Global "unnamed_addr", "Anywhere.";
    }
    /// Which of several groups of one name the linker keeps.
    Selection(integer = 64) {
        Any, "Any.";
        Exactmatch, "Any, and all must be equal.";
        Largest, "The largest.";
        Nodeduplicate, "All.";
        Samesize, "Any, and all must have one size.";
    }
    /// Whether a call may reuse its caller's frame.
    TailCall(name = "llvm.tailcallkind") {
        None = 0, "Nothing is said.";
        Tail = 1, "It may, since the callee does not use that frame.";
        Musttail = 2, "It must.";
        Notail = 3, "It must not.";
    }
    /// The syntax of inline assembly.
    AsmDialect(integer = 64) {
        Att, "AT&T's.";
        Intel, "Intel's.";
    }
    /// Which functions keep a frame pointer.
    FramePointer(name = "llvm.framePointerKind") {
        None, "None.";
        NonLeaf "non-leaf", "Those that call others.";
        All, "All.";
        Reserved, "None need to, but its register is used for nothing else.";
        NonLeafNoReserve "non-leaf-no-reserve", "Those that call others; the rest may use its register.";
    }
    /// Where tables say how to unwind a function.
    UnwindTable(name = "llvm.uwtableKind") {
        None, "Nowhere.";
        Sync, "At calls.";
        Async, "At every instruction.";
    }
    /// How a constrained operation rounds.
    RoundingMode(integer = 64) {
        Towardzero = 0, "Towards zero.";
        Tonearest = 1, "To the nearest, and on a tie to the even.";
        Upward = 2, "Up.";
        Downward = 3, "Down.";
        Tonearestaway = 4, "To the nearest, and on a tie away from zero.";
        Dynamic = 7, "As the processor is set to.";
    }
    /// What a constrained operation must do about float exceptions.
    ExceptionBehavior(integer = 64) {
        Ignore, "Nothing.";
        Maytrap, "Raise none that the program would not.";
        Strict, "Raise exactly those that the program would.";
    }
    /// How arguments and results are passed. The discriminants are LLVM's numbers.
    CallingConvention(name = "llvm.cconv") {
        C "ccc" = 0, "As in C.";
        Fast "fastcc" = 8, "As fast as can be.";
        Cold "coldcc" = 9, "At little cost to a caller that rarely calls.";
        Ghc "cc_10" = 10, "As in the Glasgow Haskell Compiler.";
        Hipe "cc_11" = 11, "As in Erlang's native compiler.";
        AnyReg "anyregcc" = 13, "In any registers, for patch points.";
        PreserveMost "preserve_mostcc" = 14, "The callee saves the integer registers.";
        PreserveAll "preserve_allcc" = 15, "The callee saves nearly all registers.";
        Swift "swiftcc" = 16, "As in Swift.";
        CxxFastTls "cxx_fast_tlscc" = 17, "For the accessors of thread-local variables.";
        Tail "tailcc" = 18, "So that tail calls are always possible.";
        CfGuardCheck "cfguard_checkcc" = 19, "For Windows' check of indirect calls.";
        SwiftTail "swifttailcc" = 20, "As in Swift, with tail calls.";
        X86StdCall "x86_stdcallcc" = 64, "x86's `stdcall`.";
        X86FastCall "x86_fastcallcc" = 65, "x86's `fastcall`.";
        ArmApcs "arm_apcscc" = 66, "Arm's old standard.";
        ArmAapcs "arm_aapcscc" = 67, "Arm's standard.";
        ArmAapcsVfp "arm_aapcs_vfpcc" = 68, "Arm's standard, with floats in their own registers.";
        Msp430Interrupt "msp430_intrcc" = 69, "An interrupt handler of the MSP430.";
        X86ThisCall "x86_thiscallcc" = 70, "x86's `thiscall`.";
        PtxKernel "ptx_kernelcc" = 71, "A PTX kernel.";
        PtxDevice "ptx_devicecc" = 72, "A PTX function.";
        SpirFunction "spir_funccc" = 75, "A SPIR function.";
        SpirKernel "spir_kernelcc" = 76, "A SPIR kernel.";
        IntelOclBuiltin "intel_ocl_bicc" = 77, "A builtin of Intel's OpenCL.";
        X86SystemV "x86_64_sysvcc" = 78, "As on System V for x86-64.";
        Win64 "win64cc" = 79, "As on 64-bit Windows.";
        X86VectorCall "x86_vectorcallcc" = 80, "x86's `vectorcall`.";
        Hhvm "hhvmcc" = 81, "As in HHVM.";
        HhvmC "hhvm_ccc" = 82, "From HHVM to C.";
        X86Interrupt "x86_intrcc" = 83, "An interrupt handler of x86.";
        AvrInterrupt "avr_intrcc" = 84, "An interrupt handler of AVR.";
        AvrBuiltin "avr_builtincc" = 86, "A builtin of AVR.";
        AmdVertex "amdgpu_vscc" = 87, "A vertex shader for AMD.";
        AmdGeometry "amdgpu_gscc" = 88, "A geometry shader for AMD.";
        AmdCompute "amdgpu_cscc" = 90, "A compute shader for AMD.";
        AmdKernel "amdgpu_kernelcc" = 91, "A kernel for AMD.";
        X86RegCall "x86_regcallcc" = 92, "x86's `regcall`.";
        AmdHull "amdgpu_hscc" = 93, "A hull shader for AMD.";
        Msp430Builtin "msp430_builtincc" = 94, "A builtin of the MSP430.";
        AmdLocal "amdgpu_lscc" = 95, "A vertex shader for AMD that tessellation follows.";
        AmdExport "amdgpu_escc" = 96, "A shader for AMD that a geometry shader follows.";
        Aarch64VectorCall "aarch64_vectorcallcc" = 97, "AArch64's for functions on Neon vectors.";
        Aarch64SveVectorCall "aarch64_sve_vectorcallcc" = 98, "AArch64's for functions on scalable vectors.";
        EmscriptenInvoke "wasm_emscripten_invokecc" = 99, "Emscripten's wrappers for calls that may throw.";
        AmdGraphics "amdgpu_gfxcc" = 100, "A function of a shader for AMD.";
        M68kInterrupt "m68k_intrcc" = 101, "An interrupt handler of the 68000.";
    }
}
