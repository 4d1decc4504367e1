//! Compute constructs and loops.

use opweave::prelude::*;
use opweave::text::RegionStyle;

use crate::{DeviceType, GangArg, Queues};

/// Runs its region on the device, once for each gang.
///
/// ```mlir
/// acc.parallel async wait {
///   acc.yield
/// }
/// ```
#[derive(Op, Default)]
#[op(
    name = "acc.parallel",
    format = "(`combined` `(` `loop` `)` $combined^)?
        oilist(
            `dataOperands` `(` $data `:` type($data) `)`
          | `async` `` $asynchronous
          | `firstprivate` `(` $firstprivate `:` type($firstprivate) `)`
          | `num_gangs` `(` $num_gangs `)`
          | `num_workers` `(` $num_workers `)`
          | `private` `(` $private `:` type($private) `)`
          | `vector_length` `(` $vector_length `)`
          | `wait` `` $wait
          | `self` `(` $self_condition `)`
          | `if` `(` $condition `)`
          | `reduction` `(` $reduction `:` type($reduction) `)`
        ) $body attr-dict-with-keyword"
)]
pub struct Parallel {
    /// When it runs.
    #[group]
    pub queues: Queues,
    /// The number of gangs in each of up to three dimensions.
    #[operand(IntOrIndex, max = 3)]
    pub num_gangs: Keyed<DeviceType, Vec<Value>>,
    /// The number of workers in a gang.
    #[operand(IntOrIndex)]
    pub num_workers: Keyed<DeviceType, Value>,
    /// The number of vector lanes of a worker.
    #[operand(IntOrIndex)]
    pub vector_length: Keyed<DeviceType, Value>,
    /// Whether to use the device at all.
    #[operand(I1)]
    pub condition: Option<Value>,
    /// Whether to run on the local device.
    #[operand(I1)]
    pub self_condition: Option<Value>,
    /// The variables that the gangs reduce into.
    #[operand]
    pub reduction: Vec<Value>,
    /// The variables that each gang has its own of.
    #[operand]
    pub private: Vec<Value>,
    /// The same, but each begins with the host's value.
    #[operand]
    pub firstprivate: Vec<Value>,
    /// The data that it needs on the device.
    #[operand]
    pub data: Vec<Value>,
    /// Whether it is the outer half of a `parallel loop`.
    #[attr(unit)]
    pub combined: bool,
    /// The code.
    #[region]
    pub body: Region,
}

/// Says how to spread a loop over gangs, workers and vector lanes.
///
/// ```mlir
/// %n = arith.constant 8 : index
/// acc.loop gang({num=%n : index}) control(%i : index) = (%n : index) to (%n : index) step (%n : index) {
///   acc.yield
/// } attributes {independent = [#acc.device_type<none>]}
/// ```
#[derive(Op, Default)]
#[op(
    name = "acc.loop",
    format = "oilist(
            `gang` `` $gang
          | `worker` `` $worker
          | `vector` `` $vector
          | `private` `(` $private `:` type($private) `)`
          | `firstprivate` `(` $firstprivate `:` type($firstprivate) `)`
          | `tile` `(` $tile `)`
          | `reduction` `(` $reduction `:` type($reduction) `)`
          | `cache` `(` $cache `:` type($cache) `)`
        ) custom<Control>($body, $lower, type($lower), $upper, type($upper), $step, type($step))
        (`(` type($results)^ `)`)? attr-dict-with-keyword"
)]
pub struct Loop {
    /// Where each induction variable begins.
    #[operand(IntOrIndex)]
    pub lower: Vec<Value>,
    /// Where each ends.
    #[operand(IntOrIndex)]
    pub upper: Vec<Value>,
    /// What is added to each.
    #[operand(IntOrIndex)]
    pub step: Vec<Value>,
    /// Spreads it over gangs.
    #[operand(
        IntOrIndex,
        name = "gangOperands",
        keywords = "gang",
        value_tags = "gangOperandsArgType",
        keep_empty_keywords
    )]
    pub gang: Keyed<DeviceType, Option<Vec<Tagged<GangArg, Value>>>>,
    /// Spreads it over workers.
    #[operand(IntOrIndex, name = "workerNumOperands", keywords = "worker", unique)]
    pub worker: Keyed<DeviceType, Option<Value>>,
    /// Spreads it over vector lanes.
    #[operand(IntOrIndex, name = "vectorOperands", keywords = "vector", unique)]
    pub vector: Keyed<DeviceType, Option<Value>>,
    /// The size of a tile in each dimension.
    #[operand(IntOrIndex, name = "tileOperands")]
    pub tile: Keyed<DeviceType, Vec<Value>>,
    /// The data to keep in the nearest cache.
    #[operand]
    pub cache: Vec<Value>,
    /// The variables that each thread has its own of.
    #[operand]
    pub private: Vec<Value>,
    /// The same, but each begins with the outer value.
    #[operand]
    pub firstprivate: Vec<Value>,
    /// The variables that the iterations reduce into.
    #[operand]
    pub reduction: Vec<Value>,
    /// How many nested loops count as one.
    #[attr]
    pub collapse: Keyed<DeviceType, i64>,
    /// Says that the iterations do not depend on each other.
    #[attr(unique)]
    pub independent: Keyed<DeviceType, ()>,
    /// What its yield gives.
    #[result]
    pub results: Vec<Type>,
    /// The code. Its arguments are the induction variables.
    #[region]
    pub body: Region,
}

/// `control(%i : index) = (%lower : index) to (...) step (...) { ... }`
struct Control;

impl Directive<7> for Control {
    fn parse(p: &mut OpParser<'_, '_>, [body, lower, _, upper, _, step, _]: [Field; 7]) -> ParseResult {
        let mut variables = Vec::new();
        if p.eat("control") {
            p.each_in("(", ")", |p| p.typed_argument(false).map(|variable| variables.push(variable)))?;
            for (keyword, field) in [("=", lower), ("to", upper), ("step", step)] {
                p.expect(keyword)?;
                p.expect("(")?;
                p.operands(field)?;
                p.expect(":")?;
                p.field_types(field)?;
                p.expect(")")?;
            }
        }
        p.region(body, &variables).map(drop)
    }

    fn print(p: &mut Printer<'_>, op: OpRef<'_>, [body, lower, _, upper, _, step, _]: [Field; 7]) {
        let body = op.field_regions(body).at(0);
        if !body.arguments().is_empty() {
            p.text("control(")
                .list(body.arguments(), |p, value| p.value(value).text(" : ").ty(op.type_of(value)));
            for (before, field) in [(") = (", lower), (") to (", upper), (")  step (", step)] {
                p.text(before).field(op, field).text(" : ").field_types(op, field);
            }
            p.text(") ");
        }
        p.region(body, RegionStyle::BODY);
    }
}

/// Ends the region of a construct or a loop.
///
/// ```mlir
/// acc.parallel {
///   acc.yield
/// }
/// ```
#[derive(Op, Default)]
#[op(
    name = "acc.yield",
    traits(pure, terminator, return_like),
    format = "attr-dict ($values^ `:` type($values))?"
)]
pub struct Yield {
    /// The results.
    #[operand]
    pub values: Vec<Value>,
}
