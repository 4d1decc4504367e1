//! The ways in which one attribute holds another.

use std::marker::PhantomData;

use opweave::attrs::LocationAttr;
use opweave::entity::{AttrDef, Child, Replacements};
use opweave::prelude::*;
use opweave::text::{AttrSyntax, Parameter};

/// An attribute of the kind `T` inside another. It is written by its alias, or else without its name.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Interned<T>(Attr, PhantomData<fn() -> T>);

impl<T> Clone for Interned<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Interned<T> {}

impl<T: AttrDef> Interned<T> {
    /// Interns `value`.
    pub fn new(ctx: &Context, value: T) -> Self {
        Self(ctx.attr(value), PhantomData)
    }

    /// The attribute.
    pub fn attr(self) -> Attr {
        self.0
    }

    /// Its contents.
    pub fn get(self, ctx: &Context) -> &T {
        self.0.get(ctx).expect("it was checked when it was made")
    }
}

impl<T: AttrDef + AttrSyntax> Parameter for Interned<T> {
    fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        let (start, attr) = (p.mark(), <T as AttrSyntax>::parse(p)?);
        match attr.is::<T>(p.ctx()) {
            true => Ok(Self(attr, PhantomData)),
            false => Err(p.error_at(start, format_args!("expected {}", T::describe()))),
        }
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.stripped_attr(self.0);
    }

    fn children(&self, visit: &mut dyn FnMut(Child)) {
        self.0.children(visit);
    }

    fn replace_parts(&mut self, new: &mut Replacements<'_>) {
        let attr = new.attr(self.0);
        match attr.is::<T>(new.ctx()) {
            true => self.0 = attr,
            false => new.check(Err(format!("a part must stay {}", T::describe()))),
        }
    }
}

/// A list without brackets, as the value of a key. It ends at the next key.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Listed<T>(pub Vec<T>);

impl<T> Listed<T> {
    /// No item.
    pub const EMPTY: Self = Self(Vec::new());
}

/// Consumes a comma, unless the next key follows it.
fn eat_comma_before_item(p: &mut Parser<'_>) -> bool {
    let comma = p.mark();
    let has_comma = p.eat(",");
    if has_comma && p.peek_keyword().is_some() {
        p.rewind(comma);
        return false;
    }
    has_comma
}

impl<T: Parameter> Parameter for Listed<T> {
    fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        let (mut items, mut has_more) = (Vec::new(), !p.peek(">"));
        while has_more {
            items.push(T::parse(p)?);
            has_more = eat_comma_before_item(p);
        }
        Ok(Self(items))
    }

    fn print(&self, p: &mut Printer<'_>) {
        self.0.print(p);
    }

    fn children(&self, visit: &mut dyn FnMut(Child)) {
        self.0.children(visit);
    }

    fn replace_parts(&mut self, new: &mut Replacements<'_>) {
        self.0.replace_parts(new);
    }
}

/// Declares parameters that hold one of some kinds of attributes, and write it in full.
macro_rules! attr_classes {
    ($($(#[$doc:meta])* $class:ident = $description:literal, $accepts:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $class(Attr);

        impl $class {
            /// `attr`, if it is of this class.
            pub fn new(ctx: &Context, attr: Attr) -> Option<Self> {
                let accepts: fn(&Context, Attr) -> bool = $accepts;
                accepts(ctx, attr).then_some(Self(attr))
            }

            /// The attribute.
            pub fn attr(self) -> Attr {
                self.0
            }
        }

        impl opweave::text::Parameter for $class {
            fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
                let (start, attr) = (p.mark(), p.attr()?);
                Self::new(p.ctx(), attr).ok_or_else(|| p.error_at(start, concat!("expected ", $description)))
            }

            fn print(&self, p: &mut Printer<'_>) {
                p.attr(self.0);
            }

            fn children(&self, visit: &mut dyn FnMut(opweave::entity::Child)) {
                visit(self.0.into());
            }

            fn replace_parts(&mut self, new: &mut opweave::entity::Replacements<'_>) {
                match Self::new(new.ctx(), new.attr(self.0)) {
                    Some(other) => *self = other,
                    None => new.check(Err(concat!("a part must stay ", $description).into())),
                }
            }
        }
    )*};
}
pub(super) use attr_classes;

attr_classes! {
    /// An integer with its type.
    TypedInteger = "an integer", |ctx, attr| attr.is::<IntegerAttr>(ctx);
    /// A float with its type.
    TypedFloat = "a float", |ctx, attr| attr.is::<FloatAttr>(ctx);
    /// A `distinct[0]<>`, which makes what holds it differ from all else.
    Identity = "a `distinct` attribute", |ctx, attr| attr.is::<opweave::attrs::DistinctAttr>(ctx);
    /// A fused location.
    FusedLocation = "a fused location", |ctx, attr| matches!(attr.get(ctx), Some(LocationAttr::Fused(..)));
    /// A reference to a symbol of the nearest module.
    GlobalName = "a reference such as `@name`", |ctx, attr| FlatSymbolRef::accepts(ctx, attr);
}

impl TypedInteger {
    /// `value`, wrapped to the width of the integer type `ty`.
    pub fn of(ctx: &Context, ty: Type, value: i64) -> Self {
        Self(Attr::int(ctx, ty, value))
    }
}
