//! What is present on the device.
//!
//! The device's copy of an allocation has the same layout as the host's, so views need no translation. The elements
//! that one clause brings to the device are a section. It has OpenACC's two counts of references, a clause on any
//! part of it counts for all of it, and it leaves as a whole.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use opweave_vulkan::{Buffer, Device};

use crate::memory::{Allocation, Done, Memref};

/// An allocation on the device. It lasts while it has a section.
pub(crate) struct DeviceCopy<'d> {
    pub(crate) buffer: Buffer<'d>,
    /// The section of each element.
    sections: Vec<Section>,
    /// For each section, a count for each [`Lifetime`].
    references: HashMap<Section, [u32; 2]>,
}

/// A section goes by the position of its first element.
type Section = u32;

/// The section of an element that is not present.
const ABSENT: Section = Section::MAX;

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
    /// The positions of all elements, with neighbours of one section in one range.
    fn parts(&self) -> Vec<(Section, Range<usize>)> {
        let (allocation, mut parts) = (self.allocation.borrow(), Vec::new());
        let Some(device) = &allocation.device else { return self.runs().map(|run| (ABSENT, run)).collect() };
        for Range { mut start, end } in self.runs() {
            for alike in device.sections[start..end].chunk_by(|a, b| a == b) {
                parts.push((alike[0], start..start + alike.len()));
                start += alike.len();
            }
        }
        parts
    }

    pub(crate) fn presence(&self) -> Presence {
        let parts = self.parts();
        match parts.iter().filter(|&&(section, _)| section == ABSENT).count() {
            0 => Presence::Whole,
            absent if absent == parts.len() => Presence::Absent,
            _ => Presence::Partial,
        }
    }

    /// Gives `transfer` each part that is present: its section, its offset in the buffer, and the host's bytes.
    fn transfer(&self, transfer: impl Fn(Section, &Buffer<'_>, usize, &mut [u8])) {
        let parts = self.parts();
        let Allocation { bytes, device: Some(device) } = &mut *self.allocation.borrow_mut() else { return };
        for (section, elements) in parts.into_iter().filter(|&(section, _)| section != ABSENT) {
            let [from, to] = [elements.start, elements.end].map(|position| position * self.element_size());
            transfer(section, &device.buffer, from, &mut bytes[from..to]);
        }
    }

    /// Changes a count of each section that this has a part of, and gives those that are left without a reference.
    fn recount(&self, lifetime: Lifetime, change: impl Fn(u32) -> u32) -> HashSet<Section> {
        let mut touched: HashSet<_> = self.parts().into_iter().map(|(section, _)| section).collect();
        touched.remove(&ABSENT);
        if let Some(device) = &mut self.allocation.borrow_mut().device {
            touched.retain(|&section| {
                let counts = device.references.entry(section).or_default();
                counts[lifetime as usize] = change(counts[lifetime as usize]);
                *counts == [0, 0]
            });
        }
        touched
    }

    /// Makes a section of the elements that are absent, if there are any.
    fn new_section(&self, device: &'d Device) -> Done<Option<Section>> {
        let mut absent = self.parts();
        absent.retain(|&(section, _)| section == ABSENT);
        let Some(section) = absent.first().map(|(_, first)| first.start as Section) else { return Ok(None) };
        let Allocation { bytes, device: copy } = &mut *self.allocation.borrow_mut();
        let copy = match copy {
            Some(copy) => copy,
            None => copy.insert(DeviceCopy {
                buffer: device.buffer(bytes.len()).map_err(|why| why.to_string())?,
                sections: vec![ABSENT; bytes.len() / self.element_size()],
                references: HashMap::new(),
            }),
        };
        absent.into_iter().for_each(|(_, elements)| copy.sections[elements].fill(section));
        Ok(Some(section))
    }

    /// Adds a reference. An element that is new on the device and is not copied begins as zero.
    pub(crate) fn acquire(&self, device: &'d Device, lifetime: Lifetime, movement: Movement) -> Done {
        let new = self.new_section(device)?;
        self.recount(lifetime, |count| count.saturating_add(1));
        self.transfer(|section, buffer, offset, bytes| match (movement, Some(section) == new) {
            (Movement::All, _) | (Movement::Changed, true) => buffer.write(offset, bytes),
            (Movement::None, true) => buffer.write(offset, &vec![0; bytes.len()]),
            _ => {}
        });
        Ok(())
    }

    /// Copies the elements that are present from the host to the device.
    pub(crate) fn update_device(&self) {
        self.transfer(|_, buffer, offset, bytes| buffer.write(offset, bytes));
    }

    /// Copies them from the device to the host.
    pub(crate) fn update_host(&self) {
        self.transfer(|_, buffer, offset, bytes| buffer.read(offset, bytes));
    }

    /// Takes away up to `references`. Of a section that leaves, only the elements of this memref are copied.
    pub(crate) fn release(&self, lifetime: Lifetime, references: u32, movement: Movement) {
        let gone = self.recount(lifetime, |count| count.saturating_sub(references));
        self.transfer(|section, buffer, offset, bytes| {
            if movement == Movement::All || movement == Movement::Changed && gone.contains(&section) {
                buffer.read(offset, bytes);
            }
        });
        let copy = &mut self.allocation.borrow_mut().device;
        let Some(device) = copy.as_mut().filter(|_| !gone.is_empty()) else { return };
        device.references.retain(|section, _| !gone.contains(section));
        if device.references.is_empty() {
            *copy = None;
        } else {
            let parts = device.sections.chunk_by_mut(|a, b| a == b);
            parts.filter(|alike| gone.contains(&alike[0])).for_each(|alike| alike.fill(ABSENT));
        }
    }
}
