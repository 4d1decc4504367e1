//! The Rust types that the fields of an op may have, and how each is stored and read.

use super::{Arity, AttrCodec, AttrValue, FieldKind, Position};
use crate::Context;
use crate::attrs::{Attr, DenseArray};
use crate::ir::{
    Block, BlockRef, List, Mixed, MixedList, OpRef, OpState, Region, RegionRef, Segments, Value, Values,
};
use crate::types::Type;

/// What the attribute of a field makes it. These types have no values.
pub mod role {
    /// `#[operand]`
    pub enum Operand {}
    /// `#[result]`
    pub enum Result {}
    /// `#[attr]` or `#[prop]`
    pub enum Attribute {}
    /// `#[attr(unit)]` or `#[prop(unit)]`
    pub enum Unit {}
    /// `#[region]`
    pub enum Region {}
    /// `#[successor]`
    pub enum Successor {}
    /// `#[group]`
    pub enum Group {}
}

/// The roles whose fields can be replaced on an op that exists.
#[diagnostic::on_unimplemented(
    message = "the results and regions of an operation cannot be replaced",
    note = "change them with `Ir::set_type` or `Ir::move_blocks`, or build a new operation"
)]
pub trait Settable {}

impl Settable for role::Operand {}
impl Settable for role::Attribute {}
impl Settable for role::Unit {}
impl Settable for role::Successor {}
impl Settable for role::Group {}

/// A Rust type that a field with the role `R` may have. Code that is generic over fields needs it as a bound.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the type of this field",
    label = "not a type for the role `{R}`",
    note = "an operand is `Value`, `Option<Value>`, `Vec<Value>`, `Vec<Vec<Value>>`, `Vec<Mixed>` or `Keyed<K, _>`",
    note = "a result is `Type`, `Inferred`, `Option<Type>` or `Vec<Type>`",
    note = "an attribute is an `AttrValue`, an `Option` of one or `Keyed<K, _>`; with `unit` it is `bool`",
    note = "a region is `Region` or `Vec<Region>`, a successor `Block` or `Vec<Block>`, a group a `#[derive(Group)]`",
    note = "the key `K` is a `#[derive(Enum, Default)]`"
)]
pub trait FieldType<R>: Sized {
    /// What its accessor gives.
    type View<'ir>: Copy;

    /// `Self`. Generated code asks other things of this, so that a wrong type is only one error.
    #[doc(hidden)]
    type Checked;

    /// What it holds.
    #[doc(hidden)]
    const KIND: FieldKind;

    /// Reads the field at a position.
    #[doc(hidden)]
    fn view(op: OpRef<'_>, at: Position) -> Self::View<'_>;

    /// The value that a view shows.
    fn from_view(view: Self::View<'_>) -> Self;

    /// Appends the value to the parts of an op.
    #[doc(hidden)]
    fn build(self, ctx: &Context, state: &mut OpState);
}

/// The type of a result field whose type follows from its rule, or from a constraint that allows only one
/// type, so that nobody has to give it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Inferred;

macro_rules! field_types {
    ($($role:ident $ty:ty as $arity:ident => $view:ty {
        view($op:ident, $at:ident) $read:block
        from_view($seen:pat) $own:block
        build($value:pat, $ctx:pat, $state:ident) $build:block
    })*) => {$(
        #[diagnostic::do_not_recommend]
        impl FieldType<role::$role> for $ty {
            type View<'ir> = $view;
            type Checked = Self;

            const KIND: FieldKind = FieldKind::$role(Arity::$arity);

            #[inline]
            fn view($op: OpRef<'_>, $at: Position) -> Self::View<'_> $read

            fn from_view($seen: Self::View<'_>) -> Self $own

            #[inline]
            fn build(self, $ctx: &Context, $state: &mut OpState) {
                let $value = self;
                $build
            }
        }
    )*};
}

field_types! {
    Operand Value as One => Value {
        view(op, at) { op.operands().at(op.operand_range(at.operand).start) }
        from_view(value) { value }
        build(value, _, state) { push_operands(state, [value]) }
    }
    Operand Option<Value> as Optional => Option<Value> {
        view(op, at) { op.optional_operand(at.operand) }
        from_view(value) { value }
        build(value, _, state) { push_operands(state, value) }
    }
    Operand Vec<Value> as Many => Values<'ir> {
        view(op, at) { op.operand_group(at.operand) }
        from_view(values) { values.to_vec() }
        build(values, _, state) { push_operands(state, values) }
    }
    Operand Vec<Vec<Value>> as Nested => Segments<'ir> {
        view(op, at) { op.segments(at) }
        from_view(lists) { lists.iter().map(Values::to_vec).collect() }
        build(lists, ctx, state) {
            let sizes = DenseArray::new(Type::I32, lists.iter().map(|list| list.len() as i64));
            state.properties.push(Some(ctx.attr(sizes)));
            push_operands(state, lists.into_iter().flatten());
        }
    }
    Operand Vec<Mixed> as Mixed => MixedList<'ir> {
        view(op, at) { op.mixed(at) }
        from_view(items) { items.to_vec() }
        build(items, ctx, state) {
            state.properties.push(Some(ctx.attr(Mixed::array(&items))));
            push_operands(state, items.into_iter().filter_map(Mixed::as_value));
        }
    }
    Result Inferred as One => Value {
        view(op, at) { op.result_group(at.result).at(0) }
        from_view(_) { Inferred }
        build(_, _, state) { push_results(state, [Type::PENDING]) }
    }
    Result Type as One => Value {
        view(op, at) { op.result_group(at.result).at(0) }
        from_view(_) { not_settable() }
        build(ty, _, state) { push_results(state, [ty]) }
    }
    Result Option<Type> as Optional => Option<Value> {
        view(op, at) { op.result_group(at.result).first() }
        from_view(_) { not_settable() }
        build(ty, _, state) { push_results(state, ty) }
    }
    Result Vec<Type> as Many => Values<'ir> {
        view(op, at) { op.result_group(at.result) }
        from_view(values) { values.types().collect() }
        build(types, _, state) { push_results(state, types) }
    }
    Region Region as One => RegionRef<'ir> {
        view(op, at) { op.region(at.region.into()) }
        from_view(region) { region.id() }
        build(region, _, state) { state.regions.push(region) }
    }
    Region Vec<Region> as Many => List<'ir, RegionRef<'ir>> {
        view(op, at) { op.regions().slice(usize::from(at.region)..) }
        from_view(regions) { regions.iter().map(RegionRef::id).collect() }
        build(regions, _, state) { state.regions.extend(regions) }
    }
    Successor Block as One => BlockRef<'ir> {
        view(op, at) { op.successors().at(at.successor.into()) }
        from_view(block) { block.id() }
        build(block, _, state) { state.successors.push(block) }
    }
    Successor Vec<Block> as Many => List<'ir, BlockRef<'ir>> {
        view(op, at) { op.successors().slice(usize::from(at.successor)..) }
        from_view(blocks) { blocks.iter().map(BlockRef::id).collect() }
        build(blocks, _, state) { state.successors.extend(blocks) }
    }
}

/// Only a group that holds a result gets here, on its way to being replaced.
fn not_settable() -> ! {
    panic!("results and regions cannot be replaced")
}

#[inline]
fn push_operands(state: &mut OpState, values: impl IntoIterator<Item = Value>) {
    state.operands.extend(values);
    state.end_operand_group();
}

#[inline]
fn push_results(state: &mut OpState, types: impl IntoIterator<Item = Type>) {
    state.result_types.extend(types);
    state.end_result_group();
}

/// Nothing implements this.
trait Never {}

/// With a second impl to choose from, the compiler reports a type that is no `AttrValue` in one way, and so once.
#[doc(hidden)]
#[diagnostic::do_not_recommend]
impl<T> FieldType<role::Attribute> for T
where
    for<'any> role::Attribute: Never,
{
    type View<'ir> = ();
    type Checked = Self;

    const KIND: FieldKind = FieldKind::Unit;

    fn view(_: OpRef<'_>, _: Position) {}

    fn from_view((): ()) -> Self {
        unreachable!()
    }

    fn build(self, _: &Context, _: &mut OpState) {}
}

#[diagnostic::do_not_recommend]
impl<T: AttrValue> FieldType<role::Attribute> for T {
    type View<'ir> = T::View<'ir>;
    type Checked = Self;

    const KIND: FieldKind = FieldKind::Attr(&AttrCodec::of::<T>(), Arity::One);

    #[inline]
    fn view(op: OpRef<'_>, at: Position) -> T::View<'_> {
        <Option<T> as FieldType<role::Attribute>>::view(op, at)
            .expect("the op lacks an attribute: verify it first")
    }

    fn from_view(view: T::View<'_>) -> T {
        <T as AttrValue>::from_view(view)
    }

    #[inline]
    fn build(self, ctx: &Context, state: &mut OpState) {
        state.properties.push(Some(self.to_attr(ctx)));
    }
}

#[diagnostic::do_not_recommend]
impl<T: AttrValue> FieldType<role::Attribute> for Option<T> {
    type View<'ir> = Option<T::View<'ir>>;
    type Checked = Self;

    const KIND: FieldKind = FieldKind::Attr(&AttrCodec::of::<T>(), Arity::Optional);

    #[inline]
    fn view(op: OpRef<'_>, at: Position) -> Self::View<'_> {
        <T as AttrValue>::view(op.ctx(), op.property(at.property.into())?)
    }

    fn from_view(view: Self::View<'_>) -> Self {
        view.map(<T as AttrValue>::from_view)
    }

    #[inline]
    fn build(self, ctx: &Context, state: &mut OpState) {
        state.properties.push(self.map(|value| value.to_attr(ctx)));
    }
}

#[diagnostic::do_not_recommend]
impl FieldType<role::Unit> for bool {
    type View<'ir> = bool;
    type Checked = Self;

    const KIND: FieldKind = FieldKind::Unit;

    #[inline]
    fn view(op: OpRef<'_>, at: Position) -> bool {
        op.property(at.property.into()).is_some()
    }

    fn from_view(view: bool) -> bool {
        view
    }

    #[inline]
    fn build(self, _: &Context, state: &mut OpState) {
        state.properties.push(self.then_some(Attr::UNIT));
    }
}
