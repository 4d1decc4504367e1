//! The files, functions and blocks of the source program.

use opweave::prelude::*;

use super::{GlobalVariable, Language, Node, Scope, SubprogramFlags, SubroutineType};
use crate::llvm::table::{enums, records};
use crate::llvm::{Identity, Interned, Listed};

/// A source file.
#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.di_file", format = "`<` $name `in` $directory `>`", alias = "di_file")]
pub struct File {
    /// Its path.
    pub name: Name,
    /// What that is relative to.
    pub directory: Name,
}

enums! {
    /// How much debug information an object file gets.
    Emission(integer = 64) {
        None "None", "None.";
        Full "Full", "All.";
        LineTablesOnly "LineTablesOnly", "The lines of its instructions.";
        DebugDirectivesOnly "DebugDirectivesOnly", "Only the assembler's directives for those.";
    }
    /// Which index of names an object file gets.
    NameTable(integer = 64) {
        Default "Default", "The usual one.";
        Gnu "GNU", "GNU's.";
        None "None", "None.";
        Apple "Apple", "Apple's.";
    }
}

records! {
    /// All that one run of a compiler has read.
    CompileUnit = "llvm.di_compile_unit" as "di_compile_unit" {
        id: Identity, "What tells it from others.";
        language "sourceLanguage": Language, "What it is written in.";
        file: Interned<File>, "Its main file.";
        producer: Option<Name>, "The compiler.";
        is_optimized "isOptimized": bool, "Whether the code is optimized.";
        emission "emissionKind": Emission, "How much to emit.";
        name_table "nameTableKind": NameTable = NameTable::Default, "Which index of names to emit.";
        split_file "splitDebugFilename": Option<Name>, "The file that takes the debug information instead.";
    }
    /// A function. The location of an `llvm.func` is fused with it.
    Subprogram = "llvm.di_subprogram" as "di_subprogram" {
        recursion "recId": Option<Identity>, "What its parts refer to it by.";
        is_reference "isRecSelf": bool = false, "Whether this is only such a reference.";
        id: Option<Identity>, "What tells a definition from others.";
        unit "compileUnit": Option<Interned<CompileUnit>>, "The unit that defines it.";
        scope: Option<Scope>, "What it is declared in.";
        name: Option<Name>, "Its name in the source.";
        linkage_name "linkageName": Option<Name>, "Its name for the linker.";
        file: Option<Interned<File>>, "The file that declares it.";
        line: u32 = 0, "The line that does.";
        scope_line "scopeLine": u32 = 0, "The line on which its body begins.";
        flags "subprogramFlags": SubprogramFlags = SubprogramFlags(0), "Its properties.";
        ty "type": Option<Interned<SubroutineType>>, "Its signature.";
        retained "retainedNodes": Listed<Node> = Listed::EMPTY, "What is described even if its code is gone.";
        annotations: Listed<Node> = Listed::EMPTY, "What the source says besides.";
    }
    /// A block of statements.
    LexicalBlock = "llvm.di_lexical_block" as "di_lexical_block" {
        scope: Scope, "What it is in.";
        file: Option<Interned<File>>, "The file in which it begins.";
        line: u32 = 0, "The line.";
        column: u32 = 0, "The column.";
    }
    /// A part of a block that lies in another file, or that a profile must tell from other code of its line.
    LexicalBlockFile = "llvm.di_lexical_block_file" as "di_lexical_block_file" {
        scope: Scope, "The block.";
        file: Option<Interned<File>>, "The file.";
        discriminator: u32, "What tells it from other code.";
    }
    /// A module of the source language.
    Module = "llvm.di_module" as "di_module" {
        file: Option<Interned<File>>, "The file that declares it.";
        scope: Option<Scope>, "What it is declared in.";
        name: Option<Name>, "Its name.";
        macros "configMacros": Option<Name>, "The macros that it was built with.";
        include_path "includePath": Option<Name>, "Where its headers are.";
        api_notes "apinotes": Option<Name>, "The file with notes on its interface.";
        line: u32 = 0, "The line that declares it.";
        is_declaration "isDecl": bool = false, "Whether it is defined elsewhere.";
    }
    /// A namespace.
    Namespace = "llvm.di_namespace" as "di_namespace" {
        name: Option<Name>, "Its name.";
        scope: Option<Scope>, "What it is declared in.";
        is_inline "exportSymbols": bool, "Whether its names are also those of that scope.";
    }
    /// A common block of Fortran.
    CommonBlock = "llvm.di_common_block" as "di_common_block" {
        scope: Scope, "What it is declared in.";
        variable "decl": Option<Interned<GlobalVariable>>, "The variable that holds it.";
        name: Name, "Its name.";
        file: Option<Interned<File>>, "The file that declares it.";
        line: u32 = 0, "The line that does.";
    }
}
