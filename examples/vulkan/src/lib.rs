//! Just enough Vulkan to run a compute or fragment shader and read what it wrote.
//!
//! Every call of the driver is `unsafe`. Three rules make them right:
//!
//! - An object borrows its [`Device`] and destroys its handle when it is dropped, so no handle dangles.
//! - Each submission is waited for, so nothing is in use on the device between two calls.
//! - No type is `Sync`, so no two threads share a queue or a pool.
//!
//! The rest is up to the caller, since Vulkan checks nothing: a shader must be valid SPIR-V, and get the resources
//! that it declares. That is why this crate is not published.

mod binary;
mod buffer;
mod device;
mod draw;
mod features;
mod image;
mod kernel;
mod resources;
mod validate;

use std::fmt;

pub use ash::vk;
pub use buffer::Buffer;
pub use device::Device;
pub use image::{Image, ImageShape, Sampler};
pub use kernel::Kernel;
pub use resources::Resource;
pub use validate::validate;

/// Why something could not be run.
#[derive(Debug)]
pub enum Error {
    /// There is no loader, no driver or no suitable device, for this reason.
    NoDriver(String),
    /// The device lacks this.
    Unsupported(String),
    /// A call of the driver failed.
    Driver(vk::Result),
}

/// A value, or why something could not be run.
pub type Result<T> = std::result::Result<T, Error>;

impl From<vk::Result> for Error {
    fn from(code: vk::Result) -> Self {
        Self::Driver(code)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoDriver(why) => write!(
                f,
                "found no Vulkan driver ({why}): install the one for your GPU, or lavapipe, which runs on the CPU \
                 (on Debian and Ubuntu: `apt-get install libvulkan1 mesa-vulkan-drivers`)"
            ),
            Self::Unsupported(what) => write!(f, "the Vulkan device does not support {what}"),
            Self::Driver(code) => write!(f, "the Vulkan driver failed with {code:?}"),
        }
    }
}

impl std::error::Error for Error {}
