//! The keywords and attributes of functions, calls and parameters.

use std::fmt::{self, Display};

use opweave::prelude::*;
use opweave::schema::{Enumeration, Flags};

use super::spelling::{commas, quoted};
use super::{Module, put};
use crate::llvm::*;

/// The attributes of a function that LLVM writes as keywords. Any other in `passthrough` is a string.
const KEYWORDS: &str = "alwaysinline builtin cold convergent coro_elide_safe coro_only_destroy_when_complete \
    disable_sanitizer_instrumentation fn_ret_thunk_extern hot hybrid_patchable inlinehint jumptable minsize mustprogress \
    naked nobuiltin nocallback nocf_check nocreateundeforpoison nodivergencesource noduplicate nofree noimplicitfloat noinline \
    nomerge nonlazybind noprofile norecurse noredzone noreturn nosanitize_bounds nosanitize_coverage nosync nounwind \
    null_pointer_is_valid optdebug optforfuzzing optnone optsize presplitcoroutine returns_twice safestack \
    sanitize_address sanitize_alloc_token sanitize_hwaddress sanitize_memory sanitize_memtag \
    sanitize_numerical_stability sanitize_realtime sanitize_realtime_blocking sanitize_thread sanitize_type \
    shadowcallstack skipprofile speculatable ssp sspreq sspstrong strictfp uwtable willreturn";

/// The attributes of functions and calls that are present or not, with their text.
const FLAGS: [(&str, &str); 15] = [
    ("always_inline", "alwaysinline"),
    ("arm_in_za", r#""aarch64_in_za""#),
    ("arm_inout_za", r#""aarch64_inout_za""#),
    ("arm_locally_streaming", r#""aarch64_pstate_sm_body""#),
    ("arm_new_za", r#""aarch64_new_za""#),
    ("arm_out_za", r#""aarch64_out_za""#),
    ("arm_preserves_za", r#""aarch64_preserves_za""#),
    ("arm_streaming", r#""aarch64_pstate_sm_enabled""#),
    ("arm_streaming_compatible", r#""aarch64_pstate_sm_compatible""#),
    ("convergent", "convergent"),
    ("inline_hint", "inlinehint"),
    ("no_inline", "noinline"),
    ("no_unwind", "nounwind"),
    ("optimize_none", "optnone"),
    ("will_return", "willreturn"),
];

/// The attributes of a function that LLVM has as `"name"="value"`, with `-` for `_`.
const SETTINGS: [&str; 12] = [
    "denormal_fp_math",
    "denormal_fp_math_f32",
    "fp_contract",
    "instrument_function_entry",
    "instrument_function_exit",
    "no_infs_fp_math",
    "no_nans_fp_math",
    "no_signed_zeros_fp_math",
    "prefer_vector_width",
    "reciprocal_estimates",
    "target_cpu",
    "tune_cpu",
];

/// A space and each flag.
pub(super) fn flags<E: Enumeration>(set: Flags<E>) -> impl Display {
    let cases =
        E::CASES.iter().filter(move |&&(case, _)| case.number().is_power_of_two() && set.contains(case));
    fmt::from_fn(move |f| cases.clone().try_for_each(|(_, name)| write!(f, " {name}")))
}

pub(super) fn convention(convention: CallingConvention) -> impl Display {
    fmt::from_fn(move |f| match convention {
        CallingConvention::C => Ok(()),
        CallingConvention::Fast | CallingConvention::Cold => write!(f, " {}", convention.name()),
        _ => write!(f, " cc {}", convention.number()),
    })
}

/// A space and the name of a case, unless that is empty.
pub(super) fn keyword(case: Option<impl Enumeration>) -> impl Display {
    let name = case.map(Enumeration::name).filter(|name| !name.is_empty());
    fmt::from_fn(move |f| name.map_or(Ok(()), |name| write!(f, " {name}")))
}

/// The dictionary at a position of `arg_attrs` or `res_attrs`.
pub(super) fn dictionary_at<'ir>(op: OpRef<'ir>, list: &str, index: usize) -> Option<&'ir DictionaryAttr> {
    ArrayOf::<DictionaryAttr>::view(op.ctx(), op.attr(list)?)?.get(index)
}

impl Module<'_> {
    /// The attributes of a parameter, an argument or a result, each after a space.
    pub(super) fn parameter_attrs(&self, dictionary: Option<&DictionaryAttr>) -> String {
        let (ctx, mut text) = (self.ctx, String::new());
        for &(name, value) in dictionary.into_iter().flat_map(|dictionary| &dictionary.0) {
            let name = name.text(ctx).to_string();
            let (out, number) = (&mut text, value.to_i64(ctx).filter(|&number| number != 0));
            match (name.strip_prefix("llvm.").unwrap_or_default(), number, Type::view(ctx, value)) {
                ("nocapture", ..) => out.push_str(" captures(none)"),
                ("align", Some(bytes), _) => put!(out, " align {bytes}"),
                (
                    name @ ("alignstack" | "dereferenceable" | "dereferenceable_or_null" | "nofpclass"),
                    Some(number),
                    _,
                ) => {
                    put!(out, " {name}({number})");
                }
                (
                    name @ ("byref" | "byval" | "elementtype" | "inalloca" | "preallocated" | "sret"),
                    _,
                    Some(ty),
                ) => {
                    put!(out, " {name}({})", self.types.of(ty));
                }
                (
                    name @ ("inreg" | "nest" | "noalias" | "nofree" | "nonnull" | "noundef" | "readnone"
                    | "readonly" | "returned" | "signext" | "writeonly" | "zeroext"),
                    ..,
                ) => put!(out, " {name}"),
                _ => {}
            }
        }
        text
    }

    /// The attributes that a function or a call may have, each after a space.
    pub(super) fn shared_attrs(&self, out: &mut String, op: OpRef<'_>) {
        for (name, value) in op.properties() {
            if let Some((_, text)) = FLAGS.iter().find(|&&(flag, _)| name == flag) {
                put!(out, " {text}");
            } else if let Some(memory) = value.get::<MemoryAccesses>(self.ctx) {
                let [other, arguments, inaccessible, errno, target0, target1] = [
                    memory.other,
                    memory.arguments,
                    memory.inaccessible,
                    memory.errno,
                    memory.target0,
                    memory.target1,
                ]
                .map(Access::name);
                put!(
                    out,
                    " memory({other}, argmem: {arguments}, inaccessiblemem: {inaccessible}, errnomem: {errno}, "
                );
                put!(out, "target_mem0: {target0}, target_mem1: {target1})");
            }
        }
    }

    pub(super) fn function_attrs(&self, out: &mut String, function: FuncRef<'_>) {
        let (ctx, options) = (self.ctx, function.options());
        self.shared_attrs(out, *function);
        for (name, value) in
            SETTINGS.iter().filter_map(|name| Some((name.replace('_', "-"), function.attr(name)?)))
        {
            match String::view(ctx, value) {
                Some(text) => put!(out, " \"{name}\"={}", quoted(text)),
                None => put!(out, " \"{name}\"=\"{}\"", value == Attr::TRUE),
            }
        }
        if let Some(TargetFeatures { features }) = options.target_features() {
            let names: Vec<&[u8]> = features.iter().map(|name| &**name.text(ctx)).collect();
            put!(out, " \"target-features\"={}", quoted(&names.join(&b',')));
        }
        if let Some(kind) = options.frame_pointer() {
            put!(out, " \"frame-pointer\"=\"{}\"", kind.name());
        }
        if let Some(kind) = options.uwtable_kind().filter(|&kind| kind != UnwindTable::None) {
            put!(out, " uwtable({})", kind.name());
        }
        if let Some(range) = function.vscale_range() {
            put!(
                out,
                " vscale_range({})",
                commas([range.min, range.max].map(|bound| bound.attr().to_i64(ctx).unwrap_or_default()))
            );
        }
        options
            .passthrough()
            .into_iter()
            .flat_map(|list| list.iter())
            .for_each(|entry| _ = self.passthrough(out, entry));
    }

    /// An entry is a name, or a list of a name and a value.
    pub(super) fn passthrough(&self, out: &mut String, entry: Attr) -> Option<()> {
        let ctx = self.ctx;
        if let Some(name) = String::view(ctx, entry) {
            let is_keyword = KEYWORDS.split_ascii_whitespace().any(|keyword| name == keyword);
            if is_keyword {
                put!(out, " {name}")
            } else {
                put!(out, " {}", quoted(name))
            }
            return Some(());
        }
        let pair = ArrayOf::<String>::view(ctx, entry)?;
        let (name, value) = (pair.get(0)?, pair.get(1)?);
        match &**name {
            b"alignstack" => put!(out, " alignstack({})", value.to_string().parse::<u32>().ok()?),
            // These hints hold LLVM's own encoding of their arguments.
            b"allockind" | b"allocsize" | b"memory" | b"uwtable" | b"vscale_range" => {}
            _ => put!(out, " {}={}", quoted(name), quoted(value)),
        }
        Some(())
    }
}
