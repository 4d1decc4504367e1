//! The loop that runs for as long as a condition holds.

use opweave::prelude::*;
use opweave::text::RegionStyle;

use super::Yield;
use crate::interfaces::LoopLike;
use crate::rules::expect_terminator;
use crate::syntax::{parse_assignments, print_assignments, type_assignments};

/// Runs two regions in turn, until the first ends with a false condition.
///
/// ```mlir
/// func.func @halve(%start: i32, %limit: i32, %one: i32) -> i32 {
///   %0 = scf.while (%x = %start) : (i32) -> i32 {
///     %more = arith.cmpi ugt, %x, %limit : i32
///     scf.condition(%more) %x : i32
///   } do {
///   ^bb0(%y: i32):
///     %half = arith.shrui %y, %one : i32
///     scf.yield %half : i32
///   }
///   return %0 : i32
/// }
/// ```
#[derive(Op)]
#[op(name = "scf.while", traits(recursive_effects, single_block), syntax, verify)]
pub struct While {
    /// What the first region takes the first time.
    #[operand]
    pub inits: Vec<Value>,
    /// What the false condition passes.
    #[result]
    pub results: Vec<Type>,
    /// Ends in a [`Condition`].
    #[region(blocks = 1)]
    pub before: Region,
    /// Takes what a true condition passes, and yields what the first region takes next.
    #[region(blocks = 1)]
    pub after: Region,
}

impl<'ir> WhileRef<'ir> {
    /// The end of the first region. A valid loop has one.
    pub fn condition(self) -> Option<ConditionRef<'ir>> {
        self.before().entry()?.last_op()?.cast()
    }
}

impl Verify for WhileRef<'_> {
    fn verify(self) -> VerifyResult {
        expect_terminator::<Condition>(*self, self.before(), "its first region")?;
        expect_terminator::<Yield>(*self, self.after(), "its second region").map(drop)
    }
}

#[op_interface]
impl<'ir> LoopLike<'ir> for WhileRef<'ir> {
    fn initial_values(self) -> Values<'ir> {
        self.inits()
    }
}

impl OpSyntax for While {
    fn parse(p: &mut OpParser<'_, '_>) -> ParseResult {
        let mut arguments = if p.peek("(") { parse_assignments(p, Self::INITS.into())? } else { Vec::new() };
        p.expect(":")?;
        let inputs = p.list("(", ")", Parser::ty)?;
        p.expect("->")?;
        let results = p.result_types()?;
        p.push_types(Self::RESULTS, results);
        type_assignments(p, Self::INITS.into(), &mut arguments, &inputs)?;
        p.region(Self::BEFORE, &arguments)?;
        p.expect("do")?;
        p.field(Self::AFTER)?;
        p.attr_dict_with_keyword()
    }

    fn print(op: WhileRef<'_>, p: &mut Printer<'_>) {
        print_assignments(p, " ", op.before().arguments(), op.inits());
        p.text(" : ").function_type(op.inits().types(), op.results().types());
        p.text(" ").region(op.before(), RegionStyle::BODY).text(" do ").field(*op, Self::AFTER);
        p.attr_dict_with_keyword(*op, &[]);
    }
}

/// Ends the first region of an `scf.while`: the loop goes on if the condition is true.
///
/// ```mlir
/// scf.while : () -> () {
///   %false = arith.constant false
///   scf.condition(%false)
/// } do {
///   scf.yield
/// }
/// ```
#[derive(Op)]
#[op(
    name = "scf.condition",
    traits(pure, terminator),
    parent(While),
    format = "`(` $condition `)` attr-dict ($values^ `:` type($values))?"
)]
pub struct Condition {
    /// Whether the loop goes on.
    #[operand(I1)]
    pub condition: Value,
    /// The arguments of the second region, or else the results of the loop.
    #[operand]
    pub values: Vec<Value>,
}
