//! The `loop` construct.

mod nest;
mod syntax;

use opweave::prelude::*;
use opweave::schema::{EntryCounts, Enumeration};
use syntax::{CombinedWith, Control};

use crate::{
    Combined, ComputeClausesRef, Construct, ConstructRef, DeviceType, GangClause, Variable,
    check_private_copies,
};

/// Says how to spread a loop over gangs, workers and vector lanes.
///
/// It is the loop itself if it has induction variables. If not, its region holds the loop, or is `unstructured`.
///
/// ```mlir
/// %n = arith.constant 8 : index
/// acc.loop gang({num=%n : index}) control(%i : index) = (%n : index) to (%n : index) step (%n : index) {
///   acc.yield
/// } attributes {independent = [#acc.device_type<none>]}
/// ```
#[derive(Op, Default)]
#[op(
    name = "acc.loop",
    traits(recursive_effects, allocation_scope),
    effects(write),
    verify,
    format = "(`combined` `(` custom<CombinedWith>($combined)^ `)`)?
        oilist(
            `gang` `` $gang
          | `worker` `` $worker
          | `vector` `` $vector
          | `private` `(` $private `:` type($private) `)`
          | `firstprivate` `(` $firstprivate `:` type($firstprivate) `)`
          | `tile` `(` $tile `)`
          | `reduction` `(` $reduction `:` type($reduction) `)`
          | `cache` `(` $cache `:` type($cache) `)`
        ) custom<Control>($body, $lower, type($lower), $upper, type($upper), $step, type($step))
        (`(` type($outputs)^ `)`)? attr-dict-with-keyword"
)]
pub struct Loop {
    /// Where each induction variable begins.
    #[operand(IntOrIndex)]
    pub lower: Vec<Value>,
    /// Where each ends.
    #[operand(IntOrIndex)]
    pub upper: Vec<Value>,
    /// What is added to each.
    #[operand(IntOrIndex)]
    pub step: Vec<Value>,
    /// Whether each takes its upper bound too.
    #[attr(default, name = "inclusiveUpperbound")]
    pub inclusive: Option<Vec<bool>>,
    /// Spreads it over gangs.
    #[operand(
        IntOrIndex,
        default,
        name = "gangOperands",
        keywords = "gang",
        value_tags = "gangOperandsArgType",
        keep_empty = has_at_most_one_list
    )]
    pub gang: GangClause,
    /// Spreads it over workers, as many as the value says.
    #[operand(IntOrIndex, default, name = "workerNumOperands", keywords = "worker", unique)]
    pub worker: Keyed<DeviceType, Option<Value>>,
    /// Spreads it over vector lanes, as many as the value says.
    #[operand(IntOrIndex, default, name = "vectorOperands", keywords = "vector", unique)]
    pub vector: Keyed<DeviceType, Option<Value>>,
    /// The size of a tile in each dimension.
    #[operand(IntOrIndex, default, name = "tileOperands")]
    pub tile: Keyed<DeviceType, Vec<Value>>,
    /// The data to keep in the nearest cache.
    #[operand(Variable, default)]
    pub cache: Vec<Value>,
    /// The variables that each thread has its own of.
    #[operand(Variable, default)]
    pub private: Vec<Value>,
    /// The same, but each begins with the outer value.
    #[operand(Variable, default)]
    pub firstprivate: Vec<Value>,
    /// The variables that the iterations reduce into.
    #[operand(default)]
    pub reduction: Vec<Value>,
    /// How many nested loops count as one.
    #[attr(default, unique)]
    pub collapse: Keyed<DeviceType, i64>,
    /// The iterations run in order.
    #[attr(default, unique)]
    pub seq: Keyed<DeviceType, ()>,
    /// The iterations do not depend on each other.
    #[attr(default, unique)]
    pub independent: Keyed<DeviceType, ()>,
    /// The compiler finds out whether they do.
    #[attr(default, unique, name = "auto_")]
    pub auto: Keyed<DeviceType, ()>,
    /// The construct around it, if the two are one directive.
    #[attr(default)]
    pub combined: Option<Combined>,
    /// Whether its region loops by branches between blocks.
    #[attr(unit)]
    pub unstructured: bool,
    /// What an unstructured loop yields.
    #[result(default)]
    pub outputs: Vec<Type>,
    /// The code. Its arguments are the induction variables.
    #[region(min_blocks = 1)]
    pub body: Region,
}

/// MLIR reads `gang(...)` only in this case, and then stores its empty lists too.
fn has_at_most_one_list(counts: EntryCounts) -> bool {
    counts.with_contents <= 1
}

impl LoopRef<'_> {
    /// Whether it has no induction variable, so that its region holds the looping.
    pub fn is_container(self) -> bool {
        self.lower().is_empty()
    }

    /// The first of `gang`, `worker` and `vector` that is given for exactly this device type.
    fn level(self, device: DeviceType) -> Option<&'static str> {
        (self.gang().contains(device).then_some("gang"))
            .or_else(|| self.worker().contains(device).then_some("worker"))
            .or_else(|| self.vector().contains(device).then_some("vector"))
    }

    fn check_control(self) -> VerifyResult {
        let variables = self.body().arguments().len();
        let [lower, upper, step] = [self.lower(), self.upper(), self.step()].map(Values::len);
        ensure!(
            self,
            [lower, upper, step] == [variables; 3],
            "needs as many lower bounds, upper bounds and steps as induction variables, \
             but has {lower}, {upper} and {step} for {variables}"
        );
        let flags = self.inclusive().filter(|_| upper > 0).map_or(upper, <[_]>::len);
        ensure!(self, flags == upper, "needs one item of `inclusiveUpperbound` for each upper bound");
        ensure!(
            self,
            !self.unstructured() || variables == 0,
            "is `unstructured`, so it takes no induction variable"
        );
        ensure!(
            self,
            self.unstructured() || self.outputs().is_empty(),
            "can have results only if it is `unstructured`"
        );
        Ok(())
    }

    fn check_modes(self) -> VerifyResult {
        let mut has_mode = [false; DeviceType::CASES.len()];
        for device in self.seq().keys().chain(self.independent().keys()).chain(self.auto().keys()) {
            let is_first = !std::mem::replace(&mut has_mode[device as usize], true);
            ensure!(
                self,
                is_first,
                "has more than one of `seq`, `independent` and `auto` for `{}`",
                device.name()
            );
        }
        let has_default = has_mode[DeviceType::None as usize];
        ensure!(self, has_default, "needs one of `seq`, `independent` and `auto` for the device type `none`");
        match self.seq().keys().find_map(|device| Some((device, self.level(device)?))) {
            Some((device, level)) => {
                Err(self.error(format_args!("has both `seq` and `{level}` for `{}`", device.name())))
            }
            None => Ok(()),
        }
    }

    /// A device type may have several lists of arguments, so the field is not `unique`.
    fn check_gang_keywords(self) -> VerifyResult {
        let mut is_seen = [false; DeviceType::CASES.len()];
        for (device, _) in self.gang().iter().take_while(|(_, arguments)| arguments.is_none()) {
            let is_first = !std::mem::replace(&mut is_seen[device as usize], true);
            ensure!(self, is_first, "has `gang` twice for `{}`", device.name());
        }
        Ok(())
    }
}

impl Verify for LoopRef<'_> {
    fn verify(self) -> VerifyResult {
        self.check_control()?;
        self.check_gang_keywords()?;
        self.check_modes()?;
        check_private_copies(*self, [self.private(), self.firstprivate(), self.reduction()])?;
        self.check_nest()
    }
}

#[op_interface]
impl<'ir> Construct<'ir> for LoopRef<'ir> {
    fn outer_half(self) -> Option<ConstructRef<'ir>> {
        self.combined()?;
        let outer = self.ancestors().skip(1).find(|&op| is_compute_or_loop(op))?;
        ComputeClausesRef::of(outer).filter(|clauses| clauses.combined())?.cast()
    }

    fn alternatives(self) -> Vec<Field> {
        vec![Loop::SEQ.into(), Loop::INDEPENDENT.into(), Loop::AUTO.into()]
    }

    fn reconcile(op: Id<Loop>, ir: &mut Ir<'_>, selected: &[Field]) -> VerifyResult {
        let view = ir.get(op);
        let Some(level) = view.level(DeviceType::None).filter(|_| !view.seq().is_empty()) else {
            return Ok(());
        };
        ensure!(
            view,
            !selected.contains(&Loop::SEQ.into()),
            "would have both `seq` and `{level}` on this device"
        );
        // flang adds a default `seq` by itself, so it must not overrule what the user asked of this device.
        ir.remove_key(op, Loop::SEQ, DeviceType::None);
        ir.set_key(op, Loop::AUTO, DeviceType::None, ());
        Ok(())
    }
}

pub(crate) fn is_compute_or_loop(op: OpRef<'_>) -> bool {
    op.is::<Loop>() || ComputeClausesRef::of(op).is_some()
}
