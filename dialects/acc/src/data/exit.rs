//! The data ops that come after their construct, and take the result of an entry op.

use opweave::prelude::*;

use super::syntax::{DeviceVariable, HostVariable};
use super::{DataAction, Transfer, TransferRef, rules};
use crate::{DataClause, Modifier, Variable};

/// The first of `clauses` is the default. Ops that copy back name the fields of the host's variable.
macro_rules! exit_ops {
    ($format:literal, $example:literal; $(
        $(#[$doc:meta])*
        $op:ident, $view:ident = $name:literal {
            clauses($default:ident $(, $clause:ident)*),
            $(modifiers($($modifier:ident),*),)?
            $(to($var:ident, $var_type:ident),)?
        }
    )*) => {$(
        $(#[$doc])*
        #[doc = concat!(
            "\n```mlir\n%a = memref.alloc() : memref<f32>\n%0 = acc.getdeviceptr varPtr(%a : memref<f32>) -> memref<f32>\n",
            $name, " accPtr(%0 : memref<f32>)", $example, "\n```"
        )]
        #[derive(Op)]
        #[op(name = $name, effects(read, write), verify, format = $format)]
        pub struct $op {
            /// The variable on the device.
            #[operand(Variable, effects(read))]
            pub acc_var: Value,
            $(
                /// The variable on the host.
                #[operand(same_as = acc_var, effects(write))]
                pub $var: Value,
                /// The type of its contents.
                #[attr(name = "varType")]
                pub $var_type: Type,
            )?
            /// Its section, its queue and its flags.
            #[group(default)]
            pub transfer: Transfer,
            /// The clause that it comes from.
            #[attr(name = "dataClause", default = DataClause::$default)]
            pub clause: DataClause,
        }

        impl Verify for $view<'_> {
            fn verify(self) -> VerifyResult {
                rules::check(*self, &[DataClause::$default $(, DataClause::$clause)*], &[$($(Modifier::$modifier),*)?])
            }
        }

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
                None $(.or(Some((self.$var(), self.$var_type()))))?
            }
        }
    )*};
}

exit_ops! {
    "custom<DeviceVariable>($acc_var, type($acc_var)) (`bounds` `(` $bounds^ `)`)? (`async` `` $asynchronous^)?
        `to` custom<HostVariable>($var, type($var), $var_type) attr-dict",
    " to varPtr(%a : memref<f32>)";

    /// Gives up a reference to the variable on the device. If it was the last, the value is copied to the host.
    Copyout, CopyoutRef = "acc.copyout" {
        clauses(Copyout, CopyoutZero, Copy, Reduction),
        modifiers(Zero, Always, Capture),
        to(var, var_type),
    }
    /// Copies the device's value to the variable on the host.
    UpdateHost, UpdateHostRef = "acc.update_host" {
        clauses(UpdateHost, UpdateSelf),
        to(var, var_type),
    }
}

exit_ops! {
    "custom<DeviceVariable>($acc_var, type($acc_var)) (`bounds` `(` $bounds^ `)`)? (`async` `` $asynchronous^)?
        attr-dict",
    "";

    /// Gives up a reference to the variable on the device, without copying its value.
    Delete, DeleteRef = "acc.delete" {
        clauses(Delete, Create, CreateZero, Copyin, CopyinReadonly, Present, NoCreate, DeclareDeviceResident, DeclareLink),
        modifiers(Zero, Readonly, Always, Capture),
    }
    /// Undoes an `acc.attach`.
    Detach, DetachRef = "acc.detach" {
        clauses(Detach, Attach),
    }
}
