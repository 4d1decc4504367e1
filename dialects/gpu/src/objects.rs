//! The attributes that hold compiled code.

use opweave::attrs::{BString, OpaqueAttr};
use opweave::constraints::catalog::{AnyDictionaryAttr, Named};
use opweave::entity::{Child, Replacements};
use opweave::prelude::*;
use opweave::text::Parameter;

/// An attribute that names a kind of device to compile for.
#[attr_interface]
pub trait CompilationTarget {}

/// An attribute that says how a host embeds a `gpu.binary` and launches its kernels.
#[attr_interface]
pub trait OffloadingHandler {}

constraint! {
    /// Each [`CompilationTarget`], and unregistered attributes, which may be one.
    pub AnyTarget: Attr = "a target to compile for", |ctx, attr| {
        attr.is::<OpaqueAttr>(ctx) || attr.cast::<dyn CompilationTarget>(ctx).is_some()
    };
    /// Each [`OffloadingHandler`], and unregistered attributes, which may be one.
    pub AnyHandler: Attr = "an offloading handler", |ctx, attr| {
        attr.is::<OpaqueAttr>(ctx) || attr.cast::<dyn OffloadingHandler>(ctx).is_some()
    };
    Dictionaries: Attr = "a list of dictionaries", <ArrayOf<DictionaryAttr>>::accepts;
}

/// The handler that embeds one object of a binary.
#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "gpu.select_object", format = "(`<` $target^ `>`)?")]
pub struct SelectObject {
    /// The position of the object, or its target. By default it is the first.
    #[param(AnyOf(NonNegative, AnyTarget))]
    pub target: Option<Attr>,
}

#[attr_interface]
impl OffloadingHandler for SelectObject {}

/// The code for one target.
#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(
    name = "gpu.object",
    format = "`<` $target `,` (`properties` `=` $properties^ `,`)? (`kernels` `=` $kernels^ `,`)? $code `>`"
)]
pub struct Object {
    /// What it was compiled for.
    #[param(AnyTarget)]
    pub target: Attr,
    /// What else its compiler had to say.
    #[param(AnyDictionaryAttr)]
    pub properties: Option<Attr>,
    /// A `#gpu.kernel_table` of the kernels in it.
    #[param(Named("gpu.kernel_table"), unqualified)]
    pub kernels: Option<Attr>,
    /// The code itself.
    pub code: Code,
}

/// How far code has been compiled.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(integer = 32)]
pub enum CodeFormat {
    /// To an intermediate form, such as LLVM's bitcode.
    Offload = 1,
    /// To assembly text.
    Assembly = 2,
    /// To machine code for one device.
    Bin = 3,
    /// To machine code for several.
    Fatbin = 4,
}

/// `bin = "..."`, or for a fat binary the string alone.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Code {
    /// What the bytes are.
    pub format: CodeFormat,
    /// The bytes.
    pub bytes: BString,
}

impl Parameter for Code {
    fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        let mut format = CodeFormat::Fatbin;
        if p.peek_keyword().is_some() {
            format = Parameter::parse(p)?;
            p.expect("=")?;
        }
        Ok(Self { format, bytes: Parameter::parse(p)? })
    }

    fn print(&self, p: &mut Printer<'_>) {
        if self.format != CodeFormat::Fatbin {
            self.format.print(p);
            p.text(" = ");
        }
        p.string(&self.bytes);
    }
}

/// What is known of a compiled kernel.
#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "gpu.kernel_metadata", verify = Self::verify)]
#[attr(format = "`<` $name `,` $function_type (`,` struct($arg_attrs, $metadata)^)? `>`")]
pub struct KernelMetadata {
    /// Its name.
    pub name: Name,
    /// Its signature.
    pub function_type: Type,
    /// The attributes of each parameter.
    #[param(Dictionaries)]
    pub arg_attrs: Option<Attr>,
    /// Anything else, such as how many registers it needs.
    #[param(AnyDictionaryAttr)]
    pub metadata: Option<Attr>,
}

impl KernelMetadata {
    fn verify(&self, ctx: &Context) -> Result<(), String> {
        if self.name.text(ctx).is_empty() { Err("a kernel needs a name".into()) } else { Ok(()) }
    }
}

/// The kernels of an object. Reading sorts them by name.
#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "gpu.kernel_table", syntax, verify = Self::verify)]
pub struct KernelTable {
    /// A `#gpu.kernel_metadata` for each.
    pub kernels: Vec<Attr>,
}

fn name_of(ctx: &Context, kernel: Attr) -> Option<&opweave::attrs::BStr> {
    kernel.get::<KernelMetadata>(ctx).map(|kernel| kernel.name.text(ctx))
}

impl KernelTable {
    fn verify(&self, ctx: &Context) -> Result<(), String> {
        let names: Option<Vec<_>> = self.kernels.iter().map(|&kernel| name_of(ctx, kernel)).collect();
        let names = names.ok_or("a table of kernels holds only `#gpu.kernel_metadata`")?;
        match names.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => Err(format!("the table has the kernel `{}` twice", pair[0])),
            None => Ok(()),
        }
    }
}

impl Parameter for KernelTable {
    fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        let list = |p: &mut Parser<'_>| match p.peek("[") {
            true => p.enclosed("[", "]", |p| p.comma_separated(Parser::attr)),
            false => Ok(Vec::new()),
        };
        let mut kernels = p.enclosed("<", ">", list)?;
        kernels.sort_by_key(|&kernel| name_of(p.ctx(), kernel));
        Ok(Self { kernels })
    }

    fn print(&self, p: &mut Printer<'_>) {
        let [open, close] = if self.kernels.is_empty() { ["<", ">"] } else { ["<[", "]>"] };
        p.text(open).list(&self.kernels, |p, &kernel| p.attr(kernel)).text(close);
    }

    fn children(&self, visit: &mut dyn FnMut(Child)) {
        self.kernels.children(visit);
    }

    fn replace_parts(&mut self, new: &mut Replacements<'_>) {
        self.kernels.replace_parts(new);
    }
}
