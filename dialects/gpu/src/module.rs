//! The containers of device code: as IR, and compiled.

use opweave::prelude::*;

use crate::{AnyHandler, AnyTarget, Object, SelectObject};

constraint! {
    Targets: Attr = "a list of at least one target", |ctx, attr| {
        let is_target = |&target: &Attr| AnyTarget.accepts(ctx, target);
        attr.get(ctx).is_some_and(|ArrayAttr(targets)| !targets.is_empty() && targets.iter().all(is_target))
    };
    NotEmpty: Attr = "a list of at least one item", |_, attr| attr != Attr::EMPTY_ARRAY;
}

/// Functions and globals that are compiled together for a device.
///
/// ```mlir
/// gpu.module @kernels [#nvvm.target<chip = "sm_90">] {
/// }
/// ```
#[derive(Op)]
#[op(
    name = "gpu.module",
    traits(isolated, symbol, symbol_table, graph_region, no_terminator, no_region_arguments),
    format = "$sym_name (`<` $handler^ `>`)? ($targets^)? attr-dict-with-keyword $body"
)]
pub struct Module {
    /// Its name.
    #[attr]
    pub sym_name: SymbolName,
    /// What it is to be compiled for.
    #[attr(Targets, default)]
    pub targets: Option<ArrayOf<Attr>>,
    /// How the host is to embed and launch the compiled code.
    #[attr(AnyHandler, name = "offloadingHandler", default)]
    pub handler: Option<Attr>,
    /// Its contents.
    #[region(blocks = 1)]
    pub body: Region,
}

/// What a `gpu.module` has been compiled to, once for each target.
///
/// ```mlir
/// gpu.binary @kernels [#gpu.object<#nvvm.target, assembly = ".version 8.0">]
/// ```
#[derive(Op)]
#[op(name = "gpu.binary", traits(symbol), format = "$sym_name custom<Handler>($handler) attr-dict $objects")]
pub struct Binary {
    /// Its name.
    #[attr]
    pub sym_name: SymbolName,
    /// How the host embeds and launches the code. The text leaves out a plain `#gpu.select_object`.
    #[attr(AnyHandler, name = "offloadingHandler")]
    pub handler: Option<Attr>,
    /// The code.
    #[attr(NotEmpty)]
    pub objects: ArrayOf<Object>,
}

/// `<attribute>`, or nothing for the handler that takes the first object.
#[derive(Directive)]
struct Handler {
    handler: AttrField<Option<Attr>>,
}

impl DirectiveSyntax for Handler {
    fn parse(&self, p: &mut OpParser<'_, '_>) -> ParseResult {
        let handler = match p.peek("<") {
            true => p.enclosed("<", ">", Parser::attr)?,
            false => p.ctx().attr(SelectObject { target: None }),
        };
        p.set_attr(self.handler, handler);
        Ok(())
    }

    fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>) {
        let is_implied = |handler: &Attr| handler.get(op.ctx()) == Some(&SelectObject { target: None });
        if let Some(handler) = op.get(self.handler).filter(|handler| !is_implied(handler)) {
            p.text("<").attr(handler).text(">");
        }
    }

    fn can_print(&self, op: OpRef<'_>) -> bool {
        op.get(self.handler).is_some()
    }
}
