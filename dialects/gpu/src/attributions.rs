//! The kinds of memory on a device, and the buffers that a kernel declares in them.

use opweave::prelude::*;
use opweave::text::Argument;

/// The memory space of a memref on a device.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "gpu.address_space")]
pub enum AddressSpace {
    /// All threads share it.
    Global = 1,
    /// The threads of a block share it.
    Workgroup = 2,
    /// Each thread has its own.
    Private = 3,
}

impl AddressSpace {
    /// The space of a memref, unless that is the default one or a target's own.
    pub fn of(ctx: &Context, memref: &MemRefType) -> Option<Self> {
        Self::view(ctx, memref.memory_space?)
    }
}

constraint! {
    SharedBytes: Type = "a `memref<?xi8>` in `#gpu.address_space<workgroup>`", |ctx, ty| {
        ty.get::<MemRefType>(ctx).is_some_and(|memref| {
            memref.element == Type::I8
                && memref.dims.as_deref() == Some(&[Dim::Dynamic])
                && AddressSpace::of(ctx, memref) == Some(AddressSpace::Workgroup)
        })
    };
}

/// The workgroup memory whose size the launch gave.
#[doc = crate::example!("", "%0 = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>")]
#[derive(Op)]
#[op(name = "gpu.dynamic_shared_memory", traits(pure, speculatable), format = "attr-dict `:` type($result)")]
pub struct DynamicSharedMemory {
    /// Its bytes.
    #[result(SharedBytes)]
    pub result: Type,
}

/// The last arguments of a kernel's body, which are buffers that it gets without a caller passing them.
#[derive(Clone, Copy, Debug)]
pub struct Attributions<'ir> {
    /// Those that the threads of a block share.
    pub workgroup: Values<'ir>,
    /// Those of each thread.
    pub private: Values<'ir>,
}

impl<'ir> Attributions<'ir> {
    /// Those that follow `others` arguments, if `body` has that many.
    pub(crate) fn of(body: RegionRef<'ir>, others: usize, in_workgroup: Option<i64>) -> Option<Self> {
        let arguments = body.arguments();
        let end = others.checked_add(in_workgroup.unwrap_or(0).try_into().ok()?)?;
        (end <= arguments.len())
            .then(|| Self { workgroup: arguments.slice(others..end), private: arguments.slice(end..) })
    }

    /// Checks that `body` has the arguments, and that each is a memref of a space that fits.
    pub(crate) fn verify(op: OpRef<'ir>, others: usize, in_workgroup: Option<i64>) -> VerifyResult {
        let Some(Self { workgroup, private }) = Self::of(op.region(0), others, in_workgroup) else {
            return Err(op.error(format_args!(
                "needs a body with {} and then {} for workgroup memory",
                opweave::diagnostic::count(others, "argument"),
                in_workgroup.unwrap_or(0)
            )));
        };
        for (buffers, space, keyword) in
            [(workgroup, AddressSpace::Workgroup, "workgroup"), (private, AddressSpace::Private, "private")]
        {
            for ty in buffers.types() {
                let memref = ty.get::<MemRefType>(op.ctx()).filter(|memref| memref.dims.is_some());
                let fits =
                    memref.is_some_and(|memref| AddressSpace::of(op.ctx(), memref).unwrap_or(space) == space);
                ensure!(op, fits, "needs a ranked memref of {keyword} memory, not `{}`", op.show(ty));
            }
        }
        Ok(())
    }
}

/// Reads `keyword(%a : type {attributes})` if it comes next.
pub(crate) fn parse_buffers<'a>(
    p: &mut OpParser<'a, '_>,
    keyword: &str,
    allows_attributes: bool,
) -> ParseResult<Vec<Argument<'a>>> {
    let mut buffers = Vec::new();
    if p.eat(keyword) {
        p.each_in("(", ")", |p| p.typed_argument(allows_attributes).map(|buffer| buffers.push(buffer)))?;
    }
    Ok(buffers)
}

/// Prints a space and what [`parse_buffers`] reads, unless there is no buffer.
pub(crate) fn print_buffers(p: &mut Printer<'_>, keyword: &str, buffers: Values<'_>, attributes: &[Attr]) {
    if buffers.is_empty() {
        return;
    }
    p.text(" ").text(keyword).text("(");
    p.list(buffers.iter().zip(buffers.types()).enumerate(), |p, (index, (buffer, ty))| {
        p.value(buffer).text(" : ").ty(ty);
        match attributes.get(index) {
            None | Some(&Attr::EMPTY_DICTIONARY) => p,
            Some(&dictionary) => p.text(" ").attr(dictionary),
        }
    });
    p.text(")");
}
