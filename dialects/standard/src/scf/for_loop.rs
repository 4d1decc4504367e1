//! The counting loop.

use opweave::prelude::*;

use super::Yield;
use crate::interfaces::{LoopLike, LoopRange};
use crate::rules::expect_arguments;
use crate::syntax::{Results, parse_carried, print_assignments, print_body};

/// Runs its body for each value of a range, in order, and carries values from one iteration to the next.
///
/// ```mlir
/// func.func @sum(%zero: i32, %n: i32, %one: i32) -> i32 {
///   %0 = scf.for %i = %zero to %n step %one iter_args(%sum = %zero) -> (i32) : i32 {
///     %next = arith.addi %sum, %i : i32
///     scf.yield %next : i32
///   }
///   return %0 : i32
/// }
/// ```
#[derive(Op)]
#[op(name = "scf.for", traits(recursive_effects, allocation_scope), syntax, verify)]
pub struct For {
    /// The first value of the induction variable.
    #[operand(SignlessIntOrIndex)]
    pub lower: Value,
    /// What the variable stays below.
    #[operand(same_as = lower)]
    pub upper: Value,
    /// What is added to it after each iteration. It is positive.
    #[operand(same_as = lower)]
    pub step: Value,
    /// What the carried values begin as.
    #[operand]
    pub inits: Vec<Value>,
    /// Whether the variable and the bounds are compared as unsigned numbers.
    #[attr(unit, name = "unsignedCmp")]
    pub is_unsigned: bool,
    /// What the carried values end as.
    #[result]
    pub results: Vec<Type>,
    /// Takes the induction variable and the carried values, and yields the next ones.
    #[region(blocks = 1, terminator = Yield)]
    pub body: Region,
}

impl For {
    /// A loop whose body `fill` builds from the induction variable and the carried values. It gives the next
    /// carried values.
    pub fn build(
        b: &mut Builder<'_, '_>,
        [lower, upper, step]: [Value; 3],
        inits: Vec<Value>,
        fill: impl FnOnce(&mut Builder<'_, '_>, Value, &[Value]) -> Vec<Value>,
    ) -> Self {
        let types: Vec<_> = [lower].iter().chain(&inits).map(|&value| b.type_of(value)).collect();
        let body = b.build_region(&types, |b, arguments| {
            let values = fill(b, arguments[0], &arguments[1..]);
            b.insert(Yield { values });
        });
        Self { lower, upper, step, inits, is_unsigned: false, results: types[1..].to_vec(), body }
    }
}

impl<'ir> ForRef<'ir> {
    /// The induction variable.
    pub fn variable(self) -> Value {
        self.body().arguments().at(0)
    }

    /// The values that the induction variable takes.
    pub fn range(self) -> LoopRange {
        let [lower, upper, step] = [self.lower(), self.upper(), self.step()].map(Mixed::from);
        LoopRange { variable: self.variable(), lower, upper, step, is_unsigned: self.is_unsigned() }
    }

    /// The carried values, as the body sees them.
    pub fn carried(self) -> Values<'ir> {
        self.body().arguments().slice(1..)
    }
}

impl Verify for ForRef<'_> {
    fn verify(self) -> VerifyResult {
        self.expect_types("the initial values", self.inits(), "its results", self.results().types())
    }

    fn verify_regions(self) -> VerifyResult {
        expect_arguments(*self, self.body(), self.operands().slice(2..).types())
    }
}

#[op_interface]
impl<'ir> LoopLike<'ir> for ForRef<'ir> {
    fn ranges(self) -> Vec<LoopRange> {
        vec![self.range()]
    }

    fn initial_values(self) -> Values<'ir> {
        self.inits()
    }
}

impl OpSyntax for For {
    fn parse(p: &mut OpParser<'_, '_>) -> ParseResult {
        if p.eat("unsigned") {
            p.field(Self::IS_UNSIGNED)?;
        }
        let mut variable = p.argument(Type::INDEX)?;
        for (token, field) in [("=", Self::LOWER), ("to", Self::UPPER), ("step", Self::STEP)] {
            p.expect(token)?;
            p.operand(field)?;
        }
        let mut arguments = parse_carried(p, "iter_args", [Self::INITS.into(), Self::RESULTS.into()])?;
        if p.eat(":") {
            variable.ty = p.ty()?;
        }
        p.push_type(Self::LOWER, variable.ty);
        arguments.insert(0, variable);
        p.region(Self::BODY, &arguments)?;
        p.attr_dict()
    }

    fn print(op: ForRef<'_>, p: &mut Printer<'_>) {
        p.text(if op.is_unsigned() { " unsigned " } else { " " }).values(op.body().arguments().first());
        p.text(" = ").value(op.lower()).text(" to ").value(op.upper()).text(" step ").value(op.step());
        print_assignments(p, " iter_args", op.carried(), op.inits());
        Results { results: Self::RESULTS.into() }.print(p, *op);
        if op.type_of(op.lower()) != Type::INDEX {
            p.text("  : ").ty(op.type_of(op.lower()));
        }
        print_body(p, *op, op.body());
        p.attr_dict(*op, &[Self::IS_UNSIGNED.into()]);
    }
}
