//! A set of rules as it is written.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote_spanned};
use syn::{Attribute, Ident, LitStr, Path, Visibility};

#[derive(Default)]
pub(super) struct Set {
    pub(super) dialect: Option<LitStr>,
    /// The static that holds the rules, unless they are canonical forms.
    pub(super) name: Option<(Vec<Attribute>, Visibility, Ident)>,
    pub(super) rules: Vec<Rule>,
}

#[derive(Clone, Default)]
pub(super) struct Options {
    pub(super) docs: Vec<Attribute>,
    pub(super) benefit: i32,
    pub(super) requires: Option<TokenStream>,
}

pub(super) struct Rule {
    pub(super) options: Options,
    pub(super) text: String,
    pub(super) arrow: Span,
    pub(super) left: Pat,
    pub(super) guard: Option<TokenStream>,
    pub(super) is_tentative: bool,
    pub(super) right: Term,
    /// Whether a `?` on the right side may decline.
    pub(super) may_decline: bool,
}

impl Rule {
    /// Whether it gives each result a value or a constant without building an op.
    pub(super) fn is_fold(&self) -> bool {
        let is_leaf = |term: &Term| {
            term.ty.is_none() && !matches!(term.kind, TermKind::Op(_) | TermKind::Unused | TermKind::List(_))
        };
        match &self.right.kind {
            TermKind::List(items) => !items.is_empty() && items.iter().all(is_leaf),
            _ => is_leaf(&self.right),
        }
    }
}

/// `name @ once shape: ty`
pub(super) struct Pat {
    pub(super) span: Span,
    pub(super) name: Option<Ident>,
    pub(super) has_one_use: bool,
    pub(super) shape: Shape,
    pub(super) ty: Option<TypeSyntax>,
}

pub(super) enum Shape {
    Any,
    /// `const name as Type`, or `const _`.
    Constant(Option<(Ident, Option<Path>)>),
    Literal(Literal),
    Poison,
    Op(Op<Pat>),
    Absent,
    Present(Box<Pat>),
    /// The first items, and after `..` perhaps a name for the others.
    List(Vec<Pat>, Option<Option<Ident>>),
    /// A case of an enum, or a literal.
    Case(TokenStream),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Literal {
    Int(i64),
    /// The bits, so that the zeros differ.
    Float(u64),
}

/// What follows a colon.
pub(super) enum TypeSyntax {
    Name(Ident),
    /// A constraint on the left side, and a type on the right.
    Rust(TokenStream),
}

/// `Path(a, b, field = c).1`
pub(super) struct Op<T> {
    pub(super) path: Path,
    /// The last part of the path.
    pub(super) name: String,
    pub(super) span: Span,
    pub(super) is_interface: bool,
    pub(super) arguments: Vec<(Selector, T)>,
    /// Whether it says `..`.
    pub(super) is_open: bool,
    pub(super) result: Option<u8>,
}

pub(super) enum Selector {
    Position(u8),
    Field(Ident),
    Entry(Ident, TokenStream),
}

impl<T> Op<T> {
    /// The constant that the derive declares for a field, such that an error about it points at the field.
    pub(super) fn key(&self, field: &Ident) -> TokenStream {
        use heck::ToShoutySnakeCase;
        use syn::ext::IdentExt;
        let (path, key) =
            (&self.path, Ident::new(&field.unraw().to_string().to_shouty_snake_case(), field.span()));
        quote_spanned!(field.span()=> #path::#key)
    }

    pub(super) fn positions(&self) -> u8 {
        self.arguments.iter().filter(|(selector, _)| matches!(selector, Selector::Position(_))).count() as u8
    }
}

impl Selector {
    pub(super) fn field(&self) -> Option<&Ident> {
        match self {
            Self::Position(_) => None,
            Self::Field(field) | Self::Entry(field, _) => Some(field),
        }
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Position(a), Self::Position(b)) => a == b,
            (Self::Field(a), Self::Field(b)) => a == b,
            (Self::Entry(a, key), Self::Entry(b, other)) => a == b && same_tokens(key, other),
            _ => false,
        }
    }
}

pub(super) fn same_tokens(a: &impl ToTokens, b: &impl ToTokens) -> bool {
    a.to_token_stream().to_string() == b.to_token_stream().to_string()
}

/// `name @ kind: ty`
pub(super) struct Term {
    pub(super) span: Span,
    pub(super) name: Option<Ident>,
    pub(super) kind: TermKind,
    pub(super) ty: Option<TypeSyntax>,
}

pub(super) enum TermKind {
    /// A name, and the number of a result if it is that of a new op.
    Name(Ident, Option<u8>),
    Rust(TokenStream),
    /// `..values`
    Spread(TokenStream),
    Constant(TokenStream),
    Literal(Literal),
    Poison,
    Unused,
    Op(Op<Term>),
    Absent,
    /// `Some(term)`, and the same as Rust.
    Present(Box<Term>, TokenStream),
    List(Vec<Term>),
}
