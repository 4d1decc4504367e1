//! Structs, which have a name if they are to refer to themselves.

use opweave::entity::{Body, Child, Replacements};
use opweave::prelude::*;
use opweave::text::Parameter;

use super::{check_member, parse_inner, print_inner};

/// What a struct holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Members {
    /// The type of each member.
    pub types: Vec<Type>,
    /// Whether they lie side by side without padding.
    pub is_packed: bool,
}

impl Parameter for Members {
    fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        Ok(Self { is_packed: p.eat("packed"), types: p.list("(", ")", parse_inner)? })
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.text(if self.is_packed { "packed (" } else { "(" })
            .list(self.types.iter().copied(), print_inner)
            .text(")");
    }

    fn children(&self, visit: &mut dyn FnMut(Child)) {
        self.types.children(visit);
    }

    fn replace_parts(&mut self, new: &mut Replacements<'_>) {
        self.types.replace_parts(new);
    }
}

/// Members of any types, in order: `!llvm.struct<(i32, ptr)>` or `!llvm.struct<packed (i8, i32)>`.
///
/// One with a name, as `!llvm.struct<"pair", (i32, i32)>`, is the same only as those of that name. Inside itself it is
/// `struct<"pair">`, and `!llvm.struct<"file", opaque>` does not show what it holds.
#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "llvm.struct", syntax, verify = Self::check)]
pub struct StructType {
    /// Its name, if it has one.
    name: Option<Name>,
    /// What it holds if it has no name.
    literal: Option<Members>,
    /// What it holds if it has one, or nothing if it is opaque.
    #[param(body)]
    body: Body<Option<Members>>,
}

impl StructType {
    /// The struct without a name that has these members.
    pub fn literal(members: Members) -> Self {
        Self { name: None, literal: Some(members), body: Body::never() }
    }

    /// The struct without a name or packing that has these members.
    pub fn of(ctx: &Context, types: impl IntoIterator<Item = Type>) -> Type {
        ctx.ty(Self::literal(Members { types: types.into_iter().collect(), is_packed: false }))
    }

    /// The struct of this name, whatever it holds or will hold.
    pub fn declared(name: Name) -> Self {
        Self { name: Some(name), literal: None, body: Body::default() }
    }

    /// For [`Context::define`]: the struct of this name with these members, or an opaque one.
    pub fn named(name: Name, members: Option<Members>) -> Self {
        Self { body: Body::new(members), ..Self::declared(name) }
    }

    /// Its name, if it has one.
    pub fn name(&self) -> Option<Name> {
        self.name
    }

    /// What it holds, unless it is opaque.
    pub fn members(&self) -> Option<&Members> {
        self.literal.as_ref().or_else(|| self.body.get()?.as_ref())
    }

    /// The type of each member. An opaque struct has none.
    pub fn types(&self) -> &[Type] {
        self.members().map_or(&[], |members| &members.types)
    }

    fn check(&self, ctx: &Context) -> Result<(), String> {
        self.types().iter().try_for_each(|&ty| check_member(ctx, ty, "a struct"))
    }

    fn parse_named(p: &mut Parser<'_>) -> ParseResult<Self> {
        let (start, name) = (p.mark(), p.name()?);
        match (p.eat(","), p.is_in_body_of(name)) {
            (false, true) => Ok(Self::declared(name)),
            (false, false) => Err(p.error_at(start, "only inside itself may a struct leave out its members")),
            (true, true) => Err(p.error_at(start, "inside itself, a struct is written by its name alone")),
            (true, false) if p.eat("opaque") => Ok(Self::named(name, None)),
            (true, false) => Ok(Self::named(name, Some(p.body_of(name, Members::parse)?))),
        }
    }
}

impl Parameter for StructType {
    const ENDS_AT_BRACKET: bool = true;

    fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        p.enclosed("<", ">", |p| {
            if p.peek("\"") { Self::parse_named(p) } else { Members::parse(p).map(Self::literal) }
        })
    }

    fn print(&self, p: &mut Printer<'_>) {
        self.name.print(p.text("<"));
        self.literal.print(p);
        match self.body.get() {
            Some(Some(members)) => members.print(p.text(", ")),
            Some(None) => _ = p.text(", opaque"),
            None => {}
        }
        p.text(">");
    }

    fn children(&self, visit: &mut dyn FnMut(Child)) {
        self.literal.children(visit);
        self.body.children(visit);
    }

    fn replace_parts(&mut self, new: &mut Replacements<'_>) {
        self.literal.replace_parts(new);
        self.body.replace_parts(new);
    }
}
