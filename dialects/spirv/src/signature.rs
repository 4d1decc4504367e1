//! The signatures of builtins and intrinsics.
//!
//! A signature is a function that takes the arguments one by one and gives the type of the result, so one
//! definition both verifies a call and infers its type. It allocates only to complain.

use std::fmt::Display;

use opweave::prelude::*;
use opweave::schema::Flags;
use opweave_standard::arith::ConstantRef;

use crate::shader::{
    AddressSpace, AtomicType, Dimension, Lanes, MatrixType, PointerType, StructType, TextureType,
};
use crate::spv::ImageOperand;

/// What is wrong with a call, to follow its name: "needs ...".
pub(crate) type Checked<T> = Result<T, String>;

/// The type of the result, if there is one.
pub(crate) type Returns = Checked<Option<Type>>;

pub(crate) type Signature = fn(&mut Arguments<'_>) -> Returns;

/// The arguments of a call that are yet to be checked.
pub(crate) struct Arguments<'a> {
    pub(crate) ctx: &'a Context,
    ir: &'a Ir<'a>,
    values: &'a [Value],
    taken: usize,
    /// The literals of an intrinsic. The signature that understands one takes it out.
    pub(crate) image_operands: Flags<ImageOperand>,
    pub(crate) member: Option<i32>,
}

impl<'a> Arguments<'a> {
    pub(crate) fn new(ir: &'a Ir<'a>, values: &'a [Value]) -> Self {
        Self { ctx: ir.ctx(), ir, values, taken: 0, image_operands: Flags::NONE, member: None }
    }

    /// Checks that these are all and only what `signature` takes.
    pub(crate) fn check(mut self, signature: Signature) -> Returns {
        let result = signature(&mut self)?;
        if self.has_more() {
            let expected = opweave::diagnostic::count(self.taken, "argument");
            return Err(format!("takes {expected} here, not {}", self.values.len()));
        }
        require(self.image_operands.is_empty(), "takes no image operands")?;
        require(self.member.is_none(), "takes no member")?;
        Ok(result)
    }

    /// Verifies the op that makes the call `name`.
    pub(crate) fn verify(
        self,
        op: OpRef<'_>,
        name: impl Fn() -> &'static str,
        signature: Signature,
    ) -> VerifyResult {
        let expected =
            self.check(signature).map_err(|why| op.error(format_args!("of `{}` {why}", name())))?;
        match expected {
            _ if op.results().types().eq(expected) => Ok(()),
            Some(ty) => Err(op.error(format_args!("of `{}` must give `{}`", name(), op.show(ty)))),
            None => Err(op.error(format_args!("of `{}` gives no result", name()))),
        }
    }

    pub(crate) fn has_more(&self) -> bool {
        self.taken < self.values.len()
    }

    pub(crate) fn peek(&self) -> Option<Type> {
        self.values.get(self.taken).map(|&value| self.ir.type_of(value))
    }

    /// Takes the next argument, which `read` must make something of.
    #[inline]
    pub(crate) fn take<T>(
        &mut self,
        what: impl Display,
        read: impl FnOnce(&'a Context, Type) -> Option<T>,
    ) -> Checked<T> {
        let found = self.peek();
        self.taken += 1;
        found.and_then(|ty| read(self.ctx, ty)).ok_or_else(|| self.mismatch(&what, found))
    }

    #[cold]
    fn mismatch(&self, what: &dyn Display, found: Option<Type>) -> String {
        let found = found.map(|ty| format!(", not `{}`", self.ctx.show(ty))).unwrap_or_default();
        format!("needs {what} as argument {}{found}", self.taken)
    }

    pub(crate) fn exactly(&mut self, expected: Type) -> Checked<Type> {
        self.take(format_args!("`{}`", self.ctx.show(expected)), |_, ty| (ty == expected).then_some(ty))
    }

    pub(crate) fn lanes(&mut self, count: u32, scalar: Type) -> Checked<Type> {
        self.exactly(Lanes::ty(self.ctx, count, scalar))
    }

    /// Takes a scalar or a vector for which `accepts` holds.
    pub(crate) fn lanes_where(&mut self, what: &str, accepts: fn(Lanes) -> bool) -> Checked<(Type, Lanes)> {
        self.take(what, |ctx, ty| Lanes::of(ctx, ty).filter(|&lanes| accepts(lanes)).map(|lanes| (ty, lanes)))
    }

    fn floats(&mut self) -> Checked<(Type, Lanes)> {
        self.lanes_where("a float or a vector of floats", |lanes| lanes.scalar.is_float())
    }

    pub(crate) fn float_vector(&mut self) -> Checked<(Type, Lanes)> {
        self.lanes_where("a vector of floats", |lanes| lanes.count > 1 && lanes.scalar.is_float())
    }

    fn words(&mut self) -> Checked<Type> {
        Ok(self.lanes_where("`i32` or a vector of it", |lanes| lanes.scalar == Type::I32)?.0)
    }

    pub(crate) fn matrix(&mut self) -> Checked<MatrixType> {
        self.take("a matrix", |ctx, ty| ty.get(ctx).copied())
    }

    /// Takes a texture for which `accepts` holds.
    pub(crate) fn texture(&mut self, what: &str, accepts: fn(&TextureType) -> bool) -> Checked<TextureType> {
        self.take(what, |ctx, ty| ty.get::<TextureType>(ctx).copied().filter(accepts))
    }

    /// Takes a pointer to an atomic or an `i32` that invocations share, and gives its space and that integer type.
    pub(crate) fn shared_integer(&mut self) -> Checked<(AddressSpace, Type)> {
        self.take("a pointer to an atomic or `i32` in storage or workgroup memory", |ctx, ty| {
            let &PointerType { space, pointee } = ty.get(ctx)?;
            let atomic = pointee.get::<AtomicType>(ctx).map(|atomic| atomic.element);
            let integer = atomic.or((pointee == Type::I32).then_some(pointee))?;
            matches!(space, AddressSpace::Storage | AddressSpace::Workgroup).then_some((space, integer))
        })
    }

    /// The attribute of the argument that was taken last, if that is a constant.
    fn last_constant(&self) -> Option<Attr> {
        self.ir.value(self.values[self.taken - 1]).defined_by::<ConstantRef<'_>>().map(ConstantRef::value)
    }

    /// Takes a constant `i32` for which `accepts` holds.
    pub(crate) fn constant(&mut self, what: impl Display, accepts: impl FnOnce(i64) -> bool) -> Checked<()> {
        self.exactly(Type::I32)?;
        let number = self.last_constant().and_then(|value| value.to_i64(self.ctx));
        if number.is_some_and(accepts) { Ok(()) } else { Err(self.mismatch(&what, None)) }
    }

    pub(crate) fn component(&mut self) -> Checked<()> {
        self.constant("a constant component from 0 to 3", |component| (0..4).contains(&component))
    }

    pub(crate) fn offset(&mut self, dimension: Dimension) -> Checked<()> {
        require(!dimension.is_cube(), "takes no offset on a cube")?;
        self.lanes(dimension.coordinates(), Type::I32)?;
        let is_near = |lane: Option<i64>| matches!(lane, Some(-8..=7));
        let is_valid = self.last_constant().is_some_and(|value| match value.get::<DenseElements>(self.ctx) {
            Some(dense) => {
                dense.stored_ints().is_some_and(|mut lanes| lanes.all(|lane| is_near(lane.to_i64())))
            }
            None => is_near(value.to_i64(self.ctx)),
        });
        if is_valid { Ok(()) } else { Err(self.mismatch(&"a constant offset from -8 to 7", None)) }
    }
}

pub(crate) fn require(condition: bool, complaint: &str) -> Checked<()> {
    if condition { Ok(()) } else { Err(complaint.into()) }
}

// The signatures that a builtin shares with its intrinsic.

/// `N` floats or vectors of one type, to that type.
pub(crate) fn floats<const N: usize>(arguments: &mut Arguments<'_>) -> Returns {
    let (ty, _) = arguments.floats()?;
    (1..N).try_fold(ty, |ty, _| arguments.exactly(ty)).map(Some)
}

/// `N` floats or vectors of one type, to one float.
pub(crate) fn measure<const N: usize>(arguments: &mut Arguments<'_>) -> Returns {
    Ok(floats::<N>(arguments)?.map(|ty| ty.element(arguments.ctx)))
}

pub(crate) fn single_precision(arguments: &mut Arguments<'_>) -> Returns {
    Ok(Some(arguments.lanes_where("`f32` or a vector of it", |lanes| lanes.scalar == Type::F32)?.0))
}

pub(crate) fn cross(arguments: &mut Arguments<'_>) -> Returns {
    let (ty, _) =
        arguments.lanes_where("a vector of 3 floats", |lanes| lanes.count == 3 && lanes.scalar.is_float())?;
    arguments.exactly(ty).map(Some)
}

pub(crate) fn refract(arguments: &mut Arguments<'_>) -> Returns {
    let (ty, lanes) = arguments.floats()?;
    arguments.exactly(ty)?;
    arguments.exactly(lanes.scalar).map(|_| Some(ty))
}

pub(crate) fn ldexp(arguments: &mut Arguments<'_>) -> Returns {
    let (ty, lanes) = arguments.floats()?;
    arguments.lanes(lanes.count, Type::I32).map(|_| Some(ty))
}

pub(crate) fn frexp(arguments: &mut Arguments<'_>) -> Returns {
    let (ctx, (ty, lanes)) = (arguments.ctx, arguments.floats()?);
    Ok(Some(ctx.ty(StructType::new(ctx, &[ty, Lanes::ty(ctx, lanes.count, Type::I32)])?)))
}

pub(crate) fn determinant(arguments: &mut Arguments<'_>) -> Returns {
    let matrix = arguments.matrix()?;
    require(matrix.columns == matrix.rows, "needs a square matrix").map(|()| Some(matrix.element))
}

pub(crate) fn transpose(arguments: &mut Arguments<'_>) -> Returns {
    let MatrixType { columns, rows, element } = arguments.matrix()?;
    Ok(Some(arguments.ctx.ty(MatrixType { columns: rows, rows: columns, element })))
}

pub(crate) fn bits(arguments: &mut Arguments<'_>) -> Returns {
    arguments.words().map(Some)
}

/// `N` integers or vectors of one type, and the offset and length of a field of bits.
pub(crate) fn bit_field<const N: usize>(arguments: &mut Arguments<'_>) -> Returns {
    let ty = arguments.words()?;
    (1..N).try_fold(ty, |ty, _| arguments.exactly(ty))?;
    arguments.exactly(Type::I32)?;
    arguments.exactly(Type::I32).map(|_| Some(ty))
}

pub(crate) fn pack<const LANES: u32>(arguments: &mut Arguments<'_>) -> Returns {
    arguments.lanes(LANES, Type::F32).map(|_| Some(Type::I32))
}

pub(crate) fn unpack<const LANES: u32>(arguments: &mut Arguments<'_>) -> Returns {
    arguments.exactly(Type::I32).map(|_| Some(Lanes::ty(arguments.ctx, LANES, Type::F32)))
}

pub(crate) fn level_count(arguments: &mut Arguments<'_>) -> Returns {
    arguments.texture("a texture with mip levels", TextureType::has_levels).map(|_| Some(Type::I32))
}

pub(crate) fn sample_count(arguments: &mut Arguments<'_>) -> Returns {
    arguments.texture("a multisampled texture", TextureType::is_multisampled).map(|_| Some(Type::I32))
}

pub(crate) fn single_or_half(arguments: &mut Arguments<'_>) -> Returns {
    let accepts = |lanes: Lanes| [Type::F16, Type::F32].contains(&lanes.scalar);
    Ok(Some(arguments.lanes_where("`f16`, `f32` or a vector of one", accepts)?.0))
}
