//! Runs `kernel.launch`.

use std::collections::hash_map::Entry;
use std::fmt;
use std::rc::Rc;

use opweave::prelude::*;
use opweave_kernel::{Header, LaunchRef};
use opweave_spirv::shader::EntryPointRef;
use opweave_vulkan::{Buffer, Kernel, Resource};

use crate::interpreter::{Interpreter, Ran, at};
use crate::memory::{Done, Memref, bits_of};
use crate::presence::Presence;

/// The numbers of rounds to try, where the driver limits how long a thread may loop.
const ROUNDS: [u64; 6] = [1, 8, 64, 512, 4096, 32768];

/// One run of a kernel.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dispatch {
    /// The name of its entry point.
    pub kernel: String,
    /// The workgroups along each axis.
    pub gangs: [u32; 3],
    /// The workers of a gang.
    pub workers: u32,
    /// The lanes of a worker.
    pub lanes: u32,
    /// In how many shares its iterations were run.
    pub rounds: u64,
}

impl fmt::Display for Dispatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kernel, gangs: [x, y, z], workers, lanes, rounds } = self;
        write!(f, "{kernel}: gangs {x}x{y}x{z}, workers {workers}, lanes {lanes}, rounds {rounds}")
    }
}

/// A launch whose buffers are ready.
struct Job<'a> {
    op: LaunchRef<'a>,
    kernel: &'a Kernel<'a>,
    gangs: [u32; 3],
    parameters: &'a Buffer<'a>,
    buffers: Vec<&'a Buffer<'a>>,
    resources: &'a [Resource<'a>],
}

impl<'a> Interpreter<'a> {
    pub(crate) fn launch(&mut self, op: LaunchRef<'a>) -> Ran {
        let (ctx, name) = (op.ctx(), op.function());
        let mut entries = self.ir.body().ops().filter_map(OpRef::cast::<EntryPointRef<'_>>);
        let entry = entries.find(|entry| entry.function() == name).and_then(EntryPointRef::workgroup_size);
        let Some(&[lanes, workers, _]) = entry else {
            return Err(op.error("names no compute entry point of this module"));
        };
        let mut gangs = [1; 3];
        for (axis, count) in gangs.iter_mut().zip(self.ints(op.gangs())?) {
            *axis = count.try_into().map_err(|_| op.error(format_args!("cannot run on {count} gangs")))?;
        }
        let mut words = vec![0; Header::WORDS * 8];
        for parameter in op.parameters() {
            words.extend(at(*op, bits_of(ctx, self.number(parameter)?))?.to_le_bytes());
        }
        let memrefs = op.buffers().iter().map(|buffer| self.memref(buffer)).collect::<Ran<Vec<_>>>()?;
        let rounds = self
            .holds(op.condition())
            .and_then(|on_device| at(*op, self.dispatch(op, gangs, &words, &memrefs, on_device)))?;
        let kernel = name.text(ctx).to_string();
        self.dispatches.push(Dispatch {
            kernel,
            gangs,
            workers: workers as u32,
            lanes: lanes as u32,
            rounds,
        });
        Ok(())
    }

    /// Gives the number of rounds that it took.
    fn dispatch(
        &mut self,
        op: LaunchRef<'a>,
        gangs: [u32; 3],
        words: &[u8],
        memrefs: &[Memref<'a>],
        on_device: bool,
    ) -> Done<u64> {
        let (device, text) = (self.device, |why: opweave_vulkan::Error| why.to_string());
        let allocations: Vec<_> = memrefs.iter().map(|memref| memref.allocation.borrow()).collect();
        let copies: Vec<_> = (memrefs.iter().zip(&allocations))
            .map(|(memref, allocation)| {
                allocation.device.as_ref().filter(|_| on_device && memref.presence() != Presence::Absent)
            })
            .collect();
        // The host's memory is lent to the device for this launch, once for each allocation.
        let mut lent: Vec<(&Memref<'_>, Buffer<'_>)> = Vec::new();
        let loan_of = |lent: &[(&Memref<'a>, _)], memref: &Memref<'a>| {
            lent.iter().position(|(other, _)| Rc::ptr_eq(&other.allocation, &memref.allocation))
        };
        for (memref, _) in memrefs.iter().zip(&copies).filter(|(_, copy)| copy.is_none()) {
            if loan_of(&lent, memref).is_none() {
                lent.push((memref, device.buffer_with(&memref.allocation.borrow().bytes).map_err(text)?));
            }
        }
        let buffers: Vec<_> = (memrefs.iter().zip(copies))
            .filter_map(|(memref, copy)| {
                copy.map(|copy| &copy.buffer).or_else(|| Some(&lent[loan_of(&lent, memref)?].1))
            })
            .collect();
        let parameters = device.buffer_with(words).map_err(text)?;
        let bound =
            buffers.iter().zip(memrefs).map(|(buffer, memref)| Resource::Storage(buffer, memref.reach()));
        let resources: Vec<_> = std::iter::once((&parameters).into()).chain(bound).collect();
        let kernel = match self.kernels.entry(op.function()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let name = place.key().text(op.ctx()).to_string();
                place.insert(device.kernel(self.binary, &name, &resources).map_err(text)?)
            }
        };
        let rounds =
            Job { op, kernel, gangs, parameters: &parameters, buffers, resources: &resources }.run()?;
        drop(allocations);
        for (memref, buffer) in lent {
            buffer.read(0, &mut memref.allocation.borrow_mut().bytes);
        }
        Ok(rounds)
    }
}

impl Job<'_> {
    /// If the driver cuts a loop short, the buffers are put back and the work is tried in more and smaller rounds.
    fn run(&self) -> Done<u64> {
        let saved: Vec<_> =
            self.buffers.iter().filter(|_| self.op.divisible()).map(|buffer| buffer.to_vec()).collect();
        for &rounds in &ROUNDS[..if self.op.divisible() { ROUNDS.len() } else { 1 }] {
            if self.completes_in(rounds)? {
                return Ok(rounds);
            }
            self.buffers.iter().zip(&saved).for_each(|(buffer, bytes)| buffer.write(0, bytes));
        }
        Err("the driver cut a loop short, as lavapipe does after 65,535 iterations in one thread: \
             use more threads, or a GPU"
            .into())
    }

    fn completes_in(&self, rounds: u64) -> Done<bool> {
        for round in 0..rounds {
            for (field, word) in
                [(Header::Round, round), (Header::Rounds, rounds), (Header::Probe, 2), (Header::CutShort, 0)]
            {
                self.parameters.write(field as usize * 8, &word.to_le_bytes());
            }
            self.kernel.run(self.resources, self.gangs).map_err(|why| why.to_string())?;
            let mut is_cut_short = [0; 8];
            self.parameters.read(Header::CutShort as usize * 8, &mut is_cut_short);
            if is_cut_short != [0; 8] {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
