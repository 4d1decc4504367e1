//! The types of the source program.

use opweave::prelude::*;

use super::{AnyType, Convention, Encoding, Expression, File, Node, NodeFlags, Scope, Tag, Variable};
use crate::llvm::table::records;
use crate::llvm::{Identity, Interned, Listed};

/// No type, as the result of a function that gives none.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.di_null_type", alias = "di_null_type")]
pub struct NullType;

records! {
    /// A type that the language has built in.
    BasicType = "llvm.di_basic_type" as "di_basic_type" {
        tag: Tag = Tag(0), "Its kind.";
        name: Name, "Its name.";
        size "sizeInBits": u64 = 0, "Its bits.";
        encoding: Encoding = Encoding(0), "How they are read.";
    }
    /// A pointer, an alias, a qualified type or a member.
    DerivedType = "llvm.di_derived_type" as "di_derived_type" {
        tag: Tag = Tag(0), "Its kind.";
        name: Option<Name>, "Its name.";
        base "baseType": Option<AnyType>, "The type that it is made from.";
        size "sizeInBits": u64 = 0, "Its bits.";
        alignment "alignInBits": u32 = 0, "Its alignment in bits.";
        offset "offsetInBits": u64 = 0, "The bit at which a member begins.";
        address_space "dwarfAddressSpace": Option<u32>, "The memory that a pointer points into.";
        extra "extraData": Option<Node>, "What else its kind needs, such as the class of a pointer to a member.";
    }
    /// A struct, a union, an enum or an array.
    CompositeType = "llvm.di_composite_type" as "di_composite_type" {
        recursion "recId": Option<Identity>, "What its parts refer to it by.";
        is_reference "isRecSelf": bool = false, "Whether this is only such a reference.";
        tag: Tag = Tag(0), "Its kind.";
        name: Option<Name>, "Its name.";
        file: Option<Interned<File>>, "The file that declares it.";
        line: u32 = 0, "The line that does.";
        scope: Option<Scope>, "What it is declared in.";
        base "baseType": Option<AnyType>, "The type of an array's elements or of an enum's values.";
        flags: NodeFlags = NodeFlags(0), "Its properties.";
        size "sizeInBits": u64 = 0, "Its bits.";
        alignment "alignInBits": u64 = 0, "Its alignment in bits.";
        data "dataLocation": Option<Interned<Expression>>, "Where an array with a descriptor has its elements.";
        rank: Option<Interned<Expression>>, "The number of its dimensions.";
        allocated: Option<Interned<Expression>>, "Whether it is allocated.";
        associated: Option<Interned<Expression>>, "Whether it points to an array.";
        elements: Listed<Node> = Listed::EMPTY, "Its members or dimensions.";
    }
    /// The signature of a function.
    SubroutineType = "llvm.di_subroutine_type" as "di_subroutine_type" {
        convention "callingConvention": Convention = Convention(0), "How it is called.";
        types: Listed<AnyType> = Listed::EMPTY, "The result, and then each parameter.";
    }
    /// A string with a length, as in Fortran.
    StringType = "llvm.di_string_type" as "di_string_type" {
        tag: Tag = Tag(0), "Its kind.";
        name: Name, "Its name.";
        size "sizeInBits": u64 = 0, "Its bits.";
        alignment "alignInBits": u32 = 0, "Its alignment in bits.";
        length "stringLength": Option<Variable>, "The variable that holds its length.";
        length_address "stringLengthExp": Option<Interned<Expression>>, "Where else its length is.";
        data "stringLocationExp": Option<Interned<Expression>>, "Where its characters are.";
        encoding: Encoding = Encoding(0), "How they are read.";
    }
    /// One dimension of an array. Each part is an integer, a variable or an expression.
    Subrange = "llvm.di_subrange" {
        count: Option<Attr>, "The number of elements.";
        lower "lowerBound": Option<Attr>, "The first index.";
        upper "upperBound": Option<Attr>, "The last index.";
        stride: Option<Attr>, "The step from one element to the next.";
    }
    /// Every dimension of an array whose rank is known only at run time.
    GenericSubrange = "llvm.di_generic_subrange" {
        count: Option<Attr>, "The number of elements.";
        lower "lowerBound": Attr, "The first index.";
        upper "upperBound": Option<Attr>, "The last index.";
        stride: Attr, "The step from one element to the next.";
    }
}
