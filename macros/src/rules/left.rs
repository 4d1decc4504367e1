//! Writes the left side of a rule, and numbers its names in the order in which the matcher binds them.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::{Ident, Path};

use super::expand::Writer;
use super::syntax::{Op, Pat, Selector, Shape, TypeSyntax};
use crate::paths::{Crate, local, option, view_of};

/// Each commutative op doubles the ways in which a rule can match.
const MOST_OPS: usize = 12;

/// What a name stands for.
pub(super) enum Sort {
    Value,
    /// The last items of a list.
    Values,
    Type,
    Constant(Option<Path>),
    /// The struct of an op, or the view of an interface.
    Op {
        path: Path,
        is_interface: bool,
        is_root: bool,
    },
    /// The key of a field, and whether the name is inside `Some`.
    Field(TokenStream, bool),
}

impl Sort {
    pub(super) fn noun(&self) -> &'static str {
        match self {
            Self::Type => "a type",
            Self::Constant(_) => "a constant",
            _ => "a value",
        }
    }
}

pub(super) struct Binding {
    pub(super) name: Ident,
    pub(super) sort: Sort,
}

impl Binding {
    /// A constant of another kind does not match, so it is read even if no expression needs it.
    pub(super) fn is_constant(&self) -> bool {
        matches!(self.sort, Sort::Constant(_))
    }

    /// The `let` that gives the name to the guard and the expressions.
    pub(super) fn declaration(&self, krate: &Crate, number: usize) -> TokenStream {
        let (name, found) = (&self.name, local("found"));
        let value = match &self.sort {
            Sort::Value => quote!(#found.value(#number)),
            Sort::Values => quote!(#found.values(#number)),
            Sort::Type => quote!(#found.ty(#number)),
            Sort::Constant(Some(ty)) => quote!(#found.constant::<#ty>(#number)?),
            Sort::Constant(None) => quote!(#found.constant::<#krate::number::ApInt>(#number)?),
            Sort::Op { path, is_interface: false, .. } => quote!(#found.view::<#path>(#number)),
            Sort::Op { path, .. } => quote!(#found.interface::<#path<'_>>(#number)),
            Sort::Field(key, false) => quote!(#found.field(#number, #key)),
            Sort::Field(key, true) => quote!(#found.field(#number, #key)?),
        };
        quote!(let #name = #value;)
    }
}

/// Where a pattern stands.
#[derive(Clone, Copy)]
enum Spot<'a> {
    Root,
    /// Among the operands, or in a list or an entry.
    Value,
    /// After `field =`, with the key of that, and perhaps inside `Some`.
    Field(&'a TokenStream, bool),
}

impl Pat {
    /// Whether it says nothing about what it matches.
    pub(super) fn is_blank(&self) -> bool {
        matches!(self.shape, Shape::Any) && !self.has_one_use && self.ty.is_none()
    }

    /// The `Form` that it needs its field to have, if any.
    fn form(&self, is_named: bool) -> Option<&'static str> {
        let may_be_attribute = |pat: &Pat| is_named && pat.is_blank() || matches!(pat.shape, Shape::Case(_));
        match &self.shape {
            _ if may_be_attribute(self) || self.is_blank() && self.name.is_none() => None,
            Shape::Absent => Some("Optional"),
            Shape::Present(inner) if may_be_attribute(inner) => Some("Optional"),
            Shape::Present(_) => Some("OptionalValue"),
            Shape::List(..) => Some("List"),
            _ => Some("Value"),
        }
    }
}

impl Op<Pat> {
    /// The struct of an op, or the view of an interface.
    fn subject(&self) -> Path {
        let mut path = self.path.clone();
        if let Some(last) = path.segments.last_mut().filter(|_| self.is_interface) {
            last.ident = view_of(&last.ident);
        }
        path
    }
}

impl Writer<'_> {
    pub(super) fn left(&mut self, pat: &Pat) -> TokenStream {
        match &pat.shape {
            Shape::Op(op) if op.result.is_some() => self.errors.add_at(
                op.span,
                "a rule replaces all results of its op; write `_` for one that must be unused",
            ),
            Shape::Op(_) | Shape::Case(_) => {}
            _ => self.errors.add_at(pat.span, "the left side of a rule is an op"),
        }
        let code = self.pat(pat, Spot::Root);
        if self.matched_ops > MOST_OPS {
            self.errors.add_at(pat.span, format_args!("the left side of a rule has at most {MOST_OPS} ops"));
        }
        code
    }

    fn bind(&mut self, name: &Ident, sort: Sort) -> u8 {
        let number = self.bindings.iter().position(|binding| binding.name == *name);
        match number.map(|number| &mut self.bindings[number].sort) {
            None => self.bindings.push(Binding { name: name.clone(), sort }),
            Some(first) if first.noun() != sort.noun() => {
                let (first, second) = (first.noun(), sort.noun());
                self.errors
                    .add(name, format_args!("`{name}` is {first} already, so it cannot be {second} too"));
            }
            Some(first @ Sort::Value) if matches!(sort, Sort::Op { .. }) => *first = sort,
            Some(_) => {}
        }
        self.number(number.unwrap_or(self.bindings.len() - 1), name.span())
    }

    fn pat(&mut self, pat: &Pat, spot: Spot<'_>) -> TokenStream {
        let api = self.api.clone();
        let sort = match (&pat.shape, spot) {
            (Shape::Op(op), _) => Sort::Op {
                path: op.subject(),
                is_interface: op.is_interface,
                is_root: matches!(spot, Spot::Root),
            },
            (_, Spot::Field(key, is_inside)) if pat.is_blank() => Sort::Field(key.clone(), is_inside),
            _ => Sort::Value,
        };
        let name = option(pat.name.as_ref().map(|name| self.bind(name, sort)));
        let (shape, has_one_use) = (self.shape(pat, spot), pat.has_one_use);
        let ty = match &pat.ty {
            None => quote!(Any),
            Some(TypeSyntax::Name(name)) => {
                let number = self.bind(name, Sort::Type);
                quote!(Named(#number))
            }
            Some(TypeSyntax::Rust(constraint)) => quote!(Meets(&#constraint)),
        };
        quote!(#api::Pat { name: #name, has_one_use: #has_one_use, ty: #api::TypePat::#ty, shape: #api::Shape::#shape })
    }

    fn shape(&mut self, pat: &Pat, spot: Spot<'_>) -> TokenStream {
        let api = self.api.clone();
        match (&pat.shape, spot) {
            (Shape::Any, _) => quote!(Any),
            (Shape::Poison, _) => quote!(Poison),
            (Shape::Absent, _) => quote!(Absent),
            (Shape::Constant(name), _) => {
                let name =
                    option(name.as_ref().map(|(name, ty)| self.bind(name, Sort::Constant(ty.clone()))));
                quote!(Constant(#name))
            }
            (Shape::Literal(literal), _) => {
                let literal = self.literal(*literal);
                quote!(Literal(#literal))
            }
            (Shape::Op(op), _) => {
                let op = self.op_pat(op);
                quote!(Op(&#op))
            }
            (Shape::Present(inner), spot) => {
                let inner = self
                    .item(inner, if let Spot::Field(key, _) = spot { Spot::Field(key, true) } else { spot });
                quote!(Present(&#inner))
            }
            (Shape::List(items, rest), _) => {
                let items = Vec::from_iter(items.iter().map(|item| self.item(item, Spot::Value)));
                let rest =
                    rest.as_ref().map(|name| option(name.as_ref().map(|name| self.bind(name, Sort::Values))));
                let rest = option(rest.map(|name| quote!(&#api::Pat { name: #name, ..#api::Pat::ANY })));
                quote!(List(&[#(#items),*], #rest))
            }
            (Shape::Case(case), Spot::Field(key, is_inside)) => {
                let function = Ident::new(if is_inside { "optional_case" } else { "case" }, pat.span);
                let call = quote_spanned!(pat.span=> #function(#key, #case));
                quote!(Case(|| #api::#call))
            }
            (Shape::Case(case), _) => {
                let hint = "an op is followed by its operands, a constant follows `const`, and an attribute `field =`";
                self.errors.add(case, format_args!("this is not the pattern of a value; {hint}"));
                TokenStream::new()
            }
        }
    }

    /// A pattern inside `Some` or a list.
    fn item(&mut self, pat: &Pat, spot: Spot<'_>) -> TokenStream {
        if matches!(pat.shape, Shape::Absent | Shape::Present(_) | Shape::List(..)) {
            self.errors.add_at(
                pat.span,
                "only a field can be matched by `Some`, `None` or a list, not one of its items",
            );
        }
        self.pat(pat, spot)
    }

    fn op_pat(&mut self, op: &Op<Pat>) -> TokenStream {
        self.matched_ops += 1;
        let api = self.api.clone();
        let kind = if op.is_interface {
            let (view, count) = (op.subject(), option((!op.is_open).then(|| op.positions())));
            quote!(Interface(|op| #api::implements::<#view<'_>>(op), #count))
        } else {
            self.check_arity(op, false);
            let schema = self.schema(op);
            quote!(Exact(#schema))
        };
        let arguments =
            Vec::from_iter(op.arguments.iter().map(|(selector, pat)| self.argument_pat(op, selector, pat)));
        let result = op.result.unwrap_or(0);
        quote!(#api::OpPat { kind: #api::Kind::#kind, result: #result, arguments: &[#(#arguments),*] })
    }

    fn argument_pat(&mut self, op: &Op<Pat>, selector: &Selector, pat: &Pat) -> TokenStream {
        let code = match (selector, selector.field()) {
            (_, Some(field)) if op.is_interface => {
                let hint =
                    format!("name the op, as in `op @ dyn {}(..)`, and call its methods in a guard", op.name);
                self.errors.add(field, format_args!("an interface has no fields; {hint}"));
                self.pat(pat, Spot::Field(&TokenStream::new(), false))
            }
            _ if op.is_interface => self.item(pat, Spot::Value),
            (Selector::Field(field), _) => self.pat(pat, Spot::Field(&op.key(field), false)),
            _ => self.pat(pat, Spot::Value),
        };
        if let Some(form) = pat.form(selector.field().is_some()).filter(|_| !op.is_interface) {
            self.check_form(op, selector, form, pat.span);
        }
        let selector = self.selector(op, selector);
        quote!((#selector, #code))
    }
}
