//! How a host gets memory on a device, and moves data to and from it.

use opweave::constraints::catalog::UnrankedMemRef;
use opweave::prelude::*;
use opweave_standard::memref::check_allocation;

use crate::asynchronous::{Async, async_ops};
use crate::example;

async_ops! {
    /// Allocates memory on the device, which lives until it is freed.
    #[doc = example!("%n: index, %t: !gpu.async.token", "%memref, %asyncToken = gpu.alloc async [%t] (%n) : memref<?x8xf32>")]
    #[op(name = "gpu.alloc", verify)]
    #[op(format = "custom<Async>(type($token), $dependencies) (` ` `host_shared` $host_shared^)? ` `
        `(` $sizes `)` (`` `[` $symbols^ `]`)? attr-dict `:` type($memref)")]
    Alloc(AllocRef) {
        #[operand(Index)] sizes: Vec<Value>, "The size of each dynamic dimension.";
        #[operand(Index, default)] symbols: Vec<Value>, "The value of each symbol of the layout.";
        #[attr(unit, name = "hostShared")] host_shared: bool, "Whether the host can read and write it too.";
    } -> {
        #[result(RankedMemRef, name = "memref", effects(allocate))] memref: Type, "The new memory.";
    }

    /// Frees what `gpu.alloc` gave.
    #[doc = example!("%m: memref<8xf32>", "gpu.dealloc %m : memref<8xf32>")]
    #[op(name = "gpu.dealloc")]
    #[op(format = "custom<Async>(type($token), $dependencies) $memref attr-dict `:` type($memref)")]
    Dealloc(DeallocRef) {
        #[operand(RankedMemRef, effects(free))] memref: Value, "The memory.";
    }

    /// Copies all elements of a memref to another. Each may be on the host or on a device.
    #[doc = example!("%to: memref<8xf32, 1>, %from: memref<?xf32>", "gpu.memcpy %to, %from : memref<8xf32, 1>, memref<?xf32>")]
    #[op(name = "gpu.memcpy", verify)]
    #[op(format = "custom<Async>(type($token), $dependencies) $target `,` $source
        `:` type($target) `,` type($source) attr-dict")]
    Memcpy(MemcpyRef) {
        #[operand(RankedMemRef, effects(write))] target: Value, "Where the elements go.";
        #[operand(RankedMemRef, effects(read))] source: Value, "Where they come from.";
    }

    /// Sets all elements of a memref to one value.
    #[doc = example!("%m: memref<8xf32>, %x: f32", "gpu.memset %m, %x : memref<8xf32>, f32")]
    #[op(name = "gpu.memset", verify)]
    #[op(format = "custom<Async>(type($token), $dependencies) $target `,` $value
        `:` type($target) `,` type($value) attr-dict")]
    Memset(MemsetRef) {
        #[operand(RankedMemRef, effects(write))] target: Value, "The memory.";
        #[operand] value: Value, "What each element becomes.";
    }
}

impl Verify for AllocRef<'_> {
    fn verify(self) -> VerifyResult {
        check_allocation(*self, self.sizes().len(), self.symbols().len())
    }
}

impl Verify for MemcpyRef<'_> {
    fn verify(self) -> VerifyResult {
        let (ctx, to, from) = (self.ctx(), self.type_of(self.target()), self.type_of(self.source()));
        ensure!(
            self,
            to.element(ctx) == from.element(ctx) && to.has_compatible_shape(ctx, from),
            "needs `{}` and `{}` to agree in shape and element type",
            self.show(to),
            self.show(from)
        );
        Ok(())
    }
}

impl Verify for MemsetRef<'_> {
    fn verify(self) -> VerifyResult {
        let (ctx, memref, value) = (self.ctx(), self.type_of(self.target()), self.type_of(self.value()));
        ensure!(
            self,
            [value, value.element(ctx)].contains(&memref.element(ctx)),
            "cannot fill `{}` with `{}`",
            self.show(memref),
            self.show(value)
        );
        Ok(())
    }
}

macro_rules! registrations {
    ($($(#[$doc:meta])* $op:ident = $name:literal;)*) => {$(
        $(#[$doc])*
        #[doc = example!("%m: memref<*xf32>", concat!($name, " %m : memref<*xf32>"))]
        #[derive(Op)]
        #[op(name = $name, format = "$memref attr-dict `:` type($memref)")]
        pub struct $op {
            /// The host's memory.
            #[operand(UnrankedMemRef)]
            pub memref: Value,
        }
    )*};
}

registrations! {
    /// Lets kernels read and write memory of the host.
    HostRegister = "gpu.host_register";
    /// Undoes a `gpu.host_register`.
    HostUnregister = "gpu.host_unregister";
}

/// Chooses the device for the ops that follow.
#[doc = example!("%device: i32", "gpu.set_default_device %device")]
#[derive(Op)]
#[op(name = "gpu.set_default_device", effects(write), format = "attr-dict $device")]
pub struct SetDefaultDevice {
    /// Its number.
    #[operand(I32)]
    pub device: Value,
}
