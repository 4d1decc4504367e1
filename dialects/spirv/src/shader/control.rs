//! Structured control flow with early exits, which `scf` does not have.
//!
//! A jump may leave only the ops of this file. They declare no effects, so no pass moves or drops one.

use opweave::prelude::*;
use opweave::text::AttrSyntax;
use opweave::text::RegionStyle;
use opweave::transforms::InlineRule;
use opweave_standard::func::FuncRef;

fn regions_end_in_jumps(op: OpRef<'_>) -> VerifyResult {
    for last in op.regions().iter().filter_map(|region| region.entry()?.terminator()) {
        ensure!(
            op,
            last.name().starts_with(b"shader."),
            "cannot have a region that ends in `{}`",
            last.name()
        );
    }
    Ok(())
}

/// Runs one of two regions. Unlike in `scf.if`, they may end in a jump.
///
/// ```mlir
/// func.func @f(%done: i1) {
///   shader.if %done {
///     shader.return
///   }
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "shader.if",
    traits(no_region_arguments),
    checks(regions_end_in_jumps),
    format = "$condition $then_region (`else` $else_region^)? attr-dict"
)]
pub struct If {
    /// Which to run.
    #[operand(I1)]
    pub condition: Value,
    /// Runs if it is true.
    #[region(blocks = 1)]
    pub then_region: Region,
    /// Runs if it is false. It may have no block.
    #[region(max_blocks = 1)]
    pub else_region: Region,
}

/// Runs its body and then its continuing region, again and again until something breaks or returns.
///
/// ```mlir
/// func.func @f(%done: i1) {
///   shader.loop {
///     shader.continue
///   } continuing {
///     shader.break_if %done
///   }
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "shader.loop",
    traits(no_region_arguments),
    checks(regions_end_in_jumps),
    format = "$body (`continuing` $continuing^)? attr-dict"
)]
pub struct Loop {
    /// What runs first.
    #[region(blocks = 1)]
    pub body: Region,
    /// What runs after the body yields or continues. It may have no block, and only `shader.break_if` leaves it.
    #[region(max_blocks = 1)]
    pub continuing: Region,
}

/// Runs the region that lists a number, or else the default one. No region falls into the next.
///
/// ```mlir
/// func.func @f(%x: i32) {
///   shader.switch %x default {
///     shader.yield
///   } case [1, 2] {
///     shader.return
///   }
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "shader.switch",
    traits(no_region_arguments),
    checks(regions_end_in_jumps),
    verify,
    format = "$selector `default` $default_region `` custom<Cases>($cases, $case_regions) attr-dict"
)]
pub struct Switch {
    /// The number.
    #[operand(I32)]
    pub selector: Value,
    /// The numbers of each case.
    #[attr]
    pub cases: ArrayOf<Vec<i32>>,
    /// Runs if no case lists it.
    #[region(blocks = 1)]
    pub default_region: Region,
    /// One for each case.
    #[region(blocks = 1)]
    pub case_regions: Vec<Region>,
}

impl Verify for SwitchRef<'_> {
    fn verify(self) -> VerifyResult {
        ensure!(self, self.cases().len() == self.case_regions().len(), "needs one region for each case");
        let mut seen = foldhash::HashSet::default();
        for numbers in self.cases().iter() {
            ensure!(self, !numbers.is_empty(), "needs a number in each case");
            for number in numbers {
                ensure!(self, seen.insert(number), "lists {number} twice");
            }
        }
        Ok(())
    }
}

/// `case [1, 2] {...}`, any number of times.
#[derive(Directive)]
struct Cases {
    numbers: AttrField<ArrayOf<Vec<i32>>>,
    regions: RegionField<Vec<Region>>,
}

impl DirectiveSyntax for Cases {
    fn parse(&self, p: &mut OpParser<'_, '_>) -> ParseResult {
        let mut lists = Vec::new();
        while p.eat("case") {
            lists.push(<Vec<i32> as AttrSyntax>::parse(p)?);
            p.region(self.regions, &[])?;
        }
        p.set_attr(self.numbers, Attr::array(p.ctx(), lists));
        Ok(())
    }

    fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>) {
        for (&numbers, region) in op.get(self.numbers).attrs().iter().zip(op.get(self.regions)) {
            <Vec<i32> as AttrSyntax>::print(p.text(" case "), numbers);
            p.text(" ").region(region, RegionStyle::FULL);
        }
    }
}

/// The nearest op around `jump` for which `is_target` holds. The jump must be able to leave all in between.
fn target<'ir>(
    jump: OpRef<'ir>,
    what: &str,
    is_target: fn(OpRef<'ir>) -> bool,
) -> Result<OpRef<'ir>, Diagnostic> {
    for (inner, outer) in jump.ancestors().zip(jump.ancestors().skip(1)) {
        let is_continuing = |outer: LoopRef<'_>| outer.continuing().entry() == inner.block();
        ensure!(
            jump,
            !outer.cast().is_some_and(is_continuing),
            "cannot leave the continuing region of a loop"
        );
        if is_target(outer) {
            return Ok(outer);
        }
        if outer.has(Traits::ISOLATED) {
            break;
        }
        let can_be_left = outer.is::<If>() || outer.is::<Loop>() || outer.is::<Switch>();
        ensure!(jump, can_be_left, "cannot leave `{}`", outer.name());
    }
    Err(jump.error(format_args!("must be inside {what}")))
}

/// Goes on after a `shader.if` or `shader.switch`, or to the next region of a `shader.loop`.
///
/// ```mlir
/// %true = arith.constant true
/// shader.if %true {
///   shader.yield
/// }
/// ```
#[derive(Op, Default)]
#[op(name = "shader.yield", traits(terminator), parent(If, Loop, Switch), format = "attr-dict")]
pub struct Yield {}

/// Goes on after the nearest `shader.loop` or `shader.switch`.
///
/// ```mlir
/// shader.loop {
///   shader.break
/// }
/// ```
#[derive(Op, Default)]
#[op(name = "shader.break", traits(terminator), verify, format = "attr-dict")]
pub struct Break {}

impl Verify for BreakRef<'_> {
    fn verify(self) -> VerifyResult {
        target(*self, "a `shader.loop` or `shader.switch`", |op| op.is::<Loop>() || op.is::<Switch>())
            .map(drop)
    }
}

/// Goes to the continuing region of the nearest `shader.loop`.
///
/// ```mlir
/// shader.loop {
///   shader.continue
/// }
/// ```
#[derive(Op, Default)]
#[op(name = "shader.continue", traits(terminator), verify, format = "attr-dict")]
pub struct Continue {}

impl Verify for ContinueRef<'_> {
    fn verify(self) -> VerifyResult {
        target(*self, "a `shader.loop`", OpRef::is::<Loop>).map(drop)
    }
}

/// Ends the continuing region of a loop, and the loop too if a condition holds.
///
/// ```mlir
/// %true = arith.constant true
/// shader.loop {
///   shader.yield
/// } continuing {
///   shader.break_if %true
/// }
/// ```
#[derive(Op)]
#[op(name = "shader.break_if", traits(terminator), parent(Loop), verify, format = "$condition attr-dict")]
pub struct BreakIf {
    /// Whether to leave the loop.
    #[operand(I1)]
    pub condition: Value,
}

impl Verify for BreakIfRef<'_> {
    fn verify(self) -> VerifyResult {
        let continuing = self.parent().and_then(|parent| parent.cast::<LoopRef<'_>>()?.continuing().entry());
        ensure!(self, continuing == self.block(), "must end the continuing region of its loop");
        Ok(())
    }
}

/// Leaves the function from inside this dialect's control flow.
///
/// ```mlir
/// func.func @f(%x: f32) -> f32 {
///   shader.loop {
///     shader.return %x : f32
///   }
///   return %x : f32
/// }
/// ```
#[derive(Op, Default)]
#[op(
    name = "shader.return",
    traits(terminator),
    parent(If, Loop, Switch),
    verify,
    format = "attr-dict ($values^ `:` type($values))?"
)]
pub struct Return {
    /// The results of the function.
    #[operand]
    pub values: Vec<Value>,
}

impl Verify for ReturnRef<'_> {
    fn verify(self) -> VerifyResult {
        let function = target(*self, "a function", |op| op.cast::<FuncRef<'_>>().is_some())?;
        let results =
            function.cast::<FuncRef<'_>>().map_or(&[][..], |function| &function.function_type().results);
        self.expect_types(
            "the operands",
            self.values(),
            "the results of its function",
            results.iter().copied(),
        )
    }
}

/// In a copy of its function's body it would leave the caller.
#[op_interface]
impl<'ir> InlineRule<'ir> for ReturnRef<'ir> {
    fn allows_inlining(self, _: OpRef<'ir>) -> bool {
        false
    }
}

/// Throws the fragment away. The invocation goes on for the sake of its neighbours' derivatives, but writes
/// nothing more.
///
/// ```mlir
/// shader.discard
/// ```
#[derive(Op, Default)]
#[op(name = "shader.discard", format = "attr-dict")]
pub struct Discard {}
