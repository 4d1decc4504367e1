//! Matrices, arrays, structs, atomics and pointers.

use opweave::entity::{Child, Replacements};
use opweave::prelude::*;
use opweave::text::Parameter;

use super::{Contents, Lanes, Layout, SI32, SamplerType, TextureType, UI32};

/// SPIR-V's limit on the members of a struct.
const MAX_MEMBERS: usize = 16383;
const TOO_LARGE: &str = "a type must be smaller than 4 GiB, and nest at most 255 deep";

/// `!shader.matrix<4, 3, f32>` has four columns of three rows.
#[derive(Type, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[ty(name = "shader.matrix", verify = Self::check)]
pub struct MatrixType {
    /// From 2 to 4.
    pub columns: u32,
    /// From 2 to 4.
    pub rows: u32,
    /// `f16`, `f32` or `f64`.
    pub element: Type,
}

impl MatrixType {
    /// The type of a column.
    pub fn column(&self, ctx: &Context) -> Type {
        Lanes::ty(ctx, self.rows, self.element)
    }

    fn check(&self, _: &Context) -> Result<(), String> {
        if ![self.columns, self.rows].iter().all(|count| (2..=4).contains(count)) {
            return Err("a matrix has from 2 to 4 columns and rows".into());
        }
        let is_float = [Type::F16, Type::F32, Type::F64].contains(&self.element);
        is_float.then_some(()).ok_or_else(|| "a matrix holds `f16`, `f32` or `f64`".into())
    }
}

/// `!shader.array<f32, 8>`, or `!shader.array<f32>` for one that fills the rest of its buffer.
#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "shader.array", syntax)]
pub struct ArrayType {
    element: Type,
    length: Option<u32>,
    layout: Layout,
}

impl ArrayType {
    /// An array, or why there can be none.
    pub fn new(ctx: &Context, element: Type, length: Option<u32>) -> Result<Self, &'static str> {
        let each =
            Layout::of(ctx, element).filter(|each| each.is_sized()).ok_or("an array holds sized data")?;
        if length == Some(0) {
            return Err("an array has at least one element");
        }
        let mut layout = each.repeated(length.unwrap_or(1)).ok_or(TOO_LARGE)?;
        layout.depth = each.depth.checked_add(1).ok_or(TOO_LARGE)?;
        layout.contents.set(Contents::RUNTIME_ARRAY, length.is_none());
        Ok(Self { element, length, layout })
    }

    /// The type of an element.
    pub fn element(&self) -> Type {
        self.element
    }

    /// The number of elements, unless that is known only at run time.
    pub fn length(&self) -> Option<u32> {
        self.length
    }

    /// The distance between elements, in bytes.
    pub fn stride(&self) -> u32 {
        self.layout.size / self.length.unwrap_or(1)
    }

    /// How it lies in memory.
    pub fn layout(&self) -> Layout {
        self.layout
    }
}

impl Parameter for ArrayType {
    const ENDS_AT_BRACKET: bool = true;

    fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        let start = p.mark();
        p.expect("<")?;
        let element = p.ty()?;
        let length = p.eat(",").then(|| u32::parse(p)).transpose()?;
        p.expect(">")?;
        Self::new(p.ctx(), element, length).map_err(|why| p.error_at(start, why))
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.text("<").ty(self.element);
        if let Some(length) = self.length {
            p.text(", ").integer(length);
        }
        p.text(">");
    }

    fn children(&self, visit: &mut dyn FnMut(Child)) {
        visit(self.element.into());
    }

    fn replace_parts(&mut self, new: &mut Replacements<'_>) {
        let copy = Self::new(new.ctx(), new.ty(self.element), self.length);
        new.check(copy.map(|copy| *self = copy).map_err(String::from));
    }
}

/// One member of a struct.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StructMember {
    /// Its type.
    pub ty: Type,
    /// Where it begins, in bytes.
    pub offset: u32,
}

/// `!shader.struct<f32 at 0, vector<3xf32> at 16 size 32>`. Offsets and the size may be left out, and are then
/// the least that fit.
#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "shader.struct", syntax, alias = "struct")]
pub struct StructType {
    members: Vec<StructMember>,
    layout: Layout,
}

impl StructType {
    /// A struct with no more padding than its members need, or why there can be none.
    pub fn new(ctx: &Context, members: &[Type]) -> Result<Self, &'static str> {
        Self::with_layout(ctx, members.iter().map(|&ty| (ty, None)), None)
    }

    /// The same, with the offsets and the size that are given.
    pub fn with_layout(
        ctx: &Context,
        members: impl IntoIterator<Item = (Type, Option<u32>)>,
        size: Option<u32>,
    ) -> Result<Self, &'static str> {
        let mut all = Layout { size: 0, align: 1, contents: Contents::empty(), depth: 0 };
        let (mut placed, mut follows_aggregate) = (Vec::new(), false);
        for (ty, offset) in members {
            let member = Layout::of(ctx, ty).ok_or("a struct holds data")?;
            if !all.is_sized() || (!member.is_sized() && ty.is::<Self>(ctx)) {
                return Err("a runtime array is the last member of an outermost struct");
            }
            let offset = place(offset, all.size, member.align)?;
            let is_aggregate = member.depth > 0 || ty.is::<MatrixType>(ctx);
            let shares_row = follows_aggregate && offset / 16 < all.size.div_ceil(16);
            if shares_row || (is_aggregate && !offset.is_multiple_of(16)) {
                all.contents |= Contents::OFF_GRID;
            }
            all = Layout {
                size: offset.checked_add(member.size).ok_or(TOO_LARGE)?,
                align: all.align.max(member.align),
                contents: all.contents | member.contents,
                depth: all.depth.max(member.depth.checked_add(1).ok_or(TOO_LARGE)?),
            };
            follows_aggregate = is_aggregate;
            placed.push(StructMember { ty, offset });
        }
        if !(1..=MAX_MEMBERS).contains(&placed.len()) {
            return Err("a struct has from 1 to 16383 members");
        }
        Ok(Self { members: placed, layout: Layout { size: place(size, all.size, all.align)?, ..all } })
    }

    /// Its members, in order.
    pub fn members(&self) -> &[StructMember] {
        &self.members
    }

    /// How it lies in memory.
    pub fn layout(&self) -> Layout {
        self.layout
    }
}

/// The `wanted` position, or else the first aligned one from `end` on.
fn place(wanted: Option<u32>, end: u32, align: u32) -> Result<u32, &'static str> {
    match wanted {
        None => end.checked_next_multiple_of(align).ok_or(TOO_LARGE),
        Some(position) if position < end => {
            Err("the members of a struct must not overlap or exceed its size")
        }
        Some(position) if !position.is_multiple_of(align) => {
            Err("an offset or size in this struct is misaligned")
        }
        Some(position) => Ok(position),
    }
}

impl Parameter for StructType {
    const ENDS_AT_BRACKET: bool = true;

    fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        let start = p.mark();
        let number_after = |p: &mut Parser<'_>, keyword| p.eat(keyword).then(|| u32::parse(p)).transpose();
        p.expect("<")?;
        let members: Vec<_> = p.comma_separated(|p| Ok((p.ty()?, number_after(p, "at")?)))?;
        let size = number_after(p, "size")?;
        p.expect(">")?;
        Self::with_layout(p.ctx(), members, size).map_err(|why| p.error_at(start, why))
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.text("<").list(&self.members, |p, member| p.ty(member.ty).text(" at ").integer(member.offset));
        p.text(" size ").integer(self.layout.size).text(">");
    }

    fn children(&self, visit: &mut dyn FnMut(Child)) {
        self.members.iter().for_each(|member| visit(member.ty.into()));
    }

    /// The members keep their offsets, since others may rely on those.
    fn replace_parts(&mut self, new: &mut Replacements<'_>) {
        let members: Vec<_> =
            self.members.iter().map(|member| (new.ty(member.ty), Some(member.offset))).collect();
        let copy = Self::with_layout(new.ctx(), members, Some(self.layout.size));
        new.check(copy.map(|copy| *self = copy).map_err(String::from));
    }
}

/// `!shader.atomic<ui32>`: an integer in memory that invocations share. Its values are `i32`.
#[derive(Type, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[ty(name = "shader.atomic", verify = Self::check)]
pub struct AtomicType {
    /// `si32` or `ui32`, which decides what a minimum or maximum is.
    pub element: Type,
}

impl AtomicType {
    fn check(&self, _: &Context) -> Result<(), String> {
        [SI32, UI32]
            .contains(&self.element)
            .then_some(())
            .ok_or_else(|| "an atomic holds `si32` or `ui32`".into())
    }
}

/// Where a variable is, and so who shares it.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "shader.space")]
pub enum AddressSpace {
    /// One call of one function.
    Function,
    /// One invocation.
    Private,
    /// One workgroup.
    Workgroup,
    /// A uniform buffer.
    Uniform,
    /// A storage buffer.
    Storage,
    /// A storage buffer that is only read.
    ReadOnlyStorage,
    /// The push constants.
    PushConstant,
    /// A texture or a sampler.
    Handle,
    /// What a stage receives.
    Input,
    /// What a stage gives.
    Output,
}

impl AddressSpace {
    /// Whether a shader can store to it.
    pub fn is_writable(self) -> bool {
        matches!(self, Self::Function | Self::Private | Self::Workgroup | Self::Storage | Self::Output)
    }

    /// Whether a function of SPIR-V can take a pointer into it.
    pub(crate) fn can_be_passed(self) -> bool {
        matches!(self, Self::Function | Self::Private | Self::Workgroup | Self::Handle)
    }

    /// Whether the host provides its bytes.
    pub fn is_buffer(self) -> bool {
        matches!(self, Self::Uniform | Self::Storage | Self::ReadOnlyStorage | Self::PushConstant)
    }
}

/// `!shader.ptr<storage, f32>`
#[derive(Type, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[ty(name = "shader.ptr", verify = Self::check)]
pub struct PointerType {
    /// Where it points.
    pub space: AddressSpace,
    /// What it points to.
    pub pointee: Type,
}

impl PointerType {
    /// The type of pointers to `pointee` in `space`.
    pub fn get(ctx: &Context, space: AddressSpace, pointee: Type) -> Type {
        ctx.ty(Self { space, pointee })
    }

    /// Checks that the space can hold the pointee.
    pub(super) fn check(&self, ctx: &Context) -> Result<(), String> {
        use AddressSpace::*;
        let refused = match self.space {
            Storage | ReadOnlyStorage => Contents::BOOL,
            Uniform | PushConstant => Contents::BOOL | Contents::ATOMIC | Contents::RUNTIME_ARRAY,
            Workgroup => Contents::RUNTIME_ARRAY,
            _ => Contents::ATOMIC | Contents::RUNTIME_ARRAY,
        };
        let fits = match self.space {
            Handle => self.pointee.is::<TextureType>(ctx) || self.pointee.is::<SamplerType>(ctx),
            _ => Layout::of(ctx, self.pointee).is_some_and(|layout| !layout.contents.intersects(refused)),
        };
        fits.then_some(()).ok_or_else(|| {
            let space = opweave::schema::Enumeration::name(self.space);
            format!("the `{space}` address space cannot hold `{}`", ctx.show(self.pointee))
        })
    }
}

constraint! {
    /// Pointers.
    pub Pointer: Type = "a `!shader.ptr`", |ctx, ty| ty.is::<PointerType>(ctx);
    /// Matrices.
    pub Matrix: Type = "a `!shader.matrix`", |ctx, ty| ty.is::<MatrixType>(ctx);
}
