//! The data ops that come before their construct, and give it the variable on the device.

use opweave::prelude::*;

use super::syntax::HostVariable;
use super::{DataAction, Transfer, TransferRef, rules};
use crate::{
    DataClause, FirstprivateRecipeRef, Modifier, Pointer, PrivateRecipeRef, ReductionRecipeRef, Variable,
};

/// The first of `clauses` is the default. `op`, `host` and `device` hold options for the op, its operand and its
/// result.
macro_rules! entry_ops {
    ($(
        $(#[$doc:meta])*
        $op:ident, $view:ident = $name:literal {
            clauses($default:ident $(, $clause:ident)*),
            $(modifiers($($modifier:ident),*),)?
            op($($op_option:tt)*), host($($host_option:tt)*), device($device:ty $(, $($device_option:tt)*)?),
            $(recipe($recipe:ident, $example:literal),)?
        }
    )*) => {$(
        $(#[$doc])*
        #[doc = concat!(
            "\n```mlir\n", $($example, "\n",)? "%a = memref.alloc() : memref<f32>\n%0 = ", $name,
            " varPtr(%a : memref<f32>) ", $(entry_ops!(@recipe $recipe),)? "-> memref<f32> {name = \"a\"}\n```"
        )]
        #[derive(Op)]
        #[op(
            name = $name,
            $($op_option)*,
            verify,
            format = "custom<HostVariable>($var, type($var), $var_type)
                oilist(
                    `varPtrPtr` `(` $var_ptr_ptr `:` type($var_ptr_ptr) `)`
                  | `bounds` `(` $bounds `)`
                  | `async` `` $asynchronous
                  | `recipe` `(` $recipe `)`
                ) `->` type($acc_var) attr-dict"
        )]
        pub struct $op {
            /// The variable on the host.
            #[operand(Variable, $($host_option)*)]
            pub var: Value,
            /// The type of its contents.
            #[attr(name = "varType")]
            pub var_type: Type,
            /// Where a structure holds the variable's address, which is then attached.
            #[operand(Pointer, default)]
            pub var_ptr_ptr: Option<Value>,
            /// Its section, its queue and its flags.
            #[group(default)]
            pub transfer: Transfer,
            /// The clause that it comes from.
            #[attr(name = "dataClause", default = DataClause::$default)]
            pub clause: DataClause,
            /// How to make a private copy.
            #[attr(default)]
            pub recipe: Option<SymbolRef>,
            /// The variable on the device.
            #[result(Variable $(, $($device_option)*)?)]
            pub acc_var: $device,
        }

        impl Verify for $view<'_> {
            fn verify(self) -> VerifyResult {
                rules::check(*self, &[DataClause::$default $(, DataClause::$clause)*], &[$($(Modifier::$modifier),*)?])
            }
        }

        $(#[op_interface]
        impl<'ir> SymbolUser<'ir> for $view<'ir> {
            fn verify_symbols(self, symbols: &mut SymbolTables) -> VerifyResult {
                rules::check_recipe::<$recipe<'_>>(*self, self.var(), self.recipe(), symbols)
            }
        })?

        #[op_interface]
        impl<'ir> DataAction<'ir> for $view<'ir> {
            fn source_clause(self) -> DataClause {
                self.clause()
            }

            fn details(self) -> TransferRef<'ir> {
                self.transfer()
            }

            fn device_variable(self) -> Value {
                self.acc_var()
            }

            fn host_variable(self) -> Option<(Value, Type)> {
                Some((self.var(), self.var_type()))
            }
        }
    )*};
    (@recipe $recipe:ident) => {
        "recipe(@recipe) "
    };
}

// An op that writes memory besides its variables updates the runtime's reference counters. One that only reads
// asks which device is current, or what is present on it.
entry_ops! {
    /// Makes the variable present on the device. If it was not, the host's value is copied there.
    Copyin, CopyinRef = "acc.copyin" {
        clauses(Copyin, CopyinReadonly, Copy, Reduction),
        modifiers(Readonly, Always, Capture),
        op(effects(read, write)), host(effects(read)), device(Inferred, same_as = var, effects(write)),
    }
    /// Makes the variable present on the device, without copying its value.
    Create, CreateRef = "acc.create" {
        clauses(Create, CreateZero, Copyout, CopyoutZero),
        modifiers(Zero, Always, Capture),
        op(effects(read, write)), host(), device(Inferred, same_as = var, effects(write)),
    }
    /// Demands that the variable is present on the device, and keeps it there.
    Present, PresentRef = "acc.present" {
        clauses(Present),
        op(effects(read, write)), host(), device(Inferred, same_as = var),
    }
    /// Gives the variable on the device if it is present, and otherwise the one on the host.
    NoCreate, NoCreateRef = "acc.nocreate" {
        clauses(NoCreate),
        op(effects(read, write)), host(), device(Inferred, same_as = var),
    }
    /// Makes the device's copy of a pointer point to the device's copy of its target.
    Attach, AttachRef = "acc.attach" {
        clauses(Attach),
        op(effects(read, write)), host(effects(read)), device(Inferred, same_as = var),
    }
    /// Says that the operand is an address on the device already.
    DevicePtr, DevicePtrRef = "acc.deviceptr" {
        clauses(Deviceptr),
        op(effects(read)), host(), device(Inferred, same_as = var),
    }
    /// Looks up the variable on the device, for an exit op that has no entry op. It takes any clause and modifier.
    GetDevicePtr, GetDevicePtrRef = "acc.getdeviceptr" {
        clauses(Getdeviceptr),
        op(effects(read)), host(), device(Type),
    }
    /// Copies the host's value to the variable on the device.
    UpdateDevice, UpdateDeviceRef = "acc.update_device" {
        clauses(UpdateDevice),
        op(effects(read)), host(effects(read)), device(Inferred, same_as = var, effects(write)),
    }
    /// Gives the variable's address on the device to the host code in an `acc.host_data`.
    UseDevice, UseDeviceRef = "acc.use_device" {
        clauses(UseDevice),
        op(effects(read)), host(), device(Inferred, same_as = var),
    }
    /// Says that the variable needs memory only on the device.
    DeclareDeviceResident, DeclareDeviceResidentRef = "acc.declare_device_resident" {
        clauses(DeclareDeviceResident),
        op(effects(read, write)), host(effects(read)), device(Inferred, same_as = var),
    }
    /// Says that the device holds only a link to a global, until a data clause brings the global there.
    DeclareLink, DeclareLinkRef = "acc.declare_link" {
        clauses(DeclareLink),
        op(effects(read, write)), host(effects(read)), device(Inferred, same_as = var),
    }
    /// Asks to keep the variable in the nearest cache during a loop.
    Cache, CacheRef = "acc.cache" {
        clauses(Cache, CacheReadonly),
        modifiers(Readonly),
        op(traits(pure)), host(), device(Inferred, same_as = var),
    }
    /// Gives each thread of a construct a variable of its own, without a value.
    Private, PrivateRef = "acc.private" {
        clauses(Private),
        op(effects(read)), host(), device(Type, effects(write)),
        recipe(PrivateRecipeRef, "acc.private.recipe @recipe : memref<f32> init {
^bb0(%host: memref<f32>):
  %new = memref.alloca() : memref<f32>
  acc.yield %new : memref<f32>
}"),
    }
    /// Gives each thread of a construct a variable of its own, which begins with the outer value.
    Firstprivate, FirstprivateRef = "acc.firstprivate" {
        clauses(Firstprivate),
        op(effects(read)), host(effects(read)), device(Type, effects(write)),
        recipe(FirstprivateRecipeRef, "acc.firstprivate.recipe @recipe : memref<f32> init {
^bb0(%host: memref<f32>):
  %new = memref.alloca() : memref<f32>
  acc.yield %new : memref<f32>
} copy {
^bb0(%from: memref<f32>, %to: memref<f32>):
  memref.copy %from, %to : memref<f32> to memref<f32>
  acc.terminator
}"),
    }
    /// Brings to the device the value that `firstprivate` copies begin with.
    FirstprivateMap, FirstprivateMapRef = "acc.firstprivate_map" {
        clauses(Firstprivate),
        op(effects(read)), host(effects(read)), device(Type, effects(write)),
    }
    /// Gives each thread of a construct a variable of its own. At the end all are combined into the outer one.
    Reduction, ReductionRef = "acc.reduction" {
        clauses(Reduction),
        op(effects(read)), host(effects(read)), device(Type, effects(write)),
        recipe(ReductionRecipeRef, "acc.reduction.recipe @recipe : memref<f32> reduction_operator <none> init {
^bb0(%host: memref<f32>):
  %new = memref.alloca() : memref<f32>
  acc.yield %new : memref<f32>
} combiner {
^bb0(%kept: memref<f32>, %dropped: memref<f32>):
  acc.yield %kept : memref<f32>
}"),
    }
}
