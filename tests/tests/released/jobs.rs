//! `jobs`: work that is handed to queues.

use opweave::prelude::*;

/// The `jobs` dialect.
pub static DIALECT: Dialect = Dialect::new("jobs");

/// A number of workers.
#[derive(Op)]
#[op(name = "jobs.count", traits(pure), format = "$value attr-dict")]
pub struct Count {
    /// The number.
    #[attr(NonNegative)]
    pub value: i64,
    /// The same, as a value.
    #[result(Index, default)]
    pub result: Inferred,
}

/// Stands for a job that has been handed in: `!jobs.ticket`.
#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "jobs.ticket")]
pub struct Ticket;

constraint! {
    /// The type [`Ticket`].
    pub IsTicket = "a ticket", only |ctx| ctx.ty(Ticket);
}

/// Where a job runs.
#[derive(Enum, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[attr(name = "jobs.queue")]
pub enum Queue {
    /// Each queue that has no entry of its own.
    #[default]
    Any,
    /// The queue for short jobs.
    Fast,
    /// The queue for long jobs.
    Batch,
}

/// Hands a job in.
#[derive(Op)]
#[op(
    name = "jobs.submit",
    verify,
    format = "$command oilist(`after` `(` $after `)` | `workers` `(` $workers `)`) attr-dict"
)]
pub struct Submit {
    /// What to run.
    #[attr]
    pub command: String,
    /// The jobs that must end first.
    #[operand(IsTicket, default)]
    pub after: Vec<Value>,
    /// How many workers it takes on each queue.
    #[operand(Index, default, unique)]
    pub workers: Keyed<Queue, Value>,
    /// Stands for this job.
    #[result(IsTicket, default, name = "job")]
    pub ticket: Inferred,
}

impl Verify for SubmitRef<'_> {
    fn verify(self) -> VerifyResult {
        ensure!(self, !self.command().is_empty(), "needs a command");
        Ok(())
    }
}

/// An op that takes workers.
#[op_interface]
pub trait Demand<'ir> {
    /// The number of workers on a queue, if it says.
    fn workers_on(self, queue: Queue) -> Option<Value>;
}

#[op_interface]
impl<'ir> Demand<'ir> for SubmitRef<'ir> {
    fn workers_on(self, queue: Queue) -> Option<Value> {
        self.workers().get(queue).or_else(|| self.workers().get(Queue::Any))
    }
}

/// The workers that the ops in `root` ask of a queue, as far as those are constants.
pub fn total_workers(root: OpRef<'_>, queue: Queue) -> i64 {
    let values = root.walk().filter_map(|op| op.cast::<DemandRef<'_>>()?.workers_on(queue));
    let counts = values.filter_map(|value| root.ir().value(value).defined_by::<CountRef<'_>>());
    counts.map(CountRef::value).fold(0, i64::saturating_add)
}

/// Keeps only the numbers of workers that hold for one queue.
#[derive(Pass, Default)]
#[pass(name = "jobs-choose-queue", dialect = "jobs", local)]
pub struct ChooseQueue {
    /// The queue.
    pub queue: Queue,
}

impl Pass for ChooseQueue {
    fn run(&self, ir: &mut Ir<'_>, root: Op) -> PassResult {
        let jobs = ir.op(root).walk().filter_map(OpRef::cast::<SubmitRef<'_>>);
        let chosen: Vec<_> = jobs.map(|job| (job.id(), job.workers_on(self.queue))).collect();
        for (job, workers) in chosen {
            ir.set(job, Submit::WORKERS, workers.map(|value| (Queue::Any, value)).into_iter().collect());
        }
        Ok(())
    }
}
