//! Writes a module from its entry points, and checks Vulkan's rules on all that each of them reaches.

use opweave::prelude::*;
use opweave::schema::Enumeration;
use smallvec::SmallVec;
use spirv::{ExecutionMode, ExecutionModel, Op, Word};

use super::function::Reference;
use super::tables::{Symbol, Tables};
use super::writer::is_plain;
use super::{EmitResult, Writer};
use crate::shader::{
    AddressSpace, BuiltinValue, EntryPointRef, GlobalRef, Interpolation, PointerType, Stage,
};
use crate::target;

type Positions = SmallVec<[usize; 16]>;

impl<'ir> Writer<'ir> {
    pub(super) fn module(&mut self) -> EmitResult<Vec<Word>> {
        let mut entries = SmallVec::<[EntryPointRef<'ir>; 4]>::new();
        for op in self.ir.body().ops() {
            if let Some(entry) = op.cast() {
                entries.push(entry);
            } else if let Some(name) = op.symbol_name() {
                self.tables.symbols.insert(name, Symbol { op: op.id(), position: None });
            } else if !op.has(Traits::PURE) {
                return self.at(op, |w| Err(w.refuse("it is outside a function")));
            }
        }
        if entries.is_empty() {
            return Err(self.refuse("Vulkan needs at least one entry point"));
        }
        // So the function of each entry point has that entry point's position.
        for (position, &entry) in entries.iter().enumerate() {
            let is_new = self.at(*entry, |w| w.reach_function(entry.function()))? == position;
            ensure!(entry, is_new, "shares its function with another entry point");
        }
        self.tables.stages.extend(entries.iter().map(|entry| entry.stage()));
        self.prepare_discards(&entries)?;
        self.write_functions()?;
        self.check_calls(entries.len())?;
        for (position, &entry) in entries.iter().enumerate() {
            self.at(*entry, |w| w.write_entry_point(entry, position))?;
        }
        Ok(self.finish())
    }

    /// Refuses calls of entry points, and recursion.
    fn check_calls(&mut self, entries: usize) -> EmitResult {
        let Tables { functions, references, .. } = &mut self.tables;
        for &reference in &*references {
            if let Reference::Call(call, callee) = reference {
                ensure!(self.ir.op(call), callee >= entries, "cannot call an entry point");
            }
        }
        let (mut entries, mut ready) = (0..entries, Positions::new());
        while let Some(function) = ready.pop().or_else(|| entries.next()) {
            for &reference in &references[functions[function].references.clone()] {
                let Reference::Call(_, callee) = reference else { continue };
                functions[callee].callers -= 1;
                if functions[callee].callers == 0 {
                    ready.push(callee);
                }
            }
        }
        match functions.iter().find(|function| function.callers > 0) {
            Some(function) => Err(self
                .ir
                .op(function.func)
                .error("is reached through recursion, which a shader cannot have")),
            None => Ok(()),
        }
    }

    /// The variables that the entry point at `position` reaches, and whether it reaches a precise function. Checks
    /// that its stage may run all that it calls.
    fn reached_variables(
        &mut self,
        entry: EntryPointRef<'ir>,
        stage: Stage,
        position: usize,
    ) -> EmitResult<(Positions, bool)> {
        let Tables { functions, variables, references, .. } = &mut self.tables;
        let is_first = |reached_by: &mut Option<usize>| reached_by.replace(position) != Some(position);
        let (mut next, mut pending, mut reached) = (Some(position), Positions::new(), Positions::new());
        let mut is_precise = false;
        while let Some(function) = next {
            for &reference in &references[functions[function].references.clone()] {
                match reference {
                    Reference::Call(_, callee) if is_first(&mut functions[callee].reached_by) => {
                        pending.push(callee)
                    }
                    Reference::Variable(variable) if is_first(&mut variables[variable].reached_by) => {
                        reached.push(variable)
                    }
                    Reference::Restriction(op, only) if only != stage => {
                        let error =
                            self.ir.op(op).error(format_args!("is only for the {} stage here", only.name()));
                        return Err(self.reached_by(entry, error));
                    }
                    Reference::Precision => is_precise = true,
                    _ => {}
                }
            }
            next = pending.pop();
        }
        Ok((reached, is_precise))
    }

    fn reached_by(&self, entry: EntryPointRef<'ir>, error: Diagnostic) -> Diagnostic {
        let text = format_args!("this {} entry point reaches it", entry.stage().name());
        error.note_at(self.ctx(), entry.location(), text)
    }

    /// Asks for all of IEEE 754 that the target is known to have, for each float type of the module.
    fn write_float_controls(&mut self, entry: Word) -> EmitResult {
        for (capability, mode) in target::float_controls(self.ctx()) {
            for width in self.float_widths.clone() {
                self.require(capability)?;
                self.out.modes.push(Op::ExecutionMode, [entry, mode as Word, width], &[]);
            }
        }
        Ok(())
    }

    fn write_entry_point(&mut self, entry: EntryPointRef<'ir>, position: usize) -> EmitResult {
        let (id, name) = (self.tables.functions[position].id, entry.function().text(self.ctx()));
        if !is_plain(name) {
            return Err(self.refuse("its name must be UTF-8, without a zero byte, and below 64 KiB"));
        }
        let stage = entry.stage();
        let (mut operands, mut claims) = (SmallVec::<[Word; 8]>::new(), SmallVec::<[Claim; 8]>::new());
        let (variables, is_precise) = self.reached_variables(entry, stage, position)?;
        if is_precise {
            self.write_float_controls(id)?;
        }
        operands.extend(self.demotion.filter(|_| self.minor_version >= 4).map(|demotion| demotion.flag));
        for &variable in &variables {
            let variable = self.tables.variables[variable];
            let global = self.ir.get(variable.global);
            let claim =
                Claim::of(global, variable.pointer, stage).map_err(|error| self.reached_by(entry, error))?;
            if let Some(claim) = claim.filter(|claim| claims.contains(claim)) {
                let error = global.error(format_args!("takes the same {} as another global", claim.noun()));
                return Err(self.reached_by(entry, error));
            }
            claim.into_iter().for_each(|claim| claims.push(claim));
            if self.minor_version >= 4 || matches!(claim, Some(Claim::Builtin(..) | Claim::Location(..))) {
                operands.push(variable.id);
            }
        }
        let mut mode = |mode: ExecutionMode, operands: &[Word]| {
            self.out.modes.push(Op::ExecutionMode, [id, mode as Word], operands)
        };
        if let Some(&[x, y, z]) = entry.workgroup_size() {
            mode(ExecutionMode::LocalSize, &[x as Word, y as Word, z as Word]);
        }
        if claims.contains(&Claim::Builtin(AddressSpace::Output, BuiltinValue::FragDepth)) {
            mode(ExecutionMode::DepthReplacing, &[]);
        }
        let model = match stage {
            Stage::Vertex => ExecutionModel::Vertex,
            Stage::Compute => ExecutionModel::GLCompute,
            Stage::Fragment => {
                mode(ExecutionMode::OriginUpperLeft, &[]);
                ExecutionModel::Fragment
            }
        };
        self.out.entry_points.push_text(Op::EntryPoint, [model as Word, id], name, &operands);
        Ok(())
    }
}

/// What only one variable of an entry point can be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Claim {
    Builtin(AddressSpace, BuiltinValue),
    /// With the blend source.
    Location(AddressSpace, i32, i32),
    PushConstants,
}

impl Claim {
    /// The claim of `global`, if `stage` can have that variable.
    fn of(global: GlobalRef<'_>, pointer: PointerType, stage: Stage) -> EmitResult<Option<Self>> {
        let space = pointer.space;
        if let Some(value) = global.builtin() {
            ensure!(
                global,
                value.stage(space) == Some(stage),
                "is no {} of the {} stage",
                space.name(),
                stage.name()
            );
            return Ok(Some(Self::Builtin(space, value)));
        }
        let Some(location) = global.slot() else {
            return Ok((space == AddressSpace::PushConstant).then_some(Self::PushConstants));
        };
        ensure!(global, stage != Stage::Compute, "has a location, which the compute stage does not know");
        let is_interpolated = (stage == Stage::Fragment) == (space == AddressSpace::Input);
        let is_qualified = global.interpolation().is_some() || global.sampling().is_some();
        ensure!(
            global,
            is_interpolated || !is_qualified,
            "is not between two stages, so it is not interpolated"
        );
        let is_float = pointer.pointee.element(global.ctx()).is_float();
        let needs_flat = stage == Stage::Fragment && is_interpolated && !is_float;
        ensure!(
            global,
            !needs_flat || global.interpolation() == Some(Interpolation::Flat),
            "holds integers, so it must be flat"
        );
        ensure!(
            global,
            stage == Stage::Fragment || global.blend_source().is_none(),
            "is blended only in the fragment stage"
        );
        Ok(Some(Self::Location(space, location, global.blend_source().unwrap_or(0))))
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Builtin(..) => "builtin",
            Self::Location(..) => "location",
            Self::PushConstants => "push constants",
        }
    }
}
