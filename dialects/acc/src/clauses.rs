//! Device types, what the clauses that depend on them hold, and the clauses that several ops share.

use opweave::prelude::*;
use opweave::schema::{EntryCounts, Enumeration, SyntaxRef};
use opweave::text::AttrSyntax;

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

/// Declares a value that is stored as `$inner` is, but has a text of its own inside a clause.
macro_rules! spelled {
    ($($(#[$doc:meta])* $name:ident($inner:ty) { $($text:item)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name(pub $inner);

        impl AttrValue for $name {
            type View<'c> = Self;

            const SYNTAX: SyntaxRef = SyntaxRef::of::<Self>();

            fn describe() -> String {
                <$inner>::describe()
            }

            fn to_attr(self, ctx: &Context) -> Attr {
                self.0.to_attr(ctx)
            }

            fn view(ctx: &Context, attr: Attr) -> Option<Self> {
                <$inner>::view(ctx, attr).map(Self)
            }

            fn from_view(view: Self) -> Self {
                view
            }
        }

        impl AttrSyntax for $name {
            $($text)*
        }
    )*};
}

const GANG_ARGUMENTS: [(GangArgType, &str); 3] =
    [(GangArgType::Num, "num"), (GangArgType::Dim, "dim"), (GangArgType::Static, "static")];

spelled! {
    /// Whether the first value of a `wait` is the number of a device, and not a queue: `devnum:`.
    Devnum(bool) {
        fn parse(p: &mut Parser<'_>) -> ParseResult<Attr> {
            if p.eat("devnum") { p.expect(":").map(|()| Attr::TRUE) } else { Ok(Attr::FALSE) }
        }

        fn print(p: &mut Printer<'_>, attr: Attr) {
            p.text(if attr == Attr::TRUE { "devnum: " } else { "" });
        }
    }

    /// A [`GangArgType`] as it stands before its value: `num=`.
    GangArg(GangArgType) {
        fn parse(p: &mut Parser<'_>) -> ParseResult<Attr> {
            let found = GANG_ARGUMENTS.iter().find(|(_, keyword)| p.eat(keyword));
            let (kind, _) = found.ok_or_else(|| p.expected_here("`num`, `dim` or `static`"))?;
            p.expect("=").map(|()| kind.to_attr(p.ctx()))
        }

        fn print(p: &mut Printer<'_>, attr: Attr) {
            let kind = GangArgType::view(p.ctx(), attr);
            if let Some((_, keyword)) = GANG_ARGUMENTS.iter().find(|&&(other, _)| Some(other) == kind) {
                p.text(keyword).text("=");
            }
        }
    }

    /// The highest dimension of gangs that a routine uses: `dim: 2 : i64`.
    GangDim(i64) {
        fn parse(p: &mut Parser<'_>) -> ParseResult<Attr> {
            p.expect("dim")?;
            p.expect(":")?;
            p.attr()
        }

        fn print(p: &mut Printer<'_>, attr: Attr) {
            p.text("dim: ").attr(attr);
        }
    }
}

impl DeviceType {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Self::CASES.iter().map(|&(device, _)| device)
    }
}

/// The `async` clause: the queue to run on or, without a value, the default one.
pub type AsyncClause = Keyed<DeviceType, Option<Value>>;

/// The `wait` clause: the queues to wait for or, without values, all.
pub type WaitClause = Keyed<DeviceType, Option<Tagged<Devnum, Vec<Value>>>>;

/// The `gang` clause of a loop, with or without arguments.
pub type GangClause = Keyed<DeviceType, Option<Vec<Tagged<GangArg, Value>>>>;

/// MLIR reads this clause only if it has contents, and then stores its empty lists too.
pub(crate) fn has_contents(counts: EntryCounts) -> bool {
    counts.with_contents > 0
}

/// The clauses `async` and `wait`.
#[derive(Group, Default)]
pub struct Queues {
    /// The queue to run on; without a value, the default one.
    #[operand(IntOrIndex, name = "asyncOperands", keywords = "asyncOnly")]
    pub asynchronous: AsyncClause,
    /// The queues to wait for first; without values, all.
    #[operand(IntOrIndex, name = "waitOperands", keywords = "waitOnly", tags = "hasWaitDevnum", keep_empty = has_contents)]
    pub wait: WaitClause,
}

/// The clauses `num_gangs`, `num_workers` and `vector_length`.
#[derive(Group, Default)]
pub struct LaunchSizes {
    /// The number of gangs in each of up to three dimensions.
    #[operand(IntOrIndex, max = 3)]
    pub num_gangs: Keyed<DeviceType, Vec<Value>>,
    /// The number of workers in a gang.
    #[operand(IntOrIndex)]
    pub num_workers: Keyed<DeviceType, Value>,
    /// The number of vector lanes of a worker.
    #[operand(IntOrIndex)]
    pub vector_length: Keyed<DeviceType, Value>,
}

/// The `async` clause of a directive that takes no `device_type`, and the device whose queues it waits for.
#[derive(Group, Default)]
pub struct PlainAsync {
    /// The queue to run on.
    #[operand(IntOrIndex)]
    pub queue: Option<Value>,
    /// Whether to run on the default queue.
    #[attr(unit, name = "async")]
    pub on_default_queue: bool,
    /// The device that the awaited queues belong to.
    #[operand(IntOrIndex)]
    pub wait_devnum: Option<Value>,
}

impl PlainAsyncRef<'_> {
    pub(crate) fn check(self, awaited: Values<'_>) -> VerifyResult {
        ensure!(
            self,
            !(self.on_default_queue() && self.queue().is_some()),
            "has `async` both with and without a queue"
        );
        ensure!(
            self,
            self.wait_devnum().is_none() || !awaited.is_empty(),
            "has `wait_devnum`, but no queue to wait for"
        );
        Ok(())
    }
}

/// `(%a, %b : i32, i32)`, or else nothing, which sets a unit attribute.
#[derive(Directive)]
pub(crate) struct ValuesOrKeyword {
    values: Field,
    keyword: UnitField,
}

impl DirectiveSyntax for ValuesOrKeyword {
    fn parse(&self, p: &mut OpParser<'_, '_>) -> ParseResult {
        if !p.eat("(") {
            return p.field(self.keyword);
        }
        if !p.at_operand() {
            return Err(p.expected("a value such as `%name`"));
        }
        p.field(self.values)?;
        p.expect(":")?;
        p.field_types(self.values)?;
        p.expect(")")
    }

    fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>) {
        if !op.get(self.keyword) {
            p.text("(").field(op, self.values).text(" : ").field_types(op, self.values).text(")");
        }
    }
}
