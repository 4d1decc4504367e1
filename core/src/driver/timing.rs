//! `--mlir-timing`

use std::fmt::Write;
use std::time::{Duration, Instant};

use crate::pass::Pipeline;

/// The wall time of each stage of a run.
pub(super) struct Timing {
    start: Instant,
    pub(super) reading: Duration,
    pub(super) passes: Duration,
    pub(super) printing: Duration,
}

/// Runs `work`, and adds the time that it takes to `total`.
pub(super) fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let outcome = work();
    *total += start.elapsed();
    outcome
}

impl Timing {
    pub(super) fn start() -> Self {
        Self {
            start: Instant::now(),
            reading: Duration::ZERO,
            passes: Duration::ZERO,
            printing: Duration::ZERO,
        }
    }

    pub(super) fn report(&self, pipeline: &Pipeline) -> String {
        let total = self.start.elapsed();
        let mut text = String::from("Execution time report (the indented times are summed over threads)\n");
        let mut row = |time: Duration, indent: &str, name: &str| {
            // Writing to a string cannot fail.
            let _ = writeln!(
                text,
                "{:10.4} s {:6.1}%  {indent}{name}",
                time.as_secs_f64(),
                100.0 * time.div_duration_f64(total)
            );
        };
        row(self.reading, "", "Parser");
        row(self.passes, "", "Passes");
        for (name, pass, verifier) in pipeline.timings() {
            row(pass, "  ", name);
            row(verifier, "  ", "(verifier)");
        }
        row(self.printing, "", "Output");
        row(total, "", "Total");
        text
    }
}
