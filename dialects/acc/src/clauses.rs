//! Clauses that depend on the device type.

use opweave::prelude::*;
use opweave::schema::Enumeration;

/// The kind of device that a clause applies to.
#[derive(Enum, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[attr(name = "acc.device_type")]
pub enum DeviceType {
    /// The clause comes before any `device_type`.
    #[default]
    None,
    /// Every device that the directive does not name.
    Star,
    /// The implementation's default device.
    Default,
    /// The host, on one thread.
    Host,
    /// The host, on many threads.
    Multicore,
    /// An NVIDIA GPU.
    Nvidia,
    /// An AMD GPU.
    Radeon,
}

/// Whether the first value of a `wait` is the number of a device, and not a queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Devnum(pub bool);

impl AttrValue for Devnum {
    type View<'c> = Self;

    fn describe() -> String {
        bool::describe()
    }

    fn to_attr(self, _: &Context) -> Attr {
        Attr::bool(self.0)
    }

    fn view(ctx: &Context, attr: Attr) -> Option<Self> {
        bool::view(ctx, attr).map(Self)
    }

    fn from_view(view: Self) -> Self {
        view
    }

    fn parse(p: &mut Parser<'_>) -> ParseResult<Attr> {
        if p.eat("devnum") { p.expect(":").map(|()| Attr::TRUE) } else { Ok(Attr::FALSE) }
    }

    fn print(p: &mut Printer<'_>, attr: Attr) {
        p.text(if attr == Attr::TRUE { "devnum: " } else { "" });
    }
}

/// What a value of a `gang` clause gives.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "acc.gang_arg_type")]
pub enum GangArgType {
    /// The number of gangs.
    #[attr(name = "Num")]
    Num,
    /// The dimension of gangs to spread the loop over.
    #[attr(name = "Dim")]
    Dim,
    /// The number of iterations that a gang takes at a time.
    #[attr(name = "Static")]
    Static,
}

/// A [`GangArgType`] as it stands before its value: `num=`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GangArg(pub GangArgType);

impl AttrValue for GangArg {
    type View<'c> = Self;

    fn describe() -> String {
        GangArgType::describe()
    }

    fn to_attr(self, ctx: &Context) -> Attr {
        self.0.to_attr(ctx)
    }

    fn view(ctx: &Context, attr: Attr) -> Option<Self> {
        GangArgType::view(ctx, attr).map(Self)
    }

    fn from_view(view: Self) -> Self {
        view
    }

    fn parse(p: &mut Parser<'_>) -> ParseResult<Attr> {
        let found = GangArgType::CASES.iter().find(|(_, name)| p.eat(&name.to_lowercase()));
        let (kind, _) = found.ok_or_else(|| p.expected_here("`num`, `dim` or `static`"))?;
        p.expect("=").map(|()| kind.to_attr(p.ctx()))
    }

    fn print(p: &mut Printer<'_>, attr: Attr) {
        GangArgType::view(p.ctx(), attr).map(|kind| p.text(&kind.name().to_lowercase()).text("="));
    }
}

/// The clauses `async` and `wait`.
#[derive(Group, Default)]
pub struct Queues {
    /// The queue to run on; without a value, the default one.
    #[operand(IntOrIndex, name = "asyncOperands", keywords = "asyncOnly")]
    pub asynchronous: Keyed<DeviceType, Option<Value>>,
    /// The queues to wait for first; without values, all.
    #[operand(
        IntOrIndex,
        name = "waitOperands",
        keywords = "waitOnly",
        tags = "hasWaitDevnum",
        keep_empty_keywords
    )]
    pub wait: Keyed<DeviceType, Option<Tagged<Devnum, Vec<Value>>>>,
}
