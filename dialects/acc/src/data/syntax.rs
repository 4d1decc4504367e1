//! How data ops write their variables.

use opweave::prelude::*;
use opweave::types::OpaqueType;

use crate::{as_pointer, pointee};

/// `varPtr(%a : memref<4xf32>) varType(tensor<4xf32>)`. The second part is left out where a reader can infer it.
#[derive(Directive)]
pub(super) struct HostVariable {
    variable: OperandField,
    contents: AttrField<Type>,
}

/// `accPtr(%a : memref<4xf32>)`
#[derive(Directive)]
pub(super) struct DeviceVariable {
    variable: OperandField,
}

/// What `varType` is if the text does not say.
fn implied_contents(ctx: &Context, variable: Type) -> Type {
    pointee(ctx, variable).unwrap_or(variable)
}

/// Gives the type, and whether the keyword was that of a pointer. Either keyword is read for any type.
fn parse_variable(
    p: &mut OpParser<'_, '_>,
    [pointer, other]: [&str; 2],
    field: OperandField,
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

fn print_variable(p: &mut Printer<'_>, op: OpRef<'_>, keyword: &str, field: OperandField) {
    p.text(keyword).text("(").field(op, field).text(" : ").field_types(op, field).text(")");
}

impl DirectiveSyntax for HostVariable {
    fn parse(&self, p: &mut OpParser<'_, '_>) -> ParseResult {
        let (ctx, (ty, is_pointer)) = (p.ctx(), parse_variable(p, ["varPtr", "var"], self.variable)?);
        let ty = if p.eat("varType") {
            p.enclosed("(", ")", Parser::ty)?
        } else if is_pointer && ty.is::<OpaqueType>(ctx) {
            let why = format!("what the unregistered `{}` points to cannot be inferred", ctx.show(ty));
            return Err(p.expected_here("`varType`").note(why));
        } else {
            implied_contents(ctx, ty)
        };
        p.set(self.contents, ty);
        Ok(())
    }

    fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>) {
        let (ctx, ty) = (op.ctx(), op.type_of(op.get(self.variable)));
        let stated = Some(op.get(self.contents)).filter(|&stated| stated != implied_contents(ctx, ty));
        // An unregistered type whose contents are of another type must be a pointer to them.
        let is_pointer = as_pointer(ctx, ty).is_some() || stated.is_some() && ty.is::<OpaqueType>(ctx);
        print_variable(p, op, if is_pointer { "varPtr" } else { "var" }, self.variable);
        if let Some(stated) = stated {
            p.text(" varType(").ty(stated).text(")");
        }
    }
}

impl DirectiveSyntax for DeviceVariable {
    fn parse(&self, p: &mut OpParser<'_, '_>) -> ParseResult {
        parse_variable(p, ["accPtr", "accVar"], self.variable).map(drop)
    }

    fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>) {
        let (ctx, ty) = (op.ctx(), op.type_of(op.get(self.variable)));
        let is_pointer = as_pointer(ctx, ty).is_some() || ty.is::<OpaqueType>(ctx);
        print_variable(p, op, if is_pointer { "accPtr" } else { "accVar" }, self.variable);
    }
}
