//! LLVM's types, as far as they are not builtin ones.

mod layout;
mod rules;
mod structure;

pub use layout::{DataLayout, Layout};
use opweave::attrs::BString;
use opweave::entity::{Child, Replacements};
use opweave::prelude::*;
use opweave::text::Parameter;
pub use rules::*;
pub use structure::{Members, StructType};

macro_rules! plain_types {
    ($($(#[$doc:meta])* $ty:ident = $name:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Type, Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[ty(name = $name)]
        pub struct $ty;
    )*};
}

plain_types! {
    /// The result of a function that gives none.
    VoidType = "llvm.void";
    /// A value that only ties ops together, and cannot be stored or passed to a block.
    TokenType = "llvm.token";
    /// The type of a block.
    LabelType = "llvm.label";
    /// The type of metadata where an intrinsic takes it.
    MetadataType = "llvm.metadata";
    /// A tile register of x86's matrix unit.
    X86AmxType = "llvm.x86_amx";
    /// PowerPC's float of 128 bits, which is the sum of two `f64`.
    PpcFp128Type = "llvm.ppc_fp128";
}

/// An address. It does not say what lies there.
#[derive(Type, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[ty(name = "llvm.ptr", format = "(`<` $address_space^ `>`)?")]
pub struct PointerType {
    /// Which memory it points into.
    #[param(default)]
    pub address_space: u32,
}

/// A type inside another of this dialect, where it needs no `!llvm.`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Inner(pub Type);

impl Parameter for Inner {
    fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        parse_inner(p).map(Self)
    }

    fn print(&self, p: &mut Printer<'_>) {
        print_inner(p, self.0);
    }

    fn children(&self, visit: &mut dyn FnMut(Child)) {
        self.0.children(visit);
    }

    fn replace_parts(&mut self, new: &mut Replacements<'_>) {
        self.0.replace_parts(new);
    }
}

fn parse_inner(p: &mut Parser<'_>) -> ParseResult<Type> {
    p.unprefixed_type("llvm")
}

fn print_inner<'p, 'a>(p: &'p mut Printer<'a>, ty: Type) -> &'p mut Printer<'a> {
    let ctx = p.ctx();
    let is_own =
        is_compatible_throughout(ctx, ty) && !ty.is::<PpcFp128Type>(ctx) && !is_foreign_pointer(ctx, ty);
    if is_own { p.unprefixed_type(ty) } else { p.ty(ty) }
}

/// Elements of one type, one after another.
#[derive(Type, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[ty(name = "llvm.array", format = "`<` $len `x` $element `>`", verify = Self::check)]
pub struct ArrayType {
    /// How many there are.
    pub len: u64,
    /// Their type.
    pub element: Inner,
}

impl ArrayType {
    /// The array of `len` elements.
    pub fn of(ctx: &Context, len: u64, element: Type) -> Type {
        ctx.ty(Self { len, element: Inner(element) })
    }

    fn check(&self, ctx: &Context) -> Result<(), String> {
        check_member(ctx, self.element.0, "an array")
    }
}

fn check_member(ctx: &Context, ty: Type, holder: &str) -> Result<(), String> {
    match is_dataless(ctx, ty) || ty.is::<FuncType>(ctx) {
        true => Err(format!("{holder} cannot hold `{}`", ctx.show(ty))),
        false => Ok(()),
    }
}

/// The signature of a function: `!llvm.func<i32 (ptr, ...)>`.
#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "llvm.func", syntax, verify = Self::check)]
pub struct FuncType {
    /// The parameters, and the result unless that is `void`.
    pub fixed: FunctionType,
    /// Whether a call may pass more arguments.
    pub is_variadic: bool,
}

impl FuncType {
    /// A signature. A `result` of `void` is the same as none.
    pub fn new(ctx: &Context, inputs: Vec<Type>, result: Option<Type>, is_variadic: bool) -> Self {
        let results = Vec::from_iter(result.filter(|result| !result.is::<VoidType>(ctx)));
        Self { fixed: FunctionType { inputs, results }, is_variadic }
    }

    /// What the function gives, if anything.
    pub fn result(&self) -> Option<Type> {
        self.fixed.results.first().copied()
    }

    pub(crate) fn check(&self, ctx: &Context) -> Result<(), String> {
        let is_unfit = |ty: &&Type| ty.is::<Self>(ctx) || ty.is::<VoidType>(ctx);
        if let Some(&ty) = self.fixed.inputs.iter().find(is_unfit) {
            return Err(format!("a function cannot take `{}`", ctx.show(ty)));
        }
        let is_unfit =
            |ty: &Type| ty.is::<Self>(ctx) || ty.is::<MetadataType>(ctx) || ty.is::<LabelType>(ctx);
        match self.result().filter(is_unfit) {
            Some(ty) => Err(format!("a function cannot give `{}`", ctx.show(ty))),
            None if self.fixed.results.len() > 1 => Err("a function gives at most one result".into()),
            None => Ok(()),
        }
    }
}

impl Parameter for FuncType {
    const ENDS_AT_BRACKET: bool = true;

    fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        p.expect("<")?;
        let (result, mut is_variadic) = (parse_inner(p)?, false);
        let inputs = p.list("(", ")", |p| {
            if is_variadic {
                return Err(p.error("no parameter may follow `...`"));
            }
            is_variadic = p.eat("...");
            (!is_variadic).then(|| parse_inner(p)).transpose()
        })?;
        p.expect(">")?;
        Ok(Self::new(p.ctx(), inputs.into_iter().flatten().collect(), Some(result), is_variadic))
    }

    fn print(&self, p: &mut Printer<'_>) {
        match self.result() {
            Some(result) => print_inner(p.text("<"), result),
            None => p.text("<void"),
        };
        p.text(" (").list(self.fixed.inputs.iter().copied(), print_inner);
        if self.is_variadic {
            p.text(if self.fixed.inputs.is_empty() { "..." } else { ", ..." });
        }
        p.text(")>");
    }

    fn children(&self, visit: &mut dyn FnMut(Child)) {
        self.fixed.results.children(visit);
        self.fixed.inputs.children(visit);
    }

    fn replace_parts(&mut self, new: &mut Replacements<'_>) {
        self.fixed.results.replace_parts(new);
        self.fixed.inputs.replace_parts(new);
    }
}

/// A type that only a target knows: `!llvm.target<"spirv.Image", f32, 1, 0>`.
#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "llvm.target", syntax)]
pub struct TargetType {
    /// Its name.
    pub name: BString,
    /// The types that it takes.
    pub types: Vec<Type>,
    /// The numbers that follow those.
    pub numbers: Vec<u32>,
}

impl TargetType {
    /// Whether it has a zero, and may be the type of a global.
    pub fn has_zero(&self) -> bool {
        self.name.starts_with(b"spirv.")
    }

    /// Whether it may lie in memory.
    pub fn is_storable(&self) -> bool {
        self.has_zero() || self.name == "aarch64.svcount"
    }
}

impl Parameter for TargetType {
    const ENDS_AT_BRACKET: bool = true;

    fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        p.expect("<")?;
        let mut ty = Self { name: Parameter::parse(p)?, types: Vec::new(), numbers: Vec::new() };
        while p.eat(",") {
            if p.at_digit() || !ty.numbers.is_empty() {
                ty.numbers.push(p.integer()?);
            } else {
                ty.types.push(parse_inner(p)?);
            }
        }
        p.expect(">").map(|()| ty)
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.text("<").string(&self.name);
        self.types.iter().for_each(|&ty| _ = p.text(", ").ty(ty));
        self.numbers.iter().for_each(|&number| _ = p.text(", ").integer(number));
        p.text(">");
    }

    fn children(&self, visit: &mut dyn FnMut(Child)) {
        self.types.children(visit);
    }

    fn replace_parts(&mut self, new: &mut Replacements<'_>) {
        self.types.replace_parts(new);
    }
}
