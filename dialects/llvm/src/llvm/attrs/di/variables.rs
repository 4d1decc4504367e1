//! The variables, labels and imports of the source program.

use opweave::prelude::*;

use super::{AnyType, Expression, File, Node, NodeFlags, Scope, Tag};
use crate::llvm::table::records;
use crate::llvm::{Interned, Listed};

records! {
    /// A variable or a parameter of a function.
    LocalVariable = "llvm.di_local_variable" as "di_local_variable" {
        scope: Scope, "What it is declared in.";
        name: Option<Name>, "Its name.";
        file: Option<Interned<File>>, "The file that declares it.";
        line: u32 = 0, "The line that does.";
        position "arg": u32 = 0, "Which parameter it is, from 1.";
        alignment "alignInBits": u32 = 0, "Its alignment in bits.";
        ty "type": Option<AnyType>, "Its type.";
        flags: NodeFlags = NodeFlags(0), "Its properties.";
    }
    /// A variable that lives as long as the program.
    GlobalVariable = "llvm.di_global_variable" as "di_global_variable" {
        scope: Option<Scope>, "What it is declared in.";
        name: Option<Name>, "Its name in the source.";
        linkage_name "linkageName": Option<Name>, "Its name for the linker.";
        file: Interned<File>, "The file that declares it.";
        line: u32, "The line that does.";
        ty "type": AnyType, "Its type.";
        is_local "isLocalToUnit": bool = false, "Whether other units cannot see it.";
        is_defined "isDefined": bool = false, "Whether this unit defines it.";
        alignment "alignInBits": u32 = 0, "Its alignment in bits.";
    }
    /// Where a variable lies in an `llvm.mlir.global`.
    GlobalExpression = "llvm.di_global_variable_expression" as "di_global_variable_expression" {
        variable "var": Interned<GlobalVariable>, "The variable.";
        expression "expr": Option<Interned<Expression>>, "How to find it from the global's address.";
    }
    /// A label of a statement.
    Label = "llvm.di_label" as "di_label" {
        scope: Scope, "What it is declared in.";
        name: Option<Name>, "Its name.";
        file: Option<Interned<File>>, "The file that declares it.";
        line: u32 = 0, "The line that does.";
    }
    /// A statement that brings names into a scope.
    ImportedEntity = "llvm.di_imported_entity" as "di_imported_entity" {
        tag: Tag = Tag(0), "Its kind.";
        scope: Scope, "The scope.";
        entity: Node, "What it brings.";
        file: Option<Interned<File>>, "The file that it is in.";
        line: u32 = 0, "Its line.";
        name: Option<Name>, "The new name.";
        elements: Listed<Node> = Listed::EMPTY, "The parts that it renames.";
    }
    /// A note that the source attaches to a declaration.
    Annotation = "llvm.di_annotation" {
        name: Name, "Its kind.";
        value: Name, "Its text.";
    }
}
