//! Calls of functions, of intrinsics by name, and of assembly.

use opweave::effects::{CallLike, Callee, Effects, MemoryEffects};
use opweave::prelude::*;
use opweave::schema::{ArrayView, Flags};

use crate::llvm::table::ops;
use crate::llvm::*;

/// Calls a function by its name, or else through the pointer that is its first operand.
///
/// ```mlir
/// llvm.func @printf(!llvm.ptr, ...) -> i32
/// llvm.func @f(%p: !llvm.ptr, %x: f64) {
///   %0 = llvm.call @printf(%p, %x) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f64) -> i32
///   llvm.call fastcc tail %p(%x) : !llvm.ptr, (f64 {llvm.noundef}) -> ()
///   llvm.return
/// }
/// ```
#[derive(Op)]
#[op(name = "llvm.call", syntax, verify)]
pub struct Call {
    /// The function, unless a pointer gives it.
    #[attr]
    pub callee: Option<FlatSymbolRef>,
    /// That pointer if there is no name, and then the arguments.
    #[operand(LlvmType)]
    pub inputs: Vec<Value>,
    /// What the function gives.
    #[result(LlvmType)]
    pub result: Option<Type>,
    /// The signature of the function, if that is variadic.
    #[attr(Signature, name = "var_callee_type", default)]
    pub variadic_type: Option<Type>,
    /// How arguments are passed.
    #[attr(name = "CConv", default = CallingConvention::C)]
    pub convention: CallingConvention,
    /// Whether it reuses the caller's frame.
    #[attr(name = "TailCallKind", default = TailCall::None)]
    pub tail: TailCall,
    /// What it may assume about floats.
    #[attr(name = "fastmathFlags", default)]
    pub fastmath: Flags<FastMath>,
    /// What it may do to memory.
    #[attr(default)]
    pub memory_effects: Option<MemoryAccesses>,
    /// Whether the set of threads that run it together must not change.
    #[attr(unit)]
    pub convergent: bool,
    /// Whether it never throws.
    #[attr(unit)]
    pub no_unwind: bool,
    /// Whether it always comes back.
    #[attr(unit)]
    pub will_return: bool,
    /// Whether it must stay a call.
    #[attr(unit)]
    pub no_inline: bool,
    /// Whether to inline it at any cost.
    #[attr(unit)]
    pub always_inline: bool,
    /// Whether the source suggests inlining.
    #[attr(unit)]
    pub inline_hint: bool,
    /// Lists of values that go with the call, but are no arguments.
    #[operand(LlvmType, segments = "op_bundle_sizes", default)]
    pub bundles: Vec<Vec<Value>>,
    /// A string for each of those that says what it is for.
    #[attr(name = "op_bundle_tags", default)]
    pub bundle_tags: Option<ArrayOf<String>>,
    /// The attributes of each argument.
    #[attr(default)]
    pub arg_attrs: Option<ArrayOf<DictionaryAttr>>,
    /// The attributes of the result.
    #[attr(default)]
    pub res_attrs: Option<ArrayOf<DictionaryAttr>>,
    /// What it may alias.
    #[group(default)]
    pub aliasing: Aliasing,
}

/// What [`Call`] and [`Invoke`] share.
macro_rules! calls {
    ($($view:ident of $op:ident),*) => {$(
        #[op_interface]
        impl<'ir> CallLike<'ir> for $view<'ir> {
            fn target(self) -> Callee<'ir> {
                match self.field_attr($op::CALLEE).and_then(|callee| callee.get(self.ctx())) {
                    Some(name) => Callee::Symbol(name),
                    None => Callee::Value(self.inputs().at(0)),
                }
            }

            fn call_arguments(self) -> Values<'ir> {
                self.inputs().slice(usize::from(self.callee().is_none())..)
            }
        }

        impl $view<'_> {
            pub(super) fn check_operands(self) -> VerifyResult {
                let has_pointer = self.inputs().types().next().is_some_and(|ty| ty.is::<PointerType>(self.ctx()));
                ensure!(self, self.callee().is_some() || has_pointer, "needs the name of a function, or a pointer to one");
                if let Some(signature) = self.variadic_type().and_then(|ty| ty.get::<FuncType>(self.ctx())) {
                    ensure!(self, signature.is_variadic, "has a `vararg` type that is not variadic");
                    check_against(*self, self.call_arguments(), signature, "its `vararg` type")?;
                }
                check_bundles(*self, self.bundles().len(), self.bundle_tags())
            }
        }
    )*};
}

calls!(CallRef of Call, InvokeRef of Invoke);

fn check_against(call: OpRef<'_>, arguments: Values<'_>, signature: &FuncType, owner: &str) -> VerifyResult {
    let FunctionType { inputs, results } = &signature.fixed;
    let fixed =
        if signature.is_variadic { arguments.slice(..inputs.len().min(arguments.len())) } else { arguments };
    call.expect_types(
        "the arguments",
        fixed,
        format_args!("the parameters of {owner}"),
        inputs.iter().copied(),
    )?;
    call.expect_types(
        "the results",
        call.results(),
        format_args!("those of {owner}"),
        results.iter().copied(),
    )
}

pub(crate) fn check_bundles(
    op: OpRef<'_>,
    bundles: usize,
    tags: Option<ArrayView<'_, String>>,
) -> VerifyResult {
    let tags = tags.map_or(0, ArrayView::len);
    ensure!(op, bundles == tags, "needs a tag for each of its {bundles} bundles, but has {tags}");
    Ok(())
}

impl Verify for CallRef<'_> {
    fn verify(self) -> VerifyResult {
        self.check_operands()
    }
}

#[op_interface]
impl<'ir> SymbolUser<'ir> for CallRef<'ir> {
    fn verify_symbols(self, symbols: &mut SymbolTables) -> VerifyResult {
        let (ctx, Some(name)) = (self.ctx(), self.callee()) else { return Ok(()) };
        let Some(callee) = symbols.expect::<GlobalValueRef<'_>>(*self, &name.into(), "an `llvm.func`")?
        else {
            return Ok(());
        };
        let signature =
            callee.value_type().get::<FuncType>(ctx).filter(|_| callee.is::<Func>() || callee.is::<IFunc>());
        let signature = signature.ok_or_else(|| {
            self.error(format_args!(
                "calls `{}`, which is no `llvm.func` or `llvm.mlir.ifunc`",
                self.show(name)
            ))
        })?;
        let says_variadic = self.variadic_type().is_some();
        ensure!(
            self,
            says_variadic || !signature.is_variadic,
            "calls a variadic function, so it needs `vararg(...)`"
        );
        check_against(*self, self.inputs(), signature, "the function")
            .map_err(|error| error.note_at(ctx, callee.location(), "the function is declared here"))?;
        // LLVM could not say where the inlined code came from.
        let is_described = |function: FuncRef<'_>| {
            !function.body().is_empty() && di::subprogram_at(ctx, function.location()).is_some()
        };
        let needs_location =
            || callee.cast().is_some_and(is_described) && function_around(*self).is_some_and(is_described);
        let is_located = self.location() != Location::UNKNOWN || !needs_location();
        ensure!(self, is_located, "needs a location, since both functions have debug information");
        Ok(())
    }
}

ops! {
    family [] (syntax, verify)
    example ("%x: f32", "%0 = ", r#" "llvm.canonicalize"(%x) : (f32) -> f32"#) {
        intrinsic: String = attr(name = "intrin"), "Its name in LLVM.";
        arguments: Vec<Value> = operand(LlvmType), "Its arguments.";
        result: Option<Type> = result(LlvmType), "What it gives.";
        fastmath: Flags<FastMath> = attr(name = "fastmathFlags", default), "What it may assume about floats.";
        bundles: Vec<Vec<Value>> = operand(LlvmType, segments = "op_bundle_sizes", default), "Lists of values that go with the call.";
        bundle_tags: Option<ArrayOf<String>> = attr(name = "op_bundle_tags", default), "What each of those is for.";
        arg_attrs: Option<ArrayOf<DictionaryAttr>> = attr(default), "The attributes of each argument.";
        res_attrs: Option<ArrayOf<DictionaryAttr>> = attr(default), "The attributes of the result.";
    } {
        /// Calls an intrinsic that has no op of its own.
        CallIntrinsic = "llvm.call_intrinsic";
    }

    family [] (
        verify,
        format = "(`has_side_effects` $has_side_effects^)? (`is_align_stack` $is_align_stack^)?
                  (`tail_call_kind` `=` $tail^)? (`asm_dialect` `=` $asm_dialect^)? (`operand_attrs` `=` $operand_attrs^)?
                  attr-dict $text `,` $constraints operands `:` functional-type(operands, results)"
    )
    example ("%x: i32", "%0 = ", r#" "bswap $0", "=r,0" %x : (i32) -> i32"#) {
        text: String = attr(name = "asm_string"), "The instructions.";
        constraints: String = attr, "Where each result and argument must be, and what else changes.";
        arguments: Vec<Value> = operand(LlvmType), "The inputs.";
        result: Option<Type> = result(LlvmType), "The output, or a struct of several.";
        has_side_effects: bool = attr(unit), "Whether it does more than the constraints say.";
        is_align_stack: bool = attr(unit), "Whether it needs an aligned stack.";
        tail: TailCall = attr(name = "tail_call_kind", default = TailCall::None), "Whether it uses the caller's frame.";
        asm_dialect: Option<AsmDialect> = attr(default), "The syntax of the instructions.";
        operand_attrs: Option<ArrayOf<Attr>> = attr(default), "The attributes of each argument.";
    } {
        /// Runs instructions in the target's assembly language.
        InlineAsm = "llvm.inline_asm";
    }

    family [] (format = "$list attr-dict `:` functional-type($list, $result)")
    example ("%list: !llvm.ptr", "%0 = ", " %list : (!llvm.ptr) -> i32") {
        list: Value = operand(Pointer), "What `llvm.intr.vastart` has set up.";
        result: Type = result(LlvmType), "The argument.";
    } {
        /// Takes the next argument of a variadic function.
        VaArg = "llvm.va_arg";
    }
}

impl Verify for CallIntrinsicRef<'_> {
    fn verify(self) -> VerifyResult {
        ensure!(self, self.intrinsic().starts_with(b"llvm."), "needs a name that begins with `llvm.`");
        check_bundles(*self, self.bundles().len(), self.bundle_tags())
    }
}

impl Verify for InlineAsmRef<'_> {
    fn verify(self) -> VerifyResult {
        ensure!(self, self.tail() != TailCall::Musttail, "is no call, so it cannot be `musttail`");
        Ok(())
    }
}

#[op_interface]
impl<'ir> MemoryEffects<'ir> for InlineAsmRef<'ir> {
    fn report_effects(self, report: &mut dyn FnMut(Effects, Option<Value>)) {
        // An operand in memory is marked with `*`.
        let names_memory = |constraint: &[u8]| constraint == b"~{memory}" || constraint.contains(&b'*');
        if self.has_side_effects() || self.constraints().split(|&byte| byte == b',').any(names_memory) {
            report(Effects::READ | Effects::WRITE, None);
        }
    }
}
