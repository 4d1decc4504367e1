//! Tables from types and strings to attributes.

use foldhash::HashSet;
use opweave::entity::{Child, Replacements};
use opweave::prelude::*;
use opweave::text::Parameter;

/// What an entry is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    /// A type, which stands for all that are laid out like it.
    Type(Type),
    /// A property of the target, such as `dlti.endianness`.
    Name(Name),
}

impl Parameter for Key {
    fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        match p.at_type() {
            true => p.ty().map(Self::Type),
            false if p.peek("\"") => p.name().map(Self::Name),
            false => Err(p.expected_here("a type or a string")),
        }
    }

    fn print(&self, p: &mut Printer<'_>) {
        match self {
            Self::Type(ty) => ty.print(p),
            Self::Name(name) => name.print(p),
        }
    }

    fn children(&self, visit: &mut dyn FnMut(Child)) {
        if let Self::Type(ty) = self {
            ty.children(visit);
        }
    }

    fn replace_parts(&mut self, new: &mut Replacements<'_>) {
        if let Self::Type(ty) = self {
            ty.replace_parts(new);
        }
    }
}

/// One fact about a target. In a table it is written `key = value`.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "dlti.dl_entry")]
pub struct Entry {
    /// What it is about.
    pub key: Key,
    /// What holds of that.
    pub value: Attr,
}

/// The entries of a table, in the order of the text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Entries(pub Vec<Entry>);

impl Entries {
    /// The value for a key.
    pub fn get(&self, key: Key) -> Option<Attr> {
        self.0.iter().find(|entry| entry.key == key).map(|entry| entry.value)
    }

    /// The value for a key that is a string.
    pub fn named(&self, ctx: &Context, name: &str) -> Option<Attr> {
        self.get(Key::Name(Name::new(ctx, name)))
    }

    fn check_keys(&self, ctx: &Context) -> Result<(), String> {
        let mut seen = HashSet::default();
        for Entry { key, .. } in &self.0 {
            let shown = || match *key {
                Key::Type(ty) => ctx.show(ty).to_string(),
                Key::Name(name) => ctx.show(name.attr()).to_string(),
            };
            if matches!(key, Key::Name(name) if name.text(ctx).is_empty()) {
                return Err("a key cannot be the empty string".into());
            }
            if !seen.insert(key) {
                return Err(format!("the key `{}` has two entries", shown()));
            }
        }
        Ok(())
    }

    fn check_names(&self, ctx: &Context) -> Result<(), String> {
        if self.0.is_empty() {
            return Err("this table needs at least one entry".into());
        }
        if self.0.iter().any(|entry| matches!(entry.key, Key::Type(_))) {
            return Err("the keys of this table are strings, not types".into());
        }
        self.check_keys(ctx)
    }
}

fn parse_entry(p: &mut Parser<'_>) -> ParseResult<Entry> {
    if p.peek("#") {
        let start = p.mark();
        let entry = p.attr()?.get(p.ctx()).copied();
        return entry.ok_or_else(|| p.error_at(start, "expected `key = value` or a `#dlti.dl_entry`"));
    }
    let key = Key::parse(p)?;
    p.expect("=")?;
    Ok(Entry { key, value: p.attr()? })
}

impl Parameter for Entries {
    fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        if p.peek(">") { Ok(Self::default()) } else { p.comma_separated(parse_entry).map(Self) }
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.list(&self.0, |p, entry| {
            entry.key.print(p);
            p.text(" = ").attr(entry.value)
        });
    }

    fn children(&self, visit: &mut dyn FnMut(Child)) {
        self.0.children(visit);
    }

    fn replace_parts(&mut self, new: &mut Replacements<'_>) {
        self.0.replace_parts(new);
    }
}

macro_rules! tables {
    ($($(#[$doc:meta])* $table:ident = $name:literal, $check:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
        #[attr(name = $name, verify = Self::check)]
        pub struct $table {
            /// Each `key = value`. No key comes twice.
            pub entries: Entries,
        }

        impl $table {
            fn check(&self, ctx: &Context) -> Result<(), String> {
                $check(&self.entries, ctx)
            }
        }
    )*};
}

tables! {
    /// How types are laid out in the op that has this as its `dlti.dl_spec`.
    DataLayoutSpec = "dlti.dl_spec", Entries::check_keys;
    /// Any facts about a target.
    Map = "dlti.map", Entries::check_keys;
    /// Facts about one device.
    TargetDeviceSpec = "dlti.target_device_spec", Entries::check_names;
    /// The devices of a system, by name.
    TargetSystemSpec = "dlti.target_system_spec", check_devices;
}

fn check_devices(devices: &Entries, ctx: &Context) -> Result<(), String> {
    devices.check_names(ctx)?;
    match devices.0.iter().find(|device| !device.value.is::<TargetDeviceSpec>(ctx)) {
        Some(other) => {
            Err(format!("a device is a `#dlti.target_device_spec`, not `{}`", ctx.show(other.value)))
        }
        None => Ok(()),
    }
}

/// How the addresses of functions are aligned.
#[derive(Attr, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(
    name = "dlti.function_pointer_alignment",
    format = "`<` $alignment `,` `function_dependent` `=` $function_dependent `>`"
)]
pub struct FunctionPointerAlignment {
    /// In bits.
    pub alignment: u64,
    /// Whether an address is also a multiple of its function's own alignment.
    pub function_dependent: bool,
}
