//! What tells the optimizer or a debugger something, and traps.

use opweave::prelude::*;

use crate::llvm::table::ops;
use crate::llvm::*;

ops! {
    family [] (
        verify,
        format = "$condition (custom<Bundles>($bundles, type($bundles), $bundle_tags)^)? `:` type($condition) attr-dict"
    )
    example ("%c: i1, %p: !llvm.ptr", "", r#" %c ["nonnull"(%p : !llvm.ptr)] : i1"#) {
        condition: Value = operand(I1), "What is true.";
        bundles: Vec<Vec<Value>> = operand(LlvmType, segments = "op_bundle_sizes", default), "Values that something is true of.";
        bundle_tags: Option<ArrayOf<String>> = attr(name = "op_bundle_tags", default), "What that is, for each list.";
    } {
        /// Promises that something holds. If it does not, that is undefined behaviour.
        Assume = "llvm.intr.assume";
    }

    family [pure] (format = "$value `,` $expected attr-dict `:` type($value)")
    example ("%x: i32, %likely: i32", "%0 = ", " %x, %likely : i32") {
        value: Value = operand(SignlessInteger), "An integer.";
        expected: Value = operand(same_as = value), "What it most likely is.";
        result: Inferred = result(same_as = value), "The integer.";
    } {
        /// Says what an integer most likely is.
        Expect = "llvm.intr.expect";
    }

    family [pure] (format = "$value `,` $expected `,` $probability attr-dict `:` type($value)")
    example ("%x: i32, %likely: i32", "%0 = ", " %x, %likely, 0.75 : i32") {
        value: Value = operand(SignlessInteger), "An integer.";
        expected: Value = operand(same_as = value), "What it may be.";
        probability: f64 = attr(name = "prob"), "How likely that is, from 0 to 1.";
        result: Inferred = result(same_as = value), "The integer.";
    } {
        /// Says how likely an integer is to have some value.
        ExpectWithProbability = "llvm.intr.expect.with.probability";
    }

    family [pure] () example ("%x: i32", "%0 = \"", "\"(%x) : (i32) -> i1") {
        value: Value = operand(LlvmType), "Any value.";
        result: Inferred = result(I1), "The answer, which may differ with optimization.";
    } {
        /// Whether the compiler knows a value.
        IsConstant = "llvm.intr.is.constant";
    }

    family [pure] (format = "$value attr-dict `:` type($value)") example ("%x: i32", "%0 = ", " %x : i32") {
        value: Value = operand, "Any value.";
        result: Inferred = result(LlvmType, same_as = value), "The same.";
    } {
        /// Gives a value another name, for an analysis to attach facts to.
        SsaCopy = "llvm.intr.ssa.copy";
    }

    family [] (format = "$scope attr-dict")
    example ("", "", r#" <id = "first", domain = <id = "call">>"#) {
        scope: AliasScope = attr, "The scope.";
    } {
        /// Marks where an alias scope begins anew, as it does in each iteration of a loop around this op.
        NoAliasScopeDecl = "llvm.intr.experimental.noalias.scope.decl";
    }

    family [] ()
    example ("%x: i32, %s: !llvm.ptr", "%0 = \"", "\"(%x, %s, %s, %x) : (i32, !llvm.ptr, !llvm.ptr, i32) -> i32") {
        value: Value = operand(SignlessInteger), "An integer.";
        text: Value = operand(Pointer), "The note, as a string.";
        file: Value = operand(same_as = text), "The name of the source file.";
        line: Value = operand(I32), "The line in it.";
        result: Inferred = result(same_as = value), "The integer.";
    } {
        /// Attaches a note for tools to an integer.
        Annotation = "llvm.intr.annotation";
    }

    family [] ()
    example ("%p: !llvm.ptr, %n: i32", "%0 = \"", "\"(%p, %p, %p, %n, %p) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> !llvm.ptr") {
        address: Value = operand(Pointer), "A pointer.";
        text: Value = operand(Pointer), "The note, as a string.";
        file: Value = operand(same_as = text), "The name of the source file.";
        line: Value = operand(I32), "The line in it.";
        arguments: Value = operand(same_as = text), "The arguments of the note.";
        result: Inferred = result(same_as = address), "The pointer.";
    } {
        /// Attaches a note for tools to a pointer.
        PtrAnnotation = "llvm.intr.ptr.annotation";
    }

    family [] ()
    example ("%p: !llvm.ptr, %n: i32", "\"", "\"(%p, %p, %p, %n, %p) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> ()") {
        address: Value = operand(Pointer), "The address of a variable.";
        text: Value = operand(Pointer), "The note, as a string.";
        file: Value = operand(same_as = text), "The name of the source file.";
        line: Value = operand(I32), "The line in it.";
        arguments: Value = operand(same_as = text), "The arguments of the note.";
    } {
        /// Attaches a note for tools to a local variable.
        VarAnnotation = "llvm.intr.var.annotation";
    }

    family [] (format = "qualified($variable) (qualified($expression)^)? `=` $address `:` type($address) attr-dict")
    example ("%p: !llvm.ptr", "", r#" #llvm.di_local_variable<scope = #llvm.di_subprogram<>, name = "x"> = %p : !llvm.ptr"#) {
        address: Value = operand(Pointer), "Where it lies.";
        variable: di::LocalVariable = attr(name = "varInfo"), "The variable.";
        expression: di::Expression = attr(name = "locationExpr", default), "How to find it from that address.";
    } {
        /// Tells a debugger where a variable of the source lies, for all of its life.
        DbgDeclare = "llvm.intr.dbg.declare";
    }

    family [] (format = "qualified($variable) (qualified($expression)^)? `=` $value `:` type($value) attr-dict")
    example ("%x: i32", "", r#" #llvm.di_local_variable<scope = #llvm.di_subprogram<>, name = "x"> = %x : i32"#) {
        value: Value = operand(LlvmType), "What it holds.";
        variable: di::LocalVariable = attr(name = "varInfo"), "The variable.";
        expression: di::Expression = attr(name = "locationExpr", default), "How to compute it from that value.";
    } {
        /// Tells a debugger what a variable of the source holds from here on.
        DbgValue = "llvm.intr.dbg.value";
    }

    family [] (format = "$label attr-dict") example ("", "", r#" <scope = #llvm.di_subprogram<>, name = "retry">"#) {
        label: di::Label = attr, "The label.";
    } {
        /// Tells a debugger that a label of the source stands here.
        DbgLabel = "llvm.intr.dbg.label";
    }

    family [] (format = "attr-dict") example ("", "", "") {} {
        /// Stops the program.
        Trap = "llvm.intr.trap";
        /// Stops the program for a debugger, which may let it go on.
        DebugTrap = "llvm.intr.debugtrap";
    }

    family [] (format = "prop-dict attr-dict") example ("", "", " <{failureKind = 3 : i8}>") {
        kind: i8 = attr(name = "failureKind"), "Which check failed.";
    } {
        /// Stops the program because a check for undefined behaviour failed.
        UbsanTrap = "llvm.intr.ubsantrap";
    }

    family [] (format = "$type_info attr-dict `:` functional-type(operands, results)")
    example ("%info: !llvm.ptr", "%0 = ", " %info : (!llvm.ptr) -> i32") {
        type_info: Value = operand(Pointer), "The address that a clause catches.";
        result: Type = result(LlvmType), "An `i32`.";
    } {
        /// The number by which the landing pads of this function tell a type of exception.
        EhTypeIdFor = "llvm.intr.eh.typeid.for";
    }
}

impl Verify for AssumeRef<'_> {
    fn verify(self) -> VerifyResult {
        check_bundles(*self, self.bundles().len(), self.bundle_tags())
    }
}
