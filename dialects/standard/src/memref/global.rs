//! Memory that has a name.

use opweave::attrs::{OpaqueAttr, TypeAttr};
use opweave::prelude::*;

use super::rules::{StaticMemRef, is_static};

/// Declares or defines memory that lives as long as the program.
///
/// ```mlir
/// memref.global "private" constant @primes : memref<3xi32> = dense<[2, 3, 5]>
/// memref.global @scratch : memref<64xf32> = uninitialized {alignment = 64 : i64}
/// memref.global @elsewhere : memref<i32>
/// ```
#[derive(Op)]
#[op(
    name = "memref.global",
    traits(symbol),
    verify,
    format = "(custom<Quoted>($sym_visibility)^)? (`constant` $constant^)? $sym_name `:`
              custom<Contents>($ty, $initial_value) attr-dict"
)]
pub struct Global {
    /// Its name.
    #[attr]
    pub sym_name: SymbolName,
    /// Who may refer to it. Without this, anyone may.
    #[attr(default)]
    pub sym_visibility: Option<String>,
    /// Of static shape.
    #[attr(name = "type")]
    pub ty: MemRefType,
    /// Its elements, or `unit` if they are undefined at first. Without this, it is defined elsewhere.
    #[attr(default)]
    pub initial_value: Option<Attr>,
    /// Whether it is never written.
    #[attr(unit)]
    pub constant: bool,
    /// What its address is a multiple of.
    #[attr(PowerOfTwo, default)]
    pub alignment: Option<i64>,
}

impl Verify for GlobalRef<'_> {
    fn verify(self) -> VerifyResult {
        let (ctx, memref) = (self.ctx(), self.ty());
        ensure!(self, is_static(memref), "needs a memref of static shape");
        let Some(value) = self.initial_value().filter(|&value| value != Attr::UNIT) else { return Ok(()) };
        let ty = value.ty(ctx).filter(|_| value.is_elements(ctx) || value.is::<OpaqueAttr>(ctx));
        let fits =
            ty.is_some_and(|ty| ty.element(ctx) == memref.element && ty.dims(ctx) == Some(memref.shape()));
        ensure!(
            self,
            fits,
            "needs as its initial value `unit`, or elements of its own shape and element type"
        );
        Ok(())
    }
}

/// A string, which cannot be taken for the symbol after it.
#[derive(Directive)]
struct Quoted {
    string: AttrField<Option<String>>,
}

impl DirectiveSyntax for Quoted {
    fn parse(&self, p: &mut OpParser<'_, '_>) -> ParseResult {
        p.field(self.string)
    }

    fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>) {
        p.field(op, self.string);
    }

    fn is_next(&self, p: &Parser<'_>) -> bool {
        p.peek("\"")
    }
}

/// The type, and then the initial value without its own.
#[derive(Directive)]
struct Contents {
    ty: AttrField<MemRefType>,
    initial_value: AttrField<Option<Attr>>,
}

impl DirectiveSyntax for Contents {
    fn parse(&self, p: &mut OpParser<'_, '_>) -> ParseResult {
        let (ctx, written) = (p.ctx(), p.ty()?);
        let memref = written.get::<MemRefType>(ctx).filter(|memref| is_static(memref));
        let memref = memref.ok_or_else(|| p.op_error("needs a memref of static shape"))?;
        p.set_attr(self.ty, ctx.attr(TypeAttr(written)));
        if p.eat("=") {
            let tensor =
                ctx.ty(TensorType { dims: memref.dims.clone(), element: memref.element, encoding: None });
            let value = if p.eat("uninitialized") { None } else { Some(p.attr_of_type(Some(tensor))?) };
            if value.is_some_and(|value| !value.is_elements(ctx) && !value.is::<OpaqueAttr>(ctx)) {
                return Err(p.op_error("needs elements or `uninitialized` after `=`"));
            }
            p.set_attr(self.initial_value, value.unwrap_or(Attr::UNIT));
        }
        Ok(())
    }

    fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>) {
        p.field(op, self.ty);
        match op.get(self.initial_value) {
            Some(Attr::UNIT) => _ = p.text(" = uninitialized"),
            Some(value) => _ = p.text(" = ").untyped_elements(value),
            None => {}
        }
    }
}

/// The memory of a `memref.global`.
///
/// ```mlir
/// memref.global @counter : memref<i32> = dense<0>
/// %0 = memref.get_global @counter : memref<i32>
/// ```
#[derive(Op)]
#[op(name = "memref.get_global", traits(pure, speculatable), format = "$global `:` type($result) attr-dict")]
pub struct GetGlobal {
    /// Its name.
    #[attr(name = "name")]
    pub global: FlatSymbolRef,
    /// Of its type.
    #[result(StaticMemRef)]
    pub result: Type,
}

#[op_interface]
impl<'ir> SymbolUser<'ir> for GetGlobalRef<'ir> {
    fn verify_symbols(self, symbols: &mut SymbolTables) -> VerifyResult {
        let global = symbols.expect::<GlobalRef<'_>>(*self, &self.global().into(), "a `memref.global`")?;
        let Some(global) = global.filter(|global| global.ty() != self.type_as(self.result())) else {
            return Ok(());
        };
        let (name, ty) = (self.show(self.global()), self.ctx().ty(global.ty().clone()));
        let error = self.error(format_args!("must have the type of `{name}`, which is `{}`", self.show(ty)));
        Err(error.note_at(self.ctx(), global.location(), "it is defined here"))
    }
}
