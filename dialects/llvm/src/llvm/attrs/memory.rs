//! What is known about accesses to memory, and which of them may alias.

use opweave::entity::{Child, Replacements};
use opweave::prelude::*;
use opweave::text::Parameter;

use super::parameters::attr_classes;
use super::{Identity, Interned};
use crate::llvm::table::{enums, records};

enums! {
    /// What may be done to some memory.
    Access(integer = 64) {
        None, "Nothing.";
        Read, "Reading.";
        Write, "Writing.";
        Readwrite, "Both.";
    }
}

attr_classes! {
    /// The root or a type of a tree for type-based alias analysis.
    TbaaNode = "a `#llvm.tbaa_root` or a `#llvm.tbaa_type_desc`",
        |ctx, attr| attr.is::<TbaaRoot>(ctx) || attr.is::<TbaaType>(ctx);
    /// What tells a scope from others.
    ScopeId = "a string or a `distinct` attribute",
        |ctx, attr| attr.is::<StringAttr>(ctx) || Identity::new(ctx, attr).is_some();
}

records! {
    /// What a function may do to each kind of memory.
    MemoryAccesses = "llvm.memory_effects" {
        other: Access, "To all that is not listed.";
        arguments "argMem": Access, "To what its arguments point into.";
        inaccessible "inaccessibleMem": Access, "To what the module cannot reach.";
        errno "errnoMem": Access, "To `errno`.";
        target0 "targetMem0": Access, "To the target's first kind of state.";
        target1 "targetMem1": Access, "To its second.";
    }
    /// A promise that memory can be read through a pointer.
    Dereferenceable = "llvm.dereferenceable" {
        bytes: u64, "How much.";
        may_be_null "mayBeNull": bool = false, "Whether the pointer may be null instead.";
    }
    /// A set of accesses that the hints of a loop may refer to.
    AccessGroup = "llvm.access_group" as "access_group" {
        id: Identity, "What tells it from others.";
    }
    /// A family of alias scopes, such as those of one inlined call.
    AliasDomain = "llvm.alias_scope_domain" as "alias_scope_domain" {
        id: Attr, "What tells it from others.";
        description: Option<Name>, "For readers.";
    }
    /// A set of accesses. One that is in it does not alias one that lists it in `noalias_scopes`.
    AliasScope = "llvm.alias_scope" as "alias_scope" {
        id: ScopeId, "What tells it from others.";
        domain: Interned<AliasDomain>, "Its family.";
        description: Option<Name>, "For readers.";
    }
    /// A type of the source language. A scalar one has its parent as its only member.
    TbaaType = "llvm.tbaa_type_desc" as "tbaa_type_desc" {
        id: Name, "Its name.";
        members: TbaaMembers, "What it holds.";
    }
    /// The source types of an access. Accesses of unrelated types do not alias.
    TbaaTag = "llvm.tbaa_tag" as "tbaa_tag" {
        base_type: Interned<TbaaType>, "That of the whole object.";
        access_type: Interned<TbaaType>, "That of the part that is accessed.";
        offset: i64, "Where that part begins, in bytes.";
        constant: bool = false, "Whether the memory never changes.";
    }
}

/// The root of a tree of source types. Types of different trees may alias.
#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.tbaa_root", syntax, alias = "tbaa_root")]
pub struct TbaaRoot {
    /// Its name, written `<id = "name">`.
    pub id: Option<Name>,
}

impl Parameter for TbaaRoot {
    fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        let id = |p: &mut Parser<'_>| p.eat("id").then(|| p.expect("=").and_then(|()| p.name())).transpose();
        Ok(Self { id: if p.peek("<") { p.enclosed("<", ">", id)? } else { None } })
    }

    fn print(&self, p: &mut Printer<'_>) {
        if let Some(id) = self.id {
            id.print(p.text("<id = "));
            p.text(">");
        }
    }
}

/// A member of a source type.
#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.tbaa_member")]
pub struct TbaaMember {
    /// Its type.
    pub node: TbaaNode,
    /// Where it begins, in bytes.
    pub offset: i64,
}

/// The members of a source type, in braces.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TbaaMembers(pub Vec<Interned<TbaaMember>>);

impl Parameter for TbaaMembers {
    fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        p.enclosed("{", "}", Vec::parse).map(Self)
    }

    fn print(&self, p: &mut Printer<'_>) {
        self.0.print(p.text("{"));
        p.text("}");
    }

    fn children(&self, visit: &mut dyn FnMut(Child)) {
        self.0.children(visit);
    }

    fn replace_parts(&mut self, new: &mut Replacements<'_>) {
        self.0.replace_parts(new);
    }
}

/// A tag that relaxes the memory model: accesses whose tags of one prefix differ need not be ordered.
#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.mmra_tag", format = "`<` $prefix `` `:` `` $suffix `>`", alias = "mmra_tag")]
pub struct MmraTag {
    /// What the tag is about.
    pub prefix: Name,
    /// What it says.
    pub suffix: Name,
}

/// One of LLVM's address spaces, as the memory space of another dialect's type.
#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.address_space")]
pub struct AddressSpace {
    /// Its number.
    pub number: u32,
}

/// Says that a parameter of a kernel points to memory that its workgroup shares.
#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.mlir.workgroup_attribution")]
pub struct WorkgroupAttribution {
    /// The number of elements.
    pub len: super::TypedInteger,
    /// Their type.
    pub element: Type,
}
