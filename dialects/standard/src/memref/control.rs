//! Where control goes in a scope, and which ops are safe to run early.

use opweave::interfaces::{Edge, GlobalAddress, Known, RegionBranch, Speculation};
use opweave::prelude::*;

use super::variables::element_number;
use super::{Alloca, AllocaScopeRef, CastRef, DimOpRef, GetGlobal, GetGlobalRef, LoadRef};

#[op_interface]
impl<'ir> RegionBranch<'ir> for AllocaScopeRef<'ir> {
    fn report_entries(self, _: Known<'_>, report: &mut dyn FnMut(Edge<'ir>)) {
        report(Edge::enter(*self, self.body()));
    }

    fn is_resizable(self) -> bool {
        true
    }
}

#[op_interface]
impl<'ir> GlobalAddress<'ir> for GetGlobalRef<'ir> {
    fn global_name(self) -> Name {
        self.global()
    }
}

/// Any other memory may have been freed, or be smaller than a cast has claimed.
#[op_interface]
impl<'ir> Speculation<'ir> for LoadRef<'ir> {
    fn is_safe_anywhere(self) -> bool {
        let source = self.ir().value(self.memref()).defining_op();
        source.is_some_and(|source| source.is::<Alloca>() || source.is::<GetGlobal>())
            && element_number(*self, self.memref(), self.indices()).is_some()
    }
}

#[op_interface]
impl<'ir> Speculation<'ir> for DimOpRef<'ir> {
    fn is_safe_anywhere(self) -> bool {
        let rank = self.type_of(self.source()).dims(self.ctx()).map_or(0, <[Dim]>::len);
        self.int_of(self.index()).is_some_and(|index| (0..rank as i64).contains(&index))
    }
}

/// A memref of unknown rank is read through a pointer, as far as the rank of the result says.
#[op_interface]
impl<'ir> Speculation<'ir> for CastRef<'ir> {
    fn is_safe_anywhere(self) -> bool {
        self.operands().types().chain(self.results().types()).all(|ty| ty.dims(self.ctx()).is_some())
    }
}
