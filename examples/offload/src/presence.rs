//! What is present on the device.
//!
//! The device's copy of an allocation has the same layout as the host's, and each element has its own two counts of
//! references, so sections and views need no translation.

use std::ops::Range;

use opweave_vulkan::{Buffer, Device};

use crate::memory::{Allocation, Done, Memref};

/// An allocation on the device. It lasts while an element has a reference.
pub(crate) struct DeviceCopy<'d> {
    pub(crate) buffer: Buffer<'d>,
    /// For each element, a count for each [`Lifetime`].
    references: Vec<[u32; 2]>,
}

const ABSENT: [u32; 2] = [0; 2];

/// What holds a reference.
#[derive(Clone, Copy)]
pub(crate) enum Lifetime {
    /// A construct with a region.
    Structured,
    /// `enter data`, until an `exit data`.
    Dynamic,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Presence {
    Absent,
    Partial,
    Whole,
}

/// Which elements a change of references moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Movement {
    None,
    /// Those that come or go.
    Changed,
    All,
}

impl<'d> Memref<'d> {
    pub(crate) fn presence(&self) -> Presence {
        let (allocation, mut seen) = (self.allocation.borrow(), [false; 2]);
        for run in self.runs() {
            let counts = allocation.device.as_ref().map_or(&[ABSENT][..], |device| &device.references[run]);
            counts.chunk_by(|a, b| a == b).for_each(|alike| seen[usize::from(alike[0] == ABSENT)] = true);
        }
        match seen {
            [_, false] => Presence::Whole,
            [true, true] => Presence::Partial,
            [false, true] => Presence::Absent,
        }
    }

    /// Changes the references of each element. `transfer` gets the bytes of elements whose counts were alike, and
    /// whether they came or went.
    fn recount(
        &self,
        change: impl Fn(&mut [u32; 2]),
        transfer: impl Fn(&Buffer<'_>, usize, &mut [u8], bool),
    ) {
        let Allocation { bytes, device: Some(device) } = &mut *self.allocation.borrow_mut() else { return };
        for Range { mut start, end } in self.runs() {
            for alike in device.references[start..end].chunk_by_mut(|a, b| a == b) {
                let (mut counts, [from, to]) =
                    (alike[0], [start, start + alike.len()].map(|at| at * self.element_size()));
                change(&mut counts);
                if [alike[0], counts] != [ABSENT; 2] {
                    transfer(
                        &device.buffer,
                        from,
                        &mut bytes[from..to],
                        [alike[0], counts].contains(&ABSENT),
                    );
                }
                alike.fill(counts);
                start += alike.len();
            }
        }
    }

    /// Adds a reference. An element that is new on the device and is not copied begins as zero.
    pub(crate) fn acquire(&self, device: &'d Device, lifetime: Lifetime, movement: Movement) -> Done {
        let mut allocation = self.allocation.borrow_mut();
        if allocation.device.is_none() {
            let buffer = device.buffer(allocation.bytes.len()).map_err(|why| why.to_string())?;
            allocation.device =
                Some(DeviceCopy { references: vec![ABSENT; buffer.size() / self.element_size()], buffer });
        }
        drop(allocation);
        let count =
            |counts: &mut [u32; 2]| counts[lifetime as usize] = counts[lifetime as usize].saturating_add(1);
        self.recount(count, |buffer, offset, bytes, is_new| match (movement, is_new) {
            (Movement::All, _) | (Movement::Changed, true) => buffer.write(offset, bytes),
            (Movement::None, true) => buffer.write(offset, &vec![0; bytes.len()]),
            _ => {}
        });
        Ok(())
    }

    /// Copies the elements that are present from the host to the device.
    pub(crate) fn update_device(&self) {
        self.recount(|_| {}, |buffer, offset, bytes, _| buffer.write(offset, bytes));
    }

    /// Copies them from the device to the host.
    pub(crate) fn update_host(&self) {
        self.recount(|_| {}, |buffer, offset, bytes, _| buffer.read(offset, bytes));
    }

    /// Takes away up to `references`.
    pub(crate) fn release(&self, lifetime: Lifetime, references: u32, movement: Movement) {
        let count = |counts: &mut [u32; 2]| {
            counts[lifetime as usize] = counts[lifetime as usize].saturating_sub(references)
        };
        self.recount(count, |buffer, offset, bytes, is_gone| {
            if movement == Movement::All || movement == Movement::Changed && is_gone {
                buffer.read(offset, bytes);
            }
        });
        self.allocation
            .borrow_mut()
            .device
            .take_if(|device| device.references.iter().all(|&counts| counts == ABSENT));
    }
}
