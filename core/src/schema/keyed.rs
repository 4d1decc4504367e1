//! Fields whose contents depend on a key, with their Rust types.

use std::marker::PhantomData;

use super::{
    Arity, ArrayOf, AttrCodec, AttrValue, Entry, EntryRef, Enumeration, FieldKind, FieldType, KeyedShape,
    Position, SideArrays, role,
};
use crate::Context;
use crate::attrs::Attr;
use crate::ir::{OpRef, OpState, Value, Values};

/// A field with an entry for each of some keys, such as a clause that differs by device.
///
/// Entries keep their order, and a key may repeat. The text leaves out the key `K::default()`.
///
/// | Field | An entry has | In a format |
/// |---|---|---|
/// | `#[operand] Keyed<K, Value>` | one value | `%a : i32, %b : i32 [#key]` |
/// | `#[operand] Keyed<K, Vec<Value>>` | several | `{%a : i32, %b : i32} [#key]` |
/// | `#[operand] Keyed<K, Vec<Tagged<T, Value>>>` | a tag on each value | `{tag %a : i32}` |
/// | `#[operand] Keyed<K, Tagged<T, Vec<Value>>>` | a tag on the list | `{tag %a : i32, %b : i32}` |
/// | `#[attr] Keyed<K, T>` | an attribute | `1, 2 [#key]` |
/// | `#[attr] Keyed<K, Either<A, B>>` | an attribute of one of two kinds | `@a, "b" [#key]` |
/// | `#[attr] Keyed<K, ()>` | nothing but its key | nothing, or `([#key])` |
/// | `Keyed<K, Option<_>>` | one of the above, or only the keyword | nothing, or `([#key], ...)` |
///
/// Keyword-only entries and left ones are stored apart, so they come first when read back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keyed<K, V>(pub Vec<(K, V)>);

impl<K, V> Default for Keyed<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K, V, const N: usize> From<[(K, V); N]> for Keyed<K, V> {
    fn from(entries: [(K, V); N]) -> Self {
        Self(entries.into())
    }
}

impl<K, V> FromIterator<(K, V)> for Keyed<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        Self(entries.into_iter().collect())
    }
}

impl<K: PartialEq, V> Keyed<K, V> {
    /// Makes `value` the only entry for `key`, in the place of the first.
    pub fn set(&mut self, key: K, value: V) {
        let place = self.0.iter().position(|(other, _)| *other == key).unwrap_or(self.0.len());
        self.remove(&key);
        self.0.insert(place, (key, value));
    }

    /// Removes every entry for `key`.
    pub fn remove(&mut self, key: &K) {
        self.0.retain(|(other, _)| other != key);
    }
}

/// Something with an attribute beside it. `T`'s own text is printed just before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tagged<T, V> {
    /// The attribute.
    pub tag: T,
    /// What it is about.
    pub value: V,
}

/// An attribute of one of two kinds. Each kind has side arrays of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Either<A, B> {
    /// The first kind.
    Left(A),
    /// The second kind.
    Right(B),
}

/// The view of a [`Keyed`] field.
pub struct KeyedRef<'ir, K, V> {
    op: OpRef<'ir>,
    at: Position,
    entry: PhantomData<fn() -> (K, V)>,
}

impl<K, V> Clone for KeyedRef<'_, K, V> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K, V> Copy for KeyedRef<'_, K, V> {}

impl<'ir, K: Key, V: Payload> KeyedRef<'ir, K, V> {
    /// The first entry for `key`.
    #[inline]
    pub fn get(self, key: K) -> Option<V::View<'ir>> {
        self.all(key).next()
    }

    /// Every entry for `key`.
    #[inline]
    pub fn all(self, key: K) -> impl Iterator<Item = V::View<'ir>> {
        self.iter().filter(move |&(other, _)| other == key).map(|(_, value)| value)
    }

    /// Whether `key` has an entry.
    pub fn contains(self, key: K) -> bool {
        self.keys().any(|other| other == key)
    }

    /// The key of each entry.
    pub fn keys(self) -> impl Iterator<Item = K> {
        let ctx = self.op.ctx();
        SideArrays::keys(self.op, self.at).filter_map(move |key| K::view(ctx, key))
    }

    /// Each entry with its key.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = (K, V::View<'ir>)> {
        let ctx = self.op.ctx();
        let entries = SideArrays::of(self.op, self.at, &Shape::<K, V>::OF).entries();
        entries.filter_map(move |entry| Some((K::view(ctx, entry.key)?, V::view(ctx, entry)?)))
    }

    /// Whether there is no entry.
    pub fn is_empty(self) -> bool {
        SideArrays::keys(self.op, self.at).next().is_none()
    }
}

/// The key of a [`Keyed`] field: any `#[derive(Enum)]` with a default.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a key",
    note = "derive `Enum` and `Default` for it"
)]
pub trait Key: Enumeration + Default + for<'c> AttrValue<View<'c> = Self> {}

impl<K: Enumeration + Default + for<'c> AttrValue<View<'c> = K>> Key for K {}

/// What an entry of a [`Keyed`] field may hold.
pub trait Payload: Sized + 'static {
    /// What a look-up gives.
    type View<'ir>: Copy;
    /// The role of a field with such entries.
    type Role;

    #[doc(hidden)]
    const SHAPE: KeyedShape;

    #[doc(hidden)]
    fn view<'ir>(ctx: &'ir Context, entry: EntryRef<'ir>) -> Option<Self::View<'ir>>;

    #[doc(hidden)]
    fn from_view(view: Self::View<'_>) -> Self;

    #[doc(hidden)]
    fn build(self, ctx: &Context, entry: &mut Entry);
}

impl Payload for () {
    type View<'ir> = ();
    type Role = role::Attribute;

    const SHAPE: KeyedShape = KeyedShape { has_keywords: true, ..KeyedShape::EMPTY };

    fn view(_: &Context, _: EntryRef<'_>) -> Option<()> {
        Some(())
    }

    fn from_view((): ()) {}

    fn build(self, _: &Context, _: &mut Entry) {}
}

impl<T: AttrValue> Payload for T {
    type View<'ir> = T::View<'ir>;
    type Role = role::Attribute;

    const SHAPE: KeyedShape = KeyedShape { tag: Some(Codecs::<T>::OF), ..KeyedShape::EMPTY };

    fn view<'ir>(ctx: &'ir Context, entry: EntryRef<'ir>) -> Option<T::View<'ir>> {
        <T as AttrValue>::view(ctx, entry.tag?)
    }

    fn from_view(view: T::View<'_>) -> T {
        <T as AttrValue>::from_view(view)
    }

    fn build(self, ctx: &Context, entry: &mut Entry) {
        entry.tag = Some(self.to_attr(ctx));
    }
}

impl<A: AttrValue, B: AttrValue> Payload for Either<A, B> {
    type View<'ir> = Either<A::View<'ir>, B::View<'ir>>;
    type Role = role::Attribute;

    const SHAPE: KeyedShape = KeyedShape { left_tag: Some(Codecs::<A>::OF), ..<B as Payload>::SHAPE };

    fn view<'ir>(ctx: &'ir Context, entry: EntryRef<'ir>) -> Option<Self::View<'ir>> {
        let left = <A as Payload>::view(ctx, entry).map(Either::Left);
        left.or_else(|| <B as Payload>::view(ctx, entry).map(Either::Right))
    }

    fn from_view(view: Self::View<'_>) -> Self {
        match view {
            Either::Left(left) => Self::Left(<A as AttrValue>::from_view(left)),
            Either::Right(right) => Self::Right(<B as AttrValue>::from_view(right)),
        }
    }

    fn build(self, ctx: &Context, entry: &mut Entry) {
        match self {
            Self::Left(left) => Payload::build(left, ctx, entry),
            Self::Right(right) => Payload::build(right, ctx, entry),
        }
    }
}

impl Payload for Value {
    type View<'ir> = Value;
    type Role = role::Operand;

    const SHAPE: KeyedShape = KeyedShape { values: Some(Arity::One), ..KeyedShape::EMPTY };

    #[inline]
    fn view(_: &Context, entry: EntryRef<'_>) -> Option<Value> {
        entry.values.first()
    }

    fn from_view(value: Value) -> Value {
        value
    }

    fn build(self, _: &Context, entry: &mut Entry) {
        entry.values.push(self);
    }
}

impl Payload for Vec<Value> {
    type View<'ir> = Values<'ir>;
    type Role = role::Operand;

    const SHAPE: KeyedShape = KeyedShape { values: Some(Arity::Many), ..KeyedShape::EMPTY };

    #[inline]
    fn view<'ir>(_: &Context, entry: EntryRef<'ir>) -> Option<Values<'ir>> {
        Some(entry.values)
    }

    fn from_view(values: Values<'_>) -> Self {
        values.to_vec()
    }

    fn build(self, _: &Context, entry: &mut Entry) {
        entry.values = self;
    }
}

impl<T: AttrValue, V: Payload<Role = role::Operand>> Payload for Tagged<T, V> {
    type View<'ir> = Tagged<T::View<'ir>, V::View<'ir>>;
    type Role = role::Operand;

    const SHAPE: KeyedShape = KeyedShape { tag: Some(Codecs::<T>::OF), ..V::SHAPE };

    fn view<'ir>(ctx: &'ir Context, entry: EntryRef<'ir>) -> Option<Self::View<'ir>> {
        Some(Tagged { tag: <T as AttrValue>::view(ctx, entry.tag?)?, value: V::view(ctx, entry)? })
    }

    fn from_view(view: Self::View<'_>) -> Self {
        Self { tag: <T as AttrValue>::from_view(view.tag), value: V::from_view(view.value) }
    }

    fn build(self, ctx: &Context, entry: &mut Entry) {
        entry.tag = Some(self.tag.to_attr(ctx));
        self.value.build(ctx, entry);
    }
}

/// The view of a `Vec<Tagged<T, Value>>`.
pub struct TaggedValues<'ir, T> {
    ctx: &'ir Context,
    entry: EntryRef<'ir>,
    tag: PhantomData<fn() -> T>,
}

impl<T> Clone for TaggedValues<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for TaggedValues<'_, T> {}

impl<'ir, T: AttrValue> TaggedValues<'ir, T> {
    /// The values without their tags.
    pub fn values(self) -> Values<'ir> {
        self.entry.values
    }

    /// Each value with its tag.
    pub fn iter(self) -> impl Iterator<Item = Tagged<T::View<'ir>, Value>> {
        let pairs = self.entry.value_tags.iter().zip(self.entry.values);
        pairs.filter_map(move |(&tag, value)| Some(Tagged { tag: T::view(self.ctx, tag)?, value }))
    }

    /// The first value with this tag.
    pub fn get(self, tag: T::View<'ir>) -> Option<Value>
    where
        T::View<'ir>: PartialEq,
    {
        self.iter().find(|tagged| tagged.tag == tag).map(|tagged| tagged.value)
    }
}

impl<T: AttrValue> Payload for Vec<Tagged<T, Value>> {
    type View<'ir> = TaggedValues<'ir, T>;
    type Role = role::Operand;

    const SHAPE: KeyedShape = KeyedShape { value_tag: Some(Codecs::<T>::OF), ..<Vec<Value>>::SHAPE };

    fn view<'ir>(ctx: &'ir Context, entry: EntryRef<'ir>) -> Option<TaggedValues<'ir, T>> {
        Some(TaggedValues { ctx, entry, tag: PhantomData })
    }

    fn from_view(view: TaggedValues<'_, T>) -> Self {
        view.iter()
            .map(|Tagged { tag, value }| Tagged { tag: <T as AttrValue>::from_view(tag), value })
            .collect()
    }

    fn build(self, ctx: &Context, entry: &mut Entry) {
        (entry.value_tags, entry.values) =
            self.into_iter().map(|item| (item.tag.to_attr(ctx), item.value)).unzip();
    }
}

impl<V: Payload> Payload for Option<V> {
    type View<'ir> = Option<V::View<'ir>>;
    type Role = V::Role;

    const SHAPE: KeyedShape = {
        assert!(V::SHAPE.left_tag.is_none(), "an `Either` cannot be optional");
        KeyedShape { has_keywords: true, ..V::SHAPE }
    };

    #[inline]
    fn view<'ir>(ctx: &'ir Context, entry: EntryRef<'ir>) -> Option<Self::View<'ir>> {
        if entry.is_keyword() { Some(None) } else { V::view(ctx, entry).map(Some) }
    }

    fn from_view(view: Self::View<'_>) -> Self {
        view.map(V::from_view)
    }

    fn build(self, ctx: &Context, entry: &mut Entry) {
        self.into_iter().for_each(|value| value.build(ctx, entry));
    }
}

/// The codec of one item of a side array, and that of the whole array.
struct Codecs<T>(PhantomData<T>);

impl<T: AttrValue> Codecs<T> {
    const OF: [&'static AttrCodec; 2] = [&AttrCodec::of::<T>(), &AttrCodec::of::<ArrayOf<T>>()];
}

struct Shape<K, V>(PhantomData<(K, V)>);

impl<K: Key, V: Payload> Shape<K, V> {
    const OF: KeyedShape = KeyedShape {
        key_name: K::NAME,
        key: Codecs::<K>::OF,
        default_key: |ctx: &Context| -> Attr { K::default().to_attr(ctx) },
        ..V::SHAPE
    };
}

macro_rules! keyed_fields {
    ($($role:ident)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<K: Key, V: Payload<Role = role::$role>> FieldType<role::$role> for Keyed<K, V> {
            type View<'ir> = KeyedRef<'ir, K, V>;
            type Checked = Self;

            const KIND: FieldKind = FieldKind::Keyed(&Shape::<K, V>::OF);

            #[inline]
            fn view(op: OpRef<'_>, at: Position) -> Self::View<'_> {
                KeyedRef { op, at, entry: PhantomData }
            }

            fn from_view(view: Self::View<'_>) -> Self {
                view.iter().map(|(key, value)| (key, V::from_view(value))).collect()
            }

            fn build(self, ctx: &Context, state: &mut OpState) {
                let entries = self.0.into_iter().map(|(key, value)| {
                    let mut entry = Entry::keyword(key.to_attr(ctx));
                    value.build(ctx, &mut entry);
                    entry
                });
                Shape::<K, V>::OF.build(ctx, &entries.collect::<Vec<_>>(), state);
            }
        }
    )*};
}

keyed_fields!(Operand Attribute);
