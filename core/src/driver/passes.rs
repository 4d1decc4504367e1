//! The flags that name passes, and the reports on a run.

use std::io::Write;

use clap::{Arg, ArgAction, ArgMatches};

use super::flags::Flags;
use crate::diagnostic::Diagnostic;
use crate::pass::{PassResult, PassSchema, Pipeline};
use crate::text::PrintOptions;
use crate::{Context, Ir};

/// The first paragraph of a doc comment, on one line.
fn summary(doc: &str) -> String {
    let lines: Vec<_> = doc.lines().map(str::trim).take_while(|line| !line.is_empty()).collect();
    lines.join(" ").trim_end_matches('.').into()
}

pub(super) fn flag(pass: &PassSchema) -> Arg {
    let options = pass.options.iter().map(|option| format!("\n  {}: {}", option.name, summary(option.doc)));
    Arg::new(pass.name)
        .long(pass.name)
        .help(summary(pass.doc) + &options.collect::<String>())
        .help_heading("Passes, which run in the order given")
        .value_name("OPTIONS")
        .action(ArgAction::Append)
        .num_args(0..=1)
        .require_equals(true)
        .default_missing_value("")
}

/// The passes of `--pass-pipeline`, or those that have flags.
pub(super) fn pipeline(ctx: &Context, matches: &ArgMatches) -> Result<Pipeline, Diagnostic> {
    let mut named = Vec::new();
    for PassSchema { name, .. } in ctx.passes() {
        let positions = matches.indices_of(name).into_iter().flatten();
        let options = matches.get_many::<String>(name).into_iter().flatten();
        named.extend(positions.zip(options).map(|(position, options)| (position, name, options)));
    }
    named.sort();
    match (matches.get_one::<String>("pass-pipeline"), named.first()) {
        (Some(_), Some((_, name, _))) => Err(Diagnostic::at(
            None,
            format_args!("`--{name}` cannot go with `--pass-pipeline`: put it in the pipeline"),
        )),
        (Some(text), None) => Pipeline::parse(ctx, text),
        (None, _) => named.into_iter().try_fold(Pipeline::new(), |pipeline, (_, name, options)| {
            Ok(pipeline.then_boxed(ctx.pass(name, options)?))
        }),
    }
}

pub(super) fn run(ir: &mut Ir<'_>, flags: &Flags) -> PassResult {
    if !flags.print_after_all {
        return flags.pipeline.run(ir);
    }
    flags.pipeline.run_observed(ir, |pass, op, is_valid| {
        let options = PrintOptions { assume_verified: is_valid, ..flags.print };
        let text = if op.parent().is_none() { op.ir().to_text(options) } else { op.to_text(options) };
        let dump = format!("// -----// IR Dump After {} //----- //\n{}\n\n", pass.name, text.trim_end());
        // With standard error gone there is nobody left to tell.
        let _ = std::io::stderr().write_all(dump.as_bytes());
    })
}
