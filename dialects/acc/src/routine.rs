//! The `routine` directive.

use opweave::prelude::*;
use opweave::schema::{Either, EntryCounts, Enumeration};

use crate::{Construct, DeviceType, GangDim, has_contents, plain_constructs};

/// Asks to compile a function for the device too, and says what parallelism it uses there.
///
/// ```mlir
/// func.func private @work()
/// acc.routine @work_on_device func(@work) bind("work_nv" [#acc.device_type<nvidia>]) vector
/// ```
#[derive(Op)]
#[op(
    name = "acc.routine",
    verify,
    format = "$sym_name `func` `(` $function `)`
        oilist(
            `bind` `(` $bind `)`
          | `gang` `` $gang
          | `worker` $worker
          | `vector` $vector
          | `seq` $seq
          | `nohost` $nohost
          | `implicit` $implicit
        ) attr-dict-with-keyword"
)]
pub struct Routine {
    /// Its name.
    #[attr]
    pub sym_name: SymbolName,
    /// The function.
    #[attr(name = "func_name")]
    pub function: SymbolRef,
    /// What the device calls instead: a function of the program, or a name for the linker.
    #[attr(default, name = "bindStrName", left = "bindIdName", keep_empty = always)]
    pub bind: Keyed<DeviceType, Either<SymbolRef, String>>,
    /// It holds loops over gangs. A device type may have the keyword and a dimension too.
    #[attr(default, name = "gangDim", keywords = "gang", keep_empty = has_contents)]
    pub gang: Keyed<DeviceType, Option<GangDim>>,
    /// It holds loops over workers, but none over gangs.
    #[attr(default)]
    pub worker: Keyed<DeviceType, ()>,
    /// It holds loops over vector lanes only.
    #[attr(default)]
    pub vector: Keyed<DeviceType, ()>,
    /// It holds no parallel loop.
    #[attr(default)]
    pub seq: Keyed<DeviceType, ()>,
    /// Whether the host needs no version of it.
    #[attr(unit)]
    pub nohost: bool,
    /// Whether the compiler added the directive.
    #[attr(unit)]
    pub implicit: bool,
}

fn always(_: EntryCounts) -> bool {
    true
}

impl Verify for RoutineRef<'_> {
    fn verify(self) -> VerifyResult {
        let levels = |device| {
            let is_given = [self.worker(), self.vector(), self.seq()].map(|level| level.contains(device));
            let all = [self.gang().contains(device)]
                .into_iter()
                .chain(is_given)
                .zip(["gang", "worker", "vector", "seq"]);
            all.filter_map(move |(is_given, level)| is_given.then_some((level, device)))
        };
        for device in DeviceType::all() {
            let named = levels(device).filter(|_| device != DeviceType::None);
            let mut given = levels(DeviceType::None).chain(named);
            if let (Some((a, a_device)), Some((b, b_device))) = (given.next(), given.next()) {
                return Err(self.error(format_args!(
                    "takes one level of parallelism, but has `{a}` for `{}` and `{b}` for `{}`",
                    a_device.name(),
                    b_device.name()
                )));
            }
        }
        Ok(())
    }
}

plain_constructs!(RoutineRef);
