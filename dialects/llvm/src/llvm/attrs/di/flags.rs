//! The flags of descriptions. Several are written in quotes: `"Definition|Optimized"`.

use opweave::prelude::*;
use opweave::text::Parameter;

type Names = &'static [(&'static str, u32)];

fn parse_flags(p: &mut Parser<'_>, names: Names) -> ParseResult<u32> {
    let (start, text) = (p.mark(), p.keyword_or_string()?);
    String::from_utf8_lossy(&text).split('|').map(str::trim).try_fold(0, |bits, word| {
        let unknown = || {
            p.error_at(start, format_args!("there is no flag `{word}`"))
                .suggest(word, names.iter().map(|flag| flag.0))
        };
        names.iter().find(|&&(name, _)| name == word).map(|(_, mask)| bits | mask).ok_or_else(unknown)
    })
}

/// A name for several bits stands for those. Of names for the same bit, all are printed but `Bit0` and `Bit1`.
fn print_flags(p: &mut Printer<'_>, names: Names, bits: u32) {
    let present = || {
        names
            .iter()
            .filter(|&&(name, mask)| mask != 0 && bits & mask == mask && !matches!(name, "Bit0" | "Bit1"))
    };
    let is_covered = |mask: u32| present().any(|&(_, group)| group != mask && group & mask == mask);
    let shown: Vec<_> = present().filter(|&&(_, mask)| !is_covered(mask)).map(|&(name, _)| name).collect();
    p.keyword_or_string(shown.join("|"));
}

macro_rules! flags {
    ($($(#[$doc:meta])* $set:ident { $($name:ident = $mask:expr,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $set(pub u32);

        impl $set {
            /// Each flag with its bits.
            pub const NAMES: Names = &[$((stringify!($name), $mask)),*];
        }

        impl Parameter for $set {
            fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
                parse_flags(p, Self::NAMES).map(Self)
            }

            fn print(&self, p: &mut Printer<'_>) {
                print_flags(p, Self::NAMES, self.0);
            }
        }
    )*};
}

flags! {
    /// The properties of a type or a variable, with LLVM's bits.
    NodeFlags {
        Zero = 0, Bit0 = 1, Bit1 = 2, Private = 1, Protected = 2, Public = 3, FwdDecl = 1 << 2, AppleBlock = 1 << 3,
        ReservedBit4 = 1 << 4, Virtual = 1 << 5, Artificial = 1 << 6, Explicit = 1 << 7, Prototyped = 1 << 8,
        ObjcClassComplete = 1 << 9, ObjectPointer = 1 << 10, Vector = 1 << 11, StaticMember = 1 << 12,
        LValueReference = 1 << 13, RValueReference = 1 << 14, ExportSymbols = 1 << 15, SingleInheritance = 1 << 16,
        MultipleInheritance = 1 << 16, VirtualInheritance = 1 << 16, IntroducedVirtual = 1 << 18, BitField = 1 << 19,
        NoReturn = 1 << 20, TypePassByValue = 1 << 22, TypePassByReference = 1 << 23, EnumClass = 1 << 24,
        Thunk = 1 << 25, NonTrivial = 1 << 26, BigEndian = 1 << 27, LittleEndian = 1 << 28, AllCallsDescribed = 1 << 29,
    }
    /// The properties of a function, with LLVM's bits.
    SubprogramFlags {
        Virtual = 1, PureVirtual = 1 << 1, LocalToUnit = 1 << 2, Definition = 1 << 3, Optimized = 1 << 4, Pure = 1 << 5,
        Elemental = 1 << 6, Recursive = 1 << 7, MainSubprogram = 1 << 8, Deleted = 1 << 9, ObjCDirect = 1 << 11,
    }
}
