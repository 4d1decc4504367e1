//! The directives that steer the runtime. On these a device type is an argument, and no condition of a clause.

use opweave::prelude::*;
use opweave::transforms::InlineRule;

use crate::{DeviceType, PlainAsync, ValuesOrKeyword, is_compute_or_loop};

fn runs_on_host(op: OpRef<'_>) -> VerifyResult {
    match op.ancestors().find(|&outer| is_compute_or_loop(outer)) {
        Some(outer) => Err(op
            .error(format_args!("runs on the host, so it cannot be inside `{}`", outer.name()))
            .note_at(op.ctx(), outer.location(), "the construct begins here")),
        None => Ok(()),
    }
}

macro_rules! stay_on_host {
    ($($view:ident)*) => {$(
        #[op_interface]
        impl<'ir> InlineRule<'ir> for $view<'ir> {
            fn allows_inlining(self, call: OpRef<'ir>) -> bool {
                !call.ancestors().any(is_compute_or_loop)
            }
        }
    )*};
}

stay_on_host!(InitRef ShutdownRef SetRef);

macro_rules! device_switches {
    ($($(#[$doc:meta])* $op:ident = $name:literal;)*) => {$(
        $(#[$doc])*
        #[doc = concat!("\n```mlir\n", $name, " attributes {device_types = [#acc.device_type<nvidia>]}\n```")]
        #[derive(Op, Default)]
        #[op(
            name = $name,
            checks(runs_on_host),
            format = "oilist(`device_num` `(` $device_num `:` type($device_num) `)` | `if` `(` $condition `)`)
                attr-dict-with-keyword"
        )]
        pub struct $op {
            /// The kinds of device.
            #[attr]
            pub device_types: Option<ArrayOf<DeviceType>>,
            /// Which device of each kind.
            #[operand(IntOrIndex)]
            pub device_num: Option<Value>,
            /// Whether to do anything.
            #[operand(I1)]
            pub condition: Option<Value>,
        }
    )*};
}

device_switches! {
    /// Starts devices.
    Init = "acc.init";
    /// Shuts devices down.
    Shutdown = "acc.shutdown";
}

/// Chooses the current device, or the default queue.
///
/// ```mlir
/// %second = arith.constant 1 : i32
/// acc.set device_num(%second : i32) attributes {device_type = #acc.device_type<radeon>}
/// ```
#[derive(Op, Default)]
#[op(
    name = "acc.set",
    effects(write),
    checks(runs_on_host),
    verify,
    format = "oilist(
            `default_async` `(` $default_async `:` type($default_async) `)`
          | `device_num` `(` $device_num `:` type($device_num) `)`
          | `if` `(` $condition `)`
        ) attr-dict-with-keyword"
)]
pub struct Set {
    /// The kind of device.
    #[attr]
    pub device_type: Option<DeviceType>,
    /// The queue for `async` without a value.
    #[operand(IntOrIndex)]
    pub default_async: Option<Value>,
    /// Which device of that kind.
    #[operand(IntOrIndex)]
    pub device_num: Option<Value>,
    /// Whether to do anything.
    #[operand(I1)]
    pub condition: Option<Value>,
}

impl Verify for SetRef<'_> {
    fn verify(self) -> VerifyResult {
        let sets_something =
            self.device_type().is_some() || self.default_async().or(self.device_num()).is_some();
        ensure!(self, sets_something, "needs a `device_type`, a `default_async` or a `device_num`");
        Ok(())
    }
}

/// Makes the host, or a queue, wait until some queues have done their work.
///
/// ```mlir
/// %queue = arith.constant 1 : i32
/// acc.wait(%queue : i32) async
/// ```
#[derive(Op, Default)]
#[op(
    name = "acc.wait",
    verify,
    format = "(`(` $awaited^ `:` type($awaited) `)`)?
        oilist(
            `async` `` custom<ValuesOrKeyword>($queue, type($queue), $on_default_queue)
          | `wait_devnum` `(` $wait_devnum `:` type($wait_devnum) `)`
          | `if` `(` $condition `)`
        ) attr-dict-with-keyword"
)]
pub struct Wait {
    /// The queues to wait for; without any, all.
    #[operand(IntOrIndex)]
    pub awaited: Vec<Value>,
    /// The queue that waits, in place of the host.
    #[group]
    pub asynchronous: PlainAsync,
    /// Whether to do anything.
    #[operand(I1)]
    pub condition: Option<Value>,
}

impl Verify for WaitRef<'_> {
    fn verify(self) -> VerifyResult {
        self.asynchronous().check(self.awaited())
    }
}
