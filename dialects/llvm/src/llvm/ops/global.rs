//! Variables that live as long as the program, and other names for them and for functions.

use opweave::attrs::{BStr, SparseElements};
use opweave::prelude::*;
use opweave::schema::Enumeration;
use opweave::text::RegionStyle;

use super::call_syntax::{eat_case, print_case};
use super::linking::{check_comdat, check_in_module, parse_comdat, print_comdat};
use crate::llvm::*;

/// A variable or a constant that lives as long as the program.
///
/// Its first value is an attribute, or what its region returns. With neither, another module defines it.
///
/// ```mlir
/// llvm.mlir.global private constant @greeting("hello\00")
/// llvm.mlir.global internal @count(0 : i32) {alignment = 4 : i64} : i32
/// llvm.mlir.global @cursor() : !llvm.ptr {
///   %0 = llvm.mlir.addressof @greeting : !llvm.ptr
///   llvm.return %0 : !llvm.ptr
/// }
/// ```
#[derive(Op)]
#[op(name = "llvm.mlir.global", traits(isolated, symbol), checks(check_in_module), syntax, verify)]
pub struct Global {
    /// Its name.
    #[attr]
    pub sym_name: SymbolName,
    /// The type of what it holds.
    #[attr]
    pub global_type: Type,
    /// How the linker treats it.
    #[attr]
    pub linkage: Linkage,
    /// Its first value.
    #[attr]
    pub value: Option<Attr>,
    /// Whether it never changes.
    #[attr(unit)]
    pub constant: bool,
    /// What other shared objects may do with it.
    #[attr(name = "visibility_", default = Visibility::Default)]
    pub exposure: Visibility,
    /// Whether each thread has its own.
    #[attr(unit, name = "thread_local_")]
    pub thread_local: bool,
    /// Where its address means nothing.
    #[attr(default)]
    pub unnamed_addr: Option<UnnamedAddr>,
    /// Whether it ends up in the same shared object as this module.
    #[attr(unit)]
    pub dso_local: bool,
    /// Whether something else may give it another value before the program begins.
    #[attr(unit)]
    pub externally_initialized: bool,
    /// What its address is a multiple of.
    #[attr(PowerOfTwo, default)]
    pub alignment: Option<i64>,
    /// The memory that it lies in.
    #[attr(NonNegative, default = 0)]
    pub addr_space: i32,
    /// Where the object file puts it.
    #[attr(default)]
    pub section: Option<String>,
    /// The `llvm.comdat_selector` of the group that it is kept or dropped with.
    #[attr(default)]
    pub comdat: Option<SymbolRef>,
    /// The variables of the source that it holds.
    #[attr(default)]
    pub dbg_exprs: Option<ArrayOf<di::GlobalExpression>>,
    /// Other attributes of LLVM, each a name or a list of a name and a value.
    #[attr(default)]
    pub target_specific_attrs: Option<ArrayOf<Attr>>,
    /// Ops without effects that compute its first value.
    #[region(terminator = Return)]
    pub initializer: Region,
}

/// Another name for a global or a function, or for an address in one.
///
/// ```mlir
/// llvm.mlir.global @count(0 : i32) : i32
/// llvm.mlir.alias external @total : i32 {
///   %0 = llvm.mlir.addressof @count : !llvm.ptr
///   llvm.return %0 : !llvm.ptr
/// }
/// ```
#[derive(Op)]
#[op(name = "llvm.mlir.alias", traits(isolated, symbol), syntax, verify)]
pub struct Alias {
    /// The new name.
    #[attr]
    pub sym_name: SymbolName,
    /// The type of what lies at the address.
    #[attr]
    pub alias_type: Type,
    /// How the linker treats it.
    #[attr]
    pub linkage: Linkage,
    /// What other shared objects may do with it.
    #[attr(name = "visibility_", default = Visibility::Default)]
    pub exposure: Visibility,
    /// Whether each thread has its own.
    #[attr(unit, name = "thread_local_")]
    pub thread_local: bool,
    /// Where its address means nothing.
    #[attr(default)]
    pub unnamed_addr: Option<UnnamedAddr>,
    /// Whether it ends up in the same shared object as this module.
    #[attr(unit)]
    pub dso_local: bool,
    /// Ops without effects that compute the address.
    #[region(blocks = 1, terminator = Return)]
    pub initializer: Region,
}

/// The keywords before the name, which both ops have.
macro_rules! keywords {
    ($($op:ident $view:ident),*) => {$(
        impl $op {
            fn parse_keywords(p: &mut OpParser<'_, '_>) {
                let linkage = eat_case(p).unwrap_or(Linkage::External);
                p.set(Self::LINKAGE, linkage);
                eat_case(p).inspect(|&exposure| p.set(Self::EXPOSURE, exposure));
                if p.eat("thread_local") {
                    p.set_attr(Self::THREAD_LOCAL, Attr::UNIT);
                }
                let unnamed_addr = eat_case(p).unwrap_or(UnnamedAddr::None);
                p.set(Self::UNNAMED_ADDR, Some(unnamed_addr));
            }

            fn print_keywords(op: $view<'_>, p: &mut Printer<'_>) {
                print_case(p.text(" ").text(op.linkage().name()).text(" "), op.exposure(), Visibility::Default);
                p.text(if op.thread_local() { "thread_local " } else { "" });
                print_case(p, op.unnamed_addr().unwrap_or(UnnamedAddr::None), UnnamedAddr::None);
            }
        }
    )*};
}

keywords!(Global GlobalRef, Alias AliasRef);

/// Prints all attributes but the keywords and those `shown`. As in MLIR, defaults are among them.
fn print_other_attrs(p: &mut Printer<'_>, op: OpRef<'_>, shown: &[&str]) {
    const KEYWORDS: [&str; 5] = ["linkage", "sym_name", "thread_local_", "unnamed_addr", "visibility_"];
    p.dictionary(op.attrs().filter(|(name, _)| !KEYWORDS.iter().chain(shown).any(|other| name == other)));
}

/// The type of a string: an array of its bytes.
pub(super) fn string_type(ctx: &Context, text: &BStr) -> Type {
    ArrayType::of(ctx, text.len() as u64, Type::I8)
}

impl OpSyntax for Global {
    fn parse(p: &mut OpParser<'_, '_>) -> ParseResult {
        let ctx = p.ctx();
        Self::parse_keywords(p);
        if p.eat("constant") {
            p.set_attr(Self::CONSTANT, Attr::UNIT);
        }
        p.field(Self::SYM_NAME)?;
        let value = p.enclosed("(", ")", |p| (!p.peek(")")).then(|| p.attr()).transpose())?;
        p.set(Self::VALUE, value);
        parse_comdat(p, Self::COMDAT.into())?;
        p.attr_dict()?;
        if !p.eat(":") {
            let text = value.and_then(|value| String::view(ctx, value));
            let text = text.ok_or_else(|| p.op_error("needs a type, unless its value is a string"))?;
            p.set(Self::GLOBAL_TYPE, string_type(ctx, text));
            return Ok(());
        }
        p.field(Self::GLOBAL_TYPE)?;
        if p.peek("{") { p.field(Self::INITIALIZER) } else { Ok(()) }
    }

    fn print(op: GlobalRef<'_>, p: &mut Printer<'_>) {
        Self::print_keywords(op, p);
        p.text(if op.constant() { "constant " } else { "" }).symbol(op.sym_name());
        p.text("(").list(op.value(), Printer::attr).text(")");
        print_comdat(p, *op, Self::COMDAT.into());
        print_other_attrs(p, *op, &["comdat", "constant", "global_type", "value"]);
        if op.value().is_some_and(|value| value.is::<StringAttr>(op.ctx())) {
            return;
        }
        p.text(" : ").ty(op.global_type());
        if !op.initializer().is_empty() {
            p.text(" ").region(op.initializer(), RegionStyle::FULL);
        }
    }
}

impl OpSyntax for Alias {
    fn parse(p: &mut OpParser<'_, '_>) -> ParseResult {
        Self::parse_keywords(p);
        p.field(Self::SYM_NAME)?;
        p.attr_dict()?;
        p.expect(":")?;
        p.field(Self::ALIAS_TYPE)?;
        p.field(Self::INITIALIZER)
    }

    fn print(op: AliasRef<'_>, p: &mut Printer<'_>) {
        Self::print_keywords(op, p);
        print_other_attrs(p.symbol(op.sym_name()), *op, &["alias_type"]);
        p.text(" : ").ty(op.alias_type()).text(" ").region(op.initializer(), RegionStyle::FULL);
    }
}

fn check_value_type(op: OpRef<'_>, ty: Type) -> VerifyResult {
    ensure!(op, is_compatible(op.ctx(), ty) && !is_dataless(op.ctx(), ty), "cannot hold `{}`", op.show(ty));
    Ok(())
}

/// What an initializer returns.
pub(crate) fn initial_value(initializer: RegionRef<'_>) -> Option<Value> {
    initializer.entry()?.last_op()?.cast::<ReturnRef<'_>>()?.value()
}

fn check_initializer(owner: OpRef<'_>, initializer: RegionRef<'_>) -> Result<Type, Diagnostic> {
    let value = initial_value(initializer).ok_or_else(|| owner.error("needs a value from its region"))?;
    match initializer.ops().find(|op| !op.effects().is_empty()) {
        Some(op) => Err(op.error("may have effects, so it cannot compute a constant")),
        None => Ok(owner.type_of(value)),
    }
}

pub(super) fn check_definition_linkage(op: OpRef<'_>, linkage: Linkage) -> VerifyResult {
    let fits = !matches!(linkage, Linkage::Appending | Linkage::Common | Linkage::ExternWeak);
    ensure!(op, fits, "cannot have `{}` linkage", linkage.name());
    Ok(())
}

fn is_zero(ctx: &Context, value: Attr) -> bool {
    if let Some(dense) = value.get::<DenseElements>(ctx) {
        return dense.bytes().iter().all(|&byte| byte == 0);
    }
    value.get::<IntegerAttr>(ctx).is_some_and(|int| int.value.is_zero())
        || value.get::<FloatAttr>(ctx).is_some_and(|float| float.0.is_zero())
        || value.get::<ArrayAttr>(ctx).is_some_and(|array| array.0.iter().all(|&item| is_zero(ctx, item)))
        || value.get::<SparseElements>(ctx).is_some_and(|sparse| is_zero(ctx, sparse.values))
}

impl Verify for GlobalRef<'_> {
    fn verify(self) -> VerifyResult {
        let (ctx, ty, value) = (self.ctx(), self.global_type(), self.value());
        check_value_type(*self, ty)?;
        if let Some(expected) =
            value.and_then(|value| String::view(ctx, value)).map(|text| string_type(ctx, text))
        {
            ensure!(self, ty == expected, "holds a string, so its type must be `{}`", self.show(expected));
        }
        if let Some(target) = ty.get::<TargetType>(ctx) {
            ensure!(self, target.has_zero(), "cannot hold `{}`", self.show(ty));
            ensure!(
                self,
                value.is_none(),
                "has a type of the target, so only its region can give it a value"
            );
        }
        match self.linkage() {
            Linkage::Common => ensure!(
                self,
                value.is_none_or(|value| is_zero(ctx, value)),
                "is `common`, so it must be zero"
            ),
            Linkage::Appending => {
                ensure!(self, ty.is::<ArrayType>(ctx), "is `appending`, so it must be an array")
            }
            _ => {}
        }
        Ok(())
    }

    fn verify_regions(self) -> VerifyResult {
        if self.initializer().is_empty() {
            return Ok(());
        }
        let (ty, expected) = (check_initializer(*self, self.initializer())?, self.global_type());
        ensure!(
            self,
            ty == expected,
            "holds `{}`, but its region gives `{}`",
            self.show(expected),
            self.show(ty)
        );
        ensure!(self, self.value().is_none(), "has both a value and a region");
        Ok(())
    }
}

#[op_interface]
impl<'ir> SymbolUser<'ir> for GlobalRef<'ir> {
    fn verify_symbols(self, symbols: &mut SymbolTables) -> VerifyResult {
        check_comdat(*self, self.comdat(), symbols)
    }
}

impl Verify for AliasRef<'_> {
    fn verify(self) -> VerifyResult {
        check_value_type(*self, self.alias_type())?;
        check_definition_linkage(*self, self.linkage())
    }

    fn verify_regions(self) -> VerifyResult {
        let ty = check_initializer(*self, self.initializer())?;
        ensure!(
            self,
            ty.is::<PointerType>(self.ctx()),
            "needs a pointer from its region, not `{}`",
            self.show(ty)
        );
        Ok(())
    }
}
