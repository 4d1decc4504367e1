//! Launching a kernel by its name.

use opweave::effects::CallableRef;
use opweave::prelude::*;

use crate::asynchronous::{Async, async_ops};
use crate::launch::launch_op;
use crate::{Binary, CONTAINER_MODULE, FuncRef, KERNEL, Module};

constraint! {
    LaunchSize: Type = "`index`, `i32` or `i64`", |_, ty| [Type::INDEX, Type::I32, Type::I64].contains(&ty);
}

launch_op! {
    /// Runs a kernel of a `gpu.module` or a `gpu.binary` in each thread of a grid. The nearest `builtin.module`
    /// holds that, and has the attribute `gpu.container_module`.
    ///
    /// ```mlir
    /// module attributes {gpu.container_module} {
    ///   gpu.module @kernels {
    ///     gpu.func @clear(%data: memref<?xf32>) kernel {
    ///       gpu.return
    ///     }
    ///   }
    ///   func.func @f(%n: index, %data: memref<?xf32>) {
    ///     gpu.launch_func @kernels::@clear blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%data : memref<?xf32>)
    ///     return
    ///   }
    /// }
    /// ```
    #[op(name = "gpu.launch_func", verify)]
    #[op(format = "custom<Async>(type($token), $dependencies) (`<` $stream^ `:` type($stream) `>`)? $kernel
        (`clusters` `in` ` ` `(` $cluster_x^ `,` $cluster_y `,` $cluster_z `)`)?
        `blocks` `in` ` ` `(` $grid_x `,` $grid_y `,` $grid_z `)`
        `threads` `in` ` ` `(` $block_x `,` $block_y `,` $block_z `)`
        custom<SizeType>(type($grid_x), type($cluster_x), type($cluster_y), type($cluster_z))
        (`dynamic_shared_memory_size` $shared_bytes^)? custom<Arguments>($arguments, type($arguments)) attr-dict")]
    LaunchFunc(LaunchFuncRef), LaunchSize {
        #[attr] kernel: SymbolRef, "The module or binary, and the kernel in it.";
        #[operand] arguments: Vec<Value>, "What the kernel's parameters get.";
        #[operand(default)] stream: Option<Value>, "The runtime's queue to launch on, once tokens have been lowered.";
    }
}

impl Verify for LaunchFuncRef<'_> {
    fn verify(self) -> VerifyResult {
        self.check_clusters()
    }
}

#[op_interface]
impl<'ir> SymbolUser<'ir> for LaunchFuncRef<'ir> {
    fn verify_symbols(self, symbols: &mut SymbolTables) -> VerifyResult {
        let module = self.ancestors().find(|outer| outer.is::<opweave::builtin::Module>());
        let Some(module) = module.filter(|module| module.attr(CONTAINER_MODULE) == Some(Attr::UNIT)) else {
            return Err(self.error(format_args!("needs the nearest module to have `{CONTAINER_MODULE}`")));
        };
        // From inside a `gpu.module`, the name leads out of the table that has been checked so far.
        if self.ancestors().find(|outer| outer.has(Traits::SYMBOL_TABLE)) != Some(module) {
            return Ok(());
        }
        let holder = SymbolRef::from(self.kernel().root);
        let Some(found) = symbols.expect::<OpRef<'_>>(*self, &holder, "a module")? else { return Ok(()) };
        if found.is::<Binary>() || !found.is_registered() {
            return Ok(());
        }
        ensure!(
            self,
            found.is::<Module>(),
            "needs `{}` to be a `gpu.module` or a `gpu.binary`",
            self.show(self.ctx().attr(holder))
        );
        let Some(kernel) = symbols.expect::<CallableRef<'_>>(*self, self.kernel(), "a function")? else {
            return Ok(());
        };
        let noted = |error: Diagnostic| error.note_at(self.ctx(), kernel.location(), "the function is here");
        if kernel.attr(KERNEL) != Some(Attr::UNIT) {
            return Err(noted(self.error("launches a function that is not marked as a kernel")));
        }
        // Any other function has been lowered already, and has the parameters of its target.
        let Some(kernel) = kernel.cast::<FuncRef<'_>>() else { return Ok(()) };
        let parameters = kernel.function_type().inputs.iter().copied();
        self.expect_types("the arguments", self.arguments(), "the kernel's parameters", parameters)
            .map_err(noted)
    }
}

/// `: type` for all sizes, unless that is `index`.
#[derive(Directive)]
struct SizeType {
    grid_x: OperandField,
    cluster_x: OperandField<Option<Value>>,
    cluster_y: OperandField<Option<Value>>,
    cluster_z: OperandField<Option<Value>>,
}

impl DirectiveSyntax for SizeType {
    fn parse(&self, p: &mut OpParser<'_, '_>) -> ParseResult {
        let ty = if p.eat(":") { p.ty()? } else { Type::INDEX };
        p.push_type(self.grid_x, ty);
        for size in [self.cluster_x, self.cluster_y, self.cluster_z] {
            p.set_common_type(size, ty);
        }
        Ok(())
    }

    fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>) {
        let ty = op.type_of(op.get(self.grid_x));
        if ty != Type::INDEX {
            p.text(": ").ty(ty);
        }
    }

    fn can_print(&self, op: OpRef<'_>) -> bool {
        op.get(self.cluster_x).is_none_or(|size| op.type_of(size) == op.type_of(op.get(self.grid_x)))
    }
}

/// `args(%a : type, %b : type)`, or nothing.
#[derive(Directive)]
struct Arguments {
    values: OperandField<Vec<Value>>,
}

impl DirectiveSyntax for Arguments {
    fn parse(&self, p: &mut OpParser<'_, '_>) -> ParseResult {
        if !p.eat("args") {
            return Ok(());
        }
        p.each_in("(", ")", |p| {
            p.operand(self.values)?;
            p.expect(":")?;
            p.field_type(self.values).map(drop)
        })
    }

    fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>) {
        let values = op.get(self.values);
        if !values.is_empty() {
            p.text("args(")
                .list(values, |p, value| p.value(value).text(" : ").ty(op.type_of(value)))
                .text(")");
        }
    }
}
