#[op_interface(verify = is_positive)]
pub trait Cost<'ir> {
    fn cost(self) -> u64 {
        1
    }

    fn cheapen(op: Id<Self::Def>, ir: &mut Ir<'_>);
}

#[op_interface]
impl<'ir> Cost<'ir> for AddRef<'ir> {
    fn cheapen(op: Id<Add>, ir: &mut Ir<'_>) {
        ir.set(op, Add::RHS, None);
    }
}
