//! OpenACC's data clauses. Everything runs at once, which satisfies any `async`.

use std::ops::Range;

use opweave::prelude::*;
use opweave_acc::*;

use crate::interpreter::{Datum, Interpreter, Ran, at};
use crate::memory::{Memref, constants};
use crate::presence::{Lifetime, Movement, Presence};

/// The condition and the data of a directive that moves data.
fn directive(op: OpRef<'_>) -> Option<(Option<Value>, Values<'_>)> {
    let unstructured = op.cast().map(EnterDataRef::clauses).or_else(|| op.cast().map(ExitDataRef::clauses));
    (unstructured.map(|op| (op.condition(), op.data())))
        .or_else(|| op.cast::<DataRef<'_>>().map(|op| (op.condition(), op.data())))
        .or_else(|| op.cast::<UpdateRef<'_>>().map(|op| (op.condition(), op.data())))
        .or_else(|| op.cast::<HostDataRef<'_>>().map(|op| (op.condition(), op.data())))
}

/// The directives that list the device variable of a data op.
fn directives(op: DataActionRef<'_>) -> impl Iterator<Item = OpRef<'_>> {
    op.op().ir().value(op.device_variable()).users().filter(|&user| directive(user).is_some())
}

/// The directive that runs an entry op, if that has a condition, which may be computed only after the entry op.
fn conditional_owner(op: DataActionRef<'_>) -> Option<OpRef<'_>> {
    let first = directives(op).reduce(|a, b| {
        let beside = |user: OpRef<'_>| user.block() == op.op().block();
        if beside(b) && (!beside(a) || b.is_before(a)) { b } else { a }
    })?;
    directive(first)?.0.filter(|_| first.block() == op.op().block()).map(|_| first)
}

fn lifetime(op: DataActionRef<'_>) -> Lifetime {
    let is_dynamic = !op.details().structured()
        || directives(op).any(|user| user.is::<EnterData>() || user.is::<ExitData>());
    if is_dynamic { Lifetime::Dynamic } else { Lifetime::Structured }
}

fn movement(op: DataActionRef<'_>, copies: bool, always: Modifier) -> Movement {
    match copies {
        true if op.details().modifiers().contains(always) => Movement::All,
        true => Movement::Changed,
        false => Movement::None,
    }
}

/// Whether data that is not present is skipped by an `update` or a `host_data`.
fn tolerates_absence(op: DataActionRef<'_>) -> bool {
    directives(op).any(|user| {
        user.cast().is_some_and(UpdateRef::if_present) || user.cast().is_some_and(HostDataRef::if_present)
    })
}

fn absent(op: DataActionRef<'_>, presence: Presence) -> Diagnostic {
    let name = op.details().source_text().map_or("its variable".into(), |name| format!("`{name}`"));
    let how = if presence == Presence::Partial { "only partly" } else { "not" };
    op.op().error(format_args!("failed: {name} is {how} present on the device"))
}

impl<'a> Interpreter<'a> {
    pub(crate) fn acc_op(&mut self, op: OpRef<'a>) -> Ran<Option<Vec<Datum<'a>>>> {
        let mut results = Vec::new();
        if let Some(bounds) = op.cast::<BoundsRef<'_>>() {
            let int = |value: Option<Value>| value.map(|value| self.int(value)).transpose();
            let (lower, end, extent) = (
                int(bounds.lower())?,
                int(bounds.upper())?.map(|upper| upper.saturating_add(1)),
                int(bounds.extent())?,
            );
            let start = lower.unwrap_or(0);
            // Beside an upper bound, flang gives the extent of the whole array. The stride only restates the layout.
            let end = end.or(extent.map(|extent| start.saturating_add(extent))).unwrap_or(start);
            results.push(Datum::Section(start..end));
        } else if let Some(map) = op.cast::<FirstprivateMapRef<'_>>() {
            results.push(Datum::Memory(self.memref(map.var())?.snapshot()));
        } else if let Some(action) = op.cast::<DataActionRef<'_>>() {
            if let Some((var, _)) = action.host_variable().filter(|_| action.is_entry()) {
                ensure!(
                    op,
                    op.type_of(var) == op.type_of(action.device_variable()),
                    "cannot change the type of its variable"
                );
                if conditional_owner(action).is_none() {
                    self.enter(action)?;
                }
                let mut memref = self.memref(var)?;
                memref.is_on_device = true;
                results.push(Datum::Memory(memref));
            } else {
                self.exit(action)?;
            }
        } else if let Some((condition, data)) = directive(op) {
            self.run_directive(op, condition, data)?;
        } else if op.is::<DeclareEnter>() {
            results.push(Datum::Unknown(op.id()));
        } else if op.is::<Declare>() || op.is::<KernelEnvironment>() {
            self.region(op.region(0), Vec::new())?;
        } else if !(op.is::<Wait>()
            || op.is::<Init>()
            || op.is::<Shutdown>()
            || op.is::<Set>()
            || op.is::<DeclareExit>())
        {
            return Ok(None);
        }
        Ok(Some(results))
    }

    fn run_directive(&mut self, op: OpRef<'a>, condition: Option<Value>, data: Values<'a>) -> Ran {
        let entries = data.iter().filter_map(|value| op.defined_by::<DataActionRef<'_>>(value));
        for entry in entries.clone().filter(|&entry| conditional_owner(entry) == Some(op)) {
            if self.holds(condition)? {
                self.enter(entry)?;
            } else {
                self.frame.skipped.insert(entry.device_variable());
            }
        }
        let Some(body) = op.regions().first() else { return Ok(()) };
        self.region(body, Vec::new())?;
        // A clause that has no exit op still ends with its construct.
        for entry in
            entries.filter(|entry| entry.exits().next().is_none() && entry.op().block() == op.block())
        {
            let value = entry.device_variable();
            if takes_reference(entry.op())
                && directives(entry).count() == 1
                && self.frame.skipped.insert(value)
            {
                self.section(entry, value)?.release(lifetime(entry), 1, Movement::None);
            }
        }
        Ok(())
    }

    /// The part of `variable` that a data op is about. An exit op without bounds has those of its entry op.
    fn section(&self, op: DataActionRef<'_>, variable: Value) -> Ran<Memref<'a>> {
        let entry = self.ir.defined_by::<DataActionRef<'_>>(op.device_variable()).unwrap_or(op);
        let bounds = if op.details().bounds().is_empty() { entry } else { op }.details().bounds();
        let (op, whole) = (op.op(), self.memref(variable)?);
        let (mut window, mut starts) = (whole.window().clone(), Vec::new());
        ensure!(
            op,
            [0, window.sizes.len()].contains(&bounds.len()),
            "needs bounds for all dimensions or for none"
        );
        for (bound, size) in bounds.iter().rev().zip(&mut window.sizes) {
            let Datum::Section(Range { start, end }) = self.datum(bound) else {
                return Err(self.unusable(bound));
            };
            ensure!(
                op,
                end <= start || 0 <= start && end <= *size,
                "failed: the section {start}..{end} is outside the size {size}"
            );
            starts.push(start);
            *size = end.saturating_sub(start).max(0);
        }
        window.offset = window.position(&mut constants(), &starts);
        at(op, whole.with_window(window))
    }

    fn enter(&mut self, action: DataActionRef<'a>) -> Ran {
        let (op, value) = (action.op(), action.device_variable());
        let section = self.section(action, op.operands().at(0))?;
        let (presence, may_allocate) =
            (section.presence(), op.is::<Copyin>() || op.is::<Create>() || op.is::<DeclareDeviceResident>());
        self.frame.skipped.remove(&value);
        ensure!(op, !op.is::<Attach>() && !op.is::<DeclareLink>(), "cannot be run: shaders have no pointers");
        let needs_presence = op.is::<Present>() || op.is::<UpdateDevice>() || op.is::<UseDevice>();
        match presence {
            Presence::Whole => {}
            Presence::Absent if op.is::<NoCreate>() || tolerates_absence(action) => {
                self.frame.skipped.insert(value);
                return Ok(());
            }
            Presence::Absent if !needs_presence => {}
            // A kernel that names a whole array works on the section of it that is there.
            Presence::Partial if action.details().implicit() && may_allocate => {}
            Presence::Partial if action.details().implicit() || !(needs_presence || takes_reference(op)) => {
                if takes_reference(op) {
                    self.frame.skipped.insert(value);
                }
                return Ok(());
            }
            _ => return Err(absent(action, presence)),
        }
        if op.is::<UpdateDevice>() {
            section.update_device();
        } else if takes_reference(op) {
            at(
                op,
                section.acquire(
                    self.device,
                    lifetime(action),
                    movement(action, op.is::<Copyin>(), Modifier::Alwaysin),
                ),
            )?;
        }
        Ok(())
    }

    fn exit(&mut self, action: DataActionRef<'a>) -> Ran {
        let (op, value) = (action.op(), action.device_variable());
        if self.frame.skipped.contains(&value) {
            return Ok(());
        }
        let section = self.section(action, value)?;
        if let Some((var, _)) = action.host_variable() {
            let host = self.section(action, var)?;
            let is_same = std::rc::Rc::ptr_eq(&host.allocation, &section.allocation)
                && host.window() == section.window();
            ensure!(op, is_same, "failed: its two operands are not the same variable");
        }
        if op.is::<UpdateHost>() {
            let presence = section.presence();
            if presence != Presence::Whole {
                return Err(absent(action, presence));
            }
            section.update_host();
        } else if !op.is::<Detach>() {
            let is_final = directives(action).any(|user| user.cast().is_some_and(ExitDataRef::finalize));
            let movement = movement(action, op.is::<Copyout>(), Modifier::Alwaysout);
            section.release(lifetime(action), if is_final { u32::MAX } else { 1 }, movement);
        }
        Ok(())
    }
}

fn takes_reference(op: OpRef<'_>) -> bool {
    op.is::<Copyin>()
        || op.is::<Create>()
        || op.is::<DeclareDeviceResident>()
        || op.is::<Present>()
        || op.is::<NoCreate>()
}
