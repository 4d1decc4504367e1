//! Reads the constants of a shaped type.
//!
//! A literal comes before the type that gives it meaning. To keep no copy of a large one, the reader skips
//! it, reads the type and then goes back.

use crate::attrs::{Attr, DenseElements, DenseResource, DenseStrings, Name, SparseElements};
use crate::limits::MAX_NESTING;
use crate::text::{Checkpoint, ParseResult, Parser};
use crate::types::{Dim, Type};

/// Reads what follows `dense`. The type follows in the text unless it is `known`.
pub(crate) fn parse_dense(p: &mut Parser<'_>, known: Option<Type>) -> ParseResult<Attr> {
    with_type_first(p, known, |p, ty| {
        let attr = if p.peek(">") { empty(p, ty)? } else { contents(p, ty)? };
        p.expect(">")?;
        Ok(attr)
    })
}

/// Reads what follows `dense_resource`.
pub(crate) fn parse_resource(p: &mut Parser<'_>, known: Option<Type>) -> ParseResult<Attr> {
    let ctx = p.ctx();
    p.expect("<")?;
    let key = Name::new(ctx, p.keyword_or_string()?);
    p.expect(">")?;
    let ty = match known {
        Some(ty) => ty,
        None => {
            p.expect(":")?;
            p.checked_type("a resource gives the elements of a shaped type", |ty| ty.is_shaped(ctx))?
        }
    };
    Ok(ctx.attr(DenseResource { ty, key }))
}

/// Reads what follows `sparse`.
pub(crate) fn parse_sparse(p: &mut Parser<'_>, known: Option<Type>) -> ParseResult<Attr> {
    with_type_first(p, known, |p, ty| {
        let (ctx, start) = (p.ctx(), p.mark());
        let dims = ty.dims(ctx).unwrap_or_default();
        let rank = dims.len() as i64;
        let (indices, values) = if p.peek(">") {
            (
                empty(p, Type::tensor(ctx, &[0, rank], Type::I64))?,
                empty(p, Type::tensor(ctx, &[0], ty.element(ctx)))?,
            )
        } else {
            let shape = nested(p, |p| p.literal().map(drop))?.unwrap_or(vec![1, rank]);
            if !(shape.len() == 2 && shape[1] == rank || shape.len() == 1 && rank == 1) {
                return Err(p.error_at(start, format_args!("expected a list of {rank}-dimensional indices")));
            }
            p.rewind(start);
            let indices = contents(p, Type::tensor(ctx, &shape, Type::I64))?;
            p.expect(",")?;
            (indices, contents(p, Type::tensor(ctx, &shape[..1], ty.element(ctx)))?)
        };
        p.expect(">")?;
        let indices = indices.get::<DenseElements>(ctx).expect("indices are numbers").clone();
        let is_outside =
            |(index, dim): (crate::number::ApInt, &Dim)| index.to_u64() >= Some(dim.size() as u64);
        if indices.ints().into_iter().flatten().zip(dims.iter().cycle()).any(is_outside) {
            return Err(p.error_at(start, format_args!("an index lies outside `{}`", ctx.show(ty))));
        }
        Ok(ctx.attr(SparseElements { ty, indices, values }))
    })
}

/// Calls `read` just after the `<`, once the type after the `>` is known.
fn with_type_first(
    p: &mut Parser<'_>,
    known: Option<Type>,
    read: impl FnOnce(&mut Parser<'_>, Type) -> ParseResult<Attr>,
) -> ParseResult<Attr> {
    let ctx = p.ctx();
    p.expect("<")?;
    let start = p.mark();
    let ty = match known {
        Some(ty) => ty,
        None => {
            p.skip_literal()?;
            p.expect(">")?;
            p.expect(":")?;
            p.ty()?
        }
    };
    if ty.dims(ctx).and_then(Dim::product).is_none() {
        let why =
            format!("a constant needs a static shape of under 2^63 elements, unlike `{}`", ctx.show(ty));
        return Err(p.error_at(start, why));
    }
    if known.is_some() { read(p, ty) } else { p.revisit(start, |p| read(p, ty)) }
}

fn empty(p: &Parser<'_>, ty: Type) -> ParseResult<Attr> {
    let ctx = p.ctx();
    if ty.dims(ctx).and_then(Dim::product) != Some(0) {
        return Err(p.error(format_args!("expected the elements of `{}`", ctx.show(ty))));
    }
    Ok(match DenseElements::from_bytes(ctx, ty, Vec::new()) {
        Some(dense) => ctx.attr(dense),
        None => ctx.attr(DenseStrings { ty, strings: Vec::new() }),
    })
}

/// Reads one element, nested lists of all, or a hexadecimal string.
fn contents(p: &mut Parser<'_>, ty: Type) -> ParseResult<Attr> {
    let (ctx, start) = (p.ctx(), p.mark());
    let Some(dense) = DenseElements::of_type(ctx, ty) else {
        let mut strings = Vec::new();
        shaped(p, ty, |p| p.string().map(|text| strings.push(text.into_owned().into())))?;
        return Ok(ctx.attr(DenseStrings { ty, strings }));
    };
    let dense = if p.peek("\"") {
        dense.with_packed(p.hex_string()?)
    } else {
        let DenseElements { scalar, is_complex, .. } = dense;
        let mut bytes = Vec::new();
        shaped(p, ty, |p| {
            if is_complex {
                p.expect("(")?;
                p.literal()?.write_bytes(p, scalar, &mut bytes)?;
                p.expect(",")?;
            }
            p.literal()?.write_bytes(p, scalar, &mut bytes)?;
            if is_complex { p.expect(")") } else { Ok(()) }
        })?;
        dense.with_bytes(bytes)
    };
    let wrong_size = || format!("the data is neither one element of `{}` nor all", ctx.show(ty));
    dense.map(|dense| ctx.attr(dense)).ok_or_else(|| p.error_at(start, wrong_size()))
}

/// Reads one element, or nested lists in the shape of `ty`.
fn shaped(
    p: &mut Parser<'_>,
    ty: Type,
    element: impl FnMut(&mut Parser<'_>) -> ParseResult<()>,
) -> ParseResult<()> {
    let (ctx, start) = (p.ctx(), p.mark());
    let sizes = ty.dims(ctx).unwrap_or_default().iter().map(|dim| dim.size());
    match nested(p, element)? {
        Some(shape) if !sizes.eq(shape.iter().copied()) => Err(
            p.error_at(start, format_args!("the literal has the shape {shape:?}, unlike `{}`", ctx.show(ty)))
        ),
        _ => Ok(()),
    }
}

/// Reads nested lists and gives their shape, or reads one element and gives none.
fn nested(
    p: &mut Parser<'_>,
    mut element: impl FnMut(&mut Parser<'_>) -> ParseResult<()>,
) -> ParseResult<Option<Vec<i64>>> {
    const UNSEEN: i64 = -1;
    let ragged = |p: &Parser<'_>, at: Checkpoint| p.error_at(at, "the rows of this literal differ in shape");
    // The number of items so far in each open list, and the length that lists of each depth must have.
    let (mut open, mut shape) = (Vec::new(), Vec::new());
    while p.eat("[") {
        open.push(0);
        shape.push(UNSEEN);
        if open.len() > MAX_NESTING as usize {
            return Err(p.too_deep());
        }
    }
    if open.is_empty() {
        return element(p).map(|()| None);
    }
    loop {
        if !p.peek("]") {
            if open.len() != shape.len() || p.peek("[") {
                return Err(ragged(p, p.mark()));
            }
            element(p)?;
            open[shape.len() - 1] += 1;
        }
        while !p.eat(",") {
            let end = p.mark();
            p.expect("]")?;
            let length = open.pop().unwrap_or(0);
            if ![UNSEEN, length].contains(&std::mem::replace(&mut shape[open.len()], length)) {
                return Err(ragged(p, end));
            }
            match open.last_mut() {
                Some(count) => *count += 1,
                None => return Ok(Some(shape)),
            }
        }
        if p.peek("]") {
            return Err(p.error("expected an element after the comma"));
        }
        while open.len() < shape.len() && p.eat("[") {
            open.push(0);
        }
    }
}
