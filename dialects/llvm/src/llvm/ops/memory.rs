//! Memory on the stack, addresses, loads and stores.

use opweave::effects::{Effects, MemoryEffects};
use opweave::interfaces::ViewLike;
use opweave::prelude::*;
use opweave::schema::Flags;

use super::atomic::check_ordering;
use crate::llvm::*;

/// What alias analysis and the hints of loops know about an access.
#[derive(Group, Default)]
pub struct Aliasing {
    /// The groups that it belongs to.
    #[attr]
    pub access_groups: Option<ArrayOf<AccessGroup>>,
    /// The scopes that it belongs to.
    #[attr]
    pub alias_scopes: Option<ArrayOf<AliasScope>>,
    /// The scopes whose accesses it does not alias.
    #[attr]
    pub noalias_scopes: Option<ArrayOf<AliasScope>>,
    /// Its source types.
    #[attr]
    pub tbaa: Option<ArrayOf<TbaaTag>>,
}

/// Takes memory from the stack, until the function returns.
///
/// ```mlir
/// %one = llvm.mlir.constant(1 : i32) : i32
/// %0 = llvm.alloca %one x f64 {alignment = 8 : i64} : (i32) -> !llvm.ptr
/// ```
#[derive(Op)]
#[op(name = "llvm.alloca", syntax, verify)]
pub struct Alloca {
    /// The number of elements.
    #[operand(SignlessInteger)]
    pub len: Value,
    /// Their type.
    #[attr(name = "elem_type")]
    pub element: Type,
    /// What the address is a multiple of. Zero says nothing.
    #[attr(default = 0)]
    pub alignment: Option<i64>,
    /// Whether it holds the arguments of a call that are passed in memory.
    #[attr(unit)]
    pub inalloca: bool,
    /// The address.
    #[result(Pointer, effects(allocate))]
    pub result: Type,
}

impl OpSyntax for Alloca {
    fn parse(p: &mut OpParser<'_, '_>) -> ParseResult {
        if p.eat("inalloca") {
            p.set_attr(Self::INALLOCA, Attr::UNIT);
        }
        p.operand(Self::LEN)?;
        p.expect("x")?;
        let element = p.ty()?;
        p.attr_dict()?;
        p.set(Self::ELEMENT, element);
        if p.attr_of(Self::ALIGNMENT).and_then(|attr| attr.to_i64(p.ctx())) == Some(0) {
            p.set(Self::ALIGNMENT, None);
        }
        p.expect(":")?;
        p.functional_type(&[Self::LEN.into()], &[Self::RESULT.into()])
    }

    fn print(op: AllocaRef<'_>, p: &mut Printer<'_>) {
        p.text(if op.inalloca() { " inalloca " } else { " " }).value(op.len()).text(" x ").ty(op.element());
        p.attr_dict(*op, &[Self::ELEMENT.into(), Self::INALLOCA.into()]);
        p.text(" : ").function_type([op.type_of(op.len())], [op.type_of(op.result())]);
    }
}

impl Verify for AllocaRef<'_> {
    fn verify(self) -> VerifyResult {
        let is_storable = self.element().get::<TargetType>(self.ctx()).is_none_or(TargetType::is_storable);
        ensure!(self, is_storable, "cannot put `{}` in memory", self.show(self.element()));
        Ok(())
    }
}

/// In the constant indices of a [`Gep`], stands for the next of its operands.
pub const DYNAMIC_INDEX: i32 = i32::MIN;

/// The address of an element or a member. It touches no memory.
///
/// The first index steps over whole values of the element type, and each other goes one level into it.
///
/// ```mlir
/// llvm.func @f(%p: !llvm.ptr, %i: i64) {
///   %0 = llvm.getelementptr inbounds %p[%i, 1] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<(i32, f32)>
///   llvm.return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "llvm.getelementptr",
    traits(pure, speculatable),
    verify,
    format = "($no_wrap^)? $base `[` custom<Indices>($dynamic_indices, $constant_indices) `]` attr-dict
              `:` functional-type(operands, results) `,` $element"
)]
pub struct Gep {
    /// Where to begin.
    #[operand(POINTERS)]
    pub base: Value,
    /// The indices that are not constants.
    #[operand(INTEGERS)]
    pub dynamic_indices: Vec<Value>,
    /// All indices, with [`DYNAMIC_INDEX`] for each of those.
    #[attr(name = "rawConstantIndices")]
    pub constant_indices: Vec<i32>,
    /// The type that the base points to.
    #[attr(name = "elem_type")]
    pub element: Type,
    /// What gives poison.
    #[prop(name = "noWrapFlags", default)]
    pub no_wrap: Flags<NoWrap>,
    /// The address.
    #[result(POINTERS)]
    pub result: Type,
}

/// The constant and the dynamic indices of a [`Gep`]. Each constant must fit 32 bits.
pub fn split_indices(indices: impl IntoIterator<Item = Mixed>) -> (Vec<i32>, Vec<Value>) {
    let (mut constants, mut values) = (Vec::new(), Vec::new());
    for index in indices {
        match index {
            Mixed::Static(index) => {
                constants.push(i32::try_from(index).expect("a constant index has 32 bits"))
            }
            Mixed::Dynamic(value) => {
                constants.push(DYNAMIC_INDEX);
                values.push(value);
            }
        }
    }
    (constants, values)
}

impl GepRef<'_> {
    /// Each index, as a constant or a value.
    pub fn indices(self) -> impl Iterator<Item = Mixed> {
        let mut values = self.dynamic_indices().iter();
        self.constant_indices().iter().filter_map(move |&index| match index == i64::from(DYNAMIC_INDEX) {
            true => values.next().map(Mixed::Dynamic),
            false => Some(Mixed::Static(index)),
        })
    }
}

impl Verify for GepRef<'_> {
    fn verify(self) -> VerifyResult {
        let (ctx, values) = (self.ctx(), self.dynamic_indices().len());
        let holes =
            self.constant_indices().iter().filter(|&&index| index == i64::from(DYNAMIC_INDEX)).count();
        ensure!(self, holes == values, "has {values} dynamic indices, but places for {holes}");
        ensure!(
            self,
            self.no_wrap() != NoWrap::InboundsFlag.into(),
            "takes `inbounds`, not `inbounds_flag` alone"
        );
        let mut ty = self.element();
        for index in self.indices().skip(1) {
            let shown = self.show(ty);
            ty = match (ty.get::<ArrayType>(ctx), index) {
                (Some(array), _) => array.element.0,
                _ if ty.is::<VectorType>(ctx) => ty.element(ctx),
                _ if !ty.is::<StructType>(ctx) => {
                    return Err(self.error(format_args!("cannot index into `{shown}`")));
                }
                (_, Mixed::Static(index)) => type_at(ctx, ty, &[index]).map_err(|why| self.error(why))?,
                _ => return Err(self.error(format_args!("needs a constant to choose a member of `{shown}`"))),
            };
        }
        Ok(())
    }
}

#[op_interface]
impl<'ir> ViewLike<'ir> for GepRef<'ir> {}

#[derive(Directive)]
struct Indices {
    values: OperandField<Vec<Value>>,
    constants: AttrField<Vec<i32>>,
}

impl DirectiveSyntax for Indices {
    fn parse(&self, p: &mut OpParser<'_, '_>) -> ParseResult {
        let mut constants = Vec::new();
        if !p.peek("]") {
            p.each_comma(|p| {
                let index =
                    if p.peek("%") { p.operand(self.values).map(|()| DYNAMIC_INDEX) } else { p.integer() };
                index.map(|index| constants.push(index))
            })?;
        }
        p.set(self.constants, constants);
        Ok(())
    }

    fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>) {
        p.list(op.cast().into_iter().flat_map(GepRef::indices), |p, index| match index {
            Mixed::Static(index) => p.integer(index),
            Mixed::Dynamic(value) => p.value(value),
        });
    }
}

/// Reads a value from memory.
///
/// ```mlir
/// llvm.func @f(%p: !llvm.ptr) {
///   %0 = llvm.load %p : !llvm.ptr -> f32
///   %1 = llvm.load volatile %p atomic acquire {alignment = 4 : i64} : !llvm.ptr -> i32
///   llvm.return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "llvm.load",
    verify,
    format = "(`volatile` $volatile^)? $address (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)?
              (`invariant` $invariant^)? (`invariant_group` $invariant_group^)?
              (`dereferenceable` `` $dereferenceable^)? attr-dict `:` type($address) `->` type($result)"
)]
pub struct Load {
    /// Where to read.
    #[operand(Pointer)]
    pub address: Value,
    /// What the address is a multiple of. By default that is the alignment of the type.
    #[attr(default)]
    pub alignment: Option<i64>,
    /// Whether it must happen exactly as written.
    #[attr(unit, name = "volatile_")]
    pub volatile: bool,
    /// Whether the value is not worth caching.
    #[attr(unit)]
    pub nontemporal: bool,
    /// Whether the memory never changes while it can be read.
    #[attr(unit)]
    pub invariant: bool,
    /// Whether all accesses through this pointer that say so see one value.
    #[attr(unit, name = "invariantGroup")]
    pub invariant_group: bool,
    /// How it is ordered with other threads.
    #[attr(default = Ordering::NotAtomic)]
    pub ordering: Ordering,
    /// Which threads, if not all.
    #[attr(default)]
    pub syncscope: Option<String>,
    /// How much can be read through the result, which must be a pointer.
    #[attr(default)]
    pub dereferenceable: Option<Dereferenceable>,
    /// What it may alias.
    #[group(default)]
    pub aliasing: Aliasing,
    /// The value.
    #[result(Loadable)]
    pub result: Type,
}

/// Writes a value to memory.
///
/// ```mlir
/// llvm.func @f(%p: !llvm.ptr, %x: f32) {
///   llvm.store %x, %p : f32, !llvm.ptr
///   llvm.return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "llvm.store",
    verify,
    format = "(`volatile` $volatile^)? $value `,` $address (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)?
              (`invariant_group` $invariant_group^)? attr-dict `:` type($value) `,` type($address)"
)]
pub struct Store {
    /// What to write.
    #[operand(Loadable)]
    pub value: Value,
    /// Where.
    #[operand(Pointer)]
    pub address: Value,
    /// What the address is a multiple of. By default that is the alignment of the type.
    #[attr(default)]
    pub alignment: Option<i64>,
    /// Whether it must happen exactly as written.
    #[attr(unit, name = "volatile_")]
    pub volatile: bool,
    /// Whether the value is not worth caching.
    #[attr(unit)]
    pub nontemporal: bool,
    /// Whether all accesses through this pointer that say so see one value.
    #[attr(unit, name = "invariantGroup")]
    pub invariant_group: bool,
    /// How it is ordered with other threads.
    #[attr(default = Ordering::NotAtomic)]
    pub ordering: Ordering,
    /// Which threads, if not all.
    #[attr(default)]
    pub syncscope: Option<String>,
    /// What it may alias.
    #[group(default)]
    pub aliasing: Aliasing,
}

macro_rules! accesses {
    ($($view:ident: $effect:ident of $value:ident, never $refused:ident, $more:expr;)*) => {$(
        impl Verify for $view<'_> {
            fn verify(self) -> VerifyResult {
                match self.ordering() {
                    Ordering::NotAtomic => ensure!(self, self.syncscope().is_none(), "has a `syncscope`, but is not atomic"),
                    ordering => {
                        check_atomic_type(*self, self.type_of(self.$value()))?;
                        check_ordering(*self, ordering, &[Ordering::$refused, Ordering::AcqRel])?;
                        ensure!(self, self.alignment().is_some(), "is atomic, so it needs an `alignment`");
                    }
                }
                $more(self)
            }
        }

        #[op_interface]
        impl<'ir> MemoryEffects<'ir> for $view<'ir> {
            fn report_effects(self, report: &mut dyn FnMut(Effects, Option<Value>)) {
                report(Effects::$effect, Some(self.address()));
                if self.volatile() || !matches!(self.ordering(), Ordering::NotAtomic | Ordering::Unordered) {
                    report(Effects::READ | Effects::WRITE, None);
                }
            }
        }
    )*};
}

accesses! {
    LoadRef: READ of result, never Release, |load: LoadRef<'_>| check_dereferenceable(*load, load.dereferenceable());
    StoreRef: WRITE of value, never Acquire, |_| Ok(());
}

pub(crate) fn check_dereferenceable(op: OpRef<'_>, promise: Option<&Dereferenceable>) -> VerifyResult {
    let gives_pointer = || op.results().types().all(|ty| ty.is::<PointerType>(op.ctx()));
    ensure!(op, promise.is_none() || gives_pointer(), "is `dereferenceable`, so it must give a pointer");
    Ok(())
}
