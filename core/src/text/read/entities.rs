//! Reads types and attributes: picks the kind by the first token, and handles aliases and dialects.

use smallvec::SmallVec;

use super::alias_table::AliasValue;
use super::parser::{ascii, is_keyword, suffix_length};
use crate::attrs::{
    AffineMap, AffineSet, ArrayAttr, Attr, DenseArray, DictionaryAttr, DistinctAttr, FloatAttr, IntegerAttr,
    Location, Name, Opaque, OpaqueAttr, StridedLayout, StringAttr, SymbolRef, TypeAttr,
};
use crate::entity::{Child, Sigil};
use crate::limits::MAX_NESTING;
use crate::number::FloatFormat;
use crate::text::aliasable::Aliasable;
use crate::text::builtin::read_elements::{parse_dense, parse_resource, parse_sparse};
use crate::text::format::entity::EntitySyntax;
use crate::text::{Checkpoint, ParseResult, Parser};
use crate::types::{
    ComplexType, FunctionType, MemRefType, OpaqueType, Signedness, TensorType, TupleType, Type, VectorType,
};

/// Longer texts are read afresh each time.
const LONGEST_CACHED: usize = 120;

/// Where the text that follows the name of a dialect's type or attribute stands.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum EntityForm {
    /// `!dialect.name<text>`
    Pretty,
    /// `!dialect<name text>`
    Enclosed,
    /// `<text>`, where the name is implied.
    Stripped,
}

/// `!dialect.name`, if that comes first and what follows cannot belong to it.
#[inline]
fn lone_type_name(text: &[u8]) -> Option<&[u8]> {
    let (name, rest) = text.split_at(1 + suffix_length(text.strip_prefix(b"!")?));
    matches!(
        rest,
        [b',' | b')' | b'>' | b'\n', ..] | [b' ', b'-', b'>', ..] | [b' ', b'l', b'o', b'c', b'(', ..]
    )
    .then_some(name)
}

/// The text through the `>` that closes its first `<`; nothing if that is far off or on another line.
fn through_closing_bracket(text: &[u8]) -> &[u8] {
    let mut depth = 0;
    for offset in memchr::memchr3_iter(b'<', b'>', b'\n', &text[..text.len().min(LONGEST_CACHED)]) {
        match text[offset] {
            b'<' => depth += 1,
            b'>' if depth > 1 => depth -= 1,
            b'>' => return &text[..=offset],
            _ => break,
        }
    }
    &[]
}

/// The signedness and the digits of a keyword such as `si32`.
#[inline]
fn integer_type(word: &[u8]) -> Option<(Signedness, &[u8])> {
    let (signedness, digits) = match word {
        [b'i', digits @ ..] => (Signedness::Signless, digits),
        [b's', b'i', digits @ ..] => (Signedness::Signed, digits),
        [b'u', b'i', digits @ ..] => (Signedness::Unsigned, digits),
        _ => return None,
    };
    (!digits.is_empty() && digits.iter().all(u8::is_ascii_digit)).then_some((signedness, digits))
}

#[inline]
fn named_type(word: &[u8]) -> Option<Type> {
    match word {
        b"index" => Some(Type::INDEX),
        b"none" => Some(Type::NONE),
        _ => FloatFormat::named(word).map(Type::float),
    }
}

impl<'a> Parser<'a> {
    /// Whether a type comes next.
    pub fn at_type(&self) -> bool {
        let word = self.keyword_bytes();
        matches!(self.byte(), b'(' | b'!')
            || matches!(word, b"vector" | b"memref" | b"tensor" | b"complex" | b"tuple")
            || integer_type(word).is_some()
            || named_type(word).is_some()
    }

    /// Reads a type.
    pub fn ty(&mut self) -> ParseResult<Type> {
        let word = self.keyword_bytes();
        let scalar = match integer_type(word) {
            Some((signedness, digits)) => {
                let width = digits.iter().fold(0_u32, |width, digit| {
                    width.saturating_mul(10).saturating_add((digit - b'0').into())
                });
                if width > Type::MAX_WIDTH {
                    return Err(
                        self.error(format_args!("an integer type has at most {} bits", Type::MAX_WIDTH))
                    );
                }
                Some(Type::integer(width, signedness))
            }
            None => named_type(word),
        };
        if let Some(ty) = scalar {
            self.advance(word.len());
            return Ok(ty);
        }
        let start = self.mark();
        match self.cached(|p| p.compound_type(word))? {
            Child::Type(ty) => Ok(ty),
            Child::Attr(_) => Err(self.error_at(start, "expected a type, found an attribute")),
        }
    }

    fn compound_type(&mut self, word: &[u8]) -> ParseResult<Child> {
        let ctx = self.ctx();
        let ty = match self.byte() {
            b'!' => return self.dialect_entity(Sigil::Type),
            b'(' => ctx.ty(FunctionType::parse(self)?),
            _ if self.eat("vector") => ctx.ty(VectorType::parse(self)?),
            _ if self.eat("memref") => ctx.ty(MemRefType::parse(self)?),
            _ if self.eat("tensor") => ctx.ty(TensorType::parse(self)?),
            _ if self.eat("complex") => ctx.ty(ComplexType::parse(self)?),
            _ if self.eat("tuple") => ctx.ty(TupleType(self.list("<", ">", Self::ty)?)),
            _ => {
                let known = ["index", "vector", "memref", "tensor", "complex", "tuple"];
                return Err(self.expected("a type").suggest(ascii(word), known));
            }
        };
        Ok(ty.into())
    }

    /// Reads a type, which may lack its `!dialect.` if it is one of `dialect`.
    pub fn unprefixed_type(&mut self, dialect: &str) -> ParseResult<Type> {
        let (start, word) = (self.mark(), self.keyword_bytes());
        let name = SmallVec::<[u8; 32]>::from_iter(dialect.bytes().chain([b'.']).chain(word.iter().copied()));
        let Some(entity) = self.ctx().entity_named(Sigil::Type, ascii(&name)) else { return self.ty() };
        let syntax = entity.syntax.get::<EntitySyntax>().expect("the derives give each its syntax");
        self.advance(word.len());
        self.entity_form = EntityForm::Pretty;
        let child = self.limited(syntax.parse)?;
        child.as_type().ok_or_else(|| self.error_at(start, "expected a type, found an attribute"))
    }

    /// Reads the [`Body`](crate::entity::Body) of the type called `name`, which [`is_in_body_of`](Self::is_in_body_of)
    /// then knows.
    pub fn body_of<T>(
        &mut self,
        name: Name,
        read: impl FnOnce(&mut Self) -> ParseResult<T>,
    ) -> ParseResult<T> {
        let is_outermost = self.open_bodies.insert(name);
        let body = read(self);
        if is_outermost {
            self.open_bodies.remove(&name);
        }
        body
    }

    /// Whether what is being read is a part of the [body](Self::body_of) of the type called `name`.
    pub fn is_in_body_of(&self, name: Name) -> bool {
        self.open_bodies.contains(&name)
    }

    /// Reads a type that must satisfy a `rule`.
    pub fn checked_type(&mut self, rule: &str, accepts: impl FnOnce(Type) -> bool) -> ParseResult<Type> {
        let start = self.mark();
        let ty = self.ty()?;
        if accepts(ty) {
            Ok(ty)
        } else {
            Err(self.error_at(start, format_args!("{rule}, not `{}`", self.ctx().show(ty))))
        }
    }

    /// Reads what follows an arrow: one type, or any number in parentheses.
    pub fn result_types(&mut self) -> ParseResult<Vec<Type>> {
        if self.peek("(") { self.list("(", ")", Self::ty) } else { Ok(vec![self.ty()?]) }
    }

    /// Reads an attribute.
    pub fn attr(&mut self) -> ParseResult<Attr> {
        self.attr_of_type(None)
    }

    /// Reads an attribute. If its type is `known`, the text does not repeat it.
    pub fn attr_of_type(&mut self, known: Option<Type>) -> ParseResult<Attr> {
        let ctx = self.ctx();
        let child = match self.byte() {
            b'0'..=b'9' | b'-' => return self.number_attr(known),
            b'@' => return SymbolRef::parse(self).map(|path| ctx.attr(path)),
            b'#' => self.cached(|p| p.dialect_entity(Sigil::Attr))?,
            _ if self.peek("array") => self.cached(|p| p.compound_attr(known))?,
            _ => self.limited(|p| p.compound_attr(known))?,
        };
        Ok(match child {
            Child::Attr(attr) => attr,
            Child::Type(ty) => ctx.attr(TypeAttr(ty)),
        })
    }

    fn number_attr(&mut self, known: Option<Type>) -> ParseResult<Attr> {
        let (ctx, literal) = (self.ctx(), self.literal()?);
        let ty = self.trailing_type(known)?.unwrap_or(if literal.is_float() { Type::F64 } else { Type::I64 });
        Ok(match ty.float_format() {
            Some(format) => ctx.attr(FloatAttr(literal.to_float(self, format)?)),
            None => ctx.attr(IntegerAttr { ty, value: literal.to_int(self, ty)? }),
        })
    }

    fn trailing_type(&mut self, known: Option<Type>) -> ParseResult<Option<Type>> {
        if known.is_none() && self.eat(":") { self.ty().map(Some) } else { Ok(known) }
    }

    fn compound_attr(&mut self, known: Option<Type>) -> ParseResult<Child> {
        let ctx = self.ctx();
        let attr = match self.byte() {
            b'[' => ctx.attr(ArrayAttr(self.list("[", "]", Self::attr)?)),
            b'{' => ctx.attr(DictionaryAttr::parse(self)?),
            b'"' => {
                let text = self.string()?.into_owned().into();
                ctx.attr(StringAttr { text, ty: self.trailing_type(known)?.unwrap_or(Type::NONE) })
            }
            _ if self.eat("true") => Attr::TRUE,
            _ if self.eat("false") => Attr::FALSE,
            _ if self.eat("unit") => Attr::UNIT,
            _ if self.eat("dense") => parse_dense(self, known)?,
            _ if self.eat("dense_resource") => parse_resource(self, known)?,
            _ if self.eat("sparse") => parse_sparse(self, known)?,
            _ if self.eat("array") => ctx.attr(DenseArray::parse(self)?),
            _ if self.eat("affine_map") => ctx.attr(self.enclosed("<", ">", AffineMap::parse_contents)?),
            _ if self.eat("affine_set") => ctx.attr(self.enclosed("<", ">", AffineSet::parse_contents)?),
            _ if self.eat("strided") => ctx.attr(self.enclosed("<", ">", StridedLayout::parse_contents)?),
            _ if self.eat("loc") => self.enclosed("(", ")", Location::parse)?.to_attr(ctx),
            _ if self.peek("distinct") => self.distinct_attr()?,
            _ if self.at_type() => return self.ty().map(Child::Type),
            _ => return Err(self.expected("an attribute")),
        };
        Ok(attr.into())
    }

    pub(super) fn distinct_attr(&mut self) -> ParseResult<Attr> {
        let (ctx, start) = (self.ctx(), self.mark());
        self.expect("distinct")?;
        let number = self.enclosed("[", "]", Self::integer)?;
        let value = self.enclosed("<", ">", |p| if p.peek(">") { Ok(Attr::UNIT) } else { p.attr() })?;
        let attr = *self.distinct.entry(number).or_insert_with(|| ctx.attr(DistinctAttr::new(value)));
        if attr.get::<DistinctAttr>(ctx).is_some_and(|first| first.value != value) {
            return Err(self.error_at(start, format_args!("`distinct[{number}]` had other contents before")));
        }
        Ok(attr)
    }

    /// Reads something that may nest, and holds it to the limit, which aliases could otherwise evade.
    pub(crate) fn limited(
        &mut self,
        read: impl FnOnce(&mut Self) -> ParseResult<Child>,
    ) -> ParseResult<Child> {
        let (start, child) = (self.mark(), self.nested(read)?);
        self.check_depth(start, child).map(|()| child)
    }

    /// Reads what follows `loc`.
    pub(crate) fn limited_location(&mut self) -> ParseResult<Location> {
        let (start, location) = (self.mark(), self.enclosed("(", ")", Location::parse)?);
        location.as_interned().map_or(Ok(()), |attr| self.check_depth(start, attr.into())).map(|()| location)
    }

    fn check_depth(&self, start: Checkpoint, child: Child) -> ParseResult {
        match self.ctx().interner.summary(child).depth {
            ..=MAX_NESTING => Ok(()),
            _ => {
                Err(self.error_at(start, format_args!("this is nested more than {MAX_NESTING} levels deep")))
            }
        }
    }

    #[inline]
    fn expand(&mut self, value: AliasValue) -> ParseResult<Child> {
        self.grow(value.growth)?;
        Ok(value.subject.to_child(self.ctx()))
    }

    /// Like `limited`, but a short text that ends at a `>`, or is a type's name alone, is read only once.
    fn cached(&mut self, read: impl FnOnce(&mut Self) -> ParseResult<Child>) -> ParseResult<Child> {
        let (start, name) = (self.mark(), lone_type_name(self.rest()));
        let mut text = name.unwrap_or_else(|| self.line_up_to(b'>', LONGEST_CACHED));
        let mut known = self.seen.get(text);
        if known.is_none() && memchr::memchr_iter(b'<', text).nth(1).is_some() {
            text = through_closing_bracket(self.rest());
            known = self.seen.get(text);
        }
        if let Some(&value) = known {
            self.advance(text.len());
            return self.expand(value);
        }
        let growth = self.growth;
        let child = self.limited(read)?;
        if self.since(start).len() == text.len() && (name.is_some() || self.ends_at_bracket(child)) {
            self.seen
                .insert(text, AliasValue { subject: Aliasable::Entity(child), growth: self.growth - growth });
        }
        Ok(child)
    }

    /// Whether nothing after its `>` could have belonged to it, as a type does in `#d.a<1> : i32`.
    fn ends_at_bracket(&self, child: Child) -> bool {
        let Some(entry) = self.ctx().interner.entry_of(child) else { return false };
        match (entry.value.syntax().get::<EntitySyntax>(), child) {
            (Some(syntax), _) => syntax.ends_at_bracket,
            (None, Child::Attr(attr)) => !attr.is::<OpaqueAttr>(self.ctx()),
            (None, Child::Type(_)) => true,
        }
    }

    /// Reads `!alias`, `!dialect.name<...>` or `!dialect<name...>`, or the same with `#`.
    fn dialect_entity(&mut self, sigil: Sigil) -> ParseResult<Child> {
        let (ctx, start) = (self.ctx(), self.mark());
        let token = self.prefixed_name()?;
        let has_body = self.is_adjacent() && self.peek("<");
        let name = ascii(&token[1..]);
        let (dialect, is_pretty) = name.split_once('.').map_or((name, false), |(dialect, _)| (dialect, true));
        if !is_pretty && !has_body {
            let undefined = || {
                self.error_at(start, format_args!("the alias `{sigil}{name}` is not defined before this use"))
            };
            return self.expand(self.aliases.get(token).ok_or_else(undefined)?);
        }
        let is_open = self.accepts_any_entity || ctx.accepts_unregistered_entity(dialect);
        if ctx.has_dialect(dialect) && (!is_open || self.at_registered_entity(sigil, name, is_pretty)) {
            return self.registered_entity(sigil, start, name, is_pretty);
        }
        if !is_keyword(dialect.as_bytes()) {
            return Err(self.error_at(start, format_args!("`{dialect}` is not a valid name for a dialect")));
        }
        if !is_open {
            return Err(self.unloaded_dialect(start, dialect));
        }
        let mut opaque = Opaque { dialect: dialect.into(), body: Vec::new().into(), parts: Vec::new() };
        opaque.body.extend(name.bytes().skip(dialect.len() + 1));
        if has_body {
            self.opaque_body(&mut opaque, is_pretty)?;
        }
        Ok(match sigil {
            Sigil::Type => ctx.ty(OpaqueType(opaque)).into(),
            Sigil::Attr => {
                ctx.attr(OpaqueAttr { opaque, ty: self.trailing_type(None)?.unwrap_or(Type::NONE) }).into()
            }
        })
    }

    pub(crate) fn unloaded_dialect(&self, at: Checkpoint, dialect: &str) -> crate::diagnostic::Diagnostic {
        self.error_at(at, format_args!("the dialect `{dialect}` is not loaded"))
            .suggest(dialect, self.ctx().dialects().iter().copied())
            .note("to accept it unchecked, pass `--allow-unregistered-dialect` or call `Context::allow_unregistered`")
    }

    /// Whether a loaded dialect defines what `name` begins. Unless `is_pretty`, the rest of the name follows a `<`.
    fn at_registered_entity(&mut self, sigil: Sigil, name: &str, is_pretty: bool) -> bool {
        let ctx = self.ctx();
        if is_pretty {
            return ctx.entity_named(sigil, name).is_some();
        }
        let mnemonic = self.revisit(self.mark(), |p| p.expect("<").ok().and_then(|()| p.peek_keyword()));
        mnemonic.is_some_and(|mnemonic| ctx.entity_named(sigil, &format!("{name}.{mnemonic}")).is_some())
    }

    fn registered_entity(
        &mut self,
        sigil: Sigil,
        start: Checkpoint,
        name: &str,
        is_pretty: bool,
    ) -> ParseResult<Child> {
        let ctx = self.ctx();
        let joined;
        let name = if is_pretty {
            name
        } else {
            self.expect("<")?;
            joined = format!("{name}.{}", self.keyword()?);
            &joined
        };
        let Some(entity) = ctx.entity_named(sigil, name) else {
            let known = ctx.entities().filter(|entity| entity.sigil == sigil).map(|entity| entity.name);
            let kind = if sigil == Sigil::Type { "type" } else { "attribute" };
            return Err(self
                .error_at(start, format_args!("there is no {kind} `{sigil}{name}`"))
                .suggest(name, known));
        };
        let syntax = entity.syntax.get::<EntitySyntax>().expect("the derives give each its syntax");
        self.entity_form = if is_pretty { EntityForm::Pretty } else { EntityForm::Enclosed };
        let child = (syntax.parse)(self)?;
        if !is_pretty {
            self.expect(">")?;
        }
        self.with_self_type(start, child, true)
    }

    /// Gives an attribute that has a field for its type the one that follows, if one `may_follow`.
    pub(crate) fn with_self_type(
        &mut self,
        start: Checkpoint,
        child: Child,
        may_follow: bool,
    ) -> ParseResult<Child> {
        let ctx = self.ctx();
        let Some(entry) = ctx.interner.entry_of(child) else { return Ok(child) };
        let Some(implied) = entry.value.self_type() else { return Ok(child) };
        let ty = if may_follow && self.eat(":") { self.ty()? } else { implied };
        entry.value.with_self_type(ctx, ty).map(Child::Attr).map_err(|why| self.error_at(start, why))
    }

    /// Reads what follows the name of a dialect's type or attribute, where the text leaves that `name` out.
    pub(crate) fn unqualified_entity(&mut self, sigil: Sigil, name: &str) -> ParseResult<Child> {
        let (ctx, start) = (self.ctx(), self.mark());
        if let Some(syntax) =
            ctx.entity_named(sigil, name).and_then(|entity| entity.syntax.get::<EntitySyntax>())
        {
            self.entity_form = EntityForm::Stripped;
            let child = self.limited(syntax.parse)?;
            if self.mark().offset != start.offset {
                return self.with_self_type(start, child, false);
            }
        } else if let Some((dialect, mnemonic)) = name.split_once('.').filter(|_| self.peek("<")) {
            let mut opaque = Opaque { dialect: dialect.into(), body: mnemonic.into(), parts: Vec::new() };
            self.opaque_body(&mut opaque, true)?;
            return Ok(match sigil {
                Sigil::Type => ctx.ty(OpaqueType(opaque)).into(),
                Sigil::Attr => ctx.attr(OpaqueAttr { opaque, ty: Type::NONE }).into(),
            });
        }
        Err(self.expected_here(format_args!("a `{sigil}{name}`")))
    }
}
