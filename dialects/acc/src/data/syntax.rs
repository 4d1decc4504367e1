//! How data ops write their variables.

use opweave::prelude::*;
use opweave::types::OpaqueType;

use crate::{as_pointer, pointee};

/// `varPtr(%a : memref<4xf32>) varType(tensor<4xf32>)`. The second part is left out where a reader can infer it.
pub(super) struct HostVariable;

/// `accPtr(%a : memref<4xf32>)`
pub(super) struct DeviceVariable;

/// What `varType` is if the text does not say.
fn implied_contents(ctx: &Context, variable: Type) -> Type {
    pointee(ctx, variable).unwrap_or(variable)
}

/// Gives the type, and whether the keyword was that of a pointer. Either keyword is read for any type.
fn parse_variable(
    p: &mut OpParser<'_, '_>,
    [pointer, other]: [&str; 2],
    field: Field,
) -> ParseResult<(Type, bool)> {
    let is_pointer = p.eat(pointer);
    if !is_pointer && !p.eat(other) {
        return Err(p.expected_here(format_args!("`{pointer}` or `{other}`")));
    }
    p.expect("(")?;
    p.operand(field)?;
    p.expect(":")?;
    let ty = p.field_type(field)?;
    p.expect(")").map(|()| (ty, is_pointer))
}

fn print_variable(p: &mut Printer<'_>, op: OpRef<'_>, keyword: &str, field: Field) {
    p.text(keyword).text("(").field(op, field).text(" : ").field_types(op, field).text(")");
}

fn type_of(op: OpRef<'_>, field: Field) -> Type {
    op.type_of(op.field_values(field).at(0))
}

impl Directive<3> for HostVariable {
    fn parse(p: &mut OpParser<'_, '_>, [variable, _, contents]: [Field; 3]) -> ParseResult {
        let (ctx, (ty, is_pointer)) = (p.ctx(), parse_variable(p, ["varPtr", "var"], variable)?);
        let ty = if p.eat("varType") {
            p.enclosed("(", ")", Parser::ty)?
        } else if is_pointer && ty.is::<OpaqueType>(ctx) {
            let why = format!("what the unregistered `{}` points to cannot be inferred", ctx.show(ty));
            return Err(p.expected_here("`varType`").note(why));
        } else {
            implied_contents(ctx, ty)
        };
        p.set_attr(contents, ty.to_attr(ctx));
        Ok(())
    }

    fn print(p: &mut Printer<'_>, op: OpRef<'_>, [variable, _, contents]: [Field; 3]) {
        let (ctx, ty) = (op.ctx(), type_of(op, variable));
        let stated = op.field_attr(contents).and_then(|attr| Type::view(ctx, attr));
        let stated = stated.filter(|&stated| stated != implied_contents(ctx, ty));
        // An unregistered type whose contents are of another type must be a pointer to them.
        let is_pointer = as_pointer(ctx, ty).is_some() || stated.is_some() && ty.is::<OpaqueType>(ctx);
        print_variable(p, op, if is_pointer { "varPtr" } else { "var" }, variable);
        if let Some(stated) = stated {
            p.text(" varType(").ty(stated).text(")");
        }
    }
}

impl Directive<2> for DeviceVariable {
    fn parse(p: &mut OpParser<'_, '_>, [variable, _]: [Field; 2]) -> ParseResult {
        parse_variable(p, ["accPtr", "accVar"], variable).map(drop)
    }

    fn print(p: &mut Printer<'_>, op: OpRef<'_>, [variable, _]: [Field; 2]) {
        let (ctx, ty) = (op.ctx(), type_of(op, variable));
        let is_pointer = as_pointer(ctx, ty).is_some() || ty.is::<OpaqueType>(ctx);
        print_variable(p, op, if is_pointer { "accPtr" } else { "accVar" }, variable);
    }
}
