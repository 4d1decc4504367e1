//! What a binary asks of a device. Drivers do not check that.

use std::ffi::CStr;

use ash::vk;
use spirv::{Capability, ExecutionMode, Op};

use crate::{Device, Error, Result};

const HEADER_WORDS: usize = 5;

/// The operands of each instruction with this opcode.
fn instructions(words: &[u32], opcode: Op) -> impl Iterator<Item = &[u32]> {
    let mut rest = words.get(HEADER_WORDS..).unwrap_or_default();
    let all = std::iter::from_fn(move || rest.split_off(..(*rest.first()? as usize >> 16))?.split_first());
    all.filter(move |&(first, _)| first & 0xFFFF == opcode as u32).map(|(_, operands)| operands)
}

/// The size of the workgroups of an entry point, if it is written out.
fn workgroup_size(words: &[u32], name: &CStr) -> Option<[u32; 3]> {
    let function = instructions(words, Op::EntryPoint).find_map(|operands| {
        let [_model, function, text @ ..] = operands else { return None };
        let bytes = text.iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0);
        bytes.eq(name.to_bytes().iter().copied()).then_some(*function)
    })?;
    instructions(words, Op::ExecutionMode).find_map(|operands| {
        operands.strip_prefix(&[function, ExecutionMode::LocalSize as u32])?.try_into().ok()
    })
}

impl Device {
    /// Refuses a binary of a later version than the device takes, or with a capability that is not turned on.
    pub(crate) fn check_declarations(&self, words: &[u32]) -> Result<()> {
        let [_, major, minor, _] = words.get(1).copied().unwrap_or_default().to_be_bytes();
        if major != 1 || u32::from(minor) > self.features.spirv_minor_version() {
            return Err(Error::Unsupported(format!("SPIR-V {major}.{minor}")));
        }
        for &number in instructions(words, Op::Capability).flatten() {
            let name = match Capability::from_u32(number) {
                Some(capability) if self.features.allows(capability) => continue,
                Some(capability) => format!("{capability:?}"),
                None => number.to_string(),
            };
            return Err(Error::Unsupported(format!("the SPIR-V capability {name}")));
        }
        // One capability stands for the floats of all widths, of which a device may control only some.
        for operands in instructions(words, Op::ExecutionMode) {
            let &[_function, mode, width] = operands else { continue };
            let Some(mode) = ExecutionMode::from_u32(mode) else { continue };
            let mut controls = self.features.float_control(mode).into_iter().flatten().zip([16, 32, 64]);
            if controls.any(|control| control == (vk::FALSE, width)) {
                return Err(Error::Unsupported(format!("{mode:?} for floats of {width} bits")));
            }
        }
        Ok(())
    }

    /// Refuses an entry point whose workgroups are too large.
    pub(crate) fn check_workgroup(&self, words: &[u32], name: &CStr) -> Result<()> {
        let Some(size @ [x, y, z]) = workgroup_size(words, name) else { return Ok(()) };
        let limits = self.limits();
        let fits_axes = size.iter().zip(&limits.max_compute_work_group_size).all(|(size, most)| size <= most);
        if !fits_axes || x.saturating_mul(y).saturating_mul(z) > limits.max_compute_work_group_invocations {
            return Err(Error::Unsupported(format!("a workgroup of {x} by {y} by {z} threads")));
        }
        Ok(())
    }
}
