//! The addresses of globals, functions and blocks.

use foldhash::HashSet;
use opweave::prelude::*;

use super::global::initial_value;
use crate::llvm::*;

/// A symbol that has an address: a function, a global, an alias or an `llvm.mlir.ifunc`.
#[op_interface]
pub trait GlobalValue<'ir> {
    /// The type of what lies at the address.
    fn value_type(self) -> Type;

    /// How the linker treats it.
    fn symbol_linkage(self) -> Linkage;

    /// The memory that it lies in, if it says.
    fn symbol_address_space(self) -> Option<u32>;
}

macro_rules! global_values {
    ($($view:ident: $ty:ident, |$op:pat_param| $space:expr;)*) => {$(
        #[op_interface]
        impl<'ir> GlobalValue<'ir> for $view<'ir> {
            fn value_type(self) -> Type {
                self.$ty()
            }

            fn symbol_linkage(self) -> Linkage {
                self.linkage()
            }

            fn symbol_address_space(self) -> Option<u32> {
                let $op = self;
                $space
            }
        }
    )*};
}

global_values! {
    FuncRef: function_type, |_| None;
    IFuncRef: function_type, |_| None;
    GlobalRef: global_type, |global| global.addr_space().try_into().ok();
    AliasRef: alias_type, |alias| {
        let address = alias.type_of(initial_value(alias.initializer())?);
        address.get::<PointerType>(alias.ctx()).map(|pointer| pointer.address_space)
    };
}

/// The function that a symbol is, or is an alias of.
pub(super) fn function_behind<'ir>(
    mut symbol: OpRef<'ir>,
    symbols: &mut SymbolTables,
) -> Option<FuncRef<'ir>> {
    let mut seen = HashSet::default();
    while let Some(alias) = symbol.cast::<AliasRef<'_>>().filter(|_| seen.insert(symbol.id())) {
        let address = alias.defined_by::<AddressOfRef<'_>>(initial_value(alias.initializer())?)?;
        symbol = symbols.lookup(*address, address.global())?;
    }
    symbol.cast()
}

/// The address of a global or a function.
///
/// ```mlir
/// llvm.mlir.global @count(0 : i32) : i32
/// %0 = llvm.mlir.addressof @count : !llvm.ptr
/// ```
#[derive(Op)]
#[op(
    name = "llvm.mlir.addressof",
    traits(pure, speculatable),
    format = "$global attr-dict `:` type($result)"
)]
pub struct AddressOf {
    /// Its name.
    #[attr(name = "global_name")]
    pub global: FlatSymbolRef,
    /// A pointer into its address space.
    #[result(Pointer)]
    pub result: Type,
}

#[op_interface]
impl<'ir> SymbolUser<'ir> for AddressOfRef<'ir> {
    fn verify_symbols(self, symbols: &mut SymbolTables) -> VerifyResult {
        let global = symbols.expect::<GlobalValueRef<'_>>(
            *self,
            &self.global().into(),
            "a global or a function of `llvm`",
        )?;
        let Some(expected) = global.and_then(|global| global.symbol_address_space()) else { return Ok(()) };
        let space = self.type_as::<PointerType>(self.result()).address_space;
        ensure!(
            self,
            space == expected,
            "points into the address space {space}, but the global lies in {expected}"
        );
        Ok(())
    }
}

/// The address of a function that does what another does, and lies in this shared object.
///
/// ```mlir
/// llvm.func @work()
/// %0 = llvm.dso_local_equivalent @work : !llvm.ptr
/// ```
#[derive(Op)]
#[op(
    name = "llvm.dso_local_equivalent",
    traits(pure, speculatable),
    format = "$function attr-dict `:` type($result)"
)]
pub struct DsoLocalEquivalent {
    /// The other function, or an alias of it.
    #[attr(name = "function_name")]
    pub function: FlatSymbolRef,
    /// The address.
    #[result(Pointer)]
    pub result: Type,
}

#[op_interface]
impl<'ir> SymbolUser<'ir> for DsoLocalEquivalentRef<'ir> {
    fn verify_symbols(self, symbols: &mut SymbolTables) -> VerifyResult {
        let Some(named) =
            symbols.expect::<GlobalValueRef<'_>>(*self, &self.function().into(), "a function")?
        else {
            return Ok(());
        };
        let is_function =
            named.value_type().is::<FuncType>(self.ctx()) && (named.is::<Func>() || named.is::<Alias>());
        ensure!(self, is_function, "needs an `llvm.func`, or an alias of one");
        ensure!(
            self,
            named.symbol_linkage() != Linkage::ExternWeak,
            "cannot stand for a function that may be missing"
        );
        Ok(())
    }
}

/// Marks its block, so that the block's address can be taken.
///
/// ```mlir
/// llvm.func @f() {
///   llvm.br ^marked
/// ^marked:
///   llvm.blocktag <id = 1>
///   llvm.return
/// }
/// ```
#[derive(Op)]
#[op(name = "llvm.blocktag", verify, format = "$tag attr-dict")]
pub struct BlockTag {
    /// No other block of the function has it.
    #[attr]
    pub tag: BlockTagAttr,
}

impl Verify for BlockTagRef<'_> {
    /// The last tag of a region checks all, so that functions without tags are never searched.
    fn verify(self) -> VerifyResult {
        let later_blocks = std::iter::successors(self.block().and_then(BlockRef::next), |block| block.next());
        let mut later =
            std::iter::successors(self.next(), |op| op.next()).chain(later_blocks.flat_map(BlockRef::ops));
        let Some(function) = function_around(*self).filter(|_| !later.any(OpRef::is::<BlockTag>)) else {
            return Ok(());
        };
        let mut seen = HashSet::default();
        let repeat = tags_of(function).find(|op| !seen.insert(op.tag().id));
        repeat.map_or(Ok(()), |op| {
            Err(op.error(format_args!("has the id {}, as an earlier tag of its function does", op.tag().id)))
        })
    }
}

pub(crate) fn tags_of(function: FuncRef<'_>) -> impl Iterator<Item = BlockTagRef<'_>> {
    function.body().walk().filter_map(OpRef::cast)
}

/// The address of a block, for `llvm.indirectbr`.
///
/// ```mlir
/// llvm.func @f() -> !llvm.ptr {
///   %0 = llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr
///   llvm.br ^marked
/// ^marked:
///   llvm.blocktag <id = 1>
///   llvm.return %0 : !llvm.ptr
/// }
/// ```
#[derive(Op)]
#[op(name = "llvm.blockaddress", traits(pure, speculatable), format = "$address attr-dict `:` type($result)")]
pub struct BlockAddress {
    /// The function, and the tag of the block.
    #[attr(name = "block_addr")]
    pub address: BlockAddressAttr,
    /// The address.
    #[result(Pointer)]
    pub result: Type,
}

impl<'ir> BlockAddressRef<'ir> {
    /// The function that the block is in.
    pub fn function(self) -> &'ir SymbolRef {
        self.address().function.attr().get(self.ctx()).expect("it was checked when it was made")
    }

    /// The op that marks the block in `function`.
    pub fn tag_in(self, function: FuncRef<'ir>) -> Option<BlockTagRef<'ir>> {
        tags_of(function).find(|op| op.tag() == self.address().tag.get(self.ctx()))
    }
}

#[op_interface]
impl<'ir> SymbolUser<'ir> for BlockAddressRef<'ir> {
    fn verify_symbols(self, symbols: &mut SymbolTables) -> VerifyResult {
        let function = symbols.expect::<FuncRef<'_>>(*self, self.function(), "an `llvm.func`")?;
        ensure!(
            self,
            function.is_none_or(|function| self.tag_in(function).is_some()),
            "names a tag that the function lacks"
        );
        Ok(())
    }
}
