//! Constants without a number, and what describes a function, a module or a target.

use opweave::prelude::*;
use opweave::text::Parameter;
use opweave::types::Signedness;

use super::{GlobalName, Interned, Listed, Selection, TypedFloat, TypedInteger};
use crate::llvm::table::{enums, records};

/// A constant whose bits are all zero.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.zero")]
pub struct ZeroAttr;

/// A constant whose bits may be any, and others at each use.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.undef")]
pub struct UndefAttr;

/// A constant that is poison.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.poison")]
pub struct PoisonAttr;

/// The address of a function that does what another does, and lies in this shared object.
#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.dso_local_equivalent", format = "$function")]
pub struct DsoLocalEquivalentAttr {
    /// The other.
    pub function: GlobalName,
}

/// Which of several groups of one name the linker keeps.
#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.comdat", format = "$selection")]
pub struct ComdatAttr {
    /// Such as `any`.
    pub selection: Selection,
}

enums! {
    /// What the linker does if two modules have a flag of one name.
    FlagBehavior(integer = 64) {
        Error = 1, "It fails if they differ.";
        Warning = 2, "It warns if they differ.";
        Require = 3, "It fails unless another flag has a given value.";
        Override = 4, "It takes this one.";
        Append = 5, "It joins the lists.";
        AppendUnique = 6, "It joins the lists without repeats.";
        Max = 7, "It takes the greater.";
        Min = 8, "It takes the lesser.";
    }
    /// How a profile was measured.
    ProfileFormat(integer = 64) {
        Sample "SampleProfile", "By sampling.";
        Instrumented "InstrProf", "By counters.";
        ContextSensitive "CSInstrProf", "By counters that were added after inlining.";
    }
}

records! {
    /// The number that marks a block of a function.
    BlockTagAttr = "llvm.blocktag" {
        id: u32, "No other block of the function has it.";
    }
    /// The address of a block.
    BlockAddressAttr = "llvm.blockaddress" {
        function: GlobalName, "The function that it is in.";
        tag: Interned<BlockTagAttr>, "What marks it.";
    }
    /// The values that `vscale` may have in a function.
    VscaleRange = "llvm.vscale_range" {
        min "minRange": TypedInteger, "The least.";
        max "maxRange": TypedInteger, "The greatest, or zero for no bound.";
    }
    /// The type that an OpenCL kernel mostly computes with.
    VecTypeHint = "llvm.vec_type_hint" {
        hint: Type, "That type.";
        is_signed: bool = false, "Whether its integers are signed.";
    }
    /// The processor that a module is compiled for.
    Target = "llvm.target" {
        triple: Name, "Its architecture, vendor and system.";
        chip: Name, "Its model.";
        features: Option<Interned<TargetFeatures>>, "How it differs from that model.";
    }
    /// How often one function called another.
    CallCount = "llvm.cgprofile_entry" {
        from: Option<GlobalName>, "The caller.";
        to: Option<GlobalName>, "The callee.";
        count: u64, "The number of calls.";
    }
    /// The counters that make up a share of a profile.
    ProfileShare = "llvm.profile_summary_detailed" {
        cut_off: u32, "The share, in millionths.";
        min_count: u64, "The least of those counters.";
        num_counts: u32, "How many they are.";
    }
    /// The totals of a profile.
    ProfileSummary = "llvm.profile_summary" {
        format: ProfileFormat, "How it was measured.";
        total_count: u64, "The sum of all counters.";
        max_count: u64, "The greatest counter.";
        max_internal_count: u64, "The greatest that is not at the entry of a function.";
        max_function_count: u64, "The greatest that is.";
        num_counts: u64, "The number of counters.";
        num_functions: u64, "The number of functions.";
        is_partial_profile: Option<u64>, "1 if it covers only a part of the program.";
        partial_profile_ratio: Option<TypedFloat>, "How large that part is.";
        detailed_summary: Listed<Interned<ProfileShare>>, "Its shares.";
    }
}

/// A setting of a whole module.
#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.mlir.module_flag", verify = Self::check)]
pub struct ModuleFlag {
    /// What the linker does with two of one name.
    pub behavior: FlagBehavior,
    /// Its name.
    pub key: Name,
    /// An integer or a string, except for `CG Profile` and `ProfileSummary`.
    pub value: Attr,
}

impl ModuleFlag {
    fn check(&self, ctx: &Context) -> Result<(), String> {
        let (key, value) = (self.key.text(ctx), self.value);
        let (fits, wanted) = match &**key {
            b"CG Profile" => (ArrayOf::<CallCount>::accepts(ctx, value), "a list of `#llvm.cgprofile_entry`"),
            b"ProfileSummary" => (value.is::<ProfileSummary>(ctx), "a `#llvm.profile_summary`"),
            _ => (value.is::<IntegerAttr>(ctx) || value.is::<StringAttr>(ctx), "an integer or a string"),
        };
        fits.then_some(()).ok_or_else(|| format!("the flag `{key}` takes {wanted}"))
    }
}

/// The libraries that a module is to be linked with.
#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.dependent_libraries")]
pub struct DependentLibraries {
    /// Their names.
    pub libraries: Vec<Name>,
}

/// Features of a processor that are turned on or off.
#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.target_features", format = "`<` `[` $features `]` `>`", verify = Self::check)]
pub struct TargetFeatures {
    /// Each name, after `+` or `-`.
    pub features: Vec<Name>,
}

impl TargetFeatures {
    fn check(&self, ctx: &Context) -> Result<(), String> {
        let is_unfit = |text: &[u8]| !matches!(text.first(), Some(b'+' | b'-')) || text.contains(&b',');
        match self.features.iter().map(|feature| feature.text(ctx)).find(|text| is_unfit(text)) {
            Some(text) => Err(format!("a feature is one name after `+` or `-`, unlike `{text}`")),
            None => Ok(()),
        }
    }
}

/// The integers from one up to another, wrapping around: `#llvm.constant_range<i32, 0, 256>`.
#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.constant_range", syntax)]
pub struct ConstantRange {
    /// The first.
    pub lower: ApInt,
    /// The one after the last, of the same width.
    pub upper: ApInt,
}

impl Parameter for ConstantRange {
    const ENDS_AT_BRACKET: bool = true;

    fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        p.enclosed("<", ">", |p| {
            let ty = p.checked_type("a range holds integers", Type::is_integer)?;
            let signless = Type::int(ty.int_width().unwrap_or_default());
            let mut bound = || p.expect(",").and_then(|()| p.literal()?.to_int(p, signless));
            Ok(Self { lower: bound()?, upper: bound()? })
        })
    }

    fn print(&self, p: &mut Printer<'_>) {
        let signed = Type::integer(self.lower.width(), Signedness::Signed);
        p.text("<").ty(Type::int(self.lower.width()));
        p.text(", ").ap_int(&self.lower, signed).text(", ").ap_int(&self.upper, signed).text(">");
    }
}
