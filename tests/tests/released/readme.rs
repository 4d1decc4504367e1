//! The example of the README.

use opweave::prelude::*;

static DIALECT: Dialect = Dialect::new("calc");

/// An integer.
#[derive(Op)]
#[op(name = "calc.number", traits(pure), format = "$value attr-dict")]
struct Number {
    #[attr]
    value: i64,
    #[result(I64, default)]
    result: Inferred,
}

/// Adds some values and subtracts others. The derive keeps the two lists apart.
#[derive(Op)]
#[op(name = "calc.sum", traits(pure), format = "`[` $plus `]` (`minus` `[` $minus^ `]`)? attr-dict")]
struct Sum {
    #[operand(I64, min = 1)]
    plus: Vec<Value>,
    #[operand(I64)]
    minus: Vec<Value>,
    #[result(I64, default)]
    result: Inferred,
}

/// What running an op costs.
#[op_interface]
trait Cost<'ir> {
    fn cycles(self) -> usize;
}

#[op_interface]
impl<'ir> Cost<'ir> for SumRef<'ir> {
    fn cycles(self) -> usize {
        self.plus().len() + self.minus().len() - 1
    }
}

#[test]
fn main() -> Result<(), Diagnostics> {
    let ctx = Context::new(&[&DIALECT]);
    let mut ir = Ir::new(&ctx);
    let mut b = ir.builder();
    let seven = b.emit(Number::new(7));
    let sum = b.insert(Sum::new(vec![seven, seven], vec![]));
    ir.set(sum, Sum::MINUS, vec![seven]);
    ir.verify()?;

    let text = ir.to_string();
    assert!(text.contains("%1 = calc.sum[%0, %0] minus[%0]"));
    let again = Ir::parse(&ctx, &text)?;
    let costs = again.root().walk().filter_map(|op| op.cast::<CostRef>());
    assert_eq!(costs.map(|op| op.cycles()).sum::<usize>(), 2);
    println!("{again}");
    Ok(())
}
