//! What a module tells the linker and the loader.

use opweave::prelude::*;
use opweave::schema::{ArrayView, Enumeration};

use super::call_syntax::{eat_case, print_case};
use super::global::check_definition_linkage;
use super::symbol::function_behind;
use crate::llvm::*;

pub(super) fn check_in_module(op: OpRef<'_>) -> VerifyResult {
    let is_module =
        |parent: OpRef<'_>| parent.may_have(Traits::SYMBOL_TABLE) && parent.may_have(Traits::ISOLATED);
    ensure!(op, op.parent().is_none_or(is_module), "must be directly inside a module");
    Ok(())
}

/// Holds the groups of symbols that the linker keeps or drops together.
///
/// ```mlir
/// llvm.comdat @groups {
///   llvm.comdat_selector @count any
/// }
/// llvm.mlir.global linkonce @count(0 : i32) comdat(@groups::@count) : i32
/// ```
#[derive(Op)]
#[op(
    name = "llvm.comdat",
    traits(symbol, symbol_table, no_terminator, no_region_arguments),
    verify,
    format = "$sym_name $body attr-dict"
)]
pub struct Comdat {
    /// Its name.
    #[attr]
    pub sym_name: SymbolName,
    /// An `llvm.comdat_selector` for each group.
    #[region(blocks = 1)]
    pub body: Region,
}

impl Verify for ComdatRef<'_> {
    fn verify_regions(self) -> VerifyResult {
        let stranger = self.body().ops().find(|op| !op.is::<ComdatSelector>());
        stranger
            .map_or(Ok(()), |op| Err(op.error("cannot be inside `llvm.comdat`, which holds only selectors")))
    }
}

/// A group of symbols that the linker keeps or drops together.
///
/// ```mlir
/// llvm.comdat @groups {
///   llvm.comdat_selector @table largest
/// }
/// ```
#[derive(Op)]
#[op(name = "llvm.comdat_selector", traits(symbol), format = "$sym_name $selection attr-dict")]
pub struct ComdatSelector {
    /// The name of the group.
    #[attr]
    pub sym_name: SymbolName,
    /// Which of several groups of that name is kept.
    #[attr(name = "comdat")]
    pub selection: Selection,
}

pub(super) fn parse_comdat(p: &mut OpParser<'_, '_>, field: Field) -> ParseResult {
    if p.eat("comdat") {
        p.expect("(").and_then(|()| p.field(field)).and_then(|()| p.expect(")"))
    } else {
        Ok(())
    }
}

pub(super) fn print_comdat(p: &mut Printer<'_>, op: OpRef<'_>, field: Field) {
    if let Some(selector) = op.field_attr(field) {
        p.text(" comdat(").attr(selector).text(")");
    }
}

pub(super) fn check_comdat(
    op: OpRef<'_>,
    selector: Option<&SymbolRef>,
    symbols: &mut SymbolTables,
) -> VerifyResult {
    let Some(path) = selector else { return Ok(()) };
    symbols.expect::<ComdatSelectorRef<'_>>(op, path, "an `llvm.comdat_selector`").map(drop)
}

macro_rules! structors {
    ($($(#[$doc:meta])* $op:ident $view:ident = $name:literal, $key:literal, $format:literal;)*) => {$(
        $(#[$doc])*
        #[doc = concat!(
            "\n```mlir\nllvm.func @f() {\n  llvm.return\n}\n", $name, " ", $key,
            " = [@f], priorities = [65535 : i32], data = [#llvm.zero]\n```"
        )]
        #[derive(Op)]
        #[op(name = $name, verify, format = $format)]
        pub struct $op {
            /// The functions.
            #[attr(name = $key)]
            pub functions: ArrayOf<FlatSymbolRef>,
            /// For each, a number that decides the order.
            #[attr]
            pub priorities: ArrayOf<i32>,
            /// For each, a global without which it is not run, or `#llvm.zero`.
            #[attr]
            pub data: ArrayOf<Attr>,
        }

        impl Verify for $view<'_> {
            fn verify(self) -> VerifyResult {
                let (ctx, len) = (self.ctx(), self.functions().len());
                let has_all = self.priorities().len() == len && self.data().len() == len;
                ensure!(self, has_all, "needs a priority and data for each of its {len} functions");
                let is_data = |data: Attr| FlatSymbolRef::accepts(ctx, data) || data.is::<ZeroAttr>(ctx);
                ensure!(self, self.data().iter().all(is_data), "takes only symbols and `#llvm.zero` as data");
                Ok(())
            }
        }

        #[op_interface]
        impl<'ir> SymbolUser<'ir> for $view<'ir> {
            fn verify_symbols(self, symbols: &mut SymbolTables) -> VerifyResult {
                check_defined(*self, self.functions(), symbols)
            }
        }
    )*};
}

structors! {
    /// Lists functions that run before `main`, those of lower priority first.
    GlobalCtors GlobalCtorsRef = "llvm.mlir.global_ctors", "ctors",
        "`ctors` `=` $functions `,` `priorities` `=` $priorities `,` `data` `=` $data attr-dict";
    /// Lists functions that run after `main`, those of higher priority first.
    GlobalDtors GlobalDtorsRef = "llvm.mlir.global_dtors", "dtors",
        "`dtors` `=` $functions `,` `priorities` `=` $priorities `,` `data` `=` $data attr-dict";
}

fn check_defined(
    op: OpRef<'_>,
    functions: ArrayView<'_, FlatSymbolRef>,
    symbols: &mut SymbolTables,
) -> VerifyResult {
    for name in functions.iter() {
        let function = symbols.expect::<FuncRef<'_>>(op, &name.into(), "an `llvm.func`")?;
        ensure!(
            op,
            function.is_none_or(|function| !function.body().is_empty()),
            "lists `{}`, which has no body",
            op.show(name)
        );
    }
    Ok(())
}

/// A function that the loader chooses, by calling another.
///
/// ```mlir
/// llvm.func @choose() -> !llvm.ptr {
///   %0 = llvm.mlir.zero : !llvm.ptr
///   llvm.return %0 : !llvm.ptr
/// }
/// llvm.mlir.ifunc external @sqrt : !llvm.func<f32 (f32)>, !llvm.ptr @choose
/// ```
#[derive(Op)]
#[op(
    name = "llvm.mlir.ifunc",
    traits(symbol),
    verify,
    format = "custom<Keywords>($linkage, $exposure, $unnamed_addr, $sym_name)
              `:` $function_type `,` $resolver_type $resolver attr-dict"
)]
pub struct IFunc {
    /// Its name.
    #[attr]
    pub sym_name: SymbolName,
    /// Its signature.
    #[attr(name = "i_func_type")]
    pub function_type: Type,
    /// The function that gives its address.
    #[attr]
    pub resolver: FlatSymbolRef,
    /// The type of that function's own address.
    #[attr]
    pub resolver_type: Type,
    /// How the linker treats it.
    #[attr]
    pub linkage: Linkage,
    /// What other shared objects may do with it.
    #[attr(name = "visibility_", default = Visibility::Default)]
    pub exposure: Visibility,
    /// Where its address means nothing.
    #[attr(default = UnnamedAddr::None)]
    pub unnamed_addr: UnnamedAddr,
    /// Whether it ends up in the same shared object as this module.
    #[attr(unit)]
    pub dso_local: bool,
    /// The memory that it lies in.
    #[attr(NonNegative, default = 0)]
    pub address_space: i32,
}

#[derive(Directive)]
struct Keywords {
    linkage: AttrField<Linkage>,
    exposure: AttrField<Visibility>,
    unnamed_addr: AttrField<UnnamedAddr>,
    name: AttrField<SymbolName>,
}

impl DirectiveSyntax for Keywords {
    fn parse(&self, p: &mut OpParser<'_, '_>) -> ParseResult {
        let linkage = eat_case(p).unwrap_or(Linkage::External);
        p.set(self.linkage, linkage);
        eat_case(p).inspect(|&exposure| p.set(self.exposure, exposure));
        eat_case(p).inspect(|&unnamed_addr| p.set(self.unnamed_addr, unnamed_addr));
        p.field(self.name)
    }

    fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>) {
        print_case(p.text(op.get(self.linkage).name()).text(" "), op.get(self.exposure), Visibility::Default);
        print_case(p, op.get(self.unnamed_addr), UnnamedAddr::None);
        p.field(op, self.name);
    }
}

impl Verify for IFuncRef<'_> {
    fn verify(self) -> VerifyResult {
        ensure!(
            self,
            self.linkage() != Linkage::AvailableExternally,
            "cannot have `available_externally` linkage"
        );
        check_definition_linkage(*self, self.linkage())
    }
}

#[op_interface]
impl<'ir> SymbolUser<'ir> for IFuncRef<'ir> {
    fn verify_symbols(self, symbols: &mut SymbolTables) -> VerifyResult {
        let ctx = self.ctx();
        let Some(named) =
            symbols.expect::<GlobalValueRef<'_>>(*self, &self.resolver().into(), "an `llvm.func`")?
        else {
            return Ok(());
        };
        let resolver = function_behind(*named, symbols);
        let is_defined = |function: &FuncRef<'_>| {
            !function.body().is_empty() && function.linkage() != Linkage::AvailableExternally
        };
        let resolver = resolver
            .filter(is_defined)
            .ok_or_else(|| self.error("needs a resolver that this module defines"))?;
        let gives_pointer = resolver.signature_type().result().is_some_and(|ty| ty.is::<PointerType>(ctx));
        ensure!(self, gives_pointer, "needs a resolver that gives a pointer");
        ensure!(
            self,
            self.resolver_type().is::<PointerType>(ctx),
            "needs a pointer as the type of its resolver"
        );
        Ok(())
    }
}

/// Options that the object file passes to the linker.
///
/// ```mlir
/// llvm.linker_options ["-l", "m"]
/// ```
#[derive(Op)]
#[op(name = "llvm.linker_options", checks(check_in_module), format = "$options attr-dict")]
pub struct LinkerOptions {
    /// The words of one option.
    #[attr]
    pub options: ArrayOf<String>,
}

/// Settings of the whole module.
///
/// ```mlir
/// llvm.module_flags [#llvm.mlir.module_flag<min, "PIC Level", 2 : i32>]
/// ```
#[derive(Op)]
#[op(name = "llvm.module_flags", checks(check_in_module), format = "$flags attr-dict")]
pub struct ModuleFlags {
    /// The settings.
    #[attr]
    pub flags: ArrayOf<ModuleFlag>,
}
