//! Calls that may throw, and the blocks that catch.

use opweave::prelude::*;

use super::branch::check_weights;
use crate::llvm::*;

/// Calls a function like [`Call`], and goes on in one block if that returns and in another if it throws.
///
/// ```mlir
/// llvm.func @work()
/// llvm.func @personality(...) -> i32
/// llvm.func @f() attributes {personality = @personality} {
///   llvm.invoke @work() to ^done unwind ^failed : () -> ()
/// ^done:
///   llvm.return
/// ^failed:
///   %0 = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
///   llvm.resume %0 : !llvm.struct<(ptr, i32)>
/// }
/// ```
#[derive(Op)]
#[op(name = "llvm.invoke", traits(terminator), syntax, verify)]
pub struct Invoke {
    /// The function, unless a pointer gives it.
    #[attr]
    pub callee: Option<FlatSymbolRef>,
    /// That pointer if there is no name, and then the arguments.
    #[operand(LlvmType)]
    pub inputs: Vec<Value>,
    /// What the function gives if it returns.
    #[result(LlvmType)]
    pub result: Option<Type>,
    /// Where to go then.
    #[successor(operands = normal_arguments)]
    pub normal: Block,
    /// What to pass there.
    #[operand(LlvmType)]
    pub normal_arguments: Vec<Value>,
    /// Where to go if it throws. That block begins with an `llvm.landingpad`.
    #[successor(operands = unwind_arguments)]
    pub unwind: Block,
    /// What to pass there.
    #[operand(LlvmType)]
    pub unwind_arguments: Vec<Value>,
    /// The signature of the function, if that is variadic.
    #[attr(Signature, name = "var_callee_type", default)]
    pub variadic_type: Option<Type>,
    /// How arguments are passed.
    #[attr(name = "CConv", default = CallingConvention::C)]
    pub convention: CallingConvention,
    /// How often each way is taken, in proportion.
    #[attr(default)]
    pub branch_weights: Option<Vec<i32>>,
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
}

impl Verify for InvokeRef<'_> {
    fn verify(self) -> VerifyResult {
        self.check_operands()?;
        let lands = self.unwind().first_op().is_some_and(OpRef::is::<LandingPad>);
        ensure!(self, lands, "unwinds to a block that does not begin with an `llvm.landingpad`");
        check_weights(*self, self.branch_weights())
    }
}

/// Begins a block that an exception arrives in, and says which exceptions do.
///
/// ```mlir
/// llvm.func @personality(...) -> i32
/// llvm.func @f() attributes {personality = @personality} {
///   %any = llvm.mlir.zero : !llvm.ptr
///   llvm.return
/// ^failed:
///   %0 = llvm.landingpad (catch %any : !llvm.ptr) : !llvm.struct<(ptr, i32)>
///   llvm.return
/// }
/// ```
#[derive(Op)]
#[op(name = "llvm.landingpad", syntax, verify)]
pub struct LandingPad {
    /// Whether every exception stops here on its way.
    #[attr(unit)]
    pub cleanup: bool,
    /// Each is the address of a type to catch, or an array of the only types that may pass.
    #[operand(LlvmType)]
    pub clauses: Vec<Value>,
    /// The exception, in the form that the function's personality gives it.
    #[result(LlvmType)]
    pub result: Type,
}

impl OpSyntax for LandingPad {
    fn parse(p: &mut OpParser<'_, '_>) -> ParseResult {
        if p.eat("cleanup") {
            p.set_attr(Self::CLEANUP, Attr::UNIT);
        }
        while p.eat("(") {
            if !p.eat("catch") && !p.eat("filter") {
                return Err(p.expected_here("`catch` or `filter`"));
            }
            p.operand(Self::CLAUSES)?;
            p.expect(":")?;
            p.field_type(Self::CLAUSES)?;
            p.expect(")")?;
        }
        p.attr_dict()?;
        p.expect(":")?;
        p.field_type(Self::RESULT).map(drop)
    }

    fn print(op: LandingPadRef<'_>, p: &mut Printer<'_>) {
        p.text(if op.cleanup() { " cleanup " } else { " " });
        for (clause, ty) in op.clauses().iter().zip(op.clauses().types()) {
            p.text(if ty.is::<ArrayType>(op.ctx()) { "(filter " } else { "(catch " });
            p.value(clause).text(" : ").ty(ty).text(") ");
        }
        p.attr_dict(*op, &[Self::CLEANUP.into()]).text(": ").ty(op.type_of(op.result()));
    }
}

impl Verify for LandingPadRef<'_> {
    fn verify(self) -> VerifyResult {
        let has_personality = function_around(*self).is_none_or(|function| function.personality().is_some());
        ensure!(self, has_personality, "must be in a function that has a `personality`");
        ensure!(self, self.cleanup() || !self.clauses().is_empty(), "needs a clause, or `cleanup`");
        for (index, clause) in self.clauses().iter().enumerate() {
            let address = self.defined_by::<BitcastRef<'_>>(clause).map_or(clause, BitcastRef::input);
            let is_constant = self.type_of(clause).is::<ArrayType>(self.ctx())
                || self.defined_by::<ZeroRef<'_>>(clause).is_some()
                || self.defined_by::<AddressOfRef<'_>>(address).is_some();
            ensure!(self, is_constant, "needs null or the address of a global to catch in clause {index}");
        }
        Ok(())
    }
}

/// Sends an exception on to the caller.
///
/// ```mlir
/// llvm.func @f(%exception: !llvm.struct<(ptr, i32)>) {
///   llvm.resume %exception : !llvm.struct<(ptr, i32)>
/// }
/// ```
#[derive(Op)]
#[op(name = "llvm.resume", traits(terminator), format = "$exception attr-dict `:` type($exception)")]
pub struct Resume {
    /// What an `llvm.landingpad` gave.
    #[operand(LlvmType)]
    pub exception: Value,
}

/// All exceptions of a function have one type.
pub(super) fn check_exception_types(function: FuncRef<'_>) -> VerifyResult {
    let exception = |op: OpRef<'_>| match op.cast::<LandingPadRef<'_>>() {
        Some(pad) => Some(pad.result()),
        None => op.cast::<ResumeRef<'_>>().map(ResumeRef::exception),
    };
    // Only a function with a personality has landing pads, so the others need not be searched.
    let mut types = foldhash::HashSet::default();
    let mut note = |op: OpRef<'_>| types.extend(exception(op).map(|value| op.type_of(value)));
    match function.personality() {
        Some(_) => function.body().walk().for_each(&mut note),
        None => function.body().blocks().filter_map(BlockRef::last_op).for_each(&mut note),
    }
    ensure!(function, types.len() <= 1, "needs one type for all that it catches and resumes");
    Ok(())
}
