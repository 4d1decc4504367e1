//! Defining a function, and returning from one.

use opweave::effects::Callable;
use opweave::function::check_signature_attributes;
use opweave::prelude::*;
use opweave::text::{RegionStyle, SignatureAttributes};

use super::call_syntax::{eat_case, print_case};
use super::exception::check_exception_types;
use super::linking::{check_comdat, parse_comdat, print_comdat};
use crate::llvm::*;

constraint! {
    /// An attribute that holds a [`FuncType`].
    pub Signature: Attr = "an `!llvm.func`", |ctx, attr| Type::view(ctx, attr).is_some_and(|ty| ty.is::<FuncType>(ctx));
}

/// Declares a group whose fields are all optional attributes, or `bool`s that are present or not.
macro_rules! optional_attrs {
    ($(#[$doc:meta])* $group:ident { $($flag:ident, $flag_doc:literal;)* } { $($field:ident $($name:literal)?: $ty:ty, $about:literal;)* }) => {
        $(#[$doc])*
        #[derive(Group, Default)]
        pub struct $group {
            $(#[doc = $flag_doc] #[attr(unit)] pub $flag: bool,)*
            $(#[doc = $about] #[attr($(name = $name)?)] pub $field: Option<$ty>,)*
        }
    };
}

optional_attrs! {
    /// What a function promises, and how it is to be compiled.
    FunctionAttrs {
        convergent, "Whether the set of threads that call it together must not change.";
        no_inline, "Whether calls of it must stay calls.";
        always_inline, "Whether to inline it at any cost.";
        inline_hint, "Whether the source suggests inlining it.";
        no_unwind, "Whether it never throws.";
        will_return, "Whether it always comes back.";
        optimize_none, "Whether to leave it as it is.";
        arm_streaming, "Whether it is entered in Arm's streaming mode.";
        arm_locally_streaming, "Whether it switches to that mode itself.";
        arm_streaming_compatible, "Whether it runs in either mode.";
        arm_new_za, "Whether it has a matrix register of its own.";
        arm_in_za, "Whether it reads its caller's.";
        arm_out_za, "Whether it writes its caller's.";
        arm_inout_za, "Whether it does both.";
        arm_preserves_za, "Whether it leaves its caller's as it is.";
    } {
        memory_effects: MemoryAccesses, "What it may do to memory.";
        passthrough: ArrayOf<Attr>, "Other attributes of LLVM, each a name or a list of a name and a value.";
        garbage_collector "garbageCollector": String, "The collector that its frames are laid out for.";
        function_entry_count: i64, "How often a profile saw it called.";
        section: String, "Where the object file puts it.";
        alignment: i64, "What its address is a multiple of.";
        frame_pointer: FramePointer, "Whether it keeps a frame pointer.";
        uwtable_kind: UnwindTable, "Where tables say how to unwind it.";
        target_cpu: String, "The processor whose instructions it may use.";
        tune_cpu: String, "The processor that it should be fast on.";
        target_features: TargetFeatures, "Which features it may use besides, and which not.";
        reciprocal_estimates: String, "Which divisions and roots may be estimated.";
        prefer_vector_width: String, "The bits of the vectors to prefer.";
        no_infs_fp_math: bool, "Whether no float in it is infinite.";
        no_nans_fp_math: bool, "Whether no float in it is NaN.";
        no_signed_zeros_fp_math: bool, "Whether the sign of a zero does not matter in it.";
        denormal_fp_math: String, "What becomes of subnormal floats.";
        denormal_fp_math_f32: String, "The same for `f32` alone.";
        fp_contract: String, "Which float operations may be fused.";
        instrument_function_entry: String, "A function to call when it begins.";
        instrument_function_exit: String, "A function to call when it ends.";
        vec_type_hint: VecTypeHint, "The type that a kernel mostly computes with.";
        work_group_size_hint: Vec<i32>, "The likely size of a kernel's workgroups.";
        reqd_work_group_size: Vec<i32>, "Their certain size.";
        intel_reqd_sub_group_size: i32, "The certain size of its subgroups.";
    }
}

/// A function. Without a body it is only declared.
///
/// ```mlir
/// llvm.func @printf(!llvm.ptr, ...) -> i32
/// llvm.func internal fastcc @same(%x: i32 {llvm.noundef}) -> i32 attributes {no_unwind} {
///   llvm.return %x : i32
/// }
/// ```
#[derive(Op)]
#[op(name = "llvm.func", traits(isolated, symbol, allocation_scope), syntax, verify)]
pub struct Func {
    /// Its name.
    #[attr]
    pub sym_name: SymbolName,
    /// Its signature.
    #[attr(Signature)]
    pub function_type: Type,
    /// `public`, `private` or `nested`. This concerns passes, and not the linker.
    #[attr(default)]
    pub sym_visibility: Option<String>,
    /// How the linker treats it.
    #[attr(default = Linkage::External)]
    pub linkage: Linkage,
    /// What other shared objects may do with it.
    #[attr(name = "visibility_", default = Visibility::Default)]
    pub exposure: Visibility,
    /// Where its address means nothing.
    #[attr(default)]
    pub unnamed_addr: Option<UnnamedAddr>,
    /// Whether it ends up in the same shared object as this module.
    #[attr(unit)]
    pub dso_local: bool,
    /// How arguments are passed.
    #[attr(name = "CConv", default = CallingConvention::C)]
    pub convention: CallingConvention,
    /// The `llvm.comdat_selector` of the group that it is kept or dropped with.
    #[attr(default)]
    pub comdat: Option<SymbolRef>,
    /// The function that decides which exceptions it catches.
    #[attr(default)]
    pub personality: Option<FlatSymbolRef>,
    /// The values that `vscale` may have in it.
    #[attr(default)]
    pub vscale_range: Option<VscaleRange>,
    /// The attributes of each parameter.
    #[attr(default)]
    pub arg_attrs: Option<ArrayOf<DictionaryAttr>>,
    /// The attributes of the result.
    #[attr(default)]
    pub res_attrs: Option<ArrayOf<DictionaryAttr>>,
    /// What it promises, and how it is to be compiled.
    #[group(default)]
    pub options: FunctionAttrs,
    /// The code. The arguments of its first block are the parameters.
    #[region]
    pub body: Region,
}

impl<'ir> FuncRef<'ir> {
    /// Its parameters and its result.
    pub fn signature_type(self) -> &'ir FuncType {
        self.function_type().get(self.ctx()).expect("the function lacks its type: verify it first")
    }
}

/// The innermost function that an op is in.
pub(crate) fn function_around(op: OpRef<'_>) -> Option<FuncRef<'_>> {
    op.ancestors().skip(1).find_map(OpRef::cast)
}

#[op_interface]
impl<'ir> Callable<'ir> for FuncRef<'ir> {
    fn callable_type(self) -> &'ir FunctionType {
        &self.signature_type().fixed
    }

    fn callable_body(self) -> Option<RegionRef<'ir>> {
        Some(self.body()).filter(|body| !body.is_empty())
    }
}

impl Verify for FuncRef<'_> {
    fn verify(self) -> VerifyResult {
        check_signature_attributes(*self)?;
        ensure!(
            self,
            self.linkage() != Linkage::Common,
            "cannot have `common` linkage, which is for variables"
        );
        if self.body().is_empty() {
            let is_external = matches!(self.linkage(), Linkage::External | Linkage::ExternWeak);
            ensure!(self, is_external, "has no body, so its linkage must be `external` or `extern_weak`");
            return Ok(());
        }
        let options = self.options();
        ensure!(
            self,
            !(options.no_inline() && options.always_inline()),
            "cannot be both `no_inline` and `always_inline`"
        );
        ensure!(
            self,
            options.no_inline() || !options.optimize_none(),
            "is `optimize_none`, so it must be `no_inline`"
        );
        check_types(self.ctx(), &self.signature_type().fixed.inputs).map_err(|why| self.error(why))
    }

    fn verify_regions(self) -> VerifyResult {
        check_exception_types(self)
    }
}

fn check_types(ctx: &Context, types: &[Type]) -> Result<(), String> {
    match types.iter().find(|&&ty| !is_compatible_throughout(ctx, ty)) {
        Some(&ty) => Err(format!("has `{}` in its signature, but LLVM has no such type", ctx.show(ty))),
        None => Ok(()),
    }
}

#[op_interface]
impl<'ir> SymbolUser<'ir> for FuncRef<'ir> {
    fn verify_symbols(self, symbols: &mut SymbolTables) -> VerifyResult {
        check_comdat(*self, self.comdat(), symbols)
    }
}

fn signature_attributes() -> SignatureAttributes {
    SignatureAttributes { arg_attrs: Func::ARG_ATTRS.into(), res_attrs: Func::RES_ATTRS.into() }
}

fn parse_vscale_range(p: &mut Parser<'_>) -> ParseResult<VscaleRange> {
    let bound = |p: &mut Parser<'_>| Ok::<_, Diagnostic>(TypedInteger::of(p.ctx(), Type::I32, p.integer()?));
    p.enclosed("(", ")", |p| Ok(VscaleRange { min: bound(p)?, max: p.expect(",").and_then(|()| bound(p))? }))
}

impl OpSyntax for Func {
    fn parse(p: &mut OpParser<'_, '_>) -> ParseResult {
        let ctx = p.ctx();
        eat_case(p).inspect(|&linkage| p.set(Self::LINKAGE, linkage));
        eat_case(p).inspect(|&exposure| p.set(Self::EXPOSURE, exposure));
        let unnamed_addr = eat_case(p).unwrap_or(UnnamedAddr::None);
        p.set(Self::UNNAMED_ADDR, Some(unnamed_addr));
        eat_case(p).inspect(|&convention| p.set(Self::CONVENTION, convention));
        p.field(Self::SYM_NAME)?;
        let parameters = signature_attributes().parse_parameters(p, true)?;
        let results = signature_attributes().parse_results(p)?;
        if results.len() > 1 {
            return Err(p.op_error("gives at most one result"));
        }
        check_types(ctx, &parameters.types)
            .and_then(|()| check_types(ctx, &results))
            .map_err(|why| p.op_error(why))?;
        let signature =
            FuncType::new(ctx, parameters.types, results.first().copied(), parameters.is_variadic);
        signature.check(ctx).map_err(|why| p.error_at(p.op_start(), why))?;
        p.set(Self::FUNCTION_TYPE, ctx.ty(signature));
        if p.eat("vscale_range") {
            let range = parse_vscale_range(p)?;
            p.set(Self::VSCALE_RANGE, Some(range));
        }
        parse_comdat(p, Self::COMDAT.into())?;
        p.lenient_attr_dict_with_keyword()?;
        if p.peek("{") { p.region(Self::BODY, &parameters.arguments).map(drop) } else { Ok(()) }
    }

    fn print(op: FuncRef<'_>, p: &mut Printer<'_>) {
        print_case(p.text(" "), op.linkage(), Linkage::External);
        print_case(p, op.exposure(), Visibility::Default);
        print_case(p, op.unnamed_addr().unwrap_or(UnnamedAddr::None), UnnamedAddr::None);
        print_case(p, op.convention(), CallingConvention::C);
        let (FuncType { fixed, is_variadic }, body) = (op.signature_type(), op.callable_body());
        let (inputs, arguments) = (fixed.inputs.iter().copied(), body.map(RegionRef::arguments));
        signature_attributes().print_parameters(
            p.symbol(op.sym_name()),
            *op,
            inputs,
            arguments,
            *is_variadic,
        );
        signature_attributes().print_results(p, *op, &fixed.results);
        if let Some(range) = op.vscale_range() {
            let [min, max] =
                [range.min, range.max].map(|bound| bound.attr().to_i64(op.ctx()).unwrap_or_default());
            p.text(" vscale_range(").integer(min).text(", ").integer(max).text(")");
        }
        print_comdat(p, *op, Self::COMDAT.into());
        let shown = [
            Self::SYM_NAME.into(),
            Self::FUNCTION_TYPE.into(),
            Self::LINKAGE.into(),
            Self::EXPOSURE.into(),
            Self::UNNAMED_ADDR.into(),
            Self::CONVENTION.into(),
            Self::COMDAT.into(),
            Self::VSCALE_RANGE.into(),
            Self::ARG_ATTRS.into(),
            Self::RES_ATTRS.into(),
        ];
        p.attr_dict_with_keyword(*op, &shown);
        if let Some(body) = body {
            p.text(" ").region(body, RegionStyle::BODY);
        }
    }
}

/// Leaves a function, or gives a global its first value.
///
/// ```mlir
/// llvm.func @same(%x: i32) -> i32 {
///   llvm.return %x : i32
/// }
/// ```
#[derive(Op, Default)]
#[op(
    name = "llvm.return",
    traits(pure, terminator, return_like),
    verify,
    format = "attr-dict ($value^ `:` type($value))?"
)]
pub struct Return {
    /// The result, if there is one.
    #[operand(LlvmType)]
    pub value: Option<Value>,
}

impl Verify for ReturnRef<'_> {
    /// A function checks the returns that are directly in it.
    fn verify(self) -> VerifyResult {
        let is_nested = |function: &FuncRef<'_>| self.parent() != Some(**function);
        let Some(function) = function_around(*self).filter(is_nested) else { return Ok(()) };
        let results = function.callable_type().results.iter().copied();
        self.expect_types("the operands", self.operands(), "the results of its function", results)
    }
}
