//! Finding a device, owning its objects and running commands on it.

use std::cell::Cell;
use std::marker::PhantomData;

use ash::vk;

use crate::features::{Features, LATEST};
use crate::{Error, Result};

/// The best Vulkan device of the machine.
pub struct Device {
    pub(crate) raw: ash::Device,
    pub(crate) features: Features,
    properties: vk::PhysicalDeviceProperties,
    memory: vk::PhysicalDeviceMemoryProperties,
    family: u32,
    _instance: Instance,
    _not_sync: PhantomData<Cell<()>>,
}

struct Instance {
    raw: ash::Instance,
    _library: ash::Entry,
}

/// A handle that is destroyed when it is dropped.
pub(crate) struct Owned<'d, H: Copy> {
    pub(crate) handle: H,
    pub(crate) device: &'d Device,
    destroy: Destroy<H>,
}

type Destroy<H> = unsafe fn(&ash::Device, H, Option<&vk::AllocationCallbacks<'_>>);

impl<H: Copy> Drop for Owned<'_, H> {
    fn drop(&mut self) {
        // SAFETY: this is the only owner, and the device is idle.
        unsafe { (self.destroy)(&self.device.raw, self.handle, None) }
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: its objects borrow it, so they are gone.
        unsafe { self.raw.destroy_device(None) }
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: the device that owns it has been destroyed.
        unsafe { self.raw.destroy_instance(None) }
    }
}

impl Instance {
    fn load() -> Result<Self> {
        let application = vk::ApplicationInfo::default().api_version(LATEST);
        let info = vk::InstanceCreateInfo::default().application_info(&application);
        // SAFETY: the library is the system's loader, and stays loaded as long as the instance lives.
        unsafe {
            let library = ash::Entry::load().map_err(|why| Error::NoDriver(why.to_string()))?;
            let raw =
                library.create_instance(&info, None).map_err(|why| Error::NoDriver(format!("{why:?}")))?;
            Ok(Self { raw, _library: library })
        }
    }

    /// A GPU if there is one, with a family of queues that computes and, if possible, draws.
    fn best_device(&self) -> Result<(vk::PhysicalDevice, vk::PhysicalDeviceProperties, u32)> {
        use vk::{PhysicalDeviceType as Kind, QueueFlags as Queue};
        // SAFETY: these calls only read.
        let devices = unsafe { self.raw.enumerate_physical_devices() }.unwrap_or_default();
        let usable = devices.into_iter().filter_map(|device| {
            // SAFETY: likewise.
            let (properties, families) = unsafe {
                let families = self.raw.get_physical_device_queue_family_properties(device);
                (self.raw.get_physical_device_properties(device), families)
            };
            let having = |flags| families.iter().position(|family| family.queue_flags.contains(flags));
            let family = having(Queue::COMPUTE | Queue::GRAPHICS).or_else(|| having(Queue::COMPUTE))?;
            (properties.api_version >= vk::API_VERSION_1_1).then_some((device, properties, family as u32))
        });
        let order = [Kind::DISCRETE_GPU, Kind::INTEGRATED_GPU, Kind::VIRTUAL_GPU, Kind::OTHER, Kind::CPU];
        usable
            .min_by_key(|(_, properties, _)| order.iter().position(|&kind| kind == properties.device_type))
            .ok_or_else(|| Error::NoDriver("no device computes with Vulkan 1.1".into()))
    }
}

impl Device {
    /// Opens a GPU if there is one, and otherwise a driver for the CPU. All its features are turned on, among them
    /// the one that keeps accesses within their buffers.
    pub fn open() -> Result<Self> {
        let instance = Instance::load()?;
        let (physical, properties, family) = instance.best_device()?;
        let queues =
            [vk::DeviceQueueCreateInfo::default().queue_family_index(family).queue_priorities(&[1.0])];
        // SAFETY: this call only reads.
        let memory = unsafe { instance.raw.get_physical_device_memory_properties(physical) };
        let (raw, features) = Features::open(&instance.raw, physical, properties.api_version, &queues)?;
        let device =
            Self { raw, features, properties, memory, family, _instance: instance, _not_sync: PhantomData };
        match device.features.core.robust_buffer_access {
            vk::FALSE => Err(Error::Unsupported("robust buffer access".into())),
            _ => Ok(device),
        }
    }

    /// What the driver calls it.
    pub fn name(&self) -> String {
        self.properties.device_name_as_c_str().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Whether it is no GPU, but a driver such as lavapipe.
    pub fn is_cpu(&self) -> bool {
        self.properties.device_type == vk::PhysicalDeviceType::CPU
    }

    /// How large things may be on it.
    pub fn limits(&self) -> &vk::PhysicalDeviceLimits {
        &self.properties.limits
    }

    pub(crate) fn own<H: Copy>(&self, handle: H, destroy: Destroy<H>) -> Owned<'_, H> {
        Owned { handle, device: self, destroy }
    }

    /// Memory with the properties `needed`.
    pub(crate) fn allocate(
        &self,
        requirements: vk::MemoryRequirements,
        needed: vk::MemoryPropertyFlags,
    ) -> Result<Owned<'_, vk::DeviceMemory>> {
        let mut kinds = (0..).zip(self.memory.memory_types_as_slice());
        let (index, _) = kinds
            .find(|(index, kind)| {
                requirements.memory_type_bits >> index & 1 == 1 && kind.property_flags.contains(needed)
            })
            .ok_or_else(|| Error::Unsupported(format!("memory that is {needed:?}")))?;
        let info =
            vk::MemoryAllocateInfo::default().allocation_size(requirements.size).memory_type_index(index);
        // SAFETY: the kind of memory is one of the device's.
        Ok(self.own(unsafe { self.raw.allocate_memory(&info, None) }?, ash::Device::free_memory))
    }

    /// Loads a binary, unless it declares what the device lacks.
    pub(crate) fn shader(&self, words: &[u32]) -> Result<Owned<'_, vk::ShaderModule>> {
        self.check_declarations(words)?;
        let info = vk::ShaderModuleCreateInfo::default().code(words);
        // SAFETY: the caller answers for the binary.
        Ok(self
            .own(unsafe { self.raw.create_shader_module(&info, None) }?, ash::Device::destroy_shader_module))
    }

    /// Runs the commands that `record` writes, and waits until the host and later commands can see all they did.
    pub(crate) fn submit(&self, record: impl FnOnce(vk::CommandBuffer)) -> Result<()> {
        use vk::{AccessFlags as Access, PipelineStageFlags as Stage};
        let raw = &self.raw;
        let barrier = vk::MemoryBarrier::default()
            .src_access_mask(Access::MEMORY_WRITE)
            .dst_access_mask(Access::MEMORY_READ | Access::MEMORY_WRITE | Access::HOST_READ);
        // SAFETY: the pool is this call's own, and outlives the wait.
        unsafe {
            let info = vk::CommandPoolCreateInfo::default().queue_family_index(self.family);
            let pool = self.own(raw.create_command_pool(&info, None)?, ash::Device::destroy_command_pool);
            let info =
                vk::CommandBufferAllocateInfo::default().command_pool(pool.handle).command_buffer_count(1);
            let commands = raw.allocate_command_buffers(&info)?[0];
            raw.begin_command_buffer(commands, &vk::CommandBufferBeginInfo::default())?;
            record(commands);
            let (before, after) = (Stage::ALL_COMMANDS, Stage::ALL_COMMANDS | Stage::HOST);
            raw.cmd_pipeline_barrier(commands, before, after, Default::default(), &[barrier], &[], &[]);
            raw.end_command_buffer(commands)?;
            let queue = raw.get_device_queue(self.family, 0);
            raw.queue_submit(
                queue,
                &[vk::SubmitInfo::default().command_buffers(&[commands])],
                vk::Fence::null(),
            )?;
            Ok(raw.queue_wait_idle(queue)?)
        }
    }
}
