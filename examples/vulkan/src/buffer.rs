//! Buffers that both the host and shaders can reach.

use std::ptr::NonNull;

use ash::vk;

use crate::device::Owned;
use crate::{Device, Error, Result};

/// Bytes on the device.
pub struct Buffer<'d> {
    pub(crate) raw: Owned<'d, vk::Buffer>,
    _memory: Owned<'d, vk::DeviceMemory>,
    start: NonNull<u8>,
    len: usize,
}

impl Device {
    /// A buffer of `len` zeros.
    pub fn buffer(&self, len: usize) -> Result<Buffer<'_>> {
        use vk::{BufferUsageFlags as Usage, MemoryPropertyFlags as Memory};
        if len > self.limits().max_storage_buffer_range as usize {
            return Err(Error::Unsupported(format!("a buffer of {len} bytes")));
        }
        let usage = Usage::STORAGE_BUFFER | Usage::UNIFORM_BUFFER | Usage::TRANSFER_SRC | Usage::TRANSFER_DST;
        // Vulkan has no empty buffers.
        let info = vk::BufferCreateInfo::default().size(len.max(1) as u64).usage(usage);
        // SAFETY: the memory is new, has at least `len` bytes, and stays mapped until it is freed.
        unsafe {
            let raw = self.own(self.raw.create_buffer(&info, None)?, ash::Device::destroy_buffer);
            let requirements = self.raw.get_buffer_memory_requirements(raw.handle);
            let memory = self.allocate(requirements, Memory::HOST_VISIBLE | Memory::HOST_COHERENT)?;
            self.raw.bind_buffer_memory(raw.handle, memory.handle, 0)?;
            let start = self.raw.map_memory(memory.handle, 0, vk::WHOLE_SIZE, Default::default())?;
            let start = NonNull::new(start.cast::<u8>()).ok_or(vk::Result::ERROR_MEMORY_MAP_FAILED)?;
            start.write_bytes(0, len);
            Ok(Buffer { raw, _memory: memory, start, len })
        }
    }

    /// A buffer that holds a copy of `bytes`.
    pub fn buffer_with(&self, bytes: &[u8]) -> Result<Buffer<'_>> {
        let buffer = self.buffer(bytes.len())?;
        buffer.write(0, bytes);
        Ok(buffer)
    }
}

// Shaders write through a shared reference, so the bytes are copied and never lent.
impl Buffer<'_> {
    /// The number of bytes.
    pub fn size(&self) -> usize {
        self.len
    }

    /// The address of `len` bytes at `offset`.
    fn at(&self, offset: usize, len: usize) -> *mut u8 {
        assert!(
            offset.checked_add(len).is_some_and(|end| end <= self.len),
            "the range is outside the buffer"
        );
        self.start.as_ptr().wrapping_add(offset)
    }

    /// Copies `bytes` to `offset`.
    ///
    /// # Panics
    /// If they do not fit.
    pub fn write(&self, offset: usize, bytes: &[u8]) {
        // SAFETY: `at` checks the range, and the device is idle.
        unsafe { self.at(offset, bytes.len()).copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) }
    }

    /// Fills `bytes` from `offset`.
    ///
    /// # Panics
    /// If there are too few.
    pub fn read(&self, offset: usize, bytes: &mut [u8]) {
        // SAFETY: `at` checks the range, and the device is idle.
        unsafe { self.at(offset, bytes.len()).copy_to_nonoverlapping(bytes.as_mut_ptr(), bytes.len()) }
    }

    /// A copy of all bytes.
    pub fn to_vec(&self) -> Vec<u8> {
        let mut bytes = vec![0; self.len];
        self.read(0, &mut bytes);
        bytes
    }
}
