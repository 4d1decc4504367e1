//! The command line of an `opt` tool, with the flags of `mlir-opt`.
//!
//! ```no_run
//! # static DIALECT: opweave::Dialect = opweave::Dialect::new("my");
//! fn main() -> std::process::ExitCode {
//!     opweave::driver::main(&[&DIALECT])
//! }
//! ```

mod embedded;
pub(crate) mod expected;
mod flags;
mod output;
mod passes;
pub(crate) mod split;
mod timing;

use std::io::{self, Read, Write};
use std::process::ExitCode;

pub use self::embedded::Tool;
use self::flags::Flags;
use self::output::Output;
use self::timing::{Timing, timed};
use crate::diagnostic::{self, Diagnostic, Diagnostics, Source};
use crate::{Context, Dialect, Ir, export};

/// Runs a tool that reads, verifies, transforms and prints these dialects, on the arguments of the process.
pub fn main(dialects: &[&Dialect]) -> ExitCode {
    let ctx = Context::new(dialects);
    let flags = match Flags::parse(&ctx, std::env::args_os()) {
        Ok(flags) => flags,
        Err(error) => {
            let _ = error.print();
            return ExitCode::from(u8::from(error.use_stderr()));
        }
    };
    match run(ctx, &flags) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            report_alone(Diagnostic::at(None, error));
            ExitCode::FAILURE
        }
    }
}

/// Gives whether all input was good. Not inlined, so that its large frame reuses the pages of that for the flags.
#[inline(never)]
fn run(ctx: Context, flags: &Flags) -> io::Result<bool> {
    let Ok(ctx) = context(ctx, flags).map_err(report_alone) else {
        return Ok(false);
    };
    if flags.show_dialects {
        let written = writeln!(io::stdout(), "Available Dialects: {}", ctx.dialects().join(","));
        return ignoring_closed_pipe(written).map(|()| true);
    }
    if flags.list_ops {
        let mut available = ctx.ops().filter(|schema| ctx.is_available(schema));
        let written = available.try_for_each(|schema| writeln!(io::stdout(), "{}", schema.name()));
        return ignoring_closed_pipe(written).map(|()| true);
    }
    if flags.check_rules {
        let report = crate::rules::check(&ctx);
        return ignoring_closed_pipe(writeln!(io::stdout(), "{report}")).map(|()| report.is_good());
    }
    if let Some(dialect) = &flags.emit_docs {
        return write_docs(&ctx, dialect, flags);
    }
    let mut timing = Timing::start();
    let verdicts = process_input(&ctx, flags, &mut timing)?;
    let is_good = verdicts.iter().all(Result::is_ok);
    ignoring_closed_pipe(timed(&mut timing.printing, || write_parts(verdicts, is_good, flags)))?;
    if flags.timing {
        io::stderr().write_all(timing.report(&flags.pipeline).as_bytes())?;
    }
    // The process is about to end, which frees all at once.
    std::mem::forget(ctx);
    Ok(is_good)
}

/// Whoever reads our output may stop when they have seen enough. That changes nothing about the run.
fn ignoring_closed_pipe(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}

fn write_parts(verdicts: Vec<Verdict<'_>>, is_good: bool, flags: &Flags) -> io::Result<()> {
    let mut output = Output::create(&flags.output)?;
    for (index, verdict) in verdicts.into_iter().enumerate() {
        if let Some(marker) = flags.split_marker.as_ref().filter(|_| index > 0) {
            writeln!(output, "{marker}")?;
        }
        match verdict {
            Ok(Part::Module(product)) => product.write(&mut output, flags)?,
            Ok(Part::Written(bytes)) => output.write_all(&bytes)?,
            Err(Failed) => {}
        }
    }
    output.finish(is_good)
}

fn context(ctx: Context, flags: &Flags) -> Result<Context, Diagnostic> {
    let ctx = ctx.allow_unregistered(flags.allow_unregistered).threaded(flags.threaded);
    flags.target.iter().try_fold(ctx, |ctx, target| ctx.with_target(target))
}

/// All that the flags ask for between reading and printing.
fn compile<'c>(
    ctx: &'c Context,
    source: Source<'_>,
    flags: &Flags,
    timing: &mut Timing,
) -> Result<Product<'c>, Diagnostics> {
    let ir = timed(&mut timing.reading, || Ir::parse(ctx, source))?;
    transform(ir, flags, timing)
}

/// A module that is ready to be written.
struct Product<'c> {
    ir: Ir<'c>,
    /// Its bytes, if a dialect's format was asked for.
    encoded: Option<Vec<u8>>,
}

/// Runs the passes, and a dialect's format, since that too may find errors in the input.
fn transform<'c>(mut ir: Ir<'c>, flags: &Flags, timing: &mut Timing) -> Result<Product<'c>, Diagnostics> {
    let encoded = timed(&mut timing.passes, || passes::run(&mut ir, flags)).and_then(|()| {
        timed(&mut timing.printing, || flags.format.map(|format| (format.encode)(&ir))).transpose()
    });
    let encoded = encoded.map_err(|errors| errors.followed_by(ir.take_reports()))?;
    Ok(Product { ir, encoded })
}

impl Product<'_> {
    fn write(&self, out: &mut Output, flags: &Flags) -> io::Result<()> {
        match &self.encoded {
            Some(bytes) => out.write_all(bytes),
            None if flags.emit_dot => print(&self.ir, out, flags).and_then(|()| writeln!(out)),
            None => out.print(&self.ir, flags.print).and_then(|()| writeln!(out)),
        }
    }

    fn into_bytes(self, flags: &Flags) -> Vec<u8> {
        self.encoded.unwrap_or_else(|| {
            let mut text = Vec::new();
            print(&self.ir, &mut text, flags).expect("writing to memory cannot fail");
            text.push(b'\n');
            text
        })
    }
}

fn print(ir: &Ir<'_>, out: &mut dyn Write, flags: &Flags) -> io::Result<()> {
    if flags.emit_dot { export::dot(ir.root(), out) } else { ir.print(out, flags.print) }
}

fn write_docs(ctx: &Context, dialect: &str, flags: &Flags) -> io::Result<bool> {
    let dialects = if dialect.is_empty() { ctx.dialects() } else { &[dialect] };
    let pages = dialects.iter().map(|dialect| export::docs(ctx, dialect)).collect::<Result<Vec<_>, _>>();
    let Ok(pages) = pages.map_err(report_alone) else { return Ok(false) };
    let mut output = Output::create(&flags.output)?;
    let written = output.write_all(pages.join("\n").as_bytes()).and_then(|()| output.finish(true));
    ignoring_closed_pipe(written).map(|()| true)
}

fn read_input(flags: &Flags) -> io::Result<(String, Vec<u8>)> {
    if flags.input.as_os_str() == "-" {
        let mut text = Vec::new();
        io::stdin().read_to_end(&mut text)?;
        return Ok(("<stdin>".into(), text));
    }
    Ok((flags.input.display().to_string(), crate::text::read_file(&flags.input)?))
}

/// The errors of a part have been reported.
struct Failed;

/// What there is to write for one part of the input.
enum Part<'c> {
    Module(Box<Product<'c>>),
    /// Its output, which is empty if it had just the errors that it expects.
    Written(Vec<u8>),
}

type Verdict<'c> = Result<Part<'c>, Failed>;

/// Processes each part of the input.
fn process_input<'c>(ctx: &'c Context, flags: &Flags, timing: &mut Timing) -> io::Result<Vec<Verdict<'c>>> {
    let needs_text = flags.split_marker.is_some() || flags.verify_diagnostics;
    if needs_text || flags.input.as_os_str() == "-" || !flags.input.is_file() {
        let (name, text) = read_input(flags)?;
        let whole = Source::new(&name, &text);
        let Some(marker) = &flags.split_marker else {
            let product = process(ctx, whole, flags, timing);
            return Ok(vec![
                product.map(|it| it.map_or(Part::Written(Vec::new()), |it| Part::Module(it.into()))),
            ]);
        };
        // Parts may give one name to different types, so each has a context of its own.
        let process_part = |part| {
            let ctx = ctx.fresh();
            let product = process(&ctx, part, flags, timing)?;
            Ok(Part::Written(timed(&mut timing.printing, || {
                product.map_or_else(Vec::new, |it| it.into_bytes(flags))
            })))
        };
        return Ok(split::at_markers(whole, marker).into_iter().map(process_part).collect());
    }
    // The text need not stay in memory, since the file can be read again to show an error.
    let parsed = timed(&mut timing.reading, || Ir::read(ctx, &flags.input));
    let outcome = parsed.and_then(|ir| transform(ir, flags, timing));
    let diagnostics = diagnostics_of(outcome.as_ref().map(|product| &product.ir));
    if !diagnostics.is_empty() {
        let (name, text) = read_input(flags).unwrap_or_default();
        report(&diagnostics, Source::new(&name, &text));
    }
    Ok(vec![outcome.map(|product| Part::Module(product.into())).map_err(|_| Failed)])
}

/// All that a compilation has to say, whether it has succeeded or not.
pub(crate) fn diagnostics_of(outcome: Result<&Ir<'_>, &Diagnostics>) -> Vec<Diagnostic> {
    outcome.map_or_else(|errors| errors.to_vec(), Ir::take_reports)
}

/// Gives nothing for a source that has just the errors that it expects.
fn process<'c>(
    ctx: &'c Context,
    source: Source<'_>,
    flags: &Flags,
    timing: &mut Timing,
) -> Result<Option<Product<'c>>, Failed> {
    let outcome = compile(ctx, source, flags, timing);
    let diagnostics = diagnostics_of(outcome.as_ref().map(|product| &product.ir));
    if !flags.verify_diagnostics {
        report(&diagnostics, source);
        return outcome.map(Some).map_err(|_| Failed);
    }
    expected::compare(source, &diagnostics).map(|()| outcome.ok()).map_err(|problems| {
        report(&problems, source);
        Failed
    })
}

/// Reports an error that is about no input.
fn report_alone(error: Diagnostic) {
    report(&[error], Source::new("", ""));
}

fn report(diagnostics: &[Diagnostic], source: Source<'_>) {
    if diagnostics.is_empty() {
        return;
    }
    let color = anstream::AutoStream::choice(&io::stderr()) != anstream::ColorChoice::Never;
    // Without colour there is nothing to strip.
    let mut stderr = if color { anstream::stderr() } else { anstream::AutoStream::always_ansi(io::stderr()) };
    // With standard error gone there is nobody left to tell.
    let _ = stderr.write_all(diagnostic::render(diagnostics, source, color).as_bytes());
}
