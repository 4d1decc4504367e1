//! Functions and calls may lose parameters and results.

use opweave::interfaces::PrunableSignature;
use opweave::prelude::*;

use super::{CallRef, FuncRef};

#[op_interface]
impl<'ir> PrunableSignature<'ir> for FuncRef<'ir> {}

#[op_interface]
impl<'ir> PrunableSignature<'ir> for CallRef<'ir> {}
