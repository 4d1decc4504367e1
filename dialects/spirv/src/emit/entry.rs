//! Writes a module from its entry points, and checks Vulkan's rules on all that each of them reaches.

use opweave::prelude::*;
use opweave::schema::Enumeration;
use smallvec::SmallVec;
use spirv::{ExecutionMode, ExecutionModel, Op, Word};

use super::writer::{Symbol, is_plain};
use super::{EmitResult, Writer};
use crate::shader::{
    AddressSpace, BuiltinValue, EntryPointRef, GlobalRef, Interpolation, PointerType, Stage,
};

type Positions = SmallVec<[usize; 16]>;

impl<'ir> Writer<'ir> {
    pub(super) fn module(&mut self) -> EmitResult<Vec<Word>> {
        let mut entries = SmallVec::<[EntryPointRef<'ir>; 4]>::new();
        for op in self.ir.body().ops() {
            if let Some(entry) = op.cast() {
                entries.push(entry);
            } else if let Some(name) = op.symbol_name() {
                self.symbols.insert(name, Symbol { op, position: None });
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
        self.write_functions()?;
        self.check_calls(entries.len())?;
        for (position, &entry) in entries.iter().enumerate() {
            self.at(*entry, |w| w.write_entry_point(entry, position))?;
        }
        Ok(self.finish())
    }

    /// Refuses calls of entry points, and recursion.
    fn check_calls(&self, entries: usize) -> EmitResult {
        let mut callers = Positions::from_elem(0, self.functions.len());
        for &(call, callee) in self.functions.iter().flat_map(|function| &function.calls) {
            ensure!(call, callee >= entries, "cannot call an entry point");
            callers[callee] += 1;
        }
        let mut ready: Positions = (0..entries).collect();
        while let Some(function) = ready.pop() {
            for &(_, callee) in &self.functions[function].calls {
                callers[callee] -= 1;
                ready.extend((callers[callee] == 0).then_some(callee));
            }
        }
        match self.functions.iter().zip(callers).find(|&(_, callers)| callers > 0) {
            Some((function, _)) => {
                Err(function.func.error("is reached through recursion, which a shader cannot have"))
            }
            None => Ok(()),
        }
    }

    /// The variables that an entry point reaches. Checks that its stage may run all that it calls.
    fn reached_variables(&self, entry: EntryPointRef<'ir>, function: usize) -> EmitResult<Positions> {
        let mut is_seen = SmallVec::<[bool; 32]>::from_elem(false, self.functions.len());
        let (mut pending, mut variables) = (Positions::from_elem(function, 1), Positions::new());
        while let Some(function) = pending.pop().map(|position| &self.functions[position]) {
            if let Some((stage, op)) = function.restrictions.iter().find(|(stage, _)| *stage != entry.stage())
            {
                return Err(self.reached_by(
                    entry,
                    op.error(format_args!("is only for the {} stage here", stage.name())),
                ));
            }
            variables.extend_from_slice(&function.variables);
            let callees = function.calls.iter().map(|&(_, callee)| callee);
            pending.extend(callees.filter(|&callee| !std::mem::replace(&mut is_seen[callee], true)));
        }
        variables.sort_unstable();
        variables.dedup();
        Ok(variables)
    }

    fn reached_by(&self, entry: EntryPointRef<'ir>, error: Diagnostic) -> Diagnostic {
        let text = format_args!("this {} entry point reaches it", entry.stage().name());
        error.note_at(self.ctx(), entry.location(), text)
    }

    fn write_entry_point(&mut self, entry: EntryPointRef<'ir>, position: usize) -> EmitResult {
        let (id, name) = (self.functions[position].id, entry.function().text(self.ctx()));
        if !is_plain(name) {
            return Err(self.refuse("its name must be UTF-8, without a zero byte, and below 64 KiB"));
        }
        let stage = entry.stage();
        let (mut operands, mut claims) = (SmallVec::<[Word; 8]>::new(), SmallVec::<[Claim; 8]>::new());
        for variable in self.reached_variables(entry, position)? {
            let variable = self.variables[variable];
            let claim = Claim::of(variable.global, variable.pointer, stage)
                .map_err(|error| self.reached_by(entry, error))?;
            if let Some(claim) = claim.filter(|claim| claims.contains(claim)) {
                let error =
                    variable.global.error(format_args!("takes the same {} as another global", claim.noun()));
                return Err(self.reached_by(entry, error));
            }
            claims.extend(claim);
            if self.minor_version >= 4 || matches!(claim, Some(Claim::Builtin(..) | Claim::Location(..))) {
                operands.push(variable.id);
            }
        }
        let mut mode = |mode: ExecutionMode, operands: &[Word]| {
            self.modes.push(Op::ExecutionMode, [id, mode as Word], operands)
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
        self.entry_points.push_text(Op::EntryPoint, [model as Word, id], name, &operands);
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
