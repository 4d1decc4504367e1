//! What `custom<Name>(...)` in a format stands for, and how it gets its arguments.

use crate::ir::OpRef;
use crate::schema::expansion::FieldOfGroup;
use crate::schema::{Field, FieldKey, FieldType, TypedField};
use crate::text::{OpParser, ParseResult, Parser, Printer};

/// The text of a [`derive(Directive)`](macro@crate::Directive), whose fields are the arguments of `custom<...>`.
#[diagnostic::on_unimplemented(
    message = "the directive `{Self}` does not say how it is read and printed",
    note = "write `impl DirectiveSyntax for {Self}`"
)]
pub trait DirectiveSyntax {
    /// Reads the text into the fields of the op.
    fn parse(&self, p: &mut OpParser<'_, '_>) -> ParseResult;

    /// Prints the fields of `op`.
    fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>);

    /// Whether its text comes next, where it begins an optional group.
    fn is_next(&self, _p: &Parser<'_>) -> bool {
        true
    }

    /// Whether its text can say what `op` holds. If not, the op is printed in generic form.
    fn can_print(&self, _op: OpRef<'_>) -> bool {
        true
    }
}

/// A directive that takes its `N` arguments by position and without types: `$a` and `type($a)` are both that field.
///
/// [`derive(Directive)`](macro@crate::Directive) gives them names and types, and takes literals too.
pub trait Directive<const N: usize> {
    /// Reads the text into `fields`.
    fn parse(p: &mut OpParser<'_, '_>, fields: [Field; N]) -> ParseResult;

    /// Prints `fields`.
    fn print(p: &mut Printer<'_>, op: OpRef<'_>, fields: [Field; N]);

    /// Whether its text comes next, where it begins an optional group.
    fn is_next(_p: &Parser<'_>) -> bool {
        true
    }
}

/// A [`Directive`] with its arguments.
pub struct Positional<D, const N: usize>([Field; N], std::marker::PhantomData<D>);

impl<D: Directive<N>, const N: usize> DirectiveSyntax for Positional<D, N> {
    fn parse(&self, p: &mut OpParser<'_, '_>) -> ParseResult {
        D::parse(p, self.0)
    }

    fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>) {
        D::print(p, op, self.0);
    }

    fn is_next(&self, p: &Parser<'_>) -> bool {
        D::is_next(p)
    }
}

/// One `custom<...>` of a format. The function makes the directive, given the fields that the arguments name, and
/// lends it to its caller.
#[derive(Clone, Copy)]
pub struct Custom(pub fn(&[Field], &mut Borrower<'_>));

/// What a directive is lent to.
type Borrower<'a> = dyn FnMut(&dyn DirectiveSyntax) + 'a;

impl Custom {
    #[inline]
    pub(crate) fn with<T>(self, fields: &[Field], mut run: impl FnMut(&dyn DirectiveSyntax) -> T) -> T {
        let mut outcome = None;
        self.0(fields, &mut |directive| outcome = Some(run(directive)));
        outcome.expect("the function lends its directive")
    }
}

/// A directive that takes the tuple `Arguments`, or else the `N` fields that those name.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a directive that takes these arguments",
    label = "this passes `{Arguments}`",
    note = "a `#[derive(Directive)]` has a field of the same type for each literal and each field that is named, in order",
    note = "without literals, `impl Directive<{N}> for {Self}` takes them by position"
)]
pub trait Bind<Arguments, const N: usize, const HAS_LITERALS: bool> {
    /// The directive with its arguments.
    type Bound: DirectiveSyntax;

    /// Gives it its arguments.
    fn bind(arguments: Arguments, fields: &[Field]) -> Self::Bound;
}

#[diagnostic::do_not_recommend]
impl<D: Directive<N>, Arguments, const N: usize> Bind<Arguments, N, false> for D {
    type Bound = Positional<D, N>;

    #[inline]
    fn bind(_: Arguments, fields: &[Field]) -> Self::Bound {
        Positional(std::array::from_fn(|index| fields[index]), std::marker::PhantomData)
    }
}

/// An argument that a directive's field of the type `T` can hold.
pub trait IntoArgument<T> {
    /// The value of that field.
    fn into_argument(self) -> T;
}

/// A literal among the arguments.
pub struct Constant<T>(pub T);

impl<T> IntoArgument<T> for Constant<T> {
    #[inline]
    fn into_argument(self) -> T {
        self.0
    }
}

impl<O, R, T> IntoArgument<TypedField<R, T>> for FieldKey<O, R, T> {
    #[inline]
    fn into_argument(self) -> TypedField<R, T> {
        self.into()
    }
}

impl<O, R, T> IntoArgument<Field> for FieldKey<O, R, T> {
    #[inline]
    fn into_argument(self) -> Field {
        self.into()
    }
}

/// The compiler does not know the type of such a field, so it is checked here.
impl<R, T: FieldType<R>> IntoArgument<TypedField<R, T>> for FieldOfGroup {
    #[inline]
    fn into_argument(self) -> TypedField<R, T> {
        if let Some(field) = self.1.filter(|field| !field.kind.is_same(T::KIND)) {
            panic!(
                "a directive takes `{}` as a `{}`, which it is not",
                field.name,
                std::any::type_name::<T>()
            );
        }
        TypedField::unchecked(self.0)
    }
}

impl IntoArgument<Field> for FieldOfGroup {
    #[inline]
    fn into_argument(self) -> Field {
        self.0
    }
}
