//! What the attributes of an op may say about the target.

use opweave::prelude::*;
use opweave::types::OpaqueType;
use opweave::verify::AttributeOwner;

use super::{DataLayoutSpec, Entries, Entry, Key, Map, TargetSystemSpec};

/// The keys of a data layout that belong to `dlti` itself.
const OWN_KEYS: [&str; 9] = [
    "dlti.alloca_memory_space",
    "dlti.default_memory_space",
    "dlti.endianness",
    "dlti.function_pointer_alignment",
    "dlti.global_memory_space",
    "dlti.legal_int_widths",
    "dlti.mangling_mode",
    "dlti.program_memory_space",
    "dlti.stack_alignment",
];

/// A dialect's type that may be a key of a data layout.
#[type_interface]
pub trait HasLayout {
    /// Says why `value` cannot describe this type, if it cannot.
    fn check_layout(&self, ctx: &Context, value: Attr) -> Result<(), String>;

    /// Whether a module may give this type the layout `value`, inside one whose entries are `outer`.
    fn fits_layout(&self, _ctx: &Context, _value: Attr, _outer: &Entries) -> bool {
        true
    }
}

/// The numbers of an entry such as `dense<[32, 64]> : vector<2xi64>`. There are at most four.
pub fn numbers_of(ctx: &Context, value: Attr) -> Option<Vec<u64>> {
    let dense = value.get::<DenseElements>(ctx)?;
    require(dense.ty().element(ctx) == Type::I64 && dense.len() <= 4)?;
    dense.ints()?.map(|number| number.to_u64()).collect()
}

/// The data layouts of `op` and of the ops around it, the innermost first.
pub fn layouts_around(op: OpRef<'_>) -> impl Iterator<Item = &Entries> {
    let layout = move |outer: OpRef<'_>| outer.attr("dlti.dl_spec")?.get::<DataLayoutSpec>(op.ctx());
    op.ancestors().filter_map(layout).map(|spec| &spec.entries)
}

pub(super) fn check_attribute(op: OpRef<'_>, owner: AttributeOwner, name: &str, value: Attr) -> VerifyResult {
    let ctx = op.ctx();
    let fits = match name {
        _ if owner != AttributeOwner::Op => return Ok(()),
        "dlti.dl_spec" => value.is::<DataLayoutSpec>(ctx),
        "dlti.map" => value.is::<Map>(ctx),
        "dlti.target_system_spec" => value.is::<TargetSystemSpec>(ctx),
        _ => {
            let error = op.error(format_args!("has the attribute `{name}`, which `dlti` does not define"));
            return Err(error.suggest(name, ["dlti.dl_spec", "dlti.map", "dlti.target_system_spec"]));
        }
    };
    ensure!(op, fits, "needs a `#{name}` as its `{name}`, not `{}`", op.show(value));
    let Some(spec) = value.get::<DataLayoutSpec>(ctx).filter(|_| op.has(Traits::SYMBOL_TABLE)) else {
        return Ok(());
    };
    for &entry in &spec.entries.0 {
        check_entry(ctx, entry).map_err(|why| op.error(format_args!("has a wrong data layout: {why}")))?;
        let fits = layouts_around(op).skip(1).all(|outer| fits_inside(ctx, entry, outer));
        ensure!(op, fits, "has a data layout that contradicts that of a module around it");
    }
    Ok(())
}

fn check_entry(ctx: &Context, Entry { key, value }: Entry) -> Result<(), String> {
    let ty = match key {
        Key::Type(ty) => ty,
        Key::Name(name) => return check_property(ctx, &name.text(ctx).to_string(), value),
    };
    if ty == Type::INDEX {
        return value
            .is::<IntegerAttr>(ctx)
            .then_some(())
            .ok_or_else(|| "`index` takes its width in bits".into());
    }
    match ty.cast::<dyn HasLayout>(ctx) {
        Some(layout) => layout.check_layout(ctx, value),
        None if ty.is_number() => check_alignments(ctx, value),
        None if ty.is::<OpaqueType>(ctx) => Ok(()),
        None => Err(format!("`{}` has no layout of its own", ctx.show(ty))),
    }
}

/// Checks an entry that holds a required alignment, and perhaps a preferred one.
pub(crate) fn check_alignments(ctx: &Context, value: Attr) -> Result<(), String> {
    match numbers_of(ctx, value).as_deref() {
        Some([_]) => Ok(()),
        Some([required, preferred]) if required <= preferred => Ok(()),
        Some([_, _]) => Err("a preferred alignment cannot be less than the required one".into()),
        _ => Err(format!("expected one or two alignments of type `i64`, not `{}`", ctx.show(value))),
    }
}

fn check_property(ctx: &Context, name: &str, value: Attr) -> Result<(), String> {
    let is_byte_order = || String::view(ctx, value).is_some_and(|order| order == "big" || order == "little");
    match name {
        "dlti.endianness" if !is_byte_order() => Err("`dlti.endianness` is \"big\" or \"little\"".into()),
        _ if name.starts_with("dlti.") && !OWN_KEYS.contains(&name) => {
            Err(format!("there is no key `{name}`"))
        }
        _ => Ok(()),
    }
}

fn fits_inside(ctx: &Context, Entry { key, value }: Entry, outer: &Entries) -> bool {
    match key {
        Key::Type(ty) => {
            ty.cast::<dyn HasLayout>(ctx).is_none_or(|layout| layout.fits_layout(ctx, value, outer))
        }
        Key::Name(_) => outer.get(key).is_none_or(|old| old == value),
    }
}
